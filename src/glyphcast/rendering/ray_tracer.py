"""A stage, ray-traced. The parts are in tracing/."""

from glyphcast.core.arrays import Pixels
from glyphcast.rendering.backdrop import backdrop
from glyphcast.rendering.composite import finished
from glyphcast.rendering.stage import Stage
from glyphcast.rendering.tracing.frame import Frame
from glyphcast.rendering.tracing.solids import posed


def picture(stage: Stage, time: float, seed: int) -> Pixels:
    """Return the finished frame at this many seconds, as sRGB with straight alpha."""
    background = backdrop(stage.options, stage.options.pixels)
    triangles = posed(stage, time)
    if triangles is None:
        return background
    frame = Frame(stage, triangles, background, seed)
    ink, glow = frame.subject()
    return finished(ink, glow, frame.set_behind())
