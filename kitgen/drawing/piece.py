"""One thing to cut out."""

from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Literal

from kitgen.drawing.geometry import Point
from kitgen.drawing.outlines import Outline
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group
from kitgen.frozen import frozen
from kitgen.problems import NOWHERE, Location

if TYPE_CHECKING:
    from kitgen.drawing.solid import Solid

Stock = Literal["paper", "card", "transparency"]

# How far a piece's ground runs past its cut. Print shops ask for an eighth of an inch.
BLEED = 3.175
# The width of the spot that a piece leaves clear for a game night's table mark.
MARK_SIZE = 3.2


@frozen
class Piece:
    """An outline, a size and its faces. Copies are the same object, listed again.

    Its origin is the top left of its trimmed box. Each side is drawn as it is seen, upright when
    the piece is turned over left to right, with its ground running `BLEED` past the box all round.
    Whoever places it clips it.
    """

    _: KW_ONLY
    component: str
    id: str
    kind: PieceKind
    title: str  # The component's printed name, as plain text.
    width: float
    height: float
    front: Group
    back: Group | None = None
    mark: Point  # The centre of the spot for the table mark, on the front.
    outline: Outline | None = None  # The cut, where it is not the whole box.
    can_be_square: bool = False  # Its outline is only for looks, and its box would do as well.
    holes: tuple[Outline, ...] = ()
    folds: tuple[Outline, ...] = ()
    solid: "Solid | None" = None  # The die that it makes, or is stuck on.
    stock: Stock = "card"
    hidden: bool = False  # Its back must not give it away.
    own_back: bool = False  # Its back shows something of its own, such as an answer.
    splits: bool = False  # It may be spread over pages, if it is larger than one.
    label: str = ""  # This piece's own name, as plain text.
    continuation: int = 0  # 1 on the second card of a long one, and so on. It has the first's id.
    table: int = 0  # Its table at a game night, from 1.
    at: Location = NOWHERE
