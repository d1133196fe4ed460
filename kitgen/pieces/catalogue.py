"""The drawing of a whole kit: which function draws each entry of a scenario, and running them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple, assert_never

from kitgen import limits, markup
from kitgen.drawing.page import A4_ROOM, PageRoom
from kitgen.drawing.piece import Piece
from kitgen.frozen import frozen_value
from kitgen.pieces.faces.renderer import check_layouts
from kitgen.problems import KitError, Location, Problem
from kitgen.rendering.context import NOTHING, RenderContext, too_many_pieces
from kitgen.rendering.diagnostics import Diagnostics
from kitgen.rendering.themes import load_theme
from kitgen.rules.edition import Edition
from kitgen.scenario.model.aids import Aid, AnyAid
from kitgen.scenario.model.cards_and_tokens import Counter, Deck, Markers, Unit
from kitgen.scenario.model.components import AnyComponent, Die, FlatComponent
from kitgen.scenario.model.dials import Dial
from kitgen.scenario.model.maps import AnyMap, Map
from kitgen.scenario.model.rule_sections import Track
from kitgen.scenario.model.scenario import Scenario
from kitgen.words import Words

# An entry of a scenario that is printed as pieces.
Component = Deck | Markers | Dial | Track | Counter | Unit | AnyComponent | AnyMap | AnyAid
Drawer = Callable[[RenderContext], Iterable[Piece]]

# What drawing may raise where an error, already reported, has left the model incomplete.
KNOCK_ON_ERRORS = (ArithmeticError, LookupError, ValueError, RecursionError)


def components(scenario: Scenario) -> Iterator[Component]:
    """Each deck, counter, map or other entry that has pieces."""
    yield from (deck for deck in scenario.decks.values() if deck.print)
    yield from (markers for markers in scenario.markers.values() if markers.print)
    yield from scenario.dials.values()
    yield from (track for track in scenario.tracks.values() if track.print)
    yield from scenario.counters.values()
    yield from scenario.units.values()
    yield from scenario.components.values()
    yield from scenario.maps.values()
    yield from scenario.aids.values()


def _drawers(component: Component) -> list[Drawer]:
    """The functions that draw it. Each is imported here, so a kit loads only those it needs."""
    match component:
        case Deck(ready_made=pieces) if pieces:
            return [lambda _: pieces]
        case Deck():
            from kitgen.pieces.cards.decks import draw_deck

            return [partial(draw_deck, component)]
        case Markers():
            from kitgen.pieces.tokens.hidden_markers import draw_markers

            return [partial(draw_markers, component)]
        case Dial():
            from kitgen.pieces.dial import draw_dial
            from kitgen.pieces.dial.event_card import draw_event_card

            return [partial(draw_dial, component), partial(draw_event_card, component)]
        case Track():
            from kitgen.pieces.tracks_and_tallies import draw_track

            return [partial(draw_track, component)]
        case Counter():
            from kitgen.pieces.tokens.counters import draw_counter

            return [partial(draw_counter, component)]
        case Unit():
            from kitgen.pieces.cards.unit_cards import draw_unit

            return [partial(draw_unit, component)]
        case FlatComponent():
            from kitgen.pieces.components.flat import draw_flat

            return [partial(draw_flat, component)]
        case Die():
            from kitgen.pieces.components.dice import draw_die

            return [partial(draw_die, component)]
        case Map():
            from kitgen.pieces.maps import draw_map

            return [partial(draw_map, component)]
        case Aid():
            from kitgen.pieces.aids import draw_aid

            return [partial(draw_aid, component)]
        case _:
            assert_never(component)


@frozen_value
class DrawnKit:
    """All the pieces of one edition, with the context that holds their problems."""

    pieces: tuple[Piece, ...]  # In the order of the source, copies together.
    context: RenderContext
    is_draft: bool = False  # It is printed despite errors.

    @property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(self.context.diagnostics.problems)


class _DrawnComponent(NamedTuple):
    inputs: object
    pieces: list[Piece]
    problems: list[Problem]
    uses_icons: bool


# The components drawn so far for the settings of one scenario, as it was read once.
DrawingCache = dict[tuple[str, Location], list[_DrawnComponent]]


def render_context(edition: Edition, *, marks_boxes: bool = False) -> RenderContext:
    theme, problems = load_theme(edition.scenario)
    words = Words(edition.scenario.phrases)
    return RenderContext(edition, theme, words, Diagnostics(problems), marks_boxes)


def draw_pieces(
    edition: Edition,
    *,
    despite_errors: bool = False,
    cache: DrawingCache | None = None,
    marks_boxes: bool = False,
    page: PageRoom = A4_ROOM,
) -> DrawnKit:
    """Every piece of the edition.

    With `despite_errors`, a component that a known fault keeps from being drawn is passed over.
    With a `cache`, one that is the same as in an earlier setting is not drawn again.
    With `marks_boxes`, `layout.drawn_boxes` can find the boxes of each face.
    """
    context = replace(render_context(edition, marks_boxes=marks_boxes), page=page)
    pieces: list[Piece] = []
    for component in sorted(components(edition.scenario), key=lambda each: each.at):
        room = limits.PIECES - len(pieces)
        # A scenario's own layouts have a limit for the whole kit, so every face must be counted.
        if cache is None or despite_errors or marks_boxes or edition.scenario.layouts:
            pieces += _draw(component, context, room, despite_errors)
        else:
            pieces += _draw_once(component, context, room, cache)
        if len(pieces) > limits.PIECES:
            break
    if edition.scenario.layouts:
        check_layouts(context)
    return DrawnKit(tuple(pieces), context)


def draw_ahead(editions: Iterable[Edition], page: PageRoom, *, maps: bool) -> DrawingCache:
    """A cache of these editions' maps, or of all their other components.

    Maps are for another process to draw, so their pieces come with sizes but blank faces.
    """
    cache: DrawingCache = {}
    for edition in editions:
        context, room = replace(render_context(edition), page=page), limits.PIECES
        for component in sorted(components(edition.scenario), key=lambda each: each.at):
            if isinstance(component, Map) == maps and room >= 0:
                room -= len(_draw_once(component, context, room, cache))
    for drawn in chain.from_iterable(cache.values()) if maps else ():
        blank = {each: replace(each, front=NOTHING, back=None) for each in drawn.pieces}
        drawn.pieces[:] = map(blank.__getitem__, drawn.pieces)
    return cache


def draw_component(component: Component, context: RenderContext) -> list[Piece]:
    """One entry's pieces, drawn again in another context."""
    return _draw(component, context, limits.PIECES, despite_errors=True)


def _draw(
    component: Component, context: RenderContext, room: int, despite_errors: bool = False
) -> list[Piece]:
    """Its pieces. If there are more than `room`, that is reported and the rest are not drawn."""
    pieces: list[Piece] = []
    for drawer in _drawers(component):
        context.diagnostics.begin(f"'{markup.plain(component.title)}'", component.at)
        try:
            for piece in drawer(context):
                pieces.append(piece)
                if len(pieces) > room:
                    context.diagnostics.add(too_many_pieces(component.at).problems)
                    return pieces
        except KitError as error:
            context.diagnostics.add(error.problems)
        except KNOCK_ON_ERRORS:
            if not despite_errors:
                raise
    return pieces


def _draw_once(
    component: Component, context: RenderContext, room: int, cache: DrawingCache
) -> list[Piece]:
    from kitgen.pieces.drawing_inputs import drawing_inputs

    diagnostics, inputs = context.diagnostics, drawing_inputs(component, context)
    earlier = cache.setdefault((component.id, component.at), [])
    drawn = next((e for e in earlier if e.inputs == inputs and len(e.pieces) <= room), None)
    if drawn is None:
        used_icons, diagnostics.uses_icons = diagnostics.uses_icons, False
        with diagnostics.captured() as problems:
            pieces = _draw(component, context, room)
        drawn = _DrawnComponent(inputs, pieces, problems, diagnostics.uses_icons)
        diagnostics.uses_icons = used_icons
        if len(pieces) <= room:
            earlier.append(drawn)
    diagnostics.add(drawn.problems)
    diagnostics.uses_icons |= drawn.uses_icons
    return drawn.pieces
