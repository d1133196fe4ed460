"""Composes a rulebook as HTML, and finds its faults. No PDF engine is needed."""

from dataclasses import dataclass, replace
from itertools import takewhile

from kitgen import markup
from kitgen.documents.document import Section
from kitgen.documents.glyph_check import glyph_problems, missing_in_html
from kitgen.documents.html_renderer import HtmlRenderer, has_icons
from kitgen.documents.kit_description import KitDescription
from kitgen.documents.rulebook.blocks import INDENT, PADDING, BlockWriter
from kitgen.documents.rulebook.figures import Figure, Figures, KitParts
from kitgen.documents.rulebook.headings import Heading, HeadingIndex
from kitgen.documents.rulebook.inline import PAGE_NUMBER, InlineWriter
from kitgen.documents.rulebook.live_parts import LiveParts
from kitgen.documents.rulebook.markdown_parser import read_blocks
from kitgen.documents.rulebook.page_format import GUTTER, PageFormat
from kitgen.documents.sections.cover import cover_of
from kitgen.problems import Location, Problem, bad_value, in_file_order
from kitgen.rendering.context import RenderContext
from kitgen.rendering.diagnostics import Diagnostics

_MOST_IN_CONTENTS = 60  # With more, only the chapters are listed.


@dataclass(frozen=True)
class RulebookHtml:
    """A rulebook whose figures and page numbers are still blank."""

    section: Section
    renderer: HtmlRenderer
    page: PageFormat
    title: str
    headings: tuple[Heading, ...]
    figures: dict[str, Figure]  # By their ids in the HTML.
    problems: tuple[Problem, ...]
    at: Location  # Where the scenario names it.


def compose(
    kit: KitDescription, parts: KitParts, page: PageFormat, budget: int | None, *, with_odds: bool
) -> RulebookHtml:
    """The rulebook's HTML. Raises KitError if the file can't be read, or is past a limit."""
    scenario = kit.edition.scenario
    assert scenario.rulebook
    file = scenario.rulebook.file
    context = RenderContext(kit.edition, kit.theme, kit.words, Diagnostics())
    blocks, lines = read_blocks(file, context)
    if not blocks:
        raise bad_value(f"'{file}' is empty. Write the rules in it, or remove 'rulebook'.", file.at)
    renderer = HtmlRenderer(kit.theme, kit.words, (page.width, page.height), kit.ink, page.margin)
    index, figures = HeadingIndex(blocks, context), Figures(context, parts, renderer.palette)
    live = LiveParts(kit, parts, renderer, page.type_size, budget, with_odds)
    inline = InlineWriter(context, renderer, index, figures, live)
    writer, on_band = BlockWriter(inline, page), renderer.palette.shades("primary").on_band

    title = renderer.rich(scenario.title, on_band, heading=True)
    if index.title:
        title = inline.html(blocks.pop(0).words, index.title.at, on_band, heading=True)
    headings = tuple(index.by_block.values())
    first = headings[0].at.line if headings else 0
    opening = list(takewhile(lambda b: b.at.line < first and b.kind != "wide", blocks))
    opening_html = writer.html(opening, page.text_width)
    text = writer.in_columns(blocks[len(opening) :])
    listed = [heading for heading in headings if heading.number and heading.level <= 2]
    listed = [each for each in listed if each.level == 1 or len(listed) <= _MOST_IN_CONTENTS]
    values = {
        "size": page.type_size,
        "page": page,
        "gutter": GUTTER,
        "indent": INDENT,
        "padding": PADDING,
        "cover": cover_of(replace(kit, diagrams=()), 0),
        "title": title,
        "opening": opening_html,
        "contents": listed,
        "page_number": PAGE_NUMBER,
        "text": text,
        "credit_icons": bool(scenario.icon or figures.made or has_icons(opening_html + text)),
    }
    section = renderer.section(kit.words("rulebook.title"), "rulebook.html", values)
    missing = missing_in_html(section.html, kit.theme)
    glyphs = glyph_problems(missing, section.html, (lines, scenario), file.at, "the rulebook")
    problems = in_file_order([*context.diagnostics.problems, *glyphs])
    plain = markup.plain(scenario.title)
    return RulebookHtml(section, renderer, page, plain, headings, figures.made, problems, file.at)
