"""Opens a spreadsheet of any format, and chooses among its sheets or its JSON lists."""

import re
from dataclasses import replace
from pathlib import Path

from kitgen import limits
from kitgen.problems import KitError, Location, Problem, bad_value, suggest
from kitgen.scenario.spreadsheets.data_table import DataTable, to_table
from kitgen.scenario.spreadsheets.formats.csv_parser import read_csv
from kitgen.scenario.spreadsheets.header_row import find_header
from kitgen.scenario.spreadsheets.list_options import ListOptions
from kitgen.scenario.spreadsheets.raw_sheet import RawSheet, SheetFile, SheetRow
from kitgen.scenario.spreadsheets.size_limits import MOST_CELLS, WORKBOOK_BYTES, too_much_text
from kitgen.scenario.text_files.decoding import check_size, decode, read_bytes

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
# A CSV header may be `[Name],[Text]` or `{Name},{Text}`.
_JSON_START = r"""(?x) \s*+(?://.*\n\s*+)*+
    (?: \{\s*(?:["'}]|\w+\s*:|/[/*]) | \[\s*(?:[{"'\]]|/[/*]|\[\s*["']) | [\[{]\ *\n )"""
# Kinds of file that people mistake for a spreadsheet, by how they start.
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (XLS), or a workbook with a password",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"<?xml": "XML",
    b"<!doctype": "a web page",
    b"<html": "a web page",
    b"{\\rtf": "a text document",
}
_COMPARED = 8
_MOST_SHEETS = 200


def open_table(path: Path, options: ListOptions, problems: list[Problem]) -> DataTable:
    """Raises KitError if there is no list to be had."""
    return to_table(open_sheet(path, options), options, problems)


def open_sheet(path: Path, options: ListOptions) -> RawSheet:
    """The sheet that is named, or else the likeliest."""
    sheets, file = _open(path, options), str(path)
    if options.sheet:
        return sheets.read(_named(options.sheet, sheets.names, file))
    return _likeliest(sheets, file, options)


def open_sheets(path: Path, options: ListOptions) -> dict[str, RawSheet]:
    """Each visible sheet that has anything in it, by name. A text file is one, named "".

    Together they have the limits of one.
    """
    sheets, file = _open(path, replace(options, sheet="")), str(path)
    if len(sheets.visible) > _MOST_SHEETS:
        message = f"There are over {_MOST_SHEETS} sheets. Name one, or split the file."
        raise KitError(Problem("too-big", message, Location(file)))
    raw_sheets: dict[str, RawSheet] = {}
    cells = characters = 0
    for name in sheets.visible:
        if (raw := sheets.read(name)).lines:
            raw_sheets[name] = raw
            cells += sum(len(line.cells) for line in raw.lines)
            characters += sum(len(cell) for line in raw.lines for cell in line.cells)
        if cells > MOST_CELLS or characters > limits.FILE_BYTES:
            raise too_much_text(file)
    return raw_sheets


def is_scenario(path: Path) -> bool:
    """Whether a .json file is a scenario, as YAML's rules allow, and not a list."""
    from kitgen.scenario.spreadsheets.formats.json_parser import parse

    try:
        decoded = decode(read_bytes(path), str(path))
    except KitError:
        return False
    text = decoded.text
    if not _starts_like_json(text):
        return bool(re.search(r"(?m)^format *:", text))
    try:
        members = parse(decoded, str(path))[0].members()
    except KitError:
        return text.lstrip()[0] == "{" and bool(re.search(r"format[\"']?\s*:\s*[\"']?1\b", text))
    return "title" in members and "format" in members and members["format"].text.isdigit()


def _open(path: Path, options: ListOptions) -> SheetFile:
    data, file = read_bytes(path, WORKBOOK_BYTES), str(path)
    if data.startswith(b"PK\x03\x04"):
        from kitgen.scenario.spreadsheets.formats.workbook import open_workbook

        return open_workbook(data, file)
    for start, kind in _OTHER_FILES.items():
        if data[:20].lower().startswith(start.lower()):
            message = f"This is {kind}. Save the list as XLSX, ODS or CSV, with no password."
            raise KitError(Problem("syntax", message, Location(file)))
    check_size(data, limits.FILE_BYTES, Location(file))
    decoded = decode(data, file, options.encoding, options.how_to_name("encoding"))
    if decoded.text.startswith("```"):  # It was copied from Markdown.
        decoded = decoded._replace(text=re.sub("(?m)^```.*", "", decoded.text))
    if path.suffix.lower() in _JSON_SUFFIXES or _starts_like_json(decoded.text):
        from kitgen.scenario.spreadsheets.formats.json_lists import read_json

        sheets = read_json(decoded, file)
    else:
        sheets = SheetFile([""], [""], lambda _: read_csv(decoded, file, options))
    if options.sheet and sheets.names == [""]:
        message = f"'{path.name}' is a text file, so it has no sheets. Don't name one."
        raise bad_value(message, getattr(options.sheet, "at", Location(file)))

    def read(name: str) -> RawSheet:
        raw = sheets.read(name)
        return raw._replace(problems=(*decoded.warnings, *raw.problems))

    return sheets._replace(read=read)


def _starts_like_json(text: str) -> bool:
    start = text[:2_000].lstrip()
    return start.startswith(("[", "{", "//")) and bool(re.match(_JSON_START, start))


def _named(wanted: str, names: list[str], file: str) -> str:
    for name in sorted(names, key=lambda name: name != wanted):
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    message = f"There is no sheet '{wanted}'. {suggest(wanted, names)}"
    raise KitError(Problem("unknown-name", message, getattr(wanted, "at", Location(file))))


def _likeliest(sheets: SheetFile, file: str, options: ListOptions) -> RawSheet:
    """The first sheet that looks like a list, with a warning if another has anything in it."""
    names = sheets.visible
    raw_sheets: dict[str, RawSheet] = {}
    others = names[_COMPARED:]
    for name in names[:_COMPARED]:
        try:
            raw = sheets.read(name)
        except KitError:
            if not raw_sheets:
                raise
            others += names[names.index(name) : _COMPARED]  # Too big, but not needed.
            break
        if raw.lines:
            raw_sheets[name] = raw
    if not raw_sheets:
        return raw
    chosen = max(raw_sheets, key=lambda name: _looks_like_list(raw_sheets[name].lines, options))
    if not (others := [name for name in (*raw_sheets, *others) if name != chosen]):
        return raw_sheets[chosen]
    message = (
        f"Only the sheet '{chosen}' was read, and not {', '.join(map(repr, others[:12]))}. "
        f"Choose one with {options.how_to_name('sheet')}"
        f"{', or make a deck of each with --sheet all' * options.as_options}."
    )
    warning = Problem("bad-value", message, Location(file), "warning")
    return raw_sheets[chosen]._replace(problems=(*raw_sheets[chosen].problems, warning))


def _looks_like_list(lines: list[SheetRow], options: ListOptions) -> tuple[bool, bool]:
    return len(lines) > 1, find_header(lines, options)[1] > 0
