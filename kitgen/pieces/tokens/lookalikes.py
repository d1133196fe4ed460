"""What a counter or marker can leave out, and still be told from the others of its set."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from kitgen.layout.fields import Fields
from kitgen.scenario.model.cards_and_tokens import Side


class Lookalikes:
    """The sides of one set, grouped by what they look like without their title or text."""

    def __init__(self, sides: Iterable[Side], printed: Iterable[Side] = ()) -> None:
        """`sides` are as they are written; `printed` are those that players will have."""
        self._titles: defaultdict[Hashable, set[str]] = defaultdict(set)
        self._texts: defaultdict[Hashable, set[str]] = defaultdict(set)
        for side in sides:
            self._titles[side.icon, side.picture].add(side.title)
        for side in printed:
            self._texts[_all_but_text(side)].add(side.text)

    def fields(self, side: Side) -> Fields:
        art = side.icon, side.picture
        has_more = bool(side.title or any(art))
        return {
            "piece.known_by_art": any(art) and len(self._titles[art]) == 1,
            "piece.known_without_text": has_more and not self._has_twin(side),
        }

    def subject(self, name: str, side: Side) -> str:
        """Its name in messages, which says why its text can't be left to the reference."""
        return f"{name} (only its text tells it from another)" if self._has_twin(side) else name

    def _has_twin(self, side: Side) -> bool:
        return len(self._texts[_all_but_text(side)]) > 1


def _all_but_text(side: Side) -> Hashable:
    return side.title, side.icon, side.picture, side.colour, frozenset(side.fields.items())
