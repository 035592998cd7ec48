"""The colour that a fill or a stroke paints. A gradient paints its mean colour."""

from functools import lru_cache

import numpy as np

from glyphcast.core.color import BLACK, Color
from glyphcast.io.svg_in.coordinates import length
from glyphcast.io.svg_in.document import (
    MAX_DEPTH,
    Document,
    Element,
    Properties,
    UnreadableError,
    href_of,
    name_of,
)


def opacity_of(properties: Properties, name: str) -> float:
    """Return one of the opacity properties, from 0 to 1."""
    return min(max(length(properties.get(name), default=1.0), 0.0), 1.0)


def faded(color: Color, opacity: float) -> Color:
    """Return the colour with its alpha multiplied."""
    return color._replace(alpha=color.alpha * opacity)


def plain_color(text: str, properties: Properties) -> Color:
    """Return the colour that CSS names. `currentColor` is the element's `color`, or black."""
    if text.lower() == "currentcolor":
        text = properties.get("color", text)
    if text.lower() in ("currentcolor", "initial", "context-fill", "context-stroke"):
        return BLACK
    return _parsed(text)


@lru_cache(256)
def _parsed(text: str) -> Color:
    from tinycss2.color4 import parse_color

    try:
        color = parse_color(text.partition("icc-color(")[0])
    except (ValueError, OverflowError):  # One of its numbers has hundreds of digits.
        color = None
    if color is None or color.space not in ("srgb", "hsl", "hwb"):
        raise UnreadableError(f"has the colour {text[:40]!r}. Give one such as #ff8000.")
    # A percentage far past 100 can make a channel that is no number.
    red, green, blue = (
        np.nan_to_num(np.array(color.to("srgb").coordinates, float)).clip(0, 1).tolist()
    )
    return Color(red, green, blue, color.alpha)


def mean_color(gradient: Element, document: Document) -> Color | None:
    """Return a gradient's mean colour along its length, or over its disc. None is no paint."""
    is_radial = name_of(gradient) == "radialGradient"
    for _ in range(MAX_DEPTH):  # A gradient with no stops takes those of the one it links to.
        stops = [document.properties(stop, {}) for stop in gradient.iterchildren("{*}stop")]
        if stops or (gradient := document.target(href_of(gradient))) is None:
            break
    if not stops:
        return None
    offsets = np.maximum.accumulate([length(stop.get("offset")) for stop in stops])
    colors = [
        faded(plain_color(stop.get("stop-color", "black"), stop), opacity_of(stop, "stop-opacity"))
        for stop in stops
    ]
    along = (np.arange(256) + 0.5) / 256
    samples = np.array([np.interp(along, offsets, channel) for channel in zip(*colors)])
    areas = along if is_radial else np.ones_like(along)
    alpha = float(np.average(samples[3], weights=areas))
    if not alpha:
        return None
    red, green, blue = np.average(samples[:3], axis=1, weights=areas * samples[3]).tolist()
    return Color(red, green, blue, round(alpha, 6))
