"""Each name in a step, a key or a text must be defined, and be of the kind that is wanted there."""

from collections.abc import Collection, Iterator, Sequence

from kitgen import markup
from kitgen.problems import Location, Problem
from kitgen.rules.checks.formulas import check_rounds_is_known
from kitgen.rules.edition import PARAM_IN_TEXT
from kitgen.rules.namespace import Namespace
from kitgen.scenario.model import steps
from kitgen.scenario.model.aids import Sign
from kitgen.scenario.model.cards_and_tokens import Face, Markers, Unit
from kitgen.scenario.model.maps import Spawn
from kitgen.scenario.model.rule_sections import Variant
from kitgen.scenario.model.values import Text, Verbatim
from kitgen.scenario.scalar_parsing import icon_hint

_ICONS_SHOWN = 20
_Mentioning = Variant | Unit | Sign | Spawn | Markers


def check_mentions(everything: Sequence[object], names: Namespace) -> Iterator[Problem]:
    for part in everything:
        if isinstance(part, Text):
            if "{{" in part and not isinstance(part, Verbatim):
                yield from _in_text(part, names)
        elif isinstance(part, steps.Step):
            from kitgen.rules.steps import rules_for  # A plain list of cards has no use for it.

            yield from rules_for(part).check(names)
        elif isinstance(part, _Mentioning):
            yield from _in_entry(part, names)
    yield from _unknown_icons(everything, names.scenario.folders.icons)


def _unknown_icons(everything: Sequence[object], own: Collection[str]) -> Iterator[Problem]:
    """One warning for each name, where it is first written."""
    texts = [
        part
        for part in everything
        if isinstance(part, Text) and type(part) in (Text, Verbatim) and part.count(":") > 1
    ]
    faces = (part for part in everything if texts and isinstance(part, Face))
    unprinted = {id(text) for face in faces for pair in face.cells.items() for text in pair}
    first: dict[str, Location] = {}
    for text in sorted(texts, key=lambda text: text.at):
        for name in () if id(text) in unprinted else markup.unknown_icons(text, own):
            first.setdefault(name, text.at)
    for shown, (name, at) in enumerate(list(first.items())[:_ICONS_SHOWN], 1):
        more = len(first) - shown if shown == _ICONS_SHOWN else 0
        message = (
            f"There is no icon :{name}:, so it is printed as typed"
            f"{f', as are {more:,} more' if more else ''}. {icon_hint(name, own, ':{}:')}"
        )
        yield Problem("unknown-name", message, at, "warning")


def _in_text(text: Text, names: Namespace) -> Iterator[Problem]:
    cure = "Only a param can stand between {{ }}, as the kit is printed before play."
    for name in dict.fromkeys(PARAM_IN_TEXT.findall(text)):
        if name == "rounds":
            yield from check_rounds_is_known(text.at, names)
        elif name not in names.scenario.variants:
            yield from names.expect(name, ("param",), text.at, cure=cure)


def _in_entry(entry: _Mentioning, names: Namespace) -> Iterator[Problem]:
    match entry:
        case Variant():
            for name in entry.set:
                cure = "A variant can set only params."
                yield from names.expect(name, ("param",), name.at, cure=cure)
        case Unit(shows=name) if name:
            cure = "A card can show a table, a routine, 'round' or 'variants'."
            words = ("round", "variants")
            yield from names.expect(name, ("table", "routine"), name.at, cure=cure, words=words)
        case Sign(deck=name) if name:
            cure = "Signs can match only the cards of a deck."
            yield from names.expect(name, ("deck",), name.at, cure=cure)
        case Markers(under=name) if name:
            cure = "Only the cards of a deck can name hiding places."
            yield from names.expect(name, ("deck",), name.at, cure=cure)
        case Spawn():
            for name in (entry.tile, entry.column):
                cure = "A spawn chart takes its tiles and columns from tables."
                yield from names.expect(name, ("table",), name.at, cure=cure)
