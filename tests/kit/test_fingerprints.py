from dataclasses import fields, replace

import pytest

from kitgen.drawing.fonts import default_typeface
from kitgen.drawing.geometry import scaling, translation
from kitgen.drawing.piece import Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.shapes import Glyphs, Group
from kitgen.drawing.text_shaping import shape
from kitgen.kit.fingerprints import Fingerprinter

FACE = default_typeface()
LINE = Glyphs((shape("Owl", FACE.regular),), FACE.regular, 3.0, 5.0, 9.0, "#000000")
OTHER = {
    "words": (shape("Low", FACE.regular),),
    "font": FACE.bold,
    "size": 3.1,
    "x": 5.1,
    "y": 9.1,
    "colour": "#000001",
    "hidden": True,
}


def fingerprint(*shapes):
    named = {"component": "zoo", "id": "owl", "kind": PieceKind.CARD, "title": "Zoo"}
    piece = Piece(**named, width=40, height=60, front=Group(shapes), mark=(0, 0))
    return Fingerprinter().fingerprint(piece)


@pytest.mark.parametrize("field", [each.name for each in fields(Glyphs)])
def test_all_that_is_known_of_a_line_of_text_counts(field):
    assert fingerprint(replace(LINE, **{field: OTHER[field]})) != fingerprint(LINE)


def test_a_group_counts_only_if_it_changes_what_is_printed():
    assert fingerprint(Group((LINE,)), LINE) == fingerprint(LINE, replace(LINE))
    changes = [{}, {"opacity": 0.5}, {"transform": translation(1, 0)}, {"transform": scaling(2)}]
    for text in "", "Owl":
        found = {fingerprint(Group((LINE,), text=text, **change)) for change in changes}
        assert len(found) == len(changes)
