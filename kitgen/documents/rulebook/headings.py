"""Numbers a rulebook's headings, and finds the one that a cross-reference means."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from kitgen.documents.rulebook.markdown_parser import Block
from kitgen.problems import Location, Problem, quote, suggest
from kitgen.rendering.context import RenderContext
from kitgen.rules.edition import PARAM_IN_TEXT

NUMBERED_LEVELS = 3
_OWN_NAME = re.compile(r"\{#([^{}\s]+)\}$")


@dataclass(frozen=True)
class Heading:
    anchor: str  # Its id in the HTML.
    level: int  # From 1.
    number: str
    title: str  # With markup.
    name: str  # What a cross-reference calls it.
    at: Location

    @property
    def numbered_title(self) -> str:
        return f"{self.number}\xa0{self.title}" if self.number else self.title


class HeadingIndex:
    """All the headings outside boxes. One `#` that stands alone at the top is the book's title."""

    def __init__(self, blocks: list[Block], context: RenderContext) -> None:
        self._context = context
        found = list(_headings(blocks))
        tops = [block for block in found if block.token.tag == "h1"]
        self.title = found.pop(0) if len(found) > 1 and tops == blocks[:1] else None
        top = min((_rank(block) for block in found), default=1)
        self.by_block: dict[Block, Heading] = {}
        self._named: dict[str, list[Heading]] = {}
        counts: list[int] = []
        above: list[int] = []  # The ranks of this heading and of those that it lies under.
        for index, block in enumerate(found):
            above = [*(rank for rank in above if rank < _rank(block)), _rank(block)]
            level, number = len(above), ""
            if _rank(block) - top < NUMBERED_LEVELS:
                counts = [*counts, 0][:level]
                counts[-1] += 1
                number = ".".join(map(str, counts))
            name = _take_name(block)
            heading = Heading(
                f"kitgen-at-{index}", level, number, self._text(block), name, block.at
            )
            self.by_block[block] = heading
            self._named.setdefault(name, []).append(heading)

    def find(self, written: str, at: Location) -> Heading | None:
        """The heading of this name. None if there is not just one, which is reported."""
        found = self._named.get(_name(written), [])
        if len(found) == 1:
            return found[0]
        message = f"There is no section {quote(written)}. {suggest(_name(written), self._named)}"
        if found:
            message = (
                f"The headings on lines {found[0].at.line} and {found[1].at.line} are both "
                f"{quote(written)}. End one with a name of its own, as in {{#{_name(written)}-2}}."
            )
        self._context.diagnostics.add([Problem("unknown-name", message, at)])
        return None

    def _text(self, block: Block) -> str:
        known = self._context.edition.constants
        text = "".join(word.content or " " * (word.type == "softbreak") for word in block.words)
        return PARAM_IN_TEXT.sub(lambda name: str(known.get(name[1], name[0])), text).strip()


def _rank(heading: Block) -> int:
    """How many # it has."""
    return int(heading.token.tag[1])


def _headings(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if block.kind == "heading":
            yield block
        elif block.kind == "wide":
            yield from _headings(block.children)


def _take_name(block: Block) -> str:
    """Its `{#name}`, which is taken out of its words; or else those words."""
    if block.words and (own := _OWN_NAME.search(block.words[-1].content)):
        last = block.words[-1]
        block.words[-1] = replace(last, content=last.content[: own.start()])
        return _name(own[1])
    return _name(re.sub(r":[\w-]+:", "", "".join(word.content for word in block.words)))


def _name(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’.]", "", text.casefold())))
