"""XLSX and ODS files, read with calamine once a survey has shown it to be safe."""

import re
import zipfile
import zlib
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from io import BytesIO

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from kitgen.problems import KitError, Location, Problem, suggest
from kitgen.scenario.spreadsheets.grid import UNPACKED_BYTES, Choices, Grid, Line, letters, tidy
from kitgen.scenario.spreadsheets.ods import survey_ods
from kitgen.scenario.spreadsheets.survey import Survey
from kitgen.scenario.spreadsheets.xlsx import formatted, survey_xlsx

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    CalamineError,
    EOFError,
    LookupError,
    OSError,
    OverflowError,
    RuntimeError,
    StopIteration,
    ValueError,
)


def read_workbook(data: bytes, file: str, choices: Choices) -> Grid:
    try:
        return _read(_unpack(data, file), file, choices)
    except BaseException as error:
        # A panic in calamine's Rust arrives as an exception whose class can't be imported.
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
            raise
    message = (
        "This is not an XLSX or ODS workbook, or it is damaged or has a password. "
        "Open it, and save it again as XLSX, ODS or CSV."
    )
    raise KitError(Problem("syntax", message, Location(file)))


def _unpack(data: bytes, file: str) -> dict[str, bytes]:
    """The parts that hold data. Pictures stay packed, however big they are."""
    with zipfile.ZipFile(BytesIO(data)) as archive:
        wanted = [
            part
            for part in archive.infolist()
            if part.filename.lower().endswith((".xml", ".rels", "mimetype"))
        ]
        if sum(part.file_size for part in wanted) > UNPACKED_BYTES:
            message = (
                f"Unpacked, the workbook is over {UNPACKED_BYTES // 10**6} MB. "
                "Save the list in a workbook of its own, or as CSV."
            )
            raise KitError(Problem("too-big", message, Location(file)))
        if any(part.compress_type > zipfile.ZIP_DEFLATED for part in wanted):
            raise ValueError("No spreadsheet program packs a workbook in this way.")
        return {
            part.filename.replace("\\", "/"): archive.open(part).read(part.file_size)
            for part in wanted
        }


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


def _read(parts: Mapping[str, bytes], file: str, choices: Choices) -> Grid:
    is_ods = "content.xml" in parts
    surveys = survey_ods(parts["content.xml"], file) if is_ods else {}
    book = CalamineWorkbook.from_filelike(_repacked(parts))

    def survey(name: str) -> Survey:
        if name not in surveys:
            surveys[name] = survey_xlsx(parts, name, file)
        return surveys[name]

    name, problems = _choose_sheet(book, survey, file, choices)
    found = survey(name)
    values = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    rows = _as_text(values, found, problems)
    _fill_merged(rows, found)
    lines = [Line(number, cells) for number, cells in enumerate(rows, 1) if any(cells)]
    return Grid(file, lines, f"{'ODS' if is_ods else 'XLSX'}, sheet '{name}'", tuple(problems))


def _choose_sheet(
    book: CalamineWorkbook, survey: Callable[[str], Survey], file: str, choices: Choices
) -> tuple[str, list[Problem]]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if wanted := choices.sheet.strip():
        for name in sorted(names, key=lambda name: name != wanted):
            if name.strip().casefold() == wanted.casefold():
                return name, []
        message = f"The workbook has no sheet '{wanted}'. {suggest(wanted, names)}"
        raise KitError(
            Problem("unknown-name", message, getattr(choices.sheet, "at", Location(file)))
        )
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    used = [name for name in visible if _has_cells(name, survey)] or names[:1]
    if len(used) == 1:
        return used[0], []
    message = (
        f"The workbook has {len(used)} sheets, and only the first, '{used[0]}', was read. "
        f"Choose with {choices.how_to_name('sheet')}: {', '.join(used[:12])}."
    )
    return used[0], [Problem("bad-value", message, Location(file), "warning")]


def _has_cells(name: str, survey: Callable[[str], Survey]) -> bool:
    try:
        return survey(name).rows > 0
    except KitError:
        return True  # Too big, which matters only if it is the one that is read.


def _as_text(
    values: Sequence[Sequence[object]], survey: Survey, problems: list[Problem]
) -> list[list[str]]:
    rows = [[""] * survey.columns for _ in range(survey.rows)]
    dated: set[int] = set()
    for row, (cells, texts) in enumerate(zip(values, rows, strict=False)):
        for column, value in enumerate(cells[: survey.columns]):
            texts[column] = _text(value, survey.formats.get((row, column), ""))
            if isinstance(value, date) and column not in dated:
                dated.add(column)
                message = (
                    f"Cell {letters(column)}{row + 1} holds the date {texts[column]}. If you typed "
                    "something like 1/2 or 2-7, format the column as text and type it again."
                )
                at = Location(survey.file, row + 1, column + 1)
                problems.append(Problem("bad-value", message, at, "warning"))
    for (row, column), shown in survey.shown.items():
        rows[row][column] = tidy(shown)
    for row, column in survey.unworked[:1]:
        message = (
            f"Cell {letters(column)}{row + 1} has a formula whose value was never saved. "
            "Open the workbook in a spreadsheet program, and save it again."
        )
        problems.append(Problem("bad-value", message, Location(survey.file, row + 1, column + 1)))
    return rows


def _text(value: object, code: str) -> str:
    if isinstance(value, str):
        return tidy(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        # A spreadsheet shows 15 digits, which hides the error in 0.1 + 0.2.
        return (formatted(value, code) if code else None) or f"{value + 0:.15g}"
    return str(value).removesuffix(" 00:00:00")


def _fill_merged(rows: list[list[str]], survey: Survey) -> None:
    """A cell that is merged down over several cards belongs to each of them."""
    reached: dict[int, int] = {}
    for (row, column), spanned in sorted(survey.merged.items()):
        if reached.get(column, 0) <= row < survey.rows and column < survey.columns:
            reached[column] = row + spanned
            for cells in rows[row + 1 : row + spanned]:
                if any(cells) and not cells[column]:
                    cells[column] = rows[row][column]
