"""The routes of the fonts, emoji and icons to pick from."""

import io
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from anyio import CapacityLimiter
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from glyphcast.core.arrays import Pixels
from glyphcast.core.errors import GlyphcastError, OptionError
from glyphcast.studio.files import Files
from glyphcast.studio.order import MAX_TEXT, NOT_UNDERSTOOD, is_work
from glyphcast.studio.routes import json_of, order_of, route, studio_of, worked
from glyphcast.text.spans import Span, Text

_ONE_AT_A_TIME = CapacityLimiter(1)  # A list's many pictures must not crowd out a preview.


def _words(given: dict[str, Any], *names: str) -> list[str]:
    """Return these strings of a request. One that is left out is empty."""
    values = [given.get(name, "") for name in names]
    if not all(isinstance(value, str) and len(value) <= MAX_TEXT for value in values):
        raise OptionError(NOT_UNDERSTOOD)
    return values


async def _png(request: Request, draw: Callable[[], Pixels]) -> Response:
    """Answer with a picture. A header tells the page whether to show it in the theme's ink."""

    def respond() -> Response:
        from glyphcast.io import png

        pixels = draw()
        png.write(file := io.BytesIO(), pixels)
        is_colored = pixels[pixels[..., 3] > 0, :3].any()
        headers = {"x-ink": "own" if is_colored else "plain"}
        return Response(file.getvalue(), media_type="image/png", headers=headers)

    return await worked(request, respond, _ONE_AT_A_TIME)


def _lettered_text(request: Request, given: dict[str, Any]) -> str:
    """Return what a work letters, with a batch's fields filled and with no markup.

    A font is often chosen to mend a work that cannot be made. Its text is then taken as typed.
    """
    from glyphcast.studio import batches
    from glyphcast.text.markup import parse

    with suppress(GlyphcastError):
        order = order_of(request, given)
        if order.table is not None:
            order = batches.order_for_row(order)
        text = " ".join(order.design().texts().values())
        if order.options.get("markup"):
            return _characters_of(parse(text))
        return text
    typed: str = given["work"]["text"]
    return typed[:MAX_TEXT]


def _characters_of(text: Text) -> str:
    if isinstance(text, Span):
        return _characters_of(text.text)
    return text if isinstance(text, str) else "".join(map(_characters_of, text))


async def _fonts(request: Request) -> Response:
    given = await json_of(request)
    if not is_work(given.get("work")):
        raise OptionError(NOT_UNDERSTOOD)

    def respond() -> Response:
        from glyphcast.studio import font_list

        text = _lettered_text(request, given)
        return JSONResponse({"text": text, "families": font_list.listed(text)})

    return await worked(request, respond, _ONE_AT_A_TIME)


async def _font_sample(request: Request) -> Response:
    """Draw `text` in a `family` and `style`, or in the font file that has this `name` and `key`."""
    given = await json_of(request)
    family, style, name, key, text = _words(given, "family", "style", "name", "key", "text")
    files = request.state.files = Files(studio_of(request).store, {name: key})

    def draw() -> Pixels:
        from glyphcast.font.font import Font
        from glyphcast.studio import font_list

        if key:
            return font_list.sample(Font.load(files.find(name)), text)
        return font_list.sample(font_list.family_called(family).font(style), text)

    return await _png(request, draw)


async def _icons(request: Request) -> Response:
    def respond() -> Response:
        from glyphcast.studio import icon_list

        return JSONResponse({"icons": icon_list.listed()})

    return await worked(request, respond, _ONE_AT_A_TIME)


async def _icon_picture(request: Request) -> Response:
    [icon] = _words(await json_of(request), "icon")

    def draw() -> Pixels:
        from glyphcast.studio import icon_list

        return icon_list.picture(icon)

    return await _png(request, draw)


async def _icon_file(request: Request) -> Response:
    [icon] = _words(await json_of(request), "icon")

    def respond() -> Response:
        from glyphcast.studio.icon_shapes import as_svg, shape_called

        # The page only hands it on as a file, so it is not called a picture that could be opened.
        return Response(as_svg(shape_called(icon)), media_type="application/octet-stream")

    return await worked(request, respond)


ROUTES = [
    route("fonts", _fonts),
    route("font-sample", _font_sample),
    route("icons", _icons, "GET"),
    route("icon-picture", _icon_picture),
    route("icon-file", _icon_file),
]
