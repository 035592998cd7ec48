"""Finding the equal rows of a table, such as vertices that share a position.

This is a hash table that is filled a block of rows at a time. Each row is hashed to a slot, and the
first row to reach a slot keeps it. A later row there is either equal to that one, and so has found
its *original*, or has collided with it. Those that collide, about one in seven, play another round
with another hash. Equal rows always reach the same slot, so they stay together to the end.

The result is exact, and does not depend on the hash. It takes linear time, and 20 bytes a row.
"""

from functools import reduce
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import Ints, Singles
from glyphcast.io.blocks import blocks, in_order

Indices = NDArray[np.uint32]
Bits = NDArray[np.uint32]
Hashes = NDArray[np.uint64]

_LEAST_SLOTS = 4096  # With so many, a few rows seldom need another round.
_FACTORS = (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93)  # odd, with no pattern


class Weld(NamedTuple):
    """The distinct rows of a table, numbered in the order in which they first appear."""

    first: Indices  # where each of them first appears
    numbers: Indices  # the number of every row of the table


def weld(rows: Singles) -> Weld:
    """Number the distinct rows of two or three numbers. Zero and minus zero are equal."""
    numbers = _originals(np.ascontiguousarray(rows))
    firsts = [np.empty(0, np.uint32)]
    found = 0
    # An original never follows its copy, so indices can be turned into numbers in place.
    for block in blocks(len(rows)):
        originals = numbers[block].copy()
        first = (originals == _indices(block)).nonzero()[0] + block.start
        numbers[first] = _indices(slice(found, found + len(first)))
        numbers[block] = numbers.take(originals)
        firsts.append(first.astype(np.uint32))
        found += len(first)
    return Weld(np.concatenate(firsts), numbers)


def weld_nearby(rows: Singles) -> Weld:
    """Number the rows as `weld` does, but merge only those that are in the same block.

    This is quicker, and serves where merging only saves space.
    """
    slices = blocks(len(rows))
    if len(slices) < 2:
        return weld(rows)
    numbers = np.empty(len(rows), np.uint32)
    firsts = []
    found = 0
    for block, local in zip(slices, in_order(weld, (rows[block] for block in slices))):
        numbers[block] = local.numbers + found
        firsts.append(local.first + block.start)
        found += len(local.first)
    return Weld(np.concatenate(firsts), numbers)


def bits_of(rows: Singles) -> Bits:
    """Return the rows as whole numbers, which are equal if the rows are."""
    return (rows + np.float32(0)).view(np.uint32)  # Adding zero turns minus zero into zero.


def hashed(bits: Bits, seed: int = 1) -> Hashes:
    """Return a multiply-shift hash of each row. Only its high bits are well mixed."""
    factors = [pow(factor, seed, 2**64) for factor in _FACTORS[: bits.shape[1]]]
    return np.asarray(bits @ np.array(factors, np.uint64), np.uint64)


def _indices(block: slice) -> Indices:
    return np.arange(block.start, block.stop, dtype=np.uint32)


def _originals(rows: Singles) -> Indices:
    """Return the index of the first row that equals each row."""
    originals, waiting = _round(rows, 1)
    for seed in count(2):
        if not len(waiting):
            break
        among_waiting, collided = _round(rows.take(waiting, 0), seed)
        originals[waiting] = waiting[among_waiting]
        waiting = waiting[collided]
    return originals


def _round(rows: Singles, seed: int) -> tuple[Indices, Ints]:
    """Return the row that keeps each row's slot, and the rows that differ from their keeper."""
    slot_bits = max(len(rows) * 3 // 2, _LEAST_SLOTS).bit_length()
    table = np.full(2**slot_bits, len(rows), np.uint32)
    keepers = np.empty(len(rows), np.uint32)
    collided = [np.empty(0, np.intp)]
    for block in blocks(len(rows)):
        bits, indices = bits_of(rows[block]), _indices(block)
        slots = (hashed(bits, seed) >> 64 - slot_bits).view(np.int64)
        np.minimum.at(table, slots, indices)
        keepers[block] = table.take(slots)
        late = (keepers[block] != indices).nonzero()[0]
        differs = bits_of(rows.take(keepers[block].take(late), 0)) != bits.take(late, 0)
        collided.append(late.compress(reduce(np.logical_or, differs.T)) + block.start)
    return keepers, np.concatenate(collided)
