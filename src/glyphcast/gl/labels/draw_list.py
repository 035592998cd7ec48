"""Items and their copies: all that one draw call shows."""

from collections.abc import Hashable, Sequence
from itertools import groupby

import numpy as np

from glyphcast.atlases.rasterize import drawn
from glyphcast.core.arrays import Ints, Singles, as_pairs, distinct, ranges, starts_of
from glyphcast.core.color import WHITE, Color
from glyphcast.extrusion.place import Placed, Silhouette, place
from glyphcast.geometry.rings import GRID
from glyphcast.gl.labels.copies import (
    ALPHA,
    COPY_FLOATS,
    ITEM,
    LABEL,
    LABELS_COLOR,
    LETTER,
    PART,
    RGB,
    Copies,
    X,
    Y,
    blank_copies,
    packed_color,
)
from glyphcast.gl.labels.glyph_cache import GlyphCache, Item, ItemKind
from glyphcast.gl.labels.items import line_item, sprite_item
from glyphcast.gl.labels.label_texture import LabelTexture
from glyphcast.gl.labels.modes import FOREGROUND, ItemContext, Mode
from glyphcast.gl.labels.panels import Panels, highlight_copies
from glyphcast.gl.labels.textures import Texture
from glyphcast.text.bulk import Blocks
from glyphcast.text.layout import Layout

_TEXTURE_SIDE = 4000  # pixels, at most, of a label that is one picture
_GUIDE_COLORS = Color(1, 0.2, 0.2), Color(0.1, 0.8, 0.2), Color(0.2, 0.5, 1)
_COPY_BYTES = 4 * COPY_FLOATS
_MAX_12_BITS = 4095
_PLAIN_FEATURES = frozenset({"TRANSFORMS"})  # for records that say no more, such as a stage's


class DrawList:
    """The items of one mode, and the copies that say where each label draws them.

    The copies that draw one shape at the pen are its template. Templates are kept as bytes, which
    join much faster than arrays do. A label's copies are its panel, the backgrounds of its spans,
    its effects and then its glyphs.
    """

    def __init__(self, mode: Mode, limit: int, labels: LabelTexture | None = None) -> None:
        self.mode = mode
        self.labels = labels
        self.cache = GlyphCache(limit)
        self.cache.atlas.has_unfiltered_level = bool(mode.pixel_steps)
        self.copies = Copies()
        self._templates: dict[Hashable, dict[Silhouette, bytes]] = {}  # by the mode's variant
        self._has_effects = False
        self._has_own_alphas = False
        self._panels = Panels(labels, self.cache) if labels else None

    @property
    def translucent(self) -> bool:
        """Whether any copy or panel has ever had an alpha of its own."""
        return self._has_own_alphas or bool(self._panels and self._panels.translucent)

    @property
    def features(self) -> frozenset[str]:
        """The #defines for all that its shaders must do. Software runs every branch they have."""
        kinds = (self.cache.kinds | {self.mode.kind}) - {ItemKind.NOTHING}
        names = {f"HAS_{kind.name}" for kind in kinds}
        if self._has_effects:
            names.add("HAS_EFFECTS")
        return (self.labels.features if self.labels else _PLAIN_FEATURES) | names

    @property
    def planes(self) -> dict[str, Texture]:
        """The textures that the shaders read, by the names of their uniforms."""
        return {
            "u_order": self.copies.order,
            "u_copies": self.copies.blocks,
            "u_items": self.cache.records,
            "u_data": self.cache.data,
            "u_atlas": self.cache.atlas,
        }

    def settle(self, label_order: Ints) -> None:
        """Get ready to draw: sort the copies, and give new items their places."""
        if self._panels:
            self._panels.settle(self.copies)
        self.copies.sort(label_order)
        # Templates name items, so they are dropped if any are evicted, even on the way to an error.
        templates, self._templates = self._templates, {}
        has_evicted = self.cache.settle(self.copies.items_in_use)
        if not has_evicted:
            self._templates = templates

    def clear(self, labels: Ints) -> None:
        """Take away these labels' copies."""
        self.copies.put(labels, np.zeros_like(labels), blank_copies(0))
        if self._panels:
            self._panels.forget(labels)

    def _put_texts(self, labels: Ints, counts: Ints, rows: Singles) -> None:
        """Replace these labels' copies, and put a panel under those that have a background."""
        if self._panels:
            counts, rows = self._panels.put_under(labels, counts, rows)
        self.copies.put(labels, counts, rows)

    def _highlights(self, labels: Ints, blocks: Blocks) -> tuple[Singles, Ints]:
        """Return the copies for the backgrounds of spans, and each one's place in `labels`."""
        rows, owners = highlight_copies(labels, blocks, self.cache)
        self._has_own_alphas |= bool((rows[:, ALPHA] < 1).any())
        return rows, owners

    def rows_of(self, number: int, color: Color) -> Singles:
        """Return the copies that draw an item once, at the pen: one for a quad, or one a chunk."""
        item = self.cache.items[number]
        if self.mode.chunk:
            count = -(-int(item.size) // self.mode.chunk)
        else:
            count = 0 if item.kind == ItemKind.NOTHING else 1
        rows = blank_copies(count)
        rows[:, ITEM] = number
        rows[:, PART] = np.arange(count)
        rows[:, RGB], rows[:, ALPHA] = packed_color(color)
        self._has_own_alphas |= color.alpha < 1
        return rows

    def put_items(self, label: int, items: Sequence[Item], colors: Sequence[Color]) -> None:
        """Make a label draw these items, which no other label shares."""
        rows = self._own_copies(label, items, colors)
        self.copies.put(np.array([label]), np.array([len(rows)]), rows)

    def _own_copies(self, label: int, items: Sequence[Item], colors: Sequence[Color]) -> Singles:
        """Add items that only this label draws, and return its copies of them."""
        unique_keys = [object() for _ in items]
        numbers = self.cache.fetch(unique_keys, lambda _: items)
        rows = np.concatenate([self.rows_of(*pair) for pair in zip(numbers, colors)])
        rows[:, LABEL] = label
        return rows

    def put_glyphs(
        self, labels: Ints, blocks: Blocks, context: ItemContext, em_pixels: Ints
    ) -> None:
        """Make each label draw its block of text. `em_pixels` has each one's size on the screen."""
        layers = [self._highlights(labels, blocks)]
        glyphs, glyph_owners = self._glyph_copies(labels, blocks, context, em_pixels)
        for effect in context.label_style.effects.layers(context.size):
            layers.append((_as_effect(glyphs, *effect), glyph_owners))
            self._has_effects = True
        layers.append((glyphs, glyph_owners))

        rows = np.concatenate([rows for rows, _ in layers])
        owners = np.concatenate([owners for _, owners in layers])
        is_out_of_order = (owners[1:] < owners[:-1]).any()
        if is_out_of_order:
            rows = rows.take(owners.argsort(kind="stable"), 0)
        self._put_texts(labels, np.bincount(owners, minlength=len(labels)), rows)

    def _glyph_copies(
        self, labels: Ints, blocks: Blocks, context: ItemContext, em_pixels: Ints
    ) -> tuple[Singles, Ints]:
        """Return the copies that draw the glyphs and rules, and each one's place in `labels`."""
        layout = blocks.layout
        placed = place(layout, self.mode.quality(context.label_style), self.mode.foreground)
        if not len(placed.which):
            return blank_copies(0), np.zeros(0, np.intp)
        owners = blocks.owners(placed.clusters)  # each glyph's place in `labels`
        rows, copy_counts = self._copies_at_pen(placed, layout, context, em_pixels, owners)

        # X, Y, LABEL and LETTER are moved as one element of 16 bytes, which is much faster.
        heads = np.empty((len(owners), 4), np.float32)
        heads[:, :LABEL] = as_pairs(placed.origins * (1 / GRID) - blocks.origins.take(owners))
        heads[:, LABEL] = labels.take(owners)
        heads[:, LETTER] = placed.clusters - blocks.starts.take(owners)
        rows.view("V16")[:, 0] = heads.view("V16")[:, 0].repeat(copy_counts)
        return rows, owners.repeat(copy_counts)

    def _copies_at_pen(
        self, placed: Placed, layout: Layout, context: ItemContext, em_pixels: Ints, owners: Ints
    ) -> tuple[Singles, Ints]:
        """Return each glyph's template in its colour, one after another, and the length of each."""
        # Glyphs of one style and size are a group. Those of one shape in it share a template.
        label_of_size, size_ids = distinct(em_pixels)
        size_count = len(label_of_size)
        groups = placed.styles * size_count + size_ids[owners]
        examples, template_ids = distinct(groups * len(placed.shapes) + placed.which)

        templates: list[bytes] = []
        groups_and_shapes = zip(groups[examples].tolist(), placed.which[examples].tolist())
        for group, members in groupby(groups_and_shapes, lambda pair: pair[0]):
            style_id, size_id = divmod(group, size_count)
            pixels = int(em_pixels[label_of_size[size_id]])
            group_context = context._replace(style=layout.styles[style_id], em_pixels=pixels)
            shapes = [placed.shapes[shape_id] for _, shape_id in members]
            templates += self._templates_of(shapes, group_context)
        table = np.frombuffer(b"".join(templates), np.float32).reshape(-1, COPY_FLOATS).copy()
        lengths = np.array(list(map(len, templates))) // _COPY_BYTES

        if any(style.color for style in layout.styles):
            packed = [packed_color(style.color or FOREGROUND) for style in layout.styles]
            span_colors = np.array(packed)
            row_styles = placed.styles[examples].repeat(lengths)
            has_no_color = table[:, RGB] == LABELS_COLOR
            table[has_no_color, RGB:] = span_colors[row_styles[has_no_color]]
            self._has_own_alphas |= span_colors[:, 1].min() < 1

        counts = lengths[template_ids]
        return table.take(ranges(starts_of(lengths)[template_ids], counts), 0), counts

    def _templates_of(self, shapes: list[Silhouette], context: ItemContext) -> list[bytes]:
        """Return each shape's template. The items of any new shapes are made together."""
        variant = self.mode.variant(context)
        known = self._templates.setdefault(variant, {})
        new_parts = {shape: self.mode.parts(shape) for shape in shapes if shape not in known}

        def make_items(keys: list[tuple[Silhouette, Hashable]]) -> list[Item]:
            return self.mode.items([part for part, _ in keys], context)

        if new_parts:
            keys = [(part, variant) for parts in new_parts.values() for _, part in parts]
            numbers = iter(self.cache.fetch(keys, make_items))
            for shape, parts in new_parts.items():
                rows = [self.rows_of(next(numbers), color) for color, _ in parts]
                known[shape] = np.concatenate(rows).tobytes()
        return [known[shape] for shape in shapes]

    def put_picture(self, label: int, layout: Layout, em_pixels: float, color: Color) -> bool:
        """Make a label draw its text on one quad. Return whether its colour is in the pixels."""
        is_colored = any(
            style.color or style.font.has_color or not style.font.has_outlines
            for style in layout.styles
        )
        ems_across = max(layout.width, layout.height) / layout.size + 2
        em_pixels = min(em_pixels, 0.9 * _TEXTURE_SIDE / ems_across)
        sprite = drawn(layout, em_pixels, color if is_colored else WHITE, 2 * _TEXTURE_SIDE)
        kind = ItemKind.PICTURE if is_colored else ItemKind.MASK
        labels = np.array([label])
        highlights, _ = self._highlights(labels, Blocks.of(layout))
        picture = self._own_copies(label, [sprite_item(kind, sprite, em_pixels)], [FOREGROUND])
        rows = np.concatenate((highlights, picture))
        self._put_texts(labels, np.array([len(rows)]), rows)
        return is_colored

    def put_guides(self, label: int, layout: Layout) -> None:
        """Make a label draw its baselines, each glyph's pen and advance, and its carets."""
        # Points are complex numbers, in ems. Each line is a row of its two ends.
        flow = layout.flow
        turn = -1j if layout.vertical else 1
        origin = layout.frame.origin / layout.size

        line_starts = flow.lefts + 1j * flow.baselines
        baselines = np.column_stack((line_starts, line_starts + flow.widths))
        pens = flow.pens + 1j * (flow.baselines[flow.glyph_lines] - 0.1)
        advances = np.column_stack((pens, pens + flow.glyphs.advances))
        ticks = np.column_stack((pens, pens - 0.1j))
        caret_feet = layout.carets @ (1, 1j) / layout.size
        guides = (
            baselines * turn + origin,
            np.concatenate((advances, ticks)) * turn + origin,
            np.column_stack((caret_feet, caret_feet + 0.8j * turn)),
        )
        items = [line_item(as_pairs(lines).reshape(-1, 4)) for lines in guides]
        self.put_items(label, items, _GUIDE_COLORS)


def _as_effect(rows: Singles, offset: complex, grown: float, blur: float, color: Color) -> Singles:
    """Return the same copies as an effect. PART holds its growth and blur, in 12 bits each."""
    rows = rows.copy()
    rows[:, X] += offset.real
    rows[:, Y] += offset.imag
    grown_bits = round(grown * _MAX_12_BITS)
    blur_bits = max(round(blur * _MAX_12_BITS), 1)  # A PART of 0 would be the glyph itself.
    rows[:, PART] = grown_bits << 12 | blur_bits
    rows[:, RGB], rows[:, ALPHA] = packed_color(color)
    return rows
