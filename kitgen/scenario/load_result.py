"""What reading a scenario or a spreadsheet gives."""

from typing import NamedTuple

from kitgen.problems import Problem
from kitgen.scenario.model.scenario import Scenario


class LoadResult(NamedTuple):
    """As much of a scenario as could be read, and what was wrong with the rest."""

    scenario: Scenario
    problems: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()  # How each spreadsheet, PDF or folder was understood.
    files: tuple[tuple[str, bytes], ...] = ()  # To write with the kit, by name: a guess to check.

    @property
    def has_backs(self) -> bool:
        """Whether any card of its decks has a back of its own."""
        decks = self.scenario.decks.values()
        return any(card.back for deck in decks for card in (*deck.cards, *deck.ready_made))
