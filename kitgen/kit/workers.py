"""Spreads independent jobs over the machine's cores."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")


def on_all_cores(work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    """The results, in order. The work, its tasks and its results must all pickle."""
    workers = min(len(tasks), cores())
    if workers < 2:
        yield from map(work, tasks)
        return
    from concurrent.futures import ProcessPoolExecutor

    with ProcessPoolExecutor(workers, initializer=_stop_quietly) as pool:
        try:
            yield from pool.map(work, tasks)
        finally:
            pool.shutdown(cancel_futures=True)


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # The most that Windows can wait on.


def _stop_quietly() -> None:
    """Ctrl-C reaches every worker. Each tidies up and leaves, and the parent does the talking."""

    def leave(number: int, frame: object) -> None:
        raise SystemExit(1)

    signal.signal(signal.SIGINT, leave)
