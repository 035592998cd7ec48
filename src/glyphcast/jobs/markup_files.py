"""The files that markup names, as in <span font="fonts/a.ttf">."""

import re
from collections.abc import Iterator
from contextlib import suppress
from html import escape
from xml.parsers import expat

from glyphcast.core.errors import TextError
from glyphcast.core.files import FileResolver
from glyphcast.text import markup
from glyphcast.text.spans import SPAN_OPTIONS, Span, Text

_ROOT = b"<text>"
_CONTROLS = re.compile(rb"[\0-\x08\v\f\x0e-\x1f]")  # Markup takes these, though XML does not.
_START_TAG = re.compile(rb"""<(?:[^"'>]|"[^"]*"|'[^']*')*>""")


def relocated(text: str, move: FileResolver) -> str:
    """Return the markup, with `move` applied to each path in its tags.

    All else stays as it was typed. Faults in the markup are left for the layout to report.
    """
    source = _ROOT + text.encode("utf-8", "surrogatepass")
    parts: list[bytes] = []
    copied = len(_ROOT)
    for start, tag, attributes in _start_tags(source):
        moved = {name: _moved(name, value, move) for name, value in attributes.items()}
        if moved != attributes and (typed := _START_TAG.match(source, start)):
            pairs = "".join(f' {name}="{escape(value)}"' for name, value in moved.items())
            ending = "/>" if typed[0].endswith(b"/>") else ">"
            parts += source[copied:start], f"<{tag}{pairs}{ending}".encode("utf-8", "surrogatepass")
            copied = typed.end()
    return b"".join([*parts, source[copied:]]).decode("utf-8", "surrogatepass")


def resolved(text: str, resolve: FileResolver) -> str:
    """Return the markup with each path resolved, having checked it as the layout will read it."""
    text = relocated(text, resolve)
    paths: list[str] = []
    for span in _spans(markup.parse(text)):
        for name, value in span.options.keywords.items():
            SPAN_OPTIONS[name].kind.relocated(value, paths.append)
    for path in paths:
        if resolve(path) != path:
            raise TextError(f"markup cannot name the file {path!r}. Rename it.", option="text")
    return text


def _start_tags(source: bytes) -> list[tuple[int, str, dict[str, str]]]:
    """Return the offset, the name and the attributes of each opening tag before any fault."""
    parser = expat.ParserCreate()
    tags: list[tuple[int, str, dict[str, str]]] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        tags.append((parser.CurrentByteIndex, tag, attributes))

    parser.StartElementHandler = start
    with suppress(expat.ExpatError):
        parser.Parse(_CONTROLS.sub(b" ", source) + b"</text>", True)
    return tags


def _moved(attribute: str, value: str, move: FileResolver) -> str:
    option = SPAN_OPTIONS.get(attribute.lower().replace("-", "_"))
    return str(option.kind.relocated(value, move)) if option else value


def _spans(text: Text) -> Iterator[Span]:
    """Yield every span of a text. It does not recurse, since they may nest very deeply."""
    waiting = [text]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Span):
            yield part
            waiting.append(part.text)
        elif not isinstance(part, str):
            waiting += part
