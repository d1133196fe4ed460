"""Picks the pieces to reprint."""

from collections.abc import Sequence

from kitgen.drawing.piece import Piece
from kitgen.problems import OptionError, suggest


def selected(pieces: tuple[Piece, ...], only: Sequence[str]) -> tuple[Piece, ...]:
    """Those named as COMPONENT or COMPONENT.ID; all, if none is named."""
    if not only:
        return pieces
    known = names_in(pieces)
    for name in only:
        if name not in known:
            alike = [other for other in known if ("." in other) == ("." in name)]
            raise OptionError(f"The kit has no '{name}'. {suggest(name, alike, most=30)}")
    return tuple(piece for piece in pieces if not _names(piece).isdisjoint(only))


def names_in(pieces: Sequence[Piece]) -> set[str]:
    """All that `selected` takes."""
    return {name for piece in pieces for name in _names(piece)}


def _names(piece: Piece) -> set[str]:
    """A side's own, such as `red.score`, is also among those of plain `score`."""
    components = piece.component, piece.component.rpartition(".")[2]
    return {name for component in components for name in (component, f"{component}.{piece.id}")}
