"""Setting solid letters on stacked outlines, as one solid, with no 3D boolean.

      ____               Letters are mirrored about z = 0. Their front half is kept, and its open
   __/    \\__            edge, the *feet*, is drawn down to the first layer. That layer is the
 _|          |_          feet's area, grown. Its flat top is triangulated afresh, with a hole for
|              |         the feet, and so on down. Only the last layer keeps its back.
|______________|
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection, JoinType, Manifold, OpType

from glyphcast.core.arrays import Bools, Floats, Ints, Singles, as_pairs
from glyphcast.core.errors import OptionError
from glyphcast.core.material import Material, Role
from glyphcast.core.threads import require_memory
from glyphcast.extrusion.assemble import SMALLER
from glyphcast.extrusion.lift import build_pieces
from glyphcast.extrusion.options import Form, SolidOptions
from glyphcast.extrusion.outline_layers import PINHOLE, OutlineLayer
from glyphcast.extrusion.shells import Shell
from glyphcast.geometry.region import grown, section, union
from glyphcast.geometry.rings import GRID, Rings
from glyphcast.geometry.triangulate import delaunay, triangulate
from glyphcast.io.surface import distinct_rows
from glyphcast.mesh.booleans import boolean, concatenated, flat_shaded
from glyphcast.mesh.deferred import LazyVolumes, Ready, changed
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.parts import faces_of

# All in ems.
_DEPTH = 0.04
_LAST_DEPTH = 0.1
_SHADOW_DEPTH = 0.2  # of a last layer that leans
_LEAST, _MOST = 0.002, 100  # for a width or a depth

_BYTES_A_POINT = 3000  # of the letters' outline, for each layer while it is built
_EDGE_SHARE = 0.35  # the most of a layer's width or depth that its bevel takes
_ROUGHNESS = 0.35
_NAME = "layer_"


class Tier(NamedTuple):
    """One layer, ready to be built. Lengths are in the user's unit."""

    reach: float  # past the letters
    front: float  # z
    back: float
    form: Form
    material: Material

    @property
    def bevel_height(self) -> float:
        """The share of the depth that is bevel, at the front and again at the back."""
        return self.form.thickness / (2 * self.form.half_depth)


def is_layer(material: Material) -> bool:
    """Return whether this is the material of an outline, and not of the letters."""
    return material.name.startswith(_NAME)


@dataclass(frozen=True, eq=False)
class Backing:
    """The outlines that go behind a text. Called with flat letters, it returns them on those."""

    tiers: tuple[Tier, ...]
    size: float
    sag: float  # grid units by which an outline may stray from the true one
    is_uneven: bool  # Have the letters several depths?
    is_seen_through: bool  # Are they clear, so that the layer must show under them?

    @classmethod
    def of(
        cls, solid: SolidOptions, forms: Sequence[Form], size: float, is_seen_through: bool
    ) -> "Backing":
        """Return the backing for letters of these forms, or raise OptionError if it cannot be."""
        if not all(form.half_depth or form.is_swollen for form in forms):
            message = "layers go behind solid letters, and these are flat. Give them a depth."
            raise OptionError(message, option="depth")
        is_uneven = len(set(forms)) > 1
        front = float(np.float32(-size * _floor(forms)))
        layers = [OutlineLayer(*layer) for layer in solid.layers]
        tiers, reach = [], 0.0
        for number, layer in enumerate(layers, 1):
            is_last = number == len(layers)
            last_depth = _SHADOW_DEPTH if solid.is_oblique else _LAST_DEPTH
            depth = layer.depth or size * (last_depth if is_last else _DEPTH)
            _check_proportion(layer.width, depth, size)
            reach += layer.width
            back = float(np.float32(front - depth))
            form = _layer_form(forms[0], layer.width / size, depth / size)
            material = Material(f"{_NAME}{number}", layer.color, roughness=_ROUGHNESS)
            tiers.append(Tier(reach, front, back, form, material))
            front = back
        thinnest = min(layer.width for layer in layers) / size * GRID
        sag = min(solid.bending_sag(size), thinnest / 8)
        return cls(tuple(tiers), size, sag, is_uneven, is_seen_through)

    def __call__(self, letters: Mesh) -> Mesh:
        if not len(letters.faces):
            return letters
        shell = self._standing(letters)
        feet = _feet(shell)
        require_memory(sum(map(len, feet)) * len(self.tiers) * _BYTES_A_POINT, SMALLER)
        outlines = self._outlines([ring * (GRID / self.size) for ring in feet])
        solids = [self._solid(*pair, letters) for pair in zip(outlines, self.tiers)]
        shells = [shell]
        for solid, tier in zip(solids[:-1], self.tiers):
            shells.append(_front_half(solid, (tier.front + tier.back) / 2, tier.back))
        shells.append(solids[-1])

        holes = [feet, *map(_feet, shells[1:-1])]
        sheets = [shell, *map(_opened_for, holes, shells[1:])]
        volumes = _Volumes(shells)
        whole = replace(concatenated(sheets), bodies=solids[-1].bodies)
        if whole.is_open:  # Some feet are not wholly on the flat top below them.
            from glyphcast.mesh.volumes import united

            whole = united(list(volumes))
        one_piece = changed(letters.one_piece, self)
        if self.is_seen_through:
            one_piece = changed(letters.one_piece, replace(self, is_seen_through=False))
            one_piece = one_piece or Ready(whole)
            whole = self._afloat(volumes[0], [shells[1], *sheets[2:]], whole.bodies)
        return replace(whole, volumes=volumes, one_piece=one_piece, shape=None)

    def _afloat(self, letters: Mesh, layers: list[Mesh], bodies: int) -> Mesh:
        """Return closed letters a hair's breadth in front of layers whose top has no holes."""
        gap = 2 * self.sag * self.size / GRID
        lifted = letters.transformed((0, 0, gap))
        return replace(concatenated([lifted, *layers]), bodies=letters.bodies + bodies)

    def _standing(self, letters: Mesh) -> Mesh:
        """Return the letters, open where they stand on the first layer."""
        floor = self.tiers[0].front
        if not self.is_uneven:
            return _front_half(letters, 0.0, floor)
        # Where letters of two depths are fused, their walls have corners that cannot be moved.
        box = _box(letters.bounds[0, :2] - self.size, letters.bounds[1] + self.size, floor)
        return _front_half(boolean([letters, box], OpType.Intersect), floor, floor)

    def _outlines(self, feet: list[Floats]) -> Iterator[Rings]:
        """Yield each layer's area in grid units, with round joins, and no slits or pinholes."""
        areas, reached = section(feet).decompose(), 0.0
        for tier in self.tiers:
            # It grows from the layer before, which has far fewer points than the letters have.
            reach = tier.reach / self.size * GRID + self.sag
            area = self._swollen(areas, reach - reached, tier)
            areas, reached = [area], reach
            rings = Rings.of([grown(area, -self.sag).to_polygons()])
            is_pinhole = (rings.areas < 0) & (rings.areas > -PINHOLE * GRID**2)
            yield rings.only_rings(~is_pinhole)

    def _swollen(self, areas: list[CrossSection], distance: float, tier: Tier) -> CrossSection:
        """Return what lies within a distance of the areas. A letter is grown once, and copied."""
        facets = max(tier.form.quality, math.ceil(math.pi * math.sqrt(distance / (2 * self.sag))))
        known: dict[bytes, CrossSection] = {}
        copies = []
        for area in areas:
            points = np.concatenate(area.to_polygons())
            origin = points[0]
            key = np.rint(points - origin).astype(np.int64).tobytes()
            if key not in known:
                swollen = area.translate(-origin).offset(distance, JoinType.Round, quality=facets)
                known[key] = swollen.simplify(self.sag / 8)
            copies.append(known[key].translate(origin))
        return union(copies)

    def _solid(self, outline: Rings, tier: Tier, letters: Mesh) -> Mesh:
        """Return a layer as a closed solid in its place."""
        (piece,) = build_pieces(outline, tier.form)
        vertices = np.frombuffer(piece.vertices, np.float32).reshape(-1, 3).astype(np.float64)
        ends = vertices[:, 2].min(), vertices[:, 2].max()
        vertices[:, :2] *= self.size
        vertices[:, 2] = np.interp(vertices[:, 2], ends, (tier.back, tier.front))
        low, high = vertices[:, :2].min(0), vertices[:, :2].max(0)
        roles = np.frombuffer(piece.roles, np.uint8)
        return Mesh.of_arrays(
            vertices,
            np.frombuffer(piece.normals, np.float32).reshape(-1, 3),
            (vertices[:, :2] - (low[0], high[1])) / ((high - low) * (1, -1)),
            np.frombuffer(piece.faces, np.uint32),
            roles=roles,
            material_ids=np.zeros(len(roles)),
            materials=[tier.material],
            bodies=int(np.frombuffer(piece.counts, np.int64)[-1]),
            em=letters.em,
            units=letters.units,
        )


@dataclass(frozen=True, eq=False)
class _Volumes(LazyVolumes):
    """The letters and each layer as solids of their own, for a printer's filaments."""

    shells: Sequence[Mesh]  # All but the last are open at the back.

    def build(self) -> list[Mesh]:
        return [*map(_closed_behind, self.shells[:-1]), self.shells[-1]]


def _floor(forms: Sequence[Form]) -> float:
    """Return how far behind z = 0 the first layer lies, in ems, so that it meets every letter."""
    if len(set(forms)) == 1:
        return forms[0].half_depth
    if forms[0].profile == "chisel":  # Its walls may be of any height.
        return 0.0
    # It is clear of the back's edge, so that only upright walls are cut.
    return 0.99 * max(min(form.half_depth - form.thickness for form in forms), 0.0)


def _check_proportion(width: float, depth: float, size: float) -> None:
    for name, length in (("width", width), ("depth", depth)):
        if not _LEAST <= length / size <= _MOST:
            raise OptionError(
                f"a layer's {name} of {length:g} is out of proportion to a size of {size:g}. "
                f"Give {size * _LEAST:g} to {size * _MOST:g}.",
                option="layers",
            )


def _layer_form(letters: Form, width: float, depth: float) -> Form:
    """Return a layer's cross-section in ems. Its edge is softened if that of the letters is."""
    most = _EDGE_SHARE * min(width, depth)
    bevel = most if letters.is_swollen else min(letters.width, most)
    shading = letters.quality, letters.flat_walls
    if letters.profile in ("chamfer", "chisel") and not letters.is_swollen:
        return Form(depth / 2, bevel, bevel, 1, "chamfer", *shading)
    return Form(depth / 2, bevel, bevel, 3, "round", *shading)


def _front_half(solid: Mesh, middle: float, floor: float) -> Mesh:
    """Return the faces that reach in front of z = `middle`, drawn down to z = `floor`."""
    is_behind = solid.vertices[:, 2] <= np.float32(middle)
    vertices = solid.vertices.copy()
    vertices[is_behind, 2] = floor
    shown = np.flatnonzero(~is_behind[solid.faces].all(1))
    return faces_of(replace(solid, vertices=vertices), shown, solid.bodies)


def _feet(shell: Mesh) -> list[Floats]:
    """Return the rings along which a shell is open underneath."""
    return _open_rings(shell, shell.bounds[0, 2])


def _open_rings(shell: Mesh, z: float) -> list[Floats]:
    """Return the rings along which a shell is open at this height, wound as its faces are."""
    lowered = shell.vertices - np.array((0, 0, z), np.float32)
    return Shell(lowered, shell.normals, shell.faces.astype(np.intp), shell.roles).feet()


def _level_edges(shell: Mesh, is_level: Bools) -> tuple[Ints, Ints]:
    """Return the (k, 2) edges that join two of the marked vertices, and the face of each."""
    edges = np.stack((shell.faces, np.roll(shell.faces, -1, 1)), 2).astype(np.intp)
    faces, sides = np.nonzero(is_level[edges].all(2))
    return edges[faces, sides], faces


def _cap(shell: Mesh, points: Singles, triangles: Ints, beside: Ints, role: Role) -> Mesh:
    """Return flat, anticlockwise triangles as a mesh. Each is like the shell's face `beside` it."""
    low, high = shell.bounds[:, :2]
    facing = 1 if role == Role.FRONT else -1
    return Mesh.of_arrays(
        points,
        np.broadcast_to((0, 0, facing), points.shape),
        (points[:, :2] - (low[0], high[1])) / ((high - low) * (1, -1)),
        triangles[:, ::facing],
        roles=np.full(len(triangles), role),
        clusters=shell.clusters[beside],
        material_ids=shell.material_ids[beside],
        materials=shell.materials,
        bodies=0,
    )


def _opened_for(feet: list[Floats], layer: Mesh) -> Mesh:
    """Return a layer whose flat top has holes for these feet. It has no top if they overhang."""
    sides = faces_of(layer, np.flatnonzero(layer.roles != Role.FRONT), layer.bodies)
    top = layer.bounds[1, 2]
    rings = Rings.of([[ring[::-1] for ring in (*_open_rings(sides, top), *feet)]])
    triangles, _ = triangulate(rings)
    points = np.insert(as_pairs(rings.points), 2, top, axis=1).astype(np.float32)
    first_face = np.zeros(len(triangles), np.intp)
    return concatenated([sides, _cap(sides, points, triangles, first_face, Role.FRONT)])


def _closed_behind(shell: Mesh) -> Mesh:
    """Return the shell with a flat back, of which each face is of its wall's material."""
    edges, faces = _level_edges(shell, shell.vertices[:, 2] == np.float32(shell.bounds[0, 2]))
    ends = edges.ravel()
    first, rank = distinct_rows(shell.vertices[ends])
    points = shell.vertices[ends[first]]
    triangles = delaunay(points[:, :2].astype(np.float64), rank.reshape(-1, 2))
    beside = faces.repeat(2)[first][triangles[:, 0]]
    return concatenated([shell, _cap(shell, points, triangles, beside, Role.BACK)])


def _box(corner: Floats, far_corner: Floats, floor: float) -> Mesh:
    """Return the box from a corner on the floor to the opposite one."""
    cube = Manifold.cube().to_mesh64()
    is_far = np.array(cube.vert_properties) > 0.5
    vertices = np.where(is_far, far_corner, (*corner, floor)).astype(np.float32)
    return flat_shaded(vertices, np.array(cube.tri_verts, np.intp), bodies=1)
