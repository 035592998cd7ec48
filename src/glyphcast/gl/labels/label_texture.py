"""The texture of labels' records, which knows what its labels ask of the shaders."""

from typing import Any

from glyphcast.core.arrays import Ints
from glyphcast.gl.labels import records as rows
from glyphcast.gl.labels.textures import RecordTexture, span_of

_FEATURES: dict[str, slice | int] = {
    "TRANSFORMS": rows.TRANSFORM,
    "FRAMES": slice(rows.BILLBOARD, rows.SCREEN_SIZE + 1),
    "HIDES": slice(rows.VISIBLE, rows.CROWDED_OUT + 1),
    "OFFSETS": rows.OFFSET,
    "ROTATES": rows.ROTATION,
    "CLIPS": rows.CLIP,
}
"""What the shaders leave out until some label needs it, and the columns that ask for each."""

_BLANK = rows.blank()


class LabelTexture(RecordTexture):
    """Labels' records. Features are never given up, so a batch compiles few programs."""

    def __init__(self) -> None:
        super().__init__(rows.TEXELS)
        self.features: frozenset[str] = frozenset()
        self.background_writes = 0
        """A count by which a reader can tell whether any background may have changed."""

    def write(self, index: Ints | slice | int, values: Any, columns: Any = slice(None)) -> None:
        """Set these columns of these records, and note the features that they use."""
        super().write(index, values, columns)
        written = span_of(columns, len(_BLANK))
        if rows.BACKGROUND_ALPHA in written:
            self.background_writes += 1
        for feature in _FEATURES.keys() - self.features:
            asking = _FEATURES[feature]
            own = span_of(asking, len(_BLANK))
            is_written = own.start < written.stop and written.start < own.stop
            if is_written and (self.records[index, asking] != _BLANK[asking]).any():
                self.features |= {feature}
