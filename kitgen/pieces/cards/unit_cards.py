"""Stat, behaviour and briefing cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kitgen import markup
from kitgen.drawing.piece import Piece
from kitgen.layout.fields import Fields, Item
from kitgen.pieces.cards.unit_rules import (
    numbered,
    round_items,
    routine_items,
    rule_items,
    table_items,
)
from kitgen.pieces.faces.labelled_values import ValueDisplay
from kitgen.pieces.faces.renderer import SMALLEST_CARD, FaceRenderer, checked_size, default_back
from kitgen.pieces.faces.row_fields import FaceContent
from kitgen.problems import suggest
from kitgen.rendering.context import RenderContext
from kitgen.rules.wording.step_lists import word_dice
from kitgen.rules.wording.variants import word_variant_params
from kitgen.scenario.model.cards_and_tokens import Face, Side, Unit
from kitgen.scenario.model.values import Icon, Id, Text

_VARIANT_ICON = Icon("choice")
# Art keeps a card with little to say from being half empty.
_PLAIN_ICON = Icon("scroll-unfurled")


def draw_unit(unit: Unit, context: RenderContext) -> Iterator[Piece]:
    unit = _with_rules_applied(unit, context)
    size = checked_size(unit.size, SMALLEST_CARD, context)
    faces = FaceRenderer(unit, size, filter(None, (Side(fields=unit.stats), unit.back)), context)
    title, copies = markup.plain(unit.title), context.copies(unit.count)
    values = ValueDisplay.of([unit.stats], size[0], context).fields(unit.stats, has_art=True)
    context.diagnostics.begin(f"the back of '{title}'", unit.at)
    back = None
    if unit.back:
        row = Face(id=unit.id, count=unit.count, flavour=unit.flavour, fields=unit.stats)
        back = faces.card_back(default_back(unit.back, unit, context), row)
    emblem = context.edition.scenario.icon or _PLAIN_ICON
    for card, rules in unit_cards(unit, context) if copies else ():
        name = markup.plain(card.title)
        context.diagnostics.begin(f"the card '{name}'", card.at)
        side = Face(
            id=card.id,
            count=unit.count,
            title=card.title,
            text=card.text,
            flavour=card.flavour,
            icon=card.icon if card.icon or card.picture else emblem,
            picture=card.picture,
            colour=card.colour,
            fields=unit.stats,
        )
        fields = {
            **values,
            "piece.subtitle": card.subtitle,
            "piece.footer": context.edition.scenario.title,
            "piece.rules": tuple(rules),
            "piece.label_width": _label_width(rules),
        }
        content = FaceContent(side, unit.layout or "unit", fields, side)
        front = faces.draw(_as_grid(content, unit, faces) or content)
        yield from [faces.card(card.id, front, back, label=name, at=card.at)] * copies


def _as_grid(content: FaceContent, unit: Unit, faces: FaceRenderer) -> FaceContent | None:
    """The card with its table as a grid. None if it stays a list, as one does that won't fit."""
    context = faces.context
    table = context.edition.scenario.tables.get(Id(unit.shows))
    if not (table and "piece.table" in faces.reads(content)):
        return None
    if not table.is_grid and "piece.rules" in faces.reads(content):
        return None
    rules = rule_items(unit.rules, context.words)
    rules = numbered(rules) if unit.numbered else rules
    more: Fields = {
        "piece.table": table.id,
        "piece.rules": tuple(rules),
        "piece.label_width": _label_width(rules),
    }
    grid = content._replace(more={**content.more, **more})
    if table.grid or "piece.rules" not in faces.reads(content):
        return grid
    return grid if faces.fits(grid) or not faces.fits(content) else None


def _with_rules_applied(unit: Unit, context: RenderContext) -> Unit:
    """The unit with the stats that its rules set, and only the rules that have words to print."""
    stats = dict(unit.stats)
    for rule in unit.rules:
        if not (rule.title or rule.text or rule.stats):
            context.diagnostics.report(
                "bad-value", "This rule says nothing. Give it 'text' or 'stats'.", rule
            )
        for label, value in rule.stats.items():
            if label in stats:
                stats[label] = value
            else:
                hint = suggest(label, stats) if stats else "List it under the unit's own stats too."
                message = f"{markup.plain(unit.title)} has no stat '{label}' to change. {hint}"
                context.diagnostics.report("unknown-name", message, label)
    return replace(unit, stats=stats, rules=tuple(r for r in unit.rules if r.title or r.text))


def unit_cards(unit: Unit, context: RenderContext) -> Iterator[tuple[Unit, list[Item]]]:
    """Each card that the unit makes, with its rows."""
    scenario, words = context.edition.scenario, context.words
    rules = rule_items(unit.rules, words)
    rules = numbered(rules) if unit.numbered else rules
    if unit.shows == "variants":
        yield from ((card, rules) for card in _variant_cards(unit, context))
    elif unit.shows == "round":
        yield unit, [*round_items(context), *rules]
    elif table := scenario.tables.get(Id(unit.shows)):
        roll = words("cards.roll", dice=word_dice(table.dice, context.edition, words))
        # The dice are always named, whatever else the card says.
        subtitle = words("cards.table_subtitle", roll=roll, subtitle=unit.subtitle)
        card = replace(
            unit,
            subtitle=Text(subtitle if unit.subtitle else roll),
            text=unit.text or table.text,
            icon=unit.icon or table.icon,
            colour=unit.colour or table.colour,
        )
        yield card, [*table_items(table, context), *rules]
    elif routine := scenario.routines.get(Id(unit.shows)):
        card = replace(unit, text=unit.text or routine.when)
        yield card, [*routine_items(routine, context), *rules]
    else:
        yield unit, rules


def _variant_cards(unit: Unit, context: RenderContext) -> Iterator[Unit]:
    variants = context.edition.scenario.variants
    for number, variant in enumerate(variants.values(), start=1):
        phrase = "cards.variant_in_play" if context.edition.values[variant.id] else "cards.variant"
        sets = word_variant_params(variant, context.edition, context.words)
        yield replace(
            unit,
            at=variant.at,
            id=variant.id,
            title=variant.title,
            subtitle=unit.subtitle
            or Text(context.words(phrase, number=number, total=len(variants))),
            text=Text("\n\n".join(filter(None, (variant.text, sets, unit.text)))),
            icon=variant.icon or unit.icon or _VARIANT_ICON,
            colour=variant.colour or unit.colour,
        )


def _label_width(rules: Sequence[Item]) -> str:
    """Wide enough for the longest result or number, so that the rows line up."""
    letters = min(12, max((len(rule.label) for rule in rules), default=0))
    return f"{1 + letters * 1.0:g}mm + {4 + letters * 1.4:g}u"
