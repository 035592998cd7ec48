"""What `gc.render` and the labels take, refuse and report."""

import inspect

import numpy as np
import pytest

import glyphcast as gc
from glyphcast.gl import Label, TextBatch

SMALL = {"pixels": (96, 54), "background": "none", "floor": "none"}


@pytest.mark.parametrize("animate", ["typewriter", "drop"])
def test_a_film_that_begins_blank_shows_its_finished_frame(animate):
    film = gc.render("Hi", animate=animate, **SMALL)
    assert film.pixels[..., 3].any()
    assert np.array_equal(film.pixels, film.frame(film.duration))


@pytest.mark.parametrize(
    ("keywords", "culprit"),
    [
        ({"fps": 10}, "fps"),
        ({"samples": 4}, "samples"),
        ({"body": "word"}, "body"),
        ({"mode": "vector", "yaw": 5}, "yaw"),
        ({"mode": "vector", "animate": "write"}, "animate"),
        ({"outline": 0.1}, "outline"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(keywords, culprit):
    with pytest.raises(gc.OptionError) as caught:
        gc.render("Hi", **keywords)
    assert caught.value.option == culprit


def test_a_shape_is_drawn_as_text_is():
    alpha = gc.render(gc.Shape.circle(10), **SMALL).pixels[..., 3]
    assert (alpha[27, 48], alpha[0, 0]) == (255, 0)


def test_a_rendering_reports_and_returns_its_paths(tmp_path):
    film = gc.render("Hi", animate="spin", duration=1, fps=2, **SMALL)
    assert film.save(tmp_path / "a.gif") == [tmp_path / "a.gif"]
    assert film.summary(".gif") == "96 x 54 pixels, 2 frames in 1 s"


@pytest.mark.parametrize("method", [TextBatch, TextBatch.add, TextBatch.add_many, Label.set])
def test_help_shows_a_labels_keywords(method):
    assert {"font", "position", "glow", "bevel"} <= set(inspect.signature(method).parameters)
