"""The names and colours that a form offers, from the game as it now is."""

from collections.abc import Iterable, Iterator
from functools import cache

from kitgen import bundled, units
from kitgen.drawing.system_fonts import fonts_in
from kitgen.editor.routes import ApiRequest, get
from kitgen.editor.session import Session
from kitgen.preview.piece_gallery import Json
from kitgen.rendering.themes import built_in_themes, load_theme
from kitgen.rules.namespace import RULE_SECTIONS
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.values import Id

_MOST = 300
_NUMBERS = "tracks vars params asks variants"
# What each key names. One that isn't here is a plain field.
_NAMED_BY = {
    "draw": "decks piles",
    "reveal": "markers",
    "put_back": "cards",
    "shuffle": "decks markers",
    "deal": "decks markers piles",
    "to": "piles",
    "play": "held",
    "discard": "piles held",
    "remove": "cards",
    "roll": "tables",
    "turn": "dials",
    "set": "tracks vars",
    "add": "tracks vars",
    "ask": "asks",
    "use": "routines",
    "end": "endings",
    "of": "decks markers",
    "under": "decks",
    "deck": "decks",
    "tile": "tables",
    "column": "tables",
    "shows": "tables routines",
    "layout": "layouts",
    "base": "themes",
    "Variant.set": "params",
    "formula": f"{_NUMBERS} decks tables dials cards effects",
    "amount": "params variants",
    "size": "sizes",
    "colours": "colours",
    **dict.fromkeys(("regular", "bold", "italic", "bold_italic", "fallback"), "fonts"),
}


@get("forms/suggestions")
def suggestions(session: Session, _: ApiRequest) -> Json:
    with session.lock:
        scenario = session.project().scenario
        colours = dict(load_theme(scenario)[0].colours)
    kinds = {section: [*getattr(scenario, section)] for section in RULE_SECTIONS}
    kinds |= {
        "cards": [*_cards(scenario, scenario.card_sets)],
        "held": [*_cards(scenario, scenario.piles)],
        "effects": [
            f"{name}.{e.id}" for name, dial in scenario.dials.items() for e in dial.effects
        ],
        "layouts": [*scenario.layouts, *bundled.layouts()],
        "themes": [*built_in_themes()],
        "colours": [*colours],
        "fonts": _bundled_families(),
        "sizes": [*units.CARD_SIZES],
    }
    names = {
        key: [name for kind in wanted.split() for name in kinds[kind]][:_MOST]
        for key, wanted in _NAMED_BY.items()
    }
    return {"names": names, "colours": colours}


@cache
def _bundled_families() -> list[str]:
    """Those that have letters."""
    fonts = fonts_in((bundled.FONTS,))
    return sorted({font.family for font, shaper in fonts if shaper.get_nominal_glyph(ord("a"))})


def _cards(scenario: Scenario, owners: Iterable[Id]) -> Iterator[str]:
    for name in owners:
        if deck := scenario.card_set_of(name):
            yield from (f"{name}.{card.id}" for card in deck.contents)
