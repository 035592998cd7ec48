"""Colours, as users write them."""

from collections.abc import Sequence
from typing import NamedTuple


class Color(NamedTuple):
    """sRGB with straight alpha, each from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    @property
    def octets(self) -> bytes:
        return bytes(round(channel * 255) for channel in self)

    @property
    def hex(self) -> str:
        """`#RRGGBB`, or `#RRGGBBAA` if it is not opaque."""
        return "#" + self.octets[: 3 if self.alpha == 1 else 4].hex().upper()

    @property
    def linear(self) -> tuple[float, ...]:
        """In linear light, as glTF takes it."""
        light = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in self[:3])
        return (*light, self.alpha)


CLEAR = Color(0, 0, 0, 0)
BLACK, WHITE = Color(0, 0, 0), Color(1, 1, 1)
UNPAINTED = Color(0.8, 0.8, 0.8)

ColorLike = Color | str | Sequence[float]
"""A CSS colour, or three or four numbers from 0 to 1."""
