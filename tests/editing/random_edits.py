"""Random edits, and what each must do to a tree and to the bytes around it."""

import copy
import re
from collections import Counter
from pathlib import Path

from kitgen.editing import operations as op
from kitgen.editing.files import apply_edits, read_tree
from kitgen.scenario.text_files.decoding import decode
from kitgen.scenario.text_files.source_spans import span_of
from kitgen.scenario.yaml_syntax.nodes import ListNode, MapNode
from kitgen.scenario.yaml_syntax.parse_file import parse_decoded

ROOT = Path(__file__).parents[2]
OWN = Path(__file__).parent / "files"
TEXTS = [
    *("word", "Two words", "3", "007", "no", "null", "", " ", "ends ", " starts", "ends:", "-"),
    *("#ff0000", "{{ cost }}", "{icon} first", "a {icon} b", "Note: this", "a #1", "a, b", "a;b"),
    *("it's", 'a 6" move', '"Big" Jim', "back\\slash", "*bold*", "&c", "!", "- dash", "Why?"),
    *("[x]", "a|b", "a\tb", "Señor", "---", "<<", "a\nb", "a\nb\n", "a\n\n", "\na", " a\n  b\nc"),
    *("a \n# b", "long words go on " * 9 + "end"),
]


def _mixed(text):
    lines = text.split("\n")
    return "".join(f"{line}\r\n" if n % 3 else f"{line}\n" for n, line in enumerate(lines[:-1]))


SAVINGS = {
    "plain": str.encode,
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "western": lambda text: text.replace("\n", "\r\n").encode("cp1252", "replace"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "mixed": lambda text: _mixed(text).encode(),
    "unended": lambda text: text.rstrip("\n").encode(),
}


def samples(*suffixes):
    folders = ("scenario_data", "templates/starter", "templates/starters", "templates/layouts")
    found = (path for folder in folders for path in sorted((ROOT / folder).rglob("*")))
    return [path for path in found if path.suffix in suffixes]


def kitgen_tree(node):
    if isinstance(node, MapNode):
        return {key.text: kitgen_tree(value) for key, value in node.pairs}
    if isinstance(node, ListNode):
        return [kitgen_tree(item) for item in node.items]
    return None if node.blank else node.text


def paths(tree, path=()):
    yield path
    if isinstance(tree, dict | list):
        for step in tree if isinstance(tree, dict) else range(len(tree)):
            yield from paths(tree[step], (*path, step))


def at(tree, path):
    for step in path:
        tree = tree[step]
    return tree


def random_value(rng, depth=0):
    roll = rng.random()
    if roll < 0.65 or depth > 1:
        return rng.choice([*TEXTS, 4, 2.5, True, None])
    values = [random_value(rng, depth + 1) for _ in range(rng.randrange(4))]
    return values if roll < 0.8 else dict(zip(("id", "text", "a b"), values, strict=False))


def varied(rng, tree):
    """A little different, as when a form sends a whole value back."""
    if isinstance(tree, str):
        cut = rng.randint(0, len(tree))
        return tree[:cut] + rng.choice(["x", " ", "\n", ": ", ""]) + tree[cut + rng.randrange(3) :]
    if isinstance(tree, list) and tree:
        items = list(tree)
        item = items.pop(rng.randrange(len(items)))
        items.insert(rng.randint(0, len(items)), rng.choice([item, varied(rng, item)]))
        return items[rng.randrange(2) :]
    if isinstance(tree, dict) and tree:
        key = rng.choice(list(tree))
        return {**tree, key: varied(rng, tree[key]), rng.choice([key, "added"]): "new"}
    return random_value(rng)


def random_edit(rng, tree):
    everywhere = list(paths(tree))
    path = rng.choice(everywhere[1:] or [("first",)])
    into = rng.choice([one for one in everywhere if isinstance(at(tree, one), dict | list)])
    if everywhere[1:] and rng.random() < 0.3:
        into = path[:-1]
    goal, key = at(tree, into), rng.choice(["new", "a key", "a: b", "12"]) + str(rng.random())[2:6]
    to = (*into, key if isinstance(goal, dict) else rng.randint(0, len(goal)))
    before = rng.choice([None, *goal]) if isinstance(goal, dict) else None
    kind = rng.choice(["set", "vary", "vary", "remove", "insert", "move", "rename"])
    if kind == "insert" or not everywhere[1:]:
        return op.Insert(to, random_value(rng), before)
    if kind == "move" and into[: len(path)] != path:
        return op.Move(path, to, before)
    if kind == "rename" and isinstance(path[-1], str):
        return op.Rename(path, key)
    if kind == "remove":
        return op.Remove(path)
    return op.Set(path, varied(rng, at(tree, path)) if kind == "vary" else random_value(rng))


def edit_away_from_anchors(rng, data):
    """`edited` knows nothing of anchors, which have tests of their own."""
    decoded, tree = decode(data, ""), read_tree(data, "a.yaml")
    root, lines = parse_decoded(decoded, "").root, decoded.text.split("\n")

    def node_at(path):
        node = root
        for step in path:
            node = node.get(step) if isinstance(step, str) else node.items[step]
        return node

    starts = {path: node_at(path).at for path in paths(tree)}
    anchored = [p for p, at in starts.items() if lines[at.line - 1][at.column - 1 :][:1] == "&"]
    while True:
        edit = random_edit(rng, tree)
        ends = (edit.path, getattr(edit, "to", edit.path))
        if not any(one[: len(end)] == end[: len(one)] for one in anchored for end in ends):
            return edit


def edited(tree, edit):
    """What the edit must do, but for the order of keys."""
    tree = copy.deepcopy(tree)
    parent, step = at(tree, edit.path[:-1]), edit.path[-1]
    if isinstance(edit, op.Remove):
        del parent[step]
    elif isinstance(edit, op.Rename):
        parent[edit.key] = parent.pop(step)
    elif isinstance(edit, op.Move):
        goal, to = at(tree, edit.to[:-1]), edit.to[-1]
        value = parent.pop(step)
        if isinstance(goal, list):
            goal.insert(to - (goal is parent and to > step), value)
        else:
            goal[to] = value
    elif isinstance(edit, op.Insert) and isinstance(parent, list):
        parent.insert(step, op.as_tree(edit.value))
    else:
        parent[step] = op.as_tree(edit.value)
    return tree


def saved_lines(data):
    """The lines with their ends. A last one without an end may get one."""
    codec = decode(data, "").saved.codec
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", data.decode(codec).lstrip("\ufeff"))


def lines_of(span):
    return set(range(span.first[0], span.last[0] + 1))


def lines_in_reach(root, edit, lines):
    """The lines that the edit may change, and those whose comments may go with their value."""
    reach, own = set(), set()
    for path in (edit.path, getattr(edit, "to", None)):
        if not path:
            continue
        spans = [span_of(root.at)]
        for step in path[:-1]:
            spans.append(spans[-1].children[step])
        parent = spans[-1]
        for span in spans:
            is_flow = lines[span.first[0]][span.first[1] :][:1] in ("[", "{")
            if is_flow or (span is parent and len(span.children) < 2):
                reach |= lines_of(span) | _key_lines(span, lines)
        siblings = list(parent.children.values())
        if siblings and lines[parent.first[0]][: parent.first[1]].strip():  # After a dash.
            for span in siblings[:2]:
                reach |= {parent.first[0], span.first[0]} | _key_lines(span, lines)
        if path is edit.path and not isinstance(edit, op.Insert):
            span = parent.children[path[-1]]
            own = lines_of(span) | _key_lines(span, lines)
            while re.match(r" +#", "".join(lines[max(own) + 1 :][:1])):
                own.add(max(own) + 1)
            while isinstance(edit, op.Move) and re.match(" *#", lines[min(own) - 1]) and min(own):
                own.add(min(own) - 1)
    return reach | own, own


def _key_lines(span, lines):
    """The lines from a value's key or dash down to the value."""
    number, found = span.first[0], set()
    before = lines[number][: span.first[1]]
    while number and not before.partition("#")[0].strip():
        number -= 1
        found.add(number)
        before = lines[number]
    return found


def check_yaml_edit(data, edit):
    """Makes the edit, checks it with kitgen's own reader, and gives the new bytes."""
    root = parse_decoded(decode(data, ""), "").root
    tree = kitgen_tree(root)
    assert repr(read_tree(data, "a.yaml")) == repr(tree)
    new = apply_edits(data, "a.yaml", [edit])
    parsed = parse_decoded(decode(new, ""), "")
    assert not [problem for problem in parsed.problems if problem.severity == "error"]
    assert kitgen_tree(parsed.root) == edited(tree, edit)

    lines, new_lines = saved_lines(data), saved_lines(new)
    reach, own = lines_in_reach(root, edit, lines)
    if not lines[-1].endswith(("\r", "\n")):  # A block there must now say that it has no end.
        reach |= {n for n, line in enumerate(lines) if re.search(r"[:-] [|>]", line)}
        reach.add(len(lines) - 1)
        new_lines[-1:] = [line for line in lines if line.rstrip("\r\n") == new_lines[-1]] * 2
    reach |= {n for n, line in enumerate(lines) if "|+" in line}
    reach |= {n + 1 for n, line in enumerate(lines) if "|+" in line}
    later = iter(new_lines)
    for number, line in enumerate(lines):
        assert number in reach or not line.strip() or line in later, f"line {number + 1} changed"
    if not isinstance(edit, op.Set | op.Remove):
        own = set()
    wanted = Counter(re.findall(r"# c\d+", "".join(x for n, x in enumerate(lines) if n not in own)))
    found = Counter(re.findall(r"# c\d+", "".join(saved_lines(new))))
    assert not wanted - found, f"{wanted - found} lost"
    assert max(found.values(), default=1) == 1, "a comment was doubled"
    return new
