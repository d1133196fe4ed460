"""The stages of a game night's build: from its plan to its files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from kitgen.documents.document import Document
from kitgen.drawing.fonts import Typeface
from kitgen.drawing.piece import Piece
from kitgen.kit.build_kit import write_kit
from kitgen.kit.build_options import BuildOptions, Kit
from kitgen.kit.output_files import Progress, quiet
from kitgen.kit.output_folder import kit_folder
from kitgen.kit.print_job import PrintJob, sheets_of, title_of
from kitgen.night import table_pieces
from kitgen.night.handouts import (
    Handout,
    html_files,
    join_handouts,
    padded,
    table_handouts,
    with_page_numbers,
)
from kitgen.night.organiser import Organiser
from kitgen.night.plan_file import read_plan
from kitgen.night.prepare_games import PreparedGame, prepare
from kitgen.night.tables import NightGame, NightTable, refuse_too_many, tables_of
from kitgen.pieces.catalogue import DrawnKit, render_context
from kitgen.problems import KitError, Problem, in_file_order, raise_if_errors
from kitgen.rendering.context import RenderContext
from kitgen.rules.edition import Edition
from kitgen.sheets.size_checks import size_problems

HTML_FOLDER = "handouts"


def build_night(
    path: Path,
    options: BuildOptions,
    assets: Sequence[Path] = (),
    budget: int | None = None,
    progress: Progress = quiet,
) -> Kit:
    """Raises KitError, having written nothing, if the plan or any scenario has an error."""
    plan, own, problems = read_plan(path, assets)
    try:
        tables = tables_of(plan, own.scenario.folders, budget, problems)
        progress("checking and drawing each game")
        distinct = list(dict.fromkeys(table.game for table in tables))
        games = prepare(distinct, plan.seed or plan.title, options, problems)
        context = _context(own, games.values())
        pieces = _pieces([each for each in tables if each.game in games], games, context, problems)
    except KitError as error:
        raise KitError(*in_file_order(error.problems)) from None
    misfits = size_problems(pieces, options.printing)
    raise_if_errors(problems := [*problems, *context.diagnostics.problems, *misfits])

    progress("laying out the sheets and the organiser's pages")
    organiser = Organiser(context, options.printing, tables, games, pieces)
    results = organiser.results()
    raise_if_errors([*problems, *results.problems])
    names = {table.number: table.game.project.scenario.name for table in tables}
    folder = kit_folder(options.output, path.stem)
    pages = {"results.html": results.html, **html_files(tables, games)}
    html = {f"{HTML_FOLDER}/{name}": page for name, page in pages.items()}
    job, rulebooks = _job(organiser, results), _rulebooks(tables, games)
    return write_kit(job, folder, options, problems, progress, names, html, rulebooks)


def _rulebooks(
    tables: Sequence[NightTable], games: Mapping[NightGame, PreparedGame]
) -> Iterator[tuple[str, bytes]]:
    """Once for each game, named for its first table. They are too long to print for every table."""
    for game, prepared in games.items():
        first = min(table.number for table in tables if table.game == game)
        yield from ((f"rulebooks/table-{first}-{name}", data) for name, data in prepared.rulebook)


def _context(own: Edition, games: Iterable[PreparedGame]) -> RenderContext:
    """The night's pages quote the scenarios, so they fall back on their fonts and icons."""
    context = render_context(own)
    faces = [
        face for game in games for face in (game.contents.theme.body, game.contents.theme.heading)
    ]
    spare = [font for face in faces for font in (face.regular, *face.fallback)]
    icons = {name: icon for face in faces for name, icon in face.inline.icons.items()}

    def widened(face: Typeface) -> Typeface:
        fallback = tuple(dict.fromkeys((*face.fallback, *spare)))
        return replace(face, fallback=fallback, inline=replace(face.inline, icons=icons))

    body, heading = widened(context.theme.body), widened(context.theme.heading)
    return replace(context, theme=replace(context.theme, body=body, heading=heading))


def _pieces(
    tables: Sequence[NightTable],
    games: Mapping[NightGame, PreparedGame],
    context: RenderContext,
    problems: Sequence[Problem],
) -> tuple[Piece, ...]:
    """Raises KitError if there are too many."""
    sets: dict[NightGame, tuple[Piece, ...]] = {}
    for table in tables:
        if table.game not in sets:
            game = games[table.game]
            sets[table.game] = (
                *game.pieces,
                *_on_paper(table_pieces.sealed(game.deals, context, table.at)),
            )
    sign_and_slip = 2
    refuse_too_many(tables, {game: len(sets[game]) + sign_and_slip for game in sets}, problems)
    pieces: list[Piece] = []
    for table in tables:
        edition = games[table.game].contents.edition
        sign = table_pieces.sign(table.number, edition, context, table.at)
        slips = table_pieces.result_slips(table.number, edition, table.players, context, table.at)
        pieces += _marked((*sets[table.game], *_on_paper((sign, *slips))), table.number)
    return tuple(pieces)


def _on_paper(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """What is used for one evening, and folded or written on, is not worth card."""
    return (replace(piece, stock="paper") for piece in pieces)


def _marked(pieces: Sequence[Piece], table: int) -> Iterator[Piece]:
    """Copies stay one object."""
    marked = {piece: replace(piece, table=table) for piece in dict.fromkeys(pieces)}
    return (marked[piece] for piece in pieces)


def _job(organiser: Organiser, results: Document) -> PrintJob:
    """The organiser's sheet gives page numbers, which follow from its own length."""
    printing, words = organiser.printing, organiser.words
    drawn, duplex = DrawnKit(tuple(organiser.pieces), organiser.context), printing.backs == "duplex"
    handouts = [Handout(words("night.results"), (results,))]
    for table in organiser.tables:
        handouts += table_handouts(table, organiser.games[table.game], words, duplex)
    room = 2 if results.pdf else 0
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
