"""Outlines behind the letters, and long shadows."""

import pickle

import numpy as np
import pytest
import shapely
import solidcheck
import trimesh

import glyphcast as gc
from glyphcast.cli.main import main

LAYERS = [(1.0, "gold"), (0.8, "navy")]
GOLD, NAVY = "#FFD700", "#000080"


def assert_solid(mesh):
    report = solidcheck.inspect(mesh.vertices[mesh.faces], 4000)
    assert report.solid, report
    assert report.bodies == mesh.bodies


def corners_in(mesh, color):
    is_own = np.array([bool(m.color) and m.color.hex == color for m in mesh.materials])
    return mesh.vertices[mesh.faces[is_own[mesh.material_ids]]].reshape(-1, 3)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"bevel": 0.4, "oblique": (5, -5)},
        {"bevel": 0.4, "bevel_profile": "chisel"},
        {"inflate": 1},
        {"tube": 1.2, "oblique": (3, 3)},
        {"arc": 40, "oblique": (4, -4)},
        {"path": "M0,0 Q20,20 60,0"},
        {"cylinder": 30, "oblique": (4, -4)},
        {"cylinder": 30, "manner": "rigid", "font": "Lato"},
        {"sphere": 40},
    ],
    ids=str,
)
def test_layered_text_is_a_solid_with_a_part_for_each_colour(options):
    mesh = gc.extrude("Reg", **{"font": "Pacifico", "size": 20, "layers": LAYERS} | options)
    assert_solid(mesh)
    parts = pickle.loads(pickle.dumps(mesh)).parts()
    assert len(parts) == 3
    for part in parts:
        assert_solid(part)
    assert sum(part.volume for part in parts) == pytest.approx(mesh.volume, rel=0.003)


def test_layers_have_their_widths_their_depths_and_round_joins():
    square = gc.Shape.rectangle(10, 10)
    mesh = gc.extrude(square, depth=2, layers=[(2, "gold", 0.5), (1, "navy", 3)])
    volumes = [part.volume for part in mesh.parts()]
    areas = [100 + 40 * reach + np.pi * reach**2 for reach in (0, 2, 3)]
    assert volumes == pytest.approx(np.multiply(areas, (2, 0.5, 3)), rel=0.003)
    assert mesh.bounds.ravel() == pytest.approx([-8, -8, -4.5, 8, 8, 1], abs=0.03)


def test_default_depths_scale_with_the_size():
    small = gc.extrude("A", size=1, quality=32, layers=[(0.05, "gold"), (0.04, "navy")])
    large = gc.extrude("A", size=20, quality=32, layers=LAYERS)
    assert large.bounds == pytest.approx(20 * small.bounds, abs=0.01)


@pytest.mark.parametrize("span", [{"depth": 9}, {"color": "red"}], ids=str)
def test_touching_letters_that_differ_stand_on_one_layer(span):
    text = ["Re", gc.Span("g", **span)]
    mesh = gc.extrude(text, font="Pacifico", size=20, bevel=0.2, layers=LAYERS)
    assert_solid(mesh)
    assert_solid(mesh.in_one_piece())
    assert mesh.bodies == 1


@pytest.mark.parametrize("make", [gc.extrude, lambda *a, **k: gc.letters(*a, **k).meshes[0]])
@pytest.mark.parametrize(
    "finish",
    [{"material": "chrome"}, {"wall_material": "red"}, {"gradient": "red,blue"}, {"opacity": 0.5}],
    ids=str,
)
def test_a_material_is_for_the_letters_alone(make, finish):
    mesh = make("AB", size=20, layers=LAYERS, **finish)
    layers = [m for m in mesh.materials if m.name in ("layer_1", "layer_2")]
    assert [(m.color.hex, m.metal, m.image) for m in layers] == [(GOLD, 0, None), (NAVY, 0, None)]
    assert_solid(mesh)


def test_a_layer_shows_under_glass_letters_and_a_print_is_one_body():
    mesh = gc.extrude(gc.Shape.rectangle(10, 10), layers=[(2, "gold")], material="glass")
    is_gold_front = np.isin(mesh.material_ids, [len(mesh.materials) - 1]) & (mesh.roles == 0)
    front = shapely.union_all(shapely.polygons(mesh.vertices[mesh.faces[is_gold_front], :2]))
    assert front.contains(shapely.Point(0.1, 0.2))
    assert_solid(mesh.for_file(".stl"))
    assert mesh.for_file(".stl").bodies == 1


def test_separate_letters_hide_no_face_and_share_no_plane():
    text = ["AV", gc.Span("A", depth=6), "V\nAVAV"]
    scene = gc.letters(text, size=20, line_spacing=0.6, layers=[(2, "gold")], color="navy")
    placed = [scene.meshes[n].transformed(at) for n, at in zip(scene.mesh_ids, scene.transforms)]
    layer_fronts = np.array([corners_in(mesh, GOLD)[:, 2].max() for mesh in placed])
    assert layer_fronts.max() < min(mesh.bounds[1, 2] for mesh in placed) - 0.5
    assert np.ptp(layer_fronts) < 0.1
    views = [shapely.MultiPoint(mesh.vertices[:, :2]).convex_hull for mesh in placed]
    first, second = shapely.STRtree(views).query(views, "overlaps")
    assert len(first) > 10
    assert abs(layer_fronts[first] - layer_fronts[second]).min() > 0.005
    assert len(scene.meshes) == 3


def test_the_command_keeps_the_colours_in_each_format(tmp_path):
    for suffix in ("glb", "3mf", "svg"):
        words = ["--size", "20", "--layer", "1:gold", "--layer", "1:navy:2", "--color", "white"]
        assert main(["mesh", "Ada", *words, "-o", str(tmp_path / f"a.{suffix}")]) == 0
    parts = trimesh.load_scene(tmp_path / "a.glb").geometry.values()
    assert {"layer_1", "layer_2"} < {part.visual.material.name for part in parts}
    assert len(gc.Mesh.load(tmp_path / "a.3mf").parts()) == 3
    drawing = (tmp_path / "a.svg").read_text().upper()
    assert GOLD in drawing
    assert NAVY in drawing


@pytest.mark.parametrize("form", [{}, {"bevel": 0.5}, {"inflate": 1}], ids=str)
def test_oblique_moves_the_back_alone(form):
    straight = gc.extrude("Og", size=20, depth=4, **form)
    leaning = gc.extrude("Og", size=20, depth=4, oblique=(6, -3), **form)
    assert_solid(leaning)
    before, after = straight.vertices[straight.faces], leaning.vertices[leaning.faces]
    is_front = before[..., 2] > 0
    assert abs(after - before)[is_front].max() < 1e-4
    assert abs(after - before - (6, -3, 0))[~is_front].max() < 1e-4


def test_leaning_walls_have_their_own_normals():
    mesh = gc.extrude("LT", size=20, bevel=0.5, bevel_profile="chamfer", oblique=(6, -3))
    a, b, c = mesh.vertices[mesh.faces.T].astype(float)
    true = np.cross(b - a, c - a)
    true /= np.linalg.norm(true, axis=1, keepdims=True)
    cosines = (mesh.normals[mesh.faces] * true[:, None]).sum(2)
    assert cosines[mesh.roles != gc.Role.BEVEL].min() > 0.9999


def test_with_layers_only_the_last_one_leans():
    straight = gc.extrude("A", size=20, layers=LAYERS)
    leaning = gc.extrude("A", size=20, layers=LAYERS, oblique=(6, -3))
    assert (corners_in(leaning, GOLD) == corners_in(straight, GOLD)).all()
    growth = leaning.bounds[:, :2] - straight.bounds[:, :2]
    assert growth.ravel() == pytest.approx([0, -3, 6, 0], abs=1e-4)


def test_shadows_of_letters_on_an_arc_all_fall_one_way():
    scene = gc.letters("IIIII", size=20, arc=20, manner="rigid", oblique=(5, -2))
    for number, transform in zip(scene.mesh_ids, scene.transforms):
        mesh = scene.meshes[number].transformed(transform)
        front, back = (mesh.vertices[mesh.faces[mesh.roles == role]] for role in (0, 3))
        assert (back.min((0, 1)) - front.min((0, 1)))[:2] == pytest.approx([5, -2], abs=1e-3)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"layers": LAYERS, "depth": 0}, "Give them a depth"),
        ({"oblique": (1, 1), "depth": 0}, "Give a depth"),
        ({"layers": [(0.001, "red")]}, "Give 0.04 to 2000"),
        ({"oblique": (1e6, 0)}, "at most 2000"),
        ({"layers": [(9, "red")], "cylinder": 7}, "longer than its ring"),
        ({"inflate": 1, "tube": 1}, "only one"),
        ({"inflate": 1, "bevel": 1}, "only one"),
    ],
    ids=str,
)
def test_refusals_name_the_remedy(options, words):
    with pytest.raises(gc.GlyphcastError, match=words):
        gc.extrude("Ada", size=20, **options)


def test_the_thinnest_layers_still_make_a_solid():
    layers = [(0.002, "red"), (0.002, "blue", 0.002)]
    assert_solid(gc.extrude("Wg&8", font="Great Vibes", bevel=0.02, layers=layers))
