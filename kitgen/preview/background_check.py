"""Runs slow checks in other processes, sharing each among the pages that ask for it."""

import os
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from kitgen.preview.proof_odds_and_booklet import CheckRequest, CheckResult, check
from kitgen.problems import has_errors
from kitgen.processes import CancellableProcess, cores

_MOST_RESULTS_KEPT = 12
# Enough to let drawing go first, so that typing stays quick.
_NICENESS = 5


@dataclass(eq=False)
class _Job:
    request: CheckRequest
    askers: set[object] = field(default_factory=set)
    process: CancellableProcess | None = None
    result: CheckResult | None = None
    is_over: threading.Event = field(default_factory=threading.Event)


class BackgroundChecker:
    """The checks of the files as they now are. Each is run once, however many ask for it.

    One is stopped when the files change, or when all who asked have asked for something else.
    """

    def __init__(self) -> None:
        self._revision = 0
        self._jobs: list[_Job] = []  # Waiting, running or finished; never stopped.
        self._idle: CancellableProcess | None = None  # Kept, as a new one is slow to start.
        self._turns = threading.Semaphore(max(2, cores()))
        self._lock = threading.RLock()

    def run(self, request: CheckRequest, revision: int, asker: str = "") -> CheckResult | None:
        """None if it was stopped. `asker` names a page, which waits for one check at a time."""
        with self._lock:
            self.move_to(revision)
            if revision < self._revision:
                return None
            shared = next((job for job in self._jobs if job.request == request), None)
            job = shared or _Job(request)
            self._jobs = [*(other for other in self._jobs if other is not job), job]
            job.askers.add(asker or object())
            for other in self._jobs[:-1]:
                other.askers.discard(asker)
                if not (other.askers or other.result):
                    self._drop(other)
            for old in [each for each in self._jobs if each.result][:-_MOST_RESULTS_KEPT]:
                self._drop(old)
        if not shared:
            self._work(job)
        job.is_over.wait()
        return job.result

    def move_to(self, revision: int) -> None:
        """Stops the checks of any earlier revision of the files."""
        with self._lock:
            if revision > self._revision:
                self._revision = revision
                self.stop()

    def forget_failures(self) -> None:
        """Their cause may lie outside the watched files, so they are worth another try."""
        with self._lock:
            for job in list(self._jobs):
                if job.result and has_errors(job.result.problems):
                    self._drop(job)

    def stop(self) -> None:
        with self._lock:
            for job in list(self._jobs):
                self._drop(job)

    def close(self) -> None:
        with self._lock:
            self.stop()
            idle, self._idle = self._idle, None
        _end(idle)

    def _drop(self, job: _Job) -> None:
        self._jobs.remove(job)
        if job.process:
            job.process.cancel()
        job.is_over.set()

    def _work(self, job: _Job) -> None:
        result = None
        try:
            with self._turns, suppress(ChildProcessError):
                with self._lock:
                    if job.is_over.is_set():
                        return
                    is_new = self._idle is None
                    process = job.process = self._idle or CancellableProcess()
                    self._idle = None
                if is_new and sys.platform != "win32":
                    process.run(partial(os.nice, _NICENESS))
                result = process.run(partial(check, job.request))
        finally:
            self._finish(job, result)

    def _finish(self, job: _Job, result: CheckResult | None) -> None:
        with self._lock:
            spare, job.process = job.process, None
            if job in self._jobs and result:
                job.result = result
                spare, self._idle = self._idle, spare
            elif job in self._jobs:
                self._drop(job)
            job.is_over.set()
        _end(spare)


def _end(process: CancellableProcess | None) -> None:
    if process:
        with process:
            process.cancel()
