"""Letters or words as rigid bodies."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, ClassVar, NamedTuple

import numpy as np

from glyphcast.core import display
from glyphcast.core.arrays import Floats, Ints, distinct
from glyphcast.core.entrance import entrance
from glyphcast.core.errors import GlyphcastError, MeshError, OptionError, TextError
from glyphcast.core.files import Destination, FilePath
from glyphcast.core.kinds import Choice, Number
from glyphcast.core.options import Options, option, reused
from glyphcast.core.threads import reported
from glyphcast.extrusion.artwork import Artwork
from glyphcast.extrusion.curves.options import CurveOptions
from glyphcast.extrusion.extrude import letters
from glyphcast.extrusion.options import SolidOptions
from glyphcast.geometry.turns import is_sheared
from glyphcast.io.formats import COMPACT, format_of, save_nodes
from glyphcast.io.records import Collider, Node, Physique
from glyphcast.mesh.booleans import as_mesh, concatenated
from glyphcast.mesh.finish import MaterialOptions
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene
from glyphcast.rendering.motion.colliders import COLLIDER, box, bulk_of
from glyphcast.text.engine import TextOptions
from glyphcast.text.layout import Layout
from glyphcast.text.spans import Span

_SHEET_MARGIN = 0.002  # of its size, by which the solid round an open mesh is larger than it


@dataclass(frozen=True, eq=False, repr=False)
class BodyOptions(Options):
    """The options of rigid bodies."""

    collider: str = reused(COLLIDER)
    body: str = option(Choice("letter", "word"), "What moves as one.", "letter")
    mass: float = option(Number(1e-9, 1e9), "Kilograms in all, shared by volume.", 1.0)


class _Body(NamedTuple):
    """One body, before its density is known. All but `frame` is in the body's own coordinates."""

    mesh: Mesh
    frame: Floats
    colliders: list[Collider]
    moments: Floats


class Bodies(display.Viewable):
    """Rigid bodies for a physics engine, which `gc.colliders` makes.

    Each of `nodes` has a name, a mesh, a transform and a `physique`. `owners` has, for each
    placement of the scene, the number of its node.

    >>> bodies = gc.colliders("BOOM", collider="pieces", mass=2)
    >>> mass, center, inertia, colliders = bodies.nodes[0].physique
    """

    SUFFIXES: ClassVar[tuple[str, ...]] = (".glb", ".xml")

    def __init__(
        self,
        scene: Scene,
        options: BodyOptions,
        has_scenery: bool = False,
        layouts: Sequence[Layout] = (),
        owners: Ints | None = None,
        compact: bool = False,
    ) -> None:
        """With `has_scenery`, whatever was added to the letters is only there to be landed on.

        `owners` takes the place of the option `body`.
        """
        self._scene, self._compact = scene, compact
        self.layouts = layouts
        self.owners = _owners(scene, options.body == "word") if owners is None else owners

        by_owner = self.owners.argsort(kind="stable")
        groups = np.split(by_owner, np.diff(self.owners[by_owner]).nonzero()[0] + 1)
        mesh_ids, transforms, is_letter = scene.mesh_ids, scene.transforms, scene.lettered
        bodies = []
        for group in reported("Making colliders", groups):
            meshes = [scene.meshes[number] for number in mesh_ids[group]]
            if has_scenery and not is_letter[group[0]]:
                bodies.append(_scenery(meshes[0], transforms[group]))
            else:
                bodies.append(_body(meshes, transforms[group], options.collider))

        density = options.mass / sum(body.moments[3, 3] for body in bodies)
        self.nodes: list[Node] = []
        for group, body in zip(groups, bodies):
            name = _joint_name([scene.names[placement] for placement in group])
            physique = _physique(body, density)
            self.nodes.append(Node(name, body.mesh, body.frame, physique=physique))

    def scene(self) -> Scene:
        """Return the letters, as they stand before anything moves them."""
        return self._scene

    def save(
        self,
        path: FilePath,
        units: str | None = None,
        force: bool = False,
        *,
        compact: bool = False,
    ) -> list[Path]:
        """Write .glb, with the OMI physics extensions, or MuJoCo's .xml. Return the paths."""
        destination, _ = format_of(Destination.of(path, force), self.SUFFIXES)
        units = units or self._scene.units
        return save_nodes(destination, self.nodes, units, compact=compact or self._compact)

    def summary(self, suffix: str = "") -> str:
        """Return the facts that a command prints, such as "4 bodies, 9 colliders"."""
        parts = sum(len(node.physique.colliders) for node in self.nodes if node.physique)
        bodies = "1 body" if len(self) == 1 else f"{len(self):,} bodies"
        return f"{bodies}, 1 collider" if parts == 1 else f"{bodies}, {parts:,} colliders"

    def __len__(self) -> int:
        return len(self.nodes)

    def _viewed(self) -> Scene:
        return self._scene

    def __repr__(self) -> str:
        return f"<Bodies: {self.summary()}>"


@entrance(omit=["back_face"])
def colliders(
    text: Artwork | Scene,
    *,
    compact: Annotated[bool, COMPACT] = False,
    bodies: BodyOptions,
    lettering: TextOptions,
    solid: SolidOptions,
    curves: CurveOptions,
    finish: MaterialOptions,
) -> Bodies:
    """Make rigid bodies for a physics engine, with their colliders, mass and inertia.

    There is a body for each letter or word of a text, or for each placement of a Scene.

    examples:
      glyphcast colliders "BOOM" --collider pieces --size 100 --units mm --mass 2 -o boom.glb
      glyphcast colliders "two words" --body word -o words.xml
    """
    layouts = []
    if isinstance(text, Scene):
        for name in (*lettering.given, *solid.given, *curves.given, *finish.given):
            raise OptionError(f"{name} cannot change a ready Scene. Leave it out.", option=name)
        scene = text
        if any(mesh.is_open for mesh in scene.meshes):
            raise MeshError("an open mesh has no mass. Give it a depth and its back face.")
    else:
        keywords = solid.keywords | curves.keywords | finish.keywords
        if isinstance(text, str | Span | list | tuple | Layout):
            layouts.append(lettering.lay_out(text))
            scene = letters(layouts[0], **keywords)
        else:
            scene = letters(text, **lettering.keywords, **keywords)
    if not len(scene):
        raise TextError("the text draws nothing, so it has no colliders. Give other text.")
    return Bodies(scene, bodies, layouts=layouts, compact=compact)


def _owners(scene: Scene, by_word: bool) -> Ints:
    """Return the number of each placement's body.

    A letter's marks go with it. Each mesh that was added to the scene is a body by itself.
    """
    clusters = scene.clusters
    keys = clusters
    if by_word:
        word_starts = [word.start() for word in re.finditer(r"\S+", scene.text)]
        keys = np.searchsorted(word_starts, clusters, "right")
    own_keys = 2**40 + np.arange(len(keys))
    return distinct(np.where(clusters < 0, own_keys, keys))[1]


def _joint_name(names: list[str]) -> str:
    """Return the first placement's name, followed by the characters that the others name."""
    characters = [name.partition("_")[2] for name in names[1:]]
    return names[0] + "".join(characters)


def _physique(body: _Body, density: float) -> Physique:
    """Return the body's mass, its centre of mass, and its inertia about that centre."""
    volume = body.moments[3, 3]
    mass = density * volume
    center = body.moments[:3, 3] / volume
    spread = density * body.moments[:3, :3] - mass * np.outer(center, center)
    inertia = np.trace(spread) * np.eye(3) - spread
    return Physique(float(mass), center, inertia, body.colliders)


def _scenery(mesh: Mesh, transforms: Floats) -> _Body:
    """Return a body to land on, whose holes stay open. A box stands in for an open mesh."""
    try:
        return _body([mesh], transforms, "pieces")
    except GlyphcastError:
        margin = _SHEET_MARGIN * (np.ptp(mesh.bounds, axis=0).max() or 1e-3)
        block = box(mesh.bounds + np.array([[-margin], [margin]]))
        return _body([as_mesh(block)], transforms, "hull")


def _body(meshes: list[Mesh], transforms: Floats, collider: str) -> _Body:
    """Return the body that these placements make together."""
    if len(meshes) == 1 and _is_rigid(transforms[0]):
        bulk = bulk_of(meshes[0], collider)
        return _Body(meshes[0], transforms[0], bulk.colliders, bulk.moments)

    frame = np.eye(4)
    frame[:3, 3] = transforms[:, :3, 3].mean(0)
    inner_transforms = transforms.copy()
    inner_transforms[:, :3, 3] -= frame[:3, 3]
    parts, moments = [], np.zeros((4, 4))
    for mesh, inner in zip(meshes, inner_transforms):
        bulk = bulk_of(mesh, collider)
        moments += abs(np.linalg.det(inner)) * inner @ bulk.moments @ inner.T
        for part in bulk.colliders:
            parts.append(part._replace(vertices=part.vertices @ inner[:3, :3].T + inner[:3, 3]))
    whole = concatenated([mesh.transformed(inner) for mesh, inner in zip(meshes, inner_transforms)])
    if collider == "box":
        parts = [box(whole.bounds)]
    return _Body(whole, frame, parts, moments)


def _is_rigid(transform: Floats) -> bool:
    """Return whether a (4, 4) matrix only turns and moves."""
    keeps_lengths = np.allclose(np.linalg.norm(transform[:3, :3], axis=0), 1)
    return bool(keeps_lengths and not is_sheared(transform) and np.linalg.det(transform) > 0)
