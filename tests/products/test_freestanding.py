"""Toppers, pendants and nameplates, measured on their meshes as they would be in the hand."""

import math
import subprocess

import ezdxf
import numpy as np
import pytest
import shapely
import trimesh
from judges import face_normals, shadow, solid, triangles

import glyphcast as gc
from glyphcast.cli.main import main

ORDERS = [
    ("Lily", {}),
    ("Jill", {"font": "Dancing Script Bold"}),
    ("Mia & Tom", {"font": "Great Vibes"}),
    ("Peggy", {"font": "Lato Hairline"}),
    ("Björn", {"font": "Playfair Display"}),
    ("Happy\nBirthday", {}),
    ("Юля", {}),
    ("فاطمة", {}),
    ("王芳", {}),
]
each_order = pytest.mark.parametrize(("name", "options"), ORDERS, ids=range(len(ORDERS)))
PRODUCTS = ["topper", "pendant", "nameplate"]


def one_solid(piece):
    """Return the piece's mesh, which must be one true solid on z = 0, and its centre of mass."""
    mesh = piece.mesh()
    assert solid(mesh, 1000).bodies == 1
    assert mesh.bounds[0, 2] == pytest.approx(0, abs=1e-6)
    return mesh, trimesh.Trimesh(mesh.vertices, mesh.faces, process=False).center_mass


def across(area, y):
    """Return the left and right end of each stretch of the area at this height."""
    stretches = shapely.get_parts(area & shapely.LineString([(-1e4, y), (1e4, y)]))
    return np.array(sorted(shapely.bounds(stretches)[:, ::2].tolist()))


def round_holes(area, diameter):
    holes = [shapely.Polygon(ring) for ring in area.interiors]
    discs = [(hole, hole.centroid.buffer(diameter / 2)) for hole in holes]
    middles = [hole.centroid.coords[0] for hole, disc in discs if (hole ^ disc).area < 0.1]
    return np.array(sorted(middles))


def holds(area, points, width):
    """Return whether a way of this width leads through the area between all of the points."""
    cores = shapely.get_parts(area.buffer(-width / 2))
    return any(shapely.dwithin(core, shapely.points(points), width).all() for core in cores)


@each_order
def test_a_toppers_sticks_straddle_its_weight_and_hold_firmly(name, options):
    piece = gc.topper(name, **options)
    mesh, _ = one_solid(piece)
    (left, tip, _), (right, top, thickness) = mesh.bounds
    assert 50 < right - left <= 152 and thickness == pytest.approx(3)
    area = shadow(mesh)
    sticks = across(area, tip + 69)
    assert np.diff(sticks).ravel() == pytest.approx([5, 5], abs=0.01)
    letters = area & shapely.box(left, tip + 70, right, top)
    first, second = sticks.mean(axis=1)
    assert first + 5 < letters.centroid.x < second - 5
    assert holds(area, [(first, tip + 30), (second, tip + 30)], 1.4)


@pytest.mark.parametrize("count", [1, 3, 4])
def test_sticks_are_as_many_and_as_long_as_was_asked(count):
    piece = gc.topper("Maximilian", sticks=count, stick_length=40)
    area, letters = shadow(piece.mesh()), shapely.geometry.shape(piece.letters())
    assert area.bounds[1] == pytest.approx(letters.bounds[1] - 40, abs=1e-3)
    offsets = across(area, area.bounds[1] + 1).mean(axis=1) - letters.centroid.x
    assert len(offsets) == count
    assert (offsets < -8).sum() == (offsets > 8).sum() == count // 2


def test_a_narrow_text_gets_one_stick_unless_more_are_asked_for():
    assert len(gc.topper("l", font="Open Sans").sticks) == 1
    with pytest.raises(gc.OptionError, match=r"no room for 2 sticks\. Give 1"):
        gc.topper("l", font="Open Sans", sticks=2)


@each_order
def test_two_loops_hang_level_and_lie_beyond_the_letters(name, options):
    piece = gc.pendant(name, **options)
    mesh, centre = one_solid(piece)
    area = shadow(mesh)
    left, right = round_holes(area, 2.2)
    # Its centre of mass comes to rest under the point from which the chain hangs.
    chain = right - left
    apex = (left + right) / 2 + 100 * np.array([-chain[1], chain[0]]) / np.hypot(*chain)
    assert abs(math.degrees(math.atan2(*(apex - centre[:2])))) < 1
    assert left[1] - centre[1] > 2
    (first, bottom), (last, top) = piece.letters().bounds
    assert left[0] < first and last < right[0] and left[1] > (bottom + top) / 2
    assert holds(area, [left + (0, 1.6), right + (0, 1.6)], 0.8)


@each_order
def test_one_loop_is_over_the_centre_of_mass_and_clear_of_the_letters(name, options):
    piece = gc.pendant(name, loops=1, **options)
    mesh, centre = one_solid(piece)
    (loop,) = round_holes(shadow(mesh), 2.2)
    assert abs(math.degrees(math.atan2(*(loop - centre[:2])))) < 0.5
    # Air lies between it and the letters, so it is no accent.
    top = piece.letters().bounds[1, 1]
    assert not shadow(mesh).intersects(shapely.Point(loop[0], top + 0.6).buffer(0.5))


@each_order
def test_a_nameplate_stands_and_prints_with_every_letter_whole(name, options):
    piece = gc.nameplate(name, **options)
    mesh, centre = one_solid(piece)
    corners = triangles(mesh)
    faces_down = face_normals(mesh)[:, 2] < -1e-6
    assert corners[faces_down][..., 2].max() < 1e-6

    floor = mesh.bounds[0, 1]
    foot = mesh.vertices[mesh.vertices[:, 1] < floor + 1e-4][:, ::2]
    to_edge = min(*(centre[::2] - foot.min(axis=0)), *(foot.max(axis=0) - centre[::2]))
    angle = math.degrees(math.atan2(to_edge, centre[1] - floor))
    assert angle > 20 and angle == pytest.approx(piece.tipping_angle, abs=1)

    # The faces at the letters' height are the text as it was set, and nothing else.
    text = gc.outline(piece.layout)
    face = shadow(mesh, np.isclose(corners[..., 2], 0.3 * text.em, atol=1e-3).all(axis=1))
    text = shapely.geometry.shape(text.moved(*face.bounds[:2] - text.bounds[0]))
    assert (face ^ text).area < 0.002 * text.area


def test_a_loop_holds_on_to_a_letter_of_another_colour():
    piece = gc.pendant(["A", gc.Span("b", color="red")])
    one_solid(piece)
    assert len(piece.parts()) == 2


def test_a_bevelled_nameplate_with_a_title_has_no_overhang():
    piece = gc.nameplate(["Jill Ng\n", gc.Span("Director", size=18)], bevel=0.5)
    mesh, _ = one_solid(piece)
    is_raised = triangles(mesh)[..., 2].max(axis=1) > 1e-6
    downward = np.maximum(-face_normals(mesh)[is_raised, 2], 0)
    assert downward.sum() < 0.01 and len(piece.parts()) == 2


def test_a_shallow_base_is_reported_with_a_depth_that_stands():
    (finding,) = gc.nameplate("Ada", thickness=3, base_depth=3).report()
    assert "falls over" in finding.message
    assert not gc.nameplate("Ada", thickness=3, **finding.fix).report()


@pytest.mark.parametrize(
    ("product", "least"), [("topper", 1.4), ("pendant", 0.8), ("nameplate", 1)]
)
def test_a_thin_font_is_thickened_unless_its_weight_was_fixed(product, least):
    def share_as_wide(**options):
        piece = getattr(gc, product)("HELEN", font="Lato Hairline", **options)
        letters = shapely.geometry.shape(piece.letters())
        stems = letters & shapely.box(-1e3, 0.5 * piece.layout.size, 1e3, 0.6 * piece.layout.size)
        return stems.buffer(-least / 2).buffer(least / 2, join_style="mitre").area / stems.area

    assert share_as_wide() > 0.9
    assert share_as_wide(outline_offset=0) < 0.5


@pytest.mark.parametrize("product", PRODUCTS)
def test_a_size_that_was_given_is_kept(product):
    make = getattr(gc, product)
    assert make("Maximilian", size=60).layout.size == 60
    assert np.ptp(make("Mia & Tom", ink_width=120).letters().bounds[:, 0]) == pytest.approx(120)


@pytest.mark.parametrize("product", PRODUCTS)
def test_a_text_that_is_blank_or_too_long_is_named(product):
    make = getattr(gc, product)
    with pytest.raises(gc.TextError, match="draws nothing"):
        make(" ")
    with pytest.raises(gc.LimitError, match="at most 200"):
        make("a" * 201)
    findings = make("Wolfeschlegelsteinhausenbergerdorff the Younger").report()
    assert "width" in [finding.kind for finding in findings]


@pytest.mark.parametrize("product", PRODUCTS)
def test_a_batch_gives_what_the_command_gives(product, tmp_path):
    options = ["--font", "Lato Hairline", "--ink-width", "90"]
    design, table = str(tmp_path / "a.toml"), tmp_path / "names.csv"
    table.write_text("name\nJill\n")
    assert main([product, "Jill", *options, "-o", str(tmp_path / "one.stl")]) == 0
    assert main([product, "{name}", *options, "--save-design", design]) == 0
    assert main(["batch", design, str(table), "--format", "stl", "-o", str(tmp_path / "all")]) == 0
    (made,) = (tmp_path / "all").glob("*.stl")
    assert made.read_bytes() == (tmp_path / "one.stl").read_bytes()


@pytest.mark.parametrize("product", ["topper", "pendant"])
def test_a_laser_cuts_the_outline_of_the_solid(product, tmp_path):
    piece = getattr(gc, product)("Noah")
    piece.save(tmp_path / "a.dxf")
    layers = [entity.dxf.layer for entity in ezdxf.readfile(tmp_path / "a.dxf").modelspace()]
    assert sorted(layers) == ["cut"] + ["cut-inner"] * len(shadow(piece.mesh()).interiors)


@pytest.mark.parametrize(("product", "filaments"), [*zip(PRODUCTS, (1, 1, 2))])
def test_prusa_slicer_slices_it_with_a_filament_for_each_colour(product, filaments, tmp_path):
    getattr(gc, product)("Jo", size=16).save(tmp_path / "a.3mf")
    printer = ["--nozzle-diameter", "0.4,0.4", "--center", "100,100", "--export-gcode"]
    command = ["prusa-slicer", *printer, "-o", tmp_path / "a.gcode", tmp_path / "a.3mf"]
    subprocess.run(command, check=True, capture_output=True)
    lines = (tmp_path / "a.gcode").read_text().splitlines()
    used = next(line for line in lines if line.startswith("; filament used [mm]"))
    assert sum(float(length) > 0 for length in used.partition("=")[2].split(",")) == filaments
