import os
import signal
import subprocess
import sys
import threading
import time
from functools import partial

import pytest

from kitgen import processes
from kitgen.processes import CancellableProcess, Unfinished, on_all_cores, run_limited

# The work says that it has begun, and never ends.
PROGRAM = """
import sys
from functools import partial
from kitgen import processes

WORK = "import os, time; os.write(2, b'begun\\\\n'); time.sleep(60)"
processes.cores = lambda: 2
if sys.argv[2] == "interpreter":
    processes._can_fork = lambda: False
try:
    if sys.argv[1] == "all-cores":
        list(processes.on_all_cores(exec, [WORK] * 4))
    else:
        with processes.second_core(int) as submit:
            submit(partial(exec, WORK))()
except KeyboardInterrupt:
    sys.exit(130)
"""


@pytest.fixture
def two_cores(monkeypatch):
    monkeypatch.setattr(processes, "cores", lambda: 2)


def test_results_come_in_order(two_cores):
    assert list(on_all_cores(abs, range(0, -9, -1))) == list(range(9))


def test_a_process_that_dies_is_explained(two_cores):
    with pytest.raises(ChildProcessError, match="want of memory"):
        list(on_all_cores(os._exit, [1, 1]))


def test_an_exception_is_raised_in_the_parent_and_the_process_carries_on():
    with CancellableProcess() as process:
        with pytest.raises(ValueError, match="seven"):
            process.run(partial(int, "seven"))
        assert process.run(os.getpid) != os.getpid()


def test_another_thread_can_cancel_the_work():
    with CancellableProcess() as process, pytest.raises(ChildProcessError):
        threading.Thread(target=process.cancel).start()
        process.run(partial(time.sleep, 60))


def test_limited_work_gives_its_result_and_what_it_printed():
    assert run_limited(partial(os.write, 1, b"a warning\n"), 5) == (10, "a warning")


def test_limited_work_that_fails_is_told_from_work_that_is_stopped():
    with pytest.raises(Unfinished) as failed:
        run_limited(partial(int, "seven"), 5)
    assert not failed.value.stopped and "seven" in failed.value.log
    with pytest.raises(Unfinished) as endless:
        run_limited(partial(exec, "while True: pass"), 1)
    assert endless.value.stopped


@pytest.mark.skipif(sys.platform == "win32", reason="it has no process groups to signal")
@pytest.mark.parametrize("start", ["fork", "interpreter"])
@pytest.mark.parametrize("way", ["all-cores", "second-core"])
@pytest.mark.parametrize("ending", ["ctrl-c", "killed"])
def test_processes_end_quietly_with_their_parent(ending, way, start):
    with subprocess.Popen(
        [sys.executable, "-c", PROGRAM, way, start],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as parent:
        assert parent.stderr.readline() == b"begun\n"
        if ending == "killed":
            parent.kill()
        else:
            os.killpg(parent.pid, signal.SIGINT)
        # The pipe closes only when every process that shares it has gone.
        assert b"Traceback" not in parent.communicate(timeout=30)[1]


def test_each_piece_of_limited_work_has_its_own_time():
    busy = "import time; end = time.process_time() + 0.7\nwhile time.process_time() < end: pass"
    with processes.LimitedProcess() as process:
        assert [process.run(partial(exec, busy, {}), 1) for _ in range(3)] == [None] * 3
