"""The changes that the canvas, the layers and the inspector ask for."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from kitgen.drawing.geometry import Box
from kitgen.editing.operations import EditError, checked_text
from kitgen.editor.layouts.box_trees import FIELD_OF_KEY, children, paths, unused_name
from kitgen.editor.layouts.consent import NeedsConsentError
from kitgen.editor.layouts.placed_boxes import BoxOnFace, FaceBoxes, Pose
from kitgen.editor.layouts.placing import ACROSS, DOWN, BoxMover, KeyChanges
from kitgen.editor.layouts.written_layout import Written, WrittenLayout, position_of
from kitgen.editor.routes import BadRequest

_HIDDEN = re.compile(r"false(?: and \((.*)\))?", re.S)
_COPY_OFFSET = 2
_LONGEST_NAME = 60


class BoxChanges:
    """Makes changes to a layout, as one of its faces shows it."""

    def __init__(self, layout: WrittenLayout, face: FaceBoxes, *, agreed: bool) -> None:
        self.layout, self.face, self.agreed = layout, face, agreed
        self.notes: list[str] = []
        self.made: list[str] = []  # The names that are new.
        layout.may_write_out = agreed

    def make(self, change: Mapping[str, Any]) -> None:
        """Raises EditError, KitError or NeedsConsentError."""
        match change:
            case {"op": "place", "box": str(name), "pose": pose}:
                self._place(self._drawn(name, change), _pose(pose))
            case {"op": "free", "box": str(name), "pose": pose}:
                self._free(self._drawn(name, change), _pose(pose))
            case {"op": "set", "box": str(name), "keys": dict(keys)}:
                self._set(name, _keys(keys))
            case {"op": "hide", "box": str(name), "hidden": bool(hidden)}:
                self._hide(name, hidden)
            case {"op": "add", "box": str(name), "keys": dict(keys), "parent": str() | None}:
                box = {key: value for key, value in _keys(keys).items() if value}
                self.made.append(unused_name(_name(name), paths(self.layout.whole)))
                self.layout.add(self.made[-1], box, change["parent"], None)
            case {"op": "move", "box": str(name), "parent": str() | None, "before": str() | None}:
                self._move(name, change["parent"], change["before"])
            case {"op": "rename", "box": str(name), "to": str(new)}:
                self.layout.rename(name, _name(new))
                self.made.append(_name(new))
            case {"op": "duplicate", "box": str(name)}:
                self._duplicate(name)
            case {"op": "remove", "box": str(name)}:
                self.layout.remove(name)
            case _:
                raise BadRequest("changes")

    def _place(self, box: BoxOnFace, pose: Pose) -> None:
        mover = self._mover(box)
        self.layout.set_keys(box.name, mover.to_pose(pose))
        self.notes += mover.notes

    def _free(self, box: BoxOnFace, pose: Pose) -> None:
        """Takes it out of its stack, to lie over everything on the pieces that showed it."""
        for each in (box, *box.ancestors):
            is_grid = each is not box and each.drawn.style.grid
            if is_grid or "repeat" in self.layout.box(each.name):
                raise EditError(
                    f"'{each.name}' is drawn several times over, so '{box.name}' has no one place. "
                    "Move the box around it instead."
                )
        shown_if = [self.layout.box(each.name).get("if") for each in (*box.ancestors[::-1], box)]
        tests = [_unbraced(test) for test in shown_if if test]
        keys = self._mover(box).into(None, pose)
        if any(shown_if[:-1]):
            keys["if"] = " and ".join(f"({test})" for test in tests) if tests[1:] else tests[0]
        self.layout.set_keys(box.name, keys)
        self.layout.move(box.name, None, None)

    def _set(self, name: str, keys: KeyChanges) -> None:
        """Of three keys along one axis, a far edge that was not just given makes way."""
        whole = self.layout.whole
        parent = position_of(whole, name)[0]
        after = {**self.layout.box(name), **keys}
        if not (parent and "stack" in self.layout.box(parent)):
            for near, far, length in (ACROSS, DOWN):
                spare = [key for key in (far, near, length) if key not in keys]
                if all(map(after.get, (near, far, length))) and len(spare) in (1, 2):
                    key = next((key for key in spare if "{" not in after[key]), None)
                    keys |= {key: None} if key else {}
        self.layout.set_keys(name, keys)

    def _hide(self, name: str, hidden: bool) -> None:
        test = self.layout.box(name).get("if", "")
        if (was := _HIDDEN.fullmatch(test)) and not hidden:
            self.layout.set_keys(name, {"if": was[1]})
        elif hidden and not was:
            test = _unbraced(test)
            self.layout.set_keys(name, {"if": f"false and ({test})" if test else "false"})

    def _move(self, name: str, parent: str | None, before: str | None) -> None:
        box, holder = self.face.find(name), self.face.find(parent) if parent else None
        is_nested_anew = parent != position_of(self.layout.whole, name)[0]
        self.layout.move(name, parent, before)
        if box and is_nested_anew and (holder or not parent):
            self.layout.set_keys(name, self._mover(box).into(holder, box.pose))

    def _duplicate(self, name: str) -> None:
        taken = set(paths(self.layout.whole))

        def renamed(name: str, box: Written) -> tuple[str, Written]:
            taken.add(new := unused_name(name, taken))
            inner = dict(renamed(*each) for each in children(box).items())
            return new, {**box, **({"boxes": inner} if inner else {})}

        new, copy = renamed(name, self.layout.box(name))
        if (drawn := self.face.find(name)) and not drawn.stack:
            (x, y, width, height), angle = drawn.pose
            beside = Pose(Box(x + _COPY_OFFSET, y + _COPY_OFFSET, width, height), angle)
            with suppress(NeedsConsentError):  # Then the copy lies just over it.
                copy |= self._mover(drawn).to_pose(beside)
        self.layout.add(new, copy, *position_of(self.layout.whole, name))
        self.made.append(new)

    def _mover(self, box: BoxOnFace) -> BoxMover:
        return BoxMover(box, self.face.unit, may_replace=self.agreed)

    def _drawn(self, name: str, change: Mapping[str, Any]) -> BoxOnFace:
        copy = change.get("copy")
        if box := self.face.find(name, max(0, copy) if isinstance(copy, int) else 0):
            return box
        raise EditError(f"The box '{name}' is not on this piece. Choose a piece that shows it.")


def is_hidden(test: str) -> bool:
    """Whether a box's `if` is the one that hiding gives it."""
    return bool(_HIDDEN.fullmatch(test))


def _unbraced(test: str) -> str:
    return test.strip().removeprefix("{{").removesuffix("}}").strip()


def _pose(given: Any) -> Pose:
    numbers = given if isinstance(given, list) and len(given) == 5 else [None]
    if not all(isinstance(each, int | float) and abs(each) < 1e5 for each in numbers):
        raise BadRequest("pose")
    return Pose(Box(*given[:4]), round(given[4], 2) % 360)


def _keys(given: Mapping[str, Any]) -> KeyChanges:
    if not all(key in FIELD_OF_KEY and isinstance(v, str | None) for key, v in given.items()):
        raise BadRequest("keys")
    texts = {key: checked_text(value or "").strip() for key, value in given.items()}
    return {key: None if text in ("", "none") else text for key, text in texts.items()}


def _name(given: str) -> str:
    if name := "_".join(re.findall(r"\w+", given))[:_LONGEST_NAME]:
        return name
    raise EditError("A box's name needs a letter or a digit.")
