"""The studio's routes, and who may use them."""

import asyncio
import shutil
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

import orjson
from anyio import CapacityLimiter, to_thread
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from glyphcast.core.errors import GlyphcastError, LimitError, OptionError
from glyphcast.core.threads import progress
from glyphcast.jobs.design import Design
from glyphcast.rendering.page import VIEWER
from glyphcast.studio import faces
from glyphcast.studio.order import Order, control_of, opened
from glyphcast.studio.preview import Preview
from glyphcast.studio.tabs import described
from glyphcast.studio.uploads import MAX_BYTES, Uploads

MAX_REQUEST = 2 * 2**20
PREVIEW_SECONDS, JOB_SECONDS, JOBS = 30, 600, 2
_POLICY = "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'"


def application(port: int, folder: Path) -> ASGIApp:
    """Uploads and downloads are kept in the folder."""
    studio = _Studio(folder)
    posts = studio.preview, studio.download, studio.upload, studio.code, studio.save, studio.open
    routes: list[Any] = [
        *(
            Route(f"/api/{post.__name__}", studio.answering(post), methods=["POST"])
            for post in posts
        ),
        *(
            Route(f"/api/{get.__name__}", studio.answering(get))
            for get in (studio.tabs, studio.fonts, studio.face)
        ),
        Mount("/viewer", StaticFiles(directory=str(VIEWER))),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True)),
    ]
    return _only_ours(Starlette(routes=routes), port)


def _only_ours(app: ASGIApp, port: int) -> ASGIApp:
    """Another site's page may make a browser call here, or point its own name at this address."""
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update({"content-security-policy": _POLICY, "cache-control": "no-cache"})
                headers["x-content-type-options"] = "nosniff"
            await send(message)

        given = Headers(scope=scope)
        own = f"http://{given.get('host')}"
        foreign = (
            given.get("sec-fetch-site", "none") not in ("none", "same-origin")
            and scope["path"] != "/"
        )
        if given.get("host") in hosts and given.get("origin", own) == own and not foreign:
            return await app(scope, receive, sending)
        await PlainTextResponse("The studio answers only its own page.", 403)(scope, receive, send)

    return guarded


async def _body(request: Request, most: int) -> bytes:
    parts, size = [], 0
    async for part in request.stream():
        if (size := size + len(part)) > most:
            raise LimitError(f"that is over {most >> 20} MiB, the most that the studio takes.")
        parts.append(part)
    return b"".join(parts)


async def _gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _attachment(name: str, warnings: list[str]) -> dict[str, str]:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return {"content-disposition": disposition, "x-warnings": quote(orjson.dumps(warnings))}


class _Studio:
    def __init__(self, folder: Path) -> None:
        (folder / "uploads").mkdir()
        self.folder, self.uploads = folder, Uploads(folder / "uploads")
        self._jobs, self._faces = asyncio.Semaphore(JOBS), CapacityLimiter(1)

    def answering(self, route: Callable[[Request], Awaitable[Response]]) -> Any:
        async def answer(request: Request) -> Response:
            try:
                return await route(request)
            except GlyphcastError as error:
                control = control_of(error)
                return self._refusal(str(error), control)
            except MemoryError:
                return self._refusal("out of memory. Use less text, or a lower quality.", None)
            except ClientDisconnect:
                return Response(status_code=204)

        return answer

    def _refusal(self, message: str, control: str | None) -> Response:
        """A value that is half typed is no failure of the request, for a console to complain of."""
        text = self.uploads.hidden(message).encode(errors="replace").decode()
        return JSONResponse({"error": {"message": text, "control": control}})

    async def _given(self, request: Request) -> dict[str, Any]:
        try:
            given = orjson.loads(await _body(request, MAX_REQUEST))
        except orjson.JSONDecodeError:
            given = None
        if not isinstance(given, dict) or not isinstance(given.get("options"), dict):
            raise OptionError("the studio does not understand this request. Reload the page.")
        return given

    async def tabs(self, request: Request) -> Response:
        return JSONResponse(described())

    async def fonts(self, request: Request) -> Response:
        return JSONResponse(await to_thread.run_sync(faces.names))

    async def face(self, request: Request) -> Response:
        name = request.query_params.get("name", "")[:200]
        data = await to_thread.run_sync(faces.sample, name, limiter=self._faces)
        return Response(data, media_type="image/png")

    async def upload(self, request: Request) -> Response:
        data, name = await _body(request, MAX_BYTES), request.query_params.get("name", "")
        return JSONResponse({"name": await to_thread.run_sync(self.uploads.add, name, data)})

    async def preview(self, request: Request) -> Response:
        given = await self._given(request)
        gone, deadline = asyncio.ensure_future(_gone(request)), time.monotonic() + PREVIEW_SECONDS

        def watch(*_: Any) -> None:
            if gone.done():
                raise ClientDisconnect
            if time.monotonic() > deadline:
                raise LimitError(f"a preview may take {PREVIEW_SECONDS} seconds. Use the command.")

        def work() -> bytes:
            order, have = Order(given, self.uploads), given.get("have")
            view = {name: given[name] for name in ("pixels", "animate", "color") if given.get(name)}
            with progress(watch):
                had = set(map(str, have)) if isinstance(have, list) else set()
                made = Preview(order, view, bool(given.get("exact")), had)
            made.head["warnings"] = list(map(self.uploads.hidden, made.head["warnings"]))
            return made.packet.sealed(made.head)

        try:
            return Response(await to_thread.run_sync(work), media_type="application/octet-stream")
        finally:
            gone.cancel()

    async def download(self, request: Request) -> Response:
        given = await self._given(request)
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        clear = partial(shutil.rmtree, folder, ignore_errors=True)
        work, gone = (
            asyncio.ensure_future(self._job(given, folder)),
            asyncio.ensure_future(_gone(request)),
        )
        try:
            await asyncio.wait(
                (work, gone), timeout=JOB_SECONDS, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            work.cancel()
            gone.cancel()
            await asyncio.wait((work,))
        late = {"message": f"a download may take {JOB_SECONDS // 60} minutes. Use the command."}
        answer: Any = late if work.cancelled() else work.result()
        if "path" not in answer:
            clear()
            return self._refusal(answer["message"], answer.get("control"))
        headers = _attachment(Path(answer["path"]).name, answer["warnings"])
        return FileResponse(
            answer["path"], 200, headers, "application/octet-stream", BackgroundTask(clear)
        )

    async def _job(self, given: dict[str, Any], folder: Path) -> Any:
        command = sys.executable, "-P", "-m", "glyphcast.studio.job", self.uploads.folder, folder
        async with self._jobs:
            process = await asyncio.create_subprocess_exec(*command, stdin=asyncio.subprocess.PIPE)
            try:
                await process.communicate(orjson.dumps(given))
            finally:
                if process.returncode is None:
                    process.kill()
                    await process.wait()
        if process.returncode:
            return {"message": "the job died, perhaps for lack of memory. Ask for less."}
        return orjson.loads((folder / "answer").read_bytes())

    async def code(self, request: Request) -> Response:
        return JSONResponse(Order(await self._given(request), self.uploads).spelled())

    async def save(self, request: Request) -> Response:
        order = Order(await self._given(request), self.uploads)
        left = order.unsaved() + ["the table"] * order.tab.takes_table
        warnings = [f"the design file leaves out {', '.join(left)}."] * bool(left)
        headers = _attachment(f"{order.stem}.toml", warnings)
        return Response(order.design_to_save().dumps(str), 200, headers, "application/octet-stream")

    async def open(self, request: Request) -> Response:
        return JSONResponse(opened(Design.loads(await _body(request, MAX_REQUEST), "that file")))
