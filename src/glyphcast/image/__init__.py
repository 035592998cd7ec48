"""Pictures: reading, mapping, tracing, and filling polygons. No OpenGL."""
