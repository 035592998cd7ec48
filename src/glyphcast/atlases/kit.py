"""A kit for an engine: a model a character, and their metrics."""

import os
from functools import partial
from typing import Any

from glyphcast.atlases.charset import LAYOUT_OPTIONS, Charset, CharsetOptions
from glyphcast.atlases.metrics import described, write_json
from glyphcast.core.errors import TextError
from glyphcast.core.files import Destination
from glyphcast.core.options import all_declared, refuse_unknown
from glyphcast.core.threads import reported
from glyphcast.extrusion.artwork import PlacedArtwork
from glyphcast.extrusion.options import SolidOptions
from glyphcast.extrusion.plan import Plan
from glyphcast.geometry.rings import GRID
from glyphcast.io.formats import format_of, in_file, save
from glyphcast.io.records import Node
from glyphcast.mesh.mesh import Mesh
from glyphcast.text import engine

STAGES = (CharsetOptions, *engine.STAGES, SolidOptions)
OPTIONS = all_declared((CharsetOptions, SolidOptions)) | LAYOUT_OPTIONS


def kit(**options: Any) -> "Kit":
    """A mesh for each of a set of characters, at its pen's origin."""
    refuse_unknown(options, OPTIONS)
    return Kit(Charset(options), SolidOptions.among(options))


class Kit:
    def __init__(self, charset: Charset, solid: SolidOptions) -> None:
        self.charset, self._units = charset, solid.units
        self.fonts = tuple(charset.fonts)
        """The fonts that drew the characters."""
        job = Plan(PlacedArtwork.of_layout(charset.layout, solid), solid)
        placed, cuts = charset.placed(solid.quality, solid.color)
        job.prepare(placed)
        self.meshes: dict[str, Mesh] = {}
        """By character. A space has none."""
        for char, cut in reported("Assembling", list(zip(charset.chars, cuts))):
            if cut.start < cut.stop:
                own = placed.take(cut)
                box = (*(own.boxes[:2].min(1) - 1) / GRID, *(own.boxes[2:].max(1) + 1) / GRID)
                mesh = job.mesh(own, list(box))
                by = solid.materials
                self.meshes[char] = mesh if by == "color" else mesh.with_materials_by(by)
        if not self.meshes:
            raise TextError("none of the characters draws anything. Give others.")

    def data(self, scale: float = 1) -> dict[str, Any]:
        """The metrics, in the meshes' unit times `scale`."""
        data = described(self.charset, self.charset.layout.size * scale)
        for char, glyph in zip(self.charset.chars, data["glyphs"]):
            if char in self.meshes:
                glyph["model"] = f"c{ord(char)}"
            elif char == " ":
                data["metrics"]["spaceWidth"] = glyph["advance"]
        return data

    def save(self, path: str | os.PathLike[str], force: bool = False) -> list[str]:
        """Write F.glb or F.obj, with F.json in the same unit, and return all the files' paths.

        A file of someone else's beside the model is replaced only with `force`.
        """
        destination = Destination.of(path, force).reading(self.charset.inputs)
        kind = format_of(destination, ("nodes",))[1]
        beside = destination.path.with_suffix(".json")
        written = save(
            destination,
            self._units,
            nodes=lambda: [Node(f"c{ord(char)}", mesh) for char, mesh in self.meshes.items()],
            beside={beside: partial(write_json, data=self.data(in_file(self._units, kind)))},
        )
        return list(map(str, written))

    def __repr__(self) -> str:
        return f"<Kit of {len(self.meshes):,} models>"
