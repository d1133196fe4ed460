"""Measures and draws a table as a ruled grid."""

from functools import lru_cache
from itertools import accumulate
from math import inf

from kitgen.drawing.colours import WHITE, readable, text_on, tint
from kitgen.drawing.geometry import Box
from kitgen.drawing.outlines import rectangle, ruling
from kitgen.drawing.shapes import Group, Path, Shape, Stroke
from kitgen.drawing.table_columns import CELL_PADDING, column_needs, column_widths
from kitgen.drawing.text import TextStyle, set_text
from kitgen.layout.box_placement import offset
from kitgen.problems import suggest
from kitgen.rendering.context import RenderContext
from kitgen.rules.wording.table_grid import TableGrid, grid_of, written_grid
from kitgen.scenario.model.values import Id
from kitgen.units import POINT

_MOST_CELLS, _MOST_CHARACTERS = 2000, 20_000
_ROW_PADDING = 0.15  # Ems, above and below.
_MOST_STRETCH = 1.4  # Ems that a row may gain in a box with room to spare.


class RuledTable:
    """A grid of cells in the theme's body type. Sizes of type are in points."""

    def __init__(self, grid: TableGrid, context: RenderContext) -> None:
        self.grid, self.context = grid, context
        face = context.theme.body
        self._needs = [column_needs(cells, face, n == 0) for n, cells in enumerate(grid.columns)]
        self._measured: dict[tuple[float, float], tuple[list[float], list[float]]] = {}

    def height(self, width: float, size: float) -> float:
        """Infinite if it is too wide."""
        return sum(self._measure(width, size)[1]) or inf

    def draw(self, room: Box, size: float, colour: str, valign: str) -> Group:
        widths, heights = self._measure(room.width, size)
        em, ink = size * POINT, self.context.theme.colours["ink"]
        gain = max(0, min(_MOST_STRETCH * em, (room.height - sum(heights)) / len(heights)))
        heights = [height + gain for height in heights]
        xs = list(accumulate(widths, initial=room.x))
        ys = list(accumulate(heights, initial=room.y + offset(valign, room.height - sum(heights))))
        whole = Box(xs[0], ys[0], xs[-1] - xs[0], ys[-1] - ys[0])
        rows = [
            Box(whole.x, y, whole.width, height) for y, height in zip(ys, heights, strict=False)
        ]
        side, stripe = tint(colour, 0.8), tint(colour, 0.92)
        shapes: list[Shape] = [
            Path(rectangle(whole), WHITE),
            *(Path(rectangle(row), stripe) for row in rows[2::2]),
            Path(rectangle(whole._replace(width=widths[0])), side),
            Path(rectangle(rows[0]), colour),
        ]
        lines = ruling(whole, xs[1:-1], ys[1:-1])
        rule = readable(colour)
        shapes += [Path(lines, stroke=Stroke(tint(rule, 0.4), 0.15))] if lines else []
        shapes.append(Path(rectangle(whole), stroke=Stroke(rule, 0.3)))
        for row, cells in enumerate(self.grid.rows):
            for column, cell in enumerate(cells):
                box = Box(xs[column], ys[row], widths[column], heights[row])
                style = self._style(row, column, size, ink if row else text_on(colour))
                if cell:
                    shapes.append(self.context.write(cell, box.inset(CELL_PADDING * em, 0), style))
        self.context.budget.face_steps += len(shapes)
        return Group(tuple(shapes))

    def _style(self, row: int, column: int, size: float, colour: str = WHITE) -> TextStyle:
        return TextStyle(
            self.context.theme.body,
            size,
            colour,
            bold=0 in (row, column),
            align="centre" if self._needs[column].is_centred else "start",
            valign="middle",
            leading=1.12,
        )

    def _measure(self, width: float, size: float) -> tuple[list[float], list[float]]:
        """The columns' widths and the rows' heights; none, if it is too wide."""
        if (width, size) not in self._measured:
            em = size * POINT
            widths = [each * em for each in column_widths(self._needs, width / em) or ()]

            def height(row: int, column: int) -> float:
                room = Box(0, 0, widths[column] - 2 * CELL_PADDING * em, 1e6)
                cell = self.grid.rows[row][column]
                return set_text(cell, room, self._style(row, column, size)).height if cell else em

            heights = [
                max(height(row, column) for column in range(len(widths))) + 2 * _ROW_PADDING * em
                for row in range(len(self.grid.rows) if widths else 0)
            ]
            self.context.budget.face_steps += len(widths) * len(heights)
            self._measured[width, size] = widths, heights
        return self._measured[width, size]


def ruled_table(content: str, context: RenderContext) -> RuledTable | None:
    """The table that a box names or holds; None, once its fault is reported."""
    scenario = context.edition.scenario
    if "|" not in content and content.strip() not in scenario.tables:
        if content.strip() not in scenario.unread:
            hint = suggest(content[:80], scenario.tables) if scenario.tables else ""
            cure = (
                f"{hint} Or write its rows here, with | between the cells."
                if hint
                else ("Add it under 'tables', or write its rows here, with | between the cells.")
            )
            message = f"There is no table '{content[:80].strip()}'. {cure}"
            context.diagnostics.report("unknown-name", message, content)
        return None
    try:
        return _ruled_table(content, context)
    except ValueError as error:
        message = f"The table on {context.subject} can't be used. {error}"
        context.diagnostics.report("bad-value", message, content)
        return None


@lru_cache(maxsize=32)
def _ruled_table(content: str, context: RenderContext) -> RuledTable:
    table = context.edition.scenario.tables.get(Id(content.strip()))
    grid = grid_of(table, context.edition, context.words) if table else written_grid(content)
    cells = [cell for row in grid.rows for cell in row]
    if len(cells) > _MOST_CELLS or sum(map(len, cells)) > _MOST_CHARACTERS:
        raise ValueError(
            f"It can have {_MOST_CELLS:,} cells and {_MOST_CHARACTERS:,} characters. Divide it."
        )
    return RuledTable(grid, context)
