"""What a work makes, and its one picture, which the view, downloads and thumbnails all share."""

import threading
from collections import OrderedDict
from typing import TYPE_CHECKING, Any

from glyphcast.core.errors import OptionError
from glyphcast.jobs.design import Design
from glyphcast.jobs.render import render
from glyphcast.jobs.staging import picture_keywords
from glyphcast.rendering.motion.animations import AnimationOptions
from glyphcast.rendering.request import bearing
from glyphcast.studio.order import Order

if TYPE_CHECKING:
    from glyphcast.rendering.rendering import Rendering

_KEPT_RESULTS = 3


class _Making:
    """One design's result. Whoever asks first makes it, and others wait for that."""

    def __init__(self, design: Design) -> None:
        self._design = design
        self._lock = threading.Lock()
        self._result: Any = None

    def result(self) -> Any:
        with self._lock:
            if self._result is None:
                self._result = self._design.result()
            return self._result


_latest: OrderedDict[str, _Making] = OrderedDict()
_latest_lock = threading.Lock()


def shown_order(order: Order) -> Order:
    """Return the order of the one piece that is shown. Of a batch, that is one of its rows."""
    if order.table is None:
        return order
    from glyphcast.studio.batches import order_for_row

    return order_for_row(order)


def result_of(order: Order) -> Any:
    """Return what the work makes. The last few results are shared, so none may be changed."""
    return _shared_result(shown_order(order).design())


def _shared_result(design: Design) -> Any:
    key = repr(design)  # A file's path holds the digest of its content.
    with _latest_lock:
        making = _latest.setdefault(key, _Making(design))
        _latest.move_to_end(key)
        if len(_latest) > _KEPT_RESULTS:
            _latest.popitem(last=False)
    return making.result()


def can_be_shown(order: Order) -> bool:
    """Return whether the work's product makes something that a camera can look at."""
    has_scene = hasattr(order.maker.result_class, "scene")
    return order.make == "render" or order.maker.can_be_drawn or has_scene


def rendering_of(order: Order, **overrides: Any) -> "Rendering":
    """Return the picture or the film of a work, whatever its format.

    `overrides` are keywords of `gc.render`, of which None takes an option away. With
    `letters=True`, plain text is left unfused, which is quicker and looks all but the same.
    Raises OptionError for a product that has no solid, such as an atlas.
    """
    order = shown_order(order)
    design = order.design()
    if order.make == "render":
        keywords = _effective(design.options | overrides)
        return render(design.text, **keywords)
    if not can_be_shown(order):
        raise OptionError(f"this {order.make} has no solid to draw. Choose another format.")

    wants_letters = overrides.pop("letters", False)
    keywords = picture_keywords(order.picture | overrides)
    moves_letters = AnimationOptions.among(keywords).by_letter
    if (wants_letters or moves_letters) and "letters" in design.declared:
        design = design.replaced(letters=True)
    return render(_shared_result(design), **keywords)


def _effective(keywords: dict[str, Any]) -> dict[str, Any]:
    """Return the keywords of `gc.render` that have a value and an effect."""
    given = {name: value for name, value in keywords.items() if value is not None}
    return Design("render", **{name: given[name] for name in bearing(given)}).effective_options()
