"""Where each value of a YAML or JSON file is written: its key path, its start and its end.

- Quotes are part of a span, and so are a collection's brackets.
- A block scalar runs from its `|` or `>` to the end of its last line of text, and a block
  collection from its first key or `-` to the end of its last value.
- An empty value has an empty span.
- An `&anchor` or `!!tag` lies before the span.
- A value from an alias or a merge has the span of the original.
  Among its parent's `children`, an alias is the `*name` itself.
- A record under its id has the span of what follows the colon, though problems point at the id.
- What kitgen makes, such as a title from an id, has the span of what it was made from.
- A default, an option and a spreadsheet's cell have none.

A number, switch or choice has no `at`. It is found among its record's `children`, by its key.
"""

from collections.abc import Mapping
from typing import NamedTuple

from kitgen.frozen import frozen
from kitgen.problems import Location

KeyPath = tuple[str | int, ...]  # Keys, and positions in lists from 0. A key has its value's.
Position = tuple[int, int]  # A line and a column of the text that was parsed, from 0.


def plain_text(saved: str) -> str:
    """The text as parsers get it: with "\\n" for each line end, and no byte-order marks."""
    text = saved.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "").removesuffix("\x1a")


@frozen
class SavedFile:
    """A text file's bytes, and the encoding that they are in."""

    data: bytes
    codec: str

    @property
    def text(self) -> str:
        return plain_text(self.data.decode(self.codec))


class SourceSpan(NamedTuple):
    """The stretch of a file in which a value is written."""

    file: SavedFile
    path: KeyPath
    first: Position
    last: Position  # Just past its end.
    children: Mapping[str | int, "SourceSpan"] | None = None  # In YAML, by key or position.


class SpannedLocation(Location):
    """A location that also knows its span, which counts for nothing in comparing it."""

    span: SourceSpan | None = None

    def __repr__(self) -> str:
        return repr(Location(*self))


def located(file: str, line: int, column: int, span: SourceSpan | None) -> Location:
    """A location that knows this span."""
    at = tuple.__new__(SpannedLocation, (file, line, column))
    at.span = span
    return at


def span_of(at: Location) -> SourceSpan | None:
    """The span of the node, value or record that has this `at`."""
    return getattr(at, "span", None)
