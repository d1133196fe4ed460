"""A saved object for Tabletop Simulator, with its pictures and thumbnail."""

import json
from collections.abc import Sequence

from kitgen.drawing.piece import Piece
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.exports.export_options import ExportOptions, Omission, TargetResult
from kitgen.exports.file_names import slug
from kitgen.exports.tts.assets import Assets
from kitgen.exports.tts.card_sheets import card_objects
from kitgen.exports.tts.models import model_objects, needs_model
from kitgen.exports.tts.reference import reference_of, rulebook_of
from kitgen.exports.tts.setup_diagrams import diagram_piles
from kitgen.exports.tts.starting_piles import piles_of
from kitgen.exports.tts.table_objects import lay_table, shown
from kitgen.exports.tts.thumbnail import thumbnail
from kitgen.exports.tts.tiles_and_tokens import tile_objects
from kitgen.kit.output_folder import StagedFiles
from kitgen.kit.print_job import title_of
from kitgen.pieces.catalogue import DrawnKit
from kitgen.problems import KitError, Problem
from kitgen.scenario.model.scenario import Scenario

_LOCAL = (
    "The pictures are files on this computer. For other players to see them, put the object on "
    "the table, press Upload All in the game's Cloud Manager, and then save the game."
)
_PRINT_ONLY = "The cover, with its story, and the odds are left out. `kitgen build` prints them."
_OPAQUE = "Overlays are on white, as the game's tiles can't be seen through."
_CROWDED = "The pieces need more room than the largest table has. Export some with --only."


def write(drawn: DrawnKit, options: ExportOptions, staged: StagedFiles) -> TargetResult:
    context, assets = drawn.context, Assets(staged, options.base_url)
    scenario = context.edition.scenario
    pieces, omissions = _playable(drawn.pieces, scenario)
    diagrams = [] if options.build.only else diagram_piles(context)
    piles = [*piles_of(pieces, context), *diagrams]
    references, warnings = ([], []) if options.build.only else reference_of(drawn, assets)
    rulebooks, more = ([], []) if options.build.only else rulebook_of(drawn, assets, options.budget)
    models = [pile for pile in piles if any(map(needs_model, pile.pieces))]
    tiles = [pile for pile in piles if not (pile.is_cards or pile in models)]
    table = lay_table([
        *card_objects([pile for pile in piles if pile.is_cards], context, assets),
        *tile_objects(tiles, context, assets),
        *model_objects(models, assets),
        *references,
        *rulebooks,
    ])  # fmt: skip
    if not table.states:
        message = f"Nothing here can go on the table: {omissions[0].reason}."
        raise KitError(Problem("nothing-to-export", message, drawn.pieces[0].at))

    name = slug(scenario.name)
    save = {"SaveName": shown(title_of(drawn)), "ObjectStates": table.states}
    with staged.path(f"{name}.json").open("w", encoding="ascii", newline="\n") as file:
        json.dump(save, file, indent=1)
    staged.path(f"{name}.png").write_bytes(thumbnail(drawn.pieces, context.colour("")))
    notes = {
        "The quick reference is on the table too.": bool(references),
        "So is the rulebook." if references else "The rulebook is on the table.": bool(rulebooks),
        "Each map's set-up diagram is a tile on the table.": bool(diagrams),
        _PRINT_ONLY: bool(references or diagrams or scenario.story) and not options.build.only,
        f"Copy {name}.json and {name}.png to Tabletop Simulator's Saves/Saved Objects.": True,
        f"Upload the files in assets/ to {options.base_url}": bool(options.base_url),
        _LOCAL: not options.base_url,
        _OPAQUE: any(piece.stock == "transparency" for piece in pieces),
        _CROWDED: not table.fits,
    }
    return TargetResult(pieces, omissions, [note for note in notes if notes[note]], warnings + more)


def _playable(pieces: Sequence[Piece], scenario: Scenario) -> tuple[list[Piece], list[Omission]]:
    by_reason: dict[str, list[Piece]] = {}
    for piece in pieces:
        by_reason.setdefault(_objection(piece, scenario), []).append(piece)
    return by_reason.pop("", []), [Omission(some, reason) for reason, some in by_reason.items()]


def _objection(piece: Piece, scenario: Scenario) -> str:
    if piece.component in scenario.dials and piece.kind in (PieceKind.DIAL, PieceKind.CHART):
        return "the game can't cut a dial's window, so the dial's strip stands in"
    if piece.kind is PieceKind.SLIP:
        return "a slip can't be written on and folded; use the game's notebook"
    return ""
