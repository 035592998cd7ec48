"""Caches that are filled in batches, are safe to share between threads, and share one bound."""

import sys
import threading
from collections.abc import Callable, Hashable, Sequence
from itertools import count
from typing import Any, TypeVar
from weakref import WeakSet

_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")

PROCESS_BYTES = 384 * 2**20
"""What all the caches of a process hold together. With the gaps that the allocator leaves between
their entries, they take less than 512 MiB."""

_SLOT_BYTES = 100  # an entry's share of a dictionary
_OBJECT_BYTES = 500  # what Python spends round the arrays that an object's `nbytes` counts
_TABLE_BYTES = 1000


class _Table:
    """The results of one stage with one set of options. They are dropped together."""

    def __init__(self) -> None:
        self.values: dict[Any, Any] = {}
        self.nbytes = 0
        self.last_used = next(_clock)
        self._counted: set[int] = set()

    def measure(self, thing: Any) -> int:
        """Return how many more bytes stay alive when this table holds the thing.

        Keys count as well as values, because a key may be all that keeps a shape alive. An object
        with `nbytes` counts once, however many entries refer to it.
        """
        if hasattr(thing, "nbytes"):
            if id(thing) in self._counted:
                return 0
            self._counted.add(id(thing))
            return int(thing.nbytes) + _OBJECT_BYTES
        if isinstance(thing, tuple | list):
            return sys.getsizeof(thing) + sum(map(self.measure, thing))
        return sys.getsizeof(thing)


class Cache:
    """Tables of results, one for each stage and set of options.

    When this cache passes its own `limit` in bytes or holds more than `most_tables`, its stalest
    table goes. When all caches together pass `PROCESS_BYTES`, the stalest tables of any go.
    """

    def __init__(self, limit: int = PROCESS_BYTES, most_tables: int = sys.maxsize) -> None:
        self.limit = limit
        self.most_tables = most_tables
        self.nbytes = 0
        self._tables: dict[Hashable, _Table] = {}  # stalest first

    def __reduce__(self) -> tuple[type, tuple[int, int]]:
        return Cache, (self.limit, self.most_tables)  # a copy starts empty

    def fetch(
        self,
        stage: Hashable,
        keys: Sequence[_Key],
        make: Callable[[list[_Key]], Sequence[_Value]],
    ) -> list[_Value]:
        """Return the value of each of the distinct keys; `make` gives those that are missing.

        No lock is held while it works. Two threads may both make a value, but both get the one
        that was stored first. A value is never None, and counts its `nbytes` if it has them.
        """
        values: list[Any] = [None] * len(keys)
        with _lock:
            if table := self._tables.pop(stage, None):
                self._tables[stage] = table
                table.last_used = next(_clock)
                values = list(map(table.values.get, keys))
        missing = [nth for nth, value in enumerate(values) if value is None]
        if not missing:
            return values

        made = make([keys[nth] for nth in missing])
        with _lock:
            added = 0
            table = self._tables.get(stage)
            if table is None:
                table = self._tables[stage] = _Table()
                added = _TABLE_BYTES + table.measure(stage)
            for nth, value in zip(missing, made, strict=True):
                values[nth] = table.values.setdefault(keys[nth], value)
                if values[nth] is value:
                    added += _SLOT_BYTES + table.measure(keys[nth]) + table.measure(value)
            table.nbytes += added
            self.nbytes += added
            while self.nbytes > self.limit or len(self._tables) > self.most_tables:
                self._drop(next(iter(self._tables)))
            _ledger.charge(self, added)
        return values

    def _drop(self, stage: Hashable) -> None:
        self.nbytes -= self._tables.pop(stage).nbytes


class _Ledger:
    """The caches that are alive, and at least how many bytes they hold."""

    def __init__(self) -> None:
        self._caches: WeakSet[Cache] = WeakSet()  # so that a cache goes with its font
        self._charged = 0  # nothing is taken off until the bound seems to be passed

    def charge(self, cache: Cache, added: int) -> None:
        """Count bytes that a cache has gained, and keep the process within its bound."""
        self._caches.add(cache)
        self._charged += added
        if self._charged > PROCESS_BYTES:
            self._make_room()

    def _make_room(self) -> None:
        """Drop the stalest tables until a tenth of the bound is free, so that this is seldom."""
        caches = list(self._caches)
        self._charged = sum(cache.nbytes for cache in caches)
        tables = [
            (table.last_used, table.nbytes, cache, stage)
            for cache in caches
            for stage, table in cache._tables.items()
        ]
        tables.sort(key=lambda row: row[0])
        for _, nbytes, cache, stage in tables:
            if self._charged <= 0.9 * PROCESS_BYTES:
                break
            cache._drop(stage)
            self._charged -= nbytes


_lock = threading.Lock()
_clock = count()
_ledger = _Ledger()
