"""Reads XLSX and ODS files with calamine, once a scan of their XML has shown that to be safe."""

import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from io import BytesIO

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from kitgen.problems import KitError, Location, Problem
from kitgen.scenario.spreadsheets import size_limits
from kitgen.scenario.spreadsheets.formats.excel_number_formats import formatted
from kitgen.scenario.spreadsheets.formats.ods_scanner import scan_ods
from kitgen.scenario.spreadsheets.formats.sheet_scan import SheetScan
from kitgen.scenario.spreadsheets.formats.xlsx_scanner import XlsxScanner
from kitgen.scenario.spreadsheets.raw_sheet import (
    CellIndex,
    EmbeddedPicture,
    RawSheet,
    SheetFile,
    SheetRow,
    address,
    cells_named,
    clean_cell,
    place_of,
)

_RECALCULATE = (
    "Open the workbook in a spreadsheet program, have it work out every formula "
    "(Ctrl+Shift+F9 in LibreOffice), and save it again."
)
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ArithmeticError,
    CalamineError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    StopIteration,
    ValueError,
)


def open_workbook(data: bytes, file: str) -> SheetFile:
    """Raises KitError, as does reading a sheet."""
    with _damage_reported(file):
        parts = _unpack(data, file)
        is_ods = "content.xml" in parts
        scan_of = scan_ods(parts, file).__getitem__ if is_ods else XlsxScanner(parts, file).scan
        book = CalamineWorkbook.from_filelike(_repacked(parts))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        visible = visible or [sheets[0].name]

    def read(name: str) -> RawSheet:
        with _damage_reported(file):
            scan = scan_of(name)
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)  # The scan has them.
            values = sheet.to_python(skip_empty_area=False)
            return _raw_sheet(values, scan, f"{'ODS' if is_ods else 'XLSX'}, sheet '{name}'")

    return SheetFile([sheet.name for sheet in sheets], visible, read)


@contextmanager
def _damage_reported(file: str) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # A panic in calamine's Rust arrives as an exception whose class can't be imported.
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
            raise
        message = (
            "This is not an XLSX or ODS workbook, or it is damaged or has a password. "
            "Open it, and save it again as XLSX, ODS or CSV."
        )
        raise KitError(Problem("syntax", message, Location(file))) from None


def _unpack(data: bytes, file: str) -> dict[str, bytes]:
    """The parts that hold data. Pictures stay packed until they are drawn."""
    with zipfile.ZipFile(BytesIO(data)) as archive:
        wanted = [
            part
            for part in archive.infolist()
            if part.filename.lower().endswith((".xml", ".rels", "mimetype"))
        ]
        if sum(part.file_size for part in wanted) > size_limits.UNPACKED_BYTES:
            message = (
                f"Unpacked, the workbook is over {size_limits.UNPACKED_BYTES // 10**6} MB. "
                "Save the list in a workbook of its own, or as CSV."
            )
            raise KitError(Problem("too-big", message, Location(file)))
        most = size_limits.UNPACKED_PICTURE_BYTES
        if sum(part.file_size for part in archive.infolist()) > most:
            message = (
                f"Unpacked, the workbook's pictures are over {most // 10**6} MB. "
                "Use smaller ones, or keep them as files beside it."
            )
            raise KitError(Problem("too-big", message, Location(file)))
        if any(part.compress_type > zipfile.ZIP_DEFLATED for part in wanted):
            raise ValueError("No spreadsheet program packs a workbook in this way.")
        parts = {
            part.filename.replace("\\", "/"): archive.open(part).read(part.file_size)
            for part in wanted
        }
    if sum(xml.count(b"<") - xml.count(b"</") for xml in parts.values()) > size_limits.MOST_TAGS:
        message = (
            "The workbook has too many cells, counting those that are empty but formatted. "
            "Copy the list into a new workbook, or save it as CSV."
        )
        raise KitError(Problem("too-big", message, Location(file)))
    return parts


def _repacked(parts: Mapping[str, bytes]) -> BytesIO:
    """An archive of just the bytes that were measured, so that its sizes can't lie."""
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, xml in parts.items():
            is_strings = name.lower().endswith("sharedstrings.xml")
            # calamine would set aside room for as many strings as this attribute claims.
            archive.writestr(
                name, re.sub(rb"uniqueCount(?=\s*=\s*[\"'])", b"u", xml) if is_strings else xml
            )
    packed.seek(0)
    return packed


def _raw_sheet(values: Sequence[Sequence[object]], scan: SheetScan, source: str) -> RawSheet:
    rows = [[""] * scan.columns for _ in range(scan.rows)]
    first_dates: dict[int, CellIndex] = {}
    for row, (cells, texts) in enumerate(zip(values, rows, strict=False)):
        for column, value in enumerate(cells[: scan.columns]):
            texts[column] = _text(value)
            if isinstance(value, date):
                first_dates.setdefault(column, (row, column))
    for (row, column), shown in scan.shown.items():
        rows[row][column] = clean_cell(shown)
    dates = {cell: rows[cell[0]][cell[1]] for cell in first_dates.values()}
    struck = {cell for cell in scan.struck if not rows[cell[0]][cell[1]]}
    _fill_merged(rows, scan)
    lines = [SheetRow(number, cells) for number, cells in enumerate(rows, 1) if any(cells)]
    return RawSheet(
        scan.file,
        lines,
        source,
        tuple(_problems(scan, dates)),
        pictures=tuple(_with_merged(scan, lines)),
        struck=struck,
        numbers=scan.numbers,
    )


def _problems(scan: SheetScan, dates: Mapping[CellIndex, str]) -> Iterator[Problem]:
    for cell in scan.uncalculated[:1]:
        message = f"Cell {address(cell)} has a formula whose value was never saved. {_RECALCULATE}"
        yield Problem("bad-value", message, place_of(cell, scan.file))
    warnings = {
        cell: f"Cell {address(cell)} holds the date {shown}. If you typed something like 1/2 or "
        "2-7, format the column as text and type it again."
        for cell, shown in dates.items()
    }
    if scan.doubtful:
        warnings[min(scan.doubtful)] = (
            f"A script saved 0 for the formula in {cells_named(scan.doubtful)}, and may not "
            f"have worked it out. {_RECALCULATE}"
        )
    if scan.struck:
        warnings[min(scan.struck)] = (
            f"Text that is struck out is not printed: see {cells_named(scan.struck)}. "
            "To print it, take the line off it."
        )
    for cell, message in warnings.items():
        yield Problem("bad-value", message, place_of(cell, scan.file), "warning")


def _text(value: object) -> str:
    if isinstance(value, str):
        return clean_cell(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return formatted(value)
    return str(value).removesuffix(" 00:00:00")


def _with_merged(scan: SheetScan, lines: list[SheetRow]) -> Iterator[EmbeddedPicture]:
    """The pictures; one in a cell that is merged down comes once for each of its cards."""
    filled, spans = {line.number - 1 for line in lines}, dict(scan.merged)
    left = scan.rows
    for picture in dict.fromkeys(scan.pictures):
        yield picture
        row, column = picture.cell
        below = range(row + 1, row + min(spans.pop(picture.cell, 1), left))
        left -= len(below)
        yield from (picture._replace(cell=(one, column)) for one in below if one in filled)


def _fill_merged(rows: list[list[str]], scan: SheetScan) -> None:
    """A cell that is merged down over several cards belongs to each of them."""
    reached: dict[int, int] = {}
    for (row, column), spanned in sorted(scan.merged.items()):
        if reached.get(column, 0) <= row < scan.rows and column < scan.columns:
            reached[column] = row + spanned
            for cells in rows[row + 1 : row + spanned]:
                if any(cells) and not cells[column]:
                    cells[column] = rows[row][column]
