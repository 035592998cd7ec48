# tools/stubs.py writes this file from the declarations. Do not edit it.
# ruff: noqa
# mypy: disable-error-code="override, misc"
# pyright: reportIncompatibleMethodOverride=false, reportIncompatibleVariableOverride=false

"""Text in 3D: any text in any font becomes a true solid.

>>> import glyphcast as gc
>>> gc.extrude("Hello", size=20, depth=4, bevel=0.4).save("hello.stl")
"""

from collections.abc import Callable
from collections.abc import Mapping
from collections.abc import Sequence
from concurrent.futures import Executor
from glyphcast import kinds as kinds
from glyphcast.atlases.atlas import Atlas as Atlas
from glyphcast.atlases.kit import Kit as Kit
from glyphcast.atlases.rasterize import Raster as Raster
from glyphcast.core.bisection import boundary as boundary
from glyphcast.core.color import Color as Color
from glyphcast.core.color import ColorLike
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
from glyphcast.core.errors import at_most as at_most
from glyphcast.core.files import FilePath
from glyphcast.core.material import Material as Material
from glyphcast.core.material import Role as Role
from glyphcast.core.options import Options as Options
from glyphcast.core.options import option as option
from glyphcast.core.options import reused as reused
from glyphcast.core.threads import progress as progress
from glyphcast.extrusion.artwork import Artwork as Artwork
from glyphcast.extrusion.curves.options import Arc as Arc
from glyphcast.extrusion.curves.options import Cylinder as Cylinder
from glyphcast.extrusion.curves.options import Path as Path
from glyphcast.extrusion.curves.options import Sphere as Sphere
from glyphcast.extrusion.drape import Drape as Drape
from glyphcast.extrusion.drape import DrapeOptions as DrapeOptions
from glyphcast.extrusion.joining import Joined as Joined
from glyphcast.extrusion.joining import joined as joined
from glyphcast.extrusion.joining import stroke_width as stroke_width
from glyphcast.extrusion.options import Bevel as Bevel
from glyphcast.extrusion.options import SolidOptions as SolidOptions
from glyphcast.extrusion.outline_layers import LayerOptions as LayerOptions
from glyphcast.extrusion.stack import Layer as Layer
from glyphcast.extrusion.stack import stack as stack
from glyphcast.font.font import Font as Font
from glyphcast.font.glyph import Glyph as Glyph
from glyphcast.font.index import InstalledFace as InstalledFace
from glyphcast.font.match import fonts as fonts
from glyphcast.jobs.build import build as build
from glyphcast.jobs.design import Design as Design
from glyphcast.jobs.outcome import BatchResult
from glyphcast.mesh.mesh import Mesh as Mesh
from glyphcast.mesh.scene import Scene as Scene
from glyphcast.printing.braille import Braille as Braille
from glyphcast.printing.crossing import crossed as crossed
from glyphcast.printing.finding import Finding as Finding
from glyphcast.printing.hollow import HollowPiece as HollowPiece
from glyphcast.printing.piece import Piece as Piece
from glyphcast.printing.piece import PrintOptions as PrintOptions
from glyphcast.printing.product import product as product
from glyphcast.printing.standing import standing_letters as standing_letters
from glyphcast.printing.sturdy import sturdy as sturdy
from glyphcast.printing.tactile import tactile_findings as tactile_findings
from glyphcast.products.cutter import Cutter as Cutter
from glyphcast.products.emboss import Embossing as Embossing
from glyphcast.products.illusion import Illusion as Illusion
from glyphcast.products.lightbox import Lightbox as Lightbox
from glyphcast.products.logo import Logo as Logo
from glyphcast.products.nameplate import Nameplate as Nameplate
from glyphcast.products.pendant import Pendant as Pendant
from glyphcast.products.sign import Sign as Sign
from glyphcast.products.topper import Topper as Topper
from glyphcast.rendering.camera import Camera as Camera
from glyphcast.rendering.lights import Light as Light
from glyphcast.rendering.motion.bodies import Bodies as Bodies
from glyphcast.rendering.rendering import Rendering as Rendering
from glyphcast.shape.cutting import CutOptions as CutOptions
from glyphcast.shape.drawing import Drawing as Drawing
from glyphcast.shape.picture import Picture as Picture
from glyphcast.shape.shape import Shape as Shape
from glyphcast.text.engine import TextOptions as TextOptions
from glyphcast.text.layout import Layout as Layout
from glyphcast.text.spans import Span as _Span
from glyphcast.text.spans import Text
from numpy.typing import ArrayLike
from os import PathLike
from typing import Any
from typing import Literal

__all__ = [
    "Arc",
    "Artwork",
    "Atlas",
    "Bevel",
    "Bodies",
    "Braille",
    "Camera",
    "Color",
    "CurveError",
    "CutOptions",
    "Cutter",
    "Cylinder",
    "Design",
    "DesignError",
    "Drape",
    "DrapeOptions",
    "Drawing",
    "Embossing",
    "Finding",
    "Font",
    "FontError",
    "Glyph",
    "GlyphcastError",
    "HollowPiece",
    "Illusion",
    "InstalledFace",
    "Joined",
    "Kit",
    "Layer",
    "LayerOptions",
    "Layout",
    "Light",
    "Lightbox",
    "LimitError",
    "Logo",
    "Material",
    "Mesh",
    "MeshError",
    "MissingError",
    "Nameplate",
    "OptionError",
    "Options",
    "OutputError",
    "Path",
    "Pendant",
    "Picture",
    "PictureError",
    "Piece",
    "PrintOptions",
    "Raster",
    "Rendering",
    "Role",
    "Scene",
    "ShaderError",
    "Shape",
    "ShapeError",
    "Sign",
    "SolidOptions",
    "Span",
    "Sphere",
    "TextError",
    "TextOptions",
    "Topper",
    "at_most",
    "atlas",
    "batch",
    "boundary",
    "build",
    "colliders",
    "crossed",
    "cutout",
    "cutter",
    "drape",
    "emboss",
    "extrude",
    "fonts",
    "illusion",
    "joined",
    "kinds",
    "kit",
    "layout",
    "letters",
    "lightbox",
    "logo",
    "nameplate",
    "option",
    "outline",
    "pendant",
    "product",
    "progress",
    "rasterize",
    "render",
    "reused",
    "sign",
    "stack",
    "standing_letters",
    "stroke_width",
    "sturdy",
    "tactile_findings",
    "topper",
    "view",
]
_ColorLike = str | Color | Sequence[float]
_FilePath = str | PathLike[str]

class Span(_Span):
    """Text with its own font options, letter options, `color`, `background` or `depth`. Spans nest.

    >>> gc.extrude(["Hello ", gc.Span("world", weight=700, color="red")], size=20)
    """
    def __init__(
        self,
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
        color: _ColorLike | None = None,
        depth: float | None = None,
        background: _ColorLike | None = None,
        subscript: bool | None = False,
        superscript: bool | None = False,
    ) -> None:
        """Args:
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
        color: The colour, kept in every format but STL and DXF.
        depth: This span's depth, centred on zero.
        background: The colour of a box behind these letters.
        subscript: Set these letters small and low.
        superscript: Set these letters small and high; next to a subscript, above it.
        """

def atlas(
    *,
    type: Literal["bitmap", "sdf", "msdf", "mtsdf"] | None = "msdf",
    em_pixels: int | None = None,
    distance_range: float | None = 4.0,
    outline: float | None = None,
    outline_color: _ColorLike | None = ...,
    page_pixels: int | None = 4096,
    chars: str | None = None,
    ranges: str | Sequence[range | str] | None = None,
    text_file: _FilePath | None = None,
    strings: _FilePath | Sequence[str] | None = None,
    encoding: str | None = None,
    font: Font | _FilePath | None = None,
    font_index: int | None = 0,
    weight: float | None = None,
    italic: bool | None = None,
    instance: str | None = None,
    variations: Mapping[str, float] | None = ...,
    kerning: bool | None = True,
    features: Mapping[str, float] | None = ...,
    language: str | None = None,
    slant: float | None = 0.0,
    outline_offset: float | None = 0.0,
    stroke: float | None = 0.0,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "error",
) -> Atlas:
    """Make a glyph atlas for an engine, with its metrics as JSON and BMFont.

    examples:
      glyphcast atlas --font "Montserrat Bold" -o montserrat.png
      glyphcast atlas --type bitmap --em-pixels 18 --range 32-126,U+0400-04FF -o small.png
      glyphcast atlas --type mtsdf --distance-range 8 --text-file dialogue.txt -o dialogue.png
      glyphcast atlas --strings arabic.txt -o arabic.png

    Args:
        type: What its pixels hold.
        em_pixels: Pixels to the em: the unit of other lengths.
        distance_range: Pixels from the field's darkest value to its lightest.
        outline: The width in pixels of a line round each letter.
        outline_color: The colour of that line.
        page_pixels: The most on a side of a page.
        chars: The characters, as typed.
        ranges: Take those of these that `font` or a given `fallback` has.
        text_file: Take the characters of this file.
        strings: Shape this file's strings, one a line, and list their glyphs' places in the JSON. Arabic, Hindi and the like need this.
        encoding: The file's encoding, such as windows-1252.
        font: A font file, or an installed family or face.
        font_index: Which face of a collection (.ttc) to open.
        weight: 400 is regular and 700 bold; the nearest is taken. Left out, a file or a face keeps its own.
        italic: Use the family's italic. Left out, a file or a face keeps its own.
        instance: A named instance of a variable font, such as Bold.
        variations: A place on a variable font's axes.
        kerning: Use the font's kerning.
        features: OpenType features.
        language: Picks local forms, fallback fonts and hyphens.
        slant: Degrees by which the letters lean to the right.
        outline_offset: A length by which each outline moves outward; negative thins.
        stroke: The width of a line along the outline, for hollow letters or a single-line font.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
    """

def batch(
    design: Design | FilePath | Callable[..., Any],
    table: FilePath | None,
    folder: FilePath,
    executor: Executor | None = None,
    *,
    format: str | None = None,
    pack: tuple[float, float] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    force: bool | None = False,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> BatchResult:
    """Make a piece for every row that can be made, and return what became of each row.

    Pieces that an earlier run of this batch finished are kept, and those that no row asks for any
    more are removed. A bad row is listed in `failures`; a bad table raises `DesignError`.

    With None for the table, it makes the rows that the design's file holds. That file's `format`
    and `pack` are the defaults.

    In place of a design it takes a product's function. The text is then in the column that is
    named like the function's first parameter.

    >>> result = gc.batch("tag.toml", "guests.xlsx", "tags", sheet="Friday", format="3mf")

    Args:
        format: The files' suffix.
        pack: Pack the pieces onto build plates, or sheets to cut, of this size.
        sheet: The sheet of a workbook to read.
        encoding: The file's encoding, such as windows-1252.
        force: Replace files that this batch did not write.
        jobs: Local processes.
        scheduler: The address of a Dask scheduler to use instead.
    """

def colliders(
    text: Artwork | Scene,
    *,
    compact: bool | None = False,
    collider: Literal["hull", "box", "pieces", "mesh"] | None = "hull",
    body: Literal["letter", "word"] | None = "letter",
    mass: float | None = 1.0,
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
    ink_width: float | None = None,
    ink_height: float | None = None,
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
    max_lines: int | None = None,
    fit: tuple[float, float] | None = None,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "error",
    markup: bool | None = False,
    depth: float | None = None,
    bevel: Bevel | float | None = None,
    bevel_thickness: float | None = None,
    bevel_segments: int | None = 3,
    bevel_profile: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
    | Sequence[tuple[float, float]]
    | None = "round",
    inflate: float | None = None,
    tube: float | None = None,
    layers: Sequence[tuple[float, _ColorLike] | tuple[float, _ColorLike, float]] | str | None = ...,
    oblique: tuple[float, float] | None = None,
    quality: int | None = 32,
    tolerance: float | None = None,
    flat_walls: bool | None = False,
    color: _ColorLike | None = None,
    materials: Literal["color", "role", "cluster"] | None = "color",
    units: Literal["mm", "cm", "m", "in"] | None = None,
    along: Arc | Path | Cylinder | Sphere | None = None,
    manner: Literal["bent", "rigid"] | None = "bent",
    arc: float | None = None,
    arc_side: Literal["top", "bottom"] | None = "top",
    arc_angle: float | None = None,
    arc_span: float | None = None,
    path: _FilePath | ArrayLike | None = None,
    path_offset: float | None = 0.0,
    path_align: Literal["start", "center", "end"] | None = None,
    path_closed: bool | None = None,
    cylinder: float | None = None,
    cylinder_inside: bool | None = False,
    sphere: float | None = None,
    material: Material | _ColorLike | None = None,
    cap_material: Material | _ColorLike | None = None,
    bevel_material: Material | _ColorLike | None = None,
    wall_material: Material | _ColorLike | None = None,
    letter_materials: Sequence[Material | _ColorLike] | str | None = None,
    metal: float | None = None,
    roughness: float | None = None,
    opacity: float | None = None,
    emission: float | None = None,
    rim_light: float | None = None,
    gradient: Sequence[_ColorLike] | str | None = None,
    gradient_angle: float | None = 270.0,
    texture: _FilePath | bytes | Picture | ArrayLike | None = None,
) -> Bodies:
    """Make rigid bodies for a physics engine, with their colliders, mass and inertia.

    There is a body for each letter or word of a text, or for each placement of a Scene.

    examples:
      glyphcast colliders "BOOM" --collider pieces --size 100 --units mm --mass 2 -o boom.glb
      glyphcast colliders "two words" --body word -o words.xml

    Args:
        compact: Make a GLB as small as three.js and model-viewer can load.
        collider: A convex hull a glyph, a box, convex pieces that keep holes open, or the mesh itself.
        body: What moves as one.
        mass: Kilograms in all, shared by volume.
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
        ink_width: Scale the text, up or down, until its ink is this wide.
        ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
        anchor: The point of the block that lies at the origin.
        align: How lines sit in the block.
        line_spacing: A multiple of the font's line height.
        tab_size: Spaces from one tab stop to the next.
        direction: Of each paragraph; auto goes by its letters.
        width: Wrap lines, or columns, to this length.
        balance: Even out the lengths of wrapped lines.
        hyphenate: Let wrapping divide words, by `language`.
        max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
        fit: Shrink the text until its block fits this.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
        depth: Along Z, centred on zero. 0 gives the front face alone.
        bevel: The bevel's width, inward from the outline.
        bevel_thickness: The bevel's height along Z, at most half the depth.
        bevel_segments: Facets to a quarter turn of the bevel, or its steps.
        bevel_profile: The bevel's section, by name or as points. A chisel rises to the ridge of every stem.
        inflate: Swell the letters like balloons. At 1 a stem's section is a circle.
        tube: Make round tubes of this diameter along the strokes, as for neon.
        layers: An outline behind the letters. Give it again for the next one out.
        oblique: How far the back is moved from the front, for a long shadow.
        quality: Points to a full turn of curve. Left out, large letters get more.
        tolerance: The farthest that a facet may lie from the true curve, with as few facets as that allows.
        flat_walls: Shade each facet of the walls flat.
        color: The colour, kept in every format but STL and DXF.
        materials: What gets a named material of its own, to restyle in another program.
        units: The unit of your lengths. It makes a GLB true to scale, in metres; other files are in mm.
        along: The curve that the text follows.
        manner: Outlines follow the curve, or letters keep their shape.
        arc: Set the text on a circle of this radius.
        arc_side: On top letters point outward; at the bottom, inward.
        arc_angle: Degrees anticlockwise from +X to the text's middle.
        arc_span: Space the letters out over this many degrees; 360 is a ring.
        path: Set the text along a path.
        path_offset: A length by which the text moves along the path.
        path_align: Where on the path the text sits, or its anchor if it has one.
        path_closed: Join the path's end to its start.
        cylinder: Wrap the text round a cylinder of this radius.
        cylinder_inside: Face the cylinder's axis, as in a finger ring.
        sphere: Wrap the text round a sphere of this radius.
        material: What the letters are made of: a colour of plastic, or gold, chrome, silver, copper, brass, bronze, rose-gold, platinum, steel, aluminium, titanium, nickel, pewter, iron, gunmetal, brushed-steel, foil, plastic, gloss, stone, glass, neon.
        cap_material: For the front and the back.
        bevel_material: For the bevel.
        wall_material: For the walls.
        letter_materials: For one letter after another, over and over.
        metal: 1 for a metal.
        roughness: 0 for a mirror.
        opacity: 0 for nothing at all.
        emission: How brightly it glows.
        rim_light: Light on faces that are seen edge on.
        gradient: Colours that blend across the text.
        gradient_angle: Degrees; 0 runs to the right, and 270 down.
        texture: A picture to stretch across the text.
    """

def cutout(
    picture: Any,
    shape: Literal["plane", "ring", "arch", "sphere"] = "plane",
    size: float = 1,
    key: ColorLike = ...,
) -> Mesh:
    """Return a picture as a sheet that is `size` high, faces +Z, and is centred on the origin.

    A ring, an arch or a sphere is as large as keeps the picture's proportions.

    >>> gc.render(gc.cutout(gc.rasterize("ROUND AND ROUND "), "ring")).save("ring.png")

    Args:
    """

def cutter(
    text: Artwork,
    *,
    compact: bool | None = False,
    wall: float | None = 0.8,
    height: float | None = 14.0,
    flange: float | None = 3.0,
    flange_thickness: float | None = 2.0,
    color: _ColorLike | None = ...,
    slicer: Literal["prusa", "bambu"] | None = "prusa",
    nozzle: float | None = 0.4,
    font: Font | _FilePath | None = "Fredoka SemiBold",
    font_index: int | None = 0,
    weight: float | None = None,
    italic: bool | None = None,
    instance: str | None = None,
    variations: Mapping[str, float] | None = ...,
    size: float | None = 80,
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
    ink_width: float | None = None,
    ink_height: float | None = None,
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
    align: Literal["start", "end", "left", "center", "right", "justify"] | None = "center",
    line_spacing: float | None = 1.0,
    tab_size: float | None = 4.0,
    direction: Literal["auto", "ltr", "rtl", "ttb"] | None = "auto",
    width: float | None = None,
    balance: bool | None = False,
    hyphenate: bool | None = False,
    max_lines: int | None = None,
    fit: tuple[float, float] | None = None,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "error",
    markup: bool | None = False,
    quality: int | None = 32,
    tolerance: float | None = None,
    laser: bool | None = None,
    kerf: float | None = 0.0,
) -> Cutter:
    """Make cookie cutters: a thin blade round each letter, on a flange.

    The flange lies on z = 0, in millimetres. A cutter is turned over to be used, so from above it
    is a mirror image, and the cookie reads the right way.

    >>> gc.cutter("B", size=100).save("b.stl")

    examples:
      glyphcast cutter "Mia" -o mia.stl
      glyphcast cutter "love" --font Pacifico --height 12 -o love.stl
      glyphcast cutter --image star.svg --size 70 -o star.stl

    Args:
        compact: Make a GLB as small as three.js and model-viewer can load.
        wall: The thickness of the blade.
        height: Of the blade, with its flange.
        flange: How far the flange reaches beyond the blade.
        flange_thickness: Of the flange, and of the bars that hold counters.
        color: Of the cutter.
        slicer: The layout of a 3MF's parts: prusa serves most slicers, and bambu is Bambu Studio's own.
        nozzle: Thinner strokes, gaps, bridges and walls are reported.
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
        ink_width: Scale the text, up or down, until its ink is this wide.
        ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
        anchor: The point of the block that lies at the origin.
        align: How lines sit in the block.
        line_spacing: A multiple of the font's line height.
        tab_size: Spaces from one tab stop to the next.
        direction: Of each paragraph; auto goes by its letters.
        width: Wrap lines, or columns, to this length.
        balance: Even out the lengths of wrapped lines.
        hyphenate: Let wrapping divide words, by `language`.
        max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
        fit: Shrink the text until its block fits this.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
        quality: Points to a full turn of curve. Left out, large letters get more.
        tolerance: The farthest that a facet may lie from the true curve, with as few facets as that allows.
        laser: Write an SVG of cut lines and engravings, and not of coloured fills.
        kerf: The width that the beam removes. SVG and DXF cuts allow for it.
    """

def drape(
    artwork: Artwork,
    onto: Any,
    braille: Any = None,
    *,
    at: tuple[float, float, float] | None = None,
    toward: tuple[float, float, float] | None = ...,
    up: tuple[float, float, float] | None = None,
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
    bevel_thickness: float | None = None,
    color: _ColorLike | None = None,
    units: Literal["mm", "cm", "m", "in"] | None = None,
    height: float | None = None,
    side: Literal["both", "above", "below"] | None = "both",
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
    ink_width: float | None = None,
    ink_height: float | None = None,
    align: Literal["start", "end", "left", "center", "right", "justify"] | None = "start",
    line_spacing: float | None = 1.0,
    tab_size: float | None = 4.0,
    direction: Literal["auto", "ltr", "rtl", "ttb"] | None = "auto",
    width: float | None = None,
    balance: bool | None = False,
    hyphenate: bool | None = False,
    max_lines: int | None = None,
    fit: tuple[float, float] | None = None,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "error",
    markup: bool | None = False,
    bevel: Bevel | float | None = None,
    bevel_segments: int | None = 3,
    bevel_profile: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
    | Sequence[tuple[float, float]]
    | None = "round",
    quality: int | None = 32,
    tolerance: float | None = None,
    flat_walls: bool | None = False,
    materials: Literal["color", "role", "cluster"] | None = "color",
) -> Drape:
    """Lay text, a Layout or a Shape on the surface of a model, keeping its lengths along it.

    `onto` is a Mesh, a Trimesh, or the path of an STL, OBJ, 3MF, GLB or PLY file. It is mended as a
    slicer would mend it, or MeshError says why not. CurveError says why the artwork does not fit,
    and what would. Artwork that is too long to be pressed straight on goes round the model.

    `braille` is a `Braille`, whose dots are raised under the artwork. The text may then be "".

    >>> name = gc.drape("Anna", "mug.stl", toward=(0, 1, 0), size=20, color="gold")
    >>> (name.model + name.solid(above=1, below=0.5)).save("named.3mf")

    Args:
        at: A point on or near the surface, for the text's middle.
        toward: The direction in which the text is pressed onto the model.
        up: Which way is up in the text.
        anchor: The point of the block that lies at `at`.
        bevel_thickness: The bevel's height, at most that of the letters.
        color: The letters' colour, kept in every format but STL.
        units: The unit of your lengths. It makes a GLB true to scale, in metres; other files are in mm.
        height: The farthest that its solids will reach from the surface.
        side: The side of the surface that they will reach to.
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
        ink_width: Scale the text, up or down, until its ink is this wide.
        ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
        align: How lines sit in the block.
        line_spacing: A multiple of the font's line height.
        tab_size: Spaces from one tab stop to the next.
        direction: Of each paragraph; auto goes by its letters.
        width: Wrap lines, or columns, to this length.
        balance: Even out the lengths of wrapped lines.
        hyphenate: Let wrapping divide words, by `language`.
        max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
        fit: Shrink the text until its block fits this.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
        bevel: The bevel's width, inward from the outline.
        bevel_segments: Facets to a quarter turn of the bevel, or its steps.
        bevel_profile: The bevel's section, by name or as points. A chisel rises to the ridge of every stem.
        quality: Points to a full turn of curve. Left out, large letters get more.
        tolerance: The farthest that a facet may lie from the true curve, with as few facets as that allows.
        flat_walls: Shade each facet of the walls flat.
        materials: What gets a named material of its own, to restyle in another program.
    """

def emboss(
    text: Artwork,
    onto: _FilePath | Mesh | Any,
    *,
    compact: bool | None = False,
    at: tuple[float, float, float] | None = None,
    toward: tuple[float, float, float] | None = ...,
    up: tuple[float, float, float] | None = None,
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
    bevel_thickness: float | None = None,
    color: _ColorLike | None = None,
    units: Literal["mm", "cm", "m", "in"] | None = None,
    height: float | None = None,
    engrave: bool | None = False,
    inlay: bool | None = False,
    nozzle: float | None = 0.4,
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
    ink_width: float | None = None,
    ink_height: float | None = None,
    align: Literal["start", "end", "left", "center", "right", "justify"] | None = "start",
    line_spacing: float | None = 1.0,
    tab_size: float | None = 4.0,
    direction: Literal["auto", "ltr", "rtl", "ttb"] | None = "auto",
    width: float | None = None,
    balance: bool | None = False,
    hyphenate: bool | None = False,
    max_lines: int | None = None,
    fit: tuple[float, float] | None = None,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "error",
    markup: bool | None = False,
    bevel: Bevel | float | None = None,
    bevel_segments: int | None = 3,
    bevel_profile: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
    | Sequence[tuple[float, float]]
    | None = "round",
    quality: int | None = 32,
    tolerance: float | None = None,
    flat_walls: bool | None = False,
    materials: Literal["color", "role", "cluster"] | None = "color",
) -> Embossing:
    """Raise text on a model, or cut it in.

    The letters follow the surface at an even height, all the way round it if they need to, and the
    result is one solid. Braille characters become domed dots of the standard's size. The model is
    mended as a slicer would mend it. Text that does not fit is refused, with a size that does.

    examples:
      glyphcast emboss "Anna" --onto mug.stl --toward 0,1,0 --size 20 --height 1 -o named.stl
      glyphcast emboss "v2" --onto lid.3mf --at 10,5,4 --size 6 --engrave -o marked.3mf
      glyphcast emboss "Tea" --onto mug.stl --toward 0,1,0 --size 20 --inlay --color red -o tea.3mf

    >>> gc.emboss("Anna", "mug.stl", toward=(0, 1, 0), size=20, engrave=True).save("named.stl")

    Args:
        onto: The model: an STL, OBJ, 3MF, GLB or PLY file.
        compact: Make a GLB as small as three.js and model-viewer can load.
        at: A point on or near the surface, for the text's middle.
        toward: The direction in which the text is pressed onto the model.
        up: Which way is up in the text.
        anchor: The point of the block that lies at `at`.
        bevel_thickness: The bevel's height, at most that of the letters.
        color: The letters' colour, kept in every format but STL.
        units: The unit of your lengths. It makes a GLB true to scale, in metres; other files are in mm.
        height: How far letters rise, or are cut in.
        engrave: Cut the letters in.
        inlay: Cut the letters in, and fill them level with their own colour.
        nozzle: Thinner strokes, gaps, bridges and walls are reported.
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
        ink_width: Scale the text, up or down, until its ink is this wide.
        ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
        align: How lines sit in the block.
        line_spacing: A multiple of the font's line height.
        tab_size: Spaces from one tab stop to the next.
        direction: Of each paragraph; auto goes by its letters.
        width: Wrap lines, or columns, to this length.
        balance: Even out the lengths of wrapped lines.
        hyphenate: Let wrapping divide words, by `language`.
        max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
        fit: Shrink the text until its block fits this.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
        bevel: The bevel's width, inward from the outline.
        bevel_segments: Facets to a quarter turn of the bevel, or its steps.
        bevel_profile: The bevel's section, by name or as points. A chisel rises to the ridge of every stem.
        quality: Points to a full turn of curve. Left out, large letters get more.
        tolerance: The farthest that a facet may lie from the true curve, with as few facets as that allows.
        flat_walls: Shade each facet of the walls flat.
        materials: What gets a named material of its own, to restyle in another program.
    """

def extrude(
    text: Artwork,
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
    ink_width: float | None = None,
    ink_height: float | None = None,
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
    max_lines: int | None = None,
    fit: tuple[float, float] | None = None,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "error",
    markup: bool | None = False,
    depth: float | None = None,
    bevel: Bevel | float | None = None,
    bevel_thickness: float | None = None,
    bevel_segments: int | None = 3,
    bevel_profile: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
    | Sequence[tuple[float, float]]
    | None = "round",
    inflate: float | None = None,
    tube: float | None = None,
    layers: Sequence[tuple[float, _ColorLike] | tuple[float, _ColorLike, float]] | str | None = ...,
    oblique: tuple[float, float] | None = None,
    back_face: bool | None = True,
    quality: int | None = 32,
    tolerance: float | None = None,
    flat_walls: bool | None = False,
    color: _ColorLike | None = None,
    materials: Literal["color", "role", "cluster"] | None = "color",
    units: Literal["mm", "cm", "m", "in"] | None = None,
    along: Arc | Path | Cylinder | Sphere | None = None,
    manner: Literal["bent", "rigid"] | None = "bent",
    arc: float | None = None,
    arc_side: Literal["top", "bottom"] | None = "top",
    arc_angle: float | None = None,
    arc_span: float | None = None,
    path: _FilePath | ArrayLike | None = None,
    path_offset: float | None = 0.0,
    path_align: Literal["start", "center", "end"] | None = None,
    path_closed: bool | None = None,
    cylinder: float | None = None,
    cylinder_inside: bool | None = False,
    sphere: float | None = None,
    material: Material | _ColorLike | None = None,
    cap_material: Material | _ColorLike | None = None,
    bevel_material: Material | _ColorLike | None = None,
    wall_material: Material | _ColorLike | None = None,
    letter_materials: Sequence[Material | _ColorLike] | str | None = None,
    metal: float | None = None,
    roughness: float | None = None,
    opacity: float | None = None,
    emission: float | None = None,
    rim_light: float | None = None,
    gradient: Sequence[_ColorLike] | str | None = None,
    gradient_angle: float | None = 270.0,
    texture: _FilePath | bytes | Picture | ArrayLike | None = None,
) -> Mesh:
    """Return text or a shape as one mesh: a true solid, in which letters that touch are fused.

    >>> gc.extrude("Hello", size=20, depth=4, bevel=0.4).save("hello.stl")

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
        ink_width: Scale the text, up or down, until its ink is this wide.
        ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
        anchor: The point of the block that lies at the origin.
        align: How lines sit in the block.
        line_spacing: A multiple of the font's line height.
        tab_size: Spaces from one tab stop to the next.
        direction: Of each paragraph; auto goes by its letters.
        width: Wrap lines, or columns, to this length.
        balance: Even out the lengths of wrapped lines.
        hyphenate: Let wrapping divide words, by `language`.
        max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
        fit: Shrink the text until its block fits this.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
        depth: Along Z, centred on zero. 0 gives the front face alone.
        bevel: The bevel's width, inward from the outline.
        bevel_thickness: The bevel's height along Z, at most half the depth.
        bevel_segments: Facets to a quarter turn of the bevel, or its steps.
        bevel_profile: The bevel's section, by name or as points. A chisel rises to the ridge of every stem.
        inflate: Swell the letters like balloons. At 1 a stem's section is a circle.
        tube: Make round tubes of this diameter along the strokes, as for neon.
        layers: An outline behind the letters. Give it again for the next one out.
        oblique: How far the back is moved from the front, for a long shadow.
        back_face: Close the back. Without it the mesh is lighter, but only for screens.
        quality: Points to a full turn of curve. Left out, large letters get more.
        tolerance: The farthest that a facet may lie from the true curve, with as few facets as that allows.
        flat_walls: Shade each facet of the walls flat.
        color: The colour, kept in every format but STL and DXF.
        materials: What gets a named material of its own, to restyle in another program.
        units: The unit of your lengths. It makes a GLB true to scale, in metres; other files are in mm.
        along: The curve that the text follows.
        manner: Outlines follow the curve, or letters keep their shape.
        arc: Set the text on a circle of this radius.
        arc_side: On top letters point outward; at the bottom, inward.
        arc_angle: Degrees anticlockwise from +X to the text's middle.
        arc_span: Space the letters out over this many degrees; 360 is a ring.
        path: Set the text along a path.
        path_offset: A length by which the text moves along the path.
        path_align: Where on the path the text sits, or its anchor if it has one.
        path_closed: Join the path's end to its start.
        cylinder: Wrap the text round a cylinder of this radius.
        cylinder_inside: Face the cylinder's axis, as in a finger ring.
        sphere: Wrap the text round a sphere of this radius.
        material: What the letters are made of: a colour of plastic, or gold, chrome, silver, copper, brass, bronze, rose-gold, platinum, steel, aluminium, titanium, nickel, pewter, iron, gunmetal, brushed-steel, foil, plastic, gloss, stone, glass, neon.
        cap_material: For the front and the back.
        bevel_material: For the bevel.
        wall_material: For the walls.
        letter_materials: For one letter after another, over and over.
        metal: 1 for a metal.
        roughness: 0 for a mirror.
        opacity: 0 for nothing at all.
        emission: How brightly it glows.
        rim_light: Light on faces that are seen edge on.
        gradient: Colours that blend across the text.
        gradient_angle: Degrees; 0 runs to the right, and 270 down.
        texture: A picture to stretch across the text.
    """

def illusion(
    text: Artwork,
    *,
    compact: bool | None = False,
    other: Artwork | None = None,
    capitals: bool | None = True,
    strut: float | None = None,
    thickness: float | None = 3.0,
    margin: float | None = 2.0,
    color: _ColorLike | None = ...,
    base_color: _ColorLike | None = ...,
    slicer: Literal["prusa", "bambu"] | None = "prusa",
    nozzle: float | None = 0.4,
    font: Font | _FilePath | None = "Montserrat Bold",
    font_index: int | None = 0,
    weight: float | None = None,
    italic: bool | None = None,
    instance: str | None = None,
    variations: Mapping[str, float] | None = ...,
    size: float | None = None,
    letter_spacing: float | None = 0.03,
    kerning: bool | None = True,
    features: Mapping[str, float] | None = ...,
    language: str | None = None,
    slant: float | None = 0.0,
    outline_offset: float | None = 0.0,
    stroke: float | None = 0.0,
    cap_height: float | None = 20,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "error",
    quality: int | None = 32,
    tolerance: float | None = 0.03,
) -> Illusion:
    """Make one solid that reads as one word from the left and as another from the right.

    It is in millimetres, with its base on z = 0. The text is read looking along (1, 1, 0), and
    `other` along (-1, 1, 0). With no `other`, both sides show the text.

    >>> gc.illusion("Anna", other="Tom").save("couple.3mf")

    examples:
      glyphcast illusion "Anna" --other "Tom" -o couple.3mf
      glyphcast illusion "Yes" --other "No" --font "Bebas Neue" --cap-height 40 -o answer.stl

    Args:
        compact: Make a GLB as small as three.js and model-viewer can load.
        other: The word seen from the right.
        capitals: Turn both words into capitals.
        strut: The width of what holds an accent or a dot.
        thickness: Of the base.
        margin: The base's width round the letters.
        color: Of the letters.
        base_color: Of the base.
        slicer: The layout of a 3MF's parts: prusa serves most slicers, and bambu is Bambu Studio's own.
        nozzle: Thinner strokes, gaps, bridges and walls are reported.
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
        cap_height: Sets the size by the height of an H instead.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        quality: Points to a full turn of curve. Left out, large letters get more.
        tolerance: The farthest that a facet may lie from the true curve, with as few facets as that allows.
    """

def kit(
    *,
    compact: bool | None = False,
    chars: str | None = None,
    ranges: str | Sequence[range | str] | None = None,
    text_file: _FilePath | None = None,
    strings: _FilePath | Sequence[str] | None = None,
    encoding: str | None = None,
    font: Font | _FilePath | None = None,
    font_index: int | None = 0,
    weight: float | None = None,
    italic: bool | None = None,
    instance: str | None = None,
    variations: Mapping[str, float] | None = ...,
    size: float | None = None,
    kerning: bool | None = True,
    features: Mapping[str, float] | None = ...,
    language: str | None = None,
    slant: float | None = 0.0,
    outline_offset: float | None = 0.0,
    stroke: float | None = 0.0,
    cap_height: float | None = None,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "error",
    depth: float | None = None,
    bevel: Bevel | float | None = None,
    bevel_thickness: float | None = None,
    bevel_segments: int | None = 3,
    bevel_profile: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
    | Sequence[tuple[float, float]]
    | None = "round",
    inflate: float | None = None,
    tube: float | None = None,
    back_face: bool | None = True,
    quality: int | None = 32,
    tolerance: float | None = None,
    flat_walls: bool | None = False,
    color: _ColorLike | None = None,
    materials: Literal["color", "role", "cluster"] | None = "color",
    units: Literal["mm", "cm", "m", "in"] | None = None,
    material: Material | _ColorLike | None = None,
    cap_material: Material | _ColorLike | None = None,
    bevel_material: Material | _ColorLike | None = None,
    wall_material: Material | _ColorLike | None = None,
    letter_materials: Sequence[Material | _ColorLike] | str | None = None,
    metal: float | None = None,
    roughness: float | None = None,
    opacity: float | None = None,
    emission: float | None = None,
    rim_light: float | None = None,
    gradient: Sequence[_ColorLike] | str | None = None,
    gradient_angle: float | None = 270.0,
    texture: _FilePath | bytes | Picture | ArrayLike | None = None,
) -> Kit:
    """Make a model for each character, for an engine, with their metrics as JSON.

    examples:
      glyphcast kit --font "Montserrat Black" --bevel 0.02 --material gold -o letters.glb
      glyphcast kit --chars "0123456789:" --size 10 --depth 2 -o digits.obj

    Args:
        compact: Make a GLB as small as three.js and model-viewer can load.
        chars: The characters, as typed.
        ranges: Take those of these that `font` or a given `fallback` has.
        text_file: Take the characters of this file.
        strings: Shape this file's strings, one a line, and list their glyphs' places in the JSON. Arabic, Hindi and the like need this.
        encoding: The file's encoding, such as windows-1252.
        font: A font file, or an installed family or face.
        font_index: Which face of a collection (.ttc) to open.
        weight: 400 is regular and 700 bold; the nearest is taken. Left out, a file or a face keeps its own.
        italic: Use the family's italic. Left out, a file or a face keeps its own.
        instance: A named instance of a variable font, such as Bold.
        variations: A place on a variable font's axes.
        size: The em, in your unit (millimetres, to print).
        kerning: Use the font's kerning.
        features: OpenType features.
        language: Picks local forms, fallback fonts and hyphens.
        slant: Degrees by which the letters lean to the right.
        outline_offset: A length by which each outline moves outward; negative thins.
        stroke: The width of a line along the outline, for hollow letters or a single-line font.
        cap_height: Sets the size by the height of an H instead.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        depth: Along Z, centred on zero. 0 gives the front face alone.
        bevel: The bevel's width, inward from the outline.
        bevel_thickness: The bevel's height along Z, at most half the depth.
        bevel_segments: Facets to a quarter turn of the bevel, or its steps.
        bevel_profile: The bevel's section, by name or as points. A chisel rises to the ridge of every stem.
        inflate: Swell the letters like balloons. At 1 a stem's section is a circle.
        tube: Make round tubes of this diameter along the strokes, as for neon.
        back_face: Close the back. Without it the mesh is lighter, but only for screens.
        quality: Points to a full turn of curve. Left out, large letters get more.
        tolerance: The farthest that a facet may lie from the true curve, with as few facets as that allows.
        flat_walls: Shade each facet of the walls flat.
        color: The colour, kept in every format but STL and DXF.
        materials: What gets a named material of its own, to restyle in another program.
        units: The unit of your lengths. It makes a GLB true to scale, in metres; other files are in mm.
        material: What the letters are made of: a colour of plastic, or gold, chrome, silver, copper, brass, bronze, rose-gold, platinum, steel, aluminium, titanium, nickel, pewter, iron, gunmetal, brushed-steel, foil, plastic, gloss, stone, glass, neon.
        cap_material: For the front and the back.
        bevel_material: For the bevel.
        wall_material: For the walls.
        letter_materials: For one letter after another, over and over.
        metal: 1 for a metal.
        roughness: 0 for a mirror.
        opacity: 0 for nothing at all.
        emission: How brightly it glows.
        rim_light: Light on faces that are seen edge on.
        gradient: Colours that blend across the text.
        gradient_angle: Degrees; 0 runs to the right, and 270 down.
        texture: A picture to stretch across the text.
    """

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
    ink_width: float | None = None,
    ink_height: float | None = None,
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
    max_lines: int | None = None,
    fit: tuple[float, float] | None = None,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "error",
    markup: bool | None = False,
) -> Layout:
    """Shape and place the text, without meshing it.

    >>> gc.layout("Hello world", size=20, width=70, align="center").height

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
        ink_width: Scale the text, up or down, until its ink is this wide.
        ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
        anchor: The point of the block that lies at the origin.
        align: How lines sit in the block.
        line_spacing: A multiple of the font's line height.
        tab_size: Spaces from one tab stop to the next.
        direction: Of each paragraph; auto goes by its letters.
        width: Wrap lines, or columns, to this length.
        balance: Even out the lengths of wrapped lines.
        hyphenate: Let wrapping divide words, by `language`.
        max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
        fit: Shrink the text until its block fits this.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
    """

def letters(
    text: Artwork,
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
    ink_width: float | None = None,
    ink_height: float | None = None,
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
    max_lines: int | None = None,
    fit: tuple[float, float] | None = None,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "error",
    markup: bool | None = False,
    depth: float | None = None,
    bevel: Bevel | float | None = None,
    bevel_thickness: float | None = None,
    bevel_segments: int | None = 3,
    bevel_profile: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
    | Sequence[tuple[float, float]]
    | None = "round",
    inflate: float | None = None,
    tube: float | None = None,
    layers: Sequence[tuple[float, _ColorLike] | tuple[float, _ColorLike, float]] | str | None = ...,
    oblique: tuple[float, float] | None = None,
    back_face: bool | None = True,
    quality: int | None = 32,
    tolerance: float | None = None,
    flat_walls: bool | None = False,
    color: _ColorLike | None = None,
    materials: Literal["color", "role", "cluster"] | None = "color",
    units: Literal["mm", "cm", "m", "in"] | None = None,
    along: Arc | Path | Cylinder | Sphere | None = None,
    manner: Literal["bent", "rigid"] | None = "bent",
    arc: float | None = None,
    arc_side: Literal["top", "bottom"] | None = "top",
    arc_angle: float | None = None,
    arc_span: float | None = None,
    path: _FilePath | ArrayLike | None = None,
    path_offset: float | None = 0.0,
    path_align: Literal["start", "center", "end"] | None = None,
    path_closed: bool | None = None,
    cylinder: float | None = None,
    cylinder_inside: bool | None = False,
    sphere: float | None = None,
    material: Material | _ColorLike | None = None,
    cap_material: Material | _ColorLike | None = None,
    bevel_material: Material | _ColorLike | None = None,
    wall_material: Material | _ColorLike | None = None,
    letter_materials: Sequence[Material | _ColorLike] | str | None = None,
    metal: float | None = None,
    roughness: float | None = None,
    opacity: float | None = None,
    emission: float | None = None,
    rim_light: float | None = None,
    gradient: Sequence[_ColorLike] | str | None = None,
    gradient_angle: float | None = 270.0,
    texture: _FilePath | bytes | Picture | ArrayLike | None = None,
) -> Scene:
    """Return the text as a mesh for each distinct glyph, centred on itself, and their placements.

    >>> gc.letters("Hello", size=20, bevel=0.4).save("letters.glb")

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
        ink_width: Scale the text, up or down, until its ink is this wide.
        ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
        anchor: The point of the block that lies at the origin.
        align: How lines sit in the block.
        line_spacing: A multiple of the font's line height.
        tab_size: Spaces from one tab stop to the next.
        direction: Of each paragraph; auto goes by its letters.
        width: Wrap lines, or columns, to this length.
        balance: Even out the lengths of wrapped lines.
        hyphenate: Let wrapping divide words, by `language`.
        max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
        fit: Shrink the text until its block fits this.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
        depth: Along Z, centred on zero. 0 gives the front face alone.
        bevel: The bevel's width, inward from the outline.
        bevel_thickness: The bevel's height along Z, at most half the depth.
        bevel_segments: Facets to a quarter turn of the bevel, or its steps.
        bevel_profile: The bevel's section, by name or as points. A chisel rises to the ridge of every stem.
        inflate: Swell the letters like balloons. At 1 a stem's section is a circle.
        tube: Make round tubes of this diameter along the strokes, as for neon.
        layers: An outline behind the letters. Give it again for the next one out.
        oblique: How far the back is moved from the front, for a long shadow.
        back_face: Close the back. Without it the mesh is lighter, but only for screens.
        quality: Points to a full turn of curve. Left out, large letters get more.
        tolerance: The farthest that a facet may lie from the true curve, with as few facets as that allows.
        flat_walls: Shade each facet of the walls flat.
        color: The colour, kept in every format but STL and DXF.
        materials: What gets a named material of its own, to restyle in another program.
        units: The unit of your lengths. It makes a GLB true to scale, in metres; other files are in mm.
        along: The curve that the text follows.
        manner: Outlines follow the curve, or letters keep their shape.
        arc: Set the text on a circle of this radius.
        arc_side: On top letters point outward; at the bottom, inward.
        arc_angle: Degrees anticlockwise from +X to the text's middle.
        arc_span: Space the letters out over this many degrees; 360 is a ring.
        path: Set the text along a path.
        path_offset: A length by which the text moves along the path.
        path_align: Where on the path the text sits, or its anchor if it has one.
        path_closed: Join the path's end to its start.
        cylinder: Wrap the text round a cylinder of this radius.
        cylinder_inside: Face the cylinder's axis, as in a finger ring.
        sphere: Wrap the text round a sphere of this radius.
        material: What the letters are made of: a colour of plastic, or gold, chrome, silver, copper, brass, bronze, rose-gold, platinum, steel, aluminium, titanium, nickel, pewter, iron, gunmetal, brushed-steel, foil, plastic, gloss, stone, glass, neon.
        cap_material: For the front and the back.
        bevel_material: For the bevel.
        wall_material: For the walls.
        letter_materials: For one letter after another, over and over.
        metal: 1 for a metal.
        roughness: 0 for a mirror.
        opacity: 0 for nothing at all.
        emission: How brightly it glows.
        rim_light: Light on faces that are seen edge on.
        gradient: Colours that blend across the text.
        gradient_angle: Degrees; 0 runs to the right, and 270 down.
        texture: A picture to stretch across the text.
    """

def lightbox(
    text: Artwork,
    *,
    compact: bool | None = False,
    depth: float | None = 30.0,
    wall: float | None = None,
    clearance: float | None = 0.2,
    floor_thickness: float | None = 1.2,
    face_thickness: float | None = 1.0,
    cable_hole: float | None = None,
    strip: float | None = 8.0,
    color: _ColorLike | None = ...,
    face_color: _ColorLike | None = ...,
    slicer: Literal["prusa", "bambu"] | None = "prusa",
    nozzle: float | None = 0.4,
    font: Font | _FilePath | None = "Montserrat ExtraBold",
    font_index: int | None = 0,
    weight: float | None = None,
    italic: bool | None = None,
    instance: str | None = None,
    variations: Mapping[str, float] | None = ...,
    size: float | None = 150,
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
    ink_width: float | None = None,
    ink_height: float | None = None,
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
    align: Literal["start", "end", "left", "center", "right", "justify"] | None = "center",
    line_spacing: float | None = 1.0,
    tab_size: float | None = 4.0,
    direction: Literal["auto", "ltr", "rtl", "ttb"] | None = "auto",
    width: float | None = None,
    balance: bool | None = False,
    hyphenate: bool | None = False,
    max_lines: int | None = None,
    fit: tuple[float, float] | None = None,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "error",
    markup: bool | None = False,
    quality: int | None = 32,
    tolerance: float | None = None,
    laser: bool | None = None,
    kerf: float | None = 0.0,
) -> Lightbox:
    """Make channel letters: hollow boxes for LED strips, with faces that press in.

    They lie on z = 0, in millimetres. NAME.stl gets the boxes, and NAME-face.stl the faces.
    NAME.svg is a full-size template for mounting, and NAME-face.svg has the faces for a laser.

    >>> gc.lightbox("Bar", depth=35).save("bar.stl")

    examples:
      glyphcast lightbox "OPEN" -o open.stl
      glyphcast lightbox "OPEN" --face-thickness 3 --kerf 0.15 -o open.svg
      glyphcast lightbox --image logo.svg --size 200 --depth 40 -o logo.3mf

    Args:
        compact: Make a GLB as small as three.js and model-viewer can load.
        depth: From the back of a box to its face's front.
        wall: Its thickness. At the top it steps to a rim, which leaves a ledge for the face.
        clearance: The gap between a face and its rim, on each side.
        floor_thickness: Of the back of a box.
        face_thickness: Of a printed face, or of the sheet that it is cut from.
        cable_hole: The diameter of the hole in each channel's floor, or 0 for none.
        strip: The width of the LED strip.
        color: Of the boxes.
        face_color: Of the faces.
        slicer: The layout of a 3MF's parts: prusa serves most slicers, and bambu is Bambu Studio's own.
        nozzle: Thinner strokes, gaps, bridges and walls are reported.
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
        ink_width: Scale the text, up or down, until its ink is this wide.
        ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
        anchor: The point of the block that lies at the origin.
        align: How lines sit in the block.
        line_spacing: A multiple of the font's line height.
        tab_size: Spaces from one tab stop to the next.
        direction: Of each paragraph; auto goes by its letters.
        width: Wrap lines, or columns, to this length.
        balance: Even out the lengths of wrapped lines.
        hyphenate: Let wrapping divide words, by `language`.
        max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
        fit: Shrink the text until its block fits this.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
        quality: Points to a full turn of curve. Left out, large letters get more.
        tolerance: The farthest that a facet may lie from the true curve, with as few facets as that allows.
        laser: Write an SVG of cut lines and engravings, and not of coloured fills.
        kerf: The width that the beam removes. SVG and DXF cuts allow for it.
    """

def logo(
    *,
    compact: bool | None = False,
    top: Artwork | None = "",
    bottom: Artwork | None = "",
    center: _FilePath | bytes | Picture | ArrayLike | None = None,
    center_style: Literal["auto", "trace", "relief"] | None = "auto",
    ring_image: _FilePath | bytes | Picture | ArrayLike | None = None,
    key: _ColorLike | None = ...,
    diameter: float | None = 60.0,
    ring_width: float | None = None,
    rim: float | None = None,
    separator: Literal["dot", "star", "diamond", "none"] | None = "dot",
    manner: Literal["bent", "rigid"] | None = "bent",
    color: _ColorLike | None = ...,
    ring_color: _ColorLike | None = None,
    center_color: _ColorLike | None = None,
    background: _ColorLike | None = ...,
    pixels: tuple[float, float] | None = ...,
    thickness: float | None = 2.0,
    height: float | None = 0.8,
    slicer: Literal["prusa", "bambu"] | None = "prusa",
    nozzle: float | None = 0.4,
    font: Font | _FilePath | None = None,
    font_index: int | None = 0,
    weight: float | None = None,
    italic: bool | None = None,
    instance: str | None = None,
    variations: Mapping[str, float] | None = ...,
    size: float | None = None,
    letter_spacing: float | None = 0.06,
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
    ink_width: float | None = None,
    ink_height: float | None = None,
    align: Literal["start", "end", "left", "center", "right", "justify"] | None = "center",
    line_spacing: float | None = 1.0,
    tab_size: float | None = 4.0,
    direction: Literal["auto", "ltr", "rtl", "ttb"] | None = "auto",
    max_lines: int | None = None,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "error",
    markup: bool | None = False,
    bevel: Bevel | float | None = None,
    bevel_thickness: float | None = None,
    bevel_segments: int | None = 3,
    bevel_profile: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
    | Sequence[tuple[float, float]]
    | None = "round",
    quality: int | None = 32,
    tolerance: float | None = None,
    flat_walls: bool | None = False,
    laser: bool | None = None,
    centerline: bool | None = False,
    kerf: float | None = 0.0,
) -> Logo:
    """Make a ring logo: a picture, outlines, or a solid badge.

    Text runs round a ring, with a picture in its centre. Lengths are millimetres.

    >>> gc.logo(top="NORTH STAR", bottom="EST. 1921").save("seal.png")

    examples:
      glyphcast logo --top "NORTH STAR" --bottom "EST. 1921" --center ship.jpg -o seal.png
      glyphcast logo --top "CHESS CLUB" --bottom "CHAMPION" --separator star -o badge.stl
      glyphcast logo --ring-image motto.png --pixels 2048x2048 -o ring.png

    Args:
        compact: Make a GLB as small as three.js and model-viewer can load.
        top: Text round the top of the ring.
        bottom: Text round the bottom, upright.
        center: A picture or an SVG for the centre disc.
        center_style: How a solid shows that picture; auto traces it if it has a background to leave out.
        ring_image: A picture of text to wrap round the ring instead.
        key: The background to leave out of a picture with no alpha, or none.
        diameter: In millimetres.
        ring_width: With its rims.
        rim: The width of the lines that edge the ring.
        separator: The mark between the top and bottom texts.
        manner: Outlines follow the ring, or letters keep their shape.
        color: Of the text, rims and separators.
        ring_color: Of the ring.
        center_color: Of the centre disc.
        background: Round the logo, in a PNG or an SVG.
        pixels: The size of a PNG.
        thickness: Of a solid badge's plate.
        height: Of what stands on the plate.
        slicer: The layout of a 3MF's parts: prusa serves most slicers, and bambu is Bambu Studio's own.
        nozzle: Thinner strokes, gaps, bridges and walls are reported.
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
        ink_width: Scale the text, up or down, until its ink is this wide.
        ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
        align: How lines sit in the block.
        line_spacing: A multiple of the font's line height.
        tab_size: Spaces from one tab stop to the next.
        direction: Of each paragraph; auto goes by its letters.
        max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
        bevel: The bevel's width, inward from the outline.
        bevel_thickness: The bevel's height along Z, at most half the depth.
        bevel_segments: Facets to a quarter turn of the bevel, or its steps.
        bevel_profile: The bevel's section, by name or as points. A chisel rises to the ridge of every stem.
        quality: Points to a full turn of curve. Left out, large letters get more.
        tolerance: The farthest that a facet may lie from the true curve, with as few facets as that allows.
        flat_walls: Shade each facet of the walls flat.
        laser: Write an SVG of cut lines and engravings, and not of coloured fills.
        centerline: In SVG and DXF, draw single lines along the strokes.
        kerf: The width that the beam removes. SVG and DXF cuts allow for it.
    """

def nameplate(
    text: Artwork,
    *,
    compact: bool | None = False,
    thickness: float | None = None,
    base_height: float | None = 4.0,
    base_depth: float | None = None,
    margin: float | None = 4.0,
    bridge: float | None = 1.6,
    base_color: _ColorLike | None = ...,
    slicer: Literal["prusa", "bambu"] | None = "prusa",
    nozzle: float | None = 0.4,
    font: Font | _FilePath | None = "Montserrat Bold",
    font_index: int | None = 0,
    weight: float | None = None,
    italic: bool | None = None,
    instance: str | None = None,
    variations: Mapping[str, float] | None = ...,
    size: float | None = 36,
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
    ink_width: float | None = None,
    ink_height: float | None = None,
    align: Literal["start", "end", "left", "center", "right", "justify"] | None = "center",
    line_spacing: float | None = 1.0,
    tab_size: float | None = 4.0,
    direction: Literal["auto", "ltr", "rtl", "ttb"] | None = "auto",
    width: float | None = None,
    balance: bool | None = False,
    hyphenate: bool | None = False,
    max_lines: int | None = None,
    fit: tuple[float, float] | None = None,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "error",
    markup: bool | None = False,
    bevel: Bevel | float | None = None,
    bevel_thickness: float | None = None,
    bevel_segments: int | None = 3,
    bevel_profile: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
    | Sequence[tuple[float, float]]
    | None = "round",
    quality: int | None = 32,
    tolerance: float | None = None,
    flat_walls: bool | None = False,
    color: _ColorLike | None = "white",
) -> Nameplate:
    """Make a name that stands on a desk.

    It lies on its back on z = 0, with its base toward -Y, and prints with no support.

    >>> gc.nameplate("Peggy", color="gold").save("peggy.3mf")

    examples:
      glyphcast nameplate "Peggy" -o peggy.3mf
      glyphcast nameplate "Dr. Jill Ng" --font Pacifico --color gold --base-color black -o jill.3mf

    Args:
        compact: Make a GLB as small as three.js and model-viewer can load.
        thickness: Of the letters, from back to front.
        base_height: Of the base, as it stands.
        base_depth: Of the base, from back to front.
        margin: How far the base passes each end.
        bridge: The width of what holds dots on.
        base_color: Of the base.
        slicer: The layout of a 3MF's parts: prusa serves most slicers, and bambu is Bambu Studio's own.
        nozzle: Thinner strokes, gaps, bridges and walls are reported.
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
        ink_width: Scale the text, up or down, until its ink is this wide.
        ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
        align: How lines sit in the block.
        line_spacing: A multiple of the font's line height.
        tab_size: Spaces from one tab stop to the next.
        direction: Of each paragraph; auto goes by its letters.
        width: Wrap lines, or columns, to this length.
        balance: Even out the lengths of wrapped lines.
        hyphenate: Let wrapping divide words, by `language`.
        max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
        fit: Shrink the text until its block fits this.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
        bevel: The bevel's width, inward from the outline.
        bevel_thickness: The bevel's height along Z, at most half the depth.
        bevel_segments: Facets to a quarter turn of the bevel, or its steps.
        bevel_profile: The bevel's section, by name or as points. A chisel rises to the ridge of every stem.
        quality: Points to a full turn of curve. Left out, large letters get more.
        tolerance: The farthest that a facet may lie from the true curve, with as few facets as that allows.
        flat_walls: Shade each facet of the walls flat.
        color: The colour, kept in every format but STL and DXF.
    """

def outline(
    text: Artwork,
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
    ink_width: float | None = None,
    ink_height: float | None = None,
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
    max_lines: int | None = None,
    fit: tuple[float, float] | None = None,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "error",
    markup: bool | None = False,
    depth: float | None = None,
    bevel: Bevel | float | None = None,
    bevel_thickness: float | None = None,
    bevel_segments: int | None = 3,
    bevel_profile: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
    | Sequence[tuple[float, float]]
    | None = "round",
    inflate: float | None = None,
    tube: float | None = None,
    layers: Sequence[tuple[float, _ColorLike] | tuple[float, _ColorLike, float]] | str | None = ...,
    oblique: tuple[float, float] | None = None,
    quality: int | None = 32,
    tolerance: float | None = None,
    flat_walls: bool | None = False,
    color: _ColorLike | None = None,
    materials: Literal["color", "role", "cluster"] | None = "color",
    units: Literal["mm", "cm", "m", "in"] | None = None,
    along: Arc | Path | Cylinder | Sphere | None = None,
    manner: Literal["bent", "rigid"] | None = "bent",
    arc: float | None = None,
    arc_side: Literal["top", "bottom"] | None = "top",
    arc_angle: float | None = None,
    arc_span: float | None = None,
    path: _FilePath | ArrayLike | None = None,
    path_offset: float | None = 0.0,
    path_align: Literal["start", "center", "end"] | None = None,
    path_closed: bool | None = None,
    cylinder: float | None = None,
    cylinder_inside: bool | None = False,
    sphere: float | None = None,
    material: Material | _ColorLike | None = None,
    cap_material: Material | _ColorLike | None = None,
    bevel_material: Material | _ColorLike | None = None,
    wall_material: Material | _ColorLike | None = None,
    letter_materials: Sequence[Material | _ColorLike] | str | None = None,
    metal: float | None = None,
    roughness: float | None = None,
    opacity: float | None = None,
    emission: float | None = None,
    rim_light: float | None = None,
    gradient: Sequence[_ColorLike] | str | None = None,
    gradient_angle: float | None = 270.0,
    texture: _FilePath | bytes | Picture | ArrayLike | None = None,
) -> Shape:
    """Return the text's silhouette as a Shape, with overlaps merged.

    >>> gc.outline("Hello", size=20).offset(2).save("hello.svg")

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
        ink_width: Scale the text, up or down, until its ink is this wide.
        ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
        anchor: The point of the block that lies at the origin.
        align: How lines sit in the block.
        line_spacing: A multiple of the font's line height.
        tab_size: Spaces from one tab stop to the next.
        direction: Of each paragraph; auto goes by its letters.
        width: Wrap lines, or columns, to this length.
        balance: Even out the lengths of wrapped lines.
        hyphenate: Let wrapping divide words, by `language`.
        max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
        fit: Shrink the text until its block fits this.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
        depth: Along Z, centred on zero. 0 gives the front face alone.
        bevel: The bevel's width, inward from the outline.
        bevel_thickness: The bevel's height along Z, at most half the depth.
        bevel_segments: Facets to a quarter turn of the bevel, or its steps.
        bevel_profile: The bevel's section, by name or as points. A chisel rises to the ridge of every stem.
        inflate: Swell the letters like balloons. At 1 a stem's section is a circle.
        tube: Make round tubes of this diameter along the strokes, as for neon.
        layers: An outline behind the letters. Give it again for the next one out.
        oblique: How far the back is moved from the front, for a long shadow.
        quality: Points to a full turn of curve. Left out, large letters get more.
        tolerance: The farthest that a facet may lie from the true curve, with as few facets as that allows.
        flat_walls: Shade each facet of the walls flat.
        color: The colour, kept in every format but STL and DXF.
        materials: What gets a named material of its own, to restyle in another program.
        units: The unit of your lengths. It makes a GLB true to scale, in metres; other files are in mm.
        along: The curve that the text follows.
        manner: Outlines follow the curve, or letters keep their shape.
        arc: Set the text on a circle of this radius.
        arc_side: On top letters point outward; at the bottom, inward.
        arc_angle: Degrees anticlockwise from +X to the text's middle.
        arc_span: Space the letters out over this many degrees; 360 is a ring.
        path: Set the text along a path.
        path_offset: A length by which the text moves along the path.
        path_align: Where on the path the text sits, or its anchor if it has one.
        path_closed: Join the path's end to its start.
        cylinder: Wrap the text round a cylinder of this radius.
        cylinder_inside: Face the cylinder's axis, as in a finger ring.
        sphere: Wrap the text round a sphere of this radius.
        material: What the letters are made of: a colour of plastic, or gold, chrome, silver, copper, brass, bronze, rose-gold, platinum, steel, aluminium, titanium, nickel, pewter, iron, gunmetal, brushed-steel, foil, plastic, gloss, stone, glass, neon.
        cap_material: For the front and the back.
        bevel_material: For the bevel.
        wall_material: For the walls.
        letter_materials: For one letter after another, over and over.
        metal: 1 for a metal.
        roughness: 0 for a mirror.
        opacity: 0 for nothing at all.
        emission: How brightly it glows.
        rim_light: Light on faces that are seen edge on.
        gradient: Colours that blend across the text.
        gradient_angle: Degrees; 0 runs to the right, and 270 down.
        texture: A picture to stretch across the text.
    """

def pendant(
    text: Artwork,
    *,
    compact: bool | None = False,
    loops: int | None = 2,
    hole: float | None = 2.2,
    hole_wall: float | None = 1.0,
    thickness: float | None = 2.0,
    bridge: float | None = 1.0,
    slicer: Literal["prusa", "bambu"] | None = "prusa",
    nozzle: float | None = 0.4,
    font: Font | _FilePath | None = "Pacifico",
    font_index: int | None = 0,
    weight: float | None = None,
    italic: bool | None = None,
    instance: str | None = None,
    variations: Mapping[str, float] | None = ...,
    size: float | None = 20,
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
    ink_width: float | None = None,
    ink_height: float | None = None,
    align: Literal["start", "end", "left", "center", "right", "justify"] | None = "center",
    line_spacing: float | None = 1.0,
    direction: Literal["auto", "ltr", "rtl", "ttb"] | None = "auto",
    width: float | None = None,
    balance: bool | None = False,
    hyphenate: bool | None = False,
    max_lines: int | None = None,
    fit: tuple[float, float] | None = None,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "error",
    markup: bool | None = False,
    bevel: Bevel | float | None = None,
    bevel_thickness: float | None = None,
    bevel_segments: int | None = 3,
    bevel_profile: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
    | Sequence[tuple[float, float]]
    | None = "round",
    quality: int | None = 32,
    tolerance: float | None = None,
    flat_walls: bool | None = False,
    color: _ColorLike | None = "gold",
    laser: bool | None = None,
    kerf: float | None = 0.0,
) -> Pendant:
    """Make a name for a chain, to print or to cut with a laser.

    It lies on z = 0. It hangs level, and its weight keeps it from flipping.

    >>> gc.pendant("Olivia").save("olivia.stl")

    examples:
      glyphcast pendant "Olivia" -o olivia.stl
      glyphcast pendant "Noah" --loops 1 --hole 3 --kerf 0.1 -o noah.svg

    Args:
        compact: Make a GLB as small as three.js and model-viewer can load.
        loops: 2 at the upper corners, or 1 above the centre of mass.
        hole: The diameter of the hole in a loop.
        hole_wall: The material round that hole.
        thickness: Of the whole pendant.
        bridge: The least width of each joint.
        slicer: The layout of a 3MF's parts: prusa serves most slicers, and bambu is Bambu Studio's own.
        nozzle: Thinner strokes, gaps, bridges and walls are reported.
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
        ink_width: Scale the text, up or down, until its ink is this wide.
        ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
        align: How lines sit in the block.
        line_spacing: A multiple of the font's line height.
        direction: Of each paragraph; auto goes by its letters.
        width: Wrap lines, or columns, to this length.
        balance: Even out the lengths of wrapped lines.
        hyphenate: Let wrapping divide words, by `language`.
        max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
        fit: Shrink the text until its block fits this.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
        bevel: The bevel's width, inward from the outline.
        bevel_thickness: The bevel's height along Z, at most half the depth.
        bevel_segments: Facets to a quarter turn of the bevel, or its steps.
        bevel_profile: The bevel's section, by name or as points. A chisel rises to the ridge of every stem.
        quality: Points to a full turn of curve. Left out, large letters get more.
        tolerance: The farthest that a facet may lie from the true curve, with as few facets as that allows.
        flat_walls: Shade each facet of the walls flat.
        color: The colour, kept in every format but STL and DXF.
        laser: Write an SVG of cut lines and engravings, and not of coloured fills.
        kerf: The width that the beam removes. SVG and DXF cuts allow for it.
    """

def rasterize(
    text: Text | Layout,
    *,
    color: _ColorLike | None = ...,
    background: _ColorLike | None = ...,
    padding: int | None = 0,
    font: Font | _FilePath | None = None,
    font_index: int | None = 0,
    weight: float | None = None,
    italic: bool | None = None,
    instance: str | None = None,
    variations: Mapping[str, float] | None = ...,
    size: float | None = 16.0,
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
    ink_width: float | None = None,
    ink_height: float | None = None,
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
    max_lines: int | None = None,
    fit: tuple[float, float] | None = None,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "box",
    markup: bool | None = False,
) -> Raster:
    """Draw the text's block, and any ink outside it, antialiased. Lengths are in pixels.

    Args:
        color: Of the letters that have none of their own.
        background: Of the whole picture. A span may have its own.
        padding: Pixels added on every side.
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
        ink_width: Scale the text, up or down, until its ink is this wide.
        ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
        anchor: The point of the block that lies at the origin.
        align: How lines sit in the block.
        line_spacing: A multiple of the font's line height.
        tab_size: Spaces from one tab stop to the next.
        direction: Of each paragraph; auto goes by its letters.
        width: Wrap lines, or columns, to this length.
        balance: Even out the lengths of wrapped lines.
        hyphenate: Let wrapping divide words, by `language`.
        max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
        fit: Shrink the text until its block fits this.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
    """

def render(
    subject: Any = None,
    *,
    design: _FilePath | None = None,
    look: Literal["gold", "chrome", "balloon", "neon", "retro", "glass", "candy", "stone"]
    | None = None,
    pixels: tuple[float, float] | None = ...,
    mode: Literal["mesh", "lines", "bitmap", "msdf", "vector", "texture"] | None = "mesh",
    background: _ColorLike | None = ...,
    background_gradient: Sequence[_ColorLike] | str | None = None,
    background_image: _FilePath | None = None,
    raytrace: bool | None = False,
    samples: int | None = 32,
    compact: bool | None = False,
    camera: Camera | str | None = "perspective",
    yaw: float | None = None,
    pitch: float | None = None,
    fov: float | None = 24.0,
    zoom: float | None = 1.0,
    floor: Literal["under", "behind", "wall", "mirror", "none"] | None = None,
    environment: _FilePath | None = None,
    ambient: float | None = 1.0,
    lights: Sequence[Light | str] | str | None = None,
    material: Material | _ColorLike | None = None,
    cap_material: Material | _ColorLike | None = None,
    bevel_material: Material | _ColorLike | None = None,
    wall_material: Material | _ColorLike | None = None,
    letter_materials: Sequence[Material | _ColorLike] | str | None = None,
    metal: float | None = None,
    roughness: float | None = None,
    opacity: float | None = None,
    emission: float | None = None,
    rim_light: float | None = None,
    gradient: Sequence[_ColorLike] | str | None = None,
    gradient_angle: float | None = 270.0,
    texture: _FilePath | bytes | Picture | ArrayLike | None = None,
    animate: Literal[
        "spin", "wave", "dissolve", "typewriter", "drop", "rise", "fade", "pop", "flip", "write"
    ]
    | Callable[[int, float], ArrayLike | None]
    | None = None,
    to_variation: Mapping[str, float] | None = ...,
    by: Literal["letter", "word", "line", "all"] | None = None,
    order: Literal["forward", "backward", "center", "random"] | None = None,
    stagger: float | None = None,
    easing: str | None = None,
    hold: float | None = None,
    out: Literal["spin", "dissolve", "typewriter", "drop", "rise", "fade", "pop", "flip", "write"]
    | None = None,
    duration: float | None = None,
    fps: float | None = 25.0,
    still: bool | None = False,
    seed: int | None = 0,
    collider: Literal["hull", "box", "pieces", "mesh"] | None = "hull",
    body: Literal["letter", "word"] | None = "letter",
    model: _FilePath | None = None,
    image: _FilePath | None = None,
    key: _ColorLike | None = ...,
    trace_colors: int | None = None,
    letters: bool | None = False,
    kit: bool | None = None,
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
    ink_width: float | None = None,
    ink_height: float | None = None,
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
    align: Literal["start", "end", "left", "center", "right", "justify"] | None = None,
    line_spacing: float | None = 1.0,
    tab_size: float | None = 4.0,
    direction: Literal["auto", "ltr", "rtl", "ttb"] | None = "auto",
    width: float | None = None,
    balance: bool | None = False,
    hyphenate: bool | None = False,
    max_lines: int | None = None,
    fit: tuple[float, float] | None = None,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "error",
    markup: bool | None = False,
    depth: float | None = None,
    bevel: Bevel | float | None = None,
    bevel_thickness: float | None = None,
    bevel_segments: int | None = 3,
    bevel_profile: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
    | Sequence[tuple[float, float]]
    | None = "round",
    inflate: float | None = None,
    tube: float | None = None,
    layers: Sequence[tuple[float, _ColorLike] | tuple[float, _ColorLike, float]] | str | None = ...,
    oblique: tuple[float, float] | None = None,
    back_face: bool | None = True,
    quality: int | None = 32,
    tolerance: float | None = None,
    flat_walls: bool | None = False,
    color: _ColorLike | None = None,
    materials: Literal["color", "role", "cluster"] | None = "color",
    units: Literal["mm", "cm", "m", "in"] | None = None,
    along: Arc | Path | Cylinder | Sphere | None = None,
    manner: Literal["bent", "rigid"] | None = "bent",
    arc: float | None = None,
    arc_side: Literal["top", "bottom"] | None = "top",
    arc_angle: float | None = None,
    arc_span: float | None = None,
    path: _FilePath | ArrayLike | None = None,
    path_offset: float | None = 0.0,
    path_align: Literal["start", "center", "end"] | None = None,
    path_closed: bool | None = None,
    cylinder: float | None = None,
    cylinder_inside: bool | None = False,
    sphere: float | None = None,
    outline: float | None = 0.0,
    outline_color: _ColorLike | None = ...,
    glow: float | None = 0.0,
    glow_color: _ColorLike | None = ...,
    shadow: tuple[float, float] | None = None,
    shadow_blur: float | None = 0.0,
    shadow_color: _ColorLike | None = ...,
    cutout: _FilePath | bytes | Picture | ArrayLike | None = None,
    cutout_shape: Literal["plane", "ring", "arch", "sphere"] | None = "plane",
) -> Rendering:
    """Make a picture or a film.

    The subject is text, a Layout, a Shape, a Mesh, a Scene, a piece such as a sign, or a Design.

    examples:
      glyphcast render "Party" --look balloon -o party.png
      glyphcast render "Hello" --look gold --animate rise --background none -o hello.webm
      glyphcast render "OPEN" --material glass --raytrace --background white -o glass.png
      glyphcast render "Falling" --animate drop --pixels 640x360 -o falling.mp4
      glyphcast render --design keychain.toml --animate spin -o keychain.webp

    Args:
        design: Draw what this design file makes, in place of text.
        look: A whole style: defaults for the font, form, material, light and floor.
        pixels: The picture's size.
        mode: Solids, or one of the flat ways to draw, face on.
        background: A colour, or none.
        background_gradient: Colours behind it, from the top down.
        background_image: A picture behind it, cropped to fill.
        raytrace: Trace rays, for true shadows, mirrors and glass.
        samples: The most rays to a pixel.
        compact: Make a GLB as small as three.js and model-viewer can load.
        camera: How it sees the whole subject, or a fixed camera.
        yaw: Degrees by which the camera is to the right.
        pitch: Degrees by which it is above.
        fov: Degrees across the picture's longer side.
        zoom: 1 frames the whole subject.
        floor: Where shadows fall: on a floor that it stands or lies on, a wall, or a glossy floor.
        environment: What lights it from all round, and shows in its reflections.
        ambient: The strength of the light from all round.
        lights: Up to three.
        material: What the letters are made of: a colour of plastic, or gold, chrome, silver, copper, brass, bronze, rose-gold, platinum, steel, aluminium, titanium, nickel, pewter, iron, gunmetal, brushed-steel, foil, plastic, gloss, stone, glass, neon.
        cap_material: For the front and the back.
        bevel_material: For the bevel.
        wall_material: For the walls.
        letter_materials: For one letter after another, over and over.
        metal: 1 for a metal.
        roughness: 0 for a mirror.
        opacity: 0 for nothing at all.
        emission: How brightly it glows.
        rim_light: Light on faces that are seen edge on.
        gradient: Colours that blend across the text.
        gradient_angle: Degrees; 0 runs to the right, and 270 down.
        texture: A picture to stretch across the text.
        animate: The effect of a film. In Python, also a function of a letter's number and the time.
        to_variation: Make a film in which a variable font's axes move to this place.
        by: What moves as one.
        order: Which go first. Forward is the order of reading.
        stagger: Seconds from one letter's, word's or line's start to the next one's.
        easing: How each move speeds up and slows down: a CSS easing, back, bounce or elastic.
        hold: Seconds at rest once all has come in.
        out: The effect with which it leaves.
        duration: Seconds of the whole film.
        fps: Frames a second.
        still: Write a film as one PNG of the finished word, not one for each frame.
        seed: The same seed drops, shuffles and ray-traces the same way.
        collider: A convex hull a glyph, a box, convex pieces that keep holes open, or the mesh itself.
        body: What moves as one.
        model: A model to show beside it, as it is placed, or alone.
        image: Trace a picture in place of text, `size` high.
        key: The background to leave out of a picture with no alpha, or none.
        trace_colors: Trace the picture in at most this many of its colours.
        letters: Keep letters apart, which is quicker for long text.
        kit: Give a page a model a character, and a box to type in.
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
        ink_width: Scale the text, up or down, until its ink is this wide.
        ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
        anchor: The point of the block that lies at the origin.
        align: How lines sit in the block.
        line_spacing: A multiple of the font's line height.
        tab_size: Spaces from one tab stop to the next.
        direction: Of each paragraph; auto goes by its letters.
        width: Wrap lines, or columns, to this length.
        balance: Even out the lengths of wrapped lines.
        hyphenate: Let wrapping divide words, by `language`.
        max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
        fit: Shrink the text until its block fits this.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
        depth: Along Z, centred on zero. 0 gives the front face alone.
        bevel: The bevel's width, inward from the outline.
        bevel_thickness: The bevel's height along Z, at most half the depth.
        bevel_segments: Facets to a quarter turn of the bevel, or its steps.
        bevel_profile: The bevel's section, by name or as points. A chisel rises to the ridge of every stem.
        inflate: Swell the letters like balloons. At 1 a stem's section is a circle.
        tube: Make round tubes of this diameter along the strokes, as for neon.
        layers: An outline behind the letters. Give it again for the next one out.
        oblique: How far the back is moved from the front, for a long shadow.
        back_face: Close the back. Without it the mesh is lighter, but only for screens.
        quality: Points to a full turn of curve. Left out, large letters get more.
        tolerance: The farthest that a facet may lie from the true curve, with as few facets as that allows.
        flat_walls: Shade each facet of the walls flat.
        color: The colour, kept in every format but STL and DXF.
        materials: What gets a named material of its own, to restyle in another program.
        units: The unit of your lengths. It makes a GLB true to scale, in metres; other files are in mm.
        along: The curve that the text follows.
        manner: Outlines follow the curve, or letters keep their shape.
        arc: Set the text on a circle of this radius.
        arc_side: On top letters point outward; at the bottom, inward.
        arc_angle: Degrees anticlockwise from +X to the text's middle.
        arc_span: Space the letters out over this many degrees; 360 is a ring.
        path: Set the text along a path.
        path_offset: A length by which the text moves along the path.
        path_align: Where on the path the text sits, or its anchor if it has one.
        path_closed: Join the path's end to its start.
        cylinder: Wrap the text round a cylinder of this radius.
        cylinder_inside: Face the cylinder's axis, as in a finger ring.
        sphere: Wrap the text round a sphere of this radius.
        outline: The width of a line round the letters.
        outline_color: The outline's colour.
        glow: How far a glow reaches beyond that.
        glow_color: The glow's colour.
        shadow: How far a shadow is moved, Y up.
        shadow_blur: How far its edge spreads.
        shadow_color: The shadow's colour.
        cutout: Draw a picture of text as an object, in place of text.
        cutout_shape: What that picture lies on.
    """

def sign(
    text: Artwork,
    *,
    compact: bool | None = False,
    layers: Sequence[tuple[float, _ColorLike] | tuple[float, _ColorLike, float]] | str | None = ...,
    plate: Literal[
        "contour",
        "rectangle",
        "rounded",
        "circle",
        "heart",
        "star",
        "bone",
        "hexagon",
        "ring",
        "none",
    ]
    | Shape
    | _FilePath
    | None = "contour",
    style: Literal["raised", "engraved", "inlay", "stencil"] | None = "raised",
    margin: float | None = 3.0,
    thickness: float | None = None,
    height: float | None = None,
    plate_width: float | None = None,
    plate_height: float | None = None,
    rim: float | None = 0.0,
    v_cut: bool | None = False,
    mirror: bool | None = False,
    bridge: float | None = 1.2,
    hole: float | None = 0.0,
    hole_side: Literal["left", "right", "top"] | None = None,
    hole_at: tuple[float, float] | None = None,
    screw_holes: float | None = 0.0,
    hole_wall: float | None = 2.0,
    magnet: tuple[float, float] | None = None,
    magnets: int | None = 2,
    text_at: tuple[float, float] | None = None,
    arc: float | None = None,
    arc_side: Literal["top", "bottom"] | None = "top",
    icon: Shape | _FilePath | None = None,
    icon_size: float | None = None,
    icon_side: Literal["left", "right", "top"] | None = "right",
    icon_at: tuple[float, float] | None = None,
    back: Artwork | None = None,
    back_style: Literal["sunk", "inlaid"] | None = "sunk",
    braille: bool | None = False,
    color: _ColorLike | None = ...,
    plate_color: _ColorLike | None = ...,
    parts: bool | None = False,
    slicer: Literal["prusa", "bambu"] | None = "prusa",
    nozzle: float | None = 0.4,
    font: Font | _FilePath | None = None,
    font_index: int | None = 0,
    weight: float | None = None,
    italic: bool | None = None,
    instance: str | None = None,
    variations: Mapping[str, float] | None = ...,
    size: float | None = 14,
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
    ink_width: float | None = None,
    ink_height: float | None = None,
    align: Literal["start", "end", "left", "center", "right", "justify"] | None = "center",
    line_spacing: float | None = 1.0,
    tab_size: float | None = 4.0,
    direction: Literal["auto", "ltr", "rtl", "ttb"] | None = "auto",
    width: float | None = None,
    balance: bool | None = False,
    hyphenate: bool | None = False,
    max_lines: int | None = None,
    fit: tuple[float, float] | None = None,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "error",
    markup: bool | None = False,
    bevel: Bevel | float | None = None,
    bevel_thickness: float | None = None,
    bevel_segments: int | None = 3,
    bevel_profile: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
    | Sequence[tuple[float, float]]
    | None = "round",
    quality: int | None = 32,
    tolerance: float | None = None,
    flat_walls: bool | None = False,
    laser: bool | None = None,
    centerline: bool | None = False,
    kerf: float | None = 0.0,
) -> Sign:
    """Make a sign, tag, keychain or stencil, ready to print.

    It is one piece, in millimetres, lying on z = 0 with its letters centred on the origin.

    >>> gc.sign("Olivia", hole=4).save("keychain.3mf")

    examples:
      glyphcast sign "Olivia" --font "Dancing Script Bold" --margin 1.5 --hole 4 -o keychain.3mf
      glyphcast sign "Mia" --font Pacifico --layer 1.2:gold --hole 4 -o layered.3mf
      glyphcast sign "Rex" --plate bone --hole 4 --back "555 0100" -o dog.3mf
      glyphcast sign "Room 12" --plate rounded --style engraved --v-cut --screw-holes 4 -o door.stl
      glyphcast sign "{name}" --plate rounded --plate-width 70 --save-design tag.toml

    Args:
        compact: Make a GLB as small as three.js and model-viewer can load.
        layers: An outline behind the letters. Give it again for the next one out.
        plate: Its shape. With none, the letters are joined.
        style: How the letters meet the plate.
        margin: From the letters to the plate's edge or rim.
        thickness: Of the plate.
        height: How far letters rise, or are sunk.
        plate_width: Fixes it; the text shrinks if it must.
        plate_height: Fixes it; the text shrinks if it must.
        rim: The width of a border, in the letters' style.
        v_cut: Engrave with sloping sides that meet, as a chisel does.
        mirror: Mirror it, for a stamp or a mould.
        bridge: The width of what joins loose pieces.
        hole: The diameter of a hole for a keyring.
        hole_side: Where that is.
        hole_at: Its centre, from the plate's.
        screw_holes: The diameter of a hole at either end.
        hole_wall: The least material round any hole.
        magnet: Pockets underneath, for these magnets.
        magnets: How many pockets.
        text_at: The text's centre, from the plate's.
        arc: Arch the text, with this radius.
        arc_side: On top it is an arch; at the bottom, a smile.
        icon: A picture's file or an emoji, to add.
        icon_size: Its height.
        icon_side: Its side of the text.
        icon_at: Its centre, from the plate's.
        back: Text on the underside.
        back_style: How that meets the plate.
        braille: Add the text in English Braille, below it.
        color: Of the letters and the rim.
        plate_color: Of the plate.
        parts: As STL, write one file a colour, with the part's name added.
        slicer: The layout of a 3MF's parts: prusa serves most slicers, and bambu is Bambu Studio's own.
        nozzle: Thinner strokes, gaps, bridges and walls are reported.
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
        ink_width: Scale the text, up or down, until its ink is this wide.
        ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
        align: How lines sit in the block.
        line_spacing: A multiple of the font's line height.
        tab_size: Spaces from one tab stop to the next.
        direction: Of each paragraph; auto goes by its letters.
        width: Wrap lines, or columns, to this length.
        balance: Even out the lengths of wrapped lines.
        hyphenate: Let wrapping divide words, by `language`.
        max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
        fit: Shrink the text until its block fits this.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
        bevel: The bevel's width, inward from the outline.
        bevel_thickness: The bevel's height along Z, at most half the depth.
        bevel_segments: Facets to a quarter turn of the bevel, or its steps.
        bevel_profile: The bevel's section, by name or as points. A chisel rises to the ridge of every stem.
        quality: Points to a full turn of curve. Left out, large letters get more.
        tolerance: The farthest that a facet may lie from the true curve, with as few facets as that allows.
        flat_walls: Shade each facet of the walls flat.
        laser: Write an SVG of cut lines and engravings, and not of coloured fills.
        centerline: In SVG and DXF, draw single lines along the strokes.
        kerf: The width that the beam removes. SVG and DXF cuts allow for it.
    """

def topper(
    text: Artwork,
    *,
    compact: bool | None = False,
    sticks: int | None = None,
    stick_length: float | None = 70.0,
    stick_width: float | None = 5.0,
    thickness: float | None = 3.0,
    bridge: float | None = 1.6,
    slicer: Literal["prusa", "bambu"] | None = "prusa",
    nozzle: float | None = 0.4,
    font: Font | _FilePath | None = "Pacifico",
    font_index: int | None = 0,
    weight: float | None = None,
    italic: bool | None = None,
    instance: str | None = None,
    variations: Mapping[str, float] | None = ...,
    size: float | None = 70,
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
    ink_width: float | None = None,
    ink_height: float | None = None,
    align: Literal["start", "end", "left", "center", "right", "justify"] | None = "center",
    line_spacing: float | None = 1.0,
    direction: Literal["auto", "ltr", "rtl", "ttb"] | None = "auto",
    width: float | None = None,
    balance: bool | None = False,
    hyphenate: bool | None = False,
    max_lines: int | None = None,
    fit: tuple[float, float] | None = None,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "error",
    markup: bool | None = False,
    bevel: Bevel | float | None = None,
    bevel_thickness: float | None = None,
    bevel_segments: int | None = 3,
    bevel_profile: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
    | Sequence[tuple[float, float]]
    | None = "round",
    quality: int | None = 32,
    tolerance: float | None = None,
    flat_walls: bool | None = False,
    color: _ColorLike | None = "gold",
    laser: bool | None = None,
    kerf: float | None = 0.0,
) -> Topper:
    """Make a cake topper, to print or to cut with a laser.

    It lies on z = 0, with its sticks toward -Y. With no size, it is up to about 150 mm wide.

    >>> gc.topper("Happy\\nBirthday").save("topper.stl")

    examples:
      glyphcast topper "Mia & Tom" -o topper.stl
      glyphcast topper "Happy\\nBirthday" --font Fredoka --ink-width 120 --kerf 0.15 -o topper.svg
      glyphcast topper "40" --sticks 1 --stick-length 90 -o forty.3mf

    Args:
        compact: Make a GLB as small as three.js and model-viewer can load.
        sticks: How many sticks.
        stick_length: How far they reach below the lowest letter.
        stick_width: Of each stick.
        thickness: Of the whole topper.
        bridge: The least width of each joint.
        slicer: The layout of a 3MF's parts: prusa serves most slicers, and bambu is Bambu Studio's own.
        nozzle: Thinner strokes, gaps, bridges and walls are reported.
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
        ink_width: Scale the text, up or down, until its ink is this wide.
        ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
        align: How lines sit in the block.
        line_spacing: A multiple of the font's line height.
        direction: Of each paragraph; auto goes by its letters.
        width: Wrap lines, or columns, to this length.
        balance: Even out the lengths of wrapped lines.
        hyphenate: Let wrapping divide words, by `language`.
        max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
        fit: Shrink the text until its block fits this.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
        bevel: The bevel's width, inward from the outline.
        bevel_thickness: The bevel's height along Z, at most half the depth.
        bevel_segments: Facets to a quarter turn of the bevel, or its steps.
        bevel_profile: The bevel's section, by name or as points. A chisel rises to the ridge of every stem.
        quality: Points to a full turn of curve. Left out, large letters get more.
        tolerance: The farthest that a facet may lie from the true curve, with as few facets as that allows.
        flat_walls: Shade each facet of the walls flat.
        color: The colour, kept in every format but STL and DXF.
        laser: Write an SVG of cut lines and engravings, and not of coloured fills.
        kerf: The width that the beam removes. SVG and DXF cuts allow for it.
    """

def view(
    text: str = "",
    *,
    mode: Literal["mesh", "lines", "bitmap", "msdf", "vector", "texture"] | None = "mesh",
    background: _ColorLike | None = ...,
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
    ink_width: float | None = None,
    ink_height: float | None = None,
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
    | None = "center",
    align: Literal["start", "end", "left", "center", "right", "justify"] | None = "start",
    line_spacing: float | None = 1.0,
    tab_size: float | None = 4.0,
    direction: Literal["auto", "ltr", "rtl", "ttb"] | None = "auto",
    width: float | None = None,
    balance: bool | None = False,
    hyphenate: bool | None = False,
    max_lines: int | None = None,
    fit: tuple[float, float] | None = None,
    fallback: Sequence[Font | _FilePath] | Font | _FilePath | None = None,
    missing: Literal["error", "box", "skip"] | None = "box",
    markup: bool | None = False,
    depth: float | None = None,
    bevel: Bevel | float | None = None,
    bevel_thickness: float | None = None,
    bevel_segments: int | None = 3,
    bevel_profile: Literal["round", "chamfer", "chisel", "cove", "ogee", "step"]
    | Sequence[tuple[float, float]]
    | None = "round",
    quality: int | None = 32,
    flat_walls: bool | None = False,
    color: _ColorLike | None = "white",
) -> str:
    """Show a text in a window: type, drag to turn it, scroll to zoom, and F1 to F6 for the modes.

    When the window is closed, the text comes back as it was left.

    examples:
      glyphcast view "Hello" --font "Montserrat Black" --bevel 0.02 --color gold
      glyphcast view "مرحبا" --mode vector

    Args:
        mode: How the letters are drawn at first.
        background: Behind the letters.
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
        ink_width: Scale the text, up or down, until its ink is this wide.
        ink_height: Scale the text until its ink is this high. With ink_width, it fits both.
        anchor: The point of the block that lies at the origin.
        align: How lines sit in the block.
        line_spacing: A multiple of the font's line height.
        tab_size: Spaces from one tab stop to the next.
        direction: Of each paragraph; auto goes by its letters.
        width: Wrap lines, or columns, to this length.
        balance: Even out the lengths of wrapped lines.
        hyphenate: Let wrapping divide words, by `language`.
        max_lines: Keep only this many lines, and end with an ellipsis if text is cut.
        fit: Shrink the text until its block fits this.
        fallback: Fonts to try before the installed ones; `none` or () to try no other.
        missing: What to do about a character that no font has.
        markup: Read <b>, <i>, <u>, <s>, <sup>, <sub> and <span>.
        depth: Along Z, centred on zero. 0 gives the front face alone.
        bevel: The bevel's width, inward from the outline.
        bevel_thickness: The bevel's height along Z, at most half the depth.
        bevel_segments: Facets to a quarter turn of the bevel, or its steps.
        bevel_profile: The bevel's section, by name or as points. A chisel rises to the ridge of every stem.
        quality: Points to a full turn of curve. Left out, large letters get more.
        flat_walls: Shade each facet of the walls flat.
        color: The colour, kept in every format but STL and DXF.
    """

__version__: str
