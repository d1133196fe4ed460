import io
import re

import openpyxl
import pytest
import yaml
from playwright.sync_api import expect

HEAD = "format: 1\ntitle: Vale\nmaps:\n  vale:\n"
SMALL = HEAD + "    kind: hexes\n    columns: 3\n    rows: 2\n"


def with_grid(*rows, more=""):
    return SMALL + "    grid: |  # North is up.\n" + "".join(f"      {r}\n" for r in rows) + more


def paint(served, terrain, *cells):
    served.post("maps/paint", id="vale", terrain=terrain, cells=cells)


BOG = "    terrain: {bog: swamp}\n"
PINK = "    terrain: {f: {colour: pink}}\n"


@pytest.mark.parametrize(
    ("before", "more", "terrain", "after"),
    [
        ((". . h", "m . ."), "", "forest", (". f h", "m . f")),
        (("..h", "m.."), "", "forest", (".fh", "m.f")),
        (("F . h", "m . f"), "", "forest", ("F F h", "m . f")),
        ((". t h", "", "m . t"), "", "clear", (". . h", "", "m . .")),
        (("..h", "m.."), BOG, "bog", (". bog h", "m . bog")),
        ((". . h", "m . ."), PINK, "forest", (". forest h", "m . forest")),
        (
            ("hills  .      hills", "water  .      ."),
            "",
            "forest",
            ("hills  forest hills", "water  .      forest"),
        ),
    ],
)
def test_a_stroke_is_written_as_the_rest_of_the_grid_is(editor, before, more, terrain, after):
    def game(rows):
        return with_grid(*rows, more=more).replace("      \n", "\n")

    served = editor({"scenario.yaml": game(before)})
    paint(served, terrain, "0201", "0302")
    assert served.text() == game(after)
    assert served.get("maps/map", id="vale")["palette"]["painted"][2] == terrain
    served.post("undo")
    assert served.text() == game(before)


@pytest.mark.parametrize(
    ("keys", "address", "place"),
    [
        ("kind: hexes, top: pointy, shifted: odd", "0302", (2, 1)),
        ("kind: hexes, first_column: 0, first_row: 0", "0100", (1, 0)),
        ("kind: squares, labels: A1", "C1", (2, 0)),
    ],
)
def test_a_bare_map_gets_a_grid_with_the_cell_that_was_shown(editor, keys, address, place):
    served = editor({"scenario.yaml": f"{HEAD}    {{{keys}, columns: 3, rows: 2}}\n"})
    cells = served.get("maps/map", id="vale")["surface"]["cells"]
    assert next((c["column"], c["row"]) for c in cells if c["address"] == address) == place
    paint(served, "water", address)
    rows = yaml.safe_load(served.text())["maps"]["vale"]["grid"].splitlines()
    painted = [(x, y) for y, row in enumerate(rows) for x, w in enumerate(row.split()) if w == "w"]
    assert painted == [place]


def test_a_linked_csv_is_painted_and_resized_in_place(editor):
    game = SMALL + "    from: land.csv\n"
    served = editor({"scenario.yaml": game, "land.csv": b"h;;m\r\n;t;\r\n"})
    paint(served, "forest", "0201")
    paint(served, "clear", "0202")
    assert (served.folder / "land.csv").read_bytes() == b"h;f;m\r\n;;\r\n"
    assert served.text() == game
    served.post("maps/resize", id="vale", columns=2, rows=2)
    assert served.get("maps/map", id="vale")["palette"]["painted"][::2] == ["hills", "forest"]


def test_a_workbook_is_shown_and_never_rewritten(editor):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = "f"
    book.save(saved)
    served = editor({"scenario.yaml": SMALL + "    from: a.xlsx\n", "a.xlsx": saved.getvalue()})
    assert served.get("maps/map", id="vale")["palette"]["painted"][0] == "forest"
    with pytest.raises(served.Refused, match="never rewrites a workbook"):
        paint(served, "water", "0101")
    assert (served.folder / "a.xlsx").read_bytes() == saved.getvalue()


def test_resizing_keeps_the_terrain_and_mends_a_grid_of_the_wrong_size(editor):
    served = editor({"scenario.yaml": with_grid("f h", "m w t c")})
    assert "'columns: 3'" in served.get("maps/map", id="vale")["fault"]
    with pytest.raises(served.Refused, match="Resize"):
        paint(served, "water", "0101")
    served.post("maps/resize", id="vale", columns=3, rows=3)
    assert served.text() == with_grid("f h .", "m w t", ". . .").replace("rows: 2", "rows: 3")


@pytest.mark.parametrize(
    ("keys", "address"),
    [
        ("kind: table, size: 48x36in", "12:18"),
        ("kind: table, size: 180x120cm", "180:20"),
        ("kind: tiles, tiles: 5", "5:3:4"),
        (
            "kind: hexes, columns: 4, rows: 4, cell: 4mm, grid: "
            + '"f...\\n'
            + "....\\n" * 3
            + '"',
            "0203",
        ),
    ],
)
def test_a_place_has_its_handle_on_the_cell_of_its_address(editor, keys, address):
    places = f'places: [{{title: Lost, at: "99"}}, {{title: Well, at: "{address}"}}]'
    view = editor({"scenario.yaml": f"{HEAD}    {{{keys}, {places}}}\n"}).get("maps/map", id="vale")
    lost, well = view["features"]
    [cell] = (each for each in view["surface"]["cells"] if each["address"] == address)
    [handle] = well["handles"]
    assert lost["handles"] == []
    assert (handle["x"], handle["y"]) == pytest.approx((cell["x"], cell["y"]), abs=0.02)
    assert handle["path"] == ["maps", "vale", "places", 1, "at"]


@pytest.mark.parametrize(
    ("more", "added"),
    [
        ("", {"labels": "A1"}),
        ("names: {0101: Fen}", {"labels": "A1"}),
        ("lines: [{kind: road, through: [A1, B1]}]", {}),
        ("zones: {title: Fen, from: A1, to: B1}", {}),
        ("missing: C2", {}),
    ],
)
def test_labels_outlast_the_address_that_decided_them(editor, more, added):
    rest = f"{SMALL}    {more}\n"
    served = editor({"scenario.yaml": rest + "    places: [{title: Well, at: B2}]\n"})
    served.edit("scenario.yaml", {"op": "remove", "path": ["maps", "vale", "places"]})
    assert served.get("maps/map", id="vale")["surface"]["cells"][0]["address"] == "A1"
    assert yaml.safe_load(served.text())["maps"]["vale"] == (
        yaml.safe_load(rest)["maps"]["vale"] | added
    )


def test_only_the_last_few_pictures_of_a_map_are_kept(editor):
    served, pictures = editor({"scenario.yaml": SMALL}), []
    for terrain in ("forest", "hills", "water", "ice", "rock"):
        paint(served, terrain, "0101")
        pictures.append(served.get("maps/map", id="vale")["picture"])
    assert [served.fetch(picture)[0] for picture in pictures] == [404, 200, 200, 200, 200]


class Canvas:
    """Drives the map that a page shows, by addresses."""

    def __init__(self, page, served):
        self.page, self.served = page, served
        page.wait_for_selector(".map-sheet svg[viewBox]")
        self.surface = served.get("maps/map", id="vale")["surface"]

    def at(self, address, reach=0.95):
        name, _, side = address.partition("/")
        cell = next(each for each in self.surface["cells"] if each["address"] == name)
        point = [cell["x"], cell["y"]]
        if side:
            index = self.surface["sides"].index(side)
            a, b = (self.surface["corners"] * 2)[index : index + 2]
            point = [cell[axis] + (a[axis] + b[axis]) / 2 * reach for axis in "xy"]
        return self.page.locator(".map-sheet svg").evaluate(
            "(svg, at) => { const {x, y} = new DOMPoint(...at).matrixTransform(svg.getScreenCTM());"
            " return [x, y]; }",
            point,
        )

    def drag(self, first, *rest):
        self.page.mouse.move(*self.at(first))
        self.page.mouse.down()
        for address in rest:
            self.page.mouse.move(*self.at(address))
        self.page.mouse.up()

    def take(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def written(self):
        """The map's keys, once every stroke has been saved and drawn."""
        expect(self.page.locator(".map-sheet svg > g:first-child > *")).to_have_count(0)
        expect(self.page.locator("#saved")).to_have_text("Saved")
        return yaml.load(self.served.text(), yaml.BaseLoader)["maps"]["vale"]


@pytest.mark.browser
def test_a_map_is_made_from_nothing_with_the_mouse(editor, open_page):
    served = editor({"scenario.yaml": "format: 1\ntitle: Vale\n"})
    page = open_page(served, "maps")
    page.get_by_role("button", name="Make a map").click()
    page.get_by_label("Columns").fill("5")
    page.get_by_label("Rows", exact=True).fill("4")
    page.get_by_role("textbox", name="Name").fill("Vale")
    page.keyboard.press("Enter")
    canvas = Canvas(page, served)

    held = []
    page.route("**/api/maps/paint*", lambda route: held.append(route), times=1)
    canvas.drag("0201", "0204")
    expect(page.locator(".map-sheet image")).to_have_count(4)  # While the server has not answered.
    canvas.take("Fill")
    canvas.take("Water")
    canvas.drag("0102")
    held[0].continue_()
    canvas.take("River")
    for side in ("0401/NW", "0404/SW", "0404/SW"):
        canvas.drag(side)
    canvas.take("Road")
    for stop in ("0202", "0502/NE"):
        canvas.drag(stop)
    canvas.take("Place")
    canvas.drag("0503")
    page.keyboard.type("Mill\n")
    expect(page.locator(".map-keys h2")).to_have_text("Mill")
    canvas.drag("0503", "0304")
    written = canvas.written()
    assert written["grid"] == "w f . . .\n" * 4
    assert written["places"] == [{"title": "Mill", "at": "0304"}]
    assert written["lines"] == [
        {"kind": "river", "along": ["0401/NW", "0404/SW"]},
        {"kind": "road", "through": ["0202", "0502/NE"]},
    ]

    canvas.drag("0302")
    expect(page.locator(".map-keys h2")).to_have_text("Road")
    canvas.drag("0302", "0301")
    assert canvas.written()["lines"][1]["through"] == ["0202", "0301", "0502/NE"]
    canvas.drag("0301")
    page.keyboard.press("Delete")
    canvas.take("Zone")
    canvas.drag("0101", "0202")
    page.keyboard.type("Camp\n")
    expect(page.locator(".map-keys h2")).to_have_text("Camp")
    canvas.drag("0102", "0104")
    assert canvas.written()["zones"] == [{"title": "Camp", "from": "0103", "to": "0204"}]
    canvas.take("Add or remove cells")
    canvas.drag("0103")
    written = canvas.written()
    assert written["zones"] == [{"title": "Camp", "cells": ["0104", "0203", "0204"]}]
    assert written["lines"][1]["through"] == ["0202", "0502/NE"]
    assert served.get("problems")["problems"] == []


@pytest.mark.browser
def test_a_map_is_changed_by_keys_and_by_touch_at_tablet_width(editor, open_page):
    game = HEAD + "    kind: squares\n    columns: 3\n    rows: 3\n    labels: A1\n"
    served = editor({"scenario.yaml": game + "    places: {title: Well, at: [A1, C3]}  # Deep.\n"})
    page = open_page(served, "maps", width=768, height=1024)
    canvas, keys = Canvas(page, served), page.keyboard

    def press(names):
        for name in names.split():
            keys.press(re.sub("Up|Down|Left|Right", r"Arrow\g<0>", name))

    def shifted(names):
        keys.down("Shift")
        press(names)
        keys.up("Shift")

    page.locator(".map-canvas").focus()
    press("Up Up Left Left")
    expect(page.locator(".map-readout")).to_have_text("A1 · Clear · Well")
    shifted("Right")
    press("b Down")
    shifted("Left Down")
    press("l r Space Up Up Space Enter")
    written = canvas.written()
    assert written["grid"] == ". . .\nf f .\nf . .\n"
    assert written["lines"] == [{"kind": "river", "along": ["A3/E", "A1/E"]}]
    assert "    places: {title: Well, at: [B1, C3]}  # Deep.\n" in served.text()

    fingers = page.context.new_cdp_session(page)

    def touch(*moments):
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        spots = [[canvas.at(address) for address in moment.split()] for moment in moments]
        for kind, points in zip(kinds, [*spots, []], strict=True):
            points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
            fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    canvas.take("Hills")
    touch("C1", "C2")
    zoom = page.locator(".map-zoom").inner_text()
    touch("A1 C3", "B2 C3")  # A pinch paints nothing.
    expect(page.locator(".map-zoom")).not_to_have_text(zoom)
    assert canvas.written()["grid"] == ". . h\nf f h\nf . .\n"
    keys.press("Control+z")
    expect(page.get_by_text("Undone: Paint hills")).to_be_visible()
    assert canvas.written()["grid"] == written["grid"]
