"""What every route shares: reading a request, working off the event loop, and refusing."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import orjson
from anyio import CapacityLimiter, to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from glyphcast.core.errors import (
    DesignError,
    FontError,
    GlyphcastError,
    LimitError,
    OptionError,
    TextError,
)
from glyphcast.core.threads import progress
from glyphcast.studio.files import Files, FileStore
from glyphcast.studio.order import NOT_UNDERSTOOD, Order, is_work

MAX_REQUEST = 2 * 2**20
_SECONDS = 30
_CONTROLS = ((FontError, "font"), (TextError, "text"), (DesignError, "table"))
_Result = TypeVar("_Result")
Handler = Callable[[Request], Awaitable[Response]]


@dataclass(frozen=True)
class Studio:
    """The folders of a running studio."""

    data: Path
    """The user's own, which outlasts it."""
    scratch: Path
    """One that is removed when it stops."""

    @property
    def store(self) -> FileStore:
        """The files that designs use."""
        return FileStore(self.data / "files")


def studio_of(request: Request) -> Studio:
    """Return the studio that a request was sent to."""
    studio: Studio = request.app.state.studio
    return studio


def route(path: str, handler: Handler, method: str = "POST") -> Route:
    """Return the route `/api/PATH`, at which bad input is answered with its message."""

    async def answer(request: Request) -> Response:
        try:
            return await handler(request)
        except GlyphcastError as error:
            return _refusal(request, str(error), control_of(error))
        except MemoryError:
            return _refusal(request, "out of memory. Use less text, or a lower quality.", None)
        except ClientDisconnect:
            return Response(status_code=204)
        except asyncio.CancelledError:  # The server is stopping.
            return Response(status_code=503)

    return Route(f"/api/{path}", answer, methods=[method])


def _refusal(request: Request, message: str, control: str | None) -> Response:
    """A value that is half typed is no failure of the request, for a console to complain of."""
    files = getattr(request.state, "files", None) or Files(studio_of(request).store, {})
    text = files.hidden(message).encode(errors="replace").decode()
    return JSONResponse({"error": {"message": text, "control": control}})


def control_of(error: GlyphcastError) -> str | None:
    """Return the control at fault: the error's option, or else the one for its class."""
    by_class = (control for kind, control in _CONTROLS if isinstance(error, kind))
    return error.option or next(by_class, None)


async def body_of(request: Request, most: int = MAX_REQUEST) -> bytes:
    """Return a request's body, or raise LimitError as soon as it has more than `most` bytes."""
    parts, size = [], 0
    async for part in request.stream():
        size += len(part)
        if size > most:
            raise LimitError(f"that is over {most >> 20} MiB, the most that the studio takes.")
        parts.append(part)
    return b"".join(parts)


async def json_of(request: Request) -> dict[str, Any]:
    """Return the object that a request's body holds."""
    try:
        given = orjson.loads(await body_of(request))
    except orjson.JSONDecodeError:
        given = None
    if not isinstance(given, dict):
        raise OptionError(NOT_UNDERSTOOD)
    return given


def order_of(request: Request, given: dict[str, Any]) -> Order:
    """Return the `work` in a request's JSON, checked. Refusals then use its names for files."""
    store, work = studio_of(request).store, given.get("work")
    if is_work(work):
        request.state.files = Files(store, given["work"]["files"])
    return Order(work, store)


async def gone(request: Request) -> None:
    """Return when the page no longer waits for an answer. The body must have been read."""
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def worked(
    request: Request, work: Callable[[], _Result], limiter: CapacityLimiter | None = None
) -> _Result:
    """Return what `work` gives on another thread. It ends early if the page leaves, or is late."""
    leaving = asyncio.ensure_future(gone(request))

    def watched() -> _Result:
        deadline = time.monotonic() + _SECONDS

        def watch(*_: object) -> None:
            if leaving.done():
                raise ClientDisconnect
            if time.monotonic() > deadline:
                raise LimitError(f"a preview may take {_SECONDS} seconds. Use the command.")

        watch()
        with progress(watch):
            return work()

    try:
        return await to_thread.run_sync(watched, limiter=limiter)
    finally:
        leaving.cancel()
