"""The window, driven on a virtual screen."""

import os
import subprocess
import sys
import tempfile

import numpy as np
import pytest
from glhost import until
from PIL import ImageGrab

from glyphcast.gl.labels.modes import MODES

COMMAND = [sys.executable, "-m", "glyphcast", "view", "Hi", "--color", "red"]


def test_window(display):
    env = os.environ | {"DISPLAY": display}

    def do(words):
        return subprocess.run(["xdotool", *words.split()], env=env, capture_output=True).stdout

    def screen():
        return np.asarray(ImageGrab.grab(xdisplay=display)).astype(int)

    def red():
        pixels = screen()
        return int((pixels[..., 0] > pixels[..., 2] + 60).sum())

    window = subprocess.Popen(COMMAND, env=env, stdout=subprocess.PIPE, text=True)
    try:
        until(lambda: red() > 3000)
        counter, first = screen()[:30, :400], red()
        until(lambda: (screen()[:30, :400] != counter).any())
        do("mousemove 500 300 click --repeat 4 5")
        until(lambda: 0 < red() < first / 2)
        do("mousedown 1 sleep 0.5 mousemove 500 560 sleep 0.5 mouseup 1")
        until(lambda: 0 < red() < first / 5)
        do("mousedown 1 sleep 0.5 mousemove 500 300 sleep 0.5 mouseup 1")
        do("search --name glyphcast windowfocus --sync")
        for nth, mode in reversed(list(enumerate(MODES, 1))):
            do(f"key F{nth}")
            until(lambda mode=mode: do(f"search --name glyphcast:.{mode}") and red() > 200)
        do("type thereX")
        do("key BackSpace Escape")
        assert window.communicate(timeout=60)[0] == "Hithere\n" and window.returncode == 0
    finally:
        window.kill()


def test_no_display():
    env = {k: v for k, v in os.environ.items() if "DISPLAY" not in k}
    said = subprocess.run(COMMAND, env=env, capture_output=True, text=True)
    assert said.returncode == 1 and said.stderr.startswith("error: cannot open a window")


AFTER_OTHER_CONTEXTS = """
import glyphcast as gc
from glyphcast.gl import TextBatch, headless

before = gc.render("A", pixels=(64, 64)).pixels
ctx = headless()
target = ctx.simple_framebuffer((64, 64))
target.use()
batch = TextBatch()
batch.add("A", size=60)
print(gc.view("Hi", color="red"))
assert (gc.render("A", pixels=(64, 64)).pixels == before).all()
target.clear()
batch.draw()
assert any(target.read())
"""


@pytest.fixture
def wayland(display):
    """The environment of a Wayland desktop with no X11, which is shown on the virtual screen."""
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        env = os.environ | {"DISPLAY": display, "XDG_RUNTIME_DIR": folder}
        command = "weston --backend=x11-backend.so --shell=kiosk-shell.so --use-pixman --no-config"
        command += " --socket=desktop --width=1000 --height=600"
        with subprocess.Popen(command.split(), env=env) as weston:
            try:
                until(lambda: os.path.exists(os.path.join(folder, "desktop")))
                yield {"XDG_RUNTIME_DIR": folder, "WAYLAND_DISPLAY": "desktop"}
            finally:
                weston.terminate()


@pytest.mark.parametrize("session", ["x11", "wayland", "wayland, unannounced"])
def test_a_window_opens_after_a_picture(display, session, request):
    env = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and k != "XDG_SESSION_TYPE"}
    env |= {"DISPLAY": display} if session == "x11" else request.getfixturevalue("wayland")
    if session == "wayland":
        env["XDG_SESSION_TYPE"] = "wayland"
    command = [sys.executable, "-c", AFTER_OTHER_CONTEXTS]
    window = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True)

    def is_shown():
        assert window.poll() is None
        pixels = np.asarray(ImageGrab.grab(xdisplay=display)).astype(int)
        return (pixels[..., 0] > pixels[..., 2] + 60).sum() > 3000

    try:
        until(is_shown)
        keys = ["xdotool", "mousemove", "500", "300", "click", "1", "key", "x", "Escape"]
        subprocess.run(keys, env=os.environ | {"DISPLAY": display}, check=True)
        assert window.communicate(timeout=60)[0] == "Hix\n" and window.returncode == 0
    finally:
        window.kill()
