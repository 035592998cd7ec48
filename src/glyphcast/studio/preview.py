"""What the page shows of a work: a packet for its viewer, with the facts to put beside it.

`page/view/previews.js` describes the packet's head.
"""

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
from starlette.requests import Request
from starlette.responses import Response

from glyphcast.core.errors import GlyphcastError, OptionError, OutputError
from glyphcast.core.kinds import Whole
from glyphcast.rendering.camera import Camera
from glyphcast.rendering.packet import Packet
from glyphcast.rendering.rasterizer import Show
from glyphcast.rendering.rendering import Rendering
from glyphcast.rendering.stage import Stage
from glyphcast.studio import flats, measures
from glyphcast.studio.order import NOT_UNDERSTOOD, Order
from glyphcast.studio.routes import json_of, order_of, route, worked
from glyphcast.studio.shown import can_be_shown, rendering_of, result_of, shown_order

_LONGEST_SIDE = 2048  # pixels. A larger picture is previewed in the same shape.
_SIDE = Whole(1, 2**16)
_BACKGROUNDS = {"look", "background"}


class Wish(NamedTuple):
    """How the page wants a work shown."""

    is_exact: bool
    """Whether it wants all. If not, it wants only what can keep up with typing."""
    stage: tuple[int, int] | None
    """The pixels to fill, or None for the picture's own frame."""
    is_still: bool
    """Whether the file is one picture, which has no motion."""
    have: Collection[str]
    """The blobs that the page holds."""


def preview_of(order: Order, wish: Wish) -> bytes:
    """Return the packet that shows a work, or raise why the work cannot be made."""
    order = shown_order(order)
    packet = Packet(wish.have)
    head: dict[str, Any] = {"final": True, "solid": None, "flats": None}
    rendering = _rendering(order, wish)
    if rendering is None:
        head |= measures.of_flat_result(order, result_of(order))
    else:
        head["solid"] = _solid(order, rendering, packet)
        head |= measures.of_rendering(order, rendering, wish.is_exact)

    is_cut = rendering is not None and flats.is_cut(order)
    if rendering is None:
        head["flats"] = flats.flats_of(result_of(order), order.suffix, packet)
    elif is_cut and wish.is_exact:
        head["flats"] = _cut_sheets(order, packet)
    if rendering is not None and not wish.is_exact:
        moves = any(name in order.picture for name in ("animate", "to_variation"))
        head["final"] = not (is_cut or moves or _has_loose_letters(order))
    return packet.sealed(head | {"axes": measures.font_axes(order, rendering)})


def _has_loose_letters(order: Order) -> bool:
    """Return whether a quick preview leaves the letters unfused."""
    return "letters" in order.maker.options and order.text is not None


def _rendering(order: Order, wish: Wish) -> Rendering | None:
    """Return the work's picture, or None if the work is a flat thing."""
    if not can_be_shown(order) or order.suffix == flats.FLAT_PICTURE:
        return None
    overrides: dict[str, Any] = {}
    pixels = wish.stage or order.picture.get("pixels")
    if pixels:
        shrinking = max(max(pixels) / _LONGEST_SIDE, 1)
        overrides["pixels"] = tuple(max(round(side / shrinking), 1) for side in pixels)
    if wish.is_still or not wish.is_exact:
        overrides |= {"animate": None, "to_variation": None}
    if not wish.is_exact and _has_loose_letters(order):
        overrides["letters"] = True
    try:
        return rendering_of(order, **overrides)
    except OutputError:  # A piece may be only a drawing.
        if order.make == "render" or not hasattr(result_of(order), "drawing"):
            raise
        return None


def _solid(order: Order, rendering: Rendering, packet: Packet) -> dict[str, Any]:
    """Return the viewer's picture, and what the page needs to frame it and to move its camera."""
    stage, options = rendering.subject, rendering.options
    show = Show(stage) if isinstance(stage, Stage) else stage
    solid = {
        "picture": packet.picture(show, rendering.animated),
        "pixels": order.picture.get("pixels", options.pixels),
        "background": options.background.hex if options.has_plain_background else "#00000000",
        "has_background": not _BACKGROUNDS.isdisjoint(order.picture),
        "zoom": options.zoom,
        "camera": None,
    }
    if isinstance(stage, Stage):
        is_placed = isinstance(options.camera, Camera)
        solid["camera"] = {
            "fit": getattr(options.camera, "fit", None) if is_placed else options.zoom,
            "to_scene": np.linalg.inv(stage.frame).tolist(),
            "from_piece": (stage.frame @ stage.turn).tolist(),
            "to_piece": np.linalg.inv(stage.frame @ stage.turn).tolist(),
        }
    return solid


def _cut_sheets(order: Order, packet: Packet) -> dict[str, Any] | None:
    """Return the drawing that goes beside a solid. If there is none, Download says why."""
    try:
        return flats.flats_of(result_of(order), order.suffix, packet)
    except GlyphcastError:
        return None


def _wish_of(given: dict[str, Any]) -> Wish:
    stage, have = given.get("stage"), given.get("have", [])
    is_size = isinstance(stage, list) and len(stage) == 2 and all(map(_SIDE.takes, stage))
    are_names = isinstance(have, list) and all(isinstance(name, str) for name in have)
    if not (are_names and (stage is None or is_size)):
        raise OptionError(NOT_UNDERSTOOD)
    size = (int(stage[0]), int(stage[1])) if stage else None
    return Wish(bool(given.get("exact")), size, bool(given.get("still")), frozenset(have))


async def _preview(request: Request) -> Response:
    given = await json_of(request)
    order, wish = order_of(request, given), _wish_of(given)
    packet = await worked(request, lambda: preview_of(order, wish))
    return Response(packet, media_type="application/octet-stream")


ROUTES = [route("preview", _preview)]
