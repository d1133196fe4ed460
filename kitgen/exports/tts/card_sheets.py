"""Decks and lone cards, and the gapless sheets that the game cuts them from."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from PIL import Image

from kitgen.drawing.page import Side
from kitgen.drawing.piece import Piece
from kitgen.exports.artwork import trim_box, with_plain_back
from kitgen.exports.export_options import PRINT_DPI
from kitgen.exports.rasterise import Viewport, rendered
from kitgen.exports.tts.assets import LONGEST_SIDE, Assets
from kitgen.exports.tts.starting_piles import StartingPile
from kitgen.exports.tts.table_objects import State, TableObject, state_of
from kitgen.rendering.context import RenderContext
from kitgen.sheets.backs import drawing_of
from kitgen.units import INCH

_MOST_COLUMNS, _MOST_ROWS = 10, 7
_SHEET = _MOST_COLUMNS * _MOST_ROWS
_FEWEST = 2  # The game's own dialogue allows no narrower sheet.
_LENGTH_AT_SCALE_1 = 3.06 * INCH


class CardGrid(NamedTuple):
    """The grid of cards on one image."""

    columns: int
    rows: int
    cell: tuple[int, int]


def card_objects(
    piles: Sequence[StartingPile], context: RenderContext, assets: Assets
) -> Iterator[TableObject]:
    colour, keys = context.colour(""), count(1)
    states: dict[Piece, State] = {}
    for designs in _families(piles, context):
        for start in range(0, len(designs), _SHEET):
            cards, key = designs[start : start + _SHEET], next(keys)
            sheet = {str(key): _sheet([with_plain_back(card, colour) for card in cards], assets)}
            for cell, card in enumerate(cards):
                states[card] = state_of("Card", card.label) | {
                    "CardID": key * 100 + cell,
                    "CustomDeck": sheet,
                    "HideWhenFaceDown": True,
                    "Hands": True,
                }
    for pile in piles:
        card = pile.pieces[0]
        state = _stacked([states[each] for each in pile.pieces], pile)
        scale = card.height / _LENGTH_AT_SCALE_1
        yield TableObject(state, card.width, card.height, scale, pile.face_down)


def grid_for(cards: int, width: float, height: float) -> CardGrid:
    """The grid with the sharpest cards, and then the fewest cells."""

    def grid(columns: int) -> CardGrid:
        rows = max(_FEWEST, ceil(cards / columns))
        across, down = LONGEST_SIDE // columns / width, LONGEST_SIDE // rows / height
        density = min(PRINT_DPI / INCH, across, down)
        return CardGrid(
            columns, rows, (floor(width * density + 0.01), floor(height * density + 0.01))
        )

    grids = map(grid, range(max(_FEWEST, ceil(cards / _MOST_ROWS)), _MOST_COLUMNS + 1))
    return max(grids, key=lambda each: (each.cell, -each.columns * each.rows))


def _families(piles: Sequence[StartingPile], context: RenderContext) -> list[list[Piece]]:
    """The designs that share sheets: those of a deck, and all other cards of one size."""
    decks = context.edition.scenario.decks
    families: dict[tuple[str, float, float], dict[Piece, None]] = {}
    for card in (card for pile in piles for card in pile.pieces):
        deck = card.component if card.component in decks else ""
        families.setdefault((deck, card.width, card.height), {})[card] = None
    return [list(designs) for designs in families.values()]


def _sheet(cards: Sequence[Piece], assets: Assets) -> State:
    first = cards[0]
    grid = grid_for(len(cards), first.width, first.height)
    unique_backs = any(card.back is not first.back for card in cards)
    alone = CardGrid(1, 1, grid_for(1, first.width, first.height).cell)
    backs, back_grid = (cards, grid) if unique_backs else ([first], alone)
    return {
        "FaceURL": assets.add_image(first.component, _image(cards, "front", grid)),
        "BackURL": assets.add_image(first.component, _image(backs, "back", back_grid)),
        "NumWidth": grid.columns,
        "NumHeight": grid.rows,
        "BackIsHidden": True,  # Otherwise the last cell would be what a hidden card shows.
        "UniqueBack": unique_backs,
        "Type": 0,
    }


def _image(cards: Sequence[Piece], side: Side, grid: CardGrid) -> Image.Image:
    width, height = grid.cell
    sheet = Image.new("RGB", (grid.columns * width, grid.rows * height), "white")
    views = (Viewport(drawing_of(card, side), trim_box(card), grid.cell) for card in cards)
    for cell, image in enumerate(rendered(views)):
        row, column = divmod(cell, grid.columns)
        sheet.paste(image, (column * width, row * height))
    return sheet


def _stacked(cards: list[State], pile: StartingPile) -> State:
    if len(cards) == 1:
        return cards[0] | {"Name": "CardCustom"}
    return state_of("DeckCustom", pile.name, pile.advice) | {
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": {key: sheet for card in cards for key, sheet in card["CustomDeck"].items()},
        "ContainedObjects": cards,
        "Hands": False,
    }
