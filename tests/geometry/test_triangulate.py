"""A triangulation proves that rings are a region, and does not depend on the rest of its batch."""

import numpy as np
import pytest
import shapely

import glyphcast as gc
from glyphcast.core.arrays import as_pairs
from glyphcast.extrusion import meshing
from glyphcast.geometry.flat_top import flat_tops
from glyphcast.geometry.rings import Rings
from glyphcast.geometry.triangulate import triangulate


def square(side, x=0, y=0):
    return np.array([(0, 0), (side, 0), (side, side), (0, side)], float) + (x, y)


def faces_of(rings, triangles, shape):
    own = triangles[rings.point_owners[triangles[:, 0]] == shape]
    return shapely.polygons(as_pairs(rings.points)[own])


def test_exactly_the_regions_are_tiled():
    # On so small a grid, most rings cross, touch, or have points in line.
    random = np.random.default_rng(7)
    shapes = [[random.integers(0, 7, (random.integers(3, 8), 2)) * 1.0] for _ in range(1500)]
    shapes += [[square(5), random.integers(0, 7, (3, 2)) * 1.0] for _ in range(1500)]
    rings = Rings.of(shapes)
    triangles, failed = triangulate(rings)
    assert 100 < failed.sum() < len(shapes) - 100

    for nth, polygons in enumerate(shapes):
        first, *others = map(shapely.LinearRing, polygons)
        holes = [ring for ring in others if not ring.is_ccw]
        islands = [shapely.Polygon(ring) for ring in others if ring.is_ccw]
        area = shapely.MultiPolygon([shapely.Polygon(first, holes), *islands])
        points = np.concatenate(polygons)
        is_region = (
            len(np.unique(points, axis=0)) == len(points)
            and area.is_valid
            and first.is_ccw
            and not any(ring.intersects(first) for ring in others)
        )
        faces = faces_of(rings, triangles, nth)
        assert failed[nth] != is_region, polygons
        assert shapely.area(faces).sum() == (area.area if is_region else 0)
        assert shapely.covers(area, faces).all()


def test_flat_tops_follow_the_non_zero_rule_however_shapes_are_drawn():
    hair = np.array([(500, 0), (900, 0), (900, 1), (500, 1)], float)
    areas_and_shapes = [
        (7_500, [square(100), square(50, 20, 20)[::-1]]),
        (17_500, [square(100), square(100, 50, 50)]),  # overlapping
        (7_500, [square(100)[::-1], square(50, 20, 20)]),  # backward
        (0, []),
        (10_000, [square(100), square(50, 20, 20)]),  # a ring that is no hole
        (12_500, [square(100), square(50, 200)[::-1]]),  # a mirrored part
        (10_000, [square(100), hair]),
        (10_000, [square(100), square(100)]),
        (2_500, [square(50)]),
    ]
    regions, triangles, sound = flat_tops(Rings.of([rings for _, rings in areas_and_shapes]), 0.125)
    assert sound.all()
    assert (np.diff(regions.point_owners[triangles[:, 0]]) >= 0).all()
    for nth, (area, _) in enumerate(areas_and_shapes):
        assert shapely.area(faces_of(regions, triangles, nth)).sum() == area


@pytest.mark.parametrize("profile", ["chamfer", "step"])
def test_a_mesh_is_the_same_in_large_batches_and_in_small(monkeypatch, profile):
    # Numpy multiplies long arrays in another order, which once in a while rounds differently.
    text = "".join(chr(0x4E00 + 20 * nth) for nth in range(240))
    meshes = []
    for points in (100_000, 3_000):
        monkeypatch.setattr(meshing, "_BATCH", points)
        font = gc.Font.find("Noto Sans CJK SC")
        meshes.append(gc.extrude(text, font=font, size=10, bevel=0.6, bevel_profile=profile))
    large, small = meshes
    assert np.array_equal(large.vertices, small.vertices)
    assert np.array_equal(large.faces, small.faces)
