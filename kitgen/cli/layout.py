"""kitgen layout"""

import click

from kitgen import bundled
from kitgen.layout.inheritance import choices


@click.command("layout")
@click.argument("name", required=False)
def command(name: str | None) -> None:
    """List the built-in layouts, or print one to copy.

    To change a card's look, save its layout and edit it:

    \b
      kitgen layout card > mine.yaml
      kitgen cards cards.csv --layout mine.yaml
    """
    layouts = bundled.layouts()
    if name is None:
        for each, path in layouts.items():
            summary = path.read_text(encoding="utf-8").partition("\n")[0].removeprefix("# ")
            click.echo(f"{each:<12} {summary}")
    elif name in layouts:
        click.echo(layouts[name].read_text(encoding="utf-8"), nl=False)
    else:
        raise click.UsageError(f"There is no layout '{name}'. {choices(name, list(layouts))}")
