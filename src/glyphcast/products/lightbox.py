"""Channel letters: hollow boxes for LED strips, and the faces that close them.

A cut through one stroke:

    #  ===============  #     the face, in its recess between the rims
    ###               ###     the ledge
    ###    channel    ###     the wall
    #########   #########     the floor, with a cable hole
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import shapely

import glyphcast as gc
from glyphcast import kinds

# Lengths are millimetres.
_WALLS = (2.4, 2.0, 1.6, 1.2)  # The first that leaves a channel is used.
_RIM_SHARE = 1 / 2.4  # of the wall. The rest is the ledge.
_LEAST_BEARING = 0.2  # how far a face must reach over its ledge
_LEAST_CHANNEL = 3.0  # It has room for a hole that two thin wires go through.
_CORNER = 0.5  # the radius of the corners of faces and channels, which leaves them no slivers
_HOLE = 5.0
_HOLE_MARGIN = 0.3  # the floor that stays between a hole and a wall
_BED_GAP = 5.0


@dataclass(frozen=True, eq=False, repr=False)
class LightboxOptions(gc.Options):
    depth: float = gc.option(kinds.LENGTH, "From the back of a box to its face's front.", 30.0)
    wall: float | None = gc.option(
        kinds.Number(0.6, 50),
        "Its thickness. At the top it steps to a rim, which leaves a ledge for the face.",
        unset="2.4, or down to 1.2 in narrow strokes",
    )
    clearance: float = gc.option(
        kinds.Number(0.01, 5, zero=True), "The gap between a face and its rim, on each side.", 0.2
    )
    floor_thickness: float = gc.option(kinds.Number(0.1, 50), "Of the back of a box.", 1.2)
    face_thickness: float = gc.option(
        kinds.Number(0.1, 50), "Of a printed face, or of the sheet that it is cut from.", 1.0
    )
    cable_hole: float | None = gc.option(
        kinds.Number(1, 100, zero=True),
        "The diameter of the hole in each channel's floor, or 0 for none.",
        unset="5, or what fits",
    )
    strip: float = gc.option(kinds.Number(1, 100), "The width of the LED strip.", 8.0)
    color: gc.Color = gc.option(kinds.ColorKind(), "Of the boxes.", gc.Color(0.1, 0.2, 0.36))
    face_color: gc.Color = gc.option(kinds.ColorKind(), "Of the faces.", gc.Color(1, 1, 1))

    def check_together(self) -> None:
        least_depth = self.floor_thickness + self.face_thickness + 1
        if self.depth < least_depth:
            message = f"that depth leaves no channel. Give {least_depth:g} or more."
            raise gc.OptionError(message, option="depth")
        if not self.walls:
            least = math.ceil(10 * (self.clearance + _LEAST_BEARING) / (1 - _RIM_SHARE)) / 10
            raise gc.OptionError(
                f"with a clearance of {self.clearance:g} the face would fall past its ledge. "
                f"Give a wall of {least:g}, or less clearance.",
                option="wall" if self.wall else "clearance",
            )

    @property
    def walls(self) -> list[float]:
        """The walls to choose from, thickest first. Each has a ledge that holds the face."""
        least_ledge = self.clearance + _LEAST_BEARING - 1e-9
        walls = [self.wall] if self.wall else _WALLS
        return [wall for wall in walls if wall * (1 - _RIM_SHARE) >= least_ledge]


class _Channel(NamedTuple):
    shape: gc.Shape
    center: tuple[float, ...]  # of the largest circle in it
    hole_room: float  # the diameter of the largest hole that fits there


class Lightbox(gc.HollowPiece):
    """What `lightbox` returns. `boxes` and `faces` are its two meshes, and `mesh()` has both.

    >>> letters = gc.lightbox("Hi")
    >>> letters.boxes.bodies, letters.faces.bodies, letters.holes.bodies, letters.wall
    """

    KIND = "strip"

    def __init__(
        self,
        text: gc.Artwork,
        options: LightboxOptions,
        printer: gc.PrintOptions,
        lettering: gc.TextOptions,
        solid: gc.SolidOptions,
    ) -> None:
        self.nozzle, self.slicer, self._options = printer.nozzle, printer.slicer, options
        self.trouble = f"an LED strip {options.strip:g} mm wide will not fit"
        *thicker, thinnest = options.walls
        needed = 2 * options.walls[0] + options.strip
        self.set_artwork(text, lettering, solid, needed, least=2 * thinnest + _LEAST_CHANNEL)
        roomy = (wall for wall in thicker if not self.narrower_than(2 * wall + _LEAST_CHANNEL))
        self.wall = next(roomy, thinnest) if self.narrow else options.walls[0]
        self.rim = self.wall * _RIM_SHARE
        self.needed = 2 * self.wall + options.strip
        if options.cable_hole:
            room = min(channel.hole_room for channel in self._channels)
            if options.cable_hole > room:
                raise gc.OptionError(
                    f"a cable_hole of {options.cable_hole:g} would cut into a wall. "
                    f"Give {math.floor(10 * room) / 10:g} or less, or leave it out.",
                    option="cable_hole",
                )

    @cached_property
    def _channels(self) -> list[_Channel]:
        """The hollows between the walls. A sliver is left solid."""
        channels = []
        for shape in self.ink.offset(-self.wall - _CORNER).offset(_CORNER).split():
            outer, *counters = sorted(shape.polygons, key=lambda ring: ring[:, 0].min())
            area = shapely.Polygon(outer, counters)
            radius = shapely.maximum_inscribed_circle(area, min(math.sqrt(area.area) / 100, 0.5))
            if 2 * radius.length > 0.8 * _LEAST_CHANNEL:
                hole_room = 2 * (radius.length - _HOLE_MARGIN)
                channels.append(_Channel(shape, radius.coords[0], hole_room))
        return channels

    @cached_property
    def holes(self) -> gc.Shape:
        """The cable holes: one in each channel, where that is widest."""
        asked = self._options.cable_hole
        if asked == 0:
            return gc.Shape()
        return gc.Shape.union(
            gc.Shape.circle(asked or min(_HOLE, channel.hole_room)).moved(*channel.center)
            for channel in self._channels
        )

    @cached_property
    def _face_cores(self) -> gc.Shape:
        """The faces, less the radius of their corners. Only what covers a channel is a face."""
        inset = self.rim + self._options.clearance + _CORNER
        centers = shapely.multipoints([channel.center for channel in self._channels])
        cores = self.ink.offset(-inset).split()
        return gc.Shape.union(c for c in cores if centers.intersects(shapely.geometry.shape(c)))

    @cached_property
    def _face_layer(self) -> gc.Layer:
        options = self._options
        shape, ledge = self._face_cores.offset(_CORNER), options.depth - options.face_thickness
        return gc.Layer(shape, options.face_thickness, options.face_color, z=ledge, name="face")

    @cached_property
    def _box_layers(self) -> list[gc.Layer]:
        options = self._options
        floor, ledge = options.floor_thickness, options.depth - options.face_thickness
        channels = gc.Shape.union(channel.shape for channel in self._channels)
        recesses = self._face_cores.offset(_CORNER + options.clearance)
        return [
            gc.Layer(self.ink, options.depth, options.color, name="box"),
            gc.Layer(self.holes, floor, z=0, cut=True),
            gc.Layer(channels, ledge - floor, z=floor, cut=True),
            gc.Layer(recesses, options.face_thickness, z=ledge, cut=True),
        ]

    @cached_property
    def boxes(self) -> gc.Mesh:
        """The open boxes, lying on z = 0."""
        return gc.stack(*self._box_layers)

    @cached_property
    def faces(self) -> gc.Mesh:
        """The faces, each on its ledge."""
        return gc.stack(self._face_layer)

    def build(self) -> gc.Mesh:
        return gc.stack(*self._box_layers, self._face_layer)

    def solids(self, suffix: str) -> Mapping[str, gc.Mesh]:
        """Return the boxes and the faces. They are printed apart, so that the strip can go in."""
        return {"": self.boxes, "face": self.faces}

    def on_bed(self) -> list[gc.Mesh]:
        """Return the boxes and, lying behind them, the faces, to be printed at one time."""
        behind = self.boxes.bounds[1, 1] + _BED_GAP - self.faces.bounds[0, 1]
        return [self.boxes, self.faces.moved(y=behind, z=-self.faces.bounds[0, 2])]

    def drawing(self) -> gc.Drawing:
        """Return the template for mounting and, on a sheet called "face", the faces to cut."""
        # A laser's hairline would not show on paper, so the template's lines have a width.
        backs = self.ink - self.holes
        template = gc.Drawing({"outlines": backs - backs.offset(-0.4), "cut holes": self.holes})
        faces = self._face_layer.shape.painted(self._options.face_color)
        return gc.Drawing.layered({"": template, "face": faces})

    def widths(self) -> dict[str, float]:
        return {"rims": self.rim}

    def remedies(self, kind: str, width: float) -> Iterator[dict[str, Any]]:
        yield {"wall": self.rounded_up(self.nozzle / _RIM_SHARE)}


@gc.product(
    omit=(*gc.HollowPiece.UNUSED_OPTIONS, *gc.SolidOptions.FORMS, "centerline"),
    defaults={"font": "Montserrat ExtraBold", "size": 150, "align": "center"},
)
def lightbox(
    text: gc.Artwork,
    *,
    options: LightboxOptions,
    printer: gc.PrintOptions,
    lettering: gc.TextOptions,
    solid: gc.SolidOptions,
) -> Lightbox:
    """Make channel letters: hollow boxes for LED strips, with faces that press in.

    They lie on z = 0, in millimetres. NAME.stl gets the boxes, and NAME-face.stl the faces.
    NAME.svg is a full-size template for mounting, and NAME-face.svg has the faces for a laser.

    >>> gc.lightbox("Bar", depth=35).save("bar.stl")

    examples:
      glyphcast lightbox "OPEN" -o open.stl
      glyphcast lightbox "OPEN" --face-thickness 3 --kerf 0.15 -o open.svg
      glyphcast lightbox --image logo.svg --size 200 --depth 40 -o logo.3mf
    """
    return Lightbox(text, options, printer, lettering, solid)
