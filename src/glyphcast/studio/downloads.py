"""The routes of the download: its formats, its caveats, its code, and the file itself."""

import asyncio
import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

import orjson
from anyio import CapacityLimiter, to_thread
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response

from glyphcast.core.errors import GlyphcastError, LimitError
from glyphcast.studio.formats import formats_of, usual_format
from glyphcast.studio.order import Order
from glyphcast.studio.routes import Studio, gone, json_of, order_of, route, studio_of, worked
from glyphcast.studio.workers import Worker

_JOB = "glyphcast.studio.download_job"
_WORKERS = 2  # So one long film holds up no other window.
_MOST_MINUTES = 60
_REHEARSAL_SECONDS = 10
_MOST_WARNINGS = 20
_WARNING_LENGTH = 300  # characters. They travel in a header.


class _Crew:
    """The workers that make downloads. The first is kept warm, and is used whenever it is free."""

    def __init__(self) -> None:
        self._workers = [Worker() for _ in range(_WORKERS)]
        self._free: asyncio.PriorityQueue[int] = asyncio.PriorityQueue()
        for number in range(_WORKERS):
            self._free.put_nowait(number)
        self._rehearsed: set[tuple[str, str]] = set()
        self._rehearsal: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def hired(self) -> AsyncIterator[Worker]:
        """Wait for a worker that makes no other download."""
        number = await self._free.get()
        try:
            yield self._workers[number]
        finally:
            self._free.put_nowait(number)

    def warm(self, order: Order, studio: Studio) -> None:
        """Start getting ready for a download like this one, unless that has been done."""
        worker, key = self._workers[0], (order.make, order.suffix)
        if not worker.is_started:
            self._rehearsed.clear()
        if key not in self._rehearsed and not worker.is_busy:
            self._rehearsed.add(key)
            self._rehearsal = asyncio.create_task(_rehearse(worker, order, studio))


async def _rehearse(worker: Worker, order: Order, studio: Studio) -> None:
    """Whatever is wrong with the work is for the view to say, or the download itself."""
    with (
        tempfile.TemporaryDirectory(dir=studio.scratch, ignore_cleanup_errors=True) as folder,
        suppress(GlyphcastError, MemoryError, TimeoutError),
    ):
        async with asyncio.timeout(_REHEARSAL_SECONDS):
            await worker.run(f"{_JOB}:rehearse", order.work, studio.store, Path(folder))


_crew = _Crew()
_one_at_a_time = CapacityLimiter(1)
_progress: dict[str, dict[str, Any]] = {}
"""How far each download has come, by the name that its page gave it."""


async def formats(request: Request) -> Response:
    """Answer with the formats of the product `make`, as a `batch` if that is given."""
    make, is_batch = request.query_params.get("make", ""), "batch" in request.query_params
    offers = await to_thread.run_sync(formats_of, make, is_batch)
    listed = [offer._asdict() for offer in offers]
    return JSONResponse({"formats": listed, "usual": usual_format(make)})


async def caveats(request: Request) -> Response:
    """Answer with what the work's format cannot hold. The page asks whenever typing pauses."""
    order = order_of(request, await json_of(request))

    def listed() -> list[dict[str, Any]]:
        from glyphcast.studio.caveats import caveats_of
        from glyphcast.studio.delivery import Delivery

        found = caveats_of(Delivery(order))
        return [each._asdict() | {"message": order.files.hidden(each.message)} for each in found]

    answer = await worked(request, listed, _one_at_a_time)
    _crew.warm(order, studio_of(request))
    return JSONResponse({"caveats": answer})


async def code(request: Request) -> Response:
    """Answer with the command and the Python that make the same file."""
    order = order_of(request, await json_of(request))

    def listed() -> dict[str, Any]:
        from glyphcast.studio.delivery import Delivery
        from glyphcast.studio.listing import listing_of

        return listing_of(Delivery(order))._asdict()

    return JSONResponse(await worked(request, listed))


async def download(request: Request) -> Response:
    """Answer with the work's file. If the page stops waiting, the work is killed."""
    given = await json_of(request)
    order, studio = order_of(request, given), studio_of(request)
    folder = Path(tempfile.mkdtemp(dir=studio.scratch))
    clear = partial(shutil.rmtree, folder, ignore_errors=True)

    making = asyncio.create_task(_made(order, studio, folder, str(given.get("job"))))
    leaving = asyncio.create_task(gone(request))
    leaving.add_done_callback(lambda _: making.cancel())
    try:
        path, warnings = await making
    except asyncio.CancelledError:  # The page has left, or the server is stopping.
        clear()
        return Response(status_code=503)
    except Exception:
        clear()
        raise
    finally:
        leaving.cancel()

    told = _shortened([order.files.hidden(warning) for warning in warnings])
    headers = {
        "content-disposition": f"attachment; filename*=UTF-8''{quote(Path(path).name, safe='')}",
        "x-warnings": quote(orjson.dumps(told)),
    }
    return FileResponse(path, 200, headers, "application/octet-stream", BackgroundTask(clear))


async def _made(order: Order, studio: Studio, folder: Path, job: str) -> tuple[str, list[str]]:
    """Return the path of the work's file, and its warnings. Meanwhile, note its progress."""
    state = _progress[job] = {"stage": "Waiting", "done": 0, "total": 0}

    def note(stage: str, done: int, total: int) -> None:
        state.update(stage=stage, done=int(done), total=int(total))

    try:
        async with _crew.hired() as worker, asyncio.timeout(60 * _MOST_MINUTES):
            note("Making", 0, 0)
            made: tuple[str, list[str]] = await worker.run(
                f"{_JOB}:make", order.work, studio.store, folder, on_progress=note
            )
            return made
    except TimeoutError:
        message = f"a download may take {_MOST_MINUTES} minutes. Use the command that Code shows."
        raise LimitError(message) from None
    finally:
        _progress.pop(job, None)


def _shortened(warnings: list[str]) -> list[str]:
    """Return as many of the warnings as a header holds, and say how many others there are."""
    kept = [warning[:_WARNING_LENGTH] for warning in warnings[:_MOST_WARNINGS]]
    others = len(warnings) - len(kept)
    return [*kept, f"and {others:,} more."] if others else kept


async def progress(request: Request) -> Response:
    """Answer with the `stage` of the download called `job`, and how much of that is `done`."""
    return JSONResponse({"progress": _progress.get(request.query_params.get("job", ""))})


ROUTES = [
    route("formats", formats, "GET"),
    route("caveats", caveats),
    route("code", code),
    route("download", download),
    route("download/progress", progress, "GET"),
]
