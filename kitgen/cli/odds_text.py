"""Odds in the terminal: bars for one setting, and a table and charts for a sweep."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate
from textwrap import wrap

from kitgen.cli.odds_json import fraction_text
from kitgen.cli.sweep_bars import sweep_bars
from kitgen.cli.terminal import WIDTH, can_show, counted, echo
from kitgen.rules.edition import Edition
from kitgen.rules.expressions import Variable, nodes, parse
from kitgen.rules.narration import one_line, round_name
from kitgen.rules.odds_results import Figure, Odds, Score, Summary, Withheld
from kitgen.rules.sweep_charts import figures_in, sweep_charts
from kitgen.scenario.model.rule_sections import Question
from kitgen.scenario.model.values import Id, Weights
from kitgen.words import Words

_LABEL, _BAR, _COLUMN = 40, 24, 8
_SWEEP_LABEL, _LONGEST_FRACTION = 30, 24
# In a summary, the rounds after a figure has this little left to give share one line.
_TAIL = Fraction(1, 200)
# A score with more values than this has them in runs: in a summary, and when it is asked for.
_SCORE_ROWS, _SCORE_ROWS_IN_FULL = 13, 101


def show(edition: Edition, found: Odds | Score | Summary) -> None:
    setting = f", with {edition.setting.describe()}" if edition.setting else ""
    echo(f"{one_line(edition.scenario.title)}: {_span(edition, found.rounds)}{setting}", bold=True)
    if isinstance(found, Odds):
        section(f"When {_name(found)} first happens", _in_full(found))
    elif isinstance(found, Score):
        section(f"{_name(found)} when play stops", _score_in_full(found))
    else:
        _show_summary(edition, found)
    footnotes(edition, figures_in(found), _withheld(found))


def _show_summary(edition: Edition, found: Summary) -> None:
    section("Who wins", _winners(found))
    section("Endings", (_bar(_name(odds), odds.total, odds) for odds in found.endings))
    if found.length:
        section(f"Length of the game{_average(found.length)}", _by_round(found.length))
    for odds in found.moments:
        total = f"{percent(odds.total, odds)} of games{_average(odds)}"
        section(f"{_name(odds)}: {total}", _moment(odds, found))
    for score in found.scores:
        heading = f"{_name(score)} when play stops, on average {_mean_score(score)}"
        runs = score.grouped(_SCORE_ROWS).items()
        section(heading, (_bar(_run(*ends), chance, score) for ends, chance in runs))
    section("The best choices", bullets(_advice(edition, found)))
    if not (figures_in(found) or _withheld(found) or found.advice):
        echo("\nIt has no endings, notes or dial effects. Ask about a card or a row with --of.")


def show_sweep(param: str, columns: Mapping[int, tuple[Edition, Odds | Score | Summary]]) -> None:
    edition = next(iter(columns.values()))[0]
    echo(f"{one_line(edition.scenario.title)}: by {param}", bold=True)
    cells = {value: dict(_cells(found)) for value, (_, found) in columns.items()}
    rows = list(dict.fromkeys(row for column in cells.values() for row in column))
    texts = (text for value, column in cells.items() for text in (str(value), *column.values()))
    width = max(_COLUMN, *(len(text) + 1 for text in texts))
    values, at_once = list(cells), (WIDTH - _SWEEP_LABEL) // width
    for start in range(0, len(values), at_once):
        some = values[start : start + at_once]
        echo(f"\n{_label(param)}{''.join(f'{value:>{width}}' for value in some)}", bold=True)
        for row in rows:
            figures = "".join(f"{cells[value].get(row, '-'):>{width}}" for value in some)
            echo(f"{_label(row[-1])}{figures}")
    for heading, lines in sweep_bars(sweep_charts({at: one for at, (_, one) in columns.items()})):
        section(heading, lines)
    answers = [found for _, found in columns.values()]
    shown = [one for found in answers for one in figures_in(found)]
    footnotes(edition, shown, [one for found in answers for one in _withheld(found)], [param])


def _withheld(found: Odds | Score | Summary) -> Sequence[Withheld]:
    return (*found.withheld, *found.withheld_scores) if isinstance(found, Summary) else ()


def _cells(found: Odds | Score | Summary) -> Iterator[tuple[tuple[str, str, str], str]]:
    """A sweep's column. Each row is known by its figure's kind and name, and its label."""
    for odds in figures_in(found):
        rows = _score_rows(odds) if isinstance(odds, Score) else _rows(odds, alone=odds is found)
        yield from (((odds.kind, odds.of, label), cell) for label, cell in rows.items())


def _rows(odds: Odds, *, alone: bool) -> dict[str, str]:
    rows = {}
    if odds.kind == "length":
        rows["Average length, in rounds"] = _mean(odds)
    else:
        title = one_line(odds.title)
        rows[f"Winner: {title}" if odds.kind == "winner" else title] = percent(odds.total, odds)
    if alone or odds.kind not in ("length", "winner", "ending"):
        rows["  on average in round"] = _mean(odds)
    if odds.unfinished and (alone or odds.kind == "length"):
        rows["Unfinished"] = percent(odds.unfinished, odds)
    return rows


def _score_rows(score: Score) -> dict[str, str]:
    low, high = (f"{'' if score.exact else '~'}{value}" for value in score.spread())
    return {
        f"Final {one_line(score.title)}, on average": _mean_score(score),
        "  9 games in 10, at least": low,
        "  9 games in 10, at most": high,
    }


def _winners(summary: Summary) -> Iterator[str]:
    yield from (_bar(one_line(odds.title), odds.total, odds) for odds in summary.winners)
    length, figures = summary.length, summary.winners
    if not (length and figures) or any(one.kind == "winner" for one in summary.withheld):
        return
    yield from [_bar("No winner", *summary.no_winner)] if summary.no_winner else []
    yield from [_bar("Unfinished", length.unfinished, length)] if length.unfinished else []


def _moment(odds: Odds, summary: Summary) -> Iterable[str]:
    if not odds.first_round:
        return ["  It never happens." if odds.exact else "  It happened in no game of the sample."]
    first = next(other for other in summary.moments if other.first_round == odds.first_round)
    if first is not odds and len(odds.first_round) > 2:
        return [f"  Round by round, as for {_name(first)}."]
    return _by_round(odds)


def _by_round(odds: Odds) -> Iterator[str]:
    left, rounds = odds.total, list(odds.first_round)
    for round_, chance in odds.first_round.items():
        if left < _TAIL * odds.total and round_ != rounds[-1]:
            yield _bar(f"Rounds {round_} to {rounds[-1]}", left, odds)
            break
        yield _bar(round_name(round_), chance, odds)
        left -= chance
    if odds.unfinished:
        yield _bar("Unfinished", odds.unfinished, odds)


def _full_row(odds: Figure, label: str, chance: Fraction, so_far: Fraction | None = None) -> str:
    running = "" if so_far is None else percent(so_far, odds)
    figures = f"{percent(chance, odds):>8}{running:>8}"
    return f"  {label:10}{figures}  {_blocks(chance)} {_exactly(chance, odds)}"


def _exactly(number: Fraction, odds: Figure) -> str:
    text = fraction_text(number) if odds.exact else ""
    return text if len(text) <= _LONGEST_FRACTION else ""


def _score_in_full(score: Score) -> Iterator[str]:
    yield f"  {'':10}{'chance':>8}{'or more':>8}"
    left = Fraction(1)
    for ends, chance in score.grouped(_SCORE_ROWS_IN_FULL).items():
        yield _full_row(score, _run(*ends), chance, left)
        left -= chance
    beside = _exactly(score.mean, score) if score.exact else f"+/- {score.mean_margin:.2g}"
    yield f"  {'Average':10}{_mean_score(score):>8}{'':{_BAR + 11}}{beside}"


def _run(first: int, last: int) -> str:
    return str(first) if first == last else f"{first} to {last}"


def _mean_score(score: Score) -> str:
    return f"{'' if score.exact else '~'}{float(score.mean):.2f}"


def _in_full(odds: Odds) -> Iterator[str]:
    row = partial(_full_row, odds)
    yield f"  {'':10}{'chance':>8}{'by then':>8}"
    chances = odds.first_round
    for round_, so_far in zip(chances, accumulate(chances.values()), strict=True):
        yield row(round_name(round_), chances[round_], so_far)
    yield row("In all", odds.total)
    if odds.unfinished:
        yield row("Unfinished", odds.unfinished)


def footnotes(
    edition: Edition,
    figures: Sequence[Figure],
    withheld: Iterable[Withheld],
    varied: Collection[str] = (),
) -> None:
    values = {name: value for name, value in edition.values.items() if name not in varied}
    notes = []
    for name, ask in edition.scenario.asks.items():
        if any(name in odds.assumes for odds in figures):
            which = _which(figures, [odds for odds in figures if name in odds.assumes])
            notes.append(f"{_question(edition, name)}: {_assumption(ask, values)}.{which}")
    section("These odds assume", bullets(notes))
    section("These odds rest on best play", bullets(_best_play(edition, figures)))
    left_out = [
        one_line(f"{rule.title}: {rule.text}" if rule.title else rule.text)
        for rule in edition.scenario.odds_leave_out
    ]
    if left_out:
        section("These odds leave out", bullets([*left_out, "Any other rule that is only text."]))
    lacking = dict.fromkeys(
        f"{_name(figure)} depends on {', '.join(figure.asks)}." for figure in withheld
    )
    section("Withheld until these asks have an 'assume'", bullets(lacking))
    if sampled := [odds for odds in figures if odds.games]:
        roughest = max(sampled, key=lambda odds: odds.margin)
        note = (
            f"Figures marked ~ are sampled from {counted(roughest.games or 0, 'game')}, with a "
            f"margin of {100 * roughest.margin:.1f} points (95%). A larger --budget may make them "
            "exact."
        )
        echo("\n" + "\n".join(wrap(note, WIDTH)))


def _question(edition: Edition, name: str) -> str:
    ask = edition.scenario.asks[Id(name)]
    return f"{one_line(ask.text or ask.title)} ({name})"


def _advice(edition: Edition, summary: Summary) -> Iterator[str]:
    for advice in summary.advice:
        from kitgen.rules.wording.advice import in_terminal, word_advice

        sentences = in_terminal(" ".join(word_advice(advice, edition, Words())))
        yield f"{_question(edition, advice.ask)}: {sentences}"


def _best_play(edition: Edition, figures: Sequence[Figure]) -> Iterator[str]:
    for name in edition.scenario.asks:
        if resting := [odds for odds in figures if name in odds.best_play]:
            from kitgen.rules.wording.advice import word_objective

            aim = one_line(word_objective(name, edition, Words()))
            yield f"{_question(edition, name)}: chosen {aim}.{_which(figures, resting)}"
    if any(odds.best_play for odds in figures):
        yield "Of answers that are just as good, the lowest is taken."
    if cut_off := max((odds.best_play_rounds or 0 for odds in figures), default=0):
        yield f"{Words()('best.cut_off', number=cut_off)} Give the game 'rounds' to settle it."


def _which(figures: Sequence[Figure], some: Sequence[Figure]) -> str:
    """The figures that rest on an ask, or those that don't if they are fewer."""
    titles = dict.fromkeys(one_line(odds.title) for odds in figures)
    resting = dict.fromkeys(one_line(odds.title) for odds in some)
    free = [title for title in titles if title not in resting]
    if len(free) < len(resting):
        return f" For all but: {', '.join(free)}." if free else ""
    return f" For: {', '.join(resting)}."


def _assumption(ask: Question, values: Mapping[str, int]) -> str:
    if not isinstance(ask.assume, Weights):
        names = (
            node.name for node in nodes(parse(ask.assume or "0")) if isinstance(node, Variable)
        )
        known = [f"{name} is {values[name]}" for name in dict.fromkeys(names) if name in values]
        if known:
            return f"{ask.assume}, where {' and '.join(known)}"
        labels = {str(answer): label for answer, label in ask.labels.items()}
        return one_line(labels[ask.assume]) if ask.assume in labels else str(ask.assume)
    total = sum(weight for _, weight in ask.assume.weights)
    return ", ".join(
        f"{one_line(ask.labels.get(answer, str(answer)))} ({100 * weight / total:.3g}%)"
        for answer, weight in ask.assume.weights
    )


def section(heading: str, lines: Iterable[str]) -> None:
    if lines := [line.rstrip() for line in lines]:
        echo(f"\n{heading}", bold=True)
        echo("\n".join(lines))


def bullets(notes: Iterable[str]) -> Iterator[str]:
    for note in notes:
        yield from wrap(note, WIDTH, initial_indent="  - ", subsequent_indent="    ")


def _span(edition: Edition, rounds: int) -> str:
    if not (rounds and edition.scenario.round):
        return "set-up only"
    return f"{'' if rounds == edition.rounds else 'the first '}{counted(rounds, 'round')}"


def _name(figure: Figure | Withheld) -> str:
    """With the name that --of takes, where it has one."""
    title = one_line(figure.title)
    return title if figure.kind in ("winner", "length") else f"{title} ({figure.of})"


def _mean(odds: Odds) -> str:
    return "-" if odds.mean_round is None else f"{'' if odds.exact else '~'}{odds.mean_round:.1f}"


def _average(odds: Odds) -> str:
    return f", on average round {_mean(odds)}" if len(odds.first_round) > 1 else ""


def _bar(label: str, chance: Fraction, odds: Figure) -> str:
    apart = f"  {label}\n" if len(label) > _LABEL else ""
    return (
        f"{apart}  {'' if apart else label:{_LABEL}}{percent(chance, odds):>8}  {_blocks(chance)}"
    )


def _label(text: str) -> str:
    cut = text if len(text) <= _SWEEP_LABEL else f"{text[: _SWEEP_LABEL - 3]}..."
    return cut.ljust(_SWEEP_LABEL)


def percent(chance: Fraction | int, odds: Figure) -> str:
    """Only what is certain shows as 0% or 100%."""
    text = f"{float(chance):.1%}"
    if not odds.exact:
        return f"~{text}"
    if chance in (0, 1):
        return f"{chance * 100}%"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)


def _blocks(chance: Fraction) -> str:
    return f"{('█' if can_show('█') else '#') * round(chance * _BAR):{_BAR}}"
