"""The best choices, in words."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count

from kitgen.problems import Problem
from kitgen.rules.edition import Edition
from kitgen.rules.engine.compiled_decks import held, held_total
from kitgen.rules.happenings import happenings, score_titles
from kitgen.rules.narration import one_line
from kitgen.rules.odds_results import Advice, Case
from kitgen.rules.wording.numerals import word_number
from kitgen.rules.wording.printed_names import PrintedNames
from kitgen.rules.wording.var_visibility import find_visibility
from kitgen.scenario.model.values import Id
from kitgen.words import Words

_MOST_DECIMALS = 4


def testable_names(edition: Edition) -> list[str]:
    """The numbers of play that a rule can speak of, with the easiest to see first."""
    return list(_subjects(edition, Words()))


def word_objective(ask: str, edition: Edition, words: Words) -> str:
    """What an ask's answers are chosen for."""
    name, titles = edition.scenario.asks[Id(ask)].best_for, score_titles(edition)
    if name in titles:
        return words("best.for_score", title=titles[name])
    return words("best.for_winner", winner=name)


def word_advice(advice: Advice, edition: Edition, words: Words) -> list[str]:
    """Sentences: the rule, what it gives away, and the answers that are never worth giving."""
    if not advice.matters:
        return [words("best.no_difference")]
    sentences = list(_rule(advice, edition, words))
    if advice.never_best:
        answers = words.listed(_answer(advice, n, edition, words) for n in advice.never_best)
        sentences.append(words("best.never", answers=answers, count=len(advice.never_best)))
    return sentences


def in_terminal(text: str) -> str:
    """On one line, and without the printer's signs, which not every terminal has."""
    return one_line(text).translate(str.maketrans("“”−", '""-'))


def idle_choices(advice: Advice, edition: Edition) -> Iterator[Problem]:
    """A warning of answers that are never worth giving."""
    words = Words()
    aim = word_objective(advice.ask, edition, words)
    if not advice.matters:
        message = f"The answer to '{advice.ask}' never matters to one who chooses {aim}."
    elif advice.never_best:
        answers = (_answer(advice, n, edition, words) for n in advice.never_best)
        message = (
            f"It is never worth answering {words.listed(answers, 'common.or')} to '{advice.ask}'. "
            f"Wherever the choice matters, another answer does better {aim}."
        )
    else:
        return
    if advice.cut_off is not None:
        message += f" This takes play to stop after round {advice.cut_off}."
    if edition.setting:
        message += f" This is with {edition.setting.describe()}."
    message += " Change what the answers cost or give, or offer fewer."
    at = edition.scenario.asks[Id(advice.ask)].best_for.at
    yield Problem("never-best", in_terminal(message), at, "warning")


def _rule(advice: Advice, edition: Edition, words: Words) -> Iterator[str]:
    if not (rule := advice.rule):
        yield words("best.no_rule")
        return
    subjects = _subjects(edition, words)
    for place, case in enumerate(rule.cases):
        test, answer = _test(case, subjects, words), _answer(advice, case.answer, edition, words)
        is_same = all(earlier.answer == case.answer for earlier in rule.cases[:place])
        phrase = "case" if not place else "same_case" if is_same else "later_case"
        yield words(f"best.{phrase}", test=test, answer=answer)
    answer = _answer(advice, rule.otherwise, edition, words)
    yield words("best.otherwise" if rule.cases else "best.always", answer=answer)
    if advice.is_capped:
        yield words("best.capped")
    kind = "chance" if advice.is_winner else "mean"
    gets, best = _told_apart(rule.gets, advice.best, advice.is_winner, words)
    how = "same" if rule.gets == advice.best else "near" if gets == best else "less"
    yield words(f"best.{kind}_{how}", gets=gets, best=best)


def _told_apart(gets: Fraction, best: Fraction, are_chances: bool, words: Words) -> list[str]:
    """Both numbers, with enough decimals to show a difference that is worth showing."""
    scale = 100 if are_chances else 1
    for decimals in count(1 if are_chances else 2):
        texts = [f"{float(number * scale):.{decimals}f}" for number in (gets, best)]
        if gets == best or texts[0] != texts[1] or decimals == _MOST_DECIMALS:
            break
    point, minus = words("steps.decimal_point"), word_number(-1, words)[:-1]
    texts = [text.replace(".", point).replace("-", minus) for text in texts]
    return [words("steps.percent", number=text) if are_chances else text for text in texts]


def _test(case: Case, subjects: dict[str, str], words: Words) -> str:
    value = word_number(case.value, words)
    if case.name == "round":
        return words(f"best.round_{case.test}", number=value)
    return words(f"best.{case.test}", subject=subjects[case.name], number=value)


def _answer(advice: Advice, answer: int, edition: Edition, words: Words) -> str:
    names = PrintedNames(edition, words, find_visibility(edition))
    label = names.labels(edition.scenario.asks[Id(advice.ask)]).get(answer)
    return words("odds.quoted", text=label) if label else word_number(answer, words)


def _subjects(edition: Edition, words: Words) -> dict[str, str]:
    scenario, things = edition.scenario, happenings(edition)
    subjects = {**score_titles(edition), "round": ""}
    for key, section in ("dial", scenario.dials), ("table", scenario.tables):
        subjects |= {name: words(f"best.{key}", title=one.title) for name, one in section.items()}
    for name, ask in scenario.asks.items():
        subjects[name] = words("best.ask", question=ask.text or ask.title)
    places = [(str(name), "", deck.title) for name, deck in scenario.card_sets.items()]
    places += ((str(pile.of), name, pile.title) for name, pile in scenario.piles.items())
    for deck, pile, title in places:
        subjects[held_total(deck, pile) if pile else deck] = words("best.cards", place=title)
        for card in (thing for thing in things.values() if thing.owner == deck):
            copies = words("best.copies", card=card.title, place=title)
            subjects[held(card.name, pile) if pile else card.name] = copies
    return subjects
