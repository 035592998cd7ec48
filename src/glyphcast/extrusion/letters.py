"""A text as a scene of shared letters."""

from typing import TYPE_CHECKING, cast

import numpy as np

from glyphcast.core.arrays import Floats, Ints, Points, distinct
from glyphcast.extrusion.place import Placed
from glyphcast.extrusion.plan import Plan
from glyphcast.geometry.boxes import overlapping
from glyphcast.geometry.rings import GRID
from glyphcast.mesh.deferred import MeshRecipe
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene

if TYPE_CHECKING:
    from glyphcast.extrusion.wrap import Wrapping

# Letters whose outlines overlap stand this far apart in z, so that no two faces share a plane.
_STAGGER = 0.0005  # ems
_MOST_STEPS = 16


def lettering(job: Plan, around: "Wrapping | None", whole: MeshRecipe) -> Scene:
    """Return a scene with a mesh for each distinct letter. `whole` builds the text as one mesh."""
    job = around.job if around else job
    placed, unit = job.subject.placed, job.subject.size / GRID
    looks = {look: nth for nth, look in enumerate(zip(job.forms, job.paints))}
    look = np.array([looks[look] for look in zip(job.forms, job.paints)])[placed.styles]
    first, kind = distinct(look << 32 | placed.which)
    turns = np.ones(len(kind), complex) if placed.turns is None else placed.turns
    if job.solid.is_oblique:  # All shadows fall one way, so a letter that is turned has its own.
        first, kind = distinct(kind + 1j * np.angle(turns).round(9))
    job.prepare(placed.take(first))
    meshes, middles = _centred(job, placed, first, turns)

    centres = placed.origins + turns * middles[kind]
    if around:
        meshes, kind, transforms = _carried(around, meshes, kind, centres)
    else:
        transforms = np.tile(np.eye(4), (len(kind), 1, 1))
        for column, vector in ((0, turns), (1, 1j * turns), (3, centres * unit)):
            transforms[:, 0, column], transforms[:, 1, column] = (
                vector.real + 0.0,
                vector.imag + 0.0,
            )
    if job.solid.layers:
        lifts = _stagger(job, placed) * (_STAGGER * job.subject.size)
        transforms[:, :3, 3] += transforms[:, :3, 2] * lifts[:, None]

    shown = np.array([len(mesh.faces) for mesh in meshes], bool)[kind]
    clusters, layout = placed.clusters[shown], job.subject.layout
    names = [f"{at}_{layout.text[at] if layout else 'figure'}" for at in clusters.tolist()]
    scene = Scene.lettering(meshes, kind[shown], transforms[shown], clusters, names, whole)
    scene.text = layout.text if layout else ""
    return scene


def _stagger(job: Plan, placed: Placed) -> Ints:
    """Return a small number for each letter, which differs wherever two outlines may overlap."""
    steps = np.zeros(len(placed.which), np.intp)
    if not len(steps):
        return steps
    reach = sum(width for width, *_ in job.solid.layers) / job.subject.size * GRID
    boxes = placed.boxes + reach * np.array([[-1], [-1], [1], [1]])
    first, second = overlapping(boxes, 2 * float((boxes[3] - boxes[1]).mean()))
    neighbours: dict[int, list[int]] = {}
    for earlier, later in np.sort(np.column_stack((first, second))).tolist():
        neighbours.setdefault(later, []).append(earlier)
    for letter in sorted(neighbours):
        taken = set(steps[neighbours[letter]].tolist())
        steps[letter] = min(set(range(len(taken) + 1)) - taken)
    return steps % _MOST_STEPS


def _centred(job: Plan, placed: Placed, chosen: Ints, turns: Points) -> tuple[list[Mesh], Points]:
    """A mesh of each chosen shape about the middle of its box, and where in the shape that is."""
    boxes = placed.own_boxes[:, placed.which[chosen]]
    middles = (boxes[0] + boxes[2]) / 2 + 1j * (boxes[1] + boxes[3]) / 2
    halves = (boxes[2:] - boxes[:2]).T / 2 + 1  # snapping moves a point by less than this 1
    meshes, zero = [], np.zeros(1, np.intp)
    for at, middle, (x, y) in zip(chosen.tolist(), middles, (halves / GRID).tolist()):
        shape = placed.shapes[placed.which[at]]
        alone = Placed.of([shape], zero, -middle[None], zero, zero - 1, zero)
        own = job.in_style(placed.styles[at])
        if job.solid.is_oblique:
            from glyphcast.extrusion.backed_plan import BackedPlan

            own = cast(BackedPlan, own).turned(turns[at])
        meshes.append(own.mesh(alone, [-x, -y, x, y]))
    return meshes, middles


def _carried(
    around: "Wrapping", flat: list[Mesh], kind: Ints, centres: Points
) -> tuple[list[Mesh], Ints, Floats]:
    """The meshes, each placement's, and the transforms. A bent mesh serves all at its height."""
    bends = around.bends
    transforms = around.frames(np.where(bends, centres, around.targets))
    offsets = (centres - around.pivots) * around.unit * ~bends
    transforms[:, :, 3] += transforms[:, :, 0] * offsets.real[:, None]
    transforms[:, :, 3] += transforms[:, :, 1] * offsets.imag[:, None]

    first, shared = distinct(kind + 1j * np.where(bends, centres.imag.round(3), 1e18))
    meshes = []
    for at in first.tolist():
        mesh, centre = flat[kind[at]], centres[at] * around.unit
        if bends[at]:
            bent = around.bent(mesh.transformed((centre.real, centre.imag, 0)))
            mesh = bent.transformed(np.vstack((np.linalg.inv(transforms[at])[:3], (0, 0, 0, 1))))
        meshes.append(mesh)
    return meshes, shared, transforms
