"""Colours, as users write them, and the curve between sRGB and linear light."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray


def srgb_to_linear(values: ArrayLike) -> NDArray[np.floating]:
    """Return the linear light of sRGB values. Both run from 0 to 1."""
    srgb = np.asarray(values)
    return np.asarray(np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4))


def linear_to_srgb(values: ArrayLike) -> NDArray[np.floating]:
    """Return the sRGB values of linear light. Both run from 0 to 1."""
    light = np.asarray(values)
    return np.asarray(
        np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    )


def as_shares(values: Any) -> NDArray[np.float64]:
    """Return the channels of a colour, or of several, from 0 to 1.

    A `pygame.Color` runs to 255, and so do whole numbers of which one is above 1. An array has one
    scale throughout, but each colour in a list has its own. Wrong values raise built-in errors.
    """
    if isinstance(values, list | tuple) and values and np.ndim(values[0]):
        colors = [as_shares(color) for color in values]
        if len({color.shape for color in colors}) > 1:
            colors = [np.append(color, 1.0) if color.shape == (3,) else color for color in colors]
        return np.array(colors, float)
    is_pygames = type(values).__module__.partition(".")[0] == "pygame"
    channels = np.asarray(tuple(values) if is_pygames else values, float)
    if is_pygames or ((channels > 1).any() and (channels == channels.round()).all()):
        return np.asarray(channels / 255)
    return channels


class Color(NamedTuple):
    """A colour in sRGB with straight alpha. Each channel runs from 0 to 1.

    >>> gc.Color(1, 0.5, 0).hex
    '#FF8000'
    """

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    @property
    def octets(self) -> bytes:
        """The four channels, as one byte each."""
        return bytes(round(channel * 255) for channel in self)

    @property
    def hex(self) -> str:
        """The colour as `#RRGGBB`, or as `#RRGGBBAA` if it is not opaque."""
        channels = 3 if self.alpha == 1 else 4
        return "#" + self.octets[:channels].hex().upper()

    @property
    def linear(self) -> tuple[float, ...]:
        """The four channels in linear light, as glTF takes them."""
        return (*srgb_to_linear(self[:3]).tolist(), self.alpha)

    def _repr_svg_(self) -> str:
        swatch = f'<rect width="64" height="32" fill="{self.hex}" stroke="gray"/>'
        return f'<svg xmlns="http://www.w3.org/2000/svg" width="64" height="32">{swatch}</svg>'


CLEAR = Color(0, 0, 0, 0)
BLACK = Color(0, 0, 0)
WHITE = Color(1, 1, 1)
UNPAINTED = Color(0.8, 0.8, 0.8)
"""The grey in which a surface with no colour is shown."""

ColorLike = Color | str | Sequence[float]
"""A CSS colour, or three or four numbers from 0 to 1, or whole ones to 255."""
