"""Reads the lists in a JSON file, each as a sheet."""

from collections import Counter
from collections.abc import Iterator

from kitgen.problems import Location, Problem, bad_value
from kitgen.scenario.model.values import Verbatim
from kitgen.scenario.spreadsheets.columns.header_synonyms import key_for
from kitgen.scenario.spreadsheets.formats.json_parser import JsonValue, parse
from kitgen.scenario.spreadsheets.raw_sheet import RawSheet, SheetFile, SheetRow, clean_cell
from kitgen.scenario.spreadsheets.size_limits import check_extent
from kitgen.scenario.text_files.decoding import Decoded
from kitgen.scenario.text_files.source_spans import span_of

_LEVELS_SEARCHED = 4
_SHORT_ITEM = 30
_LONGEST_HEADER = 200

# An entry's cells by header, and where it starts.
_Record = tuple[Location, dict[str, Verbatim]]


def read_json(decoded: Decoded, file: str) -> SheetFile:
    """Raises KitError if the JSON is broken, or holds no list."""
    values = parse(decoded, file)
    root = values[0] if len(values) == 1 else JsonValue(values[0].at, items=values)
    lists = dict(_lists(root, ""))
    if not lists:
        message = (
            "This JSON holds no list. Write one like "
            '[{"name": "Owl", "text": "Fly."}, {"name": "Bat", "text": "Flap."}].'
        )
        raise bad_value(message, root.at)

    def read(name: str) -> RawSheet:
        source = f"JSON, {decoded.encoding}" + (f", the list '{name}'" if name else "")
        return _raw_sheet(lists[name], file, source)

    # Of lists that look alike the first is taken, and a list of bare words may be mere tags.
    names = sorted(lists, key=lambda name: (not _is_cards(name), _is_flat(lists[name])))
    return SheetFile(names, names, read)


def _is_cards(name: str) -> bool:
    return name.lower().endswith(("cards", "deck"))


def _is_flat(value: JsonValue) -> bool:
    return not any(item.items or item.pairs for item in value.items or value.members().values())


def _lists(value: JsonValue, name: str, level: int = 0) -> Iterator[tuple[str, JsonValue]]:
    """Each list in a value, named by the keys that lead to it."""
    members = value.members()
    if level > _LEVELS_SEARCHED or not (value.items or members):
        return
    if value.items and all(map(_is_set, value.items)):
        members = _sets_by_name(value)
    elif value.items:
        yield name, value
        return
    elif table := _as_table(value):
        yield name, table
        return
    elif _is_set(value):
        members = {key: member for key, member in members.items() if not _is_flat(member)}
    elif _is_keyed(value):
        yield name, value
        return
    elif _is_card(value):
        yield from [] if level else [(name, JsonValue(value.at, items=[value]))]
        return
    elif _is_flat(value):
        yield from [(name, value)] if not level or _is_cards(name) else []
        return
    for key, member in members.items():
        yield from _lists(member, f"{name} {key}".strip(), level + 1)


def _is_set(value: JsonValue) -> bool:
    """Whether it is something like {"name": "Base game", "cards": [...]}."""
    return any(_is_cards(key) and not _is_flat(member) for key, member in value.pairs)


def _sets_by_name(value: JsonValue) -> dict[str, JsonValue]:
    sets: dict[str, JsonValue] = {}
    for number, item in enumerate(value.items, 1):
        name = next((member.text for key, member in item.pairs if key_for(key) == "title"), "")
        sets[name if name and name not in sets else f"{name} {number}".strip()] = item
    return sets


def _is_card(value: JsonValue) -> bool:
    """Whether it is one entry. A deck that has a name also has a list of several objects."""
    has_title = any(key_for(key) in ("title", "text") and one.text for key, one in value.pairs)
    return has_title and not any(one.items and not _is_flat(one) for _, one in value.pairs)


def _is_keyed(value: JsonValue) -> bool:
    """Whether it holds entries under their names or ids, as {"owl": {...}, "bat": {...}} does."""
    entries = [member for _, member in value.pairs if member.pairs]
    has_list = any(member.items and not _is_flat(member) for _, member in value.pairs)
    if has_list or len(entries) * 2 < len(value.pairs) or any(map(_is_set, entries)):
        return False
    keys = Counter(key for entry in entries for key, member in entry.pairs if member.text)
    is_shared = max(keys.values(), default=0) > max(1, len(entries) / 2)
    return is_shared or all(map(_is_flat, entries)) or all(map(_is_card, entries))


def _as_table(value: JsonValue) -> JsonValue | None:
    """The rows of an object that has a header beside its data, or a list for each column."""
    members = value.members()
    header = members.get("columns") or members.get("headers") or members.get("header")
    rows = members.get("data") or members.get("rows")
    if header and rows and _is_flat(header) and rows.items and rows.items[0].items:
        return JsonValue(value.at, items=[header, *rows.items])
    columns = [
        member.items or [cell for key, cell in member.pairs if key.isdigit()]
        for member in members.values()
    ]
    is_even = len(set(map(len, columns))) == 1 and columns[0] and len(columns) > 1
    if not is_even or not all(map(_is_flat, members.values())) or not any(map(key_for, members)):
        return None
    records = (list(zip(members, cells, strict=True)) for cells in zip(*columns, strict=True))
    return JsonValue(
        value.at, items=[JsonValue(Location(*pairs[0][1].at), pairs=pairs) for pairs in records]
    )


def _raw_sheet(value: JsonValue, file: str, source: str) -> RawSheet:
    check_extent(len(value.items or value.pairs), 1, value.at)
    if value.items and all(item.items or not (item.pairs or item.text) for item in value.items):
        check_extent(len(value.items), max(len(item.items) for item in value.items), value.at)
        rows = (
            SheetRow(row.at.line, list(map(_cell, row.items)), span_of(row.at))
            for row in value.items
        )
        return RawSheet(file, [row for row in rows if any(row.cells)], source)
    problems: list[Problem] = []
    records = list(_records(value, problems))
    headers: dict[str, Verbatim] = {}
    for _, cells in records:
        for header, cell in cells.items():
            headers.setdefault(header, Verbatim(header, cell.at))
    check_extent(len(records), len(headers), value.at)
    lines = [SheetRow(value.at.line, list(headers.values()))] if headers else []
    for at, cells in records:
        if any(cells.values()):
            blank = Verbatim("", Location(*at))
            row: list[str] = [cells.get(header, blank) for header in headers]
            lines.append(SheetRow(at.line, row, span_of(at)))
    lines = lines if any(any(line.cells) for line in lines) else []
    return RawSheet(file, lines, source, tuple(problems[:20]), starts_with_header=True)


def _records(value: JsonValue, problems: list[Problem]) -> Iterator[_Record]:
    if value.items:
        # What a list of bare words is a list of.
        bare = "text" if len(value.items[0].text) > _SHORT_ITEM else "name"
        for item in value.items:
            yield item.at, _cells(item, problems) if item.pairs else {bare: _cell(item)}
        return
    is_flat = _is_flat(value)
    entries = []
    for key, member in value.pairs:
        if is_flat or member.pairs:
            cells = {"text": _cell(member)} if is_flat else _cells(member, problems)
            entries.append((member.at, Verbatim(clean_cell(key), member.at), cells))
        else:
            message = f"'{key}' is not an entry like the others, so it is skipped."
            problems.append(Problem("bad-value", message, member.at, "warning"))
    keys = {key_for(header) for _, _, cells in entries for header in cells}
    header = "name" if "title" not in keys else "id" if "id" not in keys else ""
    for at, name, cells in entries:
        yield at, {header: name, **cells} if header else cells


def _cells(entry: JsonValue, problems: list[Problem], prefix: str = "") -> dict[str, Verbatim]:
    """An object inside an entry gives columns of its own, such as `stats hp`."""
    cells: dict[str, Verbatim] = {}
    for key, member in entry.pairs:
        header = clean_cell(f"{prefix} {key}"[:_LONGEST_HEADER])
        found = _cells(member, problems, header) if member.pairs else {header: _cell(member)}
        for twice in found.keys() & cells.keys():
            message = f"This entry has '{twice}' twice, and the last is used. Delete one."
            problems.append(Problem("duplicate", message, member.at, "warning"))
        cells |= found
    return cells


def _cell(value: JsonValue) -> Verbatim:
    return Verbatim(clean_cell(_words(value)), value.at)


def _words(value: JsonValue) -> str:
    if value.pairs:
        return ", ".join(f"{key}: {text}" for key, one in value.pairs if (text := _words(one)))
    items = [text for item in value.items if (text := _words(item))]
    is_short = all(len(text) <= _SHORT_ITEM and not text.endswith((".", "!")) for text in items)
    return value.text or (", " if is_short and _is_flat(value) else "\n").join(items)
