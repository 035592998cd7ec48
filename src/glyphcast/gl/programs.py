"""Compiling a program, and setting its uniforms."""

import ctypes
import math
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.errors import OptionError, ShaderError
from glyphcast.gl import enums as GL
from glyphcast.gl.api import OpenGL
from glyphcast.gl.labels.passes import Program

_LOG_BYTES = 2**14
_NAME_BYTES = 1025  # GLSL's longest name, and its end


class _Type(NamedTuple):
    setter: str
    dtype: type
    shape: tuple[int, ...]


def _types() -> dict[int, _Type]:
    """Return the types of GLSL 330 by their enums. Any that is not here is a sampler."""
    types = {}
    for scalar, suffix, dtype in (
        ("FLOAT", "f", np.float32),
        ("INT", "i", np.int32),
        ("BOOL", "i", np.int32),
        ("UNSIGNED_INT", "ui", np.uint32),
    ):
        types[getattr(GL, scalar)] = _Type(f"Uniform1{suffix}v", dtype, ())
        for size in (2, 3, 4):
            vector = getattr(GL, f"{scalar}_VEC{size}")
            types[vector] = _Type(f"Uniform{size}{suffix}v", dtype, (size,))
    for columns in (2, 3, 4):
        for rows in (2, 3, 4):
            name = str(rows) if rows == columns else f"{columns}x{rows}"
            matrix = getattr(GL, f"FLOAT_MAT{name}")
            types[matrix] = _Type(f"UniformMatrix{name}fv", np.float32, (rows, columns))
    return types


_TYPES = _types()


class Uniform(NamedTuple):
    """One uniform of a linked program."""

    name: str
    location: int
    type: _Type
    length: int  # of an array, without any last elements that the shader never reads

    def set(self, gl: OpenGL, value: Any) -> None:
        """Set it in the program in use. An array may be given in part; the rest is then 0.

        A matrix is given by rows, for column vectors.
        """
        setter, dtype, shape = self.type
        try:
            array: Any = np.asarray(value, dtype)
        except (TypeError, ValueError, OverflowError) as error:
            raise self._refusal(value, str(error)) from None
        size = math.prod(shape) * self.length
        data = array.tobytes()
        if array.shape[1:] == shape and array.ndim > len(shape):
            data = data.ljust(size * array.itemsize, b"\0")
        elif array.size != size or (len(shape) == 2 and array.shape != shape):
            raise self._refusal(value, f"it holds {' x '.join(map(str, shape)) or 1} numbers")
        by_rows = [True] if len(shape) == 2 else []
        getattr(gl, setter)(self.location, self.length, *by_rows, data)

    def _refusal(self, value: Any, cause: str) -> OptionError:
        return OptionError(f"the uniform {self.name} cannot take {repr(value)[:80]}: {cause}.")


class Linked(NamedTuple):
    """A program that is ready to use. Its `name` is the number that OpenGL knows it by."""

    name: int
    uniforms: dict[str, Uniform]


def shader_with(gl: OpenGL, stage: int, source: bytes) -> int:
    """Return a new shader that holds this source, not yet compiled."""
    shader: int = gl.CreateShader(stage)
    gl.ShaderSource(shader, 1, ctypes.byref(ctypes.c_char_p(source)), None)
    return shader


def linked(gl: OpenGL, program: Program) -> Linked:
    """Compile and link a program, or raise ShaderError with the driver's log."""
    name = gl.CreateProgram()
    try:
        for stage, source in zip((GL.VERTEX_SHADER, GL.FRAGMENT_SHADER), program):
            shader = shader_with(gl, stage, f"#version 330\n{source}".encode())
            gl.AttachShader(name, shader)
            gl.DeleteShader(shader)  # it lasts as long as the program
            gl.CompileShader(shader)
            _check(shader, GL.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
        gl.LinkProgram(name)
        _check(name, GL.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
    except ShaderError:
        gl.DeleteProgram(name)
        raise
    return Linked(name, _uniforms_of(gl, name))


def _check(name: int, status: int, get_status: Any, get_log: Any) -> None:
    """Raise ShaderError with the driver's log if a shader or a program has failed."""
    worked = ctypes.c_int()
    get_status(name, status, ctypes.byref(worked))
    if not worked.value:
        log = ctypes.create_string_buffer(_LOG_BYTES)
        get_log(name, _LOG_BYTES, None, log)
        said = log.value.decode(errors="replace").strip()
        raise ShaderError(f"a shader does not compile. A hook's lines count from 1.\n{said}")


def _uniforms_of(gl: OpenGL, program: int) -> dict[str, Uniform]:
    """Return the uniforms that a linked program really reads, by name."""
    count, length, kind = ctypes.c_int(), ctypes.c_int(), ctypes.c_int()
    text = ctypes.create_string_buffer(_NAME_BYTES)
    gl.GetProgramiv(program, GL.ACTIVE_UNIFORMS, ctypes.byref(count))
    uniforms = {}
    for nth in range(count.value):
        results = ctypes.byref(length), ctypes.byref(kind), text
        gl.GetActiveUniform(program, nth, _NAME_BYTES, None, *results)
        name = text.value.decode().removesuffix("[0]")
        location = gl.GetUniformLocation(program, text.value)
        uniforms[name] = Uniform(
            name, location, _TYPES.get(kind.value, _TYPES[GL.INT]), length.value
        )
    return uniforms
