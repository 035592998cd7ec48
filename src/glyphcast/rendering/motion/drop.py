"""Bodies that tumble to a floor, simulated by MuJoCo. Y is up, and an em counts as a metre."""

from xml.etree.ElementTree import SubElement, tostring

import numpy as np

from glyphcast.core.arrays import Bools, Floats
from glyphcast.core.errors import LimitError
from glyphcast.core.extras import required
from glyphcast.core.threads import tell
from glyphcast.geometry.turns import matrices
from glyphcast.io import mjcf
from glyphcast.io.records import Node

MAX_BODIES = 1000
RATE = 60  # poses a second
_STEPS = 8  # to a pose
_LONGEST = 20  # seconds
_GRAVITY = 16.0
_FASTEST = 9.0  # at which a hairline still meets what it falls on
_AT_REST = 0.02  # ems, and radians, a second


def dropped(nodes: list[Node], fixed: Bools, em: float, floor: float, seed: int) -> Floats:
    """Return each body's frame until all are at rest, as a (poses, bodies, 4, 4) array."""
    if len(nodes) > MAX_BODIES:
        raise LimitError(f"at most {MAX_BODIES:,} bodies can be dropped. Drop words, or fewer.")
    mujoco = required("mujoco", "physics", "dropping letters")
    random = np.random.default_rng(seed)
    stays, falls = ([n for n, own in zip(nodes, fixed) if own == flag] for flag in (True, False))
    tops = [(n.surface.vertices @ n.transform[1, :3]).max() + n.transform[1, 3] for n in stays]
    root = mjcf.model(_raised(falls, em, max([floor, *tops]), random) + stays, 1 / em, floor, False)
    for body in list(root.iter("body"))[len(falls) :]:
        body.remove(body[0])  # its joint
    SubElement(root, "size", memory=f"{20 + len(nodes)}M")
    settings = {"timestep": f"{1 / RATE / _STEPS}", "gravity": f"0 0 {-_GRAVITY}"}
    settings |= {"integrator": "implicitfast", "iterations": "30", "sleep_tolerance": "0.08"}
    SubElement(SubElement(root, "option", settings), "flag", sleep="enable")
    contact = {"solref": "0.015 1", "solimp": "0.95 0.99 0.001", "friction": "0.7"}
    SubElement(SubElement(root, "default"), "geom", contact)
    model = mujoco.MjModel.from_xml_string(tostring(root, "unicode"))
    data = mujoco.MjData(model)
    speeds = data.qvel.reshape(-1, 2, 3)
    speeds[:, 1] = random.normal(0, 1.5, (len(falls), 3))

    poses, still = [data.qpos.copy()], 0
    while still < RATE // 3 and len(poses) < _LONGEST * RATE:
        mujoco.mj_step(model, data, _STEPS)
        np.maximum(speeds[:, 0, 2], -_FASTEST, out=speeds[:, 0, 2])
        speeds[:, 0, :2] *= 0.95  # so that none rolls out of the picture
        # What rolls or rocks slowly is braked, as by the air and the floor's give.
        slow = np.linalg.norm(speeds[:, 0], axis=1) < 1.2
        speeds[slow] *= 1 - min(0.02 * data.time, 0.5)
        poses.append(data.qpos.copy())
        resting = np.abs(poses[-1] - poses[-2]).reshape(-1, 7).max(1) * RATE < _AT_REST
        still = still + 1 if resting.all() else 0
        tell("Dropping", int(resting.sum()), len(falls))

    states = np.reshape(poses, (-1, 7))
    frames = np.tile(np.eye(4), (len(states), 1, 1))
    frames[:, :3, :3], frames[:, :3, 3] = (
        matrices(np.roll(states[:, 3:], -1, 1)),
        states[:, :3] * em,
    )
    result = np.tile([node.transform for node in nodes], (len(poses), 1, 1, 1))
    result[:, ~fixed] = np.reshape(mjcf.Z_UP.T @ frames, (len(poses), -1, 4, 4))
    return result


def _raised(nodes: list[Node], em: float, floor: float, random: np.random.Generator) -> list[Node]:
    """Return the nodes above their places, close enough to pile up, but not touching."""
    frames = np.array([node.transform for node in nodes])
    radii = np.array([np.linalg.norm(node.surface.vertices, axis=1).max() for node in nodes])
    places = frames[:, :3, 3]
    places[:, 0] += (places[:, 0].mean() - places[:, 0]) * 0.2
    # Each line lands behind the next: one deep pile would be slow to solve, and hide its letters.
    places[:, 2] += random.normal(0, 0.12 * em, len(nodes)) + 0.3 * (
        places[:, 1].mean() - places[:, 1]
    )
    places[:, 1] += floor - places[:, 1].min() + radii + em * random.uniform(2, 4, len(nodes))
    for nth in range(1, len(nodes)):
        while (np.linalg.norm(places[:nth] - places[nth], axis=1) < radii[:nth] + radii[nth]).any():
            places[nth, 1] += radii[nth] / 2
    turns = random.normal((-0.25, 0, 0, 1), 0.15, (len(nodes), 4))  # most then land face up
    frames[:, :3, :3] = matrices(turns / np.linalg.norm(turns, axis=1)[:, None]) @ frames[:, :3, :3]
    return [node._replace(transform=frame) for node, frame in zip(nodes, frames)]
