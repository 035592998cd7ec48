"""A text as plain pieces with their styles, which is what its spans and markup come to."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Ints
from glyphcast.text.characters import Characters, prepare
from glyphcast.text.options import BlockOptions, StyleOptions
from glyphcast.text.spans import SCRIPT_SCALE, Cascade, SpanOptions, Text
from glyphcast.text.stacks import Pair, pairs_among
from glyphcast.text.style import Style, style_of

# Stacked scripts move apart by these ems of the text round them, so that their letters never meet.
_PARTING = {1: 0.05, -1: -0.1}


class Styled(NamedTuple):
    """A text without its markup, and the style of each piece of it."""

    typed: str
    styles: list[Style]  # The first is that of the whole text.
    piece_edges: Sequence[int] = ()  # where each starts, and the last one ends; none if it is plain
    piece_styles: Sequence[int] = ()
    pairs: Sequence[Pair] = ()

    @classmethod
    def of(
        cls, text: Text, options: StyleOptions, block: BlockOptions, size: float, bitmaps: bool
    ) -> "Styled":
        """Return the text with the options that are in force in each part made into styles."""
        styles = [style_of(options, size, size, bitmaps)]
        if isinstance(text, str) and not block.markup:
            return cls(text, styles)

        # Where the ink sets the size, a span's size can only be a multiple of the text's.
        size_unit = size if block.sized_by_ink else 1.0
        cascade = Cascade(SpanOptions.among(options.keywords | {"size": size}), size_unit)
        stretches = cascade.stretches(text, cascade.root)
        if block.markup:
            from glyphcast.text import markup

            parsed = (cascade.stretches(markup.parse(piece), outer) for piece, outer in stretches)
            stretches = chain.from_iterable(parsed)
        filled = [(piece, inner) for piece, inner in stretches if piece]
        pieces = [piece for piece, _ in filled]
        nestings = [cascade.nestings[inner] for _, inner in filled]

        pairs = pairs_among(pieces, nestings)
        partings = [0.0] * len(pieces)
        for pair in pairs:
            for nth in range(pair.first, pair.end):
                _, inner = filled[nth]
                sides = nestings[nth][pair.depth :]
                outer_size = (inner.size or size) / SCRIPT_SCALE ** len(sides)
                partings[nth] += _PARTING[sides[0]] * outer_size / size

        numbers = {(cascade.root, 0.0): 0}
        piece_styles = []
        for (_, inner), parting in zip(filled, partings):
            if (inner, parting) not in numbers:
                numbers[inner, parting] = len(styles)
                styles.append(_span_style(inner, parting, size, bitmaps))
            piece_styles.append(numbers[inner, parting])
        edges = np.cumsum([0, *map(len, pieces)]).tolist()
        return cls("".join(pieces), styles, edges, piece_styles, pairs)

    def prepared(self, count: int) -> tuple[Characters, Ints | None, list[list[int]]]:
        """Return the first `count` characters, their styles if there are spans, and their stacks.

        A stack is where it starts, where its second part does, and where it ends.
        """
        chars = prepare(self.typed[:count])
        if not self.piece_edges:
            return chars, None, []
        typed_indices = chars.as_typed(np.arange(len(chars.text)))
        edges = typed_indices.searchsorted(self.piece_edges)
        style_ids = np.array(self.piece_styles, np.intp).repeat(np.diff(edges))
        pairs = [pair for pair in self.pairs if self.piece_edges[pair.second] < count]
        stack_edges = [edges[[pair.first, pair.second, pair.end]].tolist() for pair in pairs]
        return chars, style_ids, stack_edges


def _span_style(options: SpanOptions, parting: float, text_size: float, bitmaps: bool) -> Style:
    """Return the style of a span's letters, raised by a further `parting` of the text's ems."""
    style = style_of(options, options.size or text_size, text_size, bitmaps)
    is_seen = options.background and options.background.alpha
    return style._replace(
        rise=style.rise + parting,
        color=options.color,
        depth=options.depth,
        background=options.background if is_seen else None,
    )
