import json
import signal
import subprocess
import sys
import time
import tracemalloc

import av
import numpy as np
import pytest
from judges import gltf_complaints, overlap
from PIL import Image, ImageSequence

import glyphcast as gc

FILM = {"pixels": (200, 100), "background": "none", "font": "Lato Black", "duration": 4}
FLAT = FILM | {"floor": "none", "camera": "orthographic", "yaw": 0, "pitch": 0}


def inks(text, times, **options):
    usual = FLAT if options.get("mode", "mesh") == "mesh" else FILM
    film = gc.render(text, **usual | options)
    return [film.frame(time)[..., 3] / 255 for time in times]


def test_spin():
    start, quarter, half, whole = inks("FL", (0, 1, 2, 4), animate="spin")
    assert overlap(start, whole) > 0.99 and overlap(start[:, ::-1], half) > 0.97
    assert quarter.any(0).sum() < 0.3 * start.any(0).sum()


@pytest.mark.parametrize("mode", ["mesh", "vector"])
def test_wave_dissolve_and_typewriter(mode):
    one, other = inks("IIII", (0, 1), animate="wave", mode=mode)
    heights = [
        [(part.sum(1) * np.arange(100)).sum() / part.sum() for part in np.hsplit(ink, 2)]
        for ink in (one, other)
    ]
    assert (
        one.sum() == pytest.approx(other.sum(), rel=0.05)
        and np.abs(np.subtract(*heights)).max() > 4
    )
    whole, some, none = inks("HH", (0, 1, 2), animate="dissolve", mode=mode)
    assert not none.any() and 0.1 < some.sum() / whole.sum() < 0.9 and (some <= whole + 0.01).all()
    none, half, whole = inks("HHHH", (0, 1.5, 3.5), animate="typewriter", mode=mode)
    assert (
        not none.any() and overlap(half[:, :100], whole[:, :100]) > 0.99 and not half[:, 102:].any()
    )


@pytest.mark.parametrize("raytrace", [False, True])
def test_a_users_function(raytrace):
    def lifted(letter, time):
        return 0, time * (letter == 1) / 4, 0

    before, after = inks("H H", (0, 4), animate=lifted, raytrace=raytrace)
    assert overlap(before[:, :100], after[:, :100]) > 0.97
    assert before[:, 100:].nonzero()[0].mean() - after[:, 100:].nonzero()[0].mean() > 40
    with pytest.raises(gc.OptionError, match="4x4"):
        gc.render("H", animate=lambda letter, time: "up")


@pytest.mark.parametrize("background", ["navy", "none"])
@pytest.mark.parametrize("suffix", [".gif", ".webp", ".mp4", ".png"])
def test_formats(suffix, background, tmp_path):
    options = {"pixels": (161, 90), "duration": 0.5, "fps": 12, "background": background}
    film, path = gc.render("Go", animate="spin", **options), tmp_path / f"a{suffix}"
    if (suffix, background) == (".mp4", "none"):
        with pytest.raises(gc.OptionError, match="transparent"):
            film.save(path)
        assert not any(tmp_path.iterdir())
        return
    paths, seconds = film.save(path), 0
    if suffix == ".png":
        frames, seconds = list(map(Image.open, paths)), 0.5
    elif suffix == ".mp4":
        with av.open(path) as file:
            frames, seconds = [f.to_image() for f in file.decode(video=0)], file.duration / 1e6
    else:
        frames = [frame.convert("RGBA") for frame in ImageSequence.Iterator(Image.open(path))]
        seconds = sum(frame.info["duration"] for frame in frames) / 1000
    assert len(frames) == 6 and seconds == pytest.approx(0.5, abs=0.02)
    for read, made in zip(frames, film.frames()):
        read = np.asarray(read.convert("RGBA"), int)[:, :161]
        assert np.abs(read - made)[made[..., 3] == 255].mean() < 5
        assert ((read[..., 3] > 127) == (made[..., 3] > 127)).all()


@pytest.mark.parametrize("suffix", [".gif", ".webp", ".mp4", ".png"])
def test_memory_does_not_grow_with_length(suffix, tmp_path):
    peaks = []
    for frames in (2, 10, 80):
        film = gc.render("I", animate="wave", mode="msdf", pixels=(320, 180), duration=frames / 25)
        tracemalloc.start()
        film.save(tmp_path / f"a{suffix}")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 4 * 320 * 180 * 4


@pytest.mark.parametrize("suffix", [".gif", ".mp4", ".png"])
def test_an_interrupted_film_leaves_nothing(suffix, tmp_path):
    flags = ["--animate", "spin", "--duration", "600", "--pixels", "320x180", "-o", f"a{suffix}"]
    command = [sys.executable, "-m", "glyphcast", "render", "Long", *flags]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not any(path.stat().st_size for path in tmp_path.iterdir()):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.SIGTERM if suffix == ".png" else signal.SIGINT)
        assert process.communicate()[1] == b"" and process.returncode == 130
    assert not any(tmp_path.iterdir())


PLAY = """
import bpy, json, sys, numpy
numpy.bool = bool  # which this version's importer still uses
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.context.scene.render.fps = 10
bpy.ops.import_scene.gltf(filepath=sys.argv[-1])
poses = []
for frame in (0, 7, 20):
    bpy.context.scene.frame_set(frame)
    things = sorted(bpy.data.objects, key=lambda thing: thing.name)
    poses.append([list(map(list, thing.matrix_world)) for thing in things])
print("POSES", json.dumps(poses))
"""


@pytest.mark.parametrize("animate", ["spin", "typewriter", "drop"])
def test_an_animated_glb_is_valid_and_plays_in_blender(animate, tmp_path):
    film = gc.render("Play", animate=animate, duration=2, fps=10, material="gold")
    film.save(path := tmp_path / "a.glb")
    assert gltf_complaints(path) == []
    command = ["blender", "-b", "--factory-startup", "--python-expr", PLAY, "--", path]
    said = subprocess.check_output(command, text=True, env={"PATH": "/usr/bin:/bin"})
    played = np.array(json.loads(said.partition("POSES")[2].splitlines()[0]))
    z_up = np.array([[1, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])
    expected = np.array([z_up @ film.subject.motion.poses(t) @ z_up.T for t in (0, 0.7, 2)])
    assert np.allclose(played, expected, atol=1e-3) and np.ptp(played, axis=0).max() > 0.5
    with pytest.raises(gc.OptionError, match="rigidly"):
        gc.render("A", animate="dissolve").save(path)


def test_a_fast_gif_keeps_its_length(tmp_path):
    gc.render("I", animate="spin", duration=0.5, fps=100, pixels=(40, 30)).save(tmp_path / "a.gif")
    times = [
        frame.info["duration"] for frame in ImageSequence.Iterator(Image.open(tmp_path / "a.gif"))
    ]
    assert sum(times) == 500 and min(times) == 20


def test_a_repeating_motion_stays_in_the_picture():
    film = gc.render(
        "H", animate=lambda _, t: (0, abs(np.sin(2 * np.pi * t)), 0), **FLAT | {"duration": 12}
    )
    assert film.frame(0.25)[..., 3].mean() == pytest.approx(film.pixels[..., 3].mean(), rel=0.05)
    with pytest.raises(gc.OptionError, match="time"):
        film.frame(-1)


def test_a_designs_letters_move_apart():
    assert len(gc.render(gc.Design("mesh", "Hello"), animate="typewriter").subject.scene) == 5
