"""Tents that stand on the table and read from both sides."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from kitgen.drawing.geometry import Box, rotation, translation
from kitgen.drawing.outlines import polyline, rectangle
from kitgen.drawing.piece import BLEED, Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group, Shape
from kitgen.layout.fields import Fields
from kitgen.pieces.cards.decks import suit_beside
from kitgen.pieces.lengths_and_counts import already_reported, refusal, sides_of
from kitgen.pieces.piece_style import PAGE_HEIGHT, PAGE_WIDTH, PieceStyle, ground
from kitgen.scenario.model.aids import Sign
from kitgen.scenario.model.values import Id

_NARROWEST, _LOWEST = 40, 20


class TentFace(NamedTuple):
    """What both sides of a tent show."""

    title: str
    icon: str
    picture: str = ""
    rank: str = ""
    suit: str = ""


def signs(aid: Sign, style: PieceStyle) -> Iterator[Piece]:
    context, (width, height) = style.context, sides_of(aid.size)
    if not (_NARROWEST <= width <= PAGE_WIDTH and _LOWEST <= height <= PAGE_HEIGHT / 2):
        message = (
            f"The face of {context.subject} can't be {aid.size}. Choose from "
            f"{_NARROWEST}x{_LOWEST}mm to {PAGE_WIDTH:g}x{PAGE_HEIGHT // 2:g}mm."
        )
        raise refusal("bad-value", message, aid.size, context)
    box = Box(0, 0, width, height)
    if not aid.deck:
        yield tent(aid.id, TentFace(aid.title, aid.icon), aid.text, box, style)
        return
    deck = context.edition.scenario.decks.get(Id(aid.deck))
    if deck is None:
        raise already_reported()
    for card in deck.cards:
        own = replace(style, colour=context.colour(card.colour or aid.colour or deck.colour))
        face = TentFace(card.title, card.icon or aid.icon or deck.icon, card.picture)
        tents: dict[str, Piece] = {}
        for copy in range(context.copies(card.count)):
            rank = card.rank[copy % len(card.rank)] if card.rank else ""
            if rank not in tents:
                ranked = face._replace(rank=rank, suit=suit_beside(rank, deck))
                tents[rank] = tent(card.id, ranked, aid.text, box, own)
            yield tents[rank]


def tent(id_: str, face: TentFace, text: str, box: Box, style: PieceStyle) -> Piece:
    size = box.width, 2 * box.height
    # The face's bleed stops at the fold, where the other face begins.
    clip = rectangle(Box(-BLEED, 0, box.width + 2 * BLEED, box.height + BLEED))
    side = (style.face("sign", (box.width, box.height), _fields(face, text, box, style)),)
    shapes: list[Shape] = [
        ground(size, style.paper),
        Group(side, translation(0, box.height), clip),
        Group(side, rotation(180, box.centre), clip),
    ]
    fold = polyline((0, box.height), (box.width, box.height))
    mark = box.width - 3.2, size[1] - 3.2
    return style.piece(id_, PieceKind.SIGN, size, shapes, mark, label=face.title, folds=(fold,))


def _fields(face: TentFace, text: str, box: Box, style: PieceStyle) -> Fields:
    """What the `sign` layout reads: the face, and the sizes that suit it."""
    has_art = face.icon or face.picture
    art_width = min(box.width * 0.4, box.height * 0.8) if has_art or face.rank else 0
    rank_height = (box.height - 5) * (0.36 if has_art else 1)
    text_height = style.depth(text, box.width - art_width - 5.5, 8)
    return {
        "title": face.title,
        "text": text,
        "icon": face.icon,
        "picture": face.picture,
        "piece.rank": face.rank,
        "piece.suit": face.suit,
        "piece.rank_size": min(rank_height * 2.3, (art_width - 5) * (1.5 if face.suit else 3)),
        "piece.art_width": art_width,
        "piece.text_height": min(text_height, (box.height - 7.3) * 0.6),
    }
