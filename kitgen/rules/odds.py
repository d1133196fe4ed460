"""The odds of when things first happen and of final scores, under `assume` or best play."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from kitgen import limits
from kitgen.problems import KitError, OptionError, Problem, suggest
from kitgen.rules.argument_checks import steps_in, whole_number
from kitgen.rules.budget import DEFAULT_STEPS, Budget, OutOfBudget
from kitgen.rules.edition import Edition
from kitgen.rules.engine.game import Faulted, Game
from kitgen.rules.engine.probability import (
    RoundChances,
    exact_chances,
    sampled_chances,
    slice_for_all,
    slice_for_endings,
    slice_for_moment,
)
from kitgen.rules.engine.slicing import Slice
from kitgen.rules.engine.state_explorer import MissingAssumption
from kitgen.rules.fault_reports import as_problem
from kitgen.rules.happenings import happenings, score_titles
from kitgen.rules.odds_requests import GameTooLong, OddsRequest
from kitgen.rules.odds_results import Advice, Figure, Odds, Score, Withheld
from kitgen.rules.proof import faults_in, prover_for
from kitgen.rules.steps.ask import AskOp

ROUNDS_IF_ENDLESS = 30
# A step of one game is quicker than a step of a search, and holds no memory.
_SAMPLING_FACTOR = 3


class WorkedOut(NamedTuple):
    figures: list[Odds | Score | Withheld]
    advice: Iterable[Advice]  # It is worked out only if it is read.


def odds_of(
    edition: Edition, name: str, rounds: int | None = None, budget: int | None = None
) -> Odds | Score:
    """Raises OptionError for an unknown name; KitError for a fault, or if it is withheld."""
    figure = figure_for(edition, name, rounds, budget)
    if isinstance(figure, Withheld):
        raise KitError(*lacking_assumptions(figure, edition))
    return figure


def figure_for(
    edition: Edition, name: str, rounds: int | None = None, budget: int | None = None
) -> Odds | Score | Withheld:
    things = {name: OddsRequest.just(thing) for name, thing in happenings(edition).items()}
    things |= {
        name: OddsRequest.score(name, title) for name, title in score_titles(edition).items()
    }
    if not isinstance(name, str):
        raise OptionError(f"Name one thing, as a string such as 'events.joker', not {name!r}.")
    if name not in things:
        alike = [known for known in things if name in known.split(".")]
        hint = f"Did you mean '{alike[0]}'?" if len(alike) == 1 else suggest(name, alike or things)
        raise OptionError(
            f"There is no track, var, card, face, row, effect, note or ending '{name}'. {hint}"
        )
    return work_out(edition, [things[name]], rounds, budget).figures[0]


def lacking_assumptions(figure: Withheld, edition: Edition) -> list[Problem]:
    return [
        Problem(
            "no-assume",
            f"The odds of '{figure.of}' are withheld: they depend on '{ask}', which has no "
            "'assume'. Give it the answer to assume, or weights such as {0: 70%, 1: 30%}.",
            ask.at,
        )
        for ask in edition.scenario.asks
        if ask in figure.asks
    ]


def doubts_about(edition: Edition, budget: int | None = None) -> list[Problem]:
    """The faults that the odds take to be absent, without a proof. Raises KitError for any met."""
    faults = faults_in(edition, prover_for(edition, steps_in(budget)))
    problems = [problem for fault, problem in faults.items() if fault.code != "no-result"]
    if errors := [problem for problem in problems if problem.severity == "error"]:
        raise KitError(*errors)
    return problems


def work_out(
    edition: Edition,
    wanted: Sequence[OddsRequest],
    rounds: int | None,
    budget: int | None,
    sampling: int | None = None,
) -> WorkedOut:
    """Each figure exactly if the budget allows, and otherwise from one sample. Raises KitError.

    `sampling` is the steps for that sample, where a rough one will do.
    """
    doubts_about(edition, budget)
    try:
        last = horizon(edition, rounds)
        return _OddsCalculator(edition, last, steps_in(budget), sampling).of(wanted)
    except Faulted as met:
        raise KitError(as_problem(edition, met, None)) from None
    except OutOfBudget:
        message = (
            "Even one game takes more steps than the budget allows, so there are no odds. "
            "Repeat fewer steps, or raise --budget."
        )
        raise GameTooLong(Problem("too-big", message, edition.scenario.at)) from None


def horizon(edition: Edition, rounds: int | None) -> int:
    rounds = None if rounds is None else whole_number(rounds, "rounds", 0)
    if edition.rounds is not None:
        return edition.rounds if rounds is None else min(rounds, edition.rounds)
    if rounds is not None and rounds > limits.ROUNDS:
        raise OptionError(f"Odds can be worked out for at most {limits.ROUNDS} rounds.")
    return ROUNDS_IF_ENDLESS if rounds is None else rounds


def rounds_planned(edition: Edition, rounds: int = 0) -> int:
    """How far ahead choosers look, when figures are wanted for so many rounds."""
    return max(rounds, horizon(edition, None)) if edition.scenario.round else 0


class _OddsCalculator:
    """Works out each figure exactly while the budget lasts, and samples the rest."""

    def __init__(self, edition: Edition, rounds: int, steps: int, sampling: int | None) -> None:
        prover = prover_for(edition, steps)
        self._edition = edition
        self._best_asks = {str(name) for name, ask in edition.scenario.asks.items() if ask.best_for}
        self._asks = [str(name) for name in edition.scenario.asks]
        self._rounds = rounds
        self._bounds = prover.bounds.in_rounds(0, 0 if prover.program.last == 0 else rounds)
        self._steps = steps
        self._slicing = Budget(max(steps, DEFAULT_STEPS))
        self._sampling = Budget(sampling or _SAMPLING_FACTOR * max(steps, DEFAULT_STEPS))
        self._figures: dict[OddsRequest, Odds | Score | Withheld] = {}

    def of(self, wanted: Sequence[OddsRequest]) -> WorkedOut:
        parts: dict[OddsRequest, Slice] = {}
        with suppress(OutOfBudget):
            for one in wanted:
                parts[one] = self._slice(one)
        advice = self._under_best_play(wanted, parts) if self._best_asks else ()
        parts = {one: part for one, part in parts.items() if one not in self._figures}
        budget = Budget(self._steps)
        too_big = self._all_endings({one: parts[one] for one in parts if one.is_ending}, budget)
        rest = [one for one in parts if one not in self._figures and one not in too_big]
        self._each_exactly({one: parts[one] for one in rest if one.kind != "score"}, budget)
        # Scores have a budget of their own, so that they cost no other figure its exactness.
        scores = {one: parts[one] for one in rest if one.kind == "score"}
        self._each_exactly(scores, Budget(self._steps))
        if rest := [one for one in wanted if one not in self._figures]:
            self._sample(rest, parts)
        return WorkedOut([self._figures[one] for one in wanted], advice)

    def _under_best_play(
        self, wanted: Sequence[OddsRequest], parts: dict[OddsRequest, Slice]
    ) -> Iterable[Advice]:
        """Settles each figure that some choice may bear on."""
        from kitgen.rules.best_odds import BestPlay

        if unsliced := [one for one in wanted if one not in parts]:
            parts = parts | dict.fromkeys(unsliced, self._slice_for_all(unsliced))
        resting = [one for one in wanted if self._best_asks & parts[one].asks.keys()]
        planned = self._bounds.in_rounds(0, rounds_planned(self._edition, self._rounds))
        best = BestPlay(self._edition, planned, self._steps)
        exact, sample = best.exactly(resting, self._rounds) if resting else {}, None
        for one in resting:
            asks = parts[one].asks | best.choices.asks
            if one not in exact and not sample and not self._lacking(asks):
                scores = [each.of for each in resting if each.kind == "score"]
                sample = best.sampled(scores, self._rounds, self._sampling)
            if chances := exact.get(one) or (None if self._lacking(asks) else sample):
                self._record(one, chances, one.names, asks, best.cut_off)
            else:
                self._withhold(one, asks)
        return best.advice()

    def _slice_for_all(self, wanted: Sequence[OddsRequest]) -> Slice:
        names = {name for one in wanted for name in one.names}
        scores = [one.of for one in wanted if one.kind == "score"]
        return slice_for_all(self._bounds, names, scores, self._sampling)

    def _slice(self, one: OddsRequest) -> Slice:
        if one.kind == "score":
            return slice_for_all(self._bounds, (), [one.of], self._slicing)
        if one.is_ending:
            return slice_for_endings(self._bounds, dict.fromkeys(one.names, one.of), self._slicing)
        return slice_for_moment(self._bounds, one.of, self._slicing)

    def _all_endings(self, parts: dict[OddsRequest, Slice], budget: Budget) -> list[OddsRequest]:
        """One run gives every ending. If it is too big, returns what is not worth trying alone."""
        if len(parts) < 2:
            return []
        labels = {name: name for one in parts for name in one.names}
        try:
            part = slice_for_endings(self._bounds, labels, self._slicing)
            chances = exact_chances(part, budget.share(2), to_the_end=True)
        except MissingAssumption:
            return []
        except OutOfBudget:
            return [one for one in parts if one.kind != "length"]
        for one, own in parts.items():
            self._record(one, chances, one.names, own.asks)
        return []

    def _each_exactly(self, parts: dict[OddsRequest, Slice], budget: Budget) -> None:
        """The small ones go first, and leave what they don't spend to the large."""
        for index, one in enumerate(sorted(parts, key=lambda one: len(parts[one].program.starts))):
            part, share = parts[one], budget.share(min(3, len(parts) - index))
            try:
                chances = exact_chances(part, share, to_the_end=one.is_ending)
                self._record(one, chances, [one.of], part.asks)
            except MissingAssumption:
                self._withhold(one, part.asks)
            except OutOfBudget:
                continue  # It is sampled.

    def _sample(self, wanted: Sequence[OddsRequest], parts: dict[OddsRequest, Slice]) -> None:
        shared, chances = self._slice_for_all(wanted), None
        for one in wanted:
            part = parts.get(one, shared)
            if self._lacking(part.asks):
                self._withhold(one, part.asks)
            else:
                chances = chances or sampled_chances(
                    shared, Game(shared.program, 0, self._sampling)
                )
                self._record(one, chances, one.names, part.asks)

    def _lacking(self, asks: Mapping[str, AskOp]) -> tuple[str, ...]:
        lacking = {name for name, ask in asks.items() if ask.assume is None and not ask.best_for}
        return tuple(name for name in self._asks if name in lacking)

    def _withhold(self, one: OddsRequest, asks: Mapping[str, AskOp]) -> None:
        lacking = self._lacking(asks)
        self._figures[one] = Withheld(of=one.of, kind=one.kind, title=one.title, asks=lacking)

    def _record(
        self,
        one: OddsRequest,
        chances: RoundChances,
        labels: Iterable[str],
        asks: Mapping[str, AskOp],
        cut_off: int | None = None,
    ) -> None:
        bearing = [name for name in self._asks if name in asks and name in chances.asks]
        figure = Figure(
            of=one.of,
            kind=one.kind,
            title=one.title,
            rounds=self._rounds,
            assumes=tuple(name for name in bearing if name not in self._best_asks),
            best_play=tuple(name for name in bearing if name in self._best_asks),
            best_play_rounds=cut_off,
            unfinished=chances.unfinished if one.kind in ("ending", "length") else None,
            games=chances.games,
        )
        if one.kind == "score":
            values = dict(sorted(chances.scores[one.of].items()))
            self._figures[one] = Score(**vars(figure), values=values)
            return
        first_round: dict[int, Fraction] = defaultdict(Fraction)
        for label in labels:  # No game has two of them.
            for round_, chance in chances.first_round.get(label, {}).items():
                first_round[round_] += chance
        self._figures[one] = Odds(**vars(figure), first_round=dict(sorted(first_round.items())))
