"""The layouts that a set can be given, and giving it one: existing, blank or copied."""

from kitgen import bundled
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


def layout_named(view: FaceView, name: str) -> Edit:
    """The edit of the scenario that gives the set's side this layout."""
    key, form = _key(view), getattr(view.pieces.component, "form", "")
    is_flat_front = view.side_name == "front" and form == "flat"
    has_usual = is_flat_front or view.entry_path[0] in ("decks", "markers", "units")
    # kitgen does more for pieces that name no layout, so the usual one goes unnamed.
    return Remove(key) if has_usual and name == _suited(view)[0] else Set(key, name)


def new_layout(
    view: FaceView, workspace: Workspace, like: WrittenLayout | None
) -> tuple[list[Edit], dict[str, bytes]]:
    """The scenario's edits, and any new file, that give the side a copy of a layout or a blank."""
    name = new_name(view)
    edits: list[Edit] = [Set(_key(view), name), *kept_size(view)]
    if like and like.path:  # It is written in the scenario, and so is its copy.
        return [*edits, Set(("layouts", name), like.written)], {}
    file = file_for(name, workspace)
    return [*edits, Set(("layouts", name), file)], {file: like.data if like else _BLANK}


def _suited(view: FaceView) -> tuple[str, ...]:
    return _BUILT_IN[view.entry_path[0]][view.side_name == "back"]


def _key(view: FaceView) -> tuple[str, ...]:
    if not view.layout_keys:
        raise EditError(f"'{view.pieces.component.title}' can't be given another layout.")
    return view.layout_keys[0]


def _summary(built_in: str) -> str:
    first_line = bundled.layouts()[built_in].read_text("utf-8").partition("\n")[0]
    return first_line.removeprefix("# ").partition(". ")[0].rstrip(".")
