"""Finds the fonts that a theme names: by their files, or among those that are installed."""

import re
from typing import NamedTuple

from kitgen.drawing.font_families import FamilyMember
from kitgen.drawing.fonts import Font, Typeface, load_font, typeface
from kitgen.problems import KitError, Problem
from kitgen.scenario.allowed_folders import Folders
from kitgen.scenario.model.appearance import FontFiles
from kitgen.scenario.model.values import Name

_FILE = r"[/\\]|\.[A-Za-z]\w*$"


class FoundFont(NamedTuple):
    """A font, and the rest of its family if it is installed."""

    font: Font
    family: list[FamilyMember] | None = None


def find_typeface(
    names: FontFiles, folders: Folders, fallback: tuple[Font, ...], problems: list[Problem]
) -> Typeface | None:
    """None if its regular style is at fault."""
    styles = names.regular, names.bold, names.italic, names.bold_italic
    regular, *others = (find_font(name, folders, problems) for name in styles)
    bold, italic, both = (found.font if found else None for found in others)
    return typeface(regular.font, bold, italic, both, fallback, regular.family) if regular else None


def find_font(name: Name, folders: Folders, problems: list[Problem]) -> FoundFont | None:
    try:
        return _found(name, folders) if name else None
    except KitError as error:
        problems += error.problems
    except ValueError as error:
        problems.append(Problem("bad-value", str(error), name.at))
    return None


def _found(name: Name, folders: Folders) -> FoundFont:
    try:
        return FoundFont(load_font(folders.find(name, name.at)))
    except KitError:
        if re.search(_FILE, name):
            raise
    from kitgen.drawing.system_fonts import font_named

    try:
        own, family = font_named(name)
    except LookupError as error:
        nearest = f" The nearest names are: {', '.join(error.args)}." if error.args else ""
        message = (
            f"No font called '{name}' is installed on this computer.{nearest} To use a file, "
            f"copy it into this folder and write its whole name, like '{name}.ttf'."
        )
        raise KitError(Problem("missing-file", message, name.at)) from None
    return FoundFont(load_font(own.path, own.number), family)
