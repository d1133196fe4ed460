"""A sweep as bars in the terminal, with a row for each value of the param."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from textwrap import wrap

from kitgen.cli.terminal import WIDTH, can_show
from kitgen.rules.narration import one_line
from kitgen.rules.odds_results import Score
from kitgen.rules.sweep_charts import Series, SweepChart

_BAR = 50
# Each has a second form, for a terminal that has only ASCII.
_FILLS, _SPREAD = ("█░▓▒=+ox", "#.%:=+ox"), (("─", "█"), ("-", "#"))


def sweep_bars(charts: Sequence[SweepChart]) -> Iterator[tuple[str, list[str]]]:
    """Each chart's heading and lines. Key moments are drawn only if there is nothing else."""
    fills = _FILLS[not can_show(_FILLS[0])]
    subjects = {chart.subject for chart in charts}
    for chart in charts:
        if chart.subject == "score":
            yield _spreads(chart)
        elif chart.subject == "length":
            heading = f"Average length, from 0 to {float(chart.ends[1]):.1f} rounds"
            yield heading, _stacked(chart.series, fills, chart.ends[1])
        elif chart.subject == "moments":
            yield from _one_by_one(chart, fills) if len(subjects) == 1 else ()
        elif chart.subject == "endings" and "winners" in subjects:
            continue
        elif 1 < len(chart.series) <= len(fills):
            names = (f"{f} {one_line(s.title)}" for f, s in zip(fills, chart.series, strict=False))
            key = wrap("   ".join(names), WIDTH, initial_indent="  ", subsequent_indent="  ")
            heading = "Who wins" if chart.subject == "winners" else "Endings"
            yield f"{heading}, from 0% to 100%", [*_stacked(chart.series, fills, 1), *key]
        else:
            yield from _one_by_one(chart, fills)


def _one_by_one(chart: SweepChart, fills: str) -> Iterator[tuple[str, list[str]]]:
    for series in chart.series:
        title = f"{'Winner: ' * (chart.subject == 'winners')}{one_line(series.title)}"
        yield f"{title}, from 0% to 100%", _stacked([series], fills, 1)


def _stacked(series: Sequence[Series], fills: str, whole: int | Fraction) -> list[str]:
    bars = {}
    for value in sorted({value for one in series for value in one.marks}):
        bar, so_far = "", Fraction()
        for fill, one in zip(fills, series, strict=False):
            so_far += one.marks[value].height if value in one.marks else 0
            bar = bar.ljust(min(_BAR, round(so_far / whole * _BAR)), fill)
        bars[value] = bar
    return _rows(bars)


def _spreads(chart: SweepChart) -> tuple[str, list[str]]:
    (series,), (low, high) = chart.series, chart.ends
    line, mean = _SPREAD[not can_show("".join(_SPREAD[0]))]
    bars = {}
    for value, (height, score) in series.marks.items():
        assert isinstance(score, Score)
        first, last, middle = (
            round((at - low) / (high - low) * (_BAR - 1)) for at in (*score.spread(), height)
        )
        cells = [line if first <= at <= last else " " for at in range(_BAR)]
        cells[middle] = mean
        bars[value] = "".join(cells)
    heading = f"Final {one_line(series.title)}, from {float(low):.7g} to {float(high):.7g}"
    return heading, [*_rows(bars), f"  {mean} the average   {line} at least 8 games in 10"]


def _rows(bars: dict[int, str]) -> list[str]:
    width = max(len(str(value)) for value in bars)
    return [f"  {value:>{width}} |{bar:{_BAR}}|" for value, bar in bars.items()]
