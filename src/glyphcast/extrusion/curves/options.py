"""The curves that text can follow, and the options that choose one."""

import os
from collections.abc import Callable, Sequence
from dataclasses import MISSING, dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from glyphcast.core.arrays import Floats, Points, as_points
from glyphcast.core.errors import CurveError
from glyphcast.core.files import FilePath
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
    """A circle about the origin, with the baseline on its radius.

    >>> gc.extrude("EST. 1990", size=6, along=gc.Arc(30, side="bottom"))
    """

    radius: float = option(LENGTH, "Set the text on a circle of this radius.", MISSING)
    side: Literal["top", "bottom"] = option(
        SIDE, "On top letters point outward; at the bottom, inward.", "top"
    )
    angle: float | None = option(
        ANGLE,
        "Degrees anticlockwise from +X to the text's middle.",
        unset="90, or 270 at the bottom",
    )
    span: float | None = option(
        SPAN, "Space the letters out over this many degrees; 360 is a ring."
    )


class PathKind(File):
    """A line: SVG path data, an SVG file, or points, which are stored as a tuple of pairs."""

    expects = "SVG path data, the path of an SVG file, or (x, y) points"
    metavar = "D"
    annotation = "FilePath | ArrayLike"

    def check(self, value: Any) -> Any:
        if isinstance(value, str | os.PathLike):
            return value
        points = np.array(value, np.float64)
        if points.ndim != 2 or points.shape[1] != 2:
            raise ValueError
        return tuple(map(tuple, points.tolist()))

    def spelled(self, value: Any) -> list[str]:
        if isinstance(value, str | os.PathLike):
            return [os.fspath(value)]
        return ["M" + " L".join(f"{x!r},{y!r}" for x, y in self.check(value))]

    def relocated(self, value: Any, move: Callable[[str], Any]) -> Any:
        if isinstance(value, str) and svg.is_path_data(value):
            return value
        return super().relocated(value, move)


@dataclass(frozen=True)
class Path(Options):
    """A line for the baseline to follow, with Y up. Letters stand on its left.

    >>> gc.extrude("Over the hill", size=8, along=gc.Path("M0,0 Q40,30 80,0", align="center"))
    """

    line: FilePath | Sequence[Sequence[float]] | Floats = option(
        PathKind(), "Set the text along a path.", MISSING
    )
    offset: float = option(SIGNED_LENGTH, "A length by which the text moves along the path.", 0.0)
    align: Literal["start", "center", "end"] | None = option(
        Choice("start", "center", "end"),
        "Where on the path the text sits, or its anchor if it has one.",
        unset="start, or the side that the anchor names",
    )
    closed: bool | None = option(
        Switch(), "Join the path's end to its start.", unset="true if it ends where it starts"
    )

    def check_together(self) -> None:
        self.points  # noqa: B018, to refuse a bad path at once

    @cached_property
    def points(self) -> Points:
        """The path's points, with no two in a row the same. A closed path ends with its first."""
        points, ends_closed = self._read()
        if not (np.abs(points) <= 2 * LENGTH.high).all():
            message = f"the path's points must be numbers no larger than {LENGTH.high:g}."
            raise CurveError(message, option="path")
        if self.closed or ends_closed:
            points = np.append(points, points[:1])
        steps = np.abs(np.diff(points))
        if steps.sum() < LENGTH.low:
            message = "the path has no length. Give at least two different points."
            raise CurveError(message, option="path")
        is_new = np.append(True, steps > 1e-9 * steps.sum())
        kept: Points = points[is_new]
        return kept

    def _read(self) -> tuple[Points, bool]:
        """Return the line's points, and whether it ends with SVG's command to close it."""
        if not isinstance(self.line, str | os.PathLike):
            return as_points(np.array(self.line)), False
        if isinstance(self.line, str) and svg.is_path_data(self.line):
            return svg.from_data(self.line)
        return svg.from_file(self.line)

    @property
    def loops(self) -> bool:
        """Whether text may run on past the path's end, and so round to its start."""
        if self.closed is False:
            return False
        gap = abs(self.points[-1] - self.points[0])
        length = np.abs(np.diff(self.points)).sum()
        return bool(gap <= 1e-6 * length)


@dataclass(frozen=True)
class Cylinder(Options):
    """A cylinder about the Y axis. The text is centred on +Z, with its z = 0 on the radius.

    >>> gc.extrude("forever", size=4, depth=0.6, along=gc.Cylinder(9, inside=True))
    """

    radius: float = option(LENGTH, "Wrap the text round a cylinder of this radius.", MISSING)
    inside: bool = option(Switch(), "Face the cylinder's axis, as in a finger ring.", False)


@dataclass(frozen=True)
class Sphere(Options):
    """A sphere about the origin. The text is centred on +Z, with its baseline on the equator.

    >>> gc.extrude("World", size=10, along=gc.Sphere(30))
    """

    radius: float = option(LENGTH, "Wrap the text round a sphere of this radius.", MISSING)


Curve = Arc | Path | Cylinder | Sphere

_CURVE_KEYWORDS = ("along", "arc", "path", "cylinder", "sphere")


class CurveKind(Kind):
    """A whole curve, which can be given only from Python."""

    expects = "an Arc, a Path, a Cylinder or a Sphere"
    metavar = "CURVE"
    annotation = "Arc | Path | Cylinder | Sphere"

    def check(self, value: Any) -> Curve:
        if not isinstance(value, Curve):
            raise TypeError
        return value


def _main(curve: type[Curve], field: str) -> Any:
    """Return the option that chooses a kind of curve. It excludes the keywords before it."""
    earlier = _CURVE_KEYWORDS[: _CURVE_KEYWORDS.index(curve.__name__.lower())]
    return reused(declared(curve)[field].optional(), excludes=earlier)


def _detail(curve: type[Curve], field: str) -> Any:
    """Return an option that adjusts a kind of curve, and so needs that curve."""
    return reused(declared(curve)[field], needs=(curve.__name__.lower(),))


@dataclass(frozen=True, eq=False, repr=False)
class CurveOptions(Options):
    """A curve, given whole as `along`, or by its parts, as flags and tables must give it."""

    along: Curve | None = option(CurveKind(), "The curve that the text follows.", flag=NO_FLAG)
    manner: Literal["bent", "rigid"] = option(
        Choice("bent", "rigid"),
        "Outlines follow the curve, or letters keep their shape.",
        "bent",
        needs=_CURVE_KEYWORDS,
    )
    arc: float | None = _main(Arc, "radius")
    arc_side: Literal["top", "bottom"] = _detail(Arc, "side")
    arc_angle: float | None = _detail(Arc, "angle")
    arc_span: float | None = _detail(Arc, "span")
    path: FilePath | Sequence[Sequence[float]] | None = _main(Path, "line")
    path_offset: float = _detail(Path, "offset")
    path_align: Literal["start", "center", "end"] | None = _detail(Path, "align")
    path_closed: bool | None = _detail(Path, "closed")
    cylinder: float | None = _main(Cylinder, "radius")
    cylinder_inside: bool = _detail(Cylinder, "inside")
    sphere: float | None = _main(Sphere, "radius")

    def curve(self) -> Curve | None:
        """Return the curve that these options describe, or None for straight text."""
        if self.arc is not None:
            return Arc(self.arc, self.arc_side, self.arc_angle, self.arc_span)
        if self.path is not None:
            return Path(self.path, self.path_offset, self.path_align, self.path_closed)
        if self.cylinder is not None:
            return Cylinder(self.cylinder, self.cylinder_inside)
        if self.sphere is not None:
            return Sphere(self.sphere)
        return self.along
