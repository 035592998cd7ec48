"""A kit for an engine: a model for each character, and their metrics."""

from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeVar

from glyphcast.atlases.charset import BLOCK_KEYWORDS, CharsetOptions
from glyphcast.atlases.contents import Contents, counted
from glyphcast.atlases.metrics import described, with_strings, write_json
from glyphcast.atlases.strings import ShapedGlyph
from glyphcast.core import display
from glyphcast.core.entrance import entrance
from glyphcast.core.errors import TextError
from glyphcast.core.files import Destination, FilePath
from glyphcast.core.threads import reported
from glyphcast.extrusion.artwork import PlacedArtwork
from glyphcast.extrusion.options import SolidOptions
from glyphcast.extrusion.place import Placed
from glyphcast.extrusion.plan import Plan
from glyphcast.geometry.rings import GRID
from glyphcast.io.formats import COMPACT, format_of, in_file, save_nodes
from glyphcast.io.records import IDENTITY, Node
from glyphcast.mesh.finish import MaterialOptions
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene
from glyphcast.text.engine import TextOptions
from glyphcast.text.layout import Layout

_Key = TypeVar("_Key")


class Kit(display.Viewable):
    """A model for each character, with the metrics to set them in a line. `gc.kit` makes one.

    >>> digits = gc.kit(chars="0123456789", size=10, depth=2)
    >>> digits.meshes["7"].bounds
    >>> digits.save("digits.glb")
    """

    SUFFIXES: ClassVar[tuple[str, ...]] = (".glb", ".obj")
    SIDE_SUFFIXES: ClassVar[tuple[str, ...]] = (".json",)

    def __init__(
        self, contents: Contents, solid: SolidOptions, finish: MaterialOptions, compact: bool
    ) -> None:
        self._compact = compact
        self._contents, self._units = contents, solid.units
        self.fonts = tuple(contents.fonts)
        """The fonts that drew the characters."""
        solid = solid.at_any_size()
        facets = solid.quality, solid.color, solid.tolerance_at(contents.layout.size)
        meshes: dict[str, Mesh] = {}
        if charset := contents.charset:
            plan = Plan(PlacedArtwork.of(charset.layout, solid), solid)
            placed, rows_of_chars = charset.at_pens(plan.subject.placed)
            shapes = {char: placed.take(rows) for char, rows in zip(charset.chars, rows_of_chars)}
            meshes |= built(plan, placed, shapes)

        self._further: list[ShapedGlyph] = []
        if contents.strings:
            glyphs, placements = contents.strings.shaped(*facets)
            numbers, self._further = contents.numbered(glyphs)
            self._placements = placements.renumbered(numbers)
        further_keys = [f"g{len(contents.chars) + nth}" for nth in range(len(self._further))]
        self._keys = [*contents.chars, *further_keys]  # of `meshes`, for each entry of the JSON
        for layout, pairs in groupby(zip(further_keys, self._further), lambda pair: pair[1].layout):
            shapes = {key: glyph.placed for key, glyph in pairs}
            plan = Plan(PlacedArtwork.of(layout, solid), solid)
            meshes |= built(plan, plan.subject.placed, shapes)

        if not meshes:
            raise TextError("none of the characters draws anything. Give others.", option="chars")
        self.meshes = _finished(meshes, finish, solid.materials)
        """The mesh of each character, at its pen's origin. A space has none.

        A glyph that only the strings need is listed by its model's name, such as "g12".
        """

    def data(self, scale: float = 1) -> dict[str, Any]:
        """Return the metrics, in the meshes' unit times `scale`. The strings are in ems."""
        contents = self._contents
        data = described(contents, self._further, contents.layout.size * scale)
        for key, glyph in zip(self._keys, data["glyphs"]):
            if key in self.meshes:
                glyph["model"] = _model_name(key)
            elif key == " ":
                data["metrics"]["spaceWidth"] = glyph["advance"]
        if contents.strings:
            return with_strings(data, contents.strings.described(self._placements))
        return data

    def save(self, path: FilePath, force: bool = False, *, compact: bool = False) -> list[Path]:
        """Write F.glb or F.obj, with F.json in the same unit, and return all the files' paths.

        A file of someone else's beside the model is replaced only with `force`.
        `compact` makes a GLB as small as three.js and model-viewer can load.
        """
        destination = Destination.of(path, force).reading(self._contents.inputs)
        kind = format_of(destination, self.SUFFIXES)[1]
        beside = destination.path.with_suffix(".json")
        return save_nodes(
            destination,
            [Node(_model_name(key), mesh) for key, mesh in self.meshes.items()],
            self._units,
            beside={beside: partial(write_json, data=self.data(in_file(self._units, kind)))},
            compact=compact or self._compact,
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
        """The layouts of its characters and strings, which know the fonts that stood in."""
        return self._contents.layouts

    def summary(self, suffix: str = ".glb") -> str:
        """Return the facts that the command prints."""
        triangles = sum(len(mesh.faces) for mesh in self.meshes.values())
        facts = [counted(len(self.meshes), "model"), f"{triangles:,} triangles"]
        if self._contents.strings:
            facts.insert(0, counted(len(self._contents.strings.texts), "string"))
        facts.append(self._contents.encoding_note)
        return ", ".join(filter(None, facts))

    def _viewed(self) -> Scene:
        return self.scene()

    def __repr__(self) -> str:
        return f"<Kit of {self.summary()}>"


@entrance(omit={*BLOCK_KEYWORDS, "layers", "oblique"})
def kit(
    *,
    characters: CharsetOptions,
    lettering: TextOptions,
    solid: SolidOptions,
    finish: MaterialOptions,
    compact: Annotated[bool, COMPACT] = False,
) -> Kit:
    """Make a model for each character, for an engine, with their metrics as JSON.

    examples:
      glyphcast kit --font "Montserrat Black" --bevel 0.02 --material gold -o letters.glb
      glyphcast kit --chars "0123456789:" --size 10 --depth 2 -o digits.obj
    """
    return Kit(Contents(characters, lettering, bitmaps=False), solid, finish, compact)


def _model_name(key: str) -> str:
    """Return the name in a file of the mesh that has this key: a character, or else that name."""
    return f"c{ord(key)}" if len(key) == 1 else key


def built(plan: Plan, every: Placed, shapes: dict[_Key, Placed]) -> dict[_Key, Mesh]:
    """Return a mesh for each of these parts of `every` shape that draws something."""
    plan.prepare(every)
    meshes = {}
    for key, own in reported("Assembling", list(shapes.items())):
        if len(own.which):
            low, high = own.boxes[:2].min(1) - 1, own.boxes[2:].max(1) + 1
            meshes[key] = plan.mesh(own, [*low / GRID, *high / GRID])
    return meshes


def _finished(meshes: dict[str, Mesh], finish: MaterialOptions, named_by: str) -> dict[str, Mesh]:
    """Return the meshes in their materials.

    They share one box for a gradient or a texture, so that it runs level along a line of them.
    """
    if finish.is_given:
        scene = Scene()
        for number, (key, mesh) in enumerate(meshes.items()):
            scene.place(mesh, IDENTITY, key, number)
        scene = finish.on_scene(scene)
        meshes = {key: scene.meshes[number] for key, number in zip(meshes, scene.mesh_ids)}
    if named_by == "color":
        return meshes
    return {key: mesh.with_materials_by(named_by) for key, mesh in meshes.items()}
