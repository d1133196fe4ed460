"""The routes that pull a Google Sheet for a deck."""

from kitgen.editing.operations import Edit, Remove, Set
from kitgen.editor.pull.pull_sheet import pull_sheet
from kitgen.editor.pull.remembered_links import links_in
from kitgen.editor.routes import ApiRequest, get, post
from kitgen.editor.session import Session
from kitgen.preview.piece_gallery import Json
from kitgen.scenario.ids import IdMaker


@get("pull/links")
def links(session: Session, _: ApiRequest) -> Json:
    return {name: link.address for name, link in links_in(session.workspace).items()}


@post("pull")
def pull(session: Session, request: ApiRequest) -> Json:
    """Into the CSV file `name`, or a new one. With no `id`, it is for a new entry of `section`."""
    workspace, scenario = session.workspace, session.scenario_file
    section, entry = request.value("section", str), request.value("id", str, "")
    pulled = pull_sheet(workspace, request.value("link", str), request.value("name", str, ""))
    if not entry:
        entry = IdMaker(session.ids(), "deck").make(pulled.name.removesuffix(".csv"), 1)
    of_other_files = (Remove((section, entry, key)) for key in ("sheet", "encoding"))
    edits: list[Edit] = [Set((section, entry, "from"), pulled.name), *of_other_files]
    files = pulled.files | {scenario: session.edited(scenario, edits, request.seen)}
    answer = session.change(f"Pull {pulled.name}", files, {**request.seen, **pulled.seen})
    return answer | {"id": entry, "report": pulled.report}
