"""Shaped strings, put together again from the files alone."""

import json
import unicodedata

import numpy as np
import pytest
import trimesh
from judges import by_freetype, gltf_complaints, overlap, shadow
from PIL import Image

import glyphcast as gc
from glyphcast.cli.main import main

STRINGS = ["Play office", "مَرْحَبًا 12 (Zoë)", "क्षत्रिय किताब", "ที่ปู่", "שָׁלוֹם", "東京 Play"]


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lines.txt").write_text("\n".join(STRINGS), "utf-8")


def inked(layout):
    """Return the font, the glyph and the position of each glyph that draws something."""
    fonts = [layout.fonts[number] for number in layout.font_ids]
    glyphs = zip(fonts, layout.glyph_ids.tolist(), layout.positions.tolist())
    return [(font.name, glyph, place) for font, glyph, place in glyphs if font.has_ink(glyph)]


@pytest.mark.parametrize("make", [gc.atlas, gc.kit])
def test_it_holds_exactly_the_glyphs_of_each_strings_own_layout(make):
    texts = [*STRINGS, "two\nlines", "سطر\nثان طويل"]
    data = make(strings=texts, **({"size": 20} if make is gc.kit else {})).data()
    assert [string["text"] for string in data["strings"]] == texts
    pairs = set()
    for string in data["strings"]:
        layout = gc.layout(string["text"])
        expected = inked(layout)
        places = [(glyph["x"], glyph["y"]) for glyph in string["glyphs"]]
        assert np.allclose(places, [place for *_, place in expected], atol=1e-5)
        assert string["width"] == pytest.approx(layout.width, abs=1e-5)
        pairs |= {(ours["index"], *its[:2]) for ours, its in zip(string["glyphs"], expected)}
    indices = list(range(len(data["glyphs"])))
    assert sorted(index for index, *_ in pairs) == indices == [g["index"] for g in data["glyphs"]]
    assert len({pair[1:] for pair in pairs}) == len(pairs)
    assert {font["name"] for font in data["fonts"]} == {name for _, name, _ in pairs}


def test_strings_on_several_pages_equal_freetype(tmp_path):
    flags = "--type bitmap --em-pixels 100 --page-pixels 256 --strings lines.txt -o a.png"
    assert main(["atlas", *flags.split()]) == 0
    pages = sorted(tmp_path.glob("a*.png"))
    assert len(pages) > 2 and not list(tmp_path.glob("*.fnt"))
    for number, text in enumerate(STRINGS):
        ink = np.zeros((220, 1000))
        for page in pages:
            data, alpha = json.loads(page.with_suffix(".json").read_text()), Image.open(page)
            for placed in data["strings"][number]["glyphs"]:
                glyph = data["glyphs"][placed["index"]]
                left, bottom, right, top = map(int, glyph["atlasBounds"].values())
                cell = np.asarray(alpha)[::-1, :, 3][bottom:top, left:right] / 255
                x = round(20 + 100 * (placed["x"] + glyph["planeBounds"]["left"]))
                y = round(70 + 100 * (placed["y"] + glyph["planeBounds"]["bottom"]))
                ink[y : y + top - bottom, x : x + right - left] += cell
        expected = by_freetype(gc.layout(text, size=100), (1000, 220), (20, 70))
        assert overlap(ink.clip(0, 1)[::-1], expected) > 0.9, text


def test_strings_from_the_kit_alone(tmp_path):
    flags = "--size 20 --units mm --chars Pl0 --strings lines.txt -o a.glb"
    assert main(["kit", *flags.split()]) == 0
    assert gltf_complaints(tmp_path / "a.glb") == []
    data, models = json.loads((tmp_path / "a.json").read_text()), trimesh.load("a.glb").geometry
    em = data["metrics"]["emSize"]
    for string in data["strings"]:
        placed = [
            models[data["glyphs"][glyph["index"]]["model"]]
            .copy()
            .apply_translation((glyph["x"] * em, glyph["y"] * em, 0))
            for glyph in string["glyphs"]
        ]
        ours = shadow(gc.extrude(string["text"], size=20))
        theirs = shadow(trimesh.util.concatenate(placed).apply_scale(1000))
        assert ours.symmetric_difference(theirs).area < 0.002 * ours.area


@pytest.mark.parametrize("make", [gc.atlas, gc.kit])
def test_a_glyph_that_is_also_a_character_is_held_once(make):
    data = make(strings=["1ب0"], chars="012").data()
    assert [glyph.get("unicode") for glyph in data["glyphs"]] == [32, 48, 49, 50, None]
    assert {glyph["index"] for glyph in data["strings"][0]["glyphs"]} == {1, 2, 4}


@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n\r\n"), ("utf-8", "\r")]
)
def test_the_file_is_read_as_it_was_saved(encoding, ending, tmp_path):
    (tmp_path / "saved.txt").write_bytes(ending.join([*STRINGS, ""]).encode(encoding))
    options = {"type": "bitmap", "em_pixels": 8}
    saved = gc.atlas(strings=tmp_path / "saved.txt", **options)
    assert saved.data() == gc.atlas(strings=STRINGS, **options).data()


def test_a_string_keeps_its_spelling_as_a_key():
    texts = ["Zoë: ", unicodedata.normalize("NFD", "Zoë: ")]
    composed, decomposed = gc.atlas(strings=texts).data()["strings"]
    assert [composed["text"], decomposed["text"]] == texts
    assert composed["glyphs"] == decomposed["glyphs"]


def test_a_design_keeps_a_list_of_strings(tmp_path):
    gc.Design("atlas", strings=STRINGS[:2]).save("a.toml")
    assert main(["build", "a.toml", "-o", "a.png"]) == 0
    strings = json.loads((tmp_path / "a.json").read_text())["strings"]
    assert [string["text"] for string in strings] == STRINGS[:2]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"strings": []}, "no strings"),
        ({"strings": ["", " "]}, "no strings"),
        ({"strings": ["\u200b"]}, "none of the strings draws"),
        ({"strings": [1]}, "a file's path, or a list of strings"),
        ({"strings": "absent.txt"}, "cannot read 'absent.txt'"),
        ({"strings": ["a" * 1_000_001]}, "over 1,000,000 characters"),
        ({"strings": ["a", "", "é", "b龍"], "fallback": ()}, "U.9F8D.*line 4, character 2"),
    ],
)
def test_bad_strings_are_refused_with_their_cause(options, said):
    with pytest.raises(gc.GlyphcastError, match=said):
        gc.atlas(**options)


def test_the_file_of_strings_is_never_replaced(tmp_path):
    (tmp_path / "a.json").write_text("Play")
    with pytest.raises(gc.OutputError, match="an input of this job"):
        gc.atlas(strings="a.json").save("a.png", force=True)
