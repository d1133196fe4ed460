"""The options that several commands take."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from kitgen.kit.build_options import PlayOptions

Command = TypeVar("Command", bound=Callable[..., Any])


def stacked(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """One decorator for several options, which --help lists in this order."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def one_of(choices: object) -> click.Choice[str]:
    """The type of an option that takes the values of a Literal."""
    return click.Choice(get_args(choices), case_sensitive=False)


def _numbers(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, int]:
    numbers = {}
    for pair in pairs:
        name, _equals, number = pair.partition("=")
        try:
            numbers[name.strip()] = int(number)
        except ValueError:
            raise click.BadParameter(f"'{pair}' is not NAME=N, with a whole number.") from None
    return numbers


setting_options = stacked(
    click.option(
        "--set", "numbers", multiple=True, metavar="NAME=N", callback=_numbers, help="Set a param."
    ),
    click.option(
        "--variant", "variants", multiple=True, metavar="NAME", help="Play with this variant."
    ),
)


def play_options_from(options: Mapping[str, Any]) -> PlayOptions:
    """Those of `setting_options` and `budget_option`."""
    return PlayOptions(options["numbers"], options["variants"], options["budget"])


_SPREADSHEET_OPTIONS = {
    "sheet": ("NAME", "Which sheet of a workbook; or all, for a deck of each."),
    "encoding": ("NAME", "A text file's encoding, such as cp1250."),
    "title": ("COLUMN", "The spreadsheet's column of titles."),
    "text": ("COLUMN", "The spreadsheet's column of text."),
    "count": ("COLUMN", "The spreadsheet's column of copies."),
    "columns": ("COLUMNS", "Print only these columns, with commas between."),
    "omit": ("COLUMNS", "Leave off these columns, with commas between."),
    "filter": ("COLUMN=VALUE", "Print only the rows that have this value. It may be repeated."),
    "overflow": ("error|continue", "With continue, a card that is too full runs on to another."),
    "size": ("SIZE", "The cards' size: poker, tarot, 63x88mm and so on."),
    "layout": ("LAYOUT", "Its cards' layout: a file, or a built-in name."),
    "theme": ("THEME", "Its cards' colours and fonts: a file, or a built-in name."),
}
_REPEATABLE = ("columns", "omit", "filter")


def spreadsheet_options(command: Command) -> Command:
    for name, (metavar, help_) in reversed(_SPREADSHEET_OPTIONS.items()):
        kind = click.Choice(metavar.split("|"), case_sensitive=False) if "|" in metavar else None
        command = click.option(
            f"--{name}", metavar=metavar, type=kind, multiple=name in _REPEATABLE, help=help_
        )(command)
    return command


def spreadsheet_from(options: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `spreadsheet_options` that were given."""
    return {name: options[name] for name in _SPREADSHEET_OPTIONS if options[name]}


def _language(_: click.Context, __: click.Parameter, written: str | None) -> str:
    if written is None:
        return ""
    from kitgen.scenario.languages import language_code

    try:
        return language_code(written)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


language_option = click.option(
    "--language",
    metavar="CODE",
    callback=_language,
    help="Print in this language: fr picks the _fr columns and keys, and French words.",
)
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
