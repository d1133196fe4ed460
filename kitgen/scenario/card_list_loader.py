"""Reads a spreadsheet on its own, as a scenario with one deck, or with one for each sheet."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from kitgen import units
from kitgen.problems import KitError, Location, OptionError, Problem, in_file_order
from kitgen.scenario.allowed_folders import Folders
from kitgen.scenario.ids import IdMaker
from kitgen.scenario.load_result import LoadResult
from kitgen.scenario.model.appearance import ThemeChoice
from kitgen.scenario.model.cards_and_tokens import Card, Deck
from kitgen.scenario.model.layouts import Layout
from kitgen.scenario.model.scenario import FORMAT, Scenario
from kitgen.scenario.model.values import POKER, FileName, Id, Name, Size, Verbatim
from kitgen.scenario.spreadsheets.list_options import ListOptions
from kitgen.scenario.spreadsheets.open_file import open_sheets, open_table
from kitgen.scenario.spreadsheets.rows_to_records import ListRecords, RecordKind, to_records
from kitgen.scenario.words_file import phrases_for

_ALL = "all"
_OWN_LAYOUT = "own_layout"


def read_cards(
    path: Path,
    *,
    sheet: str = "",
    title: str = "",
    text: str = "",
    count: str = "",
    omit: Sequence[str] = (),
    columns: Sequence[str] = (),
    encoding: str = "",
    overflow: Literal["error", "continue"] = "error",
    size: str = "",
    layout: str = "",
    theme: str = "",
    filter: Sequence[str] = (),
    language: str = "",
    assets: Sequence[Path] = (),
) -> LoadResult:
    """`layout` and `theme` are built-in names or YAML files. A bad `size` raises OptionError."""
    at = Location(str(path))
    try:
        units.size_mm(size or POKER)
    except ValueError as error:
        raise OptionError(str(error)) from None
    layout_file, theme_file = _yaml_file(layout), _yaml_file(theme)
    if theme_file:
        # In full, so that no file of the same name beside the spreadsheet is taken for it.
        theme_file = theme_file.resolve()
        theme = str(theme_file)
    beside = (file.parent for file in (layout_file, theme_file) if file)
    folders = Folders((path.parent, *assets, *beside))
    problems: list[Problem] = []
    look = ThemeChoice(at=at, base=Name(theme, at)) if theme else ThemeChoice()
    if theme_file:
        from kitgen.scenario.yaml_loader import with_own_icons

        folders = with_own_icons(folders, look, problems)
    own = None
    if layout_file:
        from kitgen.scenario.yaml_loader import read_record

        own, faults = read_record(layout_file, Layout, language)
        problems += faults
    options = ListOptions(
        sheet,
        title,
        text,
        count,
        as_options=True,
        encoding=encoding,
        omit=tuple(omit),
        columns=tuple(columns),
        filter=_filter_from(filter),
        language=language,
    )
    try:
        lists = _read_lists(path, options, folders, problems)
    except KitError as error:
        raise KitError(*in_file_order([*problems, *error.problems])) from None
    name = _title(path.stem.replace("-", " "), at)
    maker = IdMaker([_OWN_LAYOUT], "deck")
    decks = [
        Deck(
            at=at,
            id=Id(maker.make(tab, position) if tab else "cards", at),
            title=_title(tab, at) or name,
            cards=read.records,
            size=Size(size or POKER, at),
            layout=Name(_OWN_LAYOUT if own else "" if layout_file else layout, at),
            overflow=overflow,
            working_columns=read.working_columns,
            as_options=True,
        )
        for position, (tab, read) in enumerate(lists.items(), 1)
    ]
    layouts: dict[Id, Layout | FileName] = {Id(_OWN_LAYOUT, own.at): own} if own else {}
    if files := {key: file for read in lists.values() for key, file in read.layout_files.items()}:
        from kitgen.scenario.yaml_loader import read_layout_files

        layouts |= read_layout_files(files, folders, language, problems)
    scenario = Scenario(
        at=at,
        format=FORMAT,
        title=name,
        decks={deck.id: deck for deck in decks},
        layouts=layouts,
        theme=look,
        name=path.stem if language in ("", "en") else f"{path.stem}-{language}",
        language=Verbatim(language, at),
        phrases=phrases_for(Verbatim(language, at), {}, problems),
        unread=frozenset(files.keys() - layouts.keys()),
        folders=folders,
    )
    return LoadResult(
        scenario, in_file_order(problems), tuple(read.note for read in lists.values())
    )


def sheets_of_cards(path: Path) -> list[str]:
    """The names of a workbook's sheets that are lists of cards. Raises KitError."""
    return [*_read_lists(path, ListOptions(_ALL, as_options=True), Folders((path.parent,)), [])]


def _read_lists(
    path: Path, options: ListOptions, folders: Folders, problems: list[Problem]
) -> dict[str, ListRecords]:
    """The cards of each sheet by its name, with `--sheet all`; otherwise of one, named ""."""
    wanted = RecordKind(Card, "card")
    sheets = open_sheets(path, options) if options.sheet.casefold() == _ALL else None
    if sheets and any(tab.strip().casefold() == _ALL for tab in sheets):
        if len(sheets) > 1:
            message = (
                "One sheet is called 'all', so only it is read. To read every sheet, rename it."
            )
            problems.append(Problem("bad-value", message, Location(str(path)), "warning"))
    elif sheets and len(sheets) > 1:
        from kitgen.scenario.spreadsheets.all_sheets_option import in_sheet, lists_among

        lists = {}
        for tab, data, own in lists_among(sheets, options, problems):
            found: list[Problem] = []
            read = to_records(data, wanted, own, folders, found)
            problems += (in_sheet(tab, problem) for problem in found)
            working = {label: in_sheet(tab, p) for label, p in read.working_columns.items()}
            lists[tab] = read._replace(working_columns=working)
        return lists
    elif sheets is not None:
        options = replace(options, sheet="")
    data = open_table(path, options, problems)
    return {"": to_records(data, wanted, options, folders, problems)}


def _filter_from(options: Sequence[str]) -> list[tuple[str, list[str]]]:
    wanted: dict[str, list[str]] = {}
    for option in options:
        header, equals, value = option.partition("=")
        if not (equals and header.strip()):
            raise OptionError(
                f"--filter takes a header and a value, as in Type=Spell, not '{option}'."
            )
        wanted.setdefault(header.strip(), []).append(value)
    return list(wanted.items())


def _title(name: str, at: Location) -> Verbatim:
    words = " ".join(name.replace("_", " ").split())
    return Verbatim(words[:1].upper() + words[1:], at)


def _yaml_file(option: str) -> Path | None:
    return Path(option) if option.lower().endswith((".yaml", ".yml")) else None
