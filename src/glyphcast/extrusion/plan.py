"""Placed shapes, flat or turned in their plane, to one mesh or outline."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from glyphcast.core.cache import Cache
from glyphcast.core.threads import require_memory
from glyphcast.extrusion.artwork import PlacedArtwork
from glyphcast.extrusion.assemble import SMALLER, Assembly
from glyphcast.extrusion.fuse import apart, fused, touching
from glyphcast.extrusion.groups import MARGIN, Grouped, Part
from glyphcast.extrusion.labels import label_faces
from glyphcast.extrusion.lift import GroupMesh
from glyphcast.extrusion.meshing import bytes_a_point, pieces_of
from glyphcast.extrusion.options import Form, SolidOptions
from glyphcast.extrusion.outline import trace
from glyphcast.extrusion.part_colors import colored
from glyphcast.extrusion.place import Placed
from glyphcast.geometry.rings import GRID
from glyphcast.io.records import Drawing
from glyphcast.io.surface import PLAIN, Material
from glyphcast.mesh.booleans import united
from glyphcast.mesh.mesh import Mesh


class Plan:
    def __init__(self, subject: PlacedArtwork, solid: SolidOptions) -> None:
        self.subject, self.solid, self.store = subject, solid, subject.store
        self.forms = [solid.form(subject.size, depth) for depth in subject.depths]
        self.paints = tuple([color or solid.color for color in subject.colors])

    def in_style(self, style: int) -> "Plan":
        """For shapes that all have this style, as their style 0."""
        job = copy(self)
        job.forms, job.paints = [self.forms[style]], (self.paints[style],)
        return job

    def block(self) -> list[float]:
        """What cap UVs cover: the block, and any ink that hangs out of it."""
        block, boxes = list(self.subject.bounds), self.subject.placed.boxes
        if boxes.size:
            ink = (*boxes[:2].min(1).tolist(), *boxes[2:].max(1).tolist())
            for nth, (outer, pad) in enumerate(zip((min, min, max, max), (-2, -2, 2, 2))):
                block[nth] = outer(block[nth], (ink[nth] + pad * MARGIN) / GRID)
        return block

    def mesh(self, placed: Placed | None = None, block: list[float] | None = None) -> Mesh:
        """Of the whole subject, or of some of its shapes."""
        placed, block = self.subject.placed if placed is None else placed, block or self.block()
        require_memory(placed.weights[placed.which].sum() * bytes_a_point(self.forms[0]), SMALLER)
        forms = list(dict.fromkeys(self.forms))
        if len(forms) == 1:
            return self._slab(placed, forms[0], block)

        # Letters of different depths cannot fuse as outlines, so where they touch, solids do.
        slab = np.array(list(map(forms.index, self.forms)))[placed.styles]
        slabs = [self._slab(placed.take(slab == n), form, block) for n, form in enumerate(forms)]
        first, second = touching(placed, self.store)
        whole = united(slabs, apart=(slab[first] == slab[second]).all())
        return replace(whole, trace=self.tracer(placed))

    def tracer(self, placed: Placed) -> Callable[[bool], Drawing]:
        whole = fused(placed, self.store)
        return partial(trace, self._colored(whole), whole, self.subject.size)

    def prepare(self, sample: Placed) -> None:
        """Build these shapes together, ahead of meshing them apart.

        That is faster, and settles a chisel's width for all of them.
        """
        for form in dict.fromkeys(self.forms):
            mine = np.array([other == form for other in self.forms])
            groups = self._colored(apart(sample.take(mine[sample.styles]))).groups
            settled, _ = pieces_of(groups, form, self.store)
            self.forms = [settled if other == form else other for other in self.forms]

    def _slab(self, placed: Placed, form: Form, block: list[float]) -> Mesh:
        """Shapes of one depth as a mesh."""
        whole = fused(placed, self.store)
        parted, size, units = self._colored(whole), self.subject.size, self.solid.units
        _, pieces = pieces_of(parted.groups, form, self.store)
        extras: dict[str, Any] = {"trace": partial(trace, parted, whole, size)}
        if parted.colors is not None and any(isinstance(group, Part) for group in parted.groups):
            extras["uncolored"] = partial(_uncolored, whole, form, block, size, units)
        return _assembled(pieces, parted, block, size, units, **extras)

    def _colored(self, grouped: Grouped) -> Grouped:
        if self.subject.layered or len(set(self.paints)) > 1:
            return colored(grouped, self.paints, self.store)
        return replace(grouped, palette=self.paints[:1]) if self.paints[0] else grouped


def _uncolored(
    whole: Grouped, form: Form, block: list[float], size: float, units: str | None
) -> Mesh:
    _, pieces = pieces_of(whole.groups, form, Cache(0))  # a mesh must not keep its font alive
    return _assembled(pieces, whole, block, size, units)


def _assembled(
    pieces: list[GroupMesh],
    grouped: Grouped,
    block: list[float],
    size: float,
    units: str | None,
    **extras: Any,
) -> Mesh:
    assembly = Assembly(pieces, grouped.which)
    left, bottom, right, top = block
    span = complex(right - left, top - bottom)
    return Mesh(
        *assembly.arrays(grouped.origins / GRID, size, complex(left, top), span, grouped.turns),
        label=partial(label_faces, assembly, grouped),
        materials=tuple([Material(c.hex[1:], c) if c else PLAIN[0] for c in grouped.palette]),
        bodies=assembly.bodies,
        em=size,
        units=units,
        **extras,
    )
