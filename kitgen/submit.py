"""How a stage is given a place to run its work, without importing `processes`."""

from collections.abc import Callable
from typing import Any

Work = Callable[[], Any]
Submit = Callable[[Work], Work]  # Starts some work, and gives a function that waits for its result.


def run_here(work: Work) -> Work:
    """The `Submit` that uses no other process: whoever waits for the work does it."""
    return work
