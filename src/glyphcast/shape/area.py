"""A filled area of one colour, in the form that each use needs."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, compress, pairwise
from typing import Any

import numpy as np
import shapely
from manifold3d import CrossSection
from numpy.typing import ArrayLike

from glyphcast.core.arrays import Floats, frozen
from glyphcast.geometry.region import section, union
from glyphcast.geometry.rings import Rings


class Area:
    """Polygons for writing, and manifold's cross-section for computing.

    It is made from either. The other is worked out when it is first needed, and then kept.
    Polygons that are given must not cross, and must run anticlockwise, or clockwise round a hole.
    """

    def __init__(self, source: CrossSection | list[Floats]) -> None:
        self._source = source

    @cached_property
    def section(self) -> CrossSection:
        if isinstance(self._source, list):
            return section(self._source)
        return self._source

    @cached_property
    def polygons(self) -> list[Floats]:
        rings = self._source if isinstance(self._source, list) else self._source.to_polygons()
        return [frozen(np.asarray(ring)) for ring in rings]

    @cached_property
    def rings(self) -> Rings:
        return Rings.of([self.polygons])

    @cached_property
    def bounds(self) -> Floats:
        """The lowest and the highest corner, or zeros if the area is empty."""
        if not self:
            return frozen(np.zeros((2, 2)))
        if isinstance(self._source, list):
            x, y = np.concatenate(self._source).T
            return frozen(np.array([[x.min(), y.min()], [x.max(), y.max()]]))
        return frozen(np.array(self._source.bounds()).reshape(2, 2))

    def transformed(self, matrix: ArrayLike) -> "Area":
        """Return the area under a (2, 3) matrix, in whichever form it has already."""
        if not isinstance(self._source, list):
            return Area(self._source.transform(matrix))
        (a, b, x), (c, d, y) = np.asarray(matrix).tolist()
        way = 1 if a * d > b * c else -1  # A mirror image would run the wrong way round.
        if not self._source:
            return self
        old_x, old_y = np.concatenate(self._source).T
        points = np.empty((len(old_x), 2))
        points[:, 0], points[:, 1] = old_x * a + old_y * b + x, old_x * c + old_y * d + y
        cuts = pairwise(accumulate(map(len, self._source), initial=0))
        return Area([np.ascontiguousarray(points[start:end][::way]) for start, end in cuts])

    def pieces(self) -> list["Area"]:
        """Return the separate pieces, from left to right."""
        return [Area(piece) for piece in sorted(self._decomposed(), key=CrossSection.bounds)]

    def _decomposed(self) -> list[CrossSection]:
        return list(self.section.decompose())

    def outer_first(self) -> list[Floats]:
        """Return the rings of an area that is one piece: the outer one, and then its holes."""
        return [self.polygons[nth] for nth in np.argsort(-self.rings.areas, kind="stable")]

    def as_shapely(self) -> shapely.Polygon:
        """Return an area that is one piece as a shapely polygon."""
        outer, *holes = self.outer_first()
        return shapely.Polygon(outer, holes)

    def __bool__(self) -> bool:
        if isinstance(self._source, list):
            return bool(self._source)
        return not self._source.is_empty()

    def __reduce__(self) -> tuple[Any, ...]:
        return Area, (self.polygons,)


class ScatteredArea(Area):
    """An area that is held as cross-sections which do not touch, and are united only on demand.

    To be extruded, a drawing of many separate figures would only be taken apart again.
    """

    def __init__(self, apart: list[CrossSection]) -> None:
        self._apart = apart

    @classmethod
    def covering(cls, sections: Sequence[CrossSection]) -> "ScatteredArea":
        """Return what any of these covers. Only those whose boxes meet are united."""
        tree = box_tree(sections)
        is_alone = [len(tree.query(box)) == 1 for box in tree.geometries]  # A box meets itself.
        crowd = union([each for each, alone in zip(sections, is_alone) if not alone])
        return cls([*compress(sections, is_alone), *([] if crowd.is_empty() else [crowd])])

    @cached_property
    def section(self) -> CrossSection:
        return union(self._apart)

    @cached_property
    def polygons(self) -> list[Floats]:
        return [ring for each in self._apart for ring in Area(each).polygons]

    @cached_property
    def bounds(self) -> Floats:
        corners = np.reshape([each.bounds() for each in self._apart] or [0.0] * 4, (-1, 2))
        return frozen(np.array([corners.min(axis=0), corners.max(axis=0)]))

    def transformed(self, matrix: ArrayLike) -> Area:
        return ScatteredArea([each.transform(matrix) for each in self._apart])

    def _decomposed(self) -> list[CrossSection]:
        return [piece for each in self._apart for piece in each.decompose()]

    def __bool__(self) -> bool:
        return bool(self._apart)


def box_tree(sections: Sequence[CrossSection]) -> shapely.STRtree:
    """Return an index of the areas' boxes, in which an empty area meets nothing."""
    bounds = [(np.nan,) * 4 if each.is_empty() else each.bounds() for each in sections]
    return shapely.STRtree(np.asarray(shapely.box(*np.reshape(bounds, (-1, 4)).T)))
