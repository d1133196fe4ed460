"""The fewest changes to a box's keys that put it where it was dropped.

They keep its anchors and its units. An expression is given an offset, or else is replaced only
with the user's consent.
"""

from collections.abc import Iterable
from math import atan2, degrees

from kitgen.drawing.geometry import IDENTITY, Box, Transform
from kitgen.editor.layouts.consent import NeedsConsentError
from kitgen.editor.layouts.lengths import in_unit, is_never_blank, lengthened, with_offset
from kitgen.editor.layouts.placed_boxes import BoxOnFace, Pose
from kitgen.layout.key_readers import Distance

KeyChanges = dict[str, str | None]  # None takes a key away.

ACROSS, DOWN = ("left", "right", "width"), ("top", "bottom", "height")
_ONLY_IN_A_STACK = ("grow", "min_height", "max_width")
_STILL = 0.004  # Millimetres.


class BoxMover:
    """Works out the keys for one box. `u` is the size of 1u."""

    def __init__(self, box: BoxOnFace, u: float, *, may_replace: bool) -> None:
        self.box, self.style, self.u = box, box.drawn.style, u
        self.may_replace = may_replace
        self.changes: KeyChanges = {}
        self.notes: list[str] = []

    def to_pose(self, pose: Pose) -> KeyChanges:
        """Within the box that it is in. Along a stack, only its size can change."""
        seen, old, new = self.box.drawn.area, self.box.drawn.place, pose.area
        if abs(new.width - seen.width) + abs(new.height - seen.height) < _STILL:
            new = old._replace(x=old.x + new.x - seen.x, y=old.y + new.y - seen.y)
        around = self.box.around
        for axis, keys in enumerate((ACROSS, DOWN)):
            start, size, whole = new[axis] - around[axis], new[axis + 2], around[axis + 2]
            moved, grown = new[axis] - old[axis], size - old[axis + 2]
            if self.box.stack != ("across", "down")[axis]:
                self._by_edges(keys, moved, grown, (start, size), whole)
            elif abs(grown) > _STILL:
                self._along_stack(keys[2], size, whole)
        self._turn(pose.angle)
        return self.changes

    def into(self, parent: BoxOnFace | None, pose: Pose) -> KeyChanges:
        """In another box, or on the face itself. It stays put, unless that box arranges its own."""
        self._clear((*ACROSS, *DOWN, *_ONLY_IN_A_STACK))
        upright, angle = pose
        between = self.box.space.then(parent.inner_space.inverse if parent else IDENTITY)
        centred = Box.around(between.apply(upright.centre), upright.width, upright.height)
        pose = Pose(centred, round(angle + _angle_of(between), 3) % 360)
        area, style = pose.area, parent.drawn.style if parent else None
        if style and style.stack == "across":
            self.changes["width"] = in_unit(area.width)
        elif style and style.stack == "down":
            self.changes["height"] = None if self.style.has_own_height else in_unit(area.height)
        elif not (style and style.grid):
            x, y = parent.drawn.inside[:2] if parent else (0, 0)
            lengths = map(in_unit, (area.x - x, area.y - y, area.width, area.height))
            self.changes.update(zip(("left", "top", "width", "height"), lengths, strict=True))
            self._turn(pose.angle)
        return self.changes

    def _by_edges(
        self,
        keys: tuple[str, str, str],
        moved: float,
        grown: float,
        extent: tuple[float, float],
        whole: float,
    ) -> None:
        near, far, length = keys
        has_near, has_far, has_length = (self._value(key) is not None for key in keys)
        if not has_length:
            self._add(near, moved, whole)
            self._add(far, -moved - grown, whole)
            return
        self._add(length, grown, whole)
        if has_near:
            self._add(near, moved, whole)
        elif has_far:
            self._add(far, -moved - grown, whole)
        elif abs(moved + grown / 2) > _STILL:
            # It is centred no longer: hold it to the nearer edge.
            before, after = extent[0], whole - sum(extent)
            key, distance = (near, before) if before <= after else (far, after)
            in_percent = self._written(length).endswith("%") and "{" not in self._written(length)
            self._put(key, in_unit(distance, "%", whole / 100) if in_percent else in_unit(distance))

    def _along_stack(self, length: str, size: float, whole: float) -> None:
        """Give it this size, and take away whatever would let the stack choose another."""
        given = self._value(length)
        self._add(length, size - (given.of(whole) if given else 0), whole)
        flexible = "grow", "min_height" if length == "height" else "max_width"
        if not given or any(map(self._written, flexible)):
            self._clear(flexible)
            self.notes.append(f"'{self.box.name}' now has a fixed {length} in its stack.")

    def _turn(self, angle: float) -> None:
        if abs((angle - self.style.rotate + 180) % 360 - 180) > 0.01:
            short = round((angle + 180) % 360 - 180, 2) if angle % 90 else angle % 360
            self._put("rotate", f"{short:g}" if short else None)

    def _add(self, key: str, change: float, whole: float) -> None:
        if abs(change) <= _STILL:
            return
        written, value = self._written(key), self._value(key)
        if value and "{" in written and is_never_blank(written):
            self.changes[key] = with_offset(written, change)
            self.notes.append(f"Its {key} still follows each piece: {self.changes[key]}")
        elif value and written and "{" not in written:
            self.changes[key] = lengthened(written, change, whole, self.u)
        else:
            self._put(key, in_unit((value.of(whole) if value else 0) + change))

    def _clear(self, keys: Iterable[str]) -> None:
        for key in filter(self._written, keys):
            self._put(key, None)

    def _put(self, key: str, value: str | None) -> None:
        if "{" in (written := self._written(key)) and not self.may_replace:
            raise NeedsConsentError(
                f"The {key} of '{self.box.name}' is worked out for each piece, by {written}. "
                "Make it the same on every piece?",
                "Make it the same",
            )
        self.changes[key] = value

    def _value(self, key: str) -> Distance | None:
        value: Distance | None = getattr(self.style, key)
        return value

    def _written(self, key: str) -> str:
        text = str(getattr(self.style.node, key))
        return "" if text == "none" else text


def _angle_of(turn: Transform) -> float:
    return degrees(atan2(turn.b, turn.a))
