"""A sample of tools/sweep.py, which takes every glyph."""

import numpy as np
import pytest
import sweep
from judges import triangles

import glyphcast as gc


@pytest.mark.parametrize("name", sweep.FONTS)
def test_glyphs_are_solid_and_match_freetype(name):
    count = sweep.opened(name)[0].glyph_count
    sample = np.random.default_rng(0).choice(count, sweep.SHEET, replace=False)
    assert sweep.faults(name, sample.tolist()) == []


@pytest.mark.parametrize("name", sweep.FONTS)
def test_balloons_and_tubes_are_solid_and_lie_on_the_ink(name):
    count = sweep.opened(name)[0].glyph_count
    sample = np.random.default_rng(0).choice(count, 1)
    assert sweep.swollen_faults(name, sample.tolist()) == []


@pytest.mark.parametrize(
    ("drawn", "expected", "wrong"), [("i", "i", []), ("ı", "i", [0]), ("b", "d", [0])]
)
def test_the_judge_of_tubes_sees_a_lost_dot_and_a_mirrored_letter(drawn, expected, wrong):
    font, face = sweep.opened("Open Sans")
    sheet, pens, edges = sweep.rendered(face, [font.glyph_id(expected)])
    points = gc.extrude(drawn, font=font, size=sweep.PIXELS, tube=10).vertices[:, :2] + pens[0]
    assert sweep.strays(points, sheet, edges, 8) == wrong


@pytest.mark.parametrize(
    ("drawn", "expected", "wrong"), [("i", "i", []), ("ı", "i", [0]), ("b", "d", [0])]
)
def test_the_judge_sees_a_lost_dot_and_a_mirrored_letter(drawn, expected, wrong):
    font, face = sweep.opened("Lato Hairline")
    sheet, pens, edges = sweep.rendered(face, [font.glyph_id(expected)])
    placed = triangles(gc.extrude(drawn, font=font, size=sweep.PIXELS)) + np.append(pens[0], 0)
    sheet = np.pad(sheet, ((0, 50), (0, 50)))
    assert sweep.mismatches(placed, sheet, edges) == wrong
