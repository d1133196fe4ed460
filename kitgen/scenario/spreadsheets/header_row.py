"""Finds the header, which may lie under a title or some notes, and take more than one row."""

import re
from collections.abc import Iterator, Sequence

from kitgen.problems import Location, Problem, quote
from kitgen.scenario.spreadsheets.columns.header_synonyms import header_meaning, key_for, normalised
from kitgen.scenario.spreadsheets.list_options import ListOptions
from kitgen.scenario.spreadsheets.raw_sheet import SheetRow

ROWS_SEARCHED = 30

# A unit, a type of value, the rule under a header in Markdown, or anything short in brackets.
_UNIT = r"""(?xi)
    (?:in\ )?(?:[$€£¥%\#°"″']|[mck]?m|in|inch(?:es)?|ft|feet|yd|k?g|lbs?|oz|m?s|sec|min|h|hrs?
    |pts?|points|[gschmxvap]p|gold|coins|usd|eur|gbp|pcs|turns|rounds|hexes|squares|spaces
    |text|str(?:ing)?|int(?:eger)?|number|float|bool(?:ean)?|units?)\.?|:?-{3,}:?
    |\(.{1,30}\)|\[.{1,30}\]"""
_NO_TITLE = r"(?i)\(.*\)|\[.*\]|units?|text|str(?:ing)?"
_LABEL = re.compile(r"[^\W\d][^.!?\n]{0,24}\.?")
_NUMBER = r"[-+$€£¥]?[0-9]"


def find_header(lines: Sequence[SheetRow], options: ListOptions) -> tuple[int, int]:
    """The header's index among the lines, and how many known columns it names."""
    top = lines[:ROWS_SEARCHED]
    widths = [sum(map(bool, line.cells)) for line in top]
    usual = sorted(widths)[len(widths) // 2]
    chosen = {
        normalised(name) or name for name in (options.title, options.text, options.count) if name
    }
    best = score = widest = 0
    for index, (line, width) in enumerate(zip(top, widths, strict=True)):
        keys = set(map(key_for, line.cells)) - {""} if width > 1 or usual == 1 else set()
        known = len(keys) + 2 * _chosen(line, chosen)
        # A card may be called Dice and have the type Effect, but it is no wider than its header.
        is_sure = known > 1 and ("title" in keys or known > len(keys))
        stands_out = width > widest or (is_sure and not score)
        if known > score and stands_out and (known > 1 or widest < usual):
            best, score = index, known
        widest = max(widest, width)
    if score:
        return best, score
    return next(i for i, width in enumerate(widths) if width >= min(usual, max(2, usual - 1))), 0


def column_for(key: str, header: SheetRow, options: ListOptions) -> int | None:
    """The position of the column that was chosen for a key, or else is most surely named for it."""
    if name := getattr(options, key):
        chosen = (
            i for i, cell in enumerate(header.cells) if normalised(cell[:200]) == normalised(name)
        )
        return next(chosen, None)
    named = ((header_meaning(cell), position) for position, cell in enumerate(header.cells))
    found = [(one[1], position) for one, position in named if one and one[0] == key]
    return min(found)[1] if found else None


def whole_header(
    lines: Sequence[SheetRow], index: int, options: ListOptions, file: str, problems: list[Problem]
) -> tuple[SheetRow, list[SheetRow]]:
    """The header with any second row joined to it, and the rows that are left under it.

    The lines are all of one width, and `index` is from `find_header`.
    """
    header = lines[index]
    # Lists that were pasted together repeat their header.
    rows = [row for row in lines[index + 1 :] if row.cells != header.cells]
    if index and _heads_the_blanks(lines[index - 1], header, rows):
        pairs = zip(header.cells, lines[index - 1].cells, strict=True)
        header = header._replace(cells=[own or above for own, above in pairs])
    title = column_for("title", header, options) or 0
    for is_part, what in ((_is_second_header, "the rest of the header"), (_is_units, "units")):
        if len(rows) > 1 and is_part(rows[0], header, rows[1:ROWS_SEARCHED], title):
            part, *rows = rows
            column, cell = next(_own_cells(part, header))
            message = (
                f"This row, with {quote(cell)}, looks like {what}, so nothing is made of it. "
                "If it is meant to be printed, give it a title."
            )
            at = Location(file, part.number, column + 1)
            problems.append(Problem("bad-value", message, at, "warning"))
            if is_part is _is_second_header:
                header = _joined(header, part)
    return header, rows


def _own_cells(row: SheetRow, header: SheetRow) -> Iterator[tuple[int, str]]:
    """A row's filled cells, but for those that the header's are merged down into."""
    return ((i, cell) for i, cell in enumerate(row.cells) if cell and cell != header.cells[i])


def _heads_the_blanks(above: SheetRow, header: SheetRow, rows: list[SheetRow]) -> bool:
    """Whether the row above names every column that the header leaves without a name."""
    blanks = {i for row in rows[:ROWS_SEARCHED] for i, cell in enumerate(row.cells) if cell}
    blanks -= {i for i, cell in enumerate(header.cells) if cell}
    is_next = above.number + 1 == header.number and sum(map(bool, above.cells)) > 1
    return is_next and all(_LABEL.fullmatch(above.cells[i]) for i in blanks)


def _is_second_header(row: SheetRow, header: SheetRow, below: list[SheetRow], title: int) -> bool:
    """As `,HP,Attack` is under `Name,Stats,`, where Stats heads two columns."""
    own = dict(_own_cells(row, header))
    if title in own or len(own) < 2 or not all(map(_LABEL.fullmatch, own.values())):
        return False
    is_grouped = any(i - 1 in own and header.cells[i] in ("", header.cells[i - 1]) for i in own)
    recurs = any(line.cells[i] == cell for line in below for i, cell in own.items())
    return is_grouped and not recurs and any(line.cells[title] for line in below)


def _is_units(row: SheetRow, header: SheetRow, below: list[SheetRow], title: int) -> bool:
    """As `,(mm),kg` is. A unit must stand over numbers, since Gold may be a card's text."""
    own = {i: cell for i, cell in _own_cells(row, header) if cell not in ("-", "–", "—", "n/a")}
    is_rule = len(own) > 1 and all("---" in cell for cell in own.values())
    has_title = title in own and not (len(own) > 1 and re.fullmatch(_NO_TITLE, own[title]))
    if (has_title and not is_rule) or not all(re.fullmatch(_UNIT, one) for one in own.values()):
        return False
    is_over_numbers = any(
        re.match(_NUMBER, line.cells[i]) for line in below for i in own if i != title
    )
    return is_rule or (is_over_numbers and any(line.cells[title] for line in below))


def _joined(upper: SheetRow, lower: SheetRow) -> SheetRow:
    """The lower row names a column, with its group's name if it would be unclear alone."""
    cells, group = [], ""
    for above, own in zip(upper.cells, lower.cells, strict=True):
        group = above or group
        is_unclear = lower.cells.count(own) > 1 or (own != above and own in upper.cells)
        cells.append(f"{group} {own}" if own and is_unclear else own or above)
    return upper._replace(cells=cells)


def _chosen(line: SheetRow, chosen: set[str]) -> int:
    names = (normalised(cell) or cell for cell in line.cells if 0 < len(cell) <= 200)
    return len(chosen.intersection(names)) if chosen else 0
