"""Facets lie within the tolerance of the curves that fontTools reads, and are few."""

import re

import numpy as np
import pytest
import shapely
import sweep
from judges import installed, solid
from true_curves import distance, edges_of, greatest_error, true_outline, wall_edges

import glyphcast as gc

SANS = gc.Font.default()


def ring_edges(shape):
    return edges_of(shapely.MultiLineString([[*ring, ring[0]] for ring in shape.polygons]))


@pytest.mark.parametrize(
    ("size", "units", "most"), [(300, None, 0.05), (40, None, 0.05), (12, "in", 0.05 / 25.4)]
)
def test_large_letters_are_within_a_twentieth_of_a_millimetre(size, units, most):
    for letter in "OS":
        mesh = gc.extrude(letter, size=size, units=units)
        assert greatest_error(mesh, SANS, letter, size) <= most
    coarse = gc.extrude("S", size=size, units=units, quality=32)
    assert greatest_error(coarse, SANS, "S", size) > most


def test_a_large_span_in_small_text_is_as_fine():
    mesh = gc.extrude([gc.Span("O", size=300)], size=10)
    truth = edges_of(true_outline(SANS, "O", 300))
    edges = wall_edges(mesh)
    assert distance(edges - edges.min((0, 1)), truth - truth.min((0, 1))) <= 0.05


@pytest.mark.parametrize("size", [1, 14, 20])
def test_ordinary_sizes_keep_the_default_quality(size):
    plain = gc.extrude("Sog", size=size, bevel=size / 50)
    fixed = gc.extrude("Sog", size=size, bevel=size / 50, quality=32)
    assert plain.vertices.tobytes() == fixed.vertices.tobytes()
    assert plain.normals.tobytes() == fixed.normals.tobytes()


def test_a_kit_keeps_the_default_quality_at_any_size():
    def faces(**options):
        return len(gc.kit(chars="O", **options).meshes["O"].faces)

    assert faces(size=300) == faces(size=1) < faces(size=300, tolerance=0.05)


@pytest.mark.parametrize("family", ["Open Sans", "EB Garamond", "Lobster Two", "Dancing Script"])
@pytest.mark.parametrize("tolerance", [0.02, 0.3])
def test_letters_are_within_the_tolerance_and_keep_their_box(family, tolerance):
    font = installed(family)
    for letter in "agR8":
        mesh = gc.extrude(letter, font=font, size=100, tolerance=tolerance)
        assert greatest_error(mesh, font, letter, 100) <= tolerance
        pen = gc.layout(letter, font=font, size=100).positions[0]
        box = np.reshape(true_outline(font, letter, 100).bounds, (2, 2)) + pen
        assert np.allclose(mesh.bounds[:, :2], box, atol=0.01)


def test_half_the_triangles_give_the_same_error():
    ratios = []
    for font in map(installed, ("Open Sans", "EB Garamond", "Lobster Two")):
        old = [gc.extrude(letter, font=font, quality=32) for letter in "Rages"]
        error = max(greatest_error(mesh, font, letter, 1) for mesh, letter in zip(old, "Rages"))
        new = [gc.extrude(letter, font=font, tolerance=error) for letter in "Rages"]
        ratios.append(sum(len(m.faces) for m in new) / sum(len(m.faces) for m in old))
    assert np.mean(ratios) <= 0.5


def test_straight_letters_are_left_as_they_are():
    coarse, usual = (gc.outline("HEAT", size=20, **facets) for facets in ({"tolerance": 0.5}, {}))
    assert distance(ring_edges(coarse), ring_edges(usual)) == 0


def test_walls_are_shaded_by_the_true_curve():
    mesh = gc.extrude("o", size=100, tolerance=1)
    is_wall = np.abs(mesh.normals[:, 2]) < 0.5
    points = mesh.vertices[is_wall, :2] - gc.layout("o", size=100).positions[0]
    edges = edges_of(true_outline(SANS, "o", 100))
    nearest = shapely.STRtree(shapely.linestrings(edges)).nearest(shapely.points(points))
    along = np.diff(edges[nearest], axis=1)[:, 0]
    sines = (mesh.normals[is_wall, :2] * along).sum(1) / np.linalg.norm(along, axis=1)
    assert np.abs(sines).max() < np.sin(np.radians(2))


def test_a_coarse_tolerance_keeps_dots_counters_and_hairlines():
    for font in map(installed, ("Lato Hairline", "EB Garamond")):
        coarse, usual = gc.outline("oie%", font=font, tolerance=5), gc.outline("oie%", font=font)
        assert len(coarse.polygons) == len(usual.polygons)
        assert coarse.area == pytest.approx(usual.area, rel=0.1)


def test_text_on_an_arc_is_within_the_tolerance():
    def bent(**facets):
        return gc.outline("TOE", size=100, along=gc.Arc(150), manner="bent", **facets)

    truth = ring_edges(bent(quality=1024))
    assert distance(ring_edges(bent(tolerance=0.1)), truth) <= 0.1
    assert distance(ring_edges(bent()), truth) <= 0.05


def test_text_round_a_cylinder_is_within_the_tolerance():
    mesh = gc.extrude("TO", size=100, depth=4, along=gc.Cylinder(80), manner="bent", tolerance=0.1)
    solid(mesh)
    corners = mesh.vertices[mesh.faces].astype(float)
    middles = (corners + np.roll(corners, 1, axis=1)) / 2
    radii, middle_radii = (np.hypot(p[..., 0], p[..., 2]) for p in (corners, middles))
    assert np.ptp(radii) == pytest.approx(4, abs=1e-3)
    assert ((radii + np.roll(radii, 1, axis=1)) / 2 - middle_radii).max() <= 0.1


def test_signs_and_logos_take_it():
    def points(piece):
        return sum(map(len, piece.letters().polygons))

    assert points(gc.sign("So", tolerance=0.1)) < points(gc.sign("So")) / 2
    assert points(gc.logo(top="So", tolerance=0.1)) < points(gc.logo(top="So")) / 2
    sign = gc.sign("O", size=300).letters()
    truth = edges_of(true_outline(SANS, "O", 300))
    centre = (truth.min((0, 1)) + truth.max((0, 1))) / 2
    assert distance(ring_edges(sign), truth - centre) <= 0.05


def test_too_fine_a_tolerance_is_refused_with_one_that_works():
    with pytest.raises(gc.OptionError, match="too fine") as refusal:
        gc.extrude("O", size=2000, tolerance=0.05)
    assert refusal.value.option == "tolerance"
    least = float(re.search(r"Give (\S+) or more", str(refusal.value))[1])
    for mesh in (gc.extrude("O", size=2000, tolerance=least), gc.extrude("O", size=2000)):
        assert greatest_error(mesh, SANS, "O", 2000) <= least


def test_it_is_refused_with_quality():
    with pytest.raises(gc.OptionError, match="quality"):
        gc.extrude("O", tolerance=0.01, quality=32)


@pytest.mark.parametrize("name", ["Dancing Script", "Inter Thin", "Noto Sans CJK SC"])
def test_bevelled_glyphs_are_solid_and_match_freetype(name):
    count = sweep.opened(name)[0].glyph_count
    sample = np.random.default_rng(1).choice(count, 12, replace=False).tolist()
    assert sweep.faults(name, sample, (0.02,), tolerance=0.04) == []
