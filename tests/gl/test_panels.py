"""Panels, offsets, rotations, clip boxes and the backgrounds of spans, judged by their pixels."""

import numpy as np
import pytest
import shapely
import shapely.affinity
from judges import by_freetype

import glyphcast as gc
from glyphcast.gl import TextBatch, pixel_matrix
from glyphcast.gl.labels.camera import axes_of, looking
from glyphcast.gl.labels.modes import MODES

RED, BLUE, WHITE = (1, 0, 0, 1), (0, 0, 1, 1), (1, 1, 1, 1)
ON_WHOLE_PIXELS = "bitmap", "texture"


def at(picture, x, y):
    """Return the pixel that holds a point, which is counted from the bottom left."""
    return tuple(picture[len(picture) - 1 - int(y), int(x)])


def box_of(ink):
    """Return the left, bottom, right and top of the pixels that are over half covered."""
    rows, columns = (ink[::-1] > 0.5).nonzero()
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])


def panel_of(label):
    """Return the lower and upper corners that a label's panel should have in pixels."""
    padding = np.array([-label.padding, label.padding])
    return label.layout.bounds + padding + label.position[:2]


def coverage_of(shape, canvas):
    """Return the share of each pixel that a shapely polygon covers, top row first."""
    left, bottom, right, top = map(int, shape.bounds)
    xs, ys = np.meshgrid(np.arange(left, right + 1), np.arange(bottom, top + 1))
    coverage = np.zeros((canvas.height, canvas.width))
    coverage[ys, xs] = shapely.area(
        shapely.intersection(shapely.box(xs, ys, xs + 1, ys + 1), shape)
    )
    return coverage[::-1]


@pytest.mark.parametrize("mode", MODES)
def test_a_panel_is_a_round_box_under_its_text_and_over_earlier_labels(canvas, mode):
    batch = TextBatch(mode=mode, size=40, padding=(11, 5), radius=14, depth_test=False)
    label = batch.add("Hi", position=(50.3, 60.6), background="blue")
    corners = panel_of(label)
    if mode in ON_WHOLE_PIXELS:
        corners = corners.round()
    rounded = shapely.box(*corners.ravel()).buffer(-14).buffer(14, quad_segs=32)
    picture = canvas.shot(batch)
    assert np.abs(picture[..., 3] - coverage_of(rounded, canvas)).max() < 0.07
    assert at(picture, 45, 75) == BLUE and picture[..., 0].max() > 0.9

    batch.add("Hi", position=(50.3, 60.6), background="red", color="red")
    inside = coverage_of(rounded, canvas) == 1
    assert canvas.shot(batch)[inside, 2].max() < 0.1 and batch.draw_calls == 1


@pytest.mark.parametrize("mode", MODES)
def test_offset_clip_and_visible_move_and_cut_the_same_pixels(canvas, mode):
    batch = TextBatch(mode=mode)
    label = batch.add("Clip me", size=50, position=(40, 60), background="navy", padding=4, radius=9)
    whole = canvas.shot(batch)
    label.offset = 13, -7
    moved = np.roll(whole, (7, 13), (0, 1))
    assert (np.abs(canvas.shot(batch) - moved).max(2) > 0.02).sum() < 10

    moved = canvas.shot(batch)
    label.clip = 70, 60, 150, 80
    expected = np.zeros_like(moved)
    expected[-80:-60, 70:150] = moved[-80:-60, 70:150]
    assert expected.any() and np.abs(canvas.shot(batch) - expected).max() < 0.01
    label.clip = None
    label.visible = False
    assert not canvas.shot(batch).any()
    label.visible = True
    assert np.array_equal(canvas.shot(batch), moved)


def test_a_clip_box_counts_from_the_viewports_corner(canvas):
    batch = TextBatch()
    batch.add("Clip", size=90, position=(0, 20), background="red", clip=(10, 20, 60, 50))
    canvas.target.viewport = 200, 100, 300, 300
    assert box_of(canvas.ink(batch)).tolist() == [210, 120, 260, 150]


@pytest.mark.parametrize("mode", ["msdf", "vector"])
def test_rotation_is_anticlockwise_about_the_anchor(canvas, mode):
    batch = TextBatch(mode=mode)
    label = batch.add("Turn", size=60, position=(200, 100), rotation=30 + 720)
    expected = by_freetype(label.layout, canvas.size, (200, 100), degrees=30)
    assert np.abs(canvas.ink(batch) - expected).sum() < 0.04 * expected.sum()

    label.set(background="red", padding=3, radius=0)
    panel = shapely.affinity.rotate(shapely.box(*panel_of(label).ravel()), 30, (200, 100))
    assert np.abs(canvas.ink(batch) - coverage_of(panel, canvas)).max() < 0.1


@pytest.mark.parametrize("quarters", range(4))
def test_bitmaps_stay_crisp_with_any_offset_and_at_right_angles(canvas, quarters):
    batch = TextBatch(mode="bitmap", size=17)
    label = batch.add("R", position=(100, 100), offset=(20.3, -0.2), rotation=90 * quarters)
    upright = by_freetype(label.layout, canvas.size, (120, 100), hinted=True)
    around_the_anchor = np.s_[-130:-70, 90:150]
    expected = np.rot90(upright[around_the_anchor], quarters)
    assert expected.any() and np.abs(canvas.ink(batch)[around_the_anchor] - expected).max() < 0.002
    label.set(background="red", padding=2.4, radius=0)
    assert set(np.unique(canvas.ink(batch))) == {0, 1}


@pytest.mark.parametrize("mode", ["bitmap", "vector", "mesh"])
def test_a_billboard_of_screen_size_is_the_same_in_a_scene(canvas, mode):
    batch = TextBatch(mode=mode, billboard=True, screen_size=True, background="blue", padding=6)
    label = batch.add("Oslo", size=30, position=(450, 250), offset=(15, 40), rotation=90)
    in_pixels = box_of(canvas.ink(batch))
    low, high = label.layout.bounds + [[-6], [6]]
    assert np.abs(in_pixels - (465 - high[1], 290 + low[0], 465 - low[1], 290 + high[0])).max() < 1
    label.position = 1, 2, 3
    for distance in (3, 40):
        half = 0.72 * distance, 0.4 * distance
        matrix = looking(np.array([1, 2, 3]), axes_of(35, 20), distance, half, 2, False)
        picture = canvas.shot(batch, matrix)
        assert np.abs(box_of(picture[..., 3]) - in_pixels).max() <= 1
        assert (picture[..., 0] > 0.9).sum() > 100


@pytest.mark.parametrize("mode", ["bitmap", "msdf", "lines", "mesh"])
@pytest.mark.parametrize("near_first", [True, False])
def test_with_depth_the_nearer_panel_is_on_top_and_its_corners_hide_nothing(
    canvas, mode, near_first
):
    batch = TextBatch(mode=mode, depth_test=True, size=40, padding=20, radius=30)
    labels = [
        {"position": (100, 100, 50), "background": "red"},
        {"position": (70, 80, -50), "background": "blue"},
    ]
    for options in labels if near_first else labels[::-1]:
        batch.add("Hi", **options)
    near = batch.add("Hi", position=(100, 100), visible=False)
    left, bottom = panel_of(near)[0]
    picture = canvas.shot(batch)
    assert at(picture, left + 12, bottom + 25) == RED and at(picture, left + 2, bottom + 2) == BLUE
    assert picture[-130:-100, 100:140, 1].max() > 0.9  # its text


@pytest.mark.parametrize("mode", ["vector", "mesh"])
def test_a_farther_label_shows_through_a_translucent_panel(canvas, mode):
    batch = TextBatch(mode=mode, depth_test=True, size=40, padding=20)
    batch.add("Hi", position=(100, 100, 50), background=(1, 0, 0, 0.5))
    batch.add("Hi", position=(100, 100, -50), background="blue")
    assert np.allclose(at(canvas.shot(batch), 90, 110), (0.5, 0, 0.5, 1), atol=0.01)


@pytest.mark.parametrize("depth", [0, 10])
def test_solid_letters_stand_before_their_panel_from_either_side(canvas, depth):
    batch = TextBatch(mode="mesh", size=60, depth=depth)
    label = batch.add("H", position=(100, 100))
    for transform in (np.eye(4), np.diag([-1, 1, -1, 1])):
        label.set(transform=transform, background=None)
        letter = canvas.ink(batch) == 1
        label.background = "blue"
        assert letter.any() and np.array_equal(canvas.shot(batch)[..., 0] > 0.2, letter)


@pytest.mark.parametrize("mode", MODES)
def test_spans_have_backgrounds_between_the_panel_and_the_letters(canvas, mode):
    batch = TextBatch(mode=mode, size=41, background="blue")
    text = ["a ", gc.Span("i i\ni i", background="red"), " b"]
    label = batch.add(text, position=(30.4, 200.5))
    picture = canvas.shot(batch)
    boxes = label.layout.highlights[0] + label.position[:2]
    area = shapely.union_all([shapely.box(*box.ravel()) for box in boxes]).buffer(0.01)
    within = coverage_of(area.buffer(-1), canvas) == 1
    beside = coverage_of(area.buffer(1), canvas) == 0
    assert batch.draw_calls == 1 and picture[within, 1].max() > 0.9
    assert np.array_equal(picture[beside, 0], picture[beside, 1])  # white letters on blue
    if mode != "mesh":  # No blue shows, even between the lines.
        assert (picture[within, 0] > 0.99).all()
    assert np.median(picture[within], 0).tolist() == list(RED)


def test_hooks_leave_a_panel_alone_and_fade_a_spans_background(canvas):
    batch = TextBatch(
        vertex="vec3 move(vec3 p) { return p + vec3(0, 2, 0); }",
        fragment="vec4 paint(vec4 c) { return vec4(0, 1, 0, 0.5 * c.a); }",
    )
    batch.add([gc.Span("i  i", background="red")], size=40, position=(50, 50), background="blue")
    picture = canvas.shot(batch)
    assert at(picture, 70, 60) == BLUE and picture[-200:-120, :, 1].max() > 0.45
    assert np.allclose(at(picture, 70, 140), (0.5, 0, 0, 0.5), atol=0.01)


def test_a_change_is_a_few_texels_and_gives_what_a_new_batch_would(canvas):
    texts = [f"label {nth}" for nth in range(300)]
    places = [(nth % 10 * 90, nth // 10 * 16) for nth in range(300)]
    batch = TextBatch(mode="bitmap")
    labels = batch.add_many(texts, position=places, background="gray")
    batch.update()
    changes = {
        **{"background": "red", "padding": 5, "radius": 4, "offset": (3, 3)},
        **{"rotation": 180, "visible": True, "clip": (0, 0, 440, 400)},
    }
    for name, value in changes.items():
        setattr(labels[155], name, value)
        batch.update()
        assert 0 < batch.uploaded_bytes <= 128
    fresh = TextBatch(mode="bitmap", background="gray")
    fresh.add_many(texts[:155], position=places[:155])
    fresh.add(texts[155], position=places[155], **changes)
    fresh.add_many(texts[156:], position=places[156:])
    assert np.array_equal(canvas.shot(batch), canvas.shot(fresh))


@pytest.mark.parametrize("mode", ["msdf", "texture", "lines"])
def test_a_panel_comes_and_goes_with_its_background_and_its_text(canvas, mode):
    batch, fresh = TextBatch(mode=mode, padding=4), TextBatch(mode=mode, padding=4)
    texts, places = ["four", "a longer one", " ", ""], [(20, 20), (40, 30), (200, 20), (300, 20)]
    labels = batch.add_many(texts, position=places)
    bare = canvas.shot(batch)
    labels.background = ["red", "blue", "red", "red"]
    fresh.add_many(texts, position=places, background=labels.background)
    picture = canvas.shot(batch)
    assert np.array_equal(picture, canvas.shot(fresh))
    assert at(picture, 201, 22) == RED and not picture[:, 250:].any()
    labels.background = None
    assert np.array_equal(canvas.shot(batch), bare)
    labels.background = "red"
    labels.remove()
    assert not canvas.shot(batch).any()


def test_guides_draw_no_second_panel_over_the_text(canvas):
    batch = TextBatch(debug=True)
    batch.add("H", size=100, position=(50, 50), background="blue")
    assert at(canvas.shot(batch), 63, 100) == WHITE


def test_a_panel_keeps_its_padding_under_another_matrix_and_size(canvas):
    batch = TextBatch()
    label = batch.add("Hi", size=10, position=(50, 50), background="red", padding=(9, 3))
    canvas.ink(batch)
    label.size = 30
    ink = canvas.ink(batch, pixel_matrix(450, 250))
    assert np.abs(box_of(ink) - 2 * panel_of(label).ravel()).max() <= 0.5


@pytest.mark.parametrize(
    "options",
    [
        {"padding": -1},
        {"padding": (1, 2, 3)},
        {"radius": np.nan},
        {"offset": 5},
        {"rotation": "left"},
        {"visible": 2},
        {"clip": (9, 0, 1, 5)},
        {"clip": (0, 0, 5)},
        {"background": (300, 0, 0)},
        {"background": "no such colour"},
    ],
)
def test_a_wrong_value_is_refused_by_name(canvas, options):
    [name] = options
    with pytest.raises(gc.OptionError, match=name):
        TextBatch().add("a", **options)
