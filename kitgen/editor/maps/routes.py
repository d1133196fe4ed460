"""Shows a map, paints its terrain and changes its size. The page makes its other edits itself."""

from kitgen import markup
from kitgen.drawing.geometry import translation
from kitgen.drawing.shapes import Group
from kitgen.editing.operations import Edit, EditError, Set, value_at
from kitgen.editor.maps.canvas import MapCanvas
from kitgen.editor.maps.features import features_json
from kitgen.editor.maps.painting import cropped_sheet, painted_grid, painted_sheet, resized_grid
from kitgen.editor.maps.palette import palette_json
from kitgen.editor.routes import ApiRequest, get, post
from kitgen.editor.session import Session
from kitgen.editor.workspace import TEXT_SUFFIXES, version_of
from kitgen.editor.written_entries import WrittenEntry
from kitgen.pieces.catalogue import KNOCK_ON_ERRORS, render_context
from kitgen.pieces.maps.addresses import MOST_CELLS, AddressError, Grid, surface_of
from kitgen.pieces.maps.terrain.cells import terrains_by_word
from kitgen.preview.piece_gallery import Json
from kitgen.problems import KitError
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.maps import AnyMap, GridMap
from kitgen.scenario.model.values import Id

_FAULTY = "This map has a fault. Mend that first."


@get("maps/map")
def map_view(session: Session, request: ApiRequest) -> Json:
    """A map for the canvas. Its `surface` is left out if the page has it, as `known` says."""
    id_ = request.text("id")
    with session.lock:
        written = WrittenEntry(session, "maps", id_)
        try:
            map_, context = _map(session, id_)
            canvas = MapCanvas(map_, context)
            drawing, box = canvas.picture()
        except KitError as error:
            return {"fault": error.problems[0].message if error.problems else _FAULTY}
        except (EditError, *KNOCK_ON_ERRORS):
            return {"fault": _FAULTY}
        moved = Group((drawing,), translation(-box.x, -box.y))
        surface_id = version_of(repr(canvas.surface).encode())
        view = {
            "kind": map_.kind,
            "picture": session.pictures.of_large_drawing(moved, box.width, box.height),
            "box": box._asdict(),
            "surfaceId": surface_id,
            "surface": None if request.text("known", "") == surface_id else canvas.cells(),
            "features": [*features_json(written, session.project().scenario.maps[map_.id], canvas)],
            "palette": None,
        }
        if isinstance(map_, GridMap) and isinstance(canvas.surface, Grid):
            sheet = session.workspace.linked(map_.from_)
            palette = palette_json(map_, canvas.surface, canvas, session.pictures)
            view["palette"] = palette | {"locked": _why_locked(map_, sheet)}
    return view


@post("maps/paint")
def paint(session: Session, request: ApiRequest) -> Json:
    """Gives some `cells`, by address, the `terrain` with this key."""
    id_, key = request.value("id", str), request.value("terrain", str)
    with session.lock:
        map_, context = _map(session, id_)
        grid = surface_of(map_, context)
        if not (isinstance(map_, GridMap) and isinstance(grid, Grid)):
            raise EditError("Only a map of hexes or squares has terrain.")
        sheet = session.workspace.linked(map_.from_)
        if reason := _why_locked(map_, sheet):
            raise EditError(reason)
        known = terrains_by_word(map_, context)
    if key not in known:
        raise EditError(f"This map no longer has the terrain '{key}'. Choose another.")
    try:
        cells = [grid.find(str(address)).pair for address in request.value("cells", list)]
    except AddressError as error:
        raise EditError(f"That is no longer on the map. {error}") from None
    label = f"Paint {markup.plain(known[key].title).lower()}"
    if sheet:
        return session.edit(label, {sheet: painted_sheet(map_, cells, key, known)}, request.seen)
    edit = _grid_edit(session, map_, painted_grid(map_, cells, key, known))
    is_clear_already = not map_.grid and known[key] is known["."]
    edits = [] if is_clear_already else [edit]
    return session.edit(label, {session.scenario_file: edits}, request.seen)


@post("maps/resize")
def resize(session: Session, request: ApiRequest) -> Json:
    """Changes `columns` and `rows`, and the terrain with them."""
    id_ = request.value("id", str)
    columns, rows = request.value("columns", int), request.value("rows", int)
    if not (1 <= columns <= 999 and 1 <= rows <= 999 and columns * rows <= MOST_CELLS):
        raise EditError(f"A map can have up to 999 columns or rows, and {MOST_CELLS:,} cells.")
    with session.lock:
        map_, _ = _map(session, id_)
    if not isinstance(map_, GridMap):
        raise EditError("Only a map of hexes or squares has columns and rows.")
    edits: list[Edit] = [Set(("maps", id_, "columns"), columns), Set(("maps", id_, "rows"), rows)]
    if map_.grid:
        edits.append(_grid_edit(session, map_, resized_grid(map_, columns, rows)))
    changes, sheet = {session.scenario_file: edits}, session.workspace.linked(map_.from_)
    if sheet and not _why_locked(map_, sheet):
        changes[sheet] = [*cropped_sheet(map_.sheet_cells, columns, rows)]
    return session.edit("Resize the map", changes, request.seen)


def _grid_edit(session: Session, map_: GridMap, grid: str) -> Edit:
    """It keeps the line ends before and after the old grid, which reading drops."""
    path = "maps", str(map_.id), "grid"
    before, _, after = str(value_at(session.tree(), path) or "").partition(map_.grid or "\n")
    return Set(path, before + grid + (after if map_.grid else "\n"))


def _map(session: Session, id_: str) -> tuple[AnyMap, RenderContext]:
    edition = session.project().edition
    if not (map_ := edition.scenario.maps.get(Id(id_))):
        raise EditError(_FAULTY)
    context = render_context(edition)
    context.diagnostics.begin(f"'{markup.plain(map_.title)}'", map_.at)
    return map_, context


def _why_locked(map_: GridMap, sheet: str) -> str:
    """Empty, if its terrain can be painted. `sheet` is the workspace's name for its `from`."""
    if not map_.from_:
        return ""
    if not map_.from_.lower().endswith(TEXT_SUFFIXES):
        return (
            f"The terrain is in {map_.from_}, and kitgen never rewrites a workbook. Change it in "
            "its own program, or save it as CSV and name that under From."
        )
    if not sheet:
        return f"The terrain is in {map_.from_}, which is not in the game's folder."
    return ""
