"""Reads a YAML file as nodes."""

from pathlib import Path

import yaml

from kitgen.problems import KitError, Location, Problem
from kitgen.scenario.files import decode, read_bytes
from kitgen.scenario.syntax.nodes import Node
from kitgen.scenario.syntax.tree import compose


def load(path: Path) -> tuple[Node, list[Problem]]:
    text = decode(read_bytes(path), str(path)).text
    try:
        return compose(text, str(path))
    except yaml.YAMLError as error:
        raise KitError(Problem("syntax", str(error), Location(str(path)))) from None
