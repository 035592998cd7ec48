"""From text and options to a Layout. The steps, each in a module of its own, are these:

styled           Find the options in force at each character, from spans and markup.
characters       Check and compose the text, and cut it into paragraphs.
itemize          Cut it into runs of one font, script and direction.
shaping          Turn each run into glyphs.
wrap, fitting    Break the lines, cut them to `max_lines`, and shrink the text to its box.
arrange          Put the glyphs in visual order, and align the lines.
ink_size         If the ink must have a size, do all of that until it has.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from glyphcast.core.arrays import Ints, frozen
from glyphcast.core.entrance import entrance
from glyphcast.core.errors import OptionError
from glyphcast.font.options import chosen_font
from glyphcast.text.fitting import Typesetter, flowed
from glyphcast.text.itemize import itemize
from glyphcast.text.layout import Frame, Layout
from glyphcast.text.options import ANCHORS, BlockOptions, StyleOptions
from glyphcast.text.spans import Text
from glyphcast.text.styled import Styled

_FACET_KEYWORDS = ("quality", "tolerance", "units")
_CHARACTERS_A_LINE = 200  # a first guess at the most
_GROWTH = 8  # of that guess, each time it proves too small


@dataclass(frozen=True, eq=False, repr=False, init=False)
class TextOptions(BlockOptions, StyleOptions):
    """All the options of `layout`: those of the font, the letters and the block.

    A product that takes this record takes each of them as a keyword.

    >>> @gc.product
    ... def title(text: str, lettering: gc.TextOptions) -> gc.Mesh:
    ...     return gc.extrude(lettering.lay_out(text), depth=2)
    """

    @classmethod
    def among(cls, keywords: Mapping[str, Any], defaults: Mapping[str, Any] | None = None) -> Self:
        """Return the record of those keywords that it declares.

        Facets cut a little off a curve, so ink is measured with those that the keywords ask for.
        """
        options = super().among(keywords, defaults)
        if options.sized_by_ink:
            facets = {name: keywords[name] for name in _FACET_KEYWORDS if name in keywords}
            vars(options)["_facets"] = facets
        return options

    @property
    def is_set_alone(self) -> bool:
        """Whether each text needs a layout of its own, and cannot share one with others."""
        return bool(self.fit or self.markup or self.sized_by_ink)

    def check_together(self) -> None:
        if self.cap_height is not None and "size" in self.given:
            message = "size and cap_height cannot be given together. Give one of them."
            raise OptionError(message, option="cap_height")

    def lay_out(self, text: Text | Layout, bitmaps: bool = False) -> Layout:
        """Return the text's layout, or a ready Layout as it is if no option was given.

        With `bitmaps`, fonts of colour pictures may draw.
        """
        if isinstance(text, Layout):
            if self.given:
                name = self.given[0]
                message = f"{name} cannot change a ready Layout. Give it to layout() instead."
                raise OptionError(message, option=name)
            return text
        if not self.sized_by_ink:
            return typeset(text, self, bitmaps)
        from glyphcast.text.ink_size import sized_by_ink

        def set_at(size: float, **changes: Any) -> Layout:
            return typeset(text, self.replaced(size=size, **changes), bitmaps)

        return sized_by_ink(set_at, self, vars(self).get("_facets", {}))


@entrance
def layout(text: Text, *, options: TextOptions) -> Layout:
    """Shape and place the text, without meshing it.

    >>> gc.layout("Hello world", size=20, width=70, align="center").height
    """
    return options.lay_out(text)


def typeset(
    text: Text, options: TextOptions, bitmaps: bool = False, starts: Ints | None = None
) -> Layout:
    """Return the text's layout. With `bitmaps`, fonts of colour pictures may draw.

    If there are `starts`, a block begins at each of those characters, and the lines of each block
    are aligned among themselves.
    """
    size = _em_size(options)
    styled = Styled.of(text, options, options, size, bitmaps)
    setter = _setter(styled, options, size, bitmaps, starts)
    flow, size = flowed(setter, size)
    chars, items = setter.chars, setter.items

    corner, extent, shift = anchored(flow.low * size, flow.high * size, options)
    corners = np.array([corner + shift, corner + shift + extent])
    frame = Frame(complex(0, -size) if options.direction == "ttb" else complex(size), shift)
    return Layout(
        text=styled.typed,
        size=size,
        glyph_ids=frozen(flow.glyphs.ids),
        positions=frame.points(flow.origins),
        clusters=frozen(chars.as_typed(flow.glyphs.clusters)),
        bounds=frozen(corners.view(np.float64).reshape(2, 2)),
        styles=tuple(items.styles),
        style_ids=frozen(flow.glyphs.styles),
        block=options,
        cap_ratio=items.styles[0].font.metrics.cap_height if options.cap_height else 0,
        _chars=chars,
        flow=flow,
        frame=frame,
    )


def _setter(
    styled: Styled, block: BlockOptions, size: float, bitmaps: bool, starts: Ints | None
) -> Typesetter:
    """Return the text shaped, or only as much of its start as `max_lines` could show."""

    def shaped(count: int) -> Typesetter:
        chars, style_ids, stack_edges = styled.prepared(count)
        items = itemize(chars, styled.styles, style_ids, block, bitmaps)
        return Typesetter(chars, items, stack_edges, block, starts, bitmaps)

    is_one_block = starts is None or len(starts) == 1
    if block.max_lines and is_one_block:
        # With `fit` the text shrinks before it is cut, so only typed line breaks can hide any.
        length = block.width / size if block.width and not block.fit else None
        count = (block.max_lines + 2) * _CHARACTERS_A_LINE
        while count < len(styled.typed):
            setter = shaped(count)
            if setter.overflows(length):
                return setter
            count *= _GROWTH
    return shaped(len(styled.typed))


def anchored(low: Any, high: Any, block: BlockOptions) -> tuple[Any, Any, Any]:
    """Return a block's lowest corner, its extent, and the shift that puts its anchor at the origin.

    `low` and `high` are a flow's corners, or arrays of them. All are complex numbers, and the
    results are x + iy on the page.
    """
    extent = high - low
    if block.direction == "ttb":  # A column is a line that is turned a quarter clockwise.
        low = low.imag - 1j * high.real
        extent = extent.imag + 1j * extent.real
    if not block.anchor:
        return low, extent, 0j
    share = ANCHORS[block.anchor]
    anchor = low + share.real * extent.real + 1j * (share.imag * extent.imag)
    return low, extent, -anchor


def _em_size(options: TextOptions) -> float:
    """Return the size that was asked for, by the em or by the height of a capital."""
    if options.cap_height is not None:
        return options.cap_height / chosen_font(options).metrics.cap_height
    return options.size or 1.0
