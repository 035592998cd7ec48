"""Khronos's PBR Neutral tone mapping. gl/labels/shaders/tone.glsl is the same curve.

A colour that is lit by white light of strength 1 comes out as itself. Only what is brighter than
that is compressed, and the brightest fades to white, so nothing clips and no hue shifts.
"""

import numpy as np

from glyphcast.core.arrays import Floats

_REFLECTANCE = 0.04  # of plastic that is seen square on: the curve takes this grey veil away
_KNEE = 0.8 - _REFLECTANCE  # where compression begins
_WHITENING = 0.15


def mapped(linear: Floats) -> Floats:
    """Return (..., 3) linear colours of any brightness as linear colours from 0 to 1."""
    darkest = linear.min(-1, keepdims=True).clip(0, 2 * _REFLECTANCE)
    color = linear - (darkest - darkest**2 / (4 * _REFLECTANCE))

    peak = np.maximum(color.max(-1, keepdims=True), _KNEE)
    room = 1 - _KNEE
    new_peak = 1 - room**2 / (peak + room - _KNEE)
    kept = 1 / (_WHITENING * (peak - new_peak) + 1)
    return np.asarray(color * (kept * new_peak / peak) + (1 - kept) * new_peak)
