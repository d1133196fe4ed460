"""Which effects each slot shows, and where each one sits."""

from typing import NamedTuple

from kitgen import markup
from kitgen.pieces.effects import MOST_EFFECTS, MOST_OF_A_SHAPE, EffectMark, effect_marks
from kitgen.pieces.measures import check_count
from kitgen.pieces.studio import Studio
from kitgen.scenario.model.dials import Dial

START_COLOUR, STOP_COLOUR = "#12a53b", "#d7191c"


class Showing(NamedTuple):
    """An effect keeps to one lane, so that it is always in the same part of the window."""

    title: str
    mark: EffectMark
    slots: frozenset[int]
    lane: int


def schedule(dial: Dial, studio: Studio) -> list[Showing]:
    """Effects that never show together share a lane."""
    check_count("effects", len(dial.effects), 0, MOST_EFFECTS, studio)
    marks, showings = effect_marks(dial, studio), list[Showing]()
    for effect in dial.effects:
        slots = frozenset(slot for slot in range(1, dial.slots + 1) if slot in effect.slots)
        busy = {other.lane for other in showings if other.slots & slots}
        lane = min(set(range(len(busy) + 1)) - busy)
        mark = marks[effect.id]
        if mark.repeat >= MOST_OF_A_SHAPE:
            message = (
                f"'{markup.plain(effect.title)}' would look like another effect in grey: only "
                f"{MOST_OF_A_SHAPE} can share the {mark.symbol}. Give it another symbol."
            )
            studio.report("bad-value", message, effect)
        showings.append(Showing(effect.title, mark, slots, lane))
    return showings


def lanes_of(showings: list[Showing]) -> int:
    return max((showing.lane + 1 for showing in showings), default=0)
