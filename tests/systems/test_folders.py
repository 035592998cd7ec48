"""Fonts are found, and our own files are kept, where each system has them."""

import os
import sys
from pathlib import Path

import pytest
from judges import box, font_builder, saved

from glyphcast.core.folders import cache_folder, data_folder
from glyphcast.font.index import font_folders, installed_faces


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A new user's home, with no variable that names another folder."""
    for name in list(os.environ):
        if name.startswith(("GLYPHCAST_", "XDG_")) or name.endswith("APPDATA"):
            monkeypatch.delenv(name)
    home = tmp_path / "Zoë Ng"
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    monkeypatch.setenv("WINDIR", str(home / "Windows"))
    return home


@pytest.mark.parametrize(
    ("system", "cache", "data"),
    [
        ("win32", "AppData/Local", "AppData/Roaming"),
        ("darwin", "Library/Caches", "Library/Application Support"),
        ("linux", ".cache", ".local/share"),
    ],
)
def test_our_folders_are_in_the_usual_ones(system, cache, data, home, monkeypatch):
    monkeypatch.setattr(sys, "platform", system)
    assert cache_folder() == home / cache / "glyphcast"
    assert data_folder() == home / data / "glyphcast"


def test_a_roaming_profile_is_followed(home, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setenv("APPDATA", str(home / "On the server"))
    assert data_folder() == home / "On the server/glyphcast"


@pytest.mark.parametrize(
    ("system", "place"),
    [
        ("win32", "Windows/Fonts/MADE.TTF"),
        ("win32", "AppData/Local/Microsoft/Windows/Fonts/made.ttf"),
        ("darwin", "Library/Fonts/Family/made.otf"),
    ],
)
def test_a_font_that_the_user_installed_is_found(system, place, home, monkeypatch):
    file = home / place
    file.parent.mkdir(parents=True)
    file.write_bytes(saved(font_builder({"A": [box(0, 0, 500, 500)]})))
    file.with_name(f"._{file.name}").write_bytes(b"\0\5\x16\7")  # as macOS leaves on other disks
    monkeypatch.setattr(sys, "platform", system)
    assert [Path(face.path) for face in installed_faces() if face.family == "Made"] == [file]


def test_the_users_fonts_come_before_those_of_macos(home, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    systems = [Path(os.path.abspath(f"{root}/Library/Fonts")) for root in ("", "/System")]
    assert font_folders()[:3] == [home / "Library/Fonts", *systems]
