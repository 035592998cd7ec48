"""Plain records for what a mesh works out only when it is asked. All of them pickle."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from glyphcast.mesh.mesh import Mesh

Step = Callable[["Mesh"], "Mesh"]
"""A change to a mesh. It is a record that can be called, so that it pickles."""


class MeshRecipe(Protocol):
    """The data from which a mesh can be built."""

    def build(self) -> "Mesh": ...


@dataclass(frozen=True, eq=False, repr=False)
class Ready:
    """A mesh that is built already."""

    mesh: "Mesh"

    def build(self) -> "Mesh":
        return self.mesh


@dataclass(frozen=True, eq=False, repr=False)
class _Changed:
    source: MeshRecipe
    steps: tuple[Step, ...]

    def build(self) -> "Mesh":
        return _after(self.source.build(), self.steps)


class LazyVolumes(Sequence["Mesh"]):
    """Coloured volumes that are built when the first of them is read."""

    @abstractmethod
    def build(self) -> list["Mesh"]:
        """Return the volumes."""

    @cached_property
    def _meshes(self) -> list["Mesh"]:
        return self.build()

    def __len__(self) -> int:
        return len(self._meshes)

    def __getitem__(self, index: Any) -> Any:
        return self._meshes[index]


@dataclass(frozen=True, eq=False, repr=False)
class _ChangedVolumes(LazyVolumes):
    source: Sequence["Mesh"]
    steps: tuple[Step, ...]

    def build(self) -> list["Mesh"]:
        return [_after(volume, self.steps) for volume in self.source]


def changed(recipe: MeshRecipe | None, step: Step) -> MeshRecipe | None:
    """Return the recipe with one more step at its end."""
    if isinstance(recipe, _Changed):
        return _Changed(recipe.source, (*recipe.steps, step))
    return None if recipe is None else _Changed(recipe, (step,))


def changed_volumes(volumes: Sequence["Mesh"], step: Step) -> Sequence["Mesh"]:
    """Return the volumes, each with the step applied once it is read."""
    if isinstance(volumes, _ChangedVolumes):
        return _ChangedVolumes(volumes.source, (*volumes.steps, step))
    return () if volumes == () else _ChangedVolumes(volumes, (step,))


def _after(mesh: "Mesh", steps: Sequence[Step]) -> "Mesh":
    for step in steps:
        mesh = step(mesh)
    return mesh
