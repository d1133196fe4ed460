"""Turns lists of steps into clauses. Each kind of step gives its own, in `rules/steps/`."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from kitgen.rules.deck_setup import before_any_card_moves
from kitgen.rules.expressions import Node, Variable, nodes
from kitgen.rules.steps import rules_for
from kitgen.rules.wording.clauses import Clause
from kitgen.rules.wording.conditions import word_condition
from kitgen.rules.wording.deck_setup_steps import prepare_decks
from kitgen.rules.wording.expression_writer import ExpressionWriter
from kitgen.rules.wording.printed_names import NoWording, PrintedNames
from kitgen.rules.wording.rolls import roll_then, sole_roll
from kitgen.rules.wording.round_conditions import naming_setup
from kitgen.scenario.model import steps as model
from kitgen.scenario.model.cards_and_tokens import Markers
from kitgen.words import english


class StepWriter:
    """Words steps, and gives each step what it needs to word itself."""

    def __init__(self, names: PrintedNames) -> None:
        self.names = names
        self.words = names.words
        self.scenario = names.scenario
        self.expressions = ExpressionWriter(names)
        self.vague: list[model.Step] = []  # The steps that read what players can't follow.
        self.before_draws: set[int] = set()  # The `id` of each step that precedes every draw.
        self.just_asked = ""  # Any ask on the line before the step being worded.

    def setup(self) -> list[Clause]:
        """Until something has been drawn, a shuffle has nothing to put back."""
        steps = self.scenario.setup
        self.before_draws = set(map(id, before_any_card_moves(steps)))
        return [*prepare_decks(self.names), *self.clauses(steps)]

    def clauses(self, steps: Iterable[model.Step]) -> list[Clause]:
        clauses: list[Clause] = []
        just_asked = ""
        for step in steps:
            if not step.print:
                continue
            self.just_asked = just_asked
            # A step that names something unknown prints nothing: the checks report it.
            with suppress(NoWording):
                clauses += [Clause(step.text, finished=True)] if step.text else self._worded(step)
            just_asked = step.ask if isinstance(step, model.Ask) and not step.text else ""
        return clauses

    def clause(self, key: str, **blanks: object) -> Clause:
        """The phrase of that key, from `steps` in the words file."""
        return Clause(self.words(f"steps.{key}", **blanks))

    def card_clause(self, key: str, name: str, **blanks: object) -> Clause:
        """A phrase on a deck, in any form that it has for a bag, markers or a fixed order.

        `name` may also be that of one of the deck's piles.
        """
        deck = self.scenario.card_set_of(name)
        if deck is None:
            raise NoWording
        side, _ = self.scenario.side_and_name(name)
        is_sides = side and self.names.is_per_side(deck.id)
        blanks["deck"] = self.names.pile(f"{side}.{deck.id}" if is_sides else deck.id)
        forms = ["fixed"] * (deck.order == "fixed")
        if isinstance(deck, Markers):
            forms = ["bag"] * deck.is_bag + ["markers"]
            blanks["markers"] = self.names.markers(deck.id)
        keys = (f"{key}_{form}" for form in forms)
        return self.clause(next((k for k in keys if f"steps.{k}" in english()), key), **blanks)

    def amount(self, step: model.Step, amount: Node, rolled: Node | None = None) -> str:
        """`rolled` is any roll in it that the players have just been told to make."""
        self.note_if_vague(step, amount)
        try:
            return replace(self.expressions, rolled=rolled).amount(amount)
        except NoWording:
            self.vague.append(step)
            return self.words("steps.called_for")

    def with_amount(self, step: model.Step, amount: Node, key: str, **blanks: object) -> Clause:
        """A phrase that has an `amount`, after the sentences for any roll that needs them."""
        roll = sole_roll(amount)
        clause = self.clause(key, amount=self.amount(step, amount, roll), **blanks)
        if roll is None:
            return clause
        return Clause(roll_then(roll, clause.text, self.expressions), conditional=True)

    def condition(
        self, step: model.Step, truth: Node, just_asked: str = "", *, colon: bool, has_else: bool
    ) -> str:
        """The words that lead into what a step does if its condition is true."""
        self.note_if_vague(step, truth)
        if id(step) in self.names.setup_steps:
            truth = naming_setup(truth)
        try:
            writer = replace(self.expressions, asked=just_asked)
            return word_condition(truth, writer, colon=colon, has_else=has_else)
        except NoWording:
            self.vague.append(step)
            return self.words("steps.if_called_for")

    def note_if_vague(self, step: model.Step, tree: Node) -> None:
        read = (node.name for node in nodes(tree) if isinstance(node, Variable))
        if any(map(self.names.is_untold, read)):
            self.vague.append(step)

    def _worded(self, step: model.Step) -> list[Clause]:
        clauses = list(rules_for(step).word(self))
        if clauses and (depth := model.depth_of(step)):
            text = self.words("steps.to_depth", action=clauses[-1].text, count=depth)
            clauses[-1] = clauses[-1]._replace(text=text)
        return clauses
