"""Fits the cover to one page: its title block takes the room that the rest leaves."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from kitgen.documents.copyfitting import Column, Copyfitter, PageFit, line_count
from kitgen.documents.document import Section
from kitgen.documents.html_renderer import HtmlRenderer, has_icons
from kitgen.documents.sections.cover import Cover
from kitgen.documents.spacing import SPACING
from kitgen.drawing.geometry import Box
from kitgen.drawing.text import TextStyle, set_text
from kitgen.units import POINT

# The least share of the page for the title block, and the size of type: each gives way in turn.
_CHOICES = (
    *product([0.36], (12, 11)),
    *product([0.22], (10.5, 10, 9.5, 9)),
    *product((0.17, 0.13), (9, 8.5, 8)),
)
_GUTTER, _PADDING = SPACING.gutter_mm, SPACING.cover_padding_mm


class TitleBlock(NamedTuple):
    size: float  # Of the title, in points.
    height: float  # In millimetres, as is the width.
    text_width: float


def cover_section(cover: Cover, renderer: HtmlRenderer, *, credit_icons: bool) -> Section:
    """The cover, set to fit. It credits the icons if asked to, or if it shows any itself."""
    if credit_icons:
        credit = f"{cover.credit} {renderer.words('cover.icon_credit')}".lstrip()
        cover = replace(cover, credit=credit)
    fitter = renderer.copyfitter
    fit, block = _fit(cover, fitter) or (None, _title_block(cover, fitter))
    section = renderer.section(cover.title, "cover.html", {"cover": cover, "block": block}, fit)
    if has_icons(section.html) and not credit_icons:
        return cover_section(cover, renderer, credit_icons=True)
    diagrams = (row.figure for box in cover.diagrams for row in box.rows if row.figure)
    return replace(section, diagrams=tuple(diagrams))


def _fit(cover: Cover, fitter: Copyfitter) -> tuple[PageFit, TitleBlock] | None:
    most = fitter.height * (0.36 if cover.diagrams else 0.48)
    for least, size in _CHOICES:
        room = fitter.height - _story_and_credit(cover, fitter, size)
        choices = sorted(_arrangements(cover, fitter, size), key=_tallest)
        # A sparse cover is fuller with one wide column.
        wide = [c for c in choices if len(c) == 1 and _tallest(c) <= room - 0.8 * most]
        columns = (wide or choices)[0]
        if (spare := room - _tallest(columns)) >= least * fitter.height:
            block = _title_block(cover, fitter, min(spare, most))
            if block.height <= spare:
                return PageFit(size, (columns,), room - block.height), block
    return None


def _tallest(columns: tuple[Column, ...]) -> float:
    return max(column.height for column in columns)


def _arrangements(cover: Cover, fitter: Copyfitter, size: float) -> Iterator[tuple[Column, ...]]:
    """The diagrams head the first column, and the last of the lists may follow them."""
    drawn = [row.figure.width for box in cover.diagrams for row in box.rows if row.figure]
    main = max(drawn) + 2 * SPACING.side * size * POINT if drawn else (fitter.width - _GUTTER) / 2
    side = fitter.width - main - _GUTTER
    cuts = range(1, len(cover.lists) + bool(cover.diagrams)) if side > 50 else ()
    if not (cuts and cover.diagrams):
        yield (fitter.column(cover.diagrams + cover.lists, fitter.width, size),)
    for cut in cuts:
        first, second = cover.lists[:cut], cover.lists[cut:]
        if cover.diagrams:
            first, second = cover.diagrams + second, first
        yield fitter.column(first, main, size), fitter.column(second, side, size)


def _story_and_credit(cover: Cover, fitter: Copyfitter, size: float) -> float:
    """Their height, with the gaps round them."""
    em, small, face = size * SPACING.story * POINT, SPACING.credit_pt * POINT, fitter.theme.body
    story = line_count(cover.story, face, (fitter.width - 2 * _PADDING) / em) * em
    credit = line_count(cover.credit, face, fitter.width / small) * small * SPACING.leading
    return _GUTTER + (story and story * SPACING.story_leading + _GUTTER) + (credit and credit + 3)


def _title_block(cover: Cover, fitter: Copyfitter, height: float = 0) -> TitleBlock:
    """It is taller than asked if the title needs that, even in small type."""
    height, theme = height or fitter.height * 0.22, fitter.theme
    emblem = min(height, fitter.width * 0.36) if cover.icon else _PADDING
    width = max(fitter.width - _PADDING - emblem, fitter.width / 2)
    facts = " ".join(f"\u2003{fact}\u2003".replace(" ", "\xa0") for fact in cover.facts)
    others = line_count(cover.game, theme.body, width / (11 * POINT), bold=True) * 5
    others += line_count(facts, theme.body, width / (9.5 * POINT) - 1, bold=True) * 7 + 14
    style = TextStyle(theme.heading, 84, min_size=14, leading=1.02)
    title = set_text(cover.title, Box(0, 0, width * 0.97, max(height - others, 1)), style)
    return TitleBlock(title.size, max(height, title.height + others), width)
