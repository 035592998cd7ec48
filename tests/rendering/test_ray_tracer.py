"""The ray tracer: clean pictures, true light, and agreement with the rasteriser.

Each new mix of features compiles a kernel, so these tests keep to a few.
"""

import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import glyphcast as gc

TITLE = {"font": "Montserrat", "weight": 900, "bevel": 0.03, "pixels": (160, 100)}
FACE_ON = {"camera": "orthographic", "yaw": 0, "pitch": 0}


def drawn(text="Ge", raytrace=True, **options):
    return gc.render(text, raytrace=raytrace, **TITLE | options).pixels.astype(float)


def inside(text="Ge", **options):
    """Return which pixels the letters cover whole."""
    options |= {"background": "none", "floor": "none", "raytrace": False}
    return drawn(text, **options)[..., 3] == 255


def root_mean_square(differences):
    return np.sqrt(np.square(differences).mean())


@pytest.mark.parametrize(("material", "most"), [("gold", 3), ("white", 2), ("glass", 6)])
def test_the_default_samples_are_clean(material, most):
    """The bounds are in 255ths, over the letters alone, which at this size are mostly edges."""
    letters = inside()
    first, second = (drawn(material=material, seed=seed)[letters, :3] for seed in (1, 2))
    converged = drawn(material=material, samples=256)[letters, :3]
    noise = root_mean_square(first - second) / np.sqrt(2)
    assert 0 < noise < most and root_mean_square(first - converged) < most
    assert np.abs((first - converged).mean()) < 0.5
    assert np.abs(first - converged).max() < 12 * most  # no fireflies

    few = drawn(material=material, samples=2)[letters, :3]
    assert root_mean_square(few - converged) > 2 * root_mean_square(first - converged)


def test_the_filter_keeps_a_reflection_crisp():
    """The horizon in flat chrome shows in no normal, depth or albedo."""
    options = FACE_ON | {"material": "chrome", "roughness": 0}
    face = ndimage.binary_erosion(inside("■", **FACE_ON), iterations=8)
    traced, raster = (drawn("■", on, **options)[..., 1] for on in (True, False))
    steepest = [np.abs(np.diff(green, axis=0))[face[1:]].max() for green in (traced, raster)]
    assert steepest[1] > 15 and steepest[0] > 0.8 * steepest[1]


def test_a_seed_gives_the_same_picture_again():
    assert np.array_equal(drawn(material="gold", seed=5), drawn(material="gold", seed=5))


@pytest.mark.parametrize(
    "options",
    [
        {"material": "gold"},
        {"material": "chrome", "floor": "mirror"},
        {"material": "teal", "background": "white"},
        {"material": "teal", "floor": "wall", "background_gradient": ["white", "orange"]},
        {"material": "stone"},
        {"material": "neon", "floor": "wall", "background": "black"},
    ],
    ids=str,
)
def test_it_agrees_with_the_rasteriser(options):
    """The bounds are in 255ths. Only rays find what the letters' sides show of each other."""
    traced, raster = (drawn(raytrace=on, **options)[..., :3] for on in (True, False))
    differences = np.abs(traced - raster).max(2)
    assert np.median(differences[inside()]) <= 6
    assert differences.mean() < 10


def test_neon_lights_the_wall_and_its_neighbour():
    dark = {"floor": "wall", "background": "black", "ambient": 0, "lights": "toward 0,0,1 0"}
    dark |= {"yaw": -50, "letter_spacing": 0.3, "depth": 0.4}
    green_neon = gc.Material(color="lime", emission=2)

    def greens(neighbour, **changes):
        return drawn("II", letter_materials=[green_neon, neighbour], **dark | changes)[..., 1]

    # The halo is the same in each pair, so it drops out.
    assert (greens("white") - greens("black") > 40).sum() > 200
    assert (greens("black") - greens("black", floor="none") > 30).sum() > 1000


def test_glass_shows_the_background_bent(tmp_path):
    stripes = np.zeros((100, 160, 3), np.uint8)
    stripes[:, np.arange(160) // 10 % 2 == 0] = 255, 0, 0
    path = tmp_path / "stripes.png"
    Image.fromarray(stripes).save(path)
    view = {"yaw": -35, "depth": 0.3}
    letter = ndimage.binary_erosion(inside("■", **view), iterations=3)
    glass = drawn("■", material="glass", color="white", background_image=path, **view)
    is_red = (glass[..., 0] - glass[..., 1] > 100)[letter]
    assert 0.25 < is_red.mean() < 0.75
    assert (is_red != (stripes[letter, 0] > 0)).mean() > 0.15


def test_glass_is_clear_over_no_background():
    alpha = drawn(material="glass", background="none")[inside(), 3]
    assert 20 < np.median(alpha) < 200


def test_a_mirror_floor_fades_with_distance():
    options = {"material": "gold", "background": "black", "zoom": 0.4, "yaw": 0}
    gained = (drawn("I", floor="mirror", **options) - drawn("I", **options))[..., 0].sum(1)
    rows = np.flatnonzero(gained > 10)
    assert rows.min() > 50 and len(rows) > 15
    assert gained[rows[:8]].mean() > 3 * gained[rows[-8:]].mean()


def test_letters_fade_in_from_nothing():
    options = {"animate": "fade", "stagger": 0, "easing": "linear", "background": "none"}
    traced, raster = (
        gc.render("H", raytrace=on, floor="none", **TITLE | options) for on in (True, False)
    )
    assert not traced.frame(0).any()
    letter = ndimage.binary_erosion(traced.pixels[..., 3] == 255, iterations=2)
    times = np.linspace(0, traced.duration, 12)
    time = min(times, key=lambda at: abs(raster.frame(at)[letter, 3].mean() - 128))
    alpha = traced.frame(time)[letter, 3]
    assert 60 < alpha.mean() < 200 and alpha.std() < 3
    assert alpha.mean() == pytest.approx(raster.frame(time)[letter, 3].mean(), abs=8)


def test_a_camera_that_looks_away_sees_the_background():
    away = gc.Camera(position=(0, 5, 4), target=(0, 9, 9))
    assert (drawn(material="gold", camera=away, background="navy") == (0, 0, 128, 255)).all()


@pytest.mark.parametrize("options", [{"pixels": (1, 1)}, {"pixels": (2, 1)}, {"zoom": 0.01}])
def test_a_subject_of_one_pixel_is_traced(options):
    assert drawn("■", material="gold", background="black", **options)[..., 0].max() > 5


def test_without_llvm_the_message_names_it(tmp_path):
    command = [sys.executable, "-m", "glyphcast", "render", "A", "--raytrace", "-o", "a.png"]
    variables = os.environ | {"DRJIT_LIBLLVM_PATH": str(tmp_path / "missing.so")}
    done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
    assert done.returncode == 1 and "apt install llvm" in done.stderr
    assert "Traceback" not in done.stderr and not any(tmp_path.iterdir())
