"""From whatever `gc.render` is given to a Rendering: each kind of subject, and its defaults."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from glyphcast.core.color import Color
from glyphcast.core.errors import CurveError, GlyphcastError, MeshError, OptionError
from glyphcast.core.material import Material
from glyphcast.extrusion.extrude import extrude, letters
from glyphcast.font.font import Font
from glyphcast.io.formats import in_millimetres
from glyphcast.mesh.booleans import as_mesh
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene
from glyphcast.mesh.textures import through
from glyphcast.rendering.cutout import cutout
from glyphcast.rendering.looks import PLAIN
from glyphcast.rendering.motion.lineup import Edition, lined_up
from glyphcast.rendering.page_kit import can_set, is_plain_enough, staged_kit
from glyphcast.rendering.rendering import KitMaker, Rendering
from glyphcast.rendering.request import FOR_READY_SOLIDS, Request
from glyphcast.rendering.stage import Stage, Subject
from glyphcast.rendering.title_form import is_long, solid_keywords
from glyphcast.shape.picture import image_shape
from glyphcast.shape.shape import Shape
from glyphcast.text.layout import Layout
from glyphcast.text.options import ink_as_fit
from glyphcast.text.spans import Span, Text

_VARIABLE_FONT = "Montserrat"  # The default font has no axes to move along.
_PRINT_SUFFIXES = (".stl", ".3mf")  # Such models have Z up, and are meant to be solids.

OWN_DEFAULTS = {
    "bevel": f"{PLAIN.form['bevel']:g} of the size, or none for a long text",
    "depth": "size / 4, or size / 14 for neon",
    "material": "plastic",
}
"""A picture flatters its text, so these defaults are not those of a plain solid."""


def check_one(subjects: Sequence[object], request: Request) -> None:
    """Raise OptionError unless there is one thing to draw, among these and the options."""
    candidates = [*subjects, request.source.image, request.cutout.cutout]
    count = sum(candidate is not None for candidate in candidates)
    if count > 1 or (count == 0 and request.source.model is None):
        raise OptionError("give one of TEXT, --text-file, --design, --image, --cutout and --model.")


def check_for_ready_solid(request: Request) -> None:
    """Raise OptionError for an option that cannot change a solid that is made already."""
    _check_mode_is_solid(request)
    request.refuse_all_but(FOR_READY_SOLIDS, "what is made already")


def _check_mode_is_solid(request: Request) -> None:
    if not request.picture.drawing_mode.is_solid:
        message = f"mode {request.picture.mode} draws text. Use mode mesh for anything else."
        raise OptionError(message, option="mode")


def rendering_of(thing: Any, request: Request) -> Rendering:
    """Return the rendering of a subject or, if that is None, of the one that the options name."""
    if request.film.to_variation and not isinstance(thing, str | Span | list | tuple):
        message = "to_variation sets the text again for each frame. Give the text itself."
        raise OptionError(message, option="to_variation")
    if isinstance(thing, str | Span | list | tuple | Layout):
        return _of_text(thing, request)
    _check_mode_is_solid(request)
    source = request.source
    if source.kit:
        raise OptionError("a kit is made of text. Leave it out.", option="kit")

    layouts = getattr(thing, "layouts", ())
    if isinstance(thing, Shape):
        subject = _extruded(thing, request, request.lettering.keywords)
    elif source.image is not None:
        subject = _traced(source.image, request)
    elif request.cutout.cutout is not None:
        size = request.lettering.keywords.get("size", 1)
        sheet = cutout(request.cutout.cutout, request.cutout.cutout_shape, size, source.key)
        subject = _dressed(Subject(Scene.of(sheet)), request)
    elif thing is None and source.model is not None:
        check_for_ready_solid(request)
        alone = Subject(Scene.of(_model(source.model)), is_lying=_is_for_printing(source.model))
        stage = _on_stage(_for_film(_dressed(_apart(alone, request), request), request), request)
        return Rendering(stage, request.picture, request.film)
    else:
        check_for_ready_solid(request)
        subject = _dressed(_ready(thing, request), request)
    subject = _for_film(subject, request, layouts)
    return Rendering(_staged(subject, request), request.picture, request.film, layouts=layouts)


def _of_text(text: Text | Layout, request: Request) -> Rendering:
    names_font = "font" in request.lettering.given or request.picture.look
    if request.film.to_variation and not names_font:
        request = replace(request, lettering=request.lettering.replaced(font=_VARIABLE_FONT))
    layout = request.lay_out(text)
    picture, film = request.picture, request.film
    if not picture.drawing_mode.is_solid:
        from glyphcast.rendering.flat_film import flat_of

        return Rendering(flat_of(layout, request), picture, film, layout.text, [layout])
    varied = _variation_of(text, layout.font, request) if film.to_variation else None
    stage = _staged(_for_film(_extruded(layout, request, {}), request, [layout], varied), request)
    wants_kit = request.source.kit
    if wants_kit is None:
        is_plain = is_plain_enough(solid_keywords(layout, request))
        # A kit has one model of a letter, so it cannot follow a font's axes.
        wants_kit = is_plain and not film.to_variation and can_set(layout, request.curves)
    make_kit: KitMaker | None = None
    if wants_kit:
        make_kit = partial(staged_kit, layout, request, solid_keywords(layout, request))
    return Rendering(stage, picture, film, layout.text, [layout], make_kit)


def _variation_of(text: Text | Layout, font: Font, request: Request) -> Callable[[float], Edition]:
    """Return a function that sets the text a share of the way from this font to `to_variation`."""
    start = font.variations
    try:
        end = font.varied(dict(request.film.to_variation)).variations
    except GlyphcastError as error:
        error.option = "to_variation"
        raise

    def edition_at(share: float) -> Edition:
        axes = {tag: (1 - share) * start[tag] + share * end[tag] for tag in start}
        axes = {tag: round(place, 6) for tag, place in axes.items()}  # It stays within its range.
        varied = replace(request, lettering=request.lettering.replaced(variations=axes))
        layout = varied.lay_out(text)
        return Edition(_extruded(layout, varied, {}).scene, [layout])

    return edition_at


def _for_film(
    subject: Subject,
    request: Request,
    layouts: Sequence[Layout] = (),
    varied: Callable[[float], Edition] | None = None,
) -> Subject:
    """Return the subject with all the placements that its film shows, if it is in one."""
    script = request.film.animation.script
    if script is None or not len(subject.scene):
        return subject
    return subject._replace(scene=lined_up(script, Edition(subject.scene, layouts), varied))


def _apart(subject: Subject, request: Request) -> Subject:
    """Return a single solid in its parts, if a film is to move those separately.

    A function numbers what it moves, so for it the solid stays whole unless parts are asked for.
    """
    film = request.film
    if not film.by_letter or (callable(film.animate) and not film.names_units):
        return subject
    from glyphcast.rendering.motion.parts import scene_of_parts

    return subject._replace(scene=scene_of_parts(subject.scene.meshes[0], subject.is_lying))


def _on_stage(subject: Subject, request: Request) -> Stage:
    """Return the stage, with any shaders that its film needs for this very subject."""
    stage = Stage(subject, request.picture, request.film)
    if any(stage.motion.hooks):
        stage.animation = replace(stage.animation, solid_hooks=stage.motion.hooks)
    return stage


def _staged(subject: Subject, request: Request) -> Stage:
    """Return the subject on its stage, with any model that is to stand beside it."""
    path = request.source.model
    if path is not None:
        model_units = "m" if Path(path).suffix.lower() == ".glb" else "mm"
        scale = in_millimetres(model_units) / in_millimetres(subject.scene.units or model_units)
        subject.scene.add(replace(_model(path), units=None), np.diag([scale, scale, scale, 1]))
    return _on_stage(subject, request)


def _extruded(artwork: Layout | Shape, request: Request, more: dict[str, Any]) -> Subject:
    """Return the artwork as solids. `more` has further keywords for `extrude`."""
    keywords = solid_keywords(artwork, request) | more
    if request.film.by_letter or request.source.letters or is_long(artwork):
        scene = letters(artwork, **keywords)
    else:
        mesh = extrude(artwork, **keywords)
        scene = Scene.of(mesh) if len(mesh.faces) else Scene()
    return Subject(scene)


def _traced(path: str, request: Request) -> Subject:
    """Return a picture's ink as solids, `size` high or as large as `fit`."""
    lettering = ink_as_fit(request.lettering.keywords)
    height = lettering.pop("size", None)
    box = lettering.pop("fit", (None, height))
    shape = image_shape(path, request.source.key, box[0], box[1], request.source.trace_colors)
    return _extruded(shape, request, lettering)


def _ready(thing: Any, request: Request) -> Subject:
    """Return a mesh, a scene, a piece or any other result as a subject, by what it offers."""
    if hasattr(thing, "text_frame"):
        return _embossed(thing, request)
    if callable(getattr(thing, "scene", None)) and not hasattr(thing, "vertices"):
        thing = thing.scene()
    if isinstance(thing, Scene):
        meshes = [thing.meshes[number] for number in thing.mesh_ids]
        return Subject(thing.remade(meshes, lambda mesh: mesh))
    if callable(getattr(thing, "mesh", None)):
        piece = Subject(Scene.of(thing.mesh()), is_lying=True, angles=getattr(thing, "VIEW", None))
        return _apart(piece, request)
    return _apart(Subject(Scene.of(as_mesh(thing))), request)


def _embossed(embossing: Any, request: Request) -> Subject:
    """Return a model that has text on it, turned so that the camera faces the text."""
    from glyphcast.rendering.facing import text_forward

    # A camera or another model that the user has placed refers to the model as it stands.
    if {"yaw", "pitch", "floor", "model"} & set(request.given):
        return Subject(Scene.of(embossing))
    is_still = request.film.animate is None
    mesh, surroundings = text_forward(embossing, embossing.text_frame, cut_away=is_still)
    turn = np.linalg.inv(embossing.text_frame)
    return Subject(Scene.of(mesh), focus=surroundings if is_still else None, turn=turn)


def _dressed(subject: Subject, request: Request) -> Subject:
    """Return a ready solid in its materials. A given colour, or a metal's, replaces its own."""
    scene, material = subject.scene, request.finish.material
    color = request.solid.color or (material.color if material else None)
    if color:
        scene = _recolored(scene, color)
    return subject._replace(scene=request.finish.on_scene(scene))


def _recolored(scene: Scene, color: Color) -> Scene:
    """Return the scene with its letters in one colour. A picture keeps only its transparency."""
    white = np.full((1, 1), 255, np.uint8)

    def recolored(old: Material) -> Material:
        return old._replace(color=color, image=old.image and through(white, old.image))

    def repainted(mesh: Mesh) -> Mesh:
        return replace(mesh, materials=tuple(map(recolored, mesh.materials)))

    painted = list(map(repainted, scene.meshes))
    meshes = [
        painted[number] if is_letter else scene.meshes[number]
        for number, is_letter in zip(scene.mesh_ids, scene.lettered)
    ]
    return scene.remade(meshes, repainted)


def _is_for_printing(path: str) -> bool:
    return Path(path).suffix.lower() in _PRINT_SUFFIXES


def _model(path: str) -> Mesh:
    """Return a model to look at: as it would be printed, if it is for that, or else as it is."""
    from glyphcast.mesh.repair import load_mesh, load_surface

    if _is_for_printing(path):
        with suppress(CurveError, MeshError):
            return load_mesh(path)
    return load_surface(path)
