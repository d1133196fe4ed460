"""How many players a table seats, and whether its kit has pieces for them all."""

from collections.abc import Iterator

from kitgen.night.plan_file import Entry
from kitgen.problems import OptionError, Problem
from kitgen.rules.checks.amounts import check_requirements
from kitgen.rules.edition import Edition, make_edition
from kitgen.rules.setting import choose
from kitgen.rules.wording import word_span
from kitgen.words import Words

_USUAL_PLAYERS = 2
# A param of this name says how many the pieces are for, unless `pieces_for` does.
_PARAM = "players"


def usual_players(edition: Edition) -> int:
    """The most that can play, so that nobody lacks a reference; the fewest, if there is no most."""
    spans, served = edition.scenario.players.ranges, _served(edition)
    if served and not spans:
        return served
    if within := [min(high or served, served) for low, high in spans if (low or 1) <= served]:
        return max(within)
    ends = [low if high is None else high for low, high in spans]
    return max((max(end, 1) for end in ends if end is not None), default=_USUAL_PLAYERS)


def too_few_pieces(entry: Entry, players: int, edition: Edition) -> Iterator[Problem]:
    """A warning if the kit serves fewer than `players`, or sets no limit and so may."""
    served, usual = _served(edition), usual_players(edition)
    name, allowed = entry.scenario, edition.scenario.players
    at = entry.players.at if entry.players else entry.at
    if 0 < served < players:
        fewer = f"{served} or fewer at each table, and add tables with 'copies'."
        param = _param_for(players, edition)
        cure = f"Add 'set: {{{param}: {players}}}', or seat {fewer}" if param else f"Seat {fewer}"
        message = f"This table seats {players}, but '{name}' has pieces for {served}. {cure}"
        yield Problem("too-few-pieces", message, at, "warning")
    elif not served and allowed and players > usual:
        message = (
            f"'{name}' is for {word_span(allowed, Words())} players, but {players} get "
            f"the same pieces as {usual}. Check its packing list, then write in the scenario how "
            f"many its pieces are enough for, such as 'pieces_for: {players}'."
        )
        yield Problem("too-few-pieces", message, at, "warning")


def is_set_for_players(edition: Edition) -> bool:
    """Whether a param says how many play, so that the game is another with fewer."""
    return (edition.scenario.pieces_for.strip() or _PARAM) in edition.scenario.params


def _served(edition: Edition) -> int:
    """How many players the pieces are enough for; 0 if the scenario doesn't say."""
    scenario = edition.scenario
    amount = scenario.pieces_for or (_PARAM if _PARAM in scenario.params else "0")
    return max(0, edition.number(amount))


def _param_for(players: int, edition: Edition) -> str:
    """The param that may be set to `players`, and then gives pieces for them all; if any."""
    scenario = edition.scenario
    name = scenario.pieces_for.strip() or _PARAM
    try:
        numbers = {**dict(edition.setting.numbers), name: players}
        larger = make_edition(scenario, choose(scenario, numbers, edition.setting.variants))
    except OptionError:
        return ""
    return "" if any(check_requirements(larger)) else name
