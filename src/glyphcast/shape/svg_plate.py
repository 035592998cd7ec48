"""An SVG as a plate: white is no material, and a closed line that is only stroked is a cut."""

import numpy as np
from manifold3d import CrossSection

from glyphcast.core.color import WHITE, Color
from glyphcast.geometry.region import grown, union
from glyphcast.io.svg_in.artwork import Figure, Fill, Group
from glyphcast.io.svg_in.document import UnreadableError
from glyphcast.io.svg_in.path_data import Subpath
from glyphcast.shape.svg import Painter
from glyphcast.shape.svg_coats import showing

_WHITE = 0.96  # Each channel of a colour that counts as white is at least this.


def plate(painter: Painter) -> CrossSection:
    """Return the plate that a drawing stands for."""
    drawing, gap = painter.artwork.group, 5 * painter.tolerance
    lines = [line for figure in drawing.figures() if _is_outline(figure) for line in figure.lines]
    coats = showing(painter.solid(_without_cuts(drawing, gap)))
    has_fills = any(each.fill and not _is_white(each.fill.color) for each in drawing.figures())
    body = CrossSection()
    if has_fills or painter.artwork.needs_pixels:
        body = union([area for color, area in coats if not _is_white(color)])

    enclosed = [painter.area(Fill([loop], WHITE)) for loop in _loops(lines, gap)]
    # A line that is drawn twice is still one cut.
    cuts = {tuple(np.round([*cut.bounds(), cut.area()], 4)): cut for cut in enclosed}
    for cut in sorted(cuts.values(), key=CrossSection.area, reverse=True):
        is_inside = (grown(cut, gap) - body).is_empty()
        body = body - cut if is_inside else body + cut
    if not body.is_empty():
        return body
    if lines:
        raise UnreadableError("has only lines that do not close. Join their ends, or fill them.")
    return union([area for _, area in coats])  # It is all white, like an icon for a dark page.


def _is_white(color: Color) -> bool:
    return min(color[:3]) >= _WHITE


def _is_outline(figure: Figure) -> bool:
    """Return whether a figure is stroked, with no fill or a white one."""
    if figure.stroke is None:
        return False
    if figure.fill is None:
        return True
    return _is_white(figure.fill.color) and not _is_white(figure.stroke.color)


def _without_cuts(group: Group, gap: float) -> Group:
    members: list[Figure | Group] = []
    for member in group.members:
        if isinstance(member, Group):
            members.append(_without_cuts(member, gap))
        elif not (_is_outline(member) and _loops(member.lines, gap)):
            members.append(member)
    return group._replace(members=members)


def _loops(lines: list[Subpath], gap: float) -> list[Subpath]:
    """Return the closed lines, and those that open ones make end to end, as CAD programs draw."""
    loops = [line for line in lines if abs(line.cubics[0, 0] - line.cubics[-1, 3]) <= gap]
    pieces = [cubics for cubics, _ in lines if abs(cubics[0, 0] - cubics[-1, 3]) > gap]
    ends = np.array([(cubics[0, 0], cubics[-1, 3]) for cubics in pieces])
    for first, cubics in enumerate(pieces):
        if np.isinf(ends[first, 0]):
            continue
        chain, ends[first] = [cubics], np.inf  # A piece that is used has no ends.
        while abs(chain[-1][-1, 3] - cubics[0, 0]) > gap:
            distances = np.abs(ends - chain[-1][-1, 3])
            nth, is_backward = divmod(int(distances.argmin()), 2)
            if distances.min() > gap:
                break
            chain.append(pieces[nth][::-1, ::-1] if is_backward else pieces[nth])
            ends[nth] = np.inf
        else:
            loops.append(Subpath(np.concatenate(chain), False))
    return loops
