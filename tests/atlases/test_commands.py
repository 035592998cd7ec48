"""What the commands for engines say, refuse and leave in the folder."""

import json
import subprocess
import sys

import pytest

import glyphcast as gc

MAKERS = [(gc.atlas, "font.png"), (gc.kit, "font.glb")]


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words):
    command = [sys.executable, "-m", "glyphcast", *words]
    return subprocess.run(command, capture_output=True, text=True)


def names_in(folder):
    return sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))


def test_an_atlas_names_the_fonts_that_drew_it(tmp_path):
    said = run("atlas", "--font", "Noto Sans Thai", "--chars", "AB", "-o", "a.png").stdout
    assert "in Noto Sans Regular instead of Noto Sans Thai Regular" in said
    assert 'face="Noto Sans" ' in (tmp_path / "a.fnt").read_text()

    gc.atlas(font="Noto Sans Thai", chars="Aก").save("b.png")
    assert 'face="Noto Sans Thai + Noto Sans" ' in (tmp_path / "b.fnt").read_text()
    assert json.loads((tmp_path / "b.json").read_text())["fonts"] == [
        {"name": "Noto Sans Thai Regular", "chars": "ก"},
        {"name": "Noto Sans Regular", "chars": "A"},
    ]


@pytest.mark.parametrize("words", [("kit", "--chars"), ("colliders",)])
def test_kits_and_colliders_say_when_a_font_stood_in(words):
    assert "in Open Sans Regular + Noto Sans Thai" in run(*words, "Aก", "-o", "a.glb").stdout
    assert "Open Sans" not in run(*words, "A", "-o", "b.glb").stdout


@pytest.mark.parametrize("make", [gc.atlas, gc.kit])
@pytest.mark.parametrize("text", ["Play مرحبا", "नमस्ते", "कि", "தமிழ் மொழி", "ᠮᠣᠩᠭᠣᠯ", "ที่ปู่"])
def test_a_text_that_needs_shaping_is_refused(make, text, tmp_path):
    (tmp_path / "lines.txt").write_text(text, "utf-8")
    with pytest.raises(gc.TextError, match=r"'lines.txt' has characters that join.* --strings"):
        make(text_file="lines.txt")
    with pytest.raises(gc.TextError, match=r"chars has characters that join.* --strings") as error:
        make(chars=text)
    assert error.value.option == "chars"


@pytest.mark.parametrize("alphabet", ["ا ب ت", "ب", "क ख ि"])
def test_such_an_alphabet_is_refused_with_spaces_too(alphabet):
    with pytest.raises(gc.TextError, match="--strings"):
        gc.atlas(chars=alphabet)


def test_a_range_gives_single_letters_of_any_script():
    assert gc.atlas(font="Noto Sans Arabic", ranges="U+0628,U+062A").chars == " بت"


@pytest.mark.parametrize(
    ("kind", "wanted"),
    [
        ("msdf", {"PixiJS": "a.xml", "three-msdf-text-utils": "a.bmfont.json"}),
        ("bitmap", {"Godot, PixiJS and other readers of BMFont": "a.fnt"}),
    ],
)
def test_an_atlas_says_which_file_each_engine_wants(kind, wanted, tmp_path):
    made = gc.atlas(type=kind, chars="A")
    lines = made.usage(made.save("a.png")[0])
    said = dict(line.removeprefix("for ").split(": ") for line in lines)
    assert said.items() >= wanted.items()
    assert set(said.values()) <= set(names_in(tmp_path))


@pytest.mark.parametrize(
    "text", ["office Zoë", "Ψυχή душа", "「東京」한글", "שלום", "გამარჯობა", "\ufee3\ufeae", "١٢٣"]
)
def test_a_text_that_needs_none_is_taken(text, tmp_path):
    (tmp_path / "lines.txt").write_text(text, "utf-8")
    assert set(gc.atlas(text_file="lines.txt", em_pixels=16).chars) == {*text, " "}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_text_file_is_read_as_it_was_saved(encoding, tmp_path):
    text = "Zoë’s café, Müller"
    (tmp_path / "lines.txt").write_bytes(f"{text}\r\n".encode(encoding))
    assert set(gc.atlas(text_file="lines.txt", em_pixels=16).chars) == set(text)


def test_an_encoding_can_be_given_and_is_named(tmp_path):
    (tmp_path / "lines.txt").write_bytes("да".encode("koi8-r"))
    said = run("kit", "--text-file", "lines.txt", "--encoding", "koi8-r", "-o", "a.glb").stdout
    assert "read as KOI8-R" in said
    assert json.loads((tmp_path / "a.json").read_text())["fonts"][0]["chars"] == "ад"
    with pytest.raises(gc.OptionError, match="encoding goes with text_file"):
        gc.kit(encoding="koi8-r")


@pytest.mark.parametrize(("make", "name"), MAKERS)
def test_someone_elses_side_file_is_replaced_only_by_force(make, name, tmp_path):
    (tmp_path / "font.json").write_text('{"mine": 1}')
    made = make(chars="A")
    with pytest.raises(gc.OutputError, match=r"font\.json"):
        made.save(name)
    assert names_in(tmp_path) == ["font.json"]
    assert sorted(map(str, made.save(name, force=True))) == names_in(tmp_path)
    make(chars="AB").save(name)  # Its own files need no force.


@pytest.mark.parametrize(("make", "name"), MAKERS)
def test_the_text_file_is_never_replaced(make, name, tmp_path):
    (tmp_path / "font.json").write_text('["Play"]')
    with pytest.raises(gc.OutputError, match="an input of this job"):
        make(text_file="font.json").save(name, force=True)
    assert (tmp_path / "font.json").read_text() == '["Play"]'


def test_a_smaller_atlas_leaves_none_of_the_larger_ones_pages(tmp_path):
    larger = gc.atlas(type="sdf", em_pixels=24, page_pixels=64)
    assert "font-2.png" in map(str, larger.save("font.png"))
    (tmp_path / "font-99.png").write_text("not ours")
    written = [path.name for path in gc.atlas(chars="A", type="bitmap").save("font.png")]
    assert names_in(tmp_path) == sorted([*written, "font-99.png"])
    assert written == ["font.png", "font.json", "font.fnt", "font.bmfont.json"]
