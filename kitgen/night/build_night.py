"""The stages of a game night's build: from its plan to its files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from kitgen.documents.document import Document
from kitgen.drawing.piece import Piece
from kitgen.kit.build_kit import write_kit
from kitgen.kit.build_options import BuildOptions, Kit
from kitgen.kit.output_files import Progress, is_booklet_html, quiet
from kitgen.kit.output_folder import kit_folder
from kitgen.kit.print_job import PrintJob, sheets_of, title_of
from kitgen.night import table_pieces
from kitgen.night.event.from_plan import event_of
from kitgen.night.event.model import Event
from kitgen.night.event.pages import EventPages, running_steps
from kitgen.night.event.printed_cards import card_notes
from kitgen.night.event.round_slips import round_slips
from kitgen.night.event.state import EventState, read_state
from kitgen.night.handouts import (
    Handout,
    html_files,
    join_handouts,
    padded,
    table_handouts,
    with_page_numbers,
)
from kitgen.night.organiser import Organiser
from kitgen.night.own_look import OwnPages, own_context
from kitgen.night.plan_file import read_plan
from kitgen.night.prepare_games import PreparedGame, prepare
from kitgen.night.sealed_slips import sealed_slips
from kitgen.night.seeded_deals import Dealing
from kitgen.night.tables import NightGame, NightTable, refuse_too_many, tables_of
from kitgen.pieces.catalogue import DrawnKit
from kitgen.problems import KitError, Problem, has_errors, in_file_order, raise_if_errors
from kitgen.rendering.context import RenderContext
from kitgen.sheets.size_checks import size_problems
from kitgen.words import Words

HTML_FOLDER = "handouts"


def build_night(
    path: Path,
    options: BuildOptions,
    assets: Sequence[Path] = (),
    budget: int | None = None,
    progress: Progress = quiet,
) -> tuple[Kit, EventState | None]:
    """The pack, and with a roster the seating. Raises KitError, having written nothing."""
    plan, own, problems = read_plan(path, assets)
    words, folders = Words(own.scenario.phrases), own.scenario.folders
    try:
        tables = tables_of(plan, folders, budget, problems)
        event = event_of(plan, tables, folders, words, problems)
        state = None
        if event and event.roster and not has_errors(problems):
            progress("seating the players")
            state = read_state(path, event, words, problems)
        progress("checking and drawing each game")
        dealing = Dealing(plan.seed or plan.title, plan.sealed, event.rounds if event else (0,))
        games = prepare(tables, dealing, options, problems)
        context = own_context(own, (game.contents.theme for game in games.values()))
        ready = [table for table in tables if table.game in games]
        pieces = _pieces(ready, games, dealing, event, context, problems)
    except KitError as error:
        raise KitError(*in_file_order(error.problems)) from None
    misfits = size_problems(pieces, options.printing)
    raise_if_errors(problems := [*problems, *context.diagnostics.problems, *misfits])

    progress("laying out the sheets and the organiser's pages")
    rounds, steps = len(event.rounds) if event else 0, running_steps(state, words) if state else ()
    own_pages = OwnPages(context, options.printing)
    organiser = Organiser(own_pages, tables, games, pieces, rounds, steps)
    if state:
        shared = EventPages(state, own_pages).for_pack()
    else:
        shared = {"results": Handout(words("night.results"), (organiser.results(),))}
    documents = {name: handout.parts[0] for name, handout in shared.items()}
    raise_if_errors([*problems, *(p for each in documents.values() for p in each.problems)])
    names = {table.number: table.game.project.scenario.name for table in tables}
    folder = kit_folder(options.output, path.stem)
    job, files = _job(organiser, list(shared.values())), list(_rulebooks(tables, games))
    if is_booklet_html(job, options):
        pages = {f"{name}.html": each.html for name, each in documents.items()}
        pages |= html_files(tables, games)
        files[:0] = ((f"{HTML_FOLDER}/{name}", page.encode()) for name, page in pages.items())
    notes = None
    if state:
        raise_if_errors([*problems, *(job.booklet.problems if job.booklet else ())])
        state.save(words)  # First, so that no seating is printed that isn't on record.
        notes = card_notes(state)
    return write_kit(job, folder, options, problems, progress, names, files, notes), state


def _rulebooks(
    tables: Sequence[NightTable], games: Mapping[NightGame, PreparedGame]
) -> Iterator[tuple[str, bytes]]:
    """Each game's rulebook files, named for its first table. They are too long for every table."""
    for game, prepared in games.items():
        first = min(table.number for table in tables if table.game == game)
        yield from ((f"rulebooks/table-{first}-{name}", data) for name, data in prepared.rulebook)


def _pieces(
    tables: Sequence[NightTable],
    games: Mapping[NightGame, PreparedGame],
    dealing: Dealing,
    event: Event | None,
    context: RenderContext,
    problems: Sequence[Problem],
) -> tuple[Piece, ...]:
    """Every table's pieces, marked with its number. Raises KitError if there are too many."""
    sealed: dict[tuple[NightGame, str], list[Piece]] = {}

    def sealed_at(table: NightTable) -> Iterator[Piece]:
        for round_, seed in dealing.seeds(table.number).items():
            if (table.game, seed) not in sealed:
                deals = games[table.game].deals[seed]
                slips = sealed_slips(deals, round_, context, table.at)
                sealed[table.game, seed] = list(_on_paper(slips))
            yield from sealed[table.game, seed]

    counts: dict[NightGame, int] = {}
    for table in tables:
        if table.game not in counts:
            sign_and_slips = 1 + len(dealing.rounds) + len(list(sealed_at(table)))
            counts[table.game] = len(games[table.game].pieces) + sign_and_slips
    refuse_too_many(tables, counts, problems)
    pieces: list[Piece] = []
    for table in tables:
        game = games[table.game]
        edition, number, at = table.edition, table.number, table.at
        sign = table_pieces.sign(number, edition, context, at)
        if event:
            slips = round_slips(event.tables[number - 1], event.rounds, context, at)
        else:
            slips = table_pieces.result_slips(number, edition, table.players, context, at)
        pieces += _marked((*game.pieces, *sealed_at(table), *_on_paper((sign, *slips))), number)
    return tuple(pieces)


def _on_paper(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """What is used for one evening, and folded or written on, is not worth card."""
    return (replace(piece, stock="paper") for piece in pieces)


def _marked(pieces: Sequence[Piece], table: int) -> Iterator[Piece]:
    """The pieces with their table's number. Copies stay one object."""
    marked = {piece: replace(piece, table=table) for piece in dict.fromkeys(pieces)}
    return (marked[piece] for piece in pieces)


def _job(organiser: Organiser, shared: Sequence[Handout]) -> PrintJob:
    """All the pages. The organiser's sheet gives page numbers, which follow from its length."""
    printing, words = organiser.own.printing, organiser.words
    drawn = DrawnKit(tuple(organiser.pieces), organiser.own.context)
    handouts, duplex = list(shared), printing.backs == "duplex"
    for table in organiser.tables:
        handouts += table_handouts(table, organiser.games[table.game], words, duplex)
    room = 2 if shared[0].parts[0].pdf else 0
    while True:
        by_table: dict[int, list[int]] = defaultdict(list)
        for handout, pages in with_page_numbers(handouts, room + 1, duplex):
            by_table[handout.table] += pages
        before = room + sum(map(len, by_table.values()))
        sheets = sheets_of(drawn, printing, before + 1)
        job = PrintJob(title_of(drawn), printing, sheets, Document(html="", pages=before))
        front = organiser.sheet(job, by_table)
        if front.pages <= room:
            return replace(job, booklet=join_handouts(front, room, handouts, duplex))
        room = padded(front.pages, duplex)
