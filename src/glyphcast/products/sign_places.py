"""Refusing a place that was given by hand and cannot work, with the nearest one that can."""

import shapely
from shapely.geometry.base import BaseGeometry

import glyphcast as gc
from glyphcast.products.sign_options import SignOptions
from glyphcast.products.sign_plate import Hole
from glyphcast.products.sign_room import as_shapely

_SLACK = 0.03  # what facets may take from a wall
_ROUNDING = 0.12  # A place that is advised keeps this much more, since it is rounded.


def check_on_plate(options: SignOptions, plate: BaseGeometry, icon: BaseGeometry) -> None:
    """Raise unless the icon keeps its margin, and the hole its wall, on a plate of fixed size."""
    inside = plate.buffer(_SLACK - options.margin - options.rim)
    if options.icon_at and not inside.contains(icon):
        reach = shapely.hausdorff_distance(icon, shapely.Point(options.icon_at))
        raise _misplaced(options, "icon", "is too near the edge", inside.buffer(-reach))
    if options.hole_at:
        radius = options.hole / 2 + options.hole_wall
        places = plate.buffer(_SLACK - radius - options.rim)
        if not places.contains(shapely.Point(options.hole_at)):
            problem = f"needs {options.hole_wall:g} mm of plate round it"
            raise _misplaced(options, "hole", problem, places - icon.buffer(radius))


def check_apart(
    options: SignOptions, text: gc.Shape, icon: gc.Shape, plate: gc.Shape, holes: list[Hole]
) -> None:
    """Raise if the icon lies on the text, or a hole is too near to either or to another hole."""
    letters, picture = as_shapely(text), as_shapely(icon)
    anywhere = as_shapely(plate)
    has_own_edge = options.plate not in ("contour", "none")
    if options.icon_at and options.plate != "none" and letters.intersects(picture):
        reach = shapely.hausdorff_distance(picture, shapely.Point(options.icon_at))
        inside = anywhere.buffer(-reach - options.margin - options.rim)
        places = inside if has_own_edge else anywhere.buffer(2 * reach)
        raise _misplaced(options, "icon", "lies on the text", places - letters.buffer(reach))
    if not options.hole_at:
        return

    radius = options.hole / 2 + options.hole_wall
    # With no plate, the letters themselves may be the wall.
    from_letters = options.hole / 2 if options.plate == "none" else radius
    taken = [shapely.union(letters, picture).buffer(from_letters - _SLACK)]
    taken += [
        shapely.Point(hole.x, hole.y).buffer(hole.diameter / 2 + radius - _SLACK)
        for hole in holes[1:]  # The first is the one that was placed.
    ]
    if shapely.intersects(taken, shapely.Point(options.hole_at)).any():
        places = anywhere.buffer(-radius - options.rim if has_own_edge else 2 * radius)
        problem = f"needs {options.hole_wall:g} mm between it and any letter, icon or other hole"
        raise _misplaced(options, "hole", problem, places - shapely.union_all(taken))


def check_within_limits(options: SignOptions, plate: gc.Shape) -> None:
    """Raise if what was placed has made a plate that follows the letters larger than allowed."""
    what = "icon_at" if options.icon_at else "hole_at"
    for name, side in zip(("plate_width", "plate_height"), plate.bounds[1] - plate.bounds[0]):
        if side > (getattr(options, name) or side) + _ROUNDING:
            needed = gc.Piece.rounded_up(side)
            message = f"{what} needs a {name} of {needed:g}. Give that, or a place nearer the text."
            raise gc.ShapeError(message, option=what)


def no_room_for_text(options: SignOptions, better: tuple[float, float] | None) -> gc.ShapeError:
    """Return the error for a text whose place, or what is placed near it, leaves it no room."""
    for what in ("text", "hole", "icon"):
        if at := getattr(options, f"{what}_at"):
            remedy = f"Give another {what}_at, or leave it out."
            if better:
                remedy = f"Give text_at {_typed(better)}, or leave it out."
            message = f"{what}_at {_typed(at)} leaves the text no room on this plate. {remedy}"
            return gc.ShapeError(message, option=f"{what}_at")
    return gc.ShapeError("the plate has no room for the text. Give a wider one.", option="plate")


def _misplaced(
    options: SignOptions, what: str, problem: str, places: BaseGeometry
) -> gc.ShapeError:
    name = f"{what}_at"
    at = getattr(options, name)
    places = places.buffer(-_ROUNDING - _SLACK)
    remedy = f"Give a smaller {what} or a larger plate, or leave {name} out."
    if not places.is_empty:
        x, y = shapely.shortest_line(places, shapely.Point(at)).coords[0]
        remedy = f"The nearest place that works is {name} {_typed((x, y))}."
    return gc.ShapeError(f"the {what} at {_typed(at)} {problem}. {remedy}", option=name)


def _typed(point: tuple[float, float]) -> str:
    return ",".join(f"{round(number, 1) + 0:g}" for number in point)
