"""AngelCode's BMFont, as text and as XML. Lengths are whole pixels, Y down."""

import math
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple
from xml.etree.ElementTree import Element, ElementTree, SubElement

_CHAR = "id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page"
_GLYPH, _ONE = 0, 4  # what a channel holds


class BMFont(NamedTuple):
    face: str
    size: int
    bold: bool
    italic: bool
    line_height: int
    base: int  # from the top of a line to its baseline
    page_size: tuple[int, int]
    pages: list[str]
    field: tuple[str, float] | None  # its type and range
    chars: list[tuple[int, ...]]  # as in _CHAR
    kernings: list[tuple[int, int, int]]


def write(file: BinaryIO, font: BMFont) -> None:
    def word(key: str, value: Any) -> str:
        return f'{key}="{value}"' if key in ("face", "charset", "file") else f"{key}={value}"

    lines = (
        " ".join([tag, *map(word, facts, facts.values())]) for tag, facts in _rows(font) if facts
    )
    file.write("\n".join([*lines, ""]).encode(errors="surrogateescape"))


def write_xml(file: BinaryIO, font: BMFont) -> None:
    """PixiJS finds a distance field only in this form."""
    root = last = Element("font")
    for tag, facts in _rows(font):
        listed = tag in ("page", "char", "kerning")
        made = SubElement(last if listed else root, tag, {k: str(v) for k, v in facts.items()})
        last = last if listed else made
    ElementTree(root).write(file, "utf-8")


def _rows(font: BMFont) -> Iterator[tuple[str, dict[str, Any]]]:
    kind, spread = font.field or ("bitmap", 0)
    face = "".join(char for char in font.face if char.isprintable() and char not in '"=')
    info = {"face": face, "size": font.size, "bold": int(font.bold), "italic": int(font.italic)}
    info |= {"charset": "", "unicode": 1, "stretchH": 100, "smooth": 1, "aa": 1}
    padding = ",".join([str(math.ceil(spread / 2))] * 4)
    yield "info", info | {"padding": padding, "spacing": "1,1", "outline": 0}
    common = {"lineHeight": font.line_height, "base": font.base}
    common |= dict(zip(("scaleW", "scaleH"), font.page_size)) | {
        "pages": len(font.pages),
        "packed": 0,
    }
    common["alphaChnl"] = _ONE if kind in ("sdf", "msdf") else _GLYPH
    yield "common", common | dict.fromkeys(("redChnl", "greenChnl", "blueChnl"), _GLYPH)
    yield "pages", {}
    yield from (("page", {"id": nth, "file": name}) for nth, name in enumerate(font.pages))
    yield "chars", {"count": len(font.chars)}
    yield from (("char", dict(zip(_CHAR, char)) | {"chnl": 15}) for char in font.chars)
    yield "kernings", {"count": len(font.kernings)}
    yield from (("kerning", dict(zip(("first", "second", "amount"), k))) for k in font.kernings)
    if font.field:  # last, where readers that go by the order of lines have stopped
        yield "distanceField", {"fieldType": kind, "distanceRange": f"{spread:g}"}
