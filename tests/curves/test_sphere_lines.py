"""Many lines on a sphere: each keeps its true size, whether or not it is clear of the next."""

import math

import numpy as np
import pytest
from judges import box, font_of, same_arrays, solid, triangles

import glyphcast as gc
from glyphcast.extrusion import wrap

BLOCKS = font_of(
    {"n": [box(100, 0, 900, 700)], "j": [box(400, -400, 600, 700)], ".": [box(450, 0, 550, 100)]}
)
TOLERANCE = 4 * (1 - math.cos(math.pi / 32))  # of the default quality, at a size of 10
RADIUS = 60


def on_sphere(text, **options):
    return gc.extrude(text, size=10, along=gc.Sphere(RADIUS), **{"font": BLOCKS} | options)


def length_along_baseline(mesh, faces, line):
    x, _, z = mesh.vertices[mesh.faces[faces]].reshape(-1, 3).T
    return np.ptp(np.arctan2(x, z)) * RADIUS * math.cos(10 * line / RADIUS)


@pytest.mark.parametrize("manner", ["bent", "rigid"])
def test_each_line_keeps_its_length_where_some_reach_into_the_next(manner):
    # A j hangs into the line below, above the dot there.
    text = "n.n\nn.n\nnjn\nn.n\nn.n\nnjn\nn.n"
    mesh = on_sphere(text, depth=0.01, manner=manner)
    assert solid(mesh, 2000).bodies == 21
    for line in range(7):
        ends = [mesh.vertices[mesh.faces[mesh.clusters == 4 * line + n]] for n in (0, 2)]
        left, right = (np.arctan2(end[..., 0], end[..., 2]) for end in ends)
        angle = (right.max() + right.min() - left.max() - left.min()) / 2
        assert angle * RADIUS * math.cos(10 * line / RADIUS) == pytest.approx(20, abs=0.01)


def test_lines_that_touch_fuse():
    assert solid(on_sphere("n\nn\nj\nn\nn", bevel=0.2), 2000).bodies == 4


def test_tubes_that_swell_across_the_gap_between_lines_fuse():
    options = {"font": gc.Font.default(), "tube": 3, "line_spacing": 0.6, "align": "center"}
    assert solid(on_sphere("l\nl\nl\nl", **options), 2000).bodies == 1


def test_a_bevel_keeps_its_width_near_the_pole():
    mesh = on_sphere("\n".join("n" * 7), depth=1, bevel=0.4)
    last = mesh.clusters == 12
    front = last & (mesh.roles == gc.Role.FRONT)
    assert length_along_baseline(mesh, last, 6) == pytest.approx(8, abs=0.01)
    assert length_along_baseline(mesh, front, 6) == pytest.approx(7.2, abs=0.01)


def test_faces_and_normals_keep_to_the_sphere_on_every_line():
    mesh = on_sphere("\n".join(["nnnn"] * 8), depth=2)
    faces = mesh.roles == gc.Role.FRONT
    corners = triangles(mesh)[faces]
    heights = np.linalg.norm((corners + np.roll(corners, 1, 1)) / 2, axis=2)
    assert np.abs(heights - (RADIUS + 1)).max() < TOLERANCE
    assert np.allclose(mesh.normals[mesh.faces[faces]], corners / (RADIUS + 1), atol=1e-3)


def test_the_front_has_the_uvs_of_straight_text():
    text = "nn\nn\nn\nn\nnn"
    for cluster in (1, 10):
        one, other = (
            mesh.uvs[mesh.faces[(mesh.clusters == cluster) & (mesh.roles == gc.Role.FRONT)]]
            for mesh in (on_sphere(text), gc.extrude(text, font=BLOCKS, size=10))
        )
        assert np.allclose(one.min((0, 1)), other.min((0, 1)), atol=1e-3)
        assert np.allclose(one.max((0, 1)), other.max((0, 1)), atol=1e-3)


@pytest.mark.parametrize("options", [{}, {"oblique": (1, -1)}, {"back_face": False}], ids=str)
def test_measuring_one_copy_of_each_letter_cuts_the_same_faces(options, monkeypatch):
    options = options | {"font": gc.Font.default(), "bevel": 0.2}
    text = "Will Wally\nmill all\nthe wheat?"
    quick = on_sphere(text, **options)
    monkeypatch.setattr(wrap, "_copies_in", lambda mesh: None)
    assert same_arrays(quick, on_sphere(text, **options))
