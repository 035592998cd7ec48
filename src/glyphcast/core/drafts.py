"""Drafts: the hidden files that are written first, and take their real names when complete."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

_DRAFT = re.compile(r"\.glyphcast-(?:(\d{1,9})-)?.*\.part")
_CLOCK_SLACK = 2.0  # Seconds by which a process's start and a file's date may disagree.

# A batch writes one file at a time. To list a crowded folder for each would take quadratic time.
_CROWDED = 500
_CROWDED_PAUSE = 30.0
_next_sweep: dict[Path, float] = {}


def draft_beside(path: Path) -> Path:
    """Return a new draft's path in the same folder. The name says which process writes it."""
    return path.with_name(f".glyphcast-{os.getpid()}-{os.urandom(8).hex()}.part")


def remove_drafts(folder: Path) -> None:
    """Remove the drafts that killed processes left in a folder."""
    if time.monotonic() < _next_sweep.get(folder, 0):
        return
    try:
        names = os.listdir(folder)
    except OSError:
        return
    if len(names) > _CROWDED:
        _next_sweep.clear()
        _next_sweep[folder] = time.monotonic() + _CROWDED_PAUSE
    for name in names:
        if found := _DRAFT.fullmatch(name):
            with suppress(OSError):
                if not found[1] or not _is_being_written(folder / name, int(found[1])):
                    (folder / name).unlink()


def _is_being_written(draft: Path, process_id: int) -> bool:
    """Say whether the draft's writer still runs. Its number may have gone to a later process."""
    import psutil

    try:
        process = psutil.Process(process_id)
        if process.status() == psutil.STATUS_ZOMBIE:
            return False
        return process.create_time() <= draft.stat().st_mtime + _CLOCK_SLACK
    except psutil.NoSuchProcess:
        return False
    except psutil.AccessDenied:
        return True
