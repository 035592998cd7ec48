"""What can be dragged on a piece, and the options that a drag or a click stands for."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import CurveError, GlyphcastError, OptionError, ShapeError
from glyphcast.mesh.booleans import as_manifold
from glyphcast.printing.piece import Piece
from glyphcast.products.emboss import Embossing
from glyphcast.studio.findings import Changes, entry, typed_changes
from glyphcast.studio.order import NOT_UNDERSTOOD, Order
from glyphcast.studio.shown import result_of, shown_order

_ON_MODEL = "at"
_THINGS = {"hole_at": "hole", "icon_at": "icon", "text_at": "text", _ON_MODEL: "text"}
_PLACING = ("hole_at", "icon_at", "text_at", _ON_MODEL, "toward", "up")
_SQUARE = np.cos(np.radians(3))  # A face that leans less than this is pressed along the axis.
_TO_THE_MIDDLE = (0.25, 0.5, 0.75, 1.0)


class Ray(NamedTuple):
    """A line of sight, in the piece's coordinates. Its direction has unit length."""

    origin: Floats
    direction: Floats

    @classmethod
    def of(cls, origin: Any, direction: Any) -> "Ray":
        length = np.linalg.norm(np.array(direction, np.float64))
        if not length:
            raise OptionError(NOT_UNDERSTOOD)
        return cls(np.array(origin, np.float64), np.array(direction, np.float64) / length)


def handles_of(order: Order) -> list[dict[str, Any]]:
    """Return each thing that can be moved, as `Handle` in `page/piece/handles.js` describes it."""
    if not issubclass(order.maker.result_class, Piece):
        return []
    piece = result_of(order)
    if isinstance(piece, Embossing):
        frame = piece.text_frame[:3]
        return [_handle(order, _ON_MODEL, frame[:, 3], (0, 0), frame[:, :3].T)]
    movables = piece.movables() if isinstance(piece, Piece) else {}
    return [
        _handle(order, name, box.mean(0), np.ptp(box, axis=0)[:2], np.eye(3))
        for name, box in movables.items()
    ]


def _handle(order: Order, name: str, centre: Floats, size: Any, axes: Floats) -> dict[str, Any]:
    own = [name, "toward"] if name == _ON_MODEL else [name]
    return {
        "name": name,
        "thing": _thing(name),
        "centre": centre.tolist(),
        "size": [float(side) for side in size],
        "axes": axes.tolist(),
        "isOnModel": name == _ON_MODEL,
        "reset": {option: None for option in own if option in order.options},
    }


def _thing(option: str) -> str:
    return _THINGS.get(option, option.removesuffix("_at").replace("_", " "))


def misplaced(order: Order) -> dict[str, Any] | None:
    """Return a finding if the work is refused for a place that was given by hand.

    A longer name often runs into a hole that was dragged, and the remedy is then one click.
    """
    given = [name for name in _PLACING if name in order.options]
    if not given:
        return None
    try:
        result_of(order)
    except (ShapeError, CurveError) as error:
        at_fault = error.option if error.option in _THINGS else given[0]
        for names in ([at_fault], given):
            changes: Changes = dict.fromkeys(names)
            if _works(order, changes):
                problem = f"the {_thing(at_fault)} no longer fits where it was put."
                return entry("misplaced", problem, fix=("Find it a place", changes))
        raise
    return None


def _works(order: Order, changes: Changes) -> bool:
    """Return whether the changed work can be made. The view then finds its result ready."""
    with suppress(GlyphcastError):
        result_of(_changed(order, changes))
        return True
    return False


def _changed(order: Order, changes: Changes) -> Order:
    merged = order.work["options"] | changes
    options = {name: typed for name, typed in merged.items() if typed is not None}
    return Order(order.work | {"options": options}, order.files.store)


def moved(order: Order, name: str, ray: Ray) -> Changes:
    """Return the options that put a thing where the ray meets the piece, or as near as it fits.

    There are none if the ray misses. Raises a GlyphcastError if the thing does not fit near there.
    """
    if name not in (handle["name"] for handle in handles_of(order)):
        raise OptionError("that cannot be moved on this piece.")
    piece = result_of(order)
    if isinstance(piece, Embossing):
        return _on_model(order, piece, ray)
    if abs(ray.direction[2]) < 1e-6:
        return {}
    level = piece.movables()[name][0, 2]
    x, y, _ = ray.origin + ray.direction * (level - ray.origin[2]) / ray.direction[2]
    fix = piece.placing(name, float(x), float(y))
    if fix is None:
        raise ShapeError(f"the {_thing(name)} does not fit there. Make the plate larger first.")
    return typed_changes(shown_order(order), fix)


def _on_model(order: Order, piece: Embossing, ray: Ray) -> Changes:
    """Return the options that press the text on the model at the first place that takes it."""
    refusal = None
    for point, normal in _places_on(piece, ray):
        toward = -normal
        if np.abs(toward).max() > _SQUARE:
            toward = np.round(toward)
        digits = 2 + round(np.log10(piece.millimetres))  # to about 0.01 mm
        place = {"at": _rounded(point, digits), "toward": _rounded(toward, 3)}
        up = np.array(order.options.get("up", (0, 0, 0)), np.float64)
        stands_up = np.linalg.norm(np.cross(up, toward)) > 0.1 * np.linalg.norm(up)
        changes = typed_changes(order, place if stands_up else place | {"up": None})
        try:
            result_of(_changed(order, changes))
        except CurveError as error:
            refusal = refusal or error
        else:
            return changes
    if refusal:
        raise refusal
    return {}


def _places_on(piece: Embossing, ray: Ray) -> Iterator[tuple[Floats, Floats]]:
    """Yield the point and the normal where a ray meets the model, then some nearer its middle.

    Text that is put near an edge would hang over it, and so slides inward until it does not.
    """
    solid = as_manifold(piece.model)
    middle = piece.model.bounds.mean(0)
    reach = float(np.linalg.norm(np.ptp(piece.model.bounds, axis=0)))

    def hits(through: Floats, direction: Floats) -> list[tuple[Floats, Floats]]:
        """Return the faces on a line that look back along it, from the first to the last."""
        nearest = through + direction * ((middle - through) @ direction)
        found = solid.ray_cast(nearest - reach * direction, nearest + reach * direction)
        faces = [(np.array(hit.position), np.array(hit.normal)) for hit in found]
        facing = [face for face in faces if face[1] @ direction < 0]
        return sorted(facing, key=lambda face: face[0] @ direction)

    ahead = [face for face in hits(*ray) if (face[0] - ray.origin) @ ray.direction >= 0]
    for point, normal in ahead[:1]:
        yield point, normal
        inward = middle - point - normal * ((middle - point) @ normal)
        for share in _TO_THE_MIDDLE if np.linalg.norm(inward) > reach / 100 else ():
            aim = point + share * inward
            if others := hits(aim, -normal):
                yield min(others, key=lambda face: float(np.linalg.norm(face[0] - aim)))


def _rounded(vector: Floats, digits: int) -> tuple[float, ...]:
    return tuple(round(number, digits) + 0.0 for number in vector.tolist())
