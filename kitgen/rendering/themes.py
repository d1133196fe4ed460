"""From a scenario's choice of theme to its palette, its fonts and the look that layouts read."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from kitgen import bundled
from kitgen.drawing.colours import READABLE, WHITE, colour_named, contrast, readable
from kitgen.drawing.fonts import Font, Typeface, default_typeface, varied
from kitgen.drawing.inline_styles import InlineStyles, inline_styles
from kitgen.drawing.theme import Theme
from kitgen.problems import KitError, Problem, suggest
from kitgen.rendering.colour_messages import no_such_colour
from kitgen.rendering.theme_fonts import find_font, find_typeface
from kitgen.scenario.allowed_folders import Folders
from kitgen.scenario.model.appearance import MOST_THEME_FILES, FontFiles, ThemeChoice
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.yaml_loader import read_record

_ROOT = "classic"
_SWITCHES = ("pattern", "back_pattern", "medallion", "panel")
# What a layout's `font` means without any in `fonts`.
FONT_WORDS = ("body", "bold", "italic", "heading")
_BUNDLED = Folders((bundled.FONTS,))


class _Layer(NamedTuple):
    """One theme of those that build on each other, and where its fonts are."""

    choice: ThemeChoice
    folders: Folders


@cache
def built_in_themes() -> dict[str, Path]:
    return {path.stem: path for path in sorted((bundled.TEMPLATES / "themes").glob("*.yaml"))}


def load_theme(scenario: Scenario) -> tuple[Theme, list[Problem]]:
    """Whatever is at fault is reported, and left as its base has it."""
    problems: list[Problem] = []
    layers = _layers(scenario, problems)
    fallback = tuple(
        found.font
        for choice, folders in reversed(layers)
        for name in choice.fallback
        if (found := find_font(name, folders, problems))
    )
    body = _typeface(((choice.body, folders) for choice, folders in layers), fallback, problems)
    heading = _typeface(((c.heading, folders) for c, folders in layers), fallback, problems)
    colours: dict[str, str] = {}
    for layer in layers:
        colours = _with_colours(colours, layer.choice, problems)
    # Pieces write in ink on both paper and white, whatever was picked for them.
    colours["ink"] = readable(colours["ink"], WHITE)
    in_text, in_titles = _inline_styles(scenario, layers, colours, problems)
    fonts = {n: varied(face, in_text) for n, face in _other_fonts(layers, fallback, problems)}
    theme = Theme(colours, varied(body, in_text), varied(heading, in_titles), fonts)
    return theme, problems + _contrast_problems(colours, layers)


def theme_look(scenario: Scenario) -> dict[str, str]:
    """Each switch, such as `pattern`, by name."""
    return {
        switch: value
        for layer in _layers(scenario, [])
        for switch in _SWITCHES
        if (value := getattr(layer.choice, switch))
    }


def _layers(scenario: Scenario, problems: list[Problem]) -> list[_Layer]:
    """The scenario's theme, after those that it builds on."""
    layers = [_Layer(scenario.theme, scenario.folders)]
    while (base := layers[-1].choice.base) not in built_in_themes():
        try:
            if len(layers) > MOST_THEME_FILES:
                message = "These theme files build on one another without end. Change a base."
                raise KitError(Problem("loop", message, base.at))
            layers.append(_Layer(_base_from_file(layers[-1], problems), scenario.folders))
        except KitError as error:
            problems += error.problems
            return [_built_in(_ROOT), *reversed(layers)]
    return [*map(_built_in, dict.fromkeys((_ROOT, base))), *reversed(layers)]


def _base_from_file(layer: _Layer, problems: list[Problem]) -> ThemeChoice:
    name = layer.choice.base
    if not name.lower().endswith((".yaml", ".yml")):
        message = f"There is no theme '{name}'. {suggest(name, built_in_themes())}"
        raise KitError(Problem("unknown-name", f"{message} Or name a .yaml file.", name.at))
    choice, faults = read_record(layer.folders.find_as_given(name, name.at), ThemeChoice)
    problems += faults
    return choice or ThemeChoice()


@cache
def _built_in(name: str) -> _Layer:
    choice, problems = read_record(built_in_themes()[name], ThemeChoice)
    if choice is None or problems:
        raise KitError(*problems)
    return _Layer(choice, _BUNDLED)


def _with_colours(
    base: dict[str, str], choice: ThemeChoice, problems: list[Problem]
) -> dict[str, str]:
    """A colour may be given by the name of one that is already in the palette."""
    colours = dict(base)
    for name, written in choice.colours.items():
        if colour := colour_named(written, colours):
            colours[name.lower()] = colour
        else:
            problems.append(Problem("unknown-name", no_such_colour(written, colours), written.at))
    return colours


def _contrast_problems(colours: dict[str, str], layers: list[_Layer]) -> list[Problem]:
    if (ratio := contrast(colours["ink"], colours["paper"])) >= READABLE:
        return []
    written = [c for layer in layers for n, c in layer.choice.colours.items() if n == "paper"]
    message = (
        f"Ink on this paper has a contrast of {ratio:.1f} to 1, and needs {READABLE} to be read. "
        "Choose a lighter paper or a darker ink."
    )
    own = [c for n, c in layers[-1].choice.colours.items() if n in ("ink", "paper")]
    return [Problem("bad-value", message, (own or written)[-1].at)]


def _typeface(
    families: Iterable[tuple[FontFiles | None, Folders]],
    fallback: tuple[Font, ...],
    problems: list[Problem],
) -> Typeface:
    """The last family that is given and can be read."""
    for family, folders in reversed(list(families)):
        if family and folders is _BUNDLED:
            return _bundled_typeface(family, fallback)
        if family and (face := find_typeface(family, folders, fallback, problems)):
            return face
    return default_typeface()


@lru_cache(maxsize=16)
def _bundled_typeface(family: FontFiles, fallback: tuple[Font, ...]) -> Typeface:
    """Looked for only once, since unlike a designer's its files don't change."""
    problems: list[Problem] = []
    if not (face := find_typeface(family, _BUNDLED, fallback, problems)) or problems:
        raise KitError(*problems)
    return face


def _other_fonts(
    layers: list[_Layer], fallback: tuple[Font, ...], problems: list[Problem]
) -> Iterator[tuple[str, Typeface]]:
    for choice, folders in layers:
        for name, family in choice.fonts.items():
            if name.lower() in FONT_WORDS:
                cure = (
                    "Give it another name. The theme's own 'body' and 'heading' go beside 'fonts'."
                )
                problems.append(
                    Problem("bad-value", f"A font can't be called '{name}'. {cure}", name.at)
                )
            else:
                yield (
                    " ".join(name.lower().split()),
                    _typeface([(family, folders)], fallback, problems),
                )


def _inline_styles(
    scenario: Scenario, layers: list[_Layer], colours: dict[str, str], problems: list[Problem]
) -> tuple[InlineStyles, InlineStyles]:
    """For text, and for titles."""
    palette, files = tuple(colours.items()), scenario.folders.icons
    keywords = {word: each for layer in layers for word, each in layer.choice.keywords.items()}
    if not (keywords or files):
        return inline_styles(palette), inline_styles(palette)
    from kitgen.rendering.theme_icons_and_keywords import keyword_styles, own_icons

    icons = own_icons(scenario, keywords.values(), problems) if files else ()
    forms = list(keyword_styles(keywords, colours, files, problems))
    return (
        inline_styles(palette, icons, tuple((form, style) for form, style, _ in forms)),
        inline_styles(palette, icons, tuple((form, style) for form, style, on in forms if on)),
    )
