"""Refusing a solid that its file could not hold, from the plan alone and before it is built.

Each test uses a low estimate, so it refuses nothing that would have worked. The exact tests are
made on the finished mesh.
"""

from typing import TYPE_CHECKING

import numpy as np

from glyphcast.core.errors import LimitError, MeshError
from glyphcast.core.threads import require_memory
from glyphcast.extrusion.assemble import SMALLER
from glyphcast.extrusion.options import Form
from glyphcast.extrusion.plan import Plan
from glyphcast.geometry.rings import GRID
from glyphcast.io.formats import Format
from glyphcast.mesh.mesh import BACKLESS_IN_3MF, FLAT_IN_3MF, check_extent
from glyphcast.text.layout import Layout

if TYPE_CHECKING:
    from glyphcast.extrusion.wrap import Wrapping

_VERTEX_BYTES, _FACE_BYTES = 32, 12
_POINTS_KEPT = 0.9  # The share of an outline's points that is left once letters are fused.


def check_plan(kind: Format, job: Plan, around: "Wrapping | None") -> None:
    """Raise an error if the job, made as one mesh, could not be written in this format."""
    placed, em = job.subject.placed, job.subject.size
    if not len(placed.which):
        return
    is_solid = any(form.half_depth or form.is_swollen for form in job.forms)
    if kind.filaments and not around and not is_solid:
        raise MeshError(FLAT_IN_3MF, option="depth")
    if kind.filaments and not job.solid.back_face:
        raise MeshError(BACKLESS_IN_3MF, option="back_face")
    if kind.prints:
        check_extent(_reach(job, around), em)

    points = _POINTS_KEPT * float(placed.weights[placed.which].sum())
    vertices, faces = min(map(_least_per_point, job.forms))
    mesh_bytes = points * (vertices * _VERTEX_BYTES + faces * _FACE_BYTES)
    if kind.most_bytes and mesh_bytes >= kind.most_bytes:
        raise LimitError("a GLB holds at most 4 GiB. Save the text as letters, which share meshes.")
    require_memory(mesh_bytes + points * faces * kind.scratch, SMALLER)


def check_centred_text(layout: Layout) -> None:
    """Raise LimitError if a straight text is too wide or too high to print, even if centred."""
    if len(layout.glyph_ids):
        check_extent(float(np.ptp(layout.positions, axis=0).max()) / 2, layout.size)


def _reach(job: Plan, around: "Wrapping | None") -> float:
    """Return how far along X or Y the middle of a letter gets from the origin."""
    left, bottom, right, top = (around.job if around else job).subject.placed.boxes
    middles = (left + right) / 2 + 1j * (bottom + top) / 2
    if around:
        return float(np.abs(around.frames(middles)[:, :2, 3]).max())
    farthest = max(np.abs(middles.real).max(), np.abs(middles.imag).max())
    return float(farthest) * job.subject.size / GRID


def _least_per_point(form: Form) -> tuple[int, int]:
    """Return the fewest vertices and faces that one point of an outline gives rise to."""
    if not form.half_depth or form.is_swollen:  # A rounded outline has points of its own.
        return 1, 1
    # Two caps and a wall; and a band on each side for each segment of a bevel.
    bands = 2 * form.segments if form.width else 0
    return 4 + bands, 4 + 2 * bands
