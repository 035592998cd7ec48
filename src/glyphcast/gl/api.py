"""The OpenGL functions of whichever context is current.

They are called directly. A wrapper that keeps its own copy of the state cannot share a context
with a program that changes the state by other means.
"""

import ctypes
import re
from functools import lru_cache
from typing import Any

from glyphcast.core.errors import MissingError
from glyphcast.gl import enums as GL
from glyphcast.gl.systems import SYSTEMS, System, function_type

_C_TYPES: dict[str, Any] = {
    "v": None,
    "b": ctypes.c_ubyte,
    "i": ctypes.c_int,  # also enums and objects' names
    "f": ctypes.c_float,
    "p": ctypes.c_void_p,
    "s": ctypes.c_char_p,
    "z": ctypes.c_ssize_t,
}

# The type of each function's result, and then those of its arguments.
_SIGNATURES = {
    "ActiveTexture": "v i",
    "AttachShader": "v ii",
    "BindBuffer": "v ii",
    "BindFramebuffer": "v ii",
    "BindRenderbuffer": "v ii",
    "BindSampler": "v ii",
    "BindTexture": "v ii",
    "BindVertexArray": "v i",
    "BlendEquationSeparate": "v ii",
    "BlendEquationSeparatei": "v iii",
    "BlendFuncSeparate": "v iiii",
    "BlendFuncSeparatei": "v iiiii",
    "BlitFramebuffer": "v iiiiiiiiii",
    "BufferData": "v izpi",
    "CheckFramebufferStatus": "i i",
    "ClearBufferfv": "v iip",
    "ClipControl": "v ii",
    "ColorMaski": "v ibbbb",
    "CompileShader": "v i",
    "CreateProgram": "i ",
    "CreateShader": "i i",
    "DeleteBuffers": "v ip",
    "DeleteFramebuffers": "v ip",
    "DeleteProgram": "v i",
    "DeleteRenderbuffers": "v ip",
    "DeleteShader": "v i",
    "DeleteTextures": "v ip",
    "DeleteVertexArrays": "v ip",
    "DepthFunc": "v i",
    "DepthMask": "v b",
    "Disable": "v i",
    "Disablei": "v ii",
    "DrawArrays": "v iii",
    "DrawBuffer": "v i",
    "DrawElements": "v iiip",
    "Enable": "v i",
    "Enablei": "v ii",
    "FramebufferRenderbuffer": "v iiii",
    "FramebufferTexture2D": "v iiiii",
    "FrontFace": "v i",
    "GenBuffers": "v ip",
    "GenFramebuffers": "v ip",
    "GenRenderbuffers": "v ip",
    "GenTextures": "v ip",
    "GenVertexArrays": "v ip",
    "GetActiveUniform": "v iiipppp",
    "GetBooleani_v": "v iip",
    "GetFloatv": "v ip",
    "GetIntegerv": "v ip",
    "GetProgramInfoLog": "v iipp",
    "GetProgramiv": "v iip",
    "GetShaderInfoLog": "v iipp",
    "GetShaderSource": "v iipp",
    "GetShaderiv": "v iip",
    "GetString": "s i",
    "GetStringi": "s ii",
    "GetUniformLocation": "i is",
    "IsEnabled": "b i",
    "IsEnabledi": "b ii",
    "IsProgram": "b i",
    "IsShader": "b i",
    "LinkProgram": "v i",
    "PauseTransformFeedback": "v ",
    "PixelStorei": "v ii",
    "PixelTransferf": "v if",
    "PolygonMode": "v ii",
    "PolygonOffset": "v ff",
    "ReadPixels": "v iiiiiip",
    "RenderbufferStorageMultisample": "v iiiii",
    "ResumeTransformFeedback": "v ",
    "Scissor": "v iiii",
    "ShaderSource": "v iipp",
    "TexImage2D": "v iiiiiiiip",
    "TexParameteri": "v iii",
    "TexSubImage2D": "v iiiiiiiip",
    "UseProgram": "v i",
    "Viewport": "v iiii",
    **{f"Uniform{size}{kind}v": "v iip" for size in "1234" for kind in ("f", "i", "ui")},
    **{
        f"UniformMatrix{shape}fv": "v iibp"
        for shape in ("2", "3", "4", "2x3", "2x4", "3x2", "3x4", "4x2", "4x3")
    },
}

# What a context may have beyond OpenGL 3.3: the version that brings it, or else an extension.
_FEATURES = {
    "draw_buffers_blend": (4, 0),
    "transform_feedback2": (4, 0),
    "clip_control": (4, 5),
}


class OpenGL:
    """One context's functions: `gl.Enable` is glEnable. Each is looked up when first used."""

    def __init__(self, system: System, version: str) -> None:
        self._system = system
        self._integers, self._floats = (ctypes.c_int * 4)(), (ctypes.c_float * 4)()
        found = re.match(r"(\d+)\.(\d+)", version)  # "OpenGL ES 3.2" does not match
        if not found or (number := (int(found[1]), int(found[2]))) < (3, 3):
            raise MissingError(
                f"live text needs desktop OpenGL 3.3, and the current context is {version}. "
                "Ask for version 3.3 and the core profile when you open the window."
            )
        count = self.integer(GL.NUM_EXTENSIONS)
        extensions = {self.GetStringi(GL.EXTENSIONS, nth).decode() for nth in range(count)}
        self.features = {
            name
            for name, since in _FEATURES.items()
            if number >= since or f"GL_ARB_{name}" in extensions
        }

    def __getattr__(self, name: str) -> Any:
        if name not in _SIGNATURES:
            raise AttributeError(name)
        function = _loaded(self._system, name)
        setattr(self, name, function)
        return function

    def integer(self, name: int) -> int:
        self.GetIntegerv(name, self._integers)
        return int(self._integers[0])

    def integers(self, name: int, count: int) -> tuple[int, ...]:
        self.GetIntegerv(name, self._integers)
        return tuple(self._integers[:count])

    def number(self, name: int) -> float:
        self.GetFloatv(name, self._floats)
        return float(self._floats[0])

    def generated(self, generate: Any) -> int:
        """Return the name of one new object, from a function such as `GenTextures`."""
        generate(1, self._integers)
        return int(self._integers[0])

    def delete(self, delete: Any, name: int) -> None:
        """Delete one object, with a function such as `DeleteTextures`."""
        delete(1, ctypes.byref(ctypes.c_int(name)))

    def clear(self, color: tuple[float, ...] = (0, 0, 0, 0)) -> None:
        """Clear the colours and the depths of the bound framebuffer, within the scissor."""
        self.ClearBufferfv(GL.COLOR, 0, (ctypes.c_float * 4)(*color))
        self.ClearBufferfv(GL.DEPTH, 0, (ctypes.c_float * 1)(1))


def _loaded(system: System, name: str) -> Any:
    result, arguments = _SIGNATURES[name].split(" ")
    address = system.address(f"gl{name}") or system.address(f"gl{name}ARB")
    if not address:
        raise MissingError(f"this OpenGL driver has no gl{name}. Install a newer driver.")
    return function_type(*(_C_TYPES[code] for code in result + arguments))(address)


@lru_cache(64)
def _get_string(system: System, context: int) -> Any:
    return _loaded(system, "GetString")


@lru_cache(64)
def _functions(system: System, context: int, version: bytes) -> OpenGL:
    """The version is part of the key, because a new context may get the handle of a dead one."""
    return OpenGL(system, version.decode(errors="replace"))


def current_or_none() -> OpenGL | None:
    """Return the functions of this thread's current context, if it has one."""
    for system in SYSTEMS:
        if context := system.context():
            return _functions(system, context, _get_string(system, context)(GL.VERSION) or b"")
    return None


def current() -> OpenGL:
    """Return the functions of this thread's current context, or raise MissingError."""
    if gl := current_or_none():
        return gl
    raise MissingError(
        "no OpenGL context is current in this thread. Open your window first (in Qt, use the batch "
        "in initializeGL and paintGL), or call glyphcast.gl.headless()."
    )
