import json
from collections import Counter
from itertools import combinations, pairwise
from math import cos, dist, radians, sin

import pytest
from PIL import Image

from kitgen.drawing.solid import dot, normal
from kitgen.pieces.components.polyhedra import SIDES, net_of, overlap
from tests.pieces.components.helpers import built, scenario
from tests.readback import pdf_text
from tests.running import kitgen


def area(polygon):
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(polygon + polygon[:1])) / 2


@pytest.mark.parametrize("size", [8, 30, 200])
@pytest.mark.parametrize("sides", SIDES)
def test_a_net_folds_into_its_die(sides, size):
    net = net_of(sides, size)
    assert len(net.faces) == sides
    for solid, flat in zip(net.solid_faces, net.faces, strict=True):
        lengths = [dist(*pair) for pair in combinations(solid, 2)]
        assert [dist(*pair) for pair in combinations(flat, 2)] == pytest.approx(lengths)
        assert area(flat) < 0  # Printed side out: anticlockwise, where y runs down.
    parts = net.faces + net.tabs
    assert not any(overlap(*pair) for pair in combinations(parts, 2))
    assert area(net.cut) == pytest.approx(sum(map(area, parts)))
    # Each edge of the die is a hinge, or has one tab.
    edges = sum(map(len, net.faces)) // 2
    assert (len(net.folds), len(net.tabs)) == (edges, edges - (sides - 1))
    up = normal(net.solid_faces[0])
    levels = [dot(up, corner) for face in net.solid_faces for corner in face]
    assert max(levels) - min(levels) == pytest.approx(size)
    if sides > 4:
        pairs = zip(net.solid_faces, net.solid_faces[::-1], strict=True)
        assert [dot(normal(a), normal(b)) for a, b in pairs] == pytest.approx([-1] * sides)


def test_each_face_is_printed_as_often_as_its_count(tmp_path):
    text = "components: {it: {kind: die, faces: [{title: X, count: 3}, {title: Q, count: 2}, {}]}}"
    pdf, (piece,) = built(tmp_path, text, "--only", "it")
    letters = Counter(pdf_text(pdf, 0))
    assert (letters["X"], letters["Q"], piece["kind"]) == (3, 2, "die")


def test_stickers_fit_the_blank_die(tmp_path):
    text = "components: {it: {kind: die, form: stickers, size: 20mm, count: 2}}"
    _, pieces = built(tmp_path, text, "--only", "it")
    assert [(each["width"], each["height"]) for each in pieces] == [(17, 17)] * 12


def test_an_exported_die_names_the_face_that_is_on_top(tmp_path):
    colours = [f"#{20 * n:02x}0000" for n in range(12)]
    faces = ", ".join(
        f"{{id: face_{n}, title: F{n}, colour: '{c}'}}" for n, c in enumerate(colours)
    )
    path = scenario(
        tmp_path,
        f"components: {{it: {{kind: die, layout: plain, faces: [{faces}]}}}}\n"
        "layouts: {plain: {boxes: {ground: {fill: '{{ colour }}'}}}}",
    )
    kitgen("export", "tts", path, "-o", tmp_path)
    (die,) = json.loads((tmp_path / "game/tts/game.json").read_text())["ObjectStates"]
    (mesh,), (texture,) = (tmp_path.glob(f"game/tts/assets/*.{end}") for end in ("obj", "png"))
    lines, picture = [line.split() for line in mesh.read_text().splitlines()], Image.open(texture)
    corners, places = ([[*map(float, n)] for key, *n in lines if key == k] for k in ("v", "vt"))
    triangles = [[int(at.split("/")[0]) - 1 for at in n] for key, *n in lines if key == "f"]
    for number, value in enumerate(die["RotationValues"]):
        about_x, about_z = (radians(value["Rotation"][axis]) for axis in "xz")
        heights = [
            (-x * sin(about_z) + y * cos(about_z)) * cos(about_x) - z * sin(about_x)
            for x, y, z in corners
        ]
        top = max(triangles, key=lambda triangle: min(heights[at] for at in triangle))
        u, v = (sum(places[at][axis] for at in top) / 3 for axis in (0, 1))
        red = picture.getpixel((int(u * picture.width), int((1 - v) * picture.height)))[0]
        assert (value["Value"], red) == (f"F{number}", 20 * number)
