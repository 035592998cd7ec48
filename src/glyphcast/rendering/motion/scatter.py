"""Where dropped bodies start: above their places, leaning back, and with room to land. Y is up."""

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.geometry.turns import matrices
from glyphcast.io.records import Node

_SQUEEZE = 0.2  # of its length, by which a line is shortened so that its letters jostle
_LINE_DEPTH = 0.3  # of the height between two lines, by which one lands behind the other at least
_NEIGHBORS = 1.5  # that a body has on average in an endless field, where heaps then stay apart
_EDGE_NEIGHBORS = 10.0  # more, over the root of the count, since those at an edge can slide away
_MOST_NEIGHBORS = 2.5  # in a text of any size. More would bury letters.
_TALLEST_CLOUD = 4.0  # ems. Were a page as tall as it is set, it would rain for many seconds.
_LEAN = 0.6  # the tangent of half the angle by which an upright letter leans back


def scattered(
    nodes: list[Node],
    standing: list[Node],
    em: float,
    floor: float,
    lags: Floats | None,
    random: np.random.Generator,
) -> list[Node]:
    """Return the nodes above the floor and all that is `standing`, with no two touching.

    Each starts higher than the first by its number of ems in `lags`, or else at a random height.
    """
    count = len(nodes)
    transforms = np.array([node.transform for node in nodes])
    radii = np.array([np.linalg.norm(node.surface.vertices, axis=1).max() for node in nodes])
    sides = np.array([np.ptp(_bounds(node), axis=0) for node in nodes])
    scenery = np.reshape([_bounds(node) for node in standing], (-1, 3))

    places = transforms[:, :3, 3]
    x, y, z = places.T  # These are views, through which the transforms change.
    x += (x.mean() - x) * _SQUEEZE
    z += random.normal(0, 0.12 * em, count) + _LINE_DEPTH * (y.mean() - y)
    depths = sides[:, 1:].max(1)  # on the floor, whether a body lies or stands
    stretch = _stretch_for_room(x, z, sides[:, 0], depths)
    if standing:
        stretch = min(stretch, _stretch_within(z, depths, scenery[:, 2]))
    z += (z - z.mean()) * max(stretch - 1, 0)

    if lags is None:
        heights = (y - y.min()) / em
        heights /= max(heights.max() / _TALLEST_CLOUD, 1)
        heights += random.uniform(2, 4, count)
    else:
        heights = 2.5 + lags
    y[:] = scenery[:, 1].max(initial=floor) + radii + em * heights
    _raise_apart(places, radii)

    transforms[:, :3, :3] = _leanings(transforms[:, :3, 2], random) @ transforms[:, :3, :3]
    return [node._replace(transform=transform) for node, transform in zip(nodes, transforms)]


def _bounds(node: Node) -> Floats:
    """Return the (2, 3) box of a node, as it is placed."""
    points = node.surface.vertices @ node.transform[:3, :3].T + node.transform[:3, 3]
    return np.array([points.min(0), points.max(0)])


def _stretch_for_room(x: Floats, z: Floats, widths: Floats, depths: Floats) -> float:
    """Return the least factor on Z that leaves the bodies few enough neighbours.

    Neighbours are bodies whose rectangles on the floor overlap. A solver takes all bodies that
    touch as one problem, whose cost grows much faster than its size. With this much room, letters
    lie in many small heaps, so each costs about the same in any text.
    """
    share_a_column = np.abs(x[:, None] - x) < (widths[:, None] + widths) / 2
    first, second = np.triu(share_a_column, 1).nonzero()
    parting_stretches = (depths[first] + depths[second]) / 2 / np.abs(z[first] - z[second])
    neighbors = min(_NEIGHBORS + _EDGE_NEIGHBORS / len(x) ** 0.5, _MOST_NEIGHBORS)
    pairs_allowed = int(neighbors * len(x) / 2)
    if len(parting_stretches) <= pairs_allowed:
        return 1.0
    return float(np.sort(parting_stretches)[-1 - pairs_allowed])


def _stretch_within(z: Floats, depths: Floats, scenery: Floats) -> float:
    """Return the greatest factor on Z, about its mean, that keeps all bodies over the scenery."""
    middle = z.mean()
    room = min(scenery.max() - middle, middle - scenery.min()) - depths.max()
    farthest = np.abs(z - middle).max()
    return float(room / farthest) if farthest else 1.0


def _raise_apart(places: Floats, radii: Floats) -> None:
    """Raise each body's place until its sphere is clear of all the earlier ones."""

    def touches_an_earlier(body: int) -> bool:
        distances = np.linalg.norm(places[:body] - places[body], axis=1)
        return bool((distances < radii[:body] + radii[body]).any())

    for body in range(1, len(places)):
        while touches_an_earlier(body):
            places[body, 1] += radii[body] / 2


def _leanings(fronts: Floats, random: np.random.Generator) -> Floats:
    """Return (n, 3, 3) random turns that tip these directions upwards, so letters land face up."""
    quaternions = np.ones((len(fronts), 4))
    quaternions[:, :3] = _LEAN * np.cross(fronts, (0, 1, 0))
    quaternions = random.normal(quaternions, 0.15)
    return matrices(quaternions / np.linalg.norm(quaternions, axis=1)[:, None])
