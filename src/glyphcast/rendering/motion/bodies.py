"""Letters or words as rigid bodies."""

import os
import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats, Ints, distinct
from glyphcast.core.errors import GlyphcastError, TextError
from glyphcast.core.kinds import Choice, Number
from glyphcast.core.options import Options, all_declared, option, refuse_unknown, reused
from glyphcast.core.threads import reported
from glyphcast.extrusion import extrude
from glyphcast.geometry.turns import is_sheared
from glyphcast.io.formats import format_of, save
from glyphcast.io.records import Node, Physique
from glyphcast.mesh.booleans import as_mesh, concatenated
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene
from glyphcast.rendering.motion.colliders import COLLIDER, box, bulk_of


@dataclass(frozen=True, eq=False, repr=False)
class BodyOptions(Options):
    collider: str = reused(COLLIDER)
    body: str = option(Choice("letter", "word"), "What moves as one.", "letter")
    mass: float = option(Number(1e-9, 1e9), "Kilograms in all, shared by volume.", 1.0)


FORMS = (".glb", "bodies")
STAGES = (BodyOptions, *extrude.STAGES)
OPTIONS = all_declared(STAGES)


def colliders(text: Any, **options: Any) -> "Bodies":
    """A body for each letter or word of a text, or for each placement of a Scene."""
    refuse_unknown(options, all_declared((BodyOptions,)) if isinstance(text, Scene) else OPTIONS)
    how = BodyOptions.among(options)
    if not isinstance(text, Scene):
        text = extrude.letters(text, **{k: v for k, v in options.items() if k in extrude.OPTIONS})
    if not len(text):
        raise TextError("the text draws nothing, so it has no colliders. Give other text.")
    return Bodies(text, how)


class Bodies:
    """Each of `nodes` has a name, mesh, transform and `physique`. `owners` has each placement's."""

    def __init__(self, scene: Scene, how: BodyOptions, scenery: bool = False) -> None:
        """With `scenery`, what was added to the letters is only to be landed on."""
        letters = scene.lettered
        self._units = scene.units
        self.owners = _owners(scene, how.body == "word")
        meshes, transforms = [scene.meshes[nth] for nth in scene.mesh_ids], scene.transforms
        order = self.owners.argsort(kind="stable")
        groups = np.split(order, np.diff(self.owners[order]).nonzero()[0] + 1)
        made = [
            _body([meshes[nth] for nth in group], transforms[group], how.collider)
            if letters[group[0]] or not scenery
            else _scenery(meshes[group[0]], transforms[group])
            for group in reported("Making colliders", groups)
        ]
        density = how.mass / sum(moments[3, 3] for *_, moments in made)
        self.nodes: list[Node] = []
        for group, (mesh, frame, parts, moments) in zip(groups, made):
            mass, center = density * moments[3, 3], moments[:3, 3] / moments[3, 3]
            spread = density * moments[:3, :3] - mass * np.outer(center, center)
            physique = Physique(float(mass), center, np.trace(spread) * np.eye(3) - spread, parts)
            first, *rest = (scene.names[nth] for nth in group)
            name = first + "".join(name.partition("_")[2] for name in rest)
            self.nodes.append(Node(name, mesh, frame, physique=physique))

    def save(self, path: str | os.PathLike[str], units: str | None = None) -> list[str]:
        """Write .glb, with the OMI physics extensions, or MuJoCo's .xml. Return the paths."""
        format_of(path, FORMS)
        written = save(
            path, units or self._units, nodes=lambda: self.nodes, bodies=lambda: self.nodes
        )
        return list(map(str, written))

    def __len__(self) -> int:
        return len(self.nodes)

    def __repr__(self) -> str:
        return f"<{len(self):,} Bodies>"


def _owners(scene: Scene, by_word: bool) -> Ints:
    """A letter's marks go with it. What was added to the scene is a body by itself."""
    keys = clusters = scene.clusters
    if by_word:
        starts = [found.start() for found in re.finditer(r"\S+", scene.text)]
        keys = np.searchsorted(starts, clusters, "right")
    return distinct(np.where(clusters < 0, 2**40 + np.arange(len(keys)), keys))[1]


def _scenery(mesh: Mesh, transforms: Floats) -> tuple[Mesh, Floats, Any, Floats]:
    """Its holes stay open. A sheet, or a mesh that is not closed, stands in by a solid round it."""
    try:
        return _body([mesh], transforms, "pieces")
    except GlyphcastError:
        room = np.array([[-1], [1]]) * 0.002 * (np.ptp(mesh.bounds, axis=0).max() or 1e-3)
        return _body([as_mesh(box(mesh.bounds + room))], transforms, "hull")


def _body(meshes: list[Mesh], transforms: Floats, kind: str) -> tuple[Mesh, Floats, Any, Floats]:
    """Its mesh, its frame, and in that frame its colliders and moments."""
    frame = transforms[0]
    rigid = not is_sheared(frame) and np.allclose(np.linalg.norm(frame[:3, :3], axis=0), 1)
    if len(meshes) == 1 and rigid and np.linalg.det(frame) > 0:
        return meshes[0], frame, *bulk_of(meshes[0], kind)
    frame = np.eye(4)
    frame[:3, 3] = transforms[:, :3, 3].mean(0)
    inner = transforms - (frame - np.eye(4))
    whole = concatenated([mesh.transformed(own) for mesh, own in zip(meshes, inner)])
    bulks = [bulk_of(mesh, kind) for mesh in meshes]
    parts = [
        part._replace(vertices=part.vertices @ own[:3, :3].T + own[:3, 3])
        for bulk, own in zip(bulks, inner)
        for part in bulk.colliders
    ]
    moments = [abs(np.linalg.det(own)) * own @ b.moments @ own.T for b, own in zip(bulks, inner)]
    return whole, frame, [box(whole.bounds)] if kind == "box" else parts, np.sum(moments, 0)
