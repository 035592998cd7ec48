"""How to install what pip cannot, in the words of the user's own system."""

import sys
from contextlib import suppress
from typing import Literal

Need = Literal["opengl", "llvm", "mitsuba", "liblouis"]

# For each family of Linux: its installer, and the packages that meet each need.
_LINUX: dict[str, tuple[str, dict[Need, str]]] = {
    "debian": (
        "apt install",
        {
            "opengl": "libegl1 libgl1 libgl1-mesa-dri",
            "llvm": "llvm",
            "mitsuba": "libatomic1",
            "liblouis": "liblouis-bin liblouis-data",
        },
    ),
    "fedora": (
        "dnf install",
        {
            "opengl": "mesa-libEGL mesa-libGL mesa-dri-drivers",
            "llvm": "llvm-libs",
            "mitsuba": "libatomic",
            "liblouis": "liblouis-utils",
        },
    ),
    "arch": (
        "pacman -S",
        {"opengl": "mesa", "llvm": "llvm-libs", "mitsuba": "gcc-libs", "liblouis": "liblouis"},
    ),
}
_OTHER_UNIX: dict[Need, str] = {
    "opengl": "Install Mesa, with its EGL and GL libraries, from your system's packages.",
    "llvm": "Install LLVM from your system's packages.",
    "mitsuba": "Install libatomic from your system's packages.",
    "liblouis": "Install liblouis, with its program lou_translate, from your system's packages.",
}
_WINDOWS: dict[Need, str] = {
    "opengl": "On Windows, install the driver of your graphics card from its maker.",
    "llvm": "On Windows, run: winget install LLVM.LLVM, and add its bin folder to PATH.",
    "mitsuba": "On Windows, run: winget install Microsoft.VCRedist.2015+.x64",
    "liblouis": (
        "On Windows, get it from https://liblouis.io/downloads, and add its bin folder to PATH."
    ),
}
_MACOS: dict[Need, str] = {
    "opengl": "On macOS, run this while you are logged in at the desktop.",
    "llvm": "On macOS, run: brew install llvm",
    "mitsuba": "On macOS, run: pip install --force-reinstall mitsuba",
    "liblouis": "On macOS, run: brew install liblouis",
}


def how_to_install(need: Need) -> str:
    """Return a sentence that says how to meet a need on this system, and on no other."""
    if advice := {"win32": _WINDOWS, "darwin": _MACOS}.get(sys.platform):
        return advice[need]
    release = _linux_release()
    for family in f"{release.get('ID', '')} {release.get('ID_LIKE', '')}".split():
        if family in _LINUX:
            installer, packages = _LINUX[family]
            return f"On {release['NAME']}, run: sudo {installer} {packages[need]}"
    return _OTHER_UNIX[need]


def _linux_release() -> dict[str, str]:
    import platform  # Only an error needs it.

    with suppress(OSError):
        return platform.freedesktop_os_release()
    return {}
