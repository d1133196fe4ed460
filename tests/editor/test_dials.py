import pytest
import yaml
from playwright.sync_api import expect

GAME = """\
format: 1
title: Storm
dials:
  sky:
    slots: 8
    effects:
      - {title: Broken, slots: soon}
      - {title: Rain, slots: %s}  # Wet.
"""


def click(served, slots, on, effect=1):
    served.post("dials/slots", id="sky", effect=effect, slots=slots, on=on)


@pytest.mark.parametrize(
    ("before", "slots", "on", "after"),
    [
        ("[1, 2, 4]", [3, 7], True, "[1-4, 7]"),
        ("2-6", [4], False, "[2-3, 5-6]"),
        ("[2, 4]", [3], True, "2-4"),
        ("5+", [4], True, "4+"),
        ("5+", [8], False, "5-7"),
        ("[1, 2]", [2], True, "[1, 2]"),
    ],
)
def test_slots_are_rewritten_as_a_tidy_span(editor, before, slots, on, after):
    served = editor({"scenario.yaml": GAME % before})
    click(served, slots, on)
    assert served.text() == GAME % after


@pytest.mark.parametrize(
    ("before", "effect", "words"),
    [("3", 1, "at least one slot"), ("[3, 9]", 1, "only 1 to 8"), ("3", 0, "has a fault")],
)
def test_a_change_that_slots_cannot_hold_is_refused(editor, before, effect, words):
    served = editor({"scenario.yaml": GAME % before})
    with pytest.raises(served.Refused, match=words):
        click(served, [3], False, effect)
    assert served.text() == GAME % before


def test_a_faulty_effect_leaves_the_rest_of_the_disc_to_be_seen(editor):
    view = editor({"scenario.yaml": GAME % "7+"}).get("dials/dial", id="sky")
    assert view["effects"][0] is None
    assert view["effects"][1]["slots"] == [7, 8]
    assert len(view["drawn"]["outlines"]) == 8


@pytest.mark.browser
def test_a_dial_is_made_from_nothing_by_pointer_and_keys(editor, open_page):
    served = editor({"scenario.yaml": "format: 1\ntitle: Storm\n"})
    page = open_page(served, "dials")
    page.get_by_role("button", name="Make a dial").click()
    page.keyboard.type("Weather\n")

    def slot(number):
        return page.get_by_role("checkbox", name=f"Slot {number}")

    slot(2).hover()
    page.mouse.down()
    slot(3).hover()
    slot(4).hover()
    page.mouse.up()
    page.get_by_label("Its name").fill("Rain")
    page.keyboard.press("Enter")
    slot(7).click()
    expect(page.get_by_role("button", name="Rain")).to_contain_text("2-4, 7")

    page.get_by_role("button", name="Add an effect").click()
    page.keyboard.type("Wind\n")
    expect(slot(7)).to_be_focused()
    for key in ("ArrowRight", "Space", "Shift+ArrowRight"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Wind")).to_contain_text("1, 8")
    assert yaml.safe_load(served.text())["dials"]["weather"] == {
        "slots": 8,
        "effects": [{"title": "Rain", "slots": ["2-4", 7]}, {"title": "Wind", "slots": [1, 8]}],
    }
    page.get_by_role("button", name="As players see it").click()
    page.get_by_role("button", name="Turn forward").click()
    expect(page.get_by_text("Slot 2 of 8")).to_be_visible()
