"""Measuring the ink of a layout.

Only a text's outline knows its mitres, facets and traced pictures, and outlines are made a tier
above this one. So the package's root connects the measure here, as it does the notebook's viewer.
"""

from collections.abc import Callable, Mapping
from typing import Any

from glyphcast.core.arrays import Floats

_outline: Callable[..., Any] | None = None


def connect(outline: Callable[..., Any]) -> None:
    """Name the function that turns a layout into a shape."""
    global _outline
    _outline = outline


def bounds(layout: object, facets: Mapping[str, Any]) -> Floats:
    """Return the lowest and the highest corner of the ink, or zeros if there is none."""
    assert _outline, "The package's root connects it."
    corners: Floats = _outline(layout, **facets).bounds
    return corners
