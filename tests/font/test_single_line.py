"""Engraving fonts, in each of the forms in which they are sold."""

import numpy as np
import pytest
import shapely
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.recordingPen import RecordingPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPointPen
from judges import font_of, saved, shadow, solid

import glyphcast as gc
from glyphcast.gl import TextBatch, headless

# Each stroke is a list of points. One with a third value is the control of a quadratic curve.
STROKES = {
    "H": [[(100, 0), (100, 700)], [(500, 0), (500, 700)], [(100, 350), (500, 350)]],
    "S": [
        [(500, 600), (300, 800, 0), (120, 600), (50, 420, 0), (300, 350)]
        + [(550, 280, 0), (480, 100), (300, -100, 0), (100, 100)]
    ],
    "C": [[(500, 700), (100, 700, 0), (100, 350), (100, 0, 0), (500, 0)]],
    "D": [[(100, 700), (500, 700, 0), (500, 350), (500, 0, 0), (100, 0), (100, 700)]],
    "E": [[(500, 700), (100, 700), (100, 0), (500, 0)], [(100, 350), (400, 350)]],
    "I": [[(300, 0), (300, 700)]],
    "L": [[(100, 700), (100, 0), (500, 0)]],
    "N": [[(100, 0), (100, 700), (500, 0), (500, 700)]],
    "T": [[(100, 700), (500, 700)], [(300, 700), (300, 0)]],
    "-": [[(100, 300), (500, 300)]],
    " ": [],
}
FORMS = [(kind, retraced) for kind in ("ttf", "otf") for retraced in (False, True)]


def trace(stroke, pen):
    pen.moveTo(stroke[0])
    for before, point in zip(stroke, stroke[1:]):
        if len(before) == 3:
            pen.qCurveTo(before[:2], point)
        elif len(point) == 2:
            pen.lineTo(point)
    pen.endPath()


def truetype_glyph(strokes):
    pen = TTGlyphPointPen(None)
    for stroke in strokes:
        pen.beginPath()
        for before, point in zip([(0, 0), *stroke], stroke):
            kind = "qcurve" if len(before) == 3 else "line"
            pen.addPoint(point[:2], kind if len(point) == 2 else None)
        pen.endPath()
    return pen.glyph()


def cff_glyph(strokes):
    pen = T2CharStringPen(600, None)
    for stroke in strokes:
        trace(stroke, pen)
    return pen.getCharString(optimize=False)


def engraving_font(kind, retraced, letters=STROKES):
    drawn = {".notdef": []}
    for char, strokes in letters.items():
        drawn[f"u{ord(char):04X}"] = [s + s[-2::-1] if retraced else s for s in strokes]
    builder = FontBuilder(1000, isTTF=kind == "ttf")
    builder.setupGlyphOrder(list(drawn))
    builder.setupCharacterMap({ord(char): f"u{ord(char):04X}" for char in letters})
    if kind == "ttf":
        builder.setupGlyf({name: truetype_glyph(strokes) for name, strokes in drawn.items()})
    else:
        builder.setupCFF("Stick", {}, {n: cff_glyph(strokes) for n, strokes in drawn.items()}, {})
    lefts = {n: min((p[0] for s in strokes for p in s), default=0) for n, strokes in drawn.items()}
    builder.setupHorizontalMetrics({name: (600, left) for name, left in lefts.items()})
    builder.setupHorizontalHeader(ascent=900, descent=-200)
    builder.setupNameTable({"familyName": "Stick", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    return gc.Font.load(saved(builder))


def centre_lines(char):
    lines, t = [], np.linspace(0, 1, 50)[:, None]
    for stroke in STROKES[char]:
        trace(stroke, recording := RecordingPen())
        points = []
        for step, given in recording.value:
            if step == "qCurveTo":
                control, end = np.array(given)
                points += list((1 - t) ** 2 * points[-1] + 2 * t * (1 - t) * control + t**2 * end)
            else:
                points += list(np.array(given, float))
        lines.append(points)
    return shapely.MultiLineString(lines)


@pytest.mark.parametrize("form", FORMS)
def test_letters_are_lines_as_wide_as_the_stroke(form):
    font = engraving_font(*form)
    for char in "HSCDEILNT-":
        mesh = gc.extrude(char, font=font, size=1000, stroke=60, fallback=())
        ours, wanted = shadow(mesh), centre_lines(char).buffer(30)
        assert ours.symmetric_difference(wanted).area < 0.04 * wanted.area, char
    word = gc.extrude("THIS DEN", font=font, size=20, stroke=1.2, bevel=0.2, slant=10)
    assert solid(word).bodies == 7


@pytest.mark.parametrize("form", FORMS)
def test_without_a_stroke_the_message_asks_for_one(form):
    font = engraving_font(*form)
    with pytest.raises(
        gc.OptionError, match=r"Stick Regular is a single-line.*stroke, such as 1.2"
    ):
        gc.extrude("C", font=font, size=20)
    for make in (gc.atlas, gc.kit):
        with pytest.raises(gc.OptionError, match="single-line font"):
            make(chars="C", font=font)


@pytest.mark.parametrize("form", FORMS)
def test_a_font_with_no_latin_letters_is_known_too(form):
    font = engraving_font(*form, dict(zip("工乙匚口巨丨乚几丁一", STROKES.values())))
    mesh = gc.extrude("匚", font=font, size=1000, stroke=60)
    assert shadow(mesh).area == pytest.approx(centre_lines("C").buffer(30).area, 0.02)


@pytest.mark.parametrize("kind", ["ttf", "otf"])
def test_a_font_of_nothing_but_arcs_is_known_too(kind):
    arc = [(100, 0), (400, 350, 0), (100, 700)]
    font = engraving_font(kind, False, {char: [arc] for char in "SHEN"})
    ink = shadow(gc.extrude("S", font=font, size=1000, stroke=20))
    assert ink.contains(shapely.Point(250, 350)) and not ink.contains(shapely.Point(100, 350))


def test_signs_atlases_and_underlines_take_the_stroke():
    font = engraving_font("ttf", False)
    assert solid(gc.sign("HIS", font=font, stroke=1.2, plate="rounded").mesh()).bodies == 1
    page = gc.atlas(chars="I", font=font, type="bitmap", em_pixels=100, stroke=6).pages[0]
    assert page[..., 3].sum() / 255 == pytest.approx(70 * 6 + np.pi * 9, 0.02)
    ruled = shadow(gc.extrude("-", font=font, stroke=0.05, underline=True))
    assert [len(part.interiors) for part in ruled.geoms] == [0, 0]


def test_no_installed_font_is_taken_for_a_single_line_one():
    faces = {face.path for face in gc.fonts() if face.outlines}
    assert len(faces) > 100
    assert not [path for path in faces if gc.Font.load(path).line_form]


@pytest.mark.parametrize("mode", ["bitmap", "msdf", "vector", "texture", "mesh"])
def test_live_text_draws_single_lines_and_letters_with_empty_glyphs(mode):
    context = headless()
    target = context.simple_framebuffer((300, 200))

    def ink(text, **options):
        target.use()
        target.clear()
        batch = TextBatch(context, mode=mode)
        batch.add(text, position=(50, 50), size=100, **options)
        batch.draw()
        return np.frombuffer(target.read(components=4), np.uint8)[3::4].sum() / 255

    try:
        empty = font_of({"Ψ": []})
        assert ink("Ψ", font=empty) > 500
        three_lines = (70 + 70 + 34) * 6 + 2 * np.pi * 9
        stick = engraving_font("ttf", False)
        assert ink("H", font=stick, stroke=6) == pytest.approx(three_lines, 0.08)
    finally:
        context.release()
