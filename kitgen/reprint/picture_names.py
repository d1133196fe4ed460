"""Reads a picture's file name: which card it is, which side, and how many copies."""

import re
from typing import Literal, NamedTuple

Side = Literal["front", "back"]

_FRONT = "front|fronts|face|obverse|recto|vorne|vorderseite"
_BACK = "back|backs|backside|cardback|rear|reverse|verso|hinten|rueckseite|rückseite"
_GAP = r"[\s_.,\-\[\]()]"
_SIDE = rf"(?P<front>{_FRONT})|(?P<back>{_BACK})"
# `orc-back`, `orc back 2`, `orcBack`, `orc2back`; and then `back-orc`, `back01`.
_SIDE_LAST = re.compile(
    rf"(?:^|{_GAP}|(?<=[0-9])|(?-i:(?<=[a-z])(?=[A-Z])))(?:{_SIDE})(?={_GAP}*[0-9]*{_GAP}*$)", re.I
)
_SIDE_FIRST = re.compile(rf"^{_GAP}*(?:{_SIDE})(?={_GAP}|[0-9])", re.I)
_LETTER = re.compile(rf"(?:{_GAP}|(?<=[0-9]))([abf]){_GAP}*$", re.I)
_COUNTS = (
    re.compile(
        rf"(?:^|{_GAP})([0-9]{{1,4}})[x×](?=$|{_GAP})(?!{_GAP}*[0-9]+{_GAP}*(?:mm|in|px))", re.I
    ),
    re.compile(rf"(?:^|{_GAP})[x×]([0-9]{{1,4}})(?=$|{_GAP})", re.I),
    re.compile(r"(?<=\[face),([0-9]{1,4})(?=\])", re.I),  # The Game Crafter's `orc[face,3]`.
)
_SHARED = ("", "card", "cards", "deck", "default", "common", "shared", "all")


class PictureName(NamedTuple):
    """What a file's name says."""

    name: str  # Without the side or the count.
    side: Side | None
    copies: int | None
    is_side_first: bool = False  # As in `back-alley`, which may well be a front.

    @property
    def key(self) -> str:
        """The same for both sides of one card."""
        return key_of(self.name)

    @property
    def is_shared_back(self) -> bool:
        return self.side == "back" and self.key in _SHARED


def parse_name(stem: str) -> PictureName:
    count = None
    for pattern in _COUNTS:
        if count is None and (match := pattern.search(stem)):
            count, stem = int(match[1]), _without(stem, match)
    for pattern in _SIDE_LAST, _SIDE_FIRST:
        if match := pattern.search(stem):
            side: Side = "back" if match["back"] else "front"
            return PictureName(_tidy(_without(stem, match)), side, count, pattern is _SIDE_FIRST)
    return PictureName(_tidy(stem), None, count)


def lettered(name: str) -> tuple[str, str] | None:
    """For `orc-a` or `01b`, the name without its last letter, and that letter."""
    match = _LETTER.search(name)
    return (_tidy(_without(name, match)), match[1].lower()) if match else None


def side_of_folder(name: str) -> Side | None:
    if re.fullmatch(f"{_FRONT}|faces", name, re.I):
        return "front"
    return "back" if re.fullmatch(_BACK, name, re.I) else None


def key_of(name: str) -> str:
    return " ".join(re.sub(_GAP, " ", name).casefold().split())


def natural_order(name: str) -> list[tuple[int, str]]:
    """So that `card2` comes before `card10`."""
    parts = re.split("([0-9]{1,18})", name.casefold())
    return [(int(part), "") if index % 2 else (0, part) for index, part in enumerate(parts)]


def _without(stem: str, match: re.Match[str]) -> str:
    return f"{stem[: match.start()]} {stem[match.end() :]}".replace(" ]", "]")


def _tidy(name: str) -> str:
    return " ".join(re.sub(r"[_\[\]]|\(\s*\)", " ", name).split()).strip(" -.,()")
