"""`kitgen icons`: finds icons by a word."""

import click

from kitgen import bundled
from kitgen.cli.terminal import counted, say, tell
from kitgen.drawing.icons import search_icons
from kitgen.problems import suggest


@click.command("icons")
@click.argument("words", nargs=-1, metavar="[WORD]...")
def command(words: tuple[str, ...]) -> None:
    """Find icons by a word, best match first. With no word, list them all."""
    wanted = " ".join(words)
    names = search_icons(wanted)
    if not names:
        parts = {part for name in bundled.icon_names() for part in name.split("-")}
        hint = suggest(wanted, parts, most=0)
        tell(f"No icon's name has '{wanted}'. {hint if '?' in hint else 'Try another word.'}")
        return
    say("\n".join(names))
    tell(
        f"{counted(len(names), 'icon')}. Write icon: {names[0]}, or :{names[0]}: inside text. "
        "They can be seen at game-icons.net."
    )
