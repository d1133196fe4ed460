"""Makes the flowing pages of a kit: its cover, quick reference and odds."""

import re
from collections.abc import Callable, Iterator, Mapping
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

MOST_OWN_PAGES = 20  # In a quick reference with the scenario's own HTML or CSS.
_LINE_AND_COLUMN = re.compile(r" at (\d+):(\d+)")


def make_booklet(contents: Contents) -> Booklet:
    """If its problems include an error, it has no PDF."""
    return _guarded(_booklet, contents)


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
    styles, problems = manuscript.style_sheets(body), tuple(manuscript.problems(body))
    html = manuscript.stationery.document(manuscript.scenario.title, body, *styles)
    if unset := _unset(html, problems):
        return unset
    job = _Job(manuscript, styles)
    document = job.set(manuscript.planned_reference)
    return Booklet(
        html=html,
        pdf=job.press.bind([document]),
        pages=len(document.pages),
        bookmarks=((0, contents.words("reference.title")),),
        reference_pages=range(len(document.pages)),
        problems=(*problems, *job.complaints()),
    )


def _booklet(contents: Contents) -> Booklet:
    manuscript = Manuscript(contents)
    title, words = manuscript.scenario.title, contents.words
    inside = (
        manuscript.planned_reference.best if manuscript.needs_reference else ""
    ) + manuscript.odds
    cover = manuscript.cover(0)
    body = cover.best + inside
    styles, problems = manuscript.style_sheets(body), tuple(manuscript.problems(body))
    if unset := _unset(manuscript.stationery.document(title, body, *styles), problems):
        return unset

    job = _Job(manuscript, styles)
    parts = {}
    if manuscript.needs_reference:
        parts["reference"] = job.set(manuscript.planned_reference)
    if manuscript.odds:
        parts["odds"] = job.set(Draft(manuscript.odds))
    cover, front = job.set_cover(sum(len(part.pages) for part in parts.values()))
    if contents.plan.backs == "duplex" and _frees_reference(front, parts):
        parts = dict(reversed(parts.items()))

    bookmarks, page, reference_pages = [(0, markup.plain(title))], len(front.pages), range(0)
    for name, part in parts.items():
        bookmarks.append((page, words(f"{name}.title")))
        if name == "reference":
            reference_pages = range(page, page + len(part.pages))
        page += len(part.pages)
    return Booklet(
        html=manuscript.stationery.document(title, cover.best + inside, *styles),
        pdf=job.press.bind([front, *parts.values()]),
        pages=page,
        bookmarks=tuple(bookmarks),
        reference_pages=reference_pages,
        problems=(*problems, *job.complaints()),
    )


def _frees_reference(cover: Any, parts: Mapping[str, Any]) -> bool:
    """Whether putting the odds on the cover's back gives the reference a sheet of its own."""
    return len(parts) == 2 and len(cover.pages) % 2 == len(parts["odds"].pages) % 2 == 1


class _Job:
    """One manuscript on the press."""

    def __init__(self, manuscript: Manuscript, styles: list[str]) -> None:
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

    def set_cover(self, inner_pages: int) -> tuple[Draft, Any]:
        """Its page numbers count its own pages, of which a long story makes several."""
        pages = 1
        for _ in range(3):
            draft = self.manuscript.cover(pages + inner_pages)
            document = self.set(draft)
            if len(document.pages) == pages:
                break
            pages = len(document.pages)
        return draft, document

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
