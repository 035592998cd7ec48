"""Tubes: the centre lines of a shape, bent smoothly, thickened, and rounded over.

The surface is a quarter circle that runs round the rim of the thickened lines. The two sides of a
stroke meet on top with no crease, an end is half a ball, and a junction is never higher than the
tube. Heights and normals are exact, so nothing is solved for.
"""

import math

import numpy as np
import shapely

from glyphcast.core.arrays import Points, as_pairs
from glyphcast.extrusion.swelling.net import Dome, net_inside, unit_normals
from glyphcast.extrusion.swelling.rim import blurred, check_size, distances_along, rounded
from glyphcast.geometry.region import regularized
from glyphcast.geometry.rings import GRID, Rings
from glyphcast.shape.centerlines import strokes_of

# These are in radii of the tube.
_BEND = 0.8  # the blur along a centre line, which bends it round a corner as glass is bent
_FILLET = 0.3  # the blur along the rim, which fills the corners of a junction
_SPACING = 4.0  # along a straight rim, in facets of the section
_NECK = 0.9  # Where two tubes just touch, their rims are nearer than twice this.

_LEAST_BEND = 0.02 * GRID  # which smooths the line's own facets away
_SAMPLES_A_BLUR = 4
_ARC_SEGMENTS = 16  # in a quarter turn


def reach(diameter: float) -> float:
    """Return how far a tube may stand out from its shape, if the shape is a hairline."""
    return 0.6 * diameter


def tubes(region: Rings, diameter: float, angle: float) -> Dome:
    """Return the front of the tubes along a region's strokes. Lengths are in grid units."""
    radius = diameter / 2
    spacing = _SPACING * angle * radius
    check_size(np.abs(region.edges).sum() / spacing / 2)
    blur = max(_BEND * radius, _LEAST_BEND)
    lines = [_bent(stroke, blur) for stroke in strokes_of(region.polygons(0), GRID)]
    footprint = _thickened(lines, radius)
    each_ring = np.ones(len(footprint.sizes))
    rim = rounded(footprint, _FILLET * radius * each_ring, spacing * each_ring, angle)

    radii = np.minimum(rim.radii, radius)
    angles = np.linspace(0, math.pi / 2, math.ceil(math.pi / 2 / angle - 1e-9) + 1)
    net = net_inside(rim, radii, angles)
    cosines = 1 - net.insets / radii[net.feet]
    sines = np.sqrt(1 - cosines**2)
    tops = np.minimum(radii / _NECK, radius)
    normals = unit_normals(-cosines * rim.inward[net.feet], sines)
    return Dome(rim, net, tops[net.feet] * sines, normals)


def _bent(stroke: Points, blur: float) -> Points:
    """Return a stroke with its corners rounded. Its ends stay where they are."""
    along = distances_along(stroke)
    length = along[-1]
    if not length:
        return stroke[:1]
    blur = min(blur, length / 12)
    count = math.ceil(_SAMPLES_A_BLUR * length / blur)
    samples = np.interp(np.linspace(0, length, count + 1), along, stroke)
    if stroke[0] == stroke[-1]:
        loop = blurred(samples[:-1], _SAMPLES_A_BLUR)
        return np.append(loop, loop[0])
    # Less its chord, and followed by its own reflection, an open line is periodic.
    chord = np.linspace(stroke[0], stroke[-1], count + 1)
    bow = samples - chord
    bent: Points = chord + blurred(np.append(bow, -bow[-2:0:-1]), _SAMPLES_A_BLUR)[: count + 1]
    return bent


def _thickened(lines: list[Points], radius: float) -> Rings:
    """Return the region within a radius of the lines."""
    paths = [
        shapely.LineString(as_pairs(line)) if len(line) > 1 else shapely.Point(*as_pairs(line))
        for line in lines
    ]
    area = shapely.union_all(shapely.buffer(paths, radius, quad_segs=_ARC_SEGMENTS))
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(area)))
    region = regularized(Rings.of([[shapely.get_coordinates(ring)[:-1] for ring in rings]]))
    # Three tubes that nearly meet would leave a pinhole.
    return region.only_rings(np.abs(region.areas) > 0.1 * radius**2)
