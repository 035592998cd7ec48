"""Random numbers that spread evenly, and the directions that are made from them."""

from typing import NamedTuple

from glyphcast.rendering.tracing.jit import Float, Lanes, UInt, Vec2, Vec3, dr, mi, unit

_GOLDEN = 0x9E3779B9  # 2**32 over the golden ratio, whose multiples are all unlike


class Sampler(NamedTuple):
    """The Owen-scrambled Sobol sequence in two dimensions, shuffled anew for each use.

    The first 4, 8, 16 and so on of a pixel's samples each cover the square evenly.
    """

    key: Lanes
    """A number that differs from pixel to pixel, and from seed to seed."""
    index: Lanes
    """Which of its pixel's samples each ray is."""

    def pair(self, use: Lanes) -> Lanes:
        """Return two numbers from 0 to 1. Those of different uses have nothing in common."""
        key = mixed(self.key + UInt(use) * _GOLDEN)
        first = dr.brev(_scrambled(dr.brev(self.index), key))
        # Sobol's second dimension multiplies the bits by Pascal's triangle, modulo 2.
        second = first
        for shift, bits in enumerate((0xAAAAAAAA, 0xCCCCCCCC, 0xF0F0F0F0, 0xFF00FF00, 0xFFFF0000)):
            second = second ^ ((second & bits) >> (1 << shift))
        x = dr.brev(_scrambled(first, key * _GOLDEN + 1))
        y = dr.brev(_scrambled(second, (key >> 7) * _GOLDEN + 2))
        return Vec2(Float(x >> 8), Float(y >> 8)) * 2.0**-24


def mixed(number: Lanes) -> Lanes:
    """Return a hash of 32 bits: the last step of MurmurHash3."""
    number = (number ^ (number >> 16)) * 0x85EBCA6B
    number = (number ^ (number >> 13)) * 0xC2B2AE35
    return number ^ (number >> 16)


def _scrambled(bits: Lanes, key: Lanes) -> Lanes:
    """Return Laine and Karras's permutation, in which each bit is changed only by lower ones."""
    bits = bits + key
    for factor in (0x6C50B47C, 0xB82F1E52, 0xC7AFE638, 0x8D22F6E6):
        bits = bits ^ (bits * factor)
    return bits


def in_disc(pair: Lanes) -> Lanes:
    """Return a point in the disc of radius 1."""
    sine, cosine = dr.sincos(dr.two_pi * pair.y)
    return Vec2(cosine, sine) * dr.sqrt(pair.x)


def leaning(axis: Lanes, aside: Lanes, along: Lanes) -> Lanes:
    """Return the direction that goes so far along an axis, and so far to its two sides."""
    first_side, second_side = map(Vec3, mi.coordinate_system(mi.Vector3f(axis)))
    return unit(first_side * aside.x + second_side * aside.y + axis * along)


def scattered(normal: Lanes, disc: Lanes) -> Lanes:
    """Return a direction in which a matte face sends light, by Lambert's cosine law."""
    return leaning(normal, disc, dr.safe_sqrt(1 - dr.squared_norm(disc)))


def facet(normal: Lanes, roughness: Lanes, disc: Lanes) -> Lanes:
    """Return the normal of one of a rough face's tiny facets, by the GGX distribution.

    Its steepest tenth is left out. Those few stray rays would be most of the noise.
    """
    return leaning(normal, disc * dr.square(roughness), dr.sqrt(1 - 0.9 * dr.squared_norm(disc)))


def chosen(weight: Lanes, total: Lanes, chance: Lanes) -> tuple[Lanes, Lanes]:
    """Return whether a candidate takes the place of those before it, and the next `chance`.

    This is reservoir sampling with one random number, which is stretched to fill 0 to 1 again.
    `total` is the weight of all candidates so far, with this one's.
    """
    share = weight / dr.maximum(total, 1e-30)
    is_chosen = chance < share
    stretched = dr.select(is_chosen, chance / share, (chance - share) / (1 - share))
    return is_chosen, dr.minimum(stretched, 0.999999)
