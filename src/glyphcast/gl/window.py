"""A window that shows a text in each mode, to turn round and type into."""

import os
import time
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from glyphcast.core.color import Color
from glyphcast.core.entrance import entrance
from glyphcast.core.errors import GlyphcastError, MissingError
from glyphcast.core.extras import required
from glyphcast.core.kinds import ColorKind
from glyphcast.core.options import Options, option
from glyphcast.extrusion.options import SolidOptions
from glyphcast.gl.api import current
from glyphcast.gl.batch import TextBatch
from glyphcast.gl.context import INSTALL
from glyphcast.gl.labels.camera import axes_of, looking
from glyphcast.gl.labels.modes import MODE, MODES
from glyphcast.gl.systems import egl_context_set_aside
from glyphcast.text import unicode
from glyphcast.text.engine import TextOptions

_KEYS = "  ".join(f"F{nth} {name}" for nth, name in enumerate(MODES, 1)) + "  F7 guides  Esc quit"


@dataclass(frozen=True, eq=False, repr=False)
class ViewOptions(Options):
    mode: str = option(MODE, "How the letters are drawn at first.", "mesh")
    background: Color = option(ColorKind(), "Behind the letters.", Color(0.1, 0.11, 0.14))


@entrance(
    omit=("materials", "units", "tolerance"),
    defaults={"anchor": "center", "missing": "box", "color": "white"},
)
def view(
    text: str = "", *, window: ViewOptions, lettering: TextOptions, solid: SolidOptions
) -> str:
    """Show a text in a window: type, drag to turn it, scroll to zoom, and F1 to F6 for the modes.

    When the window is closed, the text comes back as it was left.

    examples:
      glyphcast view "Hello" --font "Lato Black" --bevel 0.02 --color gold
      glyphcast view "مرحبا" --mode vector
    """
    lettering.lay_out(text, bitmaps=True)  # A wrong font is refused before the window opens.
    keywords = lettering.keywords | solid.keywords
    if lettering.cap_height is None:
        keywords.setdefault("size", 1)
    with egl_context_set_aside():
        return _shown(_glfw(), text, window, keywords)


def _glfw() -> Any:
    """Import glfw, built for the display that is there.

    Left alone it goes by XDG_SESSION_TYPE, which containers and remote shells lack or get wrong.
    """
    has_wayland, has_x11 = (bool(os.environ.get(name)) for name in ("WAYLAND_DISPLAY", "DISPLAY"))
    if has_wayland != has_x11:
        os.environ.setdefault("PYGLFW_LIBRARY_VARIANT", "wayland" if has_wayland else "x11")
    return required("glfw", "gl", "a window")


def _shown(glfw: Any, text: str, how: ViewOptions, keywords: dict[str, Any]) -> str:
    with warnings.catch_warnings(action="ignore"):  # which is how glfw reports
        window = glfw.init() and _opened(glfw)
    if not window:
        glfw.terminate()
        raise MissingError(
            "cannot open a window with OpenGL 3.3. It needs a display; with none, use "
            f"`glyphcast render`. {INSTALL}"
        )
    try:
        glfw.make_context_current(window)
        glfw.swap_interval(1)
        viewer = _Viewer(glfw, window, text, how, keywords)
        while not glfw.window_should_close(window):
            viewer.draw()
            glfw.swap_buffers(window)
            glfw.poll_events()
        return viewer.text
    finally:
        glfw.terminate()


def _opened(glfw: Any) -> Any:
    glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, 3)
    glfw.window_hint(glfw.CONTEXT_VERSION_MINOR, 3)
    glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
    glfw.window_hint(glfw.OPENGL_FORWARD_COMPAT, True)
    glfw.window_hint(glfw.SAMPLES, 4)
    return glfw.create_window(1000, 600, "glyphcast", None, None)


class _Viewer:
    def __init__(
        self,
        glfw: Any,
        window: Any,
        text: str,
        how: ViewOptions,
        keywords: dict[str, Any],
    ) -> None:
        self.glfw, self.window, self.keywords = glfw, window, keywords
        self.text, self.background, self.problem = text, how.background, ""
        self.yaw, self.pitch, self.zoom, self.cursor = -15.0, 10.0, 1.0, (0.0, 0.0)
        self.frames, self.frame_seconds, self.last = 0, 1 / 60, time.perf_counter()
        self.hud = TextBatch(mode="bitmap", size=14, color="gray")
        self.counter = self.hud.add(anchor="top-left")
        self.hud.add(f"Type, drag and scroll.  {_KEYS}", position=(10, 10))
        self.batch = TextBatch(mode=how.mode, **keywords)
        self.label = self.batch.add(text)
        self.edit(text)
        glfw.set_char_callback(window, lambda _, code: self.edit(self.text + chr(code)))
        glfw.set_key_callback(window, self.pressed)
        glfw.set_cursor_pos_callback(window, self.moved)
        glfw.set_scroll_callback(window, self.scrolled)

    def edit(self, text: str) -> None:
        self.label.text, self.problem = text, ""
        self.text, self.bounds = text, np.array([[-1.0, -1], [1, 1]])
        try:
            self.bounds = self.label.layout.bounds
        except GlyphcastError as error:  # half a tag, perhaps
            self.label.text, self.problem = "", str(error)
        self.glfw.set_window_title(self.window, f"glyphcast: {self.batch.mode}")

    def pressed(self, window: Any, key: int, _: int, action: int, _modifiers: int) -> None:
        glfw = self.glfw
        if action == glfw.RELEASE:
            return
        if key == glfw.KEY_ESCAPE:
            glfw.set_window_should_close(window, True)
        elif key == glfw.KEY_BACKSPACE and self.text:
            self.edit(self.text[: [0, *unicode.grapheme_ends(self.text).tolist()][-2]])
        elif key == glfw.KEY_ENTER:
            self.edit(self.text + "\n")
        elif key == glfw.KEY_F7:
            self.batch.debug = not self.batch.debug
        elif 0 <= key - glfw.KEY_F1 < len(MODES):
            self.batch.release()
            mode = list(MODES)[key - glfw.KEY_F1]
            self.batch = TextBatch(mode=mode, debug=self.batch.debug, **self.keywords)
            self.label = self.batch.add()
            self.edit(self.text)

    def moved(self, window: Any, x: float, y: float) -> None:
        if self.glfw.get_mouse_button(window, self.glfw.MOUSE_BUTTON_LEFT):
            self.yaw -= (x - self.cursor[0]) / 3
            self.pitch = min(max(self.pitch + (y - self.cursor[1]) / 3, -89), 89)
        self.cursor = x, y

    def scrolled(self, _: Any, across: float, up: float) -> None:
        self.zoom = min(max(self.zoom * 1.15**up, 0.05), 500)

    def draw(self) -> None:
        width, height = (max(side, 1) for side in self.glfw.get_framebuffer_size(self.window))
        gl = current()
        gl.Viewport(0, 0, width, height)
        gl.clear(self.background)
        (low, high), aspect = self.bounds, width / height
        half = 0.7 * max((high[0] - low[0]) / aspect, 1.5 * (high[1] - low[1]))
        target, axes = np.append((low + high) / 2, 0), axes_of(self.yaw, self.pitch)
        shown = half * aspect / self.zoom, half / self.zoom
        self.batch.draw(looking(target, axes, 4 * half * aspect, shown, 3 * half * aspect, False))

        now, self.frames = time.perf_counter(), self.frames + 1
        self.frame_seconds += (now - self.last - self.frame_seconds) / 10
        self.last = now
        rate = f"{1 / self.frame_seconds:.0f} a second"
        self.counter.text = f"{self.batch.mode}, frame {self.frames}, {rate}\n{self.problem}"
        self.counter.position = 10, height - 8
        self.hud.draw()
