"""Hinted glyphs, drawn by FreeType.

This calls FreeType's C interface, which freetype-py publishes as `freetype.raw`. Its Python classes
give a bitmap only as a list, which takes several times as long to build as the glyph takes to draw.
"""

import ctypes
import threading
import weakref

import freetype
import numpy as np
from freetype import raw

from glyphcast.atlases.sprite import Sprite
from glyphcast.font.font import Font

_lock = threading.RLock()  # The faces share one library, and each has one slot for a glyph.


def hinted(font: Font, glyph_id: int, em_pixels: float) -> Sprite | None:
    """Return the glyph in white, or None if FreeType fails, as it does on broken hints."""
    with _lock:
        try:
            (face,) = font.cache.fetch("freetype", [0], lambda _: [_Face(font)])
            return face.drawn(glyph_id, max(round(em_pixels), 1))
        except freetype.FT_Exception:
            return None


class _Face:
    """A font as FreeType holds it."""

    def __init__(self, font: Font) -> None:
        self._handle = raw.FT_Face()
        size, index = raw.FT_Long(len(font.data)), raw.FT_Long(font.index)
        library = freetype.get_handle()
        _check(raw.FT_New_Memory_Face(library, font.data, size, index, ctypes.byref(self._handle)))
        weakref.finalize(self, _close, self._handle, font.data)
        if font.variations:
            fixed_point = [round(value * 2**16) for value in font.variations.values()]
            coordinates = (raw.FT_Fixed * len(fixed_point))(*fixed_point)
            _check(raw.FT_Set_Var_Design_Coordinates(self._handle, len(fixed_point), coordinates))

    def drawn(self, glyph_id: int, em_pixels: int) -> Sprite:
        _check(raw.FT_Set_Pixel_Sizes(self._handle, 0, em_pixels))
        flags = freetype.FT_LOAD_RENDER | freetype.FT_LOAD_NO_BITMAP
        _check(raw.FT_Load_Glyph(self._handle, glyph_id, flags))
        slot = self._handle.contents.glyph.contents
        bitmap = slot.bitmap
        rows = ctypes.string_at(bitmap.buffer, bitmap.rows * bitmap.pitch)
        mask = np.frombuffer(rows, np.uint8).reshape(bitmap.rows, bitmap.pitch)[:, : bitmap.width]
        return Sprite(mask[..., None].repeat(4, 2), slot.bitmap_left, slot.bitmap_top)


def _close(handle: object, data: bytes) -> None:
    """Free a face. The font's `data` is passed only to keep it alive until then."""
    with _lock:
        raw.FT_Done_Face(handle)


def _check(error: int) -> None:
    if error:
        raise freetype.FT_Exception(error)
