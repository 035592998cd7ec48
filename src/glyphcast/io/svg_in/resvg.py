"""Drawing an SVG with resvg, in a process of its own.

resvg has no limits. A huge pattern tile aborts its process, patterns that name each other overflow
its stack, and a wide filter keeps it busy for hours. Apart, none of that harms the caller.
"""

import sys
import tempfile
import time
from contextlib import suppress
from subprocess import DEVNULL, PIPE, TimeoutExpired

import psutil

from glyphcast.io.svg_in.document import UnreadableError

MAX_SECONDS = 20
MAX_BYTES = 2**30  # beside those of the picture itself
_BYTES_A_PIXEL = 64  # for the picture, and for the layers of its groups and filters
_WATCH_SECONDS = 0.05

_PROGRAM = """
import sys, resvg_py
text = sys.stdin.buffer.read().decode()
sys.stdout.buffer.write(resvg_py.svg_to_bytes(svg_string=text, skip_system_fonts=True, dpi=96))
"""
_REMEDY = "Remove its filters and patterns, or export it as a PNG."


def png_of(text: str, pixels: int) -> bytes:
    """Return a drawing of this many pixels as a PNG, or raise UnreadableError."""
    with tempfile.TemporaryFile() as source:
        source.write(text.encode())
        source.seek(0)
        # With -P, no file in the user's folder is taken for a module.
        command = [sys.executable, "-P", "-c", _PROGRAM]
        child = psutil.Popen(command, stdin=source, stdout=PIPE, stderr=DEVNULL)
        with child:
            try:
                png = _awaited(child, MAX_BYTES + _BYTES_A_PIXEL * pixels)
            finally:
                with suppress(psutil.Error):  # It has ended.
                    child.kill()
    if child.returncode or not png:
        raise UnreadableError(f"cannot be drawn. {_REMEDY}")
    return png


def _awaited(child: psutil.Popen, most_bytes: int) -> bytes:
    """Return what the process writes, or raise UnreadableError once it passes a limit."""
    deadline = time.monotonic() + MAX_SECONDS
    while time.monotonic() < deadline:
        with suppress(TimeoutExpired):
            return bytes(child.communicate(timeout=_WATCH_SECONDS)[0])
        with suppress(psutil.Error):  # It has just ended.
            # On Windows, a virtual environment's Python only starts the true one.
            used = sum(each.memory_info().rss for each in (child, *child.children()))
            if used > most_bytes:
                raise UnreadableError(f"needs over {most_bytes / 1e9:.1f} GB to draw. {_REMEDY}")
    raise UnreadableError(f"takes over {MAX_SECONDS} seconds to draw. {_REMEDY}")
