"""Text in 3D: any text in any font becomes a true solid."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from glyphcast.color import Color
from glyphcast.curves.options import Arc, Cylinder, Path, Sphere
from glyphcast.errors import (
    CurveError,
    DesignError,
    FontError,
    GlyphcastError,
    LimitError,
    MissingError,
    OptionError,
    OutputError,
    PictureError,
    ShaderError,
    TextError,
)
from glyphcast.formats.surface import Material, Role
from glyphcast.solid.extrude import extrude, letters, outline
from glyphcast.solid.mesh import Mesh
from glyphcast.solid.options import Bevel
from glyphcast.solid.outline import Outline
from glyphcast.solid.scene import Scene
from glyphcast.text.engine import layout
from glyphcast.text.layout import Layout
from glyphcast.text.spans import Span
from glyphcast.typefaces.font import Font
from glyphcast.typefaces.glyph import Glyph
from glyphcast.typefaces.index import InstalledFace
from glyphcast.typefaces.match import fonts
from glyphcast.version import __version__ as __version__
from glyphcast.work import progress

if TYPE_CHECKING:
    from glyphcast.designs.batch import batch
    from glyphcast.designs.build import build
    from glyphcast.designs.design import Design
    from glyphcast.designs.render import render
    from glyphcast.gl.view import view
    from glyphcast.motion.bodies import Bodies, colliders
    from glyphcast.pictures.picture import Picture
    from glyphcast.pieces.emboss import emboss
    from glyphcast.pieces.logo import Logo, logo
    from glyphcast.pieces.sign import Sign, sign
    from glyphcast.raster.atlas import Atlas, atlas
    from glyphcast.raster.kit import Kit, kit
    from glyphcast.raster.rasterize import Raster, rasterize
    from glyphcast.stage.cutout import cutout
    from glyphcast.stage.lights import Light
    from glyphcast.stage.rendering import Rendering
    from glyphcast.web.serve import studio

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
    "MissingError",
    "OptionError",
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
    "Sign",
    "Span",
    "Sphere",
    "TextError",
    "atlas",
    "batch",
    "build",
    "colliders",
    "cutout",
    "emboss",
    "extrude",
    "fonts",
    "kit",
    "layout",
    "letters",
    "logo",
    "outline",
    "progress",
    "rasterize",
    "render",
    "sign",
    "studio",
    "view",
]

# What a plain solid does not need is imported when it is first asked for.
_LATER = {
    "Picture": "pictures.picture",
    "emboss": "pieces.emboss",
    "Logo": "pieces.logo",
    "logo": "pieces.logo",
    "Sign": "pieces.sign",
    "sign": "pieces.sign",
    "Design": "designs.design",
    "build": "designs.build",
    "batch": "designs.batch",
    "view": "gl.view",
    "render": "designs.render",
    "Rendering": "stage.rendering",
    "Light": "stage.lights",
    "cutout": "stage.cutout",
    "colliders": "motion.bodies",
    "Bodies": "motion.bodies",
    "studio": "web.serve",
    "Atlas": "raster.atlas",
    "atlas": "raster.atlas",
    "Kit": "raster.kit",
    "kit": "raster.kit",
    "Raster": "raster.rasterize",
    "rasterize": "raster.rasterize",
}


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module 'glyphcast' has no attribute {name!r}")
    return getattr(import_module(f"glyphcast.{_LATER[name]}"), name)
