"""Balloons: the surface z = √u, where Δu = -2 inside the rim and u = 0 on it.

Across a long stem of half-width a, u is a² - x², so the section is a circle.

The normal is (-∇u, 2√u). A gradient taken from the triangles would shimmer in a mirror. But ∇u is
itself harmonic, and on the rim it points along the rim's own normal, so it is solved for as well.
That is smooth inside, and exact in a stem.
"""

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.extrusion.swelling.net import Dome, Facets, net_inside, unit_normals
from glyphcast.extrusion.swelling.poisson import Laplacian
from glyphcast.extrusion.swelling.rim import SHORTEST_EDGE, rounded
from glyphcast.geometry.region import enclosing
from glyphcast.geometry.rings import GRID, Rings

_BLUR = 0.5  # of a piece's mean half-width
_MOST_BLUR = 0.075 * GRID
_PINHOLE = 0.012 * GRID
_SPACING = 3.4  # along a straight rim, in facets of a stem's section
# These are shares of a stem's own. Heights then err by a fifth of what a facet sags, and normals,
# which a mirror shows, by a third of a degree.
_U_TOLERANCE, _GRADIENT_TOLERANCE = 2e-3, 5e-4

REACH = 0.4 * _MOST_BLUR
"""Grid units by which a balloon may stand out from its shape, where it fills an inner corner."""


def _half_widths(region: Rings) -> Floats:
    """Return, for each ring, half the mean width of the strokes of the piece that it bounds."""
    pieces = np.arange(len(region.sizes))
    if region.areas.min() < 0:
        inner, outer = enclosing(region)
        largest_first = (-np.abs(region.areas[outer])).argsort(kind="stable")
        for ring, around in zip(inner[largest_first], outer[largest_first]):
            if region.areas[ring] < 0:  # A hole belongs to the least ring round it.
                pieces[ring] = around
    lengths = np.add.reduceat(np.abs(region.edges), region.starts)
    areas, perimeters = (np.bincount(pieces, each)[pieces] for each in (region.areas, lengths))
    widths: Floats = areas / perimeters
    return widths


def balloon(region: Rings, inflation: float, facets: Facets) -> Dome:
    """Return the front of a region's balloon."""
    widths = _half_widths(region)
    # Where a font's contours overlap they may leave a pinhole, which would make a deep dimple.
    is_kept = (region.areas > 0) | (-region.areas > np.minimum(0.2 * widths, _PINHOLE) ** 2)
    region, widths = region.only_rings(is_kept), widths[is_kept]

    # A junction's radius is up to twice the mean.
    even = facets.angles(2 * float(widths.max()) * max(inflation, 1))
    angle = float(even[1])
    spacings = np.maximum(_SPACING * angle * widths, SHORTEST_EDGE)
    rim = rounded(region, np.minimum(_BLUR * widths, _MOST_BLUR), spacings, angle)
    # A flat balloon does most of its turning near the rim, and a tall one near the top.
    net = net_inside(rim, rim.radii, np.arctan2(inflation**0.5 * np.sin(even), np.cos(even)))

    count = len(rim.radii)
    laplacian = Laplacian(net.points, net.triangles, count)
    radii = rim.radii[net.feet]
    sources = 2 * laplacian.areas
    as_in_a_stem = net.insets * (2 * radii - net.insets)
    u = laplacian.solve(as_in_a_stem, sources, _U_TOLERANCE * as_in_a_stem)

    slopes = _rim_slopes(rim.rings, (sources - laplacian.outflow(u))[:count])
    guess = (slopes * rim.inward)[net.feet] * (1 - net.insets / radii)
    gradient = laplacian.solve(guess, 0.0, _GRADIENT_TOLERANCE * slopes[net.feet])

    roots = np.sqrt(np.maximum(u, 1e-3 * as_in_a_stem))
    return Dome(rim, net, inflation * roots, unit_normals(-inflation * gradient, 2 * roots))


def _rim_slopes(rings: Rings, fluxes: Floats) -> Floats:
    """Return |∇u| at each point of the rim, from what flows out through its share of the rim."""
    lengths = np.abs(rings.edges)
    shares = (lengths + lengths[rings.previous]) / 2
    for _ in range(2):
        fluxes = (fluxes[rings.previous] + 2 * fluxes + fluxes[rings.next]) / 4
        shares = (shares[rings.previous] + 2 * shares + shares[rings.next]) / 4
    slopes: Floats = np.maximum(fluxes / shares, 1e-3)
    return slopes
