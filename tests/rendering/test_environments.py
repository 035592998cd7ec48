"""Environments, ours and the user's, and the tone mapping of what they light."""

import numpy as np
import OpenEXR
import pytest

import glyphcast as gc
from glyphcast.core.color import linear_to_srgb, srgb_to_linear
from glyphcast.rendering import environments, tone
from glyphcast.rendering.lights import directions

BARE = {"pixels": (160, 120), "background": "none", "floor": "none"}


def write_hdr(path, light):
    """Write a Radiance picture with no compression: 8 bits a channel, and a shared exponent."""
    height, width = light.shape[:2]
    _, exponents = np.frexp(light.max(2, keepdims=True))
    mantissas = np.ldexp(light, 8 - exponents)
    pixels = np.dstack((mantissas, exponents + 128)).astype(np.uint8)
    head = f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n"
    path.write_bytes(head.encode() + pixels.tobytes())
    return path


def write_exr(path, light, kind=np.float16, **header):
    """Write an OpenEXR picture by the format's own library."""
    channels = {1: "Y", 3: "RGB", 4: "RGBA"}[light.shape[2]]
    pixels = np.ascontiguousarray(light.squeeze(), kind)
    OpenEXR.File({"type": OpenEXR.scanlineimage, **header}, {channels: pixels}).write(str(path))
    return path


def compass():
    """Return a panorama that is green in its middle, red right of that, and blue at its ends."""
    light = np.full((32, 64, 3), 0.5)
    light[:, 28:36, 1] = light[:, 44:52, 0] = light[:, :8, 2] = light[:, -8:, 2] = 40
    return light


def toward(light, way):
    """Return the light from one direction."""
    return light.reshape(-1, 3)[(directions(len(light)).reshape(-1, 3) @ way).argmax()]


def test_the_option_takes_every_name_and_each_looks_different():
    pictures = {
        gc.render("O", material="chrome", environment=name, **BARE).pixels.tobytes()
        for name in environments.NAMES
    }
    assert len(pictures) == len(environments.NAMES) == 7


@pytest.mark.parametrize("name", environments.NAMES)
def test_each_has_a_sharp_horizon_in_front(name):
    light = environments.radiance(name, 128)
    assert light.shape == (128, 256, 3)
    assert light.min() >= 0
    assert toward(light, (0.17, 0.06, 1)).sum() > 5 * toward(light, (0.17, -0.06, 1)).sum()


@pytest.mark.parametrize(
    "write",
    [
        lambda folder: write_hdr(folder / "100% café.HDR", compass()),
        lambda folder: write_exr(folder / "half.exr", compass()),
        lambda folder: write_exr(
            folder / "piz.exr", compass(), compression=OpenEXR.PIZ_COMPRESSION
        ),
        lambda folder: write_exr(folder / "full.exr", 1000 * compass(), np.float32),
        lambda folder: write_exr(folder / "alpha.exr", np.dstack((compass(), np.ones((32, 64))))),
    ],
)
def test_a_panorama_keeps_its_range_and_has_its_middle_behind_the_subject(tmp_path, write):
    light = environments.radiance(write(tmp_path), 32)
    assert toward(light, (0, 0, -1)).argmax() == 1
    assert toward(light, (1, 0, 0)).argmax() == 0
    assert toward(light, (0, 0, 1)).argmax() == 2
    assert light.max() / light.min() == pytest.approx(80, rel=0.05)
    assert 0.3 < light.mean() < 1


def test_a_grey_panorama_with_an_infinite_sun_gives_finite_light(tmp_path):
    grey = np.ones((32, 64, 1))
    grey[5, 5], grey[6, 6], grey[7, 7] = np.inf, np.nan, -3
    light = environments.radiance(write_exr(tmp_path / "a.exr", grey), 32)
    assert np.isfinite(light).all()
    assert light.min() >= 0


def test_chrome_mirrors_the_file_as_it_now_is(tmp_path):
    for channel in (2, 0):
        path = write_hdr(tmp_path / "a.hdr", np.full((16, 32, 3), 0.1) + np.eye(3)[channel])
        pixels = gc.render("H", material="chrome", environment=path, **BARE).pixels
        assert pixels[pixels[..., 3] == 255][:, :3].mean(0).argmax() == channel


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-200])
    return path


def text_file(path, text):
    path.write_text(text)
    return path


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda folder: "studoi", "studio"),
        (lambda folder: folder / "absent.hdr", "absent.hdr"),
        (lambda folder: text_file(folder / "a.hdr", ""), "damaged"),
        (lambda folder: text_file(folder / "a.exr", "<html>Not found</html>"), "damaged"),
        (lambda folder: cut_short(write_exr(folder / "a.exr", compass())), "damaged"),
        (lambda folder: cut_short(write_hdr(folder / "a.hdr", compass())), "damaged"),
        (lambda folder: write_hdr(folder / "a.hdr", np.ones((16, 16, 3))), "twice as wide"),
        (lambda folder: write_hdr(folder / "a.hdr", np.zeros((16, 32, 3))), "all black"),
        (lambda folder: write_hdr(folder / "a.hdr", np.ones((2, 20_000, 3))), "16,384"),
    ],
)
def test_a_bad_environment_is_refused_with_its_cause(tmp_path, make, cause):
    with pytest.raises(gc.GlyphcastError, match=cause) as raised:
        gc.render("H", environment=make(tmp_path), **BARE).save(tmp_path / "a.png")
    assert raised.value.option == "environment"


def test_tone_mapping_keeps_a_lit_colour():
    colors = np.random.default_rng(1).uniform(0.04, 0.75, (100, 3))
    assert np.allclose(tone.mapped(colors + 0.04), colors)


def test_highlights_roll_off_to_white_and_never_clip():
    mapped = tone.mapped(np.geomspace(0.01, 500, 200)[:, None] * (1, 0.4, 0.1))
    assert (np.diff(mapped, axis=0) > 0).all()
    assert 0.95 < mapped[-1].min() < mapped[-1].max() < 1


@pytest.mark.parametrize("strength", [0.1, 0.7, 1.5, 6])
def test_the_shader_has_the_same_curve(strength):
    lamp = gc.Light(toward=(0, 0, 1), strength=strength)
    square_on = {"ambient": 0, "lights": [lamp], "yaw": 0, "pitch": 0}
    pixels = gc.render("I", color="#ff8040", roughness=1, **square_on, **BARE).pixels
    # Of the light, 96% is scattered in the colour, and a rough face mirrors 1% back.
    light = strength * (0.96 * srgb_to_linear(np.array([255, 128, 64]) / 255) + 0.01)
    assert pixels[60, 80, :3] == pytest.approx(255 * linear_to_srgb(tone.mapped(light)), abs=2)
