"""Reads a spreadsheet on its own, as a scenario with one deck."""

from collections.abc import Sequence
from pathlib import Path

from kitgen import units
from kitgen.problems import KitError, Location, OptionError, Problem, in_file_order
from kitgen.scenario.folders import Folders
from kitgen.scenario.model.cards import Card, Deck
from kitgen.scenario.model.layouts import Layout
from kitgen.scenario.model.scenario import FORMAT, Scenario
from kitgen.scenario.model.values import POKER, Id, Name, Size, Verbatim
from kitgen.scenario.result import Reading
from kitgen.scenario.spreadsheets.entries import Wanted, read_entries
from kitgen.scenario.spreadsheets.grid import Choices

_OWN_LAYOUT = "own_layout"


def read_cards(
    path: Path,
    *,
    sheet: str = "",
    title: str = "",
    text: str = "",
    count: str = "",
    size: str = "",
    layout: str = "",
    assets: Sequence[Path] = (),
) -> Reading:
    """`layout` is a built-in layout's name or a YAML file. A bad `size` raises OptionError."""
    at = Location(str(path))
    try:
        units.size_mm(size or POKER)
    except ValueError as error:
        raise OptionError(str(error)) from None
    layout_file = Path(layout) if layout.lower().endswith((".yaml", ".yml")) else None
    folders = Folders((path.parent, *assets, *([layout_file.parent] if layout_file else [])))
    problems: list[Problem] = []
    own = _read_layout(layout_file, problems) if layout_file else None
    choices = Choices(sheet, title, text, count, as_options=True)
    try:
        cards, note = read_entries(path, Wanted(Card, "card"), choices, folders, problems)
    except KitError as error:
        raise KitError(*in_file_order([*problems, *error.problems])) from None
    words = " ".join(path.stem.replace("_", " ").replace("-", " ").split())
    name = Verbatim(words[:1].upper() + words[1:], at)
    deck = Deck(
        at=at,
        id=Id("cards", at),
        title=name,
        cards=cards,
        size=Size(size or POKER, at),
        layout=Name(_OWN_LAYOUT if own else "" if layout_file else layout, at),
    )
    scenario = Scenario(
        at=at,
        format=FORMAT,
        title=name,
        decks={deck.id: deck},
        layouts={Id(_OWN_LAYOUT, own.at): own} if own else {},
        name=path.stem,
        folders=folders,
    )
    return Reading(scenario, in_file_order(problems), (note,))


def _read_layout(path: Path, problems: list[Problem]) -> Layout | None:
    from kitgen.scenario.reading import read_record

    layout, faults = read_record(path, Layout)
    problems += faults
    return layout
