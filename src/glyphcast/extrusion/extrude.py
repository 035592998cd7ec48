"""The entrances: text or a shape to a mesh, a scene of letters, or an outline."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from glyphcast.core.entrance import entrance, keywords_of
from glyphcast.core.errors import OptionError
from glyphcast.extrusion.artwork import Artwork, PlacedArtwork
from glyphcast.extrusion.curves.options import Arc, CurveOptions, Path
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
    return _finished(_planned(text, setting, solid, curves, finish).build(), solid, finish)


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
    from glyphcast.extrusion.letters import lettering

    whole = _planned(text, setting, solid, curves, finish)
    scene = lettering(whole.plan, whole.wrapping, whole)
    finishing = _Finishing(finish, solid.materials)
    if not solid.layers:
        return finishing.on_scene(scene)
    from glyphcast.extrusion.letters_only import OnLetters

    return OnLetters(finishing).in_scene(scene, finishing.on_scene)


@dataclass(frozen=True, eq=False, repr=False)
class _Finishing:
    """Giving letters their materials, and then naming those as the option `materials` asks."""

    finish: MaterialOptions
    named_by: str

    def __call__(self, mesh: Mesh) -> Mesh:
        return self._named(self.finish.on_mesh(mesh))

    def on_scene(self, scene: Scene) -> Scene:
        scene = self.finish.on_scene(scene)
        if self.named_by == "color":
            return scene
        meshes = list(map(self._named, scene.meshes))
        return scene.remade([meshes[number] for number in scene.mesh_ids], self._named)

    def _named(self, mesh: Mesh) -> Mesh:
        return mesh if self.named_by == "color" else mesh.with_materials_by(self.named_by)


def _finished(mesh: Mesh, solid: SolidOptions, finish: MaterialOptions) -> Mesh:
    """Return the mesh with its letters in their materials."""
    finishing = _Finishing(finish, solid.materials)
    if not solid.layers:
        return finishing(mesh)
    from glyphcast.extrusion.letters_only import OnLetters

    return OnLetters(finishing)(mesh)


@entrance(omit=["back_face"])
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
    whole = _planned(text, setting, solid, curves, finish)
    if whole.wrapping:
        raise OptionError("text on a cylinder or a sphere has no flat outline. Make it a solid.")
    return whole.plan.shape()


def extrude_for(kind: Format, text: Artwork, keywords: dict[str, object]) -> Mesh:
    """Return `extrude`'s mesh as a file of this format holds it, or refuse before building it."""
    from glyphcast.extrusion.feasibility import check_plan

    records = keywords_of(extrude).parse(keywords)
    finish: MaterialOptions = records["finish"]
    whole = _planned(text, **records)
    check_plan(kind, whole.plan, whole.wrapping)
    return _finished(whole.build(), whole.plan.solid, finish).for_file(kind.suffix)


def placed_artwork(
    text: Artwork, setting: TextOptions, solid: SolidOptions, is_bent: bool = False
) -> PlacedArtwork:
    """Return text or a shape, laid out and ready to be built."""
    if not isinstance(text, Shape):
        return PlacedArtwork.of(setting.lay_out(text), solid, is_bent)
    for name in setting.given:
        raise OptionError(f"{name} is for text, not for a shape. Leave it out.", option=name)
    return PlacedArtwork.of(text, solid)


@dataclass(frozen=True, eq=False, repr=False)
class _WholeText:
    """Artwork that is ready to be built as one mesh."""

    plan: Plan
    wrapping: "Wrapping | None" = None

    def build(self) -> Mesh:
        if not self.wrapping:
            return self.plan.mesh()
        mesh = self.wrapping.mesh()
        solid = self.plan.solid
        if self.wrapping.bends.all() or not (solid.layers and solid.back_face):
            return mesh
        from glyphcast.extrusion.backed_plan import TiltedVolumes

        return replace(mesh, volumes=TiltedVolumes(self.wrapping))


def _planned(
    text: Artwork,
    setting: TextOptions,
    solid: SolidOptions,
    curves: CurveOptions,
    finish: MaterialOptions,
) -> _WholeText:
    curve, rigid = curves.curve(), curves.manner == "rigid"
    artwork = placed_artwork(text, setting, solid, is_bent=curve is not None)
    if curve is None or not len(artwork.placed.which):
        return _WholeText(_flat_plan(artwork, solid, finish))
    from glyphcast.extrusion.follow import Bending
    from glyphcast.extrusion.wrap import Wrapping

    if isinstance(curve, Arc | Path):
        bent = Bending(artwork).on_track(curve, rigid, solid.bending_sag(artwork.size))
        return _WholeText(_flat_plan(bent, solid, finish))
    plan = Plan(artwork, solid)
    around = Wrapping(plan, curve, rigid)
    if solid.layers or solid.is_oblique:
        from glyphcast.extrusion.backed_plan import add_backing

        add_backing(around, curve, plan, finish)
    return _WholeText(plan, around)


def _flat_plan(artwork: PlacedArtwork, solid: SolidOptions, finish: MaterialOptions) -> Plan:
    plan = Plan(artwork, solid)
    if not (solid.layers or solid.is_oblique):
        return plan
    from glyphcast.extrusion.backed_plan import BackedPlan

    return BackedPlan(plan, finish)
