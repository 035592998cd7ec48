"""Working through a large array a block at a time, which is quick and takes little memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from glyphcast.core.threads import tell

Chunk = bytes | bytearray

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")

_ROWS = 32_768  # Their temporary arrays fit in the processor's cache.
_THREADS = 3  # More would only queue for the interpreter's lock.
_AHEAD = 5  # The jobs under way at once. Fewer than this in all do not pay for starting threads.


def blocks(length: int) -> list[slice]:
    """Return the slices that cut so many rows into blocks."""
    return [slice(start, min(start + _ROWS, length)) for start in range(0, length, _ROWS)]


def encoded(encode: Callable[[slice], _Result], length: int) -> Iterator[_Result]:
    """Yield what `encode` makes of each block of so many rows, and report a long job's progress."""
    slices = blocks(length)
    for done, result in enumerate(in_order(encode, slices), 1):
        yield result
        if len(slices) > 1:
            tell("Writing", done, len(slices))


def in_order(work: Callable[[_Job], _Result], jobs: Iterable[_Job]) -> Iterator[_Result]:
    """Yield what `work` gives for each job, while other threads work on the next few."""
    jobs = iter(jobs)
    opening = list(islice(jobs, _AHEAD))
    if len(opening) < _AHEAD:
        yield from map(work, opening)
        return

    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(_THREADS) as threads:
        under_way = deque(threads.submit(work, job) for job in opening)
        opening.clear()
        for job in jobs:
            yield under_way.popleft().result()
            under_way.append(threads.submit(work, job))
        while under_way:
            yield under_way.popleft().result()
