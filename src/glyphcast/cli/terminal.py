"""What the commands show: progress on a terminal, and tables."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from glyphcast.core.threads import progress

_QUIET_SECONDS = 0.4


@contextmanager
def progress_line() -> Iterator[None]:
    """Once work has gone on for a moment, keep one line of a terminal up to date with it."""
    due, width = time.monotonic() + _QUIET_SECONDS, 0

    def show(stage: str, done: int, total: int) -> None:
        nonlocal due, width
        if time.monotonic() >= due and sys.stderr.isatty():
            line = f"{stage} {done / total:.0%}".ljust(width)
            due, width = time.monotonic() + 0.1, len(line)
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        with progress(show):
            yield
    finally:
        if width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
