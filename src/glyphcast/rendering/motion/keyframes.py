"""A motion as the keyframes that a GLB holds."""

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.errors import OptionError
from glyphcast.io.records import Keyframes, Node
from glyphcast.mesh.scene import Scene
from glyphcast.rendering.motion.rigid import Motion

_GONE = 1e-6  # a scale at which nothing shows, but a turn is still known
_JUMP = 0.02  # of a frame's time, in which a placement appears or vanishes


def animated_nodes(scene: Scene, motion: Motion, fps: float) -> list[Node]:
    """Return the scene's nodes with their keyframes. Until they play, they show the finished word.

    Keyframes cannot hold opacity. Where that only helps a move, a change of size takes its place.
    """
    if motion.is_only_fading:
        message = "a GLB cannot fade. Use rise or pop, or save this as a film or as a page."
        raise OptionError(message, option="animate")
    times = np.linspace(0, motion.duration, max(round(motion.duration * fps), 1) + 1)
    poses = np.stack([_opaque_poses(motion, time) for time in times.tolist()], 1)
    finished = scene.transforms if motion.finished_poses is None else motion.finished_poses
    nodes = []
    for node, own_poses, rest in zip(scene.nodes(), poses, finished):
        if not rest[:3, :3].any():
            rest = node.transform * (_GONE, _GONE, _GONE, 1)
        nodes.append(node._replace(transform=rest, track=_track(times, own_poses, node.transform)))
    return nodes


def _opaque_poses(motion: Motion, time: float) -> Floats:
    poses, opacities = motion.poses(time).copy(), motion.opacities(time)
    if opacities is not None:
        poses[:, :3, :3] *= opacities[:, None, None]
    return poses


def _track(times: Floats, poses: Floats, own_place: Floats) -> Keyframes:
    """Return the keys of one placement, which jumps between hidden and shown and never glides."""
    is_shown = poses[:, :3, :3].any((1, 2))
    if is_shown.all():
        return Keyframes(times, poses)
    poses[~is_shown, :3, :3] = _GONE * own_place[:3, :3]
    changes = np.diff(is_shown).nonzero()[0] + 1
    times = np.insert(times, changes, times[changes] - _JUMP * times[1])
    poses = np.insert(poses, changes, poses[changes - 1], axis=0)
    differs = np.pad(np.diff(poses, axis=0).any((1, 2)), 1, constant_values=True)
    is_needed = differs[:-1] | differs[1:]
    return Keyframes(times[is_needed], poses[is_needed])
