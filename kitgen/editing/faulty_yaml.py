"""A YAML file with faults in its syntax, as far as kitgen's reader recovers it.

Edits are made to the repaired text, and each faulty line is then put back as it was. An edit of
such a line mends it. Where the reader had to guess what belongs under what, only single values
on sound lines can be changed.
"""

from collections.abc import Iterator, Sequence

from kitgen.editing.documents import YamlDocument
from kitgen.editing.operations import Edit, EditError, Set, Tree
from kitgen.editing.saved_text import origins
from kitgen.editing.yaml_reader import UnusualYaml
from kitgen.problems import errors_in
from kitgen.scenario.text_files.decoding import Decoded
from kitgen.scenario.text_files.source_spans import KeyPath, span_of
from kitgen.scenario.yaml_syntax.character_escapes import escape, unescape
from kitgen.scenario.yaml_syntax.nodes import ErrorNode, ListNode, MapNode, Node, Scalar
from kitgen.scenario.yaml_syntax.parse_file import parse_decoded


class FaultyYaml:
    """Such a file, open for editing. Raises KitError if nothing can be recovered."""

    def __init__(self, decoded: Decoded, name: str) -> None:
        self._parsed = parsed = parse_decoded(decoded, name)
        self._lines = decoded.text.split("\n")
        self._repairs = dict(parsed.repairs)
        # A line that the reader left out is held in its place by a comment.
        lost = {n for n, line in parsed.repairs if not line and self._lines[n].strip()}
        self._repairs.update((number, f"#{escape('#')}{number}") for number in lost)
        self._guessed = lost | {
            n for n, line in parsed.repairs if _lead(line) != _lead(self._lines[n])
        }
        # What YAML took for an alias, a tag or a mapping, and couldn't read, is text.
        for node in _nodes(parsed.root):
            number, at = node.at.line - 1, node.at.column - 1
            line = self._repairs.get(number, self._lines[number])
            if isinstance(node, ErrorNode) and line[at : at + 1] in ("*", "!", "{"):
                self._repairs[number] = line[:at] + escape(line[at]) + line[at + 1 :]
        self._repaired = [self._repairs.get(n, line) for n, line in enumerate(self._lines)]
        self._document: YamlDocument | None
        try:
            self._document = YamlDocument("\n".join(self._repaired), decoded.saved.codec)
        except UnusualYaml:
            self._document = None

    def tree(self) -> Tree:
        return self._document.tree() if self._document else _tree(self._parsed.root)

    def paths_at(self, places: Sequence[tuple[int, int]]) -> list[KeyPath]:
        if self._document:
            return self._document.paths_at(places)
        spans = ((node.at, span_of(node.at)) for node in _nodes(self._parsed.root))
        paths = {(at.line, at.column): span.path for at, span in spans if span}
        return [paths.get((line, column), ()) for line, column in places]

    def apply(self, edit: Edit) -> None:
        is_single = isinstance(edit, Set) and not isinstance(edit.value, dict | list)
        if not self._document or (self._guessed and not is_single):
            raise self.refusal()
        self._document.apply(edit)

    def texts(self) -> Iterator[str]:
        for text in self._document.texts() if self._document else ():
            lines = text.split("\n")
            missing = set(self._guessed)
            for number, origin in enumerate(list(origins(self._repaired, lines))):
                if origin is not None and lines[number] == self._repaired[origin]:
                    lines[number] = self._lines[origin]
                    missing.discard(origin)
            if not missing:
                yield unescape("\n".join(lines))

    def refusal(self) -> EditError:
        fault = (errors_in(self._parsed.problems) or self._parsed.problems)[:1]
        where = "".join(f" Line {one.at.line}: {one.message}" for one in fault)
        return EditError(f"Mend the file in a text editor first, so that nothing is lost.{where}")


def _lead(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t-"))]


def _tree(node: Node) -> Tree:
    if isinstance(node, MapNode):
        tree: dict[str, Tree] = {}
        for key, value in node.pairs:
            tree.setdefault(key.text, _tree(value))
        return tree
    if isinstance(node, ListNode):
        return [_tree(item) for item in node.items]
    return node.text if isinstance(node, Scalar) and not node.blank else None


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, MapNode):
        for pair in node.pairs:
            for part in pair:
                yield from _nodes(part)
    elif isinstance(node, ListNode):
        for item in node.items:
            yield from _nodes(item)
