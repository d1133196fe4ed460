"""From a layout's boxes and one piece's fields to the parts that are to be drawn.

A box is worked out once for each set of values that it reads, and its parts are then reused.
"""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

from kitgen.pieces.layouts import limits
from kitgen.pieces.layouts.fields import ITEM_FIELDS, Fields, Item, Unticked, item_fields, printed
from kitgen.pieces.layouts.library import KEYS, Boxes, choices
from kitgen.pieces.layouts.style import Style, readers
from kitgen.pieces.layouts.templates import Template, TooBig, expression, text_template
from kitgen.pieces.studio import Studio
from kitgen.scenario.model.layouts import LayoutBox
from kitgen.scenario.model.values import Verbatim

_CONTENTS = ("text", "icon", "picture")
_EXPRESSIONS = ("if_", "repeat", "optional")
_AXES = (("left", "right", "width"), ("top", "bottom", "height"))
_PLACES = (*_AXES[0], *_AXES[1], "rotate")


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    """A box as it is on one piece."""

    name: Verbatim
    style: Style
    parts: "tuple[Part, ...]"


@dataclass(frozen=True, slots=True, eq=False)
class Plan:
    """A box, with what is the same on every piece read once."""

    name: Verbatim
    box: LayoutBox
    style: Style
    content: str  # Which of text, icon and picture it shows, if any.
    condition: Template | None
    repeat: Template | None
    varying: dict[str, Template]
    plans: "tuple[Plan, ...]"
    names: tuple[str, ...]  # The fields that it and its boxes read.
    values: Callable[[Fields], Hashable]
    bound: dict[Hashable, tuple[tuple[Part, ...], int]] = field(default_factory=dict)


class Planner:
    """Checks a layout's boxes against the fields that there are, for one size of piece."""

    def __init__(self, studio: Studio, unit: float, known: Collection[str]) -> None:
        self.studio = studio
        self.readers = readers(studio.theme, unit)
        self.known = known
        self.boxes_on_face = 0

    def plan(self, boxes: Boxes, stacked: bool = False, repeated: bool = False) -> tuple[Plan, ...]:
        return tuple(self._plan(name, box, stacked, repeated) for name, box in boxes.items())

    def bind(self, plans: tuple[Plan, ...], fields: Fields) -> tuple[Part, ...]:
        parts: tuple[Part, ...] = ()
        for plan in plans:
            key = plan.values(fields)
            if found := plan.bound.get(key):
                self.boxes_on_face += found[1]
            else:
                faults, boxes = len(self.studio.problems), self.boxes_on_face
                found = self._copies(plan, fields), self.boxes_on_face - boxes
                if len(self.studio.problems) == faults:  # Each piece at fault must be named.
                    plan.bound[key] = found
            if self.boxes_on_face > limits.BOXES_ON_A_FACE:
                message = f"One face can have {limits.BOXES_ON_A_FACE:,} boxes. Repeat fewer."
                raise limits.too_big(message, plan.name.at)
            parts += found[0]
        return parts

    def _plan(self, name: Verbatim, box: LayoutBox, stacked: bool, repeated: bool) -> Plan:
        written = {key: text for key in KEYS if (text := getattr(box, key)) not in ("", "none")}
        repeated |= "repeat" in written
        templates = {
            key: template
            for key in written
            if (template := self._template(box, key, repeated)) is not None
        }
        self._check(name, written, templates, stacked)
        plans = self.plan(box.boxes, "stack" in written, repeated)
        read = [name for part in (*templates.values(), *plans) for name in part.names]
        own = ITEM_FIELDS if "repeat" in written else ()
        repeat, condition = templates.pop("repeat", None), templates.pop("if_", None)
        outer = repeat.names if repeat else ()
        names = tuple(dict.fromkeys(name for name in read if name not in own or name in outer))
        fixed = {key: template for key, template in templates.items() if not template.names}
        return Plan(
            name,
            box,
            self._styled(Style(), box, fixed, {}),
            next((key for key in _CONTENTS if key in written), ""),
            condition,
            repeat,
            {key: template for key, template in templates.items() if template.names},
            plans,
            names,
            itemgetter(*names) if names else lambda fields: None,
        )

    def _template(self, box: LayoutBox, key: str, repeated: bool) -> Template | None:
        source = getattr(box, key)
        try:
            template = (expression if key in _EXPRESSIONS else text_template)(str(source))
        except ValueError as error:
            self._report(box, key, error, "syntax")
            return None
        unknown = [
            name
            for name in dict.fromkeys(template.names)
            if name not in self.known or (name in ITEM_FIELDS and not repeated)
        ]
        for name in unknown:
            self.studio.report("unknown-name", self._no_field(name), source)
        return None if unknown else template

    def _no_field(self, name: str) -> str:
        if name in ITEM_FIELDS:
            return f"'{name}' is known only in a box that has repeat, or inside one."
        group = name[: name.find(".") + 1]
        known = [
            other
            for other in self.known
            if other[: other.find(".") + 1] == group and other != "item"
        ]
        return f"There is no field '{name}'. {choices(name, known)}"

    def _check(
        self, name: Verbatim, written: dict[str, str], templates: dict[str, Template], stacked: bool
    ) -> None:
        faults = [
            f"has {', '.join(axis[:2])} and {axis[2]}. Any two of them are enough"
            for axis in _AXES
            if not stacked and all(key in written for key in axis)
        ]
        if sum(key in written for key in _CONTENTS) > 1:
            faults.append("can show only one of text, icon and picture. Give each its own box")
        placed = (name for key in _PLACES if key in templates for name in templates[key].names)
        if "repeat" in written and not stacked and set(placed).isdisjoint(ITEM_FIELDS):
            faults.append("would repeat on one spot. Put it inside a box that has stack: across")
        for fault in faults:
            self.studio.report("bad-value", f"The box '{name}' {fault}.", name)

    def _copies(self, plan: Plan, fields: Fields) -> tuple[Part, ...]:
        if plan.repeat is None:
            return self._part(plan, fields)
        self.boxes_on_face += 1
        try:
            items = _items(plan.repeat.evaluate(fields))
        except ValueError as error:
            self._report(plan.box, "repeat", error, on_piece=True)
            return ()
        return tuple(
            part
            for number, item in enumerate(items, start=1)
            for part in self._part(plan, {**fields, **item_fields(item, number)})
        )

    def _part(self, plan: Plan, fields: Fields) -> tuple[Part, ...]:
        self.boxes_on_face += 1
        try:
            if plan.condition and not plan.condition.evaluate(fields):
                return ()
        except ValueError as error:
            self._report(plan.box, "if_", error, on_piece=True)
            return ()
        style = self._styled(plan.style, plan.box, plan.varying, fields)
        if plan.content and not str.strip(getattr(style, plan.content)):
            return ()
        return (Part(plan.name, style, self.bind(plan.plans, fields)),)

    def _styled(
        self, style: Style, box: LayoutBox, templates: dict[str, Template], fields: Fields
    ) -> Style:
        changes: dict[str, Any] = {}
        for key, template in templates.items():
            try:
                value = template.evaluate(fields)
                if key == "optional":
                    changes[key] = bool(value)
                elif key in _CONTENTS:
                    text = str.__str__(value) if isinstance(value, Unticked) else printed(value)
                    changes[key] = text if fields else Verbatim(text, getattr(box, key).at)
                elif (text := printed(value).strip()) not in ("", "none"):
                    changes[key] = self.readers[key](text)
            except ValueError as error:
                self._report(box, key, error, on_piece=bool(fields))
        return style._replace(**changes) if changes else style

    def _report(
        self,
        box: LayoutBox,
        key: str,
        error: ValueError,
        code: str = "bad-value",
        on_piece: bool = False,
    ) -> None:
        where = f" on {self.studio.subject}" if on_piece else ""
        message = f"The layout's {key.rstrip('_')} can't be used{where}. {error}"
        code = "too-big" if isinstance(error, TooBig) else code
        self.studio.report(code, message, getattr(box, key))


def _items(value: object) -> Collection[Item | str | int]:
    """What a `repeat` runs over: a list's items, or the numbers from 1."""
    if not isinstance(value, tuple):
        text = printed(int(value) if isinstance(value, bool) else value).strip() or "0"
        if not text.removeprefix("-").isdecimal():
            raise ValueError(f"'{text[:40]}' is not a whole number. For a list, add | split.")
        value = range(1, int(text[:12]) + 1)
    if len(value) > limits.COPIES:
        raise TooBig(f"A box can repeat {limits.COPIES} times.")
    return value
