"""The slow work on each game: checking it, drawing it and setting its pages."""

import pickle
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from kitgen.documents.document import Document
from kitgen.documents.kit_description import KitDescription
from kitgen.drawing.piece import Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.kit.build_options import BuildOptions
from kitgen.kit.describe import describe_kit
from kitgen.kit.project import Project
from kitgen.night.briefings import briefing_and_reference
from kitgen.night.seeded_deals import Dealing, DealtPile, deals
from kitgen.night.tables import NightGame, NightTable
from kitgen.problems import KitError, Problem
from kitgen.processes import on_all_cores
from kitgen.sheets.backs import lost_backs

_WRITTEN_ON = PieceKind.SHEET, PieceKind.SLIP, PieceKind.TALLY


@dataclass(frozen=True, eq=False, kw_only=True)
class PreparedGame:
    """All that one table of a game is given."""

    contents: KitDescription
    pieces: tuple[Piece, ...]
    deals: Mapping[str, tuple[DealtPile, ...]]  # By seed.
    briefing: Document
    reference: Document | None  # A scenario with no rules has none.
    rulebook: tuple[tuple[str, bytes], ...] = ()  # Its own files, by name.


def prepare(
    tables: Sequence[NightTable], dealing: Dealing, options: BuildOptions, problems: list[Problem]
) -> dict[NightGame, PreparedGame]:
    """Each game, checked and drawn. Those with errors are left out."""
    prepared = {}
    seeds: dict[NightGame, dict[str, None]] = {}
    for table in tables:
        seeds.setdefault(table.game, {}).update(dict.fromkeys(dealing.seeds(table.number).values()))
    work = [(game.project, tuple(own)) for game, own in seeds.items()]
    outcomes = on_all_cores(partial(_pickled, dealing=dealing, options=options), work)
    for game, outcome in zip(seeds, outcomes, strict=True):
        result, found = pickle.loads(outcome)
        problems += found
        if result:
            prepared[game] = result
    return prepared


def _pickled(work: tuple[Project, Sequence[str]], dealing: Dealing, options: BuildOptions) -> bytes:
    """A game, pickled even on one core: shared drawings would make a different file."""
    try:
        return pickle.dumps(_prepared(*work, dealing, options))
    except KitError as error:
        return pickle.dumps((None, error.problems))


def _for_rounds(pieces: Sequence[Piece], rounds: int) -> Iterator[Piece]:
    """Each piece once; but what is written on lasts for one game, and so is given for each."""
    for piece in pieces:
        yield from [piece] * (rounds if piece.kind in _WRITTEN_ON else 1)


def _prepared(
    project: Project, seeds: Sequence[str], dealing: Dealing, options: BuildOptions
) -> tuple[PreparedGame, list[Problem]]:
    drawn, found = project.pieces_to_print(options)
    drawn = replace(drawn, pieces=tuple(_for_rounds(drawn.pieces, len(dealing.rounds))))
    contents = describe_kit(drawn, options.printing)
    has_backs = any(piece.back for piece in drawn.pieces)  # There are no pages yet to show it.
    contents = replace(contents, plan=replace(contents.plan, has_backs=has_backs))
    dealt = {seed: tuple(deals(seed, drawn.context)) for seed in seeds}
    briefing, reference = briefing_and_reference(
        contents, next(iter(dealt.values()), ()), dealing.ask
    )
    files: dict[str, bytes] = {}
    if project.scenario.rulebook:
        from kitgen.kit.rulebook import make_rulebook

        rulebook = make_rulebook(drawn, options.printing, project.options.budget)
        files, found = rulebook.files, (*found, *rulebook.problems)
    prepared = PreparedGame(
        contents=contents,
        pieces=drawn.pieces,
        deals=dealt,
        briefing=briefing,
        reference=reference,
        rulebook=tuple(files.items()),
    )
    return prepared, [
        *found,
        *drawn.problems,  # With those of the set-up diagrams.
        *lost_backs(drawn.pieces, options.printing),
        *briefing.problems,
        *(reference.problems if reference else ()),
    ]
