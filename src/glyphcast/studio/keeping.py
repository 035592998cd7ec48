"""The routes that keep designs and their files."""

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from glyphcast.studio.files import MAX_BYTES, last_name
from glyphcast.studio.routes import body_of, route, studio_of


async def upload(request: Request) -> Response:
    """Keep the file in the request's body, and answer with its name and its key."""
    data, name = await body_of(request, MAX_BYTES), request.query_params.get("name", "")
    key = await to_thread.run_sync(studio_of(request).store.add, name, data)
    return JSONResponse({"name": last_name(name), "key": key})


ROUTES = [route("upload", upload)]
