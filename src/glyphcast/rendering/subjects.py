"""From whatever `gc.render` is given to a Rendering: each kind of subject, and its defaults."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from glyphcast.core.color import Color
from glyphcast.core.errors import CurveError, MeshError, OptionError
from glyphcast.core.material import Material
from glyphcast.extrusion.extrude import extrude, letters
from glyphcast.io.formats import in_millimetres
from glyphcast.mesh.booleans import as_mesh
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene
from glyphcast.mesh.textures import through
from glyphcast.rendering.cutout import cutout
from glyphcast.rendering.flat import Flat
from glyphcast.rendering.looks import PLAIN
from glyphcast.rendering.page_kit import can_set, staged_kit
from glyphcast.rendering.rendering import KitMaker, Rendering
from glyphcast.rendering.request import FOR_READY_SOLIDS, Request
from glyphcast.rendering.stage import Stage, Subject
from glyphcast.rendering.title_form import is_long, solid_keywords
from glyphcast.shape.picture import image_shape
from glyphcast.shape.shape import Shape
from glyphcast.text.layout import Layout
from glyphcast.text.options import ink_as_fit
from glyphcast.text.spans import Span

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
    if isinstance(thing, str | Span | list | tuple | Layout):
        return _of_text(request.lay_out(thing), request)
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
        stage = Stage(_dressed(alone, request), request.picture, request.film)
        return Rendering(stage, request.picture, request.film)
    else:
        check_for_ready_solid(request)
        subject = _dressed(_ready(thing, request), request)
    return Rendering(_staged(subject, request), request.picture, request.film, layouts=layouts)


def _of_text(layout: Layout, request: Request) -> Rendering:
    picture, film = request.picture, request.film
    if not picture.drawing_mode.is_solid:
        return Rendering(Flat(layout, request), picture, film, layout.text, [layout])
    stage = _staged(_extruded(layout, request, {}), request)
    wants_kit = request.source.kit
    if wants_kit is None:
        wants_kit = can_set(layout, request.curves)
    make_kit: KitMaker | None = None
    if wants_kit:
        make_kit = partial(staged_kit, layout, request, solid_keywords(layout, request))
    return Rendering(stage, picture, film, layout.text, [layout], make_kit)


def _staged(subject: Subject, request: Request) -> Stage:
    """Return the subject on its stage, with any model that is to stand beside it."""
    path = request.source.model
    if path is not None:
        model_units = "m" if Path(path).suffix.lower() == ".glb" else "mm"
        scale = in_millimetres(model_units) / in_millimetres(subject.scene.units or model_units)
        subject.scene.add(replace(_model(path), units=None), np.diag([scale, scale, scale, 1]))
    return Stage(subject, request.picture, request.film)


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
        return Subject(_with_meshes(thing, [thing.meshes[number] for number in thing.mesh_ids]))
    if callable(getattr(thing, "mesh", None)):
        return Subject(Scene.of(thing.mesh()), is_lying=True, angles=getattr(thing, "VIEW", None))
    return Subject(Scene.of(as_mesh(thing)))


def _embossed(embossing: Any, request: Request) -> Subject:
    """Return a model that has text on it, turned so that the camera faces the text."""
    from glyphcast.rendering.facing import text_forward

    # A camera or another model that the user has placed refers to the model as it stands.
    if {"yaw", "pitch", "floor", "model"} & set(request.given):
        return Subject(Scene.of(embossing))
    is_still = request.film.animate is None
    mesh, surroundings = text_forward(embossing, embossing.text_frame, cut_away=is_still)
    return Subject(Scene.of(mesh), focus=surroundings if is_still else None)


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

    painted = [
        replace(mesh, materials=tuple(map(recolored, mesh.materials))) for mesh in scene.meshes
    ]
    meshes = [
        painted[number] if is_letter else scene.meshes[number]
        for number, is_letter in zip(scene.mesh_ids, scene.lettered)
    ]
    return _with_meshes(scene, meshes)


def _with_meshes(scene: Scene, meshes: list[Mesh]) -> Scene:
    """Return a copy of the scene that has these meshes, one for each placement."""
    return scene.remade(meshes, lambda mesh: mesh)


def _is_for_printing(path: str) -> bool:
    return Path(path).suffix.lower() in _PRINT_SUFFIXES


def _model(path: str) -> Mesh:
    """Return a model to look at: as it would be printed, if it is for that, or else as it is."""
    from glyphcast.mesh.repair import load_mesh, load_surface

    if _is_for_printing(path):
        with suppress(CurveError, MeshError):
            return load_mesh(path)
    return load_surface(path)
