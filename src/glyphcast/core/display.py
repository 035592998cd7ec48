"""Showing a value in a notebook.

A mesh lies far below the viewer, and may not import it. So the package's root connects the viewer
here, and a value that can be shown in 3D is a `Viewable`.
"""

from collections.abc import Callable
from typing import Any

Bundle = dict[str, str]
"""What a notebook shows, by MIME type. A picture is in base 64."""

_viewer: Callable[[object], Bundle] | None = None


def connect(viewer: Callable[[object], Bundle]) -> None:
    """Name the function that turns anything that `gc.render` takes, or gives, into a bundle."""
    global _viewer
    _viewer = viewer


class Viewable:
    """A value that a notebook shows in 3D, with a still picture for where scripts cannot run."""

    __slots__ = ()

    def _viewed(self) -> object | None:
        """Return what to draw, or None if only the value's words should show."""
        return self

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Bundle:
        subject = self._viewed()
        return {} if subject is None or _viewer is None else _viewer(subject)

    def _repr_html_(self) -> str | None:
        return self._repr_mimebundle_().get("text/html")
