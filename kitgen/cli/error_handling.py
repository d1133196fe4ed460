"""Turns whatever stops a command into a message and an exit status."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import click

from kitgen.cli.terminal import echo_err, echo_json, problem_json, show_problems
from kitgen.problems import KitError, OptionError

EXIT_FAULT = 1
EXIT_INTERRUPTED = 130

_ONE_SIDED = "For a printer that prints one side, use --backs fold; for two, --backs duplex."


@contextmanager
def errors_as_messages() -> Iterator[None]:
    try:
        yield
    except KitError as error:
        show_problems(error.problems)
        raise click.exceptions.Exit(EXIT_FAULT) from None
    except OptionError as error:
        raise click.UsageError(str(error)) from None
    except click.NoSuchOption as error:
        if re.search("duplex|simplex|side", error.option_name) and _takes_backs(error.ctx):
            message = f"There is no option {error.option_name}. {_ONE_SIDED}"
            raise click.UsageError(message, error.ctx) from None
        raise
    except KeyboardInterrupt:
        echo_err("\nStopped. No kit was left half written.")
        raise click.exceptions.Exit(EXIT_INTERRUPTED) from None
    except BrokenPipeError:
        raise  # click closes the streams quietly.
    except OSError as error:
        subject = f"{error.filename}: " if error.filename else ""
        raise click.ClickException(f"{subject}{error.strerror or error}.") from None
    except MemoryError:
        raise click.ClickException("There is not enough memory. Try a smaller kit.") from None


@contextmanager
def faults_as_json(as_json: bool) -> Iterator[None]:
    """For a command that takes --json: with it, a fault in the files is printed as JSON too."""
    try:
        yield
    except KitError as error:
        if not as_json:
            raise
        echo_json({"ok": False, "problems": [problem_json(problem) for problem in error.problems]})
        raise click.exceptions.Exit(EXIT_FAULT) from None


def _takes_backs(context: click.Context | None) -> bool:
    return context is not None and any(param.name == "backs" for param in context.command.params)
