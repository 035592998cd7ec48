"""Shaping: HarfBuzz turns each run of characters into glyphs, with their advances and offsets."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glyphcast.core.arrays import Bools, Floats, Ints, Points, ranges, starts_of
from glyphcast.core.errors import TextError
from glyphcast.font.fallback import bitmap_holders
from glyphcast.text.buffers import Shaped, shape_whole
from glyphcast.text.characters import SCRIPTS, Characters
from glyphcast.text.itemize import ALPHABETS, HEADLINED, JOINED, Items, Run, run_table
from glyphcast.text.options import BlockOptions
from glyphcast.text.style import Style

_LEAST_FOR_PIECES = 500  # characters; a title does not even import their module
_NO_CHANGES = np.zeros(0, np.intp)


class Glyphs(NamedTuple):
    """Shaped glyphs, in the text's order. Lengths are the layout's ems, along and across a line."""

    ids: Ints
    clusters: Ints  # ascending
    styles: Ints
    levels: Ints
    advances: Floats  # with `gaps`
    gaps: Floats  # letter spacing, which is dropped at the end of a line
    offsets: Points
    infos: NDArray[Any]  # when wrapping, records whose `flags` hold for the cluster that they begin

    def take(self, index: Ints | Bools) -> "Glyphs":
        """Return the glyphs that the index or the mask picks."""
        if index.dtype == bool:
            index = index.nonzero()[0]
        return Glyphs._make([array[index] for array in self])


def shape(chars: Characters, runs: list[Run], items: Items, block: BlockOptions) -> Glyphs:
    """Return the glyphs of these runs, or raise TextError for a character that no font has."""
    vertical, styles = block.direction == "ttb", items.styles
    table = run_table(runs)
    (ids, clusters, advances, along, across), sizes, infos = _shaped(runs, table, items, block)

    _, ends, style_ids, scripts, run_levels, hyphens = table.T
    style_ids, levels = style_ids.repeat(sizes), run_levels.repeat(sizes)
    if block.width and hyphens.any():  # a hyphen belongs to the letter before it
        np.minimum(clusters, (ends - 1).repeat(sizes), out=clusters)
    if items.style_ids is not None:
        style_ids = items.style_ids[clusters]

    upright = np.array([vertical and not style.sideways for style in styles])
    units = np.array([style.scale / style.font.units_per_em for style in styles])
    if len(styles) > 1:
        units = units[style_ids]
    forward = np.where(upright[style_ids], -units, units) if vertical else units
    offsets = np.empty(len(ids), complex)
    offsets.real, offsets.imag = along * forward, across * units
    if infos is None:
        infos = ids
    glyphs = Glyphs(
        ids, clusters, style_ids, levels, advances * forward, np.zeros(len(ids)), offsets, infos
    )
    if any(s.slant or s.rise or s.sideways for s in styles):
        _lean_and_raise(glyphs, styles, upright)
    if any(style.options.letter_spacing or style.boldness for style in styles):
        _space(glyphs, styles, scripts.repeat(sizes), chars)
    if np.count_nonzero(run_levels & 1):  # HarfBuzz gives each run from left to right
        index = np.arange(len(ids))
        last = (sizes.cumsum() - 1).repeat(sizes)
        glyphs = glyphs.take(np.where(levels & 1, last - ranges(0, sizes), index))
    if np.count_nonzero(ids) < len(ids):
        return _without_missing(glyphs, chars, styles, block)
    return glyphs


def _shaped(runs: list[Run], table: Ints, items: Items, block: BlockOptions) -> Shaped:
    """Return the runs' glyphs: from cached pieces where that is safe, and otherwise whole."""
    vertical, with_flags, ids = block.direction == "ttb", bool(block.width), items.style_ids
    changes = _NO_CHANGES if ids is None else (ids[1:] != ids[:-1]).nonzero()[0] + 1
    parts: list[tuple[Ints, Shaped]] = []  # the numbers of some runs, and their glyphs
    is_long = len(items.text) >= _LEAST_FOR_PIECES
    if is_long and not vertical and any(SCRIPTS[run.script] in ALPHABETS for run in runs):
        from glyphcast.text.pieces import from_pieces

        parts = from_pieces(items, table, changes, with_flags)
    if not parts:
        return shape_whole(items.text, runs, items.styles, changes.tolist(), vertical, with_flags)

    is_left = np.ones(len(runs), bool)
    for numbers, _ in parts:
        is_left[numbers] = False
    if len(left := is_left.nonzero()[0]):
        rest = [runs[nth] for nth in left.tolist()]
        whole = shape_whole(items.text, rest, items.styles, changes.tolist(), vertical, with_flags)
        parts.append((left, whole))
    return _in_order(parts)


def _in_order(parts: list[tuple[Ints, Shaped]]) -> Shaped:
    """Return the glyphs of all the parts, in the order of their runs."""
    numbers, shaped = zip(*parts)
    if len(parts) == 1:
        return parts[0][1]
    tables, part_sizes, infos = zip(*shaped)
    order = np.concatenate(numbers).argsort()
    sizes = np.concatenate(part_sizes)
    index = ranges(starts_of(sizes)[order], sizes[order])
    ordered_infos = None if infos[0] is None else np.concatenate(infos).take(index)
    return Shaped(np.concatenate(tables, 1).take(index, 1), sizes[order], ordered_infos)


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
