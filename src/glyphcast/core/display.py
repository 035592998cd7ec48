"""Showing a value in a notebook.

A mesh lies far below the viewer, and may not import it. So the package's root connects the viewer
here, and a value's `_repr_html_` calls `html(self)`.
"""

from collections.abc import Callable

Viewer = Callable[[object], str]

_viewer: Viewer | None = None


def connect(viewer: Viewer) -> None:
    """Name the function that turns a subject into a notebook's HTML."""
    global _viewer
    _viewer = viewer


def html(subject: object) -> str | None:
    """Return HTML in which the subject can be turned, or None if no viewer is connected.

    The subject is anything that `gc.render` takes.
    """
    return _viewer(subject) if _viewer else None
