import shutil
from pathlib import Path

import numpy as np
import pytest
import trimesh
from judges import ROBOTO
from PIL import Image

import glyphcast as gc
from glyphcast.cli.main import main

FIXTURES = Path(__file__).with_name("fixtures")
COMMANDS = {
    "a.glb": [
        "mesh",
        r'"Hi"\n<you>',
        "--font",
        "in/font.woff2",
        "--variation",
        "wght=650",
        "--letters",
        "--path",
        "in/tag.svg",
        "--fit",
        "9x9",
    ],
    "b.stl": ["mesh", "--image", "in/dot.png", "--size", "9", "--bevel", "0.3", "--arc", "20"],
    "c.3mf": [
        "sign",
        "Zoë 世",
        "--plate",
        "in/tag.svg",
        "--fallback",
        "in/font.woff2",
        "--magnet",
        "6x2",
        "--no-kerning",
    ],
    "d.png": [
        "logo",
        "--top",
        "A",
        "--center",
        "in/dot.png",
        "--pixels",
        "60x60",
        "--color",
        "#f008",
    ],
    "e.stl": ["emboss", "Hi", "--onto", "in/box.stl", "--toward", "-1,0,0", "--size", "4"],
}


@pytest.mark.parametrize("output", COMMANDS)
def test_a_saved_design_repeats_the_command_wherever_it_is_moved(output, tmp_path, monkeypatch):
    (tmp_path / "old/in").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "old")
    shutil.copy(ROBOTO, "in/font.woff2")
    shutil.copy(FIXTURES / "tag.svg", "in")
    Image.fromarray(np.pad(np.zeros((9, 9), np.uint8), 9, constant_values=255)).save("in/dot.png")
    trimesh.creation.box((9, 9, 9)).export("in/box.stl")
    assert main([*COMMANDS[output], "-o", f"../{output}", "--save-design", "in/design.toml"]) == 0

    monkeypatch.chdir(tmp_path)
    Path("old").rename("new")
    assert main(["build", "new/in/design.toml", "-o", f"new/{output}"]) == 0
    assert Path(output).read_bytes() == Path("new", output).read_bytes()


def test_a_version_1_file_opens_whole(tmp_path):
    gc.build(FIXTURES / "version-1.toml", tmp_path / "a.3mf")
    options = {
        "plate": FIXTURES / "tag.svg",
        "plate_width": 60,
        "style": "inlay",
        "hole": 4,
        "color": "gold",
    }
    gc.sign(
        "Zoë\nKeys", font="Open Sans", size=12, kerning=False, features={"liga": 0}, **options
    ).save(tmp_path / "b.3mf")
    assert (tmp_path / "a.3mf").read_bytes() == (tmp_path / "b.3mf").read_bytes()


def test_a_file_as_people_type_it(tmp_path):
    typed = '\ufeffVersion = 1\r\nmake = "Sign"\r\n\r\ntext = "a"\r\n'
    typed += 'Plate-Width = "70"\r\nmagnet = "6x2"\r\n'
    (tmp_path / "a.toml").write_bytes(typed.encode())
    assert gc.Design.load(tmp_path / "a.toml").options == {"plate_width": 70, "magnet": [6, 2]}


def test_a_file_pasted_from_a_chat_or_a_word_processor(tmp_path):
    typed = '```toml\nversion = "1"\nmake\xa0=\xa0“sign”\ntext = “Al “Bud” Ng”\n```\n'
    (tmp_path / "a.toml").write_bytes(typed.encode())
    assert gc.Design.load(tmp_path / "a.toml").text == "Al “Bud” Ng"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "utf-8-sig"])
def test_design_and_text_files_as_windows_saves_them(encoding, tmp_path):
    typed = 'version = 1\r\nmake = "sign"\r\ntext = "Zoë Müller"\r\n'
    (tmp_path / "a.toml").write_bytes(typed.encode(encoding))
    assert gc.Design.load(tmp_path / "a.toml").text == "Zoë Müller"

    (tmp_path / "a.txt").write_bytes("Zoë Müller\r\n".encode(encoding))
    flags = ["--text-file", str(tmp_path / "a.txt"), "--save-design", str(tmp_path / "b.toml")]
    assert main(["sign", *flags]) == 0
    assert gc.Design.load(tmp_path / "b.toml").text == "Zoë Müller"


def test_a_font_named_in_markup_moves_with_the_design(tmp_path, monkeypatch):
    (tmp_path / "old/A & B").mkdir(parents=True)
    (tmp_path / "old/designs").mkdir()
    monkeypatch.chdir(tmp_path / "old")
    shutil.copy(ROBOTO, "A & B/font.woff2")
    text = """font="a.ttf" <span size='9' font='A &amp; B/font.woff2'>Al</span>"""
    design = gc.Design("mesh", text, markup=True)
    gc.build(design, "../before.stl")
    design.save("designs/a.toml")

    monkeypatch.chdir(tmp_path)
    Path("old").rename("new")
    gc.build("new/designs/a.toml", "after.stl")
    assert Path("after.stl").read_bytes() == Path("before.stl").read_bytes()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('version = 1\nmake = "sign"\nmargn = 2', "Did you mean 'margin'"),
        ('version = 3\nmake = "sign"\nnovelty = 2', "it is version 3, and this glyphcast reads 2"),
        ('version = 1\nmake = "sign"\nformat = "stl"', "Begin the file with version = 2"),
        ('version = 2\nmake = "sign"\nformat = "step"', "format must be one of stl"),
        ('version = 2\nmake = "sign"\npicture = "a.png"', r"Write \[picture\]"),
        ('version = 2\nmake = "sign"\n[picture]\npixel = "9x9"', "Did you mean 'pixels'"),
        ('version = 2\nmake = "sign"\n[batch]\nrows = ["Al"]', "rows must be a table"),
        ('version = 2\nmake = "sign"\n[batch]\npack = 3', "pack must be a width and a height"),
        ('version = 2\nmake = "sign"\n[files]\na = 3', r"each line under \[files\]"),
        ('version = 2\nmake = "sign"\n[files]\ncolor = "red"', "Move it above"),
        ('make = "sign"', "begins with version = 1"),
        ('version = 1\nmake = "sing"', "Did you mean 'sign'"),
        ('version = 1\nmake = "sign"\nsize = -1', "size must be"),
        ('version = 1\nmake = "sign"\ntext = 7', "a string, in quotes"),
        ("version = 1\nmake = sign", "not TOML.*line 2"),
        ('version = 1\nmake = "sign"\nfont = "C:\\Users\\a.ttf"', "In a path, write /"),
        ("", "begins with version = 1"),
    ],
)
def test_bad_files(content, message, tmp_path):
    (tmp_path / "a.toml").write_text(content)
    with pytest.raises(gc.DesignError, match=message):
        gc.Design.load(tmp_path / "a.toml")


def test_what_a_file_cannot_hold_is_refused(tmp_path):
    with pytest.raises(gc.DesignError, match="holds only"):
        gc.Design("mesh", "a", font=gc.Font.default()).save(tmp_path / "a.toml")
    assert not list(tmp_path.iterdir())
