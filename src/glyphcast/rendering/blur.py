"""Wide, smooth blurs for little work: a pyramid of pictures, each half the size of the last.

On the way down each picture is a filtered copy of the one before, so level k is blurred by about
2 ** k pixels. On the way up each level is enlarged and added to a share of the next finer one. With
the right shares, which may differ by channel, the sum is any mixture of Gaussian blurs.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.gl.labels.passes import Blend, Pass, Plane, Program, blank, program, size_of

Mixture = Sequence[tuple[float, float]]
"""Gaussian blurs to add up. Each has a standard deviation in pixels, and a strength."""

LEVEL_BLUR = 0.9
"""The standard deviation of level k, once it is enlarged again, is this many times 2 ** k."""
_DEEPEST = 9


def screen_program(name: str, **defines: Any) -> Program:
    """Return a program that runs NAME.frag for each pixel of what it draws into."""
    return program(name, defines, vertex_name="screen")


def filling(target: Plane, shader: Program, textures: dict[str, Plane], **uniforms: Any) -> Pass:
    """Return a pass that draws the whole of a target with a `screen_program`."""
    whole = target, (0, 0, *size_of(target))
    return Pass(shader, 6, textures, uniforms, target=whole, clears=False, blend=Blend.REPLACE)


def shares_of(mixtures: Sequence[Mixture]) -> Floats:
    """Return the (levels, 4) shares that blur each of four channels by its own mixture."""
    shares = np.zeros((_DEEPEST + 1, 4))
    levels = np.arange(_DEEPEST + 1)
    for channel, mixture in enumerate(mixtures):
        for deviation, strength in mixture:
            level = np.clip(np.log2(max(deviation, 1e-9) / LEVEL_BLUR), 0, _DEEPEST)
            shares[:, channel] += strength * (1 - np.abs(levels - level)).clip(0)
    deepest = np.flatnonzero(shares.any(1)).max(initial=2)
    return shares[: deepest + 1]


def halved(source: Plane, count: int, dtype: type) -> tuple[list[Pass], list[Plane]]:
    """Return the passes that halve a picture so many times, and all the levels, with the source."""
    passes, levels = [], [source]
    for _ in range(count):
        finer = levels[-1]
        width, height = size_of(finer)
        levels.append(blank(-(-width // 2), -(-height // 2), dtype))
        passes.append(_step(levels[-1], finer, np.ones(4), finer, np.zeros(4), spread=0.75))
    return passes, levels


def blurred(source: Plane, shares: Floats, dtype: type) -> tuple[list[Pass], Plane]:
    """Return the passes that sum the levels from 1 on, and the sum, which has half the size.

    Level 0 is the source itself. Adding its share is left to whatever enlarges the sum.
    `dtype` is the levels' type: uint8 is quicker, and float16 keeps a faint tail.
    """
    passes, levels = halved(source, len(shares) - 1, dtype)
    total, total_share = levels[-1], shares[-1]
    for number in range(len(shares) - 2, 0, -1):
        finer = blank(*size_of(levels[number]), dtype)
        passes.append(_step(finer, total, total_share, levels[number], shares[number], spread=0.5))
        total, total_share = finer, np.ones(4)
    return passes, total


def _step(
    target: Plane, soft: Plane, soft_share: Floats, sharp: Plane, sharp_share: Floats, spread: float
) -> Pass:
    return filling(
        target,
        screen_program("blur"),
        {"u_soft": soft, "u_sharp": sharp},
        u_soft_share=soft_share,
        u_sharp_share=sharp_share,
        u_spread=spread,
    )
