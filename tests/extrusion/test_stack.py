"""Layers of shapes, judged by solidcheck and by the volumes that shapely works out."""

import pickle
import random
import re
import subprocess

import numpy as np
import pytest
import shapely
from judges import solid

import glyphcast as gc

S = gc.Shape
COLORS = ["navy", "gold", "white"]


def area_of(shape):
    return shapely.geometry.shape(shape)


def random_shape(pick):
    """Whole-numbered boxes, which share many edges and corners, or something with curves."""
    if pick.random() < 0.6:
        boxes = [
            shapely.box(x, y, x + pick.randint(1, 4), y + pick.randint(1, 4))
            for x, y in ((pick.randint(0, 5), pick.randint(0, 5)) for _ in range(4))
        ]
        return S(shapely.union_all(boxes))
    if pick.random() < 0.5:
        return S.circle(pick.uniform(2, 9)).moved(pick.uniform(0, 8), pick.uniform(0, 8))
    return gc.outline(pick.choice(["Ag", "&8", "Oi"]), size=9).rotated(pick.choice([0, 17]))


@pytest.mark.parametrize("seed", range(60))
def test_any_layers_are_a_solid_and_so_is_each_colour(seed):
    pick = random.Random(seed)
    layers = [(random_shape(pick), pick.choice([0.5, 1, 2]), pick.choice(COLORS)) for _ in range(4)]
    mesh = gc.stack(*layers)
    report = solid(mesh, 3000)
    assert mesh.bodies == len(mesh.split()) <= report.bodies  # which counts cavities too
    assert report.volume == pytest.approx(sum(area_of(s).area * t for s, t, _ in layers), 2e-3)
    assert len(mesh.parts()) == len({color for *_, color in layers})
    for part in mesh.parts():
        own = [(s, t) for s, t, c in layers if s.painted(c).colors[0] == part.materials[0].color]
        expected = sum(area_of(shape).area * thickness for shape, thickness in own)
        assert solid(part, 3000).volume == pytest.approx(expected, 2e-3)


def test_a_layer_that_only_meets_the_one_below_along_an_edge_is_joined_to_it():
    mesh = gc.stack((S.rectangle(2, 2), 1, "red"), (S.rectangle(2, 2).moved(2, 0), 1, "blue"))
    assert solid(mesh).bodies == mesh.bodies == 1 and mesh.volume == pytest.approx(8, 1e-3)


def test_a_layer_that_rests_on_nothing_is_a_body_of_its_own():
    mesh = gc.stack((S.circle(2), 1, None), (S.circle(2).moved(5, 0), 1, None))
    assert solid(mesh).bodies == mesh.bodies == 2


def test_colours_side_by_side_are_one_solid():
    halves = S.rectangle(4, 2).painted("red") + S.rectangle(2, 2).moved(1, 0).painted("blue")
    mesh = gc.stack((halves, 1, None))
    assert solid(mesh).bodies == 1
    assert [solid(part).volume for part in mesh.parts()] == pytest.approx([4, 4])


@pytest.mark.parametrize("degrees", range(5, 90, 10))
def test_a_colour_that_ends_in_the_middle_of_a_slanting_edge_holds_on(degrees):
    tee = S.rectangle(20, 3).painted("blue") + S.rectangle(10, 20).moved(12, 0).painted("red")
    assert solid(gc.stack((tee.rotated(degrees), 3))).bodies == 1


@pytest.mark.parametrize(("depth", "area"), [(1, 100), (3, 96)])
def test_only_a_cut_right_through_shows_from_above(depth, area):
    pocket = gc.Layer(S.rectangle(2, 2), depth, z=0, cut=True)
    assert gc.stack((S.rectangle(10, 10), 3), pocket).shape.area == pytest.approx(area)


def test_cuts_and_inlays():
    plate, mark = (S.rectangle(10, 10), 3, "navy"), S.rectangle(2, 2)
    engraved = gc.stack(plate, gc.Layer(mark, 1, "red", cut=True))
    assert solid(engraved).volume == pytest.approx(296) and len(engraved.parts()) == 1
    assert len(engraved.materials) == 2
    inlaid = gc.stack(plate, gc.Layer(mark, 1, "red", z=2))
    assert [solid(part).volume for part in inlaid.parts()] == pytest.approx([296, 4])
    hollow = gc.stack(plate, gc.Layer(mark, 1, z=1, cut=True))
    assert solid(hollow).volume == pytest.approx(296) and hollow.bodies == 1


@pytest.mark.parametrize("x", [0, 4, 5], ids=["within", "flush", "overhanging"])
def test_a_bevelled_layer(x):
    top = gc.Layer(S.rectangle(2, 2).moved(x, 0), 1, "gold", bevel=gc.Bevel(0.5, profile="chamfer"))
    mesh = gc.stack((S.rectangle(10, 10), 3, "navy"), top)
    frustum = 0.5 / 3 * (4 + 2 + 1)
    assert solid(mesh).volume == pytest.approx(300 + 2 + frustum, 1e-4) and mesh.bodies == 1
    assert [solid(p).volume for p in mesh.parts()] == pytest.approx([300, 2 + frustum], 1e-3)


def test_a_stack_is_data_and_has_its_outline(tmp_path):
    mesh = gc.stack((S.rectangle(10, 6), 1, "navy"), (S.circle(3), 1, "gold"))
    copy = pickle.loads(pickle.dumps(mesh))
    assert np.array_equal(copy.vertices, mesh.vertices) and len(copy.parts()) == 2
    assert copy.shape.area == pytest.approx(60) and copy.save(tmp_path / "a.svg")


@pytest.mark.parametrize(
    ("layers", "message"),
    [
        ([], "nothing to stack"),
        ([(S.circle(1).offset(-2), 1, "red")], "nothing to stack"),
        ([("Hi", 1, "red")], "Give a Shape"),
        ([(S.circle(1), 0, "red")], "thickness must be"),
        ([(S.circle(1), float("nan"), "red")], "thickness must be"),
        ([(S.circle(1), 1, "reed")], "color must be"),
        ([(S.circle(1), 1), gc.Layer(S.circle(2), 1, cut=True)], "leave nothing"),
    ],
)
def test_bad_layers(layers, message):
    with pytest.raises(gc.GlyphcastError, match=message):
        gc.stack(*layers)


def test_a_layered_keychain_slices_with_three_filaments(tmp_path):
    name = gc.outline("Olivia", size=18)
    paw = S.union([S.circle(7), *(S.circle(3).moved(0, 5.5).rotated(a) for a in (-45, 0, 45))])
    art = name + paw.beside(name, "right", gap=2)
    ring = S.circle(diameter=9).beside(art, "left", gap=1)
    base = (art.offset(3).filled() + ring).joined(4) - ring.offset(-2.5)
    tag = gc.stack((base, 3, "navy"), (art.offset(1.2), 0.8, "gold"), (art, 0.8, "white"))
    assert solid(tag).bodies == 1
    tag.save(tmp_path / "tag.3mf")
    printer = ["--nozzle-diameter", "0.4,0.4,0.4", "--center", "100,100", "--export-gcode"]
    command = ["prusa-slicer", *printer, "-o", tmp_path / "tag.gcode", tmp_path / "tag.3mf"]
    subprocess.run(command, check=True, capture_output=True)
    used = re.search(r"filament used \[mm\] = (.*)", (tmp_path / "tag.gcode").read_text())[1]
    navy, gold, white = map(float, used.split(","))
    assert navy > gold > white > 10


@pytest.mark.parametrize("turn", [0, 90])
def test_a_long_row_or_column_of_counters_is_filled_as_drawn(turn):
    letters = gc.outline("B8%g" * 20, size=10).rotated(turn)
    plate = letters.offset(2).hull()
    mesh = gc.stack((plate, 2, "navy"), gc.Layer(letters, 0.5, cut=True))
    assert mesh.bodies == 1
    assert mesh.volume == pytest.approx(2 * area_of(plate).area - area_of(letters).area / 2, 1e-4)
