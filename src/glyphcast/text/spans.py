"""Stretches of one text that have options of their own."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Union

from glyphcast.core.color import Color
from glyphcast.core.entrance import entrance, keywords_of
from glyphcast.core.errors import OptionError, TextError
from glyphcast.core.kinds import LENGTH, ColorKind, Switch
from glyphcast.core.options import COLOR, option, reused
from glyphcast.font.font import INDEX
from glyphcast.text.options import StyleOptions
from glyphcast.text.stacks import Nesting

MAX_NESTING = 100
SCRIPT_SCALE = 0.65  # the size of a superscript or a subscript, as a share of its surroundings'
_RISES = {1: 0.35, -1: -0.15}  # of a superscript and a subscript, in the ems round them

Text = Union[str, "Span", Sequence["Text"]]
"""Plain text, a span, or a list of those."""


@dataclass(frozen=True, eq=False, repr=False, init=False)
class SpanOptions(StyleOptions):
    """What a span may change: the font, the letters, the colours and the depth."""

    font_index: int = reused(INDEX)  # It needs no `font` here, since the text's own will do.
    color: Color | None = reused(COLOR)
    depth: float | None = option(LENGTH, "This span's depth, centred on zero.")
    background: Color | None = option(ColorKind(), "The colour of a box behind these letters.")
    subscript: bool = option(Switch(), "Set these letters small and low.", False)
    superscript: bool = option(
        Switch(), "Set these letters small and high; next to a subscript, above it.", False
    )

    def check_together(self) -> None:
        if self.subscript and self.superscript:
            message = "a span cannot be both a subscript and a superscript. Give each its own span."
            raise OptionError(message, option="superscript")

    @property
    def side(self) -> int:
        """1 for a superscript, -1 for a subscript, and otherwise 0."""
        return self.superscript - self.subscript


class Span:
    """Text with its own font options, letter options, `color`, `background` or `depth`. Spans nest.

    >>> gc.extrude(["Hello ", gc.Span("world", weight=700, color="red")], size=20)
    """

    @entrance
    def __init__(self, text: Text, *, options: SpanOptions) -> None:
        self.text = text
        self.options = options

    @property
    def effect(self) -> Hashable:
        """A value that is equal for spans that change their surroundings in the same way."""
        return tuple(self.options.keywords.items())

    def within(self, outer: SpanOptions) -> SpanOptions:
        """Return the options that are in force inside this span, given those outside it."""
        own = self.options
        changes: dict[str, Any] = {}
        inherited_axes = dict(outer.variations)
        if own.font is not None:  # Another font has other faces and axes.
            changes = {"font_index": None, "instance": None}
            inherited_axes = {}
        if own.weight is not None:
            inherited_axes.pop("wght", None)
        if own.side:
            size = outer.size or 1.0
            changes["size"] = SCRIPT_SCALE * size
            changes["baseline_shift"] = outer.baseline_shift + _RISES[own.side] * size
        changes |= own.keywords
        changes["subscript"] = changes["superscript"] = None  # They are now a size and a shift.
        # A span's tags add to those outside it.
        changes["variations"] = (inherited_axes | dict(own.variations)) or None
        changes["features"] = (dict(outer.features) | dict(own.features)) or None
        return outer.replaced(**changes)

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.keywords.items())
        return f"Span({self.text!r}{options})"


SPAN_OPTIONS = keywords_of(Span.__init__).options
"""The options of a span, by keyword. They are also the attributes that markup takes."""


class Cascade:
    """Works out the options that are in force in each part of a text, as CSS does.

    Parts with equal options get the very same record, so a thousand bold words make one style.
    """

    def __init__(self, root: SpanOptions, size_unit: float = 1.0) -> None:
        """Take the options outside every span, and the length that a span's size of 1 has."""
        self._size_unit = size_unit
        self.root = root
        """The options outside every span."""
        self.nestings: dict[SpanOptions, Nesting] = {root: ()}
        """The subscripts and superscripts that each record of options is in."""
        self._by_values = {(self.nestings[root], frozenset(root.keywords.items())): root}
        self._inside: dict[tuple[SpanOptions, Hashable], SpanOptions] = {}

    def stretches(
        self, text: Text, options: SpanOptions, depth: int = 0
    ) -> Iterator[tuple[str, SpanOptions]]:
        """Yield each plain piece of the text with its options, given those round the text."""
        if depth > 2 * MAX_NESTING:  # A span and the list inside it each count.
            raise TextError(f"spans are nested over {MAX_NESTING} deep. Flatten them.")
        if isinstance(text, str):
            yield text, options
        elif isinstance(text, Span):
            yield from self.stretches(text.text, self._options_inside(text, options), depth + 1)
        elif isinstance(text, list | tuple):
            for part in text:
                yield from self.stretches(part, options, depth + 1)
        else:
            raise TextError(f"text is a str, a Span or a list of them, not {type(text).__name__}.")

    def _options_inside(self, span: Span, outer: SpanOptions) -> SpanOptions:
        key = outer, span.effect
        if key not in self._inside:
            inner = span.within(outer)
            if span.options.size:
                inner = inner.replaced(size=span.options.size * self._size_unit)
            nesting = self.nestings[outer]
            if span.options.side:
                nesting += (span.options.side,)
            inner = self._by_values.setdefault((nesting, frozenset(inner.keywords.items())), inner)
            self._inside[key], self.nestings[inner] = inner, nesting
        return self._inside[key]
