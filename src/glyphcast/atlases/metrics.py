"""What an engine needs to lay out a set of characters, in msdf-atlas-gen's JSON."""

from collections.abc import Sequence
from typing import Any, BinaryIO

import orjson

from glyphcast.atlases.contents import Contents
from glyphcast.atlases.strings import ShapedGlyph


def described(contents: Contents, further: Sequence[ShapedGlyph], em: float) -> dict[str, Any]:
    """Return the metrics, glyphs, kerning and fonts, with Y up and an em that is `em` long.

    The glyphs are the characters, and then the `further` ones that only the strings need.
    """
    metrics, charset = contents.layout.font.metrics, contents.charset
    lengths = {
        "emSize": 1,
        "lineHeight": metrics.line_height,
        "ascender": metrics.ascent,
        "descender": metrics.descent,
        "underlineY": metrics.underline_position - metrics.underline_thickness / 2,
        "underlineThickness": metrics.underline_thickness,
    }
    advances = (charset.advances * em).tolist() if charset else []
    glyphs = [{"unicode": ord(c), "advance": a} for c, a in zip(contents.chars, advances)]
    glyphs += [{"advance": glyph.advance * em} for glyph in further]
    return {
        "metrics": {name: length * em for name, length in lengths.items()},
        "glyphs": glyphs,
        "kerning": [
            {"unicode1": first, "unicode2": second, "advance": advance * em}
            for first, second, advance in (charset.kerning if charset else [])
        ],
        "fonts": [{"name": font.name, "chars": chars} for font, chars in contents.fonts.items()],
    }


def with_strings(data: dict[str, Any], strings: list[dict[str, Any]]) -> dict[str, Any]:
    """Return the data with its strings, and with each glyph's place in the list as its `index`."""
    glyphs = [{"index": index, **glyph} for index, glyph in enumerate(data["glyphs"])]
    return data | {"glyphs": glyphs, "strings": strings}


def write_json(file: BinaryIO, data: dict[str, Any]) -> None:
    """Write the data as one line of JSON."""
    file.write(orjson.dumps(data, option=orjson.OPT_APPEND_NEWLINE))
