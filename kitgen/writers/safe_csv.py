"""Lists as CSV that a spreadsheet opens as text, and never runs."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO

# Without this mark, Excel doesn't read a file as UTF-8.
_BYTE_ORDER_MARK = "\ufeff"
_STARTS_A_FORMULA = tuple("=+-@＝＋－＠")

Cell = str | int | float


def csv_text(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    # Quoting all text keeps a cell whole where the separator is a semicolon.
    csv.writer(file := StringIO(), quoting=csv.QUOTE_NONNUMERIC).writerows(
        map(_inert, row) for row in (header, *rows)
    )
    return _BYTE_ORDER_MARK + file.getvalue()


def _inert(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return round(cell, 2)
    text = " ".join(cell.split())
    return f"'{text}" if text.startswith(_STARTS_A_FORMULA) else text
