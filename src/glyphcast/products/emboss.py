"""Text raised on, or cut into, a user's own model."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import GlyphcastError, at_most
from glyphcast.core.options import all_declared, refuse_unknown
from glyphcast.extrusion.extrude import Source, subject_of
from glyphcast.extrusion.options import SolidOptions
from glyphcast.io.formats import in_millimetres
from glyphcast.io.records import Drawing
from glyphcast.mesh.mesh import Mesh, as_transform
from glyphcast.mesh.repair import load_mesh, solid_mesh
from glyphcast.printing.remedies import Fix, retyped, typeset
from glyphcast.printing.report import Finding, lettering_report
from glyphcast.products.emboss_press import EmbossOptions as EmbossOptions
from glyphcast.products.emboss_press import Press
from glyphcast.text import engine
from glyphcast.text.layout import Layout

STAGES = (EmbossOptions, *engine.STAGES, SolidOptions)

# Letters on a model are placed and measured in their own way, so some of the usual help is untrue.
_OWN_HELP: dict[str, dict[str, Any]] = {
    "anchor": {
        "help": "The point of the block that lies at `at`.",
        "unset": "the middle of the letters",
    },
    "bevel_thickness": {"help": "The bevel's height, at most that of the letters."},
    "color": {"help": "The letters' colour, kept in every format but STL."},
    "units": {"unset": "mm for a 3MF, m for a GLB in metres; else numbers stay as they are"},
}
OPTIONS = {
    name: replace(option, **_OWN_HELP[name]) if name in _OWN_HELP else option
    for name, option in all_declared(STAGES).items()
    if name != "depth"
}

_SHALLOWEST = 0.1  # millimetres. A printer leaves no trace of a shallower engraving.


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Embossing(Mesh):
    """A model with text on it. It is a `Mesh` that can also say how well it will print."""

    text_frame: Floats  # (4, 4): from the text's x, y and z, with its middle at 0, to the model's
    find_faults: Callable[[], list[Finding]]

    def report(self) -> list[Finding]:
        """Return the strokes, gaps and walls that are thinner than the nozzle, as it was made.

        >>> for finding in gc.emboss("Al", "lid.stl", size=3).report():
        ...     print(finding.message)
        """
        return self.find_faults()

    def transformed(self, matrix: Any) -> "Embossing":
        moved = super().transformed(matrix)
        assert isinstance(moved, Embossing)
        return replace(moved, text_frame=as_transform(matrix) @ self.text_frame)


def emboss(text: Source, onto: Any, **options: Any) -> Embossing:
    """Return the model with the text following its surface at an even height, as one solid.

    `onto` is a Mesh, a Trimesh, or the path of an STL, OBJ, 3MF, GLB or PLY file. It is mended as
    a slicer would mend it. `CurveError` says why the text does not fit, and what would.

    >>> gc.emboss("Anna", "mug.stl", toward=(0, 1, 0), size=20, engrave=True).save("named.stl")
    """
    refuse_unknown(options, OPTIONS)
    solid = SolidOptions.among(options)
    EmbossOptions.among(options)  # Refuse a wrong option before a large model is read.
    if not isinstance(text, Drawing):
        text, options = typeset(text, options, {}), engine.later_options(options)
    size = subject_of(text, options, solid).size
    model = load_mesh(onto) if isinstance(onto, str | os.PathLike) else solid_mesh(onto)
    order = _Order(text, _in_units(model, solid.units, size), options)

    press = order.press()
    pressed = press.pressed()
    mesh = replace(pressed.mesh, em=0, units=order.model.units)
    if solid.materials != "color":
        mesh = mesh.with_materials_by(solid.materials)
    frame = np.eye(4)
    frame[:3] = np.column_stack((*press.sight.axes, press.sight.origin))
    return Embossing(
        **{field.name: getattr(mesh, field.name) for field in fields(mesh)},
        text_frame=frame,
        find_faults=partial(_report, order, pressed.wall, pressed.height),
    )


def _in_units(model: Mesh, units: str | None, size: float) -> Mesh:
    """Return the model in the unit of the user's lengths."""
    if units is None:
        # Text of a metre or more, and larger than the whole model, is meant in millimetres.
        dwarfs_it = size >= max(1.0, float(np.linalg.norm(np.ptp(model.bounds, axis=0))))
        units = "mm" if model.units == "m" and dwarfs_it else model.units
    if model.units in (None, units):
        return replace(model, units=units)
    scale = in_millimetres(model.units) / in_millimetres(units)
    # Rounding the new coordinates may flatten a sliver, so the model is mended again.
    return solid_mesh(replace(model.transformed(np.diag([scale, scale, scale, 1])), units=units))


class _Order(NamedTuple):
    """All that an embossing is made from, so that it can be made again with a change."""

    text: Layout | Drawing
    model: Mesh
    options: dict[str, Any]

    @property
    def how(self) -> EmbossOptions:
        return EmbossOptions.among(self.options)

    @property
    def millimetres(self) -> float:
        return in_millimetres(self.model.units)

    @property
    def nozzle(self) -> float:
        """The nozzle's width in the user's unit."""
        return self.how.nozzle / self.millimetres

    def press(self) -> Press:
        solid = SolidOptions.among(self.options)
        subject = subject_of(self.text, self.options, solid)
        return Press(subject, self.model, self.how, solid, self.nozzle)

    def wall_left_with(self, fix: Fix) -> float:
        """Return the wall under the letters when made with these keywords, or 0 if refused."""
        try:
            text = retyped(self.text, fix) if isinstance(self.text, Layout) else self.text
            changed = _Order(text, self.model, self.options | engine.later_options(fix))
            pressed = changed.press().pressed()
        except GlyphcastError:
            return 0.0
        return pressed.wall - pressed.height if changed.how.engrave else np.inf


class _ThinWall(Finding):
    """Too little wall under an engraving. Unlike thin strokes, no other font would mend it."""

    @property
    def message(self) -> str:
        if self.fix is None:
            return f"{self.problem} Try another place, or a finer nozzle."
        if "engrave" in self.fix:
            return f"{self.problem} Mend that with --no-engrave."
        return super().message


def _report(order: _Order, wall: float, height: float) -> list[Finding]:
    left = wall - height if order.how.engrave else np.inf
    printable = 0.995 * order.nozzle  # A wall of just that width loses this to the model's facets.

    def thins_no_wall(fix: Fix) -> bool:
        return order.wall_left_with(fix) >= min(printable, 0.98 * left)

    def mend_wall() -> Fix | None:
        fixes = _wall_remedies(order, wall)
        return next((fix for fix in fixes if order.wall_left_with(fix) >= printable), None)

    found = lettering_report(order.text, {}, order.nozzle, thins_no_wall)
    if order.millimetres != 1:
        found = [_in_millimetres(finding, order.millimetres) for finding in found]
    if left < printable:
        width = left * order.millimetres
        problem = f"the wall left under the letters is only {width:.2g} mm thick."
        found.append(_ThinWall("walls", width, problem, mend_wall))
    return found


def _wall_remedies(order: _Order, wall: float) -> Iterator[Fix]:
    """Yield shallower engravings, and last, raised letters."""
    deepest = wall - order.nozzle
    for height in (deepest, 0.8 * deepest):
        if height * order.millimetres >= _SHALLOWEST:
            yield {"height": float(at_most(height))}
    yield {"engrave": False}


def _in_millimetres(finding: Finding, scale: float) -> Finding:
    """Return a finding that was measured in another unit, as it would be in millimetres."""
    width = finding.width * scale
    problem = f"some {finding.kind} are only {width:.2g} mm wide."
    return Finding(finding.kind, width, problem, lambda: finding.fix)
