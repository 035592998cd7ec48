"""Cutting a text to `max_lines`, with an ellipsis where the rest would follow.

The last line that is kept takes as many graphemes of its paragraph as leave room for the ellipsis.
They are shaped with the hidden text as their context, so joined letters keep their forms.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, ranges
from glyphcast.text import unicode
from glyphcast.text.arrange import Flow
from glyphcast.text.characters import Characters, prepare
from glyphcast.text.itemize import Items, Run, itemize, run_table
from glyphcast.text.options import BlockOptions
from glyphcast.text.shaping import Glyphs, shape
from glyphcast.text.stacks import Stack, in_narrow_parts
from glyphcast.text.wrap import Lines

ELLIPSIS = "…"
_SLACK = 1e-9  # ems


def merged(*parts: Glyphs) -> Glyphs:
    """Return the glyphs of several parts of a text, in the order of the text."""
    plain = [part._replace(infos=part.ids) for part in parts]
    every = Glyphs._make(map(np.concatenate, zip(*plain)))
    return every.take(every.clusters.argsort(kind="stable"))


def lines_of(glyphs: Glyphs, lines: Lines) -> Ints:
    """Return the line that each glyph is on."""
    return lines.starts.searchsorted(glyphs.clusters, "right") - 1


class Cutter:
    """Cuts each block of a shaped text to its `max_lines`. Lengths are ems."""

    def __init__(
        self,
        chars: Characters,
        items: Items,
        glyphs: Glyphs,
        stacks: list[Stack],
        block: BlockOptions,
        starts: Ints | None,
        bitmaps: bool,
    ) -> None:
        """Take the unwrapped glyphs, and where each block starts if there are several."""
        assert block.max_lines
        self.chars, self.items, self.block, self.bitmaps = chars, items, block, bitmaps
        self.most = block.max_lines
        self.starts = np.zeros(1, np.intp) if starts is None else starts
        self.runs = run_table(items.runs)
        self.ellipses: dict[int, tuple[Glyphs, float]] = {}

        count = len(chars.text)
        self.is_narrow = in_narrow_parts(stacks, count)
        self.widths = self._widths(glyphs)
        self.may_cut = np.zeros(count + 1, bool)
        """Whether a line may end before each character."""
        self.may_cut[unicode.grapheme_ends(chars.text)] = True
        for stack in stacks:
            self.may_cut[stack.start + 1 : stack.end] = False

    def kept_lines(self, lines: Lines) -> tuple[Bools, Ints]:
        """Return whether each line is kept, and the lines after which more than space is hidden."""
        firsts = self.chars.as_typed(lines.starts).searchsorted(self.starts)
        counts = np.diff(firsts, append=len(lines.starts))
        is_kept = ranges(0, counts) < self.most
        lasts = firsts[counts > self.most] + self.most - 1
        block_ends = lines.ends[(firsts + counts - 1)[counts > self.most]]
        hidden = zip(lines.ends[lasts].tolist(), block_ends.tolist())
        hides_text = [bool(self.chars.text[start:end].strip()) for start, end in hidden]
        return is_kept, lasts[np.array(hides_text, bool)]

    def cut(
        self, lines: Lines, glyphs: Glyphs, length: float, arranged: Callable[[Glyphs, Lines], Flow]
    ) -> Flow:
        """Return the lines that are kept, as `arranged` places them. Each has `length` of room."""
        is_kept, lasts = self.kept_lines(lines)
        is_whole = is_kept.copy()
        is_whole[lasts] = False
        glyphs = glyphs.take(is_whole[lines_of(glyphs, lines)])
        lines = Lines._make(column[is_kept] for column in lines)
        if not len(lasts):
            return arranged(glyphs, lines)

        lasts = (is_kept.cumsum() - 1)[lasts]
        starts, paragraphs = lines.starts[lasts].tolist(), lines.paragraphs[lasts].tolist()
        levels = [self.items.paragraph_levels[paragraph] for paragraph in paragraphs]
        paragraph_ends = [self.chars.paragraphs[paragraph][1] for paragraph in paragraphs]
        spans = zip(starts, paragraph_ends)
        cuts = [self._last_cut(start, self.widths[start:end], length) for start, end in spans]
        lines.wrapped[lasts] = False
        while True:
            lines.ends[lasts] = lines.inked[lasts] = cuts
            flow = arranged(merged(glyphs, *self._last_lines(starts, cuts, levels)), lines)
            # Tabs, and ligatures and kerning that the cut undoes, can make a line longer.
            is_too_long = (flow.widths[lasts] > length + _SLACK) & (np.array(cuts) > starts)
            if not is_too_long.any():
                return replace(flow, cuts=lines.ends[lasts])
            widths = self._widths(flow.glyphs)
            for nth in is_too_long.nonzero()[0].tolist():
                start = starts[nth]
                cuts[nth] = self._last_cut(start, widths[start : cuts[nth] - 1], length)

    def _widths(self, glyphs: Glyphs) -> Floats:
        """Return how far each character moves the pen."""
        count = len(self.is_narrow)
        widths = np.bincount(glyphs.clusters, glyphs.advances, count)[:count]
        return np.where(self.is_narrow, 0.0, widths)

    def _last_cut(self, start: int, widths: Floats, length: float) -> int:
        """Return the last place at which a line of such characters has room for its ellipsis."""
        reaches = widths.cumsum()
        for count in range(np.count_nonzero(reaches <= length), 0, -1):
            cut = start + count
            if not self.may_cut[cut] or self.chars.text[cut - 1].isspace():
                continue
            _, ellipsis_length = self._ellipsis(self._style_before(start, cut))
            if reaches[count - 1] + ellipsis_length <= length + _SLACK:
                return cut
        return start

    def _last_lines(self, starts: list[int], cuts: list[int], levels: list[int]) -> list[Glyphs]:
        """Return the glyphs of the lines that are cut, and then the ellipsis of each."""
        first_runs = self.runs[:, 1].searchsorted(starts, "right").tolist()
        last_runs = self.runs[:, 0].searchsorted(cuts).tolist()
        runs = [
            Run(max(run.start, start), min(run.end, cut), run.style, run.script, run.level)
            for start, cut, first, last in zip(starts, cuts, first_runs, last_runs)
            for run in self.items.runs[first:last]
            if start < cut
        ]
        parts = [shape(self.chars, runs, self.items, self.block)] if runs else []
        style_ids = np.array(list(map(self._style_before, starts, cuts)))
        for style_id in set(style_ids.tolist()):
            ellipsis, _ = self._ellipsis(style_id)
            count, chosen = len(ellipsis.ids), (style_ids == style_id).nonzero()[0]
            copies = ellipsis.take(np.tile(np.arange(count), len(chosen)))
            owners = chosen.repeat(count)
            clusters, own_levels = np.take(cuts, owners), np.take(levels, owners)
            parts.append(copies._replace(clusters=clusters, levels=own_levels))
        return parts

    def _style_before(self, start: int, cut: int) -> int:
        """Return the style of a line's last character or, if it has none, of the next."""
        style_ids = self.items.style_ids
        return 0 if style_ids is None else int(style_ids[max(cut - 1, start)])

    def _ellipsis(self, style_id: int) -> tuple[Glyphs, float]:
        """Return the ellipsis in a style, and its length."""
        if style_id not in self.ellipses:
            glyphs = self._shaped_ellipsis(style_id)
            self.ellipses[style_id] = glyphs, float(glyphs.advances.sum() - glyphs.gaps[-1:].sum())
        return self.ellipses[style_id]

    def _shaped_ellipsis(self, style_id: int) -> Glyphs:
        """Return an ellipsis, or three dots if no font has one. Its style joins the text's."""
        style = self.items.styles[style_id]
        if not style.font.glyph_id(ELLIPSIS):
            style = style._replace(font=style.chosen)
        direction = "ttb" if self.block.direction == "ttb" else "ltr"
        follows_upright = direction == "ttb" and not style.sideways
        if follows_upright:  # The dots run down the column.
            style = style._replace(sideways=True)
        block = self.block.replaced(direction=direction, missing="skip", width=None)
        for dots in (ELLIPSIS, "..."):
            chars = prepare(dots)
            items = itemize(chars, [style], None, block, self.bitmaps)
            glyphs = shape(chars, items.runs, items, block)
            if len(glyphs.ids):
                break

        if follows_upright and len(glyphs.ids):  # They leave their baseline for its centre line.
            font = items.styles[glyphs.styles[0]].font
            middle = font.glyph(int(glyphs.ids[0])).bounds[:, 1].mean()
            glyphs.offsets.imag = style.rise - middle * style.scale

        known = self.items.styles
        known += [own for own in items.styles if own not in known]
        style_ids = np.array([known.index(own) for own in items.styles])[glyphs.styles]
        return glyphs._replace(styles=style_ids)
