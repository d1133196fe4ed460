"""Lists the cards in a folder of pictures: each front, with its back and its count."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from kitgen.reprint.picture_names import (
    PictureName,
    key_of,
    lettered,
    natural_order,
    parse_name,
    side_of_folder,
)
from kitgen.supported_pictures import PICTURE_SUFFIXES


class PictureCard(NamedTuple):
    """One design."""

    name: str
    front: Path
    back: Path | None
    copies: int


@dataclass
class FolderListing:
    """A folder's cards, and what must be said of how it was read."""

    cards: list[PictureCard] = field(default_factory=list)
    warnings: list[tuple[Path, str]] = field(default_factory=list)


def pictures_in(folder: Path) -> Iterator[Path]:
    """Its own, and those in its folders of fronts and of backs."""
    for path in _in_order(folder):
        if path.is_dir() and side_of_folder(path.name):
            yield from filter(_is_picture, _in_order(path))
        elif _is_picture(path):
            yield path


def list_cards(folder: Path, *, pair: bool = True) -> FolderListing:
    """Without `pair`, every picture is a front."""
    names = {path: _name_of(path, folder) for path in pictures_in(folder)}
    listing = FolderListing()
    if pair:
        _read_letters(names)
        _read_leading_words(names)
    fronts = {path: name for path, name in names.items() if not pair or name.side != "back"}
    backs = {path: name for path, name in names.items() if path not in fronts}
    by_key = {name.key: path for path, name in reversed(backs.items())}
    shared = next((path for path, name in backs.items() if name.is_shared_back), None)
    for path, name in fronts.items():
        back = _back_of(name.key, by_key) or shared
        own_back = backs[back] if back and backs[back].key == name.key else name
        count = next((n for n in (name.copies, own_back.copies) if n is not None), 1)
        listing.cards.append(PictureCard(name.name or path.stem, path, back, count))
    if len(backs) == 1 and not any(card.back for card in listing.cards):
        only = next(iter(backs))
        listing.cards = [card._replace(back=only) for card in listing.cards]
        message = "This is taken as the back of every card. If it is a front, give --pairs none."
        listing.warnings.append((only, message))
    used = {card.back for card in listing.cards}
    for path in (path for path in backs if path not in used):
        message = "This is named as a back, but of no card here, so it is left out. Rename it."
        listing.warnings.append((path, message))
    if bare := [card.front for card in listing.cards if not card.back and any(used)]:
        others = f", nor have {len(bare) - 1} more" if len(bare) > 1 else ""
        message = f"This card has no back{others}. To give them one, add a back.png."
        listing.warnings.append((bare[0], message))
    stems: dict[tuple[Path, str], Path] = {}
    for path in fronts:
        if (first := stems.setdefault((path.parent, path.stem), path)) != path:
            message = f"This and '{first.name}' are both printed. If they are one card, remove one."
            listing.warnings.append((path, message))
    return listing


def _in_order(folder: Path) -> list[Path]:
    return sorted(folder.iterdir(), key=lambda path: natural_order(path.name))


def _is_picture(path: Path) -> bool:
    return path.suffix[1:].lower() in PICTURE_SUFFIXES and not path.name.startswith(".")


def _name_of(path: Path, folder: Path) -> PictureName:
    name = parse_name(path.stem)
    side = side_of_folder(path.parent.name) if path.parent != folder else None
    return name._replace(side=side, is_side_first=False) if side else name


def _read_letters(names: dict[Path, PictureName]) -> None:
    """`01a` and `01b`, or `orc-f` and `orc-b`, are two sides only if every card is so named."""
    plain = [path for path, name in names.items() if not name.side]
    split = {path: found for path in plain if (found := lettered(names[path].name))}
    letters: dict[str, set[str]] = {}
    for name, letter in split.values():
        letters.setdefault(key_of(name), set()).add(letter)
    if len(split) == len(plain) and all(s in ({"a", "b"}, {"f", "b"}) for s in letters.values()):
        for path, (name, letter) in split.items():
            names[path] = PictureName(
                name, "back" if letter == "b" else "front", names[path].copies
            )


def _read_leading_words(names: dict[Path, PictureName]) -> None:
    """`back-alley` is a card of that name, unless it is the back of `alley` or of `alley-1`."""
    fronts = {name.key for name in names.values() if name.side != "back"}
    for path, name in names.items():
        is_front = not any(f"{key} ".startswith(f"{name.key} ") for key in fronts)
        if name.is_side_first and name.side == "back" and is_front and not name.is_shared_back:
            names[path] = PictureName(f"back {name.name}", None, name.copies)


def _back_of(key: str, backs: dict[str, Path]) -> Path | None:
    """Its own; or its group's, as `spell-back` is for `spell-fire` and `spell2`."""
    while key and key not in backs:
        shorter = key.rstrip("0123456789").rstrip()
        key = shorter if shorter != key else key.rpartition(" ")[0]
    return backs.get(key) if key else None
