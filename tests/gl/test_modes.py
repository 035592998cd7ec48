"""What each mode draws, judged by FreeType."""

import numpy as np
import pytest
from judges import PLAYFAIR, ROBOTO, by_freetype, installed, overlap

import glyphcast as gc
from glyphcast.gl import TextBatch, pixel_matrix
from glyphcast.gl.labels.camera import axes_of, looking
from glyphcast.gl.labels.modes import MODES

FILLED = [mode for mode in MODES if mode != "lines"]
CASES = {
    "plain": ("Rag&8", lambda: gc.Font.default()),
    "Inter": ("e&#4Å", lambda: installed("Inter Black")),
    "Roboto": ("e&4B", lambda: gc.Font.load(ROBOTO, variations={"wght": 800})),
    "Playfair": ("AHxR", lambda: gc.Font.load(PLAYFAIR, variations={"wght": 700})),
    "CJK": ("螺龍永", lambda: installed("Noto Sans CJK SC")),
    "Arabic": ("مرحبا", lambda: installed("Amiri")),
}


def turned(degrees, axis=2):
    matrix, (a, b) = np.eye(4), [n for n in range(3) if n != axis]
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    matrix[[a, a, b, b], [a, b, a, b]] = c, -s, s, c
    return matrix


def extent(ink):
    rows, columns = (ink > 0.5).nonzero()
    return np.ptp(columns) + 1, np.ptp(rows) + 1


@pytest.mark.parametrize("size", [9, 16, 41])
@pytest.mark.parametrize("case", CASES)
def test_bitmap_equals_freetype(canvas, case, size):
    text, font = CASES[case]
    batch = TextBatch(canvas.ctx, "bitmap")
    label = batch.add(" ".join(text), font=font(), size=size, position=(20.3, 99.8))
    expected = by_freetype(label.layout, canvas.size, (20.3, 99.8), hinted=True)
    assert expected.any() and np.abs(canvas.ink(batch) - expected).max() < 0.5 / 255


def test_bitmap_follows_its_true_size_on_the_screen(canvas):
    batch, halved = TextBatch(canvas.ctx, "bitmap"), pixel_matrix(450, 250)
    batch.add("H a m", size=10, position=(10, 50))
    canvas.ink(batch)
    expected = by_freetype(gc.layout("H a m", size=20), canvas.size, (20, 100), hinted=True)
    assert np.abs(canvas.ink(batch, halved) - expected).max() < 0.5 / 255


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("mode", ["vector", "msdf", "mesh", "texture"])
def test_modes_match_a_large_rendering(canvas, mode, case):
    text, font = CASES[case]
    canvas.target = canvas.ctx.simple_framebuffer(size := (1500, 1100))
    canvas.width, canvas.height = size
    canvas.target.use()
    batch = TextBatch(canvas.ctx, mode)
    label = batch.add(text, font=font(), size=400, position=(230, 150))
    for degrees in (0, 27):
        label.transform = turned(degrees)
        ink, expected = canvas.ink(batch), by_freetype(label.layout, size, (230, 150), degrees)
        assert overlap(ink, expected) >= 0.97
        deep = np.lib.stride_tricks.sliding_window_view(expected, (7, 7)).min((2, 3)) == 1
        assert ink[3:-3, 3:-3][deep].min() > 0.9  # no hole or seam where contours cross


def test_vector_is_exact_at_any_zoom(canvas):
    batch, font = TextBatch(canvas.ctx, "vector"), installed("Cantarell")
    start, (_, *controls) = next(
        (a.points[-1], (b.verb, *b.points))
        for a, b in zip(font.glyph("O").curves, font.glyph("O").curves[1:])
        if b.verb == "C"
    )
    middle = np.array([1, 3, 3, 1]) @ np.array([start, *controls]) / 8
    batch.add("O", font=font, size=30_000, position=(450, 250) - middle * 30_000)
    ink = canvas.ink(batch)
    assert 0.4 < ink.mean() < 0.6 and 0.1 < ink[249:251, 449:451].mean() < 0.9
    assert ((ink > 0) & (ink < 1)).sum() < 2500


@pytest.mark.parametrize("mode", ["vector", "msdf"])
def test_in_perspective(canvas, mode):
    matrix = looking(np.zeros(3), axes_of(50, 20), 4, (1.8, 1), 3, False)
    inks = []
    for name in (mode, "mesh"):
        batch = TextBatch(canvas.ctx, name)
        batch.add("Bog", font="Lato Black", size=2, anchor="center", depth=0, quality=64)
        inks.append(canvas.ink(batch, matrix))
    assert overlap(*inks) > 0.97


@pytest.mark.parametrize("mode", MODES)
def test_equal_advances_and_empty_labels(canvas, mode):
    batch = TextBatch(canvas.ctx, mode)
    label = batch.add("", font="Noto Mono", size=100, position=(0, 100))
    assert not canvas.ink(batch).any()
    label.text = "AB"
    ink = canvas.ink(batch)
    assert (
        ink[:, :60].sum() > 150 < ink[:, 60:120].sum()
        and overlap(ink[:, :60], ink[:, 60:120]) < 0.6
    )
    label.text = " \n"
    assert not canvas.ink(batch).any()


@pytest.mark.parametrize("background", [(1, 1, 1, 1), (0, 0, 0.5, 1), (0, 0, 0, 0)])
@pytest.mark.parametrize("mode", MODES)
def test_blending(canvas, mode, background):
    batch = TextBatch(canvas.ctx, mode)
    label = batch.add("l", size=200, position=(50, 50), color=(1, 0.5, 0))
    cover = canvas.ink(batch)[..., None] / 2
    label.color = 1, 0.5, 0, 0.5
    expected = cover * (1, 0.5, 0, 1) + (1 - cover) * background
    wrong = np.abs(canvas.shot(batch, background=background) - expected).max(2) > 0.01
    assert cover.any() and wrong.sum() <= 8 * (mode == "lines")  # where two lines meet


@pytest.mark.parametrize("mode", FILLED)
def test_spans_rules_and_offsets(canvas, mode):
    text = ["ab ", gc.Span("cd", color="red", underline=True, size=150), gc.Span("ef", stroke=4)]
    options = {"size": 120, "slant": 10, "outline_offset": 2}
    batch = TextBatch(canvas.ctx, mode)
    batch.add(text, position=(40, 200), color="blue", **options)
    raster = gc.rasterize(text, color="blue", **options)
    expected, (x, y) = np.zeros((500, 900, 4)), raster.origin
    height, width = raster.pixels.shape[:2]
    expected[300 - y : 300 - y + height, 40 - x : 40 - x + width] = raster.pixels / 255
    shot = canvas.shot(batch)
    for channel in (0, 2):
        assert overlap(shot[..., channel], expected[..., channel] * expected[..., 3]) > 0.88


@pytest.mark.parametrize("mode", ["bitmap", "msdf", "vector", "texture"])
def test_colour_emoji(canvas, mode):
    batch = TextBatch(canvas.ctx, mode)
    batch.add("😀", size=60, position=(50, 50), color="blue")
    shot = canvas.shot(batch)
    red, _, blue, _ = shot[shot[..., 3] == 1].mean(0)
    assert red > 0.7 and blue < 0.4 and 60 < extent(shot[..., 3])[0] < 76


def test_effects(canvas):
    batch = TextBatch(canvas.ctx, "msdf")
    label = batch.add("l", size=200, position=(100, 100))
    plain = canvas.ink(batch)
    label.set(outline=10, outline_color="red")
    shot = canvas.shot(batch)
    assert np.allclose(np.subtract(extent(shot[..., 3]), extent(plain)), 20, atol=1)
    assert np.abs(shot[..., 1] - plain).max() < 0.35
    label.set(outline=None, shadow=(60, -30), shadow_color="red")
    assert overlap(canvas.ink(batch) - plain, np.roll(plain, (30, 60), (0, 1))) > 0.95
    label.set(shadow=None, shadow_color=None, glow=30)
    edge = plain[330].nonzero()[0][-1]
    row = canvas.ink(batch)[330, edge + 1 : edge + 40]
    assert (np.diff(row) <= 0).all() and row[0] > 0.6 > row[15] > 0 == row[32]
    with pytest.raises(gc.OptionError, match="msdf"):
        TextBatch(canvas.ctx, "vector").add("a", outline=1)


def test_lines_are_the_outline(canvas):
    batch = TextBatch(canvas.ctx, "lines", line_width=2)
    label = batch.add("e&", font="Inter Black", size=400, position=(50, 100))
    ink = canvas.ink(batch)
    length = sum(
        np.hypot(*(np.roll(p, 1, 0) - p).T).sum() for p in gc.outline(label.layout).polygons
    )
    assert ink.sum() == pytest.approx(2 * length, rel=0.03)


def test_mesh_depth_changes_live_with_true_normals(canvas):
    batch = TextBatch(canvas.ctx, "mesh")
    label = batch.add("l", size=300, position=(300, 100), transform=turned(90, 1))
    assert extent(canvas.ink(batch))[0] == pytest.approx(75, abs=1)
    label.depth = 200
    assert extent(canvas.ink(batch))[0] == 200 and batch.uploaded_bytes == 128
    label.depth = 0
    assert not canvas.ink(batch).any()

    # A chamfer that is stretched to twice its height is lit as one that was built so.
    options = {"size": 300, "position": (300, 100), "bevel": 10, "bevel_profile": "chamfer"}
    batch.clear()
    label = batch.add("l", depth=50, **options)
    before = canvas.shot(batch)
    label.depth = 100
    stretched = canvas.shot(batch)
    batch.clear()
    batch.add("l", depth=100, bevel_thickness=20, **options)
    assert np.abs(canvas.shot(batch) - stretched).mean() < 1e-5 < np.abs(before - stretched).mean()


def test_mesh_is_depth_tested_and_flat_modes_go_in_order(canvas):
    for mode, top in (("mesh", (1, 0, 0, 1)), ("vector", (0, 1, 0, 1))):
        batch = TextBatch(canvas.ctx, mode, size=300)
        first = batch.add("", position=(0, 0, 100), color="red")
        batch.add("H", color="lime")
        canvas.ink(batch)
        first.text = "H and more"
        assert tuple(canvas.shot(batch)[450, 40]) == top


@pytest.mark.parametrize("mode", FILLED)
def test_billboards_and_screen_size(canvas, mode):
    batch = TextBatch(canvas.ctx, mode)
    batch.add("H", size=100, billboard=True, screen_size=True, anchor="center", depth=0)
    upright = canvas.ink(batch, looking(np.zeros(3), np.eye(3), 9, (450, 250), 5, True))
    assert extent(upright)[1] == pytest.approx(71.4, abs=1.5)
    for yaw, distance in ((70, 3), (200, 40)):
        half = 0.9 * distance, 0.5 * distance
        matrix = looking(np.zeros(3), axes_of(yaw, 30), distance, half, 2, False)
        assert overlap(canvas.ink(batch, matrix), upright) > 0.97


def test_blit(canvas):
    raster = gc.rasterize("Blit 😀", size=40, color="red", background="navy")
    TextBatch(canvas.ctx).blit(raster, 7, 9)
    height, width = raster.pixels.shape[:2]
    shown = canvas.read()[-9 - height : -9, 7 : 7 + width]
    assert np.array_equal(np.round(shown * 255), raster.pixels)


def test_guides(canvas):
    batch = TextBatch(canvas.ctx, debug=True, line_width=2)
    label = batch.add("To be", size=100, position=(100, 200), color="black")
    shot = canvas.shot(batch)
    assert (shot[300, :, 0] > 0.9).sum() == pytest.approx(label.layout.width, abs=3)
    assert shot[310, 150, 1] > 0.7
    assert all(shot[260, int(100 + x), 2] > 0.4 for x, _ in label.layout.carets)
    batch.debug = False
    assert not canvas.shot(batch)[..., :3].any()
