"""OpenGL with no window."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from glyphcast.core.errors import MissingError
from glyphcast.core.extras import required
from glyphcast.core.installing import how_to_install

_EGL = {"libgl": "libGL.so.1", "libegl": "libEGL.so.1"}


def headless() -> Any:
    """A new moderngl context, made current. On Linux it needs no display and no GPU."""
    moderngl = required("moderngl", "gl", "drawing with OpenGL")
    settings = {"backend": "egl", **_EGL} if sys.platform == "linux" else {}
    with _explained():
        return moderngl.create_context(330, True, **settings)


def private_context() -> Any:
    """Return a new context, made current, that lasts as long as what is returned.

    moderngl is not told of it. It would take it for the program's own, and hand it out from
    `moderngl.get_context()` in place of the window's.
    """
    glcontext = required("glcontext", "gl", "drawing with OpenGL")
    with _explained():
        if sys.platform == "linux":
            return glcontext.get_backend_by_name("egl")(mode="standalone", glversion=330, **_EGL)
        return glcontext.default_backend()(mode="standalone", glversion=330)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # which is all that glcontext raises
        remedy = how_to_install("opengl")
        raise MissingError(f"there is no OpenGL 3.3 here ({error}). {remedy}") from None
