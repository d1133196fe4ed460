"""Remakes the README's pictures: the editor with a starter in it, and the bundled kits."""

import subprocess
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageFilter
from playwright.sync_api import sync_playwright

import kitgen
from kitgen.kit.new_scenario import start_scenario
from kitgen.writers.png import page_images
from tests.running import KITGEN, find_browser, manifest_of

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
# Each is a page's number, or the id of a piece on the page.
SHOWN = [("toyman", 1), ("toyman", "joker"), ("ucwf", "disc"), ("megalopolis", 7), ("motorcade", 3)]
DPI, GAP = 46, 18


def page_of(name, which, output):
    kit = kitgen.build(name, output, formats=["pdf"])
    pages = {entry["id"]: entry["page"] for entry in reversed(manifest_of(kit.folder)["pieces"])}
    page = list(page_images(kit.folder / "kit.pdf", 2 * DPI))[pages.get(which, which) - 1]
    return page.reduce(2)


def on_a_table(pages):
    width, height = pages[0].size
    table = Image.new("RGB", (len(pages) * (width + GAP) + GAP, height + 2 * GAP), "#dfe2e7")
    lefts = range(GAP, table.width, width + GAP)
    for left in lefts:
        table.paste("#8d929b", (left, GAP + 3, left + width, GAP + height + 3))
    table = table.filter(ImageFilter.GaussianBlur(4))
    for left, page in zip(lefts, pages, strict=True):
        table.paste(page, (left, GAP))
    return table


def editor_screenshot(folder):
    start_scenario(folder, "mothlight")
    command = [*KITGEN, "edit", folder, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=-1, text=True) as server, sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=find_browser())
            page = browser.new_page(viewport={"width": 1360, "height": 720})
            page.goto(server.stdout.readline().strip())
            page.wait_for_selector("text=Ready to print", timeout=300_000)
            page.keyboard.press("ArrowDown")
            page.wait_for_timeout(5_000)
            return Image.open(BytesIO(page.screenshot())).convert("RGB")
        finally:
            server.terminate()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        table = on_a_table([page_of(*each, folder) for each in SHOWN])
        editor_screenshot(Path(folder, "mothlight")).save(PICTURES / "editor.png", optimize=True)
    small = table.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    small.save(PICTURES / "kits.png", optimize=True)
