"""AngelCode's BMFont, as text, as XML and as JSON. Lengths are whole pixels, Y down."""

import math
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple
from xml.etree.ElementTree import Element, ElementTree, SubElement

import orjson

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
        if tag == "char" and facts["id"] > 0xFFFF:  # PixiJS keeps only 16 bits of an id.
            made.set("letter", chr(facts["id"]))
    ElementTree(root).write(file, "utf-8")


def write_json(file: BinaryIO, font: BMFont) -> None:
    """Write the form that three-msdf-text-utils reads, in which `pages` lists the files' names."""
    data: dict[str, Any] = {}
    for tag, facts in _rows(font):
        if tag in ("pages", "chars", "kernings"):
            data[tag] = []
        elif tag == "page":
            data["pages"].append(facts["file"])
        elif tag == "char":
            data["chars"].append(facts | {"char": chr(facts["id"])})
        elif tag == "kerning":
            data["kernings"].append(facts)
        else:
            data[tag] = facts

    # What the other forms spell as words is numbers and lists here.
    info = data["info"]
    info["charset"] = [char["char"] for char in data["chars"]]
    for name in ("padding", "spacing"):
        info[name] = [int(number) for number in info[name].split(",")]
    if font.field:
        data["distanceField"]["distanceRange"] = font.field[1]
    file.write(orjson.dumps(data, option=orjson.OPT_APPEND_NEWLINE))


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
