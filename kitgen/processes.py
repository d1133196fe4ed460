"""Work in another process: to use another core, to be able to cancel it, or to limit it.

The work is a function of no arguments. It and its result must pickle.
"""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property, partial
from math import ceil
from queue import SimpleQueue
from typing import IO, TYPE_CHECKING, Any, NoReturn, Self, TypeVar

from kitgen.submit import Submit, Work, run_here

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor
    from subprocess import Popen

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_BYTES = 1_000_000_000
# Windows can't limit processor time, so the clock does, with room for a busy machine.
_PATIENCE = 4 if sys.platform == "win32" else 16
_SECONDS_TO_TIDY_UP = 2
_START = "import sys; sys.path[:] = sys.argv[1:]; from kitgen.processes import serve; serve()"
_STOPPED = (
    "One of kitgen's processes was stopped, perhaps for want of memory. "
    "No kit was left half written. Close other programs, and try again"
)
_parents_pipes: set[IO[bytes]] = set()  # A fork that kept these open would keep its siblings alive.
_to_parent: list[IO[bytes]] = []  # In a child, the pipe for its replies.


class CancellableProcess:
    """A child process that does work, one piece at a time, until its `with` block ends.

    It is deaf to Ctrl-C, and ends when its pipe from the parent closes, however the parent went.
    An `isolated` one shares no memory with the parent, and what it prints goes to `log`.
    """

    def __init__(self, *, isolated: bool = False) -> None:
        with _ctrl_c_held_back():
            self._child = _Fork() if not isolated and _can_fork() else _interpreter(isolated)
        assert self._child.stdin and self._child.stdout
        self._requests, self._replies = self._child.stdin, self._child.stdout
        self.log = self._child.stderr
        _parents_pipes.add(self._requests)

    def run(self, work: Callable[[], Result], hear: Callable[[str], object] = str) -> Result:
        """Raises what the work raises, or ChildProcessError if the process is stopped.

        `hear` is given whatever the work gives to `tell_parent`.
        """
        result: Result = self._exchange(pickle.dumps(work), hear)
        return result

    def submit(self, work: Callable[[], Result]) -> Callable[[], Result]:
        """Queues the work, as it is now, and gives a function that waits for its result."""
        return self._waiter.submit(self._exchange, pickle.dumps(work)).result

    def cancel(self) -> None:
        """Stops it on the spot. Any thread may call this."""
        self._child.kill()

    def stop(self) -> None:
        """As `cancel`, but it has a moment to put a kit back."""
        _parents_pipes.discard(self._requests)
        with suppress(OSError):
            self._requests.close()

    def _exchange(self, request: bytes, hear: Callable[[str], object] = str) -> Any:
        try:
            _send(request, self._requests)
            while isinstance(reply := pickle.load(self._replies), str):
                hear(reply)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise ChildProcessError(_STOPPED) from None
        result, error = pickle.loads(reply)
        if error:
            raise error
        return result

    @cached_property
    def _waiter(self) -> "ThreadPoolExecutor":
        return _threads(1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._child.wait()
        if "_waiter" in vars(self):
            self._waiter.shutdown(cancel_futures=True)
        self._replies.close()


def tell_parent(news: str) -> None:
    """For work that a CancellableProcess is running, to say how it is getting on."""
    _send(news, _to_parent[-1])


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def second_core(warm_up: Work | None = None) -> Iterator[Submit]:
    """Submits to a process that begins with `warm_up`; or runs here, if there is only one core."""
    if cores() < 2:
        yield run_here
        return
    with CancellableProcess() as process:
        if warm_up:
            process.submit(warm_up)
        yield process.submit


def on_all_cores(
    work: Callable[[Item], Result], items: Sequence[Item], most: int | None = None
) -> Iterator[Result]:
    """The results, in order, from at `most` so many processes.

    Raises ChildProcessError if a process is killed.
    """
    count = min(len(items), cores(), most or cores())
    if count < 2:
        yield from map(work, items)
        return
    idle: SimpleQueue[CancellableProcess] = SimpleQueue()

    def run(item: Item) -> Result:
        process = idle.get()
        try:
            return process.run(partial(work, item))
        finally:
            idle.put(process)

    with _threads(count) as waiters, ExitStack() as processes:
        for _ in range(count):
            idle.put(processes.enter_context(CancellableProcess()))
        yield from waiters.map(run, items)


class Unfinished(Exception):
    """Limited work raised an exception, or was stopped at a limit."""

    def __init__(self, log: str, *, stopped: bool) -> None:
        self.log, self.stopped = log, stopped


class LimitedProcess:
    """A process for a stranger's CSS, SVG or PDF, which can take for ever and any memory."""

    def __init__(self) -> None:
        self._process, self._printed = CancellableProcess(isolated=True), b""
        # A daemon, so that a block which is never left can't keep the parent from ending.
        self._reader = threading.Thread(target=self._read_log, daemon=True)
        self._reader.start()

    def run(self, work: Callable[[], Result], seconds: int) -> Result:
        """The seconds are the processor's. Raises Unfinished, after which it does no more."""
        clock = threading.Timer(seconds * _PATIENCE, self._process.cancel)
        try:
            clock.start()
            results = self._process.run(partial(_within_limits, work, seconds))
        except ChildProcessError:
            raise Unfinished(self.end(), stopped=True) from None
        finally:
            clock.cancel()
        if not results:
            raise Unfinished(self.end(), stopped=False)
        return results[0]

    def end(self) -> str:
        """Stops it, and gives all that it printed."""
        self._process.cancel()
        self._reader.join()
        return self._printed.decode(errors="replace").strip()

    def _read_log(self) -> None:
        assert self._process.log
        with self._process.log as log:
            self._printed = log.read()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.end()
        self._process.__exit__()


def run_limited(work: Callable[[], Result], seconds: int) -> tuple[Result, str]:
    """Its result, and what it printed, from a LimitedProcess of its own. Raises Unfinished."""
    with LimitedProcess() as process:
        return process.run(work, seconds), process.end()


def _within_limits(work: Callable[[], Result], seconds: int) -> list[Result]:
    """Empty if the work fails."""
    if sys.platform != "win32":
        from resource import RLIMIT_CORE, RLIMIT_CPU, RLIMIT_DATA, getrlimit, setrlimit

        # Time adds up over the process's life, so its limit must be one that can be raised again.
        signal.signal(signal.SIGXCPU, signal.SIG_DFL)
        for kind, limits in (
            (RLIMIT_CPU, (ceil(time.process_time()) + seconds, getrlimit(RLIMIT_CPU)[1])),
            (RLIMIT_DATA, (MOST_BYTES, MOST_BYTES)),
            (RLIMIT_CORE, (0, 0)),
        ):
            # A limit that is lower already can't be raised, and needn't be.
            with suppress(ValueError, OSError):
                setrlimit(kind, limits)
    try:
        return [work()]
    except BaseException as error:  # A panic in a Rust library is no Exception.
        sys.excepthook(type(error), error, error.__traceback__)
        return []


def _threads(count: int) -> "ThreadPoolExecutor":
    from concurrent.futures import ThreadPoolExecutor  # Slow to import, and only a parent needs it.

    return ThreadPoolExecutor(count)


def _send(message: bytes | str, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A process that is started in this block inherits that, so only the parent speaks of it."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _can_fork() -> bool:
    """Only on Linux, and with no other thread, whose locks a fork would copy."""
    with suppress(OSError):
        return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1  # noqa: PTH208
    return False


def _interpreter(isolated: bool) -> "Popen[bytes]":
    import subprocess

    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP  # Ctrl-C doesn't reach it.
    # With -P, a file in the scenario's folder can't pose as one of Python's modules.
    command = sys.executable, "-P", "-c", _START, *sys.path
    pipe = subprocess.PIPE
    log = pipe if isolated else None
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log, creationflags=flags)


class _Fork:
    """A copy of this process, with as much of Popen's interface as is needed. It starts at once."""

    stderr = None

    def __init__(self) -> None:
        (requests, to_child), (from_child, replies) = os.pipe(), os.pipe()
        self.stdin, self.stdout = os.fdopen(to_child, "wb"), os.fdopen(from_child, "rb")
        self._pid = os.fork()
        if self._pid == 0:
            _serve(requests, replies, *_parents_pipes, self.stdin, self.stdout)
        os.close(requests)
        os.close(replies)

    def kill(self) -> None:
        if self._pid:
            os.kill(self._pid, signal.SIGKILL)

    def wait(self) -> None:
        pid, self._pid = self._pid, 0
        with suppress(ChildProcessError):  # Whoever started kitgen may have SIGCHLD ignored.
            os.waitpid(pid, 0)


def serve() -> None:
    """Where a new interpreter begins. What a library reads or prints must not touch the pipes."""
    requests, replies = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    _serve(requests, replies)


def _serve(requests: int, replies: int, *not_ours: IO[bytes]) -> NoReturn:
    try:
        for pipe in not_ours:
            pipe.close()
        waiting: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=_listen, args=(os.fdopen(requests, "rb"), waiting)).start()
        _to_parent.append(output := os.fdopen(replies, "wb"))
        while True:
            _send(_reply_to(waiting.get()), output)
    finally:
        os._exit(1)  # A fork must never return into its parent's code.


def _reply_to(request: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(request)(), None))
    except Exception as error:
        from traceback import format_exc

        error.add_note(f"In another process:\n{format_exc()}")
        return pickle.dumps((None, error))


def _listen(requests: IO[bytes], waiting: SimpleQueue[bytes]) -> None:
    """Passes requests on. When they end, so does the process, with time to put a kit back."""
    with suppress(Exception):
        while True:
            waiting.put(pickle.load(requests))
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGTERM)  # There, os.kill ends a process on the spot.
    else:
        os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(_SECONDS_TO_TIDY_UP)
    os._exit(1)
