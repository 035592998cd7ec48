"""The picture that needs no OpenGL, judged by the one that OpenGL draws."""

import numpy as np
import pytest

import glyphcast as gc
from glyphcast.rendering.looks import LOOKS
from glyphcast.rendering.sketch import sketch

SIZE = (180, 120)


def difference(ours, true):
    """Return the mean difference of two pictures where they show the subject, from 0 to 255."""
    true = true.astype(int)
    is_subject = np.abs(true - true[:, :1]).max(2) > 30
    return np.abs(ours - true)[is_subject][:, :3].mean()


@pytest.mark.parametrize("look", LOOKS)
def test_a_look_is_sketched_as_it_is_drawn(look):
    rendering = gc.render("Bo", look=look, pixels=SIZE)
    most = 32 if look == "glass" else 17  # A sketch shows nothing through glass.
    assert difference(sketch(rendering.subject), rendering.pixels) < most


def test_a_gradient_lies_as_it_is_drawn():
    rendering = gc.render("HE", gradient="red,blue", gradient_angle=60, pixels=SIZE)
    assert difference(sketch(rendering.subject), rendering.pixels) < 8


def test_a_shadow_falls_away_from_the_lamp():
    for x in (-1, 1):
        lit = {"lights": f"toward {x},0.3,0.5", "floor": "wall", "background": "none"}
        pixels = sketch(gc.render("I", color="red", yaw=0, zoom=0.6, pixels=SIZE, **lit).subject)
        shadow = pixels[..., 3] * (pixels[..., 0] == 0)
        middle = np.average(np.arange(SIZE[0]), weights=shadow.sum(0))
        assert x * (SIZE[0] / 2 - middle) > 5
