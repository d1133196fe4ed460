"""Turns a rulebook's blocks into HTML. A `width` is the room for a block, in millimetres."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from markdown_it.token import Token
from markupsafe import Markup

from kitgen.documents.rulebook.figures import Figure, Room
from kitgen.documents.rulebook.inline import LIVE, InlineWriter, Picture, line_after, picture_at
from kitgen.documents.rulebook.markdown_parser import Block
from kitgen.documents.rulebook.page_format import PageFormat
from kitgen.problems import Location, bad_value
from kitgen.scenario.model.values import Text

INDENT = 6.0  # Of a list or a quotation.
PADDING = 3.0  # Inside a box.
_GAP = 3.0  # Between figures, and beside one.
_NARROWEST = 16.0  # Of a figure's share of a row.
_LONG_BOX = 900  # Characters. A longer box or table may run on into the next column.
_CALLOUTS = "Each call-out is a line such as '- title: The name of the card.', with a box's name."


@dataclass
class BlockWriter:
    inline: InlineWriter
    page: PageFormat

    def in_columns(self, blocks: Iterable[Block]) -> Markup:
        """The text, in columns that a wide block or a page break interrupts."""
        html = []
        for spans, run in groupby(blocks, lambda b: b.kind == "wide" or _live(b) == "page break"):
            if spans or self.page.columns == 1:
                html.append(self.html(run, self.page.text_width))
            else:
                text = self.html(run, self.page.column_width)
                html.append(Markup('<div class="text-columns">{}</div>').format(text))
        return Markup().join(html)

    def html(self, blocks: Iterable[Block], width: float) -> Markup:
        html = []
        for block in blocks:
            self.inline.context.diagnostics.begin("the rulebook", block.at)
            with self.inline.reporting():
                html.append(self._block(block, max(width, _NARROWEST)))
        return Markup("\n").join(html)

    def _block(self, block: Block, width: float) -> Markup:
        match block.kind:
            case "paragraph":
                return self._paragraph(block, width)
            case "heading":
                return self._heading(block)
            case "bullet_list" | "ordered_list":
                return self._list(block, width)
            case "blockquote":
                inside = self.html(block.children, width - 2 * INDENT)
                return Markup("<blockquote>{}</blockquote>").format(inside)
            case "table":
                return self._table(block)
            case "example" | "sidebar":
                return self._box(block, width)
            case "callouts":
                return self._callouts(block, width)
            case "fence":
                return Markup("<pre>{}</pre>").format(block.token.content.rstrip())
            case "hr":
                return Markup("<hr>")
        return self.html(block.children, width)

    def _heading(self, block: Block) -> Markup:
        heading, palette = self.inline.headings.by_block.get(block), self.inline.renderer.palette
        level, main = heading.level if heading and heading.number else 4, palette.shades("primary")
        colour = main.on_band if level == 1 else main.strong
        title = self.inline.html(block.words, block.at, colour, heading=level < 3)
        if not heading:
            return Markup('<h4 class="level-4">{}</h4>').format(title)
        number = Markup('<span class="section-number">{}</span> ').format(heading.number)
        return Markup('<h{0} id="{1}" class="level-{0}">{2}{3}</h{0}>').format(
            level, heading.anchor, number if heading.number else "", title
        )

    def _paragraph(self, block: Block, width: float) -> Markup:
        lines = [_live(replace(block, source=line)) for line in block.source.split("\n")]
        if all(lines):
            places = (block.at._replace(line=block.at.line + n) for n in range(len(lines)))
            return Markup().join(
                self._live(*each, width) for each in zip(lines, places, strict=True)
            )
        words, at, pictures, index = list(block.words), block.at, [], 0
        while index < len(words) and (words[index].type == "image" or _is_space(words[index])):
            if words[index].type == "image":
                pictures.append(picture_at(words, index, at))
            index, at = index + 1, line_after(words[index], at)
        if pictures and index == len(words):
            return self._pictures(pictures, width)
        if len(pictures) != 1:
            return Markup("<p>{}</p>").format(self.inline.html(block.words, block.at))
        room = Room(width * (0.6 if pictures[0].width else 0.3), self._tallest, whole=width)
        figure = self._figure(pictures[0], room)
        text = self.inline.html(words[index:], at)
        return _beside(self._captioned(figure, pictures[0]), figure.width, text)

    def _live(self, written: str, at: Location, width: float) -> Markup:
        verb, _, name = written.partition(" ")
        with self.inline.reporting():
            if verb == "show":
                return self.inline.live.show(Text(name, at), width)
            if verb == "chart":
                return self.inline.live.chart(Text(name, at))
        return Markup('<div class="page-break"></div>' if verb == "page" else "")

    @property
    def _tallest(self) -> float:
        return self.page.text_height - 30  # A heading and a caption must fit too.

    def _figure(self, picture: Picture, room: Room) -> Figure:
        return self.inline.figures.make(picture.source, room._replace(asked=picture.width))

    def _captioned(self, figure: Figure, picture: Picture) -> Markup:
        image = self.inline.figures.html(figure, picture.source)
        caption = self.inline.html(picture.caption, picture.source.at)
        return image + (caption and Markup('<div class="caption">{}</div>').format(caption))

    def _pictures(self, pictures: list[Picture], width: float) -> Markup:
        """Side by side, in as many rows as they need."""
        rows = -(-len(pictures) // max(1, int(width // (_NARROWEST + _GAP))))
        across = -(-len(pictures) // rows)
        room = Room(width / across - _GAP * (across > 1), self._tallest, whole=width)
        cells = []
        for picture in pictures:
            with self.inline.reporting():
                cells.append(self._captioned(self._figure(picture, room), picture))
        cell = Markup('<div style="width: {:.2f}mm">{}</div>')
        return Markup().join(
            Markup('<div class="figures">{}</div>').format(
                Markup().join(cell.format(width / across, each) for each in cells[n : n + across])
            )
            for n in range(0, len(cells), across)
        )

    def _list(self, block: Block, width: float) -> Markup:
        tight = all(b.token.hidden for i in block.children for b in i.children if b.words)
        items = []
        for number, item in enumerate(block.children, int(block.token.attrs.get("start", 1))):
            mark = f"{number}." if block.kind == "ordered_list" else "•"
            inside = self.html(item.children, width - INDENT)
            mark = Markup('<span class="mark">{}</span>').format(mark)
            # The mark goes in the first line, so that no page can end between them.
            inside = Markup("<p>") + mark + inside[3:] if inside[:3] == "<p>" else mark + inside
            items.append(Markup("<li>{}</li>").format(inside))
        return Markup('<ul class="{}">{}</ul>').format("tight" * tight, Markup().join(items))

    def _table(self, block: Block) -> Markup:
        on_band = self.inline.renderer.palette.shades("primary").on_band

        def row(cells: Block) -> Markup:
            return Markup("<tr>{}</tr>").format(Markup().join(map(cell, cells.children)))

        def cell(each: Block) -> Markup:
            text = self.inline.html(each.words, each.at, on_band if each.kind == "th" else "")
            style = each.token.attrs.get("style", "")
            return Markup('<{0} style="{1}">{2}</{0}>').format(each.kind, style, text)

        parts = (
            Markup("<{0}>{1}</{0}>").format(part.kind, Markup().join(map(row, part.children)))
            for part in block.children
            if any(each.words for cells in part.children for each in cells.children)
        )
        return Markup('<table class="{}">{}</table>').format(_length(block), Markup().join(parts))

    def _box(self, block: Block, width: float) -> Markup:
        shades = self.inline.renderer.palette.shades
        is_example = block.kind == "example"
        colour = shades("accent" if is_example else "primary").strong
        title = self.inline.html(block.words, block.at, colour)
        if is_example:
            label = self.inline.renderer.rich(self.inline.context.words("rulebook.example"), colour)
            title = Markup('<span class="kind">{}</span> {}').format(label, title)
        return Markup('<div class="{} {}">{}{}</div>').format(
            block.kind,
            _length(block),
            title and Markup('<div class="box-title">{}</div>').format(title),
            self.html(block.children, width - 2 * PADDING - 1),
        )

    def _callouts(self, block: Block, width: float) -> Markup:
        source, _, asked = block.source.partition("{")
        name, side_by_side = Text(source.strip(), block.at), width > 110
        names, notes = [], []
        for number, (box, words, rest) in enumerate(_callout_items(block), 1):
            names.append(box)
            text = self.inline.html(words, box.at) + self.html(rest, width / 2 - INDENT)
            note = '<div class="callout"><span class="disc">{}</span>{}</div>'
            notes.append(Markup(note).format(number, text))
        room = Room(width * (0.56 if side_by_side else 1), self._tallest, asked.strip("} "), width)
        figure = self.inline.figures.called_out(name, names, room)
        image, key = self.inline.figures.html(figure, name), Markup().join(notes)
        if side_by_side:
            return _beside(image, figure.width, key)
        return Markup('<div class="called-out {}">{}{}</div>').format(_length(block), image, key)


def _callout_items(block: Block) -> Iterator[tuple[Text, list[Token], list[Block]]]:
    """Each box's name, the words after it, and any blocks under those."""
    for each in block.children or [block]:
        if not each.kind.endswith("_list"):
            raise bad_value(_CALLOUTS, each.at)
    for item in (item for each in block.children for item in each.children):
        words = item.children[0].words if item.children else []
        name, colon, text = words[0].content.partition(":") if words else ("", "", "")
        if not colon:
            raise bad_value(_CALLOUTS, item.at)
        words = [replace(words[0], content=text), *words[1:]]
        yield Text(name.strip(), item.at), words, item.children[1:]


def _live(block: Block) -> str:
    """What stands between {{ }}, if that is a whole paragraph's worth."""
    found = LIVE.fullmatch(block.source.strip()) if block.kind == "paragraph" else None
    written = " ".join(found[1].split()) if found else ""
    return written if written.startswith(("show ", "chart ")) or written == "page break" else ""


def _is_space(token: Token) -> bool:
    return token.type.endswith("break") or (token.type == "text" and not token.content.strip())


def _beside(image: Markup, width: float, text: Markup) -> Markup:
    html = '<div class="pair"><div style="width: {:.2f}mm">{}</div><div>{}</div></div>'
    return Markup(html).format(width, image, text)


def _length(block: Block) -> str:
    def characters(each: Block) -> int:
        pictures = 200 * (each.source.count("![") + each.source.count("{{ show"))
        line = 40 * (each.kind in ("tr", "list_item"))
        return len(each.source) + pictures + line + sum(map(characters, each.children))

    return "long" if characters(block) > _LONG_BOX else "short"
