"""Layers of shapes as one solid, with a volume for each colour."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.color import Color, ColorLike
from glyphcast.core.errors import OptionError, ShapeError
from glyphcast.core.kinds import LENGTH, SIGNED_LENGTH
from glyphcast.core.material import Material, Role
from glyphcast.core.picture_color import is_picture
from glyphcast.extrusion.extrude import extrude
from glyphcast.extrusion.options import Bevel
from glyphcast.extrusion.prisms import Area, Prisms, Skin, joined
from glyphcast.extrusion.shells import Shell, relief, upper_half
from glyphcast.geometry.arrangement import noded
from glyphcast.geometry.region import section
from glyphcast.io.surface import distinct_rows
from glyphcast.mesh.deferred import LazyVolumes
from glyphcast.mesh.mesh import Mesh
from glyphcast.shape.shape import Content, Shape, deferred


@dataclass(frozen=True)
class Layer:
    """One layer of a `stack`, for when a shape, a thickness and a colour do not say enough.

    >>> plate, name = gc.Shape.rectangle(60, 20), gc.outline("Ada", size=14, anchor="center")
    >>> gc.stack((plate, 3, "navy"), gc.Layer(name, 1, "gold", bevel=0.3))
    >>> gc.stack((plate, 3, "navy"), gc.Layer(name, 1, cut=True))
    """

    shape: Shape
    thickness: float
    color: ColorLike | None = None
    """None keeps the shape's own colours. That of a cut is only on its surface."""
    _: KW_ONLY
    z: float | None = None
    """Its underside. By default it lies on the layer before, or as a cut is sunk into it."""
    cut: bool = False
    """Whether it is taken away from the layers before it."""
    bevel: Bevel | float | None = None
    """For its upper edge, or for the bottom of a cut."""
    relief: Any = None
    """A `Picture` to stretch over it. The layer is thickest where the picture is lightest."""
    name: str | None = None
    """That of its material, by default its colour's."""


class _Slab(NamedTuple):
    """What a layer has in one colour."""

    polygons: Sequence[Floats]
    low: float
    high: float
    material: Material
    cut: bool
    shell: Shell | None  # what takes the place of its prism


def stack(*layers: Layer | tuple[Any, ...], flat_walls: bool = False) -> Mesh:
    """Return layers of shapes as one solid, from z = 0 upward, each on the one before.

    A layer is `(shape, thickness, color)` or a `Layer`. A colour of None keeps the shape's own.
    Each colour is a volume, which gets a filament in a 3MF. Where layers overlap, the later wins.

    >>> name = gc.outline("Olivia", size=18)
    >>> gc.stack((name.offset(3).filled(), 3, "navy"), (name, 0.8, "white")).save("tag.3mf")
    """
    placed, top = [], 0.0
    for layer in map(_checked, layers):
        low = top - layer.thickness * layer.cut if layer.z is None else layer.z
        if layer.shape:
            placed.append(replace(layer, z=low))
        if not layer.cut:
            top = low + layer.thickness
    if all(layer.cut for layer in placed):
        raise ShapeError("there is nothing to stack. Give a layer whose shape is not empty.")
    slabs = [slab for layer in placed for slab in _slabs(layer, flat_walls)]
    mesh = _spliced(slabs, flat_walls)
    if mesh is None:
        mesh = _by_booleans(slabs, flat_walls)
    # Bevelled colours stand a hair's breadth apart, which a file with no colours does not need.
    is_parted = any(layer.bevel and len(layer.shape.colors) > 1 for layer in placed)
    has_steps = any(is_picture(layer.shape.colors) for layer in placed)
    return replace(
        mesh,
        em=min(layer.shape.em for layer in placed),
        units=next((layer.shape.units for layer in placed if layer.shape.units), None),
        shape=deferred(_TopView(tuple(placed))),
        one_piece=_Unpainted(tuple(placed), flat_walls) if is_parted or has_steps else None,
    )


@dataclass(frozen=True)
class _TopView:
    """The recipe for what a stack shows from above."""

    layers: tuple[Layer, ...]

    def content(self) -> Content:
        view = Shape()
        bottom = min(layer.z or 0 for layer in self.layers if not layer.cut)
        for nth, layer in enumerate(self.layers):
            if not layer.cut:
                view += layer.shape
            elif (layer.z or 0) <= bottom:  # What stands higher than the cut still shows.
                higher = _top_of(layer) + 1e-6 * layer.thickness
                roofs = (e for e in self.layers[:nth] if not e.cut and _top_of(e) > higher)
                view -= layer.shape - Shape.union(roof.shape for roof in roofs)
        return view._content


@dataclass(frozen=True)
class _Unpainted:
    """The recipe for a stack with no colours, in which steps show those of a picture."""

    layers: tuple[Layer, ...]
    flat_walls: bool

    def build(self) -> Mesh:
        plain = []
        for nth, layer in enumerate(self.layers):
            plain.append(replace(layer, shape=layer.shape.painted(None)))
            if is_picture(layer.shape.colors):
                plain += _steps(layer, self.layers[:nth], self.layers[nth + 1 :])
        return stack(*plain, flat_walls=self.flat_walls)


def _steps(layer: Layer, earlier: Sequence[Layer], later: Sequence[Layer]) -> Iterator[Layer]:
    """Yield the layers that cut a picture's steps into a layer, or that leave them in a cut."""
    from glyphcast.shape import steps

    low = layer.z or 0.0
    top = low + layer.thickness
    step = steps.step_height(layer.shape.em, layer.thickness)
    if layer.cut:  # A step stands only where there is a floor.
        floors = (other for other in earlier if not other.cut and (other.z or 0) < low)
        floor = Shape.union(other.shape for other in floors)
        for level, area in steps.sunken(layer.shape):
            yield Layer(area & floor, level * step, z=low, name=layer.name)
    else:  # Under another layer, a step would be a closed hollow.
        covers = (other for other in later if not other.cut and _top_of(other) >= top)
        covered = Shape.union(other.shape for other in covers)
        for level, area in steps.sunken(layer.shape):
            yield Layer(area - covered, (level + 1) * step, z=top - level * step, cut=True)


def _top_of(layer: Layer) -> float:
    return (layer.z or 0) + layer.thickness


def _checked(layer: Any) -> Layer:
    if isinstance(layer, tuple | list) and len(layer) in (2, 3):
        layer = Layer(*layer)
    if not (isinstance(layer, Layer) and isinstance(layer.shape, Shape)):
        raise OptionError("a layer is (shape, thickness, color), or a Layer. Give a Shape first.")
    if layer.bevel and layer.relief is not None:
        raise OptionError("a relief has no edge to bevel. Give one of them.", option="bevel")
    return replace(
        layer,
        shape=layer.shape if layer.color is None else layer.shape.painted(layer.color),
        thickness=LENGTH.checked("thickness", layer.thickness),
        color=None,
        z=None if layer.z is None else SIGNED_LENGTH.checked("z", layer.z),
    )


def _slabs(layer: Layer, flat_walls: bool) -> list[_Slab]:
    """Return the slabs of a layer that has its `z`, and whose shape has its colours."""
    shape, low = layer.shape, layer.z or 0.0
    low, high = float(np.float32(low)), float(np.float32(low + layer.thickness))
    if low == high:
        message = f"a thickness of {layer.thickness:g} is too small at z = {low:g}. Give more."
        raise OptionError(message, option="thickness")

    def slab(polygons: Sequence[Floats], color: Color | None, shell: Shell | None) -> _Slab:
        material = Material(layer.name or (color.hex[1:] if color else "text"), color)
        return _Slab(polygons, low, high, material, layer.cut, shell)

    if layer.relief is not None:
        shell = relief(shape, layer.relief.pixels, high - low)
        return [slab(shell.feet(), shape.colors[0], shell)]
    if not layer.bevel:
        areas = [part.polygons for part in shape.by_color()]
        abutting = noded(areas) if len(areas) > 1 else areas
        return [slab(area, color, None) for area, color in zip(abutting, shape.colors)]
    mesh = extrude(shape, depth=2 * (high - low), bevel=layer.bevel, flat_walls=flat_walls)
    half = upper_half(mesh)
    shows = half.vertices[half.faces, 2].max(1) > 0
    shells = [half.only(shows & (mesh.material_ids == n)) for n in range(len(mesh.materials))]
    return [
        slab(shell.feet(), material.color, shell)
        for shell, material in zip(shells, mesh.materials)
        if len(shell.faces)
    ]


@dataclass(frozen=True, eq=False, repr=False)
class _Volumes(LazyVolumes):
    """A stack's solid for each colour. Most stacks are never asked for them."""

    prisms: Prisms
    slabs: Sequence[_Slab]

    def skin(self, paints: Sequence[int] | None = None) -> Skin:
        """Return the surface of these slabs, or of all, with shells in place of their prisms."""
        skin = self.prisms.skin(paints)
        sheets = []
        for paint, slab in enumerate(self.slabs):
            if slab.shell is None or not (is_own := skin.paints == paint).any():
                continue
            shell = slab.shell.placed(
                slab.high if slab.cut else slab.low, self.prisms.step, slab.cut
            )
            sheets.append(Skin(*shell, np.full(len(shell.faces), paint), 0))
            skin = skin.only(~is_own | (skin.roles == Role.BACK))
        return joined([skin, *sheets], skin.bodies) if sheets else skin

    def mesh(self, skin: Skin, color: Material | None = None, **more: Any) -> Mesh:
        """Return a skin as a mesh, in its slabs' materials or all in one."""
        own = [color or slab.material for slab in self.slabs]
        shown = np.bincount(skin.paints, minlength=len(own)) > 0
        materials = list(dict.fromkeys(m for m, is_shown in zip(own, shown) if is_shown))
        numbers = np.array([materials.index(m) if m in materials else 0 for m in own], np.int32)
        (left, bottom), (right, top) = self.prisms.bounds
        uvs = np.empty((len(skin.vertices), 2), np.float32)
        uvs[:, 0] = (skin.vertices[:, 0] - left) / (right - left)
        uvs[:, 1] = (skin.vertices[:, 1] - top) / (bottom - top)
        return Mesh.of_arrays(
            skin.vertices,
            skin.normals,
            uvs,
            skin.faces,
            roles=skin.roles,
            material_ids=numbers[skin.paints],
            materials=tuple(materials),
            bodies=skin.bodies,
            **more,
        )

    def build(self) -> list[Mesh]:
        by_color: dict[Color | None, list[int]] = {}
        for paint in self.prisms.used_paints():
            by_color.setdefault(self.slabs[paint].material.color, []).append(paint)
        return [
            self.mesh(self.skin(paints), self.slabs[paints[0]].material)
            for paints in by_color.values()
        ]


def _spliced(slabs: Sequence[_Slab], flat_walls: bool) -> Mesh | None:
    """Return the slabs as a mesh, or None if a shell touches anything but the layer under it."""
    if _cuts_a_shell(slabs):
        return None
    levels = sorted({z for slab in slabs for z in (slab.low, slab.high)})
    areas = [
        Area(range(levels.index(slab.low), levels.index(slab.high)), paint, slab.polygons)
        for paint, slab in enumerate(slabs)
    ]
    colors = [slab.material.color for slab in slabs]
    filaments = [None if slab.cut else colors.index(color) for slab, color in zip(slabs, colors)]
    tints = [slab.cut and bool(slab.material.color or slab.shell) for slab in slabs]
    has_shells = any(slab.shell for slab in slabs)
    prisms = Prisms.of(areas, levels, filaments, tints, flat_walls, fine=has_shells)
    if not prisms.used_paints():
        raise ShapeError("the cuts leave nothing of the layers. Make them smaller.")
    volumes = _Volumes(prisms, slabs)
    skin = volumes.skin()
    if has_shells and not _is_closed(skin):
        return None
    return volumes.mesh(skin, volumes=volumes)


def _cuts_a_shell(slabs: Sequence[_Slab]) -> bool:
    """Return whether a cut reaches into a bevelled layer or a relief that came before it."""
    for nth, cut in enumerate(slabs):
        for slab in slabs[:nth] if cut.cut else ():
            is_level = cut.low < slab.high and slab.low < cut.high
            if slab.shell is None or slab.cut or not is_level:
                continue
            if not (section(cut.polygons) ^ section(slab.polygons)).is_empty():
                return True
    return False


def _is_closed(skin: Skin) -> bool:
    """Return whether each edge is run once in each direction."""
    first, rank = distinct_rows(skin.vertices)
    tails, heads = rank[skin.faces].ravel(), rank[skin.faces[:, (1, 2, 0)]].ravel()
    forward, backward = np.sort(tails * len(first) + heads), np.sort(heads * len(first) + tails)
    return bool((forward == backward).all() and np.diff(forward).all())


def _by_booleans(slabs: Sequence[_Slab], flat_walls: bool) -> Mesh:
    """Return the slabs as a mesh, by making a solid of each and joining those."""
    whole = None
    for slab in slabs:
        solid = _spliced([slab._replace(cut=False)], flat_walls)
        if solid is None:
            raise ShapeError("a layer is too fine for its size. Leave out its bevel or relief.")
        if slab.cut and whole is not None:
            upside_down = np.diag([1.0, 1, -1, 1])
            upside_down[2, 3] = slab.low + slab.high
            whole -= solid.transformed(upside_down)
        elif not slab.cut:
            whole = solid if whole is None else whole + solid
    assert whole is not None
    return whole
