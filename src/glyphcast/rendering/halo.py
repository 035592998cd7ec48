"""The halo round what glows, as passes. composite.py gives a ray-traced picture the same one."""

import numpy as np

from glyphcast.gl.labels.passes import Blend, Pass, Plane, Target, blank
from glyphcast.rendering.blur import blurred, screen_program, shares_of

HALOS = (0.008, 0.5), (0.03, 0.55), (0.09, 0.45)
"""The blurs that make up a halo: a radius, as a share of the shorter side, and a strength."""
_MOST_PIXELS = 230_400  # of the picture that is blurred


def halo_passes(glowing: Pass, pixels: tuple[int, int]) -> tuple[list[Pass], Plane]:
    """Return the passes that draw and blur the light that `glowing` draws, and the result."""
    scale = min((_MOST_PIXELS / (pixels[0] * pixels[1])) ** 0.5, 1)
    width, height = (max(round(side * scale), 1) for side in pixels)
    source = blank(width, height)
    mixture = [(share * min(width, height), strength) for share, strength in HALOS]
    shares = shares_of([mixture] * 3)
    shares[1] += shares[0]
    blurring, halo = blurred(source, shares, np.float16)
    depths = Target(width, height, depth=True)
    drawing = glowing._replace(target=(source, (0, 0, width, height)), depths=depths)
    return [drawing, *blurring], halo


def halo_layer(halo: Plane) -> Pass:
    """Return the pass that brightens what has been drawn with the halo."""
    return Pass(screen_program("halo"), 6, {"u_halo": halo}, {}, blend=Blend.SCREEN)
