"""The routes that keep designs and their files."""

from typing import Any
from urllib.parse import quote

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from glyphcast.core.errors import OptionError
from glyphcast.studio.files import MAX_BYTES, last_name
from glyphcast.studio.offered import offered
from glyphcast.studio.order import NOT_UNDERSTOOD
from glyphcast.studio.routes import body_of, json_of, order_of, route, studio_of
from glyphcast.studio.shelf import Kept, Shelf

_MAX_DESIGN = 256 * 2**20


def _shelf(request: Request) -> Shelf:
    return Shelf(studio_of(request).data / "designs")


def _id_and_step(given: Any) -> tuple[str, int]:
    match given:
        case {"id": str(name), "step": int(step)}:
            return name, step
    raise OptionError(NOT_UNDERSTOOD)


async def upload(request: Request) -> Response:
    """Keep the file in the request's body, and answer with its name and its key."""
    data, name = await body_of(request, MAX_BYTES), request.query_params.get("name", "")
    key = await to_thread.run_sync(studio_of(request).store.add, name, data)
    return JSONResponse({"name": last_name(name), "key": key})


async def option_names(request: Request) -> Response:
    """Answer with the names of the options of the product `make`, to place a dropped file by."""
    make = request.query_params.get("make", "")
    return JSONResponse({"names": list(await to_thread.run_sync(offered, make, "options"))})


async def keep(request: Request) -> Response:
    """Keep a design, and answer once it is on the disk. It may say which design it `replaces`."""
    given, shelf = await json_of(request), _shelf(request)
    await to_thread.run_sync(shelf.keep, Kept.of(given))
    if given.get("replaces"):
        await to_thread.run_sync(shelf.retire, *_id_and_step(given["replaces"]))
    return JSONResponse({})


async def release(request: Request) -> Response:
    """Note that a window has left its design."""
    await to_thread.run_sync(_shelf(request).release, *_id_and_step(await json_of(request)))
    return JSONResponse({})


async def delete(request: Request) -> Response:
    """Remove a kept design."""
    name, _ = _id_and_step(await json_of(request))
    await to_thread.run_sync(_shelf(request).delete, name)
    return JSONResponse({})


async def recent(request: Request) -> Response:
    """Answer with the last `count` designs, and with how many there are in all."""
    count = (await json_of(request)).get("count")
    if not isinstance(count, int):
        raise OptionError(NOT_UNDERSTOOD)
    designs = await to_thread.run_sync(_shelf(request).recent)
    return JSONResponse(
        {"designs": [vars(kept) for kept in designs[:count]], "total": len(designs)}
    )


async def carry(request: Request) -> Response:
    """Keep the designs in the record that the browser holds as `glyphcast-studio-1`."""
    from glyphcast.studio.browser_storage import carry_over

    receipts = studio_of(request).data / "carried-over"
    await to_thread.run_sync(carry_over, await json_of(request), _shelf(request), receipts)
    return JSONResponse({})


async def save(request: Request) -> Response:
    """Answer with the design file of a work, whose name is in the header `x-file-name`."""
    from glyphcast.studio.design_files import saved

    name, data = await to_thread.run_sync(saved, order_of(request, await json_of(request)))
    headers = {"x-file-name": quote(name)}
    return Response(data, media_type="application/octet-stream", headers=headers)


async def open_file(request: Request) -> Response:
    """Answer with the work in the design file that is the request's body."""
    from glyphcast.studio.design_files import opened

    data, name = await body_of(request, _MAX_DESIGN), request.query_params.get("name", "")
    return JSONResponse(await to_thread.run_sync(opened, data, name, studio_of(request).store))


ROUTES = [
    route("upload", upload),
    route("save", save),
    route("open", open_file),
    route("option-names", option_names, "GET"),
    route("kept/keep", keep),
    route("kept/release", release),
    route("kept/delete", delete),
    route("kept/recent", recent),
    route("kept/carry-over", carry),
]
