"""A stencil: a plate with letters cut through it, and bridges that hold their counters."""

import shapely

import glyphcast as gc

_LONGEST_BRIDGE = 0.3  # ems. A longer one would run along a stroke, not across it.


def stencilled(plate: gc.Shape, letters: gc.Shape, width: float) -> gc.Shape:
    """Return the plate less the letters. Each counter is held above and below, where it can be."""
    cut = plate - letters
    pieces = [shapely.geometry.shape(piece) for piece in cut.split()]
    pieces.sort(key=lambda piece: -piece.area)
    tree = shapely.STRtree(pieces)
    bridges = []
    for nth, counter in enumerate(pieces[1:], 1):
        start = counter.centroid
        if not counter.contains(start):
            start = counter.point_on_surface()
        for way in (1, -1):
            ray = shapely.LineString(
                [(start.x, start.y), (start.x, start.y + way * 2 * letters.em)]
            )
            others = [pieces[other] for other in tree.query(ray, "intersects") if other != nth]
            if not others:
                continue
            reach = shapely.distance(start, shapely.intersection(others, ray)).min()
            if reach - ray.intersection(counter).length < _LONGEST_BRIDGE * letters.em:
                length = reach + width / 2
                bridge = gc.Shape.rectangle(width, length)
                bridges.append(bridge.moved(start.x, start.y + way * length / 2))
    held = gc.Shape.union([cut, *bridges]).painted(plate.colors[0])
    return plate & held.joined(width, neck=width / 3)
