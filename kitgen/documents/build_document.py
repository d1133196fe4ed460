"""The one path from a list of sections to a document's HTML and PDF."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import accumulate

from kitgen import markup
from kitgen.documents.diagram_stamps import stamped, with_blanks
from kitgen.documents.document import Document, Section
from kitgen.documents.glyph_check import glyph_problems, missing_in_html, with_placeholders
from kitgen.documents.html_renderer import HtmlRenderer
from kitgen.documents.pdf_renderer import RenderedPdf, render_pdf
from kitgen.documents.weasyprint_engine import pango_advice
from kitgen.problems import NOWHERE, Location, Problem
from kitgen.submit import Submit, run_here

MOST_CUSTOM_PAGES = 20  # Of a section, with a scenario's own HTML or CSS.
_LINE_AND_COLUMN = re.compile(r" at (\d+):(\d+)")


def make_document(
    title: str, sections: Sequence[Section], renderer: HtmlRenderer, source: object = None
) -> Document:
    """The sections as one document. A fault is reported at the text in `source` that brought it."""
    return join_documents(title, [PendingDocument(sections, renderer)], source, NOWHERE)


class PendingDocument:
    """Sections whose PDF is being rendered, perhaps in another process."""

    def __init__(
        self, sections: Sequence[Section], renderer: HtmlRenderer, submit: Submit = run_here
    ) -> None:
        self.sections, self.renderer = sections, renderer
        self.html = "".join(section.html for section in sections)
        self.missing = missing_in_html(self.html, renderer.theme)
        # A scenario's own CSS could hide or turn a diagram, so there it stays a picture.
        self.diagrams = [each for s in sections for each in s.diagrams if not renderer.custom]
        files = [
            Section(s.title, self._file(s.flowing), s.fitted and self._file(s.fitted), s.pages)
            for s in sections
        ]
        styles = renderer.style_sheets("".join(file.flowing + file.fitted for file in files))
        most_pages = MOST_CUSTOM_PAGES if renderer.custom else None
        self._wait = submit(partial(render_pdf, styles, files, most_pages))

    @cached_property
    def rendered(self) -> RenderedPdf | None:
        """The PDF, once it is done. None if there is no PDF engine."""
        rendered: RenderedPdf | None = self._wait()
        return rendered

    @property
    def pages(self) -> int:
        return sum(self.rendered.pages) if self.rendered else 0

    def _file(self, body: str) -> str:
        printable = with_placeholders(with_blanks(body, self.diagrams), self.missing)
        return self.renderer.html_file("", printable)


def join_documents(
    title: str, parts: Sequence[PendingDocument], source: object, at: Location
) -> Document:
    """One document from parts with one renderer. `at` is for faults that have no better place."""
    renderer, body = parts[0].renderer, "".join(part.html for part in parts)
    problems = tuple(glyph_problems("".join(part.missing for part in parts), body, source, at))
    html = renderer.html_file(title, body, *renderer.style_sheets(body))
    document = Document(html=html, problems=problems)
    rendered = [part.rendered for part in parts if part.rendered]
    if not rendered:
        return replace(document, advice=pango_advice())
    pdfs = [stamped(each, part.diagrams) for each, part in zip(rendered, parts, strict=True)]
    *starts, pages = accumulate((n for each in rendered for n in each.pages), initial=0)
    titles = (markup.plain(section.title) for part in parts for section in part.sections)
    return replace(
        document,
        pdf=_joined(pdfs),
        pages=pages,
        bookmarks=tuple(mark for mark in zip(starts, titles, strict=True) if mark[1]),
        problems=(*problems, *dict.fromkeys(_engine_warnings(rendered, renderer, at))),
    )


def _joined(pdfs: Sequence[bytes]) -> bytes:
    if len(pdfs) == 1:
        return pdfs[0]
    from kitgen.writers.pdf_join import join_pdfs  # Slow to import.

    return join_pdfs(pdfs)


def _engine_warnings(
    rendered: Iterable[RenderedPdf], renderer: HtmlRenderer, usual: Location
) -> Iterator[Problem]:
    """What the engine ignored, at its line if that is in the scenario's style sheet."""
    custom = renderer.custom
    for pdf in rendered:
        for warning in (*pdf.css_warnings, *pdf.html_warnings):
            at, place = custom.at if custom else usual, _LINE_AND_COLUMN.search(warning)
            if place and custom and custom.css_file and warning in pdf.css_warnings:
                at = Location(custom.css_file, int(place[1]), int(place[2]))
            text = re.sub(r"data:[^\s'\"]{60,}", "data:...", _LINE_AND_COLUMN.sub("", warning))
            yield Problem("not-printed", f"On the reference pages: {text[:300]}", at, "warning")
