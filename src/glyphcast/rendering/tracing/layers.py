"""Adaptive sampling: a few rays for every pixel that may show something, and more where needed."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Ints, Singles
from glyphcast.core.threads import reported, require_memory
from glyphcast.rendering.tracing.jit import (
    Float,
    Int,
    Lanes,
    UInt,
    Vec2,
    Vec4,
    dr,
    held,
    held_whole,
)
from glyphcast.rendering.tracing.sampling import Sampler, mixed

_BYTES_TO_A_PIXEL = 160
_BATCH = 2**21  # rays at a time. Only between batches can the work be interrupted.
_FEWEST = 4  # samples in the first round
_SETTLED = 32 * 3 * (3 / 255) ** 2  # the variance that is let be, times the samples
_EDGE = 0.08  # the difference from a neighbour that shows an edge
AROUND = [(right, down) for down in (-1, 0, 1) for right in (-1, 0, 1)]
WEIGHTS = [0.5 ** (abs(right) + abs(down)) for right, down in AROUND]


class Sample(NamedTuple):
    """What a ray saw, or the mean of what a pixel's rays saw. Each is a vector of four."""

    color: Lanes
    shape: Lanes
    """The normal of the first face, and its distance from the eye in widths of a pixel."""
    albedo: Lanes
    glow: Lanes
    """The light that comes straight from what glows."""


Tracer = Callable[[Lanes, Sampler], Sample]
"""A function that traces a ray through each place, given from 0 to 1, across and down."""


class Grid:
    """Some of a picture's pixels. Values for them are kept in a list, in slots."""

    def __init__(self, size: tuple[int, int], pixels: Ints | None = None) -> None:
        """`pixels` are numbered row by row. None stands for all of them."""
        self.size = size
        self.numbers = np.arange(size[0] * size[1], dtype=np.uint32) if pixels is None else pixels
        self.count = len(self.numbers)
        self.pixels = UInt(np.asarray(self.numbers, np.uint32))
        self._width, self._height = map(held_whole, size)

    @cached_property
    def _slots(self) -> Lanes:
        """The slot of every pixel in the picture, or -1 if it has none."""
        slots = np.full(self.size[0] * self.size[1], -1, np.int32)
        slots[self.numbers] = np.arange(self.count)
        return Int(slots)

    def place(self, pixel: Lanes, within: Lanes) -> Lanes:
        """Return where a point in a pixel lies, from 0 to 1, across and down."""
        row = pixel // self._width
        corner = Vec2(Float(pixel - row * self._width), Float(row))
        return (corner + within) / Vec2(Float(self._width), Float(self._height))

    def neighbours(self, step: int) -> Iterator[tuple[Lanes, Lanes]]:
        """Yield the slots of the pixels `AROUND` each, `step` away, and whether they have one."""
        width, height, stride = Int(self._width), Int(self._height), Int(held_whole(step))
        row = Int(self.pixels) // width
        column = Int(self.pixels) - row * width
        for right, down in AROUND:
            x, y = column + right * stride, row + down * stride
            is_inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
            slot = dr.gather(Int, self._slots, UInt(y * width + x), is_inside)
            yield UInt(dr.maximum(slot, 0)), is_inside & (slot >= 0)

    def picture(self, values: Lanes) -> Singles:
        """Return a vector of four for each slot as a (height, width, 4) array, with 0 elsewhere."""
        width, height = self.size
        picture = np.zeros((height * width, 4), np.float32)
        picture[self.numbers] = np.asarray(dr.ravel(values)).reshape(-1, 4)
        return picture.reshape(height, width, 4)


class Layer(NamedTuple):
    """The traced pixels of a grid."""

    grid: Grid
    mean: Sample
    """Each field is one flat array, with four numbers for each slot."""
    variance: Lanes
    """A rough measure of the squared error of each pixel's colour."""

    def pooled_variance(self) -> Lanes:
        """Return the variance as a mean over nine pixels, since one pixel's own is itself noisy."""
        total = Float(0)
        for weight, (slot, exists) in zip(WEIGHTS, self.grid.neighbours(1)):
            total += weight * dr.gather(Float, self.variance, slot, exists)
        return total / sum(WEIGHTS)


def traced(
    task: str, grid: Grid, trace: Tracer, samples: int, seed: int, first_share: float = 1 / 8
) -> Layer:
    """Return the pixels with up to `samples` rays in each. `task` names the work in progress.

    Every pixel gets `first_share` of them. Each further round doubles those of the unsettled.
    """
    require_memory(_BYTES_TO_A_PIXEL * grid.count, "Give fewer pixels.")
    means = Sample(*(Float(np.zeros(4 * grid.count, np.float32)) for _ in Sample._fields))
    layer = Layer(grid, means, Float(np.zeros(grid.count, np.float32)))
    totals = [min(max(int(samples * first_share), _FEWEST), samples)]
    while totals[-1] < samples:
        totals.append(min(2 * totals[-1], samples))

    slots, done = np.arange(grid.count, dtype=np.uint32), 0
    for total in reported(task, totals):
        if done:
            is_unsettled = _is_unsettled(layer, samples, is_first=done == totals[0])
            slots = slots[np.asarray(is_unsettled)[slots]]
        step = max(_BATCH // (total - done), 1)
        for start in range(0, len(slots), step):
            batch = slots[start : start + step]
            if len(batch) == 1:  # Dr.Jit would take an array of one value for a constant.
                batch = batch.repeat(2)
            _add_samples(layer, trace, UInt(batch), range(done, total), seed)
        done = total
    return layer


def _add_samples(layer: Layer, trace: Tracer, slots: Lanes, numbers: range, seed: int) -> None:
    """Trace the samples with these numbers in some pixels, and update their means and variance.

    The variance comes from how the first half of a pixel's samples differs from the second. Each
    half is evenly spread by itself, so that is the error which is really left.
    """
    pixel = dr.gather(UInt, layer.grid.pixels, slots)
    key = mixed(pixel + mixed(held_whole(seed)))
    first, end = held_whole(numbers.start), held_whole(numbers.stop)
    half = held_whole(max(numbers.start, -(-numbers.stop // 2)))

    def add_one(index: Lanes, early: Lanes, *sums: Lanes) -> tuple[Lanes, ...]:
        sampler = Sampler(key, index)
        sample = trace(layer.grid.place(pixel, sampler.pair(0)), sampler)
        sample = sample._replace(color=dr.select(dr.isfinite(sample.color), sample.color, 0))
        early = early + dr.select(index < half, sample.color, 0)
        return index + 1, early, *(total + field for total, field in zip(sums, sample))

    before = [dr.gather(Vec4, mean, slots) * Float(first) for mean in layer.mean]
    state = first + dr.zeros(UInt, len(slots)), Vec4(before[0]), *before
    _, early, *sums = dr.while_loop(state, lambda index, *_: index < end, add_one)

    for mean, total in zip(layer.mean, sums):
        dr.scatter(mean, total / Float(end), slots)
    error = early / Float(half) - sums[0] / Float(end)
    dr.scatter(layer.variance, dr.squared_norm(error), slots)
    dr.eval()
    dr.sync_thread()


def _is_unsettled(layer: Layer, samples: int, is_first: bool) -> Lanes:
    """Return whether each pixel is noisy, or lies where its few rays may have missed an edge."""
    is_unsettled = layer.pooled_variance() > held(_SETTLED / samples)
    colors, edge = layer.mean.color, held(3 * _EDGE**2 if is_first else 1e9)
    color = dr.unravel(Vec4, colors)
    for slot, exists in layer.grid.neighbours(1):
        is_unsettled |= exists & (dr.squared_norm(dr.gather(Vec4, colors, slot) - color) > edge)
    return is_unsettled
