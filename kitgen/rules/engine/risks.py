"""The faults that can't be ruled out without playing. Where there are none, nothing is searched."""

from collections import Counter
from collections.abc import Iterator

from kitgen import limits
from kitgen.rules.engine.bounds import Bounds, find_bounds
from kitgen.rules.engine.intervals import clipped
from kitgen.rules.engine.program import NO_RESULT, Ask, Assign, Draw, Fault, Repeat, Roll, Table
from kitgen.rules.engine.terms import Term
from kitgen.scenario.model.values import Span


def find_risks(bounds: Bounds) -> list[Fault]:
    program = bounds.program
    risks = [*_misplays(bounds), *_overflows(_as_played(bounds))]
    if program.needs_ending and program.last is not None:
        at_last = bounds.in_rounds(program.last, program.last)
        if not at_last.always_ends((program.round if program.last else ()) + program.finale):
            risks.append(NO_RESULT)
    return list(dict.fromkeys(risks))


def find_risky_assumptions(bounds: Bounds) -> list[Fault]:
    asks = (op for op, _ in bounds.all_runs() if isinstance(op, Ask))
    terms = [ask.assume for ask in asks if isinstance(ask.assume, Term)]
    if not any(bounds.of(term).faults for term in terms):
        return []
    played = _as_played(bounds)
    risks = (
        Fault(code, term.source.at) for term in terms for code in sorted(played.of(term).faults)
    )
    return list(dict.fromkeys(risks))


def _as_played(bounds: Bounds) -> Bounds:
    """With no last round any tally passes its limit in the end, but not in a real game."""
    return find_bounds(bounds.program, limits.ROUNDS) if bounds.program.last is None else bounds


def _misplays(bounds: Bounds) -> Iterator[Fault]:
    program = bounds.program
    draws: Counter[str] = Counter()
    for op, times in bounds.all_runs():
        for term in program.terms(op):
            if "divide-by-zero" in bounds.of(term).faults:
                yield Fault("divide-by-zero", term.source.at)
        if isinstance(op, Repeat) and bounds.of(op.term).high > limits.REPEATS:
            yield Fault("too-big", op.term.source.at)
        elif isinstance(op, Roll):
            yield from _table_risks(op.name, program.tables[op.name], bounds)
        elif isinstance(op, Draw):
            draws[op.name] += times
    for name, times in draws.items():
        pile = program.piles[name]
        refills = pile.when_empty == "reshuffle" and pile.size > 0
        if times > pile.size and pile.when_empty != "skip" and not refills:
            yield Fault("runs-out", name)


def _table_risks(name: str, table: Table, bounds: Bounds) -> Iterator[Fault]:
    dice = bounds.of(table.dice)
    if not _covers([table.reroll, *(row.results for row in table.rows)], dice.low, dice.high):
        yield Fault("table-gap", name)
    if table.reroll and (table.dice.reads or _covers([table.reroll], dice.low, dice.high)):
        yield Fault("bad-value", name)


def _covers(spans: list[Span], low: int, high: int) -> bool:
    ranges = sorted(
        (low if first is None else first, high if last is None else last)
        for span in spans
        for first, last in span.ranges
    )
    for first, last in ranges:
        if first <= low:
            low = max(low, last + 1)
    return low > high


def _overflows(bounds: Bounds) -> Iterator[Fault]:
    for op, _ in bounds.all_runs():
        for term in bounds.program.terms(op):
            if "too-big" in bounds.of(term).faults:
                yield Fault("too-big", term.source.at)
        if isinstance(op, Assign) and op.relative and not op.ends:
            (low, high), amount = bounds.ranges[op.name], bounds.of(op.term)
            reach = low + amount.low, high + amount.high
            if clipped(reach) != reach:
                yield Fault("too-big", op.term.source.at)
