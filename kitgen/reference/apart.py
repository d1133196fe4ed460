"""Sets pages in a process of their own, as a stranger's CSS can keep a layout busy for ever."""

from collections.abc import Callable
from functools import partial

from kitgen import apart
from kitgen.reference.inputs import Booklet, Contents

MOST_SECONDS = 20
MOST_BYTES = apart.MOST_BYTES


def run_apart(job: Callable[[Contents], Booklet], contents: Contents) -> Booklet | None:
    """None if the job broke a limit, or failed."""
    try:
        return apart.run_apart(partial(job, contents), MOST_SECONDS)[0]
    except apart.Unfinished:
        return None
