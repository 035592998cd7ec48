"""Leaving out paper that was photographed: grey or tinted, and unevenly lit."""

import numpy as np

from glyphcast.core.arrays import Bools, Pixels, Singles

_THUMBNAIL = 256  # pixels on the longer side, at which the light is measured
_DEGREE = 4  # of the polynomial that first stands for the light
_SAMPLE_STEP = 7  # It is fitted to one in so many of the paper's pixels.
_BLUR = 6  # pixels of the thumbnail, at which the blur's weight has fallen to 1 / e
_WHITE = 235  # of 255: a border as light as this is a clean background
_DARKEST_PAPER = 60
_MOST_TINT = 0.4  # by which one channel of paper may be darker than another
# Shares of the paper's lightness at the same place:
_PAPER = 0.85  # Lighter than this is paper.
_INK = 0.62  # Ink is darker than this.
_VIVID = 0.25, 0.45  # Between these, a mark's channels differ so much that it is not paper.


def without_paper(pixels: Pixels) -> Pixels | None:
    """Return the ink alone if this is dark ink on paper that is not white, and otherwise None."""
    from PIL import Image

    if min(pixels.shape[:2]) < 16 or (border_of(pixels)[:, :3].min(1) >= _WHITE).mean() > 0.9:
        return None
    image = Image.fromarray(pixels).convert("RGB")
    small = image.reduce(-(-max(image.size) // _THUMBNAIL))
    grey = np.asarray(small.convert("L"), np.float32)
    light = _light_on(grey)
    is_paper = grey > _PAPER * light
    if is_paper.mean() < 0.5 or border_of(is_paper).mean() < 0.75:
        return None
    tints = np.asarray(small)[is_paper] / grey[is_paper, None]
    tint = np.median(tints, 0)
    if np.median(light) < _DARKEST_PAPER or tint.min() < (1 - _MOST_TINT) * tint.max():
        return None
    if np.median(np.abs(tints - tint).max(1)) > 0.08:
        return None  # Paper has one hue.
    if (grey > light / _PAPER).mean() > 0.02 or (grey / light)[is_paper].std() > 0.05:
        return None  # Paper is even, and nothing on it is lighter.

    lights = Image.fromarray(light).resize(image.size, Image.Resampling.BILINEAR)
    shade = np.asarray(image.convert("L")) / np.asarray(lights)
    marks = shade[shade < (_PAPER + _INK) / 2]
    if marks.size < 1e-4 * shade.size:
        return None
    darker, ink, lighter = np.percentile(marks, (10, 25, 60)).tolist()
    # Ink has one tone, where the subject of a photograph has many.
    if ink > _INK or lighter - darker > 0.25:
        return None
    # Ink also ends at an edge, and does not fade away.
    is_faint = (shade > (1 + ink) / 2) & (shade < _PAPER - 0.03)
    if is_faint.sum() > 0.5 * marks.size:
        return None
    grain = 1 - _PAPER
    by_shade = ((1 - grain - shade) / (1 - 1.5 * grain - ink)).clip(0, 1)
    by_hue = _vividness(pixels, tint, np.asarray(lights))
    opacity = np.maximum(by_shade, by_hue)
    result = np.zeros_like(pixels)
    inked = (opacity > 0).nonzero()
    marked = pixels[inked]
    marked[:, 3] = opacity[inked] * 255
    is_fringe = (opacity[inked] < 1) & (by_shade[inked] >= by_hue[inked])
    marked[is_fringe, :3] = np.median(marked[shade[inked] <= ink, :3], 0)
    result[inked] = marked
    return result


def _vividness(pixels: Pixels, tint: Singles, light: Singles) -> Singles:
    """Return how far each pixel's hue is from the paper's, from 0 to 1. Yellow is no darker."""
    red, green, blue = (pixels[..., channel] / np.float32(tint[channel]) for channel in range(3))
    spread = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    least, most = _VIVID
    return np.asarray(((spread / light - least) / (most - least)).clip(0, 1))


def border_of(picture: np.ndarray) -> np.ndarray:
    """Return the pixels along a picture's four edges."""
    return np.concatenate((picture[0], picture[-1], picture[:, 0], picture[:, -1]))


def _light_on(grey: Singles) -> Singles:
    """Return how light the paper is at each pixel, under the ink too."""
    down, across = (np.vander(np.linspace(-1, 1, n), _DEGREE + 1, True) for n in grey.shape)
    is_paper: Bools = np.ones(grey.shape, bool)
    # A stiff surface comes first, which cannot sag into a large area of ink.
    for degree in (1, 1, 2, 2, _DEGREE, _DEGREE):
        is_term = np.add.outer(range(_DEGREE + 1), range(_DEGREE + 1)) <= degree
        rows, columns = (places[::_SAMPLE_STEP] for places in is_paper.nonzero())
        terms = (down[rows, :, None] * across[columns, None, :])[:, is_term]
        weights = np.zeros(is_term.shape)
        weights[is_term] = np.linalg.lstsq(terms, grey[rows, columns])[0]
        light = np.maximum(down @ weights @ across.T, 1)
        is_paper = grey > _PAPER * light
    # The paper nearby then corrects it, as under the shadow of a hand.
    for _ in range(4):
        is_paper = grey > (_PAPER - 0.1) * light
        light *= (_blurred(grey / light * is_paper) + 0.02) / (_blurred(is_paper) + 0.02)
    return np.asarray(light, np.float32)


def _blurred(values: np.ndarray) -> np.ndarray:
    """Return the values under a Gaussian blur that is wider than a pen's stroke."""
    for _ in range(2):  # Along the rows, and then along the columns.
        length = values.shape[1]
        padded = length + 4 * _BLUR  # Nothing lies beyond the edges.
        gains = np.exp(-((np.pi * _BLUR * np.fft.rfftfreq(padded)) ** 2))
        values = np.fft.irfft(np.fft.rfft(values, padded) * gains, padded)[:, :length].T
    return values
