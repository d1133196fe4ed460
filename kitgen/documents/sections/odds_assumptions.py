"""What the odds assume, and what they can't tell, in plain words."""

from collections.abc import Mapping
from fractions import Fraction

from kitgen.documents.titled_boxes import BoxRow, TitledBox, rule_rows, run_in
from kitgen.rules.edition import Edition
from kitgen.rules.odds_results import Summary
from kitgen.rules.roll_chances import outcomes
from kitgen.rules.wording import word_chance, word_decimal, word_number
from kitgen.rules.wording.advice import word_advice, word_objective
from kitgen.rules.wording.step_lists import word_dice
from kitgen.scenario.model.rule_sections import Question
from kitgen.scenario.model.values import Id, Weights
from kitgen.words import Words

_MOST_ANSWERS_LISTED = 6


def assumptions_box(summary: Summary, edition: Edition, words: Words) -> TitledBox:
    assumed = {*summary.assumes, *(ask for score in summary.scores for ask in score.assumes)}
    rows = tuple(
        BoxRow(
            title=run_in(question.text or question.title, words),
            text=_chosen(name, summary, edition, words)
            if question.best_for
            else _assumed(question, edition, words),
        )
        for name, question in edition.scenario.asks.items()
        if name in assumed or name in summary.best_play
    )
    title = words("odds.marked", title=words("odds.assumptions"), mark=words("odds.assumed_mark"))
    return TitledBox(kind="assumptions", title=title, rows=rows)


def advice_box(summary: Summary, edition: Edition, words: Words) -> TitledBox:
    rows = []
    for advice in summary.advice:
        question = edition.scenario.asks[Id(advice.ask)]
        text = " ".join(word_advice(advice, edition, words))
        rows.append(BoxRow(title=run_in(question.text or question.title, words), text=text))
    return TitledBox(kind="rules", title=words("best.title"), rows=tuple(rows))


def _chosen(ask: str, summary: Summary, edition: Edition, words: Words) -> str:
    text = words("best.assumed", objective=word_objective(ask, edition, words))
    cut_off = max(figure.best_play_rounds or 0 for figure in (*summary.figures, *summary.scores))
    return f"{text} {words('best.cut_off', number=cut_off)}" if cut_off else text


def _assumed(question: Question, edition: Edition, words: Words) -> str:
    """The answers that the odds take for an ask, in plain words."""
    shares = _shares(question, edition)
    if not shares:
        return words("odds.assume_amount", amount=word_dice(str(question.assume), edition, words))
    answers = {n: question.labels.get(n) or word_number(n, words) for n in sorted(shares)}
    if len(answers) == 1:
        number, answer = answers.popitem()
        labelled = question.labels.get(number)
        return words("odds.assume_every_time" if labelled else "odds.assume_always", answer=answer)
    if len(answers) > _MOST_ANSWERS_LISTED:
        mean = word_decimal(float(sum(n * share for n, share in shares.items())), words)
        low, high = answers[min(answers)], answers[max(answers)]
        return words("odds.assume_between", low=low, high=high, mean=mean)
    listed = (
        words(
            "odds.assume_more" if place else "odds.assume_share",
            answer=answer,
            chance=word_chance(shares[n], words),
        )
        for place, (n, answer) in enumerate(answers.items())
    )
    return words("steps.sentence", clause=words.listed(listed, "common.or"))


def _shares(question: Question, edition: Edition) -> Mapping[int, Fraction]:
    if isinstance(question.assume, Weights):
        total = sum(weight for _, weight in question.assume.weights)
        return {n: Fraction(weight, total) for n, weight in question.assume.weights if weight}
    low, high = edition.ends(question.values)
    shares: dict[int, Fraction] = {}
    for result, chance in (outcomes(question.assume or "", edition) or {}).items():
        answer = min(max(result, low), high)
        shares[answer] = shares.get(answer, 0) + chance
    return shares


def left_out_box(edition: Edition, words: Words) -> TitledBox:
    rows = rule_rows(edition.scenario.odds_leave_out, words)
    return TitledBox(kind="left_out", title=words("odds.left_out"), rows=rows)


def withheld_box(summary: Summary, edition: Edition, words: Words) -> TitledBox:
    titles: dict[tuple[str, ...], list[str]] = {}
    for thing in (*summary.withheld, *summary.withheld_scores):
        title = words("odds.length") if thing.kind == "length" else thing.title
        titles.setdefault(thing.asks, []).append(
            words("odds.winners") if thing.kind == "winner" else title
        )
    rows = []
    for names, things in titles.items():
        questions = (edition.scenario.asks[Id(name)] for name in names)
        asks = words.listed(words("odds.quoted", text=ask.text or ask.title) for ask in questions)
        title = run_in(words("common.comma").join(dict.fromkeys(things)), words)
        rows.append(BoxRow(title=title, text=words("odds.withheld_text", asks=asks)))
    return TitledBox(kind="withheld", title=words("odds.withheld"), rows=tuple(rows))
