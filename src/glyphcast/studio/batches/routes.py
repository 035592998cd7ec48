"""The routes with which the page lists a batch's rows, tries them, and packs them."""

import asyncio
from typing import Any

import orjson
from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response

from glyphcast.core.errors import OptionError
from glyphcast.jobs.registry import maker
from glyphcast.studio.batches.listing import listing
from glyphcast.studio.batches.plates import plan
from glyphcast.studio.batches.rows import is_cut, pack_of
from glyphcast.studio.formats import format_in_force, suffix_of
from glyphcast.studio.order import NOT_UNDERSTOOD, Order
from glyphcast.studio.routes import gone, json_of, order_of, route, studio_of, worked
from glyphcast.studio.workers import Worker

_GRACE = 3  # seconds that unwanted rows may go on for, since a new process takes time to start
_worker = Worker(low_priority=True)


async def lettered(request: Request) -> Response:
    """Answer with the keyword of the text that a product letters first, or null if it has none."""
    product = await to_thread.run_sync(maker, request.query_params.get("make", ""))
    keyword = "text" if product.takes_text else next(iter(product.artwork_options), None)
    return _json({"keyword": keyword})


async def table(request: Request) -> Response:
    """Answer with the sheets, the columns and the rows of a work's table."""
    order = _order_in_force(request, await json_of(request))
    return _json(await worked(request, lambda: listing(order)))


async def rows(request: Request) -> Response:
    """Make some of the rows with these `numbers`, and answer with what became of each."""
    given = await json_of(request)
    order, numbers = _order_in_force(request, given), given.get("numbers")
    if not isinstance(numbers, list) or not all(isinstance(number, int) for number in numbers):
        raise OptionError(NOT_UNDERSTOOD)
    store = studio_of(request).store
    making = asyncio.ensure_future(
        _worker.run("glyphcast.studio.batches.trial:tried", order.work, store, numbers)
    )
    leaving = asyncio.ensure_future(gone(request))
    try:
        await asyncio.wait([making, leaving], return_when=asyncio.FIRST_COMPLETED)
        await asyncio.wait([making], timeout=_GRACE)
        return _json({"rows": making.result() if making.done() else []})
    finally:
        making.cancel()
        leaving.cancel()


async def plates(request: Request) -> Response:
    """Answer with the place of each of these `pieces` on the work's bed."""
    given = await json_of(request)
    order = _order_in_force(request, given)
    bed = pack_of(order)
    if bed is None:
        raise OptionError("these pieces are not packed. Choose the size of a bed.", option="pack")
    return _json(await worked(request, lambda: plan(given.get("pieces"), bed, is_cut(order))))


def _order_in_force(request: Request, given: dict[str, Any]) -> Order:
    """Return the request's order, with the suffix that its download would have."""
    asked = order_of(request, given)
    suffix = suffix_of(format_in_force(asked.make, True, asked.suffix))
    return Order(asked.work | {"format": suffix}, asked.files.store)


def _json(content: Any) -> Response:
    data = orjson.dumps(content, option=orjson.OPT_NON_STR_KEYS)
    return Response(data, media_type="application/json")


ROUTES = [
    route("batch/lettered", lettered, "GET"),
    route("batch/table", table),
    route("batch/rows", rows),
    route("batch/plates", plates),
]
