import os
import signal
import subprocess
import sys

import pytest

from kitgen.kit import workers

# The work says that it has begun, and never ends.
PROGRAM = """
import multiprocessing, os, sys, time
from kitgen.kit import workers

def work(_=None):
    os.write(1, b"begun\\n")
    time.sleep(60)

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[2])
    workers.cores = lambda: 2
    try:
        if sys.argv[1] == "pool":
            list(workers.on_all_cores(work, range(4)))
        else:
            workers.Errand(work).result()
    except KeyboardInterrupt:
        sys.exit(130)
"""


def test_a_worker_that_dies_is_explained(monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 2)
    with pytest.raises(ChildProcessError, match="want of memory"):
        list(workers.on_all_cores(os._exit, [1, 1]))


@pytest.mark.skipif(sys.platform == "win32", reason="it has no process groups to signal")
@pytest.mark.parametrize("start_method", ["fork", "spawn"])
@pytest.mark.parametrize("way", ["pool", "errand"])
@pytest.mark.parametrize("ending", ["ctrl-c", "killed"])
def test_workers_end_quietly_with_their_parent(tmp_path, ending, way, start_method):
    (tmp_path / "program.py").write_text(PROGRAM)
    with subprocess.Popen(
        [sys.executable, tmp_path / "program.py", way, start_method],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as parent:
        assert parent.stdout.readline() == b"begun\n"
        if ending == "killed":
            parent.kill()
        else:
            os.killpg(parent.pid, signal.SIGINT)
        # The pipes close only when every process that shares them has gone.
        assert b"Traceback" not in parent.communicate(timeout=30)[1]
