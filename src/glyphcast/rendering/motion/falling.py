"""The effect `drop`: units that appear above their places, fall, and lie as they land."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from glyphcast.core.arrays import Floats, Ints
from glyphcast.core.errors import LimitError, OptionError
from glyphcast.io.records import Node
from glyphcast.mesh.scene import Scene
from glyphcast.rendering.motion.bodies import Bodies
from glyphcast.rendering.motion.cast import Cast, Part
from glyphcast.rendering.motion.drop import RATE, dropped
from glyphcast.rendering.motion.easing import easing_of
from glyphcast.rendering.motion.rigid import Setup
from glyphcast.rendering.motion.script import Acts, Script, timed
from glyphcast.rendering.motion.timeline import Cue, Pace, Phase, check_frames, ranks_of

_PAUSE = 0.5  # seconds for which dropped letters are shown at rest
_HEADROOM = 1.7  # ems above the pile, from where a falling unit shows
_GROWING = 0.7  # ems through which it falls while it grows to its size
_MAX_DELAY = 60  # seconds, all of which are simulated
_BASE_FALL = 0.7  # seconds
_FIRST_GROWTH = 0.1  # seconds that it takes at least


def falling(script: Script, cast: Cast, setup: Setup) -> tuple[Callable[[float], Floats], Acts]:
    """Return a function from the seconds to each placement's move, and the film's acts."""
    scene, upright, em = setup.scene, setup.upright, setup.em
    units = cast.reading.units(script.entrance.by)
    owners, solids = _solids(scene, cast, units, script.entrance.by)
    bodies = Bodies(solids, setup.bodies, has_scenery=True, owners=owners)
    parts = np.full(len(bodies), Part.SCENERY)
    np.minimum.at(parts, units[units >= 0], cast.reading.parts[units >= 0])
    is_base = parts == Part.BASE
    is_fixed = is_base | (parts == Part.SCENERY)
    upright_nodes = [node._replace(transform=upright @ node.transform) for node in bodies.nodes]
    floor = float((scene.bounds @ upright[1, :3]).min())
    delays = _delays(script, parts[~is_fixed], is_base.any())
    flights = dropped(upright_nodes, is_fixed, em, floor, script.seed, delays)
    for number in (~is_fixed).nonzero()[0].tolist():
        _keep_above(floor, bodies.nodes[number], flights[:, number])
    times = np.arange(len(flights)) / RATE
    rest_time = float(times[-1])
    # A plate falls flat and bounces, so that the letters have it to land on.
    landed = easing_of("bounce")((times / _BASE_FALL).clip(0, 1))
    flights[:, is_base, 1, 3] += (1 - landed[:, None]) * (_HEADROOM - _GROWING) * em

    # A unit is hidden above the ceiling, so that the camera need frame no more than is below it.
    ceiling = flights[-1, parts != Part.SCENERY, 1, 3].max() + _HEADROOM * em
    headrooms = ceiling - flights[:, :, 1, 3]
    sizes = np.maximum.accumulate((headrooms / (_GROWING * em)).clip(0, 1))
    sizes *= (times / _FIRST_GROWTH).clip(0, 1)[:, None]
    flights[:, :, 1, 3] += np.where(sizes == 0, headrooms.clip(None, 0), 0)
    flights[:, :, :3, :3] *= sizes[:, :, None, None]
    to_bodies = np.linalg.inv([node.transform for node in bodies.nodes])

    def moves(time: float) -> Floats:
        step = round(min(time, rest_time) * RATE)
        return np.concatenate((upright.T @ flights[step] @ to_bodies, [np.eye(4)]))[units]

    return moves, _timed(script, cast, setup, rest_time)


def _keep_above(floor: float, node: Node, flight: Floats) -> None:
    """Lift a body's poses out of the floor, which gives a little under a simulated impact."""
    assert node.physique
    points = np.vstack([collider.vertices for collider in node.physique.colliders])
    lowest = (flight[:, 1, :3] @ points.T).min(1) + flight[:, 1, 3]
    flight[:, 1, 3] += (floor - lowest).clip(0)


def _solids(scene: Scene, cast: Cast, units: Ints, by: str) -> tuple[Ints, Scene]:
    """Return each body's number and the placements that collide, which no flip-book's pages do."""
    every_unit = np.append(units, np.full(len(scene) - len(units), -1))
    collides = np.append(cast.is_complete, np.ones(len(scene) - len(units), bool))
    is_base = (cast.reading.parts == Part.BASE) & (by != "all")
    solids, transforms, mesh_ids = Scene(), scene.transforms, scene.mesh_ids
    for number in collides.nonzero()[0].tolist():
        mesh, name = scene.meshes[mesh_ids[number]], scene.names[number]
        tumbles = every_unit[number] >= 0 and not is_base[number]
        solids.place(mesh, transforms[number], name, int(every_unit[number]) if tumbles else -1)
    owners = every_unit[collides]
    owners[owners < 0] = units.max() + 1 + np.arange((owners < 0).sum())
    return owners, solids


def _delays(script: Script, parts: Ints, has_base: bool) -> Floats | None:
    """Return the seconds by which each unit that tumbles comes late, or None for chance."""
    has_rule = (parts == Part.RULE).any()
    if not (script.is_staggered or has_base or has_rule):
        return None
    ranks = ranks_of(parts, script.entrance.order, script.seed)
    leads = (parts == Part.LETTER) * 0.5 * (has_base or has_rule)
    delays = Cue(script.entrance.pace, ranks, leads, script.stagger).phase(0, 1).starts
    if delays.max() > _MAX_DELAY:
        message = f"the last to drop may wait {_MAX_DELAY} s at most. Lower stagger."
        raise LimitError(message, option="stagger")
    return delays


def _timed(script: Script, cast: Cast, setup: Setup, rest_time: float) -> Acts:
    """Return the acts of a film whose entrance takes as long as the fall does."""
    hold = _PAUSE if script.hold is None else script.hold
    # The fall is timed as a pause before which nothing happens, so that no duration can hurry it.
    instant = replace(script.entrance, pace=Pace(1e-9), by="all")
    brief = script._replace(entrance=instant, duration=None)
    acts = timed(brief._replace(hold=rest_time + hold), cast, setup.upright, setup.em)
    duration = script.duration or acts.duration
    if script.duration and script.exit and script.hold is None:
        hold += duration - acts.duration
        acts = timed(brief._replace(hold=rest_time + hold), cast, setup.upright, setup.em)
    is_cut_short = hold < 0 or duration < acts.duration - 1e-6
    if is_cut_short and (script.exit or script.hold is not None):
        message = f"the fall alone takes {rest_time:.3g} s. Leave out duration, or raise it."
        raise OptionError(message, option="duration")
    check_frames(duration, script.fps)
    fall = Phase(np.zeros(1), np.array([max(rest_time, 1 / RATE)]))
    entrance = acts.entrance._replace(effect=script.entrance, phase=fall)
    return acts._replace(entrance=entrance, duration=duration)
