"""What an engine needs to lay out a set of characters, in msdf-atlas-gen's JSON."""

from typing import Any, BinaryIO

import orjson

from glyphcast.atlases.charset import Charset


def described(charset: Charset, em: float) -> dict[str, Any]:
    """Return the metrics, glyphs, kerning and fonts, with Y up and an em that is `em` long."""
    metrics = charset.layout.font.metrics
    lengths = {
        "emSize": 1,
        "lineHeight": metrics.line_height,
        "ascender": metrics.ascent,
        "descender": metrics.descent,
        "underlineY": metrics.underline_position - metrics.underline_thickness / 2,
        "underlineThickness": metrics.underline_thickness,
    }
    advances = (charset.advances * em).tolist()
    return {
        "metrics": {name: length * em for name, length in lengths.items()},
        "glyphs": [{"unicode": ord(c), "advance": a} for c, a in zip(charset.chars, advances)],
        "kerning": [
            {"unicode1": first, "unicode2": second, "advance": advance * em}
            for first, second, advance in charset.kerning
        ],
        "fonts": [{"name": font.name, "chars": chars} for font, chars in charset.fonts.items()],
    }


def write_json(file: BinaryIO, data: dict[str, Any]) -> None:
    """Write the data as one line of JSON."""
    file.write(orjson.dumps(data, option=orjson.OPT_APPEND_NEWLINE))
