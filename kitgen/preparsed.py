"""The YAML that a plain deck needs, parsed ahead so that such a job doesn't import PyYAML.

Each tree is found by its text's checksum, so a stale one is never used.
`python -m tests.preparse` writes them.
"""

import json
from functools import cache
from typing import Any
from zlib import crc32

from kitgen import bundled

FILE = bundled.TEMPLATES / "preparsed.json"

# A line, a column, and either a scalar's text or a mapping's pairs of trees.
Tree = tuple[int, int, Any]


def checksum(text: str) -> str:
    return f"{crc32(text.encode()):08x}"


def preparsed(text: str) -> Tree | None:
    return _trees().get(checksum(text))


@cache
def _trees() -> dict[str, Tree]:
    trees: dict[str, Tree] = json.loads(FILE.read_bytes())
    return trees
