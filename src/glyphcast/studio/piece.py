"""The routes for work on the piece itself: its handles, moving them, and its findings."""

import asyncio
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from glyphcast.core.errors import LimitError, OptionError
from glyphcast.core.kinds import Vector
from glyphcast.studio.order import NOT_UNDERSTOOD
from glyphcast.studio.routes import gone, json_of, order_of, route, studio_of, worked
from glyphcast.studio.workers import Worker

_MOST_SECONDS = 120
_GRACE = 5  # seconds. A check that nobody waits for may finish, so that its process stays warm.

# A fix is found by making the piece again and again, which would hold up previews in this process.
_checker = Worker()
_turn = asyncio.Lock()


async def _piece(request: Request) -> Response:
    """Answer with what is known at once: handles, notes, and whether there is more to check."""
    from glyphcast.studio import findings, handles

    order = order_of(request, await json_of(request))

    def described() -> dict[str, Any]:
        if misplaced := handles.misplaced(order):
            return {"handles": [], "findings": [misplaced], "isChecked": False}
        return {
            "handles": handles.handles_of(order),
            "findings": findings.idle_options(order),
            "isChecked": findings.is_checked(order),
        }

    return JSONResponse(await worked(request, described))


async def _move(request: Request) -> Response:
    """Answer with the options that put the thing named `handle` where a ray meets the piece."""
    from glyphcast.studio import handles

    given = await json_of(request)
    order, name = order_of(request, given), given.get("handle")
    origin, direction = given.get("origin"), given.get("direction")
    if not (isinstance(name, str) and Vector().takes(origin) and Vector().takes(direction)):
        raise OptionError(NOT_UNDERSTOOD)
    ray = handles.Ray.of(origin, direction)
    return JSONResponse({"changes": await worked(request, lambda: handles.moved(order, name, ray))})


async def _findings(request: Request) -> Response:
    """Answer with what will not print well. Fixes take longer, so they come only if asked for."""
    given = await json_of(request)
    order = order_of(request, given)
    arguments = order.work, studio_of(request).store, given.get("fixes") is True
    leaving = asyncio.ensure_future(gone(request))
    try:
        async with _turn:
            if leaving.done():
                return Response(status_code=204)
            job = asyncio.ensure_future(_checker.run("glyphcast.studio.findings:found", *arguments))
            either: list[asyncio.Future[Any]] = [job, leaving]
            await asyncio.wait(either, timeout=_MOST_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            try:
                return JSONResponse({"findings": await asyncio.wait_for(job, _GRACE)})
            except TimeoutError:
                message = "it takes too long to check how this will print. Use the command."
                raise LimitError(message) from None
    finally:
        leaving.cancel()


ROUTES = [route("piece", _piece), route("piece/move", _move), route("piece/findings", _findings)]
