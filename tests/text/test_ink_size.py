"""`ink_width` and `ink_height` give lettering of an exact size."""

import numpy as np
import pytest
import trimesh
from PIL import Image

import glyphcast as gc
from glyphcast.cli.main import main

WORDS = "The quick brown fox jumps over the lazy dog"
CASES = {
    "plain": ("Olivia", {}),
    "one round letter": ("o", {"slant": 17}),
    "few facets": ("o", {"slant": 17, "quality": 6}),
    "script": ("Olivia", {"font": "Pacifico"}),
    "offset": ("AVA", {"outline_offset": 1.5}),
    "thinned": ("Hello", {"outline_offset": -0.1, "font": "Montserrat Black"}),
    "stroke": ("Wave", {"stroke": 0.8}),
    "faux styles": ("Wave", {"font": "Bebas Neue", "weight": 700, "italic": True}),
    "underline": (" in ", {"underline": True}),
    "spans": (["a", gc.Span("B", size=2, stroke=0.3), gc.Span("c", baseline_shift=3)], {}),
    "markup": ("x<sup>2</sup>", {"markup": True}),
    "wrapped": (WORDS, {"width": 90, "align": "center"}),
    "column": ("Up", {"direction": "ttb"}),
    "arabic": ("مرحبا", {"font": "Noto Sans Arabic"}),
}


def extent(result):
    return np.ptp(result.bounds, axis=0)[:2]


@pytest.mark.parametrize("case", CASES)
def test_the_ink_has_the_size(case):
    text, options = CASES[case]
    wide = gc.extrude(text, ink_width=80, **options)
    assert np.ptp(wide.vertices[:, 0]) == pytest.approx(80, rel=1e-3)
    assert extent(gc.outline(text, ink_height=25, **options))[1] == pytest.approx(25, rel=1e-3)
    both = gc.outline(text, ink_width=80, ink_height=25, **options)
    assert (extent(both) / (80, 25)).max() == pytest.approx(1, rel=1e-3)


def test_it_scales_down_too():
    assert extent(gc.outline(WORDS, ink_width=0.5))[0] == pytest.approx(0.5, rel=1e-3)


def test_a_stroke_keeps_its_width():
    outer, inner = sorted(gc.outline("I", ink_height=50, stroke=1).polygons, key=np.ptp)[::-1]
    assert np.ptp(outer[:, 1]) - np.ptp(inner[:, 1]) == pytest.approx(2, rel=1e-2)


@pytest.mark.parametrize("height", [12, 20, 31, 47, 60])
def test_wrapped_lines_stay_within_width(height):
    layout = gc.layout(WORDS, width=70, ink_height=height)
    wide, high = extent(gc.outline(layout))
    assert len(layout.line_ranges) > 1 and wide <= 70
    assert high == pytest.approx(height, rel=1e-3)


@pytest.mark.parametrize("rival", [{"size": 3}, {"cap_height": 3}, {"fit": (3, 3)}])
def test_another_size_is_refused(rival):
    with pytest.raises(gc.OptionError, match="cannot be given together"):
        gc.layout("Hi", ink_height=10, **rival)


def test_an_offset_that_leaves_no_room_is_refused():
    with pytest.raises(gc.OptionError, match="no room") as refusal:
        gc.outline("Hi", ink_height=4, outline_offset=2.5)
    assert refusal.value.option == "ink_height"


@pytest.mark.parametrize("text", ["", "  "])
def test_a_blank_text_stays_blank(text):
    assert not gc.outline(text, ink_width=10)


def test_a_default_size_gives_way():
    letters = gc.sign("Olivia", ink_width=70).parts()[-1]
    assert extent(letters)[0] == pytest.approx(70, rel=1e-3)
    columns = gc.rasterize("Olivia", ink_width=300).pixels[..., 3].any(axis=0).nonzero()[0]
    assert np.ptp(columns) == pytest.approx(300, abs=2)


@pytest.mark.parametrize("source", [["Hello"], ["--image", "bar.png"]])
def test_the_command(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    picture = Image.new("L", (90, 60), 255)
    picture.paste(0, (10, 20, 70, 40))
    picture.save("bar.png")
    assert main(["mesh", *source, "--ink-width", "64", "-o", "it.stl"]) == 0
    assert main(["mesh", *source, "--ink-width", "64", "--size", "9", "-o", "it.stl"]) == 2
    assert trimesh.load("it.stl").extents[0] == pytest.approx(64, rel=1e-3)
