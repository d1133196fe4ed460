"""Half of a small job's time goes on imports, so a command must not load what it won't use."""

import subprocess
import sys

RUN_CARDS = """
import sys
from kitgen.cli import main
main(["cards", "deck.csv"], standalone_mode=False)
open("modules.txt", "w").write(" ".join(sys.modules))
"""
SLOW_LIBRARIES = {
    *("PIL", "bidi", "chardet", "fontTools", "jinja2", "multiprocessing", "pypdf", "pypdfium2"),
    *("plutoprint", "pyphen", "python_calamine", "svgwrite", "weasyprint"),
}
UNUSED_STAGES = {
    "kitgen.drawing.low_ink",
    "kitgen.drawing.path_data",
    "kitgen.documents",
    "kitgen.layout.drawn_boxes",
    "kitgen.layout.long_words",
    "kitgen.pieces.cards.continuation",
    "kitgen.pieces.maps",
    "kitgen.processes",
    "kitgen.rules.engine",
}


def test_a_plain_deck_imports_no_slow_library_and_no_unused_stage(tmp_path):
    (tmp_path / "deck.csv").write_text("title,text,cost\nRaid,Draw two cards.,1\nOmen,Discard.,2\n")
    subprocess.run([sys.executable, "-c", RUN_CARDS], cwd=tmp_path, check=True, capture_output=True)
    imported = set((tmp_path / "modules.txt").read_text().split())
    assert "kitgen.writers.pdf" in imported
    assert not imported & {"fractions", "yaml", *SLOW_LIBRARIES, *UNUSED_STAGES}


def test_odds_import_nothing_that_draws(tmp_path):
    run_odds = RUN_CARDS.replace('"cards", "deck.csv"', '"odds", "toyman"')
    subprocess.run([sys.executable, "-c", run_odds], cwd=tmp_path, check=True, capture_output=True)
    imported = set((tmp_path / "modules.txt").read_text().split())
    assert "kitgen.rules.summary" in imported
    assert not imported & {"uharfbuzz", "kitgen.pieces", *SLOW_LIBRARIES}
