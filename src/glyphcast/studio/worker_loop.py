"""The program that a `Worker` runs: it answers calls until the server closes its input."""

import os
import pickle
import signal
import sys
import threading
import time
import traceback
from pkgutil import resolve_name
from queue import SimpleQueue
from typing import Any, BinaryIO

from glyphcast.core import errors
from glyphcast.core.threads import progress

_PROGRESS_PAUSE = 0.05  # seconds between reports of one stage
_LOWEST_PRIORITY = 19

Call = tuple[str, tuple[Any, ...]]


class _Answers:
    """The pipe to the server."""

    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe = pipe
        self._lock = threading.Lock()
        self._last_stage, self._last_time = "", 0.0

    def send(self, kind: str, content: Any) -> None:
        """Send one message. If the server has gone, end the process."""
        data = pickle.dumps((kind, content))
        with self._lock:
            try:
                self._pipe.write(data)
                self._pipe.flush()
            except OSError:
                os._exit(0)

    def tell(self, stage: str, done: int, total: int) -> None:
        """Report progress, but no more often than anyone can read it."""
        now = time.monotonic()
        if stage != self._last_stage or done == total or now > self._last_time + _PROGRESS_PAUSE:
            self._last_stage, self._last_time = stage, now
            self.send("progress", (stage, done, total))


def main() -> None:
    """Answer each call with its result or its error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.argv[1] == "low":
        _lower_priority()
    incoming, outgoing = _private_pipes()
    answers = _Answers(outgoing)
    calls: SimpleQueue[Call] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, calls), daemon=True).start()
    while True:
        function, arguments = calls.get()
        try:
            with progress(answers.tell):
                answers.send("result", resolve_name(function)(*arguments))
        except Exception as error:
            answers.send("error", _portable(error))


def _lower_priority() -> None:
    import psutil

    psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", _LOWEST_PRIORITY))


def _private_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Return the pipes from and to the server, moved to where no library reads or prints."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return incoming, outgoing


def _listen(pipe: BinaryIO, calls: SimpleQueue[Call]) -> None:
    """Pass on each call. The pipe closes however the server ends, and so this process does too."""
    try:
        while True:
            calls.put(pickle.load(pipe))
    finally:
        os._exit(0)


def _portable(error: Exception) -> Exception:
    """Return an error that the server can unpickle without importing anything."""
    if isinstance(error, MemoryError):
        return MemoryError()
    if isinstance(error, errors.GlyphcastError):
        kind = next(kind for kind in type(error).__mro__ if kind.__module__ == errors.__name__)
        portable: Exception = kind(str(error), option=error.option)
        return portable
    return RuntimeError("A worker failed.\n" + "".join(traceback.format_exception(error)))


if __name__ == "__main__":
    main()
