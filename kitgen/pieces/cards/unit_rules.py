"""The rows of a unit's card: its own rules, and the table, routine or round that it shows."""

from collections.abc import Iterable, Iterator

from kitgen import markup
from kitgen.layout.fields import Item
from kitgen.rendering.context import RenderContext
from kitgen.rules.roll_chances import row_chances
from kitgen.rules.wording import Line, as_text, word_chance, word_span
from kitgen.rules.wording.step_lists import word_entry, word_steps
from kitgen.scenario.model.record import Rule
from kitgen.scenario.model.rule_sections import Routine, Table
from kitgen.words import Words


def titled(title: str, text: str, words: Words) -> str:
    """A rule, led by its title in bold."""
    if not title or not text:
        return markup.bold(title) if title else text
    lead = words("cards.rule", title=title) if title[-1] not in ".!?:…" else title
    return words("cards.rule_and_text", title=markup.bold(lead), text=text)


def rule_items(rules: Iterable[Rule], words: Words) -> list[Item]:
    return [Item(text=titled(r.title, r.text, words), icon=r.icon) for r in rules]


def numbered(items: Iterable[Item]) -> list[Item]:
    return [item._replace(label=str(number)) for number, item in enumerate(items, start=1)]


def table_items(table: Table, context: RenderContext) -> Iterator[Item]:
    edition, words = context.edition, context.words
    chances = row_chances(table, edition)
    for row in table.rows:
        text = titled(row.title, as_text(word_entry(row, edition, words)), words)
        if row.flavour:
            text = f"{text}\n{markup.italic(row.flavour)}".lstrip("\n")
        chance = word_chance(chances[row.id], words) if chances else ""
        yield Item(word_span(row.result, words), chance, text, row.icon)
    if table.reroll:
        yield Item(word_span(table.reroll, words), text=words("cards.roll_again"))


def routine_items(routine: Routine, context: RenderContext) -> list[Item]:
    lines = word_steps(routine.do, context.edition, context.words)
    return numbered(Item(text=as_text([line])) for line in lines)


def round_items(context: RenderContext) -> list[Item]:
    edition, words = context.edition, context.words
    return numbered(
        Item(text=titled(phase.phase, _run_on(word_steps(phase.do, edition, words)), words))
        for phase in edition.scenario.round
    )


def _run_on(lines: Iterable[Line]) -> str:
    """As one paragraph, broken only where a list or a condition must be told from what follows."""
    return "".join(
        as_text([line]) + ("\n" if line.children or line.conditional else " ") for line in lines
    ).strip()
