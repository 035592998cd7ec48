"""Stretches of one text with options of their own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from glyphcast.core.color import Color
from glyphcast.core.errors import TextError
from glyphcast.core.kinds import LENGTH
from glyphcast.core.options import COLOR, Options, all_declared, option, refuse_unknown, reused
from glyphcast.font.options import FontOptions
from glyphcast.text.options import LetterOptions

MAX_NESTING = 100


@dataclass(frozen=True, eq=False, repr=False)
class SpanOptions(Options):
    color: Color | None = reused(COLOR)
    depth: float | None = option(LENGTH, "This span's depth, centred on zero.")


SPAN_OPTIONS = all_declared((FontOptions, LetterOptions, SpanOptions))


class Span:
    """Text with its own font options, letter options, `color` or `depth`. Spans nest."""

    def __init__(self, text: "Text", **options: Any) -> None:
        refuse_unknown(options, SPAN_OPTIONS)
        self.text = text
        self.options = {
            name: SPAN_OPTIONS[name].checked(name, value)
            for name, value in options.items()
            if value is not None
        }

    def within(self, outer: dict[str, Any]) -> dict[str, Any]:
        """The options in force inside this span, given those outside it."""
        if "font" in self.options:  # another font has other faces and axes
            outer = {
                k: v for k, v in outer.items() if k not in ("font_index", "instance", "variations")
            }
        inner = outer | self.options
        for name in ("features", "variations"):  # tags add to those outside
            tags = dict(outer.get(name) or ())
            if "weight" in self.options:
                tags.pop("wght", None)
            if outer.get(name) and (name in self.options or len(tags) < len(outer[name])):
                inner[name] = tuple((tags | dict(self.options.get(name, ()))).items())
        return inner

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"Span({self.text!r}{options})"


class Script(Span):
    """A superscript or subscript: smaller than its surroundings, and `rise` of their ems up."""

    def __init__(self, text: "Text", rise: float) -> None:
        super().__init__(text)
        self.rise = rise

    def within(self, outer: dict[str, Any]) -> dict[str, Any]:
        size, shift = outer["size"], outer.get("baseline_shift") or 0
        return outer | {"size": 0.65 * size, "baseline_shift": shift + self.rise * size}


Text = str | Span | Sequence["Text"]


def stretches(text: Text, keywords: dict[str, Any], depth: int = 0) -> Iterator[tuple[str, Any]]:
    """Each plain piece of the text, with the options in force there."""
    if depth > 2 * MAX_NESTING:
        raise TextError(f"spans are nested over {MAX_NESTING} deep. Flatten them.")
    if isinstance(text, str):
        yield text, keywords
    elif isinstance(text, Span):
        yield from stretches(text.text, text.within(keywords), depth + 1)
    elif isinstance(text, list | tuple):
        for part in text:
            yield from stretches(part, keywords, depth + 1)
    else:
        raise TextError(f"text is a str, a Span or a list of them, not {type(text).__name__}.")
