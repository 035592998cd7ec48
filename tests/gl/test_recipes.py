"""The manual's programs for other toolkits, run as they stand on a virtual screen."""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from glhost import until
from judges import overlap
from PIL import ImageGrab

import glyphcast as gc

RECIPES = Path(__file__).parents[2] / "docs/recipes.md"


def cropped(mask):
    rows, columns = np.nonzero(mask)
    return mask[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


@pytest.mark.parametrize("toolkit", ["pygame", "pyglet", "Qt"])
def test_a_recipe_draws_and_follows_its_window(display, toolkit, tmp_path):
    pattern = f"^## {toolkit}\n.*?^```py\n(.*?)^```"
    script = tmp_path / "recipe.py"
    script.write_text(re.search(pattern, RECIPES.read_text("utf-8"), re.M | re.S)[1])
    env = {k: v for k, v in os.environ.items() if k not in ("WAYLAND_DISPLAY", "XDG_SESSION_TYPE")}
    env |= {"DISPLAY": display, "SDL_AUDIODRIVER": "dummy"}
    word = cropped(gc.rasterize("Hello", size=96).pixels[..., 3] > 127)
    program = subprocess.Popen([sys.executable, script], env=env)

    def to_window(*words):
        command = ["xdotool", "search", "--onlyvisible", "--class", ".", *map(str, words)]
        return subprocess.run(command, env=env, capture_output=True).returncode == 0

    def is_centred_in(width, height):
        assert program.poll() is None
        picture = ImageGrab.grab(xdisplay=display)
        picture.save(tmp_path / f"{width}.png")
        red, green, blue = np.asarray(picture).astype(int).transpose(2, 0, 1)
        gold = red > 140
        if not gold.any() or cropped(red + green + blue > 0).shape != (height, width):
            return False
        rows, columns = np.nonzero(gold)
        middle = (rows.min() + rows.max()) / 2, (columns.min() + columns.max()) / 2
        drawn = cropped(gold)
        if not np.allclose(middle, (height / 2, width / 2), atol=9):
            return False
        if not np.allclose(drawn.shape, word.shape, atol=2):
            return False
        bar = green[height - 20 : height, :200]  # pyglet's own drawing, after ours
        if toolkit == "pyglet" and (bar != 200).any():
            return False
        shared = tuple(map(slice, np.minimum(drawn.shape, word.shape)))
        return overlap(drawn[shared], word[shared]) > 0.8

    try:
        until(lambda: program.poll() is not None or to_window("windowmove", 0, 0))
        until(lambda: is_centred_in(640, 360))
        for size in ((940, 560), (400, 200)):
            assert to_window("windowsize", *size)
            until(lambda size=size: is_centred_in(*size))
    finally:
        program.kill()
        program.wait()
