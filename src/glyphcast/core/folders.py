"""The user's own folders, where each system has them."""

import os
import sys
from pathlib import Path


def cache_folder() -> Path:
    """Return the folder of the font index, and of whatever else is safe to delete."""
    return _folder("GLYPHCAST_CACHE", "LOCALAPPDATA", "Caches", "XDG_CACHE_HOME", ".cache")


def data_folder() -> Path:
    """Return the folder in which the studio keeps designs and their files."""
    return _folder(
        "GLYPHCAST_DATA", "APPDATA", "Application Support", "XDG_DATA_HOME", ".local/share"
    )


def _folder(own: str, windows: str, macos: str, xdg: str, in_home: str) -> Path:
    """Return the folder that the variable `own` names, or else ours in the system's usual one."""
    home, variables = Path(os.path.expanduser("~")), os.environ
    app_data = "AppData/Local" if windows == "LOCALAPPDATA" else "AppData/Roaming"
    usual = {
        "win32": variables.get(windows) or home / app_data,
        "darwin": home / "Library" / macos,
    }.get(sys.platform, variables.get(xdg) or home / in_home)
    return Path(variables.get(own) or Path(usual, "glyphcast")).absolute()
