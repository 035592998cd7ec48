"""A process that works for the server: it stays warm, slows no preview, and can be stopped."""

import asyncio
import pickle
import subprocess
import sys
from contextlib import suppress
from typing import Any

from glyphcast.core.errors import LimitError
from glyphcast.core.threads import Listener

_DIED = "the job died, perhaps for lack of memory. Ask for less."


class Worker:
    """Runs functions in a process of its own, one at a time and in the order of asking.

    A function is named as `module:function`. Its arguments and its result are pickled. The process
    starts when it is first needed, starts again after it was killed, and ends with the server.

    >>> worker = Worker(low_priority=True)
    >>> await worker.run("glyphcast.studio.gallery:picture", work, [120, 80])
    """

    def __init__(self, *, low_priority: bool = False) -> None:
        self._low_priority = low_priority
        self._process: _Process | None = None
        self._turn = asyncio.Lock()
        self._callers = 0

    @property
    def is_busy(self) -> bool:
        """Whether a function is running, or waiting to."""
        return self._callers > 0

    @property
    def is_started(self) -> bool:
        """Whether it has a process."""
        return self._process is not None and self._process.is_alive

    async def run(self, function: str, *arguments: Any, on_progress: Listener | None = None) -> Any:
        """Return what the function returns, or raise the GlyphcastError that it raises.

        `on_progress` is told, on another thread, what the function passes to `core.threads.tell`.
        Cancelling a call that is running kills the process. Cancelling one that still waits for
        its turn costs nothing. To let a short call finish regardless, use `asyncio.shield`.
        """
        self._callers += 1
        try:
            async with self._turn:
                if self._process is None or not self._process.is_alive:
                    self._process = _Process(self._low_priority)
                call = asyncio.to_thread(self._process.call, function, arguments, on_progress)
                try:
                    return await call
                except asyncio.CancelledError:
                    self.kill()
                    raise
        finally:
            self._callers -= 1

    def kill(self) -> None:
        """End the process now, whatever it is doing."""
        if self._process is not None:
            self._process.kill()
            self._process = None


class _Process:
    """The server's end of the pipes to `worker_loop`."""

    def __init__(self, low_priority: bool) -> None:
        priority = "low" if low_priority else "normal"
        command = [sys.executable, "-P", "-m", "glyphcast.studio.worker_loop", priority]
        pipe = subprocess.PIPE
        # In a group of its own, it is not sent the terminal's Ctrl-C.
        self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, process_group=0)

    @property
    def is_alive(self) -> bool:
        return self._child.poll() is None

    def call(self, function: str, arguments: tuple[Any, ...], on_progress: Listener | None) -> Any:
        """Send a call, and wait for its result."""
        calls, answers = self._child.stdin, self._child.stdout
        assert calls and answers
        try:
            calls.write(pickle.dumps((function, arguments)))
            calls.flush()
            kind, content = pickle.load(answers)
            while kind == "progress":
                if on_progress:
                    on_progress(*content)
                kind, content = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.kill()
            with suppress(OSError):  # What is left in its buffer has nowhere to go.
                calls.close()
            answers.close()
            raise LimitError(_DIED) from None
        if kind == "error":
            raise content
        return content

    def kill(self) -> None:
        self._child.kill()
        self._child.wait()
