"""From text and options to a Layout. The steps, each in a module of its own, are these:

spans, markup    Find the options that are in force at each character.
characters       Check and compose the text, and cut it into paragraphs.
itemize          Cut it into runs of one font, script and direction.
shaping          Turn each run into glyphs.
wrap, fitting    Break the lines, and shrink the text to its box.
arrange          Put the glyphs in visual order, and align the lines.
ink_size         If the ink must have a size, do all of that until it has.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import numpy as np

from glyphcast.core.arrays import Ints, frozen
from glyphcast.core.entrance import entrance
from glyphcast.core.errors import OptionError
from glyphcast.font.options import chosen_font
from glyphcast.text import markup
from glyphcast.text.characters import Characters, prepare
from glyphcast.text.fitting import flowed
from glyphcast.text.itemize import itemize
from glyphcast.text.layout import Frame, Layout
from glyphcast.text.options import ANCHORS, BlockOptions, StyleOptions
from glyphcast.text.spans import Cascade, SpanOptions, Text
from glyphcast.text.style import Style, style_of

_FACET_KEYWORDS = ("quality", "tolerance", "units")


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
    chars, styles, style_ids = _styled(text, options, size, bitmaps)
    items = itemize(chars, styles, style_ids, options, bitmaps)
    flow, size = flowed(chars, items, options, size, starts)

    corner, extent, shift = anchored(flow.low * size, flow.high * size, options)
    corners = np.array([corner + shift, corner + shift + extent])
    frame = Frame(complex(0, -size) if options.direction == "ttb" else complex(size), shift)
    return Layout(
        text=chars.typed,
        size=size,
        glyph_ids=frozen(flow.glyphs.ids),
        positions=frame.points(flow.origins),
        clusters=frozen(chars.as_typed(flow.glyphs.clusters)),
        bounds=frozen(corners.view(np.float64).reshape(2, 2)),
        styles=tuple(items.styles),
        style_ids=frozen(flow.glyphs.styles),
        block=options,
        cap_ratio=styles[0].font.metrics.cap_height if options.cap_height else 0,
        _chars=chars,
        flow=flow,
        frame=frame,
    )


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


def _styled(
    text: Text, options: TextOptions, size: float, bitmaps: bool
) -> tuple[Characters, list[Style], Ints | None]:
    """Return the characters, the distinct styles, and each character's style if there are spans."""
    styles = [style_of(options, size, size, bitmaps)]
    if isinstance(text, str) and not options.markup:
        return prepare(text), styles, None

    # Where the ink sets the size, a span's size can only be a multiple of the text's.
    size_unit = size if options.sized_by_ink else 1.0
    cascade = Cascade(SpanOptions.among(options.keywords | {"size": size}), size_unit)
    stretches = cascade.stretches(text, cascade.root)
    if options.markup:
        parsed = (cascade.stretches(markup.parse(piece), outer) for piece, outer in stretches)
        stretches = chain.from_iterable(parsed)

    style_numbers = {cascade.root: 0}
    pieces, piece_styles = [], []
    for piece, inner in stretches:
        if inner not in style_numbers:
            style_numbers[inner] = len(styles)
            style = style_of(inner, inner.size or size, size, bitmaps)
            background = inner.background if inner.background and inner.background[3] else None
            styles.append(
                style._replace(color=inner.color, depth=inner.depth, background=background)
            )
        pieces.append(piece)
        piece_styles.append(style_numbers[inner])

    chars = prepare("".join(pieces))
    typed_styles = np.array(piece_styles, np.intp).repeat(list(map(len, pieces)))
    return chars, styles, typed_styles[chars.as_typed(np.arange(len(chars.text)))]
