"""Telling by its content whether glyphcast wrote a file.

Other programs write the same formats, so each test asks for glyphcast's exact spelling of one.
A file that another program has saved again fails it, and so counts as someone's work.
"""

import io
import re
from pathlib import Path

PNG_COMPRESSION = 2  # Level 6, the usual one, takes three times as long.
STL_HEADER = b"glyphcast".ljust(80, b"\0")

_MAX_BYTES = 512 * 2**20
_MTL = rb"(?:newmtl \S+\nKd \S+ \S+ \S+\nd \S+\n(?:map_Kd \S+-texture\d+\.png\n)?\n)++"
_BMFONT_TEXT = (
    rb'info face="[^"]*" size=\d+ bold=\d italic=\d charset="" unicode=1 stretchH=100 smooth=1 '
    rb"aa=1 padding=[\d,]+ spacing=1,1 outline=0\n"
    rb"common(?: \w+=-?\d+)+ redChnl=0 greenChnl=0 blueChnl=0\n"
    rb'(?:page id=\d+ file="[^"]*"\n)++'
    rb"chars count=\d+\n(?:char(?: \w+=-?\d+)++\n)*+"
    rb"kernings count=\d+\n(?:kerning(?: \w+=-?\d+)++\n)*+"
    rb"(?:distanceField fieldType=\w+ distanceRange=\S+\n)?"
)
_BMFONT_XML = (
    rb'<font><info face="[^"]*" size="\d+" bold="\d" italic="\d" charset="" unicode="1" '
    rb'stretchH="100" smooth="1" aa="1" padding="[\d,]+" spacing="1,1" outline="0" />'
    rb"[^\n]*<distanceField [^<>]* /></font>"
)
_BMFONT_JSON = (
    rb'\{"info":\{"face":"[^"]*","size":\d+,"bold":\d,"italic":\d,"charset":\[[^\n]*?\],'
    rb'"unicode":1,"stretchH":100,"smooth":1,"aa":1,"padding":\[[\d,]+\],"spacing":\[1,1\],'
    rb'"outline":0\},"common":[^\n]*\}\n'
)
_PATTERNS = {".mtl": _MTL, ".fnt": _BMFONT_TEXT, ".xml": _BMFONT_XML}


def is_own_side_file(path: Path, main: Path) -> bool:
    """Say whether the file at `path` is one that glyphcast writes beside a file such as `main`."""
    suffix = path.suffix.lower()
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            if suffix == ".stl":
                return file.read(len(STL_HEADER)) == STL_HEADER
            if path.stat().st_size > _MAX_BYTES:
                return False
            data = file.read()
    except OSError:
        return False
    if suffix == ".png":
        return _is_own_png(data)
    if path.name.lower().endswith(".bmfont.json") and re.fullmatch(_BMFONT_JSON, data):
        return True
    if suffix == ".json":
        return _is_own_metrics(data, of_atlas=main.suffix.lower() == ".png")
    return suffix in _PATTERNS and re.fullmatch(_PATTERNS[suffix], data) is not None


def _is_own_png(data: bytes) -> bool:
    """Say whether writing the picture's pixels again gives the very same bytes."""
    from PIL import Image

    again = io.BytesIO()
    try:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            if image.info:
                return False
            image.save(again, "PNG", compress_level=PNG_COMPRESSION)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False
    return again.getvalue() == data


def _is_own_metrics(data: bytes, of_atlas: bool) -> bool:
    """Say whether this is an atlas's JSON, or a kit's. One must not replace the other."""
    import orjson

    try:
        content = orjson.loads(data)
    except ValueError:
        return False
    if not isinstance(content, dict) or not content.keys() >= {"metrics", "glyphs", "kerning"}:
        return False
    if ("atlas" in content) != of_atlas:
        return False
    # msdf-atlas-gen has the same keys. It writes 4 where we write 4.0, and 17 digits for 0.6.
    if re.search(rb'"distanceRange":\d+,', data):
        return False
    return orjson.dumps(content, option=orjson.OPT_APPEND_NEWLINE) == data
