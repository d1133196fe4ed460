import re
import shutil
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from tests.documents.both_engines import QUICK_ENGINE, using

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)

RACE = Path(__file__).with_name("race.yaml")
DIAL = "format: 1\ntitle: Clock\ndials: {hours: {slots: 6, at_end: wrap}}\n"

# Unless the address has "?checks", the slow check is never asked for, which saves a process.
CHECKS_ON_REQUEST = """
const realFetch = fetch;
fetch = (to, ...more) => to.startsWith("findings") && location.search !== "?checks"
  ? new Promise(() => {}) : realFetch(to, ...more);
"""


@pytest.fixture(scope="module")
def window(browser):
    """One page for all the tests, as each new one costs a process."""
    with browser.new_context() as context:
        context.set_default_timeout(60_000)
        context.add_init_script(CHECKS_ON_REQUEST)
        yield context.new_page()


@pytest.fixture
def open_page(window, serve):
    errors = []

    def note(error):
        errors.append(error.error)

    def open_(url):
        window.set_viewport_size({"width": 768, "height": 600})
        window.goto(url)
        return window

    window.context.on("weberror", note)
    yield open_
    window.context.remove_listener("weberror", note)
    for other in window.context.pages[1:]:
        other.close()
    window.unroute_all()
    window.goto("about:blank")
    assert errors == []


def another_tab(page, url):
    with page.expect_popup() as popup:
        page.evaluate("url => { open(url) }", url)
    return popup.value


@pytest.fixture
def race(serve, tmp_path):
    return serve(Path(shutil.copy(RACE, tmp_path)))


def settle(page):
    page.wait_for_selector("#stage:not([data-loading])")


def look(locator):
    locator.wait_for()
    settle(locator.page)
    return Image.open(BytesIO(locator.screenshot(animations="disabled"))).convert("RGB")


def differ(first, second):
    return ImageChops.difference(first, second).getbbox() is not None


def card(page, name):
    return page.locator(f"figure.front[data-name$='.{name}']")


def chance_of(page, title):
    return page.locator("[data-group=winners] .odds-head", has_text=title).locator("b")


def scrolled_after_a_save(page, served):
    """Where the page is, once its pictures have been replaced."""
    first = page.locator(".page img[src]").first
    before = first.get_attribute("src")
    settle(page)
    page.evaluate("scrollTo(0, 700)")
    served.edit("title: Race", "title: Race again")
    expect(first).not_to_have_attribute("src", before)
    settle(page)
    return page.evaluate("scrollY")


def test_a_save_and_each_switch_change_the_picture(race, open_page):
    page = open_page(race.url)
    hare = card(page, "hare").locator("svg")
    before = look(hare)
    race.edit("title: Hare", "title: <img src=x> Hare")
    expect(card(page, "hare")).to_contain_text("<img src=x> Hare\u00a0×20")
    plain = look(hare)
    assert differ(before, plain)

    for name in ("trim", "bleed", "safe", "grey"):
        page.check(f"[name={name}]")
        toggled = look(hare)
        assert differ(plain, toggled)
        page.uncheck(f"[name={name}]")
    saturation = [ImageStat.Stat(each.convert("HSV")).mean[1] for each in (plain, toggled)]
    assert saturation[0] > 30 > 5 > saturation[1]
    expect(page.locator("figure.back")).to_be_visible()
    page.uncheck("[name=backs]")
    expect(page.locator("figure.back")).to_be_hidden()

    race.file.write_text("title: [<b>")
    expect(page.locator("#problems")).to_contain_text("race.yaml, line")
    expect(page.locator("#notice")).to_contain_text("out of date")
    expect(hare).to_be_visible()
    page.click("button[data-tab=booklet]")
    expect(page.locator("#notice")).to_contain_text("nothing to show here until")


def test_a_save_and_a_reload_keep_the_place_and_the_settings(race, open_page):
    page = open_page(race.url)
    page.check("[name=sprint]")
    page.fill("[name=sides]", "6")
    page.click("button[data-tab=sheets]")
    page.check("[name=grey]")
    page.fill("#zoom", "1.5")
    assert scrolled_after_a_save(page, race) == 700

    page.reload()
    expect(page.locator("[data-tab=sheets]")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#flags")).to_have_text("--variant sprint --set sides=6")
    expect(page.locator("[name=grey]")).to_be_checked()
    expect(page.locator("#zoom")).to_have_value("1.5")
    page.wait_for_selector(".page img[src]")
    assert page.evaluate("scrollY") == 700


@pytest.mark.pango
@using(QUICK_ENGINE)
def test_a_save_keeps_the_place_in_the_booklet(race, open_page):
    page = open_page(f"{race.url}?checks#tab=booklet")
    assert scrolled_after_a_save(page, race) == 700
    expect(page.locator(".page figcaption")).to_have_text(["Page 1", "Page 2", "Page 3"])


def test_a_redraw_leaves_the_controls_in_use_alone(race, open_page):
    page = open_page(race.url)
    picture = card(page, "tortoise").locator("image[href]")
    before = picture.get_attribute("href")
    page.fill("[name=sides]", "6")
    page.keyboard.press("Tab")
    expect(page.locator("[name=goal]")).to_be_focused()
    expect(picture).not_to_have_attribute("href", before)
    page.keyboard.type("1")
    race.edit("title: Race", "title: Chase")
    expect(page.locator("h1")).to_have_text("Chase")
    page.keyboard.type("0\n")
    expect(page.locator("#flags")).to_have_text("--set sides=6 --set goal=10")


def test_a_param_says_when_it_overrides_a_variant_and_can_be_reset(serve, open_page):
    page = open_page(serve(RACE, "--set", "sides=8").url)
    goal, hint = page.locator("[name=goal]"), page.locator(".param:has([name=goal]) .hint span")
    expect(page.locator("[name=sides]")).to_have_value("8")
    goal.fill("10")
    page.click("[name=sprint]", delay=50)  # The hint that this brings must not move the box away.
    expect(hint).to_have_text("Overrides Sprint, which sets 8.")
    page.get_by_label("Reset Goal").click()
    expect(goal).to_have_value("8")
    expect(hint).to_have_text("Set by Sprint.")
    goal.fill("99")
    goal.press("Enter")
    expect(hint).to_have_text("Use a whole number from 8 to 12.")
    page.click("text=Reset all")
    expect(goal).to_have_value("12")
    expect(page.locator("[name=sides]")).to_have_value("10")
    expect(page.locator("[name=sprint]")).not_to_be_checked()


def test_every_tab_gets_its_own_odds_after_a_save(race, open_page):
    """With as many tabs as the connections that a browser allows to one server."""
    usual = open_page(f"{race.url}?checks#tab=odds")
    sprint = another_tab(usual, f"{race.url}?checks#tab=odds&variant=sprint")
    others = [another_tab(usual, f"{race.url}#tab=dials") for _ in range(4)]
    expect(chance_of(usual, "The hare")).to_have_text(f"{0.75**12:.1%}")
    expect(chance_of(sprint, "The hare")).to_have_text(f"{0.75**8:.1%}")
    race.file.write_text(
        RACE.read_text().replace("75%, 1: 25", "90%, 1: 10").replace("Race", "Run")
    )
    expect(chance_of(usual, "The hare")).to_have_text(f"{0.9**12:.1%}")
    expect(chance_of(sprint, "The hare")).to_have_text(f"{0.9**8:.1%}")
    for page in others:
        expect(page.locator("h1")).to_have_text("Run")


def test_the_odds_are_whole_and_readable_in_a_narrow_window(race, open_page):
    race.edit("Roll a d", "Far too long. " * 300)  # A faulty card doesn't hold them back.
    page = open_page(f"{race.url}?checks#tab=odds")
    expect(chance_of(page, "No winner")).to_have_text(f"{1 - 0.75**12:.1%}")
    expect(page.locator(".odds")).to_contain_text("Does the hare slip?")
    expect(page.locator(".odds")).not_to_contain_text("slips")
    second_round = page.locator("[data-group=length] li").nth(1)
    expect(second_round).to_have_text(re.compile(r"2\s*18\.8%"), use_inner_text=True)
    page.click("[data-group=endings] summary:has-text('A fall')")
    spilling = """all => all.filter(one => one.scrollWidth > one.clientWidth + 1
        || one.getBoundingClientRect().right > innerWidth).length"""
    for width in 1440, 768, 580:  # The last leaves as much room as a side panel has.
        page.set_viewport_size({"width": width, "height": 600})
        assert page.locator("html, .odds :is(section, ol, li)").evaluate_all(spilling) == 0

    race.edit("- ask: slips", "- ask: slips" + 2 * "\n      - draw: events")
    race.edit("Far too long. " * 300, "")
    expect(page.locator("#problems")).to_contain_text("runs-out")
    expect(page.locator("#problems")).to_contain_text("Round 11")
    expect(page.locator("#notice")).to_contain_text("out of date")


def test_a_big_deck_can_be_searched_and_shows_its_faulty_cards_in_place(serve, open_page, tmp_path):
    rows = ["Owl,1,Hunts by night", "Heron,2,Wades", "Café crow,1,Eats by day"]
    rows += [f"Sparrow {number},1," for number in range(120)]
    (tmp_path / "a.csv").write_text("\n".join(["Name,Count,Text", *rows]), "utf-8")
    served = serve(tmp_path / "a.csv")
    page = open_page(f"{served.url}#tab=pieces&part=1")
    captions = page.locator("figure.front figcaption > span")
    expect(page.locator("#part")).to_have_text("Part 2 of 2")
    page.fill("#search", "CAFE eats")
    expect(captions).to_have_text(["Café crow"])
    expect(page.locator("#found")).to_have_text("1 of 123 designs")

    page.fill("#search", "by")
    served.edit("Owl,1", "Owl,1.5")
    expect(page.locator(".faulty")).to_contain_text("'1.5' is not a number of copies")
    expect(captions).to_have_text(["Owl", "Café crow"])
    page.check("#faulty")
    page.fill("#search", "")
    expect(page.locator("#found")).to_have_text("1 of 123 designs; 1 faulty")
    expect(captions).to_have_text(["Owl"])


def test_captions_are_names_and_break_only_between_words(serve, open_page, tmp_path):
    counter = "counters: {qm_2: {title: Quartermaster general, icon: cat, size: 12mm}}"
    (tmp_path / "a.yaml").write_text(f"format: 1\ntitle: Army\n{counter}\n")
    page = open_page(serve(tmp_path / "a.yaml").url)
    caption = page.locator("figure.front figcaption > span")
    expect(caption).to_have_text("Quartermaster general")
    assert caption.evaluate("span => span.getClientRects().length") == 2


def test_the_dial_turns_and_wraps(serve, open_page, tmp_path):
    (tmp_path / "a.yaml").write_text(DIAL)
    page = open_page(f"{serve(tmp_path / 'a.yaml').url}#tab=dials&zoom=0.5")
    dial = page.locator(".dial .layers")
    first = look(dial)
    page.click("text=Turn back")
    expect(page.locator(".dial output")).to_have_text("Slot 6 of 6")
    assert differ(first, look(dial))
    page.click("text=Turn forward")
    assert not differ(first, look(dial))


def test_the_page_says_what_is_wrong(serve, open_page, tmp_path):
    (tmp_path / "a.csv").write_text("Name,Count\nOwl,1\nTotal,1\n")
    served = serve(tmp_path / "a.csv")
    page = open_page(served.url)
    page.click("#problems summary:text-is('1 warning')")
    expect(page.locator("#problems article")).to_be_hidden()
    served.edit("Owl,1", "Owl,1.5")
    expect(page.locator("#problems .error pre")).to_have_text("Owl,1.5")
    expect(page.locator("#problems .error")).to_be_visible()
    page.route("**/view.json*", lambda route: route.abort())
    page.click("button[data-tab=sheets]")
    expect(page.locator("#notice")).to_contain_text("gave no answer")
