"""What a format cannot hold of a work. The page says so before anything is downloaded."""

from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.errors import GlyphcastError, OptionError
from glyphcast.core.extras import lack_of
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene
from glyphcast.rendering.backdrop import clearest_color
from glyphcast.rendering.stage import Stage
from glyphcast.studio.catalog.sizing import enlarged
from glyphcast.studio.delivery import Delivery
from glyphcast.studio.formats import formats_of, is_film, name_of
from glyphcast.studio.shown import rendering_of, result_of

_VIDEOS = (".mp4", ".webm", ".mov")
_GIF_FPS = 50
_PRINTED_SIZE = 20  # millimetres. A title of no given size has a size of 1.
_GAME_SIZE = 1000
_SIZES = {"size", "cap_height", "fit", "ink_width", "ink_height"}


class Caveat(NamedTuple):
    """Something that the file would lack, in plain words."""

    message: str
    remedy: str | None = None
    """The words on the button that mends it."""
    change: dict[str, Any] | None = None
    """What that button does: a `format`, or values for `options` and `picture`. None removes."""
    blocks: bool = False
    """Whether no file can be made at all."""


def caveats_of(delivery: Delivery) -> list[Caveat]:
    """Return the caveats of a download, or only the one that prevents it.

    Raises GlyphcastError if the work itself cannot be made.
    """
    if obstacle := next(_obstacles(delivery), None):
        return [obstacle]
    caveats = [*_of_motion(delivery), *_of_picture(delivery)]
    if not delivery.is_drawn:
        caveats += _of_model(delivery)
    return caveats


def refuse_impossible(delivery: Delivery) -> None:
    """Raise OptionError, before any work is done, if the format cannot be written."""
    for obstacle in _obstacles(delivery):
        raise OptionError(obstacle.message, option="format")


def _obstacles(delivery: Delivery) -> Iterator[Caveat]:
    name = name_of(delivery.format)
    for module, extra, purpose in _modules_needed(delivery):
        if find_spec(module) is None:
            yield Caveat(lack_of(extra, purpose), blocks=True)
    if delivery.suffix == ".mp4" and clearest_color(delivery.picture).alpha < 1:
        yield _instead(delivery, "MP4 cannot be transparent.", ".webm")._replace(blocks=True)
    if not (delivery.is_drawn or delivery.picture.drawing_mode.is_solid):
        message = f"{name} holds a solid, and this text is drawn flat."
        yield Caveat(message, "Make it solid", {"picture": {"mode": None}}, blocks=True)


def _modules_needed(delivery: Delivery) -> Iterator[tuple[str, str, str]]:
    """Yield each module that the file needs from an extra, with that extra and what it is for."""
    saving = f"Saving as {name_of(delivery.format)}"
    if delivery.is_drawn and delivery.suffix != ".html":
        if delivery.picture.raytrace:
            yield "mitsuba", "raytrace", "Ray tracing"
        else:
            yield "glcontext", "gl", saving
    if delivery.suffix in _VIDEOS:
        yield "av", "gl", saving
    if delivery.film.animate == "drop" and (delivery.is_drawn or delivery.holds_motion):
        yield "mujoco", "physics", "Dropping letters"


def _of_motion(delivery: Delivery) -> Iterator[Caveat]:
    name = name_of(delivery.format)
    if is_film(delivery.format) and not delivery.moves:
        message = f"Nothing moves yet, so this {name} would be one still frame."
        motion = "spin" if delivery.picture.drawing_mode.is_solid else "wave"
        yield Caveat(message, f"Make it {motion}", {"picture": {"animate": [motion]}})
    if delivery.moves and not delivery.holds_motion:
        kept = "the view at rest" if delivery.is_drawn else "the design without it"
        message = f"This {name} cannot hold the motion, so it has {kept}."
        yield _instead(delivery, message, ".gif")
    if delivery.moves and delivery.suffix == ".gif" and delivery.film.fps > _GIF_FPS:
        yield _instead(delivery, f"GIF plays at most {_GIF_FPS} frames a second.", ".webp")


def _of_picture(delivery: Delivery) -> Iterator[Caveat]:
    picture = delivery.picture
    if delivery.suffix == ".gif" and clearest_color(picture).alpha < 1:
        message = "GIF has no partial transparency, so edges are jagged and shadows are hard."
        yield _instead(delivery, message, ".webp")
    if delivery.suffix == ".html" and picture.raytrace:
        yield _instead(delivery, "A web page is not ray-traced.", ".png")
    if picture.look and not delivery.is_staged:
        yield Caveat("The look is only for pictures and films. This file has the piece's own.")


def _of_model(delivery: Delivery) -> list[Caveat]:
    """Return the caveats that only the made thing can tell."""
    if delivery.kind.takes == "nodes":
        return [*_of_size(delivery)]  # It holds every colour and texture.
    subject = _subject_of(delivery)
    try:
        if delivery.kind.filaments or delivery.kind.takes == "drawing":
            subject.summary(delivery.suffix)  # These formats refuse what others take.
        notes = subject.notes(delivery.suffix) if hasattr(subject, "notes") else []
        return [*_of_colors(delivery, subject), *_of_size(delivery), *map(Caveat, notes)]
    except GlyphcastError as error:
        return [Caveat(str(error), blocks=True)]


def _subject_of(delivery: Delivery) -> Any:
    """Return a title's scene, or another product's result, which the view has just made."""
    if delivery.order.make != "render":
        return result_of(delivery.asked)
    stage = rendering_of(delivery.order, animate=None, to_variation=None).subject
    assert isinstance(stage, Stage)  # Flat text is an obstacle.
    return stage.scene


def _of_colors(delivery: Delivery, subject: Any) -> Iterator[Caveat]:
    if delivery.kind.colored or delivery.kind.takes != "solid":
        return
    name = name_of(delivery.format)
    if hasattr(subject, "solids") and len(files := subject.solids(delivery.suffix)) > 1:
        yield Caveat(
            f"Its parts are printed apart, so it comes as {len(files)} {name} files in a ZIP."
        )
        return
    materials = [material for mesh in _meshes_of(subject) for material in mesh.materials]
    if any(material.image for material in materials):
        yield _instead(delivery, f"{name} cannot hold a gradient or a texture.", ".glb")
    elif (count := len({material.color for material in materials})) > 1:
        message = f"{name} has no colours, so the {count} in this design become one."
        yield _instead(delivery, message, ".3mf")


def _meshes_of(subject: Any) -> list[Mesh]:
    if isinstance(subject, Scene):
        return subject.meshes
    if callable(getattr(subject, "mesh", None)):
        return [subject.mesh()]
    return list(subject.scene().meshes) if hasattr(subject, "scene") else []


def _of_size(delivery: Delivery) -> Iterator[Caveat]:
    """A title is made to be looked at, and so may never have been given a size."""
    order, kind = delivery.asked, delivery.kind
    is_unsized = _SIZES.isdisjoint(order.options) and "units" not in order.options
    if not (order.make == "render" and is_unsized and (kind.prints or kind.in_metres)):
        return
    size, use = (_PRINTED_SIZE, "to print") if kind.prints else (_GAME_SIZE, "for a game")
    width = np.ptp(_subject_of(delivery).bounds[:, 0])
    change = {"options": enlarged(order, size), "picture": {"camera": None}}
    yield Caveat(f"It is only {width:.1f} mm wide, too small {use}.", "Enlarge it", change)


def _instead(delivery: Delivery, message: str, format: str) -> Caveat:
    """Return a caveat whose remedy is another format, if the work has that one."""
    offers = formats_of(delivery.order.make, delivery.order.table is not None)
    if any(offer.format == format for offer in offers):
        return Caveat(message, f"Use {name_of(format)}", {"format": format})
    return Caveat(message)
