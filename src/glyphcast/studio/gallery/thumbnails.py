"""A small picture of a work. It is drawn with no OpenGL, in the gallery's worker."""

import io
from contextlib import suppress
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from glyphcast.core.arrays import Pixels
from glyphcast.core.errors import GlyphcastError, LimitError
from glyphcast.io import png
from glyphcast.jobs.render import render
from glyphcast.mesh.scene import Scene
from glyphcast.rendering.sketch import sketch
from glyphcast.rendering.stage import Stage
from glyphcast.studio.batches.rows import Rows
from glyphcast.studio.files import FileStore
from glyphcast.studio.order import Order
from glyphcast.studio.shown import rendering_of, result_of

_MOST_CHARACTERS = 200  # More cannot be read at this size.
_MOST_TRIANGLES = 1_500_000
_BACKGROUNDS = {"look", "background", "background_gradient", "background_image"}
_NOT_FOR_A_STILL = {"camera", "zoom", "pixels", "animate", "raytrace", "mode"}
_ATLAS_BACKGROUND = "black"
_SHOWN_ROWS = 3
_PITCH, _STAGGER = 1.15, 0.5  # from one row's piece to the next, down and across, in its heights


def thumbnail(work: dict[str, Any], store: FileStore, size: tuple[int, int]) -> bytes:
    """Return a PNG that shows the whole work at rest.

    It is clear behind a piece that has no background of its own, so that it suits either theme.
    """
    order = Order(_simplified(work), store)
    if order.make == "atlas":
        pixels = _fitted(result_of(order).pages[0], size)
    else:
        pixels = _sketched(order, size)
    file = io.BytesIO()
    png.write(file, pixels)
    return file.getvalue()


def _simplified(work: dict[str, Any]) -> dict[str, Any]:
    """Return the work without its motion, its own camera, and the end of a long text."""
    picture = {
        name: typed for name, typed in work["picture"].items() if name not in _NOT_FOR_A_STILL
    }
    has_tags = work["options"].get("markup") or work["table"] is not None
    text = work["text"] if has_tags else work["text"][:_MOST_CHARACTERS]
    return work | {"picture": picture, "text": text}


def _sketched(order: Order, size: tuple[int, int]) -> Pixels:
    overrides: dict[str, Any] = {"pixels": size}
    if order.make != "render" and _BACKGROUNDS.isdisjoint(order.picture):
        overrides["background"] = "none"
    if order.table is not None and order.maker.can_be_packed:
        stage = render(_first_pieces(order), floor="behind", pixels=size, background="none").subject
    else:
        stage = rendering_of(order, **overrides).subject
    assert isinstance(stage, Stage)  # It has no flat mode.
    scene = stage.scene
    if np.array([len(mesh.faces) for mesh in scene.meshes])[scene.mesh_ids].sum() > _MOST_TRIANGLES:
        raise LimitError("this design is too large for a small picture. Open it to see it.")
    return sketch(stage)


def _first_pieces(order: Order) -> Scene:
    """Return the pieces of a batch's first good rows, one below another."""
    rows, scene = Rows(order), Scene()
    top = 0.0
    for row in rows.table.rows[:_SHOWN_ROWS]:
        with suppress(GlyphcastError):
            mesh = rows.template.filled(row).result().mesh()
            low, high = mesh.bounds
            height = high[1] - low[1]
            scene.add(mesh, (_STAGGER * height * len(scene) - low[0], top - high[1], 0))
            top -= _PITCH * height
    return scene


def _fitted(page: Pixels, size: tuple[int, int]) -> Pixels:
    """Return an atlas's page, whole, on a dark ground."""
    image = Image.fromarray(page.squeeze()).convert("RGBA")
    ground = Image.new("RGBA", image.size, _ATLAS_BACKGROUND)
    return np.asarray(
        ImageOps.pad(Image.alpha_composite(ground, image), size, color=_ATLAS_BACKGROUND)
    )
