"""Handing runs to HarfBuzz, and reading its glyphs into arrays.

uharfbuzz makes an object for each glyph. Its only other way out, `Buffer.serialize`, is slower.
"""

from bisect import bisect_left, bisect_right
from struct import pack_into
from typing import Any, NamedTuple

import numpy as np
import uharfbuzz as hb
from numpy.typing import NDArray

from glyphcast.core.arrays import Ints
from glyphcast.font.font import SHAPING_FLAGS
from glyphcast.text.characters import SCRIPTS
from glyphcast.text.itemize import Run
from glyphcast.text.style import Style

_CONTEXT = 5  # characters that HarfBuzz looks at beyond a run, to join letters across it
_CHUNK = 4096  # glyphs read out at a time, while their Python objects are still in the cache


class Shaped(NamedTuple):
    """The glyphs of some runs, as HarfBuzz gives them: in font units, and from left to right."""

    table: Ints  # (5, glyphs): ids, clusters, advances, and offsets along and across the line
    sizes: Ints  # (runs,), the number of glyphs in each
    infos: NDArray[Any] | None  # (glyphs,), records whose `flags` are set where a break is unsafe


def shape_whole(
    text: str,
    runs: list[Run],
    styles: list[Style],
    style_changes: list[int],
    vertical: bool,
    with_flags: bool,
) -> Shaped:
    """Return the glyphs of the runs, each of which is shaped in one call.

    No optional ligature crosses the indices in `style_changes`.
    """
    tables: list[Ints] = []
    sizes: list[int] = []
    firsts: list[int] = []  # where each run's clusters count from
    infos: list[Any] = []
    places: list[Any] = []
    kept: list[Any] = []
    buffer, downward = hb.Buffer(), False
    buffer.flags = SHAPING_FLAGS

    def read_out() -> None:
        tables.append(_table(infos, places, downward))
        if with_flags:
            kept.extend(infos)
        del infos[:], places[:]

    for start, end, style_id, script, level, hyphen in runs:
        style = styles[style_id]
        upright = vertical and not style.sideways
        if len(infos) > _CHUNK or upright != downward:
            read_out()
            downward = upright
        first = max(start - _CONTEXT, 0)
        buffer.clear_contents()
        if hyphen and style.font.glyph_id("-"):
            buffer.add_str(text[first:end] + "-", start - first)
        else:
            buffer.add_str(text[first : end + _CONTEXT], start - first, end - start)
        buffer.direction = "ttb" if upright else "rtl" if level & 1 else "ltr"
        buffer.script = SCRIPTS[script]
        if style.options.language:
            buffer.language = style.options.language
        features: dict[str, Any] = style.features
        if style_changes:
            inner = slice(bisect_right(style_changes, start), bisect_left(style_changes, end))
            # An optional ligature would draw letters of two colours in one.
            if off := [(at - first - 1, at - first + 1, 0) for at in style_changes[inner]]:
                features = dict.fromkeys(("liga", "clig"), off) | features
        hb.shape(style.font.shaper, buffer, features)
        firsts.append(first)
        sizes.append(len(buffer))
        if sizes[-1]:
            infos += buffer.glyph_infos
            places += buffer.glyph_positions
    read_out()

    table = np.concatenate(tables, 1) if tables[1:] else tables[0]
    counts = np.array(sizes, np.intp)
    if any(firsts):
        table[1] += np.array(firsts).repeat(counts)
    return Shaped(table, counts, np.fromiter(kept, object, len(kept)) if with_flags else None)


def _table(infos: list[Any], places: list[Any], downward: bool) -> Ints:
    """Return the glyphs' ids, clusters, advances, and offsets along and across the line."""
    # Comprehensions read attributes faster than `attrgetter` does.
    ids, clusters = [info.codepoint for info in infos], [info.cluster for info in infos]
    x, y = [place.x_offset for place in places], [place.y_offset for place in places]
    if downward:
        columns = ids, clusters, [place.y_advance for place in places], y, x
    else:
        columns = ids, clusters, [place.x_advance for place in places], x, y
    table = np.zeros((5, len(infos)), np.intp)
    for row, column in zip(table, columns):
        if any(column):  # offsets seldom are
            pack_into(f"{len(column)}n", row.data, 0, *column)
    return table
