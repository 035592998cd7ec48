"""Solids that show one shape from the left and another from the right, on a base.

The work is done with one shape along X and the other along Y, and the whole is then turned by 45
degrees. Nothing is rounded to float32 before that turn, which would flatten thin triangles.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from manifold3d import Manifold, Mesh64, OpType

from glyphcast.core.color import ColorLike
from glyphcast.core.errors import MeshError, ShapeError
from glyphcast.core.kinds import LENGTH
from glyphcast.core.material import Material, Role
from glyphcast.core.options import COLOR
from glyphcast.mesh.booleans import as_manifold, body_count
from glyphcast.mesh.deferred import LazyVolumes
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.slivers import rounded
from glyphcast.shape.shape import Shape

_OVERRUN = 1.0  # how far each prism runs past the sides of the other
_SHARP = 25  # degrees. Gentler edges are shaded smooth.


def crossed(
    pairs: Sequence[tuple[Shape, Shape]],
    thickness: float = 3,
    margin: float = 2,
    color: ColorLike = "white",
    base_color: ColorLike = "navy",
) -> Mesh:
    """Return one solid that shows one shape of each pair from the left, and one from the right.

    They are seen looking along (1, 1, 0) and (-1, 1, 0). The shapes stand on y = 0, which becomes
    the top of a base that lies on z = 0. Their feet must reach a little below that line.

    Each shape is extruded through its partner, and what lies in both is kept. That can leave
    crumbs in the air, which are dropped. If the two are as tall as each other and all of each is
    joined to its foot, the part that stands casts both shadows whole: this is the mountain
    climbing theorem. The base is convex, and reaches `margin` beyond the shapes.

    >>> yes, no = (gc.standing_letters(gc.layout(word), 20) for word in ("HI", "NO"))
    >>> gc.crossed(list(zip(yes, no))).save("hi-no.stl")
    """
    thickness, margin = LENGTH.checked("thickness", thickness), LENGTH.checked("margin", margin)
    standing = [part for pair in pairs for part in _standing_parts(*pair)]
    if not standing:
        raise ShapeError("nothing stands on the base. Give pairs of shapes that reach below y = 0.")
    outline = Shape([_footprint(a, b) for a, b in pairs]).hull().offset(margin)
    middle = outline.bounds.mean(0)

    def placed(solid: Manifold, z: float) -> Manifold:
        return solid.translate((-middle[0], -middle[1], z)).rotate((0, 0, -45))

    base = placed(_with_face_ids(outline._section.extrude(thickness)), 0)
    letters = placed(Manifold.batch_boolean(standing, OpType.Add), thickness)
    if letters.bounding_box()[2] <= 0:  # Their feet would come out under the base.
        letters = letters.trim_by_plane((0, 0, 1), thickness / 2)
    materials = (
        Material("base", COLOR.checked("base_color", base_color)),
        Material("text", COLOR.checked("color", color)),
    )
    whole = _as_mesh(base + letters, materials[0])
    is_text = whole.vertices[whole.faces, 2].max(1) > np.float32(thickness * 1.0001)
    whole = whole.with_materials(
        is_text.astype(np.intp), lambda face: materials[int(is_text[face])]
    )
    return replace(whole, volumes=_Volumes(whole, thickness, materials))


def _footprint(shape: Shape, partner: Shape) -> list[tuple[float, float]]:
    (left, right), (near, far) = shape.bounds[:, 0], partner.bounds[:, 0]
    return [(left, near), (right, near), (right, far), (left, far)]


def _standing_parts(shape: Shape, partner: Shape) -> list[Manifold]:
    """Return the parts that have feet, of `shape` along X crossed with `partner` along Y."""
    (left, right), (near, far) = shape.bounds[:, 0], partner.bounds[:, 0]
    front = _prism(shape, -far, -near).rotate((90, 0, 0))  # The turn takes +Z to -Y.
    side = _prism(partner, left, right).rotate((90, 0, 90))
    return [part for part in (front ^ side).decompose() if part.bounding_box()[2] < 0]


def _prism(shape: Shape, low: float, high: float) -> Manifold:
    solid = shape._section.extrude(high - low + 2 * _OVERRUN)
    return solid.translate((0, 0, low - _OVERRUN))


def _with_face_ids(solid: Manifold) -> Manifold:
    """Return the solid with its faces numbered, which `rounded` needs of one operand."""
    surface = solid.to_mesh64()
    vertices, faces = np.array(surface.vert_properties), np.array(surface.tri_verts)
    return Manifold(Mesh64(vertices, faces, face_id=np.arange(len(faces), dtype=np.uint64)))


def _as_mesh(solid: Manifold, material: Material) -> Mesh:
    sound = rounded(solid.calculate_normals(_SHARP))
    if sound is None:
        raise MeshError("two letters meet only along an edge. Change the size a little.")
    table, faces, _ = sound
    vertices, normals = table[:, :3].copy(), table[:, 3:6]
    lengths = np.linalg.norm(normals, axis=1, keepdims=True)
    return Mesh.of_arrays(
        vertices,
        np.where(lengths > 0, normals / np.maximum(lengths, 1e-20), (0, 0, 1)),
        np.zeros((len(vertices), 2), np.float32),
        faces,
        roles=np.full(len(faces), Role.WALL),
        material_ids=np.zeros(len(faces)),
        materials=(material,),
        bodies=body_count(vertices, faces),
    )


@dataclass(frozen=True, eq=False, repr=False)
class _Volumes(LazyVolumes):
    """The base and the letters as a solid each. Only a file with filaments asks for them."""

    whole: Mesh
    thickness: float
    materials: tuple[Material, Material]

    def build(self) -> list[Mesh]:
        level = float(np.float32(self.thickness))
        letters, base = as_manifold(self.whole).split_by_plane((0, 0, 1), level)
        return list(map(_as_mesh, (base, letters), self.materials))
