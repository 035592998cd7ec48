"""Drawing passes with no window.

A context is current in one thread, so ours has a thread of its own and leaves the caller's be.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from glyphcast.core.arrays import Floats, Pixels
from glyphcast.core.errors import LimitError
from glyphcast.gl import enums as GL
from glyphcast.gl.api import current
from glyphcast.gl.context import private_context
from glyphcast.gl.labels.passes import Pass
from glyphcast.gl.painter import Painter
from glyphcast.rendering.flat import Flat
from glyphcast.rendering.options import RenderOptions
from glyphcast.rendering.rasterizer import Frame, Show

_BOX_STEP = 32  # pixels


@cache
def _thread(process: int) -> ThreadPoolExecutor:
    """Return the thread that draws. It is cached by process id, since a fork has no threads."""
    return ThreadPoolExecutor(1, "glyphcast-gl")


def warm_up() -> Any:
    """Start making the context. The result of this future says whether that worked."""
    return _thread(os.getpid()).submit(_canvas, os.getpid())


def picture(show: Show | Flat, options: RenderOptions, time: float) -> Pixels:
    """Return the finished frame at this many seconds, top row first, with straight alpha."""
    process, size = os.getpid(), options.pixels

    def draw() -> Pixels:
        return _canvas(process).picture(show, size, time)

    pixels = _thread(process).submit(draw).result()
    background = show.background
    if background.is_plain:
        pixels = _over_color(pixels, background.mean)
    if background.is_opaque:
        return pixels if background.is_plain else pixels.copy()
    return np.asarray(Image.frombytes("RGBa", size, pixels.tobytes()).convert("RGBA"))


def _over_color(pixels: Pixels, color: Floats) -> Pixels:
    """Return the pixels over a plain colour. All colours are multiplied by alpha."""
    showing_by_alpha = np.outer(np.arange(255, -1, -1), color).round().astype(np.uint8)
    showing = showing_by_alpha.view(np.uint32).take(pixels[..., 3:]).view(np.uint8)
    showing += np.minimum(pixels, ~showing)  # The sum cannot pass 255.
    return showing


def release() -> None:
    """Free the textures. Programs stay, for the next picture."""
    with suppress(RuntimeError):  # Python is ending
        _thread(os.getpid()).submit(lambda: _canvas(os.getpid()).release())


class _Framebuffer(NamedTuple):
    name: int
    size: tuple[int, int]
    renderbuffers: list[int]


class _Canvas:
    """A context of our own, with a painter and framebuffers. Only the drawing thread uses it."""

    def __init__(self) -> None:
        self._context = private_context()
        self.gl, self.painter = current(), Painter()
        self._buffers: dict[int, _Framebuffer] = {}  # by their samples
        self._last: tuple[Any, Pixels] | None = None  # what was last drawn, and its pixels

    def picture(self, show: Show | Flat, size: tuple[int, int], time: float) -> Pixels:
        """Return a frame, with colour multiplied by alpha. One that stands still is drawn once."""
        frame = show.posed(time)
        key = show, size, frame.state
        if not self._last or self._last[0] != key:
            self._last = key, self._drawn(frame, show.uniforms | {"time": time}, size)
        return self._last[1]

    def _drawn(self, frame: Frame, uniforms: dict[str, Any], size: tuple[int, int]) -> Pixels:
        gl = self.gl
        whole = self._cleared(size, 0)
        self.painter.paint([step for step in frame.passes if step.target], uniforms)
        layers = [step for step in frame.passes if not step.target]
        if frame.reach is not None:
            solids = [step for step in layers if step.tests_depth]
            layers = [step for step in layers if not step.tests_depth]
            self._draw_smoothly(solids, uniforms, whole, _box_round(frame.reach, size))
        gl.BindFramebuffer(GL.FRAMEBUFFER, whole.name)
        gl.Viewport(0, 0, *size)
        self.painter.paint(layers, uniforms)
        pixels = np.empty((size[1], size[0], 4), np.uint8)
        gl.ReadPixels(0, 0, *size, GL.RGBA, GL.UNSIGNED_BYTE, pixels.ctypes.data)
        return pixels[::-1]

    def _draw_smoothly(
        self, passes: list[Pass], uniforms: dict[str, Any], whole: _Framebuffer, box: list[int]
    ) -> None:
        """Draw a box of the picture with several samples to a pixel.

        In software those are slow to clear and to average, so their buffer holds only the box.
        """
        gl = self.gl
        left, bottom, right, top = box
        size = right - left, top - bottom
        if not all(size):
            return
        self._cleared(size, min(gl.integer(GL.MAX_SAMPLES), 8))
        gl.Viewport(-left, -bottom, *whole.size)
        self.painter.paint(passes, uniforms)
        gl.BindFramebuffer(GL.DRAW_FRAMEBUFFER, whole.name)
        gl.BlitFramebuffer(0, 0, *size, *box, GL.COLOR_BUFFER_BIT, GL.NEAREST)

    def _cleared(self, size: tuple[int, int], samples: int) -> _Framebuffer:
        """Bind an empty framebuffer, and return it."""
        if samples in self._buffers and self._buffers[samples].size != size:
            self._delete(self._buffers.pop(samples))
        if samples not in self._buffers:
            self._buffers[samples] = self._framebuffer(size, samples)
        self.gl.BindFramebuffer(GL.FRAMEBUFFER, self._buffers[samples].name)
        self.gl.clear()
        return self._buffers[samples]

    def _framebuffer(self, size: tuple[int, int], samples: int) -> _Framebuffer:
        """Return a new framebuffer, or raise LimitError. One with samples has depths too."""
        gl = self.gl
        if max(size) > (most := gl.integer(GL.MAX_RENDERBUFFER_SIZE)):
            raise LimitError(f"this GPU draws at most {most:,} pixels on a side. Give fewer.")
        made = _Framebuffer(gl.generated(gl.GenFramebuffers), size, [])
        gl.BindFramebuffer(GL.FRAMEBUFFER, made.name)
        formats = {GL.COLOR_ATTACHMENT0: GL.RGBA8}
        if samples:
            formats[GL.DEPTH_ATTACHMENT] = GL.DEPTH_COMPONENT24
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

    def release(self) -> None:
        self._last = None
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
    # Its edges move in steps, so that one buffer serves many frames.
    steps = np.floor((at.min(0) - 1) / _BOX_STEP), np.ceil((at.max(0) + 1) / _BOX_STEP)
    corners = np.clip(np.multiply(steps, _BOX_STEP), 0, size)
    return [int(edge) for edge in corners.ravel()]


@cache
def _canvas(process: int) -> _Canvas:
    return _Canvas()
