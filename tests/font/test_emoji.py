"""Emoji of every kind of font are solids, in colour and in one filament."""

import gzip
import io
import pickle

import numpy as np
import pytest
import solidcheck
import trimesh
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables.S_V_G_ import SVGDocument
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image, ImageDraw

import glyphcast as gc

NOTO = "Noto Color Emoji"


def font_with(tag, table):
    """Return a font of 1000 units whose A and B, glyphs 1 and 2, have no outlines."""
    names = [".notdef", "A", "B"]
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({65: "A", 66: "B"})
    builder.setupGlyf({name: TTGlyphPen(None).glyph() for name in names})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Pictures", "styleName": "Regular"})
    builder.setupPost()
    builder.font[tag] = table
    file = io.BytesIO()
    builder.save(file)
    return gc.Font.load(file.getvalue())


def svg_font(body, root="", pack=bytes):
    text = f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>'
    table = newTable("SVG ")
    table.docList = [SVGDocument(pack(text.encode()), 1, 2)]
    return font_with("SVG ", table)


def sbix_font(png):
    table, strike = newTable("sbix"), Strike(ppem=100)
    strike.glyphs["A"] = Glyph("A", originOffsetY=-20, graphicType="png ", imageData=png)
    table.strikes = {100: strike}
    return font_with("sbix", table)


def flag_png():
    image = Image.new("RGBA", (100, 100))
    ImageDraw.Draw(image).rectangle((10, 10, 89, 89), "red")
    ImageDraw.Draw(image).rectangle((10, 10, 49, 29), "blue")
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def areas(shape):
    return {part.colors[0].hex: part.area for part in shape.by_color()}


def saved_solid(thing, tmp_path):
    """Return the STL as trimesh reads it, once it has passed as a true solid."""
    path = str(tmp_path / "solid.stl")
    thing.save(path)
    assert solidcheck.inspect(solidcheck.load(path), 4000).solid
    return trimesh.load(path)


def floors(mesh):
    """Return the heights of the level faces that look up."""
    level = (mesh.face_normals[:, 2] > 0.9999) & (mesh.area_faces > 1e-3)
    return np.unique(mesh.triangles_center[level, 2].round(3))


@pytest.mark.parametrize("emoji", "😀🐶🚀🎂")
def test_a_traced_emoji_looks_like_its_bitmap(emoji):
    file = TTFont(gc.Font.find(NOTO).path, lazy=True)
    png = file["CBDT"].strikeData[0][file.getBestCmap()[ord(emoji)]].imageData
    original = np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"), int)
    shape = gc.outline(emoji, font=NOTO)
    box = gc.Font.find(NOTO).glyph(emoji).bounds
    drawn = gc.Drawing({"ink": shape}).picture(original.shape[1::-1], box).pixels
    assert ((drawn[..., 3] > 127) != (original[..., 3] > 127)).mean() < 0.01
    both = (drawn[..., 3] > 250) & (original[..., 3] > 250)
    assert np.abs(drawn - original)[both].mean() < 10
    assert 3 <= len(shape.colors) <= 8
    assert sum(areas(shape).values()) == pytest.approx(shape.area, rel=1e-4)


def test_a_sign_takes_its_emoji_from_a_font_of_bitmaps(tmp_path):
    sign = gc.sign("Max 🐾", fallback=NOTO)
    assert sign.layout.fonts[-1].family == NOTO
    assert saved_solid(sign, tmp_path).body_count == 1


def test_an_sbix_glyph_is_traced_in_its_place():
    shape = gc.outline("A", font=sbix_font(flag_png()))
    assert areas(shape) == pytest.approx({"#FF0000": 0.56, "#0000FF": 0.08}, abs=0.003)
    (blue,) = (part for part in shape.by_color() if part.colors[0].blue)
    assert blue.bounds == pytest.approx(np.array([[0.1, 0.5], [0.5, 0.7]]), abs=0.005)


def test_a_damaged_bitmap_is_named():
    with pytest.raises(gc.FontError, match="glyph 1 of Pictures Regular is damaged"):
        gc.outline("A", font=sbix_font(flag_png()[:70]))


SHARED = """<defs><rect id="bar" x="100" y="-700" width="800" height="200"/></defs>
<g id="glyph1"><rect x="100" y="-700" width="800" height="800" fill="red"/>
<use href="#bar" fill="blue"/></g><g id="glyph2"><use href="#bar" fill="currentColor"/></g>"""


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_svg_glyphs_that_share_a_document(pack):
    font = svg_font(SHARED, pack=pack)
    shape = gc.outline("A", font=font)
    assert areas(shape) == pytest.approx({"#FF0000": 0.48, "#0000FF": 0.16}, abs=0.002)
    assert shape.bounds == pytest.approx(np.array([[0.1, -0.1], [0.9, 0.7]]), abs=0.001)
    bar = gc.outline("B", font=font, color="lime")
    assert areas(bar) == pytest.approx({"#00FF00": 0.16}, abs=0.002)


def test_an_svg_glyphs_view_box_is_the_em_and_does_not_clip():
    font = svg_font('<circle cx="5" cy="5" r="4" fill="red"/>', 'id="glyph1" viewBox="0 10 10 10"')
    shape = gc.outline("A", font=font)
    assert shape.bounds == pytest.approx(np.array([[0.1, 0.1], [0.9, 0.9]]), abs=0.002)
    with pytest.raises(gc.FontError, match=r"glyph 2 .* is damaged"):
        gc.outline("B", font=font)


def test_an_svg_glyph_with_a_blur_is_traced():
    body = """<filter id="soft"><feGaussianBlur stdDeviation="2"/></filter>
    <rect id="glyph1" x="100" y="-700" width="800" height="400" fill="red" filter="url(#soft)"/>"""
    shape = gc.outline("A", font=svg_font(body))
    assert shape.bounds == pytest.approx(np.array([[0.1, 0.3], [0.9, 0.7]]), abs=0.005)


@pytest.mark.parametrize("bevel", [0, 0.2])
def test_one_filament_shows_a_face_as_steps(bevel, tmp_path):
    face = gc.extrude("😀", font=NOTO, size=20, depth=4, bevel=bevel)
    solid = saved_solid(pickle.loads(pickle.dumps(face)), tmp_path)
    assert solid.body_count == 1
    assert len(floors(solid)) >= 3 and floors(solid).max() == 2


@pytest.mark.parametrize("options", [{}, {"bevel": 0.15}, {"style": "engraved"}])
def test_a_signs_emoji_has_steps(options, tmp_path):
    solid = saved_solid(gc.sign("Hi 🐼", fallback=NOTO, **options), tmp_path)
    plain = saved_solid(gc.sign("Hi", **options), tmp_path)
    assert solid.body_count == 1
    assert len(floors(solid)) >= len(floors(plain)) + 2


def test_touching_letters_of_two_colours_have_no_step(tmp_path):
    spans = [gc.Span("H", color="red"), gc.Span("H", color="blue")]
    solid = saved_solid(gc.extrude(spans, size=20, letter_spacing=-0.25), tmp_path)
    assert solid.body_count == 1 and len(floors(solid)) == 1
