"""What will not print well, and what has no effect, in the page's words and with their fixes."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import OptionError
from glyphcast.extrusion.curves.options import CurveOptions
from glyphcast.extrusion.extrude import extrude, outline
from glyphcast.io.formats import FORMATS
from glyphcast.jobs.solid import PlainLettering
from glyphcast.jobs.spelling import Typed, typed_as
from glyphcast.mesh.mesh import Mesh
from glyphcast.printing.finding import Finding
from glyphcast.printing.piece import Piece
from glyphcast.printing.product import product
from glyphcast.studio.files import FileStore
from glyphcast.studio.fix_names import name_of_fix
from glyphcast.studio.order import Order
from glyphcast.studio.shown import result_of, shown_order
from glyphcast.text.engine import TextOptions

Changes = dict[str, Typed | None]
"""Options as the page holds them. One that is None is to be taken away."""

_MOST_GLYPHS = 60  # Plain text that is longer is not looked at for thin strokes.
_MOST_PLACES = 600


def entry(
    kind: str,
    problem: str,
    *,
    advice: str = "",
    fix: tuple[str, Changes] | None = None,
    places: Floats | None = None,
    is_note: bool = False,
) -> dict[str, Any]:
    """Return a finding as `Finding` in `page/piece/findings.js` describes it."""
    return {
        "kind": kind,
        "problem": problem,
        "advice": advice,
        "fix": fix and {"name": fix[0], "changes": fix[1]},
        "places": [] if places is None else np.round(places[:_MOST_PLACES], 6).tolist(),
        "isNote": is_note,
    }


def typed_changes(order: Order, fix: Mapping[str, Any]) -> Changes:
    """Return a fix's keywords as the page holds them, without those that change nothing."""
    return {
        name: None if value is None else typed_as(order.maker.options[name], value)
        for name, value in fix.items()
        if value is not None or name in order.options
    }


def idle_options(order: Order) -> list[dict[str, Any]]:
    """Return a note on each option that lacks its prerequisite, whose fix takes it away."""
    design = shown_order(order).design()
    notes = []
    for name in order.maker.without_effect(design.options):
        if name in order.options:
            problem = f"“{name}” has no effect without “{order.maker.prerequisite_of(name)}”."
            fix: tuple[str, Changes] = "Remove it", {name: None}
            notes.append(entry(f"idle {name}", problem.replace("_", " "), fix=fix, is_note=True))
    return notes


def is_checked(order: Order) -> bool:
    """Return whether the work may have findings that bear on its format."""
    made = order.maker.result_class
    if order.suffix not in order.maker.suffixes:
        return False
    if made is PlainLettering:
        return FORMATS[order.suffix].prints
    return issubclass(made, Piece)


def found(work: Any, store: FileStore, with_fixes: bool) -> list[dict[str, Any]]:
    """Return the findings of a work. It is called in a process of its own."""
    order = shown_order(Order(work, store))
    if not is_checked(order):
        return []
    result = result_of(order)
    piece = _as_printed(order, result) if isinstance(result, PlainLettering) else result
    if not (isinstance(piece, Piece) and piece.is_printed(order.suffix)):
        return []
    return [_described(order, piece, finding, with_fixes) for finding in piece.report()]


def _described(order: Order, piece: Piece, finding: Finding, with_fix: bool) -> dict[str, Any]:
    problem, places = finding.problem, finding.places
    if finding.width:
        problem = f"{problem.removesuffix('.')}, too thin for a {piece.nozzle:g} mm nozzle."
    if not with_fix:
        return entry(finding.kind, problem, places=places)
    if finding.fix is None:
        return entry(finding.kind, problem, places=places, advice=finding.otherwise)
    name = name_of_fix(finding.fix, order.options)
    fix = name, typed_changes(order, finding.fix)
    return entry(finding.kind, problem, places=places, fix=fix)


def _as_printed(order: Order, plain: PlainLettering) -> Piece | None:
    """Return plain text as a piece, or None if its outline does not say how it will print."""
    design = order.design()
    options = design.effective_options()
    is_short = plain.layouts and len(plain.layouts[0].glyph_ids) <= _MOST_GLYPHS
    if not is_short or options.get("units", "mm") != "mm" or options.get("tube"):
        return None
    lettering, curves = TextOptions.among(options), CurveOptions.among(options)
    try:
        piece = _bare_letters(design.text, **lettering.keywords, **curves.keywords)
    except OptionError:  # On a cylinder or a sphere they are measured flat, and not marked.
        return _bare_letters(design.text, **lettering.keywords)
    piece.shown = plain
    return piece


class _BareLetters(Piece):
    """Letters that lie on no plate."""

    shown: PlainLettering | None = None
    """The solid on whose front they lie."""

    def build(self) -> Mesh:
        return extrude(self._letters)

    def on_solid(self, points: Floats) -> Floats:
        if self.shown is None:
            return np.empty((0, 3))
        front = self.shown.scene().bounds[1, 2]
        return np.column_stack((points, np.full(len(points), front)))


@product
def _bare_letters(text: str, lettering: TextOptions, curves: CurveOptions) -> _BareLetters:
    layout = lettering.lay_out(text)
    piece = _BareLetters(letters=outline(layout, **curves.keywords))
    piece.layouts = [layout]
    return piece
