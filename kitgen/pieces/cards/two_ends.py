"""What the two ends of a two-way card show."""

import re

from kitgen import bundled
from kitgen.layout.fields import Fields, Item, field_name
from kitgen.pieces.faces.labelled_values import Values, items_of
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.cards_and_tokens import Card
from kitgen.scenario.model.values import Text

_OF_THE_SECOND_END = re.compile(r"(?i)(.+?)[ _]?(?<!\d)2|reversed[ _]*(.*)")
_PARTS = ("title", "text", "icon", "colour")


def two_ends(card: Card, values: Values, context: RenderContext) -> Fields:
    """`Title 2` or `Reversed text` gives a second end, and `Cost 2` then gives that end a Cost."""
    first, second = dict(values), {}
    parts: dict[str, str] = {}
    for label in values:
        if match := _OF_THE_SECOND_END.fullmatch(label):
            stem = match[1] or match[2] or "text"
            if (part := _part(stem)) and part not in parts:
                parts[part] = first.pop(label)
            elif stem in values:
                second[Text(stem, label.at)] = first.pop(label)
    differ = "title" in parts or "text" in parts
    shown = items_of(first if differ else values, context)
    end = other = Item(card.title, text=card.text, icon=card.icon, cells=shown)
    if differ:
        other = Item(
            parts.get("title", card.title),
            text=parts.get("text", ""),
            icon=parts.get("icon", card.icon),
            cells=items_of(second, context),
            colour=context.colour(parts["colour"]) if "colour" in parts else "",
        )
    return {"piece.ends": (end, other), "piece.ends_differ": differ}


def _part(header: str) -> str:
    name, headers = field_name(header).replace("_", ""), bundled.synonyms("headers")
    return next((part for part in _PARTS if name in headers[part].split()), "")
