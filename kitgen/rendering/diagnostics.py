"""What is noted while a kit is drawn: its problems, and whether it uses any icon."""

from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

from kitgen.problems import NOWHERE, Location, Problem

_Result = TypeVar("_Result")


class Diagnostics:
    """The problems met so far. Drawing notes each and carries on, so one run finds them all."""

    def __init__(self, problems: Iterable[Problem] = ()) -> None:
        self._problems = list(problems)
        self.count = 0  # It rises whenever a problem is noted, even one that is then `captured`.
        self.uses_icons = False
        # What is being drawn, as messages name it ("the card 'Joker'"), and where it is written.
        self.subject = ""
        self.subject_at = NOWHERE

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Those noted so far. To see or change only some work's problems, use `captured`."""
        return tuple(self._problems)

    def begin(self, subject: str, at: Location) -> None:
        self.subject, self.subject_at = subject, at

    def place(self, source: object) -> Location:
        """Where a value of the model is written, or else where the subject is."""
        at: Location = getattr(source, "at", NOWHERE)
        return self.subject_at if at == NOWHERE else at

    def report(
        self,
        code: str,
        message: str,
        source: object = None,
        severity: Literal["error", "warning"] = "error",
    ) -> Problem:
        """Note a fault at `source`, a value of the model, or else at the subject."""
        problem = Problem(code, message, self.place(source), severity, subject_at=self.subject_at)
        self.add([problem])
        return problem

    def add(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            self._problems.append(problem)
            self.count += 1

    def captured(self) -> "_Capture":
        """The problems of a `with` block, held back. The caller may `add` those it wants told."""
        return _Capture(self)

    def if_it_fits(self, draw: Callable[[], _Result]) -> _Result | None:
        """What is drawn; or, if it overflows, None, and the overflow is not held against it."""
        with self.captured() as found:
            drawn = draw()
        self.add(problem for problem in found if problem.code != "overflow")
        return None if any(problem.code == "overflow" for problem in found) else drawn


class _Capture:
    """A class, as contextlib is four times as slow, and each face has several of these."""

    def __init__(self, diagnostics: Diagnostics) -> None:
        self._diagnostics, self._outer = diagnostics, diagnostics._problems

    def __enter__(self) -> list[Problem]:
        self._diagnostics._problems = []
        return self._diagnostics._problems

    def __exit__(self, error: object, *_: object) -> None:
        if error:
            self._outer += self._diagnostics._problems
        self._diagnostics._problems = self._outer
