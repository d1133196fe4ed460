"""Finds pieces by their names and by the words that are printed on them."""

import unicodedata
from collections.abc import Iterable, Iterator

from kitgen.drawing.piece import Piece
from kitgen.drawing.shapes import Glyphs, Group, Shape


def matching(pieces: Iterable[Piece], search: str) -> list[Piece]:
    """Those that have every word of the search. Capitals and accents make no difference."""
    wanted = _folded(search).split()
    if not wanted:
        return list(pieces)
    texts = ((piece, _folded(" ".join(_words_of(piece)))) for piece in pieces)
    return [piece for piece, text in texts if all(word in text for word in wanted)]


def _words_of(piece: Piece) -> Iterator[str]:
    yield from (piece.label, piece.title, f"{piece.component}.{piece.id}")
    yield from _printed(piece.front)
    if piece.back and piece.own_back:
        yield from _printed(piece.back)


def _printed(shape: Shape) -> Iterator[str]:
    if isinstance(shape, Glyphs):
        yield "".join(word.text for word in shape.words)
    elif isinstance(shape, Group):
        for each in shape.shapes:
            yield from _printed(each)


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
