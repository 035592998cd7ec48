"""Placed shapes, flat or turned in their plane, to one mesh or outline."""

from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from glyphcast.core.cache import Cache
from glyphcast.core.material import material_of
from glyphcast.core.picture_color import is_picture
from glyphcast.core.threads import require_memory
from glyphcast.extrusion.artwork import PlacedArtwork
from glyphcast.extrusion.assemble import SMALLER, Assembly
from glyphcast.extrusion.fuse import apart, fused, touching
from glyphcast.extrusion.groups import MARGIN, Grouped, Part
from glyphcast.extrusion.labels import AssembledLabels
from glyphcast.extrusion.meshing import bytes_a_point, pieces_of, reach_of
from glyphcast.extrusion.options import Form, SolidOptions
from glyphcast.extrusion.outline import shape_of
from glyphcast.extrusion.part_colors import colored
from glyphcast.extrusion.place import Placed
from glyphcast.extrusion.slabs import slab_behind
from glyphcast.geometry.rings import GRID
from glyphcast.io.surface import Labeling
from glyphcast.mesh.mesh import Mesh
from glyphcast.shape.shape import Shape


class Plan:
    """Placed artwork with the cross-section and the colour of each of its styles."""

    def __init__(self, subject: PlacedArtwork, solid: SolidOptions) -> None:
        self.subject, self.solid, self.store = subject, solid, subject.store
        self.forms = [_form_of(solid, subject.size, depth) for depth in subject.depths]
        if count := subject.backgrounds:
            self.forms[-count:] = [slab_behind(self.forms[:-count])] * count
        self.paints = tuple([color or solid.color for color in subject.colors])

    def in_style(self, style: int) -> "Plan":
        """For shapes that all have this style, as their style 0."""
        job = copy(self)
        job.forms = job._shared_forms = [self._shared_forms[style]]
        job.paints = (self.paints[style],)
        return job

    def block(self) -> list[float]:
        """What cap UVs cover: the block, and any ink that hangs out of it."""
        block, boxes = list(self.subject.bounds), self.subject.placed.boxes
        if boxes.size:
            lows, highs = np.minimum.reduce(boxes, 1).tolist(), np.maximum.reduce(boxes, 1).tolist()
            for low, high in ((0, 2), (1, 3)):
                block[low] = min(block[low], (lows[low] - 2 * MARGIN) / GRID)
                block[high] = max(block[high], (highs[high] + 2 * MARGIN) / GRID)
        return block

    def depth(self) -> float:
        """Return the extent along Z in ems, with that of balloons or tubes."""
        form = max(self.forms, key=lambda form: form.half_depth)
        if not form.inflate:
            return 2 * form.half_depth + form.tube
        groups = fused(self.subject.placed, self.store, reach_of(form)).groups
        _, pieces = pieces_of(groups, form, self.store)
        heights = (np.frombuffer(piece.vertices, np.float32)[2::3] for piece in pieces)
        return 2 * max((float(z.max(initial=0)) for z in heights), default=0.0)

    def mesh(self, placed: Placed | None = None, block: list[float] | None = None) -> Mesh:
        """Return the mesh of the whole subject, or of some of its shapes."""
        return self.shown(self.closed_mesh(placed, block))

    def shown(self, solid: Mesh) -> Mesh:
        """Return the solid without its back, if that was asked for."""
        if self.solid.back_face:
            return solid
        from glyphcast.extrusion.back_face import without_back

        return without_back(solid)

    def closed_mesh(self, placed: Placed | None = None, block: list[float] | None = None) -> Mesh:
        """Return the plain mesh with its back, whatever `back_face` says."""
        by_style = self.forms if placed is None else self._shared_forms
        placed = self.subject.placed if placed is None else placed
        block = block or self.block()
        points = float(np.add.reduce(placed.weights[placed.which]))
        require_memory(points * bytes_a_point(self.forms[0]), SMALLER)
        forms = list(dict.fromkeys(by_style))
        if len(forms) == 1:
            return self._slab(placed, forms[0], block)

        from glyphcast.mesh.volumes import united

        # Letters of different depths cannot fuse as outlines, so where they touch, solids do.
        slab = np.array(list(map(forms.index, by_style)))[placed.styles]
        slabs = [self._slab(placed.take(slab == n), form, block) for n, form in enumerate(forms)]
        first, second = touching(placed, self.store, reach_of(forms[0]))
        whole = united(slabs, apart=(slab[first] == slab[second]).all())
        return replace(whole, shape=self.shape(placed))

    def shape(self, placed: Placed | None = None) -> Shape:
        """Return the outline of the whole subject, or of some of its shapes."""
        whole = fused(self.subject.placed if placed is None else placed, self.store)
        parted, subject = self._colored(whole), self.subject
        return shape_of(parted, whole, subject.size, self.solid.units, subject.shape, self.store)

    def prepare(self, sample: Placed) -> None:
        """Build these shapes in one batch, which is faster. It changes no result."""
        for form in dict.fromkeys(self._shared_forms):
            self._build_apart(sample, form, self._shared_forms)

    @cached_property
    def _shared_forms(self) -> list[Form]:
        """Each style's form for shapes that are meshed apart.

        A chisel is as wide as the widest stem of the whole subject, whichever shape is asked for.
        """
        settled = {
            form: self._build_apart(self.subject.placed, form, self.forms)
            for form in dict.fromkeys(self.forms)
            if form.profile == "chisel"
        }
        return [settled.get(form, form) for form in self.forms]

    def _build_apart(self, placed: Placed, form: Form, by_style: list[Form]) -> Form:
        """Cache the pieces of the shapes that have this form, and return it as it was settled."""
        has_form = np.array([other == form for other in by_style])
        shapes = apart(placed.take(has_form[placed.styles]))
        groups = (shapes if form.is_swollen else self._colored(shapes)).groups
        return pieces_of(groups, form, self.store)[0]

    def _slab(self, placed: Placed, form: Form, block: list[float]) -> Mesh:
        """Shapes of one depth as a mesh."""
        if form.middle:
            centred = self._slab(placed, form._replace(middle=0.0), block)
            return centred.transformed((0, 0, form.middle * self.subject.size))
        whole = fused(placed, self.store, reach_of(form))
        parted, size, units = self._colored(whole), self.subject.size, self.solid.units
        outline = shape_of(parted, whole, size, units, self.subject.shape)
        has_parts = parted.colors is not None and any(isinstance(g, Part) for g in parted.groups)
        if has_parts and form.is_swollen:
            from glyphcast.extrusion.swelling.colors import in_colors_of

            return in_colors_of(outline, _assembled(whole, form, self.store, block, size, units))
        one_piece = _OnePiece(whole, form, block, size, units, outline) if has_parts else None
        extras = {"shape": outline, "one_piece": one_piece}
        return _assembled(parted, form, self.store, block, size, units, **extras)

    def _colored(self, grouped: Grouped) -> Grouped:
        if self.subject.layered or len(set(self.paints)) > 1:
            return colored(grouped, self.paints, self.store)
        return replace(grouped, palette=self.paints[:1]) if self.paints[0] else grouped


def _form_of(solid: SolidOptions, size: float, span_depth: float | None) -> Form:
    """Return a style's form. A swollen one makes its own facets, so it needs any tolerance."""
    form = solid.form(size, span_depth)
    tolerance = solid.tolerance_at(size) if form.is_swollen else None
    needed = tolerance and tolerance.needed_at()
    return form._replace(sag=needed.sag) if needed else form


@dataclass(frozen=True, eq=False, repr=False)
class _OnePiece:
    """Touching letters of several colours, to be built as one solid, with steps in its emoji."""

    whole: Grouped
    form: Form
    block: list[float]
    size: float
    units: str | None
    shape: Shape

    def build(self) -> Mesh:
        # It has a cache of its own, because a mesh must not keep its font alive.
        mesh = _assembled(self.whole, self.form, Cache(0), self.block, self.size, self.units)
        return _stepped(mesh, self.shape) if self.form.half_depth else mesh


def _stepped(mesh: Mesh, shape: Shape) -> Mesh:
    """Return a solid with its front cut down in steps, where its shape has a picture's colours."""
    from glyphcast.mesh.volumes import trimmed
    from glyphcast.shape import steps

    if not is_picture(shape.colors):
        return mesh
    back, front = mesh.bounds[:, 2].tolist()
    step = steps.step_height(shape.em, front - back)
    for level, area in steps.sunken(shape):
        solid = SolidOptions.among({"depth": 2 * level * step})
        cutter = Plan(PlacedArtwork.of(area, solid), solid).mesh()
        mesh = trimmed(mesh, cutter.transformed((0, 0, front)), keep_inside=False)
    return mesh


def _assembled(
    grouped: Grouped,
    form: Form,
    store: Cache,
    block: list[float],
    size: float,
    units: str | None,
    **extras: Any,
) -> Mesh:
    """Return the copies of some groups as one mesh."""
    assembly = Assembly(pieces_of(grouped.groups, form, store)[1], grouped.which)
    labeling: Labeling = AssembledLabels(assembly, grouped)
    if form.is_swollen:
        from glyphcast.extrusion.swelling.territories import NearestLabels

        labeling = NearestLabels(assembly, grouped)
    left, bottom, right, top = block
    span = complex(right - left, top - bottom)
    return Mesh(
        *assembly.arrays(grouped.origins / GRID, size, complex(left, top), span, grouped.turns),
        labeling=labeling,
        materials=tuple(map(material_of, grouped.palette)),
        bodies=assembly.bodies,
        em=size,
        units=units,
        **extras,
    )
