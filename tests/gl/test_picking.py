"""A label's box, and what is picked at a pixel, agree with the pixels that were drawn."""

import numpy as np
import pytest

import glyphcast as gc
from glyphcast.gl import TextBatch, pixel_matrix
from glyphcast.gl.api import current

MODES = "bitmap", "msdf", "vector", "texture", "lines", "mesh"


def camera(degrees=25.0, near=0.5, far=40.0):
    """Return a view in perspective of the origin, from 6 away."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    view = np.array([[cos, 0, sin, 0], [0, 1, 0, 0], [-sin, 0, cos, -6], [0, 0, 0, 1]])
    depth = [0, 0, (far + near) / (near - far), 2 * far * near / (near - far)]
    return np.array([[1, 0, 0, 0], [0, 1.8, 0, 0], depth, [0, 0, -1, 0]]) @ view


def drawn_box(ink):
    rows, columns = np.nonzero(ink[::-1] > 0.3)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


SHEAR = [[1.5, 0.4, 0, 0.3], [0, 1, 0, -0.2], [0, 0, 1, 0], [0, 0, 0, 1]]
PLACINGS = {
    "flat": (None, {"position": (200, 100), "size": 40}),
    "rotated": (None, {"position": (200, 100), "size": 40, "rotation": 35, "offset": (30, -9)}),
    "clipped": (None, {"position": (200, 100), "size": 40, "clip": (220, 0, 300, 120)}),
    "fitted": (None, {"position": (200, 300), "ink_width": 200}),
    "in perspective": (camera(), {"size": 1, "transform": SHEAR, "rotation": -20}),
    "billboard": (camera(), {"size": 0.5, "billboard": True, "rotation": 70, "offset": (-40, 5)}),
    "screen size": (camera(), {"size": 30, "billboard": True, "screen_size": True}),
    "cut by the far plane": (camera(-50, far=6.8), {"size": 1, "anchor": "center"}),
    "cut by the near plane": (camera(-50, near=5.5), {"size": 1, "anchor": "center"}),
}


@pytest.mark.parametrize("mode", MODES)
def test_a_box_is_that_of_the_drawn_panel(canvas, mode):
    batch = TextBatch(mode=mode, background="navy", radius=0, depth=0)
    for name, (matrix, options) in PLACINGS.items():
        label = batch.add("Hamburg", **options)
        assert label.box is None
        ink = canvas.ink(batch, matrix)
        assert label.box == pytest.approx(drawn_box(ink), abs=1.6), name
        label.remove()


def test_a_box_holds_a_solid_from_front_to_back(canvas):
    batch = TextBatch(mode="mesh")
    label = batch.add("HH", size=1, depth=3, anchor="center")
    left, bottom, right, top = drawn_box(canvas.ink(batch, camera(50)))
    margins = np.subtract(label.box, (left, bottom, right, top)) * (-1, -1, 1, 1)
    assert (margins >= 0).all() and (margins[[0, 2]] < 10).all()
    rows, columns = np.nonzero(canvas.read()[::-1, :, 3] > 0.5)
    for x, y in zip(columns[::97], rows[::97]):
        assert batch.pick(x + 0.5, y + 0.5) is label


@pytest.mark.parametrize(
    "mode, depth_test", [("vector", False), ("msdf", True), ("mesh", True), ("bitmap", False)]
)
def test_pick_gives_the_label_whose_colour_is_at_the_pixel(canvas, mode, depth_test):
    random, count = np.random.default_rng(1), 24
    colors = [(10 * nth + 10, 250, 0) for nth in range(count)]
    batch = TextBatch(mode=mode, depth_test=depth_test, size=0.7, anchor="center", depth=0)
    labels = batch.add_many(
        ["Label"] * count,
        position=random.uniform(-1, 1, (count, 3)) * (3, 1.5, 2),
        rotation=random.uniform(-90, 90, count),
        offset=random.uniform(-30, 30, (count, 2)),
        billboard=random.random(count) < 0.5,
        visible=np.arange(count) % 7 != 0,
        clip=[(300, 100, 600, 400) if nth % 3 == 0 else None for nth in range(count)],
        color=(0, 0, 0, 0),
        background=colors,
        radius=0.5,
    )
    pixels = np.round(canvas.shot(batch, camera())[::-1] * 255)
    picks = []
    for x, y in random.integers((2, 2), (canvas.width - 2, canvas.height - 2), (700, 2)):
        around = pixels[y - 1 : y + 2, x - 1 : x + 2]
        if (around == pixels[y, x]).all() and pixels[y, x, 3] in (0, 255):
            expected = labels[round(pixels[y, x, 0] / 10) - 1] if pixels[y, x, 3] else None
            assert batch.pick(x + 0.5, y + 0.5) is expected
            picks.append(expected)
    assert len(set(picks)) > 12


def test_labels_in_one_plane_are_picked_in_their_order(canvas):
    batch = TextBatch(depth_test=True, size=1, anchor="center")
    labels = batch.add_many(["Label"] * 5, position=[(0.07 * nth, 0, 0) for nth in range(5)])
    behind = batch.add("Label", position=(0, 0, -0.01))
    batch.draw(camera())
    assert {batch.pick(x, 250) for x in range(440, 470)} == {labels[4]}
    behind.position = 0, 0, 0.01
    batch.draw(camera())
    assert batch.pick(450, 250) is behind


@pytest.mark.parametrize(
    "options",
    [
        {"visible": False},
        {"text": ""},
        {"color": (1, 1, 1, 0)},
        {"clip": (0, 0, 10, 10)},
        {"position": (0, 0, 9)},
        {"position": (0, 0, -90)},
        {"position": (30, 0, 0)},
    ],
)
def test_what_does_not_show_has_no_box_and_is_not_picked(canvas, options):
    batch = TextBatch(size=1, anchor="center")
    label = batch.add("Label")
    batch.draw(camera(0))
    label.set(**options)
    batch.update(camera(0))
    assert label.box and batch.pick(450, 250) is label  # They tell of the last frame.
    assert not canvas.ink(batch, camera(0)).any()
    assert label.box is None and batch.pick(450, 250) is None


def test_a_new_label_is_not_taken_for_the_removed_one_whose_place_it_has(canvas):
    batch = TextBatch(position=(50, 50))
    assert batch.pick(55, 55) is None
    under, over = batch.add_many(["under", "over"])
    batch.draw()
    over.remove()
    new = batch.add_many(["new"])
    assert batch.pick(55, 55) is under
    assert np.isnan(new.box).all() and new[0].caret_at(55, 55) is None
    assert under not in new and new.index(new[0]) == 0
    with pytest.raises(gc.OptionError, match="x must be"):
        batch.pick("55", 55)


@pytest.mark.parametrize("origin", [0x8CA1, 0x8CA2], ids=["lower left", "upper left"])
def test_boxes_and_picks_follow_clip_control_and_reversed_z(canvas, origin):
    matrix = camera(-50, far=6.8)
    matrix[2] = (matrix[3] - matrix[2]) / 2
    current().ClipControl(origin, 0x935F)  # ZERO_TO_ONE
    batch = TextBatch(depth_test=True, depth_func=">=", size=1, anchor="center", radius=0)
    label = batch.add("Hamburg", position=(0, 0.5), offset=(9, 40), background="navy")
    canvas.target.clear(depth=0)
    batch.draw(matrix)
    assert label.box == pytest.approx(drawn_box(canvas.read()[..., 3]), abs=1.6)
    batch.add("Hamburg", position=(0, 0.5, -0.1), offset=(9, 40))
    batch.draw(matrix)
    left, bottom, right, top = label.box
    assert batch.pick((left + right) / 2, (bottom + top) / 2) is label


def test_boxes_follow_a_matrix_with_y_down(canvas):
    batch = TextBatch(billboard=True, background="navy", radius=0)
    label = batch.add("Label", position=(100, 60), offset=(0, 20))
    ink = canvas.ink(batch, np.diag([1, -1, 1, 1]) @ pixel_matrix(*canvas.size))
    assert label.box == pytest.approx(drawn_box(ink), abs=1)


@pytest.mark.parametrize("placing", ["flat", "rotated", "fitted", "in perspective", "billboard"])
def test_the_caret_at_a_drawn_letter_is_beside_that_letter(canvas, placing):
    matrix, options = PLACINGS[placing]
    batch = TextBatch(color="blue")
    label = batch.add("", **options)
    text = "ab\nאבג"
    for index in (0, 1, 3, 4, 5):
        label.text = [text[:index], gc.Span(text[index], color="red"), text[index + 1 :]]
        rows, columns = np.nonzero(canvas.shot(batch, matrix)[::-1, :, 0] > 0.5)
        assert label.caret_at(columns.mean(), rows.mean()) in (index, index + 1)
