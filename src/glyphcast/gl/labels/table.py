"""Labels: their texts and records, laid out when they are next drawn."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from glyphcast.atlases.rasterize import SIZE
from glyphcast.core.arrays import Floats, Ints
from glyphcast.core.color import Color
from glyphcast.core.errors import GlyphcastError, LimitError, OptionError, TextError
from glyphcast.gl.labels import records as rows
from glyphcast.gl.labels.depth import far_to_near
from glyphcast.gl.labels.draw_list import DrawList
from glyphcast.gl.labels.modes import LINES_MODE, MODES, ItemContext, Mode
from glyphcast.gl.labels.options import LabelStyle, style_for
from glyphcast.gl.labels.screen import Screen
from glyphcast.gl.labels.textures import RecordTexture
from glyphcast.text.bulk import Blocks, company, set_many
from glyphcast.text.layout import Layout
from glyphcast.text.spans import Span

MAX_LABELS = 1_000_000
_TOGETHER = 20_000  # labels in one pass of the engine
_TEXTS = str, Span, list, tuple, Layout


class LabelTable:
    """Labels are known by their numbers. That of a removed one is used again."""

    def __init__(self, mode: Mode, limit: int) -> None:
        self.texture, self.draw_list = RecordTexture(rows.TEXELS), DrawList(mode, limit)
        self.guides: DrawList | None = None
        self.texts: list[Any] = []
        self.styles: list[Any] = []
        self.serials = np.zeros(0, np.intp)  # in the order of adding; 0 for a free number
        self.stale: set[int] = set()
        self._em_pixels = np.zeros(0, np.intp)  # in the mode's steps
        self._tied: set[int] = set()  # whose items depend on their size, depth or colour
        self._free: list[int] = []
        self._added = 0
        self._ranks: Ints | None = None  # from far to near, if labels are drawn in that order

    def __len__(self) -> int:
        return len(self.texts) - len(self._free)

    @property
    def translucent(self) -> bool:
        alphas = self.texture.records[:, rows.RGBA][self.serials.nonzero()[0], 3]
        return self.draw_list.translucent or bool((alphas < 1).any())

    def add(self, texts: Sequence[Any], options: dict[str, Any]) -> Ints:
        """Check the keywords, add a label for each text, and return their numbers."""
        count = len(texts)
        if len(self) + count > MAX_LABELS:
            raise LimitError(f"a batch holds at most {MAX_LABELS:,} labels. Use several.")
        given = {name: value for name, value in options.items() if value is not None}
        record = np.tile(rows.blank(), (count, 1))
        record[:, rows.SIZE] = [t.size if isinstance(t, Layout) else SIZE for t in texts]
        for name, values in self._columns(given, count).items():
            record[:, rows.COLUMNS[name]] = values
        record[:, [rows.EM, rows.BUILT]] = record[:, [rows.SIZE, rows.DEPTH]]
        label_style = self._checked_style(
            texts, {k: v for k, v in given.items() if k not in rows.COLUMNS}
        )
        if "size" in given and "cap_height" in given:
            raise OptionError(
                "size and cap_height both set the size. Give one of them.", option="cap_height"
            )

        if (lacking := count - len(self._free)) > 0:
            self._free[:0] = range(len(self.texts) + lacking - 1, len(self.texts) - 1, -1)
            self.texts += [""] * lacking
            self.styles += [None] * lacking
            self.texture.reserve(len(self.texts))
            if (spare := len(self.texture.records) - len(self.serials)) > 0:
                self.serials = np.pad(self.serials, (0, spare))
                self._em_pixels = np.pad(self._em_pixels, (0, spare))
        labels = np.array([self._free.pop() for _ in texts], np.intp)
        self.serials[labels] = self._added + 1 + np.arange(count)
        self._added += count
        self.texture.write(labels, record)
        for label, text in zip(labels.tolist(), texts):
            self.texts[label], self.styles[label] = text, label_style
            self.stale.add(label)
        return labels

    def remove(self, labels: Ints) -> None:
        self.serials[labels] = 0
        for label in labels.tolist():
            self.texts[label], self.styles[label] = "", None
            self._free.append(label)
            self.stale.add(label)

    def set_text(self, label: int, text: Any) -> None:
        if type(text) is not str:
            self._checked_style([text], self.styles[label].given)
            if isinstance(text, Layout):
                self.texture.write(label, text.size, rows.SIZE)
        elif text == self.texts[label]:
            return
        self.texts[label] = text
        self.stale.add(label)

    def set(self, labels: Ints, options: dict[str, Any]) -> None:
        """Change any properties and options. All are checked before any is changed."""
        columns, numbers = self._columns(options, len(labels)), labels.tolist()
        rest = {name: value for name, value in options.items() if name not in columns}
        if "size" in columns and any("cap_height" in self.styles[n].given for n in numbers):
            rest["cap_height"] = None
        if rest:
            styles = {
                label_style: self._checked_style(
                    [self.texts[n] for n in numbers if self.styles[n] is label_style],
                    label_style.given | rest,
                )
                for label_style in {self.styles[label] for label in numbers}
            }
            for label in numbers:
                self.styles[label] = styles[self.styles[label]]
            self.stale.update(numbers)
        for name, values in columns.items():
            self.texture.write(labels, values, rows.COLUMNS[name])
        if "bevel" in rest:
            self.texture.write(labels, self.texture.records[labels, rows.DEPTH], rows.BUILT)
        if "size" in columns:
            self.texture.write(labels, columns["size"], rows.EM)
        if "size" in columns or ("color" in columns and self.draw_list.mode.is_one_picture):
            self.stale.update(self._tied.intersection(numbers))

    def _columns(self, options: dict[str, Any], count: int) -> dict[str, Floats]:
        return {k: rows.column(k, v, count) for k, v in options.items() if k in rows.COLUMNS}

    def _checked_style(self, texts: Sequence[Any], options: dict[str, Any]) -> LabelStyle:
        label_style, mode = style_for(options), self.draw_list.mode
        for text in texts:
            if not isinstance(text, _TEXTS):
                raise TextError(f"text is a str, a Span or a Layout, not {type(text).__name__}.")
            if isinstance(text, Layout):
                label_style.text.lay_out(text)  # It refuses options that would change a Layout.
        if label_style.effects.given and not mode.takes_effects:
            effect = min(label_style.effects.given)
            able = " or ".join(f'"{name}"' for name, other in MODES.items() if other.takes_effects)
            message = f"{effect} needs mode={able}, and this is {mode.name}."
            raise OptionError(message, option=effect)
        return label_style

    def show_guides(self, shown: bool) -> None:
        if shown != bool(self.guides):
            self.guides = DrawList(LINES_MODE, self.draw_list.cache.limit) if shown else None
            self.stale.update(self.serials.nonzero()[0].tolist())

    def layout(self, label: int) -> Layout:
        """Return the label's layout at its present size."""
        text, size = self.texts[label], float(self.texture.records[label, rows.SIZE])
        if isinstance(text, Layout):
            return text if np.float32(text.size) == size else text.scaled(size / text.size)
        label_style: LabelStyle = self.styles[label]
        options = label_style.text_at(size)
        return options.lay_out(text, self.draw_list.mode.draws_bitmap_fonts)

    def update(self, screen: Screen, by_depth: bool = False) -> None:
        """Lay out what has changed. A text that cannot be set is left blank, and raises once."""
        errors: list[GlyphcastError] = []
        for _ in range(2):  # fitting a text changes its size on the screen
            if steps := self.draw_list.mode.pixel_steps:
                sizes = screen.em_pixels(self.texture.records[: len(self.texts)], steps)
                changed = (sizes != self._em_pixels[: len(sizes)]).nonzero()[0]
                self._em_pixels[changed] = sizes[changed]
                self.stale.update(changed.tolist())
            if not self.stale:
                break
            errors += self._lay_out_all(self._groups())
        self.draw_list.settle(self._order(screen, by_depth))
        if self.guides:
            self.guides.settle(self.serials)
        if errors:
            raise errors[0]

    def _order(self, screen: Screen, by_depth: bool) -> Ints:
        """Return a number for each label; the lowest is drawn first."""
        if not by_depth:
            if self._ranks is not None:
                self._ranks = None
                self.draw_list.copies.unsort()
            return self.serials
        ranks = far_to_near(self.texture.records, self.serials, screen)
        if self._ranks is None or not np.array_equal(ranks, self._ranks):
            self._ranks = ranks
            self.draw_list.copies.unsort()
        return ranks

    def _lay_out_all(self, groups: list[list[int]]) -> list[GlyphcastError]:
        """Lay out each group. One that fails is halved until the labels at fault are found."""
        errors = []
        while groups:
            labels = groups.pop()
            try:
                self._lay_out(labels)
            except GlyphcastError as error:
                if len(labels) > 1:
                    groups += labels[: len(labels) // 2], labels[len(labels) // 2 :]
                else:
                    self._blank(labels)
                    errors.append(error)
        return errors

    def _groups(self) -> list[list[int]]:
        """Take the stale labels, and return them in groups that can be laid out in one pass."""
        stale, self.stale = sorted(self.stale), set()
        groups: dict[Hashable, list[int]] = {}
        singly = bool(self.guides) or self.draw_list.mode.is_one_picture
        texts, styles, records = self.texts, self.styles, self.texture.records
        for label in stale:
            key = label_style = styles[label]
            if label_style:
                text = texts[label]
                if singly or label_style.is_set_alone or type(text) is not str:
                    key = label
                elif label_style.depends_on_size or not text.isascii():
                    lengths = label_style.depends_on_size and (
                        records[label, rows.SIZE],
                        records[label, rows.BUILT],
                    )
                    key = label_style, lengths, company(text)
            if key in groups:
                groups[key].append(label)
            else:
                groups[key] = [label]
        if removed := groups.pop(None, None):
            self._blank(removed)
        return [
            g[at : at + _TOGETHER] for g in groups.values() for at in range(0, len(g), _TOGETHER)
        ]

    def _blank(self, labels: list[int]) -> None:
        self._tied.difference_update(labels)
        for draw_list in filter(None, (self.draw_list, self.guides)):
            draw_list.clear(np.array(labels))

    def _lay_out(self, numbers: list[int]) -> None:
        """Lay out labels that share a style, and replace their glyphs in the draw list."""
        labels, first, draw_list = np.array(numbers), numbers[0], self.draw_list
        label_style, record = self.styles[first], self.texture.records[first].tolist()
        if len(numbers) == 1:
            blocks = Blocks.of(self.layout(first))
        else:
            texts = list(map(self.texts.__getitem__, numbers))
            options = label_style.text_at(record[rows.SIZE])
            blocks = set_many(texts, options, draw_list.mode.draws_bitmap_fonts)
        layout = blocks.layout
        tied = label_style.depends_on_size or not isinstance(self.texts[first], str | Layout)
        if draw_list.mode.is_one_picture:
            em_pixels = self._em_pixels[first] / draw_list.mode.pixel_steps
            red, green, blue, _ = record[rows.RGBA]
            tied |= draw_list.put_picture(first, layout, em_pixels, Color(red, green, blue))
        else:
            depth = None if record[rows.BUILT] < 0 else record[rows.BUILT]
            context = ItemContext(label_style, layout.size, depth, layout.styles[0], 0)
            draw_list.put_glyphs(labels, blocks, context, self._em_pixels[labels])
        if self.guides:
            self.guides.put_guides(first, layout)
        self.texture.write(labels, blocks.boxes, rows.BOX)
        if tied:
            self._tied.update(numbers)
        elif self._tied:
            self._tied.difference_update(numbers)
        self.texture.write(
            labels, layout.size if tied else self.texture.records[labels, rows.SIZE], rows.EM
        )
