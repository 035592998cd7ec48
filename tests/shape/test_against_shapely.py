"""Seeded random shapes, with shapely as the judge."""

import operator
import pickle

import numpy as np
import pytest
import shapely
from shapely import affinity
from shapely.geometry import shape as geometry_of

import glyphcast as gc

pytestmark = pytest.mark.parametrize("seed", range(25))


def random_area(rng):
    """Return a union of a few star polygons, with another cut out of it."""

    def star():
        angles = np.linspace(0, 2 * np.pi, rng.integers(4, 14), endpoint=False) + rng.random()
        points = rng.uniform(2, 12, len(angles)) * np.exp(1j * angles)
        return shapely.Polygon(np.c_[points.real, points.imag] + rng.uniform(-14, 14, 2))

    return shapely.union_all([star() for _ in range(4)]) - star()


def assert_same(shape, expected, within=1e-7):
    """The two may differ only by a band this wide along the edge."""
    found = geometry_of(shape)
    assert found.is_valid
    assert found.symmetric_difference(expected).area <= within * expected.length
    assert shape.area == pytest.approx(found.area)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(operator.add, operator.or_), (operator.sub, operator.sub), (operator.and_, operator.and_)],
)
def test_booleans(seed, ours, theirs):
    rng = np.random.default_rng(seed)
    a, b = random_area(rng), random_area(rng)
    assert_same(ours(gc.Shape(a), gc.Shape(b)), theirs(a, b))


@pytest.mark.parametrize("distance", [-1, 0.3, 4])
def test_offsets(seed, distance):
    area = random_area(np.random.default_rng(seed))
    assert_same(gc.Shape(area).offset(distance), area.buffer(distance, quad_segs=64), 0.005)


def test_stroke_fill_hull_and_split(seed):
    area = random_area(np.random.default_rng(seed))
    shape, pieces = gc.Shape(area), shapely.get_parts(area)
    assert_same(shape.stroke(1), area.boundary.buffer(0.5, quad_segs=64), 0.005)
    assert_same(shape.filled(), shapely.union_all([shapely.Polygon(p.exterior) for p in pieces]))
    assert_same(shape.hull(), area.convex_hull)
    assert shape.bodies == len(pieces)
    assert sorted(p.area for p in shape.split()) == pytest.approx(sorted(shapely.area(pieces)))
    assert shape.bounds.ravel() == pytest.approx(area.bounds)


def test_transforms(seed):
    area = random_area(np.random.default_rng(seed))
    shape = gc.Shape(area).moved(3, -2).rotated(seed * 15).mirrored().scaled(7)
    turned = affinity.rotate(affinity.translate(area, 3, -2), seed * 15, (0, 0))
    assert_same(pickle.loads(pickle.dumps(shape)), affinity.scale(turned, -7, 7, origin=(0, 0)))


def test_later_colours_cover_earlier_ones(seed):
    rng = np.random.default_rng(seed)
    a, b, c, cut = (random_area(rng) for _ in range(4))
    coats = [gc.Shape(a).painted("red"), gc.Shape(b).painted("blue"), gc.Shape(c).painted("red")]
    shape = gc.Shape.union(coats) - gc.Shape(cut)
    red, blue = shape.by_color()
    assert_same(red, ((a - b) | c) - cut)
    assert_same(blue, b - c - cut)
    for changed in (shape.offset(2), shape.offset(-0.5), shape.hull(), shape.joined(1)):
        patches = [geometry_of(patch) for patch in changed.by_color()]
        assert sum(shapely.area(patches)) == pytest.approx(changed.area)
        assert_same(changed, shapely.union_all(patches))
    in_pieces = sum(patch.area for piece in shape.split() for patch in piece.by_color())
    assert in_pieces == pytest.approx(shape.area)


@pytest.mark.parametrize("scale", [0.001, 1])
def test_joined_is_one_piece_that_holds_the_original(seed, scale):
    area = random_area(np.random.default_rng(seed))
    area = affinity.scale(area | shapely.box(40, 0, 40.001, 1), scale, scale, origin=(0, 0))
    joined = geometry_of(gc.Shape(area).joined(scale, neck=scale / 3))
    assert len(joined.geoms) == 1
    assert (area - joined).area < 1e-9 * area.area
