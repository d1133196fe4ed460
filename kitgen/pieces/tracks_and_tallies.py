"""Number tracks, the round track and tallies: rows of numbered spaces."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from kitgen import limits, markup
from kitgen.drawing.geometry import Box
from kitgen.drawing.piece import Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.drawing.text import set_text
from kitgen.layout.fields import Item
from kitgen.pieces.lengths_and_counts import already_reported, check_count, refusal
from kitgen.pieces.panels import WIDTH, evenly_across, in_rows, panels
from kitgen.pieces.piece_style import PieceStyle
from kitgen.pieces.track_markers import MARKER, ROUND_ICON, board_title, marker
from kitgen.rendering.context import RenderContext
from kitgen.scenario.model.aids import RoundTrack, Tally
from kitgen.scenario.model.rule_sections import Track
from kitgen.scenario.model.values import Icon, Text

_SIDE = MARKER + 0.5
_BOX = 11.3  # Fifteen fit in a row.
_MOST_SPACES = 1000
_GUTTER = 0.9
_NARROWEST_BOARD = 88.0
_LABEL_POINTS = 7
_LABEL_LINES = 3


def draw_track(track: Track, context: RenderContext) -> list[Piece]:
    low, high = context.edition.ends(track.values)
    if low > high:
        raise already_reported()
    start = context.edition.number(track.start) if track.start else low
    values, style = range(low, high + 1), PieceStyle.of(track, context)
    draw = _track_pieces if len(values) <= _MOST_SPACES else _digit_pieces
    return draw(values, min(max(start, low), high), track.labels, track.text, style)


def _track_pieces(
    values: range, start: int, labels: Mapping[int, str], note: str, style: PieceStyle
) -> list[Piece]:
    title = board_title(style)
    boards = _numbered_board(PieceKind.TRACK, values, labels, title, note, style, start)
    return [*boards, marker(style)]


def _digit_pieces(
    values: range, start: int, labels: Mapping[int, str], note: str, style: PieceStyle
) -> list[Piece]:
    """A track too long for a space to each value: a row and a marker for each of its digits."""
    low, high, words = values[0], values[-1], style.context.words
    rows = []
    for texts, first in _digit_rows(low, high, start):
        rows += in_rows([_space(text, _SIDE, text == first, style) for text in texts], WIDTH, 10)
    sentences = [note, words("track.digits", low=_signed(low), high=_signed(high))]
    sentences += [words("track.sign")] * (low < 0)
    sentences += (
        words("reference.track_label", number=_signed(value), label=label.rstrip("."))
        for value, label in labels.items()
    )
    id_, title, note = style.entry.id, board_title(style), " ".join(filter(None, sentences))
    boards = panels(
        rows, WIDTH, style, id_=id_, kind=PieceKind.TRACK, layout="track", title=title, note=note
    )
    return [*boards, *[marker(style)] * len(rows)]


def _digit_rows(low: int, high: int, start: int) -> Iterator[tuple[list[str], str]]:
    """Each row's spaces, and the one on which its marker starts."""
    if low < 0:
        yield ["+", "−"], "−" if start < 0 else "+"
    largest = max(-low, high)
    for power in reversed(range(len(str(largest)))):
        place = 10**power
        numbers = range(0, min(largest, 9 * place) + 1, place)
        yield [str(number) for number in numbers], str(abs(start) // place % 10 * place)


def round_track(aid: RoundTrack, style: PieceStyle) -> list[Piece]:
    context, rounds = style.context, style.context.edition.rounds
    if rounds is None:
        message = (
            f"{context.subject} has a space for each round, but there is no last round. "
            "Add 'rounds', as in rounds: 6, or use a track."
        )
        raise refusal("bad-value", message, aid, context)
    if not 1 <= rounds <= limits.ROUNDS:
        raise already_reported()
    _check_labels(aid.labels, rounds, "round", context)
    style = replace(style, entry=replace(aid, icon=aid.icon or Icon(ROUND_ICON)))
    return _track_pieces(range(1, rounds + 1), 1, aid.labels, aid.text, style)


def tally(aid: Tally, style: PieceStyle) -> list[Piece]:
    boxes = style.context.edition.number(aid.boxes)
    check_count("boxes", boxes, 1, _MOST_SPACES, style.context, aid.boxes)
    _check_labels(aid.labels, boxes, "box", style.context)
    values = range(1, boxes + 1)
    return _numbered_board(PieceKind.TALLY, values, aid.labels, aid.title, aid.text, style)


def _check_labels(labels: Mapping[int, Text], last: int, what: str, context: RenderContext) -> None:
    for value, label in labels.items():
        if not 1 <= value <= last:
            message = f"{context.subject} has no {what} {value} for this label. Choose 1 to {last}."
            context.diagnostics.report("bad-value", message, label)


def _numbered_board(
    kind: PieceKind,
    values: range,
    labels: Mapping[int, str],
    title: str,
    note: str,
    style: PieceStyle,
    start: int | None = None,
) -> list[Piece]:
    """Square spaces in rows, each widened and deepened to hold its label."""
    side = _BOX if kind is PieceKind.TALLY else _SIDE
    bold = {value: markup.bold(labels[value]) for value in values if labels.get(value)}
    digits = max(len(str(values[0])), len(str(values[-1])))
    across, width = _columns(len(values), max(side, 2.2 * digits + 2), bold.values(), style)
    spaces = []
    for value in values:
        foot = style.depth(bold.get(value, ""), width / across - _GUTTER - 1, _LABEL_POINTS)
        item = _space(_signed(value), side + foot + 0.8 * bool(foot), value == start, style)
        spaces.append(item._replace(label=labels.get(value, "")))
    rows, id_ = in_rows(spaces, width, across), style.entry.id
    return panels(rows, width, style, id_=id_, kind=kind, layout=kind.value, title=title, note=note)


def _space(number: str, height: float, is_start: bool, style: PieceStyle) -> Item:
    """One space, as a layout reads it."""
    start = style.context.words("track.start") if is_start else ""
    return Item(value=number, start=start, height=height + _GUTTER)


def _signed(number: int) -> str:
    return str(number).replace("-", "−")


def _columns(
    count: int, side: float, labels: Iterable[str], style: PieceStyle
) -> tuple[int, float]:
    """How many spaces go in a row, and the row's width."""
    most = int(WIDTH / (side + _GUTTER))
    if count > 2 * most:
        most = min(most, 10)  # A long track is easiest to read in tens.
    text_style, texts = style.text_style(_LABEL_POINTS), list(dict.fromkeys(labels))
    while most > 2:
        box = Box(0, 0, WIDTH / most - _GUTTER - 1, 1000)
        settings = (set_text(text, box, text_style) for text in texts)
        if all(s.fits and s.size == _LABEL_POINTS and s.lines <= _LABEL_LINES for s in settings):
            break
        most -= 1
    across = most if count > 2 * most else evenly_across(count, most)
    width = max(_NARROWEST_BOARD, WIDTH * across / most)
    return across, WIDTH if width > 0.85 * WIDTH else width
