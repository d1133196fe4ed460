"""Surveys a sheet of an Excel workbook."""

import re
from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Decimal

from kitgen.scenario.spreadsheets.grid import MOST_CELLS
from kitgen.scenario.spreadsheets.survey import Attributes, Cell, Survey, scan, tags, too_much_text

_BUILT_IN_FORMATS = {"1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%"}
_ADDRESS = re.compile(r"\$?([A-Za-z]{1,7})\$?([0-9]{1,10})")
_WORDS = r'(?:"[^"]*"|\\.|[_*].|\[[^\]]*\]|[-+$€£¥%() ])*'
_NUMBER_FORMAT = re.compile(rf"({_WORDS})([#0,]+)(?:\.(0*)(#*))?({_WORDS})")
_WORD = re.compile(r'"([^"]*)"|\\(.)|[_*].|\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|(.)')


def survey_xlsx(parts: Mapping[str, bytes], name: str, file: str) -> Survey:
    xml = parts[_part_of(parts, name)]
    if xml.count(b"</v>") + xml.count(b"</is>") > MOST_CELLS:
        raise too_much_text(file)
    sheet = _Sheet(Survey(file), _string_lengths(parts), _formats(parts))
    scan(xml, sheet.start, sheet.end, sheet.text)
    return sheet.survey


def formatted(number: float, code: str) -> str | None:
    """The number as a plain format such as `000`, `0%` or `+0;-0` shows it; else None."""
    sections = code.split(";")
    index = 1 if number < 0 else 2 if number == 0 else 0
    section = sections[index] if index < len(sections) else sections[0]
    match = _NUMBER_FORMAT.fullmatch(section)
    if not match or not abs(number) < 1e15 or len(code) > 100 or re.search(r"\[[<>=]", code):
        return None
    before, whole, fixed, optional, after = match.groups("")
    places = min(len(fixed + optional), 9)
    is_percentage = any(word[4] == "%" for word in _WORD.finditer(before + after))
    value = Decimal(f"{abs(number):.15g}") * (100 if is_percentage else 1)
    value = value.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    units, _, decimals = f"{value:{',' if ',' in whole else ''}f}".partition(".")
    decimals = decimals.rstrip("0").ljust(len(fixed), "0")
    digits = units.zfill(whole.count("0")) + (f".{decimals}" if decimals else "")
    sign = "-" if number < 0 and len(sections) == 1 else ""
    return f"{sign}{_literal(before)}{digits}{_literal(after)}".strip()


def _literal(words: str) -> str:
    return "".join("".join(word) for word in _WORD.findall(words))


def _named(parts: Mapping[str, bytes], ending: str) -> bytes:
    return next((xml for name, xml in parts.items() if name.lower().endswith(ending)), b"<none/>")


def _part_of(parts: Mapping[str, bytes], name: str) -> str:
    link = next(
        value
        for tag, values in tags(_named(parts, "/workbook.xml"))
        if tag == "sheet" and values.get("name") == name
        for key, value in values.items()
        if key.endswith(":id")
    )
    links = tags(_named(parts, "/workbook.xml.rels"))
    target = next(values["Target"] for _, values in links if values.get("Id") == link).lower()
    path = target[1:] if target.startswith("/") else f"xl/{target.removeprefix('xl/')}"
    return next(part for part in parts if part.lower() == path)


def _string_lengths(parts: Mapping[str, bytes]) -> list[int]:
    lengths = [0]

    def start(tag: str, _: Attributes) -> None:
        if tag == "si":
            lengths.append(0)

    def text(characters: str) -> None:
        lengths[-1] += len(characters)

    scan(_named(parts, "/sharedstrings.xml"), start, text=text)
    return lengths[1:]


def _formats(parts: Mapping[str, bytes]) -> dict[str, str]:
    """Number formats, by the index of the style that has them."""
    codes, inside = dict(_BUILT_IN_FORMATS), False
    styles: list[str] = []
    for tag, values in tags(_named(parts, "/styles.xml")):
        if tag == "numFmt" and not styles:
            codes[values.get("numFmtId", "")] = values.get("formatCode", "")
        elif tag in ("cellXfs", "cellStyleXfs"):
            inside = tag == "cellXfs"
        elif tag == "xf" and inside:
            styles.append(values.get("numFmtId", ""))
    return {str(index): codes[style] for index, style in enumerate(styles) if style in codes}


def _cell_at(address: str) -> Cell:
    if not (match := _ADDRESS.fullmatch(address)):
        raise ValueError(f"'{address}' is no cell's address.")
    column = 0
    for letter in match[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(match[2]) - 1, column - 1


class _Sheet:
    def __init__(self, survey: Survey, lengths: list[int], formats: dict[str, str]) -> None:
        self.survey, self.lengths, self.formats = survey, lengths, formats
        self.row = self.column = -1
        self.cell: Attributes = {}
        self.value: list[str] = []
        self.has_formula = self.has_value = self.in_value = False

    def start(self, tag: str, values: Attributes) -> None:
        if tag == "c":
            self.cell, self.value, self.has_formula, self.has_value = values, [], False, False
            following = self.row, self.column + 1
            self.row, self.column = _cell_at(values["r"]) if "r" in values else following
        elif tag in ("v", "is"):
            self.has_value = self.in_value = True
        elif tag == "f":
            self.has_formula = True
        elif tag == "row":
            self.row, self.column = int(values.get("r", self.row + 2)) - 1, -1
        elif tag == "mergeCell" and ":" in values.get("ref", ""):
            first, last = map(_cell_at, values["ref"].split(":"))
            self.survey.merged[first] = last[0] - first[0] + 1

    def text(self, characters: str) -> None:
        if self.in_value:
            self.value.append(characters)

    def end(self, tag: str) -> None:
        if tag in ("v", "is"):
            self.in_value = False
        elif tag == "c" and (self.has_value or self.has_formula):
            self._finish((self.row, self.column), self.cell.get("t", "n"), "".join(self.value))

    def _finish(self, cell: Cell, kind: str, value: str) -> None:
        self.survey.reach(*cell, self.lengths[int(value)] if kind == "s" and value else len(value))
        if kind == "e":
            self.survey.shown[cell] = value
        elif self.has_formula and not value and not (kind == "str" and self.has_value):
            self.survey.unworked.append(cell)
        elif kind == "n" and self.cell.get("s") in self.formats:
            self.survey.formats[cell] = self.formats[self.cell["s"]]
