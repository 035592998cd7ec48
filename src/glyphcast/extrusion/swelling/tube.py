"""Tubes: lines that are thickened, and rounded over.

The surface is a quarter circle that runs round the rim of the thickened lines. The two sides of a
stroke meet on top with no crease, an end is half a ball, and a junction is never higher than the
tube. Heights and normals are exact, so nothing is solved for.
"""

import math

import numpy as np
import shapely

from glyphcast.core.arrays import Points, as_pairs
from glyphcast.extrusion.swelling.net import Dome, net_inside, unit_normals
from glyphcast.extrusion.swelling.rim import check_size, rounded
from glyphcast.geometry.region import regularized
from glyphcast.geometry.rings import Rings

# These are in radii of the tube.
_FILLET = 0.3  # the blur along the rim, which fills the corners of a junction
_SPACING = 4.0  # along a straight rim, in facets of the section
_NECK = 0.9  # Where two tubes just touch, their rims are nearer than twice this.

_ARC_SEGMENTS = 16  # in a quarter turn


def reach(diameter: float) -> float:
    """Return how far a tube may stand out from its shape, if the shape is a hairline."""
    return 0.6 * diameter


def tubes(lines: list[Points], radius: float, angle: float) -> Dome:
    """Return the front of the tubes along some lines. Lengths are in grid units."""
    spacing = _SPACING * angle * radius
    check_size(2 * sum(float(np.abs(np.diff(line)).sum()) for line in lines) / spacing)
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
