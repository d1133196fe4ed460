"""Makes PDFs of cards as other people's programs do. Each card is known by its colour."""

import colorsys
import shutil
import subprocess
from functools import cache, lru_cache
from io import BytesIO
from itertools import cycle
from unittest.mock import patch

import numpy as np
from PIL import Image, ImageChops, ImageFilter
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from kitgen.drawing.geometry import Box
from kitgen.writers.png import page_images

A4 = 210, 297
CARD = 63, 88
BACK = 99  # The number of the back that cards share.
RULES = "Deal five cards to each player, and put the rest face down in the middle of the table. "


def colour(number):
    if number == BACK:
        return 40, 40, 90
    hue, value = number * 0.381966 % 1, (0.95, 0.75, 0.6)[number % 3]
    return tuple(round(255 * each) for each in colorsys.hsv_to_rgb(hue, 0.6, value))


def hex_colour(number):
    return "#{:02x}{:02x}{:02x}".format(*colour(number))


def title(number):
    return "Back" if number == BACK else f"Card{number}"


def cells(grid=(3, 3), size=CARD, gutter=0, page=A4, shift=(0, 0)):
    """Centred on the page, in reading order."""
    x, y = ((page[n] - grid[n] * (size[n] + gutter) + gutter) / 2 + shift[n] for n in (0, 1))
    return [
        Box(x + column * (size[0] + gutter), y + row * (size[1] + gutter), *size)
        for row in range(grid[1])
        for column in range(grid[0])
    ]


def mirrored(numbers, across=3):
    numbers = [*numbers, *[None] * (-len(numbers) % across)]
    return [n for at in range(0, len(numbers), across) for n in numbers[at : at + across][::-1]]


class Sheets:
    """A ReportLab file, drawn in millimetres from the top left."""

    def __init__(self, page=A4, **options):
        self.file, self.page = BytesIO(), page
        self.canvas = Canvas(self.file, (page[0] * mm, page[1] * mm), invariant=True, **options)

    def card(self, number, box, style="filled", bleed=0, turn=0, words=True):
        getattr(self, f"_{style}")(number, box.inset(-bleed))
        if words and style != "picture":
            self.text(title(number), box, turn)

    def cards(self, numbers, boxes=None, style="filled", bleed=0, marks=False, turn=0, marks_at=0):
        """Draws them, and ends the page."""
        boxes = boxes or cells(page=self.page)
        for number, box in zip(numbers, boxes, strict=False):
            if number is not None:
                self.card(number, box, style, bleed, turn)
        if marks:
            self._marks(boxes, marks_at or bleed)
        if style in ("ruled", "dashed"):
            self._rules(boxes, [4, 3] if style == "dashed" else [])
        self.canvas.showPage()
        return self

    def prose(self):
        for line in range(45):
            self.canvas.drawString(20 * mm, (270 - 5.5 * line) * mm, RULES[line % 7 :])
        self.canvas.showPage()
        return self

    def save(self, path):
        self.canvas.save()
        path.write_bytes(self.file.getvalue())
        return path

    def text(self, words, box, turn=0):
        """Near the card's top."""
        canvas = self.canvas
        canvas.saveState()
        canvas.translate(box.centre[0] * mm, (self.page[1] - box.centre[1]) * mm)
        canvas.rotate(-turn)
        canvas.setFillGray(1 if words == "Back" else 0)
        canvas.setFont("Helvetica", 14)
        canvas.drawCentredString(0, (box.width if turn % 180 else box.height) / 3 * mm, words)
        canvas.restoreState()

    def points(self, box):
        return box.x * mm, (self.page[1] - box.bottom) * mm, box.width * mm, box.height * mm

    def _filled(self, number, box):
        self.canvas.setFillColor(hex_colour(number))
        self.canvas.rect(*self.points(box), stroke=0, fill=1)

    def _rounded(self, number, box):
        self.canvas.setFillColor(hex_colour(number))
        self.canvas.roundRect(*self.points(box), 3 * mm, stroke=1, fill=1)

    def _bordered(self, number, box):
        self.canvas.setFillGray(0)
        self.canvas.rect(*self.points(box), stroke=0, fill=1)
        self._filled(number, box.inset(3))

    def _bare(self, number, box):
        self.canvas.setFillColor(hex_colour(number))
        self.canvas.circle(box.centre[0] * mm, (self.page[1] - box.centre[1]) * mm, 15 * mm, 0, 1)

    _ruled = _dashed = _bare

    def _picture(self, number, box):
        self.canvas.drawImage(
            ImageReader(Image.new("RGB", (60, 84), colour(number))), *self.points(box)
        )

    def _line(self, x, y, right, bottom):
        self.canvas.line(x * mm, (self.page[1] - y) * mm, right * mm, (self.page[1] - bottom) * mm)

    def _marks(self, boxes, bleed):
        block = Box.holding(boxes).inset(-bleed - 0.5)
        self.canvas.setLineWidth(0.4)
        for x in {x for box in boxes for x in (box.x, box.right)}:
            self._line(x, block.y - 4, x, block.y)
            self._line(x, block.bottom, x, block.bottom + 4)
        for y in {y for box in boxes for y in (box.y, box.bottom)}:
            self._line(block.x - 4, y, block.x, y)
            self._line(block.right, y, block.right + 4, y)

    def _rules(self, boxes, dash):
        block = Box.holding(boxes)
        self.canvas.setLineWidth(0.5)
        self.canvas.setDash(dash)
        for x in {x for box in boxes for x in (box.x, box.right)}:
            self._line(x, block.y, x, block.bottom)
        for y in {y for box in boxes for y in (box.y, box.bottom)}:
            self._line(block.x, y, block.right, y)


def scanned(source, path, skews=(1.3, -0.8), dpi=150, dust=200):
    """Each page printed on off-white paper, and scanned askew, with noise and dust."""
    random, canvas = np.random.default_rng(1), Canvas(str(path), invariant=True)
    for page, skew, seed in zip(page_images(source, dpi), cycle(skews), cycle(range(3))):
        noise = _noise(page.size, seed).convert("RGB")
        page = ImageChops.add(_askew(page.tobytes(), page.size, skew), noise, offset=-128)
        for speck in random.integers(0, page.size, (dust, 2)).tolist():
            page.putpixel(speck, (60, 60, 60))
        page.paste((90, 90, 90), (0, 0, 4, page.height))
        page.save(jpeg := BytesIO(), "JPEG")
        canvas.setPageSize(size := [side * 72 / dpi for side in page.size])
        with patch("reportlab.rl_config.useA85", 0):
            canvas.drawImage(ImageReader(jpeg), 0, 0, *size)
        canvas.showPage()
    canvas.save()
    return path


@lru_cache(maxsize=4)  # Pages of rules, and of backs, come again and again.
def _askew(pixels, size, skew):
    page = Image.frombytes("RGB", size, pixels).rotate(
        skew, Image.Resampling.BILINEAR, translate=(4 * skew, -5), fillcolor="white"
    )
    tint = [int(tone * share) for share in (0.96, 0.95, 0.92) for tone in range(256)]
    return page.filter(ImageFilter.BoxBlur(0.12)).point(tint)


@cache
def _noise(size, seed):
    tones = 128.5 + 5 * np.random.default_rng(seed).standard_normal(size[::-1], np.float32)
    return Image.fromarray(tones.astype(np.uint8))


def by_browser(browser, path, numbers, gutter=2):
    cards = "".join(f"<div style='background: {hex_colour(n)}'>{title(n)}</div>" for n in numbers)
    page = path.with_suffix(".html")
    page.write_text(
        f"""<style>@page {{ size: letter; margin: 4mm }} body {{ margin: 0 }}
        main {{ display: grid; grid-template-columns: repeat(3, 63mm); gap: {gutter}mm;
                break-before: page; print-color-adjust: exact }}
        div {{ height: 88mm; box-sizing: border-box; padding-top: 10mm; text-align: center;
               border-radius: 3mm; break-inside: avoid }}</style>
        <h1>Rules</h1><p>{RULES * 30}</p><main>{cards}</main>"""
    )
    with browser.new_page() as tab:
        tab.set_content(page.read_text())
        tab.pdf(path=path, prefer_css_page_size=True, print_background=True)
    return path


def by_libreoffice(path, numbers):
    """A Writer table, in which the cards share their borders."""
    styles = "".join(
        f'<style:style style:name="c{n}" style:family="table-cell"><style:table-cell-properties '
        f'fo:background-color="{hex_colour(n)}" fo:border="0.5pt solid #000000" fo:padding="8mm"/>'
        "</style:style>"
        for n in numbers
    )
    boxes = [
        f'<table:table-cell table:style-name="c{n}"><text:p>{title(n)}</text:p></table:table-cell>'
        for n in numbers
    ]
    rows = "".join(
        f'<table:table-row table:style-name="row">{"".join(boxes[at : at + 3])}</table:table-row>'
        for at in range(0, len(boxes), 3)
    )
    spaces = {name: f"{name}:1.0" for name in ("office", "style", "text", "table")}
    spaces["fo"] = "xsl-fo-compatible:1.0"
    names = " ".join(
        f'xmlns:{k}="urn:oasis:names:tc:opendocument:xmlns:{v}"' for k, v in spaces.items()
    )
    document = path.with_suffix(".fodt")
    document.write_text(
        f"""<?xml version="1.0"?><office:document {names} office:version="1.2"
        office:mimetype="application/vnd.oasis.opendocument.text"><office:automatic-styles>{styles}
        <style:style style:name="table" style:family="table">
        <style:table-properties style:width="189mm" table:align="center"/></style:style>
        <style:style style:name="column" style:family="table-column">
        <style:table-column-properties style:column-width="63mm"/></style:style>
        <style:style style:name="row" style:family="table-row">
        <style:table-row-properties style:row-height="88mm"/></style:style>
        <style:page-layout style:name="a4"><style:page-layout-properties fo:page-width="210mm"
        fo:page-height="297mm" fo:margin="10mm"/></style:page-layout></office:automatic-styles>
        <office:master-styles><style:master-page style:name="Standard" style:page-layout-name="a4"/>
        </office:master-styles><office:body><office:text><table:table table:style-name="table">
        <table:table-column table:style-name="column" table:number-columns-repeated="3"/>
        {rows}</table:table>
        </office:text></office:body></office:document>"""
    )
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = shutil.which("soffice"), profile, "--headless", "--convert-to", "pdf", document.name
    subprocess.run(command, cwd=path.parent, check=True, capture_output=True)
    return path
