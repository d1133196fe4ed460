"""Draws the pieces of some rows, without the rest of their deck."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from kitgen.drawing.page import PageRoom
from kitgen.drawing.piece import Piece
from kitgen.editor.cards.card_table import CardTable
from kitgen.editor.cards.written_rows import Row
from kitgen.editor.written_entries import read_as
from kitgen.pieces.cards.decks import draw_deck
from kitgen.pieces.catalogue import KNOCK_ON_ERRORS, draw_component, render_context
from kitgen.pieces.tokens.counters import draw_counter
from kitgen.pieces.tokens.title_fitting import may_grow
from kitgen.problems import KitError, Problem
from kitgen.rendering.context import RenderContext
from kitgen.rules.edition import Edition, make_edition
from kitgen.scenario.ids import title_from
from kitgen.scenario.linked_spreadsheets import LIST_SECTIONS
from kitgen.scenario.model.cards_and_tokens import Counter, Deck
from kitgen.scenario.model.values import Id
from kitgen.scenario.spreadsheets.raw_sheet import SheetRow, clean_cell
from kitgen.scenario.spreadsheets.rows_to_records import records_of
from kitgen.scenario.yaml_to_model.record_reader import RecordReader

# In a larger set of counters, a title that is still being typed grows only its own counter.
_FACES_DRAWN_FOR_A_KEY = 30


class RowPieces(NamedTuple):
    """A row's different pieces, and the problems that were met as they were drawn."""

    pieces: Sequence[Piece] = ()
    problems: Sequence[Problem] = ()


class RowDrawer:
    """Draws the rows of one table, for a page with this much room."""

    def __init__(self, table: CardTable, page: PageRoom) -> None:
        self.table, self.page = table, page

    def saved(self, rows: Sequence[Row]) -> list[RowPieces]:
        """Just as `build` draws them."""
        records = [row.record for row in rows]
        context = self._context()
        if not self.table.id:
            entries = (self._entry(context.edition, str(record)) for record in records)
            return [self._draw(context, entry, None)[None] for entry in entries]
        entry = self._entry(context.edition, self.table.id)
        is_alone = isinstance(entry, Deck) or (
            isinstance(entry, Counter) and not may_grow(entry, context)
        )
        wanted = {record for record in records if isinstance(record, int)}
        drawn = self._draw(context, entry, wanted) if is_alone else self._whole_set
        return [RowPieces() if each is None else drawn.get(each, RowPieces()) for each in records]

    def typed(self, row: Row | None, texts: Mapping[str, str]) -> RowPieces | None:
        """A row, or else a new one, with cells that are not saved yet. None if it can't be read.

        Only that row is read again, so each column is still taken for what it was.
        """
        table = self.table
        home = row.home if row else table.home_of_new_rows
        record = self._from_sheet(row, texts) if home.is_sheet else self._from_yaml(row, texts)
        if record is None:
            return None
        context = self._context()
        if not table.id:
            name = Id(str(row.record) if row else "new")
            own = replace(record, id=name, title=record.title or title_from(name))
            return self._draw(context, self._in_edition(own), None)[None]
        if not table.entry:
            return None
        key, entry = LIST_SECTIONS[table.section].key, self._entry(context.edition, table.id)
        parts = [*getattr(entry, key)]
        position = row.record if row and isinstance(row.record, int) else len(parts)
        own = replace(record, id=parts[position].id if position < len(parts) else Id("new row"))
        alone = self._in_edition(replace(table.entry, **{key: (own,)}))
        parts[position : position + 1] = getattr(alone, key)
        is_small = isinstance(entry, Counter) and len(parts) <= _FACES_DRAWN_FOR_A_KEY
        entry = replace(entry, **{key: tuple(parts)})
        return self._draw(context, entry, None if is_small else {position}).get(position)

    def _in_edition(self, entry: Any) -> Any:
        """With its params filled in, as an edition has it."""
        project, section = self.table.project, self.table.section
        entries: Any = {section: {**getattr(project.scenario, section), entry.id: entry}}
        edition = make_edition(replace(project.scenario, **entries), project.setting)
        return self._entry(edition, entry.id, entry)

    @cached_property
    def _whole_set(self) -> dict[Any, RowPieces]:
        context = self._context()
        return self._draw(context, self._entry(context.edition, self.table.id), None)

    def _context(self) -> RenderContext:
        return replace(render_context(self.table.project.edition), page=self.page)

    def _entry(self, edition: Edition, name: str, written: Any = None) -> Any:
        """Of one that each side has, the first side's. One that `only_if` leaves out is shown."""
        scenario, section = edition.scenario, self.table.section
        entries = getattr(scenario, section)
        own = (entries.get(each) for each in (*(f"{s}.{name}" for s in scenario.sides), name))
        written = written or getattr(self.table.project.scenario, section).get(name)
        return next(filter(None, own), written)

    def _draw(
        self, context: RenderContext, entry: Any, only: set[int] | None
    ) -> dict[Any, RowPieces]:
        """By their parts' positions. Under None are all of them."""
        pieces: list[Piece] = []
        if entry is None:
            return {None: RowPieces()}
        with context.diagnostics.captured() as problems:
            context.diagnostics.begin(f"'{entry.title}'", entry.at)
            try:
                pieces += dict.fromkeys(_pieces_of(entry, context, only))
            except KitError as error:
                context.diagnostics.add(error.problems)
            except KNOCK_ON_ERRORS:
                pass  # A fault that the checks report has left the entry incomplete.
        found: dict[Any, RowPieces] = {None: RowPieces(pieces, problems)}
        parts = getattr(entry, "cards", ()) or getattr(entry, "faces", ())
        ids, places = {part.id for part in parts}, {part.at for part in parts}
        common = [piece for piece in pieces if piece.id not in ids]  # Such as a die's net.
        for position, part in enumerate(parts):
            if only is None or position in only:
                own = [piece for piece in pieces if piece.id == part.id]
                faults = [
                    p for p in problems if p.subject_at == part.at or p.subject_at not in places
                ]
                found[position] = RowPieces(own or common, faults)
        return found

    def _from_sheet(self, row: Row | None, texts: Mapping[str, str]) -> Any:
        sheet = self.table.sheet
        if not (sheet and sheet.mapped):
            return None
        blank = SheetRow(0, [""] * len(sheet.data.header.cells))
        line = sheet.lines.get(row.key, blank) if row else blank
        cells = [*line.cells]
        for label, text in texts.items():
            if (position := self.table.column(label).position) is None:
                return None
            cells[position] = clean_cell(text)
        data = sheet.mapped.data._replace(rows=[line._replace(cells=cells)])
        return records_of(sheet.mapped._replace(data=data), sheet.kind, []).records[0]

    def _from_yaml(self, row: Row | None, texts: Mapping[str, str]) -> Any:
        table = self.table
        cells = {table.column(label): text for label, text in texts.items()}
        item = table.written.with_cells(table.written.written(row) if row else {}, cells)
        return record_from(table, item)


def record_from(table: CardTable, item: Any) -> Any:
    """A row as it would be read, if it were written in the scenario."""
    scenario = table.project.scenario
    return read_as(table.record_type, item, RecordReader(scenario.folders, scenario.language))


def _pieces_of(entry: Any, context: RenderContext, only: set[int] | None) -> Iterable[Piece]:
    if isinstance(entry, Deck) and only is not None:
        return draw_deck(entry, context, lambda position, _: position in only)
    if isinstance(entry, Counter):
        return draw_counter(entry, context, only)
    return draw_component(entry, context)
