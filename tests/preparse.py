"""Writes templates/preparsed.json. Run it with `python -m tests.preparse`."""

import json

import yaml

from kitgen import bundled, preparsed, words

FILES = [
    bundled.TEMPLATES / name
    for name in ("layouts/card.yaml", "layouts/back.yaml", "themes/classic.yaml")
]
SECTIONS = "cards", "sheets"


def tree_of(node):
    at = node.start_mark.line + 1, node.start_mark.column + 1
    if isinstance(node, yaml.ScalarNode):
        return [*at, node.value]
    return [*at, [[tree_of(key), tree_of(value)] for key, value in node.value]]


def contents():
    texts = [*(file.read_text("utf-8") for file in FILES), *map(words.section_text, SECTIONS)]
    trees = {preparsed.checksum(text): tree_of(yaml.compose(text)) for text in texts}
    return json.dumps(trees, separators=(",", ":")) + "\n"


if __name__ == "__main__":
    preparsed.FILE.write_text(contents(), "ascii", newline="\n")
