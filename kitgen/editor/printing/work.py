"""The Print area's slow work, which runs in another process, and writes only in `output/`."""

from pathlib import Path
from typing import NamedTuple

from kitgen.editor.printing.orders import Commands, PrintRequest
from kitgen.kit.output_folder import kit_folder
from kitgen.kit.project import Project
from kitgen.preview.piece_gallery import Json
from kitgen.problems import KitError, Location, Problem
from kitgen.processes import tell_parent

_LINKED = "This is a link, which may lead out of the game's folder. Remove it, and try again."


class Made(NamedTuple):
    """The files that some work wrote, and what the page says of them."""

    name: str
    folder: Path
    files: tuple[str, ...]
    warnings: tuple[Problem, ...]
    about: Json
    as_zip: bool = False  # Or else each PDF is offered by itself.


def make(commands: Commands, request: PrintRequest) -> Made:
    """The PDF or an export. Raises KitError or OptionError, having replaced nothing."""
    tell_parent("reading the files")
    order = commands.order(request)
    loaded = order.read()
    project, folder = Project(loaded, order.play), kit_folder(request.output, loaded.scenario.name)
    refuse_links(folder / request.target)
    if order.export:
        from kitgen.exports.run_export import export

        done = export(project, order.export, tell_parent)
        lines = [*commands.report(done), *(("Note", note) for note in done.result.notes)]
        name = f"{folder.name}-{request.target}"
        return Made(name, done.folder, done.files, done.warnings, {"lines": lines}, as_zip=True)
    from kitgen.kit.build_kit import build

    options = order.build_for(loaded)
    kit, printing = build(project, options, tell_parent), options.printing
    files = tuple(file.relative_to(kit.folder).as_posix() for file in kit.files)
    about = {"pages": kit.pages, "sheets": kit.sheets, "cuts": kit.cuts, "draft": options.draft}
    about |= {"paper": printing.paper.name, "backs": printing.backs, "flip": printing.flip}
    return Made(folder.name, kit.folder, files, kit.warnings, about)


def make_calibration(commands: Commands, request: PrintRequest) -> Made:
    from kitgen.kit.calibration_pdf import CALIBRATION, write_calibration

    tell_parent("drawing the page")
    refuse_links(request.output / CALIBRATION)
    printing = commands.order(request).build.printing
    file, warnings = write_calibration(printing, request.output)
    about = {"paper": printing.paper.name, "backs": "duplex", "flip": printing.flip}
    return Made(CALIBRATION, file.parent, (file.name,), tuple(warnings), about)


def refuse_links(folder: Path) -> None:
    """For a folder in the game's own, whose path is real. Raises KitError."""
    for part in (folder, *folder.parents):
        if part.is_symlink() or part.resolve() != part.parent.resolve() / part.name:
            raise KitError(Problem("not-written", _LINKED, Location(str(part))))
