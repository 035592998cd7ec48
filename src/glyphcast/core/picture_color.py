"""The mark that tells the colours of a picture from those of lettering."""

from collections.abc import Sequence

from glyphcast.core.color import Color


class PictureColor(Color):
    """A colour of an emoji or a picture, which a solid of one filament shows as a step.

    It equals the plain colour. Painting over it removes the step along with the colour.
    """

    __slots__ = ()


def is_picture(colors: Sequence[Color | None]) -> bool:
    """Return whether there are several colours, of which some are a picture's."""
    return len(colors) > 1 and any(isinstance(color, PictureColor) for color in colors)
