"""Running long work: across cores, with progress, and only if it fits in memory."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from threading import Thread
from typing import TypeVar

from glyphcast.core.errors import LimitError

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")

Listener = Callable[[str, int, int], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)

# Between library calls a thread needs the interpreter's lock, so more of them only queue for it.
_THREADS = min(os.cpu_count() or 1, 4)
_SMALL_JOB = 200_000_000  # bytes that any machine can spare; not worth asking about


@contextmanager
def progress(listener: Listener) -> Iterator[None]:
    """Within this block, long work calls `listener(stage, done, total)` as it goes.

    >>> with gc.progress(print):
    ...     gc.atlas(type="bitmap")
    """
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def tell(stage: str, done: int, total: int) -> None:
    """Pass the progress of a stage to the listener, if there is one."""
    if listener := _listener.get():
        listener(stage, done, total)


def reported(stage: str, jobs: Sequence[_Job]) -> Iterator[_Job]:
    """Yield the jobs one by one, and tell the listener as each is finished."""
    for done, job in enumerate(jobs, 1):
        yield job
        tell(stage, done, len(jobs))


def run_all(stage: str, work: Callable[[_Job], _Result], jobs: Sequence[_Job]) -> list[_Result]:
    """Return what `work` gives for each job, in order. Several jobs run on several threads."""
    if len(jobs) < 2:
        return [work(job) for job in jobs]
    # ThreadPoolExecutor takes over 4 ms to import and start: more than assembling a page of text.
    waiting, listener = deque(enumerate(jobs)), _listener.get()
    results: dict[int, _Result] = {}
    errors: list[BaseException] = []

    def serve(listener: Listener | None) -> None:
        try:
            for nth, job in iter(partial(_next, waiting), None):
                results[nth] = work(job)
                if listener:
                    listener(stage, len(results), len(jobs))
        except BaseException as error:
            waiting.clear()
            errors.append(error)

    helpers = [Thread(target=serve, args=(None,)) for _ in range(min(_THREADS, len(jobs)) - 1)]
    for helper in helpers:
        helper.start()
    serve(listener)
    for helper in helpers:
        helper.join()
    if errors:
        raise errors[0]
    if listener:
        listener(stage, len(jobs), len(jobs))
    return [results[nth] for nth in range(len(jobs))]


def _next(waiting: deque[_Job]) -> _Job | None:
    with suppress(IndexError):
        return waiting.popleft()
    return None


def require_memory(needed: float, remedy: str) -> None:
    """Refuse a job that needs more bytes than this process can have."""
    if needed > _SMALL_JOB and needed > (free := free_memory()):
        raise LimitError(
            f"this job needs about {needed / 1e9:.1f} GB of memory, and {free / 1e9:.1f} GB is "
            f"free. {remedy}"
        )


def free_memory() -> int:
    """Return the bytes left by the machine, a container or `ulimit -v`, whichever is least."""
    import psutil

    process = psutil.Process()
    used = process.memory_info()
    limits = [psutil.virtual_memory().available]
    with suppress(OSError, ValueError), open("/sys/fs/cgroup/memory.max", "rb") as file:
        limits.append(int(file.read()) - used.rss)
    if psutil.LINUX and (most := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
        limits.append(most - used.vms)
    return max(min(limits), 0)
