import itertools
import os
import re
import subprocess
import zipfile

import ezdxf
import numpy as np
import pytest
import shapely
import solidcheck
import trimesh
from judges import HERE, box, font_of, gltf_complaints, installed, shadow, slicer_info, solid
from lxml import etree

import glyphcast as gc
from glyphcast.cli.main import main

SHAPE = str(HERE / "jobs/fixtures/tag.svg")
PLATES = ["contour", "rectangle", "rounded", "circle", SHAPE]
STYLES = ["raised", "engraved", "inlay", "stencil"]
FONTS = [
    *("Open Sans", "Dancing Script Bold", "EB Garamond", "Lato Hairline", "Lobster Two"),
    *("Kaushan Script", "Inter Black", "DejaVu Serif", "Amiri", "Unifont"),
]
FIRST = "Olivia Al Zoë José Björn Małgorzata Nguyễn İpek Siobhán Jean-Luc "
FIRST += "Ольга Γιώργος فاطمة שרה प्रिया 王芳 さくら 지민 สมชาย அன்பு"
LAST = [
    "",
    "Jones",
    "O'Neill",
    "Featherstonehaugh",
    "Jr.",
    "\nGroßmann",
    "& Co",
    "007",
    "الزهراء",
    "山田",
]
NAMES = [f"{a} {b}".strip().replace(" \n", "\n") for a, b in itertools.product(FIRST.split(), LAST)]
EXTRAS = [
    {},
    {"hole": 4},
    {"rim": 1, "margin": 1.5},
    {"screw_holes": 3, "mirror": True},
    {"margin": 0.8, "hole": 3},
]
RAYS = 3000
BAR = font_of({"I": [box(0, 0, 500, 1000)], "L": [box(0, 0, 200, 1000), box(0, 0, 800, 200)]})


def top(mesh, above):
    return shadow(mesh, mesh.vertices[mesh.faces][..., 2].min(1) > above)


KINDS = [*itertools.product(PLATES, STYLES), ("none", "raised")]


@pytest.mark.parametrize(("plate", "style"), KINDS, ids=lambda v: v[-9:])
def test_200_names_are_each_one_solid(plate, style):
    """Each kind of sign takes every fifth name, from its own start. tools/sweep_signs takes all."""
    assert len(NAMES) == 200
    step = 1 if "EVERY_NAME" in os.environ else 5
    for nth, name in list(enumerate(NAMES))[KINDS.index((plate, style)) % step :: step]:
        extra = EXTRAS[(nth // 3) % len(EXTRAS)] | ({"rim": 0} if plate == "none" else {})
        if nth % 7 == 0:
            extra |= {"raised": {"bevel": 0.2}, "engraved": {"v_cut": True}}.get(style, {})
        font = installed(FONTS[(nth + nth // 10) % 10])
        mesh = gc.sign(name, font=font, plate=plate, style=style, **extra).mesh(False)
        report = solidcheck.inspect(mesh.vertices[mesh.faces], RAYS)
        assert report.solid and report.bodies == 1, (name, font, extra, report)
        assert mesh.bounds[0, 2] == 0


@pytest.mark.parametrize(
    ("style", "letters"), [("raised", 1), ("engraved", -1), ("inlay", 0), ("stencil", -3)]
)
def test_the_volume_of_each_style(style, letters):
    sign = gc.sign(
        "I", font=BAR, size=10, plate="rectangle", style=style, margin=2, thickness=3, height=1
    )
    assert solid(sign.mesh()).volume == pytest.approx(9 * 14 * 3 + 50 * letters, 1e-4)
    assert sum(solid(part).volume for part in sign.parts()) == pytest.approx(sign.mesh().volume)


@pytest.mark.parametrize("name", NAMES[::9])
def test_so_many_rays_find_a_buried_cube(name):
    mesh = gc.sign(name, plate="rounded").mesh()
    x, y = (
        np.random.default_rng(len(name)).uniform(-0.5, 0.5, 2) * np.ptp(mesh.bounds, axis=0)[:2] / 2
    )
    cube = trimesh.creation.box((1, 1, 1)).triangles + (x, y, 1.5)
    assert solidcheck.inspect(np.concatenate((mesh.vertices[mesh.faces], cube)), RAYS).bad_rays


def test_a_shape_takes_the_place_of_text_or_of_the_plate():
    sign = gc.sign(gc.Shape.rectangle(10, 5), plate=gc.Shape.circle(1), margin=2, height=1)
    radius = np.hypot(5, 2.5) + 2
    assert solid(sign.mesh()).volume == pytest.approx(np.pi * radius**2 * 3 + 50, 0.01)
    assert sign.layout is None and sign.report() == []


def test_a_bevel_leaves_the_letters_where_they_were():
    plain, bevelled = (gc.sign("Al Jr.", bevel=bevel).mesh() for bevel in (None, 0.2))
    assert top(bevelled, 3.5).bounds == pytest.approx(top(plain, 3.5).bounds, abs=0.01)


def test_defaults_give_letters_ten_millimetres_high():
    mesh = gc.sign("HI").mesh()
    assert np.ptp(top(mesh, 4).bounds[1::2]) == pytest.approx(10, abs=0.05)
    assert mesh.bounds[:, 2] == pytest.approx([0, 4.2]) and gc.sign("Hello").thin() == []


def test_a_keychain_is_one_piece_across_the_space_and_under_the_dot():
    sign = gc.sign("Olivia Jones", font="Dancing Script Bold", margin=1.5, hole=4)
    mesh = sign.mesh()
    plate, letters = shadow(mesh), top(mesh, 4)
    assert solid(mesh).bodies == 1 and plate.contains(letters.buffer(1.45))
    assert shapely.Polygon(plate.exterior).buffer(-0.7).geom_type == "Polygon"  # by no thin neck
    (hole,) = map(shapely.Polygon, plate.interiors)
    assert hole.area == pytest.approx(np.pi * 4, 0.01)
    assert min(hole.distance(letters), hole.distance(plate.exterior)) > 1.95


@pytest.mark.parametrize("plate", PLATES)
def test_holes_keep_their_wall(plate):
    mesh = gc.sign("Wall", plate=plate, hole=5, screw_holes=3, hole_wall=2.5, margin=1).mesh()
    outline, letters = shadow(mesh), top(mesh, 4)
    holes = list(map(shapely.Polygon, outline.interiors))
    assert sorted(hole.area for hole in holes) == pytest.approx(
        np.pi * np.array([2.25, 2.25, 6.25]), 0.02
    )
    assert all(min(hole.distance(letters), hole.distance(outline.exterior)) > 2.4 for hole in holes)


def test_letters_alone_are_joined_as_the_library_joins_them():
    mesh = gc.sign(
        "II I", font=BAR, size=10, plate="none", missing="skip", bridge=1, fallback=()
    ).mesh()
    layout = gc.layout("II I", font=BAR, size=10, missing="skip", fallback=())
    assert solid(mesh).bodies == 1
    assert solid(mesh).volume / 3 == pytest.approx(gc.joined(layout, 1).shape.area, 1e-3)


def test_a_stencil_holds_every_counter():
    sign = gc.sign("OBA8e", plate="rectangle", style="stencil", size=30)
    letters = shadow(gc.extrude(sign.layout))
    letters = shapely.affinity.translate(letters, *-np.reshape(letters.bounds, (2, 2)).mean(0))
    counters = [shapely.Polygon(ring) for letter in letters.geoms for ring in letter.interiors]
    held = max(shapely.get_parts(shadow(sign.mesh()).buffer(-0.5)), key=lambda part: part.area)
    assert len(counters) == 7 and all(held.intersects(counter.buffer(-0.6)) for counter in counters)
    assert shadow(sign.mesh()).intersection(letters).area < 0.12 * letters.area


@pytest.mark.parametrize("plate", PLATES)
def test_only_the_long_name_shrinks(plate):
    short, long = (
        gc.sign(name, plate=plate, plate_width=70)
        for name in ("Al", "Maximilian Featherstonehaugh")
    )
    assert short.layout.size == 14 and 3 < long.layout.size < 6
    assert np.ptp(long.mesh().bounds[:, 0]) == pytest.approx(70, abs=0.05)
    assert shadow(long.mesh()).contains(top(long.mesh(), 4).buffer(2.9))
    assert plate == "contour" or np.ptp(short.mesh().bounds[:, 0]) == pytest.approx(70, abs=0.05)


def test_mirroring():
    plain, mirrored = (top(gc.sign("L", font=BAR, mirror=flag).mesh(), 4) for flag in (False, True))
    assert plain.centroid.x < -1 and mirrored.centroid.x == pytest.approx(-plain.centroid.x)


def test_a_v_cut_has_no_floor():
    options = {"font": BAR, "size": 4, "plate": "rectangle", "margin": 1, "style": "engraved"}
    groove = 4 * 6 * 3 - solid(gc.sign("I", v_cut=True, height=1, **options).mesh()).volume
    assert groove == pytest.approx(2 * 1 / 2 * 2 + 4 / 3, 0.01)  # a prism, and two half pyramids


def test_magnet_pockets():
    plain, fitted = (
        gc.sign("Fridge", plate="rounded", thickness=4, magnet=m).mesh() for m in (None, (6, 2))
    )
    assert solid(plain).volume - solid(fitted).volume == pytest.approx(
        2 * np.pi * 3.1**2 * 2.1, 0.01
    )


def test_thin_strokes_are_reported_with_remedies_that_work(tmp_path, capsys):
    options = {"font": "Lato Hairline", "plate": "rounded"}
    (thin,) = gc.sign("Hello", cap_height=8, **options).thin()
    assert thin.kind == "strokes" and 0.08 < thin.width < 0.2
    assert gc.sign("Hello", cap_height=8, **options | thin.fix).thin() == []
    assert (
        main(
            [
                "sign",
                "Hello",
                "--font",
                "Lato Hairline",
                "--cap-height",
                "8",
                "-o",
                str(tmp_path / "a.stl"),
            ]
        )
        == 0
    )
    first, second = capsys.readouterr().out.splitlines()
    volume = solidcheck.inspect(solidcheck.load(str(tmp_path / "a.stl"))).volume
    assert (
        f" mm, {volume / 1000:.3g} cm3" in first
        and f"--outline-offset {thin.fix['outline_offset']}" in second
    )


def test_thin_gaps_are_reported():
    (thin,) = gc.sign("II", font=BAR, size=10, letter_spacing=-0.48).thin()
    assert (thin.kind, thin.width) == ("gaps", pytest.approx(0.2, abs=0.01))
    assert -0.46 <= thin.fix["letter_spacing"] < -0.44


@pytest.mark.parametrize("style", ["raised", "inlay"])
def test_prusa_slicer_prints_with_both_extruders(style, tmp_path):
    gc.sign("Hi", plate="rounded", style=style, weight=700).save(tmp_path / "a.3mf")
    printer = ["--nozzle-diameter", "0.4,0.4", "--center", "100,100", "--export-gcode"]
    subprocess.run(
        ["prusa-slicer", *printer, "-o", tmp_path / "a.gcode", tmp_path / "a.3mf"],
        check=True,
        capture_output=True,
    )
    gcode = (tmp_path / "a.gcode").read_text()
    plate, letters = map(float, re.search(r"filament used \[mm\] = (.*)", gcode)[1].split(","))
    assert plate > letters > 10 and re.search(r"^T1", gcode, re.M)
    assert slicer_info(tmp_path / "a.3mf")["manifold"] == "yes"


def test_bambus_layout_is_one_object_of_parts(tmp_path):
    gc.sign(["a", gc.Span("b", color="red")], slicer="bambu").save(tmp_path / "a.3mf")
    with zipfile.ZipFile(tmp_path / "a.3mf") as package:
        model, settings = (
            etree.fromstring(package.read(n))
            for n in ("3D/3dmodel.model", "Metadata/model_settings.config")
        )
    (item,), (parent,) = model.iter("{*}item"), settings
    assert item.get("objectid") == parent.get("id")
    assert [c.get("objectid") for c in model.iter("{*}component")] == [
        part.get("id") for part in parent
    ]
    assert settings.xpath("//metadata[@key='extruder']/@value") == ["1", "2", "3"]
    assert not list(model.iter("{*}metadata"))
    assert all(part.is_volume for part in trimesh.load_scene(tmp_path / "a.3mf").geometry.values())


def test_other_files(tmp_path):
    options = {
        "plate": "rounded",
        "plate_width": 50,
        "plate_height": 20,
        "color": "red",
        "plate_color": "blue",
    }
    for suffix in ("glb", "svg", "dxf"):
        gc.sign("Hi", **options).save(tmp_path / f"a.{suffix}")
    scene = trimesh.load_scene(tmp_path / "a.glb")
    assert (
        scene.extents == pytest.approx([0.05, 0.02, 0.0042])
        and gltf_complaints(tmp_path / "a.glb") == []
    )
    assert {tuple(g.visual.material.main_color[:3]) for g in scene.geometry.values()} == {
        (255, 0, 0),
        (0, 0, 255),
    }
    assert etree.parse(tmp_path / "a.svg").getroot().get("width") == "50mm"
    assert len(ezdxf.readfile(tmp_path / "a.dxf").modelspace().query("POLYLINE")) == 4
    paths = gc.sign("Hi", parts=True, **options).save(tmp_path / "a.stl")
    assert paths == [tmp_path / f"a-{name}.stl" for name in ("plate", "text")]
    plate, text = (solidcheck.load(str(path)) for path in paths)
    assert solidcheck.inspect(text).solid and plate[..., 2].max() == text[..., 2].min() == 3


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (" ", {}, "draws nothing"),
        ("a", {"plate": "moon"}, "or an SVG file"),
        ("a", {"plate": "gone.svg"}, "No such file"),
        ("a", {"plate": "none", "style": "inlay"}, "needs a plate"),
        ("a", {"style": "engraved", "height": 3, "thickness": 3}, "thickness of at least 3.2"),
        ("a", {"style": "stencil", "bevel": 0.2}, "takes no bevel"),
        ("a", {"v_cut": True}, "goes with style engraved"),
        ("a", {"plate": "rounded", "plate_width": 5}, "too small"),
        ("a", {"magnet": (30, 2)}, "magnets at most"),
    ],
)
def test_bad_signs(text, options, message):
    with pytest.raises(gc.GlyphcastError, match=message):
        gc.sign(text, **options).mesh()
