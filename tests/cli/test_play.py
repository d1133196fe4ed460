import re

import pytest
from click.testing import CliRunner

from kitgen import bundled
from kitgen.cli import main
from tests.rules.engine.editions import CASES

VAULT = CASES / "vault-job.yaml"
GAME = """\
Vault Job, with --seed 4

Set-up
  Put one face-down marker under each crate.

Round 1
  Thieves
    Move and fight as usual.
    "Crates opened this round" is answered 1.
    "Only straw" is turned over in Crates.
  Guards
    The roll on Patrol is 6, "All quiet".

Round 2
  Thieves
    "Crates opened this round" is answered 0.
  Guards
    The roll on Patrol is 3, "All quiet".

Round 3
  Thieves
    "Crates opened this round" is answered 1.
    "The gold" is turned over in Crates.

The game ends in round 3: "Clean away". Winner: Thieves.
"""


def play(*arguments):
    return CliRunner().invoke(main, ["play", *map(str, arguments)], catch_exceptions=False)


def played(tmp_path, text):
    (tmp_path / "game.yaml").write_text(f"format: 1\ntitle: Game\n{text}", "utf-8")
    return play(tmp_path / "game.yaml", "--seed", 1)


def test_a_seed_always_tells_this_game():
    assert play(VAULT, "--seed", 4).stdout == GAME


def test_seeds_differ_and_a_picked_one_can_be_used_again():
    assert len({play(VAULT, "--seed", seed).stdout.split("\n", 1)[1] for seed in range(9)}) > 5
    first = play(VAULT).stdout
    assert play(VAULT, "--seed", re.search(r"--seed (\d+)", first)[1]).stdout == first


@pytest.mark.parametrize("name", bundled.scenarios())
def test_a_bundled_scenario_is_told_without_ids_or_markup(name):
    result = play(name, "--seed", 2)
    assert result.exit_code == 0 and "Round 1" in result.stdout
    assert not re.search(r"_|\*\*|\{\{", result.stdout)


def test_a_fault_is_told():
    result = play(CASES / "toyman-as-published.yaml", "--seed", 2)
    assert result.exit_code == 1 and result.stdout.endswith("Play can't go on.\n")
    assert "'locations' can run out in round 8" in result.stderr


def test_a_game_with_no_result_is_a_fault(tmp_path):
    result = played(tmp_path, "rounds: 1\nround: [{phase: P}]\nendings: {over: {}}")
    assert result.exit_code == 1 and "no-result" in result.stderr


def test_an_endless_game_stops(tmp_path):
    result = played(tmp_path, "round: [{phase: P, do: [note: tick]}]")
    assert result.exit_code == 0 and result.stdout.count('"Tick" happens.') == 30
    assert "no last round" in result.stdout


def test_endless_steps_stop(tmp_path):
    steps = "{repeat: 1000, do: [{repeat: 1000, do: [{repeat: 1000, do: [Wait.]}]}]}"
    assert "too many steps to tell" in played(tmp_path, f"setup: [{steps}]").stdout


def test_an_ask_with_no_assume_takes_one_of_its_values(tmp_path):
    asks = "asks: {q: {text: 'Who?', values: 1-2, labels: {1: Ann, 2: Bo}}}\n"
    told = played(tmp_path, asks + "setup: [{repeat: 20, do: [ask: q]}]").stdout
    assert set(re.findall(r'"Who\?" is answered (\w+)', told)) == {"Ann", "Bo"}
