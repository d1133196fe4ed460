"""kitgen icons"""

import click

from kitgen import bundled
from kitgen.cli.terminal import counted, echo, echo_err
from kitgen.drawing.icons import near_misses, search_icons
from kitgen.problems import suggest


@click.command("icons")
@click.argument("words", nargs=-1, metavar="[WORD]...")
def command(words: tuple[str, ...]) -> None:
    """Find icons by a word, best match first. With no word, list them all."""
    wanted = " ".join(words)
    names = search_icons(wanted)
    if not names and (names := near_misses(wanted)):
        echo_err(f"No icon's name has '{wanted}'. These have a part of it.")
    if not names:
        parts = {part for name in bundled.icon_names() for part in name.split("-")}
        hint = suggest(wanted, parts, most=0)
        echo_err(f"No icon's name has '{wanted}'. {hint if '?' in hint else 'Try another word.'}")
        return
    echo("\n".join(names))
    echo_err(
        f"{counted(len(names), 'icon')}. Write icon: {names[0]}, or :{names[0]}: inside text. "
        "They can be seen at game-icons.net."
    )
