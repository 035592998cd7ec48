"""The product `mesh`: plain lettering, as a solid, as separate letters or as an outline."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from glyphcast.core.entrance import entrance
from glyphcast.core.files import FilePath
from glyphcast.extrusion.artwork import Artwork
from glyphcast.extrusion.curves.options import CurveOptions
from glyphcast.extrusion.extrude import extrude, extrude_for, letters, outline
from glyphcast.extrusion.options import SolidOptions
from glyphcast.io.formats import COMPACT, FORMATS, format_of, in_millimetres
from glyphcast.mesh.finish import MaterialOptions
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene
from glyphcast.shape.cutting import CutOptions
from glyphcast.shape.shape import Shape
from glyphcast.text.engine import TextOptions
from glyphcast.text.layout import Layout

if TYPE_CHECKING:
    from glyphcast.shape.drawing import Drawing

# Millimetres to the em. At this size a regular font's strokes are about 0.25 mm wide.
_LEAST_SIZE = 3.0


class PlainLettering:
    """Artwork that is built only once the format is known, since each holds something else."""

    SUFFIXES: ClassVar[tuple[str, ...]] = Mesh.SUFFIXES

    def __init__(
        self,
        artwork: Layout | Shape,
        keywords: dict[str, Any],
        apart: bool,
        cutting: CutOptions,
        compact: bool,
    ) -> None:
        self.cutting, self.compact = cutting, compact
        self._artwork, self._keywords, self._apart = artwork, keywords, apart
        self._built: dict[str, Mesh | Scene | Shape] = {}
        self.layouts = [artwork] if isinstance(artwork, Layout) else []

    def scene(self) -> Scene:
        """Return it as a picture shows it."""
        return self._scene

    @cached_property
    def _scene(self) -> Scene:
        if self._apart:
            return letters(self._artwork, **self._keywords)
        return Scene.of(extrude(self._artwork, **self._keywords))

    def _for_file(self, suffix: str) -> Mesh | Scene | Shape:
        if suffix not in self._built:
            kind = FORMATS[suffix]
            if kind.takes == "drawing":
                # The file has the curves themselves, which the usual facets lead back to best.
                unused = ("tolerance", "back_face")
                keywords = {k: v for k, v in self._keywords.items() if k not in unused}
                self._built[suffix] = outline(self._artwork, **keywords)
            elif self._apart and kind.takes == "nodes":
                self._built[suffix] = self._scene
            else:
                self._built[suffix] = extrude_for(kind, self._artwork, self._keywords)
        return self._built[suffix]

    def drawing_for(self, suffix: str) -> "Drawing":
        """Return its outline, for an SVG or a DXF file."""
        return Shape(self._for_file(suffix))._drawing()

    def save(self, path: FilePath, force: bool = False) -> list[Path]:
        """Write it in the format that the suffix names, and return the paths that were written."""
        destination, kind = format_of(path, self.SUFFIXES)
        if kind.takes == "drawing":
            drawing = self.drawing_for(kind.suffix)
            return drawing.save(destination, force=force, **self.cutting.keywords)
        model = self._for_file(kind.suffix)
        assert not isinstance(model, Shape)
        return model.save(destination, force=force, compact=self.compact)

    def summary(self, suffix: str) -> str:
        """Return the facts that a command prints about it."""
        return self._for_file(suffix).summary(suffix)

    def notes(self, suffix: str) -> list[str]:
        """Return what may make the file useless, though it is what was asked for."""
        kind, notes = FORMATS[suffix], []
        if kind.prints or kind.takes == "drawing":
            size = self._size() * in_millimetres(self._keywords.get("units"))
            if size < _LEAST_SIZE:
                work = "print" if kind.prints else "cut"
                notes.append(f"a size of {size:.3g} mm is too small to {work}. {self._advice()}")
        if kind.takes == "drawing":
            notes += self.drawing_for(suffix)._notes(self.cutting)
        is_swollen = self._keywords.get("inflate") or self._keywords.get("tube")
        if kind.prints and self._keywords.get("depth") == 0 and not is_swollen:
            notes.append("with --depth 0 the text is a flat sheet, which cannot be printed.")
        elif kind.prints and self._keywords.get("back_face") is False:
            notes.append("with --no-back-face the text is open, and cannot be printed.")
        if kind.colored and kind.takes != "nodes":
            for name in sorted(self._keywords.keys() & {"gradient", "texture"}):
                notes.append(f"this format cannot hold a {name}. Save it as GLB or OBJ to keep it.")
        return notes

    def _size(self) -> float:
        """Return a text's em, or the height of a shape."""
        if isinstance(self._artwork, Layout):
            return self._artwork.size
        low, high = self._artwork.bounds
        return float(high[1] - low[1])

    def _advice(self) -> str:
        """Return how to enlarge it, in terms of the option that set its size."""
        example = f"{20 / in_millimetres(self._keywords.get('units')):.2g}"
        if isinstance(self._artwork, Layout) and self._artwork.block.sized_by_ink:
            flag = "--ink-height" if self._artwork.block.ink_height else "--ink-width"
            return f"Give a larger {flag}."
        if isinstance(self._artwork, Layout) and self._artwork.block.fit:
            return f"Give a larger --size, such as {example}, and a --fit with room for it."
        if isinstance(self._artwork, Layout) and self._artwork.block.cap_height:
            return f"Give a larger --cap-height, such as {example}."
        return f"Give a larger one, such as --size {example}."


@entrance
def mesh(
    text: Artwork,
    *,
    letters: Annotated[bool, "Keep letters apart in GLB and OBJ, to animate."] = False,
    compact: Annotated[bool, COMPACT] = False,
    setting: TextOptions,
    solid: SolidOptions,
    curves: CurveOptions,
    finish: MaterialOptions,
    cutting: CutOptions,
) -> PlainLettering:
    r"""Make a solid, or its outline.

    examples:
      glyphcast mesh "Hello" --font "Dancing Script" --size 20 --bevel 0.4 -o hello.stl
      glyphcast mesh "GAME\nOVER" --align center --anchor center --letters -o title.glb
      glyphcast mesh "WILLIAMS" --size 10 --arc 40 -o arch.stl
      glyphcast mesh --text-file name.txt --cap-height 30 -o name.svg
    """
    keywords = solid.keywords | curves.keywords | finish.keywords
    if isinstance(text, Shape):
        return PlainLettering(text, keywords | setting.keywords, letters, cutting, compact)
    return PlainLettering(setting.lay_out(text), keywords, letters, cutting, compact)
