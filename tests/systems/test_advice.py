"""Advice on what to install names the user's own system, and no other."""

import platform
import re
import sys
from pathlib import Path
from typing import get_args

import pytest

import glyphcast as gc
from glyphcast.core.installing import Need, how_to_install

SYSTEMS = {
    "Windows": ("win32", None, "On Windows"),
    "macOS": ("darwin", None, "On macOS"),
    "Mint": ("linux", {"NAME": "Mint", "ID": "linuxmint", "ID_LIKE": "ubuntu debian"}, "sudo apt"),
    "Rocky": ("linux", {"NAME": "Rocky", "ID": "rocky", "ID_LIKE": "rhel fedora"}, "sudo dnf"),
    "Arch": ("linux", {"NAME": "Arch Linux", "ID": "arch"}, "sudo pacman"),
    "other": ("freebsd14", None, "your system's packages"),
}


@pytest.mark.parametrize("system", SYSTEMS)
def test_advice_is_for_this_system_alone(system, monkeypatch):
    name, release, own = SYSTEMS[system]

    def os_release():
        if release is None:
            raise FileNotFoundError
        return release

    translate = gc.Braille.translate
    monkeypatch.setattr("shutil.which", lambda _: None)
    monkeypatch.setattr(platform, "freedesktop_os_release", os_release)
    monkeypatch.setattr(sys, "platform", name)
    with pytest.raises(gc.MissingError, match="liblouis") as refusal:
        translate(f"exit {system}")
    for message in (str(refusal.value), *map(how_to_install, get_args(Need))):
        assert [words for *_, words in SYSTEMS.values() if words in message] == [own]


def test_no_other_message_names_an_installer():
    installer = re.compile(r"\b(apt|apt-get|brew|dnf|winget) install\b")
    sources = Path(gc.__file__).parent.rglob("*.py")
    naming = [path.name for path in sources if installer.search(path.read_text("utf-8"))]
    assert naming == ["installing.py"]
