import csv
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kitgen.drawing.piece import Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Group
from kitgen.exports.file_names import side_stems, slug
from kitgen.writers.safe_csv import csv_text

AWKWARD = st.sampled_from(
    ["a", "A", "1", "2", "a-1", "back", "con", "../x", "/", "C:\\x", "é", "e", "火", "", "x" * 300]
)
BACKS = None, Group(()), Group(())


@given(st.lists(st.tuples(AWKWARD, AWKWARD, st.sampled_from(BACKS)), max_size=40))
def test_names_are_safe_and_only_a_shared_back_shares_one(entries):
    common = {"kind": PieceKind.CARD, "title": "", "width": 9, "height": 9, "mark": (0, 0)}
    pieces = [Piece(component=c, id=i, front=Group(()), back=b, **common) for c, i, b in entries]
    owners = {}
    for piece, stems in side_stems(pieces).items():
        assert bool(stems.back) == (piece.back is not None)
        for name, side in zip(filter(None, stems), (piece.front, piece.back), strict=False):
            assert re.fullmatch("[a-z0-9_][a-z0-9_-]{0,110}", name)
            assert owners.setdefault(name, side) is side


@pytest.mark.parametrize("device", ["CON", "nul", "aux.", "com1", " lpt9"])
def test_no_name_is_a_windows_device(device):
    assert slug(device) == f"{device.lower().strip('. ')}_"


@pytest.mark.parametrize("text", ["=1+1", "+2 Sword", "-1", "@SUM(A1)", "\t=1", "\r\n=1", "＝1"])
def test_a_cell_is_never_a_formula(text):
    _, row = csv.reader(csv_text(["name", "count"], [(text, 2)]).splitlines())
    assert row == [f"'{text.strip()}", "2"]
