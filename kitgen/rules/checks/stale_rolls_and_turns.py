"""A text must not name other dice than its table has, or another turn than its dial makes.

Only a text that is one plain order is judged: any more words could change what it means.
"""

import re
from collections.abc import Iterator

from kitgen import markup
from kitgen.problems import Problem, quote
from kitgen.rules.checks.text_claims import NUMBER_WORDS, read_amount
from kitgen.rules.edition import Edition
from kitgen.rules.evaluation import known_value
from kitgen.scenario.model.rule_sections import Table
from kitgen.scenario.model.steps import Roll, Turn
from kitgen.scenario.model.values import Id, Text

_NAME = r"(?: [^\W\d]+){1,4}"
_ROLL = re.compile(rf"roll (?:an? |one )?([0-9]{{0,4}}d[0-9]{{1,4}})(?: on{_NAME})?\.?")
_COUNT = "|".join(["[0-9]{1,9}", *NUMBER_WORDS])
_TURN = re.compile(rf"(?:turn|advance|move){_NAME} ({_COUNT}) (?:slot|space|step)s?\.?")


def check_texts(edition: Edition) -> Iterator[Problem]:
    tables = edition.scenario.tables
    for table in tables.values():
        yield from _check_roll(table.text, table)
    for step in edition.scenario.all_steps():
        if isinstance(step, Roll) and step.print and Id(step.roll) in tables:
            yield from _check_roll(step.text, tables[Id(step.roll)])
        elif isinstance(step, Turn) and step.print and (said := _said(_TURN, step.text)):
            slots = known_value(step.by, edition.constants)
            if slots is not None and abs(slots) != read_amount(said):
                yield _stale(step.text, f"the step turns '{step.turn}' by {slots}")


def _check_roll(text: Text, table: Table) -> Iterator[Problem]:
    rolled = re.findall(r"\b(?:1(?=d))?([0-9]*d[0-9]+)\b", table.dice.lower())
    said = re.sub("^1d", "d", _said(_ROLL, text))
    is_pool = re.search(r"\)\s*d", table.dice.lower())
    if said and len(rolled) == 1 and not is_pool and said != rolled[0]:
        yield _stale(text, f"the table '{table.id}' rolls {table.dice}")


def _said(order: re.Pattern[str], text: str) -> str:
    match = order.fullmatch(" ".join(markup.plain(text).lower().split()))
    return match[1] if match else ""


def _stale(text: Text, fact: str) -> Problem:
    said = quote(markup.plain(text))
    message = f"The text says {said}, but {fact}, and the odds follow that. Make them agree."
    return Problem("stale-text", message, text.at, "warning")
