"""What a new deck, or a new set of counters or markers, starts as."""

from collections.abc import Sequence
from typing import NamedTuple


class NewSet(NamedTuple):
    section: str
    noun: str
    headers: str
    form: str = ""

    def csv(self) -> bytes:
        """It has a first row, so that there is something to see."""
        first = {"Name": f"New {self.noun}", "Count": "1"}
        cells = ",".join(first.get(header, "") for header in self.headers.split(","))
        return f"{self.headers}\n{cells}\n".encode()


NEW_SETS = {
    "deck": NewSet("decks", "card", "Name,Text,Count,Icon,Picture"),
    "counters": NewSet("counters", "counter", "Name,Count,Icon,Colour"),
    "standees": NewSet("counters", "standee", "Name,Count,Icon,Picture", "standee"),
    "markers": NewSet("markers", "marker", "Name,Count,Icon"),
}


def is_untouched(cells: Sequence[str]) -> bool:
    """Whether a table holds nothing but what it started with."""
    filled = [cell for cell in cells if cell]
    return not filled or filled in ([f"New {each.noun}", "1"] for each in NEW_SETS.values())
