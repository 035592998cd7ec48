"""SVG and DXF for lasers and plotters, judged by fontTools, ezdxf, shapely and librsvg."""

import io
import subprocess
from xml.etree import ElementTree

import ezdxf
import ezdxf.path
import numpy as np
import pytest
import shapely
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from fontTools.ttLib import TTFont
from PIL import Image

import glyphcast as gc
from glyphcast.cli.main import main

FONTS = [
    *("Open Sans", "Lato", "Inter", "Cantarell", "DejaVu Serif", "EB Garamond 12"),
    *("Dancing Script", "Kaushan Script", "Lobster Two", "Pacifico"),
]
INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"
RED, BLUE, BLACK, GREEN = "#FF0000", "#0000FF", "#000000", "#00FF00"


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class Tracer(BasePen):
    """Samples whatever is drawn with it, and counts the nodes."""

    def __init__(self, glyphs=None):
        super().__init__(glyphs)
        self.lines, self.nodes = [], 0

    def _moveTo(self, point):
        self.lines.append([point])

    def _lineTo(self, point):
        self.lines[-1].append(point)
        self.nodes += 1

    def _curveToOne(self, *controls):
        t = np.linspace(0, 1, 25)[1:, None]
        a, b, c, d = np.array([self.lines[-1][-1], *controls])
        s = 1 - t
        self.lines[-1] += map(tuple, s**3 * a + 3 * s * s * t * b + 3 * s * t * t * c + t**3 * d)
        self.nodes += 1

    def _closePath(self):
        if not np.allclose(self.lines[-1][0], self.lines[-1][-1]):
            self._lineTo(self.lines[-1][0])


def traced(element):
    pen = Tracer()
    for path in element.iterfind(".//{*}path"):
        parse_path(path.get("d"), pen)
    return pen


def root(path):
    return ElementTree.parse(path).getroot()


def layers(path):
    return {group.get(f"{INKSCAPE}label"): group for group in root(path)}


def sizes(element):
    return np.array([np.ptp(line, axis=0) for line in traced(element).lines])


def dxf_lines(path, sag=0.001):
    paths = map(ezdxf.path.make_path, ezdxf.readfile(path).modelspace())
    return [np.array([point.vec2 for point in each.flattening(sag)]) for each in paths]


def apart(lines, others):
    """Return the farthest that a point of either set of lines lies from the other set."""

    def one_way(near, far):
        edges = np.concatenate([np.stack((line[:-1], line[1:]), axis=1) for line in far])
        tree = shapely.STRtree(shapely.linestrings(edges))
        points = shapely.points(np.concatenate(near)[::3])
        return tree.query_nearest(points, return_distance=True)[1].max()

    return max(one_way(lines, others), one_way(others, lines))


def in_place(path, shape):
    (left, _), (_, top) = shape.bounds
    return [np.array(line) * (1, -1) + (left, top) for line in traced(root(path)).lines]


@pytest.mark.parametrize("font", FONTS)
def test_written_curves_are_the_fonts_with_few_nodes(font):
    face = TTFont(gc.layout("a", font=font).fonts[0].path)
    glyphs, scale = face.getGlyphSet(), 14 / face["head"].unitsPerEm
    for letter in "g&":
        own = Tracer(glyphs)
        (glyph_id,) = gc.layout(letter, font=font).glyph_ids
        glyphs[face.getGlyphName(glyph_id)].draw(own)
        filled = gc.Shape([np.array(line) * scale for line in own.lines])
        truth = [np.vstack((ring, ring[:1])) for ring in filled.polygons]

        shape = gc.outline(letter, font=font, size=14)
        shape.save("a.svg"), shape.save("a.dxf")
        assert traced(root("a.svg")).nodes <= 1.5 * own.nodes
        assert apart(in_place("a.svg", shape), truth) < 0.001 * 14
        assert apart(dxf_lines("a.dxf"), truth) < 0.001 * 14


def test_joined_and_repeated_letters_keep_their_curves():
    shape, fine = (
        gc.outline("ann hann", font="Dancing Script", size=14, **more).rotated(20).mirrored()
        for more in ({}, {"quality": 256})
    )
    shape.save("a.svg")
    truth = [np.vstack((ring, ring[:1])) for ring in fine.polygons]
    assert apart(in_place("a.svg", shape), truth) < 0.001 * 14


def test_a_large_o_is_curves_and_arcs():
    for suffix in ("svg", "dxf"):
        assert main(["mesh", "O", "--size", "300", "-o", f"o.{suffix}"]) == 0
    fine = gc.outline("O", size=300, quality=256)
    truth = [np.vstack((ring, ring[:1])) for ring in fine.polygons]
    assert traced(root("o.svg")).nodes <= 16
    assert apart(in_place("o.svg", fine), truth) < 0.05
    assert apart(dxf_lines("o.dxf"), truth) < 0.05
    polylines = ezdxf.readfile("o.dxf").modelspace()
    assert all(vertex.dxf.bulge for polyline in polylines for vertex in polyline.vertices)


def test_a_sign_is_ready_for_a_laser():
    sign = gc.sign("Olivia", font="Dancing Script", hole=4)
    sign.save("a.svg")
    found = layers("a.svg")
    assert list(found) == ["engrave", "cut-inner", "cut"]
    assert [(path.get("fill"), path.get("stroke")) for path in found["engrave"]] == [(BLACK, None)]
    for name, color in (("cut-inner", BLUE), ("cut", RED)):
        pens = [[path.get(a) for a in ("fill", "stroke", "stroke-width")] for path in found[name]]
        assert pens == [["none", color, "0.025"]]
    assert sizes(found["cut-inner"]) == pytest.approx(np.array([[4, 4]]), abs=0.01)

    plate = sign.drawing()["cut"]
    edge = max(plate.polygons, key=len)
    assert traced(found["cut"]).nodes < min(60, len(edge) / 4)
    assert apart(in_place("a.svg", plate)[-1:], [np.vstack((edge, edge[:1]))]) < 0.06

    command = ["rsvg-convert", "-d", "254", "-p", "254", "-b", "white", "a.svg"]
    picture = Image.open(io.BytesIO(subprocess.run(command, capture_output=True).stdout))
    assert picture.size == pytest.approx(np.ptp(plate.bounds, axis=0) * 10, abs=1.1)
    ink = (1 - np.asarray(picture.convert("RGB")).max(axis=2) / 255).sum() / 100
    assert ink == pytest.approx(sign.letters().area, rel=0.03)


def test_a_dxf_has_a_layer_and_a_colour_for_each_operation():
    gc.sign("L", hole=4).save("a.dxf")
    drawing = ezdxf.readfile("a.dxf")
    assert not drawing.audit().has_errors and drawing.header["$INSUNITS"] == 4
    used = [polyline.dxf.layer for polyline in drawing.modelspace()]
    colors = [(name, drawing.layers.get(name).color) for name in used]
    assert colors == [("engrave", 7), ("cut-inner", 5), ("cut", 1)]


def test_lettering_is_fills_unless_a_laser_is_asked_for():
    def paints(*words):
        assert main([*words, "-o", "a.svg"]) == 0
        paths = root("a.svg").iterfind(".//{*}path")
        return [path.get("stroke") or path.get("fill") for path in paths]

    assert paints("mesh", "O", "--color", "gold") == ["#FFD700"]
    assert paints("mesh", "O", "--laser") == paints("mesh", "O", "--kerf", "0.01") == [BLUE, RED]
    assert paints("sign", "O", "--no-laser", "--plate-color", "navy") == ["#000080", "#FFFFFF"]
    assert RED not in paints("logo", "--top", "O")


def test_a_logo_for_a_laser_is_a_disc_with_its_ink():
    gc.logo(top="O", laser=True, kerf=0.2).save("a.svg")
    assert list(layers("a.svg")) == ["engrave", "cut"]
    assert sizes(layers("a.svg")["cut"]) == pytest.approx(np.array([[60.2, 60.2]]), abs=0.01)
    gc.logo(top="O", centerline=True).save("a.dxf")
    assert {line.dxf.layer for line in ezdxf.readfile("a.dxf").modelspace()} == {"score"}


def test_a_shape_keeps_its_curves_through_a_solid():
    gc.extrude(gc.Shape.circle(10)).save("a.svg")
    (circle,) = traced(root("a.svg")).lines
    assert np.linalg.norm(np.array(circle) - 5, axis=1) == pytest.approx(5, abs=0.002)


def test_what_lies_inside_is_cut_first():
    circle = gc.Shape.circle
    (circle(40) - circle(30) + circle(20) - circle(10)).save("a.svg", laser=True)
    assert sizes(root("a.svg"))[:, 0] == pytest.approx([10, 20, 30, 40], abs=0.01)
    assert len(layers("a.svg")["cut"]) == 1


@pytest.mark.parametrize("units, scale", [(None, 1), ("cm", 10)])
def test_a_kerf_grows_the_outside_and_shrinks_the_holes(units, scale):
    part = gc.Shape.rectangle(40, 20) - gc.Shape.circle(10)
    part.save("a.svg", units, kerf=0.2)
    gc.stack((part, 3)).save("a.dxf", units, kerf=0.2)
    for hole, outside in (traced(root("a.svg")).lines, dxf_lines("a.dxf")):
        assert np.ptp(outside, axis=0) / scale == pytest.approx((40.2, 20.2), abs=1e-3)
        radii = np.linalg.norm(hole - np.mean(outside[:4], axis=0), axis=1) / scale
        assert radii == pytest.approx(4.9, abs=0.01)


def test_a_kerf_leaves_the_engraving_and_names_what_it_closes():
    for name, kerf in (("a.svg", 0), ("b.svg", 0.4)):
        gc.sign("Al", kerf=kerf).save(name)
    before, after = layers("a.svg"), layers("b.svg")
    assert sizes(after["engrave"]) == pytest.approx(sizes(before["engrave"]))
    assert sizes(after["cut"]) == pytest.approx(sizes(before["cut"]) + 0.4, abs=0.02)
    stencil = gc.Design("sign", "I", style="stencil", plate="rectangle", kerf=2)
    assert "1 hole or gap is narrower than the kerf" in gc.build(stencil, "c.svg")


def test_centre_lines_take_the_place_of_fills_but_not_of_a_plate():
    assert main(["mesh", "l", "--size", "20", "--centerline", "-o", "a.svg"]) == 0
    ((width, height),) = sizes(root("a.svg"))
    assert width < 0.1 and height > 12
    gc.sign("l", centerline=True).save("b.svg")
    strokes = {name: group[0].get("stroke") for name, group in layers("b.svg").items()}
    assert strokes == {"score": GREEN, "cut": RED}
    gc.outline("l").save("a.dxf", centerline=True)
    assert [line.is_closed for line in ezdxf.readfile("a.dxf").modelspace()] == [False]


@pytest.mark.parametrize("command", ["mesh A", "sign A", "logo --top A"])
def test_no_option_is_refused_for_the_format(command):
    assert main(f"{command} --laser --centerline --kerf 0.2 -o a.stl".split()) == 0


def test_a_wrong_kerf_is_named():
    with pytest.raises(gc.OptionError, match="kerf") as refusal:
        gc.Shape.circle(5).save("a.svg", kerf=-1)
    assert refusal.value.option == "kerf"


@gc.product
def badge(text: str) -> gc.Mesh:
    name = gc.outline(text, size=10, anchor="center")
    return gc.stack((gc.Shape.rectangle(40, 20), 3, "navy"), (name, 1, "gold"))


def test_a_stack_gives_a_sheet_for_each_colour(tmp_path):
    paths = badge("O", kerf=0.2).save("a.svg")
    assert [path.name for path in paths] == ["a-navy.svg", "a-gold.svg"]
    assert sizes(root("a-navy.svg")) == pytest.approx(np.array([[40.2, 20.2]]))
    assert list(layers("a-gold.svg")) == ["cut-inner", "cut"]
    badge("O").mesh().rotated(z=90).save("b.dxf")
    assert np.ptp(dxf_lines("b-navy.dxf")[0], axis=0) == pytest.approx((20, 40))

    badge("O", laser=False).save("a.svg")
    assert sorted(path.name for path in tmp_path.glob("a*.svg")) == ["a.svg"]
    fills = [path.get("fill") for path in root("a.svg").iterfind(".//{*}path")]
    assert fills == ["#000080", "#FFD700"]


def test_a_stacks_voids_are_cut_or_engraved_and_no_layer_is_lost():
    disc = gc.Shape.circle
    gc.stack(
        (disc(30), 3, "red"),
        (disc(25), 3, "white"),
        (disc(20), 3, "red"),
        gc.Layer(disc(10), 1, cut=True),
        gc.Layer(disc(4), 9, z=0, cut=True),
    ).save("a.svg")
    red = layers("a-red.svg")
    assert sorted(sizes(red["cut"])[:, 0]) == pytest.approx([20, 30], abs=0.01)
    assert sizes(red["cut-inner"])[:, 0] == pytest.approx([4, 4], abs=0.01)
    assert sizes(red["engrave"]).max() == pytest.approx(10, abs=0.01)
    assert list(layers("a-white.svg")) == ["cut-inner", "cut"]


def test_a_drawing_names_its_sheets_and_spares_others_files(tmp_path):
    box = gc.Drawing.layered({"": gc.Shape.circle(20), "face": gc.Shape.circle(18)})
    (tmp_path / "a-face.svg").write_text("mine")
    with pytest.raises(gc.OutputError, match="would replace"):
        box.save("a.svg")
    assert [path.name for path in box.save("a.svg", force=True)] == ["a.svg", "a-face.svg"]
    with pytest.raises(gc.ShapeError, match="sheet's name"):
        gc.Drawing.layered({"a/b": gc.Shape.circle(1)})


@pytest.mark.parametrize("suffix", ["svg", "dxf"])
def test_a_batch_fills_sheets(suffix, tmp_path):
    (tmp_path / "t.csv").write_text("name\n" + "\n".join("ABCDEFG"))
    design = gc.Design("sign", "{name}", plate="rounded", plate_width=50, plate_height=20, kerf=0.2)
    options = {"format": suffix, "pack": (50, 120), "jobs": 1}
    result = gc.batch(design, "t.csv", "out", **options)
    assert [path.name for path in result.files] == [f"plate-00{n}.{suffix}" for n in (1, 2)]
    plates = []
    for path in result.files:
        if suffix == "svg":
            assert list(layers(path)) == ["engrave", "cut"] and root(path).get("width") == "50mm"
        lines = dxf_lines(path) if suffix == "dxf" else traced(root(path)).lines
        outlines = [shapely.Polygon(line) for line in lines]
        own = [outline for outline in outlines if outline.area > 900]
        assert shapely.box(2.99, 2.99, 47.01, 117.01).contains(shapely.union_all(own))
        assert shapely.union_all(own).area == pytest.approx(shapely.area(own).sum())
        assert all(shapely.union_all(own).buffer(0.01).contains(outline) for outline in outlines)
        plates += own
    extents = [np.ptp(plate.exterior.coords, axis=0) for plate in plates]
    assert extents == pytest.approx(np.tile((20.2, 50.2), (7, 1)), abs=0.01)
    assert gc.batch(design, "t.csv", "out", **options).kept == 2


def test_a_batch_packs_each_colour_on_its_own_sheets(tmp_path):
    (tmp_path / "t.csv").write_text("text\nI\nL\nT")
    result = gc.batch(badge, "t.csv", "out", format="svg", pack=(100, 100), jobs=1)
    counts = {path.name: len(layers(path)["cut"]) for path in result.files}
    assert counts == {"plate-001-navy.svg": 3, "plate-001-gold.svg": 3}
