"""Sets pages in a process of their own, as a stranger's CSS can keep a layout busy for ever."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

from kitgen.reference.inputs import Booklet, Contents

MOST_SECONDS = 20  # Of processor time. Windows can't limit that, so the clock does.
MOST_BYTES = 1_000_000_000
_PATIENCE = 4  # How many times longer the work may take on a busy machine.
_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from kitgen.reference.apart import serve; serve()"
)


def run_apart(job: Callable[[Contents], Booklet], contents: Contents) -> Booklet | None:
    """None if the job broke a limit, or failed."""
    request = b"".join(map(pickle.dumps, (sys.path, MOST_SECONDS, (job, contents))))
    with suppress(subprocess.SubprocessError):
        # With -P, a file in the scenario's folder can't pose as one of Python's modules.
        done = subprocess.run(
            [sys.executable, "-P", "-c", _START],
            input=request,
            capture_output=True,
            check=True,
            timeout=MOST_SECONDS * _PATIENCE,
        )
        booklet: Booklet = pickle.loads(done.stdout)
        return booklet
    return None


def serve() -> None:
    seconds = pickle.load(sys.stdin.buffer)
    if sys.platform != "win32":
        import resource

        for kind, most in (
            (resource.RLIMIT_CPU, seconds),
            (resource.RLIMIT_DATA, MOST_BYTES),
            (resource.RLIMIT_CORE, 0),
        ):
            # A limit that is lower already can't be raised, and needn't be.
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))
    job, contents = pickle.load(sys.stdin.buffer)
    sys.stdout.buffer.write(pickle.dumps(job(contents)))
