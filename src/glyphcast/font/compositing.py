"""Laying one flat picture on another, so that their areas of one colour never overlap."""

from typing import Any

import uharfbuzz as hb
from manifold3d import CrossSection

from glyphcast.core.color import CLEAR, Color

Picture = dict[Color, CrossSection]  # in grid units

_Mode = hb.PaintCompositeMode
# How much of the source and of the backdrop is kept, given the other's alpha (Porter and Duff).
_ALL, _NONE, _IN, _OUT = (1, 0), (0, 0), (0, 1), (1, -1)
_FACTORS = {
    _Mode.CLEAR: (_NONE, _NONE),
    _Mode.SRC: (_ALL, _NONE),
    _Mode.DEST: (_NONE, _ALL),
    _Mode.SRC_OVER: (_ALL, _OUT),
    _Mode.DEST_OVER: (_OUT, _ALL),
    _Mode.SRC_IN: (_IN, _NONE),
    _Mode.DEST_IN: (_NONE, _IN),
    _Mode.SRC_OUT: (_OUT, _NONE),
    _Mode.DEST_OUT: (_NONE, _OUT),
    _Mode.SRC_ATOP: (_IN, _OUT),
    _Mode.DEST_ATOP: (_OUT, _IN),
    _Mode.XOR: (_OUT, _OUT),
    _Mode.PLUS: (_ALL, _ALL),
}


def composited(source: Picture, backdrop: Picture, mode: Any) -> Picture:
    """Return the source laid on the backdrop in a Porter-Duff mode, as areas of one colour."""
    # The modes that blend only shade what is under them, which a flat colour cannot show.
    factors = _FACTORS.get(mode, _FACTORS[_Mode.DEST_OVER])
    result: Picture = {}

    def add(area: CrossSection, over: Color, under: Color) -> None:
        (over_base, over_slope), (under_base, under_slope) = factors
        over_weight = over.alpha * (over_base + over_slope * under.alpha)
        under_weight = under.alpha * (under_base + under_slope * over.alpha)
        alpha = over_weight + under_weight
        if alpha <= 0.02 or area.is_empty():
            return
        channels = zip(over[:3], under[:3])
        mixed = ((top * over_weight + bottom * under_weight) / alpha for top, bottom in channels)
        color = Color(*(round(channel * 255) / 255 for channel in (*mixed, min(alpha, 1))))
        result[color] = result[color] + area if color in result else area

    rest = dict(backdrop)
    for over, area in source.items():
        bare = area
        for under, below in rest.items():
            if not (both := area ^ below).is_empty():
                add(both, over, under)
                bare, rest[under] = bare - below, below - area
        add(bare, over, CLEAR)
    for under, below in rest.items():
        add(below, CLEAR, under)
    return result
