"""What is `per_side` needs sides, and each mention of it must say whose is meant."""

from collections.abc import Iterator

from kitgen import limits
from kitgen.problems import KitError, Location, Problem, suggest
from kitgen.rules.checks.loops import Bodies
from kitgen.rules.expressions import Variable, mentions, place_in
from kitgen.rules.per_side_names import PER_SIDE_SECTIONS, counted, for_side, per_side_names
from kitgen.rules.side_copies import is_for_side, with_side_copies
from kitgen.rules.steps.each import SIDES_EXAMPLE
from kitgen.rules.visits import Running, Visit, visit_by
from kitgen.rules.wording.steps_to_word import main_steps
from kitgen.scenario.model import steps as model
from kitgen.scenario.model.aids import Sign
from kitgen.scenario.model.scenario import OTHER, Scenario
from kitgen.scenario.model.values import Formula, Id, Name

_Mention = tuple[str, Location]


def check_sides(scenario: Scenario, *, follow_steps: bool) -> Iterator[Problem]:
    """Steps can be followed only if they are known to have no loops."""
    if faults := list(_check_sides_exist(scenario)):
        yield from faults
    elif scenario.sides:
        yield from _check_titles(scenario)
        yield from _check_decks_named(scenario)
        yield from _check_other(scenario)
        yield from _check_best_for(scenario)
        if follow_steps:
            yield from _StepFollower(scenario).problems()


def _check_sides_exist(scenario: Scenario) -> Iterator[Problem]:
    sides = list(scenario.sides)
    if len(sides) > limits.SIDES:
        message = f"A scenario can have {limits.SIDES} sides, and this one has {len(sides):,}."
        yield Problem("too-big", message, sides[limits.SIDES].at)
    sections = (getattr(scenario, name) for name in (*PER_SIDE_SECTIONS, "counters", "units"))
    for name, entry in (pair for section in sections for pair in section.items()):
        if entry.per_side and not sides and not scenario.unread:
            message = f"'{name}' is 'per_side', and there are no sides. Add {SIDES_EXAMPLE}."
            yield Problem("bad-value", message, name.at)


def _check_titles(scenario: Scenario) -> Iterator[Problem]:
    titles: dict[str, Id] = {}
    for name, side in scenario.sides.items():
        if scenario.has_parts(name):
            message = (
                f"'{name}' also names a deck, pile, table, dial or set of markers, so "
                f"'{name}.ID' could mean two things. Give this side another id."
            )
            yield Problem("duplicate", message, name.at)
        if (first := titles.setdefault(side.title.casefold(), name)) != name:
            message = f"'{first}' has this title too, so their pieces would pass for each other's."
            yield Problem("duplicate", f"{message} Change one.", side.title.at)


def _check_decks_named(scenario: Scenario) -> Iterator[Problem]:
    """Of piles, markers and signs, which stand outside every `each`."""
    own, first = per_side_names(scenario), next(iter(scenario.sides))
    for name, pile in scenario.piles.items():
        deck = scenario.unsided(pile.of)
        if deck in own and (deck != pile.of or not pile.per_side):
            message = (
                f"Each side has its own '{deck}', so each needs its own '{name}' too. "
                f"Write '{name}: {{of: {deck}, per_side: true}}'."
            )
            yield Problem("bad-value", message, pile.of.at)
    signs = (aid.deck for aid in scenario.aids.values() if isinstance(aid, Sign))
    for named in (*signs, *(markers.under for markers in scenario.markers.values())):
        side, deck = scenario.side_and_name(named)
        if deck in own and side not in scenario.sides:
            message = f"Each side has its own '{deck}'. Say whose, as in '{first}.{deck}'."
            yield Problem("bad-value", message, named.at)


def _check_other(scenario: Scenario) -> Iterator[Problem]:
    if len(scenario.sides) == 2:
        return
    asks = scenario.asks.values()
    named = [mention for step in scenario.all_steps() for mention in _in_step(step, scenario)]
    named += ((ask.best_for, ask.best_for.at) for ask in asks)
    for formula in (*(one.dice for one in scenario.tables.values()), *(a.assume for a in asks)):
        named += _in_formula(formula, scenario)
    for name, at in named:
        side, rest = scenario.side_and_name(name)
        if side and side not in scenario.sides:
            message = (
                f"'{name}' is the opponent's, which takes exactly two sides, and this scenario has "
                f"{len(scenario.sides)}. Name the side, as in '{list(scenario.sides)[-1]}.{rest}'."
            )
            yield Problem("bad-value", message, at)


def _check_best_for(scenario: Scenario) -> Iterator[Problem]:
    own = per_side_names(scenario)
    winners = [ending.winner for ending in scenario.endings.values() if ending.winner]
    for name, ask in scenario.asks.items():
        aim, (side, rest) = ask.best_for, scenario.side_and_name(ask.best_for)
        is_side = is_for_side(aim, scenario)
        if not ask.per_side and (is_side or (rest in own and side not in scenario.sides)):
            message = (
                f"'{name}' is no one side's ask, so whose '{aim}' is meant is not known. "
                f"Give it 'per_side: true', or name a winner or one side's track."
            )
            yield Problem("bad-value", message, aim.at)
        elif is_side and not scenario.unread:
            for title in (s.title for s in scenario.sides.values() if s.title not in winners):
                hint = f" {suggest(title, winners)}" if winners else ""
                message = (
                    f"'best_for: side' plays for the winner whose name is the side's title, and "
                    f"no ending has 'winner: {title}'.{hint}"
                )
                yield Problem("unknown-name", message, aim.at)


def _in_step(step: model.Step, scenario: Scenario) -> Iterator[_Mention]:
    for name in (*vars(step).values(), *model.changes(step)):
        if isinstance(name, Name):
            yield name, name.at
    for formula in model.formulas(step):
        yield from _in_formula(formula, scenario)


def _in_formula(formula: object, scenario: Scenario) -> Iterator[_Mention]:
    if isinstance(formula, Formula):
        for node in mentions(formula):
            name = node.name if isinstance(node, Variable) else counted(node, scenario).deck
            yield name, place_in(formula, node.offset)


class _StepFollower:
    """Follows the steps as the compiler will, knowing at each whose turn it is, if anyone's."""

    def __init__(self, written: Scenario) -> None:
        self.written, self.played = written, with_side_copies(written)
        self._own = set(per_side_names(written))
        self._bodies = Bodies(self.played)
        self._depths: dict[tuple[Visit, str], int] = {}
        self._copied = 0
        self._found: dict[Problem, None] = {}

    def problems(self) -> Iterator[Problem]:
        try:
            self._follow(tuple(main_steps(self.written)), "", (), 1)
        except KitError as error:
            yield from error.problems
        yield from self._found

    def _follow(self, steps: model.Steps, side: str, running: Running, level: int) -> int:
        """How deep they nest."""
        return max((1 + self._beneath(step, side, running, level) for step in steps), default=0)

    def _beneath(self, step: model.Step, side: str, running: Running, level: int) -> int:
        self._copied += bool(side)
        self._check_size(step, level)
        self._check_names(step, side)
        if visit := visit_by(for_side(step, side, self.played), running):
            if (visit, side) not in self._depths:
                body = self._bodies.of(visit)
                self._depths[visit, side] = self._follow(body, side, visit.running, level + 1)
            self._check_size(step, level + self._depths[visit, side])
            return self._depths[visit, side]
        sides = self.written.sides if isinstance(step, model.Each) else [side]
        return max(self._follow(model.beneath(step), each, running, level + 1) for each in sides)

    def _check_size(self, step: model.Step, level: int) -> None:
        if self._copied > limits.STEPS_UNFOLDED:
            message = (
                f"The steps within 'each' can number {limits.STEPS_UNFOLDED:,}, counting them "
                "again for each side. Put fewer 'each' steps inside one another."
            )
            raise KitError(Problem("too-big", message, step.at))
        if level > limits.NESTING + 1:
            message = (
                f"Steps can nest {limits.NESTING} deep, and a 'depth' counts afresh for each "
                "side's own deck. Lower the depths."
            )
            raise KitError(Problem("too-big", message, step.at))

    def _check_names(self, step: model.Step, side: str) -> None:
        written = self.written
        if isinstance(step, model.Deal):
            self._check_deal(step, side)
        if side:
            return
        named = list(_in_step(step, written))
        if isinstance(step, model.Roll) and (table := written.tables.get(Id(step.roll))):
            named += _in_formula(table.dice, written)
        if isinstance(step, model.Ask) and (ask := written.asks.get(Id(step.ask))):
            named += () if ask.per_side else _in_formula(ask.assume, written)
        for name, at in named:
            prefix, rest = written.side_and_name(name)
            if prefix not in written.sides and (owner := rest.partition(".")[0]) in self._own:
                whose = f"'{OTHER}' is nobody" if prefix else f"whose '{owner}' is meant is unknown"
                message = (
                    f"Play can get here outside 'each: side', where {whose}. Name the side, as in "
                    f"'{next(iter(written.sides))}.{rest}', or put the step that leads here under "
                    "'each: side'."
                )
                self._found[Problem("bad-value", message, at)] = None

    def _check_deal(self, written: model.Deal, side: str) -> None:
        step = for_side(written, side, self.played)
        assert isinstance(step, model.Deal)
        pile, unsided = self.played.piles.get(Id(step.to)), self.written.unsided
        is_deck = Id(step.deal) in self.played.decks
        if pile and is_deck and pile.of != step.deal and unsided(pile.of) == unsided(step.deal):
            message = (
                f"A side's pile holds only the cards of its own deck, so '{written.deal}' can't "
                f"always be dealt to '{written.to}'. Name the same side in both, or share the deck."
            )
            self._found[Problem("bad-value", message, written.to.at)] = None
