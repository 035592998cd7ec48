"""The programs and textures that a painter has made in one context, or in several that share."""

import ctypes
import os
from collections import deque
from typing import NamedTuple

import numpy as np

from glyphcast.core.errors import LimitError
from glyphcast.gl import enums as GL
from glyphcast.gl.api import OpenGL
from glyphcast.gl.labels.passes import QUAD, Program, Target
from glyphcast.gl.labels.textures import Texture
from glyphcast.gl.programs import Linked, linked, shader_with
from glyphcast.gl.state import Borrowed

# For each type of array: how a texture stores it, the type's enum, and how it is filtered.
_FORMATS = {
    np.float32: (GL.RGBA32F, GL.FLOAT, GL.NEAREST),
    np.float16: (GL.RGBA16F, GL.HALF_FLOAT, GL.LINEAR),
    np.uint8: (GL.RGBA8, GL.UNSIGNED_BYTE, GL.LINEAR),
}
_CHANNELS = {1: GL.RED, 4: GL.RGBA}


class Mark(NamedTuple):
    """A shader that holds a random word, by which the context of some objects is known again.

    A context's handle would not do. Toolkits replace contexts, and a new one may get the handle
    of the old, while the names of our objects now belong to the program's own.
    """

    shader: int
    word: bytes

    def is_in(self, gl: OpenGL) -> bool:
        if not gl.IsShader(self.shader):
            return False
        source = ctypes.create_string_buffer(len(self.word) + 1)
        gl.GetShaderSource(self.shader, len(source), None, source)
        return source.value == self.word


class Names(NamedTuple):
    """All that is needed to delete some objects, without the arrays that they were made from."""

    mark: Mark
    programs: list[int]
    textures: list[int]
    indices: int

    def delete(self, gl: OpenGL) -> None:
        for program in self.programs:
            gl.DeleteProgram(program)
        for texture in self.textures:
            gl.delete(gl.DeleteTextures, texture)
        gl.delete(gl.DeleteBuffers, self.indices)
        gl.DeleteShader(self.mark.shader)


class _Texture(NamedTuple):
    name: int
    size: tuple[int, int]


# Python may collect a painter in any thread, with any context current, so its objects wait here
# until another painter starts in their context. Those of a dead context drop off the end.
_abandoned: deque[Names] = deque(maxlen=1024)


def abandon(sets: list["Objects"]) -> None:
    _abandoned.extend(objects.names() for objects in sets)


def _delete_abandoned(gl: OpenGL) -> None:
    for names in _abandoned.copy():
        if names.mark.is_in(gl):
            _abandoned.remove(names)
            names.delete(gl)


class Objects:
    """Each method needs a context in which `mark` is found to be current."""

    def __init__(self, gl: OpenGL) -> None:
        _delete_abandoned(gl)
        word = os.urandom(16).hex().encode()
        self.mark = Mark(shader_with(gl, GL.VERTEX_SHADER, word), word)
        self.programs: dict[Program, Linked] = {}
        self.textures: dict[Texture | Target, _Texture] = {}
        self._indices = gl.generated(gl.GenBuffers)
        self._indexed_quads = 0

    def names(self) -> Names:
        programs = [program.name for program in self.programs.values()]
        textures = [texture.name for texture in self.textures.values()]
        return Names(self.mark, programs, textures, self._indices)

    def bind_indices(self, gl: OpenGL, quads: int) -> None:
        """Give the bound vertex array the indices of at least so many quads."""
        gl.BindBuffer(GL.ELEMENT_ARRAY_BUFFER, self._indices)
        if quads <= self._indexed_quads:
            return
        self._indexed_quads = quads + quads // 2
        firsts = np.arange(0, 4 * self._indexed_quads, 4, dtype=np.uint32)
        indices = firsts[:, None] + np.array(QUAD, np.uint32)
        gl.BufferData(GL.ELEMENT_ARRAY_BUFFER, indices.nbytes, indices.ctypes.data, GL.STATIC_DRAW)

    def program(self, gl: OpenGL, program: Program) -> Linked:
        if program not in self.programs:
            self.programs[program] = linked(gl, program)
        return self.programs[program]

    def forget(self, gl: OpenGL, *planes: Texture | Target) -> None:
        for plane in planes:
            if texture := self.textures.pop(plane, None):
                gl.delete(gl.DeleteTextures, texture.name)

    def bind(self, gl: OpenGL, plane: Texture | Target) -> int:
        """Bind an up-to-date texture to the active unit, and return the bytes uploaded."""
        if isinstance(plane, Target):
            size, changes = plane.size, []
        else:
            size, changes = (plane.pixels.shape[1], plane.pixels.shape[0]), plane.changes()
        texture = self.textures.get(plane)
        if not texture or texture.size != size:
            return self._create(gl, plane, size)
        gl.BindTexture(GL.TEXTURE_2D, texture.name)
        if not changes or isinstance(plane, Target):
            return 0
        pixels, uploaded = plane.pixels, 0
        layout = _CHANNELS[pixels.shape[2]], _FORMATS[pixels.dtype.type][1]
        with Borrowed(gl) as state:
            state.for_uploading()
            for x, y, width, height in changes:
                part = pixels[y : y + height, x : x + width].tobytes()
                gl.TexSubImage2D(GL.TEXTURE_2D, 0, x, y, width, height, *layout, part)
                uploaded += len(part)
        return uploaded

    def _create(self, gl: OpenGL, plane: Texture | Target, size: tuple[int, int]) -> int:
        self.forget(gl, plane)
        if max(size) > (most := gl.integer(GL.MAX_TEXTURE_SIZE)):
            raise LimitError(f"this GPU's textures have at most {most:,} rows. Draw less at once.")
        address, uploaded = None, 0
        if isinstance(plane, Texture):
            pixels = np.ascontiguousarray(plane.pixels)
            address, uploaded = pixels.ctypes.data, pixels.nbytes
            stored, kind, filtering = _FORMATS[pixels.dtype.type]
            channels = _CHANNELS[pixels.shape[2]]
        elif plane.depth:
            stored, kind, filtering = GL.DEPTH_COMPONENT24, GL.FLOAT, GL.NEAREST
            channels = GL.DEPTH_COMPONENT
        else:
            stored, kind, filtering = _FORMATS[np.uint8]
            channels = GL.RGBA

        texture = self.textures[plane] = _Texture(gl.generated(gl.GenTextures), size)
        gl.BindTexture(GL.TEXTURE_2D, texture.name)
        with Borrowed(gl) as state:
            state.for_uploading()
            gl.TexImage2D(GL.TEXTURE_2D, 0, stored, *size, 0, channels, kind, address)
        for name in (GL.TEXTURE_MIN_FILTER, GL.TEXTURE_MAG_FILTER):
            gl.TexParameteri(GL.TEXTURE_2D, name, filtering)
        if isinstance(plane, Texture) and plane.has_unfiltered_level:
            gl.TexParameteri(GL.TEXTURE_2D, GL.TEXTURE_MIN_FILTER, GL.NEAREST)
        for name in (GL.TEXTURE_WRAP_S, GL.TEXTURE_WRAP_T):
            gl.TexParameteri(GL.TEXTURE_2D, name, GL.CLAMP_TO_EDGE)
        return uploaded
