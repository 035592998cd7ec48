"""Tubes: lines that are thickened, and rounded over.

The surface is a quarter circle that runs round the rim of the thickened lines. The two sides of a
stroke meet on top with no crease, an end is half a ball, and a junction is never higher than the
tube. Heights and normals are exact, so nothing is solved for.
"""

import numpy as np
import shapely

from glyphcast.core.arrays import Points, as_pairs, cross
from glyphcast.extrusion.swelling.net import Dome, Facets, net_inside, unit_normals
from glyphcast.extrusion.swelling.rim import Rim, check_size, rounded
from glyphcast.geometry.region import regularized
from glyphcast.geometry.rings import Rings

# These are in radii of the tube.
_FILLET = 0.3  # the blur along the rim, which fills the corners of a junction
_NOTCH = 0.14  # the least radius of an inner corner
_SPACING = 4.0  # along a straight rim, in facets of the section
_NECK = 0.88  # A place that is narrower than twice this is a neck.

_WIDENINGS = 2
_ARC_SEGMENTS = 16  # in a quarter turn


def reach(diameter: float) -> float:
    """Return how far a tube may stand out from its shape, if the shape is a hairline."""
    return 0.7 * diameter


def tubes(lines: list[Points], radius: float, facets: Facets) -> Dome:
    """Return the front of the tubes along some lines. Lengths are in grid units."""
    angles = facets.angles(radius)
    rim = _rim(lines, radius, float(angles[1]))
    for _ in range(_WIDENINGS):
        # Tubes that only just touch would leave a pinched neck, so a ball is put in it.
        is_concave = cross(rim.inward[rim.rings.previous], rim.inward[rim.rings.next]) < 0
        necks = (rim.rings.points + rim.radii * rim.inward)[
            is_concave & (rim.radii < _NECK * radius)
        ]
        if not len(necks):
            break
        lines = [*lines, *necks[:, None]]
        rim = _rim(lines, radius, float(angles[1]))

    net = net_inside(rim, np.minimum(rim.radii, radius), angles)
    cosines = 1 - net.insets / radius
    sines = np.sqrt(1 - cosines**2)
    return Dome(rim, net, radius * sines, unit_normals(-cosines * rim.inward[net.feet], sines))


def _rim(lines: list[Points], radius: float, angle: float) -> Rim:
    """Return the rim of the tubes along some lines, of which a single point gives a ball."""
    spacing = _SPACING * angle * radius
    check_size(2 * sum(float(np.abs(np.diff(line)).sum()) for line in lines) / spacing)
    footprint = _thickened(lines, radius)
    each_ring = np.ones(len(footprint.sizes))
    return rounded(
        footprint, _FILLET * radius * each_ring, spacing * each_ring, angle, inner_only=True
    )


def _thickened(lines: list[Points], radius: float) -> Rings:
    """Return the region within a radius of the lines."""
    paths = [
        shapely.LineString(as_pairs(line)) if len(line) > 1 else shapely.Point(*as_pairs(line))
        for line in lines
    ]
    # Growing too far and shrinking back blunts the notch between tubes that meet at a slant.
    wider = shapely.union_all(shapely.buffer(paths, (1 + _NOTCH) * radius, quad_segs=_ARC_SEGMENTS))
    area = wider.buffer(-_NOTCH * radius, quad_segs=_ARC_SEGMENTS // 2)
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(area)))
    return regularized(Rings.of([[shapely.get_coordinates(ring)[:-1] for ring in rings]]))
