"""Turns finished faces into cards, and those into a scenario with a deck for each size."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kitgen import limits
from kitgen.drawing.geometry import Box, Transform, rotation, translation
from kitgen.drawing.piece import BLEED, MARK_SIZE, Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group
from kitgen.problems import KitError, Location, Problem
from kitgen.reprint.card_sizes import size_text
from kitgen.reprint.options import Size
from kitgen.scenario.allowed_folders import Folders
from kitgen.scenario.ids import IdMaker
from kitgen.scenario.model import values
from kitgen.scenario.model.cards_and_tokens import Deck
from kitgen.scenario.model.scenario import FORMAT, Scenario

_UNNOTICED_STRETCH = 0.02


class ReadyMadeCard(NamedTuple):
    """One design, drawn at the size at which it is printed."""

    name: str
    size: Size
    front: Group
    back: Group | None
    copies: int = 1


def fitted(source: Size, turn: int, size: Size) -> tuple[Transform, Box]:
    """What turns a face and fits it in a card; and the card's bleed, in the face's coordinates.

    Nothing is cropped. A face of another shape is centred, with its bleed in the space left.
    """
    width, height = source[::-1] if turn % 180 else source
    across, down = size[0] / width, size[1] / height
    if abs(across / down - 1) > _UNNOTICED_STRETCH:
        across = down = min(across, down)
    onto_card = (
        translation(-source[0] / 2, -source[1] / 2)
        .then(rotation(turn))
        .then(Transform(across, 0, 0, down, size[0] / 2, size[1] / 2))
    )
    return onto_card, rounded(Box(0, 0, *size).inset(-BLEED).under(onto_card.inverse))


def rounded(box: Box) -> Box:
    """So that boxes which differ only by arithmetic are equal."""
    return Box(*(round(length, 3) for length in box))


def scenario_of(path: Path, cards: Sequence[ReadyMadeCard], folders: Folders) -> Scenario:
    """Raises KitError if there are too many cards."""
    at = Location(str(path))
    if (total := sum(card.copies for card in cards)) > limits.PIECES:
        message = (
            f"This is {total:,} cards, and a kit can have {limits.PIECES:,}. Print it in parts."
        )
        raise KitError(Problem("too-big", message, at))
    name = path.resolve().name if path.is_dir() else path.stem
    words = " ".join(name.replace("_", " ").replace("-", " ").split())
    title = words[:1].upper() + words[1:]
    sizes = list(dict.fromkeys(card.size for card in cards))
    deck_ids, decks = IdMaker((), "deck"), []
    for size in sizes:
        deck_id, card_ids = deck_ids.make("cards", 0), IdMaker((), "card")
        deck_title = f"{title}, {size_text(size)}" if len(sizes) > 1 else title
        pieces: list[Piece] = []
        for place, card in enumerate((card for card in cards if card.size == size), 1):
            pieces += card.copies * [
                Piece(
                    component=deck_id,
                    id=card_ids.make(card.name, place),
                    kind=PieceKind.CARD,
                    title=deck_title,
                    label=card.name,
                    width=size[0],
                    height=size[1],
                    front=card.front,
                    back=card.back,
                    own_back=card.back is not None,
                    mark=(size[0] - MARK_SIZE, size[1] - MARK_SIZE),
                    at=at,
                )
            ]
        decks.append(
            Deck(
                at=at,
                id=values.Id(deck_id, at),
                title=values.Verbatim(deck_title, at),
                size=values.Size("{:g}x{:g}mm".format(*size), at),
                ready_made=tuple(pieces),
            )
        )
    return Scenario(
        at=at,
        format=FORMAT,
        title=values.Verbatim(title, at),
        decks={deck.id: deck for deck in decks},
        name=name,
        folders=folders,
    )
