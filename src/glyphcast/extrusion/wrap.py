"""Text round a cylinder or a sphere."""

from dataclasses import replace

import numpy as np

from glyphcast.core.arrays import Floats, Points, distinct
from glyphcast.core.threads import reported
from glyphcast.extrusion.curves.options import Cylinder, Sphere
from glyphcast.extrusion.curves.refining import Runs
from glyphcast.extrusion.curves.surfaces import wrapping
from glyphcast.extrusion.follow import Bending
from glyphcast.extrusion.groups import MARGIN
from glyphcast.extrusion.labels import AssembledLabels
from glyphcast.extrusion.meshing import reach_of
from glyphcast.extrusion.plan import Plan
from glyphcast.extrusion.warp import warped
from glyphcast.geometry.rings import GRID
from glyphcast.mesh.mesh import Mesh


class Wrapping:
    """A job's shapes, ready for a surface: those that bend, and where the others turn."""

    def __init__(self, job: Plan, surface: Cylinder | Sphere, rigid: bool) -> None:
        setting, size = Bending(job.subject), job.subject.size
        sag = job.solid.bending_sag(size)
        self.warp = wrapping(surface, setting.extent, size * job.depth(), _clearance(job, sag))
        self.unit, self.tolerance = setting.unit, sag * setting.unit
        count = len(setting.lines)
        self.letter, self.bends = np.arange(count), np.ones(count, bool)
        self.pivots: Points = np.zeros(count, complex)
        if rigid:
            self.letter, self.bends, self.pivots = setting.letters()
        setting.subject = job.subject.with_gaps_closed(sag)
        setting.placed, job = setting.subject.placed, Plan(setting.subject, job.solid)
        self.targets = self.pivots  # the same points, as the warp takes them
        if isinstance(surface, Sphere):
            factors = setting.widths_for_sphere(surface.radius, self.warp.widening)
            job = Plan(setting.widened(np.where(self.bends, factors, 1)), job.solid)
            self.targets = setting.stretched(factors, self.pivots)
        self.job = job

    def frames(self, at: Points) -> Floats:
        """(n, 4, 4) From the origin to each point of the flat text, on the surface and turned."""
        points = np.array((at.real, at.imag, 0 * at.real)) * self.unit
        frames = np.tile(np.eye(4), (len(at), 1, 1))
        for axis, unit in enumerate(np.eye(3)):
            places, towards = self.warp.apply(points.copy(), unit[:, None].repeat(len(at), 1))
            frames[:, :3, axis] = (towards / np.linalg.norm(towards, axis=0)).T
            frames[:, :3, 3] = places.T
        return frames

    def bent(self, mesh: Mesh) -> Mesh:
        return warped(mesh, self.warp, self.tolerance, _copies_in(mesh))

    def mesh(self) -> Mesh:
        job, placed = self.job, self.job.subject.placed
        if self.bends.all():
            return self.bent(job.mesh())
        from glyphcast.mesh.volumes import united

        # Letters that stay flat are solids of their own, which fuse where their backs meet.
        block, stiff = job.block(), (~self.bends).nonzero()[0]
        job.prepare(placed)
        stiff = stiff[self.letter[stiff].argsort(kind="stable")]
        letters = np.split(stiff, np.diff(self.letter[stiff]).nonzero()[0] + 1)
        leaders = stiff[distinct(self.letter[stiff])[0]]
        frames = self.frames(self.targets[leaders])
        pivots = self.pivots[leaders] * self.unit
        frames[:, :, 3] -= (
            frames[:, :, 0] * pivots.real[:, None] + frames[:, :, 1] * pivots.imag[:, None]
        )
        meshes = [
            job.mesh(placed.take(letter), block).transformed(frame)
            for letter, frame in zip(reported("Placing", letters), frames)
        ]
        joined = self.bent(job.mesh(placed.take(self.bends), block))
        # Open meshes cannot be fused, and on a screen they may pass through each other.
        whole = united([*meshes, joined], apart=not job.solid.back_face)
        return replace(whole, shape=None)


def _clearance(job: Plan, sag: float) -> float | None:
    """Return a gap between two lines' ink, in the user's unit, that their solids cannot close.

    There is none if they have layers or shadows, which may run from line to line.
    """
    if job.solid.layers or job.solid.is_oblique:
        return None
    grid_units = max(map(reach_of, job.forms)) + 2 * sag + 4 * MARGIN
    return grid_units * job.subject.size / GRID


def _copies_in(straight: Mesh) -> Runs | None:
    """Return the faces of each copy of a piece, if straight text still lies as it was assembled."""
    if not isinstance(straight.labeling, AssembledLabels):
        return None
    assembly = straight.labeling.assembly
    return Runs(assembly.which, assembly.counts[:, 2])
