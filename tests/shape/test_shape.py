"""Shapes as users make, draw, save and misuse them."""

import math
import pickle
from types import SimpleNamespace
from xml.etree import ElementTree

import ezdxf
import numpy as np
import pytest
import shapely
from fontTools.pens.areaPen import AreaPen
from fontTools.pens.recordingPen import RecordingPen
from PIL import Image, ImageDraw
from shapely.geometry import shape as geometry_of

import glyphcast as gc
from glyphcast import Shape

SQUARE = [(0, 0), (10, 0), (10, 10), (0, 10)]
RED, BLUE = gc.Color(1, 0, 0), gc.Color(0, 0, 1)


def drawn(shape):
    """Return the verbs that a pen is given, and the exact area of its curves."""
    recording, area = RecordingPen(), AreaPen()
    shape.draw(recording)
    recording.replay(area)
    return [verb for verb, _ in recording.value], area.value


def two_colours():
    square = Shape.rectangle(10, 10)
    return square.painted("red") + square.moved(10).painted("blue")


def test_rings_fill_by_the_non_zero_rule():
    inner = np.array(SQUARE) / 2 + 1
    assert Shape(SQUARE).area == Shape([SQUARE, inner]).area == 100
    assert Shape([SQUARE, inner[::-1]]).area == 75
    assert Shape([(0, 0), (2, 2), (2, 0), (0, 2)]).area == pytest.approx(2)


def test_a_matplotlib_path_keeps_its_curves():
    arch = SimpleNamespace(vertices=[(0, 0), (5, 10), (10, 0), (math.nan, 0)], codes=[1, 3, 3, 79])
    verbs, area = drawn(Shape(arch))
    assert verbs.count("curveTo") == 1
    assert area == pytest.approx(100 / 3)


@pytest.mark.parametrize("diameter", [1, 30, 1000])
def test_circles_are_round_however_they_got_their_size(diameter):
    small = Shape.circle(0.5).moved(3).rotated(40).mirrored()
    for disc in (Shape.circle(diameter), small.scaled(2 * diameter), small.fitted(diameter)):
        edge = geometry_of(disc).boundary
        assert len(disc.polygons[0]) >= 64
        assert edge.distance(edge.centroid) == pytest.approx(diameter / 2, abs=0.015)


def test_curves_survive_booleans_and_transforms():
    half = Shape.circle(10) & Shape.rectangle(20, 20).moved(10)
    verbs, area = drawn(half.rotated(33).mirrored().moved(4, 5))
    assert verbs.count("curveTo") == 4
    assert area == pytest.approx(math.pi * 12.5, rel=1e-5)
    lens = Shape.circle(2) & Shape.circle(2).moved(1)
    exact = 2 * math.pi / 3 - math.sqrt(3) / 2
    assert lens.scaled(100).area == pytest.approx(exact * 1e4, rel=4e-4)


def test_an_offset_is_drawn_with_few_curves_and_a_polygon_with_none():
    verbs, area = drawn(Shape(SQUARE).offset(3))
    assert verbs.count("curveTo") in (4, 5)
    assert area == pytest.approx(220 + 9 * math.pi, rel=5e-4)
    many_sides = Shape(shapely.Point(0, 0).buffer(1)).scaled(100)
    assert len(many_sides.polygons[0]) == 64
    assert "curveTo" not in drawn(many_sides)[0]


def test_text_is_drawn_with_its_fonts_curves():
    small, large = gc.outline("Og&", size=1), gc.outline("Og&", size=500, quality=256)
    verbs, area = drawn(pickle.loads(pickle.dumps(small)))
    assert len(verbs) < sum(map(len, small.polygons)) / 2
    assert area * 500**2 == pytest.approx(large.area, rel=1e-3)
    edges = geometry_of(small.scaled(500)).boundary, geometry_of(large).boundary
    assert shapely.hausdorff_distance(*edges) < 0.1
    assert small.scaled(500).em == 500


def test_fitted_and_beside():
    shape = Shape.rectangle(4, 2, radius=5)
    assert np.ptp(shape.fitted(100, 10).bounds, axis=0) == pytest.approx((20, 10), rel=1e-4)
    assert shape.beside(Shape(SQUARE), "left", 1).bounds.ravel() == pytest.approx((-5, 4, -1, 6))
    assert shape.beside(Shape(SQUARE), "top").bounds.ravel() == pytest.approx((3, 10, 7, 12))


def test_new_area_takes_the_nearest_colour():
    red, blue = two_colours().offset(2, join="miter").by_color()
    assert (red.colors, blue.colors) == ((RED,), (BLUE,))
    assert red.bounds.ravel() == pytest.approx((-7, -7, 5, 7), abs=0.05)
    assert blue.area == pytest.approx(12 * 14, rel=0.01)


def test_touching_coloured_letters_tile_their_silhouette():
    spans = [gc.Span("O", color="red"), gc.Span("O", color="blue")]
    shape = gc.outline(spans, size=20, letter_spacing=-0.3)
    assert shape.colors == (RED, BLUE)
    assert shape.bodies == 1
    assert sum(patch.area for patch in shape.by_color()) == pytest.approx(shape.area)


def test_a_shape_is_extruded_as_text_is():
    shape = two_colours() + Shape.circle(6).moved(30)
    mesh = gc.extrude(shape, depth=2)
    assert mesh.volume == pytest.approx(2 * shape.area, rel=2e-3)
    assert {material.color for material in mesh.materials} == {RED, BLUE, None}
    assert len(gc.letters(shape, depth=2)) == 2


def test_load_reads_an_svg_in_millimetres_and_traces_a_picture(tmp_path):
    (tmp_path / "a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="40mm" height="20mm" viewBox="0 0 4 2">'
        '<circle cx="1" cy="1" r="1"/><path d="M2,2h2v-2z"/></svg>'
    )
    shape = Shape.load(tmp_path / "a.svg")
    assert shape.bounds.ravel() == pytest.approx((-20, -10, 20, 10), abs=0.01)
    assert shape.area == pytest.approx(100 * math.pi + 200, rel=1e-3)
    assert geometry_of(shape).contains(shapely.Point(10, -9))
    picture = Image.new("L", (200, 100), 255)
    ImageDraw.Draw(picture).rectangle((20, 20, 179, 59), 0)
    picture.save(tmp_path / "a.png")
    traced = Shape.load(tmp_path / "a.png", height=5)
    assert traced.bounds.ravel() == pytest.approx((-10, -2.5, 10, 2.5), abs=0.1)


def test_a_drawing_saves_its_layers(tmp_path):
    inset = gc.Drawing.Inset(np.zeros((2, 2, 4), np.uint8), [(0, 0), (1, 1)])
    drawing = gc.Drawing({"cut": two_colours(), '<a "b">': [[(0, 0), (20, 0)]], "photo": inset})
    assert drawing.bounds.tolist() == [[-5, -5], [20, 5]]
    groups = ElementTree.parse(drawing.save(tmp_path / "a.svg", laser=False)[0]).getroot()
    assert [group.get("id") for group in groups] == list(drawing)
    assert [path.get("fill") for path in groups[0]] == ["#FF0000", "#0000FF"]
    line, cut = ezdxf.readfile(drawing.save(tmp_path / "a.dxf")[0]).modelspace()
    assert (cut.dxf.layer, cut.is_closed, line.is_closed) == ("cut", True, False)


def test_an_empty_shape_computes_but_is_not_saved(tmp_path):
    empty = Shape.circle(2).painted("red").offset(-5)
    assert not empty
    assert (empty.area, empty.bodies, empty.split(), empty.colors) == (0, 0, [], ())
    assert not empty.filled().hull().joined(1).fitted(3).scaled(9).stroke(1).simplified(1)
    assert drawn(empty) == ([], 0)
    assert sum([empty, Shape(SQUARE)]).area == 100
    with pytest.raises(gc.OutputError, match="nothing to write"):
        empty.save(tmp_path / "a.svg")


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Shape([(0, 0), (1, math.nan), (1, 1)]),
        lambda: Shape([(0, 0), (1e300, 0), (1, 1)]),
        lambda: Shape([(0, 0, 0), (1, 0, 0), (1, 1, 0)]),
        lambda: Shape("Hello"),
        lambda: Shape(None),
        lambda: Shape(shapely.LineString(SQUARE)),
        lambda: Shape(SQUARE) + "text",
        lambda: Shape(SQUARE) - 3,
        lambda: "text" + Shape(SQUARE),
        lambda: Shape.load("missing.svg"),
        lambda: gc.Drawing({"cut": "text"}),
    ],
)
def test_a_bad_source_is_a_shape_error(mistake):
    with pytest.raises(gc.ShapeError):
        mistake()


@pytest.mark.parametrize(
    ("option", "mistake"),
    [
        ("diameter", lambda: Shape.circle(0)),
        ("distance", lambda: Shape(SQUARE).offset(math.inf)),
        ("join", lambda: Shape(SQUARE).offset(1, "pointy")),
        ("factor", lambda: Shape(SQUARE).scaled(1e9)),
        ("width", lambda: Shape(SQUARE).fitted()),
        ("side", lambda: Shape(SQUARE).beside(Shape(SQUARE), "under")),
        ("color", lambda: Shape(SQUARE).painted("bleu")),
    ],
)
def test_a_bad_value_names_its_option(option, mistake):
    with pytest.raises(gc.OptionError) as caught:
        mistake()
    assert caught.value.option == option
