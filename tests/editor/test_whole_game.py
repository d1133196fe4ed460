"""A game made from nothing in the real `kitgen edit`, without a line of YAML, and then printed."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.readback import pdf_text
from tests.running import KITGEN, kitgen

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("quick_engine")]


@pytest.fixture
def page(browser, tmp_path):
    command = [*KITGEN, "edit", "--port", "0", "--no-browser"]
    server = subprocess.Popen(command, cwd=tmp_path, stdout=-1, stderr=-1, text=True)
    page, errors = browser.new_page(viewport={"width": 1440, "height": 900}), []
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.route("**/api/start/picture*", lambda route: route.abort())  # They take seconds.
    page.goto(server.stdout.readline().strip())
    yield page
    page.close()
    server.terminate()
    assert (errors, "Traceback" in server.communicate()[1]) == ([], False)


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def add_entry(page, section, name):
    page.click(f"[data-page={section}]")
    click(page, f"Add to {section}")
    page.keyboard.type(f"{name}\n")
    entry = page.locator(".entry", has=page.locator(".fold", has_text=name))
    expect(entry.get_by_label("Title", exact=True)).to_be_focused()
    return entry


def add_step(holder, kind):
    steps = holder.locator(".step").count()
    holder.get_by_role("button", name="Add a step").last.click()
    holder.page.locator("[role=menuitem]", has_text=kind).first.click()
    expect(holder.locator(".step")).to_have_count(steps + 1)
    return holder.locator(".step").nth(steps)


def test_a_game_is_made_from_nothing_and_its_pdf_has_all_of_it(page, tmp_path):
    click(page, "New game")
    page.keyboard.type("Lantern Run\n")

    click(page, "Add a deck")
    page.keyboard.type("Omens\n")
    expect(page.locator(".grid [role=gridcell]").first).to_have_text("New card")
    for text, key in ("Will-o'-the-wisp", "Tab"), ("Follow it: lose your way.", "Enter"):
        page.keyboard.type(text)
        page.keyboard.press(key)

    page.click("[data-area=layouts]")
    expect(page.get_by_role("button", name="Layout: card")).to_be_visible()
    click(page.get_by_role("group", name="Add a box"), "Text")
    expect(page.get_by_role("button", name="Layout: omens_front")).to_be_visible()
    words = page.locator("#area-layouts [data-key=text] :is(textarea, input)").first
    words.fill("First edition")
    words.blur()

    page.click("[data-area=rules]")
    add_entry(page, "tracks", "Light").get_by_label("Values", exact=True).fill("0-6")
    add_entry(page, "endings", "Home").get_by_label("Winner", exact=True).fill("The walkers")
    add_entry(page, "endings", "Lost").get_by_label("Winner", exact=True).fill("The marsh")
    page.click("[data-page=order]")
    page.get_by_label("Rounds", exact=True).fill("1")
    click(page, "Add a phase")
    page.get_by_label("Phase", exact=True).fill("Walk")
    phase = page.locator("[data-key=round] [data-key=do]")
    add_step(phase, "Takes a card")
    add_step(phase, "Amounts to add").get_by_label("Add: value", exact=True).fill("d6")
    condition = add_step(phase, "The condition")
    condition.get_by_label("If", exact=True).fill("light >= 5")
    add_step(condition.locator("[data-key=then]"), "Ends the game")
    ending = add_step(page.locator("[data-key=finally]"), "Ends the game")
    ending.get_by_role("button", name="List what").click()
    click(page, "lost", "menuitem")
    expect(page.locator(".rules-odds")).to_contain_text("The walkers33.3%", timeout=90_000)
    expect(page.locator("#checks")).to_have_text("Ready to print", timeout=90_000)

    page.click("[data-area=print]")
    click(page, "Make the PDF")
    with page.expect_download(timeout=120_000) as saving:
        page.get_by_role("link", name="Save the PDF").click(timeout=120_000)
    text = " ".join(pdf_text(saving.value.path().read_bytes()).split())
    for printed in ("Lantern Run", "wisp", "Follow it: lose your way.", "First edition"):
        assert printed in text
    for worked_out in ("Draw a card from the Omens deck", "The marsh", "67%"):
        assert worked_out in text
    kitgen("check", "--strict", tmp_path / "lantern-run")
