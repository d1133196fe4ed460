"""Finds the faults in a kit's front matter that need no PDF engine."""

from kitgen.documents.glyph_check import glyph_problems, missing_in, missing_in_html
from kitgen.documents.kit_description import KitDescription
from kitgen.documents.sections.cover import cover_of
from kitgen.documents.sections.odds_assumptions import left_out_box
from kitgen.documents.sections.quick_reference import reference_boxes
from kitgen.drawing.theme import Theme
from kitgen.problems import Problem
from kitgen.rendering.colour_messages import inline_colour_problems
from kitgen.rules.edition import Edition
from kitgen.rules.wording.step_lists import vague_steps
from kitgen.words import Words


def check_front_matter(edition: Edition, theme: Theme, words: Words) -> list[Problem]:
    """The faults. Every setting is checked, so HTML is made only if it may hold one."""
    kit, scenario = KitDescription(edition=edition, theme=theme, words=words), edition.scenario
    odds: list[str] = [
        ask.text for ask in scenario.asks.values() if ask.assume is not None or ask.best_for
    ]
    odds += (row.body for row in left_out_box(edition, words).rows)
    texts = [*odds, *cover_of(kit, 0).texts, *words.replaced.values()]
    texts += (text for box in reference_boxes(edition, words, {}) for text in box.texts)
    colours = [
        problem
        for text in texts
        if "</" in text
        for problem in inline_colour_problems(
            text, theme, None, 0, getattr(text, "at", scenario.at)
        )
    ]
    if not (kit.custom_at or missing_in(texts, theme.body) or missing_in(texts, theme.heading)):
        return [*vague_steps(edition), *colours]
    from kitgen.documents.front_matter import KitSections  # Slow to import.

    sections = KitSections(kit)
    html = sections.cover(kit, 0).html + sections.reference.html
    html += "\n".join(map(sections.renderer.rich, odds))
    glyphs = glyph_problems(missing_in_html(html, theme), html, scenario, sections.at)
    return [*sections.problems(), *glyphs, *colours]
