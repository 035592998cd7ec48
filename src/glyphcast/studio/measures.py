"""The facts that the view gives about a work: its size, its volume, its pieces and its fonts."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.font.options import FontOptions, chosen_font
from glyphcast.io.formats import in_millimetres
from glyphcast.jobs.report import counted, fonts_note
from glyphcast.rendering.rendering import Rendering
from glyphcast.rendering.stage import Stage
from glyphcast.studio.formats import DRAWN, suffix_of
from glyphcast.studio.order import Order
from glyphcast.studio.shown import result_of


def of_rendering(order: Order, rendering: Rendering, format: str, is_exact: bool) -> dict[str, Any]:
    """Return the `size` in millimetres, the `bounds` and the `report` of what a picture shows."""
    fonts, stage = fonts_note(rendering.layouts), rendering.subject
    if not isinstance(stage, Stage):
        return _measures(None, order, [_duration(rendering), fonts])
    if order.make == "render" and format in DRAWN:  # A title's millimetres do not show in it.
        report = list(filter(None, [_duration(rendering), fonts]))
        return _measures(stage.scene.bounds, order, []) | {"report": report}
    result_class = order.maker.result_class
    if hasattr(result_class, "mesh"):
        mesh = result_of(order).mesh()  # A picture may have turned it, or cut into it.
    elif is_exact and order.make == "mesh" and len(stage.scene) == 1:
        [mesh] = stage.scene.meshes
    elif order.make == "kit":
        return of_flat_result(
            order, result_of(order), format
        )  # The size of its rows means nothing.
    else:
        return _measures(stage.scene.bounds, order, [fonts])
    facts = [counted(mesh.bodies, "piece"), fonts]
    if not mesh.is_open:
        facts.insert(0, _volume_words(mesh.volume * _millimetres(order) ** 3))
    return _measures(mesh.bounds, order, facts)


def of_flat_result(order: Order, result: Any, format: str) -> dict[str, Any]:
    """Return the same for a result that is not shown as one solid."""
    suffix, suffixes = suffix_of(format), order.maker.suffixes
    summary = result.summary(suffix if suffix in suffixes else suffixes[0])
    return _measures(None, order, [summary.replace(" x ", " × ")])


def _duration(rendering: Rendering) -> str:
    return f"{rendering.duration:.3g} s of motion" if rendering.animated else ""


def _millimetres(order: Order) -> float:
    return in_millimetres(order.options.get("units"))


def _measures(bounds: Floats | None, order: Order, facts: Sequence[str]) -> dict[str, Any]:
    report = [fact for fact in facts if fact]
    if bounds is None:
        return {"size": None, "bounds": None, "report": report}
    size = (np.ptp(bounds, axis=0) * _millimetres(order)).tolist()
    sides = " × ".join(f"{side:,.1f}" if side >= 1 else f"{side:.2g}" for side in size)
    return {"size": size, "bounds": bounds.tolist(), "report": [f"{sides} mm", *report]}


def _volume_words(cubic_millimetres: float) -> str:
    if cubic_millimetres < 100:
        return f"{cubic_millimetres:.3g} mm³"
    cubic_centimetres = cubic_millimetres / 1000
    return f"{cubic_centimetres:,.{1 if cubic_centimetres < 100 else 0}f} cm³"


def font_axes(order: Order, rendering: Rendering | None) -> list[dict[str, Any]]:
    """Return each axis of the work's font, with its value. Only a variable font has any."""
    if "variations" not in order.maker.options:
        return []
    if rendering is not None and rendering.layouts:
        font = rendering.layouts[0].font  # A look or a product may have chosen it.
    else:
        font = chosen_font(FontOptions.among(order.options))
    return [axis._asdict() | {"value": font.variations[tag]} for tag, axis in font.axes.items()]
