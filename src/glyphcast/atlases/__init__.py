"""Glyphs and texts as pixels, with no OpenGL: bitmaps, distance fields and atlases."""
