"""A motion as the keyframes that a GLB holds."""

import numpy as np

from glyphcast.io.records import Keyframes, Node
from glyphcast.mesh.scene import Scene
from glyphcast.rendering.motion.rigid import Motion


def animated_nodes(scene: Scene, motion: Motion, fps: float) -> list[Node]:
    """Return the scene's nodes, each with a key for every frame."""
    times = np.linspace(0, motion.duration, max(round(motion.duration * fps), 1) + 1)
    poses = np.stack([motion.poses(time) for time in times], 1)
    return [node._replace(track=Keyframes(times, own)) for node, own in zip(scene.nodes(), poses)]
