"""From text and options to a Layout: the stages in order."""

from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from glyphcast.core.arrays import Ints, frozen
from glyphcast.core.entrance import entrance
from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import LENGTH
from glyphcast.core.options import all_declared
from glyphcast.font.options import FontOptions, chosen_font
from glyphcast.text import markup
from glyphcast.text.arrange import Flow, arrange
from glyphcast.text.characters import Characters, prepare
from glyphcast.text.itemize import Items, itemize
from glyphcast.text.layout import Frame, Layout
from glyphcast.text.options import ANCHORS, BlockOptions, LetterOptions
from glyphcast.text.shaping import shape
from glyphcast.text.spans import Text, stretches
from glyphcast.text.style import Style, style_of
from glyphcast.text.wrap import Lines, Wrapper

STAGES = (FontOptions, LetterOptions, BlockOptions)
OPTIONS = all_declared(STAGES)

_FIT_STEPS = 14


@dataclass(frozen=True, eq=False, repr=False, init=False)
class TextOptions(BlockOptions, LetterOptions, FontOptions):
    """All the options of `layout`: those of the font, the letters and the block."""

    def lay_out(self, text: Text | Layout, bitmaps: bool = False) -> Layout:
        """Return the text's layout, or a ready Layout as it is if no option was given.

        With `bitmaps`, fonts of colour pictures may draw.
        """
        if not isinstance(text, Layout):
            return set_text(text, self.keywords, bitmaps)
        for name in self.given:
            message = f"{name} cannot change a ready Layout. Give it to layout() instead."
            raise OptionError(message, option=name)
        return text


@entrance
def layout(text: Text, *, options: TextOptions) -> Layout:
    """Shape and place the text, without meshing it."""
    return options.lay_out(text)


def laid_out(
    text: Text | Layout, keywords: dict[str, Any], defaults: dict[str, Any], bitmaps: bool = False
) -> Layout:
    """The text's layout; or a ready one, which no keyword may then try to change."""
    if not isinstance(text, Layout):
        return set_text(
            text, defaults | {k: v for k, v in keywords.items() if v is not None}, bitmaps
        )
    if name := next((name for name in keywords if name in OPTIONS), None):
        raise OptionError(f"{name} cannot change a ready Layout. Give it to layout() instead.")
    return text


def later_options(keywords: dict[str, Any]) -> dict[str, Any]:
    """Those that are left once the text is laid out."""
    return {name: value for name, value in keywords.items() if name not in OPTIONS}


def set_text(
    text: Text, keywords: dict[str, Any], bitmaps: bool = False, starts: Ints | None = None
) -> Layout:
    """Keywords of later stages are passed over.

    With `bitmaps`, fonts of colour pictures may draw. At each of the `starts` a block begins,
    whose lines are aligned among themselves.
    """
    block = BlockOptions.among(keywords)
    size = _size(keywords, block)
    chars, styles, style_ids = _styled(text, keywords, size, block.markup, bitmaps)
    items = itemize(chars, styles, style_ids, block, bitmaps)
    flow, size = _flowed(chars, items, block, size, starts)

    scale = complex(0, -size) if block.direction == "ttb" else complex(size)
    low, span, origin = anchored(flow.low * size, flow.high * size, block)
    frame, glyphs = Frame(scale, origin), flow.glyphs
    return Layout(
        chars.typed,
        size,
        frozen(glyphs.ids),
        frame.points(flow.origins),
        frozen(chars.as_typed(glyphs.clusters)),
        frozen(np.array([low + origin, low + origin + span]).view(np.float64).reshape(2, 2)),
        tuple(items.styles),
        frozen(glyphs.styles),
        block=block,
        cap_ratio=styles[0].font.metrics.cap_height if block.cap_height else 0,
        _chars=chars,
        flow=flow,
        frame=frame,
    )


def anchored(low: Any, high: Any, block: BlockOptions) -> tuple[Any, Any, Any]:
    """From a flow's corners, or arrays of them: the block's lowest corner and extent on the page,
    and the shift that puts its anchor on the origin."""
    span = high - low
    if block.direction == "ttb":
        low, span = low.imag - 1j * high.real, span.imag + 1j * span.real
    if not block.anchor:
        return low, span, 0j
    share = ANCHORS[block.anchor]
    return low, span, -(low + share.real * span.real + 1j * (share.imag * span.imag))


def _size(keywords: dict[str, Any], block: BlockOptions) -> float:
    given = keywords.get("size")
    if block.cap_height is None:
        return 1.0 if given is None else float(OPTIONS["size"].checked("size", given))
    if given is not None:
        raise OptionError("size and cap_height both set the size. Give one of them.")
    return block.cap_height / chosen_font(FontOptions.among(keywords)).metrics.cap_height


def _styled(
    text: Text, keywords: dict[str, Any], size: float, marked_up: bool, bitmaps: bool
) -> tuple[Characters, list[Style], Ints | None]:
    """The characters, the distinct styles, and each character's if there are several."""
    styles = [style_of(keywords, size, False, bitmaps)]
    if isinstance(text, str) and not marked_up:
        return prepare(text), styles, None
    outer = {name: value for name, value in keywords.items() if name in OPTIONS} | {"size": size}
    numbers: dict[tuple[Any, ...], int] = {(): 0}
    pieces, ids = [], []
    found = stretches(text, outer)
    if marked_up:
        found = chain.from_iterable(stretches(markup.parse(piece), at) for piece, at in found)
    for piece, options in found:
        key = tuple(item for item in options.items() if item[1] is not outer.get(item[0]))
        key += tuple(outer.keys() - options.keys())
        if key not in numbers:
            numbers[key] = len(styles)
            styles.append(style_of(options, size, True, bitmaps))
        pieces.append(piece)
        ids.append(numbers[key])
    chars = prepare("".join(pieces))
    typed_ids = np.array(ids, np.intp).repeat(list(map(len, pieces)))
    return chars, styles, typed_ids[chars.as_typed(np.arange(len(chars.text)))]


def _flowed(
    chars: Characters, items: Items, block: BlockOptions, size: float, starts: Ints | None
) -> tuple[Flow, float]:
    """The arranged text, and its size once it fits."""
    glyphs = shape(chars, items.runs, items, block)
    long, deep = (block.fit or (np.inf, np.inf))[:: -1 if block.direction == "ttb" else 1]
    if block.width is None:
        flow = arrange(chars, items, glyphs, Lines.unwrapped(chars), block, 0, starts)
    else:
        wrapper, width = Wrapper(chars, items, glyphs, block), min(block.width, long)

        def at(size: float) -> Flow:
            lines, wrapped = wrapper.wrap(width / size)
            return arrange(chars, items, wrapped, lines, block, width / size, starts)

        if block.fit:  # a word is never cut if shrinking would spare it
            size = min(size, width / max(wrapper.longest_word, 1e-300))
        flow = at(size)
        if (too_deep := (flow.high - flow.low).imag * size / deep) > 1:
            # As it is, it would fit at the smaller size; wrapped afresh, maybe at a larger one.
            size, large = size / too_deep, size
            flow = at(size)
            for _ in range(_FIT_STEPS):
                attempt = at(middle := (size * large) ** 0.5)
                if (attempt.high - attempt.low).imag * middle <= deep:
                    flow, size = attempt, middle
                else:
                    large = middle
    if block.fit:
        extent = flow.high - flow.low
        size /= max(1, extent.real * size / long, extent.imag * size / deep)
        if size < LENGTH.low:
            raise OptionError(f"the text would fit only at a size of {size:g}. Give a larger box.")
    return flow, size
