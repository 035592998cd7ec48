"""Inputs that break other tools."""

import manifold3d
import numpy as np
import pytest
import shapely
from judges import PIXEL, ROBOTO, box, face_normals, font_of, installed, shadow, solid, triangles

import glyphcast as gc

BEVELS = pytest.mark.parametrize("bevel", [0, 0.02])


@BEVELS
@pytest.mark.parametrize(
    ("font", "text", "bodies"), [(ROBOTO, "e&", 2), ("Inter", "e&", 2), ("Open Sans", "ÅÇ", 2)]
)
def test_overlap_inside_a_glyph_is_one_surface(font, text, bodies, bevel):
    mesh = gc.extrude(text, font=font, bevel=bevel)
    assert solid(mesh).bodies == bodies
    assert face_normals(mesh)[:, 2].clip(0).sum() / 2 == pytest.approx(shadow(mesh).area)


@BEVELS
@pytest.mark.parametrize(
    ("family", "text"),
    [("DejaVu Sans Bold", "TY"), ("Dancing Script", "minimum"), ("Amiri", "مرحبا بالعالم")],
)
def test_touching_letters_are_one_body_and_none_is_lost(family, text, bevel):
    layout = gc.layout(text, font=installed(family))
    scene = gc.letters(layout)
    letters = [
        shadow(scene.meshes[i].transformed(t)) for i, t in zip(scene.mesh_ids, scene.transforms)
    ]
    expected = shapely.union_all(letters).buffer(1e-4)
    mesh = gc.extrude(layout, bevel=bevel)
    assert solid(mesh).bodies == shapely.get_num_geometries(expected)
    assert mesh.bodies < shapely.get_num_geometries(letters).sum()
    assert shadow(mesh).symmetric_difference(expected).area < 2e-4 * expected.length


@pytest.mark.parametrize("units", [1000, 1024, 2000])
def test_letters_that_only_abut_fuse(units):
    font = font_of({"_": [box(0, 0, units, 101)]}, units)
    mesh = gc.extrude("_" * 9, font=font, size=7.3, bevel=0.1)
    assert solid(mesh).bodies == 1
    assert shapely.get_num_geometries(shadow(mesh, mesh.roles == gc.Role.FRONT)) == 1


def test_lines_that_overlap_fuse():
    assert solid(gc.extrude("l\nl\nl", line_spacing=0.5, bevel=0.02)).bodies == 1


def test_a_letter_inside_another_is_absorbed_whichever_way_they_wind():
    font = font_of({"a": [box(0, 0, 900, 900)], "b": [box(-700, 300, -400, 600)[::-1]]})
    assert solid(gc.extrude("ab", font=font, depth=1)).volume == pytest.approx(0.81, 1e-3)


@BEVELS
@pytest.mark.parametrize(
    ("font", "text"), [("Noto Sans CJK SC", "螺"), ("Unifont", "螺x%"), (PIXEL, "x%&")]
)
def test_contours_that_meet_at_a_point_unite_with_a_cube(font, text, bevel):
    mesh = gc.extrude(text, font=font, bevel=bevel)
    volume = solid(mesh).volume
    letters = manifold3d.Manifold(manifold3d.Mesh(*mesh.welded()))
    plate = manifold3d.Manifold.cube((5, 2, 1)).translate((-1, -0.5, -1))
    assert (letters + plate).volume() == pytest.approx(10 + volume / 2, 1e-5)


@BEVELS
def test_stray_contours_are_ignored(bevel):
    square = box(100, 100, 500, 500)
    strays = [[(700, 700)], [(0, 0), (900, 333)], [(0, 900), (300, 800), (900, 600)]]
    font = font_of({"a": [square], "b": [square, *strays], "c": strays})
    clean, stray = (gc.extrude(char, font=font, bevel=bevel) for char in "ab")
    assert solid(stray).volume == pytest.approx(solid(clean).volume)
    assert np.array_equal(clean.bounds, stray.bounds)
    with pytest.raises(gc.FontError, match="only lines"):
        gc.extrude("c", font=font, bevel=bevel)


def test_either_winding_opens_counters():
    ring = [box(0, 0, 600, 600), box(200, 200, 400, 400)[::-1]]
    font = font_of({"a": ring, "b": [r[::-1] for r in ring], "c": [ring[0], ring[1][::-1]]})
    volumes = [solid(gc.extrude(char, font=font, depth=1)).volume for char in "abc"]
    assert volumes == pytest.approx([0.32, 0.32, 0.36], 1e-3)


@pytest.mark.parametrize("family", ["Open Sans", "EB Garamond"], ids=["TrueType", "CFF"])
def test_an_o_has_one_hole(family):
    mesh = gc.extrude("O", font=family)
    assert solid(mesh).bodies == 1
    assert mesh.to_trimesh().euler_number == 0


def test_a_bevel_wider_than_the_stem_is_a_ridge():
    mesh = gc.extrude("R", font="EB Garamond", bevel=0.06)
    assert solid(mesh).bodies == 1
    assert shadow(mesh, mesh.roles == gc.Role.FRONT).area < 1e-4
    assert mesh.bounds[1, 2] > 0.11


@pytest.mark.parametrize("bevel", [0.005, 0.02, 0.06, 1])
def test_marks_stay_apart_and_the_outline_does_not_grow(bevel):
    mesh = gc.extrude("äöü", bevel=bevel)
    assert solid(mesh).bodies == 9
    assert shadow(mesh).symmetric_difference(shadow(gc.extrude("äöü"))).area < 1e-6


def test_an_unknown_family_is_an_error_with_near_names():
    with pytest.raises(gc.FontError, match=r"No Such Font.*glyphcast fonts"):
        gc.extrude("a", font="No Such Font")
    with pytest.raises(gc.FontError, match="Did you mean 'Dancing Script'"):
        gc.extrude("a", font="Dancing Scrpt")


def test_tight_centred_text_is_symmetric():
    mesh = gc.extrude("XXXXX", anchor="center", align="center", letter_spacing=-0.1)
    assert mesh.bounds[0, 0] == pytest.approx(-mesh.bounds[1, 0], abs=0.003)


def test_cap_height_is_the_height_of_an_x():
    mesh = gc.extrude("X", font="Liberation Sans", cap_height=10)
    assert mesh.bounds[:, 1] == pytest.approx([0, 10], abs=1e-3)


@BEVELS
def test_any_size_is_the_same_shape(bevel):
    # By default larger letters get more facets, so both are given the same quality.
    style = {"font": gc.Font.find("Dancing Script"), "quality": 32}
    small, large = (
        gc.extrude("Sphinx of quartz", size=s, bevel=bevel * s, **style) for s in (0.014, 48)
    )
    assert solid(small).bodies == solid(large).bodies
    assert np.allclose(triangles(small) / 0.014, triangles(large) / 48, atol=1e-5)
