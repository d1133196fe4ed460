"""Parses a YAML file into nodes, going on past any syntax errors."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import yaml

from kitgen.problems import KitError, Location, Problem
from kitgen.scenario.text_files.decoding import Decoded, decode, read_bytes
from kitgen.scenario.yaml_syntax import node_builder
from kitgen.scenario.yaml_syntax.character_escapes import for_parser
from kitgen.scenario.yaml_syntax.nodes import Node

_CONTROL = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
# Text that is copied from a web page is often indented with no-break spaces.
_ODD_INDENT = "(?m)^[- \xa0]+|(?<=[a-z]:)\xa0"
_MOST_CONTROL_CHARACTERS = 100


class ParsedYaml(NamedTuple):
    """A file's nodes, and the faults in its syntax."""

    root: Node
    problems: list[Problem]
    lost: frozenset[str] = frozenset()  # The words on lines that could not be repaired.
    repairs: tuple[tuple[int, str], ...] = ()  # Each repaired line as it was parsed, by its number.


def parse_file(path: Path) -> ParsedYaml:
    """Raises KitError if the file can't be read at all."""
    return parse_decoded(decode(read_bytes(path), str(path)), str(path))


def prepared(text: str) -> str:
    """The text as the parser gets it, with every character still in its place."""
    if "\xa0" in text:
        text = re.sub(_ODD_INDENT, lambda spaces: spaces[0].replace("\xa0", " "), text)
    return for_parser(_CONTROL.sub(" ", text))


def parse_decoded(decoded: Decoded, file: str) -> ParsedYaml:
    text, _, saved, guessed = decoded
    problems = [*guessed, *_control_characters(text, file)]
    text = prepared(text)
    try:
        root, faults = node_builder.compose(text, file, saved)
        return ParsedYaml(root, problems + faults)
    except (yaml.YAMLError, ValueError, OverflowError):
        lines = text.split("\n")
    from kitgen.scenario.yaml_syntax.syntax_recovery import SyntaxRecovery

    recovery = SyntaxRecovery(lines, file, problems)
    recovery.repair_all()
    repairs = tuple((n, line) for n, line in enumerate(recovery.lines) if line != lines[n])
    try:
        root, faults = node_builder.compose("\n".join(recovery.lines), file, saved)
    except KitError as error:
        raise KitError(*problems, *error.problems) from None
    return ParsedYaml(root, problems + faults, frozenset(recovery.lost), repairs)


def _control_characters(text: str, file: str) -> Iterator[Problem]:
    lines = text.split("\n") if _CONTROL.search(text) else []
    found = ((n, match) for n, line in enumerate(lines, 1) if (match := _CONTROL.search(line)))
    for number, match in islice(found, _MOST_CONTROL_CHARACTERS):
        message = f"There is an invisible control character here, U+{ord(match[0]):04X}. Delete it."
        yield Problem("syntax", message, Location(file, number, match.start() + 1))
