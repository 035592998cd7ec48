"""How far a solid's walls lie from a font's curves, as fontTools reads them."""

import io
from functools import lru_cache

import numpy as np
import shapely
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont

import glyphcast as gc

STEPS = np.linspace(0, 1, 161)[1:, None]


class SamplingPen(BasePen):
    def __init__(self, glyphs):
        super().__init__(glyphs)
        self.contours = []

    def _moveTo(self, point):
        self.contours.append([point])

    def _lineTo(self, point):
        self.contours[-1].append(point)

    def _curveToOne(self, b, c, d):
        a, t, s = self._getCurrentPoint(), STEPS, 1 - STEPS
        self.contours[-1].extend(s**3 * a + 3 * s * s * t * b + 3 * s * t * t * c + t**3 * d)


@lru_cache(1)
def _read(font):
    file = TTFont(io.BytesIO(font.data), fontNumber=font.index)
    return file, file.getGlyphSet(location=font.variations or None)


def true_outline(font, letter, size):
    """The edge of the letter's ink, from its pen. Holes wind against the largest contour."""
    file, glyphs = _read(font)
    pen = SamplingPen(glyphs)
    glyphs[file.getGlyphName(int(gc.layout(letter, font=font).glyph_ids[0]))].draw(pen)
    scale = size / file["head"].unitsPerEm
    rings = [shapely.LinearRing(np.array(c) * scale) for c in pen.contours if len(c) > 2]
    areas = [shapely.make_valid(shapely.Polygon(ring), method="structure") for ring in rings]
    ink, way = shapely.Polygon(), rings[np.argmax(shapely.area(areas))].is_ccw
    for nth in np.argsort(-shapely.area(areas)):
        ink = ink | areas[nth] if rings[nth].is_ccw == way else ink - areas[nth]
    return ink.boundary


def wall_edges(mesh):
    """The (n, 2, 2) edges along the top of a flat solid's walls."""
    corners = mesh.vertices[mesh.faces].astype(float)
    is_up = corners[..., 2] > corners[..., 2].mean()
    has_edge = is_up.sum(1) == 2
    return corners[has_edge][is_up[has_edge]].reshape(-1, 2, 3)[..., :2]


def edges_of(lines):
    points = [shapely.get_coordinates(line) for line in shapely.get_parts(lines)]
    return np.concatenate([np.stack((each[:-1], each[1:]), 1) for each in points])


def distance(edges, others):
    """The farthest that a point of either set of edges lies from the other set."""
    farthest = 0.0
    for one, other in ((edges, others), (others, edges)):
        shares = np.linspace(0, 1, 9 if len(one) < len(other) else 2, endpoint=False)[:, None, None]
        points = shapely.points((one[:, 0] + shares * (one[:, 1] - one[:, 0])).reshape(-1, 2))
        tree = shapely.STRtree(shapely.linestrings(other))
        farthest = max(farthest, tree.query_nearest(points, return_distance=True)[1].max())
    return farthest


def greatest_error(mesh, font, letter, size):
    """How far the walls of one letter, set from the origin, lie from its curves."""
    pen = gc.layout(letter, font=font, size=size).positions[0]
    return distance(wall_edges(mesh), edges_of(true_outline(font, letter, size)) + pen)
