"""Where a download will lay each piece, worked out from the sizes of its parts alone."""

from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.errors import DesignError, OptionError
from glyphcast.jobs.beds import Room, must_turn
from glyphcast.studio.batches.rows import MAX_ROWS
from glyphcast.studio.order import NOT_UNDERSTOOD


class _Part(NamedTuple):
    material: str
    extent: tuple[float, float]
    can_turn: bool


def plan(pieces: Any, bed: tuple[float, float], is_cut: bool) -> dict[str, Any]:
    """Return the `plates`, and the `failures` of the pieces that fit on none, by row.

    A plate has its `number`, its `material` and its `places`. A place has a row's `number`, the
    `box` of its part as left, top, width and height, and whether that is `turned` anticlockwise.
    """
    plates: dict[tuple[int, str], list[dict[str, Any]]] = {}
    failures: dict[int, str] = {}
    room, plate = Room(bed), 1
    for number, parts in _checked(pieces):
        try:
            turned = {
                part.material: must_turn(np.array(part.extent), np.array(bed), part.can_turn)
                for part in parts
            }
        except DesignError as error:
            failures[number] = str(error)
            continue
        extents = {
            part.material: np.array(part.extent[::-1] if turned[part.material] else part.extent)
            for part in parts
        }
        corners = room.take(extents)
        if corners is None:
            room, plate = Room(bed), plate + 1
            corners = room.take(extents) or {}
        for material, (x, y) in corners.items():
            width, height = extents[material].tolist()
            # A printer's rows run up from its front edge, and a laser's down from its top.
            box = [x, y if is_cut else bed[1] - y - height, width, height]
            place = {"number": number, "box": box, "turned": turned[material]}
            plates.setdefault((plate, material), []).append(place)
    listed = [
        {"number": plate, "material": material, "places": places}
        for (plate, material), places in plates.items()
    ]
    return {"bed": bed, "plates": listed, "failures": failures}


def _checked(pieces: Any) -> list[tuple[int, list[_Part]]]:
    if not isinstance(pieces, list) or len(pieces) > MAX_ROWS:
        raise OptionError(NOT_UNDERSTOOD)
    return list(map(_piece, pieces))


def _piece(piece: Any) -> tuple[int, list[_Part]]:
    match piece:
        case {"number": int(number), "parts": list(parts)}:
            return number, list(map(_part, parts))
    raise OptionError(NOT_UNDERSTOOD)


def _part(part: Any) -> _Part:
    match part:
        case [str(material), int() | float() as width, int() | float() as depth, bool(can_turn)]:
            if min(width, depth) >= 0 and max(width, depth) < 1e12:
                return _Part(material, (float(width), float(depth)), can_turn)
    raise OptionError(NOT_UNDERSTOOD)
