"""The window is stood in for by a framebuffer, so that no screen is needed."""

import sys
from unittest import mock

import pytest

import glyphcast as gc
from glyphcast.gl import headless
from option_cases import Case, shared

WIDTH, HEIGHT = 240, 160
CASES = shared.text(1) | shared.solid(1) | {"mode": Case("lines"), "background": Case("red")}
# The camera frames the text, so its size shows only beside another length.
CASES |= {
    name: Case(CASES[name].value, depth=0.5)
    for name in ("size", "cap_height", "fit", "ink_width", "ink_height")
}
WITHOUT_EFFECT = {"anchor"}  # The camera looks at the text's middle, wherever that is.


def made(text, **keywords):
    contexts, frames = [], []

    def open_context(window):
        contexts.append(headless())
        contexts[0].simple_framebuffer((WIDTH, HEIGHT)).use()

    def read_frame(window):
        # The top rows show the frame rate, which varies.
        frames.append(contexts[0].fbo.read((0, 0, WIDTH, HEIGHT - 50)))

    glfw = mock.Mock(make_context_current=open_context, swap_buffers=read_frame)
    glfw.window_should_close = lambda window: bool(frames)
    glfw.get_framebuffer_size.return_value = WIDTH, HEIGHT
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "glfw", glfw)
        gc.view(text, **keywords)
    contexts[0].release()
    return frames
