"""Looks are defaults, which any option overrides."""

import numpy as np
import pytest
from PIL import Image

import glyphcast as gc
from glyphcast.jobs.registry import maker
from glyphcast.rendering import looks

LOOKS = ["gold", "chrome", "balloon", "neon", "retro", "glass", "candy", "stone"]
SMALL = {"pixels": (128, 72)}
BARE = {"background": "none", "floor": "none", **SMALL}


def ink(rendering):
    pixels = rendering.pixels
    return pixels[pixels[..., 3] == 255, :3].astype(int)


@pytest.mark.parametrize("text", ["Two\nlines", "مرحبا"])
@pytest.mark.parametrize("look", LOOKS)
def test_a_look_shows_the_whole_text(look, text):
    is_solid = gc.render(text, look=look, **BARE).pixels[..., 3] > 200
    if look != "glass":
        assert is_solid.mean() > 0.01
    assert not is_solid[[0, -1]].any()
    assert not is_solid[:, [0, -1]].any()


@pytest.mark.parametrize("look", LOOKS)
def test_a_look_is_the_same_at_any_size(look):
    small, large = (gc.render("Hi", look=look, size=size, **SMALL).pixels for size in (1, 40))
    assert np.abs(small.astype(int) - large).mean() < 0.5


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize(
    "form",
    [{"bevel": 0.002}, {"inflate": 1}, {"tube": 0.05}, {"depth": 0.4}, {"bevel_profile": "chisel"}],
)
def test_a_given_form_is_not_at_odds_with_a_look(look, form):
    def volume(**options):
        scene = gc.render("I", look=look, **options).subject.scene
        return sum(mesh.volume for mesh in scene.meshes)

    assert volume(**form) != pytest.approx(volume(), rel=0.005)


@pytest.mark.parametrize("look", ["balloon", "candy", "gold", "retro"])
def test_a_given_colour_replaces_a_looks(look):
    red, green, blue = ink(gc.render("OOO", look=look, color="blue", layers=[], **BARE)).T
    assert (blue >= np.maximum(red, green) - 5).mean() > 0.98


def test_balloons_differ_in_colour_unless_their_letters_join():
    def colors(text):
        meshes = gc.render(text, look="balloon").subject.scene.meshes
        return {material.color for mesh in meshes for material in mesh.materials}

    assert len(colors("Party")) == 5
    assert len(colors("مرحبا")) == 1


def test_a_given_font_and_background_replace_a_looks():
    picture = gc.render("Hi", look="gold", font="Pacifico", background="red", **SMALL)
    assert picture.layouts[0].font.family == "Pacifico"
    assert picture.pixels[0, 0].tolist() == [255, 0, 0, 255]


@pytest.mark.parametrize("subject", [gc.Shape.circle(30), gc.layout("Hi"), gc.extrude("Hi")])
def test_a_look_dresses_any_subject(subject):
    red, _, blue = ink(gc.render(subject, look="gold", **BARE)).mean(0)
    assert red > 1.5 * blue


def test_a_gradient_runs_from_the_top_down():
    pixels = gc.render(".", background_gradient="red,blue", floor="none", **SMALL).pixels
    assert np.abs(pixels[0, 0] - np.array([255, 0, 0, 255])).max() <= 1
    assert np.abs(pixels[-1, 0] - np.array([0, 0, 255, 255])).max() <= 1
    assert np.diff(pixels[::4, 0, 0].astype(int)).max() <= 0


def test_a_background_picture_is_cropped_to_fill(tmp_path):
    photo = np.zeros((300, 128, 3), np.uint8)
    photo[100:200, :64], photo[100:200, 64:] = (0, 200, 0), (0, 0, 200)
    Image.fromarray(photo).save(tmp_path / "photo.png")
    pixels = gc.render(".", background_image=tmp_path / "photo.png", floor="none", **SMALL).pixels
    assert pixels[0, 0].tolist() == [0, 200, 0, 255]
    assert pixels[-1, -1].tolist() == [0, 0, 200, 255]


@pytest.mark.parametrize("name", LOOKS)
def test_a_look_sets_only_options_that_exist(name):
    look = looks.LOOKS[name]
    keywords = {*look.lettering, *look.form, *look.finish, *look.picture}
    assert keywords - maker("render").options.keys() == set()
