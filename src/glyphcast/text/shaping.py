"""Shaping: HarfBuzz turns each run of characters into glyphs, with their advances and offsets."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from struct import pack_into
from typing import Any, NamedTuple

import numpy as np
import uharfbuzz as hb
from numpy.typing import NDArray

from glyphcast.core.arrays import Bools, Floats, Ints, Points, ranges
from glyphcast.core.errors import TextError
from glyphcast.font.fallback import bitmap_holders
from glyphcast.font.font import SHAPING_FLAGS
from glyphcast.text.characters import SCRIPTS, Characters
from glyphcast.text.itemize import HEADLINED, JOINED, Items, Run, run_table
from glyphcast.text.options import BlockOptions
from glyphcast.text.style import Style

_CONTEXT = 5  # characters that HarfBuzz looks at beyond a run, to join letters across it
_CHUNK = 4096  # glyphs read out at a time, while their Python objects are still in the cache


class Glyphs(NamedTuple):
    """Shaped glyphs, in the text's order. Lengths are the layout's ems, along and across a line."""

    ids: Ints
    clusters: Ints  # ascending
    styles: Ints
    levels: Ints
    advances: Floats  # with `gaps`
    gaps: Floats  # letter spacing, which is dropped at the end of a line
    offsets: Points
    infos: NDArray[Any]  # HarfBuzz's own records, for their flags; kept only when wrapping

    def take(self, index: Ints | Bools) -> "Glyphs":
        """Return the glyphs that the index or the mask picks."""
        return Glyphs._make(array[index] for array in self)


def shape(chars: Characters, runs: list[Run], items: Items, block: BlockOptions) -> Glyphs:
    """Return the glyphs of these runs, or raise TextError for a character that no font has."""
    vertical, styles = block.direction == "ttb", items.styles
    counts: list[int] = []
    kept: list[Any] = []
    chunks = list(_read(items.text, runs, items, block, counts, kept))
    ids, clusters, advances, along, across = np.concatenate(chunks, 1) if chunks[1:] else chunks[0]

    sizes = np.array(counts, np.intp)
    starts, ends, style_ids, scripts, levels, hyphens = run_table(runs).T
    style_ids, levels = style_ids.repeat(sizes), levels.repeat(sizes)
    clusters += np.maximum(starts - _CONTEXT, 0).repeat(sizes)
    if block.width and hyphens.any():  # a hyphen belongs to the letter before it
        np.minimum(clusters, (ends - 1).repeat(sizes), out=clusters)
    if items.style_ids is not None:
        style_ids = items.style_ids[clusters]

    upright = np.array([vertical and not style.sideways for style in styles])
    units = np.array([style.scale / style.font.units_per_em for style in styles])[style_ids]
    forward = np.where(upright[style_ids], -units, units) if vertical else units
    offsets = np.empty(len(ids), complex)
    offsets.real, offsets.imag = along * forward, across * units
    infos = np.fromiter(kept, object, len(kept)) if block.width else ids
    glyphs = Glyphs(
        ids, clusters, style_ids, levels, advances * forward, np.zeros(len(ids)), offsets, infos
    )
    if any(s.slant or s.rise or s.sideways for s in styles):
        _lean_and_raise(glyphs, styles, upright)
    if any(style.options.letter_spacing or style.boldness for style in styles):
        _space(glyphs, styles, scripts.repeat(sizes), chars)
    if any(run.level & 1 for run in runs):  # HarfBuzz gives each run from left to right
        index = np.arange(len(ids))
        last = (sizes.cumsum() - 1).repeat(sizes)
        glyphs = glyphs.take(np.where(levels & 1, last - ranges(0, sizes), index))
    return glyphs if ids.all() else _without_missing(glyphs, chars, styles, block)


def _read(
    text: str,
    runs: list[Run],
    items: Items,
    block: BlockOptions,
    counts: list[int],
    kept: list[Any],
) -> Iterator[Ints]:
    """Yield tables with a column for each glyph: its id, cluster, advance and two offsets.

    Lengths are font units. Each run's number of glyphs is appended to `counts`, and when wrapping,
    HarfBuzz's records are appended to `kept`.
    """
    vertical, styles, ids = block.direction == "ttb", items.styles, items.style_ids
    changes = [] if ids is None else ((ids[1:] != ids[:-1]).nonzero()[0] + 1).tolist()
    infos: list[Any] = []
    places: list[Any] = []
    buffer, downward = hb.Buffer(), False
    buffer.flags = SHAPING_FLAGS

    def table() -> Ints:
        values = np.zeros((5, len(infos)), np.intp)
        for row, column in zip(values, _columns(infos, places, downward)):
            if any(column):  # offsets seldom are
                pack_into(f"{len(column)}n", row.data, 0, *column)
        if block.width:
            kept.extend(infos)
        del infos[:], places[:]
        return values

    for start, end, style_id, script, level, hyphen in runs:
        style = styles[style_id]
        upright = vertical and not style.sideways
        if len(infos) > _CHUNK or upright != downward:
            yield table()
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
        if inner := changes and changes[bisect_right(changes, start) : bisect_left(changes, end)]:
            # An optional ligature would draw letters of two colours in one.
            off = [(at - first - 1, at - first + 1, 0) for at in inner]
            features = dict.fromkeys(("liga", "clig"), off) | features
        hb.shape(style.font.shaper, buffer, features)
        counts.append(len(buffer))
        if counts[-1]:
            infos += buffer.glyph_infos
            places += buffer.glyph_positions
    yield table()


def _columns(infos: list[Any], places: list[Any], downward: bool) -> list[list[int]]:
    """Return the glyphs' ids, clusters, advances, and offsets along and across the line."""
    # Comprehensions read attributes faster than `attrgetter` does.
    ids, clusters = [info.codepoint for info in infos], [info.cluster for info in infos]
    x, y = [place.x_offset for place in places], [place.y_offset for place in places]
    if downward:
        return [ids, clusters, [place.y_advance for place in places], y, x]
    return [ids, clusters, [place.x_advance for place in places], x, y]


def _lean_and_raise(glyphs: Glyphs, styles: list[Style], upright: Bools) -> None:
    """Move marks with their slanted letters, and all glyphs to their style's baseline."""
    leans = np.tan(np.radians([style.slant for style in styles])) * ~upright
    glyphs.offsets.real += glyphs.offsets.imag * leans[glyphs.styles]
    # A turned line is centred on its column.
    middles = [(s.font.metrics.ascent + s.font.metrics.descent) / 2 * s.scale for s in styles]
    rises = [style.rise - middle * style.sideways for style, middle in zip(styles, middles)]
    glyphs.offsets.imag += np.array(rises)[glyphs.styles]


def _space(glyphs: Glyphs, styles: list[Style], scripts: Ints, chars: Characters) -> None:
    """Add letter spacing to the right of each cluster, unless it would break a join."""
    spacing = np.array([(s.options.letter_spacing + 2 * s.boldness) * s.scale for s in styles])
    joined = np.array([script in JOINED | HEADLINED for script in SCRIPTS])[scripts]
    last = np.ones(len(scripts), bool)
    last[:-1] = glyphs.clusters[1:] != glyphs.clusters[:-1]
    last &= ~joined | (chars.codes[glyphs.clusters] == ord(" "))
    glyphs.gaps[:] = spacing[glyphs.styles] * last
    glyphs.advances[:] += glyphs.gaps


def _without_missing(
    glyphs: Glyphs, chars: Characters, styles: list[Style], block: BlockOptions
) -> Glyphs:
    """Keep, drop or refuse the glyphs that stand for missing characters, as `missing` says."""
    if block.missing == "box":
        return glyphs
    if block.missing == "skip":
        return glyphs.take(glyphs.ids != 0)
    at = glyphs.ids.argmin()
    font, start = styles[glyphs.styles[at]].font, int(glyphs.clusters[at])
    near = range(start, min(start + 300, len(chars.text)))
    index = next((nth for nth in near if not font.can_set(chars.visible[nth])), start)
    char = chars.text[index]
    named = f"(U+{ord(char):04X})"
    if char.isprintable():
        named = f"{char!r} {named}"
    subject = f"{font.name} has no" if block.fallback == () else "no font has"
    cause = ""
    if font.glyph_id(char):
        cause = f": its glyph in {font.name} is empty"
    elif pictures := " or ".join(bitmap_holders(char)):
        cause = f": {pictures} has it only as a bitmap, with no outline to build from"
    raise TextError(
        f"{subject} {named}, {chars.position(index)}{cause}. "
        "Give a font that has it with --fallback, or pass --missing skip."
    )
