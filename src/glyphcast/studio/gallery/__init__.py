"""The routes for the gallery's cards, and for small pictures of any work."""

import asyncio
from typing import Any

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from glyphcast.core.errors import LimitError, OptionError
from glyphcast.studio.gallery.cards import CARDS, all_cards
from glyphcast.studio.routes import gone, json_of, order_of, route, studio_of
from glyphcast.studio.workers import Worker

__all__ = ["CARDS", "ROUTES"]

_SIDES = range(8, 1025)  # pixels
_MOST_SECONDS = 60
_GRACE_SECONDS = 3  # Most pictures are finished sooner than a killed worker would start again.

# In a process of its own, drawing holds neither the server's interpreter nor a core that it wants.
_artist = Worker(low_priority=True)


async def cards(request: Request) -> Response:
    """Answer with every card, and the work that it starts from."""
    store = studio_of(request).store
    described = await to_thread.run_sync(lambda: [card.described(store) for card in all_cards()])
    return JSONResponse({"cards": described})


async def thumbnail(request: Request) -> Response:
    """Answer with a PNG of the request's `work`, whose `size` is a width and a height."""
    given = await json_of(request)
    size = _size_of(given.get("size"))
    order = await to_thread.run_sync(order_of, request, given)
    function = "glyphcast.studio.gallery.thumbnails:thumbnail"
    drawing = asyncio.ensure_future(_artist.run(function, order.work, order.files.store, size))
    leaving = asyncio.ensure_future(gone(request))
    try:
        either = drawing, leaving
        await asyncio.wait(either, timeout=_MOST_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.wait([drawing], timeout=_GRACE_SECONDS)
        if not drawing.done():
            raise LimitError("this design takes too long for a small picture. Open it to see it.")
        return Response(drawing.result(), media_type="image/png")
    finally:
        drawing.cancel()
        leaving.cancel()


def _size_of(given: Any) -> tuple[int, int]:
    match given:
        case [int(width), int(height)] if width in _SIDES and height in _SIDES:
            return width, height
    raise OptionError(f"each side of a thumbnail has {_SIDES[0]} to {_SIDES[-1]:,} pixels.")


ROUTES = [route("gallery", cards, "GET"), route("thumbnail", thumbnail)]
