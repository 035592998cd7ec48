"""A script, played by the solids of a scene: the Motion that renderers and files take."""

from dataclasses import replace
from itertools import product

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.rendering.motion.cast import Cast
from glyphcast.rendering.motion.choreography import Choreography
from glyphcast.rendering.motion.lineup import Edition, Lineup, cast_of
from glyphcast.rendering.motion.rigid import Motion, Setup
from glyphcast.rendering.motion.script import Acts, Script, timed
from glyphcast.rendering.motion.shaders import dissolving
from glyphcast.rendering.motion.troupe import Troupe, corners_under

_GOLDEN_STEP = 0.618034
_MOST_FRAMES_SEEN = 900
_MOST_POSES_SEEN = 400_000  # at all times together, in the search for how far a motion reaches
_FRAMING_SLACK = 0.015  # of the subject's size, which is well within a picture's margin


def performed(script: Script, setup: Setup) -> Motion:
    """Return the motion of a scene's placements."""
    scene = setup.scene
    cast = scene.cast if isinstance(scene, Lineup) else cast_of(Edition(scene))
    entering = None
    if script.entrance.name == "drop":
        from glyphcast.rendering.motion.falling import falling

        entering, acts = falling(script, cast, setup)
    else:
        acts = timed(script, cast, setup.upright, setup.em)
    choreography = Choreography(script, cast, acts, entering)
    if acts.exit and (entering or script.function):
        acts = _leaving_from(choreography.at(acts.entrance.phase.end).poses, cast, acts, setup)
        choreography = Choreography(script, cast, acts, entering)
    count, rest = len(cast.rest), scene.transforms

    def poses(time: float) -> Floats:
        moment, every = choreography.at(time), rest.copy()
        every[:count] = moment.poses
        if cast.has_fused and moment.is_at_rest:
            every[:count][acts.entrance.troupe.units >= 0, :3, :3] = 0
        elif cast.has_fused:
            every[count, :3, :3] = 0
        return every

    def opacities(time: float) -> Floats | None:
        own = choreography.at(time).opacities
        own = np.where(own > 0, own, 1)  # What is not there at all has a pose of zero scale.
        return None if (own == 1).all() else np.append(own, np.ones(len(rest) - count))

    times = _times_throughout(acts.duration, script.fps, count)
    framed_times, fades = _farthest(choreography, times, setup)
    return Motion(
        acts.duration,
        poses,
        framed_times,
        choreography.rest_time,
        fades,
        opacities,
        _finished_poses(cast, rest),
        is_only_fading=script.uses("fade"),
        hooks=dissolving(acts, scene.clusters[:count]),
    )


def _finished_poses(cast: Cast, rest: Floats) -> Floats:
    """Return the poses that show the finished word, with each letter in its own place."""
    poses, count = rest.copy(), len(cast.rest)
    is_shown = cast.is_complete & (cast.editions == cast.editions.max())
    if cast.has_fused:
        is_shown &= cast.reading.units("all") < 0
    poses[:count][~is_shown, :3, :3] = 0
    return poses


def _leaving_from(poses: Floats, cast: Cast, acts: Acts, setup: Setup) -> Acts:
    """Return the acts, with an exit that takes the letters from where these poses leave them."""
    assert acts.exit
    scene, boxes = setup.scene, []
    for number, pose in zip(scene.mesh_ids, poses):
        points = scene.meshes[number].vertices @ pose[:3, :3].T + pose[:3, 3]
        boxes.append((points.min(0), points.max(0)))
    strewn = replace(cast, rest=np.tile(np.eye(4), (len(poses), 1, 1)), boxes=np.array(boxes))
    troupe = Troupe(strewn, acts.exit.effect.by, setup.upright, setup.em)
    troupe.can_stretch[:] = False
    return acts._replace(exit=acts.exit._replace(troupe=troupe))


def _times_throughout(duration: float, fps: float, placements: int) -> Floats:
    """Return uneven times, since even ones could all meet a repeating motion in one phase.

    The time of every frame follows, as far as that is affordable.
    """
    uneven = np.append(np.arange(40) * _GOLDEN_STEP % 1, 1) * duration
    frames = np.arange(round(duration * fps)) / fps
    most = max(min(_MOST_FRAMES_SEEN, _MOST_POSES_SEEN // placements), 1)
    if len(frames) > most:
        frames = np.random.default_rng(0).choice(frames, most, replace=False)
    return np.append(uneven, frames)


def _farthest(choreography: Choreography, times: Floats, setup: Setup) -> tuple[Floats, bool]:
    """Return a few times at which the motion reaches farthest, and whether anything fades."""
    directions = np.array([way for way in product((-2, -1, 0, 1, 2), repeat=3) if 2 in np.abs(way)])
    directions = directions / np.linalg.norm(directions, axis=1)[:, None]
    times = np.append(choreography.rest_time, times)
    reaches, fades = np.full((len(times), len(directions)), -np.inf), False
    for reach, time in zip(reaches, times.tolist()):
        poses, opacities, *_ = choreography.at(time)
        is_shown = poses[:, :3, :3].any((1, 2))
        fades |= bool((opacities[is_shown] < 1).any())
        corners = corners_under(poses[is_shown], choreography.cast.boxes[is_shown])
        reach[:] = (corners.reshape(-1, 3) @ directions.T).max(0, initial=-np.inf)

    farthest = reaches.max(0)
    slack = _FRAMING_SLACK * (farthest + farthest[::-1])  # Opposite directions mirror in the list.
    slack[directions @ setup.upright[1, :3] < -0.99] = 1e-3 * setup.em  # This places the floor.
    suffices = reaches >= farthest - np.nan_to_num(slack, neginf=0)
    chosen, is_lacking = [0], ~suffices[0]
    while is_lacking.any():
        chosen.append(int(suffices[:, is_lacking].sum(1).argmax()))
        is_lacking &= ~suffices[chosen[-1]]
    return times[chosen], fades or choreography.script.uses("fade")
