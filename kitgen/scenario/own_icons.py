"""Finds the files of a theme's own icons, and names them."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from kitgen.markup import icon_name
from kitgen.problems import KitError, Location, Problem, bad_value
from kitgen.scenario.allowed_folders import Folders
from kitgen.scenario.model.appearance import ThemeChoice
from kitgen.scenario.model.values import Name
from kitgen.supported_pictures import PICTURE_KINDS

_LONGEST_NAME = 60


def find_icons(
    theme: ThemeChoice, folders: Folders, problems: list[Problem]
) -> dict[str, tuple[Path, Location]]:
    """Each icon's file by its name, and where the theme brings it in."""
    icons: dict[str, tuple[Path, Location]] = {}
    given = theme.icons
    entries = [("", each) for each in given] if isinstance(given, tuple) else given.items()
    for key, place in entries:
        try:
            for written, file in [(key, place)] if key else _files_at(place, folders):
                name, path = _name(written, place.at), folders.find(file, place.at)
                if (other := icons.setdefault(name, (path, place.at))[0]) != path:
                    message = (
                        f"'{other.name}' and '{file}' would both be the icon :{name}:. "
                        "Rename one, or move it away."
                    )
                    problems.append(Problem("duplicate", message, place.at))
        except KitError as error:
            problems += error.problems
    return icons


def _files_at(place: Name, folders: Folders) -> Iterator[tuple[str, str]]:
    """The stem and the path of a file, or of each picture in a folder."""
    files = folders.pictures_in(place, place.at)
    if files is None and not PurePosixPath(place).suffix:
        message = f"There is no folder '{place}'. Make it beside this file, with your icons in it."
        raise KitError(Problem("missing-file", message, place.at))
    if files == []:
        message = f"The folder '{place}' has no icons. Put {PICTURE_KINDS} files in it."
        raise KitError(Problem("missing-file", message, place.at))
    return ((PurePosixPath(file.replace("\\", "/")).stem, file) for file in files or [place])


def _name(written: str, at: Location) -> str:
    name = icon_name(re.sub(r"[^\w-]", " ", unicodedata.normalize("NFC", written)))
    if not 0 < len(name) <= _LONGEST_NAME:
        cure = f"Give it a name of 1 to {_LONGEST_NAME} letters, digits and hyphens."
        raise bad_value(f"'{written}' can't be the name of an icon. {cure}", at)
    return name
