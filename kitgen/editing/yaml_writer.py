"""Writes edited nodes as YAML. Unchanged text is copied, and new text follows its neighbours."""

import re

from kitgen.editing import yaml_scalars as scalars
from kitgen.editing.editable_tree import Entry, Node, walk
from kitgen.editing.flow_writer import (
    BRACKETS,
    COMMENT,
    FlowWriter,
    Neighbours,
    shifted,
    with_neighbours,
)
from kitgen.editing.yaml_blocks import Blocks
from kitgen.editing.yaml_reader import COLON
from kitgen.editing.yaml_scalars import WIDTH
from kitgen.editing.yaml_style import FileStyle

_BLOCK_SCALARS = ("|", ">")
_NEXT_LINE_HAS_TEXT = re.compile(r"\n *\S")
_DEEPEST_BLOCK = 9  # A block's header has one digit for its indentation.
_SHORT_ITEM = 30


class YamlWriter(FlowWriter):
    """Writes a file's text again, with the changes to its nodes.

    If `cautious`, it writes quotes in place of block scalars, which nearby lines can upset.
    """

    def __init__(self, text: str, codec: str, root: Entry, *, cautious: bool = False) -> None:
        super().__init__(text, codec)
        self.root, self.cautious = root, cautious
        self.blocks = Blocks(text, root.old_value)
        self.style = FileStyle(self.blocks)

    def file(self) -> str:
        old, node, text = self.root.old_value, self.root.value, self.text
        self._unfold(node)
        is_block = node.is_collection and bool(node.entries) and not self._stays_flow(node)
        start, end = self.blocks.extent(old) if old.style == "block" else (old.body, old.end)
        if is_block:
            column = self.blocks.column(old) if old.style == "block" else 0
            is_mid_line = start > self.line_start(start)
            new = "\n" * is_mid_line + self._block(node, column, None)
        elif node.is_collection and node.style == "block":
            new = "\n".join((*self._comments_of_emptied(node), "".join(BRACKETS[node.kind])))
        else:
            new = self._inline(node, None, Neighbours(), "  ", in_flow=True)
        return text[:start] + new + (text[end:] if start < end else "\n")

    def _stays_flow(self, node: Node) -> bool:
        return node.style == "flow" and bool(node.written) and not node.is_unfolded

    def _unfold(self, node: Node) -> bool:
        """Marks the collections in brackets that now hold what only a block can."""
        if not node.is_collection or (node.is_written and not node.is_changed):
            return False
        needs_block = False
        for entry in node.entries:
            if entry.is_changed or not entry.stays_in(node):
                needs_block |= self._unfold(entry.value)
                needs_block |= node.style != "block" and self._is_more_than_a_line(entry)
        node.is_unfolded = needs_block and node.style != "block"
        return needs_block

    def _is_more_than_a_line(self, entry: Entry) -> bool:
        """Whether it comes from a block, with comments or lines that brackets would lose."""
        if entry.value.style == "block" and entry.value.written:
            return True
        if entry.old_style != "block":
            return False
        column = self.blocks.column_of(entry)
        after = self.text[entry.old_value.end : self.blocks.end(entry, column)]
        before = self.text[self.blocks.start(entry) : entry.old_value.end]
        return bool(self.blocks.lead(entry, column).comments or "#" in after or "\n" in before)

    def _block(self, node: Node, column: int, model: Node | None) -> str:
        """A collection's lines, with its keys or dashes at this column."""
        is_own = node.style == "block" and bool(node.written)
        old_column = self.blocks.column(node) if is_own else column
        if is_own and node.has_same_entries:
            text = self._spliced(node, old_column, model)
        else:
            text = "\n".join(self._rearranged(node, old_column, model))
        return shifted(f"\n{text}", column - old_column)[1:]

    def _spliced(self, node: Node, column: int, model: Node | None) -> str:
        at, end = self.blocks.extent(node)
        parts = [" " * column * self.blocks.is_compact(node)]
        for entry, neighbours in with_neighbours(node, model):
            if entry.is_changed:
                parts += self.text[at : self.blocks.start(entry)], self._kept(entry, neighbours)
                at = self.blocks.end(entry, column)
        return "".join((*parts, self.text[at:end]))

    def _rearranged(self, node: Node, column: int, model: Node | None) -> list[str]:
        leads, left, spaced = self._leads(node, column)
        lines: list[str] = []
        for entry, neighbours in with_neighbours(node, model):
            if node is self.root.value and entry.key:  # A file's sections are not alike.
                neighbours = Neighbours()
            stays = entry in leads
            start = self.blocks.start(entry) if stays else 0
            indent = self.text[start - column : start]  # It may be of no-break spaces.
            indent = indent if indent.isspace() and stays else " " * column
            text = indent + self._entry(entry, column, neighbours)
            lead = leads[entry] if stays else self._comments_above(entry, column)
            if not lines:
                while lead and not lead[0].strip():
                    del lead[0]
            elif not (stays and entry.index):
                is_apart = spaced.get("\n" in text, all(spaced.values())) or self._is_apart(entry)
                lead = [""] * bool(spaced and is_apart) + lead
            lines += *lead, text
        return lines + left

    def _is_apart(self, entry: Entry) -> bool:
        """Whether the file has a blank line before it."""
        if entry.old_style != "block":
            return False
        return bool(self.blocks.lead(entry, self.blocks.column_of(entry)).gap)

    def _leads(
        self, node: Node, column: int
    ) -> tuple[dict[Entry, list[str]], list[str], dict[bool, bool]]:
        """The lines above each entry that stays, and those left over at the end.

        Also whether a blank line goes before entries of several lines, and before others.
        """
        leads: dict[Entry, list[str]] = {}
        left: list[str] = []
        spaced: dict[bool, bool] = {}
        if node.style != "block":
            if node.written:
                gaps = self.gaps(node)
                comments = re.findall("#.*", gaps[0].partition("\n")[0])
                comments += (
                    c for e in node.written if e.is_removed for c in self.flow_comments(e)[0]
                )
                comments += re.findall("#.*", gaps[-1].partition("\n")[2])
                left = [" " * column + comment for comment in comments]
            return leads, left, spaced
        for entry in node.written:
            gap, comments = self.blocks.lead(entry, column)
            is_long = "\n" in self.text[self.blocks.start(entry) : entry.old_value.end]
            if entry.index:
                spaced[is_long] = spaced.get(is_long, True) and bool(gap)
            if entry.stays_in(node):
                is_doubled = gap and left and not left[-1].strip()
                leads[entry], left = [*left, *gap[bool(is_doubled) :], *comments], []
                continue
            staying = gap + comments * (entry.is_removed or not entry.is_moved)
            if any(map(str.strip, staying)) or not (is_long or left):
                left += staying
        while left and not left[-1].strip():
            left.pop()
        return leads, left, spaced

    def _comments_of_emptied(self, node: Node) -> list[str]:
        if node.style != "block" or not node.written or node.entries:
            return []
        return [line for line in self._leads(node, self.blocks.column(node))[1] if line.strip()]

    def _comments_above(self, entry: Entry, column: int) -> list[str]:
        comments = self.flow_comments(entry)[0]
        if entry.old_style == "block":
            comments = self.blocks.lead(entry, self.blocks.column_of(entry)).comments
        return [" " * column + comment.lstrip() for comment in comments]

    def _entry(self, entry: Entry, column: int, neighbours: Neighbours) -> str:
        """An entry of a block, from its key or dash."""
        if entry.old_style == "block":
            old_column = self.blocks.column_of(entry)
            return shifted(self._kept(entry, neighbours), column - old_column)
        note = self.flow_comments(entry)[1]
        return self._with_value(self._head(entry), entry, column, neighbours, note)

    def _head(self, entry: Entry) -> str:
        """Its key and colon, or its dash."""
        return f"{self._key(entry.key, in_flow=False)}:" if entry.key else "-"

    def _kept(self, entry: Entry, neighbours: Neighbours) -> str:
        """An entry that the file has in a block, at the column that it has there."""
        text, old, node = self.text, entry.old_value, entry.value
        column = self.blocks.column_of(entry)
        start, end = self.blocks.start(entry), self.blocks.end(entry, column)
        if not entry.is_changed:
            return text[start:end]
        colon = COLON.match(text, entry.old_key.end) if entry.old_key else None
        after = colon.end() if colon else start + 1
        head = text[start:after] if entry.key is entry.old_key else self._head(entry)
        is_alike = bool(entry.key) == bool(entry.old_key)
        first, last = self.blocks.extent(old) if old.style == "block" else (old.body, old.end)
        if node is old and is_alike and not node.is_changed:
            return head + text[after:end]
        if node is old and is_alike and old.style == "block" and node.entries:
            inner = self.blocks.column(old)
            lines = self._block(node, inner, neighbours.like(node))
            lines = lines.lstrip(" ") if self.blocks.is_compact(old) else lines
            return head + text[after:first] + lines + text[last:end]
        if node is old and is_alike and self._stays_flow(node):
            new = self.edited_flow(node, neighbours.like(node))
            return head + text[after:first] + new + text[last:end]
        # The comment on its first line stays there, and any others go below.
        before = text[after:first] if old.style == "block" else text[after : old.body]
        line_end = self.blocks.line_end(last)
        comments = COMMENT.findall(before)
        if old.style in _BLOCK_SCALARS:
            comments += COMMENT.findall(text[first : self.blocks.line_end(first)])
        elif old.style != "block":
            comments += COMMENT.findall(text[last:line_end])
        note = comments.pop(0) if comments else ""
        note = " " * note.startswith("#") + note
        is_simple = (
            old.kind == node.kind == "scalar" and first < last and not COMMENT.search(before)
        )
        if is_simple and is_alike and node.text is not None and node.anchor == old.anchor:
            taken = column + len(head + before)
            line, newline, rest = self._scalar(node, old, neighbours, column, taken).partition("\n")
            if newline and line[0] not in _BLOCK_SCALARS:
                new = head + before + line + newline + rest + note
            else:
                is_inline = not newline and old.style not in _BLOCK_SCALARS and not note
                new = head + before + line + (text[last:line_end] if is_inline else note)
                new += newline + rest
        else:
            new = self._with_value(head, entry, column, neighbours, note)
        below = [" " * column + comment.strip() for comment in comments]
        tail = "".join(f"\n{line}" for line in (*below, *self._comments_of_emptied(node)))
        if node.kind == "scalar" and ("\n" in new or old.style in _BLOCK_SCALARS):
            # Indented, the comments below might be read as its text.
            return new + tail + re.sub(r"\n +", "\n" + " " * column, text[line_end:end])
        return new + tail + text[line_end:end]

    def _with_value(
        self, head: str, entry: Entry, column: int, neighbours: Neighbours, note: str
    ) -> str:
        """A key or dash, with the value laid out afresh and this comment on the first line."""
        node = entry.value
        head += f" &{node.anchor}" * bool(node.anchor)
        taken = column + len(head) + 1
        if node.kind == "scalar":
            old = node if node.is_written else entry.old_value
            value = self._scalar(node, old, neighbours, column, taken)
            if value[:1] in _BLOCK_SCALARS:
                header, newline, lines = value.partition("\n")
                return f"{head} {header}{note}{newline}{lines}"
            return f"{head} {value}".rstrip(" ") + note
        if node.kind == "alias" or self._fits_brackets(node, neighbours, taken):
            value = self._inline(node, None, neighbours, " " * (column + 2), in_flow=False)
            return f"{head} {value}{note}"
        model = neighbours.like(node)
        if entry.key:
            inner = column + (self.style.list_indent if node.kind == "list" else self.style.indent)
        else:
            inner = column + self.style.dash_width
        lines = self._block(node, inner, model)
        if entry.key or node.anchor or note:
            return f"{head}{note}\n{lines}"
        return head + lines[column + 1 :]

    def _fits_brackets(self, node: Node, neighbours: Neighbours, taken: int) -> bool:
        if not node.entries or self._stays_flow(node):
            return True
        if node.is_unfolded or node.style == "block":
            return False
        if node.style == "flow" and not node.is_written:
            return True
        if any("\n" in (one.text or "") for one in walk(node)):
            return False
        items = (entry.value for entry in node.entries if not entry.key)
        if any(item.kind == "scalar" and item.text is None for item in items):
            return False
        room = WIDTH - taken
        if model := neighbours.like(node):
            is_flat = not any(entry.value.is_collection for entry in node.entries)
            is_deep = any(entry.old_value.is_collection for entry in model.written)
            has_records = any(inner.kind == "map" for inner in walk(node) if inner is not node)
            if model.style == "flow" and (is_flat or is_deep or not has_records):
                room = max(room, len(self.text[model.body : model.end].partition("\n")[0]))
                return len(self._inline(node, None, neighbours, "", in_flow=False)) <= room
            if model is neighbours.cousin:
                return False
        is_words = node.kind == "list" and all(
            not entry.value.is_collection and len(entry.value.text or "") <= _SHORT_ITEM
            for entry in node.entries
        )
        return is_words and len(self._inline(node, None, neighbours, "", in_flow=False)) <= room

    def flow_entry(self, entry: Entry, neighbours: Neighbours, indent: str) -> str:
        text, old, node = self.text, entry.old_value, entry.value
        is_from_flow = entry.old_style == "flow"
        if is_from_flow and not entry.is_changed and not entry.is_moved:
            return text[self.flow_start(entry) : old.end]
        value = self._inline(node, old, neighbours, indent, in_flow=True)
        if not entry.key and node.kind == "scalar" and node.text is None:
            value = "!!null "  # Brackets have no other way to hold a blank item.
        elif not entry.key and self._needs_no_braces(node, neighbours):
            value = value[1:-1].strip(" ")
            value += " " * value.endswith(":")
        head = f"{self._key(entry.key, in_flow=True)}: " if entry.key else ""
        if is_from_flow and entry.key and entry.old_key and old.start < old.end:
            head = head[:-2] + text[entry.old_key.end : old.start]
            head += " " * head.endswith(":")
        if node is old and node.is_written and node.start < node.body < node.end:
            return head + text[node.start : node.body] + value
        return head + f"&{node.anchor} " * bool(node.anchor) + value

    def _needs_no_braces(self, node: Node, neighbours: Neighbours) -> bool:
        """Whether it is one pair that is written as in `[roll: d6]`, or is new beside such."""
        model = node if node.written else neighbours.like(node)
        if node.kind != "map" or len(node.entries) != 1 or node.anchor or not model:
            return False
        return model.style == "flow" and self.text[model.body : model.body + 1] != "{"

    def _inline(
        self, node: Node, old: Node | None, neighbours: Neighbours, indent: str, *, in_flow: bool
    ) -> str:
        """A value with no blocks in it, and without its anchor."""
        if node.kind == "alias":
            return f"*{node.resolved().anchor}"
        if node.kind == "scalar":
            return self._flow_scalar(node, old, neighbours, in_flow=in_flow)
        model = neighbours.like(node)
        if node.style == "flow" and node.written:
            text = self.edited_flow(node, model)
            text = text if text[0] in "[{" and text[-1] in "]}" else "{" + text + "}"
            least = min(map(len, re.findall(r"\n( *)[^\]} ]", text)), default=len(indent))
            return shifted(text, max(0, len(indent) - least))
        entries = (self.flow_entry(*pair, indent) for pair in with_neighbours(node, model))
        opening, closing = BRACKETS[node.kind]
        space = " " if node.entries and self.style.pads(node.kind) else ""
        return opening + space + ", ".join(entries) + space + closing

    def _key(self, key: Node, *, in_flow: bool) -> str:
        if key.kind == "alias":
            return f"*{key.resolved().anchor} "
        if key.text == "<<" and not key.style:
            return "<<"
        name = self._flow_scalar(key, None, Neighbours(), in_flow=in_flow)
        return f"&{key.anchor} " * bool(key.anchor) + name

    def _flow_scalar(
        self, node: Node, old: Node | None, neighbours: Neighbours, *, in_flow: bool
    ) -> str:
        """A scalar on one line."""
        if (text := node.text) is None:
            return ""
        is_bare = scalars.can_be_bare(text, in_flow=in_flow)
        if node.is_written and "\n" not in (written := self.text[node.body : node.end]):
            is_safe = node.style or not in_flow or not re.search(r"[,\[\]{}]|^:", text)
            if is_safe and node.style not in _BLOCK_SCALARS:
                return written
        mark = node.style if node.style in ('"', "'") else self._quote_kept(node, old, neighbours)
        if not mark and is_bare and not scalars.needs_escape(text, self.codec):
            return text
        return scalars.quoted(text, mark or self.style.quote_for(text), self.codec)

    def _quote_kept(self, node: Node, old: Node | None, neighbours: Neighbours) -> str:
        """The quotes that the old value had, or that a neighbour has without need."""
        if old and old is not node and old.text:
            if old.style not in ('"', "'") or self.style.has_temporary_quotes(old):
                return ""
            return old.style
        model = neighbours.cousin
        if model and model.style in ('"', "'") and not node.is_literal:
            return model.style * scalars.can_be_bare(model.text or "", in_flow=True)
        return ""

    def _scalar(
        self, node: Node, old: Node, neighbours: Neighbours, column: int, taken: int
    ) -> str:
        """A scalar in a block. `taken` is how much of its first line is in use."""
        if (text := node.text) is None:
            return ""
        was_block = old.style in _BLOCK_SCALARS and old.is_written
        is_edit = was_block or (old.kind == "scalar" and old.is_written and bool(old.text))
        first, *rest = self.text[old.body : old.end].split("\n") if is_edit else [""]
        style = old.style if is_edit else node.style
        if style not in _BLOCK_SCALARS:
            is_long = not is_edit and taken + len(text) > WIDTH and " " in text.strip()
            was_escaped = (
                is_edit and "\n" in (old.text or "") and not self.style.has_temporary_quotes(old)
            )
            style = "|" if "\n" in text and not was_escaped else ">" * is_long
        old_indent = _indent_of(rest) - _indent_of((old.text or "").split("\n")) * was_block
        is_usable = old_indent > column and (not style or old_indent - column <= _DEEPEST_BLOCK)
        indent = old_indent if is_usable else column + min(self.style.indent, _DEEPEST_BLOCK)
        if style and not self.cautious and not scalars.needs_escape(text, self.codec):
            may_end_blank = was_block and bool(_NEXT_LINE_HAS_TEXT.match(self.text, old.end))
            if scalars.can_be_block(text, may_end_blank=may_end_blank) or (was_block and not text):
                kept = [line[old_indent:] for line in rest] if old.style == ">" else []
                return "\n".join(scalars.block(text, style, indent, indent - column, kept))
        line = self._flow_scalar(node, old if is_edit else None, neighbours, in_flow=False)
        if rest and not was_block:
            old_lines = [one.strip() for one in (first, *rest)]
            return f"\n{' ' * indent}".join(scalars.refold(line, old_lines, WIDTH - taken))
        return line


def _indent_of(lines: list[str]) -> int:
    """That of the first line with text."""
    return next((len(line) - len(line.lstrip(" ")) for line in lines if line.strip()), 0)
