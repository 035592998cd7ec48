import shutil
import sys
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from judges import ROBOTO, box, font_builder, installed

import glyphcast as gc
from glyphcast.font import index

LATO = installed("Lato").path


@pytest.mark.parametrize(
    ("family", "style", "name"),
    [
        ("Liberation Sans", {}, "Liberation Sans Regular"),
        ("liberation-sans", {"weight": 700, "italic": True}, "Liberation Sans Bold Italic"),
        ("DejaVu Sans", {"weight": 800}, "DejaVu Sans Bold"),
        ("Liberation\xa0Sans", {}, "Liberation Sans Regular"),
        ("Lato", {}, "Lato Regular"),
        ("Dancing Script Bold", {}, "Dancing Script Bold"),
        ("Noto Sans CJK KR", {"weight": 700}, "Noto Sans CJK KR Bold"),
        ("Inter Black", {}, "Inter Black"),
        ("IPAゴシック", {}, "IPAGothic Regular"),
    ],
)
def test_find(family, style, name):
    assert gc.Font.find(family, **style).name == name


def test_an_unknown_family_is_none():
    assert gc.Font.find("No Such Font") is None


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A machine whose only fonts are those in tmp_path/fonts."""
    (tmp_path / "fonts").mkdir()
    monkeypatch.setenv("GLYPHCAST_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(index, "font_folders", lambda: [tmp_path / "fonts"])
    return tmp_path


def install(folder, family):
    folder.mkdir(parents=True, exist_ok=True)
    font_builder({"a": [box(0, 0, 9, 9)]}, family=family).save(folder / f"{family}.TTF")


def test_a_variable_file_opens_at_its_default_and_its_family_at_regular(home):
    font = TTFont(ROBOTO)
    (weight,) = (axis for axis in font["fvar"].axes if axis.axisTag == "wght")
    weight.defaultValue, font.flavor = 100, None
    font.save(home / "fonts/thin.ttf")
    assert gc.Font.load(home / "fonts/thin.ttf").weight == 100
    assert (gc.Font.find("Roboto").weight, gc.Font.find("Roboto", 650).weight) == (400, 650)


def test_the_index_is_kept_and_follows_the_folders(home, monkeypatch):
    read, real = [], index._read_faces
    monkeypatch.setattr(index, "_read_faces", lambda path: read.append(path) or real(path))
    install(home / "fonts/deep", "One")
    (home / "fonts/junk.otf").write_text("not a font")
    (home / "fonts/deep/loop").symlink_to(home / "fonts")
    assert gc.Font.find("One") and gc.Font.find("One") and len(read) == 2
    install(home / "fonts", "Two")
    assert gc.Font.find("Two") and len(read) == 3
    shutil.rmtree(home / "fonts/deep")
    assert [face.family for face in gc.fonts()] == ["Two"]


@pytest.mark.parametrize("damage", [b"", b"{", b"[1]", b'{"a": [1, [[2]]]}'])
def test_a_damaged_index_is_made_again(home, damage):
    install(home / "fonts", "One")
    assert gc.Font.find("One")
    (path,) = (home / "cache").iterdir()
    path.write_bytes(damage)
    assert gc.Font.find("One") and b"One" in path.read_bytes()


def test_fonts_are_found_with_nowhere_to_keep_the_index(home):
    install(home / "fonts", "One")
    (home / "cache").write_text("a file where the folder should be")
    assert gc.Font.find("One")


@pytest.mark.parametrize(
    ("platform", "folder"),
    [
        ("linux", ".local/share/fonts"),
        ("linux", ".fonts"),
        ("darwin", "Library/Fonts"),
        ("win32", "local/Microsoft/Windows/Fonts"),
        ("win32", "windows/Fonts"),
    ],
)
def test_each_systems_folders(platform, folder, tmp_path, monkeypatch):
    for name, value in {"HOME": "", "LOCALAPPDATA": "local", "WINDIR": "windows"}.items():
        monkeypatch.setenv(name, str(tmp_path / value))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setattr(sys, "platform", platform)
    assert tmp_path / folder in index.font_folders()


def test_fonts_lists_by_pattern():
    assert {face.style for face in gc.fonts("dancing")} == {"Regular", "Bold"}
    assert [face.path for face in gc.fonts("danc*bold")] == [installed("Dancing Script Bold").path]


def test_a_damaged_font_spoils_no_other(home):
    install(home / "fonts", "One")
    data = Path(LATO).read_bytes()
    (home / "fonts/bad.ttf").write_bytes(data.replace(b"latn", b"l\xfftn"))
    assert [face.family for face in gc.fonts()] == ["One"]
    with pytest.raises(gc.FontError, match="damaged"):
        gc.layout("a", font=home / "fonts/bad.ttf", features={"abcd": 1})
