"""The organiser's sheet, with its packing lists, and the results sheet."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from kitgen import markup
from kitgen.documents.build_document import make_document
from kitgen.documents.document import Document
from kitgen.documents.kit_description import SheetPlan
from kitgen.documents.sections.cover import assembly_rows, parts_rows, printing_rows
from kitgen.documents.titled_boxes import BoxRow, TitledBox, notes, numbered
from kitgen.drawing.piece import Piece, Stock
from kitgen.kit.describe import sheet_plan
from kitgen.kit.print_job import PrintJob
from kitgen.night.dice_needed import dice_for
from kitgen.night.handouts import html_name
from kitgen.night.own_look import OwnPages, word_runs
from kitgen.night.prepare_games import PreparedGame
from kitgen.night.table_pieces import SEALED
from kitgen.night.tables import NightGame, NightTable, game_title
from kitgen.rules.wording import Line
from kitgen.words import Words


@dataclass(frozen=True, eq=False)
class Organiser:
    """The maker of the pages that the organiser keeps."""

    own: OwnPages
    tables: Sequence[NightTable]
    games: Mapping[NightGame, PreparedGame]
    pieces: Sequence[Piece]
    rounds: int = 0  # 0, unless the night is an event.
    steps: Sequence[str] = ()  # How to run it.

    @property
    def words(self) -> Words:
        return self.own.words

    def sheet(self, job: PrintJob, handouts: Mapping[int, Sequence[int]]) -> Document:
        """The organiser's sheet. `handouts` has each table's page numbers; none for HTML."""
        own, plan = self.own, sheet_plan(job.pages, job.printing)
        words = Words({**self.words.replaced, "cover.booklet": self.words("night.booklet")})
        boxes = [
            self._box("bring", "night.buy", self._stock(job)),
            self._box("printing", "cover.printing", printing_rows(plan, job.first_page - 1, words)),
            self._box("bring", "night.dice", self._dice_to_bring()),
            *self._needs(),
            self._box("assembly", "cover.assembly", self._assembly(plan)),
            self._box("setup", "event.running", numbered(map(Line, self.steps))),
        ]
        boxes = [box for box in boxes if box.rows]
        lists = [self._packing(table, handouts.get(table.number, ())) for table in self.tables]
        fit = own.fitter.columns(boxes, own.title)
        label, credit = words("night.organiser"), own.context.diagnostics.uses_icons
        sheet = own.section(label, "columns.html", fit, boxes=boxes, kind="organiser")
        packing = own.section(
            words("night.packing"), "night_packing.html", boxes=lists, credit=credit
        )
        return make_document(label, [sheet, replace(packing, title="")], own.renderer, own.title)

    def results(self) -> Document:
        """A results sheet for each round."""
        own, words = self.own, self.words
        rows = [
            {
                "number": table.number,
                "title": game_title(table.edition, words),
                "endings": [each.title for each in table.edition.scenario.endings.values()],
            }
            for table in self.tables
        ]
        labels = [words("event.round", number=n + 1) for n in range(self.rounds)]
        labels = labels or [words("night.results")]
        sheets = [own.section(label, "night_results.html", rows=rows) for label in labels]
        return make_document(labels[0], sheets, own.renderer, own.title)

    @cached_property
    def _dice(self) -> dict[NightGame, Counter[int]]:
        return {game: dice_for(game.project.edition) for game in self.games}

    @cached_property
    def _sealed(self) -> Counter[int]:
        return Counter(piece.table for piece in self.pieces if piece.component == SEALED)

    def _box(self, kind: str, title: str, rows: Iterable[BoxRow]) -> TitledBox:
        return TitledBox(kind=kind, title=self.words(title), rows=tuple(rows))

    def _stock(self, job: PrintJob) -> Iterator[BoxRow]:
        stocks: tuple[Stock, ...] = "paper", "card", "transparency"
        sheets, size = job.sheets(), job.printing.paper.name
        for stock in stocks:
            if stock in sheets:
                name = self.words(f"cover.{stock}")
                yield _to_tick(
                    self.words("night.sheets", count=sheets[stock], size=size, stock=name)
                )
        if job.first_page == 1:
            yield _to_tick(self.words("night.html_paper"))
        if clips := self._sealed.total():
            yield _to_tick(self.words("night.clips", count=clips))

    def _dice_to_bring(self) -> Iterator[BoxRow]:
        total = sum((self._dice[table.game] for table in self.tables), Counter[int]())
        for sides, count in sorted(total.items()):
            tables = self._tables(table for table in self.tables if self._dice[table.game][sides])
            die = self.words("night.die", count=count, sides=sides)
            yield _to_tick(self.words("night.for", what=markup.bold(die), tables=tables))
        if total:
            yield from notes(self.words("night.other_dice"))

    def _needs(self) -> Iterator[TitledBox]:
        """Tables that need the same things share a box."""
        alike: dict[tuple[str, tuple[str, ...]], list[NightTable]] = defaultdict(list)
        for table in self.tables:
            scenario = table.edition.scenario
            alike[scenario.title, scenario.needs].append(table)
        for (title, needs), tables in alike.items():
            if needs:
                heading = self.words("night.bring", tables=self._tables(tables), count=len(tables))
                yield TitledBox(
                    kind="needs", title=heading, rows=(*notes(title), *map(_to_tick, needs))
                )

    def _assembly(self, plan: SheetPlan) -> Iterator[BoxRow]:
        kits = (game.contents for game in self.games.values())
        advice = (row for kit in kits for row in assembly_rows(kit.parts, plan, self.words))
        own = ["night.fold_signs", *["night.fold_sealed"] * bool(self._sealed), "night.sort"]
        yield from {row.text: row for row in advice}.values()
        yield from (BoxRow(kind="point", text=self.words(key)) for key in own)

    def _packing(self, table: NightTable, pages: Sequence[int]) -> TitledBox:
        words = self.words
        kit = parts_rows(self.games[table.game].contents.parts, words)
        own = [words("event.own_pieces" if self.rounds else "night.own_pieces", count=self.rounds)]
        if sealed := self._sealed[table.number]:
            own.append(words("night.sealed", count=sealed))
        if dice := sorted(self._dice[table.game].items()):
            own.append(words.listed(words("night.die", count=n, sides=d) for d, n in dice))
        rows = (
            BoxRow(text=markup.bold(game_title(table.edition, words))),
            *(replace(row, kind="option", lead="", title=f"{row.lead} {row.title}") for row in kit),
            *map(_to_tick, (*own, *self._handouts(table, pages))),
        )
        title, players = words("night.table", number=table.number), table.players
        aside = words("cover.players", players=players, count=players)
        return TitledBox(kind="parts", title=title, aside=aside, rows=rows)

    def _handouts(self, table: NightTable, pages: Sequence[int]) -> Iterator[str]:
        words, references = self.words, table.players if self.games[table.game].reference else 0
        if pages:
            key = "night.handouts" if references else "night.briefing"
            yield words(key, count=references, pages=word_runs(pages, words))
            return
        for part, copies in (("briefing", 1), ("reference", references)):
            if copies:
                yield words("night.html_file", count=copies, file=html_name(table, part))

    def _tables(self, tables: Iterable[NightTable]) -> str:
        numbers = [table.number for table in tables]
        return self.words(
            "night.tables", numbers=word_runs(numbers, self.words), count=len(numbers)
        )


def _to_tick(text: str) -> BoxRow:
    return BoxRow(kind="option", text=text)
