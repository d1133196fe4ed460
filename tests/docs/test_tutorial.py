from contextlib import chdir
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.docs.tutorial import DOCS, follow
from tests.readback import pdf_text
from tests.running import kitgen


@pytest.fixture(scope="module")
def followed(tmp_path_factory, quick_engine):
    folder = tmp_path_factory.mktemp("tutorial")
    with chdir(folder):
        return folder, dict(follow())


@pytest.mark.parametrize(
    "name",
    ["cards.png", pytest.param("kit.png", marks=pytest.mark.pango), "theme.png", "layout.png"],
)
def test_each_picture_shows_what_its_example_makes(followed, name):
    made = followed[1][name]
    with Image.open(DOCS / "pictures" / name) as shown:
        apart = ImageChops.difference(made, shown.convert("RGB").resize(made.size)).convert("L")
    assert ImageStat.Stat(apart).mean[0] < 12, "Run: python -m tests.docs.tutorial"


@pytest.mark.pango
def test_the_cover_ends_up_in_french(followed):
    assert "Dans ce kit" in pdf_text((followed[0] / "output/forage/kit.pdf").read_bytes())


def test_the_mistake_that_it_suggests_is_found(followed):
    scenario = Path(followed[0], "forage", "scenario.yaml")
    mistaken = scenario.with_name("mistaken.yaml")
    mistaken.write_text(scenario.read_text("utf-8").replace("3-5", "3-4"), "utf-8")
    assert "[table-gap]" in kitgen("check", mistaken, status=1).output
