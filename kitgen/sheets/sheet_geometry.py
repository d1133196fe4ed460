"""Where everything on a sheet is drawn. Sheets with the same slots share it, marks and all."""

from typing import NamedTuple

from kitgen.drawing.geometry import Box, Transform
from kitgen.drawing.outlines import Outline, rectangle, transformed
from kitgen.drawing.piece import BLEED
from kitgen.drawing.shapes import Shape
from kitgen.sheets import marks
from kitgen.sheets.backs import behind, front_room, turned_over
from kitgen.sheets.bleed import bleed_boxes
from kitgen.sheets.footer_position import (
    FOOTER_HEIGHT,
    FooterPosition,
    leaving_footer,
    place_footer,
)
from kitgen.sheets.print_options import PrintOptions
from kitgen.sheets.sheet import Fold, Slot, Slots, SplitPart, occupied_box
from kitgen.sheets.split_pieces import MARK_ROOM

# How far above a part its label starts, beyond its marks, where there is room.
_LABEL_RISE = 5


class SidePosition(NamedTuple):
    """Where one side of a piece is drawn."""

    box: Box
    transform: Transform
    rotation: int
    clip: Outline  # Its box with the bleed, in the coordinates of that side.
    bleed: float | None  # How far to grow its outline, if that is the clip instead.


class SheetGeometry(NamedTuple):
    """The positions of the pieces, marks and footers on both sides of a sheet."""

    fronts: tuple[SidePosition, ...]
    backs: tuple[SidePosition, ...]
    marks: tuple[Shape, ...]
    footer: FooterPosition | None
    back_footer: FooterPosition | None
    label: Box | None  # For the name of a part.
    straight_cuts: int


def sheet_geometry(
    slots: Slots, fold: Fold | None, part: SplitPart | None, printing: PrintOptions
) -> SheetGeometry:
    paper, frame = printing.paper, printing.frame
    bleed = 0 if part else _most_bleed(printing)
    room, mirror = front_room(printing, fold), behind(printing, fold)
    bled = bled_backs = bleed_boxes(slots, room, bleed, "front")
    if len({slot.backed for slot in slots}) > 1:
        bled_backs = bleed_boxes(slots, room, bleed, "back")
    if not part:
        front, back = _bleed_rooms(slots, bled, bled_backs, fold, printing)
        bled = bled if front == room else bleed_boxes(slots, front, bleed, "front")
        bled_backs = bled_backs if back == room else bleed_boxes(slots, back, bleed, "back")
    fronts = tuple(_position(*each, part) for each in zip(slots, bled, strict=True))
    backs = tuple(_position(*each, part, mirror) for each in zip(slots, bled_backs, strict=True))

    art, back_art = Box.holding(bled), Box.holding(bled_backs).under(mirror)
    art = art.inset(-MARK_ROOM) if part else art
    label_top = max(frame.y, art.y - _LABEL_RISE)
    label = Box(frame.x, label_top, frame.width, FOOTER_HEIGHT) if part else None
    others = [label] if label else [back_art] if fold else []
    footer = place_footer(Box.holding([art, *others]), printing)
    square = [slot.box for slot in slots if not slot.shaped]
    shaped = [slot.box for slot in slots if slot.shaped]
    others += shaped + ([footer.box] if footer else [])
    if printing.marks == "outside":
        others += marks.art_to_avoid([slot.box for slot in slots], bled)
    page = Box(0, 0, paper.width, paper.height)
    lines: list[Shape] = [
        marks.join_marks(part, fronts[0].transform, printing)
        if part
        else marks.cut_marks(square, others, page, printing)
    ]
    if edged := [slot.box for slot in slots if slot.edged]:
        lines.insert(0, marks.edges(edged, printing))
    if fold:
        lines.append(marks.centre_line(fold, frame, footer.box if footer else None))
    back_footer, cuts = place_footer(back_art, printing), marks.count_cuts(square, shaped)
    return SheetGeometry(fronts, backs, tuple(lines), footer, back_footer, label, cuts)


def _bleed_rooms(
    slots: Slots, fronts: list[Box], backs: list[Box], fold: Fold | None, printing: PrintOptions
) -> tuple[Box, Box]:
    """The room that footers leave for the fronts' bleed and the backs', as seen from the front."""
    room, mirror = front_room(printing, fold), behind(printing, fold)
    taken, art, back_art = occupied_box(slots, printing.gap), *map(Box.holding, (fronts, backs))
    if fold:  # The halves mirror each other, and share one footer.
        taken = Box.holding([taken, taken.under(mirror)])
        art = Box.holding([art, back_art.under(mirror)])
        front = leaving_footer(room, taken, art, printing, fold)
        return front, front
    page, taken_there, art_there = (box.under(mirror) for box in (room, taken, back_art))
    back = leaving_footer(page, taken_there, art_there, printing)
    front = leaving_footer(room, taken, art, printing)
    return front, room if back == page else back.under(mirror.inverse)


def _most_bleed(printing: PrintOptions) -> float:
    bleed = BLEED if printing.bleed is None else printing.bleed
    # Low ink outlines each background, and that line would be taken for a cut.
    return min(bleed, BLEED - 0.3) if printing.ink == "low" else bleed


def _position(
    slot: Slot, bled: Box, part: SplitPart | None, mirror: Transform | None = None
) -> SidePosition:
    """The position of a front; or, given the `mirror` from fronts to backs, of a back."""
    box, transform = slot.box, slot.transform(part)
    if mirror:
        width = part.whole_width if part else box.height if slot.turned else box.width
        transform = turned_over(width).then(transform).then(mirror)
        box, bled = box.under(mirror), bled.under(mirror)
    bleed = round(box.x - bled.x, 3) if slot.shaped else None
    turns = {(1, 0): 0, (0, 1): 90, (-1, 0): 180, (0, -1): 270}
    rotation = turns[round(transform.a), round(transform.b)]
    if slot.clip:
        on_page = transformed(slot.clip, mirror) if mirror else slot.clip
        return SidePosition(box, transform, rotation, transformed(on_page, transform.inverse), None)
    return SidePosition(box, transform, rotation, rectangle(bled.under(transform.inverse)), bleed)
