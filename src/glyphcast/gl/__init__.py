"""Live text in any program that has an OpenGL 3.3 context."""

from glyphcast.gl.batch import TextBatch
from glyphcast.gl.context import headless
from glyphcast.gl.handles import Label, Labels
from glyphcast.gl.labels.camera import pixel_matrix

__all__ = ["Label", "Labels", "TextBatch", "headless", "pixel_matrix"]
