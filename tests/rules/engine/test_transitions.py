"""An op that meets chance twice, on some ways only, gives the same odds to a search and a game."""

from dataclasses import replace
from fractions import Fraction

from kitgen.frozen import frozen_value
from kitgen.rules.budget import Budget
from kitgen.rules.engine.bounds import find_bounds
from kitgen.rules.engine.compiled_expressions import Distribution
from kitgen.rules.engine.compiler import compile_edition
from kitgen.rules.engine.game import Game
from kitgen.rules.engine.probability import exact_chances, sampled_chances, slice_for_moment
from kitgen.rules.engine.program import FlowOp
from tests.rules.engine.editions import edition_of


@frozen_value
class SecondTry(FlowOp):
    """Runs its block on a head, or else on one result in five."""

    def play(self, play):
        for head in play.one_of(Distribution({0: 1, 1: 1})):
            for passed in [1] if head else play.one_of(Distribution({0: 4, 1: 1})):
                play.outcome(passed, 0 if passed else None)

    def sliced(self, slicer):
        return slicer.keep(replace(self, nested=(slicer.block(self.nested[0]),)))


def test_a_second_fork_shares_out_the_ways_of_the_first():
    program = compile_edition(edition_of("setup: [note: hit]"))
    op = SecondTry(nested=(program.setup,), step=program.setup[0].step)
    part = slice_for_moment(find_bounds(replace(program, setup=(op,)), 0), "hit", Budget())
    assert exact_chances(part, Budget(), to_the_end=False).first_round["hit"] == {0: Fraction(3, 5)}
    assert (
        abs(sampled_chances(part, Game(part.program, 0, Budget())).first_round["hit"][0] - 0.6)
        < 0.02
    )
