"""The camera as a value."""

import numpy as np
import pytest

import glyphcast as gc

SMALL = {"pixels": (160, 90), "floor": "none", "background": "none"}


def ink_box(rendering):
    rows, columns = np.nonzero(rendering.pixels[..., 3] > 127)
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])


@pytest.mark.parametrize(
    "view", [{}, {"camera": "orthographic"}, {"yaw": 40, "pitch": 90, "zoom": 0.7}]
)
@pytest.mark.parametrize("subject", ["text", "sign"])
def test_a_renderings_camera_draws_it_again(subject, view):
    def made():
        return gc.sign("Hi", plate="rounded") if subject == "sign" else "Hi"

    first = gc.render(made(), **SMALL, **view)
    second = gc.render(made(), camera=first.camera, **SMALL)
    assert np.abs(first.pixels.astype(int) - second.pixels).mean() < 0.1


def test_a_fixed_camera_puts_things_where_they_are():
    block = gc.extrude(gc.Shape.rectangle(20, 10).moved(10, 0), depth=2)
    camera = gc.Camera(position=(0, 0, 100), span=80)
    assert ink_box(gc.render(block, camera=camera, **SMALL)).tolist() == [80, 35, 120, 55]
    # The front is 99 from the eye, where this angle shows 160 across.
    typed = f"position 0,0,100 fov {2 * np.degrees(np.arctan(80 / 99))}"
    assert ink_box(gc.render(block, camera=typed, **SMALL)).tolist() == [80, 40, 100, 50]


def test_a_fixed_camera_does_not_refit_to_other_text():
    long = gc.render("Hill", **SMALL)
    short = gc.render("H", camera=long.camera, **SMALL)
    assert abs(ink_box(short)[0] - ink_box(long)[0]) <= 1
    assert ink_box(short)[2] < ink_box(long)[2] - 30


@pytest.mark.parametrize("other", ["yaw", "pitch", "zoom", "fov"])
def test_a_fixed_camera_refuses_what_would_move_it(other):
    with pytest.raises(gc.OptionError, match=other):
        gc.render("Hi", camera=gc.Camera((0, 0, 5)), **{other: 2})


@pytest.mark.parametrize("typed", ["fov 30", "position 0,0,0", "position 1,2", "from 1,2,3", "top"])
def test_a_camera_that_is_typed_wrongly_is_refused(typed):
    with pytest.raises(gc.OptionError):
        gc.render("Hi", camera=typed)
