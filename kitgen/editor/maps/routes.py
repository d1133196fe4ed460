"""Shows a map, paints its terrain and changes its size. The page makes its other edits itself."""

from kitgen import markup
from kitgen.drawing.geometry import translation
from kitgen.drawing.shapes import Group
from kitgen.editing.operations import Edit, EditError, Set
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
    """Its `surface` is left out if the page already has the one whose id is `known`."""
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
            palette = palette_json(map_, canvas.surface, canvas, session.pictures)
            view["palette"] = palette | {"locked": _why_locked(session, map_)}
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
        if reason := _why_locked(session, map_):
            raise EditError(reason)
        known, sheet = terrains_by_word(map_, context), _sheet_name(session, map_)
    if key not in known:
        raise EditError(f"This map no longer has the terrain '{key}'. Choose another.")
    try:
        cells = [grid.find(str(address)).pair for address in request.value("cells", list)]
    except AddressError as error:
        raise EditError(f"That is no longer on the map. {error}") from None
    label = f"Paint {markup.plain(known[key].title).lower()}"
    if sheet:
        edits = painted_sheet(map_, cells, key, known)
        edited = session.workspace.edited(sheet, edits, request.seen)
        return session.change(label, {sheet: edited}, request.seen)
    written = WrittenEntry(session, "maps", id_)
    edit = _grid_edit(written, map_, painted_grid(map_, cells, key, known))
    is_clear_already = not map_.grid and known[key] is known["."]
    return written.change(label, [] if is_clear_already else [edit], request.seen)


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
        sheet = "" if _why_locked(session, map_) else _sheet_name(session, map_)
    edits: list[Edit] = [Set(("maps", id_, "columns"), columns), Set(("maps", id_, "rows"), rows)]
    if map_.grid:
        written = WrittenEntry(session, "maps", id_)
        edits.append(_grid_edit(written, map_, resized_grid(map_, columns, rows)))
    changes = {session.scenario_file: edits}
    if sheet:
        changes[sheet] = [*cropped_sheet(map_.sheet_cells, columns, rows)]
    files = {name: session.workspace.edited(name, e, request.seen) for name, e in changes.items()}
    return session.change("Resize the map", files, request.seen)


def _grid_edit(written: WrittenEntry, map_: GridMap, grid: str) -> Edit:
    """It keeps the line ends before and after the old grid, which reading drops."""
    before, _, after = str(written.keys.get("grid") or "").partition(map_.grid or "\n")
    return Set((*written.path, "grid"), before + grid + (after if map_.grid else "\n"))


def _map(session: Session, id_: str) -> tuple[AnyMap, RenderContext]:
    edition = session.project().edition
    if not (map_ := edition.scenario.maps.get(Id(id_))):
        raise EditError(_FAULTY)
    context = render_context(edition)
    context.diagnostics.begin(f"'{markup.plain(map_.title)}'", map_.at)
    return map_, context


def _sheet_name(session: Session, map_: GridMap) -> str:
    """The file that has its terrain, if that is one that the editor may touch."""
    try:
        folders = session.project().scenario.folders
        return map_.from_ and (session.workspace.name_of(folders.find(map_.from_, map_.at)) or "")
    except KitError:
        return ""


def _why_locked(session: Session, map_: GridMap) -> str:
    """Empty, if its terrain can be painted."""
    if not map_.from_:
        return ""
    if not map_.from_.lower().endswith(TEXT_SUFFIXES):
        return (
            f"The terrain is in {map_.from_}, and kitgen never rewrites a workbook. Change it in "
            "its own program, or save it as CSV and name that under From."
        )
    if not _sheet_name(session, map_):
        return f"The terrain is in {map_.from_}, which is not in the game's folder."
    return ""
