"""The options that several commands take."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])


def _numbers(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, int]:
    numbers = {}
    for pair in pairs:
        name, _equals, number = pair.partition("=")
        try:
            numbers[name.strip()] = int(number)
        except ValueError:
            raise click.BadParameter(f"'{pair}' is not NAME=N, with a whole number.") from None
    return numbers


def setting_options(command: Command) -> Command:
    """Passes `numbers`, a dict, and `variants`, a tuple."""
    command = click.option(
        "--variant", "variants", multiple=True, metavar="NAME", help="Play with this variant."
    )(command)
    return click.option(
        "--set", "numbers", multiple=True, metavar="NAME=N", callback=_numbers, help="Set a param."
    )(command)


assets_option = click.option(
    "--assets",
    multiple=True,
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Let the scenario read files in this folder too.",
)
budget_option = click.option(
    "--budget",
    type=click.IntRange(min=1),
    metavar="STEPS",
    help="How many steps a search of the rules may take.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
output_option = click.option(
    "-o",
    "--output",
    default="output",
    show_default=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write in.",
)
