"""The look of the night's own pages and pieces."""

from collections.abc import Iterable
from dataclasses import replace

from kitgen.documents.copyfitting import PageFit
from kitgen.documents.document import Section
from kitgen.documents.html_renderer import HtmlRenderer
from kitgen.drawing.fonts import Typeface
from kitgen.drawing.theme import Theme
from kitgen.pieces.catalogue import render_context
from kitgen.rendering.context import RenderContext
from kitgen.rules.edition import Edition
from kitgen.rules.wording import word_span
from kitgen.scenario.model.values import Span
from kitgen.scenario.number_parsing import runs
from kitgen.sheets.print_options import PrintOptions
from kitgen.words import Words


def own_context(own: Edition, themes: Iterable[Theme]) -> RenderContext:
    """The night's own context. Its pages quote the scenarios, and so get their fonts and icons."""
    context = render_context(own)
    faces = [face for theme in themes for face in (theme.body, theme.heading)]
    spare = [font for face in faces for font in (face.regular, *face.fallback)]
    icons = {name: icon for face in faces for name, icon in face.inline.icons.items()}

    def widened(face: Typeface) -> Typeface:
        fallback = tuple(dict.fromkeys((*face.fallback, *spare)))
        return replace(face, fallback=fallback, inline=replace(face.inline, icons=icons))

    body, heading = widened(context.theme.body), widened(context.theme.heading)
    return replace(context, theme=replace(context.theme, body=body, heading=heading))


class OwnPages:
    """The maker of the night's own pages, which bear the plan's title and theme."""

    def __init__(self, context: RenderContext, printing: PrintOptions) -> None:
        self.context, self.printing = context, printing
        self.words, self.title = context.words, context.edition.scenario.title
        paper = printing.paper.width, printing.paper.height
        renderer = HtmlRenderer(context.theme, context.words, paper, printing.ink, printing.margin)
        self.renderer, self.fitter = renderer, renderer.copyfitter

    def section(
        self, label: str, template: str, fit: PageFit | None = None, **values: object
    ) -> Section:
        masthead = {"title": self.title, "emblem": ""}
        return self.renderer.section(label, template, masthead | values, fit)


def word_runs(numbers: Iterable[int], words: Words) -> str:
    """Tables' or pages' numbers, as in `1–3, 5`."""
    return word_span(Span(tuple(runs(sorted(numbers)))), words)
