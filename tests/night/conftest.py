from importlib.util import find_spec

import pytest

from tests.documents.both_engines import using


@pytest.fixture
def without_pango(monkeypatch):
    """Also the quick way to build, for a test that looks only at pieces."""
    monkeypatch.setattr("kitgen.documents.pdf_renderer.load_engine", lambda: None)


@pytest.fixture(scope="module")
def quick_engine():
    with using("plutoprint" if find_spec("plutoprint") else "weasyprint"):
        yield
