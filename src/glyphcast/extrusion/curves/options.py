"""The curves, and the options that choose one."""

import os
from collections.abc import Callable
from dataclasses import MISSING, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from glyphcast.core.arrays import Points, as_points
from glyphcast.core.errors import CurveError, OptionError
from glyphcast.core.kinds import (
    ANGLE,
    LENGTH,
    SIDE,
    SIGNED_LENGTH,
    SPAN,
    Choice,
    File,
    Kind,
    Switch,
)
from glyphcast.core.options import NO_FLAG, Options, declared, option, reused
from glyphcast.extrusion.curves import svg


@dataclass(frozen=True)
class Arc(Options):
    """A circle about the origin, with the baseline on its radius."""

    radius: float = option(LENGTH, "Set the text on a circle of this radius.", MISSING)
    side: str = option(SIDE, "On top letters point outward; at the bottom, inward.", "top")
    angle: float | None = option(
        ANGLE,
        "Degrees anticlockwise from +X to the text's middle.",
        unset="90, or 270 at the bottom",
    )
    span: float | None = option(
        SPAN, "Space the letters out over this many degrees; 360 is a ring."
    )


class PathKind(File):
    expects = "SVG path data, the path of an SVG file, or (x, y) points"
    metavar = "D"

    def check(self, value: Any) -> Any:
        if isinstance(value, str | os.PathLike):
            return value
        points = np.array(value, np.float64)
        if points.ndim != 2 or points.shape[1] != 2:
            raise ValueError
        return tuple(map(tuple, points.tolist()))

    def relocated(self, value: Any, move: Callable[[str], Any]) -> Any:
        is_data = isinstance(value, str) and svg.is_path_data(value)
        return value if is_data else super().relocated(value, move)


@dataclass(frozen=True)
class Path(Options):
    """A line for the baseline to follow, Y up. Letters stand on its left."""

    line: Any = option(PathKind(), "Set the text along a path.", MISSING)
    offset: float = option(SIGNED_LENGTH, "A length by which the text moves along the path.", 0.0)
    align: str = option(
        Choice("start", "center", "end"), "Where on the path the text sits.", "start"
    )
    closed: bool | None = option(
        Switch(), "Join the path's end to its start.", unset="true if it ends where it starts"
    )

    def check_together(self) -> None:
        self.points  # noqa: B018, to refuse a bad path at once

    @cached_property
    def points(self) -> Points:
        """No two in a row are the same. Those of a closed path end with its first."""
        if isinstance(self.line, tuple):
            points, closed = as_points(np.array(self.line)), False
        elif isinstance(self.line, str) and svg.is_path_data(self.line):
            points, closed = svg.from_data(self.line)
        else:
            points, closed = svg.from_file(self.line)
        if not (np.abs(points) <= 2 * LENGTH.high).all():
            raise CurveError(f"the path's points must be numbers no larger than {LENGTH.high:g}.")
        if self.closed or closed:
            points = np.append(points, points[:1])
        steps = np.abs(np.diff(points))
        if steps.sum() < LENGTH.low:
            raise CurveError("the path has no length. Give at least two different points.")
        kept: Points = points[np.append(True, steps > 1e-9 * steps.sum())]
        return kept

    @property
    def loops(self) -> bool:
        gap, length = abs(self.points[-1] - self.points[0]), np.abs(np.diff(self.points)).sum()
        return self.closed is not False and bool(gap <= 1e-6 * length)


@dataclass(frozen=True)
class Cylinder(Options):
    """About the Y axis, with the text centred on +Z, and its z = 0 on the radius."""

    radius: float = option(LENGTH, "Wrap the text round a cylinder of this radius.", MISSING)
    inside: bool = option(Switch(), "Face the cylinder's axis, as in a finger ring.", False)


@dataclass(frozen=True)
class Sphere(Options):
    """About the origin, with the text centred on +Z, and its baseline on the equator."""

    radius: float = option(LENGTH, "Wrap the text round a sphere of this radius.", MISSING)


Curve = Arc | Path | Cylinder | Sphere
_BY_NAME: dict[str, Any] = {"arc": Arc, "path": Path, "cylinder": Cylinder, "sphere": Sphere}


class CurveKind(Kind):
    expects = "an Arc, a Path, a Cylinder or a Sphere"
    metavar = "CURVE"

    def check(self, value: Any) -> Curve:
        if not isinstance(value, Curve):
            raise TypeError
        return value


def _of(curve: type, name: str) -> Any:
    return reused(declared(curve)[name].optional())


@dataclass(frozen=True, eq=False, repr=False)
class CurveOptions(Options):
    """A curve is given whole as `along`, or by its parts, as flags and tables must."""

    along: Curve | None = option(CurveKind(), "The curve that the text follows.", flag=NO_FLAG)
    manner: str = option(
        Choice("bent", "rigid"), "Outlines follow the curve, or letters keep their shape.", "bent"
    )
    arc: float | None = _of(Arc, "radius")
    arc_side: str = _of(Arc, "side")
    arc_angle: float | None = _of(Arc, "angle")
    arc_span: float | None = _of(Arc, "span")
    path: Any = _of(Path, "line")
    path_offset: float = _of(Path, "offset")
    path_align: str = _of(Path, "align")
    path_closed: bool | None = _of(Path, "closed")
    cylinder: float | None = _of(Cylinder, "radius")
    cylinder_inside: bool = _of(Cylinder, "inside")
    sphere: float | None = _of(Sphere, "radius")

    def curve(self) -> Curve | None:
        defaults = declared(CurveOptions)
        given = {
            k: v for k, v in self.keywords.items() if v != defaults[k].default and k != "manner"
        }
        if len(names := [name for name in given if "_" not in name]) > 1:
            raise OptionError(f"{' and '.join(names)} each give a curve. Give one of them.")
        details = {}
        for name in given.keys() - names:
            kind, _, detail = name.partition("_")
            if kind not in names:
                raise OptionError(f"{name} goes with {kind}. Give that too.")
            details[detail] = given[name]
        if self.along or not names:
            return self.along
        curve: Curve = _BY_NAME[names[0]](given[names[0]], **details)
        return curve
