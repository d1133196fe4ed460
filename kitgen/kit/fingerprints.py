"""A piece's fingerprint: a checksum of all that is printed on it, the same from run to run."""

import marshal
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from hashlib import blake2b
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from kitgen.drawing.fonts import Font
from kitgen.drawing.geometry import IDENTITY
from kitgen.drawing.piece import Piece
from kitgen.drawing.shapes import Glyphs, Group, Shape
from kitgen.drawing.text_shaping import Word

if TYPE_CHECKING:
    from kitgen.drawing.pdf_pages import CopiedPdf
    from kitgen.drawing.picture_files import PictureFile

_PLAIN = frozenset((str, float, int, bool, bytes, type(None)))
_MARSHAL_VERSION = 2  # Later ones write a shared value differently from its copy.


@cache
def _all_fields(kind: Any, *left_out: str) -> Callable[[object], tuple[object, ...]]:
    return attrgetter(*(each.name for each in fields(kind) if each.name not in left_out))


_group_settings = _all_fields(Group, "shapes", "transform", "text", "source")
_BARE = _group_settings(Group(()))


class _WordChecksums(dict[Word, bytes]):
    def __missing__(self, word: Word) -> bytes:
        self[word] = _checksum(str(word.text), word.width, word.level)
        return self[word]


class Fingerprinter:
    """Works out fingerprints, and what drawings share only once."""

    def __init__(self) -> None:
        self._summaries: dict[Shape, list[object]] = {}
        self._words = _WordChecksums()
        self._font, self._picture = cache(_of_font), cache(_of_picture)

    def fingerprint(self, piece: Piece) -> str:
        sides = [
            side and (self._summaries.get(side) or self._summary(side))
            for side in (piece.front, piece.back)
        ]
        cut = piece.width, piece.height, piece.outline, piece.holes, piece.folds, piece.stock
        return _checksum(sides, self._plain(cut)).hex()

    def _summary(self, group: Group) -> list[object]:
        """All that the group prints, in types that marshal can write."""
        summary: list[object] = []
        known, checksum_of = self._summaries, self._words.__getitem__
        for each in group.shapes:
            if type(each) is Glyphs:
                font, words = self._font(each.font), b"".join(map(checksum_of, each.words))
                summary += font, words, each.size, each.x, each.y, str(each.colour), each.hidden
            elif type(each) is Group:
                summary += known.get(each) or self._summary(each)
            else:
                summary += known.get(each) or known.setdefault(each, [_checksum(self._plain(each))])
        # A bare group prints the same as its shapes, and is made or not by what came before.
        if (settings := _group_settings(group)) != _BARE:
            summary = [_checksum(summary, self._plain(settings))]
        if group.transform != IDENTITY:
            moved = *group.transform, summary
            # Text is short, and seldom shared. Anything else may hold a whole map.
            summary = [moved if group.text else _checksum(moved)]
        known[group] = summary
        return summary

    def _plain(self, value: Any) -> object:
        """The value in types that marshal can write."""
        if isinstance(value, tuple):
            if value and type(value[0]) is tuple:  # An outline is quicker taken whole.
                with suppress(ValueError):
                    return _bytes(value)
            return [part if type(part) in _PLAIN else self._plain(part) for part in value]
        if isinstance(value, str):
            return str(value)
        kind: type = type(value)
        if kind.__name__ == "PictureFile":  # By name, as a kit with no pictures never imports it.
            return self._picture(value)
        if is_dataclass(kind):
            return kind.__name__, self._plain(_all_fields(kind)(value))
        return repr(value)


def _bytes(*parts: Any) -> bytes:
    return marshal.dumps(parts, _MARSHAL_VERSION)


def _checksum(*parts: object) -> bytes:
    return blake2b(_bytes(*parts), digest_size=10).digest()


def _of_font(font: Font) -> bytes:
    file = font.path.name, font.path.stat().st_size, font.index
    return _checksum(*file, font.weight, font.thickened, font.slanted)


def _of_picture(file: "PictureFile") -> bytes:
    if file.page:
        return _checksum(file.page.number, _of_pdf(file.page.pdf))
    return _checksum(None, file.source.read_bytes())


@lru_cache(maxsize=2)  # A file of fronts, and one of backs.
def _of_pdf(pdf: "CopiedPdf") -> bytes:
    return _checksum(pdf.path.read_bytes())
