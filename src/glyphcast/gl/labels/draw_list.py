"""Items and their copies: all that one draw call shows."""

from collections.abc import Hashable, Sequence
from itertools import groupby
from typing import Any

import numpy as np

from glyphcast.atlases.rasterize import drawn
from glyphcast.core.arrays import Ints, Singles, as_pairs, distinct, ranges, starts_of
from glyphcast.core.color import WHITE, Color
from glyphcast.extrusion.place import Silhouette, place
from glyphcast.geometry.rings import GRID
from glyphcast.gl.labels.copies import (
    ALPHA,
    ITEM,
    LABEL,
    LABELS_COLOR,
    LETTER,
    PART,
    RGB,
    Copies,
    X,
    Y,
)
from glyphcast.gl.labels.glyph_cache import GlyphCache, Item, ItemKind
from glyphcast.gl.labels.items import line_item, sprite_item
from glyphcast.gl.labels.modes import FOREGROUND, ItemContext, Mode
from glyphcast.gl.labels.textures import Texture
from glyphcast.text.bulk import Blocks
from glyphcast.text.layout import Layout

_TEXTURE_SIDE = 4000
_GUIDE_COLORS = Color(1, 0.2, 0.2), Color(0.1, 0.8, 0.2), Color(0.2, 0.5, 1)


class DrawList:
    def __init__(self, mode: Mode, limit: int) -> None:
        self.mode, self.cache, self.copies = mode, GlyphCache(limit), Copies()
        self.translucent = False  # has any copy ever had an alpha of its own?
        self._rows: dict[Hashable, dict[Silhouette, bytes]] = {}  # by variant

    @property
    def planes(self) -> dict[str, Texture]:
        store, copies = self.cache, self.copies
        return {
            "u_order": copies.order,
            "u_copies": copies.blocks,
            "u_items": store.records,
            "u_data": store.data,
            "u_atlas": store.atlas,
        }

    def settle(self, serials: Ints) -> None:
        """Get ready to draw."""
        self.copies.sort(serials)
        rows, self._rows = self._rows, {}
        if not self.cache.settle(self.copies.items_in_use):
            self._rows = rows

    def clear(self, labels: Ints) -> None:
        self.copies.put(labels, 0 * labels, np.zeros((0, 8), np.float32))

    def rows_of(self, number: int, color: Color) -> Singles:
        """The copies that draw an item once, at the pen."""
        item, chunk = self.cache.items[number], self.mode.chunk
        rows = np.zeros((-(-int(item.size) // chunk) if chunk else int(item.kind > 0), 8), "f")
        rows[:, ITEM], rows[:, PART] = number, np.arange(len(rows))
        rows[:, RGB], rows[:, ALPHA] = _packed(color)
        self.translucent |= color.alpha < 1
        return rows

    def put_items(self, label: int, items: Sequence[Item], colors: Sequence[Color]) -> None:
        """Items that are this label's alone."""
        numbers = self.cache.fetch([object() for _ in items], lambda _: items)
        rows = np.concatenate(list(map(self.rows_of, numbers, colors)))
        rows[:, LABEL] = label
        self.copies.put(np.array([label]), np.array([len(rows)]), rows)

    def put_glyphs(
        self, labels: Ints, blocks: Blocks, context: ItemContext, em_pixels: Ints
    ) -> None:
        """A text and a size on the screen for each label."""
        layout = blocks.layout
        placed = place(layout, self.mode.quality(context.label_style), self.mode.foreground)
        if not len(placed.which):
            return self.clear(labels)
        owners = blocks.owners(placed.clusters)
        sizes, size_ids = distinct(em_pixels)
        groups = placed.styles * len(sizes) + size_ids[owners]
        first, kind = distinct(groups * len(placed.shapes) + placed.which)
        found: list[bytes] = []
        pairs = zip(groups[first].tolist(), placed.which[first].tolist())
        for group, members in groupby(pairs, lambda pair: pair[0]):
            style, size = divmod(group, len(sizes))
            own = context._replace(
                style=layout.styles[style], em_pixels=int(em_pixels[sizes[size]])
            )
            found += self._templates([placed.shapes[shape] for _, shape in members], own)
        table = np.frombuffer(b"".join(found), np.float32).reshape(-1, 8).copy()
        counts = np.array(list(map(len, found))) // 32
        if any(style.color for style in layout.styles):
            paints = np.array([_packed(style.color or FOREGROUND) for style in layout.styles])
            plain = table[:, RGB] == LABELS_COLOR
            table[plain, RGB:] = paints[placed.styles[first].repeat(counts)[plain]]
            self.translucent |= paints[:, 1].min() < 1

        head = np.empty((len(kind), 4), np.float32)
        head[:, :2] = as_pairs(placed.origins / GRID - blocks.origins[owners])
        head[:, LABEL], head[:, LETTER] = labels[owners], placed.clusters - blocks.starts[owners]
        each = counts[kind]
        rows = table.take(ranges(starts_of(counts)[kind], each), 0)
        rows.view("V16")[:, 0] = head.view("V16")[:, 0].repeat(each)
        owners = owners.repeat(each)
        if effects := context.label_style.effects.layers(context.size):
            rows = np.concatenate([_under(rows, *effect) for effect in effects] + [rows])
            owners = np.tile(owners, len(effects) + 1)
        if (owners[1:] < owners[:-1]).any():
            rows = rows.take(owners.argsort(kind="stable"), 0)
        self.copies.put(labels, np.bincount(owners, minlength=len(labels)), rows)

    def _templates(self, shapes: list[Silhouette], context: ItemContext) -> list[bytes]:
        variant = self.mode.variant(context)
        known = self._rows.setdefault(variant, {})
        if new := {shape: self.mode.parts(shape) for shape in shapes if shape not in known}:
            keys = [(part, variant) for parts in new.values() for _, part in parts]
            numbers = iter(
                self.cache.fetch(keys, lambda ks: self.mode.items([k[0] for k in ks], context))
            )
            for shape, parts in new.items():
                rows = [self.rows_of(next(numbers), color) for color, _ in parts]
                known[shape] = np.concatenate(rows).tobytes()
        return [known[shape] for shape in shapes]

    def put_picture(self, label: int, layout: Layout, em_pixels: float, color: Color) -> bool:
        """The whole text on one quad. Is the label's colour part of its pixels?"""
        painted = any(s.color or s.font.has_color or not s.font.has_outlines for s in layout.styles)
        reach = max(layout.width, layout.height) / layout.size + 2
        em_pixels = min(em_pixels, 0.9 * _TEXTURE_SIDE / reach)
        sprite = drawn(layout, em_pixels, color if painted else WHITE, 2 * _TEXTURE_SIDE)
        item = sprite_item(ItemKind.PICTURE if painted else ItemKind.MASK, sprite, em_pixels)
        self.put_items(label, [item], [FOREGROUND])
        return painted

    def put_guides(self, label: int, layout: Layout) -> None:
        """Baselines; a tick at each glyph's pen, and a line along its advance; and carets."""
        flow, turn = layout.flow, -1j if layout.vertical else 1
        shift, carets = layout.frame.origin / layout.size, layout.carets @ (1, 1j) / layout.size
        starts = flow.lefts + 1j * flow.baselines
        pens = flow.pens + 1j * (flow.baselines[flow.glyph_lines] - 0.1)
        pairs: list[Any] = [
            np.column_stack((starts, starts + flow.widths)) * turn + shift,
            np.concatenate(
                [np.column_stack((pens, pens + by)) for by in (flow.glyphs.advances, -0.1j)]
            )
            * turn
            + shift,
            np.column_stack((carets, carets + 0.8j * turn)),
        ]
        items = [line_item(as_pairs(points).reshape(-1, 4)) for points in pairs]
        self.put_items(label, items, _GUIDE_COLORS)


def _packed(color: Color) -> tuple[float, float]:
    own = color[:3] != FOREGROUND[:3]
    return int.from_bytes(color.octets[:3], "little") if own else LABELS_COLOR, color.alpha


def _under(rows: Singles, offset: complex, grown: float, blur: float, color: Color) -> Singles:
    """The same copies as an effect. PART holds its two lengths, in 12 bits each."""
    rows = rows.copy()
    rows[:, X] += offset.real
    rows[:, Y] += offset.imag
    rows[:, PART] = round(grown * 4095) * 4096 + max(round(blur * 4095), 1)
    rows[:, RGB], rows[:, ALPHA] = _packed(color)
    return rows
