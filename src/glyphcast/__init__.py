"""Text in 3D: any text in any font becomes a true solid.

>>> import glyphcast as gc
>>> gc.extrude("Hello", size=20, depth=4, bevel=0.4).save("hello.stl")
"""

import gc as _collector
from importlib import import_module as _import_module

from glyphcast.core import display as _display
from glyphcast.version import __version__ as __version__

# Every public name, and the module that is imported when the name is first asked for.
# After a change here, run tools/stubs.py, which writes what type checkers and editors read.
_LATER = {
    "Color": "core.color",
    "CurveError": "core.errors",
    "DesignError": "core.errors",
    "FontError": "core.errors",
    "GlyphcastError": "core.errors",
    "LimitError": "core.errors",
    "MeshError": "core.errors",
    "MissingError": "core.errors",
    "OptionError": "core.errors",
    "OutputError": "core.errors",
    "PictureError": "core.errors",
    "ShaderError": "core.errors",
    "ShapeError": "core.errors",
    "TextError": "core.errors",
    "at_most": "core.errors",
    "Options": "core.options",
    "option": "core.options",
    "reused": "core.options",
    "progress": "core.threads",
    "Font": "font.font",
    "Glyph": "font.glyph",
    "InstalledFace": "font.index",
    "fonts": "font.match",
    "TextOptions": "text.engine",
    "layout": "text.engine",
    "Layout": "text.layout",
    "Span": "text.spans",
    "Picture": "shape.picture",
    "CutOptions": "shape.cutting",
    "Drawing": "shape.drawing",
    "Shape": "shape.shape",
    "Mesh": "mesh.mesh",
    "Scene": "mesh.scene",
    "Material": "core.material",
    "Role": "core.material",
    "Artwork": "extrusion.artwork",
    "Arc": "extrusion.curves.options",
    "Cylinder": "extrusion.curves.options",
    "Path": "extrusion.curves.options",
    "Sphere": "extrusion.curves.options",
    "Drape": "extrusion.drape",
    "DrapeOptions": "extrusion.drape",
    "drape": "extrusion.drape",
    "extrude": "extrusion.extrude",
    "letters": "extrusion.extrude",
    "outline": "extrusion.extrude",
    "Joined": "extrusion.joining",
    "joined": "extrusion.joining",
    "stroke_width": "extrusion.joining",
    "Bevel": "extrusion.options",
    "SolidOptions": "extrusion.options",
    "Layer": "extrusion.stack",
    "LayerOptions": "extrusion.outline_layers",
    "stack": "extrusion.stack",
    "Atlas": "atlases.atlas",
    "atlas": "atlases.atlas",
    "Kit": "atlases.kit",
    "kit": "atlases.kit",
    "Raster": "atlases.rasterize",
    "rasterize": "atlases.rasterize",
    "view": "gl.window",
    "cutout": "rendering.cutout",
    "Camera": "rendering.camera",
    "Light": "rendering.lights",
    "Bodies": "rendering.motion.bodies",
    "colliders": "rendering.motion.bodies",
    "Rendering": "rendering.rendering",
    "Braille": "printing.braille",
    "tactile_findings": "printing.tactile",
    "Finding": "printing.finding",
    "PrintOptions": "printing.piece",
    "boundary": "core.bisection",
    "Piece": "printing.piece",
    "product": "printing.product",
    "Embossing": "products.emboss",
    "emboss": "products.emboss",
    "Illusion": "products.illusion",
    "illusion": "products.illusion",
    "crossed": "printing.crossing",
    "standing_letters": "printing.standing",
    "HollowPiece": "printing.hollow",
    "Cutter": "products.cutter",
    "cutter": "products.cutter",
    "Lightbox": "products.lightbox",
    "lightbox": "products.lightbox",
    "Logo": "products.logo",
    "logo": "products.logo",
    "Sign": "products.sign",
    "sign": "products.sign",
    "sturdy": "printing.sturdy",
    "Topper": "products.topper",
    "topper": "products.topper",
    "Pendant": "products.pendant",
    "pendant": "products.pendant",
    "Nameplate": "products.nameplate",
    "nameplate": "products.nameplate",
    "batch": "jobs.batch",
    "build": "jobs.build",
    "Design": "jobs.design",
    "render": "jobs.render",
}

__all__ = sorted([*_LATER, "kinds"])

# What a plain solid needs is imported at once, so that the first title is quick. Importing makes
# no garbage, and looking for some would take a twentieth of the time.
_was_collecting = _collector.isenabled()
_collector.disable()
try:
    _import_module("glyphcast.kinds")
    _import_module("glyphcast.extrusion.extrude")
    if not _collector.get_freeze_count():
        # This makes all objects old at once, or they would be searched twice on their way there.
        _collector.freeze()
        _collector.unfreeze()
finally:
    if _was_collecting:
        _collector.enable()


def __getattr__(name: str) -> object:
    if name not in _LATER:
        raise AttributeError(f"module 'glyphcast' has no attribute {name!r}")
    value = globals()[name] = getattr(_import_module(f"glyphcast.{_LATER[name]}"), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def _in_notebook(subject: object) -> _display.Bundle:
    """Return what a notebook shows of a rendering, or of anything that can be rendered."""
    from glyphcast.jobs.render import render
    from glyphcast.rendering import notebook
    from glyphcast.rendering.rendering import Rendering

    if isinstance(subject, Rendering):
        return notebook.bundle(subject, can_turn=False)
    return notebook.bundle(render(subject, pixels=notebook.VIEW_PIXELS), can_turn=True)


_display.connect(_in_notebook)
_import_module("glyphcast.text.ink_measure").connect(__getattr__("outline"))
