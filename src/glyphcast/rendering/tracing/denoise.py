"""The filter that removes noise: an edge-avoiding à-trous wavelet, guided by the variance.

Each round blends a pixel with eight others, twice as far away as in the round before. Another pixel
counts only if it shows the same face (by normal, depth and albedo), and if its colour differs by no
more than noise explains. So a reflection, which no guide shows, stays as crisp as it was traced,
and the filter does less as the samples grow.
"""

from glyphcast.rendering.tracing.jit import Float, Lanes, Vec4, dr, held
from glyphcast.rendering.tracing.layers import WEIGHTS, Layer

_NORMAL = 0.25  # the difference in the normal at which a pixel's weight falls to 1 / e
_ALBEDO = 0.06  # the same, in the albedo
_SLOPE = 8.0  # the same, in depth over the distance between the pixels


def denoised(layer: Layer, rounds: int, tolerance: float) -> Lanes:
    """Return the layer's colours. `tolerance` is how many times the noise they may differ by."""
    colors, variance = layer.mean.color, layer.pooled_variance()
    for number in range(rounds):
        color, variance = _blended(layer, colors, variance, 2**number, tolerance)
        dr.schedule(variance)
        colors = dr.ravel(color)
    return dr.unravel(Vec4, colors)


def _blended(
    layer: Layer, colors: Lanes, variance: Lanes, step: int, tolerance: float
) -> tuple[Lanes, Lanes]:
    """Return the colours blended with those `step` pixels away, and the variance that is left."""
    dr.eval(colors, variance)
    shapes, albedos = layer.mean.shape, layer.mean.albedo
    color, shape, albedo = (dr.unravel(Vec4, flat) for flat in (colors, shapes, albedos))
    allowed = held(tolerance**2) * variance + 1e-10
    depth_allowed = held(_SLOPE * step)

    total, total_variance, total_weight = Vec4(0), Float(0), Float(0)
    for nearness, (slot, exists) in zip(WEIGHTS, layer.grid.neighbours(step)):
        other = dr.gather(Vec4, colors, slot)
        shape_change = dr.gather(Vec4, shapes, slot) - shape
        unlikeness = (
            dr.squared_norm(other - color) / allowed
            + dr.squared_norm(shape_change.xyz) / _NORMAL**2
            + dr.square(shape_change.w / depth_allowed)
            + dr.squared_norm(dr.gather(Vec4, albedos, slot) - albedo) / _ALBEDO**2
        )
        weight = dr.select(exists, nearness * dr.exp(-unlikeness), 0)
        total += weight * other
        total_variance += dr.square(weight) * dr.gather(Float, variance, slot)
        total_weight += weight
    return total / total_weight, total_variance / dr.square(total_weight)
