"""Measures kitgen's speed, memory and ink: python -m tests.benchmark --help"""

import platform
import tempfile
from pathlib import Path

import click

from kitgen.processes import cores
from tests.benchmark import (
    best_play,
    decks,
    editor,
    kits,
    maps,
    refusals,
    reprints,
    rulebooks,
    scaling,
    worked_examples,
)
from tests.benchmark.process_timer import Bench

SECTIONS = {
    "cards": decks.against_protograf,
    "start": kits.start_up,
    "kits": kits.builds,
    "map": maps.against_kits,
    "rules": kits.rules,
    "best-play": best_play.against_storm,
    "check": kits.check_against_odds,
    "cases": worked_examples.engine_alone,
    "examples": worked_examples.whole_process,
    "scaling": scaling.tenfold,
    "photos": decks.photographs,
    "refusals": refusals.past_each_limit,
    # These make this process large, and a child's peak memory counts its parent's.
    "rulebook": rulebooks.tenfold,
    "reprint": reprints.hundred_pages,
    "ink": kits.ink,
    "preview": kits.preview,
    "editor": editor.keystrokes,
}


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option(
    "--protograf",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The Python of an environment that has protograf 0.6.0.",
)
@click.option(
    "--storm",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The Python of an environment that has stormpy 2.0.",
)
@click.option("--runs", default=5, show_default=True, help="Runs of each, for the median.")
def main(sections, protograf, storm, runs):
    """Print a Markdown table for each section; all of them, by default. Needs Linux or macOS."""
    click.echo(f"Python {platform.python_version()}, {platform.machine()}, {cores()} cores")
    for name in (name for name in SECTIONS if name in sections or not sections):
        with tempfile.TemporaryDirectory() as folder:
            others = (python and python.absolute() for python in (protograf, storm))
            rows = SECTIONS[name](Bench(Path(folder), runs, *others))
            header = next(rows)
            click.echo(f"\n## {name}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
            for row in rows:
                click.echo(f"| {' | '.join(map(str, row))} |")


if __name__ == "__main__":
    main()
