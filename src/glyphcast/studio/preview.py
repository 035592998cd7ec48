"""What the page shows of a work: a packet for its viewer, with the facts to put beside it.

`page/view/previews.js` describes the packet's head.
"""

from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from anyio import CapacityLimiter
from starlette.requests import Request
from starlette.responses import Response

from glyphcast.core.errors import GlyphcastError, OptionError, OutputError
from glyphcast.core.kinds import Whole
from glyphcast.jobs.plan import FLAT_PICTURE
from glyphcast.rendering.camera import Camera
from glyphcast.rendering.options import RenderOptions
from glyphcast.rendering.packet import Packet
from glyphcast.rendering.rasterizer import Show
from glyphcast.rendering.rendering import Rendering
from glyphcast.rendering.stage import Stage
from glyphcast.studio import flats, measures
from glyphcast.studio.formats import DRAWN, format_in_force
from glyphcast.studio.order import NOT_UNDERSTOOD, Order
from glyphcast.studio.routes import json_of, order_of, route, worked
from glyphcast.studio.shown import can_be_shown, rendering_of, result_of, shown_order

_LONGEST_SIDE = 2048  # pixels. A larger picture is previewed in the same shape.
_SIDE = Whole(1, 2**16)
_USUAL_STAGE = (960, 600)
_BACKGROUNDS = ("look", "background", "background_gradient", "background_image")
_THREADS = CapacityLimiter(2)  # Previews that the page gave up while they waited are never begun.
_MOTIONS = ("animate", "to_variation")


class Wish(NamedTuple):
    """How the page wants a work shown."""

    is_exact: bool
    """Whether it wants all. If not, it wants only what can keep up with typing."""
    stage: tuple[int, int]
    """The pixels to fill, unless the file is a picture with a frame of its own."""
    have: Collection[str]
    """The blobs that the page holds."""


def preview_of(order: Order, wish: Wish) -> bytes:
    """Return the packet that shows a work, or raise why the work cannot be made."""
    format = format_in_force(order.make, order.table is not None, order.suffix)
    order, packet = shown_order(order), Packet(wish.have)
    is_framed = format in DRAWN
    rendering = None if format == FLAT_PICTURE else _rendering(order, wish, is_framed)
    head: dict[str, Any] = {"final": True, "solid": None, "flats": None}
    head["axes"] = measures.font_axes(order, rendering)
    if rendering is None:
        result = result_of(order)
        head["flats"] = flats.flats_of(result, format, packet)
        return packet.sealed(head | measures.of_flat_result(order, result, format))

    head["solid"] = _solid(order, rendering, is_framed, packet)
    head |= measures.of_rendering(order, rendering, format, wish.is_exact)
    is_cut = format in flats.DRAWINGS
    if not wish.is_exact:
        moves = not order.picture.keys().isdisjoint(_MOTIONS)
        head["final"] = not (is_cut or moves or _has_loose_letters(order))
    elif is_cut:
        with suppress(GlyphcastError):  # If it has no drawing, Download says why.
            head["flats"] = flats.flats_of(result_of(order), format, packet)
    return packet.sealed(head)


def _has_loose_letters(order: Order) -> bool:
    """Return whether a quick preview leaves the letters unfused."""
    return "letters" in order.maker.options and order.text is not None


def _rendering(order: Order, wish: Wish, is_framed: bool) -> Rendering | None:
    """Return the work's picture, or None if the work is a flat thing."""
    if not can_be_shown(order):
        return None
    pixels = _frame_of(order) if is_framed else wish.stage
    shrinking = max(max(pixels) / _LONGEST_SIDE, 1)
    overrides: dict[str, Any] = {}
    overrides["pixels"] = tuple(max(round(side / shrinking), 1) for side in pixels)
    if not wish.is_exact:
        overrides |= dict.fromkeys(_MOTIONS)
    if not wish.is_exact and _has_loose_letters(order):
        overrides["letters"] = True
    try:
        return rendering_of(order, **overrides)
    except OutputError:  # A piece may be only a drawing.
        if order.make == "render" or not hasattr(result_of(order), "drawing"):
            raise
        return None


def _frame_of(order: Order) -> tuple[int, int]:
    """Return the size of the work's picture, or raise if it is too large to make."""
    return RenderOptions.among({"pixels": order.picture.get("pixels")}).pixels


def _solid(order: Order, rendering: Rendering, is_framed: bool, packet: Packet) -> dict[str, Any]:
    """Return the viewer's picture, and what the page needs to frame it and to move its camera."""
    stage, options = rendering.subject, rendering.options
    show = Show(stage) if isinstance(stage, Stage) else stage
    # Flat text has its ink chosen to suit the background, so it needs that in either theme.
    is_backed = is_framed or show is stage or not order.picture.keys().isdisjoint(_BACKGROUNDS)
    behind = options.background.hex if options.has_plain_background else "#00000000"
    if is_backed:
        is_dark = not is_framed and show.background.is_dark
    else:
        is_dark = isinstance(stage, Stage) and _is_uncolored(stage)
    return {
        "picture": packet.picture(show, rendering.animated),
        "frame": _frame_of(order) if is_framed else None,
        "background": behind if is_backed else None,
        "is_dark": is_dark,
        "zoom": options.zoom,
        "camera": _placing(stage) if isinstance(stage, Stage) else None,
    }


def _is_uncolored(stage: Stage) -> bool:
    """Return whether the subject is all pale grey, which would be lost on a light stage."""
    materials = (material for mesh in stage.scene.meshes for material in mesh.materials)
    return not any(material.color or material.image for material in materials)


def _placing(stage: Stage) -> dict[str, Any]:
    """Return how the camera frames the subject, and the matrices to and from the stage."""
    camera = stage.options.camera
    return {
        "fit": camera.fit if isinstance(camera, Camera) else stage.options.zoom,
        "from_piece": stage.placing.tolist(),
        "to_piece": np.linalg.inv(stage.placing).tolist(),
    }


def _wish_of(given: dict[str, Any]) -> Wish:
    stage, have = given.get("stage", list(_USUAL_STAGE)), given.get("have", [])
    is_size = isinstance(stage, list) and len(stage) == 2 and all(map(_SIDE.takes, stage))
    are_names = isinstance(have, list) and all(isinstance(name, str) for name in have)
    if not (is_size and are_names):
        raise OptionError(NOT_UNDERSTOOD)
    return Wish(bool(given.get("exact")), (int(stage[0]), int(stage[1])), frozenset(have))


async def _preview(request: Request) -> Response:
    given = await json_of(request)
    order, wish = order_of(request, given), _wish_of(given)
    packet = await worked(request, lambda: preview_of(order, wish), _THREADS)
    return Response(packet, media_type="application/octet-stream")


ROUTES = [route("preview", _preview)]
