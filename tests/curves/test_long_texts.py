"""Long texts on curves: copies of a glyph share meshes, and each still lies where it should."""

import math

import numpy as np
import pytest
import shapely
from judges import box, font_of, same_arrays, solid, triangles

import glyphcast as gc

BLOCKS = font_of({"n": [box(100, 0, 900, 700)], "-": [box(0, 300, 1000, 400)]})
TOLERANCE = 4 * (1 - math.cos(math.pi / 32))  # of the default quality, at a size of 10


def wave(height):
    x = np.linspace(0, 3200, 16_000)
    return np.column_stack((x, height * np.sin(x / 50)))


@pytest.mark.parametrize(("height", "most_meshes"), [(0.2, 1), (3, 20), (30, 150)])
def test_letters_on_a_path_share_meshes_and_keep_to_the_tolerance(height, most_meshes):
    points = wave(height)
    options = {"font": BLOCKS, "size": 10, "depth": 1, "along": gc.Path(points)}
    assert len(gc.letters("n" * 300, **options).meshes) <= most_meshes

    # Each block's true outline, from the path's own formula.
    x = points[:, 0]
    along = np.append(0, np.linalg.norm(np.diff(points, axis=0), axis=1).cumsum())
    feet = np.interp(10 * np.arange(300)[:, None] + np.linspace(1, 9, 33), along, x)
    places = feet + 1j * height * np.sin(feet / 50)
    normals = 1j * np.exp(1j * np.arctan(height / 50 * np.cos(feet / 50)))
    rings = np.hstack((places, (places + 7 * normals)[:, ::-1]))
    true = shapely.linearrings(np.stack((rings.real, rings.imag), 2))

    mesh = gc.extrude("n" * 300, **options)
    walls = mesh.roles == gc.Role.WALL
    corners = triangles(mesh)[walls, :, :2]
    probes = np.concatenate((corners, (corners + np.roll(corners, 1, 1)) / 2), 1)
    strays = shapely.distance(shapely.points(probes), true[mesh.clusters[walls], None])
    assert strays.max() < TOLERANCE
    assert solid(mesh, 200).bodies == 300


def test_a_letter_at_a_corner_is_not_taken_for_one_at_the_opposite_corner():
    zigzag = [(0, 0), (25, 0), (44.7, 3.47), (90, 3.47)]  # up by 10° in one n, and back in another
    scene = gc.letters("nnnnnnn", font=BLOCKS, size=10, along=gc.Path(zigzag))
    ids = scene.mesh_ids.tolist()
    assert len({ids[0], ids[2], ids[4]}) == 3
    assert ids[0] == ids[1] == ids[3] == ids[5] == ids[6]


@pytest.mark.parametrize("curve", [gc.Arc(2500), gc.Path(wave(1))], ids=["arc", "path"])
def test_letters_that_only_abut_stay_joined_on_a_gentle_curve(curve):
    mesh = gc.extrude("-" * 100, font=BLOCKS, size=10, along=curve)
    assert solid(mesh, 200).bodies == 1


def test_shared_letters_are_the_same_cold_and_warm():
    font, text = gc.Font.load(gc.Font.default().path), "the rain in Spain\n" * 6
    cold, warm = (gc.extrude(text, font=font, size=10, along=gc.Path(wave(8))) for _ in range(2))
    assert same_arrays(cold, warm)


def test_a_line_inside_a_bend_takes_more_of_the_path_than_its_own_length():
    angles = np.linspace(math.pi, -0.9 * math.pi, 2000)
    ring = gc.Path(np.column_stack((np.cos(angles), np.sin(angles))) * 40)
    mesh = gc.extrude("n\n\nnnnnnnn", font=BLOCKS, size=10, along=ring)
    x, y, _ = mesh.vertices[mesh.faces[mesh.clusters >= 3]].reshape(-1, 3).T
    assert (np.hypot(x, y).min(), np.hypot(x, y).max()) == pytest.approx((20, 27), abs=0.03)
    assert np.ptp(np.arctan2(-y, -x) % -math.tau) * 20 == pytest.approx(68, abs=0.05)


def test_every_face_of_a_page_keeps_to_a_cylinder():
    text = "\n".join(["Sphinx of black quartz, judge my vow"] * 4)
    mesh = gc.extrude(text, size=10, depth=2, bevel=0.2, along=gc.Cylinder(30))
    corners = triangles(mesh)[mesh.roles == gc.Role.FRONT]
    x, _, z = ((corners + np.roll(corners, 1, 1)) / 2).reshape(-1, 3).T
    assert len(mesh.vertices) > 50_000
    assert np.abs(np.hypot(x, z) - 31).max() < TOLERANCE
    solid(mesh, 2000)


def test_letters_stand_square_to_a_curve_that_is_far_longer_than_they_are():
    quarter = gc.Path("M-400,0 C-400,220.914 -220.914,400 0,400")  # of a circle, to within 0.11
    mesh = gc.extrude("n" * 60, font=BLOCKS, size=10, along=quarter)
    for cluster in range(60):
        points = np.unique(mesh.vertices[mesh.faces[mesh.clusters == cluster], :2].view("c8"))
        tops = points[np.abs(points) > 405]
        assert np.ptp(np.angle(tops)) * 400 == pytest.approx(8, abs=TOLERANCE)
