"""The routes for the gallery's cards, and for small pictures of any work."""

from typing import Any

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from glyphcast.core.errors import OptionError
from glyphcast.studio.gallery.artist import Artist
from glyphcast.studio.gallery.cards import CARDS, all_cards
from glyphcast.studio.routes import json_of, order_of, route, studio_of

__all__ = ["CARDS", "ROUTES"]

_SIDES = range(8, 1025)  # pixels
_artist = Artist()


async def cards(request: Request) -> Response:
    """Answer with every card, and the work that it starts from."""
    store = studio_of(request).store
    described = await to_thread.run_sync(lambda: [card.described(store) for card in all_cards()])
    return JSONResponse({"cards": described})


async def thumbnail(request: Request) -> Response:
    """Answer with a PNG of the request's `work`, whose `size` is a width and a height.

    If the answer is `pending`, the request must be sent again.
    """
    given = await json_of(request)
    size = _size_of(given.get("size"))
    order = await to_thread.run_sync(order_of, request, given)
    picture = await _artist.picture(order.work, order.files.store, size)
    if picture is None:
        return JSONResponse({"pending": True})
    return Response(picture, media_type="image/png")


def _size_of(given: Any) -> tuple[int, int]:
    match given:
        case [int(width), int(height)] if width in _SIDES and height in _SIDES:
            return width, height
    raise OptionError(f"each side of a thumbnail has {_SIDES[0]} to {_SIDES[-1]:,} pixels.")


ROUTES = [route("gallery", cards, "GET"), route("thumbnail", thumbnail)]
