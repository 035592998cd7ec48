"""Cutting the text into runs: stretches of one paragraph, style, font, script and direction."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np

from glyphcast.core.arrays import Ints, distinct
from glyphcast.font.fallback import EAST_ASIAN, Need, fonts_for, given_fonts
from glyphcast.font.font import Font
from glyphcast.text import unicode
from glyphcast.text.characters import LATIN, LINE_BREAKS, SCRIPTS, Characters
from glyphcast.text.options import BlockOptions
from glyphcast.text.style import Style

JOINED = frozenset({"Arab", "Syrc", "Mong", "Nkoo", "Mand", "Phag", "Adlm", "Rohg", "Mani"})
HEADLINED = frozenset({"Deva", "Beng", "Guru"})  # whose letters hang from one line
ALPHABETS = frozenset({"Latn", "Cyrl", "Grek", "Armn", "Geor"})
"""Scripts with few letters, which HarfBuzz shapes by the font's rules alone."""

_LONGEST_RUN = 20_000  # characters; HarfBuzz's scratch memory grows with a run
_BREAKS = frozenset(LINE_BREAKS)
_IN_NO_FONT = "\U0010fffe"  # a noncharacter


class Run(NamedTuple):
    """Characters that HarfBuzz shapes in one call."""

    start: int
    end: int
    style: int
    script: int
    level: int  # odd for right to left
    hyphen: bool = False  # drawn after it


_as_run: Callable[[Any], Run] = partial(tuple.__new__, Run)  # thrice as fast as Run._make


def run_table(runs: list[Run]) -> Ints:
    """Return the runs as an array, with a row for each run and a column for each field."""
    return np.fromiter(chain.from_iterable(runs), np.intp).reshape(-1, len(Run._fields))


@dataclass(frozen=True, eq=False, repr=False)
class Items:
    """The text in runs, with every style that they use, fallback fonts included."""

    text: str  # to shape: what is visible, with the characters that no font draws replaced
    runs: list[Run]  # in the order of the text; none is empty
    styles: list[Style]
    paragraph_levels: list[int]
    style_ids: Ints | None  # of each character, if they differ; a run's styles all shape alike


def itemize(
    chars: Characters,
    styles: list[Style],
    style_ids: Ints | None,
    block: BlockOptions,
    bitmaps: bool,
) -> Items:
    """Return the text's runs. `style_ids` is each character's style, or None for the first."""
    scripts = chars.scripts()
    paragraph_levels, levels = _levels(chars, block.direction)
    styles = list(styles)
    present = set(chars.visible) - _BREAKS
    if block.fallback:
        list(given_fonts(block.fallback, styles[0].like, bitmaps))  # a wrong name is always wrong
    text = chars.visible
    if not all(style.font.draws_all(present, style.turned_on) for style in styles):
        style_ids, lacking = _with_fallback(chars, scripts, styles, style_ids, block, bitmaps)
        text = _without(text, lacking)
    if block.direction == "ttb" and scripts is not None:
        turned = np.array([script in JOINED for script in SCRIPTS])[scripts]
        style_ids = turned * len(styles) + (0 if style_ids is None else style_ids)
        styles += [style._replace(sideways=True) for style in styles]
        levels = None if levels is None else levels * turned

    runs = _runs(chars, _shaping_ids(styles, style_ids), scripts, levels)
    return Items(text, runs, styles, paragraph_levels, style_ids)


def _shaping_ids(styles: list[Style], style_ids: Ints | None) -> Ints | None:
    """Return, for each character, the first style that shapes as its own does."""
    if style_ids is None:
        return None
    firsts: dict[Hashable, int] = {}
    alike = [firsts.setdefault(style.shaping, nth) for nth, style in enumerate(styles)]
    shaping_ids: Ints = np.array(alike)[style_ids]
    return shaping_ids


def _runs(
    chars: Characters, styles: Ints | None, scripts: Ints | None, levels: Ints | None
) -> list[Run]:
    """Return the runs, given each character's properties. None is for one that never varies."""
    spans = [span for span in chars.paragraphs if span[0] < span[1]]
    varied = [values for values in (styles, scripts, levels) if values is not None]
    if varied or _has_long_span(spans, chars):
        spans = _cut(spans, varied, chars)
    starts, ends = [start for start, _ in spans], [end for _, end in spans]
    columns = (
        repeat(usual) if values is None else values[starts].tolist()
        for values, usual in ((styles, 0), (scripts, LATIN), (levels, 0))
    )
    return list(map(_as_run, zip(starts, ends, *columns, repeat(False))))


def _has_long_span(spans: list[tuple[int, int]], chars: Characters) -> bool:
    if len(chars.text) <= _LONGEST_RUN:
        return False
    return any(end - start > _LONGEST_RUN for start, end in spans)


def _without(text: str, lacking: Ints) -> str:
    """Return the text with these characters made missing, even if they have empty glyphs."""
    if not len(lacking):
        return text
    letters = list(text)
    for index in lacking.tolist():
        letters[index] = _IN_NO_FONT
    return "".join(letters)


def _cut(
    spans: list[tuple[int, int]], varied: list[Ints], chars: Characters
) -> list[tuple[int, int]]:
    """Return the spans, cut wherever a property changes, and where they would be too long."""
    cut = np.zeros(len(chars.text) + 1, bool)
    for values in varied:
        cut[1:-1] |= values[1:] != values[:-1]
    for start, end in spans:
        for at in range(start + _LONGEST_RUN, end, _LONGEST_RUN):
            cut[chars.text.rfind(" ", at - 1000, at) + 1 or _letter_start(chars, at)] = True
    firsts, lasts = np.array(spans, np.intp).reshape(-1, 2).T
    cut[firsts] = cut[lasts] = True
    edges = cut.nonzero()[0]
    within = firsts.searchsorted(edges[:-1], "right") > lasts.searchsorted(edges[:-1], "right")
    return list(zip(edges[:-1][within].tolist(), edges[1:][within].tolist()))


def _letter_start(chars: Characters, at: int) -> int:
    """Return the start of a grapheme shortly before this index."""
    return at - 1000 + int(unicode.grapheme_ends(chars.text[at - 1000 : at])[-2:][0])


def _levels(chars: Characters, direction: str) -> tuple[list[int], Ints | None]:
    """Return the bidirectional level of each paragraph, and of each character unless all are 0."""
    paragraph_levels = [int(direction == "rtl")] * len(chars.paragraphs)
    if direction != "rtl" and not chars.needs_bidi:
        return paragraph_levels, None
    levels = np.zeros(len(chars.text), np.intp)
    for nth, (start, end) in enumerate(chars.paragraphs):
        if start < end:
            found = unicode.bidi_levels(chars.text[start:end], direction)
            paragraph_levels[nth], levels[start:end] = found
    return paragraph_levels, levels


def _with_fallback(
    chars: Characters,
    scripts: Ints | None,
    styles: list[Style],
    style_ids: Ints | None,
    block: BlockOptions,
    bitmaps: bool,
) -> tuple[Ints, Ints]:
    """Return each character's style, and the indices of the characters that no font draws.

    Styles are added to `styles` for the fonts that stand in.
    """
    own_styles = np.zeros(len(chars.text), np.intp) if style_ids is None else style_ids
    if scripts is None:
        scripts = np.full(len(chars.text), LATIN, np.intp)
    chooser = _FontChooser(chars, scripts, styles, own_styles, block, bitmaps)

    ends = unicode.grapheme_ends(chars.visible)
    starts = np.concatenate(([0], ends[:-1]))
    chosen = chooser.styles_for(starts, ends).repeat(ends - starts)
    lacking = (chosen < 0).nonzero()[0]
    if len(lacking):  # No one font has these clusters whole, so their characters are tried apart.
        apart = chooser.styles_for(lacking, lacking + 1)
        chosen[lacking] = np.where(apart < 0, own_styles[lacking], apart)
        lacking = lacking[apart < 0]

    if block.direction == "ttb":
        chooser.share_upright_signs(chosen)
    chooser.share_spaces(chosen)
    return chosen, lacking


class _FontChooser:
    """Picks a font for each cluster, and adds a style for each font that stands in."""

    def __init__(
        self,
        chars: Characters,
        scripts: Ints,
        styles: list[Style],
        own_styles: Ints,
        block: BlockOptions,
        bitmaps: bool,
    ) -> None:
        self.text, self.codes, self.scripts = chars.visible, chars.codes, scripts
        self.styles, self.own_styles = styles, own_styles
        self.fallback, self.bitmaps = block.fallback, bitmaps
        self.numbers = {(nth, style.font): nth for nth, style in enumerate(styles)}
        """The number of the style that draws one of the text's own styles in some font."""
        present = {SCRIPTS[script] for script in np.bincount(scripts).nonzero()[0]}
        self.likely_language = "zh"
        if "Kana" in present:
            self.likely_language = "ja"
        elif "Hang" in present:
            self.likely_language = "ko"

    def styles_for(self, starts: Ints, ends: Ints) -> Ints:
        """Return the style for each of these clusters, or -1 if no font has all of it."""
        contexts = self.own_styles[starts] * len(SCRIPTS) + self.scripts[starts]
        firsts, copies = distinct(contexts << 32 | self._cluster_numbers(starts, ends))
        starts, ends = starts[firsts], ends[firsts]
        own_styles = self.own_styles[starts]
        chosen = own_styles.copy()
        for own in set(own_styles.tolist()):
            style = self.styles[own]
            members = (own_styles == own).nonzero()[0]
            spans = zip(members.tolist(), starts[members].tolist(), ends[members].tolist())
            needs = {
                member: self._need(start, end, style)
                for member, start, end in spans
                if self.text[start] not in _BREAKS
            }
            language = style.options.language or self.likely_language
            fonts = fonts_for(
                list(needs.values()), style.font, style.like, self.fallback, language, self.bitmaps
            )
            for member, font in zip(needs, fonts):
                chosen[member] = self._style_in(own, font) if font else -1
        return chosen[copies]

    def _cluster_numbers(self, starts: Ints, ends: Ints) -> Ints:
        """Return a number for each cluster: its code point, or one past them all if it has more."""
        numbers = self.codes[starts].astype(np.intp)
        long = (ends - starts > 1).nonzero()[0]
        seen: dict[str, int] = {}
        numbers[long] = [
            seen.setdefault(self.text[start:end], 0x110000 + len(seen))
            for start, end in zip(starts[long].tolist(), ends[long].tolist())
        ]
        return numbers

    def _need(self, start: int, end: int, style: Style) -> Need:
        cluster, script = self.text[start:end], SCRIPTS[self.scripts[start]]
        is_public = unicode.is_public(cluster[0])
        return Need(cluster, script, unicode.is_emoji(cluster), is_public, style.turned_on)

    def _style_in(self, own: int, font: Font) -> int:
        if (own, font) not in self.numbers:
            self.numbers[own, font] = len(self.styles)
            self.styles.append(self.styles[own]._replace(font=font))
        return self.numbers[own, font]

    def share_upright_signs(self, chosen: Ints) -> None:
        """Give dashes and dots in a column to the CJK font beside them, which has upright forms."""
        own = self.own_styles
        is_sign = (self.codes >= 0x2010) & (self.codes <= 0x2027)
        is_sign &= np.array([script in EAST_ASIAN for script in SCRIPTS])[self.scripts]
        for sign in is_sign.nonzero()[0].tolist():
            for beside in range(max(sign - 1, 0), min(sign + 3, len(chosen))):
                stands_in = own[beside] == own[sign] and chosen[beside] != own[sign]
                if stands_in and not self.styles[chosen[beside]].font.unmapped({self.text[sign]}):
                    chosen[sign] = chosen[beside]
                    break

    def share_spaces(self, chosen: Ints) -> None:
        """Give a space between two words of one font to that font, to shape the words together."""
        own = self.own_styles
        spaces = (self.codes[1:-1] == ord(" ")).nonzero()[0] + 1
        before = chosen[spaces - 1]
        has_space = np.array([bool(style.font.glyph_id(" ")) for style in self.styles])
        is_within_font = (before == chosen[spaces + 1]) & (own[spaces - 1] == own[spaces])
        is_shared = is_within_font & has_space[before]
        chosen[spaces[is_shared]] = before[is_shared]
