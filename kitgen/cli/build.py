"""kitgen build"""

from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from kitgen import bundled
from kitgen.cli.common_flags import (
    assets_option,
    budget_option,
    language_option,
    play_options_from,
    setting_options,
)
from kitgen.cli.error_handling import EXIT_FAULT
from kitgen.cli.print_flags import (
    build_flags,
    build_options_from,
    changed_option,
    draft_option,
    only_option,
    report,
)
from kitgen.cli.terminal import echo_err, progress, show_problems
from kitgen.documents.pdf_renderer import load_engine
from kitgen.kit.build_options import BuildOptions, Kit, PlayOptions
from kitgen.kit.find_scenario import locate, read
from kitgen.problems import KitError
from kitgen.processes import on_all_cores, second_core
from kitgen.scenario.allowed_folders import kit_name
from kitgen.submit import run_here


@click.command("build")
@click.argument("scenarios", nargs=-1, metavar="SCENARIO...")
@click.option("--all", "all_bundled", is_flag=True, help="Build every bundled scenario.")
@setting_options
@build_flags(formats="pdf,svg", backs="duplex")
@only_option("Reprint just this deck or piece.")
@changed_option
@draft_option
@language_option
@assets_option
@budget_option
def command(
    scenarios: tuple[str, ...], all_bundled: bool, assets: tuple[Path, ...], **options: Any
) -> None:
    """Check each scenario, then write DIR/NAME/kit.pdf, manifest.json and svg/.

    \b
    For US paper, and a printer that prints one side:
      kitgen build my-game --paper letter --backs fold
    """
    paths = [*map(locate, scenarios), *(bundled.scenarios().values() if all_bundled else ())]
    paths = list({path.resolve(): path for path in paths}.values())
    if not paths:
        raise click.UsageError(
            "Name a scenario, or use --all. Write . for the one in this folder. "
            "`kitgen list` has some to try."
        )
    _refuse_shared_folders(paths)
    build_options = build_options_from(options)
    work = partial(
        _build,
        assets=assets,
        language=options["language"],
        play=play_options_from(options),
        build_options=build_options,
        alone=len(paths) == 1,
    )
    failed = False
    for path, outcome in zip(paths, on_all_cores(work, paths), strict=True):
        if isinstance(outcome, KitError):
            show_problems(outcome.problems)
            echo_err(f"{path} was not built.", "red")
            failed = True
        else:
            report(outcome, build_options.printing)
    if failed:
        raise click.exceptions.Exit(EXIT_FAULT)


def _build(
    path: Path,
    assets: Sequence[Path],
    language: str,
    play: PlayOptions,
    build_options: BuildOptions,
    alone: bool,
) -> Kit | KitError:
    # WeasyPrint starts loading beside us before anything else does, as it takes the longest.
    in_parallel = alone and build_options.has_documents
    try:
        with (
            second_core(load_engine) if in_parallel else nullcontext(run_here) as submit,
            progress(kit_name(path), one_line=alone) as show,
        ):
            from kitgen.kit.build_kit import build
            from kitgen.kit.project import Project

            loaded = read(path, assets, language=language)
            for note in loaded.notes:
                echo_err(note)
            return build(Project(loaded, play), replace(build_options, submit=submit), show)
    except KitError as error:
        return error


def _refuse_shared_folders(paths: Sequence[Path]) -> None:
    name, count = Counter(kit_name(path).casefold() for path in paths).most_common(1)[0]
    if count > 1:
        raise click.UsageError(
            f"Two scenarios are called '{name}', so one kit would replace the other. "
            "Rename one, or build them apart with different -o folders."
        )
