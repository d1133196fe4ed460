"""The settings file, which remembers the user's printer."""

import os
from pathlib import Path
from typing import Annotated, Any

import click

from kitgen.problems import KitError, Problem, has_errors
from kitgen.scenario.model.record import Record, record
from kitgen.scenario.model.values import Verbatim
from kitgen.sheets.print_options import Cuts, Flip, PrintOptions, parse_offset, parse_paper


@record
class Settings(Record):
    format: Annotated[int, "The version of this format: 1."]
    paper: Annotated[Verbatim, "As for --paper."] = Verbatim()
    flip: Annotated[Flip | None, "As for --flip."] = None
    back_offset: Annotated[Verbatim, "As for --back-offset."] = Verbatim()
    cuts: Annotated[Cuts | None, "As for --cuts."] = None


def settings_file() -> Path:
    return Path(
        os.environ.get("KITGEN_SETTINGS") or Path(click.get_app_dir("kitgen"), "settings.yaml")
    )


def remembered() -> dict[str, Any]:
    """What the settings file holds, as fields of PrintOptions. Raises KitError."""
    if not settings_file().exists():
        return {}
    from kitgen.scenario.yaml_loader import read_record

    settings, problems = read_record(settings_file(), Settings)
    if settings is None or has_errors(problems):
        raise KitError(*problems)
    fields: dict[str, Any] = {
        key: choice for key in ("flip", "cuts") if (choice := getattr(settings, key))
    }
    for key, parse in ("paper", parse_paper), ("back_offset", parse_offset):
        if written := getattr(settings, key):
            try:
                fields[key] = parse(written)
                PrintOptions(**fields)
            except ValueError as error:
                raise KitError(Problem("bad-value", str(error), written.at)) from None
    return fields


def remember(printing: PrintOptions) -> None:
    """Keep the printer's paper, flip and offset. Any `cuts` that the file has stay."""
    cuts = remembered().get("cuts")
    across, down = printing.back_offset
    file = settings_file()
    file.parent.mkdir(parents=True, exist_ok=True)
    staged = file.with_name(f"{file.name}.new")
    staged.write_text(
        "format: 1\n"
        f"paper: {printing.paper.name}\n"
        f"flip: {printing.flip}\n"
        f"back_offset: {across:g},{down:g}\n" + (f"cuts: {cuts}\n" if cuts else ""),
        "utf-8",
    )
    staged.replace(file)
