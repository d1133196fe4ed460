"""What an op can do in play. One definition of the op then serves one game and every game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from kitgen.rules.engine.compiled_decks import CompiledDeck
from kitgen.rules.engine.compiled_expressions import Distribution, Expression
from kitgen.rules.engine.deck_order import Order
from kitgen.rules.engine.program import CompiledTable, Fault, Op, Program

if TYPE_CHECKING:
    from kitgen.rules.steps.ask import AskOp


class Play(ABC):
    """The state of play, as an op sees it.

    An op loops over each matter of chance or choice. A game gives that loop one value. A search
    gives it every value, and puts the state back before each. Every way through the op closes with
    one call of `outcome`, `repeat`, `fault`, `happen` or `stop`.

    These methods count the work that they do, so an op never charges the budget.
    """

    program: Program

    @abstractmethod
    def get(self, name: str) -> int: ...

    @abstractmethod
    def set(self, name: str, value: int) -> None: ...

    @abstractmethod
    def set_all(self, values: Mapping[str, int]) -> None: ...

    @abstractmethod
    def add(self, name: str, amount: int) -> None: ...

    @abstractmethod
    def results(self, expression: Expression) -> Iterable[int]:
        """What an expression comes to. Its faults are dealt with here."""

    @abstractmethod
    def table_results(self, name: str, table: CompiledTable) -> Iterable[int]:
        """What a table's dice come to, after any rerolls."""

    @abstractmethod
    def top_card(self, deck: CompiledDeck, left: int) -> Iterable[int]:
        """Which of `deck.cards` is on top, with so many left. With none left, the loop is empty."""

    @abstractmethod
    def one_card(self, deck: CompiledDeck, ways: Sequence[tuple[int, int]]) -> Iterable[int]:
        """One of `deck.cards`, picked by weight from pairs of its place and its weight."""

    def order(self, deck: CompiledDeck) -> Order:
        """What is known of the order of a deck's cards."""
        return deck.orders[self.get(deck.order_name)] if deck.layered else ()

    def set_order(self, deck: CompiledDeck, order: Order) -> None:
        if deck.layered:
            self.count_work(16 + sum(map(len, order)))
            self.set(deck.order_name, deck.orders.number_of(order))

    @abstractmethod
    def count_work(self, steps: int) -> None: ...

    @abstractmethod
    def one_of(self, distribution: Distribution) -> Iterable[int]:
        """A number that is picked by its weight."""

    @abstractmethod
    def answers(self, ask: AskOp) -> Iterable[int]:
        """What the players answer."""

    @abstractmethod
    def outcome(
        self, result: int | str | None = None, branch: int | None = None, chosen: bool = False
    ) -> None:
        """The op came to this result, and play goes on, by way of any one of its branches.

        `chosen` says that the players could have made it come out otherwise.
        """

    @abstractmethod
    def repeat(self, times: int) -> None:
        """The op's one nested block runs so many times."""

    @abstractmethod
    def fault(self, fault: Fault, value: int | None = None) -> None:
        """Play can't go on. `value` is the result that has no row, or the count that is too big."""

    def happen(self, name: str) -> None:
        self.outcome()

    def stop(self) -> None:  # noqa: B027
        """The game is over, so the op has no outcome."""

    def log(self, op: Op, result: int | str | None = None) -> None:  # noqa: B027
        """Something that is no outcome, but belongs in the story of a game."""
