import pytest


@pytest.fixture
def without_pango(monkeypatch):
    """Also the quick way to build, for a test that looks only at pieces."""
    monkeypatch.setattr("kitgen.documents.pdf_renderer.load_engine", lambda: None)
