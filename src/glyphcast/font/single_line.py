"""Single-line fonts, for engravers and plotters, whose contours are the paths of a pen.

A font file can only hold closed contours, and has no flag for these fonts. They come in two forms:

    open       a --- b --- c          The edge from c back to a is not meant to be drawn.
    retraced   a --- b --- c --- b    The pen goes back along its own line, and encloses nothing.

Both are known by contours that cannot be the edge of a letter.
"""

import io
from enum import Enum
from typing import Any

import numpy as np

from glyphcast.core.arrays import Bools, Floats, as_pairs
from glyphcast.core.errors import FontError
from glyphcast.font.curves import read_curves
from glyphcast.geometry.curves import CUBIC, LINE, MOVE, QUADRATIC, Curves, flatten
from glyphcast.geometry.region import section
from glyphcast.geometry.rings import GRID, Rings

# Letters with no loop. A pen draws each with straight strokes, or with one that winds both ways.
_PROBES = "SsZzNHEFTXxt"
_SAMPLE = 12  # glyphs that are judged in a font without those letters
_FEWEST = 3  # glyphs of a pen's paths; fewer may be strays
_QUALITY = 32

# In ems.
_THINNEST_OUTLINE = 0.002  # a contour's mean width, below which it is a line and not an area
_SHORTEST_STROKE = 0.1


class LineForm(Enum):
    OPEN = "open"
    RETRACED = "retraced"


def line_form(shaper: Any) -> LineForm | None:
    """Return the form of a single-line font, or None for a font of filled outlines."""
    if _has_plain_s(shaper):
        return None
    rings = flatten(read_curves(shaper, _probe_glyphs(shaper)), _QUALITY)
    if not len(rings.sizes):
        return None
    lengths = np.add.reduceat(np.abs(rings.edges), rings.starts)
    is_flat = 2 * np.abs(rings.areas) < _THINNEST_OUTLINE * GRID * lengths
    filled = np.array([_filled_area(rings, nth) for nth in range(len(rings.sizes))])
    # The two halves of an S, closed by a chord, wind opposite ways. Their areas cancel.
    is_twisted = np.abs(rings.areas) < 0.7 * filled
    is_pen_path = is_flat | is_twisted | _turns_back(rings) | _is_bow(rings, lengths)

    glyph_lengths = np.bincount(rings.owners, lengths, rings.count)
    pen_lengths = np.bincount(rings.owners, lengths * is_pen_path, rings.count)
    drawn_by_pen = np.count_nonzero(3 * pen_lengths > glyph_lengths)
    if drawn_by_pen < _FEWEST or 2 * drawn_by_pen <= np.count_nonzero(glyph_lengths):
        return None
    encloses = 2 * filled > 5 * _THINNEST_OUTLINE * GRID * lengths
    is_retraced = not (encloses & is_pen_path).any() and is_flat.any()
    return LineForm.RETRACED if is_retraced and _bends(rings)[is_flat].any() else LineForm.OPEN


def _has_plain_s(shaper: Any) -> bool:
    """Return whether the S encloses an area and ends where it began, which settles most fonts."""
    glyph_id = shaper.get_nominal_glyph(ord("S"))
    if not glyph_id:
        return False
    curves = read_curves(shaper, [glyph_id])
    ends = curves.points[:, 2].tolist()
    if len(ends) < 2 or MOVE in curves.verbs.tolist()[1:]:
        return False
    closes_by_chord = curves.verbs[-1] == LINE and abs(ends[-1] - ends[-2]) > 2 * _SHORTEST_STROKE
    area = sum((start.conjugate() * end).imag for start, end in zip(ends, ends[1:])) / 2
    length = sum(abs(end - start) for start, end in zip(ends, ends[1:]))
    return bool(2 * abs(area) > 5 * _THINNEST_OUTLINE * length and not closes_by_chord)


def _probe_glyphs(shaper: Any) -> list[int]:
    """Return the glyphs that a font is judged by."""
    letters = [glyph for char in _PROBES if (glyph := shaper.get_nominal_glyph(ord(char)))]
    if len(letters) >= 4:
        return letters
    count = shaper.face.glyph_count
    return list(range(1, count, max(count // _SAMPLE, 1)))


def _filled_area(rings: Rings, nth: int) -> float:
    start = rings.starts[nth]
    return float(section([as_pairs(rings.points[start : start + rings.sizes[nth]])]).area())


def _turns_back(rings: Rings) -> Bools:
    """Return, for each ring, whether one of its long edges runs back along the one before it."""
    leaving, arriving = rings.edges, rings.edges[rings.previous]
    turn = leaving * arriving.conj()
    is_long = np.minimum(np.abs(leaving), np.abs(arriving)) > _SHORTEST_STROKE * GRID
    is_reversal = is_long & (np.abs(turn.imag) < -0.005 * turn.real)
    return np.logical_or.reduceat(is_reversal, rings.starts)


def _is_bow(rings: Rings, lengths: Floats) -> Bools:
    """Return, for each ring, whether it is an arc that one straight edge closes, like a string."""
    last = rings.starts + rings.sizes - 1
    string = rings.edges[rings.previous[last]]
    before, after = rings.edges[rings.previous[rings.previous[last]]], rings.edges[last]
    is_sharp = ((string * before.conj()).real < 0) & ((after * string.conj()).real < 0)
    is_bow: Bools = is_sharp & (3 * np.abs(string) > lengths) & (rings.sizes > 3)
    return is_bow


def _bends(rings: Rings) -> Bools:
    """Return, for each ring, whether it is more than one straight stroke, as both forms have."""
    turn = rings.edges * rings.edges[rings.previous].conj()
    return np.logical_or.reduceat(np.abs(turn.imag) > 0.05 * np.abs(turn), rings.starts)


def pen_paths(
    data: bytes, shaper: Any, place: dict[str, float], form: LineForm, ids: list[int], quality: int
) -> list[list[Floats]]:
    """Return the pen's paths in each of these glyphs, as (n, 2) points in grid units.

    `place` is where the font is on its axes. A path of one point is a dot.
    """
    if form is LineForm.OPEN:
        curves = _open_curves(data, shaper.face, place, ids)
    else:
        curves = read_curves(shaper, ids)
    # Flattening leaves out the point that a contour starts from, unless a line leads to it too.
    is_move = curves.verbs == MOVE
    copies = is_move + 1
    verbs = curves.verbs.repeat(copies)
    verbs[copies.cumsum()[is_move] - 1] = LINE
    led = Curves(verbs, curves.points.repeat(copies, 0), curves.owners.repeat(copies), len(ids))
    rings = flatten(led, quality)
    return [rings.polygons(nth) for nth in range(len(ids))]


def _open_curves(data: bytes, face: Any, place: dict[str, float], ids: list[int]) -> Curves:
    """Return only the edges that the file spells out. HarfBuzz would add those that close them."""
    from fontTools.pens.basePen import decomposeQuadraticSegment
    from fontTools.pens.recordingPen import DecomposingRecordingPen
    from fontTools.ttLib import TTFont

    rows: list[tuple[int, Any, Any, Any, int]] = []
    try:
        font = TTFont(io.BytesIO(data), fontNumber=face.index, lazy=True)
        glyphs = font.getGlyphSet(location=place or None)
        for owner, glyph_id in enumerate(ids):
            pen = DecomposingRecordingPen(glyphs)
            glyphs[font.getGlyphName(glyph_id)].draw(pen)
            for step, points in pen.value:
                if step == "qCurveTo" and points[-1] is None:  # a loop of controls alone
                    start = tuple(np.add(points[0], points[-2]) / 2)
                    rows.append((MOVE, start, start, start, owner))
                    points = (*points[:-1], start)
                if step == "qCurveTo":
                    for control, end in decomposeQuadraticSegment(points):
                        rows.append((QUADRATIC, control, control, end, owner))
                elif step == "curveTo":
                    rows.append((CUBIC, points[0], points[1], points[2], owner))
                elif points:
                    verb = MOVE if step == "moveTo" else LINE
                    rows.append((verb, points[0], points[0], points[0], owner))
    except Exception:  # whatever fontTools makes of a table that is not what it claims
        raise FontError("the font's glyphs are damaged. Download or export it again.") from None
    pairs = np.array([row[1:4] for row in rows], float).reshape(-1, 3, 2) / face.upem
    verbs = np.array([row[0] for row in rows], np.intp)
    owners = np.array([row[4] for row in rows], np.intp)
    return Curves(verbs, pairs[..., 0] + 1j * pairs[..., 1], owners, len(ids))
