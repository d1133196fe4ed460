from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(viewport={"width": 1400, "height": 1000}), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert errors == []


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


def look(locator):
    locator.wait_for()
    locator.page.wait_for_selector("#stage:not([data-loading])")
    return Image.open(BytesIO(locator.screenshot(animations="disabled"))).convert("RGB")


def differ(first, second):
    return ImageChops.difference(first, second).getbbox() is not None


def test_a_save_redraws_and_a_fault_lies_over_the_last_good_view(serve, page):
    served = serve("toyman")
    page.goto(served.url)
    expect(page.locator("#status")).to_have_text("Ready to print.")
    teddy = page.locator("figure.front[data-name='events.teddy']")
    before = look(teddy)

    edit(served.file, "title: Teddy\n        icon", "title: <img src=x> Bear\n        icon")
    expect(teddy.locator("svg")).to_have_attribute("aria-label", "<img src=x> Bear, front")
    assert differ(before, look(teddy))

    edit(served.file, "- draw: events", "- draw: <b>")
    line = served.file.read_text("utf-8").splitlines().index("      - draw: <b>") + 1
    expect(page.locator("#problems")).to_contain_text(f"line {line}")
    expect(page.locator("#problems pre").first).to_contain_text("- draw: <b>")
    expect(teddy).to_be_visible()

    edit(served.file, "- draw: <b>", "- draw: events")
    edit(served.file, "when_empty: reshuffle", "")
    expect(page.locator("#problems")).to_contain_text("runs-out")
    expect(page.locator("#problems")).to_contain_text("Round 8")


def test_each_toggle_changes_the_picture(serve, page):
    page.goto(serve("toyman").url)
    card = page.locator("figure.front[data-name='events.joker'] svg")
    plain = look(card)
    for name in ("trim", "bleed", "safe", "grey"):
        page.check(f"[name={name}]")
        toggled = look(card)
        assert differ(plain, toggled)
        page.uncheck(f"[name={name}]")
    saturation = [ImageStat.Stat(each.convert("HSV")).mean[1] for each in (plain, toggled)]
    assert saturation[0] > 50 > 5 > saturation[1]
    expect(page.locator("figure.back").first).to_be_visible()
    page.uncheck("[name=backs]")
    expect(page.locator("figure.back").first).to_be_hidden()


def test_params_and_variants_change_the_pieces_and_the_odds(serve, page):
    page.goto(serve("megalopolis", "--set", "hex_size=40").url)
    expect(page.locator("[name=hex_size]")).to_have_value("40")
    track = page.locator("figure[data-name^='villains.'] image").first
    usual = track.get_attribute("data-href")
    page.check("[name=short_fuse]")
    expect(track).not_to_have_attribute("data-href", usual)
    page.click("[data-tab=odds]")
    expect(page.locator(".odds .score").first).to_contain_text("8 games out of 10")
    page.goto(serve("bounty-hunt").url)
    page.click("[data-tab=odds]")
    expect(page.locator(".odds")).to_contain_text("assumes")
    page.fill("[name=springs]", "0")
    page.keyboard.press("Enter")
    expect(page.locator(".odds [title='Round 5: 50.0%']").first).to_be_attached()
    page.click("button[data-tab=sheets]")
    expect(page.locator(".page img").first).to_be_visible()


def test_the_dial_turns_and_wraps(serve, page):
    page.goto(serve("ucwf").url)
    page.click("[data-tab=dials]")
    dial = page.locator(".dial svg")
    first = look(dial)
    page.click("text=Turn back")
    expect(page.locator(".dial output")).to_have_text("Slot 12 of 12")
    assert differ(first, look(dial))
    page.click("text=Turn forward")
    assert not differ(first, look(dial))


@pytest.mark.pango
def test_the_booklet_is_shown_as_it_prints(serve, page):
    page.goto(serve("ucwf").url)
    page.click("[data-tab=booklet]")
    expect(page.locator(".page img")).to_have_count(3)


def test_warnings_fold_away_until_there_is_an_error(serve, page, tmp_path):
    (tmp_path / "a.csv").write_text("Name,Count\nOwl,1\nTotal,1\n")
    page.goto(serve(tmp_path / "a.csv").url)
    page.click("#problems summary:text-is('1 warning')")
    expect(page.locator("#problems article")).to_be_hidden()
    edit(tmp_path / "a.csv", "Owl,1", "Owl,1.5")
    expect(page.locator("#problems .error")).to_be_visible()
    page.click("button[data-tab=booklet]")
    expect(page.locator("#stage")).to_contain_text("until the errors are mended")


def test_the_page_says_when_it_gets_no_answer(serve, page):
    page.route("**/view.json*", lambda route: route.abort())
    page.goto(serve("ucwf").url)
    expect(page.locator("#status")).to_contain_text("gave no answer")
