"""A kit for an engine: a model for each character, and their metrics."""

from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from glyphcast.atlases.charset import BLOCK_KEYWORDS, Charset, CharsetOptions
from glyphcast.atlases.metrics import described, write_json
from glyphcast.core import display
from glyphcast.core.entrance import entrance
from glyphcast.core.errors import TextError
from glyphcast.core.files import Destination, FilePath
from glyphcast.core.threads import reported
from glyphcast.extrusion.artwork import PlacedArtwork
from glyphcast.extrusion.options import SolidOptions
from glyphcast.extrusion.plan import Plan
from glyphcast.geometry.rings import GRID
from glyphcast.io.formats import format_of, in_file, save_nodes
from glyphcast.io.records import Node
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene
from glyphcast.text.engine import TextOptions
from glyphcast.text.layout import Layout


class Kit:
    """A model for each character, with the metrics to set them in a line. `gc.kit` makes one.

    >>> digits = gc.kit(chars="0123456789", size=10, depth=2)
    >>> digits.meshes["7"].bounds
    >>> digits.save("digits.glb")
    """

    SUFFIXES: ClassVar[tuple[str, ...]] = (".glb", ".obj")
    SIDE_SUFFIXES: ClassVar[tuple[str, ...]] = (".json",)

    def __init__(self, charset: Charset, solid: SolidOptions) -> None:
        self._charset, self._units = charset, solid.units
        self.fonts = tuple(charset.fonts)
        """The fonts that drew the characters."""
        solid = solid.at_any_size()
        plan = Plan(PlacedArtwork.of(charset.layout, solid), solid)
        tolerance = solid.tolerance_at(charset.layout.size)
        placed, rows_of_chars = charset.placed(solid.quality, solid.color, tolerance)
        plan.prepare(placed)
        self.meshes: dict[str, Mesh] = {}
        """The mesh of each character, at its pen's origin. A space has none."""
        for char, rows in reported("Assembling", list(zip(charset.chars, rows_of_chars))):
            if rows.start == rows.stop:
                continue
            own = placed.take(rows)
            low, high = own.boxes[:2].min(1) - 1, own.boxes[2:].max(1) + 1
            mesh = plan.mesh(own, [*low / GRID, *high / GRID])
            if solid.materials != "color":
                mesh = mesh.with_materials_by(solid.materials)
            self.meshes[char] = mesh
        if not self.meshes:
            raise TextError("none of the characters draws anything. Give others.", option="chars")

    def data(self, scale: float = 1) -> dict[str, Any]:
        """Return the metrics, in the meshes' unit times `scale`."""
        data = described(self._charset, self._charset.layout.size * scale)
        for char, glyph in zip(self._charset.chars, data["glyphs"]):
            if char in self.meshes:
                glyph["model"] = f"c{ord(char)}"
            elif char == " ":
                data["metrics"]["spaceWidth"] = glyph["advance"]
        return data

    def save(self, path: FilePath, force: bool = False) -> list[Path]:
        """Write F.glb or F.obj, with F.json in the same unit, and return all the files' paths.

        A file of someone else's beside the model is replaced only with `force`.
        """
        destination = Destination.of(path, force).reading(self._charset.inputs)
        kind = format_of(destination, self.SUFFIXES)[1]
        beside = destination.path.with_suffix(".json")
        return save_nodes(
            destination,
            [Node(f"c{ord(char)}", mesh) for char, mesh in self.meshes.items()],
            self._units,
            beside={beside: partial(write_json, data=self.data(in_file(self._units, kind)))},
        )

    def scene(self) -> Scene:
        """Return the models side by side in rows, to look at."""
        scene = Scene()
        columns = int((2 * len(self.meshes)) ** 0.5) + 1
        for nth, mesh in enumerate(self.meshes.values()):
            row, column = divmod(nth, columns)
            scene.add(mesh, (column * mesh.em, -row * 1.2 * mesh.em, 0))
        return scene

    @property
    def layouts(self) -> tuple[Layout, ...]:
        """The layout of its characters, which knows the fonts that stood in."""
        return (self._charset.inked_layout(),)

    def summary(self, suffix: str = ".glb") -> str:
        """Return the facts that the command prints."""
        models = "1 model" if len(self.meshes) == 1 else f"{len(self.meshes):,} models"
        triangles = sum(len(mesh.faces) for mesh in self.meshes.values())
        facts = [models, f"{triangles:,} triangles", self._charset.encoding_note]
        return ", ".join(filter(None, facts))

    def _repr_html_(self) -> str | None:
        return display.html(self.scene())

    def __repr__(self) -> str:
        return f"<Kit of {self.summary()}>"


@entrance(omit={*BLOCK_KEYWORDS, "layers", "oblique"})
def kit(*, characters: CharsetOptions, lettering: TextOptions, solid: SolidOptions) -> Kit:
    """Make a model for each character, for an engine, with their metrics as JSON.

    examples:
      glyphcast kit --font "Montserrat Black" --bevel 0.02 -o letters.glb
      glyphcast kit --chars "0123456789:" --size 10 --depth 2 -o digits.obj
    """
    return Kit(Charset(characters, lettering, bitmaps=False), solid)
