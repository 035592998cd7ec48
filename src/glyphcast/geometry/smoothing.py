"""Smoothing a row of samples."""

import numpy as np

from glyphcast.core.arrays import Floats


def eased(values: Floats, radius: int) -> Floats:
    """Return a moving average over `radius` samples each way, taken twice. The ends are held."""
    window = 2 * radius + 1
    for _ in range(2):
        padded = np.concatenate(
            ([0], values[:1].repeat(radius), values, values[-1:].repeat(radius))
        )
        sums = padded.cumsum()
        values = (sums[window:] - sums[:-window]) / window
    return values
