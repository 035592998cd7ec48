"""Drawing passes with no window.

A context is current in one thread, so ours has a thread of its own and leaves the caller's be.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats, Pixels
from glyphcast.core.errors import LimitError
from glyphcast.gl import enums as GL
from glyphcast.gl.api import current
from glyphcast.gl.context import private_context
from glyphcast.gl.labels.passes import Pass
from glyphcast.gl.painter import Painter
from glyphcast.rendering.composite import finished
from glyphcast.rendering.flat import Flat
from glyphcast.rendering.options import RenderOptions
from glyphcast.rendering.rasterizer import Show


@cache
def _thread(process: int) -> ThreadPoolExecutor:
    """Return the thread that draws. It is cached by process id, since a fork has no threads."""
    return ThreadPoolExecutor(1, "glyphcast-gl")


def warm_up() -> Any:
    """Start making the context. The result of this future says whether that worked."""
    return _thread(os.getpid()).submit(_canvas, os.getpid())


def drawn(
    passes: list[Pass], uniforms: dict[str, Any], size: tuple[int, int], smooth: Floats | None
) -> Pixels:
    """Return the pixels that the passes draw, top row first, with colour multiplied by alpha.

    With `smooth`, pixels take several samples, and only within the box of these clip-space points.
    """
    process = os.getpid()
    future = _thread(process).submit(lambda: _canvas(process).drawn(passes, uniforms, size, smooth))
    return future.result()


def picture(show: Show | Flat, options: RenderOptions, time: float) -> Pixels:
    """Return the finished frame at this many seconds, top row first, with straight alpha."""
    width, height = options.pixels
    reach, uniforms = show.posed(time), show.uniforms | {"time": time}
    ink = drawn(show.passes, uniforms, options.pixels, reach if options.mode == "mesh" else None)
    half = -(-width // 2), -(-height // 2)
    glow = drawn(show.glow, uniforms, half, None) if show.glow else None
    return finished(ink, glow, options.background)


def release() -> None:
    """Free the textures. Programs stay, for the next picture."""
    with suppress(RuntimeError):  # Python is ending
        _thread(os.getpid()).submit(lambda: _canvas(os.getpid()).release())


class _Framebuffer(NamedTuple):
    name: int
    renderbuffers: list[int]


class _Canvas:
    """A context of our own, with a painter and framebuffers. Only the drawing thread uses it."""

    def __init__(self) -> None:
        self._context = private_context()
        self.gl, self.painter = current(), Painter()
        self._buffers: dict[Any, _Framebuffer] = {}

    def _cleared(self, size: tuple[int, int], samples: int) -> int:
        """Bind an empty framebuffer, and return its name."""
        if (size, samples) not in self._buffers:
            self._buffers[size, samples] = self._framebuffer(size, samples)
        name = self._buffers[size, samples].name
        self.gl.BindFramebuffer(GL.FRAMEBUFFER, name)
        self.gl.Viewport(0, 0, *size)
        self.gl.clear()
        return name

    def _framebuffer(self, size: tuple[int, int], samples: int) -> _Framebuffer:
        """Return a new framebuffer with colour and depth, or raise LimitError."""
        gl = self.gl
        if max(size) > (most := gl.integer(GL.MAX_RENDERBUFFER_SIZE)):
            raise LimitError(f"this GPU draws at most {most:,} pixels on a side. Give fewer.")
        made = _Framebuffer(gl.generated(gl.GenFramebuffers), [])
        gl.BindFramebuffer(GL.FRAMEBUFFER, made.name)
        formats = {GL.COLOR_ATTACHMENT0: GL.RGBA8, GL.DEPTH_ATTACHMENT: GL.DEPTH_COMPONENT24}
        for attachment, stored in formats.items():
            renderbuffer = gl.generated(gl.GenRenderbuffers)
            made.renderbuffers.append(renderbuffer)
            gl.BindRenderbuffer(GL.RENDERBUFFER, renderbuffer)
            gl.RenderbufferStorageMultisample(GL.RENDERBUFFER, samples, stored, *size)
            gl.FramebufferRenderbuffer(GL.FRAMEBUFFER, attachment, GL.RENDERBUFFER, renderbuffer)
        if gl.CheckFramebufferStatus(GL.FRAMEBUFFER) != GL.FRAMEBUFFER_COMPLETE:
            self._delete(made)
            raise LimitError(
                "this GPU has no room for {:,} x {:,} pixels. Give fewer.".format(*size)
            )
        return made

    def drawn(
        self,
        passes: list[Pass],
        uniforms: dict[str, Any],
        size: tuple[int, int],
        smooth: Floats | None,
    ) -> Pixels:
        gl = self.gl
        samples = 0 if smooth is None else min(gl.integer(GL.MAX_SAMPLES), 8)
        plain = self._cleared(size, 0)
        if samples:
            self._cleared(size, samples)
        self.painter.paint(passes, uniforms)
        if samples and smooth is not None:
            gl.BindFramebuffer(GL.DRAW_FRAMEBUFFER, plain)
            box = _box_round(smooth, size)  # averaging is slow in software
            gl.BlitFramebuffer(*box, *box, GL.COLOR_BUFFER_BIT, GL.NEAREST)
            gl.BindFramebuffer(GL.FRAMEBUFFER, plain)
        pixels = np.empty((size[1], size[0], 4), np.uint8)
        gl.ReadPixels(0, 0, *size, GL.RGBA, GL.UNSIGNED_BYTE, pixels.ctypes.data)
        return pixels[::-1]

    def release(self) -> None:
        self.painter.release_textures()
        while self._buffers:
            self._delete(self._buffers.popitem()[1])

    def _delete(self, framebuffer: _Framebuffer) -> None:
        gl = self.gl
        gl.delete(gl.DeleteFramebuffers, framebuffer.name)
        for renderbuffer in framebuffer.renderbuffers:
            gl.delete(gl.DeleteRenderbuffers, renderbuffer)


def _box_round(points: Floats, size: tuple[int, int]) -> list[int]:
    """Return the left, bottom, right and top pixel of a box that holds these clip-space points."""
    if points[:, 3].min() <= 0:
        return [0, 0, *size]
    at = (points[:, :2] / points[:, 3:] + 1) / 2 * size
    corners = np.clip([at.min(0) - 2, at.max(0) + 3], 0, size)
    return [int(edge) for edge in corners.ravel()]


@cache
def _canvas(process: int) -> _Canvas:
    return _Canvas()
