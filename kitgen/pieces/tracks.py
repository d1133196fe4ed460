"""Number tracks, each with its marker."""

from collections.abc import Iterator, Mapping

from kitgen.drawing.colours import WHITE, tint
from kitgen.drawing.geometry import Box
from kitgen.drawing.outlines import rectangle
from kitgen.drawing.piece import Piece
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.pieces.livery import Livery
from kitgen.pieces.measures import already_reported, check_count
from kitgen.pieces.spaces import MARKER, MOST_SPACES, marker, numbered_board
from kitgen.pieces.studio import Studio
from kitgen.scenario.model.play import Track


def draw_track(track: Track, studio: Studio) -> list[Piece]:
    low, high = studio.edition.ends(track.values)
    if low > high:
        raise already_reported()
    check_count("spaces", high - low + 1, 1, MOST_SPACES, studio, track.values)
    start = studio.edition.number(track.start) if track.start else low
    livery = Livery.of(track, studio)
    return track_pieces(range(low, high + 1), start, track.labels, track.text, livery)


def track_pieces(
    values: range, start: int, labels: Mapping[int, str], note: str, livery: Livery
) -> list[Piece]:
    def space(value: int, box: Box, head: Box) -> Iterator[Shape]:
        outline, special = rectangle(box, 1.6), bool(labels.get(value))
        yield Path(outline, WHITE if special else livery.pale)
        if special:
            yield Group((Path(rectangle(head), livery.colour),), clip=outline)
        ink, number = livery.reversed if special else livery.strong, head.inset(0.6, 2.4)
        yield livery.heading(str(value).replace("-", "−"), number, 19, ink)
        if value == start:
            foot = Box(head.x + 0.3, head.bottom - 3.3, head.width - 0.6, 2.8)
            yield livery.heading(livery.studio.words("track.start"), foot, 6, ink)
        edge = Stroke(livery.strong, 0.55) if value == start else Stroke(tint(livery.strong, 0.35))
        yield Path(outline, stroke=edge)

    boards = numbered_board(values, labels, MARKER + 0.5, space, livery, kind="track", note=note)
    return [*boards, marker(livery)]
