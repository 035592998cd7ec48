"""A picture of text, or of anything: to map onto a ring or a sphere, or to trace."""

import io
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import ArrayLike

from glyphcast.core.arrays import Pixels, Singles, as_pairs, frozen
from glyphcast.core.errors import OptionError, PictureError
from glyphcast.core.files import Destination, FilePath
from glyphcast.core.kinds import ANGLE, SHARE, SIDE, SPAN, Extent, Whole
from glyphcast.core.options import KEY, Option
from glyphcast.geometry.color_trace import traced_colors
from glyphcast.geometry.region import union
from glyphcast.image.fill import coverage
from glyphcast.image.framing import framed_for_disc
from glyphcast.image.key import without_background
from glyphcast.image.mapping import mapped
from glyphcast.image.option import TRACE_COLORS
from glyphcast.image.read import label_of, read_pixels, svg_of
from glyphcast.image.trace import traced
from glyphcast.io.formats import format_of
from glyphcast.shape.area import Area
from glyphcast.shape.painting import Painting, Patch
from glyphcast.shape.shape import Content, Shape

MAX_SIDE = 8192

PIXELS = Option(
    Extent(Whole(1, MAX_SIDE), "a width and a height, such as 800x600"),
    "The size of a PNG.",
    (1024, 1024),
)


@dataclass(frozen=True, eq=False, repr=False)
class Picture:
    """A picture as (height, width, 4) `pixels`, to map onto a ring or a sphere, or to trace.

    >>> shape = gc.Picture.load("logo.png").trace(height=20)
    """

    SUFFIXES: ClassVar[tuple[str, ...]] = (".png",)
    PIXELS: ClassVar[Option] = PIXELS

    pixels: Pixels
    outlines: Shape | None = field(default=None, kw_only=True)
    """What it draws as true outlines in their colours, if it was read from an SVG."""

    @classmethod
    def load(cls, source: Any, key: Any = KEY.default) -> "Picture":
        """Read a picture. If it has no alpha of its own, the `key` colour is made clear.

        `source` is a path, a file's bytes, a Pillow image or an array. `key=None` keeps everything.
        """
        color = None if key is None else KEY.checked("key", key)
        pixels = source.pixels if isinstance(source, Picture) else read_pixels(source)
        outlines = source.outlines if isinstance(source, Picture) else svg_outlines(source)
        return cls(frozen(without_background(pixels, color)), outlines=outlines)

    def on_ring(
        self,
        pixels: tuple[int, int] = PIXELS.default,
        inner: float = 0.65,
        outer: float = 1.0,
        span: float = 360,
        side: Literal["top", "bottom"] = "top",
        angle: float | None = None,
    ) -> "Picture":
        """Return the picture bent round a ring, or an arch of `span` degrees about `angle`.

        On top it runs clockwise with its top edge outward; at the bottom it reads upright too.
        The radii are shares of the largest circle on the canvas.
        """
        canvas = PIXELS.checked("pixels", pixels)
        inner, outer = (
            SHARE.checked(*named) * min(canvas) / 2
            for named in (("inner", inner), ("outer", outer))
        )
        if inner >= outer:
            message = "a ring's inner radius must be less than its outer one."
            raise OptionError(message, option="inner")
        turn = math.radians(SPAN.checked("span", span))
        outward = 1 if SIDE.checked("side", side) == "top" else -1
        middle = math.radians(ANGLE.checked("angle", 90 * outward if angle is None else angle))
        cosine, sine = math.cos(middle), math.sin(middle)

        def where(x: Singles, y: Singles) -> tuple[Any, Any]:
            clockwise = np.arctan2(x * sine - y * cosine, x * cosine + y * sine)
            inward = ((outer + inner) / 2 - np.sqrt(x * x + y * y)) * (outward / (outer - inner))
            return clockwise * (outward / turn) + 0.5, inward + 0.5

        extent = turn * (inner + outer) / 2, outer - inner
        # Far inside the middle of a broad ring, one sample a pixel would skip columns.
        samples = 2 if inner < outer / 2 and max(canvas) <= MAX_SIDE // 2 else 1
        return Picture(
            mapped(self.pixels, canvas, (inner, outer), where, extent, span == 360, samples)
        )

    def on_sphere(self, pixels: tuple[int, int] = PIXELS.default, span: float = 150) -> "Picture":
        """Return a sphere that fills the canvas, with the picture `span` degrees wide on it.

        A point's normal gives its longitude and latitude, and those the column and row.
        """
        canvas = PIXELS.checked("pixels", pixels)
        radius, (rows, columns, _) = min(canvas) / 2, self.pixels.shape
        wide = math.radians(SPAN.checked("span", span))
        high = min(wide * rows / columns, math.pi)

        def where(x: Singles, y: Singles) -> tuple[Any, Any]:
            squared = radius * radius - x * x - y * y
            longitude = np.arctan2(x, np.sqrt(squared.clip(0)))
            latitude = np.arcsin((y / radius).clip(-1, 1))
            return longitude / wide + 0.5, np.where(
                squared < 0, np.float32(-1), 0.5 - latitude / high
            )

        samples = 2 if max(canvas) <= MAX_SIDE // 2 else 1  # the sides are seen at a slant
        extent = wide * radius * 0.75, high * radius
        return Picture(mapped(self.pixels, canvas, (0, radius), where, extent, False, samples))

    def squared(self) -> "Picture":
        """Return the largest square in the middle of the picture."""
        side = min(self.pixels.shape[:2])
        top, left = ((length - side) // 2 for length in self.pixels.shape[:2])
        return Picture(self.pixels[top : top + side, left : left + side])

    def framed(self) -> "Picture":
        """Return a square picture, of which the disc in the middle shows what matters.

        Artwork on a plain background is fitted into that disc, and a photograph fills it.
        """
        square = framed_for_disc(self.pixels)
        return self.squared() if square is None else Picture(square)

    def in_disc(self, pixels: tuple[int, int] = PIXELS.default, radius: float = 1) -> "Picture":
        """Return a canvas with the picture's middle filling a disc.

        The radius is a share of the largest circle on the canvas.
        """
        from PIL import Image

        canvas = PIXELS.checked("pixels", pixels)
        reach = SHARE.checked("radius", radius) * min(canvas) / 2
        # These have the same parity as the canvas, so that the disc is centred to the pixel.
        width, height = (length - 2 * max(int(length / 2 - reach), 0) for length in canvas)
        image = Image.fromarray(self.squared().pixels)
        disc = np.array(image.resize((max(width, 1), max(height, 1)), Image.Resampling.LANCZOS))
        edge = as_pairs(reach * np.exp(2j * np.pi * np.arange(600) / 600)) + (width / 2, height / 2)
        mask = coverage([edge], disc.shape[1], disc.shape[0])
        disc[..., 3] = (disc[..., 3].astype(np.uint16) * mask + 127) // 255
        across, down = (canvas[0] - width) // 2, (canvas[1] - height) // 2
        return Picture(np.pad(disc, ((down, down), (across, across), (0, 0))))

    def trace_in(self, bounds: ArrayLike) -> Shape:
        """Return what is not left out as a shape, where it lies when the picture fills a box.

        `bounds` has the box's lowest and highest corner.
        """
        low, high = np.array(bounds, np.float64)
        pixel = (high - low) / self.pixels.shape[1::-1]
        return Shape([low + ring * pixel for ring in traced(self.pixels[..., 3])])

    def trace(
        self, width: float | None = None, height: float | None = None, colors: int | None = None
    ) -> Shape:
        """Return what is not left out as a shape, from the origin up and to the right.

        It is scaled to fit the `width` and `height` that are given; by default it is 1 high.
        With `colors`, it has at most so many of the picture's main colours, with no gaps between.
        """
        if colors is None:
            shape = Shape(traced(self.pixels[..., 3]))
        else:
            most = TRACE_COLORS.checked("colors", colors)
            areas = traced_colors(self.pixels, most, keep_shading=True)
            patches = [Patch(color, Area(area)) for color, area in areas.items()]
            shape = Shape._of(Content(Painting(Area(union(list(areas.values()))), patches)))
        if not shape:
            raise PictureError(
                "the picture is all background, with nothing to trace. Give another key colour."
            )
        return in_box(shape, width, height)

    def save(self, path: FilePath, force: bool = False) -> list[Path]:
        """Write a PNG, and return its path in a list."""
        destination, _ = format_of(Destination.of(path, force), self.SUFFIXES)
        return destination.write({destination.path: lambda file: file.write(self._repr_png_())})

    def _repr_png_(self) -> bytes:
        from glyphcast.io import png

        file = io.BytesIO()
        png.write(file, self.pixels)
        return file.getvalue()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return np.array(self.pixels, dtype, copy=copy)

    def __repr__(self) -> str:
        return f"<Picture of {self.pixels.shape[1]} x {self.pixels.shape[0]} pixels>"


def svg_outlines(source: Any) -> Shape | None:
    """Return an SVG's outlines in their colours, or None for any other picture."""
    data = svg_of(source)
    if data is None:
        return None
    from glyphcast.shape.steps import as_picture
    from glyphcast.shape.svg import painted_svg

    return as_picture(painted_svg(data, label_of(source)))


def in_box(shape: Shape, width: float | None, height: float | None) -> Shape:
    """Return a shape from the origin up and to the right, fitted to a box or else 1 high."""
    shape = shape.fitted(width, 1 if width is None and height is None else height)
    return shape.moved(*-shape.bounds[0])


def image_shape(
    source: Any, key: Any, width: float | None, height: float | None, colors: int | None
) -> Shape:
    """Return what `--image` letters: an SVG's own outlines, or else a picture as it is traced."""
    if colors is None and (outlines := svg_outlines(source)):
        return in_box(outlines, width, height)
    return Picture.load(source, key).trace(width, height, colors)
