"""kitgen export"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from kitgen.cli.common_flags import (
    assets_option,
    budget_option,
    language_option,
    output_option,
    play_options_from,
    setting_options,
    spreadsheet_options,
)
from kitgen.cli.print_flags import (
    box_options,
    build_options_from,
    by_kind,
    length_option,
    only_option,
    sheet_options,
)
from kitgen.cli.reprint_flags_and_readers import reprint_options, source_reader
from kitgen.cli.terminal import echo, echo_err, first_few, progress, show_problems
from kitgen.drawing.piece import Piece
from kitgen.exports.export_options import (
    CUT_COLOUR,
    MARK_LENGTH,
    PRINT_DPI,
    SCORE_COLOUR,
    ExportOptions,
)
from kitgen.exports.run_export import Export, export
from kitgen.exports.targets import SHEET_FLAGS, TARGETS
from kitgen.kit.build_options import BuildOptions
from kitgen.kit.project import Project

_HELP = """Write a kit's pieces in DIR/NAME/TARGET, for another program or machine.

\b
{targets}

The options from --cricut down are for cut.
""".format(targets="\n".join(f"{name:18}{target.summary}" for name, target in TARGETS.items()))
_MOST_TITLES = 4


def _colour(text: str) -> str:
    if not re.fullmatch("#?[0-9a-fA-F]{6}", text):
        raise ValueError(f"'{text}' is not a colour. Write six hex digits, like ff00ff.")
    return f"#{text.removeprefix('#').lower()}"


def _target(text: str) -> str:
    if text.lower() not in TARGETS:
        raise ValueError(
            f"'{text}' is not one of: {', '.join(TARGETS)}. "
            "The target comes first, as in `kitgen export tts my-game`."
        )
    return text.lower()


@click.command("export", help=_HELP)
@click.argument("target", type=_target)
@click.argument("source", metavar="SCENARIO_OR_SHEET")
@output_option
@only_option("Export just this deck or piece.")
@setting_options
@spreadsheet_options
@reprint_options
@language_option
@assets_option
@budget_option
@click.option("--base-url", metavar="URL", help="For tts: where you will upload its assets.")
@click.option("--dpi", default=PRINT_DPI, show_default=True, help="For images: the resolution.")
@click.option("--cmyk", metavar="PROFILE", help="For shop: write PDF/X-4 for this ICC profile.")
@click.option("--cricut", is_flag=True, help="Lay sheets out for Cricut's Print Then Cut.")
@click.option("--silhouette", is_flag=True, help="Print the marks that a Silhouette scans for.")
@length_option(
    "--mark-length",
    "Of a Silhouette's marks: 20mm. Shorter ones leave more room.",
    default=f"{MARK_LENGTH:g}mm",
)
@length_option("--corner-radius", "Round the corners of cards, as in 3mm.", default="0")
@click.option(
    "--cut-colour", type=_colour, default=CUT_COLOUR, metavar="RRGGBB", help="Of cut lines: red."
)
@click.option(
    "--score-colour",
    type=_colour,
    default=SCORE_COLOUR,
    metavar="RRGGBB",
    help="Of score lines: blue.",
)
@sheet_options(backs="duplex")
@box_options
def command(target: str, source: str, **options: Any) -> None:
    _refuse_other_targets_flags(target)
    export_options = export_options_from(target, options)
    loaded = source_reader(source, options)[1]()
    for note in loaded.notes:
        echo_err(note)
    with progress(loaded.scenario.name) as show:
        done = export(Project(loaded, play_options_from(options)), export_options, show)
    _report(done)


def _was_given(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) != ParameterSource.DEFAULT


def _refuse_other_targets_flags(target: str) -> None:
    for owner, other in TARGETS.items():
        for name in other.flags:
            if name not in TARGETS[target].flags and _was_given(name):
                flag = f"--{name.replace('_', '-')}"
                raise click.UsageError(
                    f"{flag} is for `kitgen export {owner}`, and not for {target}."
                )


def export_options_from(target: str, options: Mapping[str, Any]) -> ExportOptions:
    if _was_given("mark_length") and not options["silhouette"]:
        raise click.UsageError("--mark-length goes with --silhouette.")
    if set(SHEET_FLAGS) <= set(TARGETS[target].flags):
        # Marks for a knife would only show on what a machine cuts.
        chosen = {"formats": ("pdf",), "split": (), "marks": options["marks"] or "none"}
        if options["cricut"] and not _was_given("backs"):
            chosen["backs"] = "fold"
        build_options = build_options_from({**options, **chosen})
    else:
        build_options = BuildOptions(output=options["output"], only=options["only"])
    press = None
    if options["cmyk"] is not None:
        from kitgen.writers.pdfx.press import Press

        press = Press(Path(options["cmyk"]))
    return ExportOptions(
        target=target,
        build=build_options,
        base_url=options["base_url"],
        dpi=options["dpi"],
        press=press,
        cricut=options["cricut"],
        silhouette=options["silhouette"],
        mark_length=options["mark_length"],
        corner_radius=options["corner_radius"],
        cut_colour=options["cut_colour"],
        score_colour=options["score_colour"],
    )


def _report(done: Export) -> None:
    show_problems(done.warnings)
    tops = dict.fromkeys("".join(name.partition("/")[:2]) for name in done.files)
    echo(done.title, bold=True)
    for heading, text in made_and_left_out(done):
        echo(f"  {heading:10}{text}")
    echo(f"  Wrote     {done.folder}: {', '.join(tops)}")
    for note in done.result.notes:
        echo(f"  Note      {note}")


def made_and_left_out(done: Export) -> list[tuple[str, str]]:
    """The first lines of an export's report, each with its heading."""
    left_out = (
        ("Left out", f"{_by_kind(pieces)} ({_titles(pieces)}): {reason}")
        for pieces, reason in done.result.omissions
        if pieces
    )
    return [("Made", _by_kind(done.result.pieces)), *left_out]


def _by_kind(pieces: Iterable[Piece]) -> str:
    return by_kind(dict(Counter(piece.kind for piece in pieces).most_common()))


def _titles(pieces: Iterable[Piece]) -> str:
    return first_few(dict.fromkeys(piece.title for piece in pieces), _MOST_TITLES)
