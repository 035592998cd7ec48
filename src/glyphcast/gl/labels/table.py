"""Labels: their texts and records, laid out when they are next drawn."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from glyphcast.atlases.rasterize import SIZE
from glyphcast.core.arrays import Ints
from glyphcast.core.color import Color
from glyphcast.core.errors import GlyphcastError, LimitError, OptionError, TextError
from glyphcast.gl.labels import records as rows
from glyphcast.gl.labels.declutter import Crowd
from glyphcast.gl.labels.depth import far_to_near
from glyphcast.gl.labels.draw_list import DrawList
from glyphcast.gl.labels.last_frame import LastFrame
from glyphcast.gl.labels.modes import LINES_MODE, MODES, ItemContext, Mode
from glyphcast.gl.labels.options import (
    KEYWORDS,
    OTHER_SIZES,
    PANEL_EMS,
    LabelStyle,
    refuse_two_sizes,
    refuse_unmet,
    style_for,
)
from glyphcast.gl.labels.properties import (
    WatchedTexture,
    checked_columns,
    checked_priorities,
    style_options,
)
from glyphcast.gl.labels.screen import Screen
from glyphcast.text.bulk import Blocks, company, set_many
from glyphcast.text.layout import Layout
from glyphcast.text.spans import Span

MAX_LABELS = 1_000_000
_MAX_GROUP = 20_000  # labels in one pass of the text engine
_BLANK = rows.blank()[None]
_TEXTS = str, Span, list, tuple, Layout


class LabelTable:
    """All the labels of a batch, by number. The number of a removed label is used again.

    A label has a text, a style and a record. A change to its record reaches the shaders as it is.
    Any other change makes it stale, and `update` lays it out again.
    """

    def __init__(self, mode: Mode, limit: int) -> None:
        self.texture = WatchedTexture()
        self.draw_list = DrawList(mode, limit, self.texture)
        self.guides: DrawList | None = None
        self.texts: list[Any] = []
        self.styles: list[Any] = []  # a LabelStyle, or None for a free number
        self.serials = np.zeros(0, np.intp)  # in the order of adding; 0 for a free number
        self.stale: set[int] = set()
        self.priorities = np.zeros(0)
        self.last_frame = LastFrame(mode.is_solid)
        self.handles: WeakValueDictionary[int, Any] = WeakValueDictionary()  # by serial
        self._follows_em = {name: np.zeros(0, bool) for name in PANEL_EMS}  # if it was not given
        self._crowd: Crowd | None = None
        self._updated_for: Any = None  # all that the last update depended on
        self._drawn_for: Any = None  # and the last frame
        self._em_pixels = np.zeros(0, np.intp)  # in the mode's steps
        self._tied: set[int] = set()  # labels whose items depend on their size, depth or colour
        self._free: list[int] = []
        self._last_serial = 0
        self._ranks: Ints | None = None  # from far to near, if labels are drawn in that order

    def __len__(self) -> int:
        return len(self.texts) - len(self._free)

    @property
    def translucent(self) -> bool:
        """Whether any label, or any part of one, may let light through."""
        alphas = self.texture.records[:, rows.RGBA][self.serials.nonzero()[0], 3]
        return self.draw_list.translucent or bool((alphas < 1).any())

    def add(
        self, texts: Sequence[Any], options: dict[str, Any], own_names: Iterable[str] = ()
    ) -> Ints:
        """Check the keywords, add a label for each text, and return their numbers.

        `own_names` are the options that were given for these labels, and not as a batch's defaults.
        Only they must have what they need: a default may wait for the labels that can use it.
        """
        count = len(texts)
        if len(self) + count > MAX_LABELS:
            raise LimitError(f"a batch holds at most {MAX_LABELS:,} labels. Use several.")
        given = {name: value for name, value in options.items() if value is not None}
        records = _BLANK.repeat(count, 0)
        records[:, rows.SIZE] = [text.size if isinstance(text, Layout) else SIZE for text in texts]
        for name, values in checked_columns(given, count).items():
            records[:, rows.COLUMNS[name]] = values
        records[:, rows.EM] = records[:, rows.SIZE]
        records[:, rows.BUILT] = records[:, rows.DEPTH]
        for name in PANEL_EMS.keys() - given.keys():
            records[:, rows.COLUMNS[name]] = np.multiply.outer(records[:, rows.EM], PANEL_EMS[name])

        priorities = checked_priorities(given.get("priority"), count)
        label_styles = np.empty(count, object)
        for places, own in style_options(given, count):
            label_styles[places] = self._checked_style([texts[at] for at in places.tolist()], own)
            refuse_unmet(given | own, own_names)
            refuse_two_sizes(given | own)

        labels = self._take_numbers(count)
        self.serials[labels] = self._last_serial + 1 + np.arange(count)
        self._last_serial += count
        self.priorities[labels] = priorities
        self.texture.write(labels, records)
        for name, follows_em in self._follows_em.items():
            follows_em[labels] = name not in given
        for label, text, label_style in zip(labels.tolist(), texts, label_styles):
            self.texts[label] = text
            self.styles[label] = label_style
            self.stale.add(label)
        return labels

    def _take_numbers(self, count: int) -> Ints:
        """Return so many free numbers. The table grows if it has too few."""
        lacking = count - len(self._free)
        if lacking > 0:
            new_numbers = range(len(self.texts), len(self.texts) + lacking)
            self._free[:0] = reversed(new_numbers)  # They are taken from the end, so these last.
            self.texts += [""] * lacking
            self.styles += [None] * lacking
            self.texture.reserve(len(self.texts))
            growth = len(self.texture.records) - len(self.serials)
            if growth > 0:
                self.serials = np.pad(self.serials, (0, growth))
                self.priorities = np.pad(self.priorities, (0, growth))
                self._em_pixels = np.pad(self._em_pixels, (0, growth))
                for name, follows_em in self._follows_em.items():
                    self._follows_em[name] = np.pad(follows_em, (0, growth))
        return np.array([self._free.pop() for _ in range(count)], np.intp)

    def remove(self, labels: Ints) -> None:
        """Free these labels' numbers. Their glyphs go at the next update."""
        self.serials[labels] = 0
        for label in labels.tolist():
            self.texts[label], self.styles[label] = "", None
            self._free.append(label)
            self.stale.add(label)

    def set_text(self, label: int, text: Any) -> None:
        """Change a label's text. The same str again costs nothing."""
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
        numbers = labels.tolist()
        columns = checked_columns(options, len(labels))
        priorities = checked_priorities(options.get("priority"), len(labels))
        if "size" in columns and any(self.styles[label].sets_own_size for label in numbers):
            options = options | dict.fromkeys(OTHER_SIZES)
        if not options.keys() <= KEYWORDS.plain.keys():
            self._restyle(labels, options)

        for name, values in columns.items():
            self.texture.write(labels, values, rows.COLUMNS[name])
        if "priority" in options:
            self.priorities[labels] = priorities
            self._drawn_for = None
        if "bevel" in options:
            self.stale.update(numbers)
            self.texture.write(labels, self.texture.records[labels, rows.DEPTH], rows.BUILT)
        if "size" in columns:
            self.texture.write(labels, columns["size"], rows.EM)
        if "size" in columns or ("color" in columns and self.draw_list.mode.is_one_picture):
            self.stale.update(self._tied.intersection(numbers))
        for name in PANEL_EMS.keys() & options.keys():
            self._follows_em[name][labels] = name not in columns
        if not options.keys().isdisjoint(("size", *PANEL_EMS)):
            self._fit_panels(labels)

    def _fit_panels(self, labels: Ints) -> None:
        """Bring the padding and the radius that were not given into proportion with the em."""
        for name, in_ems in PANEL_EMS.items():
            following = labels[self._follows_em[name][labels]]
            lengths = np.multiply.outer(self.texture.records[following, rows.EM], in_ems)
            self.texture.write(following, lengths, rows.COLUMNS[name])

    def _restyle(self, labels: Ints, options: dict[str, Any]) -> None:
        """Give each label its own style with these changes, or raise and change none."""
        restyled: list[tuple[list[int], LabelStyle]] = []
        for places, changes in style_options(options, len(labels)):
            by_style: dict[LabelStyle, list[int]] = {}
            for label in labels[places].tolist():
                by_style.setdefault(self.styles[label], []).append(label)
            for old_style, numbers in by_style.items():
                texts = [self.texts[label] for label in numbers]
                new_style = self._checked_style(texts, old_style.given | changes)
                refuse_unmet(new_style.given, changes)
                refuse_two_sizes(new_style.given)
                if new_style is not old_style:
                    restyled.append((numbers, new_style))
        for numbers, new_style in restyled:
            for label in numbers:
                self.styles[label] = new_style
            self.stale.update(numbers)

    def _checked_style(self, texts: Sequence[Any], options: dict[str, Any]) -> LabelStyle:
        """Return the style with these options, or raise if the texts or the mode cannot take it."""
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
        """Turn on or off the lines that show baselines, pens and carets."""
        if shown != bool(self.guides):
            limit = self.draw_list.cache.limit
            self.guides = DrawList(LINES_MODE, limit, self.texture) if shown else None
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
        if not self.stale and self._updated_for == (screen, by_depth, self.texture.writes):
            return
        errors: list[GlyphcastError] = []
        for _ in range(2):  # Fitting a text changes its size on the screen, so it may need another.
            self._mark_resized(screen)
            if not self.stale:
                break
            errors += self._lay_out_all(self._groups())
        self.draw_list.settle(self._order(screen, by_depth))
        if self.guides:
            self.guides.settle(self.serials)
        self._updated_for = screen, by_depth, self.texture.writes
        if errors:
            raise errors[0]

    def start_frame(self, screen: Screen, declutters: bool, tests_depth: bool) -> None:
        """Note that the labels, once updated, are about to be drawn. Hide those with no room."""
        drawn_for = screen, declutters, tests_depth, self.texture.writes
        if drawn_for == self._drawn_for:
            return
        count, frame = len(self.texts), self.last_frame
        frame.take(self.texture, self.serials[:count], screen)
        frame.tests_depth = tests_depth
        if self._ranks is not None:
            frame.order = self._ranks

        if declutters:
            self._crowd = self._crowd or Crowd()
            is_hidden = self._crowd.crowded_out(frame.footprints, self.priorities, frame.serials)
        else:
            self._crowd, is_hidden = None, np.zeros(count, bool)
        toggled = np.flatnonzero(is_hidden != frame.columns[rows.CROWDED_OUT])
        if len(toggled):
            frame.columns[rows.CROWDED_OUT] = is_hidden
            self.texture.write(toggled, is_hidden[toggled], rows.CROWDED_OUT)
        self._drawn_for = drawn_for

    def _mark_resized(self, screen: Screen) -> None:
        """Make stale the labels whose size on the screen has changed, if the mode minds that."""
        steps = self.draw_list.mode.pixel_steps
        if not steps:
            return
        sizes = screen.em_pixels(self.texture.records[: len(self.texts)], steps)
        changed = (sizes != self._em_pixels[: len(sizes)]).nonzero()[0]
        self._em_pixels[changed] = sizes[changed]
        self.stale.update(changed.tolist())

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
                    half = len(labels) // 2
                    groups += [labels[:half], labels[half:]]
                else:
                    self._blank(labels)
                    errors.append(error)
        return errors

    def _groups(self) -> list[list[int]]:
        """Take the stale labels, and return them in groups that can be laid out in one pass."""
        stale, self.stale = sorted(self.stale), set()
        by_style: defaultdict[LabelStyle | None, list[int]] = defaultdict(list)
        for label_style, neighbours in groupby(stale, self.styles.__getitem__):
            by_style[label_style] += neighbours

        each_alone = bool(self.guides) or self.draw_list.mode.is_one_picture
        groups: list[list[int]] = []
        for label_style, labels in by_style.items():
            if label_style is None:  # They were removed.
                self._blank(labels)
            elif each_alone or label_style.is_set_alone:
                groups += ([label] for label in labels)
            elif label_style.depends_on_size:
                records = self.texture.records
                lengths = zip(*(records[labels, at].tolist() for at in (rows.SIZE, rows.BUILT)))
                for alike in _grouped(labels, lengths):
                    groups += self._companies(alike)
            else:
                groups += self._companies(labels)
        return [
            group[start : start + _MAX_GROUP]
            for group in groups
            for start in range(0, len(group), _MAX_GROUP)
        ]

    def _companies(self, labels: list[int]) -> list[list[int]]:
        """Return the labels in groups whose texts may be set together. Spans are set alone."""
        texts = [self.texts[label] for label in labels]
        if set(map(type, texts)) == {str} and all(map(str.isascii, texts)):
            return [labels]
        keys = (company(text) if type(text) is str else object() for text in texts)
        return _grouped(labels, keys)

    def _blank(self, labels: list[int]) -> None:
        """Make these labels draw nothing."""
        self._tied.difference_update(labels)
        self.texture.write(np.array(labels), 0, rows.BOX)
        self.draw_list.clear(np.array(labels))
        if self.guides:
            self.guides.clear(np.array(labels))

    def _lay_out(self, numbers: list[int]) -> None:
        """Lay out labels that share a style, and replace their glyphs in the draw list."""
        labels, first = np.fromiter(numbers, np.intp, len(numbers)), numbers[0]
        draw_list, label_style = self.draw_list, self.styles[first]
        record = self.texture.records[first].tolist()
        if len(numbers) == 1:
            blocks = Blocks.of(self.layout(first))
        else:
            texts = [self.texts[label] for label in numbers]
            options = label_style.text_at(record[rows.SIZE])
            blocks = set_many(texts, options, draw_list.mode.draws_bitmap_fonts)
        layout = blocks.layout

        has_spans = not isinstance(self.texts[first], str | Layout)
        is_tied = label_style.depends_on_size or has_spans
        if draw_list.mode.is_one_picture:
            em_pixels = self._em_pixels[first] / draw_list.mode.pixel_steps
            red, green, blue, _ = record[rows.RGBA]
            is_tied |= draw_list.put_picture(first, layout, em_pixels, Color(red, green, blue))
        else:
            depth = None if record[rows.BUILT] == rows.QUARTER_EM else record[rows.BUILT]
            context = ItemContext(label_style, layout.size, depth, layout.styles[0], em_pixels=0)
            draw_list.put_glyphs(labels, blocks, context, self._em_pixels[labels])
        if self.guides:
            self.guides.put_guides(first, layout)

        self.texture.write(labels, blocks.boxes, rows.BOX)
        if is_tied:
            self._tied.update(numbers)
            ems = np.full(len(labels), layout.size, np.float32)
        else:  # The shader scales each to its own size.
            if self._tied:
                self._tied.difference_update(numbers)
            ems = self.texture.records[labels, rows.SIZE]
        if (ems != self.texture.records[labels, rows.EM]).any():
            self.texture.write(labels, ems, rows.EM)
            self._fit_panels(labels)


def _grouped(labels: list[int], keys: Iterable[Hashable]) -> list[list[int]]:
    """Return the labels in groups that have the same key."""
    groups: defaultdict[Hashable, list[int]] = defaultdict(list)
    for label, key in zip(labels, keys):
        groups[key].append(label)
    return list(groups.values())
