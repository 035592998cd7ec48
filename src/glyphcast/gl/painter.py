"""Carrying out passes in whichever OpenGL context is current, and leaving its state as it was."""

import weakref
from collections.abc import Sequence
from typing import Any

from glyphcast.gl import enums as GL
from glyphcast.gl.api import OpenGL, current, current_or_none
from glyphcast.gl.labels.passes import QUAD, Blend, Pass, Plane, Program, Target
from glyphcast.gl.labels.textures import Rect
from glyphcast.gl.objects import Objects, abandon
from glyphcast.gl.state import Borrowed

# Every context has 48 texture units. The lower ones stay free for the samplers of a user's hooks.
_UNITS, _FIRST_UNIT = 48, 36

# The polygon offset that lifts ink off a surface in its own plane: one pixel's slope, and enough
# steps of the depth buffer to cover rounding.
_LIFT_SLOPE, _LIFT_STEPS = 1.0, 4.0


class Painter:
    """Draws passes, and owns the programs and textures that they need in each context."""

    def __init__(self) -> None:
        self.uploaded = self.draw_calls = 0  # in the last `paint`
        self._sets: list[Objects] = []
        self._last: Objects | None = None
        weakref.finalize(self, abandon, self._sets)

    def compile(self, program: Program) -> None:
        """Compile a program now, so that any fault in it is raised before the first frame."""
        gl = current()
        self._objects(gl).program(gl, program)

    def upload(self, passes: Sequence[Pass]) -> None:
        """Send what has changed in these passes' textures to the GPU, without drawing."""
        gl = current()
        objects = self._objects(gl)
        with Borrowed(gl) as state:
            state.texture_unit(_FIRST_UNIT)
            planes = {plane for step in passes for plane in step.textures.values()}
            self.uploaded = sum(objects.bind(gl, plane) for plane in planes)

    def paint(
        self,
        passes: Sequence[Pass],
        uniforms: dict[str, Any],
        reversed_depth: bool = False,
        own_matrix: bool = False,
    ) -> None:
        """Draw into the bound framebuffer, within its viewport and scissor.

        A pass's own uniforms come before these. Those that a program lacks are passed over.
        `own_matrix` says that the matrix is ours, and not made for the caller's clip space.
        """
        gl = current()
        objects = self._objects(gl)
        self.uploaded = self.draw_calls = 0
        with Borrowed(gl) as state:
            state.for_drawing()
            state.set(gl.DepthFunc, GL.DEPTH_FUNC, GL.GEQUAL if reversed_depth else GL.LEQUAL)
            if own_matrix:
                state.usual_clip_space()
            for step in passes:
                if step.vertices or step.target:  # A target is cleared, even with nothing to draw.
                    self._draw(gl, objects, step, uniforms | step.uniforms, reversed_depth)

    def _draw(
        self, gl: OpenGL, objects: Objects, step: Pass, values: dict[str, Any], reversed_depth: bool
    ) -> None:
        program = objects.program(gl, step.program)
        gl.UseProgram(program.name)
        with Borrowed(gl) as state:
            if step.target:
                _aim_at(state, objects, *step.target, step.depths)
                if step.clears:
                    gl.clear()
            read = [name for name in step.textures if name in program.uniforms]
            for unit, name in enumerate(read, min(_FIRST_UNIT, _UNITS - len(read))):
                state.texture_unit(unit)
                self.uploaded += objects.bind(gl, step.textures[name])
                values[name] = unit
            values["u_reversed_depth"] = reversed_depth
            values["u_single_sample"] = gl.integer(GL.SAMPLES) <= 1
            for name, value in values.items():
                if uniform := program.uniforms.get(name):
                    uniform.set(gl, value)
            state.switch(GL.DEPTH_TEST, step.tests_depth)
            state.set(gl.DepthMask, GL.DEPTH_WRITEMASK, step.writes_depth)
            state.color_mask(0, step.writes_color)
            if step.culls:
                state.switch(GL.CULL_FACE, True)
            if step.blend == Blend.REPLACE:
                state.switch(GL.BLEND, False)
            elif step.blend != Blend.OVER:
                state.change(gl.BlendFuncSeparate, Blend.OVER * 2, step.blend * 2)
            nearer = 1 if reversed_depth else -1
            lift = nearer if step.lifted else 0
            state.depth_offset(lift * _LIFT_SLOPE, lift * _LIFT_STEPS)
            if step.is_quads:
                quads = step.vertices // 4
                objects.bind_indices(gl, quads)
                gl.DrawElements(GL.TRIANGLES, len(QUAD) * quads, GL.UNSIGNED_INT, None)
            else:
                gl.DrawArrays(GL.TRIANGLES, 0, step.vertices)
        self.draw_calls += 1

    def _found(self, gl: OpenGL) -> Objects | None:
        """Return the objects that were made in the current context, if there are any."""
        return next((objects for objects in reversed(self._sets) if objects.mark.is_in(gl)), None)

    def _objects(self, gl: OpenGL) -> Objects:
        """Return the objects of the current context, which may be one that is new to us."""
        objects = self._found(gl)
        if not objects:
            objects = Objects(gl)
            self._sets.append(objects)
        if objects is not self._last:  # Recent changes have gone to another context's textures.
            objects.forget(gl, *objects.textures)
            self._last = objects
        return objects

    def forget(self, *planes: Plane) -> None:
        """Delete these textures from the GPU. One that is used again is sent again."""
        gl = current()
        self._objects(gl).forget(gl, *planes)

    def release_textures(self) -> None:
        """Delete all textures in the current context, and keep the programs."""
        gl = current()
        objects = self._objects(gl)
        objects.forget(gl, *objects.textures)

    def release(self) -> None:
        """Delete what is in the current context, if any, and abandon what is in others."""
        gl = current_or_none()
        if gl and (objects := self._found(gl)):
            self._sets.remove(objects)
            objects.names().delete(gl)
        abandon(self._sets)
        self._sets.clear()
        self._last = None


def _aim_at(
    state: Borrowed, objects: Objects, target: Plane, part: Rect, depths: Target | None
) -> None:
    """Draw into this part of a target, until the state is given back."""
    gl = state.gl
    has_colors = not (isinstance(target, Target) and target.depth)
    attached = {GL.COLOR_ATTACHMENT0 if has_colors else GL.DEPTH_ATTACHMENT: target}
    if depths:
        attached[GL.DEPTH_ATTACHMENT] = depths
    with Borrowed(gl) as binding:
        binding.texture_unit(_FIRST_UNIT)
        for plane in attached.values():
            objects.bind(gl, plane)
    framebuffer = gl.generated(gl.GenFramebuffers)
    state.afterwards(gl.delete, gl.DeleteFramebuffers, framebuffer)
    state.set(gl.BindFramebuffer, GL.DRAW_FRAMEBUFFER_BINDING, framebuffer, GL.DRAW_FRAMEBUFFER)
    for attachment, plane in attached.items():
        texture = objects.textures[plane].name
        gl.FramebufferTexture2D(GL.DRAW_FRAMEBUFFER, attachment, GL.TEXTURE_2D, texture, 0)
    if not has_colors:
        gl.DrawBuffer(GL.NONE)
    state.change(gl.Viewport, gl.integers(GL.VIEWPORT, 4), part)
    state.change(gl.Scissor, gl.integers(GL.SCISSOR_BOX, 4), part)
    state.switch(GL.SCISSOR_TEST, True)


def viewport_size() -> tuple[int, int]:
    """Return the width and height of the current context's viewport, at least 1 each."""
    _, _, width, height = current().integers(GL.VIEWPORT, 4)
    return max(width, 1), max(height, 1)


def depth_is_reversed() -> bool:
    """Say whether the program uses reversed Z: it clears depths to 0, and keeps greater ones."""
    gl = current()
    keeps_greater = gl.integer(GL.DEPTH_FUNC) in (GL.GREATER, GL.GEQUAL)
    return keeps_greater and gl.number(GL.DEPTH_CLEAR_VALUE) == 0
