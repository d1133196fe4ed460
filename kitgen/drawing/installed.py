"""The fonts on this computer. They are searched only for a character that no other font has."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from kitgen.drawing.fonts import BOLD, REGULAR, Font, has_outlines, load_font

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_PLAIN_FAMILIES = ("sans", "gothic", "arial", "segoe", "pingfang", "yahei", "nirmala")


class _Installed(NamedTuple):
    path: Path
    number: int  # Its place in a collection.
    shaper: hb.Font


@cache
def font_folders() -> tuple[Path, ...]:
    home, setting = Path("~").expanduser(), os.environ.get
    if sys.platform == "win32":
        local = Path(setting("LOCALAPPDATA") or home / "AppData/Local")
        return Path(setting("WINDIR") or "C:/Windows", "Fonts"), local / "Microsoft/Windows/Fonts"
    if sys.platform == "darwin":
        return home / "Library/Fonts", Path("/Library/Fonts"), Path("/System/Library/Fonts")
    own = setting("XDG_DATA_HOME") or home / ".local/share"
    shared = (setting("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    return home / ".fonts", *(Path(folder, "fonts") for folder in (own, *shared) if folder)


def installed_fonts(character: str, bold: bool) -> Iterator[Font]:
    """The fonts that list a character, with the plainest of the right weight first."""
    weight, code = BOLD if bold else REGULAR, ord(character)
    for path, number, shaper in _ranked(font_folders(), weight):
        if shaper.get_nominal_glyph(code):
            with suppress(ValueError):  # A damaged font of the system's is not the user's fault.
                yield load_font(path, number, weight)


@cache
def _ranked(folders: tuple[Path, ...], weight: int) -> list[_Installed]:
    def rank(font: _Installed) -> tuple[bool, float, bool, int, str]:
        name, style = font.path.stem.lower(), font.shaper.get_style_value
        slanted = bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE))
        distance = 0 if font.shaper.face.has_var_data else abs(style(hb.StyleTag.WEIGHT) - weight)
        fancy = not any(family in name for family in _PLAIN_FAMILIES)
        return slanted, distance, fancy, len(name), str(font.path)

    paths = (path for folder in folders for path in _font_files(folder))
    return sorted((font for path in paths for font in _faces(path)), key=rank)


def _font_files(folder: Path) -> Iterator[Path]:
    for parent, _, names in os.walk(folder):
        for name in names:
            # Apple's Last Resort claims every character, and draws a box for each.
            if name.lower().endswith(_SUFFIXES) and "lastresort" not in name.lower():
                yield Path(parent, name)


def _faces(path: Path) -> Iterator[_Installed]:
    try:
        blob = hb.Blob.from_file_path(str(path))
    except (hb.HarfBuzzError, UnicodeError):
        return
    for number in range(hb.Face(blob).count):
        if has_outlines(face := hb.Face(blob, number)):
            yield _Installed(path, number, hb.Font(face))
