"""Finding the options with which a whole piece has a given width or height.

Borders, holes and sticks do not grow with the letters, so the piece is made and measured a few
times, and the secant method closes in on the size of its letters.
"""

import copy
from collections.abc import Callable, Mapping
from typing import Any

from glyphcast.core.errors import GlyphcastError, OptionError
from glyphcast.core.kinds import Number
from glyphcast.core.options import Option
from glyphcast.jobs.maker import Maker
from glyphcast.jobs.spelling import Typed, default_of, typed_as
from glyphcast.studio import measures
from glyphcast.studio.catalog.sections import has_picture
from glyphcast.studio.catalog.wording import wording_of
from glyphcast.studio.order import Order
from glyphcast.studio.shown import rendering_of

AXES = ("width", "height")

_LENGTH = Number(0.01, 100_000)  # millimetres
_CLOSE = 0.01  # millimetres
_CLOSE_ENOUGH = 0.05  # The page shows tenths.
_TRIES = 10
_SIZES = ("diameter", "ink_width", "ink_height", "cap_height", "size")
_PLATE = {"width": "plate_width", "height": "plate_height"}
# These grow with the letters, so that the piece keeps its arrangement.
_ARRANGEMENT = (
    *_SIZES,
    *("fit", "width", "arc", "cylinder", "sphere", "ring_width"),
    *("icon_size", "icon_at", "hole_at", "text_at"),
)


def size_option(product: Maker, given: Mapping[str, Any]) -> str | None:
    """Return the option that sets how large a product is, or None if its width cannot be typed."""
    if product.name in ("emboss", "kit") or not has_picture(product.name):
        return None
    known = [name for name in _SIZES if name in product.options]
    if "diameter" in known:
        return "diameter"
    set_here = [name for name in known if name in given]
    by_default = [name for name in known if usual_number(product.options[name])]
    return next(iter(set_here + by_default), None)


def usual_number(option: Option) -> float | None:
    """Return an option's default, if that is a plain number."""
    try:
        return float(default_of(option))
    except ValueError:
        return None


def resized(order: Order, axis: str, typed: str) -> dict[str, Typed]:
    """Return the options to change, for a piece of this many millimetres along the axis.

    Raises OptionError, for the control `@size`, if the piece cannot be made at that size.
    """
    try:
        target = _LENGTH.check(float(typed))
    except ValueError:
        raise _refusal(f"the {axis} must be {_LENGTH.expects}.") from None
    name = size_option(order.maker, order.options)
    if name is None or order.table is not None:
        raise _refusal(f"the {axis} of this cannot be typed. Change the size of its letters.")

    def scaled(factor: float) -> dict[str, Any]:
        if not order.options.keys().isdisjoint(_PLATE.values()):
            return {_PLATE[axis]: float(f"{target * factor:.5g}")}
        return _scaled(order, name, factor)

    def length_at(factor: float) -> float:
        return _measured(order, scaled(factor))[AXES.index(axis)]

    factor, length = _solved(length_at, target)
    if abs(length - target) > _CLOSE_ENOUGH:
        raise _refusal(
            f"it cannot have a {axis} of {target:g} mm. The nearest found is {length:.1f} mm."
        )
    return _as_typed(order, scaled(factor))


def enlarged(order: Order, factor: float) -> dict[str, Typed]:
    """Return the options to change, for a title of no given size that is so many times as large."""
    return _as_typed(order, _scaled(order, "size", factor))


def _as_typed(order: Order, values: Mapping[str, Any]) -> dict[str, Typed]:
    return {name: typed_as(order.maker.options[name], value) for name, value in values.items()}


def _refusal(message: str) -> OptionError:
    return OptionError(message, option="@size")


def _solved(length_at: Callable[[float], float], target: float) -> tuple[float, float]:
    """Return the factor whose length is nearest to the target, and that length."""
    tried = [(0.0, 0.0), (1.0, length_at(1.0))]
    refused = None
    for _ in range(_TRIES):
        (earlier, earlier_length), (factor, length) = tried[-2:]
        if abs(length - target) <= _CLOSE or length == earlier_length:
            break
        step = (target - length) * (factor - earlier) / (length - earlier_length)
        guess = max(factor + step, factor / 8)
        if refused is not None and (guess - refused) * (factor - refused) <= 0:
            guess = (factor + refused) / 2
        try:
            tried.append((guess, length_at(guess)))
        except GlyphcastError:
            refused = guess
    return min(tried[1:], key=lambda attempt: abs(attempt[1] - target))


def _scaled(order: Order, size_name: str, factor: float) -> dict[str, Any]:
    """Return the options that grow with the letters, each times the factor."""
    lengths = {size_name: usual_number(order.maker.options[size_name])}
    for name, value in order.options.items():
        # A title is not printed, so all of it grows, and it looks as it did.
        is_form = order.make == "render" and wording_of(order.make, name).unit == "mm"
        if name in _ARRANGEMENT or is_form:
            lengths[name] = value
    return {name: _times(value, factor) for name, value in lengths.items()}


def _times(value: Any, factor: float) -> Any:
    if isinstance(value, list | tuple):
        return [_times(item, factor) for item in value]
    return float(f"{value * factor:.5g}") if isinstance(value, int | float) else value


def _measured(order: Order, changes: Mapping[str, Any]) -> list[float]:
    """Return the size in millimetres that the view would give for the work with these changes."""
    trial = copy.copy(order)
    trial.options = order.options | dict(changes)
    trial.picture = {name: order.picture[name] for name in ("look",) if name in order.picture}
    facts = measures.of_rendering(trial, rendering_of(trial), order.suffix, False)
    size: list[float] = facts["size"]
    return size
