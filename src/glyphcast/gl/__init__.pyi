# tools/stubs.py writes this file from the declarations. Do not edit it.
# ruff: noqa
# mypy: disable-error-code="override, misc"
# pyright: reportIncompatibleMethodOverride=false, reportIncompatibleVariableOverride=false

"""Live text in any program that has an OpenGL 3.3 context."""

from glyphcast.gl.batch import TextBatch as TextBatch
from glyphcast.gl.context import headless as headless
from glyphcast.gl.handles import Label as Label
from glyphcast.gl.handles import Labels as Labels
from glyphcast.gl.labels.camera import pixel_matrix as pixel_matrix

__all__ = ["Label", "Labels", "TextBatch", "headless", "pixel_matrix"]
