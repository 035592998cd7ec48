"""Light boxes and cookie cutters, measured on cuts through the files that they save."""

import re
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
import solidcheck
from judges import box, solid

import glyphcast as gc
from glyphcast.cli.main import main

BOLD = {"font": "Montserrat ExtraBold", "size": 150}


def cut(triangles, z):
    """Return the area that a plane at this height cuts from a solid with upright walls."""
    crossing = triangles[(triangles[..., 2].min(1) < z) & (z < triangles[..., 2].max(1))]
    # Seen from above, a wall's triangle is one edge of the outline.
    edges = {tuple(sorted(set(map(tuple, corners[:, :2].tolist())))) for corners in crossing}
    area = shapely.Polygon()
    for patch in shapely.get_parts(shapely.polygonize(shapely.linestrings(list(edges)))):
        area = area.symmetric_difference(shapely.Polygon(patch.exterior))
    return area


def in_files(piece, folder):
    return [solidcheck.load(str(path)) for path in piece.save(folder / "it.stl")]


def area_of(shape):
    return shapely.geometry.shape(shape)


def pieces(area):
    return shapely.get_parts(area)


def gaps(area, other):
    """Return the distance from points all along an area's edge to the other's edge."""
    points = shapely.get_coordinates(area.boundary.segmentize(1))
    return shapely.distance(shapely.points(points), other.boundary)


def turned_over(area, cookie):
    middle = (cookie.bounds[0] + cookie.bounds[2]) / 2
    return shapely.affinity.scale(area, -1, 1, origin=(middle, 0))


@pytest.mark.parametrize(
    ("options", "wall", "clearance", "depth"),
    [({}, 2.4, 0.2, 30), ({"wall": 3.6, "clearance": 0.35, "depth": 18}, 3.6, 0.35, 18)],
)
def test_a_face_lies_on_its_ledge_with_its_clearance(options, wall, clearance, depth, tmp_path):
    boxes, faces = in_files(gc.lightbox("Bi", **options), tmp_path)
    ink = area_of(gc.outline("Bi", **BOLD))
    for triangles in (boxes, faces):
        report = solidcheck.inspect(triangles, 3000)
        assert report.solid and report.bodies == 3
    assert np.unique(boxes[..., 2]) == pytest.approx([0, 1.2, depth - 1, depth])
    assert np.unique(faces[..., 2]) == pytest.approx([depth - 1, depth])

    walls, rims, face = cut(boxes, depth / 2), cut(boxes, depth - 0.5), cut(faces, depth - 0.5)
    channel = shapely.union_all([p for p in pieces(ink - walls) if p.area > 1])
    assert gaps(channel, ink).min() == pytest.approx(wall, abs=0.03)
    assert np.median(gaps(channel, ink)) == pytest.approx(wall, abs=0.02)
    assert not face.intersects(rims)
    assert gaps(face, rims) == pytest.approx(clearance, abs=0.02)
    assert face.contains(channel)
    assert gaps(channel, face).min() == pytest.approx(wall * 1.4 / 2.4 - clearance, abs=0.04)

    holes = [hole for hole in pieces(ink - cut(boxes, 0.6)) if hole.area > 1]
    assert [hole.area for hole in holes] == pytest.approx([np.pi * 2.5**2] * 3, rel=0.01)
    assert [sum(part.contains(hole) for hole in holes) for part in pieces(channel)] == [1, 1, 1]


def test_the_template_and_the_faces_are_drawn_at_full_size(tmp_path):
    letters = gc.lightbox("Bi")
    template, faces = letters.save(tmp_path / "bi.svg")
    assert (template.name, faces.name) == ("bi.svg", "bi-face.svg")
    for path, mesh in ((template, letters.boxes), (faces, letters.faces)):
        page = ElementTree.parse(path).getroot()
        size = [float(page.get(side).removesuffix("mm")) for side in ("width", "height")]
        assert size == pytest.approx(np.ptp(mesh.bounds, axis=0)[:2], abs=0.3)
    sheets = letters.drawing().sheets
    floor = cut(letters.boxes.vertices[letters.boxes.faces], 0.6)
    holes = area_of(sheets[""]["cut holes"])
    assert len(pieces(holes)) == 3 and holes.intersection(floor).area < 0.1
    assert sheets["face"]["cut"].area == pytest.approx(letters.faces.volume, rel=1e-3)


@pytest.mark.parametrize("suffix", ["3mf", "stl"])
def test_a_packed_bed_has_the_faces_beside_their_boxes(suffix, tmp_path):
    gc.Design("lightbox", "{name}", size=80).save(tmp_path / "box.toml")
    (tmp_path / "names.csv").write_text("name\nL\n")
    files = [str(tmp_path / name) for name in ("box.toml", "names.csv")]
    packing = ["--format", suffix, "--pack", "250x250", "--jobs", "1"]
    assert main(["batch", *files, *packing, "-o", str(tmp_path / "beds")]) == 0
    beds = tmp_path.glob(f"beds/plate-001*.{suffix}")  # In STL, each filament has a file.
    triangles = np.concatenate([solidcheck.load(str(bed)) for bed in beds])
    assert np.unique(triangles[..., 2].round(3)) == pytest.approx([0, 1, 1.2, 29, 30])
    assert len(pieces(cut(triangles, 0.5))) == 2


def test_the_report_names_where_a_strip_will_not_fit_and_its_fix_works(tmp_path):
    text = [gc.Span("H", font="Montserrat Black"), gc.Span("L", font="Montserrat Medium")]
    (finding,) = gc.lightbox(text, size=100).report()
    assert finding.kind == "strip" and 'will not fit in "L".' in finding.message
    mended = gc.lightbox(text, **{"size": 100} | finding.fix)
    assert not mended.report()
    boxes, _ = in_files(mended, tmp_path)
    for channel in pieces(area_of(mended.ink) - cut(boxes, 15)):
        if channel.area > 1:
            assert channel.buffer(-3.95).buffer(4, join_style="mitre").area > 0.97 * channel.area


def test_a_neck_in_a_shape_is_reported_where_it_is():
    dumbbell = gc.Shape([box(0, 0, 40, 40), box(30, 15, 60, 25), box(50, 0, 90, 40)])
    (finding,) = gc.lightbox(dumbbell).report()
    assert "at (45, 20)" in finding.message
    height = float(re.search(r"Make it (\d+) mm high", finding.message)[1])
    assert not gc.lightbox(dumbbell.fitted(height=height)).report()


@pytest.mark.parametrize("product", [gc.lightbox, gc.cutter])
def test_a_thin_font_is_thickened_and_a_ready_layout_gives_the_same(product):
    piece = product("Noel", font="Lato Hairline")
    assert not piece.report() and "thickened" in piece.summary(".stl")
    assert (piece.ink.bodies, len(piece.ink.polygons)) == (4, 6)
    design = gc.Design(product.__name__, "Noel", font="Lato Hairline")
    layout, options = design.maker.laid_out(design.text, design.effective_options())
    assert product(layout, **options).mesh().volume == piece.mesh().volume


def test_a_wall_left_open_gets_thinner_and_a_given_one_does_not():
    assert gc.lightbox("H", size=36).wall < 2.4
    assert gc.lightbox("H", size=36, wall=2.4).wall == 2.4


@pytest.mark.parametrize(
    ("product", "options", "pattern", "option"),
    [
        (gc.lightbox, {"size": 10}, r"size of ([\d.]+\d)", "size"),
        (gc.lightbox, {"cap_height": 8}, r"cap_height of ([\d.]+\d)", "cap_height"),
        (gc.lightbox, {"wall": 30}, r"size of (\d+)", "size"),
        (gc.lightbox, {"wall": 1, "clearance": 0.6}, r"wall of ([\d.]+\d)", "wall"),
        (gc.lightbox, {"depth": 2}, r"Give ([\d.]+)", "depth"),
        (gc.lightbox, {"cable_hole": 60}, r"Give ([\d.]+)", "cable_hole"),
        (gc.cutter, {"size": 4}, r"size of ([\d.]+\d)", "size"),
        (gc.cutter, {"height": 2}, r"Give ([\d.]+)", "height"),
    ],
)
def test_a_refusal_gives_a_value_that_works(product, options, pattern, option):
    with pytest.raises(gc.OptionError) as refusal:
        product("A", **options).mesh()
    assert refusal.value.option == option
    value = float(re.search(pattern, str(refusal.value))[1])
    assert solid(product("A", **options | {option: value}).mesh(), 1000).bodies == 1


@pytest.mark.parametrize(("options", "wall", "height"), [({}, 0.8, 14), ({"wall": 1.2}, 1.2, 14)])
def test_only_a_thin_blade_meets_the_dough_and_the_cookie_reads(options, wall, height, tmp_path):
    (triangles,) = in_files(gc.cutter("R", **BOLD, **options), tmp_path)
    report = solidcheck.inspect(triangles, 3000)
    assert report.solid and report.bodies == 1
    assert np.unique(triangles[..., 2]) == pytest.approx([0, 2, height])

    cookie = area_of(gc.outline("R", **BOLD))
    blade = turned_over(cut(triangles, height - 1), cookie)
    assert blade.symmetric_difference(cookie.buffer(wall) - cookie).area < 0.02 * blade.area

    flange = turned_over(cut(triangles, 1), cookie)
    assert flange.bounds == pytest.approx(cookie.buffer(wall + 3).bounds, abs=0.03)
    bars = pieces(flange & cookie.buffer(-0.05))  # Rounding leaves slivers along the blade.
    assert len(bars) == 2 and sum(bar.area for bar in bars) < 0.05 * cookie.area


def test_dough_comes_out_of_a_counter_or_never_gets_in(tmp_path):
    counters = [gc.Shape.circle(size).moved(x) for size, x in ((3.5, -40), (9, -15), (30, 25))]
    plate = gc.Shape.rectangle(110, 60) - gc.Shape.union(counters)
    (triangles,) = in_files(gc.cutter(plate), tmp_path)
    assert solidcheck.inspect(triangles, 3000).bodies == 1
    flange, blade = cut(triangles, 1), cut(triangles, 10)
    assert blade.contains(shapely.Point(40, 0).buffer(1.7))
    assert not flange.intersects(shapely.Point(15, 0).buffer(3.6))
    assert not flange.intersects(shapely.Point(-25, 0).buffer(11))


def test_each_letter_has_its_own_cutter_with_its_dot_and_a_script_stays_joined():
    assert solid(gc.cutter("Mia").mesh(), 1000).bodies == 3
    assert gc.cutter("love", font="Pacifico").ink.bodies == 1


@pytest.mark.parametrize(("command", "count"), [("lightbox", 2), ("cutter", 1)])
def test_prusaslicer_slices_what_the_command_makes_of_a_picture(command, count, tmp_path):
    (gc.Shape.circle(50) - gc.Shape.circle(10)).save(tmp_path / "ring.svg")
    low = ["--depth", "6"] if command == "lightbox" else ["--height", "6"]
    picture = ["--image", str(tmp_path / "ring.svg"), "--size", "45"]
    assert main([command, *picture, *low, "-o", str(tmp_path / "ring.stl")]) == 0
    paths = list(tmp_path.glob("*.stl"))
    assert len(paths) == count
    for path in paths:
        slicing = ["prusa-slicer", "--export-gcode", "--center", "100,100", path]
        subprocess.run(slicing, check=True, capture_output=True)
        gcode = path.with_suffix(".gcode").read_text()
        assert float(re.search(r"filament used \[mm\] = (.*)", gcode)[1]) > 50
