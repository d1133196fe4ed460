"""Renders sections as PDF, with an engine. Text goes in and bytes come out, so any process can."""

import os
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple, Protocol

from kitgen.documents.document import Section
from kitgen.drawing.geometry import Box

# The page, from 0, and the box in millimetres of each element whose id starts with "kitgen-".
# Only an empty SVG picture is sure to have a size; of others, rely on the top left corner.
Anchors = dict[str, tuple[int, Box]]


class TooManyPages(Exception):
    """The HTML runs past an engine's `most_pages`."""


class TypesetPages(NamedTuple):
    length: int
    anchors: Anchors
    native: Any  # The engine's own object for them.


class PdfEngine(Protocol):
    """A library that makes one PDF of HTML files in one style. It loads only `data:` URLs."""

    warnings: list[str]  # What it has ignored or refused so far.

    def __init__(self, style_sheets: Sequence[str], most_pages: int | None = None) -> None: ...

    def typeset(self, html: str) -> TypesetPages:
        """Raises TooManyPages."""

    def write(self, parts: Sequence[TypesetPages]) -> bytes: ...


class RenderedPdf(NamedTuple):
    pdf: bytes
    pages: tuple[int, ...]  # Of each section.
    anchors: Anchors
    css_warnings: Sequence[str]
    html_warnings: Sequence[str]


def load_engine() -> type[PdfEngine] | None:
    """The engine that works on this computer, if any. Loading it takes as long as using it."""
    from kitgen.documents import weasyprint_engine

    if os.environ.get("KITGEN_PDF_ENGINE") != "plutoprint" and weasyprint_engine.loads():
        return weasyprint_engine.WeasyPrintEngine
    from kitgen.documents import plutoprint_engine

    return plutoprint_engine.PlutoprintEngine if plutoprint_engine.loads() else None


def render_pdf(
    style_sheets: Sequence[str], sections: Sequence[Section], most_pages: int | None = None
) -> RenderedPdf | None:
    """One PDF of sections whose HTML is a whole file each. None if there is no engine."""
    if not (engine_class := load_engine()):
        return None
    engine = engine_class(style_sheets, most_pages)
    in_css = len(engine.warnings)
    typeset = [_typeset(section, engine) for section in sections]
    counts = tuple(pages.length for pages in typeset)
    anchors = {
        name: (start + page, box)
        for start, pages in zip(accumulate(counts, initial=0), typeset, strict=False)
        for name, (page, box) in pages.anchors.items()
    }
    pdf = engine.write(typeset)
    return RenderedPdf(pdf, counts, anchors, engine.warnings[:in_css], engine.warnings[in_css:])


def _typeset(section: Section, engine: PdfEngine) -> TypesetPages:
    if section.fitted and (pages := engine.typeset(section.fitted)).length == section.pages:
        return pages
    return engine.typeset(section.flowing)
