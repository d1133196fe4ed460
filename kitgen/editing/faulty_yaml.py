"""A YAML file with faults in its syntax, as far as kitgen's reader recovers it.

Edits are made to the repaired text, and each faulty line is then put back as it was. An edit of
such a line is made only if it mends the line.
"""

from collections.abc import Iterator, Sequence

from kitgen.editing.documents import YamlDocument
from kitgen.editing.operations import Edit, EditError, Tree
from kitgen.editing.saved_text import origins
from kitgen.editing.yaml_reader import UnusualYaml
from kitgen.problems import errors_in
from kitgen.scenario.text_files.decoding import Decoded
from kitgen.scenario.text_files.source_spans import KeyPath, span_of
from kitgen.scenario.yaml_syntax.character_escapes import escape, unescape
from kitgen.scenario.yaml_syntax.nodes import ListNode, MapNode, Node, Scalar
from kitgen.scenario.yaml_syntax.parse_file import parse_decoded


class FaultyYaml:
    """Raises KitError if nothing can be recovered."""

    def __init__(self, decoded: Decoded, name: str) -> None:
        self._parsed = parsed = parse_decoded(decoded, name)
        self._lines = decoded.text.split("\n")
        self._repairs = dict(parsed.repairs)
        # An alias with no anchor, or an unknown tag, is text that starts with * or !.
        for problem in errors_in(parsed.problems):
            number, at = problem.at.line - 1, problem.at.column - 1
            line = self._repairs.get(number, self._lines[number])
            if line[at : at + 1] in ("*", "!"):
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
        paths = dict(_paths(self._parsed.root))
        return [paths.get((line, column), ()) for line, column in places]

    def apply(self, edit: Edit) -> None:
        if not self._document:
            raise self.refusal()
        self._document.apply(edit)

    def texts(self) -> Iterator[str]:
        for text in self._document.texts() if self._document else ():
            lines = text.split("\n")
            lost = {n for n, line in self._repairs.items() if self._lines[n].strip() and not line}
            for number, origin in enumerate(list(origins(self._repaired, lines))):
                if origin is not None and lines[number] == self._repaired[origin]:
                    lines[number] = self._lines[origin]
                    lost.discard(origin)
            if not lost:
                yield unescape("\n".join(lines))

    def refusal(self) -> EditError:
        fault = (errors_in(self._parsed.problems) or self._parsed.problems)[:1]
        where = "".join(f" Line {one.at.line}: {one.message}" for one in fault)
        return EditError(f"Mend the file in a text editor first, so that nothing is lost.{where}")


def _tree(node: Node) -> Tree:
    if isinstance(node, MapNode):
        tree: dict[str, Tree] = {}
        for key, value in node.pairs:
            tree.setdefault(key.text, _tree(value))
        return tree
    if isinstance(node, ListNode):
        return [_tree(item) for item in node.items]
    return node.text if isinstance(node, Scalar) and not node.blank else None


def _paths(node: Node) -> Iterator[tuple[tuple[int, int], KeyPath]]:
    if span := span_of(node.at):
        yield (node.at.line, node.at.column), span.path
    if isinstance(node, MapNode):
        for pair in node.pairs:
            for part in pair:
                yield from _paths(part)
    elif isinstance(node, ListNode):
        for item in node.items:
            yield from _paths(item)
