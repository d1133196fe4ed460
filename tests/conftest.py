import gc
import os
import shutil
import sys
from functools import cache
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, settings

from kitgen import processes
from tests.documents.both_engines import QUICK_ENGINE, using
from tests.running import find_browser

# Tests start kitgen many times, and each start would compile it afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# As in kitgen's own program: searching for cycles as often as Python would is slow.
gc.set_threshold(200_000)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@cache
def has_pango():
    try:
        import weasyprint  # noqa: F401
    except OSError:
        return False
    return True


NEEDS = {
    "pango": has_pango,
    "plutoprint": lambda: find_spec("plutoprint"),
    "browser": find_browser,
    "git": lambda: shutil.which("git"),
    "libreoffice": lambda: shutil.which("soffice"),
}


def pytest_configure(config):
    for need in NEEDS:
        config.addinivalue_line("markers", f"{need}: skipped where that is absent, but never in CI")


def pytest_collection_finish():
    gc.freeze()  # The modules and tests stay to the end.


def pytest_runtest_setup(item):
    for need, is_present in NEEDS.items():
        if item.get_closest_marker(need) and not is_present():
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no {need} is installed")


@pytest.fixture(scope="session", autouse=True)
def no_personal_settings(tmp_path_factory):
    """The settings file of whoever runs the tests must not steer them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KITGEN_SETTINGS", str(tmp_path_factory.mktemp("home") / "settings.yaml"))
        yield


@pytest.fixture(scope="session")
def browser():
    """One Chromium, for every test that needs a browser."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser(), args=["--disable-quic"])


@pytest.fixture(scope="session", autouse=True)
def one_core():
    """A test worker has threads, so it can't fork, and a second process would start slowly.

    Tests of work on several cores patch this again, or use `kitgen_subprocess`.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(processes, "cores", lambda: 1)
        yield


@pytest.fixture(scope="module")
def quick_engine():
    """For a module that builds kits and is not about how their front pages are set."""
    with using(QUICK_ENGINE):
        yield
