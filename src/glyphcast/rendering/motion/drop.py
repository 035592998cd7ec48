"""Bodies that tumble to a floor, simulated by MuJoCo. Y is up, and an em counts as a metre."""

from typing import Any
from xml.etree.ElementTree import SubElement, tostring

import numpy as np

from glyphcast.core.arrays import Bools, Floats
from glyphcast.core.errors import LimitError
from glyphcast.core.extras import required
from glyphcast.core.threads import tell
from glyphcast.geometry.turns import matrices
from glyphcast.io import mjcf
from glyphcast.io.records import Node
from glyphcast.rendering.motion.colliders import COARSENESS
from glyphcast.rendering.motion.scatter import scattered

MAX_BODIES = 1000
RATE = 60  # poses a second
_STEPS_TO_A_POSE = 8
_MAX_SECONDS = 20
_GRAVITY = 16.0
_MAX_FALL_SPEED = 9.0  # ems a second. Any faster, a hairline could pass through what it hits.
_SLOW_SPEED = 1.2  # ems a second, below which a body is braked
_BRAKING = 0.06  # of its speed, lost at each pose, for each second that a body has been slow
_SPIN = 0.8  # radians a second, about each axis
_REST_SPEED = 0.02  # ems a second, and radians a second
_MARGIN = COARSENESS  # ems round each collider, since a letter may stick out of it by as much
_GIVE = 0.006  # seconds in which a contact stops a body. MuJoCo needs two steps at least.
_POSE_SIZE = 7  # MuJoCo's numbers for a free body: x, y and z, then a quaternion with w first


def dropped(
    nodes: list[Node], fixed: Bools, em: float, floor: float, seed: int, delays: Floats | None
) -> Floats:
    """Return each body's transform until all are at rest, as a (poses, bodies, 4, 4) array.

    Bodies that are `fixed` stay where they are, and the others fall on them. Those come down at
    random, or so many seconds after the first as `delays` says.
    """
    if len(nodes) > MAX_BODIES:
        raise LimitError(f"at most {MAX_BODIES:,} bodies can be dropped. Drop words, or fewer.")
    mujoco = required("mujoco", "physics", "dropping letters")
    random = np.random.default_rng(seed)
    standing = [node for node, is_fixed in zip(nodes, fixed) if is_fixed]
    falling = [node for node, is_fixed in zip(nodes, fixed) if not is_fixed]
    # All soon fall at the greatest speed, so a delay is a height.
    lags = None if delays is None else _MAX_FALL_SPEED * delays
    falling = scattered(falling, standing, em, floor, lags, random)

    model = mujoco.MjModel.from_xml_string(_world(falling, standing, em, floor))
    spins = random.normal(0, _SPIN, (len(falling), 3))
    if delays is not None:  # One that falls for longer turns more slowly, and so lands legibly.
        spins /= 2 + 4 * delays[:, None]
    poses = _simulated(mujoco, model, spins, _MAX_SECONDS + (0 if delays is None else delays.max()))

    transforms = np.tile([node.transform for node in nodes], (len(poses), 1, 1, 1))
    moving = _transforms_of(np.reshape(poses, (-1, _POSE_SIZE)), em)
    transforms[:, ~fixed] = moving.reshape(len(poses), -1, 4, 4)
    return transforms


def _world(falling: list[Node], standing: list[Node], em: float, floor: float) -> str:
    """Return MuJoCo's XML for these bodies, with the settings of the simulation."""
    nodes = falling + standing
    # The floor lies lower by its margin and a body's, so that nothing hovers over the real one.
    root = mjcf.model(nodes, 1 / em, floor - 2 * _MARGIN * em, visible=False)
    for body in list(root.iter("body"))[len(falling) :]:
        [joint] = body.findall("freejoint")
        body.remove(joint)
    SubElement(root, "size", memory=f"{20 + len(nodes)}M")
    settings = {
        "timestep": f"{1 / RATE / _STEPS_TO_A_POSE}",
        "gravity": f"0 0 {-_GRAVITY}",
        "iterations": "30",
        "tolerance": "1e-5",
        "ccd_tolerance": "1e-4",
        "sleep_tolerance": "0.08",
    }
    SubElement(SubElement(root, "option", settings), "flag", sleep="enable")
    contact = {
        "margin": f"{_MARGIN}",
        "solref": f"{_GIVE} 1",
        "solimp": "0.95 0.99 0.001",
        "friction": "0.7",
    }
    SubElement(SubElement(root, "default"), "geom", contact)
    return tostring(root, "unicode")


def _simulated(mujoco: Any, model: Any, spins: Floats, seconds: float) -> list[Floats]:
    """Return MuJoCo's poses, `RATE` a second, until nothing has moved for a third of a second."""
    data = mujoco.MjData(model)
    # These are views, so writing to them changes the simulation. Z is up in it.
    velocities = data.qvel.reshape(-1, 2, 3)
    linear, angular = velocities[:, 0], velocities[:, 1]
    angular[:] = spins

    poses = [data.qpos.copy()]
    poses_at_rest = 0
    seconds_slow = np.zeros(len(spins))
    while poses_at_rest < RATE // 3 and len(poses) < seconds * RATE:
        mujoco.mj_step(model, data, _STEPS_TO_A_POSE)
        linear[:, 2] = np.maximum(linear[:, 2], -_MAX_FALL_SPEED)
        linear[:, :2] *= 0.95  # so that none rolls out of the picture
        # What rolls or rocks slowly is braked more and more, as by the air and the floor's give.
        is_slow = np.linalg.norm(linear, axis=1) < _SLOW_SPEED
        seconds_slow[is_slow] += 1 / RATE
        losses = np.minimum(_BRAKING * seconds_slow[is_slow], 0.5)
        velocities[is_slow] *= 1 - losses[:, None, None]

        poses.append(data.qpos.copy())
        changes = np.abs(poses[-1] - poses[-2]).reshape(-1, _POSE_SIZE)
        is_resting = changes.max(1) * RATE < _REST_SPEED
        poses_at_rest = poses_at_rest + 1 if is_resting.all() else 0
        tell("Dropping", int(is_resting.sum()), len(spins))
    return poses


def _transforms_of(poses: Floats, em: float) -> Floats:
    """Return (n, 7) poses of MuJoCo as (n, 4, 4) matrices, in the scene's unit and with Y up."""
    quaternions = np.roll(poses[:, 3:], -1, 1)  # with w last
    transforms = np.tile(np.eye(4), (len(poses), 1, 1))
    transforms[:, :3, :3] = matrices(quaternions)
    transforms[:, :3, 3] = poses[:, :3] * em
    return np.asarray(mjcf.Z_UP.T @ transforms)
