"""The rules for letters that are read by touch, from ADA 703.2."""

import math
from collections.abc import Iterator

from glyphcast.font.font import Font
from glyphcast.printing.finding import Finding
from glyphcast.shape.shape import Shape
from glyphcast.text.layout import Layout

_LOWEST, _TALLEST = 16, 51  # a capital's height, in millimetres
_LEAST_RELIEF = 0.8
_BOLDEST = 0.15  # the stroke of an I, over its height
_O_WIDTHS = 0.55, 1.10  # the width of an O, over the height of an I
_LEAST_GAP = 3.2
_LINE_PITCHES = 1.35, 1.70  # from baseline to baseline, over a capital's height
_SERIFED = 1.3  # An I or an H whose foot is this much wider than its stem has serifs.
_SLACK = 0.01


def tactile_findings(
    layout: Layout | None, letters: Shape, height: float, raised: bool
) -> list[Finding]:
    """Return a finding of the kind "tactile" for each rule for tactile letters that is broken.

    `layout` is the text at its size on the piece, in millimetres, and `letters` is its outline.
    They stand `height` above the surface if they are `raised`. With no text, no rule applies.

    >>> text = gc.layout("Exit", size=12)
    >>> for finding in gc.tactile_findings(text, gc.outline(text), 0.6, raised=True):
    ...     print(finding.message)
    """
    if layout is None or not letters:
        return []
    broken = [
        *_relief_rules(height, raised),
        *_text_rules(layout, letters),
        *_font_rules(layout.font),
    ]
    return [
        Finding("tactile", 0, f"tactile letters must {rule}.", otherwise=advice)
        for rule, advice in broken
    ]


def _relief_rules(height: float, raised: bool) -> Iterator[tuple[str, str]]:
    if not raised:
        yield "be raised, and these are not", "Use the raised style."
    elif height < _LEAST_RELIEF - _SLACK:
        rule = f"be raised {_LEAST_RELIEF} mm or more, and these rise {height:g}"
        yield rule, f"Give a height of {_LEAST_RELIEF}."


def _text_rules(layout: Layout, letters: Shape) -> Iterator[tuple[str, str]]:
    if any(char.islower() for char in layout.text):
        yield "be capitals, and some of these are not", "Type the text in capitals."

    capital = layout.font.metrics.cap_height * layout.size
    if not _LOWEST - _SLACK <= capital <= _TALLEST + _SLACK:
        rule = f"be {_LOWEST} to {_TALLEST} mm high, and these are {capital:.3g}"
        nearest = _LOWEST if capital < _LOWEST else _TALLEST
        yield rule, f"Give --cap-height {nearest}, and room for that."

    gap = _narrowest_gap(layout, letters)
    if gap < _LEAST_GAP - _SLACK:
        rule = f"be {_LEAST_GAP} mm apart or more, and some are {gap:.1f}"
        yield rule, "Give more --letter-spacing."

    if len(layout.baselines) > 1 and not layout.vertical:
        pitch = abs(layout.baselines[0] - layout.baselines[1]) / capital
        least, most = _LINE_PITCHES
        if not least - _SLACK <= pitch <= most + _SLACK:
            rule = f"have lines {least:.0%} to {most:.0%} of their height apart, not {pitch:.0%}"
            yield rule, f"Give {'more' if pitch < least else 'less'} --line-spacing."


def _narrowest_gap(layout: Layout, letters: Shape) -> float:
    """Return the least distance between two letters. Dots and accents do not count."""
    import shapely

    least_height = 0.6 * layout.font.metrics.cap_height * layout.size
    pieces = shapely.get_parts(shapely.geometry.shape(letters))
    _, bottoms, _, tops = shapely.bounds(pieces).T
    bodies = pieces[tops - bottoms > least_height]
    if len(bodies) < sum(char.isupper() and char.isascii() for char in layout.text):
        return 0.0  # Some letters have run together.
    _, gaps = shapely.STRtree(bodies).query_nearest(bodies, exclusive=True, return_distance=True)
    return float(gaps.min(initial=math.inf))


def _font_rules(font: Font) -> Iterator[tuple[str, str]]:
    from glyphcast.extrusion.extrude import outline

    plain_font = "Use a plain font, such as Open Sans."
    if font.italic:
        yield "be upright, and these are italic", plain_font
    if font.unmapped(set("HOnu")):
        return
    if outline("unnu", font=font).bodies == 1:
        yield "be plain, and these are a script", plain_font
        return
    # The stem of an H stands for the I, which has bars in some fonts that have no serifs.
    letter_h, letter_o = (outline(char, font=font, size=100) for char in "HO")
    (_, bottom), (_, top) = letter_h.bounds
    height = top - bottom
    stem = _stem_width(letter_h, bottom + 0.25 * height)
    if font.serif or _stem_width(letter_h, bottom + 0.01 * height) > _SERIFED * stem:
        yield "be sans serif, and these are not", plain_font
    if stem > _BOLDEST * height:
        rule = f"have strokes of at most {_BOLDEST:.0%} of their height, not {stem / height:.0%}"
        yield rule, "Use a lighter weight."
    o_width = (letter_o.bounds[1, 0] - letter_o.bounds[0, 0]) / height
    least, most = _O_WIDTHS
    if not least <= o_width <= most:
        rule = f"have an O that is {least:.0%} to {most:.0%} as wide as high, not {o_width:.0%}"
        yield rule, plain_font


def _stem_width(letter: Shape, y: float) -> float:
    """Return the mean width of the strokes that a level line crosses, in a letter of size 100."""
    thickness = 0.1
    crossed = letter & Shape.rectangle(1000, thickness).moved(0, y)
    return crossed.area / thickness / max(crossed.bodies, 1)
