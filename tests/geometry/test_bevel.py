"""The bevel's own steps, on shapes whose answers are known by hand. Lengths are grid units."""

import math

import numpy as np
import pytest

from glyphcast.core.arrays import cross
from glyphcast.core.material import Role
from glyphcast.extrusion.lift import build_pieces
from glyphcast.extrusion.options import Form
from glyphcast.extrusion.profile import Profile
from glyphcast.geometry.columns import CLEARANCE, raise_columns
from glyphcast.geometry.region import regularized
from glyphcast.geometry.rings import GRID, Rings
from glyphcast.geometry.roof import band_corners, roofs, rungs

ELL = [(0, 0), (8000, 0), (8000, 1000), (3000, 1000), (3000, 5000), (0, 5000)]


def box(width, height, x=0, y=0):
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def shape(*rings):
    return Rings.of([[np.array(ring, float) for ring in rings]])


def tips_of(columns):
    return columns.feet.points + columns.reach * columns.directions


def chamfer(half_depth, width):
    return Form(half_depth / GRID, width / GRID, width / GRID, 1, "chamfer", 32, False)


def triangles_of(rings, form):
    (piece,) = build_pieces(rings, form)
    vertices = np.frombuffer(piece.vertices, np.float32).reshape(-1, 3).astype(float) * GRID
    faces = np.frombuffer(piece.faces, np.uint32).reshape(-1, 3)
    return vertices[faces], np.frombuffer(piece.roles, np.uint8)


def test_overlapping_and_backward_rings_become_one_region():
    region = regularized(shape(box(200, 200)[::-1], box(200, 200, 100, 100)[::-1]))
    assert region.areas.tolist() == [70_000]


def test_columns_run_along_the_mitres_to_the_full_width():
    columns = raise_columns(shape(box(4000, 4000)), 500)
    assert tips_of(columns) == pytest.approx([500 + 500j, 3500 + 500j, 3500 + 3500j, 500 + 3500j])


def test_columns_of_a_hole_run_away_from_it():
    columns = raise_columns(shape(box(6000, 6000), box(2000, 2000, 2000, 2000)[::-1]), 500)
    assert set(tips_of(columns)[4:].round()) == {x + 1j * y for x, y in box(3000, 3000, 1500, 1500)}


def test_columns_stop_just_short_of_the_ridge():
    columns = raise_columns(shape(box(8000, 1000)), 2000)
    # The far wall stops two of them. The others end as their short edge shrinks to a slit.
    by_wall, by_slit = 500 - CLEARANCE, 500 - CLEARANCE / math.sqrt(2)
    assert columns.reach == pytest.approx([by_wall, by_slit, by_wall, by_slit], abs=0.01)


def test_columns_of_a_triangle_meet_at_its_incentre():
    columns = raise_columns(shape([(0, 0), (4000, 0), (0, 3000)]), 2000)
    assert np.abs(tips_of(columns) - (1000 + 1000j)).max() < 6 * CLEARANCE


def test_a_column_stands_across_the_ridge_from_an_inner_corner():
    columns = raise_columns(shape(ELL), 900)
    from_below = tips_of(columns)[columns.edges == 0]
    assert np.abs(from_below - (2500 + 500j)).min() < 3 * CLEARANCE


def test_a_column_has_a_rung_for_each_step_that_it_passes():
    reach = np.array([0, 50, 100, 101, 250, 300])  # A tip at 101 stands in for the step at 100.
    assert rungs(np.array([0, 100, 200, 300]), reach).tolist() == [0, 1, 1, 1, 3, 3]


def test_bands_climb_by_turns_and_then_the_longer_column():
    _, left, right, climbs_right = band_corners(np.array([3]), np.array([1]))
    assert list(zip(left, right)) == [(0, 0), (0, 1), (1, 1), (2, 1)]
    assert climbs_right.tolist() == [True, False, False, False]


@pytest.mark.parametrize(
    ("height", "area"), [(4000, 7000 * 3000), (600, 7405 * CLEARANCE * (1 + 0.5**0.5))]
)
def test_the_crest_is_a_flat_top_or_a_strip_along_the_ridge(height, area):
    ((_, roof),) = roofs(shape(box(8000, height)), np.array([0.0, 500]))
    a, b, c = tips_of(roof.columns)[roof.crest.T]
    assert cross(b - a, c - a).sum() / 2 == pytest.approx(area, rel=1e-3)


def test_a_round_profile_is_a_quarter_circle():
    profile = Profile(chamfer(1000, 400)._replace(profile="round", segments=3))
    angles = np.radians([0, 30, 60, 90])
    assert profile.insets == pytest.approx(400 * (1 - np.cos(angles)))
    heights, normals = profile.at(profile.insets)
    assert heights == pytest.approx(600 + 400 * np.sin(angles))
    assert normals == pytest.approx(np.exp(1j * angles))


def test_some_wall_always_remains():
    assert Profile(chamfer(1000, 5000)).wall == 1


@pytest.mark.parametrize("width", [100, 499, 500, 900, 1500, 4000])
def test_the_front_covers_the_region_exactly_once(width):
    form = chamfer(5000, width)._replace(profile="round", segments=4)
    corners, _ = triangles_of(shape(ELL), form)
    front = corners[corners[..., 2].min(1) > 0]
    areas = np.cross(front[:, 1] - front[:, 0], front[:, 2] - front[:, 0])[:, 2] / 2
    assert areas.min() > 0
    assert areas.sum() == pytest.approx(8000 * 1000 + 3000 * 4000)


def test_a_chamfered_box_is_a_prism_between_two_frustums():
    corners, roles = triangles_of(shape(box(4000, 4000)), chamfer(1000, 500))
    frustum = 500 / 3 * (4000**2 + 4000 * 3000 + 3000**2)
    assert np.linalg.det(corners).sum() / 6 == pytest.approx(4000**2 * 1000 + 2 * frustum)
    counts = [(roles == role).sum() for role in (Role.FRONT, Role.BACK, Role.WALL, Role.BEVEL)]
    assert counts == [2, 2, 8, 16]


def test_a_thin_bar_gets_a_hipped_roof():
    corners, roles = triangles_of(shape(box(8000, 1000)), chamfer(3000, 2000))
    hipped = 1000 * 500 * (3 * 8000 - 1000) / 6
    volume = np.linalg.det(corners).sum() / 6
    assert math.isclose(volume, 8000 * 1000 * 2000 + 2 * hipped, rel_tol=1e-4)
    assert Role.FRONT not in roles
