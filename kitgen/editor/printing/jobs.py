"""Runs one piece of the Print area's work at a time, and serves the files that it made."""

import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Literal
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from kitgen.editing.operations import EditError
from kitgen.editor.printing.work import Made
from kitgen.preview.report_json import problems_of
from kitgen.preview.server import Response
from kitgen.problems import NOWHERE, Problem
from kitgen.processes import CancellableProcess

_PACKED = (".png", ".jpg", ".pdf")
_NO_MEMORY = "There is not enough memory. Try fewer components at a time."


@dataclass
class Job:
    """One piece of work. `about` is the page's own note of what it asked for."""

    about: object
    state: Literal["running", "made", "failed", "cancelled"] = "running"
    stages: list[str] = field(default_factory=list)
    problems: tuple[Problem, ...] = ()
    made: Made | None = None
    # A link can't carry the page's token, so each address is a secret itself.
    secret: str = field(default_factory=lambda: secrets.token_hex(16))

    def downloads(self) -> dict[str, tuple[str, ...]]:
        """The files in each download, by its name."""
        if not (made := self.made):
            return {}
        if made.as_zip and len(made.files) > 1:
            return {f"{made.name}.zip": made.files}
        wanted = [name for name in made.files if made.as_zip or name.endswith((".pdf", ".html"))]
        return {_named_for(made.name, name): (name,) for name in wanted}

    def address(self, download: str) -> str:
        return f"/made/{self.secret}/{quote(download)}"


class JobRunner:
    """The latest job of one game."""

    def __init__(self) -> None:
        self.job: Job | None = None
        self._process: CancellableProcess | None = None
        self._is_cancelled = False
        self._news = threading.Condition()

    def start(self, work: Callable[[], Made], about: object) -> None:
        with self._news:
            self._news.wait_for(lambda: not (self._process and self._is_cancelled))
            if self._process:
                raise EditError("Something is being made already. Wait for it, or cancel it.")
            self._process, self.job, self._is_cancelled = CancellableProcess(), Job(about), False
            details = self._process, self.job, work
            threading.Thread(target=self._run, args=details, daemon=True).start()

    def wait(self, stages: int, seconds: float) -> Job | None:
        """The job, once it is over or is past that many stages."""
        with self._news:
            self._news.wait_for(
                lambda: not (self._process and self.job) or len(self.job.stages) != stages, seconds
            )
            return self.job

    def cancel(self) -> None:
        with self._news:
            if self._process:
                self._is_cancelled = True
                self._process.stop()

    def download(self, address: str) -> Response | None:
        if not ((job := self.job) and job.made):
            return None
        for name, files in job.downloads().items():
            if secrets.compare_digest(address.encode(), job.address(name).encode()):
                with suppress(OSError):  # It has been moved since.
                    # HTML is only ever saved: shown from here, it could pose as the page.
                    kind = name if name.endswith((".pdf", ".zip")) else ""
                    return Response(_contents(job.made.folder, files), kind)
        return None

    def _run(self, process: CancellableProcess, job: Job, work: Callable[[], Made]) -> None:
        def hear(stage: str) -> None:
            with self._news:
                job.stages.append(stage)
                self._news.notify_all()

        made = None
        with process:
            try:
                made = process.run(work, hear)
                problems = made.warnings
            except (OSError, MemoryError) as error:
                problems = (Problem("bad-value", str(error) or _NO_MEMORY, NOWHERE),)
            except Exception as error:
                problems = problems_of(error)
        with self._news:
            job.made, job.problems = made, problems
            job.state = "made" if made else "cancelled" if self._is_cancelled else "failed"
            self._process = None
            self._news.notify_all()


def _named_for(kit: str, file: str) -> str:
    """Every kit's PDF is `kit.pdf`, which would not do among a browser's downloads."""
    file = Path(file).name
    return kit + file.removeprefix("kit") if file.startswith(("kit.", "kit-")) else file


def _contents(folder: Path, files: tuple[str, ...]) -> bytes:
    if len(files) == 1:
        return (folder / files[0]).read_bytes()
    with ZipFile(packed := BytesIO(), "w", strict_timestamps=False) as archive:
        for name in files:
            archive.write(
                folder / name, name, ZIP_STORED if name.endswith(_PACKED) else ZIP_DEFLATED
            )
    return packed.getvalue()
