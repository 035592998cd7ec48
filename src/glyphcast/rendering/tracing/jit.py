"""Mitsuba and Dr.Jit, ready to use, and the ways in which numbers get into their kernels.

A Python number in a formula becomes part of the kernel's code, and new code takes a second to
compile. So whatever depends on the text or the options goes in through `held` or `Table`. Then
Dr.Jit finds the kernel in its cache on disk.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from glyphcast.core.errors import MissingError
from glyphcast.core.extras import required
from glyphcast.core.installing import how_to_install

Lanes: TypeAlias = Any
"""A Dr.Jit array: a number, a vector or a truth value for each ray."""

try:
    mi = required("mitsuba", "raytrace", "ray tracing")
    dr = required("drjit", "raytrace", "ray tracing")
except MissingError:
    raise
except ImportError as error:
    raise MissingError(f"Mitsuba does not load ({error}). {how_to_install('mitsuba')}") from None

if not dr.has_backend(dr.JitBackend.LLVM):
    raise MissingError(f"ray tracing needs the LLVM library. {how_to_install('llvm')}")
VARIANT = "llvm_ad_rgb"
mi.set_variant(VARIANT)
mi.set_log_level(mi.LogLevel.Error)

Bool, Float, Int, UInt = mi.Bool, mi.Float, mi.Int32, mi.UInt32
Vec2, Vec3, Vec4 = dr.llvm.ad.Array2f, dr.llvm.ad.Array3f, dr.llvm.ad.Array4f


def held(value: ArrayLike) -> Lanes:
    """Return a number, or a vector of two to four, that a kernel reads when it runs."""
    numbers = [dr.opaque(Float, number) for number in np.ravel(value).astype(float).tolist()]
    if len(numbers) == 1:
        return numbers[0]
    return {2: Vec2, 3: Vec3, 4: Vec4}[len(numbers)](*numbers)


def held_whole(value: int) -> Lanes:
    """Return a whole number, modulo 2**32, that a kernel reads when it runs."""
    return dr.opaque(UInt, int(value) % 2**32)


def with_fourth(vector: Lanes, fourth: Lanes) -> Lanes:
    """Return a vector of three with one more number."""
    return Vec4(vector.x, vector.y, vector.z, fourth)


def unit(vector: Lanes) -> Lanes:
    """Return the vector at a length of 1, or zero if it has no length."""
    return vector * dr.rsqrt(dr.maximum(dr.squared_norm(vector), 1e-30))


def smoothstep(low: Lanes, high: Lanes, value: Lanes) -> Lanes:
    """Return 0 below `low` and 1 above `high`, with a smooth step between them."""
    share = dr.clip((value - low) / (high - low), 0, 1)
    return share * share * (3 - 2 * share)


class Table:
    """Rows of up to four numbers, of which each ray looks up its own."""

    def __init__(self, rows: ArrayLike) -> None:
        given = np.asarray(rows)
        # A spare row keeps Dr.Jit from taking a table of one row for a constant.
        padded = np.zeros((len(given) + 1, 4), np.float32)
        padded[:-1, : given.shape[1]] = given
        self._numbers = Float(padded.ravel())

    def __getitem__(self, row: Lanes) -> Lanes:
        return dr.gather(Vec4, self._numbers, row)


class Pictures:
    """Pictures of any sizes, with up to four channels, of which each ray looks into its own."""

    def __init__(self, pictures: Sequence[Any], repeats: tuple[bool, bool] = (False, False)):
        """`repeats` says whether they repeat across and down. If not, their edges run on."""
        self._repeats = repeats
        self._texels = Table(np.vstack([one.reshape(-1, one.shape[2]) for one in pictures]))
        self._sizes = Table([(one.shape[1], one.shape[0]) for one in pictures])
        areas = [one.shape[0] * one.shape[1] for one in pictures]
        self._starts = UInt(np.cumsum([0, *areas], dtype=np.uint32))

    def at(self, uv: Lanes, picture: Lanes = 0) -> Lanes:
        """Return the bilinear blend at `uv`, which runs from 0 to 1, across and down."""
        picture = UInt(picture)
        size = self._sizes[picture].xy
        start = dr.gather(UInt, self._starts, picture)
        left, right, across = _neighbours(uv.x, size.x, self._repeats[0])
        top, bottom, down = _neighbours(uv.y, size.y, self._repeats[1])

        def along(row: Lanes) -> Lanes:
            first = start + row * UInt(size.x)
            return dr.lerp(self._texels[first + left], self._texels[first + right], across)

        return dr.lerp(along(top), along(bottom), down)


def _neighbours(place: Lanes, count: Lanes, repeats: bool) -> tuple[Lanes, Lanes, Lanes]:
    """Return the texels before and after a place from 0 to 1, and the share of the second."""
    place = dr.select(dr.isfinite(place), place, 0)  # A stray ray must not read past the table.
    place = place - dr.floor(place) if repeats else dr.clip(place, 0, 1)
    in_texels = place * count - 0.5
    before = dr.floor(in_texels)
    after, last = before + 1, count - 1
    share = in_texels - before
    before = dr.select(before < 0, last if repeats else 0, before)
    after = dr.select(after > last, 0 if repeats else last, after)
    return UInt(before), UInt(after), share
