"""The glyphs of a font's SVG table, as areas of one colour each."""

import re
import zlib
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np
import uharfbuzz as hb
from manifold3d import CrossSection

from glyphcast.core.arrays import Floats, Points, as_pairs, ranges
from glyphcast.core.color import Color
from glyphcast.core.errors import FontError
from glyphcast.font.compositing import Picture, composited
from glyphcast.font.font import Font
from glyphcast.geometry.color_trace import traced_colors
from glyphcast.geometry.region import union
from glyphcast.geometry.rings import GRID
from glyphcast.io import svg_in
from glyphcast.io.svg_in.artwork import Artwork, Figure, Fill, Group

_MAX_BYTES = 64 * 2**20  # of one document, which may hold every glyph
_SAG = 0.0005 * GRID  # how far an edge may lie from its curve
_TRACED_PIXELS, _TRACED_COLORS = 512, 8  # for a glyph with effects that curves cannot hold
_LINK = re.compile(r"#([^\s)'\"]+)")
_LUMINANCE = (0.2125, 0.7154, 0.0721)
_Mode = hb.PaintCompositeMode


class _Document(NamedTuple):
    """One of the table's documents, parsed."""

    root: Any
    by_id: dict[str, Any]
    styles: list[Any]
    nbytes: int


def drawn_svg(font: Font, glyph_id: int, foreground: Color) -> Picture:
    """Return the colours of an SVG glyph, in grid units."""
    label = f"glyph {glyph_id} of {font.name}"
    data = font.shaper.face.get_glyph_color_svg(glyph_id).data
    (document,) = font.cache.fetch("svg", [data], lambda _: [_parsed(data, label)])
    if f"glyph{glyph_id}" not in document.by_id:
        raise FontError(f"{label} is damaged. Use another font.")
    alone = _alone(document, f"glyph{glyph_id}", font.units_per_em, foreground)
    per_unit = GRID / font.units_per_em
    with svg_in.opened(alone, label, FontError) as artwork:
        if artwork.needs_pixels:
            return _traced(artwork, per_unit)
        return _picture_of(artwork.group, per_unit)


def _parsed(data: bytes, label: str) -> _Document:
    from lxml import etree

    try:
        if data.startswith(b"\x1f\x8b"):
            data = zlib.decompressobj(wbits=31).decompress(data, _MAX_BYTES)
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
    except (zlib.error, etree.XMLSyntaxError):
        raise FontError(f"{label} is damaged. Use another font.") from None
    by_id = {element.get("id"): element for element in root.iter("*")}
    return _Document(root, by_id, list(root.iter("{*}style")), 4 * len(data))


def _alone(document: _Document, name: str, em: int, foreground: Color) -> bytes:
    """Return an SVG of one glyph and what it links to, in font units, with no page to clip it."""
    from lxml import etree

    namespace = document.root.tag.removesuffix("svg")
    outer = etree.Element(f"{namespace}svg", color=foreground.hex)
    em_square = etree.SubElement(outer, f"{namespace}svg", dict(document.root.attrib))
    em_square.attrib.update({"width": str(em), "height": str(em), "overflow": "visible"})
    glyph = document.by_id[name]
    if glyph is document.root:
        em_square.extend(map(deepcopy, glyph))
        return bytes(etree.tostring(outer))

    needed = [glyph, *document.styles]
    for element in needed:  # It grows as links are found.
        for link in _LINK.findall(etree.tostring(element, encoding="unicode")):
            if link in document.by_id and document.by_id[link] not in needed:
                needed.append(document.by_id[link])
    etree.SubElement(em_square, f"{namespace}defs").extend(map(deepcopy, needed))
    etree.SubElement(em_square, f"{namespace}use", href=f"#{name}")
    return bytes(etree.tostring(outer))


def _traced(artwork: Artwork, per_unit: float) -> Picture:
    pixels, (left, top, pixel) = svg_in.rendered(artwork, _TRACED_PIXELS)
    placing = np.array([[pixel, 0, left], [0, pixel, top - pixel * len(pixels)]]) * per_unit
    areas = traced_colors(pixels, _TRACED_COLORS, keep_shading=False)
    return {color: area.transform(placing) for color, area in areas.items()}


def _picture_of(thing: Figure | Group, per_unit: float) -> Picture:
    picture: Picture = {}
    if isinstance(thing, Figure):
        fills = (thing.stroke, thing.fill) if thing.stroke_first else (thing.fill, thing.stroke)
        for fill in filter(None, fills):
            picture = composited({fill.color: _area_of(fill, per_unit)}, picture, _Mode.SRC_OVER)
        return picture

    for member in thing.members:
        picture = composited(_picture_of(member, per_unit), picture, _Mode.SRC_OVER)
    if thing.clip:
        window = union(list(_picture_of(thing.clip, per_unit).values()))
        picture = composited({Color(1, 1, 1): window}, picture, _Mode.DEST_IN)
    if thing.mask:
        mask: Picture = {}
        for color, area in _picture_of(thing.mask, per_unit).items():
            brightness = 1 if thing.masks_by_alpha else float(np.dot(color[:3], _LUMINANCE))
            mask[color._replace(alpha=color.alpha * brightness)] = area
        picture = composited(mask, picture, _Mode.DEST_IN)
    return {
        color._replace(alpha=color.alpha * thing.opacity): area for color, area in picture.items()
    }


def _area_of(fill: Fill, per_unit: float) -> CrossSection:
    polygons = [_flattened(cubics * per_unit) for cubics, _ in fill.outlines]
    return CrossSection.even_odd(polygons) if fill.even_odd else CrossSection.non_zero(polygons)


def _flattened(cubics: Points) -> Floats:
    """Return points along a chain of cubics, each in as many steps as Wang's formula asks."""
    bends = np.abs(np.diff(cubics, 2)).max(1)
    counts = np.ceil(np.sqrt(0.75 * bends / _SAG)).clip(1, 256).astype(np.intp)
    t = ranges(0, counts) / counts.repeat(counts)
    weights = np.column_stack(((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3))
    return as_pairs(np.append((cubics.repeat(counts, 0) * weights).sum(1), cubics[-1, 3]))
