"""How much work a search may do. It counts steps, so an answer never depends on the machine."""

# One step makes at most one small state, so this bounds memory as well as time.
DEFAULT_STEPS = 4_000_000


class OutOfBudget(Exception):
    """The work was stopped before it had an answer."""


class Budget:
    def __init__(self, steps: int | None = None, within: "Budget | None" = None) -> None:
        self.left = DEFAULT_STEPS if steps is None else steps
        self._within = within

    def spend(self, steps: int) -> None:
        """Pay for work before doing it. Work that can't be paid for costs nothing."""
        if steps > self.left:
            raise OutOfBudget
        if self._within:
            self._within.spend(steps)
        self.left -= steps

    def share(self, parts: int) -> "Budget":
        """One of so many equal parts of what is left. What it doesn't spend stays here."""
        return Budget(self.left // parts, self)
