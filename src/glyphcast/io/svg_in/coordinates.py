"""SVG's lengths, transforms and viewports, and the outlines of its basic shapes."""

import math
import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from fontTools.misc.transform import Identity, Transform

from glyphcast.io.svg_in.document import Properties, UnreadableError
from glyphcast.io.svg_in.path_data import NUMBER, Subpath, straight

SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
PHYSICAL_UNITS = {"mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96.0, "pt": 96 / 72, "pc": 16.0}
_PIXELS = {"": 1.0, "px": 1.0, "em": 16.0, "rem": 16.0, "ex": 8.0, **PHYSICAL_UNITS}
_DEGREES = {"": 1.0, "deg": 1.0, "rad": 180 / math.pi, "turn": 360.0, "grad": 0.9}
_MEASURE = re.compile(rf"({NUMBER})([a-zA-Z%]*)")
_FUNCTION = re.compile(r"\b(\w+)\s*\(([^()]*)\)")
_LARGEST = 1e38  # A browser holds numbers as float32.


class Box(NamedTuple):
    """An upright rectangle."""

    x: float
    y: float
    width: float
    height: float

    @property
    def diagonal(self) -> float:
        """What a percentage is of, when it runs neither across nor down."""
        return math.hypot(self.width, self.height) / math.sqrt(2)

    @property
    def outline(self) -> list[Subpath]:
        corner, across, down = complex(self.x, self.y), self.width, 1j * self.height
        corners = [corner, corner + across, corner + across + down, corner + down, corner]
        return [Subpath(np.array([straight(*side) for side in pairwise(corners)]), True)]

    @property
    def from_unit_square(self) -> Transform:
        return Transform(self.width, 0, 0, self.height, self.x, self.y)


def _number(word: str) -> float:
    number = float(word)
    if abs(number) > _LARGEST:
        raise UnreadableError(f"has the number {word[:40]}, which is too large. Check its numbers.")
    return number


def length(text: str | None, whole: float = 1.0, default: float = 0.0) -> float:
    """Return a length in user units. A percentage is of `whole`."""
    if text is None or text == "auto":
        return default
    measure = _MEASURE.fullmatch(text.strip())
    unit = measure[2].lower() if measure else ""
    if not measure or (unit != "%" and unit not in _PIXELS):
        raise UnreadableError(f"has the length {text[:40]!r}. Give a number, in px or mm.")
    return _number(measure[1]) * (whole / 100 if unit == "%" else _PIXELS[unit])


def box_of(properties: Properties, within: Box) -> Box:
    """Return the box that `x`, `y`, `width` and `height` give. It fills `within` by default."""
    return Box(
        length(properties.get("x"), within.width),
        length(properties.get("y"), within.height),
        length(properties.get("width"), within.width, within.width),
        length(properties.get("height"), within.height, within.height),
    )


def view_box(properties: Properties) -> Box | None:
    """Return an element's `viewBox`, if it has one with an area."""
    numbers = [_number(word) for word in re.findall(NUMBER, properties.get("viewBox", ""))]
    return Box(*numbers) if len(numbers) == 4 and min(numbers[2:]) > 1 / _LARGEST else None


def into_viewport(properties: Properties, port: Box) -> Transform:
    """Return the transform that fits an element's `viewBox` into its viewport."""
    view = view_box(properties)
    if view is None:
        return Identity.translate(port.x, port.y)
    aspect = properties.get("preserveAspectRatio", "")
    across, down = port.width / view.width, port.height / view.height
    if "none" not in aspect:
        across = down = max(across, down) if "slice" in aspect else min(across, down)
    x_share = 0 if "xMin" in aspect else 1 if "xMax" in aspect else 0.5
    y_share = 0 if "YMin" in aspect else 1 if "YMax" in aspect else 0.5
    x = port.x + x_share * (port.width - view.width * across) - view.x * across
    y = port.y + y_share * (port.height - view.height * down) - view.y * down
    return Transform(across, 0, 0, down, x, y)


def transform_of(text: str, view: Box) -> Transform:
    """Return the transform that an attribute or a CSS property lists."""
    result = Identity
    for name, arguments in _FUNCTION.findall(text):
        measures = _MEASURE.findall(arguments)
        numbers = [_number(number) * _DEGREES.get(unit, 1) for number, unit in measures]
        lengths = (length("".join(measure), whole) for measure, whole in zip(measures, view[2:]))
        match name, numbers:
            case "matrix", [_, _, _, _, _, _]:
                result = result.transform(numbers)
            case "translate" | "translateX", [_] | [_, _]:
                result = result.translate(*lengths)
            case "translateY", [_]:
                result = result.translate(0, length("".join(measures[0]), view.height))
            case "scale", [_] | [_, _]:
                result = result.scale(*numbers)
            case "scaleX", [factor]:
                result = result.scale(factor, 1)
            case "scaleY", [factor]:
                result = result.scale(1, factor)
            case "rotate", [angle]:
                result = result.rotate(math.radians(angle))
            case "rotate", [angle, x, y]:
                result = result.translate(x, y).rotate(math.radians(angle)).translate(-x, -y)
            case "skewX", [angle]:
                result = result.skew(math.radians(angle), 0)
            case "skewY", [angle]:
                result = result.skew(0, math.radians(angle))
            case _:
                raise UnreadableError(f"has the transform {text[:60]!r}. Save it as plain SVG.")
    return result


def transformed(subpaths: list[Subpath], transform: Transform) -> list[Subpath]:
    """Return the lines under a transform."""
    x_axis, y_axis, shift = (complex(*transform[at : at + 2]) for at in (0, 2, 4))
    return [
        Subpath(cubics.real * x_axis + cubics.imag * y_axis + shift, closed)
        for cubics, closed in subpaths
    ]


def path_data_of(name: str, properties: Properties, view: Box) -> str:
    """Return the path data that draws one of the basic shapes."""

    def across(key: str, default: float = 0.0) -> float:
        return length(properties.get(key), view.width, default)

    def down(key: str, default: float = 0.0) -> float:
        return length(properties.get(key), view.height, default)

    if name == "path":
        data = properties.get("d", "")
        return "" if data == "none" else data.removeprefix("path(").strip("\"')")
    if name == "line":
        return f"M{across('x1')} {down('y1')}L{across('x2')} {down('y2')}"
    if name in ("polyline", "polygon"):
        numbers = re.findall(NUMBER, properties.get("points", ""))
        points = " ".join(numbers[: len(numbers) // 2 * 2])
        return f"M{points}{'z' if name == 'polygon' else ''}" if points else ""

    rx, ry = across("rx", down("ry")), down("ry", across("rx"))
    if name == "rect":
        x, y, width, height = across("x"), down("y"), across("width"), down("height")
        if min(width, height) <= 0:
            return ""
        if min(rx, ry) <= 0:
            return f"M{x} {y}h{width}v{height}h{-width}z"
        rx, ry = min(rx, width / 2), min(ry, height / 2)
        arc, wide, high = f"a{rx} {ry} 0 0 1", width - 2 * rx, height - 2 * ry
        return (
            f"M{x + rx} {y}h{wide}{arc} {rx} {ry}v{high}{arc} {-rx} {ry}"
            f"h{-wide}{arc} {-rx} {-ry}v{-high}{arc} {rx} {-ry}z"
        )
    if name == "circle":
        rx = ry = length(properties.get("r"), view.diagonal)
    if min(rx, ry) <= 0:
        return ""
    arc = f"a{rx} {ry} 0 0 1"
    quarters = f"{arc} {-rx} {ry}{arc} {-rx} {-ry}{arc} {rx} {-ry}{arc} {rx} {ry}"
    return f"M{across('cx') + rx} {down('cy')}{quarters}z"
