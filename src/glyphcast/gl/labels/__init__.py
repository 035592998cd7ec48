"""Text as tables and passes for a GPU to draw. Nothing here calls OpenGL."""
