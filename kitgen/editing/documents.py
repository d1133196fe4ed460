"""A YAML or JSON file that is open for editing."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from kitgen.editing.editable_tree import Entry, Node, tree_of
from kitgen.editing.json_read_write import JsonWriter, read_json
from kitgen.editing.node_edits import NodeEditor, settle_aliases
from kitgen.editing.operations import Edit, Tree
from kitgen.editing.yaml_blocks import Blocks
from kitgen.editing.yaml_reader import read_yaml
from kitgen.editing.yaml_rereading import changed_entries, reread
from kitgen.editing.yaml_writer import YamlWriter
from kitgen.scenario.text_files.source_spans import KeyPath
from kitgen.scenario.yaml_syntax.parse_file import prepared


class _NodeDocument:
    def __init__(self, text: str, codec: str, root: Entry) -> None:
        self.text, self.codec, self.root = text, codec, root
        self._editor = NodeEditor(root)

    def tree(self) -> Tree:
        return tree_of(self.root.value)

    def apply(self, edit: Edit) -> None:
        self._editor.apply(edit)

    def paths_at(self, places: Sequence[tuple[int, int]]) -> list[KeyPath]:
        starts = list(accumulate((len(line) + 1 for line in self.text.split("\n")), initial=0))
        paths: list[KeyPath] = []
        for line, column in places:
            if not 0 < line < len(starts):
                paths.append(())
                continue
            written = self.text[starts[line - 1] : starts[line] - 1]
            indent = len(written) - len(written.lstrip())
            column = min(column - 1, len(written)) if column else indent
            paths.append(tuple(self._steps_to(starts[line - 1] + column)))
        return paths

    def _steps_to(self, offset: int) -> Iterator[str | int]:
        node = self.root.value
        while index := bisect_right(node.written, offset, key=self._start):
            entry = node.written[index - 1]
            is_past = "\n" in self.text[entry.value.end : offset]
            if entry.is_merge or is_past or (node.style == "flow" and offset > entry.value.end):
                return
            yield entry.name if entry.key else entry.index
            node = entry.value

    def _start(self, entry: Entry) -> int:
        return (entry.key or entry.value).start


class JsonDocument(_NodeDocument):
    def __init__(self, text: str, codec: str, name: str) -> None:
        super().__init__(text, codec, read_json(text, name))

    def texts(self) -> Iterator[str]:
        writer = JsonWriter(self.text, self.codec)
        yield writer.file(self.root) if self.root.is_changed else self.text


class YamlDocument(_NodeDocument):
    """A YAML file whose syntax is sound. Raises UnusualYaml for any other."""

    def __init__(self, text: str, codec: str) -> None:
        root, self._has_aliases = read_yaml(prepared(text))
        super().__init__(text, codec, root)

    def save_in_place(self) -> bool:
        """Takes the edited text as its own, if that can be checked without reading it all."""
        if not (chain := changed_entries(self.root)):
            return False
        text = YamlWriter(self.text, self.codec, self.root).file()
        if not reread(self.root, chain, self.text, text):
            return False
        self.text, self._editor = text, NodeEditor(self.root)
        return True

    def texts(self) -> Iterator[str]:
        """The edited text; then plainer ways to write it, in case that reads differently."""
        if not self.root.is_changed:
            yield self.text
            return
        if self._has_aliases:
            settle_aliases(self.root)
        yield (text := YamlWriter(self.text, self.codec, self.root).file())
        if not text.endswith("\n"):
            yield text + "\n"
        self._rewrite_open_ended(self.root)
        yield YamlWriter(self.text, self.codec, self.root).file()
        yield YamlWriter(self.text, self.codec, self.root, cautious=True).file()

    def _rewrite_open_ended(self, entry: Entry) -> None:
        """Has each block scalar written anew whose value depends on what comes after it."""
        node = entry.value
        if node.is_collection:
            for inner in node.entries:
                self._rewrite_open_ended(inner)
                node.is_changed |= inner.is_changed
        elif node.style in ("|", ">") and node is entry.old_value:
            keeps_lines = "+" in self.text[node.body : node.body + 3]
            if keeps_lines or node.end == len(self.text) or not node.text:
                entry.value = node.successor = Node("scalar", node.text)
                entry.value.anchor = node.anchor

    def _start(self, entry: Entry) -> int:
        if entry.old_style == "block":
            return Blocks(self.text, self.root.value).start(entry)
        return super()._start(entry)
