"""The Layouts area in a browser: small jobs by mouse and keys, read back from the file."""

import pytest
import yaml

GAME = "format: 1\ntitle: Den\ndecks:\n  beasts: {from: cards.csv}\n"
CARDS = (
    "Name,Effect,Icon,Cost\nTroll,Heals.,troll,5\nRat,Bites and bites and then runs away.,rat,1\n"
)


def on_screen(page, x, y):
    script = """([x, y]) => {
      const { a, d, e, f } = document.querySelector(".canvas .paper").getScreenCTM();
      return [a * x + e, d * y + f];
    }"""
    return page.evaluate(script, [x, y])


def drag(page, start, end):
    """Between places on the face, in millimetres. The button is left down."""
    page.mouse.move(*on_screen(page, *start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, *end), steps=2)


def shows(page, key, value):
    script = "([id, value]) => document.getElementById(id).value === value"
    page.wait_for_function(script, arg=[f"box-key-{key}", value])


def add(page, button, item, name):
    page.get_by_role("group", name="Add a box").get_by_role("button", name=button).click()
    page.get_by_role("menuitem", name=item).click()
    page.get_by_role("treeitem", name=name, selected=True).wait_for()


def test_a_card_is_designed_from_a_blank_layout(editor, open_page):
    served = editor({"scenario.yaml": GAME, "cards.csv": CARDS})
    page = open_page(served, "layouts")
    page.get_by_role("button", name="Start a blank layout").click()
    page.get_by_role("button", name="Layout: beasts_front").wait_for()
    add(page, "Column", "Cost", "cost")

    # The picture and the guides follow the pointer, and nothing is asked until it is let go.
    asked = []
    page.on("request", lambda request: "/layouts/" in request.url and asked.append(request.url))
    before = page.locator("#box-1").bounding_box()
    drag(page, (31.75, 9), (8.2, 30))
    assert page.locator("#box-1").bounding_box()["x"] < before["x"] - 100
    assert page.locator(".canvas .snap").count()
    assert not asked
    page.mouse.up()
    shows(page, "left", "3mm")  # The edge of the safe area.
    drag(page, (13, 35), (17, 39))
    page.mouse.up()
    shows(page, "width", "14mm")
    for key in ("Shift+ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    shows(page, "left", "8.5mm")

    page.get_by_label("Fill", exact=True).fill("purpel")
    page.keyboard.press("Enter")
    page.locator("[data-key=fill] .fault", has_text="purple").wait_for()
    page.get_by_role("button", name="Fill: choose a colour").click()
    page.get_by_role("button", name="accent", exact=True).click()
    shows(page, "fill", "accent")

    add(page, "Shape", "Circle", "circle")
    page.get_by_role("treeitem", name="circle").press("Alt+ArrowUp")
    page.locator("[data-box=circle] + [data-box=cost]").wait_for()
    page.get_by_role("treeitem", name="cost").click(modifiers=["Shift"])
    page.get_by_role("button", name="Align left").click()
    shows(page, "left", "8.5mm")

    boxes = yaml.safe_load(served.text("layouts/beasts_front.yaml"))["boxes"]
    assert list(boxes) == ["ground", "circle", "cost"]
    assert boxes["circle"]["left"] == "8.5mm"
    wanted = {
        "text": "{{ cost }}",
        "left": "8.5mm",
        "top": "25mm",
        "height": "14mm",
        "fill": "accent",
    }
    assert wanted.items() <= boxes["cost"].items()


def test_a_built_in_layout_is_restyled_and_all_of_it_undone(editor, open_page):
    served = editor({"scenario.yaml": GAME, "cards.csv": CARDS})
    page = open_page(served, "layouts", width=768, height=1024)
    page.get_by_role("button", name="Fullest").click()
    page.locator('.canvas [aria-label="Rat"]').wait_for()
    drag(page, (32, 7), (32, 37))
    page.mouse.up()
    assert served.text() == GAME
    page.get_by_role("alertdialog").get_by_role("button", name="Free it").click()
    page.locator("[data-box=title][aria-level='1']").wait_for()

    title = yaml.safe_load(served.text("layouts/beasts_front.yaml"))["boxes"]["title"]
    assert float(title["top"].removesuffix("mm")) == pytest.approx(33, abs=1.5)
    assert title["size"] == "9.4u"
    page.keyboard.press("Control+z")
    page.get_by_role("button", name="Layout: card").wait_for()
    assert served.text() == GAME
    assert not (served.folder / "layouts/beasts_front.yaml").exists()
