"""Labels: their texts and records, laid out when they are next drawn."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from glyphcast.atlases.rasterize import SIZE
from glyphcast.core.arrays import Floats, Ints
from glyphcast.core.color import Color
from glyphcast.core.errors import GlyphcastError, LimitError, OptionError, TextError
from glyphcast.core.options import declared
from glyphcast.gl.labels import records as rows
from glyphcast.gl.labels.depth import far_to_near
from glyphcast.gl.labels.draw_list import DrawList
from glyphcast.gl.labels.modes import MODES, ItemContext, Mode
from glyphcast.gl.labels.options import EffectOptions, LabelStyle, look_of
from glyphcast.gl.labels.screen import Screen
from glyphcast.gl.labels.textures import RecordTexture
from glyphcast.text import engine
from glyphcast.text.bulk import Blocks, company, set_many
from glyphcast.text.layout import Layout
from glyphcast.text.spans import Span

MAX_LABELS = 1_000_000
_TOGETHER = 20_000  # labels in one pass of the engine
_TEXTS = str, Span, list, tuple, Layout


class LabelTable:
    """Labels are known by their numbers. That of a removed one is used again."""

    def __init__(self, mode: Mode, limit: int) -> None:
        self.table, self.layer = RecordTexture(rows.TEXELS), DrawList(mode, limit)
        self.guides: DrawList | None = None
        self.texts: list[Any] = []
        self.looks: list[Any] = []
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
        alphas = self.table.records[:, rows.RGBA][self.serials.nonzero()[0], 3]
        return self.layer.translucent or bool((alphas < 1).any())

    def add(self, texts: Sequence[Any], options: dict[str, Any]) -> Ints:
        count = len(texts)
        if len(self) + count > MAX_LABELS:
            raise LimitError(f"a batch holds at most {MAX_LABELS:,} labels. Use several.")
        given = {name: value for name, value in options.items() if value is not None}
        record = np.tile(rows.blank(), (count, 1))
        record[:, rows.SIZE] = [t.size if isinstance(t, Layout) else SIZE for t in texts]
        for name, values in self._columns(given, count).items():
            record[:, rows.COLUMNS[name]] = values
        record[:, [rows.EM, rows.BUILT]] = record[:, [rows.SIZE, rows.DEPTH]]
        look = self._look(texts, {k: v for k, v in given.items() if k not in rows.COLUMNS})
        if "size" in given and "cap_height" in given:
            raise OptionError("size and cap_height both set the size. Give one of them.")

        if (lacking := count - len(self._free)) > 0:
            self._free[:0] = range(len(self.texts) + lacking - 1, len(self.texts) - 1, -1)
            self.texts += [""] * lacking
            self.looks += [None] * lacking
            self.table.reserve(len(self.texts))
            if (spare := len(self.table.records) - len(self.serials)) > 0:
                self.serials = np.pad(self.serials, (0, spare))
                self._em_pixels = np.pad(self._em_pixels, (0, spare))
        labels = np.array([self._free.pop() for _ in texts], np.intp)
        self.serials[labels] = self._added + 1 + np.arange(count)
        self._added += count
        self.table.write(labels, record)
        for label, text in zip(labels.tolist(), texts):
            self.texts[label], self.looks[label] = text, look
            self.stale.add(label)
        return labels

    def remove(self, labels: Ints) -> None:
        self.serials[labels] = 0
        for label in labels.tolist():
            self.texts[label], self.looks[label] = "", None
            self._free.append(label)
            self.stale.add(label)

    def set_text(self, label: int, text: Any) -> None:
        if type(text) is not str:
            self._look([text], self.looks[label].given)
            if isinstance(text, Layout):
                self.table.write(label, text.size, rows.SIZE)
        elif text == self.texts[label]:
            return
        self.texts[label] = text
        self.stale.add(label)

    def set(self, labels: Ints, options: dict[str, Any]) -> None:
        """Any columns and options. All are checked before any is changed."""
        columns, numbers = self._columns(options, len(labels)), labels.tolist()
        rest = {name: value for name, value in options.items() if name not in columns}
        if "size" in columns and any("cap_height" in self.looks[n].given for n in numbers):
            rest["cap_height"] = None
        if rest:
            looks = {
                look: self._look(
                    [self.texts[n] for n in numbers if self.looks[n] is look], look.given | rest
                )
                for look in {self.looks[label] for label in numbers}
            }
            for label in numbers:
                self.looks[label] = looks[self.looks[label]]
            self.stale.update(numbers)
        for name, values in columns.items():
            self.table.write(labels, values, rows.COLUMNS[name])
        if "bevel" in rest:
            self.table.write(labels, self.table.records[labels, rows.DEPTH], rows.BUILT)
        if "size" in columns:
            self.table.write(labels, columns["size"], rows.EM)
        if "size" in columns or ("color" in columns and self.layer.mode.name == "texture"):
            self.stale.update(self._tied.intersection(numbers))

    def _columns(self, options: dict[str, Any], count: int) -> dict[str, Floats]:
        return {k: rows.column(k, v, count) for k, v in options.items() if k in rows.COLUMNS}

    def _look(self, texts: Sequence[Any], options: dict[str, Any]) -> LabelStyle:
        look, mode = look_of(options), self.layer.mode.name
        for text in texts:
            if not isinstance(text, _TEXTS):
                raise TextError(f"text is a str, a Span or a Layout, not {type(text).__name__}.")
            if isinstance(text, Layout):
                engine.laid_out(text, look.given, {})
        if mode != "msdf" and (effects := look.given.keys() & declared(EffectOptions).keys()):
            raise OptionError(f'{min(effects)} needs mode="msdf", and this is {mode}.')
        return look

    def show_guides(self, shown: bool) -> None:
        if shown != bool(self.guides):
            self.guides = DrawList(MODES["lines"], self.layer.cache.limit) if shown else None
            self.stale.update(self.serials.nonzero()[0].tolist())

    def layout(self, label: int) -> Layout:
        text, size = self.texts[label], float(self.table.records[label, rows.SIZE])
        if isinstance(text, Layout):
            return text if np.float32(text.size) == size else text.scaled(size / text.size)
        return engine.set_text(text, self._keywords(label, size), not self.layer.mode.chunk)

    def _keywords(self, label: int, size: float) -> dict[str, Any]:
        given: dict[str, Any] = self.looks[label].layout
        return given if "cap_height" in given else given | {"size": size}

    def update(self, screen: Screen, by_depth: bool = False) -> None:
        """Lay out what has changed. A text that cannot be set is left blank, and raises once."""
        errors: list[GlyphcastError] = []
        for _ in range(2):  # fitting a text changes its size on the screen
            if steps := self.layer.mode.pixel_steps:
                sizes = screen.em_pixels(self.table.records[: len(self.texts)], steps)
                changed = (sizes != self._em_pixels[: len(sizes)]).nonzero()[0]
                self._em_pixels[changed] = sizes[changed]
                self.stale.update(changed.tolist())
            if not self.stale:
                break
            errors += self._lay_out_all(self._groups())
        self.layer.settle(self._order(screen, by_depth))
        if self.guides:
            self.guides.settle(self.serials)
        if errors:
            raise errors[0]

    def _order(self, screen: Screen, by_depth: bool) -> Ints:
        """Return a number for each label; the lowest is drawn first."""
        if not by_depth:
            if self._ranks is not None:
                self._ranks = None
                self.layer.copies.unsort()
            return self.serials
        ranks = far_to_near(self.table.records, self.serials, screen)
        if self._ranks is None or not np.array_equal(ranks, self._ranks):
            self._ranks = ranks
            self.layer.copies.unsort()
        return ranks

    def _lay_out_all(self, groups: list[list[int]]) -> list[GlyphcastError]:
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
        stale, self.stale = sorted(self.stale), set()
        groups: dict[Hashable, list[int]] = {}
        singly = bool(self.guides) or self.layer.mode.name == "texture"
        texts, looks, records = self.texts, self.looks, self.table.records
        for label in stale:
            key = look = looks[label]
            if look:
                text = texts[label]
                if singly or look.alone or type(text) is not str:
                    key = label
                elif look.sized or not text.isascii():
                    lengths = look.sized and (records[label, rows.SIZE], records[label, rows.BUILT])
                    key = look, lengths, company(text)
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
        for layer in filter(None, (self.layer, self.guides)):
            layer.clear(np.array(labels))

    def _lay_out(self, numbers: list[int]) -> None:
        labels, first, layer = np.array(numbers), numbers[0], self.layer
        look, record = self.looks[first], self.table.records[first].tolist()
        if len(numbers) == 1:
            blocks = Blocks.of(self.layout(first))
        else:
            texts = list(map(self.texts.__getitem__, numbers))
            keywords = self._keywords(first, record[rows.SIZE])
            blocks = set_many(texts, keywords, not layer.mode.chunk)
        layout = blocks.layout
        tied = look.sized or not isinstance(self.texts[first], str | Layout)
        if layer.mode.name == "texture":
            em_pixels = self._em_pixels[first] / layer.mode.pixel_steps
            red, green, blue, _ = record[rows.RGBA]
            tied |= layer.put_picture(first, layout, em_pixels, Color(red, green, blue))
        else:
            depth = None if record[rows.BUILT] < 0 else record[rows.BUILT]
            setting = ItemContext(look, layout.size, depth, layout.styles[0], 0)
            layer.put_glyphs(labels, blocks, setting, self._em_pixels[labels])
        if self.guides:
            self.guides.put_guides(first, layout)
        self.table.write(labels, blocks.boxes, rows.BOX)
        if tied:
            self._tied.update(numbers)
        elif self._tied:
            self._tied.difference_update(numbers)
        self.table.write(
            labels, layout.size if tied else self.table.records[labels, rows.SIZE], rows.EM
        )
