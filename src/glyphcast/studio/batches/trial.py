"""Making rows on trial, to learn before a download what each will look like or why it fails.

This runs in a worker's process, so that it slows no preview.
"""

import time
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import DesignError, GlyphcastError
from glyphcast.core.options import declared
from glyphcast.io.formats import FORMATS, in_millimetres
from glyphcast.io.sheet import Bitmap
from glyphcast.jobs.beds import box_of
from glyphcast.jobs.design import Design
from glyphcast.jobs.render import render
from glyphcast.jobs.report import fonts_note
from glyphcast.jobs.results import layouts_of, remarks_of
from glyphcast.jobs.worker import sheets_to_pack, solids_to_pack
from glyphcast.rendering.options import RenderOptions
from glyphcast.rendering.rendering import Rendering
from glyphcast.rendering.sketch import sketch
from glyphcast.rendering.stage import Stage
from glyphcast.studio.batches import pictures
from glyphcast.studio.batches.rows import Rows, pack_of
from glyphcast.studio.files import FileStore
from glyphcast.studio.order import Order

_TURN = 0.4  # seconds, after which the rows that are made so far are sent


def tried(work: Any, store: FileStore, numbers: list[int]) -> list[dict[str, Any]]:
    """Return what becomes of the rows with these numbers: of the first, and as many as are quick.

    Each has its `number`, and then an `error`, or else `remarks`, a `picture`, a `size` in
    millimetres, and the `parts` that go on a bed.
    """
    rows = Rows(order := Order(work, store))
    by_number = {row.number: row for row in rows.table.rows}
    suffix, is_packed = order.suffix, pack_of(order) is not None
    deadline = time.monotonic() + _TURN
    outcomes = []
    for row in (by_number[number] for number in numbers if number in by_number):
        try:
            outcome = _made(rows.template.filled(row), suffix, is_packed)
            remarks = [*rows.template.remarks(row), *outcome["remarks"]]
            outcome["remarks"] = [order.files.hidden(each) for each in dict.fromkeys(remarks)]
        except GlyphcastError as error:
            outcome = {"error": order.files.hidden(str(error))}
        outcomes.append(outcome | {"number": row.number})
        if time.monotonic() > deadline:
            break
    return outcomes


def _made(design: Design, suffix: str, is_packed: bool) -> dict[str, Any]:
    if design.make == "render":
        design = design.replaced(pixels=_fitted(design.options.get("pixels")))
    result = design.result()
    outcome: dict[str, Any]
    if isinstance(result, Rendering):
        outcome = {"picture": _title(result), "size": None, "parts": []}
    elif FORMATS[suffix].takes == "drawing" and hasattr(result, "drawing_for"):
        outcome = _drawing(result, suffix)
    elif design.maker.can_be_drawn:
        outcome = _solid(result, suffix, is_packed)
    else:
        outcome = {"picture": None, "size": None, "parts": []}
    layouts = layouts_of(result, design.maker, design.text, design.effective_options())
    remarks = [fonts_note(layouts), *remarks_of(result, suffix)]
    return outcome | {"remarks": list(filter(None, remarks))}


def _fitted(pixels: tuple[int, int] | None) -> tuple[int, int]:
    """Return the size of a small picture with the proportions of a title's own."""
    size = np.array(pixels or declared(RenderOptions)["pixels"].default)
    width, height = np.ceil(size * (pictures.SIZE / size).min()).astype(int).tolist()
    return width, height


def _title(still: Rendering) -> str:
    """Return a sketch of a title at rest. In a flat mode, it is of the plain letters."""
    if isinstance(still.subject, Stage):
        return pictures.address_of(sketch(still.subject))
    return _from_aside(still.layouts[0])


def _from_aside(subject: Any) -> str:
    stage = render(subject, pixels=pictures.SIZE, background="none").subject
    assert isinstance(stage, Stage)
    return pictures.address_of(sketch(stage))


def _drawing(result: Any, suffix: str) -> dict[str, Any]:
    parts = []
    for material, sheet in sheets_to_pack(result, suffix).items():
        can_turn = not any(isinstance(mark, Bitmap) for mark in sheet.marks)
        parts.append(_part(material, sheet.bounds, pictures.drawn_sheet(sheet), can_turn))
    size = np.max([part["extent"] for part in parts], 0).tolist()
    if len(parts) == 1:
        return {"picture": parts[0]["picture"], "size": size, "parts": parts}
    try:
        assembled = _solid(result, ".3mf", is_packed=False)
    except GlyphcastError:  # It is only flat.
        assembled = {"picture": parts[-1]["picture"], "size": size}
    return assembled | {"parts": parts}


def _solid(result: Any, suffix: str, is_packed: bool) -> dict[str, Any]:
    result.summary(suffix)  # This builds it as the format would hold it, which may be refused.
    if callable(getattr(result, "mesh", None)):
        mesh = result.mesh()
    else:
        mesh = (result.scene() if hasattr(result, "scene") else result).to_mesh()
    if not len(mesh.faces):
        raise DesignError("there is nothing to make. Give text that draws something.")
    is_read_from_above = getattr(result, "VIEW", None) is None and not hasattr(result, "text_frame")
    picture = pictures.top_view([mesh]) if is_read_from_above else _from_aside(result)
    size = np.ptp(mesh.bounds, axis=0) * in_millimetres(mesh.units)
    parts = []
    if is_packed:
        solids = solids_to_pack(result, suffix)
        lies_as_shown = is_read_from_above and not hasattr(result, "on_bed")
        on_bed = picture if lies_as_shown else pictures.top_view(solids)
        parts.append(_part("", box_of(solids), on_bed, can_turn=True))
    return {"picture": picture, "size": size.tolist(), "parts": parts}


def _part(material: str, bounds: Floats, picture: str, can_turn: bool) -> dict[str, Any]:
    extent = np.ptp(bounds, axis=0)[:2].tolist()
    return {"material": material, "extent": extent, "picture": picture, "canTurn": can_turn}
