"""The steps of undo and redo, each of which holds its files as they were before and after."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

from kitgen.editor.atomic_files import Contents

MOST_STEPS = 1_000
MOST_BYTES = 300_000_000


@dataclass(frozen=True)
class UndoStep:
    """One change, by file name. Changes in a row that share a `merge` key become one step."""

    label: str
    before: Mapping[str, Contents]
    after: Mapping[str, Contents]
    merge: str = ""

    @property
    def size(self) -> int:
        return sum(len(each or b"") for each in (*self.before.values(), *self.after.values()))


class History:
    """Two stacks of steps. Taking a step from either means going back to its `before`."""

    def __init__(self) -> None:
        self.undo: list[UndoStep] = []
        self.redo: list[UndoStep] = []

    def record(self, step: UndoStep) -> None:
        last = self.undo[-1] if self.undo and not self.redo else None
        if last and step.merge and step.merge == last.merge and step.before == last.after:
            step = UndoStep(last.label, self.undo.pop().before, step.after, step.merge)
        self.redo.clear()
        if step.before != step.after:
            self.undo.append(step)
        size = sum(each.size for each in self.undo)
        while len(self.undo) > MOST_STEPS or (size > MOST_BYTES and len(self.undo) > 1):
            size -= self.undo.pop(0).size


class Clash(Exception):
    """Two changes touch the same lines."""


class _Hunk(NamedTuple):
    start: int
    end: int
    lines: list[bytes]


def merged(base: Contents, ours: Contents, theirs: Contents) -> Contents:
    """A text with both of two changes to it. Raises Clash if they meet, or are side by side."""
    if theirs in (base, ours):
        return ours
    if base is None or ours is None or theirs is None:
        raise Clash
    lines = base.splitlines(keepends=True)
    hunks = sorted([*_hunks(lines, ours), *_hunks(lines, theirs)], reverse=True)
    later = len(lines) + 1
    for hunk in hunks:
        if hunk.end >= later:
            raise Clash
        lines[hunk.start : hunk.end], later = hunk.lines, hunk.start
    return b"".join(lines)


def _hunks(base: list[bytes], changed: bytes) -> Iterator[_Hunk]:
    lines = changed.splitlines(keepends=True)
    for kind, start, end, first, last in SequenceMatcher(None, base, lines).get_opcodes():
        if kind != "equal":
            yield _Hunk(start, end, lines[first:last])
