"""Shared meshes and their placements."""

from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from glyphcast.core import display
from glyphcast.core.arrays import Bools, Floats, Ints, frozen
from glyphcast.core.files import Destination, FilePath
from glyphcast.io.formats import FORMATS, format_of, save_nodes
from glyphcast.io.records import IDENTITY, Node
from glyphcast.mesh.deferred import MeshRecipe, Ready, Step, changed
from glyphcast.mesh.mesh import Mesh, as_transform, check_extent, facts


class Scene(display.Viewable):
    """Placement `i` is `meshes[mesh_ids[i]]` under `transforms[i]`. It grows only by `add`.

    >>> scene = gc.letters("Hello", size=20)
    >>> scene.add(gc.extrude("!", size=20), (52, 0, 0)).save("letters.glb")
    """

    SUFFIXES: ClassVar[tuple[str, ...]] = Mesh.SUFFIXES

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
        self._whole: MeshRecipe | None = None

    @classmethod
    def lettering(
        cls,
        meshes: list[Mesh],
        mesh_ids: Ints,
        transforms: Floats,
        clusters: Ints,
        names: list[str],
        whole: MeshRecipe,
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
        return cls.lettering([mesh], zero, np.eye(4)[None], zero, ["text"], Ready(mesh))

    @property
    def mesh_ids(self) -> Ints:
        """The index into `meshes` of each placement, as (n,)."""
        return frozen(np.array(self._mesh_ids, np.intp))

    @property
    def transforms(self) -> Floats:
        """The matrix of each placement, as (n, 4, 4), for column vectors."""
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

    def add(
        self, mesh: Any, transform: ArrayLike | None = None, name: str | None = None
    ) -> "Scene":
        """Place a Mesh, a piece, a Scene or a Trimesh, by a 4x4 matrix or an (x, y, z) offset."""
        from glyphcast.mesh.booleans import as_mesh

        matrix = IDENTITY if transform is None else frozen(as_transform(transform))
        if isinstance(mesh, Scene):
            for node in mesh.nodes():
                own_name = node.name if name is None else f"{name}_{node.name}"
                self.add(node.surface, matrix @ node.transform, own_name)
            return self
        name = f"mesh_{len(self)}" if name is None else str(name)
        self.place(as_mesh(mesh), matrix, name, -1)  # a Trimesh is copied, since it may change
        return self

    def place(self, mesh: Mesh, matrix: Floats, name: str, cluster: int) -> None:
        """Add one placement with its cluster. Unlike `add`, this checks nothing."""
        if mesh not in self._numbers:
            self._numbers[mesh] = len(self.meshes)
            self.meshes.append(mesh)
        self._mesh_ids.append(self._numbers[mesh])
        self._clusters.append(cluster)
        self._transforms.append(matrix)
        self.names.append(name)

    def remade(self, meshes: list[Mesh], whole: Step) -> "Scene":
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
        scene._whole = changed(fused, whole)
        return scene

    @property
    def units(self) -> str | None:
        """The unit of its lengths, if one of its meshes has one."""
        return next((mesh.units for mesh in self.meshes if mesh.units), None)

    @property
    def lettered(self) -> Bools:
        """(n,) Which placements are the subject: the letters, or with none, everything."""
        letters: Bools = self.clusters >= 0
        return letters if letters.any() else ~letters

    def fused_letters(self) -> Mesh | None:
        """Return the text as one mesh, without what was added, or None if there is no text."""
        return self._whole.build() if self._whole else None

    def to_mesh(self) -> Mesh:
        """Everything as one mesh, in which whatever touches is fused."""
        from glyphcast.mesh.volumes import united

        added = list(zip(self._mesh_ids, self._transforms))[self._letters :]
        moved = [self.meshes[number].transformed(matrix) for number, matrix in added]
        return united([self._whole.build(), *moved] if self._whole else moved)

    def nodes(self) -> list[Node]:
        meshes = map(self.meshes.__getitem__, self._mesh_ids)
        return list(map(Node, self.names, meshes, self._transforms))

    def save(
        self,
        path: FilePath,
        units: str | None = None,
        force: bool = False,
        slicer: str = "prusa",
        *,
        compact: bool = False,
    ) -> list[Path]:
        """Write .glb or .obj, which keep the placements apart, or any other format, fused.

        The paths that were written come back. `force` replaces an .mtl that someone else wrote.
        `compact` makes a GLB as small as three.js and model-viewer can load.
        """
        destination, kind = format_of(Destination.of(path, force), self.SUFFIXES)
        if kind.takes == "nodes":
            return save_nodes(destination, self.nodes(), units or self.units, compact=compact)
        if kind.prints and self._letters and self._letters == len(self):
            # A text that is too long for the format is refused before it is built.
            middles = self.transforms[:, :2, 3]
            check_extent(float(np.abs(middles).max()), max(mesh.em for mesh in self.meshes))
        return self.to_mesh().save(destination, units or self.units, slicer=slicer)

    def summary(self, suffix: str = ".glb") -> str:
        """Return the facts that a command prints, once it is saved with this suffix."""
        if FORMATS[suffix.lower()].takes != "nodes":
            return self.to_mesh().summary(suffix)
        meshes = [self.meshes[number] for number in self._mesh_ids]
        triangles = sum(len(mesh.faces) for mesh in meshes)
        return facts(self.bounds, self.units or "", triangles, sum(mesh.bodies for mesh in meshes))

    def notes(self, suffix: str) -> list[str]:
        """Return a warning for each thing that a file with this suffix loses."""
        return [] if FORMATS[suffix.lower()].takes == "nodes" else self.to_mesh().notes(suffix)

    def _viewed(self) -> "Scene | None":
        return self if len(self) else None

    def __repr__(self) -> str:
        return f"<Scene of {len(self):,} placements of {len(self.meshes):,} meshes>"
