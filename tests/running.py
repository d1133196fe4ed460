"""Runs kitgen as a user does."""

import json
import logging
import pickle
import shutil
import subprocess
import sys
from contextlib import contextmanager
from unittest.mock import patch

from click.testing import CliRunner

from kitgen.cli import main

KITGEN = [sys.executable, "-m", "kitgen"]


@contextmanager
def without_limits():
    """Reads PDFs and sets a scenario's own HTML in this process, which has the libraries loaded.

    Only for files that are known to be harmless.
    """

    def run(work, seconds):
        return _as_if_sent(_as_if_sent(work)()), ""

    with (
        patch("kitgen.reprint.pdf_loader.run_limited", run),
        patch("kitgen.reprint.extract_pdf_cards._limit_next_step", lambda seconds=0: None),
        patch("kitgen.processes.run_limited", run),  # Last, so that no import above keeps it.
    ):
        try:
            yield
        finally:
            logging.disable(logging.NOTSET)  # The PDF reader takes the process for its own.


def _as_if_sent(thing):
    return pickle.loads(pickle.dumps(thing))


def kitgen(*arguments, status=0):
    """In this process. A traceback fails the test."""
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def kitgen_subprocess(*arguments, **options):
    """In a process of its own."""
    return subprocess.run([*KITGEN, *map(str, arguments)], capture_output=True, **options)


def manifest_of(folder):
    return json.loads((folder / "manifest.json").read_text())


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def find_browser():
    """The shell has no windows to make, so it opens a page much sooner."""
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names)), None)
