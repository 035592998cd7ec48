"""A picture's main colours, and how much of each pixel each of them covers."""

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import Bools, Floats, Ints, Pixels, Singles, distinct

# Differences of colour are distances in CIELAB, where black and white are 100 apart.
_SAME = 9.0  # Colours nearer than this are always one.
_SHADING = 34.0  # So are those nearer than this, if they fade into each other with no edge.
_EDGE = 7.0  # the difference across two pixels that makes an edge
_FIRST_COLORS = 20  # from which the main ones are merged
_SAMPLE = 3000  # pixels that choose them
_OPAQUE = 128
_REACH = 2  # pixels over which one colour may blend into the next

_RGB_TO_XYZ = np.array(
    [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8727]], np.float32
)  # with white at (1, 1, 1)
_ROOTS_TO_LAB = np.array([[0, 116, 0], [500, -500, 0], [0, 200, -200]], np.float32)


def in_lab(rgb: NDArray[np.floating] | Pixels) -> Singles:
    """Return sRGB colours, from 0 to 255, in CIELAB but for a constant in their lightness."""
    shown = rgb.astype(np.float32) / 255
    linear = np.where(shown < 0.04045, shown / 12.92, ((shown + 0.055) / 1.055) ** 2.4)
    xyz = linear @ _RGB_TO_XYZ.T
    roots = np.where(xyz < 0.008856, 7.787 * xyz + 16 / 116, np.cbrt(xyz))
    lab: Singles = roots @ _ROOTS_TO_LAB.T
    return lab


def separated(pixels: Pixels, most: int, keep_shading: bool) -> tuple[Floats, Singles]:
    """Return at most so many colours as (k, 3), the commonest first, and their (k, h, w) shares.

    A pixel on an edge is shared between the colours that meet there, and is never given to a
    third that lies between them. Some pixel must be opaque. Without `keep_shading`, a gentle
    gradient is one colour even if more are allowed.
    """
    rgb = pixels[..., :3].astype(np.float32)
    # Artwork has far fewer colours than pixels, and what depends on colour alone is done once.
    colors, color_ids = _distinct_colors(pixels)
    colors_in_lab = in_lab(colors)
    lab = colors_in_lab.take(color_ids, axis=0)
    opaque = pixels[..., 3] >= _OPAQUE
    pure = opaque & ~_blended(lab, opaque)
    if not pure.any():
        pure = opaque

    centers = _clusters(lab[pure], max(_FIRST_COLORS, 2 * most))
    labels = np.where(pure, _nearest(colors_in_lab, centers)[color_ids], -1)
    merged = _merged(labels, lab, len(centers), most, keep_shading)
    labels[pure] = merged[labels[pure]]
    # The median is the colour of a flat area itself, whatever shading was merged into it.
    palette = np.array([np.median(rgb[labels == nth], 0) for nth in range(merged.max() + 1)])
    return palette.astype(np.float64), _shares(rgb, labels, palette)


def _distinct_colors(pixels: Pixels) -> tuple[Pixels, Ints]:
    """Return the (k, 3) colours that the pixels have, and the number of each pixel's."""
    keys = np.ascontiguousarray(pixels).view("<u4").ravel() & 0xFFFFFF
    starts = np.append(0, np.flatnonzero(keys[1:] != keys[:-1]) + 1)  # of runs of one colour
    first, ranks = distinct(keys[starts])
    color_ids = ranks.repeat(np.diff(starts, append=len(keys))).reshape(pixels.shape[:2])
    return pixels.reshape(-1, 4)[starts[first], :3], color_ids


def _blended(lab: Singles, opaque: Bools) -> Bools:
    """Return which pixels lie on the way from one neighbour's colour to the opposite one's."""
    padded, is_opaque = np.pad(lab, ((1, 1), (1, 1), (0, 0)), "edge"), np.pad(opaque, 1, "edge")
    middle, before, after = slice(1, -1), slice(None, -2), slice(2, None)
    blended = np.zeros(opaque.shape, bool)
    for one, other in (((middle, before), (middle, after)), ((before, middle), (after, middle))):
        across = _length(padded[one] - padded[other])
        to_one, to_other = _length(lab - padded[one]), _length(lab - padded[other])
        is_between = np.maximum(to_one, to_other) < 0.92 * across
        blended |= is_between & (across > _EDGE) & is_opaque[one] & is_opaque[other]
    return blended


def _length(vectors: Singles) -> Singles:
    lengths: Singles = np.sqrt(np.einsum("...c,...c->...", vectors, vectors))
    return lengths


def _nearest(colors: Singles, centers: Singles) -> Ints:
    nearest: Ints = ((centers**2).sum(1) - 2 * colors @ centers.T).argmin(1)
    return nearest


def _clusters(colors: Singles, most: int) -> Singles:
    """Return centres by k-means. Each starts at the colour farthest from those before it."""
    sample = colors[np.random.default_rng(0).integers(len(colors), size=_SAMPLE)]
    seeds = [sample[0]]
    distances = _length(sample - sample[0])
    while len(seeds) < most and distances.max() > _SAME / 2:
        seeds.append(sample[distances.argmax()])
        distances = np.minimum(distances, _length(sample - seeds[-1]))
    centers = np.array(seeds)
    for _ in range(4):
        members = _nearest(sample, centers) == np.arange(len(centers))[:, None]
        members = members[members.any(1)]
        centers = (members @ sample / members.sum(1, keepdims=True)).astype(np.float32)
    return centers


def _merged(labels: Ints, lab: Singles, count: int, most: int, keep_shading: bool) -> Ints:
    """Return the main colour of each of `count` labels, by merging the least distinct pair."""
    pure = labels >= 0
    sizes = np.bincount(labels[pure], minlength=count).astype(float)
    sums = np.column_stack([np.bincount(labels[pure], plane, count) for plane in lab[pure].T])
    soft, hard = _borders(labels, lab, count)
    total, owners = sizes.sum(), np.arange(count)
    while len(live := sizes.nonzero()[0]) > 1:
        first, second = (live[side] for side in np.triu_indices(len(live), 1))
        means = sums / np.maximum(sizes, 1)[:, None]
        distance = np.linalg.norm(means[first] - means[second], axis=1)
        fading = soft[first, second] / (soft[first, second] + hard[first, second] + 4)
        # A colour that is rare must stand out more to be kept.
        rarity = np.minimum(np.minimum(sizes[first], sizes[second]) / total / 0.01, 1) ** 0.5
        alike = _SAME + (_SHADING - _SAME) * fading**2
        distinction = distance * rarity / alike
        pair = distinction.argmin()
        if len(live) <= most:
            if keep_shading:
                distinction = distance * rarity / _SAME
                pair = distinction.argmin()
            if distinction[pair] >= 1:
                break
        kept, gone = first[pair], second[pair]
        for table in (sizes, sums, soft, soft.T, hard, hard.T):
            table[kept] += table[gone]
            table[gone] = 0
        owners[owners == gone] = kept
    ranks = np.argsort(np.argsort(-sizes, kind="stable"))
    return ranks[owners]


def _borders(labels: Ints, lab: Singles, count: int) -> tuple[Floats, Floats]:
    """Return how long each pair of labels fade into each other, and how long they have an edge."""
    lengths = np.zeros((2, count, count))
    for rows, colors in ((labels, lab), (labels.T, lab.transpose(1, 0, 2))):
        one, other = rows[:-_REACH], rows[_REACH:]
        meet = (one != other) & (one >= 0) & (other >= 0)
        is_hard = _length(colors[:-_REACH][meet] - colors[_REACH:][meet]) > _EDGE
        np.add.at(lengths, (is_hard.astype(np.intp), one[meet], other[meet]), 1)
    soft, hard = lengths + lengths.transpose(0, 2, 1)
    return soft, hard


def _shares(rgb: Singles, labels: Ints, palette: Singles) -> Singles:
    """Return each colour's share. A pixel with no label mixes two colours that are near it."""
    own = labels == np.arange(len(palette))[:, None, None]
    nearby = own.copy()
    for _ in range(_REACH):
        for view in (nearby, nearby.transpose(0, 2, 1)):
            view[:, 1:] |= view[:, :-1]
            view[:, :-1] |= view[:, 1:]
    rows, columns = (labels < 0).nonzero()
    colors, allowed = rgb[rows, columns], nearby[:, rows, columns]
    allowed[:, ~allowed.any(0)] = True

    errors = np.where(allowed, _length(colors - palette[:, None]), np.inf)
    first = errors.argmin(0)
    second, mix, least = first.copy(), np.zeros(len(first)), errors.min(0)
    several = (allowed.sum(0) > 1) & nearby[:, rows, columns].any(0)
    for one, other in zip(*np.triu_indices(len(palette), 1)):
        at = (several & allowed[one] & allowed[other]).nonzero()[0]
        step, offsets = palette[other] - palette[one], colors[at] - palette[one]
        along = (offsets @ step / max(step @ step, 1)).clip(0, 1)
        error = _length(offsets - along[:, None] * step)
        better = error < least[at]
        at = at[better]
        first[at], second[at], mix[at], least[at] = one, other, along[better], error[better]
    shares: Singles = own.astype(np.float32)
    shares[first, rows, columns] = 1 - mix
    shares[second, rows, columns] += mix
    return shares
