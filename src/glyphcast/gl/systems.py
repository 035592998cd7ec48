"""Finding the OpenGL context that is current, through EGL, GLX, WGL or CGL."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_char_p, c_int, c_void_p
from functools import cache
from typing import Any, NamedTuple

if sys.platform == "win32":
    _open_library = ctypes.WinDLL
    function_type = ctypes.WINFUNCTYPE
else:
    # These calls keep Python's lock. Each of a frame's many short calls would otherwise have to
    # win it back from the program's other threads.
    _open_library = ctypes.PyDLL
    function_type = ctypes.PYFUNCTYPE


class System(NamedTuple):
    """A window system's library, and the names of two of its functions."""

    library: str
    get_context: str
    get_address: str | None

    def context(self) -> int | None:
        """Return the handle of this thread's current context, if this system made it."""
        get_context = _function(self.library, self.get_context)
        return get_context() if get_context else None

    def address(self, name: str) -> int | None:
        """Return the address of an OpenGL function of the current context."""
        if self.get_address:
            address: int | None = _function(self.library, self.get_address, c_char_p)(name.encode())
            if address and address > 3 and address != c_void_p(-1).value:  # WGL's ways to fail
                return address
        # CGL exports every function, and WGL those of OpenGL 1.1.
        return ctypes.cast(_function(self.library, name), c_void_p).value


EGL = System("libEGL.so.1", "eglGetCurrentContext", "eglGetProcAddress")
GLX = System("libGL.so.1", "glXGetCurrentContext", "glXGetProcAddressARB")
WGL = System("opengl32.dll", "wglGetCurrentContext", "wglGetProcAddress")
CGL = System("/System/Library/Frameworks/OpenGL.framework/OpenGL", "CGLGetCurrentContext", None)
SYSTEMS = {"win32": [WGL], "darwin": [CGL]}.get(sys.platform, [EGL, GLX])


@cache
def _function(library: str, name: str, *arguments: Any) -> Any:
    """Return a library's function that gives a pointer, or None if it is not installed."""
    try:
        return function_type(c_void_p, *arguments)((name, _open_library(library)))
    except (OSError, AttributeError):
        return None


@contextmanager
def egl_context_set_aside() -> Iterator[None]:
    """Leave this thread with no EGL context, and make that context current again at the end.

    X11 ends the process if a window's context is made current while one of EGL's is.
    """
    context = EGL.context()
    if not context:
        yield
        return
    display = _function(EGL.library, "eglGetCurrentDisplay")()
    get_surface = _function(EGL.library, "eglGetCurrentSurface", c_int)
    draw_surface, read_surface = get_surface(0x3059), get_surface(0x305A)  # EGL_DRAW, EGL_READ
    make_current = _function(EGL.library, "eglMakeCurrent", *[c_void_p] * 4)
    make_current(display, None, None, None)
    try:
        yield
    finally:
        make_current(display, draw_surface, read_surface, context)
