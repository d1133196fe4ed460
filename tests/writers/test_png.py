from kitgen.drawing.geometry import Box
from kitgen.drawing.outlines import rectangle
from kitgen.drawing.shapes import Group, Path
from kitgen.writers.png import page_images
from tests.readback import drawing_pdf

CARD = drawing_pdf(Group((Path(rectangle(Box(0, 0, 10, 10)), "#ff8000"),)), 69.85, 95.25)


def test_a_page_has_exactly_its_size_in_pixels(tmp_path):
    (tmp_path / "é card.pdf").write_bytes(CARD)
    (image,) = page_images(tmp_path / "é card.pdf", 300)
    assert (image.size, image.mode) == ((825, 1125), "RGB")
    assert (image.getpixel((0, 0)), image.getpixel((824, 1124))) == ((255, 128, 0), (255, 255, 255))


def test_the_paper_can_be_transparent():
    (image,) = page_images(CARD, 50, transparent=True)
    assert (image.getpixel((5, 5)), image.getpixel((99, 99))[3]) == ((255, 128, 0, 255), 0)
