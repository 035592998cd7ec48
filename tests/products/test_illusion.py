"""Illusions, judged by the two shadows of their triangles."""

import subprocess

import numpy as np
import pytest
import shapely
import solidcheck
from shapely.affinity import affine_transform

import glyphcast as gc
from glyphcast.cli.main import main

BASE = 3
SUNK = 0.015  # the share of each letter that is in the base
RIGHTWARD = {"text": (1, -1), "other": (1, 1)}  # looking along (1, 1, 0) and (-1, 1, 0), Z up


def shadow(mesh, side):
    """Return what is seen above the base from one side, with its left end at x = 0."""
    across = mesh.vertices[:, :2].astype(float) @ RIGHTWARD[side] / np.sqrt(2)
    corners = np.column_stack([across, mesh.vertices[:, 2] - BASE])[mesh.faces]
    triangles = shapely.polygons(corners)
    seen = shapely.union_all(triangles[shapely.area(triangles) > 1e-6], grid_size=1e-3)
    return from_the_left(seen.buffer(0.01).buffer(-0.01))


def from_the_left(area):
    area &= shapely.box(-1e4, 0.02, 1e4, 1e4)
    return affine_transform(area, (1, 0, 0, 1, -area.bounds[0], 0))


def in_unit_box(area):
    left, bottom, right, top = area.bounds
    width, height = right - left, top - bottom
    return affine_transform(area, (1 / width, 0, 0, 1 / height, -left / width, -bottom / height))


def likeness(one, other):
    return (one & other).area / (one | other).area


def assert_one_solid(mesh):
    report = solidcheck.inspect(mesh.vertices[mesh.faces], 2000)
    assert report.solid and report.bodies == 1, report


@pytest.mark.parametrize(
    ("text", "other"), [("Grace", "Felix"), ("Jo", "Peggy"), ("Quentin", "Zoë"), ("L", "Björk")]
)
def test_each_side_shows_the_fonts_capitals_in_order_at_one_height(text, other):
    mesh = gc.illusion(text, other=other).mesh()
    assert_one_solid(mesh)
    assert mesh.bounds[0, 2] == 0
    for side, word in {"text": text, "other": other}.items():
        letters = sorted(shapely.get_parts(shadow(mesh, side)), key=lambda part: part.bounds[0])
        assert len(letters) == len(word)
        for seen, char in zip(letters, word.upper()):
            drawn = shapely.geometry.shape(gc.outline(char, font="Montserrat Bold", size=30))
            above_base = in_unit_box(drawn) & shapely.box(0, SUNK, 1, 1)
            assert likeness(in_unit_box(seen), in_unit_box(above_base)) > 0.93, char
            assert seen.bounds[3] == pytest.approx(20, abs=0.05)


@pytest.mark.parametrize(
    ("text", "other", "options"),
    [
        ("O'Neill", "Jean-Luc", {}),
        ("Jo", "William", {"font": "Open Sans", "capitals": False}),
        ("anna", "Jill", {"capitals": False}),
        ("Ivy", "Sue", {"font": "Pacifico"}),
        ("نور", "さくら", {}),
        ("प्रिया", "Юля", {"font": "Lato Hairline"}),
    ],
)
def test_both_shadows_are_whole_and_nothing_floats(text, other, options):
    piece = gc.illusion(text, other=other, **options)
    assert_one_solid(piece.mesh())
    for side, word in zip(RIGHTWARD, piece.words):
        wanted = from_the_left(shapely.geometry.shape(word))
        assert likeness(shadow(piece.mesh(), side), wanted) > 0.99


def test_a_mark_keeps_clear_of_its_letter_but_for_a_small_strut():
    seen = shadow(gc.illusion("É", other="O").mesh(), "text")
    levels = [shapely.LineString([(-1, y), (99, y)]) for y in np.arange(14, 18, 0.1)]
    assert 1.1 < shapely.length(shapely.intersection(levels, seen)).min() < 1.8


def test_a_hairline_is_made_bolder():
    seen = shadow(gc.illusion("H", font="Lato Hairline").mesh(), "text")
    assert seen.buffer(-0.39).area > 0


@pytest.mark.parametrize(
    ("typed", "meant", "options"),
    [("Ζωή", "ΖΩΗ", {}), ("Ali", "ALİ", {"language": "tr"}), (" a\nb ", "A B", {})],
)
def test_capitals_are_those_of_the_language(typed, meant, options):
    assert gc.illusion(typed, **options).layouts[0].text == meant


def test_a_shape_can_be_one_of_the_words():
    seen = shadow(gc.illusion("I", other=gc.Shape.circle(5)).mesh(), "other")
    assert seen.area == pytest.approx(np.pi * 10**2, rel=0.03)


@pytest.mark.parametrize(
    ("text", "other", "words"),
    [("A", " ", "draws nothing"), ("", "A", "draws nothing"), ("A" * 61, "B", "at most 60")],
)
def test_bad_words_are_refused(text, other, words):
    with pytest.raises(gc.GlyphcastError, match=words):
        gc.illusion(text, other=other)


def test_the_report_mends_letters_that_are_too_small():
    finding, *_ = gc.illusion("Amy", other="Ben", cap_height=1.5).report()
    mended = gc.illusion("Amy", other="Ben", **{"cap_height": 1.5} | finding.fix)
    assert finding.kind not in [other.kind for other in mended.report()]


def test_the_base_and_the_letters_are_a_filament_each():
    piece = gc.illusion("Eva", other="Sol")
    base, letters = piece.parts()
    assert base.bounds[1, 2] == letters.bounds[0, 2] == BASE
    assert base.volume + letters.volume == pytest.approx(piece.mesh().volume, rel=1e-4)
    for part in (base, letters):
        assert solidcheck.inspect(part.vertices[part.faces], 2000).solid


def test_prusaslicer_slices_the_commands_file(tmp_path):
    model, code = tmp_path / "it.3mf", tmp_path / "it.gcode"
    assert main(["illusion", "Hi", "--other", "É", "--cap-height", "10", "-o", str(model)]) == 0
    slicing = ["prusa-slicer", "-g", "--nozzle-diameter", "0.4,0.4", "-o", code, model]
    subprocess.run(slicing, check=True, capture_output=True)
    heights = [float(line[3:]) for line in code.read_text().splitlines() if line.startswith(";Z:")]
    assert max(heights) == pytest.approx(BASE + 10, abs=0.3)
