"""The organiser's sheet, with its packing lists, and the results sheet."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from kitgen import markup
from kitgen.documents.build_document import make_document
from kitgen.documents.copyfitting import PageFit
from kitgen.documents.document import Document, Section
from kitgen.documents.html_renderer import HtmlRenderer
from kitgen.documents.kit_description import SheetPlan
from kitgen.documents.sections.cover import assembly_rows, parts_rows, printing_rows
from kitgen.documents.titled_boxes import BoxRow, TitledBox, notes
from kitgen.drawing.piece import Piece, Stock
from kitgen.kit.describe import sheet_plan
from kitgen.kit.print_job import PrintJob
from kitgen.night.dice_needed import dice_for
from kitgen.night.handouts import html_name
from kitgen.night.own_look import own_renderer
from kitgen.night.prepare_games import PreparedGame
from kitgen.night.table_pieces import SEALED
from kitgen.night.tables import NightGame, NightTable, game_title
from kitgen.rendering.context import RenderContext
from kitgen.rules.wording import word_span
from kitgen.scenario.model.values import Span
from kitgen.scenario.number_parsing import runs
from kitgen.sheets.print_options import PrintOptions
from kitgen.words import Words


@dataclass(frozen=True, eq=False)
class Organiser:
    context: RenderContext  # The night's own.
    printing: PrintOptions
    tables: Sequence[NightTable]
    games: Mapping[NightGame, PreparedGame]
    pieces: Sequence[Piece]
    rounds: int = 0  # 0, unless the night is an event.
    steps: Sequence[str] = ()  # How to run it.

    @property
    def words(self) -> Words:
        return self.context.words

    def sheet(self, job: PrintJob, handouts: Mapping[int, Sequence[int]]) -> Document:
        """`handouts` has each table's page numbers, which are none if the pages are HTML."""
        plan = sheet_plan(job.pages, self.printing)
        words = Words({**self.words.replaced, "cover.booklet": self.words("night.booklet")})
        boxes = [
            self._box("bring", "night.buy", self._stock(job)),
            self._box("printing", "cover.printing", printing_rows(plan, job.first_page - 1, words)),
            self._box("bring", "night.dice", self._dice()),
            *self._needs(),
            self._box("assembly", "cover.assembly", self._assembly(plan)),
            self._box("setup", "event.running", self._steps()),
        ]
        boxes = [box for box in boxes if box.rows]
        lists = [self._packing(table, handouts.get(table.number, ())) for table in self.tables]
        fit = self._renderer.copyfitter.columns(boxes, self.context.edition.scenario.title)
        sheet = self._section("night.organiser", "columns.html", fit, boxes=boxes, kind="organiser")
        credit = self.context.diagnostics.uses_icons
        packing = self._section("night.packing", "night_packing.html", boxes=lists, credit=credit)
        return self._document([sheet, replace(packing, title="")])

    def results(self) -> Document:
        editions = {game: each.contents.edition for game, each in self.games.items()}
        rows = [
            {
                "number": table.number,
                "title": game_title(editions[table.game], self.words),
                "endings": [each.title for each in editions[table.game].scenario.endings.values()],
            }
            for table in self.tables
        ]
        sheet = self._section("night.results", "night_results.html", rows=rows)
        rounds = range(1, self.rounds + 1)
        labels = [self.words("event.round", number=number) for number in rounds]
        sheets = [self._labelled(label, "night_results.html", rows=rows) for label in labels]
        return self._document(sheets or [sheet])

    @cached_property
    def _renderer(self) -> HtmlRenderer:
        return own_renderer(self.context, self.printing)

    @cached_property
    def _sealed(self) -> Counter[int]:
        return Counter(piece.table for piece in self.pieces if piece.component == SEALED)

    def _section(
        self, key: str, template: str, fit: PageFit | None = None, **values: object
    ) -> Section:
        return self._labelled(self.words(key), template, fit, **values)

    def _labelled(
        self, label: str, template: str, fit: PageFit | None = None, **values: object
    ) -> Section:
        masthead = {"title": self.context.edition.scenario.title, "emblem": ""}
        return self._renderer.section(label, template, masthead | values, fit)

    def _document(self, sections: Sequence[Section]) -> Document:
        scenario = self.context.edition.scenario
        return make_document(sections[0].title, sections, self._renderer, scenario.title)

    def _box(self, kind: str, title: str, rows: Iterable[BoxRow]) -> TitledBox:
        return TitledBox(kind=kind, title=self.words(title), rows=tuple(rows))

    def _steps(self) -> Iterator[BoxRow]:
        return (BoxRow(kind="step", lead=str(n), text=text) for n, text in enumerate(self.steps, 1))

    def _stock(self, job: PrintJob) -> Iterator[BoxRow]:
        stocks: tuple[Stock, ...] = "paper", "card", "transparency"
        sheets, size = job.sheets(), self.printing.paper.name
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

    def _dice(self) -> Iterator[BoxRow]:
        each = {game: dice_for(prepared.contents.edition) for game, prepared in self.games.items()}
        total = sum((each[table.game] for table in self.tables), Counter[int]())
        for sides, count in sorted(total.items()):
            tables = self._tables(table for table in self.tables if each[table.game][sides])
            die = self.words("night.die", count=count, sides=sides)
            yield _to_tick(self.words("night.for", what=markup.bold(die), tables=tables))
        if total:
            yield from notes(self.words("night.other_dice"))

    def _needs(self) -> Iterator[TitledBox]:
        """Tables that need the same things share a box."""
        alike: dict[tuple[str, tuple[str, ...]], list[NightTable]] = defaultdict(list)
        for table in self.tables:
            scenario = self.games[table.game].contents.edition.scenario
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
        words, game = self.words, self.games[table.game]
        kit = parts_rows(game.contents.parts, words)
        own = [
            words("event.own_pieces", count=self.rounds)
            if self.rounds
            else words("night.own_pieces")
        ]
        own += [words("night.sealed", count=n) for n in [self._sealed[table.number]] if n]
        if dice := sorted(dice_for(game.contents.edition).items()):
            own.append(words.listed(words("night.die", count=n, sides=d) for d, n in dice))
        rows = (
            BoxRow(text=markup.bold(game_title(game.contents.edition, words))),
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
            yield words(key, count=references, pages=_spans(pages, words))
            return
        for part, copies in (("briefing", 1), ("reference", references)):
            if copies:
                yield words("night.html_file", count=copies, file=html_name(table, part))

    def _tables(self, tables: Iterable[NightTable]) -> str:
        numbers = [table.number for table in tables]
        return self.words("night.tables", numbers=_spans(numbers, self.words), count=len(numbers))


def _to_tick(text: str) -> BoxRow:
    return BoxRow(kind="option", text=text)


def _spans(numbers: Iterable[int], words: Words) -> str:
    return word_span(Span(tuple(runs(sorted(numbers)))), words)
