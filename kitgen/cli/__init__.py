"""The command line. Each command is the `command` of its own module, imported when it is run."""

import io
import sys
from importlib import import_module
from typing import Any

import click

# Listed here so that --help imports none of them.
COMMANDS = {
    "new": "Start a scenario of your own, in a new folder.",
    "edit": "Make and print a game in the browser.",
    "build": "Check scenarios and print their kits.",
    "cards": "Print a deck straight from a spreadsheet.",
    "pull": "Copy a shared Google Sheet into a game's folder.",
    "check": "Report every fault in scenarios.",
    "odds": "Work out who wins, and when things happen.",
    "balance": "Find the settings that give the odds you want.",
    "play": "Tell one game, step by step.",
    "preview": "Show a kit in the browser, redrawn on each save.",
    "export": "Write a kit for a virtual table, card printer or cutter.",
    "night": "Print every table of a game night as one job.",
    "round": "Print an event's standings and its next round.",
    "calibrate": "Print a page that lines up your printer's two sides.",
    "list": "Name the bundled scenarios and the starters.",
    "icons": "Find icons by a word.",
    "layout": "List the built-in layouts, or print one to copy.",
    "words": "Print kitgen's own printed words, to translate.",
    "schema": "Print the JSON Schema of a scenario file.",
}
# What people guess, and the command that does it.
_MEANT = {
    **dict.fromkeys(("print", "make", "pdf", "generate"), "build"),
    **dict.fromkeys(("init", "create", "start"), "new"),
    **dict.fromkeys(("validate", "test"), "check"),
    **dict.fromkeys(("simulate", "sweep"), "odds"),
    **dict.fromkeys(("standings", "results", "pairings", "next"), "round"),
    **dict.fromkeys(("event", "tournament"), "night"),
    "help": "--help",
    "version": "--version",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS]  # Here, `list` may be the module of that command.

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            from kitgen.problems import suggest

            meant = _MEANT.get(cmd_name.lower())
            hint = f"Try `kitgen {meant}`." if meant else suggest(cmd_name, COMMANDS, most=20)
            ctx.fail(f"There is no command '{cmd_name}'. {hint}")
        command: click.Command = import_module(f"kitgen.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([*COMMANDS.items()])

    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            # A legacy console can't show every character, and must not stop a build.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        from kitgen.cli.error_handling import errors_as_messages

        with errors_as_messages():
            return super().invoke(ctx)


@click.group("kitgen", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kitgen")
def main() -> None:
    """Check a tabletop scenario, work out its odds and print its kit.

    SCENARIO is a YAML file, a folder with scenario.yaml, or a name from `kitgen list`.
    Write . for the folder that you are in. `kitgen COMMAND --help` lists a command's options.
    """
