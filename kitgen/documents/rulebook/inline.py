"""Turns the words of one Markdown block into HTML, by way of the markup that cards have."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it.token import Token
from markupsafe import Markup

from kitgen import markup
from kitgen.documents.html_renderer import HtmlRenderer
from kitgen.documents.rulebook.figures import Figures, Room
from kitgen.documents.rulebook.headings import HeadingIndex
from kitgen.documents.rulebook.live_parts import LiveParts
from kitgen.problems import KitError, Location, Problem, quote, suggest
from kitgen.rendering.colour_messages import inline_colour_problems
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.values import Text
from kitgen.scenario.scalar_parsing import icon_hint

# What a page's number will fill.
PAGE_NUMBER = '<span class="page-number" title="{}"></span>'
LIVE = re.compile(r"\{\{([^{}]*)\}\}")

# Reserved characters, which stand for a star that is no markup and for finished HTML.
_STAR, _HTML = "\ufdd4", "\ufdd5"
_STYLES = {
    "strong_open": markup.BOLD_ON,
    "strong_close": markup.BOLD_OFF,
    "em_open": markup.ITALIC_ON,
    "em_close": markup.ITALIC_OFF,
    "softbreak": " ",
    "hardbreak": "\n",
}
_WIDTH = re.compile(r" ?\{(?:width ?= ?)?([^{}]+)\}(?!\})")
_WEB = re.compile("(?i)(https?://|mailto:)")
_SMALL_PICTURE = 5.0  # The height of one within a sentence.


class Picture(NamedTuple):
    """`![caption](source){width}`"""

    source: Text
    caption: list[Token]
    width: str


def picture_at(words: list[Token], index: int, at: Location) -> Picture:
    """The picture at this index. The width that follows it is taken out of the words."""
    token, width = words[index], None
    if words[index + 1 :] and (after := words[index + 1]).type == "text":
        width = _WIDTH.match(after.content)
        words[index + 1] = replace(after, content=after.content[width.end() if width else 0 :])
    source = Text(str(token.attrs["src"]), at)
    return Picture(source, token.children or [], width[1].strip() if width else "")


def line_after(token: Token, at: Location) -> Location:
    return at._replace(line=at.line + 1) if token.type.endswith("break") else at


@dataclass
class InlineWriter:
    """The writer of a block's words as HTML. It reports each fault at its line, and carries on."""

    context: RenderContext
    renderer: HtmlRenderer
    headings: HeadingIndex
    figures: Figures
    live: LiveParts

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Reports a KitError and carries on. A limit that is passed still stops the work."""
        try:
            yield
        except KitError as error:
            if any(problem.code == "too-big" for problem in error.problems):
                raise
            self.context.diagnostics.add(error.problems)

    def html(
        self, words: Sequence[Token], at: Location, colour: str = "", *, heading: bool = False
    ) -> Markup:
        tokens, text, finished = _with_times_signs(words), [], []
        index = 0
        while index < len(tokens):
            token, html = tokens[index], None
            if token.type == "link_open":
                end = next(n for n in range(index, len(tokens)) if tokens[n].type == "link_close")
                label = self.html(tokens[index + 1 : end], at, colour, heading=heading)
                html = self._link(unquote(str(token.attrs["href"])), label, at)
                at = at._replace(line=at.line + sum("break" in t.type for t in tokens[index:end]))
                index = end
            elif token.type == "image":
                html = self._small_picture(picture_at(tokens, index, at))
            elif token.type == "code_inline":
                html = Markup("<code>{}</code>").format(token.content)
            else:
                text.append(_STYLES.get(token.type) or self._text(token.content, at))
            if html is not None:
                text.append(_HTML)
                finished.append(html)
            index, at = index + 1, line_after(token, at)
        self.context.diagnostics.add(
            inline_colour_problems("".join(text), self.context.theme, None, 0, at)
        )
        return self._rich("".join(text), finished, colour, heading=heading)

    def _rich(
        self, text: str, finished: Sequence[Markup], colour: str = "", *, heading: bool = False
    ) -> Markup:
        rich, rest = str(self.renderer.rich(text, colour, heading=heading)), iter(finished)
        return Markup(re.sub(_HTML, lambda _: next(rest), rich.replace(_STAR, "*")))

    def _text(self, text: str, at: Location) -> str:
        own = self.context.theme.inline.icons
        for name in markup.unknown_icons(text, own):
            message = f"There is no icon :{name}:, so it is printed as typed. "
            message += icon_hint(name, own, ":{}:")
            self.context.diagnostics.add([Problem("unknown-name", message, at, "warning")])
        return LIVE.sub(lambda found: self._value(found[1], at), text.replace("*", _STAR))

    def _value(self, written: str, at: Location) -> str:
        known, written = self.context.edition.constants, " ".join(written.split())
        verb, _, name = written.partition(" ")
        if written in known:
            return str(known[written])
        with self.reporting():
            if verb == "odds" and name:
                return self.live.odds(Text(name, at))
            if (verb in ("show", "chart") and name) or written == "page break":
                message = f"Put {{{{ {written} }}}} on a line of its own, between empty lines."
            else:
                message = (
                    f"There is no param {quote(written)}. {suggest(written, known)} Between "
                    "{{ }} can also go 'show', 'odds' or 'chart' and a name, or 'page break'."
                )
            raise KitError(Problem("unknown-name", message, at))
        return "?"

    def _link(self, address: str, label: Markup, at: Location) -> Markup:
        words = self.context.words
        if _WEB.match(address):
            link = Markup('<a href="{}">{}</a>')
            bare = _WEB.sub("", address, 1).rstrip("/")
            if not label or bare in label.striptags():
                return link.format(address, label or bare)
            shown = words("rulebook.web_link", text=_HTML, address=_HTML)
            return link.format(address, self._rich(shown, [label, Markup.escape(bare)]))
        if not address.startswith("#"):
            message = (
                f"A link can't lead to {quote(address)}. Name a section, as in [](#combat), or a "
                "web page, with https://. To show a picture, put ! before the [."
            )
            self.context.diagnostics.add([Problem("bad-value", message, at)])
        elif heading := self.headings.find(address[1:], at):
            label = Markup("<b>{}</b>").format(label or self.renderer.rich(heading.numbered_title))
            # A translation may put its blanks in either order.
            page = words("rulebook.page", number=f"{_HTML}p")
            phrase = words("rulebook.see", text=f"{_HTML}t", page=page)
            blanks = {"t": label, "p": Markup(PAGE_NUMBER).format(heading.anchor)}
            parts = [blanks[letter] for letter in re.findall(f"{_HTML}(.)", phrase)]
            text = self._rich(re.sub(f"{_HTML}.", _HTML, phrase), parts)
            return Markup('<a href="#{}">{}</a>').format(heading.anchor, text)
        return label

    def _small_picture(self, picture: Picture) -> Markup:
        room = Room(40, 40, picture.width) if picture.width else Room(40, _SMALL_PICTURE, "100%")
        with self.reporting():
            return self.figures.html(self.figures.make(picture.source, room), picture.source)
        return Markup("?")


def _with_times_signs(words: Sequence[Token]) -> list[Token]:
    """As on cards, the stars in 2*3*4 are no italics."""
    tokens, literal = list(words), []
    for index, token in enumerate(tokens):
        if token.type == "em_open":
            before = tokens[index - 1].content[-1:] if index else ""
            literal.append(token.markup == "*" and before.isascii() and before.isalnum())
        if (token.type == "em_open" and literal[-1]) or (
            token.type == "em_close" and literal and literal.pop()
        ):
            tokens[index] = Token("text", "", 0, content="*")
    return tokens
