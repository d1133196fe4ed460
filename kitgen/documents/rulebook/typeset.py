"""Sets a rulebook's pages: the engine sets the text, and figures and footers are stamped on it."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from kitgen import markup
from kitgen.documents.build_document import PendingDocument
from kitgen.documents.data_urls import svg_url
from kitgen.documents.pdf_renderer import Anchors, RenderedPdf
from kitgen.documents.rulebook.compose import RulebookHtml
from kitgen.documents.rulebook.figures import Figure
from kitgen.documents.rulebook.inline import PAGE_NUMBER
from kitgen.drawing.geometry import Box, translation
from kitgen.drawing.outlines import polyline, rectangle
from kitgen.drawing.page import Page
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.drawing.text import TextStyle, set_text
from kitgen.problems import KitError, Problem
from kitgen.submit import Submit
from kitgen.writers.pdf_booklet import OutlineItem
from kitgen.writers.pdf_join import stamp

_NUMBER = re.compile(PAGE_NUMBER.format("([a-z0-9-]+)"))
_FIGURE = re.compile('(?<=<img )id="(kitgen-figure-[0-9]+)"')
_BLANK = svg_url('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>')
_FREE_PASSES = 5
_CONTENTS_END = "kitgen-contents-end"
# Classes that are tried in turn if the contents overrun the title page.
_FOR_LONG_CONTENTS = ("crowded", "runs-on")
_PAGE_TAB = 9.0, 5.0


class SetRulebook(NamedTuple):
    pdf: bytes
    pages: int
    outline: tuple[OutlineItem, ...]


def typeset(book: RulebookHtml, footer: str, submit: Submit) -> SetRulebook | None:
    """The book as a PDF, if there is an engine. Raises KitError if part fell off its pages."""
    html, numbers = _with_figures(book, lambda _: _BLANK), dict[str, int]()
    # A page's number takes room, and so may move what it points to. If the numbers don't settle,
    # each is given the same width, whatever it is.
    remedies = [*_FOR_LONG_CONTENTS]
    for attempt in range(_FREE_PASSES + 2):
        numbered = _with_numbers(html, numbers, even=attempt >= _FREE_PASSES)
        section = replace(book.section, flowing=numbered)
        if not (rendered := PendingDocument([section], book.renderer, submit).rendered):
            return None
        _check_all_there(book, rendered.anchors)
        found = {name: rendered.anchors[name][0] + 1 for name in _NUMBER.findall(html)}
        settled, numbers = numbers == found, found
        if remedies and rendered.anchors.get(_CONTENTS_END, (0,))[0]:
            html = html.replace(
                'class="part rulebook', f'class="part rulebook {remedies.pop(0)}', 1
            )
        elif settled:
            break
    assert rendered
    outline = tuple(
        OutlineItem(markup.plain(each.numbered_title).replace("\xa0", " "), each.level, page, box.y)
        for each in book.headings
        for page, box in [rendered.anchors[each.anchor]]
    )
    return SetRulebook(_stamped(book, rendered, footer), sum(rendered.pages), outline)


def as_html(book: RulebookHtml) -> str:
    """The book for a browser. That has no pages, so a reference gives its section's number."""
    from kitgen.writers.svg import svg_text

    html = _with_figures(book, lambda figure: svg_url(svg_text(*figure)))
    sections = {heading.anchor: heading.number for heading in book.headings}
    before = book.renderer.words("rulebook.page", number="\0").partition("\0")[0]
    html = re.sub(
        f"({re.escape(before)})?{_NUMBER.pattern}",
        lambda found: f"§{sections[found[2]]}" if found[1] else "",
        html,
    )
    renderer = book.renderer
    return renderer.html_file(book.title, html, *renderer.style_sheets(html))


def _with_figures(book: RulebookHtml, url: Callable[[Figure], str]) -> str:
    return _FIGURE.sub(lambda id_: f'{id_[0]} src="{url(book.figures[id_[1]])}"', book.section.html)


def _with_numbers(html: str, numbers: Mapping[str, int], *, even: bool) -> str:
    span = '<span class="page-number even">{}</span>' if even else "{}"
    return _NUMBER.sub(lambda anchor: span.format(numbers.get(anchor[1], 0)), html)


def _check_all_there(book: RulebookHtml, anchors: Anchors) -> None:
    places = {heading.anchor: heading.at for heading in book.headings}
    for name in (*places, *_FIGURE.findall(book.section.html)):
        if name not in anchors:
            message = (
                "Part of the rulebook could not be placed on a page. Shorten its longest table "
                "row or box, or give the rulebook 'columns: 1'."
            )
            raise KitError(Problem("overflow", message, places.get(name, book.at)))


def _stamped(book: RulebookHtml, rendered: RenderedPdf, footer: str) -> bytes:
    shapes: list[list[Shape]] = [[] for _ in range(sum(rendered.pages))]
    for name in _FIGURE.findall(book.section.html):
        page, box = rendered.anchors[name]
        shapes[page].append(Group((book.figures[name].drawing,), translation(box.x, box.y)))
    chapters = [(rendered.anchors[h.anchor][0], h.title) for h in book.headings if h.level == 1]
    for index, page_shapes in enumerate(shapes[1:], 1):
        starting = [title for page, title in chapters if page == index]
        running = starting[:1] or [title for page, title in chapters if page < index][-1:]
        page_shapes += _footer(book, index + 1, footer, "".join(running))
    width, height = book.page.width, book.page.height
    pages = [Page(width, height, Group(tuple(each))) for each in shapes]
    return stamp(rendered.pdf, pages, [(index, (0, 0)) for index in range(len(pages))])


def _footer(book: RulebookHtml, number: int, title: str, chapter: str) -> Iterator[Shape]:
    """The page's number at its outer edge with the chapter, and the title at its inner edge."""
    page, palette = book.page, book.renderer.palette
    main, on_right = palette.shades("primary"), number % 2 != book.renderer.right_to_left
    top, (tab_width, height) = page.height - page.foot + 5, _PAGE_TAB

    def box(from_edge: float, width: float) -> Box:
        x = page.margin + (page.text_width - from_edge - width if on_right else from_edge)
        return Box(x, top, width, height)

    ends = (page.margin, top), (page.width - page.margin, top)
    yield Path(polyline(*ends), stroke=Stroke(main.line, 0.25))
    yield Path(rectangle(box(0, tab_width)), main.band, Stroke(main.line, 0.25))
    style = TextStyle(palette.theme.body, 8.5, main.on_band, bold=True, valign="middle")
    yield set_text(str(number), box(0, tab_width), replace(style, align="centre")).shape
    half = (page.text_width - tab_width - 4) / 2
    style = replace(style, size=7.5, min_size=6, colour=main.strong)
    for text, area, flush_right, bold in (
        (chapter, box(tab_width + 2, half), on_right, True),
        (title, box(page.text_width - half, half), not on_right, False),
    ):
        setting = set_text(text, area, replace(style, bold=bold, align="centre"))
        shift = (area.width - setting.width) / 2 * (1 if flush_right else -1)
        if setting.fits:
            yield Group((setting.shape,), translation(shift, 0))
