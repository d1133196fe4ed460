"""From a scenario's choice of theme to its palette and fonts."""

import yaml

from kitgen import bundled
from kitgen.drawing.fonts import typeface
from kitgen.drawing.theme import Theme
from kitgen.problems import Problem
from kitgen.scenario.model.scenario import Scenario


def load_theme(scenario: Scenario) -> tuple[Theme, list[Problem]]:
    classic = yaml.safe_load((bundled.TEMPLATES / "themes" / "classic.yaml").read_bytes())
    styles = ("Regular", "Bold", "Italic", "BoldItalic")
    regular, bold, italic, both = (bundled.FONTS / f"FiraSans-{style}.ttf" for style in styles)
    body = typeface(regular, bold, italic, both)
    heading = typeface(bundled.FONTS / "FiraSansCondensed-ExtraBold.ttf")
    return Theme(classic["colours"] | dict(scenario.theme.colours), body, heading), []
