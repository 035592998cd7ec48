"""Which role, cluster and material each face of an assembled mesh has."""

from dataclasses import dataclass

import numpy as np

from glyphcast.core.arrays import Ints, starts_of
from glyphcast.extrusion.assemble import Assembly
from glyphcast.extrusion.groups import MARGIN, Grouped, Members, members_of, posed
from glyphcast.extrusion.lift import GroupMesh
from glyphcast.geometry.region import grown
from glyphcast.geometry.rings import GRID
from glyphcast.io.surface import Labels


@dataclass(frozen=True, eq=False, repr=False)
class AssembledLabels:
    """What is needed to label the faces of an assembled mesh."""

    assembly: Assembly
    grouped: Grouped

    def labels(self) -> Labels:
        return _label_faces(self.assembly, self.grouped)


def _label_faces(assembly: Assembly, grouped: Grouped) -> Labels:
    order, which, sizes = assembly.order, assembly.which.tolist(), assembly.counts[:, 2]
    roles = np.frombuffer(b"".join([assembly.pieces[piece].roles for piece in which]), np.uint8)
    sources = [
        _sources(piece, members_of(group)).astype(np.int32).tobytes()
        for piece, group in zip(assembly.pieces, grouped.groups)
    ]
    member = starts_of(grouped.member_counts()).astype(np.int32)[order].repeat(sizes)
    member += np.frombuffer(b"".join(map(sources.__getitem__, which)), np.int32)
    colors = np.zeros(len(order), np.intp) if grouped.colors is None else grouped.colors[order]
    clusters = grouped.clusters.astype(np.int32)[member]
    return Labels(roles, clusters, colors.astype(np.int32).repeat(sizes))


def _sources(piece: GroupMesh, members: Members) -> Ints:
    """For each face of a fused piece, the last member whose glyph lies under its middle."""
    sources = np.zeros(len(piece.roles), np.intp)
    if len(members) == 1:
        return sources
    vertices = np.frombuffer(piece.vertices, np.float32).reshape(-1, 3)[:, :2]
    corners = vertices[np.frombuffer(piece.faces, np.uint32).reshape(-1, 3)]
    middles = corners.mean(1, dtype=np.float64) * GRID
    by_x = middles[:, 0].argsort()
    x, y = middles[by_x].T.copy()
    for nth, (shape, pose) in enumerate(members):
        halo = posed(grown(shape.area(), 2 * MARGIN), pose)
        left, bottom, right, top = halo.bounds()
        span = slice(*x.searchsorted((left, right)))
        near = by_x[span][(y[span] >= bottom) & (y[span] <= top)]
        sources[near[np.array(halo.winding_number(middles[near]), bool)]] = nth
    return sources
