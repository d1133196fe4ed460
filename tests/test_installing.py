"""An installed kitgen must carry its own fonts, templates and scenarios."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.running import files_in, manifest_of

CHECKOUT = Path(__file__).parent.parent
DATA = "fonts", "templates", "scenario_data"
SHIPPED = "kitgen", *DATA, "pyproject.toml", "README.md", "LICENSE"
NOT_SOURCE = shutil.ignore_patterns("__pycache__", ".DS_Store")
# The dependencies are those that the tests already have, so that no network is needed.
OFFLINE = "--quiet", "--no-deps", "--no-index", "--no-build-isolation"

pytestmark = pytest.mark.usefixtures("quick_engine")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    copy.mkdir()
    for name in (*SHIPPED, ".gitignore"):
        if (CHECKOUT / name).is_dir():
            shutil.copytree(CHECKOUT / name, copy / name, ignore=NOT_SOURCE)
        else:
            shutil.copy(CHECKOUT / name, copy / name)
    return copy


def install(requirement, source):
    """Gives the folder that it is installed in, which must have every file of the source."""
    site = source.parent / "site"
    pip = sys.executable, "-m", "pip"
    run(*pip, "install", *OFFLINE, "--no-compile", "--target", site, requirement)
    wanted = files_in(source / "kitgen")
    for folder in DATA:
        wanted |= {
            f"data/{folder}/{name}": data for name, data in files_in(source / folder).items()
        }
    found = files_in(site / "kitgen")
    assert [name for name in wanted | found if wanted.get(name) != found.get(name)] == []
    assert shutil.which("kitgen", path=site / "bin")
    return site


def as_repository(source):
    """Its address. pip then makes the wheel of only those files that git keeps."""
    settings = "user.name=Test", "user.email=test@example.com", "commit.gpgsign=0"
    git = "git", *(word for each in (*settings, "core.compression=0") for word in ("-c", each))
    for command in ("init",), ("add", "."), ("commit", "-m", "Copy"):
        run(*git, *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.git
def test_an_install_has_every_file_and_builds_a_kit(source, tmp_path):
    site = install(as_repository(source), source)
    source.rename(source.with_name("gone"))
    (home := tmp_path / "elsewhere").mkdir()
    there = {"cwd": home, "env": os.environ | {"PYTHONPATH": str(site)}}
    fonts = run(sys.executable, "-c", "from kitgen import bundled; print(bundled.FONTS)", **there)
    assert Path(fonts.strip()).is_relative_to(site)
    kitgen = shutil.which("kitgen", path=site / "bin")
    run(kitgen, "build", "bounty-hunt", "--format", "pdf", **there)
    assert manifest_of(home / "output" / "bounty-hunt")["pieces"]
    assert (home / "output" / "bounty-hunt" / "kit.pdf").read_bytes().startswith(b"%PDF")
