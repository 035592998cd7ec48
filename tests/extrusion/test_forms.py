"""Balloons and tubes."""

import numpy as np
import pytest
import shapely
import trimesh
from judges import (
    face_normals,
    gltf_complaints,
    installed,
    same_arrays,
    shadow,
    slicer_info,
    solid,
)

import glyphcast as gc
from glyphcast.extrusion.swelling.poisson import Laplacian

BALLOON, TUBE = {"inflate": 1}, {"tube": 1.2}
both_forms = pytest.mark.parametrize("form", [BALLOON, TUBE], ids=["balloon", "tube"])
RAYS = 2000


def sharpest_fold(mesh):
    """The greatest angle between two faces that share an edge, in degrees."""
    welded = trimesh.Trimesh(*mesh.welded()[:2], process=False)
    return np.degrees(welded.face_adjacency_angles.max())


def in_colors(text, colors):
    return [gc.Span(letter, color=color) for letter, color in zip(text, colors)]


@pytest.mark.parametrize("font", ["Fredoka Bold", "Montserrat Black", "Open Sans"])
def test_a_balloon_has_no_crease(font):
    assert sharpest_fold(gc.extrude("PETAL8", font=installed(font), inflate=1)) < 35
    assert sharpest_fold(gc.extrude("E", font=installed(font), bevel=0.1, bevel_segments=8)) > 60


@both_forms
def test_normals_follow_the_surface(form):
    mesh = gc.extrude("Kit&", font="Fredoka Bold", size=20, **form)
    across = face_normals(mesh)
    across /= np.linalg.norm(across, axis=1, keepdims=True)
    cosines = (mesh.normals[mesh.faces] * across[:, None]).sum(axis=2)
    assert cosines.min() > np.cos(np.radians(30))


@pytest.mark.parametrize(("inflate", "depth"), [(1, 0), (0.5, 0), (2, 0), (1, 3)])
def test_a_stem_has_a_round_section(inflate, depth):
    mesh = gc.extrude(gc.Shape.rectangle(100, 10), inflate=inflate, depth=depth)
    is_middle = np.abs(mesh.vertices[:, 0]) < 25
    _, y, z = mesh.vertices[is_middle].T
    z = np.sign(z) * (np.abs(z) - depth / 2) / inflate
    assert np.hypot(y, z) == pytest.approx(5, rel=0.01)
    exact = np.column_stack((0 * y, y, z / inflate))
    exact /= np.linalg.norm(exact, axis=1, keepdims=True)
    assert np.abs(mesh.normals[is_middle] - exact).max() < 0.01


def test_a_disc_keeps_its_size():
    mesh = gc.extrude(gc.Shape.circle(30), inflate=2**0.5)
    assert np.linalg.norm(mesh.vertices, axis=1) == pytest.approx(15, rel=0.01)


@pytest.mark.parametrize("tolerance", [0.01, 0.05])
def test_facets_keep_to_a_tolerance(tolerance):
    mesh = gc.extrude(gc.Shape.rectangle(400, 60), inflate=1, tolerance=tolerance)
    x, y, z = mesh.vertices[mesh.faces].mean(axis=1).T
    assert np.abs(np.hypot(y, z) - 30)[np.abs(x) < 50].max() < tolerance


@pytest.mark.parametrize("diameter", [1, 4, 14])
def test_a_tube_keeps_its_diameter_and_has_round_ends(diameter):
    mesh = gc.extrude(gc.Shape.rectangle(100, 6), tube=diameter)
    end = mesh.bounds[1, 0] - diameter / 2
    x, y, z = mesh.vertices.T
    from_axis = np.linalg.norm([x - x.clip(-end, end), y, z], axis=0)
    assert 45 < end < 50
    assert from_axis == pytest.approx(diameter / 2, rel=0.02)


@pytest.mark.parametrize("curve", [{}, {"arc": 30}])
def test_a_tube_is_as_thick_in_hairlines_as_in_stems(curve):
    mesh = gc.extrude("OS", font="Playfair Display", size=20, tube=1.2, **curve)
    cover = shadow(mesh)
    assert np.ptp(mesh.vertices[:, 2]) == pytest.approx(1.2, rel=0.005)
    assert cover.buffer(-0.63).is_empty
    assert cover.buffer(-0.57).buffer(0.57).area > 0.99 * cover.area


def test_junctions_are_smooth_and_no_thicker():
    mesh = gc.extrude("TXHk", size=20, tube=1.5)
    assert sharpest_fold(mesh) < 35
    assert np.ptp(mesh.vertices[:, 2]) == pytest.approx(1.5, rel=0.005)


def test_a_dot_is_a_ball():
    _, dot = sorted(gc.extrude("i", size=20, tube=1.2).split(), key=lambda body: -body.volume)
    from_middle = np.linalg.norm(dot.vertices - dot.bounds.mean(axis=0), axis=1)
    assert from_middle == pytest.approx(0.6, rel=0.02)


@pytest.mark.parametrize(
    ("text", "font", "bodies", "holes"),
    [
        ("B8", "Montserrat Black", 2, 4),
        ("kxy", "Montserrat Black", 3, 0),
        ("w", "Fredoka Bold", 1, 0),
        ("بيت", "Noto Sans Arabic", 6, 0),
        ("मन", "Noto Sans Devanagari", 1, 1),
        ("田", "Noto Sans CJK SC", 1, 4),
        ("♥", "DejaVu Sans", 1, 1),
    ],
)
def test_tubes_are_joined_as_the_strokes_are(text, font, bodies, holes):
    cover = shadow(gc.extrude(text, font=installed(font), size=20, tube=0.8)).buffer(1e-3)
    parts = shapely.get_parts(cover)
    assert (len(parts), shapely.get_num_interior_rings(parts).sum()) == (bodies, holes)


@pytest.mark.parametrize("font", ["Montserrat Black", "Fredoka Bold"])
@pytest.mark.parametrize("letter", "rtfO")
def test_tubes_reach_every_arm_of_a_very_bold_letter(font, letter):
    tubes = gc.extrude(letter, font=font, tube=0.05)
    half_a_stem = 0.12
    assert tubes.bounds[:, :2] == pytest.approx(
        gc.outline(letter, font=font).bounds, abs=half_a_stem
    )


def test_tubes_thicker_than_the_gaps_fuse():
    mesh = gc.extrude("llll", font=installed("Lato Hairline"), size=20, tube=6)
    assert solid(mesh, RAYS).bodies == mesh.bodies == 1


@both_forms
@pytest.mark.parametrize(
    "curve",
    [
        {"arc": 25},
        {"path": [(0, 0), (20, 8), (40, 0), (70, 10)]},
        {"cylinder": 12},
        {"sphere": 25},
    ],
    ids=["arc", "path", "cylinder", "sphere"],
)
def test_solid_on_curves(form, curve):
    straight = gc.extrude("Hip", font="Pacifico", size=14, **form)
    bent = gc.extrude("Hip", font="Pacifico", size=14, **form, **curve)
    assert solid(bent, RAYS).volume == pytest.approx(straight.volume, rel=0.3)


def test_a_cylinder_thinner_than_the_balloon_is_refused():
    with pytest.raises(gc.GlyphcastError, match="too deep"):
        gc.extrude(gc.Shape.rectangle(10, 60), inflate=2, cylinder=8)


@both_forms
def test_colors_do_not_change_the_form_and_reach_the_slicer(form, tmp_path):
    plain = gc.extrude("ann", font="Pacifico", size=20, **form)
    mesh = gc.extrude(in_colors("ann", ["red", "lime", "blue"]), font="Pacifico", size=20, **form)
    assert solid(mesh, RAYS).bodies == 1
    parts = sorted(mesh.parts(), key=lambda part: part.bounds[0, 0])
    assert [part.materials[0].color.hex for part in parts] == ["#FF0000", "#00FF00", "#0000FF"]
    assert sum(solid(part, RAYS).volume for part in parts) == pytest.approx(plain.volume, rel=0.01)

    mesh.save(tmp_path / "word.3mf")
    said = slicer_info(tmp_path / "word.3mf")
    assert said["manifold"] == "yes"
    assert float(said["volume"]) == pytest.approx(plain.volume, rel=0.01)


def test_each_letter_keeps_its_faces_where_a_tube_stands_out():
    mesh = gc.extrude("ll", font=installed("Lato Hairline"), size=20, tube=3.5)
    left, right = mesh.split()
    assert (set(left.clusters.tolist()), set(right.clusters.tolist())) == ({0}, {1})


@both_forms
def test_letters_share_meshes_in_a_glb(form, tmp_path):
    scene = gc.letters("lol", size=20, **form)
    assert len(scene.meshes) == 2
    scene.save(tmp_path / "letters.glb")
    assert gltf_complaints(tmp_path / "letters.glb") == []
    loaded = trimesh.load_scene(tmp_path / "letters.glb").to_mesh()
    whole = gc.extrude("lol", size=20, **form)
    assert loaded.volume / loaded.extents.prod() == pytest.approx(
        whole.volume / np.ptp(whole.bounds, axis=0).prod(), rel=0.01
    )


@both_forms
def test_the_cache_changes_nothing(form):
    path = gc.Font.default().path
    warm = gc.Font.load(path)
    gc.extrude("both", font=warm, size=20, **form)
    cold, again = (gc.extrude("hot", font=f, size=20, **form) for f in (gc.Font.load(path), warm))
    assert same_arrays(cold, again)


def test_too_long_a_rim_is_refused():
    bar = gc.Shape.rectangle(200, 1)
    comb = gc.Shape([ring + (0, 3 * nth) for nth in range(40) for ring in bar.polygons])
    with pytest.raises(gc.GlyphcastError, match="too long and thin"):
        gc.extrude(comb + gc.Shape.rectangle(1, 240), tube=0.5, quality=128)


def test_poissons_equation_is_solved_at_a_point_with_many_neighbours():
    count = 40
    points = np.append(np.exp(2j * np.pi * np.arange(count) / count), 0)
    fan = np.array([(nth, (nth + 1) % count, count) for nth in range(count)])
    laplacian = Laplacian(points, fan, fixed=count)
    tolerances = np.full(count + 1, 1e-9)
    dome = laplacian.solve(np.zeros(count + 1), 2 * laplacian.areas, tolerances)
    assert dome[-1] == pytest.approx(0.5)  # (1 - r²) / 2
    plane = points + (2 + 3j)
    assert laplacian.solve(np.append(plane[:-1], 0), 0.0, tolerances) == pytest.approx(plane)


def test_a_kits_balloons_are_those_of_a_title():
    in_kit = gc.kit(chars="e", font="Fredoka Bold", inflate=1).meshes["e"]
    in_title = gc.extrude("e", font="Fredoka Bold", inflate=1, quality=32)
    assert in_kit.volume == pytest.approx(in_title.volume, rel=1e-6)
