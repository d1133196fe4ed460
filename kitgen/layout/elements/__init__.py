"""What a box can show. Each file here holds one Element, and is named after its key in layouts."""

from importlib import import_module
from pathlib import Path

from kitgen.layout.element import Element
from kitgen.layout.inheritance import KEYS


def _element_in(file: str) -> type[Element]:
    module = import_module(f"{__name__}.{file}")
    (element,) = (each for each in Element.__subclasses__() if each.__module__ == module.__name__)
    return element


_FILES = sorted((file.stem for file in Path(__file__).parent.glob("[a-z]*.py")), key=KEYS.index)
ELEMENTS = {file: _element_in(file) for file in _FILES}
ELEMENT_KEYS = {key.name: key for element in ELEMENTS.values() for key in element.keys}
