"""From positioned glyphs to meshes and scenes."""
