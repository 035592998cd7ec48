"""The outlines of the shaped plates. Each is drawn about 60 mm wide, and scaled to suit."""

import math
from collections.abc import Callable

import numpy as np

import glyphcast as gc
from glyphcast.products.sign_options import SignOptions

_BONE_HEIGHT, _KNUCKLE = 34, 19


def outline_of(options: SignOptions, proportion: float) -> gc.Shape:
    """Return a named plate, a file's or the user's own. `proportion` is the text's, for a bone."""
    plate = options.plate
    if plate == "bone" and options.plate_width and options.plate_height:
        return _bone(_BONE_HEIGHT * options.plate_width / options.plate_height)
    if plate == "bone":
        return _bone(min(11 * proportion + 25, 115))
    if isinstance(plate, str) and plate in _NAMED:
        return _NAMED[plate]()
    shape = plate if isinstance(plate, gc.Shape) else gc.Shape.load(plate, as_plate=True)
    if shape.bodies != 1:
        name = "the plate" if isinstance(plate, gc.Shape) else repr(plate)
        message = f"{name} has {shape.bodies} separate shapes. Give one for the plate."
        raise gc.ShapeError(message, option="plate")
    return shape


def _heart() -> gc.Shape:
    half = (gc.Shape.circle(34).moved(13.5, 10) + gc.Shape.circle(3).moved(0, -25.5)).hull()
    return _with_fillets(half + half.mirrored(), 1)


def _star() -> gc.Shape:
    """Return a star that is plumper than a pentagram, so that it has room and strong points."""
    return _polygon(np.tile([31, 16.5], 5), first_angle=90).offset(-2).offset(3).offset(-1)


def _hexagon() -> gc.Shape:
    return _polygon(np.full(6, 30), first_angle=0).offset(-2).offset(2)


def _bone(length: float) -> gc.Shape:
    """Return a bone of this length, or the shortest that still has a shaft."""
    half_length = max((length - _KNUCKLE) / 2, 15)
    knuckle = gc.Shape.circle(_KNUCKLE).moved(half_length)
    rise = (_BONE_HEIGHT - _KNUCKLE) / 2
    end = knuckle.moved(0, rise) + knuckle.moved(0, -rise)
    return _with_fillets(gc.Shape.rectangle(2 * half_length, 23) + end + end.mirrored(), 2)


def _polygon(radii: np.ndarray, first_angle: float) -> gc.Shape:
    angles = math.radians(first_angle) + np.linspace(0, 2 * np.pi, len(radii), endpoint=False)
    return gc.Shape([np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])])


def _with_fillets(shape: gc.Shape, radius: float) -> gc.Shape:
    return shape.offset(radius).offset(-radius)


_NAMED: dict[str, Callable[[], gc.Shape]] = {
    "heart": _heart,
    "star": _star,
    "hexagon": _hexagon,
    "circle": lambda: gc.Shape.circle(60),
    "ring": lambda: gc.Shape.circle(60) - gc.Shape.circle(26),
}
