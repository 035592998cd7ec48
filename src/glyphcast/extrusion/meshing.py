"""The meshes of a text's groups, from the cache or built in batches."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from glyphcast.core.arrays import Ints, batches
from glyphcast.core.cache import Cache
from glyphcast.core.threads import require_memory, run_all
from glyphcast.extrusion.assemble import SMALLER
from glyphcast.extrusion.groups import Group, members_of, outlines
from glyphcast.extrusion.lift import GroupMesh, build_pieces
from glyphcast.extrusion.options import Form
from glyphcast.extrusion.shading import TrueTangents
from glyphcast.geometry.columns import raise_columns
from glyphcast.geometry.region import regularized
from glyphcast.geometry.rings import GRID

_Result = TypeVar("_Result")

_BATCH = 12_000  # outline points: enough to hide the cost of a call, and few enough for the cache


def pieces_of(groups: list[Group], form: Form, store: Cache) -> tuple[Form, list[GroupMesh]]:
    """Return the form, in which a chisel has become a chamfer, and each group's mesh."""
    if form.profile == "chisel":
        form = _as_chamfer(groups, form, store)

    def make(missing: list[Group]) -> list[GroupMesh]:
        return _in_batches("Meshing", missing, form, build)

    def build(batch: list[Group]) -> list[GroupMesh]:
        if form.is_swollen:
            from glyphcast.extrusion.swelling.pieces import swollen_pieces

            return swollen_pieces(batch, form)
        return build_pieces(outlines(batch), form, _true_tangents(batch) if form.sag else None)

    return form, store.fetch(("piece", form), groups, make)


def reach_of(form: Form) -> float:
    """Return the widest gap between two shapes that their solids may close, in grid units."""
    if not form.is_swollen:
        return 0.0
    from glyphcast.extrusion.swelling.pieces import reach

    return reach(form)


def _true_tangents(groups: list[Group]) -> TrueTangents | None:
    """Return the tangents that the groups' members know of, in their places, or None."""
    owners, points, tangents = [], [], []
    for nth, group in enumerate(groups):
        for member, (offset, turn) in members_of(group):
            shape = member.core or member
            if shape.tangents:
                points.append(np.frombuffer(shape.points, np.complex128) * turn + offset)
                tangents.append(np.frombuffer(shape.tangents, np.complex128) * turn)
                owners.append(np.full(len(points[-1]), nth))
    if not owners:
        return None
    return TrueTangents(np.concatenate(owners), np.concatenate(points), np.concatenate(tangents))


def bytes_a_point(form: Form) -> int:
    """Return about how many bytes of a mesh come from one point of an outline."""
    if form.is_swollen:
        return 40 * form.quality
    return 220 + (200 * form.segments if form.width else 0)


def _as_chamfer(groups: list[Group], form: Form, store: Cache) -> Form:
    """A chisel is a chamfer just wide enough for the widest stem, so all walls are equally high."""

    def make(missing: list[Group]) -> list[float]:
        return _in_batches("Finding ridges", missing, form, _widest_stems)

    width = max(store.fetch("stem", groups, make), default=0.0) / GRID
    return form._replace(
        profile="chamfer", width=width, thickness=width * form.thickness / form.width
    )


def _widest_stems(groups: list[Group]) -> list[float]:
    """Return, for each group, the greatest distance from its outline to a ridge."""
    regions = regularized(outlines(groups), blunt=True)
    widest = np.zeros(regions.count)
    pending, width = np.ones(regions.count, bool), GRID / 16
    while pending.any():
        columns = raise_columns(regions.only_shapes(pending), width)
        np.maximum.at(widest, pending.nonzero()[0][columns.feet.point_owners], columns.reach)
        pending, width = widest >= width, 2 * width
    return list(widest.tolist())


def _in_batches(
    stage: str, groups: list[Group], form: Form, work: Callable[[list[Group]], Sequence[_Result]]
) -> list[_Result]:
    """Return what `work` gives for each group, worked out on several threads."""
    points: Ints = np.array(
        [sum(len(shape.points) for shape, _ in members_of(group)) // 16 for group in groups]
    )
    # A batch's scratch is some ten times its result, and one group cannot be split.
    require_memory(bytes_a_point(form) * (int(points.sum()) + 10 * int(points.max())), SMALLER)
    done = run_all(stage, lambda part: work(groups[part]), batches(points, _BATCH))
    return [result for batch in done for result in batch]
