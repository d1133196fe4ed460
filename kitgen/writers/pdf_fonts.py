"""Embeds the used part of a font in a PDF, and keeps its text searchable.

Each cluster gets a code of its own, so a ligature or a syllable maps back to just its characters.
"""

from collections.abc import Iterator
from zlib import crc32

from kitgen.drawing.fonts import Font
from kitgen.drawing.text_shaping import Cluster, ClusterGlyphs, Word
from kitgen.writers.font_subset import subset
from kitgen.writers.pdf_objects import Entries, PdfFile, array, utf16_hex

_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
_MOST_IN_BLOCK = 100
_TO_UNICODE = """/CIDInit /ProcSet findresource begin
12 dict begin
begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def
/CMapType 2 def
1 begincodespacerange
<0000> <FFFF>
endcodespacerange
{}endcmap
CMapName currentdict /CMap defineresource pop
end
end
"""


class EmbeddedFont(dict[Word, str]):
    """Maps each word to its part of a `TJ` array, giving out codes as they are needed."""

    def __init__(self, font: Font, name: str) -> None:
        self.font, self.name = font, name
        self._codes: dict[tuple[str, ClusterGlyphs], int] = {}
        self._advances: list[int] = []
        self._shown: dict[Cluster, str] = {}

    def __missing__(self, word: Word) -> str:
        clusters = _in_order_seen(word) if word.level % 2 else word.clusters
        shown = "".join([self._shown.get(each) or self._show(each) for each in clusters])
        self[word] = shown.replace("><", "")
        return self[word]

    def _show(self, cluster: Cluster) -> str:
        text, glyphs, advance = cluster
        code = self._codes.setdefault((text, glyphs), len(self._codes) + 1)
        if code > len(self._advances):
            self._advances.append(self._natural_advance(glyphs) or max(advance, 0))
        kern = self._advances[code - 1] - advance
        self._shown[cluster] = f"<{code:04X}>{self._thousandths(kern) if kern else ''}"
        return self._shown[cluster]

    def embed(self, pdf: PdfFile, exact_widths: bool = False) -> str:
        """Adds the font to the file, and returns the reference to it.

        With `exact_widths`, the font's own widths are made to agree with those in the PDF.
        """
        drawn = [glyphs for _, glyphs in self._codes]
        program, glyph_numbers = subset(self.font, drawn, self._advances, exact_widths)
        checksum = crc32(program)
        tag = "".join(chr(ord("A") + checksum // 26**place % 26) for place in range(6))
        name = f"/{tag}+{self.font.name}"
        file = pdf.add_stream(program, {"Length1": len(program)})
        glyph_map = b"".join(glyph.to_bytes(2) for glyph in (0, *glyph_numbers))
        descendant = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": name,
            "CIDSystemInfo": "<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>",
            "FontDescriptor": pdf.add(self._descriptor(name, file)),
            "W": f"[1 {array(map(self._thousandths, self._advances))}]",
            "CIDToGIDMap": pdf.add_stream(glyph_map),
        }
        return pdf.add(
            {
                "Type": "/Font",
                "Subtype": "/Type0",
                "BaseFont": name,
                "Encoding": "/Identity-H",
                "DescendantFonts": array([pdf.add(descendant)]),
                "ToUnicode": pdf.add_stream(self._to_unicode().encode()),
            }
        )

    def _natural_advance(self, glyphs: ClusterGlyphs) -> int:
        # Tracking is part of a letter's width, or a search would take it for spaces.
        font = self.font
        return (
            font.shaper.get_glyph_h_advance(glyphs[0][0]) + font.tracking if len(glyphs) == 1 else 0
        )

    def _descriptor(self, name: str, file: str) -> Entries:
        extents = self.font.shaper.get_font_extents("ltr")
        ascent, descent = self._thousandths(extents.ascender), self._thousandths(extents.descender)
        return {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": 4,
            "FontBBox": f"[-1000 {descent} 3000 {ascent}]",
            "ItalicAngle": 0,
            "Ascent": ascent,
            "Descent": descent,
            "CapHeight": round(self.font.cap_height * 1000),
            "StemV": 80,
            "FontFile2": file,
        }

    def _to_unicode(self) -> str:
        lines = [f"<{c:04X}> <{utf16_hex(text or ' ')}>\n" for (text, _), c in self._codes.items()]
        blocks = (lines[at : at + _MOST_IN_BLOCK] for at in range(0, len(lines), _MOST_IN_BLOCK))
        return _TO_UNICODE.format(
            "".join(f"{len(block)} beginbfchar\n{''.join(block)}endbfchar\n" for block in blocks)
        )

    def _thousandths(self, units: int) -> str:
        # Some viewers drop a width's fraction, so widths and kerns are whole numbers.
        return str(round(units * 1000 / self.font.units))


def _in_order_seen(word: Word) -> Iterator[Cluster]:
    """A right-to-left word, with a code for each character, as viewers reverse it by characters.

    The first code of a cluster draws all of it, and the others are blank.
    """
    for text, glyphs, advance in word.clusters:
        first, *others = list(text[::-1].translate(_MIRRORED) or " ")
        share = advance // (1 + len(others))
        yield Cluster(first, glyphs, advance - share * len(others))
        yield from (Cluster(other, (), share) for other in others)
