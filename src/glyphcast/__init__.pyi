# tools/stubs.py writes this file from the declarations. Do not edit it.
# ruff: noqa
# mypy: disable-error-code="override, misc"
# pyright: reportIncompatibleMethodOverride=false, reportIncompatibleVariableOverride=false

"""Text in 3D: any text in any font becomes a true solid.

>>> import glyphcast as gc
>>> gc.extrude("Hello", size=20, depth=4, bevel=0.4).save("hello.stl")
"""

from collections.abc import Mapping
from collections.abc import Sequence
from glyphcast import kinds as kinds
from glyphcast.atlases.atlas import Atlas as Atlas
from glyphcast.atlases.atlas import atlas as atlas
from glyphcast.atlases.kit import Kit as Kit
from glyphcast.atlases.kit import kit as kit
from glyphcast.atlases.rasterize import Raster as Raster
from glyphcast.atlases.rasterize import rasterize as rasterize
from glyphcast.core.color import Color as Color
from glyphcast.core.errors import CurveError as CurveError
from glyphcast.core.errors import DesignError as DesignError
from glyphcast.core.errors import FontError as FontError
from glyphcast.core.errors import GlyphcastError as GlyphcastError
from glyphcast.core.errors import LimitError as LimitError
from glyphcast.core.errors import MeshError as MeshError
from glyphcast.core.errors import MissingError as MissingError
from glyphcast.core.errors import OptionError as OptionError
from glyphcast.core.errors import OutputError as OutputError
from glyphcast.core.errors import PictureError as PictureError
from glyphcast.core.errors import ShaderError as ShaderError
from glyphcast.core.errors import ShapeError as ShapeError
from glyphcast.core.errors import TextError as TextError
from glyphcast.core.options import Options as Options
from glyphcast.core.options import option as option
from glyphcast.core.threads import progress as progress
from glyphcast.extrusion.curves.options import Arc as Arc
from glyphcast.extrusion.curves.options import Cylinder as Cylinder
from glyphcast.extrusion.curves.options import Path as Path
from glyphcast.extrusion.curves.options import Sphere as Sphere
from glyphcast.extrusion.extrude import extrude as extrude
from glyphcast.extrusion.extrude import letters as letters
from glyphcast.extrusion.extrude import outline as outline
from glyphcast.extrusion.options import Bevel as Bevel
from glyphcast.extrusion.options import SolidOptions as SolidOptions
from glyphcast.extrusion.outline import Outline as Outline
from glyphcast.font.font import Font as Font
from glyphcast.font.glyph import Glyph as Glyph
from glyphcast.font.index import InstalledFace as InstalledFace
from glyphcast.font.match import fonts as fonts
from glyphcast.gl.window import view as view
from glyphcast.image.picture import Picture as Picture
from glyphcast.io.surface import Material as Material
from glyphcast.io.surface import Role as Role
from glyphcast.jobs.batch import batch as batch
from glyphcast.jobs.build import build as build
from glyphcast.jobs.design import Design as Design
from glyphcast.jobs.render import render as render
from glyphcast.mesh.mesh import Mesh as Mesh
from glyphcast.mesh.scene import Scene as Scene
from glyphcast.printing.finding import Finding as Finding
from glyphcast.products.emboss import Embossing as Embossing
from glyphcast.products.emboss import emboss as emboss
from glyphcast.products.logo import Logo as Logo
from glyphcast.products.logo import logo as logo
from glyphcast.products.sign import Sign as Sign
from glyphcast.products.sign import sign as sign
from glyphcast.rendering.cutout import cutout as cutout
from glyphcast.rendering.lights import Light as Light
from glyphcast.rendering.motion.bodies import Bodies as Bodies
from glyphcast.rendering.motion.bodies import colliders as colliders
from glyphcast.rendering.rendering import Rendering as Rendering
from glyphcast.text.engine import TextOptions as TextOptions
from glyphcast.text.layout import Layout as Layout
from glyphcast.text.spans import Span as Span
from glyphcast.text.spans import Text
from os import PathLike
from typing import Literal

__all__ = [
    "Arc",
    "Atlas",
    "Bevel",
    "Bodies",
    "Color",
    "CurveError",
    "Cylinder",
    "Design",
    "DesignError",
    "Embossing",
    "Finding",
    "Font",
    "FontError",
    "Glyph",
    "GlyphcastError",
    "InstalledFace",
    "Kit",
    "Layout",
    "Light",
    "LimitError",
    "Logo",
    "Material",
    "Mesh",
    "MeshError",
    "MissingError",
    "OptionError",
    "Options",
    "Outline",
    "OutputError",
    "Path",
    "Picture",
    "PictureError",
    "Raster",
    "Rendering",
    "Role",
    "Scene",
    "ShaderError",
    "ShapeError",
    "Sign",
    "SolidOptions",
    "Span",
    "Sphere",
    "TextError",
    "TextOptions",
    "atlas",
    "batch",
    "build",
    "colliders",
    "cutout",
    "emboss",
    "extrude",
    "fonts",
    "kinds",
    "kit",
    "layout",
    "letters",
    "logo",
    "option",
    "outline",
    "progress",
    "rasterize",
    "render",
    "sign",
    "view",
]
_FilePath = str | PathLike[str]

def layout(
    text: Text,
    *,
    font: Font | _FilePath | None = None,
    font_index: int | None = 0,
    weight: float | None = None,
    italic: bool | None = None,
    instance: str | None = None,
    variations: Mapping[str, float] | None = ...,
    size: float | None = None,
    letter_spacing: float | None = 0.0,
    kerning: bool | None = True,
    features: Mapping[str, float] | None = ...,
    language: str | None = None,
    slant: float | None = 0.0,
    outline_offset: float | None = 0.0,
    stroke: float | None = 0.0,
    baseline_shift: float | None = 0.0,
    underline: bool | None = False,
    strike: bool | None = False,
    cap_height: float | None = None,
    anchor: Literal[
        "top-left",
        "top",
        "top-right",
        "left",
        "center",
        "right",
        "bottom-left",
        "bottom",
        "bottom-right",
    ]
    | None = None,
    align: Literal["start", "end", "left", "center", "right", "justify"] | None = "start",
    line_spacing: float | None = 1.0,
    tab_size: float | None = 4.0,
    direction: Literal["auto", "ltr", "rtl", "ttb"] | None = "auto",
    width: float | None = None,
    balance: bool | None = False,
    hyphenate: bool | None = False,
    fit: tuple[float, float] | None = None,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "error",
    markup: bool | None = False,
) -> Layout:
    """Shape and place the text, without meshing it.

    Args:
        font: A font file, or an installed family or face.
        font_index: Which face of a collection (.ttc) to open.
        weight: 400 is regular and 700 bold; the nearest is taken. Left out, a file or a face keeps its own.
        italic: Use the family's italic. Left out, a file or a face keeps its own.
        instance: A named instance of a variable font, such as Bold.
        variations: A place on a variable font's axes.
        size: The em, in your unit (millimetres, to print).
        letter_spacing: Ems added between clusters, but not between joined letters.
        kerning: Use the font's kerning.
        features: OpenType features.
        language: Picks local forms, fallback fonts and hyphens.
        slant: Degrees by which the letters lean to the right.
        outline_offset: A length by which each outline moves outward; negative thins.
        stroke: The width of a line along the outline, for hollow letters or a single-line font.
        baseline_shift: A length by which the letters are raised.
        underline: Draw a line under the letters.
        strike: Draw a line through the letters.
        cap_height: Sets the size by the height of an H instead.
        anchor: The point of the block that lies at the origin.
        align: How lines sit in the block.
        line_spacing: A multiple of the font's line height.
        tab_size: Spaces from one tab stop to the next.
        direction: Of each paragraph; auto goes by its letters.
        width: Wrap lines, or columns, to this length.
        balance: Even out the lengths of wrapped lines.
        hyphenate: Let wrapping divide words, by `language`.
        fit: Shrink the text until its block fits this.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
    """

__version__: str
