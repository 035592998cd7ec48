"""Text in 3D: any text in any font becomes a true solid."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from glyphcast.core import display as _display
from glyphcast.core.color import Color
from glyphcast.core.errors import (
    CurveError,
    DesignError,
    FontError,
    GlyphcastError,
    LimitError,
    MeshError,
    MissingError,
    OptionError,
    OutputError,
    PictureError,
    ShaderError,
    ShapeError,
    TextError,
)
from glyphcast.core.threads import progress
from glyphcast.extrusion.curves.options import Arc, Cylinder, Path, Sphere
from glyphcast.extrusion.extrude import extrude, letters, outline
from glyphcast.extrusion.options import Bevel
from glyphcast.extrusion.outline import Outline
from glyphcast.font.font import Font
from glyphcast.font.glyph import Glyph
from glyphcast.font.index import InstalledFace
from glyphcast.font.match import fonts
from glyphcast.io.surface import Material, Role
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene
from glyphcast.text.engine import layout
from glyphcast.text.layout import Layout
from glyphcast.text.spans import Span
from glyphcast.version import __version__ as __version__

if TYPE_CHECKING:
    from glyphcast.atlases.atlas import Atlas, atlas
    from glyphcast.atlases.kit import Kit, kit
    from glyphcast.atlases.rasterize import Raster, rasterize
    from glyphcast.gl.window import view
    from glyphcast.image.picture import Picture
    from glyphcast.jobs.batch import batch
    from glyphcast.jobs.build import build
    from glyphcast.jobs.design import Design
    from glyphcast.jobs.render import render
    from glyphcast.products.emboss import emboss
    from glyphcast.products.logo import Logo, logo
    from glyphcast.products.sign import Sign, sign
    from glyphcast.rendering.cutout import cutout
    from glyphcast.rendering.lights import Light
    from glyphcast.rendering.motion.bodies import Bodies, colliders
    from glyphcast.rendering.rendering import Rendering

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
    "MeshError",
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
    "ShapeError",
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
    "view",
]

# What a plain solid does not need is imported when it is first asked for.
_LATER = {
    "Shape": "shape.shape",
    "Drawing": "shape.drawing",
    "Artwork": "extrusion.artwork",
    "stack": "extrusion.stack",
    "Layer": "extrusion.stack",
    "Piece": "printing.piece",
    "product": "printing.product",
    "Finding": "printing.finding",
    "Embossing": "products.emboss",
    "Options": "core.options",
    "option": "core.options",
    "TextOptions": "text.engine",
    "SolidOptions": "extrusion.options",
    "Picture": "image.picture",
    "emboss": "products.emboss",
    "Logo": "products.logo",
    "logo": "products.logo",
    "Sign": "products.sign",
    "sign": "products.sign",
    "Design": "jobs.design",
    "build": "jobs.build",
    "batch": "jobs.batch",
    "view": "gl.window",
    "render": "jobs.render",
    "Rendering": "rendering.rendering",
    "Light": "rendering.lights",
    "cutout": "rendering.cutout",
    "colliders": "rendering.motion.bodies",
    "Bodies": "rendering.motion.bodies",
    "Atlas": "atlases.atlas",
    "atlas": "atlases.atlas",
    "Kit": "atlases.kit",
    "kit": "atlases.kit",
    "Raster": "atlases.rasterize",
    "rasterize": "atlases.rasterize",
}


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module 'glyphcast' has no attribute {name!r}")
    return getattr(import_module(f"glyphcast.{_LATER[name]}"), name)


def _notebook_html(subject: object) -> str:
    """Return the viewer that shows a mesh, a scene or a piece in a notebook."""
    from glyphcast.jobs.render import render

    return str(render(subject)._repr_html_())


_display.connect(_notebook_html)
