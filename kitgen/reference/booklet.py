"""Makes the flowing pages of a kit: its cover, quick reference and odds."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from io import BytesIO
from itertools import accumulate
from typing import Any

from kitgen import markup
from kitgen.drawing.theme import Theme
from kitgen.problems import NOWHERE, Location, Problem, has_errors
from kitgen.reference import apart, press
from kitgen.reference.glyphs import glyph_problems, missing_in
from kitgen.reference.inputs import Booklet, Contents
from kitgen.reference.manuscript import Draft, Manuscript
from kitgen.reference.stationery import Stationery, text_of
from kitgen.rules.edition import Edition
from kitgen.words import Words
from kitgen.writers.pdf_join import join_pdfs

MOST_OWN_PAGES = 20  # In a quick reference with the scenario's own HTML or CSS.
_LINE_AND_COLUMN = re.compile(r" at (\d+):(\d+)")


def make_booklet(contents: Contents, inside: Callable[[], Booklet | None] | None = None) -> Booklet:
    """If its problems include an error, it has no PDF. `inside` waits for `make_inside`."""
    return _booklet(contents, inside) if inside else _guarded(_booklet, contents)


def make_inside(contents: Contents) -> Booklet | None:
    """The pages behind the cover, which need no pieces, for a scenario with no look of its own."""
    manuscript = Manuscript(contents)
    return _set_parts(manuscript, manuscript.inside) if press.has_pango() else None


def make_reference(contents: Contents) -> Booklet:
    """The quick reference alone."""
    return _guarded(_reference, contents)


def check_booklet(edition: Edition, theme: Theme, words: Words) -> list[Problem]:
    """The faults that can be found without setting the pages."""
    manuscript = Manuscript(Contents(edition=edition, theme=theme, words=words))
    asked = (ask.text for ask in edition.scenario.asks.values() if ask.assume is not None)
    assumptions = "\n".join(map(manuscript.stationery.rich, asked))
    return manuscript.problems(manuscript.cover(0).flowing + manuscript.reference + assumptions)


def render_template(
    name: str, context: Mapping[str, object], stationery: Stationery, title: str
) -> Booklet:
    """Any template of templates/reference, which holds the inside of a page's body."""
    body = stationery.fill(name, context)
    css = stationery.style_sheet(body)
    text = text_of(body)
    missing = missing_in(text.split("\n"), stationery.theme.body)
    problems = tuple(glyph_problems(missing, text, dict(context), NOWHERE))
    html = stationery.document(title, body, css)
    if unset := _unset(html, problems):
        return unset
    printer = press.Press([css])
    document = printer.set(stationery.document(title, body))
    bookmarks = ((0, markup.plain(title)),)
    pdf = printer.bind([document])
    return Booklet(html=html, pdf=pdf, pages=len(document.pages), bookmarks=bookmarks)


def _guarded(job: Callable[[Contents], Booklet], contents: Contents) -> Booklet:
    files = contents.edition.scenario.reference
    if not (name := files.html or files.css):
        return job(contents)
    message = (
        f"With your own HTML and CSS, the reference couldn't be set within {MOST_OWN_PAGES} pages, "
        f"{apart.MOST_SECONDS} seconds and {apart.MOST_BYTES // 10**9} GB. "
        "Look for a huge size, count or picture, or take parts out to find the cause."
    )
    failure = Booklet(html="", problems=(Problem("too-big", message, name.at),))
    return apart.run_apart(job, contents) or failure


def _unset(html: str, problems: tuple[Problem, ...]) -> Booklet | None:
    """The HTML alone, if it can't or mustn't be set."""
    if has_errors(problems):
        return Booklet(html=html, problems=problems)
    if not press.has_pango():
        return Booklet(html=html, advice=press.pango_advice(), problems=problems)
    return None


def _reference(contents: Contents) -> Booklet:
    manuscript = Manuscript(contents)
    body = manuscript.planned_reference.best
    problems = tuple(manuscript.problems(body))
    html = manuscript.document(body)
    if unset := _unset(html, problems):
        return unset
    pages = _set_parts(manuscript, {"reference": manuscript.planned_reference})
    return replace(pages, html=html, problems=(*problems, *pages.problems))


def _booklet(contents: Contents, inside: Callable[[], Booklet | None] | None = None) -> Booklet:
    manuscript = Manuscript(contents)
    drafts = manuscript.inside.values()
    inner_html = "".join(draft.best for draft in drafts)
    body = manuscript.cover(0).best + inner_html
    problems = tuple(manuscript.problems(body))
    if unset := _unset(manuscript.document(body), problems):
        return unset

    # The cover's page numbers depend on the inside, which may still be on another press.
    job = _Job(manuscript, body)
    expected = sum(draft.pages or 1 for draft in drafts)
    early = job.bound_cover(expected) if inside else None
    inner = (inside and inside()) or _set_parts(manuscript, manuscript.inside)
    cover = early if early and inner.pages == expected else job.bound_cover(inner.pages)

    title, shift = markup.plain(manuscript.scenario.title), cover.pages
    join_pdfs([part.pdf for part in (cover, inner) if part.pdf], pdf := BytesIO(), title=title)
    return Booklet(
        html=manuscript.document(cover.html + inner_html),
        pdf=pdf.getvalue(),
        pages=shift + inner.pages,
        bookmarks=((0, title), *((page + shift, name) for page, name in inner.bookmarks)),
        problems=tuple(dict.fromkeys((*problems, *job.complaints(), *inner.problems))),
    )


def _set_parts(manuscript: Manuscript, drafts: Mapping[str, Draft]) -> Booklet:
    """Their PDF alone, with a bookmark for each."""
    if not drafts:
        return Booklet(html="")
    job = _Job(manuscript, "".join(draft.flowing + draft.planned for draft in drafts.values()))
    parts = {name: job.set(draft) for name, draft in drafts.items()}
    # Odds on the cover's back leave the reference a sheet of its own.
    if (
        manuscript.contents.plan.backs == "duplex"
        and "odds" in parts
        and len(parts["odds"].pages) % 2
    ):
        parts = dict(reversed(parts.items()))
    *starts, pages = accumulate((len(part.pages) for part in parts.values()), initial=0)
    titles = (manuscript.contents.words(f"{name}.title") for name in parts)
    return Booklet(
        html="",
        pdf=job.press.bind(list(parts.values())),
        pages=pages,
        bookmarks=tuple(zip(starts, titles, strict=True)),
        problems=tuple(job.complaints()),
    )


class _Job:
    """One manuscript on the press."""

    def __init__(self, manuscript: Manuscript, html: str) -> None:
        """It has the fonts that this HTML needs."""
        styles = manuscript.style_sheets(html)
        self.manuscript = manuscript
        self.files = manuscript.scenario.reference
        self.press = press.Press(
            styles, MOST_OWN_PAGES if self.files.html or self.files.css else None
        )
        self.css_complaints = len(self.press.complaints)

    def set(self, draft: Draft) -> Any:
        """As planned, unless that overruns its pages."""
        stationery, title = self.manuscript.stationery, self.manuscript.scenario.title
        if draft.planned:
            document = self.press.set(stationery.document(title, draft.planned))
            if len(document.pages) == draft.pages:
                return document
        return self.press.set(stationery.document(title, draft.flowing))

    def bound_cover(self, inner_pages: int) -> Booklet:
        """Its page numbers count its own pages, of which a long story makes several."""
        pages = 1
        for _ in range(3):
            draft = self.manuscript.cover(pages + inner_pages)
            document = self.set(draft)
            if len(document.pages) == pages:
                break
            pages = len(document.pages)
        return Booklet(html=draft.best, pdf=self.press.bind([document]), pages=len(document.pages))

    def complaints(self) -> Iterator[Problem]:
        """What WeasyPrint passed over, at its line if that is in the scenario's style sheet."""
        files, scenario = self.files, self.manuscript.scenario
        seen = set()
        for index, complaint in enumerate(self.press.complaints):
            at = (
                (files.html or files.css).at
                if files.html or files.css
                else Location(scenario.at.file)
            )
            place = _LINE_AND_COLUMN.search(complaint)
            if place and files.css and index < self.css_complaints:
                path = scenario.folders.find(files.css, at)
                at = Location(str(path), int(place[1]), int(place[2]))
            text = re.sub(r"data:[^\s'\"]{60,}", "data:...", _LINE_AND_COLUMN.sub("", complaint))
            if (text, at) not in seen:
                seen.add((text, at))
                yield Problem("not-printed", f"On the reference pages: {text[:300]}", at, "warning")
