"""Copies out of a PDF what its pages need to be drawn, each page as a form, and nothing else."""

import re
import zlib
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from pypdf import PdfReader
from pypdf.generic import DictionaryObject, IndirectObject, NullObject, StreamObject

from kitgen.drawing.pdf_pages import CopiedObject, CopiedPdf

_RESOURCES = ("/ExtGState", "/ColorSpace", "/Pattern", "/Shading", "/XObject", "/Font")
_LAYER_TYPES = ("/OCG", "/OCMD")
_UNWANTED_KINDS = {
    "/Action", "/Annot", "/Catalog", "/EmbeddedFile", "/Filespec", "/Page", "/Pages", "/PS",
    "/JavaScript", "/Launch", "/URI", "/GoToR", "/GoToE", "/SubmitForm", "/ImportData", "/Link",
}  # fmt: skip
# A stream's data may lie in another file, or stand in for another file's page.
_UNWANTED_OF_STREAMS = {"/Length", "/F", "/FFilter", "/FDecodeParms", "/Ref", "/OPI", "/Alternates"}
_UNWANTED_KEYS = {"/AA", "/AF", "/EF", "/JS", "/URI", "/Metadata", "/PieceInfo", "/StructParents"}
# A page begins with these, but a form would inherit whatever was drawn before it.
_DEFAULTS = b"0 g 0 G 1 w 0 J 0 j 10 M [] 0 d\n"
_NAME = re.compile(rb"/[^\s/\[\]()<>{}%]+")
_CHUNK = 1 << 22


class DamagedPdf(ValueError):
    """Something that a page needs is missing, or can't be unpacked."""


class PageCopier:
    """Copies each object once, however many pages use it."""

    def __init__(self, reader: PdfReader) -> None:
        self._reader = reader
        self._objects: list[CopiedObject] = []
        self._places: dict[int, int] = {}
        self._forms: dict[CopiedObject, int] = {}  # Pages of backs are often all the same.
        self._waiting: list[tuple[int, Any]] = []

    def add_page(self, number: int) -> int:
        """The place of its form among the objects."""
        page: Any = self._reader.pages[number - 1]
        content = b"\n".join(map(_unpacked, _listed(page.get("/Contents"))))
        box = " ".join(f"{float(edge):g}" for edge in page.mediabox)
        syntax: list[str | int] = [f"/Subtype/Form/Filter/FlateDecode/BBox[{box}]/Resources"]
        syntax += self._resources(_resolved(page.get("/Resources")) or {}, content)
        if "/Group" in page:
            syntax += (" /Group ", *self._syntax(page.raw_get("/Group")))
        form = CopiedObject(_joined(syntax), zlib.compress(_DEFAULTS + content))
        if form not in self._forms:
            self._forms[form] = len(self._objects)
            self._objects.append(form)
        self._copy_waiting()
        return self._forms[form]

    def finish(self, path: Path) -> CopiedPdf:
        """A layer that the source hides must stay hidden."""
        layers = _resolved(self._reader.root_object.get("/OCProperties")) or {}
        shown = _resolved(layers.get("/D")) or {}

        def places(holder: Any, key: str) -> set[int]:
            listed = _resolved(holder.get(key)) or ()
            numbers = (each.idnum for each in listed if isinstance(each, IndirectObject))
            return {self._places[number] for number in numbers if number in self._places}

        every = places(layers, "/OCGs")
        is_off = shown.get("/BaseState") == "/OFF"
        hidden = every - places(shown, "/ON") if is_off else places(shown, "/OFF")
        return CopiedPdf(path, tuple(self._objects), tuple(sorted(every)), tuple(sorted(hidden)))

    def _resources(self, resources: Any, content: bytes | None = None) -> Iterator[str | int]:
        """Given the content, it leaves out the pictures that only other pages use."""
        yield "<<"
        for kind in (*_RESOURCES, "/Properties"):
            named = _resolved(resources.get(kind))
            if not isinstance(named, DictionaryObject):
                continue
            yield f"{kind}<<"
            for name in _used(named, content) if kind == "/XObject" else named:
                yield f"{_written(name)} "
                is_note = kind == "/Properties" and _type(named[name]) not in _LAYER_TYPES
                yield from ("<<>>",) if is_note else self._syntax(named.raw_get(name))
                yield " "
            yield ">>"
        yield ">>"

    def _syntax(self, value: Any) -> Iterator[str | int]:
        if _is_unwanted(target := _resolved(value)):
            yield "null"
        elif isinstance(value, IndirectObject):
            if value.idnum not in self._places:
                self._places[value.idnum] = len(self._objects)
                self._objects.append(CopiedObject(()))
                self._waiting.append((self._places[value.idnum], target))
            yield self._places[value.idnum]
        elif isinstance(value, dict):
            yield from ("<<", *self._entries(value), ">>")
        elif isinstance(value, list):
            yield from ("[", *(part for each in value for part in (*self._syntax(each), " ")), "]")
        else:
            yield _written(value)

    def _entries(self, entries: Any) -> Iterator[str | int]:
        unwanted = _UNWANTED_KEYS | (
            _UNWANTED_OF_STREAMS if isinstance(entries, StreamObject) else set()
        )
        for key in entries:
            value = _resolved(entries.raw_get(key))
            # A Type 3 font may have a letter of any name, such as AA.
            if key in unwanted and not (isinstance(value, StreamObject) and key in ("/AA", "/AF")):
                continue
            yield f"{_written(key)} "
            is_resources = key == "/Resources" and isinstance(value, dict)
            yield from (
                self._resources(value) if is_resources else self._syntax(entries.raw_get(key))
            )
            yield " "

    def _copy_waiting(self) -> None:
        while self._waiting:
            place, value = self._waiting.pop()
            if isinstance(value, StreamObject):
                _check(value)
                self._objects[place] = CopiedObject(_joined(self._entries(value)), value._data)
            else:
                self._objects[place] = CopiedObject(_joined(self._syntax(value)))


def _resolved(value: Any) -> Any:
    value = None if value is None else value.get_object()
    return None if isinstance(value, NullObject) else value


def _listed(value: Any) -> list[Any]:
    """One stream or several. A reference to nothing is a loss."""
    if value is None or isinstance(value, NullObject):
        return []
    target = _resolved(value)
    streams = [_resolved(each) for each in target] if isinstance(target, list) else [target]
    if not all(isinstance(each, StreamObject) for each in streams):
        raise DamagedPdf
    return streams


def _type(value: Any) -> object:
    return _resolved(value.get("/Type")) if isinstance(value, dict) else None


def _is_unwanted(value: Any) -> bool:
    if not isinstance(value, dict):
        return value is None
    kinds = _type(value), _resolved(value.get("/Subtype")), _resolved(value.get("/S"))
    return not _UNWANTED_KINDS.isdisjoint(map(str, kinds))


def _used(named: Any, content: bytes | None) -> list[Any]:
    if content is None:
        return list(named)
    words = set(_NAME.findall(content))
    used = [name for name in named if not name[1:].isalnum() or name.encode() in words]
    targets = [_resolved(named.raw_get(name)) for name in used]
    if not all(isinstance(target, StreamObject) for target in targets):
        raise DamagedPdf
    # An old form may have no resources of its own, and use the page's.
    borrows = any(each.get("/Subtype") == "/Form" and "/Resources" not in each for each in targets)
    return list(named) if borrows or any(b"#" in word for word in words) else used


def _unpacked(stream: StreamObject) -> bytes:
    _check(stream)
    return stream.get_data()


def _check(stream: StreamObject) -> None:
    """Viewers draw what they can of a broken stream, and say nothing of the rest."""
    if _resolved(stream.get("/Filter")) not in ("/FlateDecode", ["/FlateDecode"]):
        return
    data, unpacker = stream._data, zlib.decompressobj()
    try:
        while data and not unpacker.eof:
            unpacker.decompress(data, _CHUNK)
            data = unpacker.unconsumed_tail
    except zlib.error:
        raise DamagedPdf from None


def _written(value: Any) -> str:
    value.write_to_stream(file := BytesIO())
    return file.getvalue().decode("latin-1")


def _joined(parts: Iterable[str | int]) -> tuple[str | int, ...]:
    joined: list[str | int] = []
    text: list[str] = []
    for part in parts:
        if isinstance(part, str):
            text.append(part)
        else:
            joined += "".join(text), part
            text.clear()
    return *joined, "".join(text)
