"""The executors that a batch makes for itself."""

import os
import signal
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any

from glyphcast.core.errors import GlyphcastError
from glyphcast.core.extras import required


class InProcess(Executor):
    def submit(self, call: Callable[..., Any], /, *args: Any, **keywords: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(call(*args, **keywords))
        return future


@contextmanager
def pool(jobs: int, scheduler: str | None) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many tasks it runs at once."""
    if scheduler:
        distributed = required("distributed", "dask", "a scheduler")
        try:
            client = distributed.Client(scheduler, timeout=10, set_as_default=False)
        except (OSError, ValueError):
            raise GlyphcastError(
                f"no Dask scheduler answers at {scheduler!r}. Check its address."
            ) from None
        with client, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")  # a font, once to each worker
            yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 1)
    elif jobs == 1:
        yield InProcess(), 1
    else:
        from glyphcast.jobs.processes import Processes

        processes = Processes(jobs, _follow_parent)
        try:
            yield processes, processes.count
        finally:
            processes.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends if that is killed."""
    import multiprocessing

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
