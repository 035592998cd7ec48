"""Any contours at all, with any options, give a true solid of the non-zero fill."""

import itertools

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from judges import box, font_of, installed, shadow, solid

import glyphcast as gc
from glyphcast.core.arrays import components
from glyphcast.geometry.boxes import overlapping

UNITS = 16384

bevels = st.none() | st.builds(
    gc.Bevel,
    size=st.sampled_from([1e-5, 0.001, 0.005, 0.02, 0.06, 0.3, 5]),
    thickness=st.none() | st.sampled_from([1e-4, 0.01, 0.125, 3]),
    segments=st.integers(1, 12),
    profile=st.sampled_from(["round", "chamfer", "chisel"]),
)


@st.composite
def contours(draw):
    """Coarse grids make points and edges coincide; jitter makes them nearly do so."""
    cells, jitter = draw(st.sampled_from([3, 6, 20, 1000])), draw(st.sampled_from([0, 0, 1, 6]))
    place = st.builds(
        lambda n, off: n * (16000 // cells) + off, st.integers(0, cells), st.integers(0, jitter)
    )
    return draw(
        st.lists(st.lists(st.tuples(place, place), min_size=1, max_size=9), min_size=1, max_size=5)
    )


def non_zero_fill(polygons):
    """By GEOS's noding and a count of turns, where the product uses Clipper."""
    rings = [np.array([*polygon, polygon[0]]) / UNITS for polygon in polygons if len(polygon) > 2]
    faces = shapely.get_parts(
        shapely.polygonize([shapely.union_all(list(map(shapely.LineString, rings)))])
    )

    def winding(face):
        seen = [(ring - face.representative_point().coords[0]) @ (1, 1j) for ring in rings]
        return round(sum(np.angle(z[1:] * z[:-1].conj()).sum() for z in seen) / (2 * np.pi))

    return shapely.union_all([face for face in faces if winding(face)])


def check(polygons, **options):
    font = font_of({"a": polygons}, UNITS)
    try:
        mesh = gc.extrude("a", font=font, **options)
    except gc.FontError as refusal:
        # Slanting lines have a box but no ink, and are refused.
        assert "is only lines" in str(refusal)
        assert non_zero_fill(polygons).area <= 1 / UNITS
        return
    # In TrueType, a contour of one point is an anchor, and no part of the outline.
    drawn = [point for polygon in polygons if len(polygon) > 1 for point in polygon]
    if not drawn or not np.ptp(drawn, axis=0).all():
        # A glyph with no width or no height is missing, so another font draws the letter.
        lacking = gc.extrude("a", font=font_of({"b": [box(0, 0, 9, 9)]}, UNITS), **options)
        assert len(mesh.faces)
        assert np.array_equal(mesh.vertices, lacking.vertices)
        return
    expected = non_zero_fill(polygons)
    if len(mesh.faces):
        assert solid(mesh, 3000).bodies == mesh.bodies
        assert np.allclose(np.linalg.norm(mesh.normals, axis=1), 1, atol=1e-5)
    slack = 12 / UNITS * sum(shapely.LineString(p + p[:1]).length for p in polygons) / UNITS
    assert shapely.symmetric_difference(shadow(mesh), expected, grid_size=1e-9).area <= slack


@settings(max_examples=300)
@given(contours(), bevels, st.sampled_from([0.001, 0.25, 4]))
def test_random_contours(polygons, bevel, depth):
    check(polygons, bevel=bevel, depth=depth)


@settings(max_examples=60)
@given(st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=1), bevels)
def test_random_pixels(pixels, bevel):
    check([box(*(2000 * n for n in (x, y, x + 1, y + 1))) for x, y in sorted(pixels)], bevel=bevel)


@settings(max_examples=120)
@given(
    st.sampled_from(["Open Sans", "Dancing Script", "EB Garamond", "Lato Hairline", "Inter Black"]),
    st.text("agkRW&8%ÅÇ_. \n", min_size=1, max_size=7).filter(str.strip),
    bevels,
    st.integers(4, 200),
    st.floats(-0.6, 0.1),
    st.floats(0, 1),
    st.floats(0.01, 3000),
)
def test_random_text_and_options(family, text, bevel, quality, spacing, leading, size):
    if bevel:
        thickness = bevel.thickness and bevel.thickness * size
        bevel = gc.Bevel(bevel.size * size, thickness, bevel.segments, bevel.profile)
    layout = gc.layout(
        text, font=installed(family), size=size, letter_spacing=spacing, line_spacing=leading
    )
    mesh = gc.extrude(layout, bevel=bevel, quality=quality)
    assert solid(mesh, 3000).bodies == mesh.bodies
    assert np.allclose(
        mesh.bounds[:, :2], gc.extrude(layout, quality=quality).bounds[:, :2], atol=1e-3 * size
    )


@given(st.integers(0, 2**32 - 1), st.floats(0.3, 30))
def test_overlapping_finds_each_pair_once(seed, height):
    random = np.random.default_rng(seed)
    low = random.integers(0, 12, (2, 25))
    boxes, groups = (
        np.vstack((low, low + random.integers(0, 5, (2, 25)))) * 1.0,
        random.integers(0, 2, 25),
    )
    expected = [
        (a, b)
        for a, b in itertools.combinations(range(25), 2)
        if groups[a] == groups[b]
        and all(boxes[:2, a] <= boxes[2:, b])
        and all(boxes[:2, b] <= boxes[2:, a])
    ]
    assert sorted(map(tuple, np.sort(overlapping(boxes, height, groups), axis=0).T)) == expected


def test_components_follow_a_long_shuffled_chain():
    chain = np.random.default_rng(1).permutation(1000)
    root = components(1001, chain[:-1], chain[1:])
    assert root.tolist() == [0] * 1000 + [1000]


@pytest.mark.parametrize(("spacing", "leading"), [(-0.2, 0.3), (-0.55, 0)], ids=["mat", "pile"])
def test_hundreds_of_letters_fused_into_one_region(spacing, leading):
    letters = np.random.default_rng(2).choice(list("abcdefghkmnoprstuvwxyzAEGW"), (20, 40))
    text = "\n".join(map("".join, letters))
    mesh = gc.extrude(text, letter_spacing=spacing, line_spacing=leading, bevel=0.02)
    assert solid(mesh, 300).bodies == mesh.bodies < 20
