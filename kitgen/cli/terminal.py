"""Terminal output: results on standard output; problems and progress on standard error."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache

import click

from kitgen.problems import Problem

WIDTH = 79  # Prose is wrapped to this many columns.

# A stranger's text must not steer the terminal.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufdd0-\ufdef]")
_EXCERPT = 100


def echo(text: str = "", *, bold: bool = False) -> None:
    """Print a result."""
    click.secho(_harmless(text), bold=bold or None)


def echo_err(text: str = "", colour: str | None = None) -> None:
    """Print a remark. If nobody is listening, the work goes on."""
    try:
        click.secho(_harmless(text), err=True, fg=colour)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def echo_json(value: object) -> None:
    import json

    click.echo(json.dumps(value, indent=2))


def can_show(text: str) -> bool:
    """Whether standard output has all these characters."""
    encoding = sys.stdout.encoding or "ascii"
    return text.encode(encoding, "ignore").decode(encoding) == text


def counted(count: int, noun: str) -> str:
    if count != 1:
        noun = re.sub("(?<=[^aeiou])y$", "ie", noun) + ("es" if noun.endswith("x") else "s")
    return f"{count:,} {noun}"


def first_few(names: Iterable[str], most: int) -> str:
    """Such as `Owl, Bat and 3 more`."""
    names = list(names)
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def show_problems(problems: Iterable[Problem]) -> None:
    """Each problem, with its place, its source line and its story."""
    from kitgen.kit.find_scenario import SPREADSHEETS, source_lines

    lines_of = cache(source_lines)
    for problem in problems:
        place = ":".join(str(part) for part in problem.at if part)
        heading = f"{place}{': ' if place else ''}{problem.severity} [{problem.code}]"
        echo_err(heading, "red" if problem.severity == "error" else "yellow")
        echo_err(f"  {problem.message}")
        file, line, column = problem.at
        if line and line <= len(lines_of(file)):
            # In a spreadsheet the column counts cells, not characters.
            caret = 0 if file.lower().endswith(SPREADSHEETS) else column
            echo_err(_excerpt(lines_of(file)[line - 1], line, caret))
        for sentence in problem.story:
            echo_err(f"    {sentence}")
        echo_err()


def problem_json(problem: Problem) -> dict[str, object]:
    entry: dict[str, object] = {
        "severity": problem.severity,
        "code": problem.code,
        **problem.at._asdict(),
        "message": problem.message,
    }
    if problem.round is not None:
        entry["round"] = problem.round
        entry["trace"] = [step._asdict() for step in problem.trace]
    return entry


@contextmanager
def progress(subject: str, *, one_line: bool = True) -> Iterator[Callable[[str], None]]:
    """Gives a function that shows the stage reached: on one line, or a line each in a log."""
    if not (one_line and sys.stderr.isatty()):
        yield lambda stage: echo_err(f"{subject}: {stage}")
        return
    width = 0

    def show(line: str) -> None:
        nonlocal width
        click.echo(f"\r{' ' * width}\r{_harmless(line)}", err=True, nl=False)
        width = len(line)

    try:
        yield lambda stage: show(f"{subject[:30]}: {stage}...")
    finally:
        show("")


def _excerpt(source: str, line: int, column: int) -> str:
    start = max(0, column - _EXCERPT // 2) if len(source) > _EXCERPT else 0
    shown = source[start : start + _EXCERPT].replace("\t", " ")
    excerpt = f"  {line:>4} | {shown}{'...' if len(source) > start + _EXCERPT else ''}"
    if column:
        excerpt += f"\n  {' ' * max(4, len(str(line)))} | {' ' * (column - 1 - start)}^"
    return excerpt


def _harmless(text: str) -> str:
    return _CONTROLS.sub("", text)
