"""The documents that a table's players are given: a briefing and a quick reference."""

from collections.abc import Sequence
from dataclasses import replace

from kitgen.documents.build_document import make_document
from kitgen.documents.document import Document
from kitgen.documents.front_matter import KitSections, make_reference
from kitgen.documents.html_renderer import HtmlRenderer, has_icons
from kitgen.documents.kit_description import KitDescription
from kitgen.documents.sections.cover import cover_of
from kitgen.documents.sections.cover_fitting import cover_section
from kitgen.documents.titled_boxes import BoxRow, TitledBox
from kitgen.night.sealed_setup_step import with_sealed_set_up
from kitgen.night.seeded_deals import DealtPile


def briefing_and_reference(
    kit: KitDescription, dealt: Sequence[DealtPile], ask: str
) -> tuple[Document, Document | None]:
    """A table's two documents. `ask` is the key of the words on who lays out a deal."""
    sealed, instruction = kit, ""
    if piles := {deal.pile for deal in dealt}:
        instruction = kit.words(ask)
        sealed = replace(kit, edition=with_sealed_set_up(kit.edition, piles, instruction))
    reference = make_reference(sealed) if KitSections(kit).needs_reference else None
    credit = kit.credit_icons or has_icons(reference.html if reference else "")
    return _briefing(kit, instruction, credit_icons=credit), reference


def _briefing(kit: KitDescription, instruction: str, *, credit_icons: bool) -> Document:
    """A kit's cover. It has no sheet plan, and so leaves the printing to the organiser."""
    cover, words = cover_of(kit, 0), kit.words
    if instruction:
        rows = (BoxRow(text=instruction),)
        advice = TitledBox(kind="bring", title=words("sealed.title"), rows=rows)
        cover = replace(cover, lists=(advice, *cover.lists))
    renderer = HtmlRenderer(kit.theme, words, kit.paper, kit.ink, kit.margin)
    section = cover_section(cover, renderer, credit_icons=credit_icons)
    return make_document(cover.title, [section], renderer, kit.edition.scenario)
