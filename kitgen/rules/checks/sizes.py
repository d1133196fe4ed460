"""How many and how large: rounds, repeats, counts of pieces, and lengths."""

from collections.abc import Iterator, Sequence

from kitgen import limits
from kitgen.problems import NOWHERE, Location, Problem
from kitgen.rules.edition import PARAM_IN_TEXT, Edition
from kitgen.rules.evaluation import known_value
from kitgen.scenario.model.aids import Aid, Blank
from kitgen.scenario.model.cards_and_tokens import Card, Counter, Face, Unit
from kitgen.scenario.model.components import Die, GeneralComponent
from kitgen.scenario.model.values import Id, Length, Size
from kitgen.units import TooLongError

Counted = Face | Counter | Unit | GeneralComponent | Aid | Blank


def check_rounds(edition: Edition) -> Iterator[Problem]:
    written, last_steps = edition.scenario.rounds, edition.scenario.finally_
    rounds = known_value(written, edition.values)
    cure = "If the game has no last round, remove 'rounds'."
    if last_steps and not written:
        message = (
            "'finally' follows the last round, and there is none. Add 'rounds', as in rounds: 6."
        )
        yield Problem("unreachable", message, last_steps[0].at, "warning")
    elif rounds is not None and rounds < 1:
        message = f"The last round can't be {rounds}; the first is 1. {cure}"
        yield Problem("bad-value", message, written.at)
    elif rounds is not None and rounds > limits.ROUNDS:
        message = f"A game can have {limits.ROUNDS} rounds, and this one has {rounds:,}. {cure}"
        yield Problem("too-big", message, written.at)


def check_counts(everything: Sequence[object], edition: Edition) -> Iterator[Problem]:
    for part in everything:
        if not isinstance(part, Counted):
            continue
        count = edition.number(part.count)
        if count < 0:
            message = f"A count can't be negative, and this one is {count}. Use 0 to leave it out."
            yield Problem("bad-value", message, _place_of_count(part))
        elif count and isinstance(part, Card) and len(part.rank) not in (0, 1, count):
            message = (
                f"There are {len(part.rank)} ranks, but the count is {count}. "
                "Give one rank for each copy, or one for them all."
            )
            yield Problem("bad-value", message, part.rank[0].at)


def check_hiding_places(edition: Edition) -> Iterator[Problem]:
    scenario = edition.scenario
    for markers in scenario.markers.values():
        deck = scenario.decks.get(Id(markers.under))
        if deck is None or any(
            name.partition(".")[0] in (deck.id, markers.id) for name in scenario.unread
        ):
            continue
        hidden, places = (
            sum(edition.number(card.count) for card in one.contents if not card.aside)
            for one in (markers, deck)
        )
        if hidden != places:
            message = (
                f"One marker goes under each card of '{deck.id}', but the markers number {hidden} "
                f"and the cards {places}. Make the counts equal, or leave 'under' out."
            )
            yield Problem("bad-value", message, markers.under.at)


def least_pieces(edition: Edition) -> int:
    """How many pieces a kit is sure to have, without drawing it."""
    return sum(max(0, edition.number(part.count)) * times for part, times in _copied(edition))


def check_total(edition: Edition) -> Iterator[Problem]:
    """Refuses a huge kit before any of it is drawn, at the largest count."""
    total = least_pieces(edition)
    if total > limits.PIECES:
        largest, _ = max(_copied(edition), key=lambda each: edition.number(each[0].count) * each[1])
        message = (
            f"A kit can have {limits.PIECES:,} pieces, and this one has {total:,}. "
            "Lower the counts, or split the kit."
        )
        yield Problem("too-big", message, _place_of_count(largest))


def check_lengths(everything: Sequence[object]) -> Iterator[Problem]:
    """The reader can't judge a length until its params are filled in."""
    for part in everything:
        if isinstance(part, Length | Size) and part and not PARAM_IN_TEXT.search(part):
            try:
                measured = part.mm
            except ValueError as error:
                code = "too-big" if isinstance(error, TooLongError) else "bad-value"
                yield Problem(code, str(error), part.at)
                continue
            if isinstance(measured, float) and measured <= 0:
                yield Problem("bad-value", f"The length '{part}' must be more than 0.", part.at)


def _copied(edition: Edition) -> Iterator[tuple[Counted, int]]:
    """Whatever has a count of pieces, and how many pieces each copy makes at the least."""
    scenario = edition.scenario
    for deck in scenario.card_sets.values():
        yield from ((card, 1) for card in deck.contents if deck.print)
    for counter in scenario.counters.values():
        forms = 2 if counter.form == "both" else 1
        sets = max(0, edition.number(counter.count)) if counter.faces else 1
        yield from ((design, forms * sets) for design in counter.faces or [counter])
    for entry in scenario.components.values():
        if entry.faces and not isinstance(entry, Die):
            yield from ((face, max(0, edition.number(entry.count))) for face in entry.faces)
        else:
            yield entry, 1
    yield from ((unit, 1) for unit in scenario.units.values())
    yield from ((aid, 1) for aid in scenario.aids.values())


def _place_of_count(part: Counted) -> Location:
    return part.at if part.count.at == NOWHERE else part.count.at
