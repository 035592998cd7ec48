"""Keeping options that come from elsewhere to the files of one folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from glyphcast.core.errors import OptionError

folder: ContextVar[str | None] = ContextVar("folder", default=None)


@contextmanager
def confined(to: str | os.PathLike[str]) -> Iterator[None]:
    """Within this block, checking an option refuses any file that is not right in this folder.

    That covers markup and tables too, since their values are checked as options.
    """
    token = folder.set(os.fspath(to))
    try:
        yield
    finally:
        folder.reset(token)


def permit(path: str) -> str:
    parent, name = os.path.split(path)
    if parent != folder.get() or name in ("", os.curdir, os.pardir):
        raise OptionError(f"{path!r} is a file, and the studio reads only uploads. Upload it.")
    return path
