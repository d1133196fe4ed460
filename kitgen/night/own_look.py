"""The look of the night's own pages and pieces."""

from collections.abc import Iterable
from dataclasses import replace

from kitgen.documents.html_renderer import HtmlRenderer
from kitgen.drawing.fonts import Typeface
from kitgen.drawing.theme import Theme
from kitgen.pieces.catalogue import render_context
from kitgen.rendering.context import RenderContext
from kitgen.rules.edition import Edition
from kitgen.sheets.print_options import PrintOptions


def own_context(own: Edition, themes: Iterable[Theme]) -> RenderContext:
    """The night's pages quote the scenarios, so they fall back on their fonts and icons."""
    context = render_context(own)
    faces = [face for theme in themes for face in (theme.body, theme.heading)]
    spare = [font for face in faces for font in (face.regular, *face.fallback)]
    icons = {name: icon for face in faces for name, icon in face.inline.icons.items()}

    def widened(face: Typeface) -> Typeface:
        fallback = tuple(dict.fromkeys((*face.fallback, *spare)))
        return replace(face, fallback=fallback, inline=replace(face.inline, icons=icons))

    body, heading = widened(context.theme.body), widened(context.theme.heading)
    return replace(context, theme=replace(context.theme, body=body, heading=heading))


def own_renderer(context: RenderContext, printing: PrintOptions) -> HtmlRenderer:
    paper = printing.paper.width, printing.paper.height
    return HtmlRenderer(context.theme, context.words, paper, printing.ink, printing.margin)
