"""Booleans as users see them: those of `booleans.py`, with colours carried through the inside."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from manifold3d import OpType

from glyphcast.core.arrays import components
from glyphcast.core.color import Color
from glyphcast.core.errors import MeshError
from glyphcast.core.material import Material
from glyphcast.geometry.boxes import overlapping
from glyphcast.mesh.booleans import as_manifold, boolean, concatenated
from glyphcast.mesh.deferred import LazyVolumes, Ready
from glyphcast.mesh.edges import area_vectors
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.parts import bodies_of, led_by

_SAME_AREA = 1e-5  # Two surfaces of one solid differ by less. A crack inside adds far more.
_TOUCHING = 1e-6  # Parts that share less of their volume overlap only by rounding.


def added(first: Mesh, second: Mesh) -> Mesh:
    """Return the union, in which the second mesh's colours take the overlap."""
    whole = united([first, second])
    # Both are built now, so that a long sum does not hold every step before it.
    one_piece = whole.one_piece and Ready(whole.one_piece.build())
    return replace(whole, volumes=tuple(whole.volumes), one_piece=one_piece)


def trimmed(mesh: Mesh, tool: Mesh, keep_inside: bool) -> Mesh:
    """Return what lies inside the tool, or outside it. New faces take the colour that they cut."""
    operation = OpType.Intersect if keep_inside else OpType.Subtract
    tool = tool.in_one_piece()
    parts = mesh.parts()
    if not parts:
        return mesh
    volumes = [_trimmed_part(part, tool, operation) for part in parts]
    if len(parts) == 1:
        whole = volumes[0]
    else:
        volumes = [volume for volume in volumes if len(volume.faces)]
        plain = boolean([mesh, _made_of(tool, parts[0].materials[0])], operation)
        whole = replace(_in_colors_of(volumes, plain), volumes=tuple(volumes))
    if mesh.one_piece:
        one_piece = trimmed(mesh.in_one_piece(), tool, keep_inside)
        whole = replace(whole, one_piece=Ready(one_piece))
    return whole


def united(meshes: Sequence[Mesh], apart: bool = False) -> Mesh:
    """Return one mesh, in which solids that overlap are merged. `apart` says that none do.

    Where two overlap, the later one's colour takes the overlap.
    """
    meshes = tuple([mesh for mesh in meshes if len(mesh.faces)] or meshes[:1])
    if len(meshes) < 2:
        return concatenated(meshes)
    groups = [[mesh] for mesh in meshes] if apart else _near(meshes)
    whole = concatenated([_merged(group) for group in groups])
    colors = {material.color for material in whole.materials}
    colors.update(material.color for mesh in meshes for material in mesh.materials)
    has_volumes = any(mesh.volumes != () for mesh in meshes)
    if has_volumes or (len(colors) > 1 and len(groups) < len(meshes)):
        whole = replace(whole, volumes=_UnitedVolumes(groups))
    if any(mesh.one_piece for mesh in meshes):
        whole = replace(whole, one_piece=_UnitedPieces(meshes, apart))
    return whole


def by_filament(volumes: Sequence[Mesh]) -> list[Mesh]:
    """Return one solid for each colour of some volumes that do not overlap."""
    alike: dict[Color | None, list[Mesh]] = {}
    for volume in volumes:
        for part in volume.parts():
            alike.setdefault(part.materials[0].color, []).append(part)
    return [
        led_by(concatenated([_merged(group) for group in _near(parts)]), color)
        for color, parts in alike.items()
    ]


def without_overlaps(meshes: Sequence[Mesh]) -> list[Mesh]:
    """Return a solid for each filament of some meshes. Where two overlap, the later one stays."""
    parts = [part for mesh in meshes for part in mesh.parts()]
    volumes = []
    for nth, part in enumerate(parts):
        color = part.materials[0].color
        for later in parts[nth + 1 :]:
            if later.materials[0].color == color or not _boxes_overlap(part, later):
                continue
            # Parts that only touch are left as they are, since a cut there would leave slivers.
            solid = as_manifold(part)
            if (solid ^ as_manifold(later)).volume() > _TOUCHING * solid.volume():
                part = _trimmed_part(part, later, OpType.Subtract)
        volumes.append(part)
    return by_filament(volumes)


def shared_out(mesh: Mesh, bodies: Sequence[Mesh]) -> list[Mesh]:
    """Return the bodies of a mesh's one-piece form, each with the coloured volumes inside it."""
    owned: list[list[Mesh]] = [[] for _ in bodies]
    lumps = [lump for volume in mesh.volumes or [mesh] for lump in bodies_of(volume)]
    solids = [as_manifold(body) for body in bodies]
    lows, highs = np.array([body.bounds for body in bodies]).transpose(1, 0, 2)
    for lump in lumps:
        near = np.flatnonzero(((lows < lump.bounds[1]) & (highs > lump.bounds[0])).all(axis=1))
        solid = as_manifold(lump)
        overlaps = [(solids[number] ^ solid).volume() for number in near] if near[1:].size else [1]
        owned[near[np.argmax(overlaps)]].append(lump)
    if len(mesh.volumes):
        return [replace(body, volumes=tuple(own)) for body, own in zip(bodies, owned)]
    return [replace(concatenated(own), one_piece=Ready(body)) for body, own in zip(bodies, owned)]


@dataclass(frozen=True, eq=False)
class _UnitedVolumes(LazyVolumes):
    groups: Sequence[Sequence[Mesh]]  # Meshes of different groups do not meet.

    def build(self) -> list[Mesh]:
        volumes: list[Mesh] = []
        for group in self.groups:
            parts = [part for mesh in group for part in mesh.parts()]
            counts = [len(mesh.parts()) for mesh in group]
            for part, end in zip(parts, np.cumsum(counts).repeat(counts).tolist()):
                color = part.materials[0].color
                for later in parts[end:]:
                    if later.materials[0].color != color and _boxes_overlap(part, later):
                        part = _trimmed_part(part, later, OpType.Subtract)
                volumes.append(part)
        return by_filament(volumes)


@dataclass(frozen=True, eq=False)
class _UnitedPieces:
    meshes: Sequence[Mesh]
    apart: bool

    def build(self) -> Mesh:
        return united([mesh.in_one_piece() for mesh in self.meshes], self.apart)


def _merged(meshes: Sequence[Mesh]) -> Mesh:
    return meshes[0] if len(meshes) == 1 else boolean(meshes, OpType.Add)


def _trimmed_part(part: Mesh, tool: Mesh, operation: OpType) -> Mesh:
    filament = part.materials[0]
    return boolean([part, _made_of(tool, filament)], operation)


def _made_of(mesh: Mesh, material: Material) -> Mesh:
    return replace(mesh, materials=(material,), volumes=())


def _in_colors_of(volumes: Sequence[Mesh], plain: Mesh) -> Mesh:
    """Return the solid `plain`, with each face in the colour of the volume behind it.

    The union of the volumes has edges where the colours change, so it is best. But where volumes
    meet along a slanting face, rounding may leave a crack between them. Then each of the plain
    solid's faces takes the colour that lies behind its middle.
    """
    if not volumes:
        return plain
    try:
        joined = _merged(volumes)
        is_whole = abs(_area(joined) - _area(plain)) <= _SAME_AREA * _area(plain)
        if is_whole and joined.bodies == plain.bodies:
            return joined
    except MeshError:
        pass
    points, faces = plain.vertices.astype(np.float64), plain.faces.astype(np.intp)
    normals = area_vectors(points, faces)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    probes = points[faces].mean(axis=1) - normals * 2**-19 * np.abs(plain.bounds).max()
    materials = [*plain.materials, *(volume.materials[0] for volume in volumes)]
    numbers = plain.material_ids.astype(np.intp)
    is_cut = numbers == 0  # The tool was given the first part's material.
    for number, volume in enumerate(volumes, len(plain.materials)):
        numbers[is_cut & np.array(as_manifold(volume).winding_number(probes), bool)] = number
    numbers = np.array([materials.index(material) for material in materials])[numbers]
    return plain.with_materials(numbers, lambda face: materials[numbers[face]])


def _area(mesh: Mesh) -> float:
    vectors = area_vectors(mesh.vertices.astype(np.float64), mesh.faces.astype(np.intp))
    return float(np.linalg.norm(vectors, axis=1).sum())


def _boxes_overlap(one: Mesh, other: Mesh) -> bool:
    return bool((one.bounds[0] < other.bounds[1]).all() and (other.bounds[0] < one.bounds[1]).all())


def _near(meshes: Sequence[Mesh]) -> list[list[Mesh]]:
    """Return the meshes in sets whose boxes meet. A flat mesh stays alone."""
    low, high = np.array([mesh.bounds for mesh in meshes]).transpose(1, 2, 0)
    a, b = overlapping(np.concatenate((low[:2], high[:2])), float((high - low).max()))
    solid = (low < high).all(0)
    meet = (low[2, a] <= high[2, b]) & (low[2, b] <= high[2, a]) & solid[a] & solid[b]
    groups: dict[int, list[Mesh]] = {}
    for root, mesh in zip(components(len(meshes), a[meet], b[meet]).tolist(), meshes):
        groups.setdefault(root, []).append(mesh)
    return list(groups.values())
