"""The underside of a sign: pockets for magnets, and text that reads from behind."""

import math

import numpy as np
import shapely

import glyphcast as gc
from glyphcast.products.sign_options import MAGNET_PLAY, SignOptions
from glyphcast.products.sign_room import Room, as_shapely

_MAGNET_WALL = 0.8
_TEXT_MARGIN = 2.0
_SMALLEST_TEXT = 2.0  # the size under which nobody could read it


def back_text(
    artwork: gc.Layout | gc.Shape, plate: gc.Shape, options: SignOptions, solid: gc.SolidOptions
) -> gc.Shape:
    """Return the text in the largest room of a plate, mirrored, and shrunk if it must be."""
    ink = gc.outline(artwork, color=options.color, **solid.facets)
    if not ink:
        return ink
    has_holes = options.hole or options.screw_holes
    margin = max(min(_TEXT_MARGIN, options.margin), options.hole_wall if has_holes else 0)
    room = Room(as_shapely(plate.simplified(0.02)).buffer(-margin - 0.03, quad_segs=4))
    scale, x, y = room.largest(*np.ptp(ink.bounds, axis=0))
    if scale < 1 and scale * ink.em < _SMALLEST_TEXT:
        raise gc.ShapeError(
            "the plate has no room for the text on its back. "
            "Break that into lines or shorten it, or give a larger plate.",
            option="back",
        )
    return ink.moved(*-ink.bounds.mean(0)).scaled(min(scale, 1)).mirrored().moved(x, y)


def magnet_pockets(plate: gc.Shape, options: SignOptions) -> gc.Shape:
    """Return the magnets' pockets, spread along the plate as it is with its holes."""
    if not options.magnet:
        return gc.Shape.union([])
    diameter, count = options.magnet[0] + 2 * MAGNET_PLAY, options.magnets
    (left, bottom), (right, top) = plate.bounds
    room = plate.offset(-diameter / 2 - _MAGNET_WALL)
    pockets = []
    for nth in range(count):
        if not room:
            raise _no_room_for_magnets(plate, nth)
        share = (nth + 0.5) / count
        if options.back:  # They go to the ends, and leave the middle to the text.
            share = nth / max(count - 1, 1)
        wanted = shapely.Point(left + (right - left) * share, (bottom + top) / 2)
        at = shapely.shortest_line(as_shapely(room), wanted).coords[0]
        pockets.append(gc.Shape.circle(diameter).moved(*at))
        room -= gc.Shape.circle(2 * (diameter + _MAGNET_WALL)).moved(*at)
    return gc.Shape.union(pockets)


def _no_room_for_magnets(plate: gc.Shape, placed: int) -> gc.ShapeError:
    problem = "the plate has no room for the magnets."
    if placed:
        return gc.ShapeError(f"{problem} Give magnets {placed}.", option="magnets")
    radius = shapely.maximum_inscribed_circle(as_shapely(plate)).length
    widest = math.floor(20 * (radius - _MAGNET_WALL - MAGNET_PLAY) - 0.2) / 10
    remedy = f"magnets at most {widest:g} across" if widest > 0.1 else "a wider margin"
    return gc.ShapeError(f"{problem} Give {remedy}.", option="magnet")
