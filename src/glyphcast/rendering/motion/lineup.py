"""The scene of a film: its letters, and every page of their flip-books."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.threads import reported
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene
from glyphcast.rendering.motion.cast import Cast, Part, Reading, reading_of_text, runs_left
from glyphcast.rendering.motion.script import Act, Script, timed
from glyphcast.rendering.motion.troupe import corners_under
from glyphcast.text.layout import Layout

_MOST_PAGES = 72  # of one letter's flip-book
_MOST_PLACEMENTS = 30_000  # in all flip-books together
_MOST_FUSED = 400  # letters. In a longer text, no seam is large enough to show.


class Edition(NamedTuple):
    """A subject at one place on its font's axes, with the layouts of any texts in it."""

    scene: Scene
    layouts: Sequence[Layout] = ()


class Lineup(Scene):
    """A scene that knows the part of each placement. What is added later is scenery."""

    cast: Cast


class _Entry(NamedTuple):
    """One placement of a lineup."""

    mesh: Mesh
    source: int  # the placement that it is, or is a page of, among those of all editions
    edition: int
    ink: tuple[float, float]


def cast_of(edition: Edition) -> Cast:
    """Return the cast of a scene as it is."""
    scene, layouts = edition
    boxes = np.array([mesh.bounds for mesh in scene.meshes])[scene.mesh_ids]
    if scene.text:
        reading = reading_of_text(scene.text, scene.clusters, layouts[0] if layouts else None)
    elif (scene.clusters < 0).all() or scene.lettered.sum() == 1:  # They come as they were added.
        numbers = np.arange(len(scene))
        parts = np.where(scene.lettered, Part.LETTER, Part.SCENERY)
        reading = Reading(parts, numbers, numbers, 0 * numbers, np.zeros(len(scene), bool))
    else:
        from glyphcast.rendering.motion.parts import reading_of_parts

        corners = corners_under(scene.transforms, boxes)
        placed = np.stack((corners.min(1), corners.max(1)), 1)
        is_leftward = bool(layouts) and runs_left(layouts[0].text)
        reading = reading_of_parts(placed, ~scene.lettered, is_leftward)
    return Cast.of(reading, scene.transforms, boxes)


def lined_up(
    script: Script, first: Edition, edition_at: Callable[[float], Edition] | None = None
) -> Lineup:
    """Return all that a film shows. `edition_at` sets it a share of the way along its axes."""
    editions, casts = [first], [cast_of(first)]
    acts = timed(script, casts[0], np.eye(4), 1.0)
    if acts.change and edition_at:
        count = _page_count(float(acts.change.phase.lengths.min()), script.fps, len(first.scene))
        shares = np.linspace(0, 1, count + 1)[1:].tolist()
        editions += map(edition_at, reported("Varying the font", shares))
        casts += map(cast_of, editions[1:])
    scenes = [edition.scene for edition in editions]
    reading = Reading(*map(np.concatenate, zip(*(cast.reading for cast in casts))))
    meshes = [scene.meshes[number] for scene in scenes for number in scene.mesh_ids]
    steps = np.arange(len(scenes)).repeat(list(map(len, scenes))).tolist()

    writings = {
        step: act
        for step, act in ((len(scenes) - 1, acts.exit), (0, acts.entrance))
        if act and act.effect.name == "write"
    }
    entries = _entries(meshes, steps, reading, writings, script.fps)
    lineup = _lineup_of(entries, scenes)
    fused = _fused(scenes[-1]) if script.entrance.name != "drop" else None
    if fused:
        lineup.place(fused, np.eye(4), "text", cluster=0)
    rest, count = lineup.transforms, len(entries)
    lineup.cast = Cast(
        reading.take(np.array([entry.source for entry in entries])),
        rest[:count],
        np.array([entry.mesh.bounds for entry in entries]),
        np.array([entry.edition for entry in entries]),
        np.array([entry.ink for entry in entries]),
        has_fused=fused is not None,
    )
    return lineup


def _page_count(seconds: float, fps: float, placements: int) -> int:
    """Return how many pages give each frame of a move one of its own, as far as is affordable."""
    wanted = math.ceil(1.3 * seconds * max(fps, 25))  # An eased move is slow in places.
    return max(min(wanted, _MOST_PAGES, _MOST_PLACEMENTS // placements), 2)


def _entries(
    meshes: list[Mesh], steps: list[int], reading: Reading, writings: dict[int, Act], fps: float
) -> list[_Entry]:
    """Return every complete letter, and then the pages of those editions that are written."""
    complete, pages = [], []
    books: dict[tuple[Mesh, bool], list[Mesh]] = {}
    counts = {}
    for step, act in writings.items():
        seconds = act.phase.lengths.min() / act.troupe.turns_to_write[1].mean()
        counts[step] = _page_count(float(seconds), fps, steps.count(step))

    sources = list(range(len(meshes)))
    for source in reported("Writing", sources) if writings else sources:
        mesh, step, part = meshes[source], steps[source], reading.parts[source]
        if step not in writings or part in (Part.RULE, Part.SCENERY):
            complete.append(_Entry(mesh, source, step, (0, math.inf)))
            continue
        key = mesh, bool(reading.runs_left[source])
        if key not in books:
            from glyphcast.rendering.motion.writing import pages_of

            books[key] = pages_of(mesh, counts[step], key[1])
        # Each page shows while the pen is nearer to its place than to that of another.
        turns = ((np.arange(len(books[key]) + 1) + 0.5) / (len(books[key]) + 1)).tolist()
        complete.append(_Entry(mesh, source, step, (turns[-1], math.inf)))
        inks = zip(turns, turns[1:])
        pages += [_Entry(page, source, step, ink) for page, ink in zip(books[key], inks)]
    return complete + pages


def _lineup_of(entries: list[_Entry], scenes: list[Scene]) -> Lineup:
    """Return a scene of the entries. Those that the finished word lacks are numbered."""
    transforms: Floats = np.concatenate([scene.transforms for scene in scenes])
    clusters = np.concatenate([scene.clusters for scene in scenes]).tolist()
    names = [name for scene in scenes for name in scene.names]
    lineup = Lineup()
    lineup.text = scenes[0].text
    for number, (mesh, source, edition, ink) in enumerate(entries):
        is_final = edition == len(scenes) - 1 and math.isinf(ink[1])
        name = names[source] if is_final else f"{names[source]}_page{number}"
        lineup.place(mesh, transforms[source], name, clusters[source])
    return lineup


def _fused(scene: Scene) -> Mesh | None:
    """Return the letters as one solid if any of them touch, since apart they would show seams."""
    letters = [scene.meshes[number] for number in scene.mesh_ids[scene.lettered]]
    whole = scene.fused_letters() if 1 < len(letters) <= _MOST_FUSED else None
    if whole is None or whole.bodies >= sum(letter.bodies for letter in letters):
        return None
    return whole
