"""Adding a large entry to a ZIP file, as fast as its content can be made.

As in pigz, each piece of the content is deflated by itself, so several threads can share the work.
ISA-L does that in 40% of zlib's time, and as compactly as zlib's level 1.
"""

from collections.abc import Iterable, Iterator
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from isal import isal_zlib

from glyphcast.io.blocks import Chunk, in_order

_LEVEL = 1
_LEAST_PIECE = 2**18  # bytes, of which the 32 kB that deflate looks back over are a small share


def write_entry(
    package: ZipFile, file: BinaryIO, name: str, chunks: Iterable[Chunk], zip64: bool
) -> None:
    """Write the chunks as one deflated entry of a package, which is open on this file.

    It needs `zip64` if the chunks may come to 2 GB.
    """
    # zipfile takes no other compressor, so the deflated bytes are stored and then relabelled.
    info = ZipInfo(name)
    size = checksum = 0
    with package.open(info, "w", force_zip64=zip64) as entry:
        for piece, deflated in in_order(_with_deflated, _pieces(chunks)):
            entry.write(deflated)
            size += len(piece)
            checksum = isal_zlib.crc32(piece, checksum)
        entry.write(_deflated(b"", isal_zlib.Z_FINISH))
    info.compress_type, info.file_size, info.CRC = ZIP_DEFLATED, size, checksum
    end = file.tell()
    file.seek(info.header_offset)
    file.write(info.FileHeader(zip64))
    file.seek(end)


def _with_deflated(piece: bytes) -> tuple[bytes, bytes]:
    return piece, _deflated(piece, isal_zlib.Z_FULL_FLUSH)


def _deflated(piece: bytes, ending: int) -> bytes:
    """Return raw deflate blocks. They end on a whole byte, so that others can follow them."""
    compressor = isal_zlib.compressobj(_LEVEL, wbits=-isal_zlib.MAX_WBITS)
    return compressor.compress(piece) + compressor.flush(ending)


def _pieces(chunks: Iterable[Chunk]) -> Iterator[bytes]:
    """Yield the same bytes, with small chunks joined."""
    gathered, size = [], 0
    for chunk in chunks:
        gathered.append(chunk)
        size += len(chunk)
        if size >= _LEAST_PIECE:
            yield b"".join(gathered)
            gathered, size = [], 0
    yield b"".join(gathered)
