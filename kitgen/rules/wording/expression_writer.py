"""Folded expressions in words: amounts as nouns, and comparisons as statements."""

from kitgen.frozen import frozen_value
from kitgen.rules.dice import Dice
from kitgen.rules.expressions import (
    COMPARISONS,
    Binary,
    Call,
    Left,
    Node,
    Number,
    Pool,
    Variable,
    Within,
)
from kitgen.rules.per_side_names import counted
from kitgen.rules.wording.constant_folding import is_statement, operands
from kitgen.rules.wording.numerals import word_number
from kitgen.rules.wording.printed_names import NoWording, PrintedNames
from kitgen.rules.wording.rolls import counts_hits, needs_explaining, roll_as_amount, word_results
from kitgen.rules.wording.round_conditions import word_rounds
from kitgen.scenario.model.values import Id
from kitgen.words import Words

_ARITHMETIC = {"+": "plus", "-": "minus", "*": "multiplied", "/": "divided", "%": "remainder"}
_RELATIONS = {
    "==": "is",
    "!=": "is_not",
    ">=": "is_at_least",
    "<=": "is_at_most",
    ">": "is_above",
    "<": "is_below",
}


@frozen_value
class ExpressionWriter:
    """Words expressions. It raises NoWording for one that is at fault."""

    names: PrintedNames
    rolled: Node | None = None  # A roll that the players have just been told to make.
    asked: str = ""  # Any ask on the line before, whose answer needs no more of a name.

    @property
    def words(self) -> Words:
        return self.names.words

    def amount(self, node: Node) -> str:
        words = self.words
        match node := self._counted(node):
            case Number(value):
                return word_number(value, words)
            case Dice() | Pool() if node == self.rolled:
                return words("steps.number_of_hits" if counts_hits(node) else "steps.total")
            case Dice() | Pool() if needs_explaining(node):
                return roll_as_amount(node, self)
            case Dice(count, sides):
                return words("steps.die" if count == 1 else "steps.dice", count=count, sides=sides)
            case Variable(name) if not self._is_true_or_false(name):
                return self._named(name)
            case Variable():
                return self.amount(Binary("!=", node, Number(0)))
            case Left(pile, "") if self.names.is_pile(pile):
                return words("steps.number_held", pile=self.names.pile(pile))
            case Left(deck, ""):
                return words("steps.number_left", deck=self.names.pile(deck))
            case Left(deck, card):
                title = self.names.title(f"{deck}.{card}")
                if self.names.is_pile(deck):
                    return words("steps.copies_held", card=title, pile=self.names.pile(deck))
                return words("steps.copies_left", card=title, deck=self.names.pile(deck))
            case Binary() | Within() if is_statement(node):
                return words("steps.one_if", statement=self.statement(node))
            case Binary("-", Number(0), right):
                return words("steps.negative", amount=self._operand(right))
            case Binary(operator, left, right):
                chain = ("+", "-", "*") if operator in "+-" else ("*",)
                first, second = self._operand(left, chain), self._operand(right, chain[2:])
                return words(f"steps.{_ARITHMETIC[operator]}", left=first, right=second)
            case Call("abs", (Binary("-", left, right),)):
                first, second = self._operand(left), self._operand(right)
                return words("steps.difference", left=first, right=second)
            case Call("abs", (operand,)):
                return words("steps.size", amount=self._operand(operand))
            case Call(function, arguments):
                amounts = words.listed(self._operand(part, ("+", "-", "*")) for part in arguments)
                key = "steps.lowest" if function == "min" else "steps.highest"
                return words(key, amounts=amounts, count=len(arguments) - 1)
        raise NoWording

    def roll(self, node: Node) -> str:
        """What follows the word "roll": `a d6`, or `2d6 + 1`."""
        one = isinstance(node, Dice) and node.number == 1 and node.hits is None
        return self.words("steps.one_die", dice=self.amount(node)) if one else self.amount(node)

    def statement(self, node: Node) -> str:
        words = self.words
        if rounds := word_rounds(node, self.names):
            return words("steps.it_is" if rounds.within else "steps.it_is_not", rounds=rounds.text)
        match node:
            case Binary("and" | "or" as operator, _, _):
                parts = [self._grouped(part) for part in operands(node, operator)]
                return words.listed(parts, f"common.{operator}")
            case Within(operand, span, inside):
                values = word_results(span, self.names.folder.bounds(operand), words)
                return self._relation("==" if inside else "!=", operand, values)
            case Binary(operator, left, Number(value)):
                special = self._presence(operator, left, value) or self._answer(node)
                return special or self._relation(operator, left, self._labelled(left, value))
            case Binary(operator, left, right):
                return self._relation(operator, left, self.subject(right))
        raise NoWording

    def _named(self, name: str) -> str:
        scenario, words = self.names.scenario, self.words
        if name == "round":
            return words("steps.round_number")
        if name and name == self.asked:
            return words("steps.that_answer")
        if ask := self.names.ask(name):
            question = self.names.question(ask)
            if ask.per_side:
                return self.names.whose(name, words("sides.answer", question=question))
            return words("steps.answer", question=question)
        if self.names.is_per_side(name) and scenario.unsided(name) in scenario.decks:
            return words("sides.value_of_card", deck=self.names.pile(name))
        if name in scenario.dials:
            return words("steps.slot", dial=self.names.dial(name))
        if name in scenario.card_sets:
            key = "steps.value_of_card" if name in scenario.decks else "steps.value_of_marker"
            markers = scenario.markers.get(Id(name))
            if markers and markers.kind == "bag":
                key = "steps.value_of_token"
            return words(key, name=self.names.title(name))
        if name in scenario.tables:
            return words("steps.last_roll", table=self.names.title(name))
        if name in self.names.visibility.appearances:
            return words("steps.times_come_up", things=self.names.recorded_by(name))
        return self.names.track_or_var(name)

    def _counted(self, node: Node) -> Node:
        return counted(node, self.names.scenario) if isinstance(node, Left) else node

    def _is_effect(self, name: str) -> bool:
        return "." in self.names.scenario.unsided(name)

    def _is_true_or_false(self, name: str) -> bool:
        """Whether it is a dial's effect, or a var that only says whether something has come up."""
        appearance = self.names.visibility.appearances.get(name)
        return self._is_effect(name) or (appearance is not None and not appearance.counts)

    def _operand(self, node: Node, unbracketed: tuple[str, ...] = ()) -> str:
        match node:
            case Binary(operator, _, _):
                plain = operator in unbracketed
            case Variable(name):
                plain = not self._is_true_or_false(name)
            case _:
                plain = node == self.rolled or not isinstance(node, Call | Pool | Within)
        amount = self.amount(node)
        return amount if plain else self.words("steps.brackets", amount=amount)

    def _grouped(self, node: Node) -> str:
        """One part of a list, bracketed if it is a list itself, as `and` and `or` don't mix."""
        is_list = isinstance(node, Binary) and node.operator in ("and", "or")
        if is_list and not word_rounds(node, self.names):
            return self.words("steps.brackets", amount=self.statement(node))
        return self.statement(node)

    def subject(self, node: Node) -> str:
        """An amount as one side of a comparison."""
        whole = isinstance(node, Call | Pool)
        text = self.amount(node) if whole else self._operand(node, tuple("+-*%"))
        is_roll = isinstance(node, Dice) and node.hits is None and node != self.rolled
        return self.words("steps.a_roll", dice=text) if is_roll else text

    def relation(self, operator: str, subject: str, amount: str) -> str:
        return self.words(f"steps.{_RELATIONS[operator]}", subject=subject, amount=amount)

    def _relation(self, operator: str, left: Node, amount: str) -> str:
        return self.relation(operator, self.subject(left), amount)

    def _labelled(self, subject: Node, value: int) -> str:
        number = word_number(value, self.words)
        scenario = self.names.scenario
        name = Id(scenario.unsided(subject.name) if isinstance(subject, Variable) else "")
        owner = scenario.tracks.get(name) or scenario.asks.get(name)
        if owner and value in owner.labels:
            return self.words("steps.labelled", number=number, label=owner.labels[value])
        return number

    def _presence(self, operator: str, subject: Node, value: int) -> str:
        """A comparison that only tells none from some, such as `left(events) > 0`."""
        none, one, next_up = (COMPARISONS[operator](n, value) for n in (0, 1, max(2, value + 1)))
        names, words = self.names, self.words
        two_valued = isinstance(subject, Variable) and self._is_true_or_false(subject.name)
        if none == one or (one != next_up and not two_valued):
            return ""
        match self._counted(subject):
            case Variable(name) if self._is_effect(name):
                effect, dial = names.title(name), names.dial(name.partition(".")[0])
                return words("steps.shows" if one else "steps.shows_not", dial=dial, effect=effect)
            case Variable(name) if name in names.visibility.appearances:
                key = "steps.has_come_up" if one else "steps.has_not_come_up"
                return words(key, things=names.recorded_by(name))
            case Left(pile, "") if names.is_pile(pile):
                return words("steps.not_empty" if one else "steps.empty", pile=names.pile(pile))
            case Left(pile, card) if one and names.is_pile(pile):
                title = names.title(f"{pile}.{card}")
                return words("steps.card_held", card=title, pile=names.pile(pile))
            case Left(deck, ""):
                return words("steps.some_left" if one else "steps.none_left", deck=names.pile(deck))
            case Left(deck, card):
                key = "steps.card_left" if one else "steps.card_gone"
                return words(key, card=names.title(f"{deck}.{card}"), deck=names.pile(deck))
        return ""

    def _answer(self, node: Node) -> str:
        """A comparison of an ask, by the labels of the answers that make it true, or false."""
        match node:
            case Binary(operator, Variable(name) as ask, Number(value)):
                if question := self.names.ask(name):
                    low, high = self.names.edition.ends(question.values)
                    labels = self.names.labels(question)
                    answers = range(low, high + 1)[: len(labels) + 1]
                    # Until it is asked an answer is 0, which has no label if it is no choice.
                    unasked = not low <= 0 <= high and COMPARISONS[operator](0, value)
                    chosen = [n for n in answers if COMPARISONS[operator](n, value) != unasked]
                    if chosen and all(answer in labels for answer in answers):
                        listed = self.words.listed((labels[n] for n in chosen), "common.or")
                        return self._relation("!=" if unasked else "==", ask, listed)
        return ""
