"""The sizes past which a scenario is refused as `too-big`."""

FILE_BYTES = 10_000_000
NESTING = 50
PIECES = 20_000
STACKED_CARDS = 1_000  # In a deck that has piles, or whose order steps or cards arrange.
PILES = 50
SIDES = 8
DICE = 100
DICE_TIMES_SIDES = 2_000
KEPT_TIMES_SIDES = 400
EXPLODING = 200  # Count times sides, for exploding dice that are added up.
EXPLODING_KEPT = 100  # The same, where only some are kept.
DEPTH = 20
STEPS_UNFOLDED = 20_000
NUMBER = 1_000_000_000
REPEATS = 1_000
ROUNDS = 200
ASK_VALUES = 101
DIAL_SLOTS = 60
LENGTH_MM = 10_000


class TooBig(ValueError):
    """A template, or what it makes, is past a limit."""
