"""The picture of a guess: some pages, with a numbered box round each card that was found."""

from collections.abc import Iterable
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from kitgen.reprint.cells import CardPage
from kitgen.reprint.grids.page_view import PageView

MOST_PAGES = 9

_ACROSS = 3
_SIDE = 800
_MARGIN = 40
_COLOUR = "#e6007e"
_GROUND = "#555555"


def guess_picture(pages: Iterable[tuple[CardPage, PageView]]) -> bytes:
    """A PNG. What is left out is shaded."""
    font = ImageFont.load_default(24)
    tiles = [(page.number, _marked(page, view, font)) for page, view in pages]
    width, height = (max(tile.size[n] for _, tile in tiles) + _MARGIN for n in (0, 1))
    across, down = min(_ACROSS, len(tiles)), -(-len(tiles) // _ACROSS)
    sheet = Image.new("RGB", (across * width + _MARGIN, down * height + _MARGIN), _GROUND)
    for place, (number, tile) in enumerate(tiles):
        x, y = place % _ACROSS * width + _MARGIN, place // _ACROSS * height + _MARGIN
        sheet.paste(tile, (x, y))
        ImageDraw.Draw(sheet).text((x, y - 6), str(number), "white", font, "ld")
    sheet.save(file := BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def _marked(
    page: CardPage, view: PageView, font: ImageFont.FreeTypeFont | ImageFont.ImageFont
) -> Image.Image:
    scale = _SIDE / max(view.box[2:])
    plain = view.image.resize((round(view.box.width * scale), round(view.box.height * scale)))
    image = Image.blend(plain, Image.new("RGB", plain.size, _GROUND), 0.4)
    pen = ImageDraw.Draw(image)
    for cell in page.cells:
        box = cell.box
        left, top, right, bottom = (round(n * scale) for n in (box.x, box.y, box.right, box.bottom))
        image.paste(plain.crop((left, top, right, bottom)), (left, top))
        pen.rectangle((left, top, right, bottom), outline=_COLOUR, width=2)
        corner = left + 6, top + 4
        pen.text(corner, str(cell.number), _COLOUR, font, stroke_width=2, stroke_fill="white")
    return image
