import pickle
import subprocess
import sys

import pytest

from kitgen.drawing.page import A4_ROOM
from kitgen.drawing.piece_kinds import PieceKind
from kitgen.pieces.catalogue import draw_ahead, draw_pieces
from kitgen.rules.edition import make_edition
from kitgen.rules.setting import choose
from kitgen.scenario.yaml_loader import read_scenario
from tests.pieces.card_helpers import shapes_in

# The variant `big` reaches each component in a different way, except `plain` and `faulty`.
SCENARIO = """
format: 1
title: Trial
rounds: n
params: {n: {default: 2, values: 1-6}}
variants: {big: {set: {n: 3}}}
tracks:
  score: {values: 0 to n, icon: castle}
  fame: {values: 0-9, icon: crown}
decks:
  loot: {cards: [{title: Gem, count: n}]}
  events: {cards: [{title: Luck, do: [{use: reward}]}]}
routines: {reward: {do: ["Take {{ n }} coins."]}}
tables:
  tile: {dice: d2, rows: [{result: 1, text: "Lane {{ n }}"}, {result: 2}]}
  column: {dice: d2, rows: [{result: 1}, {result: 2}]}
counters:
  plain: {icon: castle}
  faulty: {colour: nonesuch}
  coin: {text: "{{ n }}"}
units: {help: {shows: reward}}
maps: {town: {kind: tiles, tiles: 2, overlay: none, spawn: {tile: tile, column: column}}}
aids:
  labels: {kind: sign, deck: loot}
  clock: {kind: rounds}
  overtime: {kind: rounds, icon: crown, only_if: big}
  hits: {kind: tally, boxes: n}
"""


@pytest.fixture(scope="module")
def kits(tmp_path_factory):
    """The usual setting, then the variant with the same cache, then the variant drawn afresh."""
    path = tmp_path_factory.mktemp("kit") / "trial.yaml"
    path.write_text(SCENARIO, encoding="utf-8")
    loaded, cache = read_scenario(path), {}
    assert not loaded.problems
    usual, big = (
        make_edition(loaded.scenario, choose(loaded.scenario, {}, variants))
        for variants in ((), ("big",))
    )
    return draw_pieces(usual, cache=cache), draw_pieces(big, cache=cache), draw_pieces(big)


def wording(kit):
    return [
        (piece.component, piece.id, shape.text)
        for piece in kit.pieces
        for shape in shapes_in(piece.front)
        if getattr(shape, "text", "")
    ]


def test_maps_drawn_ahead_in_another_process_are_not_drawn_again(kits):
    usual, _, fresh = kits
    editions = [usual.context.edition, fresh.context.edition]
    cache = pickle.loads(pickle.dumps(draw_ahead(editions, A4_ROOM, maps=True)))
    ahead = draw_pieces(editions[1], cache=cache)
    assert {piece.component for piece in ahead.pieces if not piece.front.shapes} == {"town"}
    assert [(p.id, p.width, p.height) for p in ahead.pieces] == [
        (p.id, p.width, p.height) for p in fresh.pieces
    ]
    assert ahead.problems == fresh.problems


def test_a_setting_drawn_with_a_cache_is_as_if_drawn_afresh(kits):
    _, cached, fresh = kits
    assert wording(cached) == wording(fresh)
    assert cached.problems == fresh.problems != ()
    assert cached.context.diagnostics.uses_icons


def test_only_the_components_that_a_setting_changes_are_drawn_again(kits):
    usual, cached, _ = kits
    reused = {piece.component for piece in set(usual.pieces) & set(cached.pieces)}
    assert reused == {"plain", "faulty"}


def test_a_kind_prints_as_its_name():
    assert f"{PieceKind.CARD}" == "card" and PieceKind("card").traits.is_card


def test_a_deck_imports_no_other_kind_of_piece():
    code = "import sys, kitgen.pieces.catalogue, kitgen.pieces.cards.decks; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    packages = {name.split(".")[2] for name in loaded if name.startswith("kitgen.pieces.")}
    assert packages == {"catalogue", "cards", "faces"}
