"""The thumbnails that are being drawn.

They are drawn in a process of the lowest priority, so they hold neither the server's interpreter
nor a core that it wants. That can take long on a busy machine. A request therefore waits only a
moment and is then sent again, and so none is in the way when the server stops.
"""

import asyncio
from typing import Any

import orjson

from glyphcast.core.errors import LimitError
from glyphcast.studio.files import FileStore
from glyphcast.studio.workers import Worker

_FUNCTION = "glyphcast.studio.gallery.thumbnails:thumbnail"
_MOMENT = 0.5  # seconds that a request waits
_UNWANTED = 5  # seconds with no request, after which a picture is given up
_MOST_SECONDS = 120


class Artist:
    """Draws thumbnails, one at a time, for as long as someone keeps asking for them."""

    def __init__(self) -> None:
        self._worker = Worker(low_priority=True)
        self._drawings: dict[bytes, asyncio.Task[bytes]] = {}
        self._timers: dict[bytes, asyncio.TimerHandle] = {}

    async def picture(
        self, work: dict[str, Any], store: FileStore, size: tuple[int, int]
    ) -> bytes | None:
        """Return the PNG, or None if it is not ready yet. Raises what making the work raises."""
        key = orjson.dumps((work, size))
        if key in self._drawings:
            self._timers[key].cancel()
        else:
            self._drawings[key] = asyncio.create_task(self._drawn(work, store, size))
            self._drawings[key].add_done_callback(_heard)
        self._timers[key] = asyncio.get_running_loop().call_later(_UNWANTED, self._give_up, key)

        drawing = self._drawings[key]
        await asyncio.wait([drawing], timeout=_MOMENT)
        return drawing.result() if drawing.done() and not drawing.cancelled() else None

    async def _drawn(self, *arguments: Any) -> bytes:
        try:
            async with asyncio.timeout(_MOST_SECONDS):
                picture: bytes = await self._worker.run(_FUNCTION, *arguments)
        except TimeoutError:
            message = "this design takes too long for a small picture. Open it to see it."
            raise LimitError(message) from None
        return picture

    def _give_up(self, key: bytes) -> None:
        del self._timers[key]
        self._drawings.pop(key).cancel()


def _heard(drawing: asyncio.Task[bytes]) -> None:
    """Take note of a drawing's error, or asyncio would log one that nobody came back for."""
    if not drawing.cancelled():
        drawing.exception()
