"""What a component's pieces are drawn from, of all that can differ from setting to setting."""

import re

from kitgen.pieces.cards.decks import with_rules
from kitgen.pieces.cards.unit_cards import unit_cards
from kitgen.pieces.track_markers import marker_tags
from kitgen.rendering.context import RenderContext
from kitgen.rules.edition import parts
from kitgen.scenario.model.aids import RoundTrack
from kitgen.scenario.model.cards_and_tokens import Card, Unit
from kitgen.scenario.model.components import FlatComponent
from kitgen.scenario.model.record import Named
from kitgen.scenario.model.values import Formula, Id, Name

_WORD = re.compile(r"\w+")


def drawing_inputs(component: Named, context: RenderContext) -> object:
    """A value that is equal in two settings of a scenario only if the pieces are the same."""
    edition, scenario = context.edition, context.edition.scenario
    # A sign shows a deck's cards, and a map's spawn chart a table's rows.
    names = [Id(part) for part in parts(component) if isinstance(part, Name)]
    named = tuple(scenario.decks.get(name) or scenario.tables.get(name) for name in names)
    everything = list(parts((component, named)))
    formulas = " ".join(part for part in everything if isinstance(part, Formula))
    return (
        component,
        named,
        {name: edition.constants.get(name) for name in _WORD.findall(formulas)},
        # Steps are put into words that may come from anywhere in the scenario.
        [with_rules(part, context).text for part in everything if isinstance(part, Card)],
        list(unit_cards(component, context)) if isinstance(component, Unit) else None,
        scenario.tables if isinstance(component, FlatComponent) else None,
        edition.rounds if isinstance(component, RoundTrack) else None,
        marker_tags(context).get((component.id, component.at)),
        (scenario.title, scenario.icon, scenario.theme, scenario.phrases),
    )
