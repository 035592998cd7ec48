"""The entrances: text or a shape to a mesh, a scene of letters, or an outline."""

from dataclasses import dataclass
from operator import methodcaller
from typing import TYPE_CHECKING

from glyphcast.core.entrance import entrance, keywords_of
from glyphcast.core.errors import OptionError
from glyphcast.extrusion.artwork import Artwork, PlacedArtwork
from glyphcast.extrusion.curves.options import Arc, CurveOptions, Path
from glyphcast.extrusion.letters import lettering
from glyphcast.extrusion.options import SolidOptions
from glyphcast.extrusion.plan import Plan
from glyphcast.io.formats import Format
from glyphcast.mesh.finish import MaterialOptions
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene
from glyphcast.shape.shape import Shape
from glyphcast.text.engine import TextOptions

if TYPE_CHECKING:
    from glyphcast.extrusion.wrap import Wrapping


@entrance
def extrude(
    text: Artwork,
    *,
    setting: TextOptions,
    solid: SolidOptions,
    curves: CurveOptions,
    finish: MaterialOptions,
) -> Mesh:
    """Return text or a shape as one mesh: a true solid, in which letters that touch are fused.

    >>> gc.extrude("Hello", size=20, depth=4, bevel=0.4).save("hello.stl")
    """
    return _named(finish.on_mesh(_planned(text, setting, solid, curves).build()), solid.materials)


@entrance
def letters(
    text: Artwork,
    *,
    setting: TextOptions,
    solid: SolidOptions,
    curves: CurveOptions,
    finish: MaterialOptions,
) -> Scene:
    """Return the text as a mesh for each distinct glyph, centred on itself, and their placements.

    >>> gc.letters("Hello", size=20, bevel=0.4).save("letters.glb")
    """
    whole = _planned(text, setting, solid, curves)
    scene = finish.on_scene(lettering(whole.plan, whole.wrapping, whole))
    if solid.materials == "color":
        return scene
    meshes = [mesh.with_materials_by(solid.materials) for mesh in scene.meshes]
    renamed = methodcaller("with_materials_by", solid.materials)
    return scene.remade([meshes[number] for number in scene.mesh_ids], renamed)


def _named(mesh: Mesh, named_by: str) -> Mesh:
    """Return the mesh with its materials named as `materials` asks, once it has its finish."""
    return mesh if named_by == "color" else mesh.with_materials_by(named_by)


@entrance
def outline(
    text: Artwork,
    *,
    setting: TextOptions,
    solid: SolidOptions,
    curves: CurveOptions,
    finish: MaterialOptions,
) -> Shape:
    """Return the text's silhouette as a Shape, with overlaps merged.

    >>> gc.outline("Hello", size=20).offset(2).save("hello.svg")
    """
    whole = _planned(text, setting, solid, curves)
    if whole.wrapping:
        raise OptionError("text on a cylinder or a sphere has no flat outline. Make it a solid.")
    return whole.plan.shape()


def extrude_for(kind: Format, text: Artwork, keywords: dict[str, object]) -> Mesh:
    """Return `extrude`'s mesh as a file of this format holds it, or refuse before building it."""
    from glyphcast.extrusion.feasibility import check_plan

    records = keywords_of(extrude).parse(keywords)
    finish: MaterialOptions = records.pop("finish")
    whole = _planned(text, **records)
    check_plan(kind, whole.plan, whole.wrapping)
    return _named(finish.on_mesh(whole.build()), whole.plan.solid.materials).for_file(kind.suffix)


def placed_artwork(
    text: Artwork, setting: TextOptions, solid: SolidOptions, is_bent: bool = False
) -> PlacedArtwork:
    """Return text or a shape, laid out and ready to be built."""
    if not isinstance(text, Shape):
        return PlacedArtwork.of(setting.lay_out(text), solid, is_bent)
    for name in setting.given:
        raise OptionError(f"{name} is for text, not for a shape. Leave it out.", option=name)
    return PlacedArtwork.of(text, solid)


@dataclass(frozen=True, eq=False)
class _WholeText:
    """Artwork that is ready to be built as one mesh."""

    plan: Plan
    wrapping: "Wrapping | None" = None

    def build(self) -> Mesh:
        return self.wrapping.mesh() if self.wrapping else self.plan.mesh()


def _planned(
    text: Artwork, setting: TextOptions, solid: SolidOptions, curves: CurveOptions
) -> _WholeText:
    curve, rigid = curves.curve(), curves.manner == "rigid"
    artwork = placed_artwork(text, setting, solid, is_bent=curve is not None)
    if curve is None or not len(artwork.placed.which):
        return _WholeText(Plan(artwork, solid))
    from glyphcast.extrusion.follow import Bending
    from glyphcast.extrusion.wrap import Wrapping

    if isinstance(curve, Arc | Path):
        bent = Bending(artwork).on_track(curve, rigid, solid.bending_sag(artwork.size))
        return _WholeText(Plan(bent, solid))
    plan = Plan(artwork, solid)
    return _WholeText(plan, Wrapping(plan, curve, rigid))
