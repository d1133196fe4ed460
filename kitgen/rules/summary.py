"""What a designer wants to know of a setting: who wins, its length, key moments and scores."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from kitgen.problems import Problem
from kitgen.rules.argument_checks import steps_in
from kitgen.rules.edition import Edition
from kitgen.rules.happenings import happenings, used_by_steps
from kitgen.rules.odds import horizon, work_out
from kitgen.rules.odds_requests import GameTooLong, OddsRequest
from kitgen.rules.odds_results import Odds, Score, Summary, Withheld
from kitgen.rules.per_side_names import all_meant
from kitgen.rules.proof import prover_for
from kitgen.rules.wording.steps_to_word import followed
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.steps import End, Note, Steps, Use, changes, walk

# With fewer steps than this in its longest game, a scenario can always be sampled.
_LONG_GAME = 10_000


@lru_cache(maxsize=1)
def summarise(edition: Edition, rounds: int | None = None, budget: int | None = None) -> Summary:
    """Raises KitError if play can meet any fault but `no-result`."""
    wanted = [*ending_requests(edition), *_moments(edition), *_scores(edition)]
    try:
        figures, advice = work_out(edition, wanted, rounds, budget)
    except GameTooLong as error:
        return Summary(rounds=horizon(edition, rounds), obstacles=error.problems)
    known = [figure for figure in figures if isinstance(figure, Odds)]
    withheld = [figure for figure in figures if isinstance(figure, Withheld)]
    return Summary(
        rounds=horizon(edition, rounds),
        winners=tuple(odds for odds in known if odds.kind == "winner"),
        endings=tuple(odds for odds in known if odds.kind == "ending"),
        length=next((odds for odds in known if odds.kind == "length"), None),
        moments=tuple(odds for odds in known if odds.kind not in ("winner", "ending", "length")),
        withheld=tuple(figure for figure in withheld if figure.kind != "score"),
        scores=tuple(figure for figure in figures if isinstance(figure, Score)),
        withheld_scores=tuple(figure for figure in withheld if figure.kind == "score"),
        advice=tuple(advice),
    )


def lack_of_odds(edition: Edition, budget: int | None) -> tuple[Problem, ...]:
    """A warning if the kit must do without its odds page."""
    bounds = prover_for(edition, steps_in(budget)).bounds.in_rounds(0, horizon(edition, None))
    has_choices = any(ask.best_for for ask in edition.scenario.asks.values())
    if not has_choices and sum(times for _, times in bounds.all_runs()) < _LONG_GAME:
        return ()
    obstacles = summarise(edition, budget=budget).obstacles
    return tuple(replace(problem, code="not-proved", severity="warning") for problem in obstacles)


def ending_requests(edition: Edition) -> Iterator[OddsRequest]:
    """Each winner, each ending, and the length of the game."""
    endings = {str(name): ending for name, ending in edition.scenario.endings.items()}
    for winner in dict.fromkeys(ending.winner for ending in endings.values() if ending.winner):
        names = tuple(name for name, ending in endings.items() if ending.winner == winner)
        yield OddsRequest(str(winner), "winner", winner, names)
    yield from (
        OddsRequest(name, "ending", ending.title, (name,)) for name, ending in endings.items()
    )
    if endings:
        yield OddsRequest("length", "length", "Length of the game", tuple(endings))


def _moments(edition: Edition) -> Iterator[OddsRequest]:
    """Notes, dial effects, and each card or face that can end the game or pass a note."""
    scenario = edition.scenario
    used, routines = used_by_steps(scenario), dict[str, bool]()
    decisive = {
        f"{name}.{card.id}"
        for name, deck in scenario.card_sets.items()
        for card in deck.contents
        if name in used and _is_decisive(card.do, scenario, routines)
    }
    for thing in happenings(edition).values():
        shows = thing.kind == "effect" and thing.owner in used
        if thing.kind == "note" or shows or (thing.name in decisive and not thing.left_out):
            yield OddsRequest.just(thing)


def _scores(edition: Edition) -> Iterator[OddsRequest]:
    """Printed tracks. One that no step moves is the players' to move, so its end is unknown."""
    written = {str(name) for step in edition.scenario.all_steps() for name in changes(step)}
    moved = {name for one in written for name in all_meant(one, edition.scenario)}
    for name, track in edition.scenario.tracks.items():
        if track.print and name in moved:
            yield OddsRequest.score(str(name), track.title)


def _is_decisive(steps: Steps, scenario: Scenario, routines: dict[str, bool]) -> bool:
    for step in walk(steps):
        if isinstance(step, Use) and step.use not in routines:
            reached = followed([step], scenario.routines)  # A routine may lead back to itself.
            routines[step.use] = any(isinstance(one, End | Note) for one in reached)
        if isinstance(step, End | Note) or (isinstance(step, Use) and routines[step.use]):
            return True
    return False
