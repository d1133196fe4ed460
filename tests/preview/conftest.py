import shutil
import threading
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pytest

from kitgen import bundled
from kitgen.preview.server import Server
from tests.running import kitgen


class Served(NamedTuple):
    url: str
    file: Path

    def edit(self, old, new):
        text = self.file.read_text("utf-8")
        assert old in text
        self.file.write_text(text.replace(old, new), "utf-8")


@pytest.fixture
def serve(tmp_path, capfd):
    """Runs `kitgen preview` in this process, on a copy of a bundled scenario or on a file."""
    servers = []

    def in_a_thread(site, *_):
        servers.append(Server(site, 0))
        threading.Thread(target=servers[-1].serve_forever, args=(0.02,), daemon=True).start()

    def start(source, *options):
        if source in bundled.scenarios():
            source = shutil.copy(bundled.scenarios()[source], tmp_path / "game.yaml")
        with patch("kitgen.cli.preview.serve", in_a_thread):
            kitgen("preview", source, *options)
        return Served(servers[-1].url, source)

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
    assert "Traceback" not in capfd.readouterr().err
