from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from kitgen.drawing import svg_pictures
from kitgen.drawing.colours import channels
from kitgen.drawing.geometry import Box
from kitgen.drawing.pictures import PictureTooBig, picture
from tests.readback import drawing_image, ink_box, pixel

BOX = Box(0, 0, 20, 20)
NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
FULL = 'width="20" height="10"'


def svg(body, size='viewBox="0 0 20 10"'):
    return f"<svg {NAMESPACES} {size}>{body}</svg>"


def embedded(image, length=None):
    image.save(file := BytesIO(), "PNG")
    data = b64encode(file.getvalue()[:length]).decode()
    return f'<image {FULL} xlink:href="data:image/png;base64,{data}"/>'


@pytest.fixture
def place(tmp_path):
    def place(text, encoding="utf-8"):
        Image.new("RGB", (4, 4), "red").save(tmp_path / "beside.png")
        (tmp_path / "art.svg").write_text(text.replace("FOLDER", tmp_path.as_posix()), encoding)
        return picture(tmp_path / "art.svg", BOX)

    return place


@pytest.mark.parametrize(
    "text",
    [
        svg(f"<rect {FULL}/>"),
        svg(f"<rect {FULL}/>", FULL),
        svg('<rect width="2" height="1"/>', 'width="2cm" height="10mm" viewBox="0 0 2 1"'),
        svg(f"<rect {FULL}/>", 'width="100%" height="100%" viewBox="0,0,20,10"'),
        f"<svg {FULL}><rect {FULL}/></svg>",
        svg(f'<defs><rect id="r" {FULL}/></defs><use xlink:href="#r"/><text> </text>'),
        svg(embedded(Image.new("RGB", (20, 10)))),
        '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">' + svg(f"<rect {FULL}/>"),
    ],
    ids=range(8),
)
def test_an_svg_keeps_its_proportions(place, text):
    placed = place(text)
    assert placed.dpi is None
    found = ink_box(drawing_image(placed.shape, 20, 20, 254), 254)
    assert found == pytest.approx((0, 5, 20, 10), abs=0.2)


def test_gradients_styles_and_filters_are_drawn(place):
    body = (
        '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/>'
        '</linearGradient><filter id="f" y="0" height="2"><feOffset dy="5"/></filter>'
        f'<style>.a {{ fill: url("#g") }}</style><rect class="a" {FULL} filter="url(#f)"/>'
    )
    image = drawing_image(place(svg(body), "utf-16").shape, 20, 20, 100)
    assert channels(pixel(image, (10, 12), 100)) == pytest.approx((128, 0, 128), abs=8)
    assert pixel(image, (10, 7), 100) == "#ffffff"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (svg(f'<image {FULL} href="beside.png"/>'), "not a part of it"),
        (svg(f'<image {FULL} xlink:href="FOLDER/beside.png"/>'), "not a part of it"),
        (svg(f'<image id="a" {FULL} href="#a"/>'), "not a part of it"),
        (svg(f'<image {FULL} href="data:image/svg+xml;base64,AAAA"/>'), "not a part of it"),
        (svg('<filter><feImage href="#absent"/></filter>'), "not a part of it"),
        (svg('<use href="other.svg#a"/>'), "not a part of it"),
        (svg('<style>@import "other.css";</style>'), "another file"),
        (svg('<rect fill="url( other.svg#a)"/>'), "another file"),
        ('<?xml-stylesheet href="other.css"?>' + svg(""), "style sheet"),
        ('<!DOCTYPE svg [<!ENTITY a "aaaa">]>' + svg("<desc>&a;</desc>"), "entities"),
        ('<!DOCTYPE svg [<!ENTITY a SYSTEM "beside.png">]>' + svg("&a;"), "entities"),
        (svg("<text><tspan>Hello</tspan></text>"), "into paths"),
        (svg("<foreignObject/>"), "foreignObject"),
        (svg(f'<rect {FULL} fill="var(--ink)"/>'), "variables"),
        (svg(f'<rect {FULL} fill="oklch(60% 0.1 20)"/>'), "oklch"),
        (svg(embedded(Image.radial_gradient("L"), 900)), "decode a PNG"),
        (svg("<style>g:not(.a) { fill: red }</style>"), ":not"),
        (svg('<path d="M0 0H5V5X9"/>'), "path parsing"),
        (svg("", ""), "viewBox"),
        (svg("", 'viewBox="0 0 nan 1"'), "viewBox"),
        (svg("<g>"), "not valid"),
        ('<?xml version="1.0" encoding="shift_jis"?>' + svg(""), "not valid"),
        ("<html/>", "not an SVG"),
        ("", "not valid"),
    ],
    ids=lambda value: value[-20:],
)
def test_what_would_be_read_from_outside_or_lost_is_refused(place, text, cause):
    with pytest.raises(ValueError, match=cause):
        place(text)


def test_deep_groups_are_refused(place):
    with pytest.raises(PictureTooBig):
        place(svg("<g>" * 200 + "</g>" * 200))


def test_a_drawing_that_takes_too_long_is_stopped(place, monkeypatch):
    monkeypatch.setattr(svg_pictures, "SVG_SECONDS", 1)
    noise = '<filter id="f"><feTurbulence baseFrequency="3" numOctaves="900000"/></filter>'
    with pytest.raises(PictureTooBig, match="intricate"):
        place(svg(f'{noise}<rect {FULL} filter="url(#f)"/>'))
