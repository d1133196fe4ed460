"""Gives a set a layout of its own in place of a built-in one, so that it can be changed.

kitgen treats its own layouts a little differently, so each way of doing it is tried on a spare
copy of the scenario. The first that leaves the pieces as they were is taken.
"""

from collections.abc import Iterator, Sequence
from itertools import product, zip_longest
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from kitgen import bundled
from kitgen.drawing.piece import Piece
from kitgen.editing.files import apply_edits, read_tree
from kitgen.editing.operations import Edit, EditError, Set
from kitgen.editor.layouts.box_trees import BoxPath, tree_of, unused_name
from kitgen.editor.layouts.faces import PieceSet, laid_out_components
from kitgen.editor.layouts.view import FaceView
from kitgen.editor.layouts.written_layout import KNOWN_BY_NAME, WrittenLayout
from kitgen.editor.workspace import Workspace
from kitgen.kit.project import Project
from kitgen.layout.compiled_layout import own_layouts
from kitgen.layout.inheritance import find_layout
from kitgen.preview.picture_cache import appearance
from kitgen.problems import NOWHERE, KitError
from kitgen.scenario.model.cards_and_tokens import Counter, Markers
from kitgen.scenario.yaml_loader import read_scenario

_PIECES_COMPARED = 200


class OwnCopy(NamedTuple):
    """The files to write, the layout in them, and what to tell the user."""

    files: dict[str, bytes]
    layout: WrittenLayout
    note: str


class _Way(NamedTuple):
    """One way to give a set its own layout."""

    name: str
    file: str  # Empty, if it is written in the scenario and only extends the built-in one.
    pointer: BoxPath  # The key that names it. None is needed if it has the built-in one's name.


def own_copy(view: FaceView, workspace: Workspace, scenario_file: str) -> OwnCopy:
    """The copy for the face on show. Nothing is written. Raises EditError."""
    built_in, scenario = view.side.layout.name, workspace.read(scenario_file)
    if built_in not in bundled.layouts() or built_in in view.scenario.unread:
        raise EditError(f"The layout '{built_in}' can't be read. Mend its problem first.")
    before = view.pieces.first_pieces(_PIECES_COMPARED)
    tried: list[tuple[int, _Way, dict[str, bytes]]] = []
    for way in _ways(view, workspace):
        files = {way.file: text_of(built_in)} if way.file else {}
        files[scenario_file] = apply_edits(scenario, scenario_file, _edits(view, way))
        if (after := _drawn_with(files, scenario_file, view, way.name)) is not None:
            tried.append((_differing(before, after), way, files))
            if not tried[-1][0]:
                break
    if not tried:
        raise EditError(f"The layout '{built_in}' can't be copied until the problems are mended.")
    differing, way, files = min(tried, key=lambda each: each[0])
    file, path = (way.file, ()) if way.file else (scenario_file, ("layouts", way.name))
    layout = WrittenLayout(way.name, file, path, files[file], own_layouts(view.pieces.context))
    whose = f"'{view.pieces.component.title}' now has" if way.pointer else "The whole game now has"
    what = "copy of" if way.file else "changes to"
    note = f"{whose} its own {what} the built-in layout, in {file}."
    if differing:
        note += (
            f" {differing} of its pieces may look a little different: kitgen hyphenates titles, "
            "and leaves art off continuation cards, only in its own layouts."
        )
    return OwnCopy(files, layout, note)


def text_of(built_in: str) -> bytes:
    """A built-in layout's file, with whatever it inherits written out."""
    path = bundled.layouts()[built_in]
    data = path.read_bytes()
    if "extends" not in (read_tree(data, path.name) or {}):
        return data
    boxes = tree_of(find_layout(built_in, NOWHERE, {}))
    return apply_edits(data.partition(b"\n")[0] + b"\n", path.name, [Set(("boxes",), boxes)])


def new_name(view: FaceView) -> str:
    """A name for a layout of this set and side, which nothing else has."""
    scenario = view.scenario
    taken = {*bundled.layouts(), *scenario.layouts, *scenario.unread}
    return unused_name(f"{view.entry_path[-1]}_{view.side_name}", taken)


def file_for(name: str, workspace: Workspace) -> str:
    return workspace.free_name(str(PurePosixPath("layouts", f"{name}.yaml")))


def kept_size(view: FaceView) -> list[Edit]:
    """The edit that keeps a counter's size: it grows to fit its title only in built-in layouts."""
    entry, piece = view.pieces.component, view.side.piece
    if isinstance(entry, Counter | Markers) and entry.size.at == NOWHERE:
        inches = round(max(piece.width, piece.height * (not piece.folds)) / 25.4 * 4) / 4
        if inches > 1:
            return [Set((*view.entry_path, "size"), f"{inches:g}in")]
    return []


def _ways(view: FaceView, workspace: Workspace) -> Iterator[_Way]:
    built_in = str(view.side.layout.name)
    named = [(new_name(view), pointer) for pointer in view.layout_keys]
    named += [] if built_in in view.scenario.layouts else [(built_in, ())]
    forms = (False,) if built_in == KNOWN_BY_NAME else (True, False)
    for (name, pointer), in_file in product(named, forms):
        yield _Way(name, file_for(name, workspace) if in_file else "", pointer)


def _edits(view: FaceView, way: _Way) -> list[Edit]:
    layout = way.file or {"extends": str(view.side.layout.name)}
    pointed = [Set(way.pointer, way.name)] if way.pointer else []
    return [*pointed, *kept_size(view), Set(("layouts", way.name), layout)]


def _drawn_with(
    files: dict[str, bytes], scenario_file: str, view: FaceView, layout: str
) -> list[Piece] | None:
    """The set's pieces with these files; or None, if they don't give this face that layout."""
    with TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_bytes(data)
        try:
            loaded = read_scenario(Path(folder, scenario_file), view.scenario.folders.roots)
            edition, wanted = Project(loaded).edition, view.pieces.component.id
            for entry in (each for each in laid_out_components(edition) if each.id == wanted):
                pieces = PieceSet(edition, entry)
                drawn = pieces.design(view.number).side(view.side_name).layout
                if drawn.name == layout and not drawn.is_built_in:
                    return pieces.first_pieces(_PIECES_COMPARED)
        except (KitError, EditError, IndexError):
            pass
    return None


def _differing(before: Sequence[Piece], after: Sequence[Piece]) -> int:
    return sum(old != new for old, new in zip_longest(map(_look, before), map(_look, after)))


def _look(piece: Piece) -> object:
    return piece.width, piece.height, appearance(piece.front), piece.back and appearance(piece.back)
