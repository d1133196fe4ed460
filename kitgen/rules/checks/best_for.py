"""An ask's `best_for` must name a track, a var or a winner."""

from collections.abc import Iterator

from kitgen.problems import Problem, suggest
from kitgen.rules.edition import Edition
from kitgen.rules.per_side_names import per_side_names


def check_best_for(edition: Edition) -> Iterator[Problem]:
    scenario = edition.scenario
    scores = {**scenario.tracks, **scenario.vars}
    per_side = [name for name in per_side_names(scenario) if name in scores]
    winners = [ending.winner for ending in scenario.endings.values() if ending.winner]
    known = list(dict.fromkeys(map(str, [*scores, *winners])))
    for name, ask in scenario.asks.items():
        if not (aim := ask.best_for):
            continue
        # Whether it is known whose is meant is for the check of sides.
        is_sided = scenario.unsided(aim) in per_side or (aim == "side" and scenario.sides)
        if aim not in known and not is_sided and not scenario.unread:
            ending = next((one for key, one in scenario.endings.items() if key == aim), None)
            if ending:
                winner = f"Write '{ending.winner}'." if ending.winner else "Give it a 'winner'."
                hint = f"That is an ending, and 'best_for' takes its winner. {winner}"
            elif known:
                hint = suggest(aim, known)
            else:
                hint = "Give an ending a 'winner', or add a track."
            message = f"There is no winner, track or var '{aim}'. {hint}"
            yield Problem("unknown-name", message, aim.at)
        if ask.assume is not None:
            message = f"'{name}' is answered by 'best_for', so its 'assume' is not used. Keep one."
            yield Problem("bad-value", message, ask.assume.at, "warning")
