"""The controls of each product: what they are, which of them apply, and the values in force."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from glyphcast.core.errors import OptionError
from glyphcast.studio.catalog.controls import catalog_of
from glyphcast.studio.catalog.in_force import state_of
from glyphcast.studio.catalog.sizing import AXES, resized
from glyphcast.studio.order import NOT_UNDERSTOOD, is_work
from glyphcast.studio.routes import json_of, order_of, route, studio_of, worked


async def _controls(request: Request) -> Response:
    make = request.query_params.get("make", "")
    await request.body()
    return JSONResponse(await worked(request, lambda: catalog_of(make)))


async def _state(request: Request) -> Response:
    work = (await json_of(request)).get("work")
    if work is None or not is_work(work):
        raise OptionError(NOT_UNDERSTOOD)
    return JSONResponse(await worked(request, lambda: state_of(work, studio_of(request).store)))


async def _resized(request: Request) -> Response:
    given = await json_of(request)
    order, axis, length = order_of(request, given), given.get("axis"), given.get("length")
    if not (isinstance(axis, str) and axis in AXES and isinstance(length, str)):
        raise OptionError(NOT_UNDERSTOOD)
    return JSONResponse({"options": await worked(request, lambda: resized(order, axis, length))})


ROUTES = [
    route("controls", _controls, "GET"),
    route("controls/state", _state),
    route("controls/resized", _resized),
]
