"""The studio's application: its routes, its page, and who may use them."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from glyphcast.rendering.page import VIEWER
from glyphcast.studio import batches, catalog, downloads, gallery, keeping, pickers, piece, preview
from glyphcast.studio.routes import Studio

_FEATURES = (preview, catalog, downloads, keeping, gallery, pickers, piece, batches)
_POLICY = "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'"
_PAGE = Path(__file__).with_name("page")
# The machine's own table is not used, since a Windows registry may call a script plain text.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}


def application(port: int, studio: Studio) -> ASGIApp:
    """Return the studio for a listener on this port of loopback."""
    routes = [route for feature in _FEATURES for route in feature.ROUTES]
    app = Starlette(routes=[*routes, Route("/{path:path}", _page_file)])
    app.state.studio = studio
    app.state.page_files = _page_files()
    return _only_ours(app, port)


def _page_files() -> dict[str, Path]:
    """Return every file that is served, by its address. The two folders lie as in the package."""
    found = {"": _PAGE / "index.html"}
    for prefix, folder in (("studio/page", _PAGE), ("rendering/viewer", Path(str(VIEWER)))):
        for path in folder.rglob("*"):
            if path.suffix in (".js", ".css"):
                found[f"{prefix}/{path.relative_to(folder).as_posix()}"] = path
    return found


async def _page_file(request: Request) -> Response:
    path = request.app.state.page_files.get(request.path_params["path"])
    if path is None:
        return PlainTextResponse("The studio has no such page.", 404)
    return Response(path.read_bytes(), media_type=_TYPES[path.suffix])


def _only_ours(app: ASGIApp, port: int) -> ASGIApp:
    """Another site's page may make a browser call here, or point its own name at this address."""
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.setdefault("cache-control", "no-cache")
                headers["content-security-policy"] = _POLICY
                headers["x-content-type-options"] = "nosniff"
            await send(message)

        given = Headers(scope=scope)
        own = f"http://{given.get('host')}"
        is_from_elsewhere = given.get("sec-fetch-site", "none") not in ("none", "same-origin")
        is_foreign = is_from_elsewhere and scope["path"] != "/"
        if given.get("host") in hosts and given.get("origin", own) == own and not is_foreign:
            return await app(scope, receive, sending)
        await PlainTextResponse("The studio answers only its own page.", 403)(scope, receive, send)

    return guarded
