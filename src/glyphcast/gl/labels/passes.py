"""A frame as data, which a painter carries out: in OpenGL here, and in WebGL2 in a page."""

import re
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from glyphcast.core.errors import ShaderError
from glyphcast.gl.labels.bands import BANDS
from glyphcast.gl.labels.draw_list import DrawList
from glyphcast.gl.labels.glyph_cache import ItemKind
from glyphcast.gl.labels.textures import Rect, Texture


class Program(NamedTuple):
    """Sources that lack only their #version line."""

    vertex: str
    fragment: str


class Target:
    """A texture that one pass draws and later ones read: of depths, or else of colours."""

    def __init__(self, width: int, height: int, depth: bool) -> None:
        self.size, self.depth = (width, height), depth


class Pass(NamedTuple):
    program: Program
    vertices: int
    textures: dict[str, Texture | Target]
    uniforms: dict[str, Any]
    tests_depth: bool = False
    writes_depth: bool = False
    writes_color: bool = True
    target: tuple[Target, Rect] | None = None  # which part of it is cleared and drawn
    lifted: bool = False  # is it tested as if it were a little nearer?


@cache
def _file(name: str) -> str:
    if not (file := files(__package__) / "shaders" / name).is_file():
        raise ShaderError(f"glyphcast has no shader file {name!r} to include. Paste the code in.")
    return _whole(file.read_text("utf-8"))


def _whole(source: str) -> str:
    return re.sub(r'#include "([\w.]+)"', lambda found: _file(found[1]), source)


def program(name: str, defines: dict[str, Any], vertex: str = "", fragment: str = "") -> Program:
    """From NAME.vert and NAME.frag, with a hook for each. A hook's lines are numbered from 1."""
    defines = {f"KIND_{kind.name}": int(kind) for kind in ItemKind} | {"BANDS": BANDS} | defines
    defines |= dict.fromkeys(["MOVES"] * bool(vertex) + ["PAINTS"] * bool(fragment), 1)
    head = "".join(f"#define {key} {value}\n" for key, value in defines.items())
    head += _file("common.glsl")
    shaders = (_whole(vertex), f"{name}.vert"), (_whole(fragment), f"{name}.frag")
    return Program(
        *(f"{head}#line 1\n{hook}\n#line 10001\n{_file(file)}" for hook, file in shaders)
    )


def text_program(
    draw_list: DrawList, vertex: str = "", fragment: str = "", **defines: Any
) -> Program:
    mode = draw_list.mode
    defines |= {mode.name.upper(): 1, "CORNERS": mode.corners, "CHUNK": mode.chunk}
    # A software rasteriser runs every branch, so those that nothing takes are left out.
    defines |= {f"HAS_{kind.name}": 1 for kind in sorted(draw_list.cache.kinds | {mode.kind})}
    return program("text", defines, vertex, fragment)


def passes_for(
    draw_list: DrawList, shader: Program, labels: Texture, tested: bool, translucent: bool
) -> list[Pass]:
    """Translucent solids follow the opaque ones, and show only their nearest faces."""
    textures: dict[str, Texture | Target] = {**draw_list.planes, "u_labels": labels}
    whole = Pass(
        shader, draw_list.copies.count * draw_list.mode.corners, textures, {"u_sieve": 0}, tested
    )
    if not draw_list.mode.is_solid:
        return _flat_passes_with_depth(whole) if tested else [whole]
    whole = whole._replace(writes_depth=tested)
    if not (translucent and tested):
        return [whole]
    opaque, rest = (whole._replace(uniforms={"u_sieve": sieve}) for sieve in (1, 2))
    return [opaque, rest._replace(writes_color=False), rest]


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
