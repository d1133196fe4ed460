"""Makes the flowing pages of a kit: its cover, quick reference and odds."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import accumulate

from kitgen import apart, markup
from kitgen.drawing.theme import Theme
from kitgen.problems import NOWHERE, Location, Problem, has_errors
from kitgen.reference import press
from kitgen.reference.diagrams import stamped, with_blanks
from kitgen.reference.glyphs import glyph_problems, missing_in
from kitgen.reference.impression import Draft, Impression, impress
from kitgen.reference.inputs import Booklet, Contents, Figure
from kitgen.reference.manuscript import Manuscript
from kitgen.reference.stationery import Stationery, text_of
from kitgen.rules.edition import Edition
from kitgen.words import Words

# The most that a scenario's own HTML or CSS may take.
MOST_OWN_PAGES = 20
MOST_OWN_SECONDS = 20
_LINE_AND_COLUMN = re.compile(r" at (\d+):(\d+)")

Run = Callable[[], Impression | None]
# Gives a run of the press to another process, and gives back a way to wait for it.
HandOver = Callable[[Run], Run]


def make_booklet(contents: Contents) -> Booklet:
    """If its problems include an error, it has no PDF."""
    return _guarded(_whole, contents)


def begin_booklet(inside: Contents, hand_over: HandOver) -> Callable[[Contents], Booklet]:
    """Start on the pages behind the cover. Gives a function to finish with, once it is known."""
    if _own_look(inside):
        return lambda contents: make_booklet(replace(contents, summary=inside.summary))
    return _UnderWay(Manuscript(inside), hand_over).finish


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
    name: str,
    context: Mapping[str, object],
    stationery: Stationery,
    title: str,
    diagrams: Sequence[Figure] = (),
) -> Booklet:
    """Any template of templates/reference, which holds the inside of a page's body."""
    body = stationery.fill(name, context)
    css, text = stationery.style_sheet(body), text_of(body)
    missing = missing_in(text.split("\n"), stationery.theme.body)
    problems = tuple(glyph_problems(missing, text, dict(context), NOWHERE))
    html = stationery.document(title, body, css)
    draft = Draft(stationery.document(title, with_blanks(body, diagrams)))
    if has_errors(problems) or not (made := impress([css], [draft])):
        return _unset(html, problems)
    bookmarks = ((0, markup.plain(title)),)
    return Booklet(html=html, pdf=stamped(made, diagrams), pages=made.pages[0], bookmarks=bookmarks)


def _own_look(contents: Contents) -> Location | None:
    """Where the scenario names its own HTML or CSS, if it does."""
    files = contents.edition.scenario.reference
    return name.at if (name := files.html or files.css) else None


def _guarded(job: Callable[[Contents], Booklet], contents: Contents) -> Booklet:
    """A stranger's CSS can keep a layout busy for ever, so it gets a process of its own."""
    if not (at := _own_look(contents)):
        return job(contents)
    try:
        return apart.run_apart(partial(job, contents), MOST_OWN_SECONDS)[0]
    except apart.Unfinished:
        message = (
            f"With your own HTML and CSS, the reference couldn't be set within {MOST_OWN_PAGES} "
            f"pages, {MOST_OWN_SECONDS} seconds and {apart.MOST_BYTES // 10**9} GB. "
            "Look for a huge size, count or picture, or take parts out to find the cause."
        )
        return Booklet(html="", problems=(Problem("too-big", message, at),))


def _unset(html: str, problems: tuple[Problem, ...]) -> Booklet:
    """The HTML alone, for pages that can't or mustn't be set."""
    advice = "" if has_errors(problems) else press.pango_advice()
    return Booklet(html=html, advice=advice, problems=problems)


def _reference(contents: Contents) -> Booklet:
    manuscript = Manuscript(contents)
    draft = manuscript.planned_reference
    html, problems = manuscript.document(draft.best), tuple(manuscript.problems(draft.best))
    if has_errors(problems) or not (made := _run(manuscript, [draft])()):
        return _unset(html, problems)
    return Booklet(
        html=html,
        pdf=made.pdf,
        pages=made.pages[0],
        bookmarks=((0, contents.words("reference.title")),),
        problems=(*problems, *_complaints(made, contents)),
    )


def _whole(contents: Contents) -> Booklet:
    return _UnderWay(Manuscript(contents), lambda run: run).finish(contents)


class _UnderWay:
    """A booklet under way. Its inside is set first, as the cover gives page numbers."""

    def __init__(self, manuscript: Manuscript, hand_over: HandOver) -> None:
        self._manuscript, self._hand_over = manuscript, hand_over
        self._drafts = manuscript.inside.values()
        self._inside = hand_over(_run(manuscript, self._drafts)) if self._drafts else None

    def finish(self, contents: Contents) -> Booklet:
        manuscript, title = self._manuscript, markup.plain(contents.edition.scenario.title)
        manuscript.contents = contents
        inner_html = "".join(draft.best for draft in self._drafts)
        pages = 1 + sum(draft.pages or 1 for draft in self._drafts)
        cover = manuscript.cover(pages)
        problems = tuple(manuscript.problems(cover.best + inner_html))
        if has_errors(problems):
            return self._html_alone(inner_html, problems)
        waiting = self._hand_over(self._cover_run(cover))
        from kitgen.writers.pdf_join import join_pdfs  # Slow to import; the press is busy anyway.

        inside = self._inside() if self._inside else None
        if not (front := waiting()):
            return self._html_alone(inner_html, problems)
        inner_pages = inside.pages if inside else ()
        # A long story or reference runs over its plan, and so changes the cover's numbers.
        for _ in range(3):
            if pages == (pages := front.pages[0] + sum(inner_pages)):
                break
            cover = manuscript.cover(pages)
            front = self._cover_run(cover)() or front

        parts = [stamped(front, self._diagrams), *([inside.pdf] if inside else [])]
        join_pdfs(parts, pdf := BytesIO(), title=title)
        *starts, pages = accumulate((*front.pages, *inner_pages), initial=0)
        titles = (contents.words(f"{name}.title") for name in manuscript.inside)
        complaints = (
            each for made in (front, inside) if made for each in _complaints(made, contents)
        )
        return Booklet(
            html=manuscript.document(cover.best + inner_html),
            pdf=pdf.getvalue(),
            pages=pages,
            bookmarks=tuple(zip(starts, (title, *titles), strict=True)),
            problems=tuple(dict.fromkeys((*problems, *complaints))),
        )

    @property
    def _diagrams(self) -> Sequence[Figure]:
        """Those to stamp on. A scenario's own CSS could hide or turn them, so it gets pictures."""
        contents = self._manuscript.contents
        return () if _own_look(contents) else contents.diagrams

    def _cover_run(self, cover: Draft) -> Run:
        flowing, planned = (with_blanks(html, self._diagrams) for html in cover[:2])
        return _run(self._manuscript, [Draft(flowing, planned, cover.pages)])

    def _html_alone(self, inner_html: str, problems: tuple[Problem, ...]) -> Booklet:
        body = self._manuscript.cover(0).best + inner_html
        return _unset(self._manuscript.document(body), problems)


def _run(manuscript: Manuscript, drafts: Iterable[Draft]) -> Run:
    whole = partial(manuscript.stationery.document, manuscript.scenario.title)
    documents = [Draft(whole(free), planned and whole(planned), n) for free, planned, n in drafts]
    styles = manuscript.style_sheets("".join(each.flowing + each.planned for each in documents))
    return partial(
        impress, styles, documents, MOST_OWN_PAGES if _own_look(manuscript.contents) else None
    )


def _complaints(made: Impression, contents: Contents) -> Iterator[Problem]:
    """What WeasyPrint passed over, at its line if that is in the scenario's style sheet."""
    scenario = contents.edition.scenario
    css, usual = scenario.reference.css, _own_look(contents) or Location(scenario.at.file)
    for complaint in dict.fromkeys((*made.css_complaints, *made.complaints)):
        at, place = usual, _LINE_AND_COLUMN.search(complaint)
        if place and css and complaint in made.css_complaints:
            at = Location(str(scenario.folders.find(css, usual)), int(place[1]), int(place[2]))
        text = re.sub(r"data:[^\s'\"]{60,}", "data:...", _LINE_AND_COLUMN.sub("", complaint))
        yield Problem("not-printed", f"On the reference pages: {text[:300]}", at, "warning")
