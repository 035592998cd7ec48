"""No letter vanishes, and no line loses its height, whatever the font leaves out."""

import io

import freetype
import numpy as np
import pytest
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.ttLib import TTFont
from judges import font_builder, font_of, installed, saved, solid
from shapely import box

import glyphcast as gc

BLOCK = [box(100, 0, 600, 700).exterior.coords[:-1]]


def garamond_italic():
    (face,) = [face for face in gc.fonts("EB Garamond") if "08-Italic" in face.path]
    return gc.Font.load(face.path)


def test_greek_that_garamond_maps_to_empty_glyphs_comes_from_another_font():
    font = garamond_italic()
    assert font.glyph_id("Ψ") and not font.glyph("Ψ").curves
    layout = gc.layout("Anna Ψυχή", font=font)
    assert layout.fonts[0] is font and layout.fonts[1].italic
    assert set(gc.extrude(layout).clusters.tolist()) == {0, 1, 2, 3, 5, 6, 7, 8}
    assert set(gc.kit(chars="AΨ", font=font).meshes) == {"A", "Ψ"}
    for kind in ("bitmap", "msdf"):
        glyphs = gc.atlas(chars="Ψ", font=font, type=kind).data()["glyphs"]
        assert "atlasBounds" in glyphs[-1]


def test_an_empty_glyph_is_missing_in_every_way():
    font = font_of({"a": BLOCK, "b": [], "c": [[(0, 0), (0, 700)]]})
    for letter in "bc":
        with pytest.raises(gc.TextError, match=rf"no '{letter}'.*character 2: its glyph .* empty"):
            gc.layout("a" + letter, font=font, fallback=())
    assert gc.layout("aba", font=font, fallback=(), missing="skip").clusters.tolist() == [0, 2]
    assert gc.kit(font=font, ranges="97-99").meshes.keys() == {"a"}


def test_a_letter_of_stray_lines_alone_is_refused():
    font = font_of({"a": BLOCK, "b": [[(0, 0), (500, 700)]], " ": [[(0, 0), (9, 9)]]})
    assert gc.extrude("a a", font=font).bodies == 2
    with pytest.raises(gc.FontError, match="'b' in Made Regular is only lines"):
        gc.extrude("ab", font=font)


def test_the_box_for_a_missing_letter_shows_even_if_the_fonts_own_is_empty():
    builder = font_builder({"a": BLOCK, "b": []})
    builder.font["glyf"][".notdef"] = builder.font["glyf"][builder.font.getBestCmap()[ord("b")]]
    mesh = gc.extrude("abz", font=gc.Font.load(saved(builder)), fallback=(), missing="box")
    assert solid(mesh).bodies == 3


def test_a_fallback_with_an_empty_glyph_is_passed_over():
    first, empty, drawn = font_of({"a": BLOCK}), font_of({"b": []}), font_of({"b": BLOCK})
    assert gc.layout("ab", font=first, fallback=[empty, drawn]).fonts == (first, drawn)


def test_an_empty_accent_or_base_is_missing_too():
    font = font_of({"e": [], "q": BLOCK, "\u0301": BLOCK, "\u0303": []})
    for text in ("é", "q\u0303"):
        assert font not in gc.layout(text, font=font).fonts


def test_a_letter_that_a_feature_empties_is_missing():
    builder = font_builder({"a": BLOCK, "b": BLOCK, "z": []})
    names = builder.font.getBestCmap()
    rule = f"sub {names[ord('b')]} by {names[ord('z')]};"
    addOpenTypeFeaturesFromString(builder.font, f"feature smcp {{ {rule} }} smcp;")
    mesh = gc.extrude("ab", font=gc.Font.load(saved(builder)), features={"smcp": 1})
    assert set(mesh.clusters.tolist()) == {0, 1}


@pytest.mark.parametrize("blank", " \xa0\u2003\u3000\u2800\ue000\u200b\ufe0f\xad")
def test_what_is_meant_to_be_blank_stays_so(blank):
    font = font_of({"a": BLOCK, blank: []})
    layout = gc.layout(f"a{blank}a", font=font)
    assert layout.fonts == (font,) and gc.extrude(layout).bodies == 2


@pytest.mark.parametrize("emoji", ["🦊", "🦊\ufe0f", "🪿"])
def test_an_emoji_never_comes_from_a_pixel_font_unasked(emoji):
    assert installed("Unifont Upper").glyph_id(emoji[0])
    assert gc.layout("Max " + emoji).fonts[-1].family == "Noto Color Emoji"
    assert gc.layout(emoji, fallback="Unifont Upper").fonts[0].family == "Unifont Upper"


def with_metrics(hhea, typographic, windows, prefers_typographic=False):
    font = TTFont(gc.Font.default().path)
    os2 = font["OS/2"]
    font["hhea"].ascent, font["hhea"].descent, font["hhea"].lineGap = hhea
    os2.sTypoAscender, os2.sTypoDescender, os2.sTypoLineGap = typographic
    os2.usWinAscent, os2.usWinDescent = windows
    os2.fsSelection = os2.fsSelection & ~128 | 128 * prefers_typographic
    return saved(font)


@pytest.mark.parametrize(
    "metrics",
    [
        ((0, 0, 0), (1600, -500, 200), (2300, 700)),
        ((0, 0, 90), (0, 0, 200), (2300, 700)),
        ((0, 0, 0), (1600, -500, 200), (2300, 700), True),
        ((1900, -400, 10), (1600, -500, 200), (2300, 700)),
        ((1900, 0, 0), (1600, -500, 200), (2300, 700)),
    ],
)
def test_line_metrics_are_those_of_freetype(metrics):
    data = with_metrics(*metrics)
    face, font = freetype.Face(io.BytesIO(data)), gc.Font.load(data)
    ours = font.metrics.ascent, font.metrics.descent, font.metrics.line_height
    assert np.multiply(ours, 2048).tolist() == [face.ascender, face.descender, face.height]
    assert gc.layout("a\nb", font=font, size=2048).baselines.tolist() == [0, -face.height]


@pytest.mark.parametrize(
    "metrics",
    [
        ((0, 0, 0), (1600, -500, 200), (2300, 700)),
        ((0, 0, 0), (0, 0, 0), (0, 0)),
        ((1900, -400, 0), (0, 0, 0), (0, 0), True),
        ((1900, -400, -2300), (0, 0, 0), (0, 0)),
    ],
)
def test_lines_and_upright_letters_never_lie_on_each_other(metrics):
    font = gc.Font.load(with_metrics(*metrics))
    assert gc.extrude("H\nH", font=font).bodies == 2
    assert gc.extrude("HH\nHH", font=font, direction="ttb").bodies == 4
