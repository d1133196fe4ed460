import base64
import io

import pytest
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

START = "format: 1\ntitle: Test\n"

_PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData}));
}"""
_COPY = """() => {
  const clipboardData = new DataTransfer();
  document.activeElement.dispatchEvent(new ClipboardEvent("copy", {clipboardData}));
  return clipboardData.getData("text/plain");
}"""
_FILES = """([names, data]) => {
  const files = new DataTransfer();
  const bytes = Uint8Array.from(atob(data), letter => letter.charCodeAt(0));
  for (const name of names) files.items.add(new File([bytes], name));
  return files;
}"""


def cell(page, row, column):
    return page.locator(f".grid [data-row='{row}'] [role=gridcell]").nth(column)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def drop(page, target, *names):
    png = io.BytesIO()
    Image.new("RGB", (800, 800), "red").save(png, "PNG")
    files = page.evaluate_handle(_FILES, [names, base64.b64encode(png.getvalue()).decode()])
    target.dispatch_event("drop", {"dataTransfer": files})


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def test_a_deck_is_made_from_nothing(editor, open_page):
    served = editor({"scenario.yaml": START})
    page = open_page(served, "cards")
    page.get_by_role("button", name="Add a deck", exact=True).click()
    page.keyboard.type("Spells\n")
    expect(cell(page, 0, 0)).to_have_text("New card")

    page.evaluate(_PASTE, 'Name\tText\r\nFire ball\t"Say ""boom"".\nRun."\r\n"Big" Jim\tHide\r\n')
    expect(cell(page, 1, 0)).to_have_text('"Big" Jim')
    press(page, "Shift+ArrowRight")
    assert page.evaluate(_COPY) == 'Fire ball\t"Say ""boom"".\nRun."'

    # The picture follows the keys, before anything is saved.
    press(page, "Control+ArrowDown", "ArrowDown")
    page.keyboard.type("Frost")
    expect(page.locator(".live-piece svg").first).to_have_attribute("aria-label", "Frost, front")
    assert "Frost" not in served.text("spells.csv")
    press(page, "Tab", "A", "Shift+Enter", "B", "Enter", "X", "Escape", "ArrowUp", "Alt+ArrowUp")
    press(page, "Control+Shift+D", "ArrowDown", "Control+Delete")

    page.get_by_role("button", name="Column", exact=True).click()
    page.get_by_role("menuitem", name="Icon", exact=True).click()
    expect(page.locator(".cell-editor")).to_have_attribute("aria-label", "Icon, row 3: blank")
    press(page, "Enter")
    page.keyboard.type("snowflake")
    page.get_by_role("button", name="snowflake-1", exact=True).click()
    expect(cell(page, 2, 2).locator("svg path").first).to_be_visible()

    drop(page, cell(page, 2, 0), "fireball.png", "wand.png")
    page.get_by_role("button", name="Add as 1 card").click()
    expect(cell(page, 3, 3).locator("img")).to_be_visible()
    saved(page)
    assert served.text("spells.csv") == (
        'Name,Text,Icon,Picture\nFire ball,"Say ""boom"".\nRun.",,art/fireball.png\n'
        'Frost,"A\nB",,\nFrost,"A\nB",snowflake-1,\nWand,,,art/wand.png\n'
    )


def test_a_long_deck_is_searched_and_follows_other_programs(editor, open_page):
    rows = "".join(f"Card {n},{'?' if n == 700 else 1}\n" for n in range(1, 801))
    scenario = f"{START}decks:\n  big: {{from: big.csv}}\n"
    served = editor({"scenario.yaml": scenario, "big.csv": f"Name,Count\n{rows}"})
    page = open_page(served, "cards")
    page.locator("#checks", has_text="1 error").click()
    page.get_by_role("button", name="is not a number of copies").click()
    expect(cell(page, 699, 1)).to_have_attribute("data-fault", "error")
    assert page.locator(".grid [role=row]").count() < 50

    # A row arrives above the one that is being typed in.
    press(page, "4")
    (served.folder / "big.csv").write_text(f"Name,Count\nNew,1\n{rows}")
    expect(page.locator(".cell-editor")).to_have_attribute("aria-label", "Count, row 701")
    press(page, "2", "Enter", "Control+f")
    page.keyboard.type("card 123\n")
    expect(page.locator(".cards-table footer")).to_contain_text("1 found")
    press(page, "0", "Enter")
    saved(page)
    expected = rows.replace("700,?", "700,42").replace("Card 123,1", "Card 123,0")
    assert served.text("big.csv") == f"Name,Count\nNew,1\n{expected}"
