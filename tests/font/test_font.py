import gc as collector
import io
import weakref
from pathlib import Path

import numpy as np
import pytest
import shapely
from fontTools.cffLib.CFFToCFF2 import convertCFFToCFF2
from fontTools.pens.areaPen import AreaPen
from fontTools.pens.recordingPen import RecordingPen
from fontTools.ttLib import TTFont
from judges import ROBOTO, installed, same_arrays, saved, solid

import glyphcast as gc
from glyphcast.core.cache import Cache

OPEN_SANS = Path(gc.Font.default().path)


@pytest.mark.parametrize("flavor", [None, "woff", "woff2"])
def test_paths_bytes_and_web_fonts_give_one_mesh(flavor, tmp_path):
    font = TTFont(OPEN_SANS)
    font.flavor = flavor
    (tmp_path / "font").write_bytes(data := saved(font))
    for source in (tmp_path / "font", str(tmp_path / "font"), gc.Font.load(data)):
        assert same_arrays(gc.extrude("Wafg", font=source), gc.extrude("Wafg"))


def test_cff2_gives_the_mesh_that_cff_does():
    cff = installed("Dancing Script")
    font = TTFont(cff.path)
    convertCFFToCFF2(font)
    font.recalcBBoxes = False
    assert "CFF2" in TTFont(io.BytesIO(data := saved(font)))
    assert same_arrays(gc.extrude("Hello", font=gc.Font.load(data)), gc.extrude("Hello", font=cff))


def test_faces_of_a_collection():
    path = installed("Noto Sans CJK SC").path
    assert [gc.Font.load(path, index).family for index in (0, 2)] == [
        "Noto Sans CJK JP",
        "Noto Sans CJK SC",
    ]
    assert gc.layout("a", font=path, font_index=1).font.family == "Noto Sans CJK KR"
    with pytest.raises(gc.FontError, match="no face 10: it has faces 0 to 9"):
        gc.Font.load(path, 10)
    with pytest.raises(gc.FontError, match="only face 0"):
        gc.Font.load(OPEN_SANS, 1)


def test_axes_and_named_instances():
    font = gc.Font.load(ROBOTO)
    assert font.axes["wght"][2:] == (100, 400, 900) and font.variations["wght"] == 400
    bold = gc.extrude("e&", font=gc.Font.load(ROBOTO, variations={"wght": 700}))
    assert solid(bold).volume > 1.3 * solid(gc.extrude("e&", font=font)).volume
    for options in ({"instance": "bold"}, {"weight": 700}, {"variations": {"wght": 700}}):
        assert same_arrays(gc.extrude("e&", font=font, **options), bold)
    assert font.varied(instance="Bold").style == "Bold"


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (ROBOTO, {"variations": {"wght": 950}}, "Give 100 to 900"),
        (ROBOTO, {"variations": {"XOPQ": 1}}, "no axis 'XOPQ'. Its axes are"),
        (ROBOTO, {"variations": {"wght": float("nan")}}, "variations must be"),
        (ROBOTO, {"instance": "Fat"}, "no instance 'Fat'. It has Thin"),
        (OPEN_SANS, {"variations": {"wght": 700}}, "Give a variable font"),
        (OPEN_SANS, {"index": -1}, "index must be"),
        ("missing.ttf", {}, "No such file"),
        (OPEN_SANS.parent, {}, "cannot read"),
        (__file__, {}, "is not a font"),
        (b"", {}, "is not a font"),
        (7, {}, "a path or bytes"),
    ],
)
def test_bad_fonts_are_named(source, options, message):
    with pytest.raises(gc.GlyphcastError, match=message):
        gc.Font.load(source, **options)


@pytest.mark.parametrize("path", [OPEN_SANS, ROBOTO])
@pytest.mark.parametrize("kept", [0.0001, 0.001, 0.5, 0.99])
def test_a_truncated_font_is_refused(path, kept):
    data = path.read_bytes()
    with pytest.raises(gc.FontError, match="truncated or damaged"):
        gc.Font.load(data[: max(4, int(len(data) * kept))])


def test_a_font_of_colour_bitmaps_is_traced():
    assert len(gc.extrude("😀", font="Noto Color Emoji").materials) > 2


def test_metrics_are_the_fonts_in_ems():
    font, tables = gc.Font.default(), TTFont(OPEN_SANS)
    expected = tables["hhea"].ascent, tables["hhea"].descent, tables["glyf"]["H"].yMax
    metrics = font.metrics
    assert (metrics.ascent, metrics.descent, metrics.cap_height) == tuple(np.divide(expected, 2048))
    assert (font.name, font.weight, font.italic) == ("Open Sans Regular", 400, False)


def test_kerning_from_the_legacy_table_and_from_gpos():
    legacy = TTFont(OPEN_SANS)["kern"].kernTables[0]["A", "V"]
    assert gc.Font.default().kerning("A", "V") == legacy / 2048 < 0
    assert gc.Font.default().kerning("H", "H") == 0
    assert "kern" not in TTFont(ROBOTO) and gc.Font.load(ROBOTO).kerning("A", "V") < -0.02


@pytest.mark.parametrize("family", ["Open Sans", "EB Garamond"])
def test_a_glyph_is_what_fonttools_reads(family):
    font = installed(family)
    glyph, glyphs = font.glyph("g"), TTFont(font.path).getGlyphSet()
    glyphs["g"].draw(recording := RecordingPen())
    glyphs["g"].draw(area := AreaPen(glyphs))
    em = font.units_per_em
    assert (glyph.name, glyph.advance) == ("g", glyphs["g"].width / em)
    ours = {(round(x * em, 3), round(y * em, 3)) for _, points in glyph.curves for x, y in points}
    assert {(round(x, 3), round(y, 3)) for _, ps in recording.value for x, y in ps} <= ours
    assert {verb for verb, _ in glyph.curves} - {"L"} == {
        "M",
        "Q" if family == "Open Sans" else "C",
    }
    rings = list(map(shapely.LinearRing, glyph.polygons(256)))
    filled = sum(shapely.Polygon(ring).area * (1 if ring.is_ccw else -1) for ring in rings)
    assert filled == pytest.approx(abs(area.value) / em**2, 2e-3)
    assert np.allclose(glyph.bounds.ravel(), shapely.total_bounds(rings), atol=1e-3)


def test_a_dropped_font_frees_its_cache_even_while_its_meshes_live():
    collector.disable()
    try:
        font = gc.Font.load(OPEN_SANS)
        mesh, cache = gc.extrude("Hello", font=font, bevel=0.02), weakref.ref(font.cache)
        assert cache().nbytes > 50_000
        del font
        assert cache() is None and len(mesh.clusters)
    finally:
        collector.enable()


def test_a_cache_keeps_within_its_limit_and_drops_the_stalest():
    cache, made = Cache(30_000), []

    def make(keys):
        made.extend(keys)
        return [np.zeros(1000) for _ in keys]

    for stage in "abcadab":
        cache.fetch(stage, [stage], make)
        assert cache.nbytes <= 30_000
    assert "".join(made) == "abcdb"


def test_a_changed_file_is_read_again(tmp_path):
    path = tmp_path / "font.ttf"
    for family in ("Open Sans", "Liberation Sans"):
        path.write_bytes(Path(installed(family).path).read_bytes())
        assert gc.layout("a", font=path).font.family == family
