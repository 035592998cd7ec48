"""A pool of processes that behaves alike on Linux, macOS and Windows.

Where Python cannot fork, it starts each worker afresh and has it run the user's script again, to
find what that defines. A script with no `if __name__ == "__main__":` would then do all its work
once more in each. Our workers are told of no script, and so need no such line.
"""

import multiprocessing
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from typing import Any

from glyphcast.core import windows

_MOST_ON_WINDOWS = 61  # It can wait for no more at once.
_hiding = threading.RLock()


class Processes(ProcessPoolExecutor):
    """Runs functions of modules that can be imported. `count` is how many run at once."""

    def __init__(self, count: int, initializer: Callable[[], object]) -> None:
        self.count = min(count, _MOST_ON_WINDOWS) if windows.is_running() else count
        super().__init__(self.count, initializer=initializer)

    def submit(self, call: Callable[..., Any], /, *args: Any, **keywords: Any) -> Future[Any]:
        with _script_hidden():  # Workers start here, as they are needed.
            return super().submit(call, *args, **keywords)


def workers_know_the_script() -> bool:
    """Return whether a worker has what the running script or notebook has defined."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    return (chosen or multiprocessing.get_all_start_methods()[0]) == "fork"


@contextmanager
def _script_hidden() -> Iterator[None]:
    """Make the script look like a package's `__main__`, which multiprocessing never runs again."""
    script = sys.modules["__main__"]
    with _hiding:
        spec = getattr(script, "__spec__", None)
        script.__spec__ = ModuleSpec("__main__", None)
        try:
            yield
        finally:
            script.__spec__ = spec
