"""From a font file of any kind to a HarfBuzz face that is known to be whole.

HarfBuzz never complains: given a damaged or compressed file, it finds no glyphs.
"""

import io
import os
import struct
from pathlib import Path

import uharfbuzz as hb

from glyphcast.core.errors import FontError, LimitError
from glyphcast.font import quirks

MAX_BYTES = 512 * 2**20
SUFFIXES = frozenset({".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"})

_PLAIN = (b"\0\1\0\0", b"OTTO", b"true")
_COMPRESSED = (b"wOFF", b"wOF2")
_COLLECTION = b"ttcf"


def read_file(path: str | os.PathLike[str]) -> bytes:
    """Return a font file's bytes. Of any other file, only the signature is read."""
    try:
        with Path(path).expanduser().open("rb") as file:
            _check_size(os.fstat(file.fileno()).st_size, repr(os.fspath(path)))
            signature = file.peek(4)[:4]
            known = signature in (*_PLAIN, *_COMPRESSED, _COLLECTION)
            return file.read() if known else signature
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise FontError(
            f"cannot read the font {os.fspath(path)!r}: {cause}. "
            "Check the path, or give an installed family (see `glyphcast fonts`)."
        ) from None


def unpacked(data: bytes, label: str) -> bytes:
    """Return the plain font or collection in a file's bytes. Messages call the file `label`."""
    _check_size(len(data), label)
    if data[:4] in (*_PLAIN, _COLLECTION):
        return data
    if data[:4] not in _COMPRESSED:
        raise FontError(
            f"{label} is not a font. Give a TrueType, OpenType, WOFF or WOFF2 file, or a "
            "collection (.ttc)."
        )
    from fontTools.ttLib.sfnt import SFNTReader, SFNTWriter

    _check_size(int.from_bytes(data[16:20]), label)
    try:
        reader = SFNTReader(io.BytesIO(data))
        plain = io.BytesIO()
        writer = SFNTWriter(plain, len(reader.tables), reader.sfntVersion)
        for tag in reader.tables:
            writer[tag] = reader[tag]
        writer.close()
    except Exception:  # fontTools, zlib and brotli each have their own
        raise _damaged(label) from None
    return plain.getvalue()


def face_count(data: bytes) -> int:
    return int.from_bytes(data[8:12]) if data[:4] == _COLLECTION else 1


def open_face(data: bytes, index: int, label: str) -> hb.Face:
    """Return one face of an unpacked file, or raise FontError if it is absent or damaged."""
    count = face_count(data)
    try:
        offsets = struct.unpack_from(f">{count}I", data, 12) if data[:4] == _COLLECTION else (0,)
        if index >= count > 0:
            have = "only face 0" if count == 1 else f"faces 0 to {count - 1}"
            raise FontError(f"{label} has no face {index}: it has {have}.")
        (tables,) = struct.unpack_from(">H", data, offsets[index] + 4)
        records = [
            struct.unpack_from(">4s4xII", data, offsets[index] + 12 + 16 * nth)
            for nth in range(tables)
        ]
    except (struct.error, IndexError):
        raise _damaged(label) from None
    if any(start + length > len(data) for _, start, length in records):
        raise _damaged(label)
    face, tags = hb.Face(hb.Blob(data), index), [tag for tag, _, _ in records]
    if not face.glyph_count or b"cmap" not in tags or not b"".join(tags).isascii():
        raise _damaged(label)
    try:
        rewritten = quirks.mended(face, data)
    except Exception:  # whatever fontTools makes of a table that is not what it claims
        raise _damaged(label) from None
    return hb.Face(hb.Blob(rewritten)) if rewritten else face


def has_outlines(face: hb.Face) -> bool:
    """Return whether a face has outlines, beyond the few that a font of pictures may keep."""
    tags = set(face.table_tags)
    if tags.isdisjoint(("glyf", "CFF ", "CFF2")):
        return False
    if (
        tags.isdisjoint(("CBDT", "sbix", "EBDT", "bdat", "SVG "))
        or "glyf" not in tags
        or "COLR" in tags
    ):
        return True
    # A picture's stand-in is empty or two points; a drawn glyph takes more than 30 bytes.
    return bool(len(face.reference_table("glyf")) > 30 * face.glyph_count)


def _check_size(size: int, label: str) -> None:
    if size > MAX_BYTES:
        raise LimitError(f"{label} is over {MAX_BYTES >> 20} MiB, the limit for a font. Subset it.")


def _damaged(label: str) -> FontError:
    return FontError(f"{label} is truncated or damaged. Download or export the font again.")
