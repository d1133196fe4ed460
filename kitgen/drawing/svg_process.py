"""A program that turns the SVG on its input into a PNG of the size given, within a memory limit."""

import os
import sys
from contextlib import suppress

import resvg_py

MEMORY_BYTES = 1_000_000_000


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    width, height = map(int, sys.argv[1:])
    svg = sys.stdin.buffer.read().decode()
    with os.fdopen(os.dup(1), "wb") as output:
        os.dup2(2, 1)  # resvg's warnings must not get into the picture.
        png = resvg_py.svg_to_bytes(
            svg, width=width, height=height, dpi=96, skip_system_fonts=True, log_information=True
        )
        output.write(png)


if __name__ == "__main__":
    main()
