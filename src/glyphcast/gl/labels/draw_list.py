"""Items and their copies: all that one draw call shows."""

from collections.abc import Hashable, Sequence
from itertools import groupby

import numpy as np

from glyphcast.atlases.rasterize import drawn
from glyphcast.core.arrays import Ints, Singles, as_pairs, distinct, ranges, starts_of
from glyphcast.core.color import WHITE, Color
from glyphcast.extrusion.place import Placed, Silhouette, place
from glyphcast.geometry.rings import GRID
from glyphcast.gl.labels import records
from glyphcast.gl.labels.copies import (
    ALPHA,
    COPY_FLOATS,
    ITEM,
    LABEL,
    LABELS_COLOR,
    LETTER,
    NO_LETTER,
    PART,
    RGB,
    Copies,
    X,
    Y,
)
from glyphcast.gl.labels.glyph_cache import GlyphCache, Item, ItemKind
from glyphcast.gl.labels.items import line_item, sprite_item
from glyphcast.gl.labels.label_texture import LabelTexture
from glyphcast.gl.labels.modes import FOREGROUND, ItemContext, Mode
from glyphcast.gl.labels.textures import Texture
from glyphcast.text.bulk import Blocks
from glyphcast.text.layout import Layout

_TEXTURE_SIDE = 4000  # pixels, at most, of a label that is one picture
_GUIDE_COLORS = Color(1, 0.2, 0.2), Color(0.1, 0.8, 0.2), Color(0.2, 0.5, 1)
_COPY_BYTES = 4 * COPY_FLOATS
_MAX_12_BITS = 4095
_PLAIN_FEATURES = frozenset({"TRANSFORMS"})  # for records that say no more, such as a stage's


class _Panel:
    """What there is to know of a label's panel."""

    NEVER = 0  # The label has no text, or these are its guides.
    LACKING = 1
    PRESENT = 2  # It stays if the background goes, and the shader leaves it out.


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
        self.translucent = False
        """Whether any copy has ever had an alpha of its own."""
        self._templates: dict[Hashable, dict[Silhouette, bytes]] = {}  # by the mode's variant
        self._has_effects = False
        self._panels = np.zeros(0, np.uint8)  # for each label, one of `_Panel`
        self._background_writes = 0  # as last seen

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
        self._add_lacking_panels()
        self.copies.sort(label_order)
        # Templates name items, so they are dropped if any are evicted, even on the way to an error.
        templates, self._templates = self._templates, {}
        has_evicted = self.cache.settle(self.copies.items_in_use)
        if not has_evicted:
            self._templates = templates

    def clear(self, labels: Ints) -> None:
        """Take away these labels' copies."""
        self._put(labels, np.zeros_like(labels), _no_copies(), takes_panel=False)

    def _put(self, labels: Ints, counts: Ints, rows: Singles, takes_panel: bool = True) -> None:
        """Replace these labels' copies, and put a panel under those that have a background."""
        if self.labels:
            if len(self._panels) < len(self.labels.records):
                self._panels = np.pad(
                    self._panels, (0, len(self.labels.records) - len(self._panels))
                )
            alphas = self.labels.records[labels, records.BACKGROUND_ALPHA]
            has_panel = (alphas > 0) & takes_panel
            self._panels[labels] = _Panel.LACKING if takes_panel else _Panel.NEVER
            if has_panel.any():
                panels = self._new_panels(labels[has_panel], alphas)
                rows = np.insert(rows, starts_of(counts)[has_panel], panels, 0)
                counts = counts + has_panel
        self.copies.put(labels, counts, rows)

    def _add_lacking_panels(self) -> None:
        """Give a panel to each label that has got a background since it was laid out."""
        if not self.labels or self.labels.background_writes == self._background_writes:
            return
        self._background_writes = self.labels.background_writes
        alphas = self.labels.records[: len(self._panels), records.BACKGROUND_ALPHA]
        self.translucent |= _any_translucent(alphas[self._panels != _Panel.NEVER])
        labels = np.flatnonzero((self._panels == _Panel.LACKING) & (alphas > 0))
        if len(labels):
            self.copies.prepend(labels, self._new_panels(labels, alphas[labels]))

    def _new_panels(self, labels: Ints, alphas: Singles) -> Singles:
        """Return a copy for each label's panel. Its size and colour come from the record."""
        self._panels[labels] = _Panel.PRESENT
        self.translucent |= _any_translucent(alphas)
        rows = np.zeros((len(labels), COPY_FLOATS), np.float32)
        rows[:, LABEL] = labels
        rows[:, LETTER] = NO_LETTER
        rows[:, ITEM] = self._panel_items([(0.0, 0.0)])
        rows[:, RGB], rows[:, ALPHA] = LABELS_COLOR, 1
        return rows

    def _panel_items(self, sizes: list[tuple[float, float]]) -> list[int]:
        """Return the number of a plain background's item, for each width and height in ems."""

        def make_items(new_sizes: list[tuple[float, float]]) -> list[Item]:
            return [Item(ItemKind.PANEL, (0, 0, *size)) for size in new_sizes]

        return self.cache.fetch(sizes, make_items)

    def _highlights(self, labels: Ints, blocks: Blocks) -> tuple[Singles, Ints]:
        """Return the copies for the backgrounds of spans, and each one's place in `labels`."""
        boxes, colors, clusters = blocks.layout.highlights
        if not len(clusters):
            return _no_copies(), np.zeros(0, np.intp)
        owners = blocks.owners(clusters)
        lows, highs = boxes.transpose(1, 0, 2) / blocks.layout.size
        sizes = [(width, height) for width, height in (highs - lows).tolist()]
        rows = np.zeros((len(owners), COPY_FLOATS), np.float32)
        rows[:, :LABEL] = lows - as_pairs(blocks.origins[owners])
        rows[:, LABEL] = labels[owners]
        rows[:, LETTER] = clusters - blocks.starts[owners]
        rows[:, ITEM] = self._panel_items(sizes)
        rows[:, RGB:] = [_packed(Color(*color)) for color in colors.tolist()]
        self.translucent |= _any_translucent(rows[:, ALPHA])
        return rows, owners

    def rows_of(self, number: int, color: Color) -> Singles:
        """Return the copies that draw an item once, at the pen: one for a quad, or one a chunk."""
        item = self.cache.items[number]
        if self.mode.chunk:
            count = -(-int(item.size) // self.mode.chunk)
        else:
            count = 0 if item.kind == ItemKind.NOTHING else 1
        rows = np.zeros((count, COPY_FLOATS), np.float32)
        rows[:, ITEM] = number
        rows[:, PART] = np.arange(count)
        rows[:, RGB], rows[:, ALPHA] = _packed(color)
        self.translucent |= color.alpha < 1
        return rows

    def put_items(self, label: int, items: Sequence[Item], colors: Sequence[Color]) -> None:
        """Make a label draw these items, which no other label shares."""
        rows = self._own_copies(label, items, colors)
        self._put(np.array([label]), np.array([len(rows)]), rows, takes_panel=False)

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
        self._put(labels, np.bincount(owners, minlength=len(labels)), rows)

    def _glyph_copies(
        self, labels: Ints, blocks: Blocks, context: ItemContext, em_pixels: Ints
    ) -> tuple[Singles, Ints]:
        """Return the copies that draw the glyphs and rules, and each one's place in `labels`."""
        layout = blocks.layout
        placed = place(layout, self.mode.quality(context.label_style), self.mode.foreground)
        if not len(placed.which):
            return _no_copies(), np.zeros(0, np.intp)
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
            span_colors = np.array([_packed(style.color or FOREGROUND) for style in layout.styles])
            row_styles = placed.styles[examples].repeat(lengths)
            has_no_color = table[:, RGB] == LABELS_COLOR
            table[has_no_color, RGB:] = span_colors[row_styles[has_no_color]]
            self.translucent |= span_colors[:, 1].min() < 1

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
        self._put(labels, np.array([len(rows)]), rows)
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


def _no_copies() -> Singles:
    return np.zeros((0, COPY_FLOATS), np.float32)


def _any_translucent(alphas: Singles) -> bool:
    return bool(((alphas > 0) & (alphas < 1)).any())


def _packed(color: Color) -> tuple[float, float]:
    """Return a colour as the RGB and the ALPHA of a copy."""
    if color[:3] == FOREGROUND[:3]:
        return LABELS_COLOR, color.alpha
    return int.from_bytes(color.octets[:3], "little"), color.alpha


def _as_effect(rows: Singles, offset: complex, grown: float, blur: float, color: Color) -> Singles:
    """Return the same copies as an effect. PART holds its growth and blur, in 12 bits each."""
    rows = rows.copy()
    rows[:, X] += offset.real
    rows[:, Y] += offset.imag
    grown_bits = round(grown * _MAX_12_BITS)
    blur_bits = max(round(blur * _MAX_12_BITS), 1)  # A PART of 0 would be the glyph itself.
    rows[:, PART] = grown_bits << 12 | blur_bits
    rows[:, RGB], rows[:, ALPHA] = _packed(color)
    return rows
