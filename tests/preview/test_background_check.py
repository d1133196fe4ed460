import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from kitgen.kit.build_options import PlayOptions
from kitgen.preview.background_check import BackgroundChecker
from kitgen.preview.proof_odds_and_booklet import CheckRequest
from kitgen.problems import NOWHERE, Problem
from kitgen.sheets.print_options import PrintOptions

# Run in the other process, in place of reading a scenario: it notes its start, and waits to go on.
HELD_READ = """
import os, time
from kitgen.problems import NOWHERE, KitError, Problem
with (folder / "started").open("a") as starts:
    print(os.nice(0) if hasattr(os, "nice") else 0, file=starts)
while not (folder / "go").exists():
    time.sleep(0.02)
raise KitError(Problem("done", "", NOWHERE))
"""
DONE = (Problem("done", "", NOWHERE),)


class Held:
    """A check that runs until it is let go."""

    def __init__(self, folder):
        folder.mkdir()
        (folder / "started").touch()
        self.folder = folder
        read = partial(exec, HELD_READ, {"folder": folder})
        self.request = CheckRequest(read, PlayOptions(), PrintOptions())

    def starts(self):
        return [int(line) for line in (self.folder / "started").read_text().split()]

    def wait_for_start(self, answer):
        while not (self.starts() or answer.done()):
            time.sleep(0.02)

    def let_go(self):
        (self.folder / "go").touch()


@pytest.fixture
def ask():
    checker = BackgroundChecker()
    with ThreadPoolExecutor(4) as threads:
        yield lambda held, *more: threads.submit(checker.run, held.request, *more)
        checker.close()


def test_a_check_is_shared_and_outlives_one_who_asked_for_it(ask, tmp_path):
    shared, other = Held(tmp_path / "shared"), Held(tmp_path / "other")
    answers = [ask(shared, 1, "left"), ask(shared, 1, "right")]
    shared.wait_for_start(answers[0])
    other.let_go()
    assert ask(other, 1, "left").result().problems == DONE
    shared.let_go()
    assert answers[1].result().problems == DONE
    assert ask(shared, 1, "late").result().problems == DONE
    (niceness,) = shared.starts()
    assert sys.platform == "win32" or niceness == min(19, os.nice(0) + 5)
    ask(shared, 2, "late").result()
    assert len(shared.starts()) == 2


def test_a_check_is_stopped_by_its_askers_next_question_and_by_a_save(ask, tmp_path):
    first, second, third = (Held(tmp_path / name) for name in "abc")
    unwanted = ask(first, 1, "left")
    first.wait_for_start(unwanted)
    outdated = ask(second, 1, "left")
    assert unwanted.result() is None
    third.let_go()
    assert ask(third, 2, "right").result().problems == DONE
    assert outdated.result() is None
    assert ask(first, 1, "slow").result() is None
