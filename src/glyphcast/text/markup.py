"""Spans from markup: XML's syntax, with a few of HTML's tags."""

from typing import Any
from xml.parsers import expat

from glyphcast.core.errors import GlyphcastError, TextError
from glyphcast.core.options import refuse_unknown
from glyphcast.text.spans import SPAN_OPTIONS, Span, Text

_ROOT = "<text>"
_TAGS: dict[str, dict[str, Any]] = {
    "b": {"weight": 700},
    "i": {"italic": True},
    "u": {"underline": True},
    "s": {"strike": True},
    "span": {},
    "sup": {"superscript": True},
    "sub": {"subscript": True},
}
# XML forbids most control characters. These stand-ins act as the engine makes the originals act.
_NOT_XML = {
    code: "\n" if chr(code) in "\v\f" else "\u2060"
    for code in range(32)
    if chr(code) not in "\t\n\r"
}


def parse(markup: str) -> Text:
    """Return the spans that the markup stands for, or raise TextError with a line and column."""
    markup = markup.translate(_NOT_XML)
    parser = expat.ParserCreate()
    open_tags: list[tuple[str, list[Text]]] = []  # each with what it holds so far
    whole: list[Text] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        if not open_tags:
            open_tags.append((tag, whole))
            return
        inside: list[Text] = []
        try:
            span = _span(tag.lower(), attributes, inside)
        except GlyphcastError as error:
            raise fault(parser.CurrentLineNumber, parser.CurrentColumnNumber, str(error)) from None
        _, siblings = open_tags[-1]
        siblings.append(span)
        open_tags.append((tag, inside))

    def fault(line: int, column: int, cause: str) -> TextError:
        column += 1 - (len(_ROOT) if line == 1 else 0)
        return TextError(f"markup, line {line}, column {column}: {cause}", option="markup")

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: open_tags.pop()
    parser.CharacterDataHandler = lambda data: open_tags[-1][1].append(data)
    try:
        parser.Parse(f"{_ROOT}{markup}</text>".encode("utf-8", "surrogatepass"), True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        if cause != expat.errors.XML_ERROR_TAG_MISMATCH:
            cause += '. Quote values, as in size="2", and write < as &lt; and & as &amp;.'
        elif len(open_tags) > 1:
            cause = f"<{open_tags[-1][0]}> is still open. Close it first."
        else:
            cause = "this closes a tag that is not open. Remove it."
        raise fault(error.lineno, error.offset, cause) from None
    return whole


def _span(tag: str, attributes: dict[str, str], inside: list[Text]) -> Span:
    """Return the span for a tag. The parser fills the list `inside` afterwards."""
    if tag not in _TAGS:
        known = " ".join(f"<{name}>" for name in _TAGS)
        raise TextError(f"there is no tag <{tag}>. Use {known}, or write < as &lt;.")
    typed = {name.lower().replace("-", "_"): value for name, value in attributes.items()}
    refuse_unknown(typed, SPAN_OPTIONS)
    options = {name: SPAN_OPTIONS[name].parsed(name, value) for name, value in typed.items()}
    return Span(inside, **_TAGS[tag] | options)
