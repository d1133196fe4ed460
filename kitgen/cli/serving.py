"""What `preview` and `edit` share: their flags, and serving a page until Ctrl-C."""

import errno
import webbrowser
from contextlib import suppress

import click

from kitgen.cli.common_flags import stacked
from kitgen.cli.terminal import echo, echo_err
from kitgen.preview.server import Server, Site

_USUAL_PORT = 8642

server_options = stacked(
    click.option(
        "--port",
        type=click.IntRange(0, 65535),
        help=f"By default {_USUAL_PORT}, or any that is free.",
    ),
    click.option("--no-browser", is_flag=True, help="Print the address, but don't open it."),
)


def serve(site: Site, port: int | None, no_browser: bool, advice: str) -> None:
    with _listening(site, port) as server:
        echo(server.url)
        echo_err(advice)
        if not no_browser:
            webbrowser.open(server.url)
        with suppress(KeyboardInterrupt):
            server.serve_forever()


def _listening(site: Site, port: int | None) -> Server:
    try:
        return Server(site, _USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None:
            return Server(site, 0)
        cause = "is in use" if error.errno == errno.EADDRINUSE else "can't be used"
        raise click.UsageError(
            f"Port {port} {cause}. Choose another, or leave --port out."
        ) from None
