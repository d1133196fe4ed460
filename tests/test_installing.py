"""An installed kitgen must carry its own fonts, templates and scenarios."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from kitgen import bundled
from tests.running import manifest_of

CHECKOUT = Path(__file__).parent.parent
SHIPPED = "kitgen", "fonts", "templates", "scenario_data", "pyproject.toml", "README.md", "LICENSE"
# The dependencies are those that the tests already have, so that no network is needed.
OFFLINE = "--quiet", "--no-deps", "--no-index", "--no-build-isolation"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    copy.mkdir()
    for name in (*SHIPPED, ".gitignore"):
        (shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy)(
            CHECKOUT / name, copy / name
        )
    return copy


def assert_builds_every_kit(requirement, source):
    home, site = source.parent / "elsewhere", source.parent / "site"
    run(sys.executable, "-m", "pip", "install", *OFFLINE, "--target", site, requirement)
    source.rename(source.with_name("gone"))
    home.mkdir()
    there = {"cwd": home, "env": os.environ | {"PYTHONPATH": str(site)}}
    fonts = run(sys.executable, "-c", "from kitgen import bundled; print(bundled.FONTS)", **there)
    assert Path(fonts.strip()).is_relative_to(site)
    run(shutil.which("kitgen", path=site / "bin"), "build", "--all", "--format", "pdf", **there)
    assert len(bundled.scenarios()) == 5
    for name in bundled.scenarios():
        assert manifest_of(home / "output" / name)["pieces"]
        assert (home / "output" / name / "kit.pdf").read_bytes().startswith(b"%PDF")


def test_a_wheel_builds_the_kits(source, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", tmp_path, source)
    (wheel,) = tmp_path.glob("kitgen-*.whl")
    assert_builds_every_kit(wheel, source)


@pytest.mark.git
def test_an_install_from_git_builds_the_kits(source):
    git = (
        "git",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.com",
        "-c",
        "commit.gpgsign=0",
    )
    for command in ("init",), ("add", "."), ("commit", "-m", "Copy"):
        run(*git, *command, cwd=source)
    assert_builds_every_kit(f"git+{source.as_uri()}", source)
