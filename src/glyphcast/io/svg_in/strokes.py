"""The outline of a stroke, with its caps, joins and dashes, from Skia's stroker."""

import numpy as np
from fontTools.misc.transform import Identity

from glyphcast.io.svg_in.coordinates import Box, length, transformed
from glyphcast.io.svg_in.document import Properties, UnreadableError
from glyphcast.io.svg_in.path_data import Cubic, Subpath, quadratic, straight

MAX_DASHES = 20_000  # in one stroke
_WORKING_SIZE = 4096  # Skia works to a quarter of a unit, so a stroke is enlarged to this first.


def stroked(lines: list[Subpath], properties: Properties, view: Box) -> list[Subpath]:
    """Return closed outlines that fill the stroke by the non-zero rule."""
    width = length(properties.get("stroke-width"), view.diagonal, 1.0)
    if width <= 0:
        return []
    import pathops

    points = np.concatenate([cubics for cubics, _ in lines])
    origin = points[0, 0]
    scale = _WORKING_SIZE / (np.abs(points - origin).max() + width)
    enlarging = Identity.scale(scale).translate(-origin.real, -origin.imag)
    path = pathops.Path()
    for cubics, closed in transformed(lines, enlarging):
        are_straight = np.abs(np.diff(cubics, 2)).max(axis=1) < 1e-6
        path.moveTo(cubics[0, 0].real, cubics[0, 0].imag)
        for numbers, is_straight in zip(cubics.view(float).tolist(), are_straight):
            if is_straight:
                path.lineTo(*numbers[6:])
            else:
                path.cubicTo(*numbers[2:])
        if closed:
            path.close()

    caps = {"round": pathops.LineCap.ROUND_CAP, "square": pathops.LineCap.SQUARE_CAP}
    joins = {"round": pathops.LineJoin.ROUND_JOIN, "bevel": pathops.LineJoin.BEVEL_JOIN}
    dashes = _dashes(properties, view, float(np.abs(np.diff(points)).sum()))
    path.stroke(
        width * scale,
        caps.get(properties.get("stroke-linecap", ""), pathops.LineCap.BUTT_CAP),
        joins.get(properties.get("stroke-linejoin", ""), pathops.LineJoin.MITER_JOIN),
        length(properties.get("stroke-miterlimit"), default=4.0),
        [dash * scale for dash in dashes] or None,
        length(properties.get("stroke-dashoffset"), view.diagonal) * scale,
    )
    path.convertConicsToQuads(0.25)

    outlines: list[list[Cubic]] = []
    here = 0j
    for verb, pairs in path:
        given = [complex(*pair) for pair in pairs]
        if verb == pathops.PathVerb.MOVE:
            outlines.append([])
        elif verb == pathops.PathVerb.LINE:
            outlines[-1].append(straight(here, *given))
        elif verb == pathops.PathVerb.QUAD:
            outlines[-1].append(quadratic(here, *given))
        elif verb == pathops.PathVerb.CUBIC:
            outlines[-1].append((here, given[0], given[1], given[2]))
        here = given[-1] if given else here
    return [Subpath(np.array(outline) / scale + origin, False) for outline in outlines if outline]


def _dashes(properties: Properties, view: Box, line_length: float) -> list[float]:
    """Return the lengths of the dashes and gaps in turn, or none for a solid line."""
    words = properties.get("stroke-dasharray", "none").replace(",", " ").split()
    dashes = [length(word, view.diagonal) for word in words if word != "none"]
    if not any(dashes) or min(dashes) < 0:
        return []
    if line_length / sum(dashes) * len(dashes) / 2 > MAX_DASHES:
        raise UnreadableError(f"has a line of over {MAX_DASHES:,} dashes. Make them longer.")
    return dashes * 2 if len(dashes) % 2 else dashes
