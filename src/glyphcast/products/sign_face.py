"""What stands on the front of a sign: the letters, an icon, their outlines, and Braille."""

import math
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

import glyphcast as gc
from glyphcast.products.sign_kinds import IconKind
from glyphcast.products.sign_options import SignOptions

Box = NDArray[np.float64]
"""The lowest and the highest corner, as (2, 2)."""

_ICON_HEIGHT = 1.15  # of a capital's
_ICON_GAP = 0.25  # of a capital's height
_ASCENDER = 1.08  # of a capital's height: how far a d or an l reaches in most fonts
_NOTHING = gc.Shape.union([])


class Face:
    """The front of a sign, which its plate shrinks, bends and moves until it fits.

    The letters and an icon beside them shrink together. Outlines and Braille keep their size.
    """

    def __init__(
        self,
        artwork: gc.Layout | gc.Shape,
        braille: "gc.Braille | None",
        options: SignOptions,
        facets: dict[str, Any],
    ) -> None:
        self.artwork, self.braille = artwork, braille
        self.options, self._facets = options, facets
        self.shrunk_by = 1.0
        self.growth = options.layers_width
        """How far the outlines reach past the letters."""
        self.origin = np.zeros(2)
        """Where the artwork's own origin lies on the sign."""
        self._letters: gc.Shape = _NOTHING
        self._ink: gc.Shape = _NOTHING  # the letters, joined if need be, and an icon beside them
        self._beside: gc.Shape = _NOTHING  # that icon alone
        self._arc: gc.Arc | None = None
        if options.arc and options.plate != "ring":
            self._arc = gc.Arc(options.arc, options.arc_side)

        icon = _icon(options, self._capital, facets) if options.icon else _NOTHING
        self._icon = _NOTHING if options.icon_at else icon
        self.placed_icon = icon.moved(*options.icon_at) if options.icon_at else _NOTHING
        """The icon if it was placed by hand. It is no part of the `box`."""
        self._draw()
        if not (self._ink or braille):
            raise gc.TextError("the text draws nothing. Give some letters for the sign.")

    # Fitting it.

    def shrink(self, scale: float) -> None:
        self.artwork = self.artwork.scaled(scale)
        self.shrunk_by *= scale
        if self.scales_evenly:
            self._letters = self._letters.scaled(scale)
            self._ink = self._ink.scaled(scale) if self._icon else self._letters
            self._beside = self._beside.scaled(scale) if self._icon else _NOTHING
        else:
            self._draw()

    def bend(self, radius: float, side: Literal["top", "bottom"]) -> None:
        """Set the text on a circle about the origin, with its y = 0 on this radius."""
        self._arc = gc.Arc(radius, side)
        self._draw()

    def centre_on(self, x: float, y: float) -> None:
        self.origin = (x, y) - self.box().mean(0)

    @property
    def scales_evenly(self) -> bool:
        """Whether its drawing shrinks as its text does. Strokes, bridges and radii do not."""
        styles = self.layout.styles if self.layout else ()
        has_offsets = any(style.options.outline_offset or style.options.stroke for style in styles)
        return not (has_offsets or self._arc or self.options.plate == "none")

    def box(self, scale: float = 1.0) -> Box:
        """Return all that it would cover if shrunk by this, about the artwork's own origin."""
        return np.array(self.sides(scale)).reshape(2, 2)

    def sides(self, scale: float = 1.0) -> tuple[float, float, float, float]:
        """Return the left, bottom, right and top of that box. A search asks for these often."""
        (left, bottom), (right, top) = self._ink.bounds.tolist()
        growth = self.growth
        left, bottom = left * scale - growth, bottom * scale - growth
        right, top = right * scale + growth, top * scale + growth
        if not self.braille:
            return left, bottom, right, top
        from_rim = max(self.braille.CLEARANCE - self.options.margin, 0) if self.options.rim else 0
        low, high = self.braille.bounds + self._dots_centre(scale) + [[-from_rim], [from_rim]]
        if self._ink:
            low, high = np.minimum(low, (left, bottom)), np.maximum(high, (right, top))
        return low[0], low[1], high[0], high[1]

    def size(self, scale: float = 1.0) -> tuple[float, float]:
        left, bottom, right, top = self.sides(scale)
        return right - left, top - bottom

    @property
    def size_of_letters(self) -> NDArray[np.float64]:
        """The width and the height of the letters alone."""
        size: NDArray[np.float64] = self._letters.bounds[1] - self._letters.bounds[0]
        return size

    def size_on_baseline(self, scale: float) -> tuple[float, float]:
        """Return the room that it needs if its capitals are centred, as on a fixed plate."""
        width, height = self.size(scale)
        if not self.has_baseline:
            return width, height
        descender, baseline, capitals, ascender = self.line_heights()
        ink = self._ink.bounds[:, 1]
        needed = max(ascender - descender, 2 * np.abs(ink - (baseline + capitals) / 2).max())
        return width, height + scale * (needed - np.ptp(ink))

    def _dots_centre(self, scale: float) -> tuple[float, float]:
        assert self.braille
        (left, bottom), (right, _) = self._ink.bounds * scale
        if self.has_baseline and self.options.plate_height:  # The dots then lie alike on each tag.
            bottom = min(bottom, self.line_heights()[0] * scale)
        gap = self.growth + self.braille.CLEARANCE + 0.1
        return (left + right) / 2, bottom - gap - self.braille.bounds[1, 1]

    @property
    def has_baseline(self) -> bool:
        """Whether it is level lines of text, which lie where the layout says."""
        is_level = self.layout and not (self.layout.vertical or self._arc)
        has_icon_above = self._icon and self.options.icon_side == "top"
        return bool(is_level and self._letters and not has_icon_above)

    def line_heights(self) -> tuple[float, float, float, float]:
        """Return the y of descenders, the last baseline, capitals and ascenders, for any name."""
        assert self.layout
        first, last = float(self.layout.baselines[0]), float(self.layout.baselines[-1])
        descender = last + _descender(self.layout.font) * self.layout.size
        return descender, last, first + self._capital, first + _ASCENDER * self._capital

    # Its parts, where they lie on the sign.

    @property
    def layout(self) -> gc.Layout | None:
        return self.artwork if isinstance(self.artwork, gc.Layout) else None

    def letters(self) -> gc.Shape:
        """Return the letters as the font draws them, before any joining."""
        return self._letters.moved(*self.origin)

    def icon(self) -> gc.Shape:
        """Return the icon, which is empty if there is none."""
        return self._beside.moved(*self.origin) if self._beside else self.placed_icon

    def ink(self) -> gc.Shape:
        """Return the letters and the icon."""
        ink = self._ink.moved(*self.origin)
        return ink + self.placed_icon if self.placed_icon else ink

    def dots(self, color: gc.Color, z: float) -> gc.Layer:
        assert self.braille
        x, y = self.origin + self._dots_centre(1.0)
        return self.braille.layer(color, z, moved=(x, y))

    def dots_field(self, clearance: float = 0.0) -> gc.Shape:
        """Return the box round the Braille, grown by a clearance."""
        if not self.braille:
            return _NOTHING
        width, height = np.ptp(self.braille.bounds, axis=0) + 2 * clearance
        field = gc.Shape.rectangle(width, height, clearance)
        return field.moved(*self.origin + self._dots_centre(1.0))

    # Drawing it.

    @property
    def _capital(self) -> float:
        """The height of a capital letter, or of a Shape."""
        if isinstance(self.artwork, gc.Shape):
            return float(np.ptp(self.artwork.bounds[:, 1]))
        return self.artwork.font.metrics.cap_height * self.artwork.size

    def _draw(self) -> None:
        color, facets = self.options.color, self._facets
        # An icon is set beside straight letters, and then both are bent together.
        arc = None if self._icon else self._arc
        letters = gc.outline(self.artwork, color=color, along=arc, **facets)
        self._letters = self._ink = letters
        if self.options.plate == "none" and letters:
            joined = gc.joined(self.artwork, self.options.bridge, color=color, **facets).shape
            self._ink = gc.outline(joined, along=arc) if arc else joined
        if self._icon:
            self._beside = self._icon_beside(self._ink)
            self._ink += self._beside
        if self._icon and self._arc:
            self._bend_with_icon(self._arc)

    def _icon_beside(self, letters: gc.Shape) -> gc.Shape:
        side = self.options.icon_side
        # With no plate, they stand close enough for a short bridge.
        gap = 0.0 if self.options.plate == "none" else _ICON_GAP * self._capital
        icon = self._icon.scaled(self.shrunk_by).beside(letters, side, gap)
        if side == "top" or not self.layout or self.layout.vertical:
            return icon
        _, baseline, capitals, _ = self.line_heights()
        return icon.moved(0, (baseline + capitals) / 2 - icon.bounds[:, 1].mean())

    def _bend_with_icon(self, arc: gc.Arc) -> None:
        middle = self._ink.bounds[:, 0].mean()

        def bent(part: gc.Shape) -> gc.Shape:
            if not part:
                return part
            turn = math.degrees((part.bounds[:, 0].mean() - middle) / arc.radius)
            return gc.outline(part, along=arc).rotated(-turn if arc.side == "top" else turn)

        self._ink, self._letters = bent(self._ink), bent(self._letters)
        self._beside = bent(self._beside)


@lru_cache(maxsize=16)
def _descender(font: gc.Font) -> float:
    """Return the y, in ems, of the lowest tail of a font's Latin letters."""
    tails = gc.outline("gjpqy", font=font, size=10, fallback=(), missing="skip")
    return float(tails.bounds[0, 1]) / 10 if tails else font.metrics.descent


def _icon(options: SignOptions, capital: float, facets: dict[str, Any]) -> gc.Shape:
    """Return the icon at its size, centred on the origin. A black one takes the letters' colour."""
    icon, height = options.icon, options.icon_size or _ICON_HEIGHT * capital
    assert icon
    if isinstance(icon, gc.Shape):
        shape = icon
    elif IconKind.is_file(icon):
        shape = gc.Shape.load(icon, height=height)
        if shape.colors == (gc.Color(0, 0, 0),):
            shape = shape.painted(None)
    else:
        shape = gc.outline(icon, size=height, **facets)
    if not shape:
        raise gc.ShapeError("the icon draws nothing. Give another.", option="icon")
    shape = gc.outline(shape.fitted(height=height), color=options.color)
    return shape.moved(*-shape.bounds.mean(0))
