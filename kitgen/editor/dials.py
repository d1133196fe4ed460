"""The routes of the Dials area: a disc with its slots' outlines, and effects put on and off."""

from collections.abc import Iterable
from contextlib import suppress

from kitgen import markup
from kitgen.drawing.geometry import Box, rotation
from kitgen.drawing.outlines import transformed
from kitgen.editing.operations import EditError, Set
from kitgen.editor.routes import ApiRequest, BadRequest, get, post
from kitgen.editor.session import Session
from kitgen.editor.written_entries import WrittenEntry
from kitgen.pieces.catalogue import KNOCK_ON_ERRORS, render_context
from kitgen.pieces.dial import draw_dial, effects_and_rings
from kitgen.pieces.dial.effect_symbols import effect_symbols
from kitgen.pieces.dial.rings import HUB, Rings
from kitgen.preview.piece_gallery import Json
from kitgen.problems import KitError
from kitgen.scenario.model.dials import Dial
from kitgen.scenario.model.values import Id, Span
from kitgen.writers.svg import path_data

_SYMBOL = Box(0.5, 0.5, 9, 9)


@get("dials/dial")
def dial_view(session: Session, request: ApiRequest) -> Json:
    """A dial's `effects`, and how it is `drawn`. Whatever can't be read is null."""
    id_ = request.text("id")
    with session.lock:
        written, edition = WrittenEntry(session, "dials", id_), session.project().edition
        dial = edition.scenario.dials.get(Id(id_))
        if not dial:
            return {"effects": [], "drawn": None}
        context, drawn = render_context(edition), None
        context.diagnostics.begin(f"'{markup.plain(dial.title)}'", dial.at)
        with suppress(KitError, *KNOCK_ON_ERRORS):  # The checks tell of it, at its field.
            disc, cover = map(session.preview.gallery.piece, draw_dial(dial, context)[:2])
            drawn = {"disc": disc, "cover": cover, "wraps": dial.at_end == "wrap"}
            drawn |= {"slots": dial.slots, "outlines": _slots(effects_and_rings(dial, context)[1])}
        symbols = effect_symbols(dial, context)
        effects = [
            effect
            and {
                "title": markup.plain(effect.title),
                "colour": symbols[effect.id].colour,
                "symbol": session.pictures.of_drawing(symbols[effect.id].draw(_SYMBOL), 10, 10),
                "slots": _slots_in(effect.slots, dial) if drawn else [],
            }
            for effect in written.matched("effects", dial.effects)
        ]
    return {"effects": effects, "drawn": drawn}


@post("dials/slots")
def change_slots(session: Session, request: ApiRequest) -> Json:
    """Puts an `effect` `on` some `slots`, or takes it off. With a `title`, it is a new one."""
    id_, index = request.value("id", str), request.value("effect", int)
    slots, is_on = request.value("slots", list), request.value("on", bool)
    with session.lock:
        written = WrittenEntry(session, "dials", id_)
        dial = session.project().scenario.dials.get(Id(id_))
    if not dial:
        raise EditError("This dial has a fault, so its slots can't be changed. Mend that first.")
    if not slots or not all(type(slot) is int and 1 <= slot <= dial.slots for slot in slots):
        raise BadRequest("slots")
    if title := request.value("title", str, ""):
        new = {"title": title, "slots": _tidy({*slots}, Span(), dial)}
        edit = Set((*written.path, "effects"), [*written.items("effects"), new])
        return session.edit(f"Add {title}", {session.scenario_file: [edit]}, request.seen)
    effect = dict(enumerate(written.matched("effects", dial.effects))).get(index)
    if not effect:
        raise EditError("This effect has a fault, so its slots can't be changed. Mend that first.")
    title, now = markup.plain(effect.title), {*_slots_in(effect.slots, dial)}
    ends = (end for ends in effect.slots.ranges for end in ends if end is not None)
    if not all(1 <= end <= dial.slots for end in ends):
        raise EditError(
            f"'{title}' is on slots {effect.slots}, but the dial has only 1 to {dial.slots}. "
            "Change the effect's Slots, or the dial's, first."
        )
    wanted = now | {*slots} if is_on else now - {*slots}
    if not wanted:
        raise EditError(f"'{title}' needs at least one slot. Give it another first, or remove it.")
    edit = Set((*written.item_path("effects", index), "slots"), _tidy(wanted, effect.slots, dial))
    label = f"Put {title} on" if is_on else f"Take {title} off"
    return session.edit(label, {session.scenario_file: [edit] * (wanted != now)}, request.seen)


def _slots_in(span: Span, dial: Dial) -> list[int]:
    return [slot for slot in range(1, dial.slots + 1) if slot in span]


def _tidy(slots: Iterable[int], old: Span, dial: Dial) -> str | list[str]:
    """As few ranges as there can be. An open end, as in `5+`, stays while the last slot does."""
    runs: list[tuple[int, int | None]] = []
    for slot in sorted(slots):
        runs.append((runs.pop()[0] if runs and runs[-1][1] == slot - 1 else slot, slot))
    if runs[-1][1] == dial.slots and any(high is None for _, high in old.ranges):
        runs[-1] = runs[-1][0], None
    parts = [str(Span((run,))) for run in runs]
    return parts if len(parts) > 1 else parts[0]


def _slots(rings: Rings) -> list[Json]:
    """Each slot's own outline, and the larger one in which a click is meant for it."""
    own, reach = rings.wedge(rings.inner, rings.outer), rings.wedge(HUB, rings.radius)
    turns = (rotation(rings.bearing(slot + 1), rings.centre) for slot in range(rings.slots))
    return [
        {"own": path_data(transformed(own, turn)), "reach": path_data(transformed(reach, turn))}
        for turn in turns
    ]
