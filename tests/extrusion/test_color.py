"""Colour fonts, and colours that touch."""

import itertools
import zipfile

import numpy as np
import pytest
import shapely
import solidcheck
import trimesh
from fontTools.ttLib.tables.otTables import PaintFormat
from judges import (
    HERE,
    box,
    font_builder,
    gltf_complaints,
    installed,
    saved,
    shadow,
    slicer_info,
    solid,
    triangles,
)
from lxml import etree

import glyphcast as gc

RED, BLUE, HALF_GREEN = (1, 0, 0, 1), (0, 0, 1, 1), (0, 1, 0, 0.5)
BIG, SMALL = "u0042", "u0073"


def colr(layers):
    builder = font_builder({"a": [], "B": [box(0, 0, 500, 500)], "s": [box(375, 125, 625, 375)]})
    builder.setupCOLR({"u0061": layers})
    builder.setupCPAL([[RED, BLUE, HALF_GREEN]])
    return gc.Font.load(saved(builder))


def glyph(name, paint):
    fill = (PaintFormat.PaintSolid, paint, 1) if isinstance(paint, int) else paint
    return {"Format": PaintFormat.PaintGlyph, "Glyph": name, "Paint": fill}


def parts(mesh):
    return {
        m.color.hex: shadow(mesh, mesh.material_ids == nth) for nth, m in enumerate(mesh.materials)
    }


GRADIENT = {
    "Format": PaintFormat.PaintLinearGradient,
    "ColorLine": {"ColorStop": [(0, 0), (1, 1)]},
    **dict(zip(("x0", "y0", "x1", "y1", "x2", "y2"), (0, 0, 500, 0, 0, 500))),
}
MOVED = {"Format": PaintFormat.PaintTranslate, "dx": -250, "dy": 0, "Paint": glyph(SMALL, 1)}


def composite(mode):
    paints = {"SourcePaint": glyph(SMALL, 1), "BackdropPaint": glyph(BIG, 0)}
    return {"Format": PaintFormat.PaintComposite, "CompositeMode": mode, **paints}


@pytest.mark.parametrize(
    ("layers", "areas"),
    [
        ([(BIG, 0), (SMALL, 1)], {"#FF0000": 14, "#0000FF": 4}),
        ([(SMALL, 1), (BIG, 0xFFFF)], {"#FFFFFF": 16, "#0000FF": 2}),
        ([(BIG, 0), (SMALL, 2)], {"#FF0000": 14, "#7F8000": 2, "#00FF0080": 2}),
        (glyph(BIG, GRADIENT), {"#800080": 16}),
        ((PaintFormat.PaintColrLayers, [glyph(BIG, 0), MOVED]), {"#FF0000": 12, "#0000FF": 4}),
        (composite("src_in"), {"#0000FF": 2}),
        (composite("dest_out"), {"#FF0000": 14}),
    ],
    ids=["v0", "foreground", "translucent", "gradient", "transform", "src_in", "dest_out"],
)
def test_layers_become_parts_that_do_not_overlap(layers, areas):
    mesh = gc.extrude("a", font=colr(layers), size=8, color="white", bevel=0.1)
    assert {color: part.area for color, part in parts(mesh).items()} == pytest.approx(
        areas, abs=0.04
    )
    assert solidcheck.inspect(triangles(mesh)).solid
    assert solid(mesh).bodies == 1  # STL has no colours to part it


@pytest.mark.parametrize(
    ("font", "text"),
    [
        ("Amiri Quran Colored", "بِسْمِ ٱللَّهِ"),
        (
            HERE
            / "node_modules/@fontsource/noto-color-emoji"
            / "files/noto-color-emoji-emoji-400-normal.woff2",
            "😀",
        ),
    ],
    ids=["v0", "v1"],
)
def test_real_colour_fonts(font, text):
    mesh = gc.extrude(text, font=font, bevel=0.01, color="black")
    assert len(mesh.materials) > 1
    assert not any(
        shapely.intersects(*pair) for pair in itertools.combinations(parts(mesh).values(), 2)
    )
    for nth in range(len(mesh.materials)):
        assert solidcheck.inspect(triangles(mesh)[mesh.material_ids == nth], 3000).solid
    solid(mesh)


@pytest.mark.parametrize("make", [gc.extrude, gc.letters])
def test_colours_are_kept_in_files(make, tmp_path):
    subject = make("aa", font=colr([(BIG, 0), (SMALL, 1)]), size=20)
    for suffix in ("glb", "obj", "3mf", "svg", "ply"):
        subject.save(tmp_path / f"a.{suffix}")
    for suffix in ("glb", "obj"):
        read = trimesh.load_scene(tmp_path / f"a.{suffix}").geometry.values()
        assert {tuple(part.visual.material.main_color) for part in read} == {
            (255, 0, 0, 255),
            (0, 0, 255, 255),
        }
    assert len(np.unique(trimesh.load_mesh(tmp_path / "a.ply").visual.face_colors, axis=0)) == 2
    model = etree.fromstring(zipfile.ZipFile(tmp_path / "a.3mf").read("3D/3dmodel.model"))
    assert {base.get("displaycolor") for base in model.iter("{*}base")} == {"#FF0000", "#0000FF"}
    assert {path.get("fill") for path in etree.parse(tmp_path / "a.svg").iter("{*}path")} == {
        "#FF0000",
        "#0000FF",
    }
    assert gltf_complaints(tmp_path / "a.glb") == []
    assert slicer_info(tmp_path / "a.3mf")["manifold"] == "yes"


def test_joined_letters_of_two_colours_print_as_one_body():
    font = installed("Dancing Script")
    mesh = gc.extrude(["mu", gc.Span("m", color="red")], font=font, color="blue")
    assert set(parts(mesh)) == {"#FF0000", "#0000FF"} and set(mesh.clusters) == {0, 1, 2}
    assert solid(mesh) == solid(gc.extrude("mum", font=font))
    assert solid(mesh.transformed((1, 2, 3))).bodies == 1


def test_materials_keep_their_roles_names_under_a_finish():
    options = {"materials": "role", "material": "plastic"}
    scene = gc.letters("Hi", **options)
    for mesh in (gc.extrude("Hi", **options), scene.meshes[0], scene.to_mesh()):
        assert {material.name for material in mesh.materials} == {"front", "wall", "back"}
