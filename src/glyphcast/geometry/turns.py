"""Rotations, as matrices and as quaternions (x, y, z, w)."""

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import OutputError


def is_sheared(transforms: Floats) -> bool:
    """Return whether any of the (..., 4, 4) transforms has axes that are not square."""
    linear = transforms[..., :3, :3]
    axes = linear / np.linalg.norm(linear, axis=-2, keepdims=True).clip(1e-300)
    products = axes.swapaxes(-1, -2) @ axes
    return bool(np.abs(products * (1 - np.eye(3))).max() > 1e-6)


def quaternions(turns: Floats) -> Floats:
    """Return the quaternions of (n, 3, 3) rotations, signed to blend the short way in order."""
    trace = np.trace(turns, axis1=1, axis2=2)
    products = np.empty((len(turns), 4, 4))  # four times that of each two components
    products[:, :3, :3] = turns + turns.swapaxes(1, 2) + (1 - trace)[:, None, None] * np.eye(3)
    skew = turns - turns.swapaxes(1, 2)
    products[:, 3, :3] = products[:, :3, 3] = skew[:, [2, 0, 1], [1, 2, 0]]
    products[:, 3, 3] = 1 + trace
    # Every row is a multiple of the quaternion. That of its largest component is the most exact.
    found = products[np.arange(len(turns)), products.diagonal(0, 1, 2).argmax(1)]
    found[1:] *= np.where((found[1:] * found[:-1]).sum(1) < 0, -1, 1).cumprod()[:, None]
    return np.asarray(found / np.linalg.norm(found, axis=1)[:, None])


def matrices(turns: Floats) -> Floats:
    """Return the (n, 3, 3) rotations of quaternions."""
    axis, w = turns[:, :3], turns[:, 3, None, None]
    skew = np.cross(np.eye(3), axis[:, None])
    return np.add(np.eye(3), 2 * w * skew + 2 * skew @ skew)


def decomposed(transforms: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the offsets, quaternions and scales of (n, 4, 4) transforms."""
    if is_sheared(transforms):
        raise OutputError("a GLB can animate only moves, turns and scales. Leave out the shear.")
    linear = transforms[:, :3, :3]
    scales = np.linalg.norm(linear, axis=1) * np.where(np.linalg.det(linear) < 0, -1, 1)[:, None]
    whole = scales.all(1)[:, None, None]
    turns = np.where(whole, linear / np.where(whole, scales[:, None], 1), np.eye(3))
    return transforms[:, :3, 3], quaternions(turns), scales
