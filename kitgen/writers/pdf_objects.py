"""A PDF file's numbered objects and its table of them. Each string here is PDF syntax."""

import zlib
from collections.abc import Iterable, Mapping
from typing import BinaryIO

Entries = Mapping[str, str | int]

_BINARY = b"%\xe2\xe3\xcf\xd3\n"  # This line says that the file is not text.
_EFFORT = 3  # Three times as quick as zlib's usual 6, for a tenth more bytes.


class PdfFile:
    """Writes each object as it is added. Call `finish` after the last."""

    def __init__(self, file: BinaryIO, version: str = "1.7") -> None:
        self._file, self._length, self._checksum = file, 0, 0
        self._offsets: dict[str, int] = {}
        self._write(f"%PDF-{version}\n".encode() + _BINARY)

    def reserve(self) -> str:
        """The reference to an object that will be added later."""
        reference = f"{len(self._offsets) + 1} 0 R"
        self._offsets[reference] = 0
        return reference

    def add(self, entries: Entries, reserved: str = "") -> str:
        """Adds a dictionary, and returns the reference to it."""
        return self.add_verbatim(dictionary(entries).encode(), reserved or self.reserve())

    def add_stream(self, data: bytes, entries: Entries | None = None) -> str:
        """The data is compressed, unless the entries name the filter that it is already in."""
        entries = dict(entries or {})
        if "Filter" not in entries:
            data, entries["Filter"] = zlib.compress(data, _EFFORT), "/FlateDecode"
        head = dictionary(entries | {"Length": len(data)}).encode()
        return self.add_verbatim(b"%b\nstream\n%b\nendstream" % (head, data), self.reserve())

    def finish(self, catalog: Entries, info: Entries) -> None:
        trailer = {"Root": self.add(catalog), "Info": self.add(info)}
        trailer["ID"] = array([f"<{self._checksum:016X}{self._length:016X}>"] * 2)
        size = len(self._offsets) + 1
        rows = "".join(f"{offset:010} 00000 n \n" for offset in self._offsets.values())
        self._write(
            f"xref\n0 {size}\n0000000000 65535 f \n{rows}"
            f"trailer\n{dictionary({'Size': size, **trailer})}\n"
            f"startxref\n{self._length}\n%%EOF\n".encode()
        )

    def add_verbatim(self, body: bytes, reference: str) -> str:
        """Adds an object that is in PDF syntax already, under a reserved reference."""
        self._offsets[reference] = self._length
        self._write(b"%bobj\n%b\nendobj\n" % (reference.removesuffix("R").encode(), body))
        return reference

    def _write(self, data: bytes) -> None:
        self._file.write(data)
        self._length += len(data)
        self._checksum = zlib.crc32(data, self._checksum)


def dictionary(entries: Entries) -> str:
    return f"<< {' '.join([f'/{key} {value}' for key, value in entries.items()])} >>"


def array(items: Iterable[str]) -> str:
    return f"[{' '.join(items)}]"


def text_string(text: str) -> str:
    """Any text, in a form that needs no escapes."""
    return f"<FEFF{utf16_hex(text)}>"


def utf16_hex(text: str) -> str:
    return text.encode("utf-16-be", "replace").hex().upper()
