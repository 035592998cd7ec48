"""The order in which flat labels are blended when they have depth: from far to near."""

import numpy as np

from glyphcast.core.arrays import Floats, Ints, Singles
from glyphcast.gl.labels import records as rows
from glyphcast.gl.labels.screen import Screen

_TOLERANCE = 2e-6  # relative; some times the rounding of a label's float32 record
_UNRELATED = np.sqrt([2, 3, 5])  # weights that turn a direction into a number of its own


def far_to_near(records: Singles, serials: Ints, screen: Screen) -> Ints:
    """Return each label's rank. Labels in one plane keep the order in which they were added.

    Parallel planes have an exact order. Others may cross, so they go by the depths of their labels'
    middles, and the depth buffer settles the rest.
    """
    ranks = np.zeros(len(serials), np.intp)
    labels = serials.nonzero()[0]
    if not len(labels):
        return ranks
    middles, normals = _placed(records[labels].astype(float), screen)

    # A label's plane is normal · point = offset. Each normal is turned towards the eye, so that of
    # two parallel planes the one with the greater offset is the nearer.
    offsets = (normals * middles).sum(1)
    eye = _eye(screen)
    signs = np.where(normals @ eye[:3] < offsets * eye[3], -1, 1)
    normals = normals * signs[:, None]
    offsets = offsets * signs

    reach = max(float(np.abs(middles).max()), 1e-30)
    directions = _dense_ranks(normals @ _UNRELATED)
    nearness = _dense_ranks(offsets / reach).astype(float)
    are_all_parallel = not directions.any()
    if not are_all_parallel:
        _, planes = np.unique(directions * len(labels) + nearness, return_inverse=True)
        depths = middles @ _away(screen)
        mean_depths = np.bincount(planes, depths) / np.bincount(planes)
        nearness = -mean_depths[planes]
    order = np.lexsort((serials[labels], nearness))
    ranks[labels[order]] = np.arange(len(labels))
    return ranks


def _placed(records: Floats, screen: Screen) -> tuple[Floats, Floats]:
    """Return the middle and the unit normal of each label, in the world."""
    transforms = screen.transforms(records)
    boxes = records[:, rows.BOX] * records[:, rows.EM, None]
    centers = (boxes[:, :2] + boxes[:, 2:]) / 2
    across, upward, _, shift = transforms.transpose(2, 0, 1)
    middles = records[:, rows.POSITION] + shift + across * centers[:, :1] + upward * centers[:, 1:]
    normals = np.cross(across, upward)
    return middles, normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-300)


def _away(screen: Screen) -> Floats:
    """Return the direction in the world in which things get farther."""
    if screen.perspective:
        return screen.matrix[3, :3]
    return screen.matrix[2, :3] * (-1 if screen.reversed_depth else 1)


def _eye(screen: Screen) -> Floats:
    """Return the eye as (x, y, z, w). With no perspective it is a direction, and w is 0."""
    # It is the point whose x, y and w in clip space are all 0: the null space of those three rows.
    _, _, singular_vectors = np.linalg.svd(screen.matrix[[0, 1, 3]])
    eye: Floats = singular_vectors[-1]
    backwards = eye[3] < 0 if screen.perspective else eye[:3] @ _away(screen) > 0
    return -eye if backwards else eye


def _dense_ranks(values: Floats) -> Ints:
    """Number the values upward from 0. Those that differ only by rounding share a number."""
    order = values.argsort()
    numbers = np.zeros(len(values), np.intp)
    numbers[order[1:]] = (np.diff(values[order]) > _TOLERANCE).cumsum()
    return numbers
