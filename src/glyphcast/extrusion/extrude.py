"""The entrances: text, or a ready outline, to a mesh, a scene of letters, or an outline."""

from functools import partial
from typing import TYPE_CHECKING, Any

from glyphcast.core.errors import OptionError
from glyphcast.core.options import all_declared, refuse_unknown
from glyphcast.extrusion.artwork import PlacedArtwork
from glyphcast.extrusion.curves.options import Arc, CurveOptions, Path
from glyphcast.extrusion.feasibility import check_plan
from glyphcast.extrusion.letters import lettering
from glyphcast.extrusion.options import SolidOptions
from glyphcast.extrusion.outline import Outline
from glyphcast.extrusion.plan import Plan
from glyphcast.io.formats import Format
from glyphcast.io.records import Drawing
from glyphcast.mesh.finish import MaterialOptions
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene
from glyphcast.text import engine
from glyphcast.text.layout import Layout
from glyphcast.text.spans import Text

if TYPE_CHECKING:
    from glyphcast.extrusion.wrap import Wrapping

STAGES = (*engine.STAGES, SolidOptions, CurveOptions, MaterialOptions)
OPTIONS = all_declared(STAGES)

Source = Text | Layout | Drawing


def extrude(text: Source, **options: Any) -> Mesh:
    """The text as one mesh: a true solid, in which letters that touch are fused."""
    return MaterialOptions.among(options).on_mesh(_mesh(*_planned(text, options)))


def extrude_for(kind: Format, text: Source, options: dict[str, Any]) -> Mesh:
    """Return the mesh as a file of this format holds it. If it cannot, refuse before building."""
    finish = MaterialOptions.among(options)
    job, around = _planned(text, options)
    check_plan(kind, job, around)
    return finish.on_mesh(_mesh(job, around)).fit_for(kind)


def letters(text: Source, **options: Any) -> Scene:
    """The text as one mesh for each distinct glyph, centred on itself, and their placements."""
    finish, (job, around) = MaterialOptions.among(options), _planned(text, options)
    return finish.on_scene(lettering(job, around, partial(_mesh, job, around)))


def outline(text: Source, **options: Any) -> Outline:
    """The text's silhouette as polygons, with overlaps merged."""
    job, around = _planned(text, options)
    if around:
        raise OptionError("text on a cylinder or a sphere has no flat outline. Make it a solid.")
    tracer = job.tracer(job.subject.placed)
    return Outline(tracer(True).figures, tracer, job.solid.units)


def subject_of(text: Source, options: dict[str, Any], solid: SolidOptions) -> PlacedArtwork:
    if not isinstance(text, Drawing):
        return PlacedArtwork.of_layout(engine.laid_out(text, options, {}), solid)
    if name := next((name for name in options if name in engine.OPTIONS), None):
        raise OptionError(f"{name} is for text, not for a ready outline. Leave it out.")
    return PlacedArtwork.of_drawing(text)


def _planned(text: Source, options: dict[str, Any]) -> tuple[Plan, "Wrapping | None"]:
    refuse_unknown(options, OPTIONS)
    solid, curves = SolidOptions.among(options), CurveOptions.among(options)
    curve, rigid = curves.curve(), curves.manner == "rigid"
    subject = subject_of(text, options, solid)
    if curve is None or not len(subject.placed.which):
        return Plan(subject, solid), None
    from glyphcast.extrusion.follow import Bending
    from glyphcast.extrusion.wrap import Wrapping

    if isinstance(curve, Arc | Path):
        return Plan(Bending(subject).on_track(curve, rigid, solid.quality), solid), None
    return (job := Plan(subject, solid)), Wrapping(job, curve, rigid)


def _mesh(job: Plan, around: "Wrapping | None") -> Mesh:
    mesh, by = around.mesh() if around else job.mesh(), job.solid.materials
    return mesh if by == "color" else mesh.with_materials_by(by)
