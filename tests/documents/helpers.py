"""Describes kits for tests, and reads their documents back."""

import io
from ctypes import create_string_buffer
from dataclasses import replace
from math import hypot

import pypdf
import pypdfium2 as pdfium

from kitgen.documents.kit_description import KitDescription
from kitgen.pieces.catalogue import render_context
from kitgen.rules.edition import make_edition
from kitgen.rules.setting import choose
from kitgen.rules.summary import summarise
from kitgen.scenario.yaml_loader import read_scenario
from tests.readback import ink_box, pdf_images, pdf_text

HEAD = "format: 1\ntitle: Vault Job\n"
VAULT = """
game: Any skirmish game
players: 2
rounds: 6
params:
  crates: {default: 5, values: 3-8}
variants:
  warehouse: {text: More places to search, set: {crates: 8}}
tracks:
  alarm: {values: 0-4}
asks:
  opened: {text: Crates opened this round, values: 0-2, assume: {0: 20%, 1: 60%, 2: 20%}}
markers:
  loot:
    title: Crates
    when_empty: skip
    faces:
      - {id: straw, title: Only straw, count: crates - 1}
      - {id: gold, title: The gold, do: [end: robbed]}
tables:
  patrol:
    dice: 2d6
    rows:
      - {result: 2-7, title: All quiet}
      - {result: 8-10, title: Torchlight, do: [add: {alarm: 1}]}
      - {result: 11+, title: Dogs, text: Place two dogs at the gate., do: [add: {alarm: 2}]}
round:
  - phase: Thieves
    do: [ask: opened, {repeat: opened, do: [reveal: loot]}]
  - phase: Guards
    do: [roll: patrol, {if: alarm == 4 or round == 6, then: [end: caught]}]
endings:
  robbed: {title: Clean away, winner: Thieves}
  caught: {winner: Guards}
rulings:
  - {question: Can dogs climb?, answer: No.}
"""


def describe(folder, text, variants=(), **changes):
    """Of a scenario with this text, and no pieces."""
    path = folder / "scenario.yaml"
    path.write_text(HEAD + text, encoding="utf-8")
    reading = read_scenario(path)
    assert reading.problems == ()
    context = render_context(make_edition(reading.scenario, choose(reading.scenario, {}, variants)))
    return KitDescription(
        edition=context.edition, theme=context.theme, words=context.words, **changes
    )


def with_odds(kit):
    return replace(kit, summary=summarise(kit.edition))


def text(document, page=None):
    return pdf_text(document.pdf, page)


def pages(document):
    return pypdf.PdfReader(io.BytesIO(document.pdf)).pages


def letters(text):
    return "".join(filter(str.isalnum, text))


def assert_within_margins(pdf, paper):
    for image in pdf_images(pdf, 40):
        box = ink_box(image, 40)
        assert min(box.x, box.y, paper[0] - box.right, paper[1] - box.bottom) > 8.5


def type_sizes(pdf):
    """In points: those of the flowing text, and those of the diagrams' labels."""
    raw, sizes = pdfium.raw, {True: set(), False: set()}
    matrix, name = raw.FS_MATRIX(), create_string_buffer(200)
    for text_page in (page.get_textpage() for page in pdfium.PdfDocument(pdf)):
        for index in range(text_page.count_chars()):
            if raw.FPDFText_GetUnicode(text_page, index) > ord(" "):
                raw.FPDFText_GetMatrix(text_page, index, matrix)
                raw.FPDFText_GetFontInfo(text_page, index, name, len(name), None)
                size = raw.FPDFText_GetFontSize(text_page, index) * hypot(matrix.a, matrix.b)
                sizes[b"kit-" in name.value].add(round(size, 2))
    return sizes[True], sizes[False]
