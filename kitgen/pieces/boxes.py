"""Somewhere to keep the kit: a tuck box for each deck, and an envelope for the small pieces."""

from collections.abc import Sequence
from math import ceil, sqrt

from kitgen import markup
from kitgen.drawing.geometry import Box, rotation
from kitgen.drawing.piece import Piece
from kitgen.drawing.shapes import Group
from kitgen.pieces.boxes_dress import Dress
from kitgen.pieces.boxes_nets import EnvelopeNet, TuckNet
from kitgen.pieces.livery import PAGE_HEIGHT, PAGE_WIDTH
from kitgen.pieces.studio import Studio
from kitgen.scenario.model.cards import Deck

# Room to spare inside a box, each way, beyond what its own walls take.
PLAY = 1.5
_SHALLOWEST = 6

_SMALL_KINDS = ("counter", "marker", "corner", "standee")
_SMALLEST_POCKET = 90.0, 65.0
_LARGEST_POCKET = 165.0, 112.0
# Loose counters fill an envelope to about this depth, averaged over its face.
_POCKET_DEPTH = 2.0


def draw_boxes(pieces: Sequence[Piece], studio: Studio, thickness: float) -> list[Piece]:
    """Boxes and envelopes for these pieces: several, where one would outgrow a page.

    `thickness` is one finished card's, in millimetres.
    """
    cards: dict[str, list[Piece]] = {deck: [] for deck in studio.edition.scenario.decks}
    for piece in pieces:
        if piece.component in cards:
            cards[piece.component].append(piece)
    boxes = [
        box
        for deck in studio.edition.scenario.decks.values()
        if cards[deck.id]
        for box in _deck_boxes(deck, cards[deck.id], thickness, studio)
    ]
    small = [piece for piece in pieces if piece.kind in _SMALL_KINDS]
    shares = _envelope_shares(small, thickness)
    return boxes + [
        envelope(share, thickness, studio, (index, len(shares)))
        for index, share in enumerate(shares, 1)
    ]


def _deck_boxes(deck: Deck, cards: list[Piece], thickness: float, studio: Studio) -> list[Piece]:
    size = max(card.width for card in cards), max(card.height for card in cards)

    def suits(count: int) -> bool:
        net = _tuck_net(size, count, thickness)
        return net.depth <= net.width and (_on_a_page(net.size) or not _on_a_page(slimmest.size))

    slimmest = _tuck_net(size, 1, thickness)
    most = next((count for count in range(len(cards), 0, -1) if suits(count)), len(cards))
    boxes = ceil(len(cards) / most)
    studio.begin(f"the box of '{markup.plain(deck.title)}'", deck.at)
    colour = studio.colour(deck.back.colour or deck.colour)
    icon = deck.back.icon or deck.icon or studio.edition.scenario.icon
    counts = (len(cards[index::boxes]) for index in range(boxes))
    return [
        tuck_box(deck.title, deck.id, size, count, thickness, colour, icon, studio, (index, boxes))
        for index, count in enumerate(counts, 1)
    ]


def _on_a_page(size: tuple[float, float]) -> bool:
    return min(size) <= PAGE_WIDTH and max(size) <= PAGE_HEIGHT


def _tuck_net(card_size: tuple[float, float], count: int, thickness: float) -> TuckNet:
    """Cards go in short edge first, however they are read."""
    spare = PLAY + thickness
    depth = max(_SHALLOWEST, count * thickness + spare)
    return TuckNet(min(card_size) + spare, max(card_size) + spare, depth)


def tuck_box(
    deck_title: str,
    component: str,
    card_size: tuple[float, float],
    count: int,
    thickness: float,
    colour: str,
    icon: str,
    studio: Studio,
    which: tuple[int, int] = (1, 1),
) -> Piece:
    """A box for `count` cards. `which` says which of how many it is, for a large deck."""
    net, dress = _tuck_net(card_size, count, thickness), Dress(studio, colour)
    cards = studio.words("boxes.cards", count=count)
    if which[1] > 1:
        cards = studio.words("boxes.numbered", cards=cards, box=which[0], boxes=which[1])
    below_notch = net.front._replace(y=net.front.y + net.notch, height=net.height - net.notch)
    shapes = (
        *dress.ground(net.size, net.glued),
        *dress.cover(below_notch, deck_title, icon, cards),
        *dress.cover(net.back, deck_title, icon, cards),
        dress.spine(net.near_side, deck_title, 90),
        dress.spine(net.far_side, deck_title, 270),
        dress.spine(net.lid, deck_title, 180),
        dress.spine(net.bottom, studio.edition.scenario.title, 0),
    )
    title = markup.plain(deck_title)
    return Piece(
        component=f"{component}-box",
        id=f"box-{which[0]}",
        kind="box",
        title=title,
        label=title,
        width=net.size[0],
        height=net.size[1],
        front=Group(shapes),
        mark=(net.back.right - 3, net.back.bottom - 3),
        outline=net.outline,
        folds=net.folds,
        splits=True,
        at=studio.subject_at,
    )


def _bulk(pieces: Sequence[Piece], thickness: float) -> float:
    """The area of envelope that they need."""
    return sum(piece.width * piece.height for piece in pieces) * thickness / _POCKET_DEPTH


def _envelope_shares(pieces: list[Piece], thickness: float) -> list[list[Piece]]:
    count = ceil(_bulk(pieces, thickness) / (_LARGEST_POCKET[0] * _LARGEST_POCKET[1]))
    count = min(count, len(pieces))
    return [pieces[i * len(pieces) // count : (i + 1) * len(pieces) // count] for i in range(count)]


def _envelope_net(pieces: Sequence[Piece], thickness: float) -> EnvelopeNet:
    (least_width, least_height), (most_width, most_height) = _SMALLEST_POCKET, _LARGEST_POCKET
    share = min(1, sqrt(_bulk(pieces, thickness) / (most_width * most_height)))
    longest = max(max(piece.width, piece.height) for piece in pieces)
    widest = max(min(piece.width, piece.height) for piece in pieces)
    return EnvelopeNet(
        max(least_width, share * most_width, longest + 12),
        max(least_height, share * most_height, widest + 12),
    )


def envelope(
    pieces: Sequence[Piece], thickness: float, studio: Studio, which: tuple[int, int] = (1, 1)
) -> Piece:
    """An envelope that holds these pieces, and lists them on its back."""
    scenario, net = studio.edition.scenario, _envelope_net(pieces, thickness)
    studio.begin("the envelope", scenario.at)
    dress = Dress(studio, studio.colour("primary"))
    name = studio.words("boxes.counters")
    if which[1] > 1:
        name = studio.words("boxes.numbered_envelope", envelope=which[0], envelopes=which[1])
    # The back is folded up behind the front, which stands it on its head. The flap hides its top.
    panel = Box(net.back.x + 6, net.back.y + 5, net.width - 12, net.height - net.FLAP + 2)
    contents = Group(tuple(dress.contents(panel, pieces)), rotation(180, panel.centre))
    shapes = (
        *dress.ground(net.size, net.glued),
        *dress.cover(net.front, scenario.title, scenario.icon, name),
        contents,
    )
    return Piece(
        component="counters-envelope",
        id=f"envelope-{which[0]}",
        kind="envelope",
        title=name,
        label=name,
        width=net.size[0],
        height=net.size[1],
        front=Group(shapes),
        mark=(net.front.right - 3, net.front.bottom - 3),
        outline=net.outline,
        holes=(net.slit,),
        folds=net.folds,
        splits=True,
        at=scenario.at,
    )
