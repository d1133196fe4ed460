"""Cards for print on demand: a PNG of each side, at the vendor's own size in pixels."""

from collections import Counter
from collections.abc import Iterable, Iterator
from shutil import copyfile
from typing import NamedTuple

from kitgen.drawing.geometry import Box, rotation
from kitgen.drawing.page import Side
from kitgen.drawing.piece import Piece
from kitgen.drawing.shapes import Group
from kitgen.exports.artwork import filling, trim_box, with_plain_back
from kitgen.exports.export_options import PRINT_DPI, ExportOptions, Omission, TargetResult
from kitgen.exports.file_names import design_names, side_stems
from kitgen.exports.rasterise import Viewport, write_pngs
from kitgen.kit.output_folder import StagedFiles
from kitgen.pieces.catalogue import DrawnKit
from kitgen.problems import KitError, Location, Problem
from kitgen.units import INCH
from kitgen.writers.safe_csv import Cell, csv_text

# A card this near a vendor's size is centred on it: no edge moves by more than half as much.
_NEAR_ENOUGH = 0.7
_SAME = 0.05
_HEADER = "deck", "card", "count", "size", "front", "back"


class VendorSize(NamedTuple):
    """A size of card that a vendor cuts."""

    name: str
    width: float
    height: float
    pixels: tuple[int, int]  # With the bleed.

    def distance(self, card: Piece) -> float:
        short, long = sorted((card.width, card.height))
        return max(abs(short - self.width), abs(long - self.height))

    def __str__(self) -> str:
        return f"{self.width:g}x{self.height:g}mm"


class Vendor(NamedTuple):
    """A company that prints cards from uploaded pictures."""

    name: str
    sizes: tuple[VendorSize, ...]
    pairs_by_name: bool = False  # Its uploader reads each file's side and copies from its name.

    def nearest(self, card: Piece) -> VendorSize:
        return min(self.sizes, key=lambda size: size.distance(card))

    def takes(self, card: Piece) -> bool:
        return self.nearest(card).distance(card) <= _NEAR_ENOUGH


GAME_CRAFTER = Vendor(
    "The Game Crafter",
    (
        VendorSize("poker", 63.5, 88.9, (825, 1125)),
        VendorSize("euro-poker", 63, 88, (825, 1125)),
        VendorSize("bridge", 57.15, 88.9, (750, 1125)),
        VendorSize("tarot", 69.85, 120.65, (900, 1500)),
        VendorSize("mini", 44.45, 63.5, (600, 825)),
        VendorSize("jumbo", 88.9, 139.7, (1125, 1725)),
    ),
    pairs_by_name=True,
)
MAKE_PLAYING_CARDS = Vendor(
    "MakePlayingCards",
    (
        VendorSize("poker", 63.5, 88.9, (822, 1122)),
        VendorSize("standard", 63, 88, (816, 1110)),
        VendorSize("bridge", 57.15, 88.9, (747, 1122)),
        VendorSize("tarot", 69.85, 120.65, (897, 1497)),
        VendorSize("mini", 44.45, 63.5, (597, 822)),
        VendorSize("large", 88.9, 146.05, (1122, 1797)),
    ),
)


def write(
    vendor: Vendor, drawn: DrawnKit, options: ExportOptions, staged: StagedFiles
) -> TargetResult:
    context = drawn.context
    cards = [piece for piece in drawn.pieces if piece.kind.traits.is_card]
    taken = [card for card in cards if vendor.takes(card)]
    misfits = [card for card in cards if not vendor.takes(card)]
    if not taken:
        errors = [Problem("no-such-size", *told) for told in _wrong_sizes(misfits, vendor)]
        message = f"This export is of cards only, and there are none for {vendor.name}."
        nothing = Problem("nothing-to-export", message, context.edition.scenario.at)
        raise KitError(*errors or [nothing])

    counts, colour = Counter(taken), context.colour("")
    _write_cards({with_plain_back(card, colour): n for card, n in counts.items()}, vendor, staged)
    others = [piece for piece in drawn.pieces if not piece.kind.traits.is_card]
    return TargetResult(
        taken,
        [
            Omission(misfits, f"kitgen knows no such size at {vendor.name}"),
            Omission(others, "this export is of cards only; `kitgen build` prints the rest"),
        ],
        list(dict.fromkeys(_notes(taken, vendor))),
        [Problem("no-such-size", *told, "warning") for told in _wrong_sizes(misfits, vendor)],
    )


def _write_cards(counts: dict[Piece, int], vendor: Vendor, staged: StagedFiles) -> None:
    views: dict[str, Viewport] = {}
    first_with: dict[tuple[Group | None, float, float], str] = {}
    repeats: dict[str, str] = {}
    rows: list[tuple[Cell, ...]] = []
    for card, names in (_paired_names if vendor.pairs_by_name else _plain_names)(counts).items():
        size = vendor.nearest(card)
        front, back = (f"{size.name}/{name}.png" for name in names)
        views[front] = _view(card, "front", size)
        # A back that several cards share is drawn once, under however many names.
        source = first_with.setdefault((card.back, card.width, card.height), back)
        if source == back:
            views[back] = _view(card, "back", size)
        else:
            repeats[back] = source
        rows.append((card.title, card.label, counts[card], size.name, front, back))
    write_pngs(views, staged)
    for name, source in repeats.items():
        copyfile(staged.path(source), staged.path(name))
    staged.write_text("counts.csv", csv_text(_HEADER, rows))


def _plain_names(counts: dict[Piece, int]) -> dict[Piece, tuple[str, str]]:
    stems = side_stems(counts)
    return {card: (f"fronts/{front}", f"backs/{back}") for card, (front, back) in stems.items()}


def _paired_names(counts: dict[Piece, int]) -> dict[Piece, tuple[str, str]]:
    """Such as `joker[face]` and `joker[back]`; for three copies, `[face,3]` and `[back,3]`."""
    names = {}
    for card, name in design_names(counts).items():
        copies = f",{counts[card]}" if counts[card] > 1 else ""
        names[card] = f"{name}[face{copies}]", f"{name}[back{copies}]"
    return names


def _view(card: Piece, side: Side, size: VendorSize) -> Viewport:
    centre = trim_box(card).centre
    width, height = (count * INCH / PRINT_DPI for count in size.pixels)
    window = Box.around(centre, width, height)
    if card.width <= card.height:
        return Viewport(filling(card, side, window), window, size.pixels)
    # The sides turn opposite ways, so that their heads meet at the same edge of the card.
    turn = rotation(90 if side == "front" else -90, centre)
    lying = filling(card, side, Box.around(centre, height, width))
    return Viewport(Group((lying,), turn), window, size.pixels)


def _wrong_sizes(cards: Iterable[Piece], vendor: Vendor) -> Iterator[tuple[str, Location]]:
    """What to say of each component, and where."""
    firsts: dict[str, Piece] = {}
    for card in cards:
        firsts.setdefault(card.component, card)
    sizes = ", ".join(f"{size} ({size.name})" for size in vendor.sizes)
    for card in firsts.values():
        message = (
            f"'{card.title}' is {_measures(card)}, and kitgen never stretches a card. For "
            f"{vendor.name} the nearest size is {vendor.nearest(card)}. Give it one of: {sizes}."
        )
        yield message, card.at


def _notes(cards: Iterable[Piece], vendor: Vendor) -> Iterator[str]:
    if vendor.pairs_by_name:
        yield (
            "Upload a folder's files together: their names pair each face with its back, and give "
            "its copies. Check the deck against counts.csv before you order."
        )
    for card in dict.fromkeys(cards):
        size = vendor.nearest(card)
        if size.distance(card) > _SAME:
            yield f"Cards of {_measures(card)} are centred, not stretched, on a cut of {size}."
        if card.back is None:
            yield "Cards with no back have a plain one, in the kit's colour."


def _measures(card: Piece) -> str:
    return f"{round(card.width, 2):g}x{round(card.height, 2):g}mm"
