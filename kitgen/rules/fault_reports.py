"""Faults met in play, as problems: the cause, the cure, and the story of how play gets there."""

from collections.abc import Sequence
from dataclasses import replace

from kitgen import limits
from kitgen.problems import Location, Problem
from kitgen.rules.budget import Budget, OutOfBudget
from kitgen.rules.deck_setup import decks_that_lose_cards
from kitgen.rules.edition import Edition, parts
from kitgen.rules.engine.event_log import Counterexample, Event, LoggedGame, Replay
from kitgen.rules.engine.game import Faulted
from kitgen.rules.engine.program import Fault, Program
from kitgen.rules.expressions import Pool, nodes, parse
from kitgen.rules.narration import Narrator, round_name
from kitgen.rules.steps.repeat import RepeatOp
from kitgen.scenario.model.values import Formula, Id


def replayed(edition: Edition, program: Program, fault: Fault, example: Counterexample) -> Problem:
    """Play the counterexample on the whole scenario, and tell what happens."""
    game = Replay(program, example, Budget())
    try:
        game.play_out(example.round)
    except Faulted as met:
        assert met.fault == fault, (met.fault, fault)
        relevant = [event for event in game.events if game.matters(event.op)]
        return with_story(edition, game, met, relevant)
    except OutOfBudget:
        return as_problem(edition, Faulted(fault, example.op), example.round)
    raise AssertionError(f"the whole scenario does not bear out {fault}")


def with_story(
    edition: Edition, game: LoggedGame, met: Faulted, relevant: Sequence[Event]
) -> Problem:
    """The trace has every event of the game, and the story only the relevant ones."""
    narrator, round_ = Narrator(edition, game.program), game.values["round"]
    last = [Event(round_, met.op, None, game.unlogged)] if met.op and game.unlogged else []
    story = narrator.story([*relevant, *last])
    opening = f"{round_name(round_)}:"
    if story and story[-1].startswith(opening):
        opening = "Then"
    story.append(f"{opening} {_closing_clause(met, narrator)}.")
    trace = tuple(step for event in [*game.events, *last] for step in event.op.trace(event))
    return replace(as_problem(edition, met, round_), trace=trace, story=tuple(story))


def as_problem(edition: Edition, met: Faulted, round_: int | None) -> Problem:
    when = {None: "in play", 0: "during set-up"}.get(round_, f"in round {round_}")
    at = met.op.step.at if met.op and met.fault.code == "runs-out" else place_of(met.fault, edition)
    return Problem(met.fault.code, _message(edition, met, when), at, round=round_)


def place_of(fault: Fault, edition: Edition) -> Location:
    scenario = edition.scenario
    if isinstance(fault.subject, Location):
        return fault.subject
    if fault.code == "no-result":
        return scenario.rounds.at if scenario.round else next(iter(scenario.endings)).at
    return next(
        name.at
        for name in (*scenario.card_sets, *scenario.piles, *scenario.tables)
        if name == fault.subject
    )


def absence_of(fault: Fault) -> str:
    """What a proof would show, to follow the word "that"."""
    if isinstance(fault.subject, Location):
        line = f"line {fault.subject.line}"
        if fault.code == "too-big":
            return f"the numbers on {line} stay within their limits"
        return f"{line} never divides by zero"
    return {
        "no-result": "every game has an ending",
        "runs-out": f"'{fault.subject}' never runs out",
        "table-gap": f"every result on '{fault.subject}' has a row",
        "bad-value": f"some result on '{fault.subject}' always escapes its reroll",
    }[fault.code]


def _message(edition: Edition, met: Faulted, when: str) -> str:
    code, subject = met.fault
    if code == "runs-out":
        return f"'{subject}' can run out {when}. {_cure_for_running_out(edition, Id(str(subject)))}"
    if code == "no-result" and not edition.scenario.round:
        return (
            "With no 'round', play stops after set-up, and it can get there with no ending. "
            "Add a 'round', or an 'end' step as the last of 'setup'."
        )
    if code == "no-result":
        return (
            f"The game can pass its last round, round {edition.rounds}, with no ending. "
            "Say what happens then, with an 'end' step under 'finally'."
        )
    if code == "table-gap":
        result = "a result" if met.value is None else f"{met.value}"
        return (
            f"A roll on '{subject}' can give {result} {when}, which has no row. Add a row, "
            "or give the first or last row an open end, such as '2 or less' or '7+'."
        )
    if code == "bad-value":
        return f"Every result on '{subject}' can be one to reroll {when}. Reroll fewer results."
    if code == "divide-by-zero":
        return f"This can divide by zero {when}. Test the divisor first, or use max(1, ...) on it."
    if _repeats_too_often(met):
        return (
            f"This can repeat {met.value:,} times {when}, and the limit is {limits.REPEATS:,}. "
            "Hold the count down with min()."
        )
    if code == "too-big" and (most := _most_dice(edition, subject)):
        return (
            f"A number here can pass its limit {when}: {most} dice for this roll, or "
            f"{limits.NUMBER:,} either way for any other. Hold it down with min(), or use a track."
        )
    return (
        f"A number here can pass its limit {when}: {limits.NUMBER:,} either way, "
        f"or {limits.REPEATS:,} for a repeat. Hold it down with min(), or use a track."
    )


def _cure_for_running_out(edition: Edition, name: Id) -> str:
    if name in edition.scenario.piles:
        return f"Give it 'when_empty: skip', deal more to it, or test left({name}) first."
    if edition.scenario.card_sets[name].when_empty == "reshuffle":
        if name in decks_that_lose_cards(edition.scenario):
            return (
                "All its cards can be in piles or aside, so there is nothing to shuffle back in. "
                f"Put more in it, or test left({name}) first."
            )
        return "There is nothing to shuffle back in. Give it something that doesn't start aside."
    return "Give it 'when_empty: reshuffle' or 'when_empty: skip', or put more in it."


def _most_dice(edition: Edition, at: str | Location) -> int:
    """How many dice the pool in the expression at that place may have; 0 if it has no pool."""
    written = (one for one in parts(edition.scenario) if isinstance(one, Formula) and one.at == at)
    pools = (node for one in written for node in nodes(parse(one)) if isinstance(node, Pool))
    return min((pool.most for pool in pools), default=0)


def _repeats_too_often(met: Faulted) -> bool:
    return isinstance(met.op, RepeatOp) and met.value is not None


def _closing_clause(met: Faulted, narrator: Narrator) -> str:
    code, subject = met.fault
    if code == "runs-out":
        return f"there is nothing left to take from {narrator.title(str(subject))}"
    if code == "bad-value":
        return f"every roll on {narrator.title(str(subject))} must be rolled again"
    return {
        "no-result": "play is over, and no ending has come",
        "table-gap": f"no row has the result {met.value}",
        "divide-by-zero": "the step divides by zero",
        "too-big": "the number is too big",
    }[code]
