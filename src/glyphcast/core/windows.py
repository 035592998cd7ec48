"""What Windows asks of files and other systems do not: plain names, and no other user."""

import os
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(COM|LPT)[1-9¹²³]) *(\..*)?", re.I | re.S)
_FORBIDDEN = re.compile(r'[<>:"|?*\x00-\x1f]')
# Seconds between tries. A virus scanner, or a thread that reads the file, soon lets go of it.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
_ACCESS_DENIED, _SHARING_VIOLATION = 5, 32


def is_running() -> bool:
    """Return whether this system is Windows."""
    return sys.platform == "win32"


def not_a_device(name: str) -> str:
    """Return a file's name, changed if Windows would take it for a device, as it does aux.stl."""
    return f"_{name}" if _DEVICE.fullmatch(name) else name


def obstacle_to_writing(path: Path) -> str | None:
    """Return why Windows would not write this file, with the remedy. Elsewhere, return None."""
    if not is_running():
        return None
    if forbidden := _FORBIDDEN.search(path.name):
        return f"Windows allows no {forbidden[0]!r} in a file's name. Choose another"
    if device := _DEVICE.fullmatch(path.name):
        return f"Windows keeps the name {device[1]!r} for a device. Choose another"
    try:
        # This changes nothing, but it fails as replacing the file would.
        file = os.path.realpath(path)
        patiently(lambda: os.replace(file, file))
    except OSError as error:
        if getattr(error, "winerror", None) == _SHARING_VIOLATION:
            return "another program has it open. Close it there, or choose another name"
    return None


def patiently(change: Callable[[], object]) -> None:
    """Move or remove a file. Windows refuses while it is open, so try again for about a second."""
    for pause in _PAUSES:
        try:
            change()
            return
        except OSError as error:
            if getattr(error, "winerror", None) not in (_ACCESS_DENIED, _SHARING_VIOLATION):
                raise
        time.sleep(pause)
    change()
