"""The editor in Chromium: from a key press in the table to the card's painted picture."""

import subprocess
from statistics import median

from tests.benchmark.decks import deck_csv
from tests.benchmark.process_timer import KITGEN

START = "format: 1\ntitle: Benchmark\ndecks:\n  cards:\n"
CARDS = 500
TYPED = " Then draw"

# The piece says what it shows once its picture has come. A task after the next frame follows paint.
_PAINTED = """letter => { window.painted = new Promise(done => {
  const piece = document.querySelector(".live-piece");
  addEventListener("keydown", ({timeStamp}) => {
    const watcher = new MutationObserver(() => {
      if (!piece.dataset.shows.endsWith(`${letter}"}]`)) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)));
    });
    watcher.observe(piece, {attributeFilter: ["data-shows"]});
  }, {once: true, capture: true});
}) }"""


def keystrokes(bench):
    """The second figure is for the first key in the next cell, while the last is being saved."""
    from playwright.sync_api import sync_playwright

    from tests.running import find_browser

    yield f"a deck of {CARDS} in", "from key to picture", "the slowest", "straight after Enter"
    bench.save("cards.csv", deck_csv(CARDS))
    rows = (line.split(",") for line in deck_csv(CARDS).splitlines()[1:])
    cards = (f"      - {{title: {a}, text: {b}, fields: {{Cost: {c}}}}}\n" for a, b, c in rows)
    decks = {"CSV": "    from: cards.csv\n", "YAML": "    cards:\n" + "".join(cards)}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        for name, deck in decks.items():
            bench.save("scenario.yaml", START + deck)
            command = [KITGEN, "edit", bench.folder, "--port", "0", "--no-browser"]
            with subprocess.Popen(command, stdout=-1, stderr=-3, text=True) as server:
                page = browser.new_page(viewport={"width": 1600, "height": 900})
                try:
                    page.goto(server.stdout.readline().strip())
                    within, first = _type_in_cells(page, bench.runs)
                finally:
                    page.close()
                    server.terminate()
            yield name, *(f"{each:.3f} s" for each in (median(within), max(within), median(first)))


def _type_in_cells(page, cells):
    page.wait_for_selector("text=Ready to print", timeout=300_000)
    for key in ["ArrowRight", *["PageDown"] * 12]:
        page.keyboard.press(key)
    within, first = [], []
    for _ in range(cells):
        page.keyboard.press("F2")
        within += _delays(page)
        page.keyboard.press("Enter")
        first.append(_key_to_picture(page, "A"))
        page.keyboard.press("Escape")
    return within, first


def _delays(page):
    for letter in TYPED:
        if letter == " ":  # It changes nothing that can be seen.
            page.keyboard.press("Space")
        else:
            yield _key_to_picture(page, letter)


def _key_to_picture(page, letter):
    page.evaluate(_PAINTED, letter)
    page.keyboard.press(letter)
    return page.evaluate("window.painted") / 1000
