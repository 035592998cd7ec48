"""Drawing: named layers of shapes, lines and pictures, for an SVG or a DXF file."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from glyphcast.core.arrays import Floats, frozen
from glyphcast.core.errors import ShapeError
from glyphcast.core.files import Destination, FilePath
from glyphcast.io.formats import FORMATS, format_of, in_millimetres
from glyphcast.io.sheet import Sheet
from glyphcast.shape import saving
from glyphcast.shape.cutting import CutOptions
from glyphcast.shape.operations import is_cut, sheet_of, verb_of
from glyphcast.shape.shape import Shape
from glyphcast.shape.sources import checked_points

if TYPE_CHECKING:
    from glyphcast.shape.picture import Picture


class Inset:
    """A picture in a drawing. `bounds` has the lowest and the highest corner of its box.

    `picture` is a Picture, an array of pixels, or the bytes of a PNG file.

    >>> inset = gc.Drawing.Inset(gc.Picture.load("logo.png"), [(0, 0), (40, 30)])
    """

    def __init__(self, picture: Any, bounds: ArrayLike) -> None:
        self.picture = picture
        self.bounds = _points(bounds, "an inset's bounds")
        if len(self.bounds) != 2 or not (self.bounds[0] < self.bounds[1]).all():
            raise ShapeError("an inset's bounds must be its lowest and its highest corner.")

    def png(self) -> bytes:
        """Return the picture as the bytes of a PNG file."""
        if isinstance(self.picture, bytes):
            return self.picture
        from glyphcast.io import png

        file = io.BytesIO()
        png.write(file, np.asarray(self.picture))
        return file.getvalue()

    def __repr__(self) -> str:
        width, height = self.bounds[1] - self.bounds[0]
        return f"<Inset: {width:.4g} x {height:.4g}>"


Layer = Shape | Inset | tuple[Floats, ...]


class Drawing(Mapping[str, Any]):
    """Named layers, of which later ones lie over earlier ones. It reads like a dict.

    A layer is a Shape, a `Drawing.Inset`, or a list of open lines that are each (n, 2) points.
    A laser cuts a layer whose name starts with the word "cut", and scores one that starts with
    "score". Of the rest, it engraves shapes and pictures, and scores lines.

    >>> plate = gc.Shape.rectangle(60, 20, radius=3)
    >>> drawing = gc.Drawing({"cut": plate, "score": [[(-25, 0), (25, 0)]]})
    >>> drawing["cut"].bodies
    1
    """

    SUFFIXES: ClassVar[tuple[str, ...]] = Shape.SUFFIXES
    Inset: ClassVar = Inset

    def __init__(self, layers: "Mapping[str, Layer | Sequence[ArrayLike]]") -> None:
        if not isinstance(layers, Mapping):
            raise ShapeError("a drawing takes layers by name, such as {'cut': shape}.")
        self._layers = {name: _checked(name, layer) for name, layer in layers.items()}
        units = {shape.units for shape in self._shapes() if shape.units}
        if len(units) > 1:
            raise ShapeError("a drawing's shapes differ in their units. Give all the same.")
        self._units = units.pop() if units else None
        self._sheets: dict[str, Drawing] = {}

    @classmethod
    def layered(
        cls, sheets: "Mapping[str, Drawing | Shape]", view: Shape | None = None
    ) -> "Drawing":
        """Return a drawing that is cut from several sheets, the lowest first. Each gets a file.

        A sheet is a Drawing, or a Shape to cut out. Its name is added to the file's, unless it is
        "". The drawing's own layers show the sheets one upon another, or else the `view`.

        >>> name = gc.outline("Ada", size=30)
        >>> gc.Drawing.layered({"oak": name.offset(4), "brass": name}).save("ada.svg")
        """
        if not isinstance(sheets, Mapping):
            raise ShapeError("a layered drawing takes sheets by name, such as {'oak': shape}.")
        for name in sheets:
            if not (isinstance(name, str) and re.fullmatch(r"[\w -]*", name)):
                raise ShapeError(
                    f"a sheet's name goes in its file's, and {repr(name)[:60]} cannot. "
                    "Use letters, digits, spaces and hyphens."
                )
        if len({name.casefold() for name in sheets}) < len(sheets):
            raise ShapeError("two sheets' names differ only in case. Rename one of them.")
        drawings = {
            name: sheet if isinstance(sheet, Drawing) else cls({"cut": sheet})
            for name, sheet in sheets.items()
        }
        layers = {
            f"{layer_name} {name}".strip(): layer
            for name, drawing in drawings.items()
            for layer_name, layer in drawing.items()
        }
        whole = cls(layers if view is None else {"cut": view})
        whole._sheets = drawings
        return whole

    @property
    def sheets(self) -> "Mapping[str, Drawing]":
        """The drawing of each sheet, by name. One that is not `layered` is its own sheet."""
        return dict(self._sheets) or {"": self}

    def __getitem__(self, name: str) -> Any:
        return self._layers[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._layers)

    def __len__(self) -> int:
        return len(self._layers)

    @property
    def polygons(self) -> list[Floats]:
        """The rings of all of its shapes, each (n, 2)."""
        return [ring for shape in self._shapes() for ring in shape.polygons]

    @property
    def bounds(self) -> Floats:
        """The lowest and the highest corner of all its layers, or zeros if they are empty."""
        extents: list[Floats] = []
        for layer in filter(None, self._layers.values()):
            extents += layer if isinstance(layer, tuple) else [layer.bounds]
        points = np.concatenate(extents or [np.zeros((1, 2))])
        return np.array([points.min(axis=0), points.max(axis=0)])

    def picture(
        self, pixels: tuple[int, int] = (1024, 1024), bounds: ArrayLike | None = None
    ) -> "Picture":
        """Return an antialiased picture of its shapes and insets, as large as fits in `pixels`.

        `bounds` has the lowest and the highest corner of what to show, by default all of it.
        """
        from glyphcast.shape.rasterize import picture_of

        return picture_of(self, pixels, bounds)

    def save(
        self,
        path: FilePath,
        units: str | None = None,
        force: bool = False,
        *,
        laser: bool | None = None,
        centerline: bool = False,
        kerf: float = 0,
    ) -> list[Path]:
        """Write SVG or DXF at true size in millimetres, and return the path of each sheet.

        With `laser`, which is the default if a layer is to be cut, an SVG has cut lines and
        engravings. Without it, it has coloured fills. `centerline` draws what is not cut as single
        lines. `kerf` is the width that the beam removes, which the cuts allow for.
        """
        options = CutOptions.among({"laser": laser, "centerline": centerline, "kerf": kerf})
        destination, kind = format_of(Destination.of(path, force), ("drawing",))
        return saving.save(destination, self._for_files(kind.suffix, options, units))

    def summary(self, suffix: str = "") -> str:
        """Return the facts that a command prints, such as "30 x 8 mm, 5 outlines"."""
        width, height = np.ptp(self.bounds, axis=0) * in_millimetres(self._units)
        count = len(self.polygons)
        return f"{width:.4g} x {height:.4g} mm, {count:,} outline{'' if count == 1 else 's'}"

    def __repr__(self) -> str:
        width, height = np.ptp(self.bounds, axis=0)
        return f"<Drawing: {width:.4g} x {height:.4g}, layers {list(self)}>"

    def _repr_svg_(self) -> str | None:
        return saving.picture(sheet_of(self._layers, CutOptions(), laser=False, colored=True))

    def _repr_png_(self) -> bytes | None:
        """Return the same as pixels, since a notebook that is not trusted shows no SVG."""
        drawn = self._repr_svg_()
        return saving.as_png(drawn) if drawn else None

    def _shapes(self) -> list[Shape]:
        return [layer for layer in self._layers.values() if isinstance(layer, Shape)]

    def _notes(self, options: CutOptions) -> list[str]:
        """Return a warning if the kerf leaves nothing of some holes or gaps."""
        lost = sum(
            max(len(layer.polygons) - len(layer.offset(options.kerf / 2, "miter").polygons), 0)
            for sheet in self.sheets.values()
            for name, layer in sheet.items()
            if options.kerf and isinstance(layer, Shape) and is_cut(name, options)
        )
        if not lost:
            return []
        what = "1 hole or gap is" if lost == 1 else f"{lost:,} holes or gaps are"
        return [f"{what} narrower than the kerf, and will not be cut. Make the piece larger."]

    def _for_files(
        self, suffix: str, options: CutOptions, units: str | None = None
    ) -> dict[str, Sheet]:
        """Return what each file holds, in millimetres, by what is added to its name."""
        scale = in_millimetres(units or self._units)
        has_cuts = bool(self._sheets) or any(verb_of(name) == "cut" for name in self)
        laser = options.is_for_laser(suffix, has_cuts)
        drawings = self.sheets if laser else {"": self}
        colored = FORMATS[suffix].colored
        return {
            name: sheet_of(drawing._layers, options, laser, colored).transformed(scale)
            for name, drawing in drawings.items()
        }


def _checked(name: object, layer: Any) -> Layer:
    if not isinstance(name, str) or not name.isprintable():
        raise ShapeError(f"a layer's name must be a line of text, not {repr(name)[:60]}.")
    if isinstance(layer, Shape | Inset):
        return layer
    if isinstance(layer, str) or not isinstance(layer, Sequence | np.ndarray):
        raise ShapeError(
            f"the layer {name!r} must be a Shape, a Drawing.Inset or a list of lines, "
            f"not {repr(layer)[:60]}."
        )
    lines = [_points(line, f"each line of the layer {name!r}") for line in layer]
    return tuple(line for line in lines if len(line))


def _points(points: Any, what: str) -> Floats:
    try:
        return frozen(checked_points(points))
    except (TypeError, ValueError):
        raise ShapeError(f"{what} must be (x, y) points, not {repr(points)[:60]}.") from None
