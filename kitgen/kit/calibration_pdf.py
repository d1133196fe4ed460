"""Writes the calibration page."""

from pathlib import Path

from kitgen.kit.output_folder import replacing
from kitgen.problems import Problem
from kitgen.rendering.themes import load_theme
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.values import Text
from kitgen.sheets.calibration import calibration_pages
from kitgen.sheets.print_options import PrintOptions
from kitgen.words import Words
from kitgen.writers.pdf import pdf_bytes

CALIBRATION = "calibration"


def write_calibration(printing: PrintOptions, output: Path) -> tuple[Path, list[Problem]]:
    """The file, and any warnings."""
    theme, _ = load_theme(Scenario(format=1, title=Text(CALIBRATION)))
    pages = calibration_pages(printing, theme.body, Words())
    pdf = pdf_bytes(pages, title=f"kitgen {CALIBRATION}", duplex=printing.flip)
    with replacing(output / CALIBRATION) as staged:
        staged.path(f"{CALIBRATION}.pdf").write_bytes(pdf)
    return staged.folder / f"{CALIBRATION}.pdf", staged.warnings
