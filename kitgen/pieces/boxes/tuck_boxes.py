"""A tuck box for a deck: several, where one would outgrow a page."""

from math import ceil

from kitgen import markup
from kitgen.drawing.piece import Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group
from kitgen.pieces.boxes.box_artwork import BoxArtwork
from kitgen.pieces.boxes.nets import TuckNet
from kitgen.pieces.piece_style import PAGE_HEIGHT, PAGE_WIDTH
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.cards_and_tokens import Deck

# Room to spare inside a box, each way, beyond what its own walls take.
PLAY = 1.5
_SHALLOWEST = 6


def deck_boxes(
    deck: Deck, cards: list[Piece], thickness: float, context: RenderContext
) -> list[Piece]:
    size = max(card.width for card in cards), max(card.height for card in cards)

    def suits(count: int) -> bool:
        net = _tuck_net(size, count, thickness)
        return net.depth <= net.width and (_on_a_page(net.size) or not _on_a_page(slimmest.size))

    slimmest = _tuck_net(size, 1, thickness)
    most = next((count for count in range(len(cards), 0, -1) if suits(count)), len(cards))
    boxes = ceil(len(cards) / most)
    context.diagnostics.begin(f"the box of '{markup.plain(deck.title)}'", deck.at)
    colour = context.colour(deck.back.colour or deck.colour)
    icon = deck.back.icon or deck.icon or context.edition.scenario.icon
    counts = (len(cards[index::boxes]) for index in range(boxes))
    return [
        tuck_box(deck.title, deck.id, size, count, thickness, colour, icon, context, (index, boxes))
        for index, count in enumerate(counts, 1)
    ]


def _on_a_page(size: tuple[float, float]) -> bool:
    return min(size) <= PAGE_WIDTH and max(size) <= PAGE_HEIGHT


def _tuck_net(card_size: tuple[float, float], count: int, thickness: float) -> TuckNet:
    """The net for so many cards. They go in short edge first, however they are read."""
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
    context: RenderContext,
    which: tuple[int, int] = (1, 1),
) -> Piece:
    """A box for `count` cards. `which` says which of how many it is, for a large deck."""
    net, artwork = _tuck_net(card_size, count, thickness), BoxArtwork(context, colour)
    cards = context.words("boxes.cards", count=count)
    if which[1] > 1:
        cards = context.words("boxes.numbered", cards=cards, box=which[0], boxes=which[1])
    below_notch = net.front._replace(y=net.front.y + net.notch, height=net.height - net.notch)
    shapes = (
        *artwork.ground(net.size, net.glued),
        *artwork.cover(below_notch, deck_title, icon, cards),
        *artwork.cover(net.back, deck_title, icon, cards),
        artwork.spine(net.near_side, deck_title, 90),
        artwork.spine(net.far_side, deck_title, 270),
        artwork.spine(net.lid, deck_title, 180),
        artwork.spine(net.bottom, context.edition.scenario.title, 0),
    )
    title = markup.plain(deck_title)
    return Piece(
        component=f"{component}-box",
        id=f"box-{which[0]}",
        kind=PieceKind.BOX,
        title=title,
        label=title,
        width=net.size[0],
        height=net.size[1],
        front=Group(shapes),
        mark=(net.back.right - 3, net.back.bottom - 3),
        outline=net.outline,
        folds=net.folds,
        splits=True,
        at=context.diagnostics.subject_at,
    )
