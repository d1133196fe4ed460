"""The Print area's routes. Its choices are the flags of the commands that would do the same."""

import os
from functools import partial
from pathlib import Path, PurePosixPath

from kitgen.editor.printing.orders import PDF, BadFlag, Flag, PrintRequest
from kitgen.editor.printing.sheet_view import sheet_view
from kitgen.editor.printing.work import make, make_calibration, refuse_links
from kitgen.editor.problem_routes import with_fields
from kitgen.editor.routes import ApiRequest, BadRequest, get, post
from kitgen.editor.session import Session
from kitgen.editor.workspace import plain_stem
from kitgen.exports.targets import TARGETS
from kitgen.kit.output_folder import replacing
from kitgen.preview.file_watcher import LONGEST_WAIT
from kitgen.preview.piece_gallery import Json
from kitgen.preview.proof_odds_and_booklet import CheckRequest
from kitgen.preview.report_json import problems_json
from kitgen.reprint.options import FOR_A_PDF_ONLY
from kitgen.scenario.languages import LANGUAGES
from kitgen.sheets.print_options import PAPERS

_OUTPUT = "output"
_CHOSEN = ".chosen"  # In the output folder: the files that were chosen for flags.


@get("print/options")
def options(session: Session, request: ApiRequest) -> Json:
    """Each target, with its flags; and what applies until the user chooses."""
    summaries = {PDF: "", **{name: target.summary for name, target in TARGETS.items()}}
    flags_of = partial(_flags, session, request)
    targets = [
        {"id": name, "summary": summary, "flags": [flag._asdict() for flag in flags_of(name)]}
        for name, summary in summaries.items()
    ]
    return {
        "targets": targets,
        "saved": _saved_flags(session),
        "papers": [paper._asdict() for paper in PAPERS.values()],
        "languages": sorted(LANGUAGES),
    }


@post("print/view")
def view(session: Session, request: ApiRequest) -> Json:
    try:
        order = request.site.commands.order(_asked(session, request))
    except BadFlag as error:
        kept_in = _chosen_file(session, error.flag, "").parent
        message = str(error).replace(f"{kept_in}{os.sep}", "")
        return {"fault": {"flag": error.flag, "message": message}}
    shown, problems = sheet_view(session, order, request.value("part", int, 0))
    return shown | {"problems": with_fields(session, problems_json(problems))}


@post("print/documents")
def documents(session: Session, request: ApiRequest) -> Json:
    """The cover, reference and odds, and the faults that are slow to find. Empty if overtaken."""
    order = request.site.commands.order(_asked(session, request))
    check = CheckRequest(
        order.read,
        order.play,
        order.build.printing,
        with_booklet=True,
        box_thickness=order.build.box_thickness,
    )
    found = session.preview.checked(check, request.value("asker", str, ""))
    return found and found | {"problems": with_fields(session, found["problems"])}


@post("print/file")
def choose_file(session: Session, request: ApiRequest) -> Json:
    """Keeps the request's body, in place of the file that was last chosen for that flag."""
    path = _chosen_file(session, request.text("flag"), request.text("name"))
    refuse_links(path.parent)
    with replacing(path.parent) as staged:
        staged.path(path.name).write_bytes(request.body)
    return {"name": path.name}


@post("print/make")
def start(session: Session, request: ApiRequest) -> Json:
    work = make_calibration if request.value("calibration", bool, False) else make
    asked = _asked(session, request)
    session.print_jobs.start(
        partial(work, request.site.commands, asked), request.value("about", dict, {})
    )
    return {}


@get("print/job")
def job(session: Session, request: ApiRequest) -> Json:
    """The latest job, as soon as it is over or has not reached exactly `stages` stages."""
    if not (job := session.print_jobs.wait(request.number("stages", -1), LONGEST_WAIT)):
        return {}
    answer: Json = {"state": job.state, "stages": [*job.stages], "about": job.about}
    answer["problems"] = with_fields(session, problems_json(job.problems))
    if job.made:
        answer["made"] = job.made.about | {"folder": str(job.made.folder)}
        answer["downloads"] = [
            {"name": name, "address": job.address(name), "files": len(files)}
            for name, files in job.downloads().items()
        ]
    return answer


@post("print/cancel")
def cancel(session: Session, _: ApiRequest) -> Json:
    session.print_jobs.cancel()
    return {}


def _flags(session: Session, request: ApiRequest, target: str) -> list[Flag]:
    flags = request.site.commands.flags(target, is_reprint=session.is_reprint)
    if not session.source.is_dir():
        return flags
    return [
        flag._replace(choices=["none"]) if flag.name == "pairs" else flag
        for flag in flags
        if flag.name not in FOR_A_PDF_ONLY
    ]


def _asked(session: Session, request: ApiRequest) -> PrintRequest:
    """Flags that the target doesn't take are passed over, as the page keeps them for the next."""
    target = request.value("target", str, PDF)
    if target != PDF and target not in TARGETS:
        raise BadRequest("target")
    given = request.value("flags", dict, {})
    saved = _saved_flags(session)
    if given.get("marks") == "outside":
        saved.pop("cuts", None)  # These marks settle the cuts.
    flags = {}
    for flag in _flags(session, request, target):
        if value := given.get(flag.name) or saved.get(flag.name):
            flags[flag.name] = value
            if flag.kind == "file":
                flags[flag.name] = str(_chosen_file(session, flag.name, str(value)))
    output = session.workspace.folder / _OUTPUT
    return PrintRequest(session.source, session.is_reprint, output, target, flags)


def _saved_flags(session: Session) -> dict[str, str]:
    printing = session.printing
    offset = ",".join(f"{shift:g}" for shift in printing.back_offset)
    saved = {"paper": printing.paper.name, "flip": printing.flip, "back_offset": offset}
    return saved | ({"cuts": printing.cuts} if printing.cuts else {})


def _chosen_file(session: Session, flag: str, name: str) -> Path:
    given = PurePosixPath(name)
    plain = f"{plain_stem(given.stem)}.{plain_stem(given.suffix)}"
    return session.workspace.folder / _OUTPUT / _CHOSEN / plain_stem(flag) / plain
