"""The routes that check the game, and that trace each problem to the field that causes it."""

from collections import defaultdict
from contextlib import suppress

from kitgen import markup
from kitgen.editing.files import paths_at
from kitgen.editing.operations import EditError
from kitgen.editor.routes import ApiRequest, get
from kitgen.editor.session import Session
from kitgen.kit.build_options import PlayOptions
from kitgen.preview.piece_gallery import Json
from kitgen.preview.report_json import problems_json
from kitgen.problems import KitError, in_file_order


@get("problems")
def quick_problems(session: Session, _: ApiRequest) -> Json:
    """The problems that need no drawing and no play."""
    title = ""
    with session.lock:
        try:
            project = session.project()
            title = markup.plain(project.scenario.title)
            problems = in_file_order([*project.file_problems, *project.edition_problems])
        except KitError as error:
            problems = error.problems
    found = with_fields(session, problems_json(problems))
    return {"title": title, "problems": found, "state": session.state()}


@get("findings")
def findings(session: Session, request: ApiRequest) -> Json:
    """All the problems, and with `tab=odds` the odds. Empty, if a later save overtook it."""
    tab, asker = request.text("tab", "pieces"), request.text("asker", "")
    found = session.preview.findings(PlayOptions(), tab, asker=asker)
    return found and found | {"problems": with_fields(session, found["problems"])}


def with_fields(session: Session, problems: list[Json]) -> list[Json]:
    """Gives each problem, and its subject, its file's `name` and its key `path` there."""
    problems = [each | {"subject": dict(each.get("subject") or {}) or None} for each in problems]
    by_name = defaultdict(list)
    for place in (*problems, *(each["subject"] for each in problems if each["subject"])):
        name = session.workspace.name_of(place["file"]) if place["file"] else None
        place |= {"name": name, "path": None}
        if name and place["line"]:
            by_name[name].append(place)
    for name, places in by_name.items():
        with suppress(EditError):  # A workbook has no key paths.
            positions = [(place["line"], place["column"]) for place in places]
            paths = paths_at(
                session.workspace.read(name), name, positions, session.encoding_of(name)
            )
            for place, path in zip(places, paths, strict=True):
                place["path"] = path
    return problems
