"""A table's columns: what kitgen takes each for, and where its cells are written."""

from collections.abc import Collection
from typing import NamedTuple

from kitgen.scenario.spreadsheets.columns.header_synonyms import header_meaning
from kitgen.scenario.text_files.source_spans import KeyPath

# The roles that are not keys.
FIELD, LEFT_OFF = "field", "left_off"

# Each key that has a column, with the header that a spreadsheet would give it.
HEADERS = {
    "title": "Title",
    "subtitle": "Subtitle",
    "text": "Text",
    "count": "Count",
    "icon": "Icon",
    "picture": "Picture",
    "colour": "Colour",
    "rank": "Rank",
    "flavour": "Flavour",
    "layout": "Layout",
    "id": "ID",
    "back_title": "Back title",
    "back": "Back",
    "back_picture": "Back picture",
    "back_layout": "Back layout",
}


class Column(NamedTuple):
    """One column. Each path leads from a row to its cell, and is None if it can have none."""

    label: str  # No other column's.
    role: str  # One of HEADERS, FIELD or LEFT_OFF.
    in_scenario: KeyPath | None = None
    in_sheet: KeyPath | None = None
    position: int | None = None  # Among a spreadsheet's columns, if it has this one.
    remark: str = ""  # Why it is not what its header suggests.


def key_path(role: str) -> KeyPath:
    """Where YAML has the value of one of HEADERS."""
    if role.startswith("back"):
        return "back", role.removeprefix("back").lstrip("_") or "text"
    return (role,)


def role_of(label: str, roles: Collection[str]) -> str:
    """Which of those roles a new column's name asks for."""
    exact = (role for role, header in HEADERS.items() if header.casefold() == label.casefold())
    role = next(exact, None) or (header_meaning(label) or (FIELD,))[0]
    return role if role in roles else FIELD
