"""kitgen words"""

import click

from kitgen import bundled


@click.command("words")
def command() -> None:
    """Print every word that kitgen itself puts on a kit, as a file to translate.

    Save it with `kitgen words > fr.yaml`, and add `words: fr.yaml` to the scenario.
    """
    click.echo(bundled.WORDS.read_bytes(), nl=False)
