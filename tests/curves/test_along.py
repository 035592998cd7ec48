import math
import re

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from judges import box, face_normals, font_of, installed, same_arrays, shadow, solid, triangles

import glyphcast as gc

# Each stands on the baseline. The flag of the F shows which way is forward and up.
POSTS = font_of(
    {
        "|": [box(480, 0, 520, 600)],
        "F": [box(100, 0, 200, 700), box(100, 600, 900, 700)],
        "_": [box(0, 0, 1000, 100)],
    }
)
MANNERS = pytest.mark.parametrize("manner", ["bent", "rigid"])
WAVE = "M0,0 C40,30 80,-30 120,0"


def wave(count=20_000):
    t = np.linspace(0, 1, count)[:, None]
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return shapely.LineString(weights @ [(0, 0), (40, 30), (80, -30), (120, 0)])


def unrolled(curve, points):
    """Points of a curved mesh as (along, up, out) of the straight one, its middle at 0."""
    x, y, z = points.T.astype(float)
    if isinstance(curve, gc.Arc):
        sign = 1 if curve.side == "top" else -1
        return np.array(
            [curve.radius * np.arctan2(x, sign * y), sign * (np.hypot(x, y) - curve.radius), z]
        ).T
    if isinstance(curve, gc.Cylinder):
        sign = -1 if curve.inside else 1
        return np.array(
            [sign * curve.radius * np.arctan2(x, z), y, sign * (np.hypot(x, z) - curve.radius)]
        ).T
    if isinstance(curve, gc.Sphere):
        r = np.linalg.norm(points, axis=1)
        return np.array(
            [curve.radius * np.arctan2(x, z), curve.radius * np.arcsin(y / r), r - curve.radius]
        ).T
    line, places = wave(2000), shapely.points(points[:, :2])
    along = shapely.line_locate_point(line, places)
    side = np.sign(y - shapely.get_y(shapely.line_interpolate_point(line, along)))
    return np.array([along - line.length / 2, side * shapely.distance(line, places), z]).T


def box_of(points):
    return np.array([points.min(0), points.max(0)])


def letter(mesh, cluster):
    return mesh.vertices[np.unique(mesh.faces[mesh.clusters == cluster])]


CURVES = pytest.mark.parametrize(
    "curve",
    [
        gc.Arc(30),
        gc.Arc(30, "bottom"),
        gc.Cylinder(30),
        gc.Cylinder(30, inside=True),
        gc.Sphere(30),
        gc.Path(WAVE, align="center"),
    ],
    ids=["top", "bottom", "cylinder", "inside", "sphere", "path"],
)


@CURVES
def test_bent_letters_keep_their_baseline_spacing_and_kerning(curve):
    layout = gc.layout("WILLIAMS AVA", size=10)
    straight, bent = gc.extrude(layout, bevel=0.2), gc.extrude(layout, bevel=0.2, along=curve)
    assert solid(bent).bodies == straight.bodies == 11
    for cluster in set(straight.clusters):
        expected = box_of(letter(straight, cluster)) - (layout.width / 2, 0, 0)
        assert np.allclose(box_of(unrolled(curve, letter(bent, cluster))), expected, atol=0.02)


@CURVES
def test_rigid_letters_keep_their_shape_and_stand_on_the_curve(curve):
    straight = gc.extrude("|F||", font=POSTS, size=10)
    rigid = gc.extrude("|F||", font=POSTS, size=10, along=curve, manner="rigid")
    assert solid(rigid).volume == pytest.approx(solid(straight).volume, 1e-4)
    for cluster in (0, 2, 3):
        (left, bottom, _), (right, *_) = box_of(unrolled(curve, letter(rigid, cluster)))
        assert ((left + right) / 2, bottom) == pytest.approx((10 * cluster - 15, 0), abs=0.03)
    one, other = (np.unique(letter(mesh, 1), axis=0) for mesh in (straight, rigid))
    spans = (np.sort(np.linalg.norm(p[:, None] - p, axis=2).ravel()) for p in (one, other))
    assert np.allclose(*spans, atol=2e-3)


@CURVES
@MANNERS
def test_letters_are_never_mirrored(curve, manner):
    mesh = gc.extrude("F", font=POSTS, size=10, along=curve, manner=manner)
    along, up, out = unrolled(curve, mesh.vertices).T
    assert along[up < 1].max() < -2 and along[up > 5].max() > 3
    assert (out[np.unique(mesh.faces[mesh.roles == gc.Role.FRONT])] > 0).all()


@CURVES
@pytest.mark.parametrize("quality", [16, 128])
def test_faces_keep_to_the_tolerance_of_their_quality(curve, quality):
    mesh = gc.extrude("_____", font=POSTS, size=10, depth=2, along=curve, quality=quality)
    corners = triangles(mesh)
    _, up, out = unrolled(curve, ((corners + np.roll(corners, 1, 1)) / 2).reshape(-1, 3)).T
    walls = (mesh.roles == gc.Role.WALL).repeat(3)
    allowed = 1.1 * 4 * (1 - math.cos(math.pi / quality)) + 2e-3
    assert (
        np.abs(np.abs(out[~walls]) - 1).max() < allowed
        and -allowed < up.min() < up.max() < 1 + allowed
    )


@CURVES
@MANNERS
def test_normals_are_carried_through(curve, manner):
    mesh = gc.extrude(
        "Hole",
        size=10,
        bevel=gc.Bevel(0.2, profile="chamfer"),
        along=curve,
        manner=manner,
        quality=96,
    )
    across = face_normals(mesh)
    area = np.linalg.norm(across, axis=1)
    agreement = (mesh.normals[mesh.faces] * across[:, None]).sum(2).min(1) / area
    assert np.allclose(np.linalg.norm(mesh.normals, axis=1), 1, atol=1e-5)
    assert area[agreement < 0.98].sum() < 0.01 * area.sum()
    assert mesh.uvs.min() >= 0 and mesh.uvs.max() <= 1


@pytest.mark.parametrize("curve", [gc.Arc(40), gc.Arc(40, "bottom"), gc.Sphere(40)], ids=str)
def test_each_line_keeps_its_length_on_its_own_parallel(curve):
    mesh = gc.extrude("||\n||\n||", font=POSTS, size=10, depth=0.01, along=curve)
    for line in range(3):
        feet = []
        for cluster in (3 * line, 3 * line + 1):
            points = letter(mesh, cluster)
            up = unrolled(curve, points)[:, 1]
            assert up.min() == pytest.approx(-10 * line, abs=0.01)
            feet.append(points[up < up.min() + 0.02].mean(0))
        assert np.linalg.norm(feet[1] - feet[0]) == pytest.approx(10, abs=0.12)


def test_a_second_line_runs_beside_a_path():
    mesh = gc.extrude("_____\n_____", font=POSTS, size=8, along=gc.Path(WAVE, align="center"))
    up = unrolled(gc.Path(WAVE), mesh.vertices[mesh.vertices[:, 2] > 0])[:, 1]
    assert box_of(up[up < -2]) == pytest.approx([-8, -7.2], abs=0.03)
    assert [part.area for part in shadow(mesh).geoms] == pytest.approx([32, 32], abs=0.8)


def test_an_arcs_angle_and_an_anchor():
    turned = gc.extrude("|", font=POSTS, size=10, along=gc.Arc(30, angle=0))
    assert turned.bounds[:, :2].ravel() == pytest.approx([30, -0.24, 36, 0.24], abs=0.01)
    held = gc.extrude("_", font=POSTS, size=10, anchor="top-left", along=gc.Arc(30))
    assert (held.bounds[0, 0], held.bounds[1, 1]) == pytest.approx((0, 21), abs=0.01)


@MANNERS
def test_a_span_spaces_letters_round_a_full_ring(manner):
    font = font_of({"o": [box(50, 0, 950, 100)]})
    mesh = gc.extrude("oooooo", font=font, size=5, along=gc.Arc(30, span=360), manner=manner)
    angles = np.unwrap([np.angle(letter(mesh, at)[:, :2].mean(0) @ (1, 1j)) for at in range(6)])
    assert np.degrees(-np.diff(angles)) == pytest.approx([53, 53, 53, 53, 53], abs=1.5)


@pytest.mark.parametrize(
    ("align", "offset", "left"),
    [("start", 0, 0), ("start", 7, 7), ("center", 0, 40), ("end", -5, 75)],
)
def test_a_paths_alignment_and_offset(align, offset, left):
    path = gc.Path([(0, 0), (0, 0), (100, 0)], offset, align)
    assert gc.extrude("__", font=POSTS, size=10, along=path).bounds[:, 0] == pytest.approx(
        [left, left + 20], abs=2e-3
    )


def test_text_runs_past_the_start_of_a_closed_path():
    ring = gc.Path("M0,30 A30,30 0 0 0 0,-30 A30,30 0 0 0 0,30 Z", offset=-20)
    on_path, on_arc = (
        shadow(gc.extrude("F__F", font=POSTS, size=10, along=c)) for c in (ring, gc.Arc(30))
    )
    assert on_path.hausdorff_distance(on_arc) < 0.05


def test_a_path_from_an_svg_file_is_as_it_is_seen(tmp_path):
    (tmp_path / "a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="12cm" height="6cm" viewBox="0 0 240 120">'
        '<g transform="scale(2)"><path d="m0 0c40-30 80 30 120 0"/></g></svg>'
    )
    read, typed = (
        shadow(gc.extrude("wave", size=20, along=gc.Path(p))) for p in (tmp_path / "a.svg", WAVE)
    )
    assert read.hausdorff_distance(typed) < 0.05


@CURVES
@MANNERS
@pytest.mark.parametrize(("font", "text"), [("Amiri", "محمد"), ("Dancing Script", "mum")])
def test_joined_scripts_stay_joined(curve, manner, font, text):
    mesh = gc.extrude(text, font=installed(font), size=20, bevel=0.2, along=curve, manner=manner)
    assert solid(mesh, 2000).bodies == 1


@pytest.mark.parametrize(
    ("curve", "manner"),
    [
        (gc.Arc(12, "bottom"), "rigid"),
        (gc.Cylinder(6), "rigid"),
        (gc.Path("M0,0 C60,40 -30,40 30,0"), "bent"),
    ],
    ids=["tops", "backs", "loop"],
)
def test_letters_that_the_curve_pushes_together_fuse(curve, manner):
    text = "HHHH" if manner == "rigid" else "H" * 10
    mesh = gc.extrude(
        text, size=10 if manner == "rigid" else 9, depth=6, bevel=0.1, along=curve, manner=manner
    )
    assert solid(mesh).bodies == mesh.bodies < len(text)


@CURVES
@MANNERS
def test_letters_lie_where_the_mesh_has_them(curve, manner):
    options = {"size": 8, "along": curve, "manner": manner}
    scene, mesh = gc.letters("lull\nall", **options), gc.extrude("lull\nall", **options)
    assert len(scene) == 7 and (len(scene.meshes) < 7 or isinstance(curve, gc.Path))
    for cluster, node in zip(scene.clusters, scene.nodes()):
        assert np.allclose(
            node.surface.transformed(node.transform).bounds,
            box_of(letter(mesh, cluster)),
            atol=0.03,
        )
    assert same_arrays(scene.to_mesh(), mesh)


def test_outlines_follow_flat_curves():
    options = {"size": 10, "along": gc.Arc(20), "stroke": 0.3, "underline": True}
    rings = [np.vstack((ring, ring[:1])) for ring in gc.outline("Arc", **options).polygons]
    drawn = shapely.build_area(shapely.MultiLineString(rings))
    assert drawn.symmetric_difference(shadow(gc.extrude("Arc", **options))).area < 0.01
    with pytest.raises(gc.OptionError, match="no flat outline"):
        gc.outline("a", along=gc.Cylinder(9))


@pytest.mark.parametrize(
    ("make", "options", "cause"),
    [
        (gc.Arc, {"text": "A long line of text"}, "longer than its ring"),
        (lambda r: gc.Arc(r, "bottom"), {"text": "I"}, "too tall"),
        (gc.Arc, {"text": "a\nb\nc"}, "ring"),
        (lambda r: gc.Arc(r, span=90), {"text": "Text"}, "longer than 90°"),
        (gc.Cylinder, {"text": "A long line of text"}, "longer than its ring"),
        (gc.Cylinder, {"text": "I", "depth": 30}, "too deep"),
        (gc.Sphere, {"text": "a\nb\nc"}, "too tall"),
    ],
)
def test_a_refusal_gives_figures_that_work(make, options, cause):
    with pytest.raises(gc.CurveError, match=cause) as refusal:
        gc.extrude(size=10, along=make(5), **options)
    radius, *size = map(float, re.findall(r"at (?:least|most) ([\d.]*\d)", str(refusal.value)))
    solid(gc.extrude(size=10, along=make(radius), **options))
    with pytest.raises(gc.CurveError):
        gc.extrude(size=10, along=make(0.97 * radius), **options)
    for smaller in size:
        solid(gc.extrude(size=smaller, along=make(5), **options))


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("M0,0 H20", "does not fit on a path 20 long"),
        ("M0,0 H20 A2,2 0 0 1 20,4 H-90", "bends too sharply"),
    ],
)
def test_a_paths_refusal_gives_a_size_that_works(path, cause):
    with pytest.raises(gc.CurveError, match=cause) as refusal:
        gc.extrude("Hello there", size=20, along=gc.Path(path))
    size = float(re.search(r"at most ([\d.]*\d)", str(refusal.value))[1])
    solid(gc.extrude("Hello there", size=size, along=gc.Path(path)))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("M1,1 L1,1", "no length"),
        ([(1, 1)], "no length"),
        ("M1,1", "no line"),
        ("M0,0 L9,0 M0,5 L9,5", "2 separate lines"),
        ("M0,0 C1,1", "lacks some of its numbers"),
        ("M0,0 L1e999,0", "Check its numbers"),
        ([(0, 0), (math.nan, 1)], "must be numbers"),
        ([1, 2, 3], "line must be"),
        ("a wave", "neither path data"),
        (__file__, "not a valid SVG"),
    ],
)
def test_bad_paths(line, message):
    with pytest.raises(gc.GlyphcastError, match=message):
        gc.Path(line)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"arc": 5, "sphere": 5}, "Give one"),
        ({"arc_side": "bottom"}, "goes with arc"),
        ({"along": 5}, "an Arc"),
    ],
)
def test_bad_curve_options(options, message):
    with pytest.raises(gc.OptionError, match=message):
        gc.extrude("a", **options)


@CURVES
def test_nothing_to_draw_on_a_curve(curve):
    assert not len(gc.extrude(" ", along=curve).faces) and not len(gc.letters("", along=curve))


radii = st.floats(1, 12).map(lambda root: root**2)
points = st.lists(
    st.tuples(st.integers(-60, 60), st.integers(-60, 60)), min_size=4, max_size=7, unique=True
)
curves = st.one_of(
    st.builds(
        gc.Arc,
        radii,
        st.sampled_from(["top", "bottom"]),
        st.floats(0, 360),
        st.sampled_from([None, None, 200, 360]),
    ),
    st.builds(gc.Cylinder, radii, st.booleans()),
    st.builds(gc.Sphere, radii),
    st.builds(gc.Path, points, st.floats(0, 20), closed=st.booleans()),
    points.map(lambda p: gc.Path("M{},{} C{},{} {},{} {},{}".format(*np.ravel(p)), align="center")),
)


@settings(max_examples=300)
@given(
    st.sampled_from(["Open Sans", "Dancing Script", "EB Garamond", "Lato Hairline", "Amiri"]),
    st.lists(
        st.sampled_from(["Wag", "mi", "TY", " ", "\n", "Å", "سلام", "螺", "_"]),
        min_size=1,
        max_size=4,
    )
    .map("".join)
    .filter(str.strip),
    curves,
    st.sampled_from(["bent", "rigid"]),
    st.sampled_from([0, 0.2, 0.6, gc.Bevel(0.2, profile="chisel")]),
    st.sampled_from([0.5, 2.5, 8]),
)
def test_any_text_on_any_curve_is_solid_or_refused(font, text, curve, manner, bevel, depth):
    try:
        mesh = gc.extrude(
            text,
            font=installed(font),
            size=10,
            along=curve,
            manner=manner,
            bevel=bevel,
            depth=depth,
        )
    except gc.CurveError as refusal:
        assert re.search(
            r"Give a (radius of at least|size of at most) \d|smaller offset", str(refusal)
        )
    else:
        solid(mesh, 2000)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Quartz", {"stroke": 0.5, "along": gc.Arc(12, "bottom")}),
        ("Anna & Bo", {"stroke": 0.5, "along": gc.Cylinder(9)}),
        (
            "fjord Qq",
            {
                "depth": 8,
                "weight": 800,
                "letter_spacing": -0.06,
                "strike": True,
                "along": gc.Cylinder(10, inside=True),
            },
        ),
        ("Round the\nwe go again", {"along": gc.Path("M0,0 L0,40 L90,40 L90,-9")}),
        ("Hello", {"anchor": "center", "along": gc.Path("M0,0 L120,0")}),
    ],
)
def test_narrow_gaps_corners_and_anchors(text, options):
    solid(gc.extrude(text, size=10, **options))


def test_a_rule_runs_under_letters_that_are_spread():
    assert (
        solid(gc.extrude("gag gyg", size=10, strike=True, along=gc.Arc(40, span=270))).bodies == 1
    )


@pytest.mark.parametrize("options", [{"size": 10, "stroke": 0.3}, {"cap_height": 10}])
@pytest.mark.parametrize(
    "curve", [gc.Arc(6, "bottom"), gc.Cylinder(4), gc.Path("M0,0 H20")], ids=str
)
def test_a_refusals_size_works_with_strokes_and_cap_heights(curve, options):
    with pytest.raises(gc.CurveError) as refusal:
        gc.extrude("fjord Qq", along=curve, **options)
    name, value = re.search(r"a (\w+) of at most ([\d.]*\d)", str(refusal.value)).groups()
    solid(gc.extrude("fjord Qq", along=curve, **options | {name: float(value)}))


@pytest.mark.parametrize(
    ("size", "length"),
    [('width="288pt" height="9pt" viewBox="0 0 96 3"', 101.6), ('width="9cm"', 25.4), ("", 96)],
)
def test_an_svgs_units(size, length, tmp_path):
    (tmp_path / "a.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}><path d="M0 0H96"/></svg>'
    )
    assert np.ptp(gc.Path(tmp_path / "a.svg").points.real) == pytest.approx(length, 1e-5)
