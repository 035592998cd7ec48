"""Borrowing the OpenGL state of a program that we know nothing about, and giving it back."""

import ctypes
from collections.abc import Callable
from typing import Any, Self

from glyphcast.gl import enums as GL
from glyphcast.gl.api import OpenGL

# Switches that would hide or change what is drawn. Our colours are already sRGB.
_UNWANTED = (
    GL.CULL_FACE,
    GL.STENCIL_TEST,
    GL.RASTERIZER_DISCARD,
    GL.PRIMITIVE_RESTART,
    GL.COLOR_LOGIC_OP,
    GL.FRAMEBUFFER_SRGB,
    GL.POLYGON_SMOOTH,
    GL.SAMPLE_ALPHA_TO_COVERAGE,
    GL.SAMPLE_ALPHA_TO_ONE,
    GL.SAMPLE_COVERAGE,
    GL.SAMPLE_MASK,
    *range(GL.CLIP_DISTANCE0, GL.CLIP_DISTANCE0 + 8),
)
_UNWANTED_LEGACY = GL.ALPHA_TEST, GL.POLYGON_STIPPLE

_PIXEL_STORE = {
    GL.UNPACK_ALIGNMENT: 1,
    GL.UNPACK_ROW_LENGTH: 0,
    GL.UNPACK_SKIP_ROWS: 0,
    GL.UNPACK_SKIP_PIXELS: 0,
    GL.UNPACK_SWAP_BYTES: 0,
}
_PIXEL_TRANSFER_LEGACY = {
    GL.MAP_COLOR: 0,
    **dict.fromkeys((GL.RED_SCALE, GL.GREEN_SCALE, GL.BLUE_SCALE, GL.ALPHA_SCALE), 1),
    **dict.fromkeys((GL.RED_BIAS, GL.GREEN_BIAS, GL.BLUE_BIAS, GL.ALPHA_BIAS), 0),
}

_BLEND_FACTORS = GL.BLEND_SRC_RGB, GL.BLEND_DST_RGB, GL.BLEND_SRC_ALPHA, GL.BLEND_DST_ALPHA
_BLEND_EQUATIONS = GL.BLEND_EQUATION_RGB, GL.BLEND_EQUATION_ALPHA
_OVER = (GL.ONE, GL.ONE_MINUS_SRC_ALPHA) * 2  # for colours that are multiplied by their alpha


class Borrowed:
    """Changes to the state, which are undone, the last first, when the `with` block ends.

    Only what differs is changed. No call here raises an OpenGL error or reads one, so the errors
    that the program has yet to read stay as they are too.
    """

    def __init__(self, gl: OpenGL) -> None:
        self.gl = gl
        self._undo: list[tuple[Callable[..., None], tuple[Any, ...]]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for function, arguments in reversed(self._undo):
            function(*arguments)

    def afterwards(self, function: Callable[..., None], *arguments: Any) -> None:
        self._undo.append((function, arguments))

    def change(self, setter: Any, old: tuple[Any, ...], new: tuple[Any, ...]) -> None:
        """Call `setter` with the new arguments now, and with the old ones afterwards."""
        if old != new:
            setter(*new)
            self._undo.append((setter, old))

    def set(self, setter: Any, name: int, value: int, *before: int) -> None:
        """Set the integer that is read as `name`. The setter takes `before` ahead of it."""
        self.change(setter, (*before, self.gl.integer(name)), (*before, value))

    def switch(self, name: int, on: bool) -> None:
        gl = self.gl
        if bool(gl.IsEnabled(name)) != on:
            (gl.Enable if on else gl.Disable)(name)
            self.afterwards(gl.Disable if on else gl.Enable, name)

    def color_mask(self, buffer: int, writes: bool) -> None:
        old = (ctypes.c_ubyte * 4)()
        self.gl.GetBooleani_v(GL.COLOR_WRITEMASK, buffer, old)
        self.change(self.gl.ColorMaski, (buffer, *old), (buffer, *[writes] * 4))

    def depth_offset(self, factor: float, units: float) -> None:
        gl = self.gl
        self.switch(GL.POLYGON_OFFSET_FILL, bool(factor or units))
        if factor or units:
            old = gl.number(GL.POLYGON_OFFSET_FACTOR), gl.number(GL.POLYGON_OFFSET_UNITS)
            self.change(gl.PolygonOffset, old, (factor, units))

    def texture_unit(self, unit: int) -> None:
        """Make a unit active, with no sampler. The caller may then bind any 2D texture to it."""
        gl = self.gl
        self.set(gl.ActiveTexture, GL.ACTIVE_TEXTURE, GL.TEXTURE0 + unit)
        self.set(gl.BindSampler, GL.SAMPLER_BINDING, 0, unit)
        self.afterwards(gl.BindTexture, GL.TEXTURE_2D, gl.integer(GL.TEXTURE_BINDING_2D))

    def for_uploading(self) -> None:
        """Make textures take tightly packed pixels from our memory, unchanged."""
        gl = self.gl
        self.set(gl.BindBuffer, GL.PIXEL_UNPACK_BUFFER_BINDING, 0, GL.PIXEL_UNPACK_BUFFER)
        for name, value in _PIXEL_STORE.items():
            self.set(gl.PixelStorei, name, value, name)
        if self._is_legacy():
            for name, value in _PIXEL_TRANSFER_LEGACY.items():
                self.change(gl.PixelTransferf, (name, gl.number(name)), (name, value))

    def for_drawing(self) -> None:
        """Make filled triangles blend over the first draw buffer. The caller may use any program.

        The framebuffer, the viewport, the scissor and the range of depths stay as they are.
        """
        gl = self.gl
        for name in _UNWANTED + (_UNWANTED_LEGACY if self._is_legacy() else ()):
            self.switch(name, False)
        self.switch(GL.MULTISAMPLE, True)
        self.set(gl.FrontFace, GL.FRONT_FACE, GL.CCW)
        self._fill_polygons()
        self._blend_first_buffer()
        for buffer in range(1, gl.integer(GL.MAX_DRAW_BUFFERS)):
            if gl.integer(GL.DRAW_BUFFER0 + buffer) != GL.NONE:  # it would get undefined values
                self.color_mask(buffer, False)
        self._pause_transform_feedback()
        self.afterwards(self._use_again, gl.integer(GL.CURRENT_PROGRAM))

        # Contexts that share textures do not share vertex arrays, so none is kept. Ours is empty.
        array = gl.generated(gl.GenVertexArrays)
        self.afterwards(gl.delete, gl.DeleteVertexArrays, array)
        self.set(gl.BindVertexArray, GL.VERTEX_ARRAY_BINDING, array)

    def usual_clip_space(self) -> None:
        """Make Y point up, and depths run from -1 to 1, as our own matrices assume."""
        gl = self.gl
        if "clip_control" in gl.features:
            old = gl.integer(GL.CLIP_ORIGIN), gl.integer(GL.CLIP_DEPTH_MODE)
            self.change(gl.ClipControl, old, (GL.LOWER_LEFT, GL.NEGATIVE_ONE_TO_ONE))

    def _is_legacy(self) -> bool:
        profile = self.gl.integer(GL.CONTEXT_PROFILE_MASK)
        return bool(profile & GL.CONTEXT_COMPATIBILITY_PROFILE_BIT)

    def _fill_polygons(self) -> None:
        gl = self.gl
        front, back = gl.integers(GL.POLYGON_MODE, 2)
        if self._is_legacy():  # where the two sides may differ
            self.change(gl.PolygonMode, (GL.FRONT, front), (GL.FRONT, GL.FILL))
            self.change(gl.PolygonMode, (GL.BACK, back), (GL.BACK, GL.FILL))
        else:
            self.change(gl.PolygonMode, (GL.FRONT_AND_BACK, front), (GL.FRONT_AND_BACK, GL.FILL))

    def _blend_first_buffer(self) -> None:
        """The plain setters would also overwrite what the program set for its other buffers."""
        gl = self.gl
        if not gl.IsEnabledi(GL.BLEND, 0):
            gl.Enablei(GL.BLEND, 0)
            self.afterwards(gl.Disablei, GL.BLEND, 0)
        factors = tuple(map(gl.integer, _BLEND_FACTORS))
        equations = tuple(map(gl.integer, _BLEND_EQUATIONS))
        add = GL.FUNC_ADD, GL.FUNC_ADD
        if "draw_buffers_blend" in gl.features:
            self.change(gl.BlendFuncSeparatei, (0, *factors), (0, *_OVER))
            self.change(gl.BlendEquationSeparatei, (0, *equations), (0, *add))
        else:
            self.change(gl.BlendFuncSeparate, factors, _OVER)
            self.change(gl.BlendEquationSeparate, equations, add)

    def _pause_transform_feedback(self) -> None:
        gl = self.gl
        if "transform_feedback2" not in gl.features:
            return
        if gl.integer(GL.TRANSFORM_FEEDBACK_ACTIVE) and not gl.integer(
            GL.TRANSFORM_FEEDBACK_PAUSED
        ):
            gl.PauseTransformFeedback()
            self.afterwards(gl.ResumeTransformFeedback)

    def _use_again(self, program: int) -> None:
        """A program that was deleted while in use is gone as soon as another has been used."""
        self.gl.UseProgram(program if self.gl.IsProgram(program) else 0)
