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
BLURS = 6  # of the surroundings, from a mirror's to a matte face's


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
    expects = "a Light, or such as 'toward -1,2,2' or 'at 0,30,40 orange 1.5'"
    metavar = "LIGHT"
    annotation = "Light | str"

    def check(self, value: Any) -> Light:
        if isinstance(value, Light):
            return value
        how, place, *rest = str(value).replace(", ", ",").split()
        given: dict[str, Any] = {how.lower(): Vector().parse(place)}
        for word in rest:
            is_number = word[0] in "0123456789."
            given["strength" if is_number else "color"] = float(word) if is_number else word
        return Light(**given)

    def spelled(self, value: Any) -> list[str]:
        if not isinstance(value, Light):
            return [str(value)]
        relation, place = ("toward", value.toward) if value.at is None else ("at", value.at)
        return [f"{relation} {Vector().spelled(place)[0]} {value.color.hex} {value.strength:g}"]


def directions(rows: int) -> Floats:
    """Return the (rows, 2 * rows, 3) directions of a map whose middle looks along +Z."""
    down, around = (np.mgrid[:rows, : 2 * rows] + 0.5) * (np.pi / rows)
    return np.dstack((-np.sin(down) * np.sin(around), np.cos(down), -np.sin(down) * np.cos(around)))


def studio(rows: int) -> Floats:
    """Return the grey light from each direction. Slanting panels enliven even a flat face."""
    x, y, z = np.moveaxis(directions(rows), 2, 0)
    around, up = np.degrees(np.arctan2(x, z)), np.degrees(np.arcsin(y))

    def band(at: Floats, low: float, high: float, soft: float) -> Floats:
        edges = np.tanh((at - low) / soft) - np.tanh((at - high) / soft)
        return np.asarray(edges / 2)

    slant = np.radians(around + 1.1 * up)
    panels = 0.5 + 0.5 * np.cos(19 * slant + 2.6) * (0.75 + 0.25 * np.cos(5 * slant))
    front = band(around, -62, 62, 14) * band(up, -32, 24, 9) * (0.25 + 1.35 * panels)
    top = 0.8 * band(up, 48, 100, 7)
    sides = band(up, -12, 38, 6) * (
        2.2 * band(around, -118, -92, 5) + 1.5 * band(around, 104, 122, 5)
    )
    back = 0.28 * band(np.abs(around), 145, 200, 8) * band(up, -25, 20, 8) * (0.3 + panels)
    return np.asarray(0.08 + 0.05 * y + (front + top + sides + back))


def blurred_studio() -> Any:
    """Return one map under another, each blurred for a rougher face, as half floats."""
    rows = 64
    light, down, around = (
        studio(rows),
        *((np.arange(n) + 0.5) * np.pi / rows for n in (rows, 2 * rows)),
    )
    spreads = 0.015 + 0.7 * np.linspace(0, 1, BLURS)[:-1] ** 2
    maps = []
    for source, spread in (*((light, spread) for spread in spreads), (_matte(light), 0.12)):
        sharp = spread**-2
        over = np.exp(sharp * (np.cos(down[:, None] - down) - 1)) * np.sin(down)
        along = np.exp(sharp * (np.cos(around[:, None] - around) - 1))
        maps.append((over / over.sum(1)[:, None]) @ source @ (along / along.sum(0)))
    return frozen(np.vstack(maps)[..., None].astype(np.float16))


def _matte(light: Floats) -> Floats:
    """Return what a white face shows, for each way that it may look."""
    rows = len(light)
    coarse, ways = light.reshape(8, rows // 8, 16, -1).mean((1, 3)).ravel(), directions(8)
    solid_angles = np.hypot(ways[..., 0], ways[..., 2]).ravel()
    weights = (directions(16).reshape(-1, 3) @ ways.reshape(-1, 3).T).clip(0) * solid_angles
    return (
        np.reshape(weights @ coarse / weights.sum(1), (16, 32))
        .repeat(rows // 16, 0)
        .repeat(rows // 16, 1)
    )
