"""The separate texts of a side, with the columns that they came from and their names in layouts."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

from kitgen.layout.fields import LISTS_OF_VALUES
from kitgen.scenario.model.cards_and_tokens import Face, Side
from kitgen.scenario.model.values import Text, Verbatim

_Side = TypeVar("_Side", bound=Side)
_Face = TypeVar("_Face", bound=Face)


class TextField(NamedTuple):
    """One of a side's texts: its title, text or flavour, a labelled value, or another cell."""

    key: str  # The side's key that holds it; empty for what only its row has.
    label: str  # Of a labelled value.
    header: str  # Of its column, if it came from a spreadsheet.
    value: Text
    names: frozenset[str]  # The fields through which a layout may show it.


CardTexts = dict[TextField, str]  # The part of each text that is on one card.


def text_fields_of(
    side: Side, row: Face | None, names: Mapping[str, tuple[str, ...]]
) -> Iterator[TextField]:
    """A side's texts in reading order. `row` is its card or face; `names` are by header."""
    cells = row.cells if row else {}
    headers = {cell.at: header for header, cell in cells.items()}
    if row and cells:  # Its cells leave out the labelled values whose label is their header.
        headers = {value.at: label for label, value in row.fields.items()} | headers

    def text_field(key: str, label: str, value: Text, *own: str) -> TextField:
        header = headers.pop(value.at, "")
        aliases = *names.get(label, ()), *names.get(header, ())
        return TextField(key, label, header, value, frozenset((*own, *aliases)))

    if side.title:
        yield text_field("title", "", side.title, "title")
    if side.text:
        yield text_field("text", "", side.text, "text")
    for label, value in side.fields.items():
        yield text_field("fields", label, value, *LISTS_OF_VALUES)
    if side.flavour:
        is_a_header = any("flavour" in each for each in names.values())
        own = ("piece.flavour",) if is_a_header else ("piece.flavour", "flavour")
        yield text_field("flavour", "", side.flavour, *own)
    for label, value in row.fields.items() if row and row is not side else ():
        if label not in side.fields:
            yield text_field("", label, value)
    for header in [*headers.values()]:
        if header in cells:
            yield text_field("", "", cells[header])


def with_texts(side: _Side, words: Mapping[TextField, str]) -> _Side:
    """The side with other words for some of its texts. A value with none is left out."""
    if not words:
        return side
    texts = {text_field.key: text for text_field, text in _placed(words).items()}
    side = replace(
        side,
        text=texts.get("text", side.text),
        flavour=texts.get("flavour", side.flavour),
        fields=_values(side, words),
    )
    return row_with_texts(side, words) if isinstance(side, Face) else side


def row_with_texts(row: _Face, words: Mapping[TextField, str]) -> _Face:
    """The row with those words in its cells and labelled values, where a layout may read them."""
    if not words:
        return row
    cells = {Text(each.header): text for each, text in _placed(words).items() if each.header}
    return replace(row, fields=_values(row, words), cells={**row.cells, **cells})


def _placed(words: Mapping[TextField, str]) -> dict[TextField, Text]:
    return {text_field: Verbatim(text, text_field.value.at) for text_field, text in words.items()}


def _values(side: Side, words: Mapping[TextField, str]) -> dict[Text, Text]:
    changed = {text_field.label: text for text_field, text in _placed(words).items()}
    values = ((label, changed.get(label, value)) for label, value in side.fields.items())
    return {label: value for label, value in values if value or label not in changed}
