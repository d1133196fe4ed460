"""The event dial: a disc, its cover, assembly pictures, and a flat strip with its marker."""

from kitgen import limits
from kitgen.drawing.piece import Piece
from kitgen.pieces.dial.assembly_card import assembly_card
from kitgen.pieces.dial.discs import cover, disc
from kitgen.pieces.dial.effect_lanes import PlacedEffect, in_words, lanes_of, place_effects
from kitgen.pieces.dial.legend import fit_legend
from kitgen.pieces.dial.rings import Rings, widest_rings
from kitgen.pieces.dial.strip import strip
from kitgen.pieces.lengths_and_counts import already_reported, length_within, refusal
from kitgen.pieces.piece_style import PAGE_WIDTH, PieceStyle
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.dials import Dial

_SMALLEST, _LARGEST = 60, 400
_USUAL = 94  # Two of these lie side by side on a sheet.
_SMALLEST_SYMBOL, _EASY_SYMBOL = 3.0, 4.5
_WHOLE_PAGE = int(PAGE_WIDTH), _SMALLEST_SYMBOL


def draw_dial(dial: Dial, context: RenderContext) -> list[Piece]:
    effects, rings = effects_and_rings(dial, context)
    style, hole = PieceStyle.of(dial, context), length_within("hole", dial.hole, 1, 8, context)
    return [
        disc(dial, effects, rings, hole, style),
        cover(effects, rings, hole, style),
        *assembly_card(style),
        *strip(dial, effects, style),
    ]


def effects_and_rings(dial: Dial, context: RenderContext) -> tuple[list[PlacedEffect], Rings]:
    """Each effect as the disc shows it, and the size of disc that holds them."""
    if not 1 <= dial.slots <= limits.DIAL_SLOTS:
        raise already_reported()
    effects = place_effects(dial, context)
    if dial.size:
        return effects, _rings_asked_for(dial, lanes_of(effects), context)
    if not widest_rings(dial.slots, lanes_of(effects), *_WHOLE_PAGE):
        effects = in_words(dial, effects, context)
    return effects, _easiest_rings(dial, effects, PieceStyle.of(dial, context))


def _easiest_rings(dial: Dial, effects: list[PlacedEffect], style: PieceStyle) -> Rings:
    """The smallest that reads easily and fits a page: with room for a legend, if any has."""
    lanes = lanes_of(effects)
    sizes = [(diameter, _EASY_SYMBOL) for diameter in range(_USUAL, int(PAGE_WIDTH) + 1, 2)]
    cramped = []
    for size in (*sizes, _WHOLE_PAGE):
        if rings := widest_rings(dial.slots, lanes, *size):
            if fit_legend(effects, rings.radius, style):
                return rings
            cramped.append(rings)
    return cramped[0]


def _rings_asked_for(dial: Dial, lanes: int, context: RenderContext) -> Rings:
    def attempt(diameter: float) -> Rings | None:
        return widest_rings(dial.slots, lanes, diameter, _SMALLEST_SYMBOL)

    diameter = length_within("size", dial.size, 0, _LARGEST, context)
    if diameter >= _SMALLEST and (rings := attempt(diameter)):
        return rings
    cure = "Leave out 'size', use fewer slots or fewer effects at once"
    if least := next((size for size in range(_SMALLEST, _LARGEST + 1) if attempt(size)), None):
        cure += f", or write 'size: {least}mm' or more"
        cure += ", and print on larger paper" * (least > PAGE_WIDTH)
    message = f"The slots of {context.subject} don't fit a disc of {dial.size}. {cure}."
    raise refusal("bad-value", message, dial.size, context)
