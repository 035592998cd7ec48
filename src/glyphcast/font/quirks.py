"""Old or careless fonts that HarfBuzz would misread, rewritten into ones that it reads."""

import io
import struct

import uharfbuzz as hb

_MACINTOSH = 1
_USE_TYPO_METRICS = 1 << 7  # in the fsSelection of OS/2


def mended(face: hb.Face, data: bytes) -> bytes | None:
    """Return the face as a file of its own without its quirks, or None if it has none."""
    # With both kinds of outline, the file's signature says which counts. HarfBuzz takes glyf.
    stray_glyf = data[:4] == b"OTTO" and {"glyf", "CFF "} <= set(face.table_tags)
    regional = _is_regional_mac(face.reference_table("cmap").data)
    line_metrics = _substitute_metrics(face)
    if not (stray_glyf or regional or line_metrics):
        return None
    from fontTools.misc.encodingTools import getEncoding
    from fontTools.ttLib import TTFont
    from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

    font = TTFont(io.BytesIO(data), fontNumber=face.index, recalcBBoxes=False)
    if stray_glyf:
        del font["glyf"], font["loca"]
    if regional:
        old, new = font["cmap"].tables[0], CmapSubtable.newSubtable(4)
        new.platformID, new.platEncID, new.language = 3, 1, 0
        encoding = getEncoding(_MACINTOSH, 0, old.language - 1)  # a cmap counts languages from 1
        new.cmap = {ord(bytes([code]).decode(encoding)): name for code, name in old.cmap.items()}
        font["cmap"].tables = [new]
    if line_metrics:
        font["hhea"].ascent, font["hhea"].descent, font["hhea"].lineGap = line_metrics
        if "OS/2" in font:
            font["OS/2"].fsSelection &= ~_USE_TYPO_METRICS
    font.save(file := io.BytesIO())
    return file.getvalue()


def _substitute_metrics(face: hb.Face) -> tuple[int, int, int] | None:
    """Return an ascent, descent and line gap for a face whose own give a line no height, or None.

    The order is FreeType's: hhea, the typographic metrics of OS/2, and its Windows metrics. Where
    FreeType would be left with nothing, the box round all the glyphs follows, and then the em.
    HarfBuzz also advances down a column by these, so they are mended in the font itself.
    """
    hhea = face.reference_table("hhea").data
    if len(hhea) < 36:
        return None  # HarfBuzz has its own substitute for a table that is missing.
    os2 = face.reference_table("OS/2").data.ljust(78, b"\0")
    horizontal = struct.unpack_from(">3h", hhea, 4)
    typographic = struct.unpack_from(">3h", os2, 68)
    prefers_typographic = int.from_bytes(os2[62:64]) & _USE_TYPO_METRICS
    ascent, descent, gap = typographic if prefers_typographic else horizontal
    if (ascent or descent) and abs(ascent) + abs(descent) + gap > 0:
        return None

    windows_ascent, windows_descent = struct.unpack_from(">2h", os2, 74)
    head = face.reference_table("head").data.ljust(44, b"\0")
    _, lowest, _, highest = struct.unpack_from(">4h", head, 36)
    windows = windows_ascent, -windows_descent, 0
    for ascent, descent, gap in (horizontal, typographic, windows, (highest, lowest, 0)):
        if ascent or descent:
            return ascent, descent, gap if abs(ascent) + abs(descent) + gap > 0 else 0
    return round(0.8 * face.upem), round(-0.2 * face.upem), 0


def _is_regional_mac(cmap: bytes) -> bool:
    """Return whether the only character map is a variant of Mac Roman, such as Turkish."""
    _, count, platform, encoding, offset = struct.unpack_from(">4HI", cmap.ljust(12, b"\0"))
    language = cmap[offset + 4 : offset + 6]
    return (count, platform, encoding) == (1, _MACINTOSH, 0) and any(language)
