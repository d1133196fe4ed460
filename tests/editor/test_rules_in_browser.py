import pytest
import yaml
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

GAME = """\
format: 1
title: Hive  # Ours.
rounds: 2
tracks:
  honey: {values: 0-5}
round:
  - phase: Raid
    do:
      - Tiptoe.  # Quietly.
      - add: {honey: d2 - 1}
      - if: honey >= 1
        then: [end: feast]
finally: {end: caught}
endings:
  feast: {winner: Bears}
  caught: {winner: Bees}
"""


def at(page, *path):
    quoted = ",".join(f'"{key}"' if isinstance(key, str) else str(key) for key in path)
    return page.locator(f"[data-path='[{quoted}]']").first


def settled(page):
    page.wait_for_function("import('/editor/store.js').then((store) => store.isSettled())")
    page.wait_for_selector("#saved:text-is('Saved')")


def test_steps_are_added_nested_and_reordered_and_the_odds_follow(editor, open_page):
    served = editor({"scenario.yaml": GAME})
    page = open_page(served, "rules", checks=True)
    odds, steps = page.locator(".rules-odds"), ("round", 0, "do")
    expect(odds).to_contain_text("75")
    expect(at(page, *steps, 2).locator(".wording").last).to_contain_text("the game ends")

    condition = at(page, *steps, 2).get_by_label("If", exact=True)
    condition.fill("hony >= 2")
    expect(at(page, *steps, 2, "if")).to_contain_text("Did you mean 'honey'?")
    expect(condition).to_have_attribute("aria-invalid", "true")
    condition.fill("honey >= 2")
    expect(odds.locator("[data-group=winners]")).to_contain_text("Bears25")

    at(page, *steps, 0).locator(".handle").press("ArrowDown")
    expect(at(page, *steps, 1).locator("> .handle")).to_be_focused()
    at(page, *steps, 1).locator("> .handle").hover()
    page.mouse.down()
    at(page, *steps, 2, "then", 0).hover(position={"x": 60, "y": 4})
    page.mouse.up()
    expect(at(page, *steps, 1, "then", 0).locator("textarea")).to_have_value("Tiptoe.")
    assert "Tiptoe.  # Quietly." in served.text()

    at(page, "finally").get_by_text("Add a step").click()
    page.get_by_role("menuitem", name="Instruction").click()
    expect(at(page, "finally", 1).locator("textarea")).to_be_focused()
    page.keyboard.type("x")
    page.keyboard.press("Backspace")
    settled(page)
    page.keyboard.type("Rest: no #honey ")
    page.keyboard.type("today.")
    settled(page)
    written = yaml.safe_load(served.text())
    assert written["finally"] == [{"end": "caught"}, "Rest: no #honey today."]
    assert written["round"][0]["do"] == [
        {"add": {"honey": "d2 - 1"}},
        {"if": "honey >= 2", "then": ["Tiptoe.", {"end": "feast"}]},
    ]
    for _ in range(5):
        page.keyboard.press("Control+z")
    expect(page.get_by_label("Undo")).to_be_disabled()
    assert served.text() == GAME


def test_two_tabs_and_another_program_never_overwrite_each_other(editor, open_page):
    served = editor({"scenario.yaml": GAME})
    page = open_page(served, "rules", width=768, height=1024)
    page.click("[data-page=about]")
    other = page.context.new_page()
    other.goto(served.url.partition("#")[0])
    other.click("[data-area=rules]")
    other.click("[data-page=about]")

    title = page.get_by_label("Title", exact=True)
    title.fill("")
    title.press_sequentially("Wasps")
    expect(other.get_by_label("Title", exact=True)).to_have_value("Wasps")
    assert served.text() == GAME.replace("Hive", "Wasps")
    other.close()

    (served.folder / "scenario.yaml").write_text(GAME.replace("Hive", "Ants"))
    expect(title).to_have_value("Ants")
    assert page.evaluate("document.documentElement.scrollWidth") <= 768

    # The other program's save comes too late for the page to have heard of it.
    theirs = GAME.replace("Hive", "Moths")

    def save_first(route):
        (served.folder / "scenario.yaml").write_text(theirs)
        route.continue_()

    page.route("**/api/edit?*", save_first)
    title.fill("Mine")
    expect(page.get_by_role("alert")).to_contain_text("That change is kept")
    expect(page.get_by_text("Copy what I typed")).to_be_visible()
    expect(title).to_have_value("Moths")
    assert served.text() == theirs


def test_an_entry_is_added_filled_in_and_renamed(editor, open_page):
    served = editor({"scenario.yaml": GAME})
    page = open_page(served, "rules")
    page.click("[data-page=tracks]")
    page.get_by_text("Add to tracks").click()
    page.keyboard.type("Bee stings!\n")
    stings = at(page, "tracks", "bee_stings")
    expect(stings.get_by_label("Title", exact=True)).to_be_focused()
    stings.get_by_text("More settings").click()
    page.get_by_role("menuitem", name="Icon").click()
    stings.get_by_label("Choose the icon").click()
    page.keyboard.type("wasp")
    page.get_by_role("button", name="wasp-sting").click()
    stings.get_by_text("More settings").click()
    page.get_by_role("menuitem", name="Labels").click()
    stings.get_by_text("Add to labels").click()
    page.keyboard.type("10")
    page.keyboard.press("Tab")
    page.keyboard.type("Ouch")
    at(page, "tracks", "honey").get_by_label("Options", exact=True).click()
    page.get_by_role("menuitem", name="Rename").click()
    page.keyboard.type("jars\n")
    expect(at(page, "tracks", "jars")).to_be_visible()
    assert yaml.safe_load(served.text())["tracks"] == {
        "jars": {"values": "0-5"},
        "bee_stings": {
            "title": "Bee stings!",
            "values": "0-10",
            "icon": "wasp-sting",
            "labels": {10: "Ouch"},
        },
    }
    assert "if: jars >= 1" in served.text()
