"""Compares what WeasyPrint and plutoprint make of the same pages."""

import re
from collections import Counter
from contextlib import contextmanager
from importlib.util import find_spec

import pytest
from pypdf import PdfReader

from tests.readback import pdf_text

ENGINES = [
    pytest.param("weasyprint", marks=pytest.mark.pango),
    pytest.param("plutoprint", marks=pytest.mark.plutoprint),
]
QUICK_ENGINE = "plutoprint" if find_spec("plutoprint") else "weasyprint"


@contextmanager
def using(engine):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KITGEN_PDF_ENGINE", engine)
        yield


def words_of(pdf, page=None):
    """A word that is broken at a line's end counts as two others."""
    return Counter(re.findall(r"[^\W\d]+|\d|[^\w\s]", pdf_text(pdf, page)))


def assert_same_pages(usual, other):
    """Both files have the same pages and bookmarks, and the same whole words on each page."""
    readers = PdfReader(usual), PdfReader(other)
    assert usual.read_bytes() != other.read_bytes(), "one engine made both"
    assert len(readers[0].pages) == len(readers[1].pages)
    marks = [
        [(m.title, pdf.get_destination_page_number(m)) for m in pdf.outline] for pdf in readers
    ]
    assert marks[0] == marks[1]
    for page, (one, two) in enumerate(zip(*(pdf.pages for pdf in readers), strict=True)):
        if one.get_contents() and one.get_contents().get_data() != two.get_contents().get_data():
            first, second = words_of(usual, page), words_of(other, page)
            assert (first - second, second - first) == ({}, {}), f"page {page + 1}"
