"""The layouts that a set can be given, and giving it one: existing, blank or copied."""

from kitgen import bundled
from kitgen.editing.files import apply_edits
from kitgen.editing.operations import Edit, EditError, Remove, Set
from kitgen.editor.layouts.own_copy import file_for, kept_size, new_name
from kitgen.editor.layouts.view import FaceView
from kitgen.editor.layouts.written_layout import WrittenLayout
from kitgen.editor.workspace import Workspace
from kitgen.pieces.catalogue import components
from kitgen.preview.piece_gallery import Json

_BLANK = b"boxes:\n  ground: {fill: paper}\n"
# The built-in layouts that suit each section's fronts, and its backs. The usual one is first.
_BUILT_IN = {
    "decks": (("card", "full_art", "playing_card", "two_way", "landscape"), ("back",)),
    "counters": (("counter", "wargame", "standee"), ("counter",)),
    "markers": (("marker", "counter"), ("marker_back",)),
    "units": (("unit",), ("back",)),
    "components": (("tile", "mat", "sheet", "board", "die_face"), ("piece_back",)),
}


def choices_for(view: FaceView) -> list[Json]:
    """The game's own layouts, and the built-in ones that suit. Some pieces have no choice."""
    if not view.layout_keys:
        return []
    own = view.scenario.layouts
    suited = _suited(view)
    return [
        *({"name": name, "summary": "", "isOwn": True} for name in own if "." not in name),
        *({"name": n, "summary": _summary(n), "isOwn": False} for n in suited if n not in own),
    ]


def others_using(view: FaceView) -> list[str]:
    """The titles of the other sets that name this face's layout."""
    name = view.side.layout.name
    return [
        entry.title
        for entry in components(view.scenario)
        if entry.at != view.pieces.component.at
        and name in (getattr(side, "layout", "") for side in (entry, getattr(entry, "back", None)))
    ]


def with_layout(view: FaceView, workspace: Workspace, scenario: str, name: str) -> dict[str, bytes]:
    """The scenario, with the set's side in this layout."""
    key, section = _key(view), view.entry_path[0]
    # kitgen does more for pieces that name no layout, so the usual one goes unnamed.
    is_flat_front = (
        view.side_name == "front" and getattr(view.pieces.component, "form", "") == "flat"
    )
    is_usual = (is_flat_front or section in ("decks", "markers", "units")) and name == _suited(
        view
    )[0]
    edits: list[Edit] = [Remove(key) if is_usual else Set(key, name)]
    return {scenario: apply_edits(workspace.read(scenario), scenario, edits)}


def with_new_layout(
    view: FaceView, workspace: Workspace, scenario: str, like: WrittenLayout | None
) -> dict[str, bytes]:
    """The files that give the set's side a new layout: a copy of one, or else a blank."""
    name = new_name(view)
    file, files = file_for(name, workspace), {}
    edits: list[Edit] = [Set(_key(view), name), *kept_size(view)]
    if like and like.path:  # It is written in the scenario, and so is its copy.
        edits.append(Set(("layouts", name), like.written))
    else:
        files[file] = like.data if like else _BLANK
        edits.append(Set(("layouts", name), file))
    return files | {scenario: apply_edits(workspace.read(scenario), scenario, edits)}


def _suited(view: FaceView) -> tuple[str, ...]:
    return _BUILT_IN[view.entry_path[0]][view.side_name == "back"]


def _key(view: FaceView) -> tuple[str, ...]:
    if not view.layout_keys:
        raise EditError(f"'{view.pieces.component.title}' can't be given another layout.")
    return view.layout_keys[0]


def _summary(built_in: str) -> str:
    first_line = bundled.layouts()[built_in].read_text("utf-8").partition("\n")[0]
    return first_line.removeprefix("# ").partition(". ")[0].rstrip(".")
