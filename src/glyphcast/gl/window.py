"""A window that shows a text in each mode, to turn round and type into."""

import os
import time
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.color import Color
from glyphcast.core.entrance import entrance
from glyphcast.core.errors import GlyphcastError, MissingError
from glyphcast.core.extras import required
from glyphcast.core.installing import how_to_install
from glyphcast.core.kinds import ColorKind
from glyphcast.core.options import Options, option
from glyphcast.extrusion.options import SolidOptions
from glyphcast.gl.api import current
from glyphcast.gl.batch import TextBatch
from glyphcast.gl.handles import Label
from glyphcast.gl.labels.camera import axes_of, looking
from glyphcast.gl.labels.modes import MODE, MODES
from glyphcast.gl.labels.options import OTHER_SIZES
from glyphcast.gl.systems import egl_context_set_aside
from glyphcast.text import unicode
from glyphcast.text.engine import TextOptions

_MODE_KEYS = "  ".join(f"F{number} {name}" for number, name in enumerate(MODES, 1))
_HELP = f"Type, drag and scroll.  {_MODE_KEYS}  F7 guides  Esc quit"
_PIXELS_TO_A_DEGREE = 3  # of dragging


@dataclass(frozen=True, eq=False, repr=False)
class ViewOptions(Options):
    """The options of the window itself."""

    mode: str = option(MODE, "How the letters are drawn at first.", "mesh")
    background: Color = option(ColorKind(), "Behind the letters.", Color(0.1, 0.11, 0.14))


@entrance(
    omit=("materials", "units", "tolerance", *SolidOptions.FORMS),
    defaults={"anchor": "center", "missing": "box", "color": "white"},
)
def view(
    text: str = "", *, window: ViewOptions, lettering: TextOptions, solid: SolidOptions
) -> str:
    """Show a text in a window: type, drag to turn it, scroll to zoom, and F1 to F6 for the modes.

    When the window is closed, the text comes back as it was left.

    examples:
      glyphcast view "Hello" --font "Montserrat Black" --bevel 0.02 --color gold
      glyphcast view "مرحبا" --mode vector
    """
    lettering.lay_out(text, bitmaps=True)  # A wrong font is refused before the window opens.
    keywords = lettering.keywords | solid.keywords
    if keywords.keys().isdisjoint(OTHER_SIZES):
        keywords.setdefault("size", 1)
    with egl_context_set_aside():
        return _run(_glfw(), text, window, keywords)


def _glfw() -> Any:
    """Import glfw, built for the display that is there.

    Left alone it goes by XDG_SESSION_TYPE, which containers and remote shells lack or get wrong.
    """
    has_wayland, has_x11 = (bool(os.environ.get(name)) for name in ("WAYLAND_DISPLAY", "DISPLAY"))
    if has_wayland != has_x11:
        os.environ.setdefault("PYGLFW_LIBRARY_VARIANT", "wayland" if has_wayland else "x11")
    return required("glfw", "gl", "a window")


def _run(glfw: Any, text: str, options: ViewOptions, keywords: dict[str, Any]) -> str:
    """Open the window and draw until it is closed. Return the text as it was left."""
    with warnings.catch_warnings(action="ignore"):  # glfw reports its failures as warnings.
        window = glfw.init() and _opened(glfw)
    if not window:
        glfw.terminate()
        raise MissingError(
            "cannot open a window with OpenGL 3.3. It needs a display; with none, use "
            f"`glyphcast render`. {how_to_install('opengl')}"
        )
    try:
        glfw.make_context_current(window)
        glfw.swap_interval(1)
        viewer = _Viewer(glfw, window, text, options, keywords)
        while not glfw.window_should_close(window):
            viewer.draw()
            glfw.swap_buffers(window)
            glfw.poll_events()
        return viewer.text
    finally:
        glfw.terminate()


def _opened(glfw: Any) -> Any:
    """Return a new window, or a null one if it cannot have OpenGL 3.3."""
    glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, 3)
    glfw.window_hint(glfw.CONTEXT_VERSION_MINOR, 3)
    glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
    glfw.window_hint(glfw.OPENGL_FORWARD_COMPAT, True)
    glfw.window_hint(glfw.SAMPLES, 4)
    return glfw.create_window(1000, 600, "glyphcast", None, None)


class _Viewer:
    """What the window shows, and its answers to the keyboard and the mouse."""

    def __init__(
        self, glfw: Any, window: Any, text: str, options: ViewOptions, keywords: dict[str, Any]
    ) -> None:
        self.glfw = glfw
        self.window = window
        self.keywords = keywords
        self.background = options.background
        self.yaw, self.pitch = -15.0, 10.0
        self.zoom = 1.0
        self.cursor = 0.0, 0.0
        self.frames = 0
        self.frame_seconds = 1 / 60  # a running mean
        self.last_frame_time = time.perf_counter()

        self.hud = TextBatch(mode="bitmap", size=14, color="gray")
        self.status = self.hud.add(anchor="top-left")
        self.hud.add(_HELP, position=(10, 10))
        self._start_batch(options.mode, debug=False)
        self.edit(text)

        glfw.set_char_callback(window, self.typed)
        glfw.set_key_callback(window, self.pressed)
        glfw.set_cursor_pos_callback(window, self.moved)
        glfw.set_scroll_callback(window, self.scrolled)

    def edit(self, text: str) -> None:
        """Show this text or, if it cannot be laid out, the reason why."""
        self.text = text
        self.label.text = text
        try:
            self.bounds = self.label.layout.bounds
            self.problem = ""
        except GlyphcastError as error:  # Half a tag may have been typed, for example.
            self.label.text = ""
            self.bounds = np.array([[-1.0, -1], [1, 1]])
            self.problem = str(error)
        self.glfw.set_window_title(self.window, f"glyphcast: {self.batch.mode}")

    def switch_to(self, mode: str) -> None:
        """Show the same text in another mode, which takes a new batch."""
        self.batch.release()
        self._start_batch(mode, self.batch.debug)
        self.edit(self.text)

    def _start_batch(self, mode: Any, debug: bool) -> None:
        self.batch: TextBatch = TextBatch(mode=mode, debug=debug, **self.keywords)
        self.label: Label = self.batch.add()

    def typed(self, _window: Any, code_point: int) -> None:
        self.edit(self.text + chr(code_point))

    def pressed(self, window: Any, key: int, _scancode: int, action: int, _modifiers: int) -> None:
        glfw = self.glfw
        if action == glfw.RELEASE:
            return
        if key == glfw.KEY_ESCAPE:
            glfw.set_window_should_close(window, True)
        elif key == glfw.KEY_BACKSPACE and self.text:
            boundaries = [0, *unicode.grapheme_ends(self.text).tolist()]
            self.edit(self.text[: boundaries[-2]])
        elif key == glfw.KEY_ENTER:
            self.edit(self.text + "\n")
        elif key == glfw.KEY_F7:
            self.batch.debug = not self.batch.debug
        elif glfw.KEY_F1 <= key < glfw.KEY_F1 + len(MODES):
            self.switch_to(list(MODES)[key - glfw.KEY_F1])

    def moved(self, window: Any, x: float, y: float) -> None:
        if self.glfw.get_mouse_button(window, self.glfw.MOUSE_BUTTON_LEFT):
            last_x, last_y = self.cursor
            self.yaw -= (x - last_x) / _PIXELS_TO_A_DEGREE
            pitch = self.pitch + (y - last_y) / _PIXELS_TO_A_DEGREE
            self.pitch = min(max(pitch, -89), 89)
        self.cursor = x, y

    def scrolled(self, _window: Any, _across: float, up: float) -> None:
        self.zoom = min(max(self.zoom * 1.15**up, 0.05), 500)

    def draw(self) -> None:
        """Draw one frame: the text, and the status and the help over it."""
        width, height = (max(side, 1) for side in self.glfw.get_framebuffer_size(self.window))
        gl = current()
        gl.Viewport(0, 0, width, height)
        gl.clear(self.background)
        self.batch.draw(self._camera(aspect=width / height))

        self._count_frame()
        rate = f"{1 / self.frame_seconds:.0f} a second"
        self.status.text = f"{self.batch.mode}, frame {self.frames}, {rate}\n{self.problem}"
        self.status.set(position=(10, height - 8))
        self.hud.draw()

    def _camera(self, aspect: float) -> Floats:
        """Return the matrix that frames the text with a margin, as it is turned and zoomed."""
        low, high = self.bounds
        text_width, text_height = high - low
        half_height = 0.7 * max(text_width / aspect, 1.5 * text_height)
        half_width = half_height * aspect
        return looking(
            target=np.append((low + high) / 2, 0),
            axes=axes_of(self.yaw, self.pitch),
            distance=4 * half_width,
            half=(half_width / self.zoom, half_height / self.zoom),
            reach=3 * half_width,
            flat=False,
        )

    def _count_frame(self) -> None:
        now = time.perf_counter()
        elapsed = now - self.last_frame_time
        self.frame_seconds += (elapsed - self.frame_seconds) / 10
        self.last_frame_time = now
        self.frames += 1
