"""A frame as data, which a painter carries out: in OpenGL here, and in WebGL2 in a page."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.errors import ShaderError
from glyphcast.gl.labels import records
from glyphcast.gl.labels.bands import BANDS
from glyphcast.gl.labels.draw_list import DrawList
from glyphcast.gl.labels.glyph_cache import ItemKind
from glyphcast.gl.labels.textures import Rect, Texture

QUAD = 0, 1, 2, 3, 2, 1
"""The corners of a quad's two triangles. painter.js has them too."""


class Sieve:
    """The values of the uniform `u_sieve`, which says what faces of a solid a pass draws."""

    ALL = 0
    OPAQUE = 1
    TRANSLUCENT = 2
    FAR_SIDES = 3  # of what is translucent, on a stage
    PANELS = 3  # as far as they are translucent, in a batch


class Program(NamedTuple):
    """The sources of two shaders, which lack only their #version line."""

    vertex: str
    fragment: str


class Blend:
    """The ways to add a pass to what is there: OpenGL's factors for the new and the old colour."""

    REPLACE = 0x0001, 0x0000  # ONE, ZERO
    OVER = 0x0001, 0x0303  # ONE, ONE_MINUS_SRC_ALPHA
    UNDER = 0x0305, 0x0001  # ONE_MINUS_DST_ALPHA, ONE
    SCREEN = 0x0001, 0x0301  # ONE, ONE_MINUS_SRC_COLOR


class Target:
    """A texture that one pass draws and later ones read. It holds depths, or else colours."""

    def __init__(self, width: int, height: int, depth: bool) -> None:
        self.size = width, height
        self.depth = depth


Plane = Texture | Target


def blank(width: int, height: int, dtype: type = np.uint8) -> Texture:
    """Return a texture of colours for a pass to draw. Its type is uint8 or float16."""
    return Texture(np.zeros((height, width, 4), dtype))


def size_of(plane: Plane) -> tuple[int, int]:
    """Return a texture's width and height."""
    if isinstance(plane, Target):
        return plane.size
    height, width = plane.pixels.shape[:2]
    return width, height


class Pass(NamedTuple):
    """One draw call, with all the state that it needs."""

    program: Program
    vertices: int
    textures: dict[str, Plane]
    uniforms: dict[str, Any]
    tests_depth: bool = False
    writes_depth: bool = False
    writes_color: bool = True
    target: tuple[Plane, Rect] | None = None
    """The texture and the part of it to draw, in place of the bound framebuffer."""
    lifted: bool = False
    """Whether its depth is tested as if it were a little nearer."""
    depths: Target | None = None
    """The depths that go with a target of colours."""
    clears: bool = True
    """Whether that part of its target is cleared first."""
    culls: bool = False
    """Whether faces that are turned away are left out."""
    blend: tuple[int, int] = Blend.OVER
    is_baked: bool = False
    """Whether what it draws is the same for every camera."""
    is_quads: bool = False
    """Whether each four vertices make two triangles, by `QUAD`. Otherwise each three make one."""


@cache
def _shader_file(name: str) -> str:
    """Return the source in one of the files in shaders/, with all that it includes."""
    file = files(__package__) / "shaders" / name
    if not file.is_file():
        raise ShaderError(f"glyphcast has no shader file {name!r} to include. Paste the code in.")
    return _with_includes(file.read_text("utf-8"))


def _with_includes(source: str) -> str:
    return re.sub(r'#include "([\w.]+)"', lambda found: _shader_file(found[1]), source)


def program(
    name: str, defines: dict[str, Any], vertex: str = "", fragment: str = "", vertex_name: str = ""
) -> Program:
    """Return the program in NAME.vert and NAME.frag, with the user's hooks put before them.

    `vertex_name` names another file's vertex shader, to use in place of its own.
    A hook's lines are numbered from 1, so that the compiler's messages point into it.
    """
    spelled = tuple((key, str(value)) for key, value in defines.items())
    return _program(name, spelled, vertex, fragment, vertex_name)


@lru_cache(256)
def _program(
    name: str, own: tuple[tuple[str, str], ...], vertex: str, fragment: str, vertex_name: str
) -> Program:
    kinds = {f"KIND_{kind.name}": int(kind) for kind in ItemKind}
    defines: dict[str, Any] = kinds | {"BANDS": BANDS} | dict(own)
    if vertex:
        defines["MOVES"] = 1
    if fragment:
        defines["PAINTS"] = 1
    head = "".join(f"#define {key} {value}\n" for key, value in defines.items())

    def source(hook: str, file: str) -> str:
        extensions = _shader_file("late_depth.glsl") if file == "text.frag" else ""
        start = head + extensions + _shader_file("common.glsl")
        return f"{start}#line 1\n{_with_includes(hook)}\n#line 10001\n{_shader_file(file)}"

    return Program(source(vertex, f"{vertex_name or name}.vert"), source(fragment, f"{name}.frag"))


def text_program(
    draw_list: DrawList, vertex: str = "", fragment: str = "", **defines: Any
) -> Program:
    """Return the program that draws this list's items in its mode."""
    mode = draw_list.mode
    defines |= {mode.name.upper(): 1, "CORNERS": mode.corners, "CHUNK": mode.chunk}
    defines["RECORD"] = records.STAGE_TEXELS if "STAGE" in defines else records.TEXELS
    defines |= dict.fromkeys(sorted(draw_list.features), 1)
    kinds = (draw_list.cache.kinds | {mode.kind}) - {ItemKind.NOTHING}
    if len(kinds) == 1:
        defines["ONLY_KIND"] = int(mode.kind)
    return program("text", defines, vertex, fragment)


def passes_for(
    draw_list: DrawList, shader: Program, labels: Texture, tests_depth: bool, translucent: bool
) -> list[Pass]:
    """Return the passes that draw a list.

    Translucent solids follow the opaque ones. Their depths are drawn before their colours, so that
    only their nearest faces show. Translucent panels come between, and hide nothing.
    """
    textures: dict[str, Plane] = {**draw_list.planes, "u_labels": labels}
    vertex_count = draw_list.copies.count * draw_list.mode.corners
    whole = Pass(shader, vertex_count, textures, {"u_sieve": Sieve.ALL}, tests_depth)
    whole = whole._replace(is_quads=not draw_list.mode.chunk)
    if not tests_depth:
        return [whole]
    if not draw_list.mode.is_solid:
        return _flat_passes_with_depth(whole)
    whole = whole._replace(writes_depth=True)
    if not translucent:
        return [whole]
    opaque = whole._replace(uniforms={"u_sieve": Sieve.OPAQUE})
    near_colors = whole._replace(uniforms={"u_sieve": Sieve.TRANSLUCENT})
    near_depths = near_colors._replace(writes_color=False)
    if ItemKind.PANEL in draw_list.cache.kinds:
        panels = whole._replace(uniforms={"u_sieve": Sieve.PANELS}, writes_depth=False)
        return [opaque, panels, near_depths, near_colors]
    return [opaque, near_depths, near_colors]


def _flat_passes_with_depth(whole: Pass) -> list[Pass]:
    """Draw labels that are sorted from far to near, with a program that has SIEVES.

    Only ink writes depth, never the empty part of a quad. Opaque ink does so first, which decides
    each pixel where labels cross. Then all is blended, with soft edges. Last, the stronger half of
    those edges writes depth too, so that thin strokes stay in front of whatever is drawn later.
    """

    def depth_of_ink(least_alpha: float) -> Pass:
        uniforms = {"u_least_alpha": least_alpha}
        return whole._replace(uniforms=uniforms, writes_depth=True, writes_color=False)

    colors = whole._replace(uniforms={"u_least_alpha": 0.0}, lifted=True)
    return [depth_of_ink(0.998), colors, depth_of_ink(0.5)]
