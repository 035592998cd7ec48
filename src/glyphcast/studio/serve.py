"""Running the studio."""

import gc
import socket
import tempfile
import threading
import webbrowser
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from glyphcast.core.entrance import entrance
from glyphcast.core.errors import GlyphcastError
from glyphcast.core.folders import data_folder
from glyphcast.core.kinds import Switch, Whole
from glyphcast.core.options import Options, option

_USUAL_PORT = 8642


@dataclass(frozen=True, eq=False, repr=False)
class StudioOptions(Options):
    port: int | None = option(
        Whole(0, 65535), "0 takes any.", unset=f"{_USUAL_PORT}, or any free one"
    )
    browser: bool = option(Switch(), "Open the page.", True)


@entrance
def studio(*, how: StudioOptions) -> None:
    """Serve the studio on loopback until interrupted. It prints its address."""
    with (
        _listening(how.port) as listener,
        tempfile.TemporaryDirectory(prefix="glyphcast-", ignore_cleanup_errors=True) as folder,
    ):
        port = listener.getsockname()[1]
        print(f"The studio is at http://127.0.0.1:{port}/ until you press Ctrl-C.", flush=True)
        if how.browser:  # it starts while the rest is imported
            address = [f"http://127.0.0.1:{port}/"]
            threading.Thread(target=webbrowser.open, args=address, daemon=True).start()

        import asyncio
        import logging

        import uvicorn

        from glyphcast.studio.routes import Studio
        from glyphcast.studio.server import application

        settings: dict[str, Any] = {"log_level": "warning", "lifespan": "off", "ws": "none"}
        app = application(port, Studio(data_folder(), Path(folder)))
        config = uvicorn.Config(app, timeout_graceful_shutdown=1, **settings)
        # Work that is cut short by Ctrl-C is no error.
        logging.getLogger("uvicorn.error").addFilter(lambda said: "graceful" not in str(said.msg))
        # Windows' usual loop prints a traceback whenever the page gives up on a request.
        runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        with suppress(KeyboardInterrupt), runner:
            runner.run(uvicorn.Server(config).serve([listener]))
    gc.collect()  # At exit, manifold3d complains of any solid that an old traceback still holds.


def _listening(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", _USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listening(0)
        raise GlyphcastError(
            f"cannot listen on port {port}: {error.strerror}. Give another."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms
    return listener
