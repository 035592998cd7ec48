"""Lamps, and the directions from which an environment shines."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.color import WHITE, Color
from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import ColorKind, Kind, Number, Vector
from glyphcast.core.options import Options, option

MAX_LIGHTS = 3


@dataclass(frozen=True)
class Light(Options):
    """A lamp that is far away `toward` a direction from the subject, or a point `at` a place.

    >>> gc.render("Hi", lights=[gc.Light(at=(0, 2, 2), color="orange")])
    """

    toward: tuple[float, float, float] | None = option(Vector(), "The way to a distant light.")
    at: tuple[float, float, float] | None = option(Vector(), "The place of a point light.")
    color: Color = option(ColorKind(), "Its colour.", WHITE)
    strength: float = option(
        Number(0, 100), "1 shows a face that is square on in about its colour.", 0.55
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
