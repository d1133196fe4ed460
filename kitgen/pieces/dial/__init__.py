"""The event dial: a disc, its cover, assembly pictures, and a flat strip with its marker."""

from kitgen import limits
from kitgen.drawing.piece import Piece
from kitgen.pieces.dial.assembly import assembly_card
from kitgen.pieces.dial.cover import cover
from kitgen.pieces.dial.disc import disc
from kitgen.pieces.dial.legend import Legend, fit_legend
from kitgen.pieces.dial.rings import Rings, widest_rings
from kitgen.pieces.dial.schedule import Showing, lanes_of, schedule
from kitgen.pieces.dial.strip import strip
from kitgen.pieces.livery import PAGE_WIDTH, Livery
from kitgen.pieces.measures import already_reported, length_within, refusal
from kitgen.pieces.studio import Studio
from kitgen.scenario.model.dials import Dial

_SMALLEST, _LARGEST = 60, 400
_USUAL = 94  # Two of these lie side by side on a sheet.
_SMALLEST_SYMBOL, _EASY_SYMBOL = 3.0, 4.5


def draw_dial(dial: Dial, studio: Studio) -> list[Piece]:
    if not 1 <= dial.slots <= limits.DIAL_SLOTS:
        raise already_reported()
    livery, showings = Livery.of(dial, studio), schedule(dial, studio)
    hole = length_within("hole", dial.hole, 1, 8, studio)
    rings, legend = _sized(dial, showings, livery)
    return [
        disc(dial, showings, rings, hole, livery),
        cover(showings, rings, legend, hole, livery),
        *assembly_card(livery),
        *strip(dial, showings, livery),
    ]


def _sized(dial: Dial, showings: list[Showing], livery: Livery) -> tuple[Rings, Legend]:
    """At the size asked for, or else at the smallest that reads easily and fits a page."""
    studio, page = livery.studio, int(PAGE_WIDTH)

    def attempt(diameter: float, symbol: float = _SMALLEST_SYMBOL) -> tuple[Rings, Legend] | None:
        rings = widest_rings(dial.slots, lanes_of(showings), diameter, symbol)
        legend = rings and fit_legend(showings, diameter / 2, livery)
        return (rings, legend) if rings and legend else None

    if dial.size:
        diameter = length_within("size", dial.size, 0, _LARGEST, studio)
        found = attempt(diameter) if diameter >= _SMALLEST else None
    else:
        easy = (attempt(diameter, _EASY_SYMBOL) for diameter in range(_USUAL, page + 1, 2))
        found = next(filter(None, easy), None) or attempt(page)
    if found:
        return found
    least = next((size for size in range(_SMALLEST, _LARGEST + 1) if attempt(size)), None)
    cure = "Use fewer slots, fewer effects at once, or shorter titles"
    if least:
        cure += f", or write 'size: {least}mm' or more"
        cure += ", and print on larger paper" * (least > page)
    room = f"a disc of {dial.size}" if dial.size else "a disc on one page"
    message = f"The slots and legend of {studio.subject} don't fit {room}. {cure}."
    raise refusal("bad-value", message, dial.size, studio)
