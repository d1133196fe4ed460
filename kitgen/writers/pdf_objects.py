"""Short ways to make ReportLab's PDF objects. A string value is PDF syntax, such as `/Page`."""

import zlib
from collections.abc import Mapping
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFDocument, PDFStream

_EFFORT = 4  # Twice as quick as zlib's usual 6, for a few per cent more bytes.


def dictionary(entries: Mapping[str, Any]) -> PDFDictionary:
    return PDFDictionary(dict(entries))


def stream(data: bytes, entries: Mapping[str, Any] | None = None) -> PDFStream:
    """The data is compressed, unless the entries name the filter that it is already in."""
    entries = entries or {}
    if "Filter" not in entries:
        data, entries = zlib.compress(data, _EFFORT), {**entries, "Filter": "/FlateDecode"}
    return PDFStream(dictionary(entries), data)


def reference(document: PDFDocument, item: object) -> Any:
    """Stores an object in the document, once, and returns the way to point at it."""
    return document.Reference(item)  # type: ignore[no-untyped-call]


def text_string(text: str) -> str:
    """Any text, in a form that needs no escapes."""
    return f"<FEFF{utf16_hex(text)}>"


def utf16_hex(text: str) -> str:
    return text.encode("utf-16-be", "replace").hex().upper()
