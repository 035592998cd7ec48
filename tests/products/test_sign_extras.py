"""Layers, icons, backs, arcs, shaped plates, places by hand, shared baselines and Braille."""

import re
import subprocess

import numpy as np
import pytest
import shapely
import solidcheck
from judges import box, font_of, shadow, solid

import glyphcast as gc
from glyphcast.cli.main import main

SHAPED = ["heart", "star", "bone", "hexagon", "ring"]
BAR = font_of({"I": [box(0, 0, 500, 1000)], "L": [box(0, 0, 200, 1000), box(0, 0, 800, 200)]})
TAG = {"plate": "rounded", "plate_width": 80, "plate_height": 30}


def level(mesh, z):
    """Return the area of the level faces at this height."""
    return shadow(mesh, (abs(mesh.vertices[mesh.faces][..., 2] - z) < 1e-4).all(1))


def middle(area):
    return np.reshape(area.bounds, (2, 2)).mean(0)


def holes_of(mesh):
    rings = map(shapely.Polygon, shadow(mesh).interiors)
    return [hole for hole in rings if hole.area < 30]


def test_each_layer_has_its_width_its_depth_its_filament_and_its_sheet(tmp_path):
    sign = gc.sign("I", font=BAR, size=10, margin=2, layers=[(1.2, "gold"), (1, "red", 0.5)])
    boxes = sorted(part.bounds.ravel().tolist() for part in sign.parts())
    assert np.array(boxes)[:, [0, 2, 5]] == pytest.approx(
        np.array([[-6.7, 0, 3], [-4.7, 3, 3.5], [-3.7, 3.5, 4.3], [-2.5, 4.3, 5.5]]), abs=0.03
    )
    assert solid(sign.mesh()).bodies == 1
    assert {"a-gold.svg", "a-red.svg", "a-white.svg"} < {
        path.name for path in sign.save(tmp_path / "a.svg")
    }


def test_with_no_plate_the_outermost_layer_carries_the_name():
    plate, letters = gc.sign("Mia Li", plate="none", layers=[(2, "teal")]).parts()
    assert solid(plate).bodies == 1 and shadow(plate).contains(shadow(letters).buffer(1.9))


def test_the_command_its_design_and_the_library_agree_and_slice(tmp_path):
    flags = "--layer 1.2:gold --layer 1:#f00:0.6 --icon ★ --back 12 --back-style inlaid --hole 4"
    design, first, second, third = (tmp_path / n for n in ("d.toml", "a.3mf", "b.3mf", "c.3mf"))
    assert main(["sign", "Al", *flags.split(), "--save-design", str(design), "-o", str(first)]) == 0
    assert main(["build", str(design), "-o", str(second)]) == 0
    layers = [(1.2, "gold"), (1, "#f00", 0.6)]
    gc.sign("Al", layers=layers, icon="★", back="12", back_style="inlaid", hole=4).save(third)
    assert len({round(gc.Mesh.load(path).volume, 3) for path in (first, second, third)}) == 1
    printer = ["--nozzle-diameter", "0.4,0.4,0.4,0.4", "--center", "100,100", "--export-gcode"]
    gcode = tmp_path / "a.gcode"
    subprocess.run(["prusa-slicer", *printer, "-o", gcode, first], check=True, capture_output=True)
    used = re.search(r"filament used \[mm\] = (.*)", gcode.read_text())[1].split(",")
    assert len(used) == 4 and min(map(float, used)) > 5


def test_an_icon_is_a_file_or_a_shape_beside_the_name(tmp_path):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/>'
    (tmp_path / "dot.svg").write_text(svg + "</svg>")
    for icon in (tmp_path / "dot.svg", gc.Shape.circle(1)):
        sign = gc.sign("I", font=BAR, size=10, icon=icon, icon_size=8)
        letter, dot = sorted(level(sign.mesh(), 4.2).geoms, key=lambda part: part.bounds[0])
        assert dot.area == pytest.approx(np.pi * 16, 0.02) and dot.distance(letter) > 1
        assert len(sign.parts()) == 2


@pytest.mark.parametrize("mirror", [False, True])
def test_the_back_reads_from_behind(mirror):
    mesh = gc.sign("II", font=BAR, back="L", mirror=mirror, **TAG).mesh()
    triangles = mesh.vertices[mesh.faces]
    ceiling = triangles[(abs(triangles[..., 2] - 0.6) < 1e-4).all(1)]
    sunk = shapely.union_all(shapely.polygons(ceiling[..., :2]))
    # From above, the stem of the L is on the right, and its foot is still at the bottom.
    assert sunk.centroid.x > middle(sunk)[0] + 1 and sunk.centroid.y < middle(sunk)[1] - 1
    assert solid(mesh).bodies == 1


def test_an_inlaid_back_as_stl_has_a_file_that_fills_it(tmp_path):
    sign = gc.sign("Rex", back="555 0100", back_style="inlaid", magnet=(6, 2), **TAG)
    paths = sign.save(tmp_path / "a.stl")
    reports = [solidcheck.inspect(solidcheck.load(str(path))) for path in paths]
    assert [path.name for path in paths] == ["a.stl", "a-back.stl"]
    assert all(report.solid for report in reports)
    assert sum(report.volume for report in reports) == pytest.approx(sign.mesh().volume, 1e-4)


def test_an_arc_has_its_radius():
    letters = level(gc.sign(gc.Shape.rectangle(50, 10).moved(0, 5), arc=30).mesh(), 4.2)
    points = shapely.get_coordinates(letters)
    radii = np.hypot(*(points - (0, letters.bounds[3] - 40)).T)
    assert (radii.min(), radii.max()) == pytest.approx((30, 40), abs=0.2)


@pytest.mark.parametrize("plate", SHAPED)
@pytest.mark.parametrize(
    "options",
    [
        {"screw_holes": 4},
        {"hole": 5, "hole_side": "left", "size": 8},
        {"hole": 3, "screw_holes": 3, "plate_width": 70, "size": 30, "margin": 1},
    ],
)
def test_holes_and_letters_keep_their_distance_on_shaped_plates(plate, options):
    mesh = gc.sign("Max", plate=plate, **options).mesh()
    outline, letters, holes = shadow(mesh), level(mesh, 4.2), holes_of(mesh)
    assert solid(mesh).bodies == 1
    assert len(holes) == ("hole" in options) + 2 * ("screw_holes" in options)
    whole = shapely.union_all([outline, *holes])
    assert all(min(hole.distance(letters), hole.distance(whole.boundary)) > 1.95 for hole in holes)
    assert whole.contains(letters.buffer(options.get("margin", 3) - 0.06))


def test_text_finds_the_largest_room():
    # The widest disc fits in the square on the left, but a long name fits in the arm.
    key = gc.Shape(shapely.box(0, 0, 30, 30) | shapely.box(0, 0, 100, 14))
    mesh = gc.sign("I" * 8, font=BAR, size=40, plate=key, plate_width=100, margin=1).mesh()
    left, bottom, right, top = level(mesh, 4.2).bounds
    assert max((right - left) / 98, (top - bottom) / 12) == pytest.approx(1, abs=0.01)


def test_things_lie_where_they_are_placed():
    places = {"text_at": (10, 5), "hole_at": (-30, 8), "icon_at": (-15, -4)}
    mesh = gc.sign("I", font=BAR, size=10, hole=4, icon=gc.Shape.circle(1), **places, **TAG).mesh()
    icon, letter = sorted(level(mesh, 4.2).geoms, key=lambda part: part.bounds[0])
    found = [middle(area) for area in (letter, *holes_of(mesh), icon, shadow(mesh))]
    assert np.array(found) == pytest.approx(np.array([*places.values(), (0, 0)]), abs=0.02)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("text_at", TAG | {"text_at": (38, 0)}),
        ("hole_at", TAG | {"hole": 4, "hole_at": (39, 0)}),
        ("hole_at", {"hole": 4, "hole_at": (0, 0)}),
        ("hole_at", {"plate": "heart", "plate_width": 60, "hole": 4, "hole_at": (25, -25)}),
        ("icon_at", TAG | {"icon": "★", "icon_at": (0, 14)}),
        ("icon_at", {"icon": "★", "icon_at": (0, 0)}),
    ],
)
def test_a_place_that_cannot_work_is_refused_with_one_that_does(name, options):
    with pytest.raises(gc.ShapeError) as refusal:
        gc.sign("Hello", **options)
    advised = re.findall(rf"{name} (-?[\d.]+),(-?\d+(?:\.\d+)?)", str(refusal.value))[-1]
    assert refusal.value.option == name
    assert solid(gc.sign("Hello", **options | {name: tuple(map(float, advised))}).mesh()).solid


@pytest.mark.parametrize("name", ["Jill", "Noah"])
def test_a_ring_above_a_name_stands_clear_of_its_letters(name):
    options = {"font": "Dancing Script Bold", "size": 20, "plate": "none"}
    letters = shadow(gc.sign(name, **options).mesh())
    mesh = gc.sign(name, hole=4, hole_side="top", **options).mesh()
    left, bottom, right, top = letters.bounds
    above = shapely.box(left + 2, (bottom + top) / 2, right - 2, top + 2)
    assert solid(mesh).bodies == 1 and ((shadow(mesh) - letters) & above).area < 0.1
    ring = max(holes_of(mesh), key=lambda hole: hole.bounds[3])
    assert ring.centroid.x == pytest.approx(shadow(mesh).centroid.x, abs=1.5)


@pytest.mark.parametrize(
    "options",
    [
        {"plate": "rounded", "plate_width": 70, "plate_height": 22, "hole": 4},
        {"plate": "rectangle", "plate_width": 70, "plate_height": 17},
        {"plate": "circle", "plate_width": 60},
        {"plate": "heart", "plate_width": 70, "hole": 4},
        {"plate": "bone", "plate_width": 70, "layers": [(1, "gold")]},
    ],
)
def test_baselines_agree_from_tag_to_tag(options):
    feet, plates = [], []
    for name in ("Hanna", "Happy", "Hal", "Hugo"):
        mesh = gc.sign(name, **options).mesh()
        letters = level(mesh, mesh.bounds[1, 2]).geoms
        feet.append(min(letters, key=lambda letter: letter.bounds[0]).bounds[1])
        plates.append(mesh.bounds[:, :2])
    assert np.ptp(feet) < 0.01 and np.ptp(plates, axis=0).max() < 0.01


def test_rings_of_a_fixed_size_match():
    rings = [gc.sign(name, plate="ring", plate_width=60) for name in ("Anna", "Peggy", "emma")]
    assert np.ptp([shadow(ring.mesh()).area for ring in rings]) < 0.5
    assert np.ptp([ring.layout.size for ring in rings]) < 0.01


@pytest.mark.parametrize("plate", ["contour", "rounded", "hexagon"])
@pytest.mark.parametrize("size", [8, 60])
def test_braille_keeps_its_size_and_its_distance(plate, size):
    mesh = gc.sign("EXIT\n⠿⠿", plate=plate, size=size, plate_width=90, rim=1).mesh()
    raised = level(mesh, 4.2)
    gaps = shapely.get_parts(shadow(mesh) - level(mesh, 3) - raised)
    dots = [dot for dot in gaps if dot.area > 1]
    assert solid(mesh).bodies == 1 and len(dots) == 12
    assert all(1.5 < np.ptp(dot.bounds[::2]) < 1.6 for dot in dots)
    assert np.ptp(shapely.union_all(dots).bounds[::2]) == pytest.approx(6.2 + 2.4 + 1.55, abs=0.02)
    assert shapely.distance(dots, raised).min() > 9.45


def test_a_batch_fills_the_back_and_keeps_braille(tmp_path):
    (tmp_path / "rows.csv").write_text("name,dots,phone\nRex,⠗⠑⠭,555\nBo,⠃⠕,\n", "utf-8")
    for nth, back in enumerate(({}, {"back": "{phone}"})):
        design = gc.Design("sign", "{name}\n{dots}", plate="rounded", weight=700, **back)
        design.save(tmp_path / "d.toml")
        folder = tmp_path / str(nth)
        arguments = [tmp_path / "d.toml", tmp_path / "rows.csv", "-o", folder, "--jobs", "1"]
        assert main(["batch", *map(str, arguments)]) == 0
        volumes = sorted(gc.Mesh.load(path).volume for path in folder.glob("*.stl"))
        options = {"plate": "rounded", "weight": 700}
        alone = gc.sign("Bo\n⠃⠕", **options), gc.sign("Rex\n⠗⠑⠭", back="555" * nth, **options)
        assert volumes == pytest.approx([sign.mesh().volume for sign in alone], 1e-4)


def test_braille_is_translated_and_the_tactile_rules_are_reported():
    translated, typed = gc.sign("exit", braille=True), gc.sign("exit\n⠑⠭⠊⠞")
    assert translated.mesh().volume == pytest.approx(typed.mesh().volume)
    assert any("capitals" in finding.message for finding in translated.report())


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("a\n⠁", {"style": "stencil"}, "stencil cannot"),
        ("a", {"braille": True, "mirror": True}, "mirrored Braille"),
        ("a", {"layers": [(1, "gold")], "style": "engraved"}, "takes no layers"),
        ("a", {"layers": "gold"}, "such as 1.2:gold"),
        ("a", {"icon": "gone.svg"}, "No such file"),
        ("a", {"back": "far too long for so small a tag"}, "no room for the text on its back"),
        ("a", {"back": "b", "thickness": 0.7}, "thickness of at least 0.8"),
        ("Christopher", {"plate": "ring", "arc": 5}, "arc of at least"),
        ("a", {"plate": "star", "plate_width": 9, "hole": 4}, "too small"),
    ],
)
def test_bad_extras(text, options, message):
    with pytest.raises(gc.GlyphcastError, match=message):
        gc.sign(text, **options).mesh()
