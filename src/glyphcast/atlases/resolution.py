"""Choosing an atlas's pixels to the em."""

from glyphcast.atlases.entries import Entries, cell_sizes
from glyphcast.atlases.hairlines import RESOLUTIONS, resolution_for
from glyphcast.atlases.options import AtlasOptions
from glyphcast.extrusion.place import Silhouette
from glyphcast.font.font import Font

_PAGE_FILL = 0.85  # of a page's area, which the packer can be trusted to use


def resolution(entries: Entries, options: AtlasOptions) -> tuple[int, int]:
    """Return the pixels to the em to draw with, and those that the thin strokes need.

    A given number is kept, and so is a bitmap's, which is shown at its own size. Otherwise it rises
    as far as one page has room, since many engines take only one.
    """
    chosen = entries.em_pixels
    if options.em_pixels or options.is_bitmap:
        return chosen, chosen
    shapes_by_font: dict[Font, list[Silhouette]] = {}
    for picture, style in entries.pictures.items():
        if not picture.shape.layers:  # A colour glyph's silhouette has no strokes to keep.
            shapes_by_font.setdefault(style.font, []).append(picture.shape)
    needed = max(map(resolution_for, shapes_by_font.values()), default=chosen)

    side = options.page_pixels
    for pixels in RESOLUTIONS:
        if chosen < pixels <= needed:
            sizes = cell_sizes(entries.pictures, options, pixels)
            if sizes.max() <= side and sizes.prod(1).sum() <= _PAGE_FILL * side**2:
                chosen = pixels
    return chosen, needed
