import shutil
import subprocess
from typing import NamedTuple

import pytest

from kitgen import bundled
from tests.running import KITGEN


class Served(NamedTuple):
    url: str
    file: object


@pytest.fixture
def serve(tmp_path):
    """Starts `kitgen preview` on a copy of a bundled scenario, or on a file."""
    servers = []

    def start(source, *options):
        if source in bundled.scenarios():
            source = shutil.copy(bundled.scenarios()[source], tmp_path / "game.yaml")
        command = [*KITGEN, "preview", source, "--port", "0", "--no-browser", *options]
        servers.append(subprocess.Popen(command, stdout=-1, stderr=-1, text=True))
        return Served(servers[-1].stdout.readline().strip(), source)

    yield start
    for server in servers:
        server.terminate()
        assert "Traceback" not in server.communicate()[1]
