"""Surveys the sheets of an OpenDocument workbook."""

from itertools import product

from kitgen import limits
from kitgen.scenario.spreadsheets.grid import MOST_CELLS
from kitgen.scenario.spreadsheets.survey import Attributes, Survey, scan, too_much_text

_CELLS = ("table-cell", "covered-table-cell")
_VALUES = {f"office:{kind}value" for kind in ("", "string-", "date-", "time-", "boolean-")} | {
    "office:value-type"
}


def survey_ods(content: bytes, file: str) -> dict[str, Survey]:
    """Every sheet by name, since calamine loads them all at once."""
    book = _Book(file)
    scan(content, book.start, book.end, book.text)
    return book.sheets


def _times(values: Attributes, key: str) -> int:
    if (number := int(values.get(key, "1"))) < 0:
        raise ValueError(f"{key} is negative.")
    return number


class _Book:
    def __init__(self, file: str) -> None:
        self.sheets: dict[str, Survey] = {}
        self.survey = Survey(file)
        self.row = self.column = self.row_copies = 0
        self.cell: Attributes = {}
        self.shown: list[str] = []
        self.has_paragraph = self.in_paragraph = self.in_comment = False
        self.cells_before = self.spaces = 0

    def start(self, tag: str, values: Attributes) -> None:
        if tag in _CELLS:
            self.cell, self.shown, self.has_paragraph = values, [], False
        elif tag == "p":
            self.has_paragraph = self.in_paragraph = True
        elif tag == "annotation":
            self.in_comment = True
        elif tag == "s":
            self.spaces += _times(values, "text:c")
            if self.spaces > limits.FILE_BYTES:
                raise too_much_text(self.survey.file)
        elif tag == "table-row":
            self.column, self.row_copies = 0, _times(values, "table:number-rows-repeated")
        elif tag == "table":
            self.survey = Survey(self.survey.file, characters=self.survey.characters)
            self.sheets[values.get("table:name", "")] = self.survey
            self.row = 0

    def text(self, characters: str) -> None:
        if self.in_paragraph and not self.in_comment:
            self.shown.append(characters)

    def end(self, tag: str) -> None:
        if tag in _CELLS:
            copies = _times(self.cell, "table:number-columns-repeated")
            if self.shown or "table:formula" in self.cell or not _VALUES.isdisjoint(self.cell):
                self._finish(copies, "".join(self.shown))
            self.column += copies
        elif tag == "p":
            self.in_paragraph = False
        elif tag == "annotation":
            self.in_comment = False
        elif tag == "table-row":
            self.row += self.row_copies
        elif tag == "table":
            self.cells_before += self.survey.rows * self.survey.columns
            if self.cells_before > MOST_CELLS:
                raise too_much_text(self.survey.file)

    def _finish(self, copies: int, shown: str) -> None:
        rows = range(self.row, self.row + self.row_copies)
        columns = range(self.column, self.column + copies)
        length = len(shown) + len(self.cell.get("office:string-value", "")) + self.spaces
        self.survey.reach(rows.stop - 1, columns.stop - 1, length * self.row_copies * copies)
        self.spaces = 0
        kind = self.cell.get("office:value-type")
        is_error = self.cell.get("calcext:value-type") == "error"
        if shown and (kind != "string" or is_error) and not shown.endswith(".0"):
            self.survey.shown |= dict.fromkeys(product(rows, columns), shown)
        elif "table:formula" in self.cell and not kind and not self.has_paragraph:
            self.survey.unworked.append((self.row, self.column))
        if (spanned := _times(self.cell, "table:number-rows-spanned")) > 1:
            self.survey.merged[self.row, self.column] = spanned
