"""Lamps, and the studio that shines on everything."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats, frozen
from glyphcast.core.color import WHITE, Color
from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import ColorKind, Kind, Number, Vector
from glyphcast.core.options import Options, option

MAX_LIGHTS = 3
BLURS = 6
"""How many maps of the studio there are, from what a mirror shows to what a matte face does."""


@dataclass(frozen=True)
class Light(Options):
    """A lamp that is far away `toward` a direction from the subject, or a point `at` a place.

    >>> gc.render("Hi", lights=[gc.Light(at=(0, 2, 2), color="orange")])
    """

    toward: tuple[float, float, float] | None = option(Vector(), "The way to a distant light.")
    at: tuple[float, float, float] | None = option(Vector(), "The place of a point light.")
    color: Color = option(ColorKind(), "Its colour.", WHITE)
    strength: float = option(
        Number(0, 100), "1 shows a face that is square on in its colour.", 0.55
    )
    softness: float = option(Number(1, 30), "Degrees, of its radius from the subject.", 6.0)

    def check_together(self) -> None:
        if (self.toward is None) == (self.at is None) or self.toward == (0, 0, 0):
            raise OptionError("a light is toward a direction, or at a place. Give one of them.")


class LightKind(Kind):
    """The kind of an option that takes a Light, or the words that describe one."""

    expects = "a Light, or such as 'toward -1,2,2' or 'at 0,30,40 orange 1.5'"
    metavar = "LIGHT"
    annotation = "Light | str"

    def check(self, value: Any) -> Light:
        if isinstance(value, Light):
            return value
        relation, place, *rest = str(value).replace(", ", ",").split()
        given: dict[str, Any] = {relation.lower(): Vector().parse(place)}
        for word in rest:
            if word[0] in "0123456789.":
                given["strength"] = float(word)
            else:
                given["color"] = word
        return Light(**given)

    def spelled(self, value: Any) -> list[str]:
        if not isinstance(value, Light):
            return [str(value)]
        relation, place = ("toward", value.toward) if value.at is None else ("at", value.at)
        return [f"{relation} {Vector().spelled(place)[0]} {value.color.hex} {value.strength:g}"]


def directions(rows: int) -> Floats:
    """Return the (rows, 2 * rows, 3) directions of a map whose middle looks along +Z."""
    down, around = (np.mgrid[:rows, : 2 * rows] + 0.5) * (np.pi / rows)
    x = -np.sin(down) * np.sin(around)
    z = -np.sin(down) * np.cos(around)
    return np.dstack((x, np.cos(down), z))


def studio(rows: int) -> Floats:
    """Return the grey light from each of the `directions`, as a (rows, 2 * rows) map.

    It is a photographer's studio, with soft boxes in front, overhead, at both sides and behind.
    Those in front and behind have slanting stripes, which enliven even a flat face.
    """
    x, y, z = np.moveaxis(directions(rows), 2, 0)
    azimuth = np.degrees(np.arctan2(x, z))
    elevation = np.degrees(np.arcsin(y))
    slant = np.radians(azimuth + 1.1 * elevation)
    stripes = 0.5 + 0.5 * np.cos(19 * slant + 2.6) * (0.75 + 0.25 * np.cos(5 * slant))

    front = _band(azimuth, -62, 62, 14) * _band(elevation, -32, 24, 9) * (0.25 + 1.35 * stripes)
    top = 0.8 * _band(elevation, 48, 100, 7)
    left = 2.2 * _band(azimuth, -118, -92, 5)
    right = 1.5 * _band(azimuth, 104, 122, 5)
    sides = _band(elevation, -12, 38, 6) * (left + right)
    behind = 0.28 * _band(np.abs(azimuth), 145, 200, 8)
    back = behind * _band(elevation, -25, 20, 8) * (0.3 + stripes)
    walls = 0.08 + 0.05 * y
    return np.asarray(walls + (front + top + sides + back))


def _band(angles: Floats, low: float, high: float, softness: float) -> Floats:
    """Return 1 between two angles and 0 outside them, with soft edges. All are in degrees."""
    edges = np.tanh((angles - low) / softness) - np.tanh((angles - high) / softness)
    return np.asarray(edges / 2)


def blurred_studio() -> Any:
    """Return `BLURS` maps, one under another and each for a rougher face, as half floats."""
    light = studio(64)
    roughnesses = np.linspace(0, 1, BLURS)[:-1]
    maps = [_blurred(light, 0.015 + 0.7 * roughness**2) for roughness in roughnesses]
    maps.append(_blurred(_matte(light), 0.12))
    return frozen(np.vstack(maps)[..., None].astype(np.float16))


def _blurred(light: Floats, spread: float) -> Floats:
    """Return a map that is blurred down and across, by about `spread` radians."""
    rows, columns = light.shape
    down = (np.arange(rows) + 0.5) * np.pi / rows
    around = (np.arange(columns) + 0.5) * np.pi / rows

    def weights(angles: Floats) -> Floats:
        """Return the von Mises weight of each pair of angles: a Gaussian that wraps round."""
        return np.asarray(np.exp(spread**-2 * (np.cos(angles[:, None] - angles) - 1)))

    vertical = weights(down) * np.sin(down)  # Rows near the poles cover less of the sphere.
    vertical /= vertical.sum(1)[:, None]
    horizontal = weights(around)
    horizontal /= horizontal.sum(0)
    return np.asarray(vertical @ light @ horizontal)


def _matte(light: Floats) -> Floats:
    """Return the brightness of a white, matte face, for each direction in which it may face.

    That varies slowly, so it is summed from a map of 8 rows into one of 16, and then enlarged.
    """
    rows = len(light)
    coarse_light = light.reshape(8, rows // 8, 16, -1).mean((1, 3)).ravel()
    to_light = directions(8).reshape(-1, 3)
    normals = directions(16).reshape(-1, 3)
    solid_angles = np.hypot(to_light[:, 0], to_light[:, 2])
    weights = (normals @ to_light.T).clip(0) * solid_angles  # by Lambert's cosine law
    brightness = np.reshape(weights @ coarse_light / weights.sum(1), (16, 32))
    return brightness.repeat(rows // 16, 0).repeat(rows // 16, 1)
