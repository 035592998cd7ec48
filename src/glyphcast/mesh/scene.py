"""Shared meshes and their placements."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, frozen
from glyphcast.io.formats import Format, save
from glyphcast.io.records import IDENTITY, Node
from glyphcast.mesh.booleans import as_mesh, united
from glyphcast.mesh.mesh import Mesh, as_transform, check_extent, in_notebook


class Scene:
    """Placement `i` is `meshes[mesh_ids[i]]` under `transforms[i]`. It grows only by `add`."""

    def __init__(self) -> None:
        self.meshes: list[Mesh] = []
        self.names: list[str] = []
        self.text = ""  # that its letters spell
        self._mesh_ids: list[int] = []
        self._clusters: list[int] = []
        self._transforms: list[Floats] = []
        self._numbers: dict[Mesh, int] = {}
        # The first placements may be a text's letters, which fuse better as outlines.
        self._letters = 0
        self._whole: Callable[[], Mesh] | None = None

    @classmethod
    def lettering(
        cls,
        meshes: list[Mesh],
        mesh_ids: Ints,
        transforms: Floats,
        clusters: Ints,
        names: list[str],
        whole: Callable[[], Mesh],
    ) -> "Scene":
        """A text's letters; `whole` makes the same text as one mesh."""
        scene = cls()
        scene.meshes, scene.names = meshes, names
        scene._numbers = {mesh: nth for nth, mesh in enumerate(meshes)}
        scene._mesh_ids, scene._clusters = mesh_ids.tolist(), clusters.tolist()
        scene._transforms = list(frozen(transforms))
        scene._letters, scene._whole = len(names), whole
        return scene

    @classmethod
    def of(cls, mesh: Mesh) -> "Scene":
        """One mesh, as a single letter."""
        zero = np.zeros(1, np.intp)
        return cls.lettering([mesh], zero, np.eye(4)[None], zero, ["text"], lambda: mesh)

    @property
    def mesh_ids(self) -> Ints:
        """(n,)"""
        return frozen(np.array(self._mesh_ids, np.intp))

    @property
    def transforms(self) -> Floats:
        """(n, 4, 4), for column vectors."""
        return frozen(np.array(self._transforms, np.float64).reshape(-1, 4, 4))

    @property
    def clusters(self) -> Ints:
        """(n,) Where in the text each letter's characters begin; -1 for what was added."""
        return frozen(np.array(self._clusters, np.intp))

    @property
    def bounds(self) -> Floats:
        """(2, 3) A box that holds everything: the least one, unless something is turned."""
        if not self.names:
            return np.zeros((2, 3))
        boxes = np.array([mesh.bounds for mesh in self.meshes])[self.mesh_ids]
        transforms = self.transforms
        terms = transforms[:, None, :3, :3] * boxes[:, :, None, :]
        low, high = terms.min(1).sum(2), terms.max(1).sum(2)
        return np.array([(low + transforms[:, :3, 3]).min(0), (high + transforms[:, :3, 3]).max(0)])

    def __len__(self) -> int:
        return len(self.names)

    def add(self, mesh: Any, transform: Any = None, name: str | None = None) -> "Scene":
        """Place a Mesh, or a Trimesh, by a 4x4 matrix or an (x, y, z) offset."""
        matrix = IDENTITY if transform is None else frozen(as_transform(transform))
        mesh = as_mesh(mesh)  # a Trimesh is copied, since it may change
        if mesh not in self._numbers:
            self._numbers[mesh] = len(self.meshes)
            self.meshes.append(mesh)
        self._mesh_ids.append(self._numbers[mesh])
        self._clusters.append(-1)
        self._transforms.append(matrix)
        self.names.append(f"mesh_{len(self)}" if name is None else str(name))
        return self

    def remade(self, meshes: list[Mesh], whole: Callable[[Mesh], Mesh]) -> "Scene":
        """A copy with a mesh for each placement. `whole` changes the fused text likewise."""
        scene, fused = Scene(), self._whole
        scene.meshes = list(dict.fromkeys(meshes))
        scene._numbers = {mesh: nth for nth, mesh in enumerate(scene.meshes)}
        scene._mesh_ids = [scene._numbers[mesh] for mesh in meshes]
        scene.text, scene.names, scene._clusters = (
            self.text,
            self.names.copy(),
            self._clusters.copy(),
        )
        scene._transforms, scene._letters = self._transforms.copy(), self._letters
        scene._whole = fused and (lambda: whole(fused()))
        return scene

    @property
    def units(self) -> str | None:
        return next((mesh.units for mesh in self.meshes if mesh.units), None)

    @property
    def lettered(self) -> Bools:
        """(n,) Which placements are the subject: the letters, or with none, everything."""
        letters: Bools = self.clusters >= 0
        return letters if letters.any() else ~letters

    def to_mesh(self) -> Mesh:
        """Everything as one mesh, in which whatever touches is fused."""
        added = list(zip(self._mesh_ids, self._transforms))[self._letters :]
        moved = [self.meshes[number].transformed(matrix) for number, matrix in added]
        return united([self._whole(), *moved] if self._whole else moved)

    def nodes(self) -> list[Node]:
        meshes = map(self.meshes.__getitem__, self._mesh_ids)
        return list(map(Node, self.names, meshes, self._transforms))

    def save(
        self, path: str | os.PathLike[str], units: str | None = None, force: bool = False
    ) -> list[str]:
        """Write .glb or .obj, which keep the placements apart, or any other format, fused.

        The paths that were written come back. `force` replaces an .mtl that someone else wrote.
        """
        traced = self._whole is not None and self._letters == len(self)
        written = save(
            path,
            units or self.units,
            solid=self._fused_for,
            nodes=self.nodes,
            drawing=(lambda colored: self.to_mesh().outline(colored)) if traced else None,
            force=force,
        )
        return list(map(str, written))

    def _fused_for(self, kind: Format) -> Mesh:
        """Return everything as one mesh. A text too long for the format is refused unbuilt."""
        if kind.prints and self._letters and self._letters == len(self):
            middles = self.transforms[:, :2, 3]
            check_extent(float(np.abs(middles).max()), max(mesh.em for mesh in self.meshes))
        return self.to_mesh().fit_for(kind)

    def _repr_html_(self) -> str | None:
        return in_notebook(self) if len(self) else None

    def __repr__(self) -> str:
        return f"<Scene of {len(self):,} placements of {len(self.meshes):,} meshes>"
