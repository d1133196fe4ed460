"""One game, step by step. Asks take their best answer, their `assume`, or else any value."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from kitgen import limits
from kitgen.frozen import frozen_value
from kitgen.problems import KitError, Problem
from kitgen.rules.argument_checks import steps_in
from kitgen.rules.budget import Budget, OutOfBudget
from kitgen.rules.edition import Edition
from kitgen.rules.engine.bounds import find_bounds
from kitgen.rules.engine.compiler import PhaseStart, compile_edition
from kitgen.rules.engine.event_log import LoggedGame
from kitgen.rules.engine.game import Faulted
from kitgen.rules.fault_reports import as_problem, with_story
from kitgen.rules.narration import Narrator, one_line
from kitgen.rules.odds import ROUNDS_IF_ENDLESS, doubts_about, rounds_planned
from kitgen.rules.steps.each import TurnStart
from kitgen.rules.steps.text_only import TextOp

# Some tens of thousands of lines, which is more than anyone will read.
_MOST_STEPS = 300_000


class DryRunLine(NamedTuple):
    round: int
    phase: str  # Empty in set-up.
    text: str


@frozen_value
class DryRun:
    """One seeded game, told line by line."""

    lines: tuple[DryRunLine, ...]
    rounds: int  # The round in which play stopped.
    close: str  # A sentence on how it stopped.
    ending: str | None = None
    fault: Problem | None = None
    warnings: tuple[Problem, ...] = ()


def play(edition: Edition, seed: int, budget: int | None = None) -> DryRun:
    """The same game for the same seed. `budget` is for finding the best answers."""
    program, warnings = compile_edition(edition, with_text=True), list[Problem]()
    rounds = limits.ROUNDS if edition.scenario.endings or edition.rounds else ROUNDS_IF_ENDLESS
    game = LoggedGame(program, seed, Budget(_MOST_STEPS))
    if any(ask.best_for for ask in edition.scenario.asks.values()):
        try:
            game, rounds = _best_game(edition, game, seed, budget), rounds_planned(edition)
        except KitError as error:
            note = "The choices in this game are made at random."
            first = error.problems[0]
            warnings.append(replace(first, message=f"{first.message} {note}", severity="warning"))
    endings, fault = edition.scenario.endings, None
    try:
        game.play_out(rounds)
        close = _close(edition, game)
    except Faulted as met:
        fault, close = with_story(edition, game, met, ()), "Play can't go on."
    except OutOfBudget:
        close = "The game has too many steps to tell, so the dry run stops here."
    ending = next((str(name) for name in endings if name in game.happened), None)
    lines = tuple(_lines(edition, game))
    return DryRun(lines, game.values["round"], close, ending, fault, tuple(warnings))


def _best_game(edition: Edition, plain: LoggedGame, seed: int, budget: int | None) -> LoggedGame:
    """Choosers allow for each ask with no `assume` being answered at random. Raises KitError."""
    from kitgen.rules.best_odds import too_big_to_solve
    from kitgen.rules.engine.best_game import BestGame
    from kitgen.rules.engine.best_play import Solution, slice_for_choices

    doubts_about(edition, budget)
    bounds, steps = find_bounds(plain.program, rounds_planned(edition)), Budget(steps_in(budget))
    try:
        solution = Solution(slice_for_choices(bounds, (), (), Budget()), steps, any_answer=True)
    except OutOfBudget:
        raise KitError(too_big_to_solve(edition, steps_in(budget))) from None
    except Faulted as met:
        raise KitError(as_problem(edition, met, None)) from None
    return BestGame(plain.program, solution, seed, plain.budget)


def _close(edition: Edition, game: LoggedGame) -> str:
    round_ = game.values["round"]
    for name, ending in edition.scenario.endings.items():
        if name in game.happened:
            when = f"in round {round_}" if round_ else "during set-up"
            winner = f" Winner: {one_line(ending.winner)}." if ending.winner else ""
            return f'The game ends {when}: "{one_line(ending.title)}".{winner}'
    if game.program.last is None:
        return f"The game has no last round, so the dry run stops after round {round_}."
    return f"Play stops after {f'round {round_}, the last' if round_ else 'set-up'}."


def _lines(edition: Edition, game: LoggedGame) -> Iterator[DryRunLine]:
    narrator = Narrator(edition, game.program)
    phase, read_out = "", set()
    for event in game.events:
        op = event.op
        if isinstance(op.step, PhaseStart):
            phase = one_line(op.step.text)
        elif isinstance(op.step, TurnStart):
            yield DryRunLine(event.round, phase, f"{one_line(op.step.text)}'s turn:")
        elif isinstance(op, TextOp):
            # An instruction is the same each time, so it is given once.
            if op.step.print and op.step.text and op.site not in read_out:
                read_out.add(op.site)
                yield DryRunLine(event.round, phase, one_line(op.step.text))
        elif clause := op.narration(event, narrator):
            opening = clause[0] if clause.startswith("d") else clause[0].upper()  # Keeps "d6".
            yield DryRunLine(event.round, phase, f"{opening}{clause[1:]}.")
