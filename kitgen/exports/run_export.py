"""The stages of an export: from a project to one target's files, in their folder."""

from dataclasses import dataclass, replace
from pathlib import Path

from kitgen import markup
from kitgen.exports.export_options import ExportOptions, TargetResult
from kitgen.exports.targets import TARGETS
from kitgen.kit.output_files import Progress, quiet
from kitgen.kit.output_folder import kit_folder, removed_if_left_empty, replacing
from kitgen.kit.print_job import title_of
from kitgen.kit.project import Project
from kitgen.pieces.catalogue import DrawnKit
from kitgen.problems import KitError, Problem, in_file_order, raise_if_errors


@dataclass(frozen=True)
class Export:
    """What an export made."""

    title: str
    folder: Path
    files: tuple[str, ...]
    result: TargetResult
    warnings: tuple[Problem, ...]


def export(project: Project, options: ExportOptions, progress: Progress = quiet) -> Export:
    """Writes one target's files. Raises KitError or OptionError, having replaced nothing."""
    write = TARGETS[options.target].import_writer()
    progress("checking and drawing")
    drawn, problems = project.pieces_to_print(replace(options.build, with_documents=False))
    raise_if_errors(problems)
    if not drawn.pieces:
        message = "There are no pieces to export. Add a deck, counters or another component."
        raise KitError(Problem("nothing-to-export", message, project.scenario.at))

    folder = kit_folder(options.build.output, project.scenario.name) / options.target
    progress("writing")
    with removed_if_left_empty(folder.parent), replacing(folder, options.build.only) as staged:
        result = write(drawn, replace(options, budget=project.options.budget), staged)
        for name, data in project.loaded.files:
            staged.path(name).write_bytes(data)
        if credit := _credit(drawn):
            staged.write_text("credits.txt", f"{title_of(drawn)}\n\n{credit}\n")
    warnings = *in_file_order([*problems, *result.warnings]), *staged.warnings
    return Export(title_of(drawn), staged.folder, tuple(staged.names), result, warnings)


def _credit(drawn: DrawnKit) -> str:
    context = drawn.context
    icons = context.words("cover.icon_credit") if context.diagnostics.uses_icons else ""
    return "\n\n".join(map(markup.plain, filter(None, (context.edition.scenario.credit, icons))))
