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

_LONGEST_RUN = 20_000  # characters; HarfBuzz's scratch memory grows with a run
_BREAKS = frozenset(LINE_BREAKS)
_IN_NO_FONT = "\U0010fffe"  # a noncharacter


class Run(NamedTuple):
    start: int
    end: int
    style: int
    script: int
    level: int  # odd for right to left
    hyphen: bool = False  # drawn after it


_as_run: Callable[[Any], Run] = partial(tuple.__new__, Run)  # thrice as fast as Run._make


def run_table(runs: list[Run]) -> Ints:
    """(runs, fields)"""
    return np.fromiter(chain.from_iterable(runs), np.intp).reshape(-1, len(Run._fields))


@dataclass(frozen=True, eq=False, repr=False)
class Items:
    text: str  # to shape: what is visible, with the characters that no font draws replaced
    runs: list[Run]  # in the order of the text; none is empty
    styles: list[Style]
    paragraph_levels: list[int]
    style_ids: (
        Ints | None
    )  # of each character, if they differ; a run may hold several that shape alike


def itemize(
    chars: Characters,
    styles: list[Style],
    style_ids: Ints | None,
    block: BlockOptions,
    bitmaps: bool,
) -> Items:
    """`style_ids` gives each character's style; None if all have the first."""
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

    spans = [(start, end) for start, end in chars.paragraphs if start < end]
    alike: dict[Hashable, int] = {}
    shaping = style_ids
    if style_ids is not None:
        shaping = np.array([alike.setdefault(s.shaping, n) for n, s in enumerate(styles)])[
            style_ids
        ]
    columns = (shaping, 0), (scripts, LATIN), (levels, 0)
    varied = [values for values, _ in columns if values is not None]
    if varied or len(chars.text) > _LONGEST_RUN:
        spans = _cut(spans, varied, chars)
    starts = [start for start, _ in spans]
    found = ([usual] * len(spans) if z is None else z[starts].tolist() for z, usual in columns)
    runs = list(map(_as_run, zip(starts, [end for _, end in spans], *found, repeat(False))))
    return Items(text, runs, styles, paragraph_levels, style_ids)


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
    return at - 1000 + int(unicode.grapheme_ends(chars.text[at - 1000 : at])[-2:][0])


def _levels(chars: Characters, direction: str) -> tuple[list[int], Ints | None]:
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
    text, count = chars.visible, len(chars.text)
    own = np.zeros(count, np.intp) if style_ids is None else style_ids
    context = own * len(SCRIPTS) + (LATIN if scripts is None else scripts)
    met = {SCRIPTS[script] for script in np.bincount(context % len(SCRIPTS)).nonzero()[0]}
    guess = "ja" if "Kana" in met else "ko" if "Hang" in met else "zh"
    numbers: dict[tuple[int, Font], int] = {(nth, s.font): nth for nth, s in enumerate(styles)}

    def choose(starts: Ints, ends: Ints) -> Ints:
        """The style for each of these clusters, or -1 if no font has all of it."""
        # A cluster is known by its character, or if it has several, by a number past them all.
        names = chars.codes[starts].astype(np.intp)
        long = (ends - starts > 1).nonzero()[0]
        seen: dict[str, int] = {}
        names[long] = [
            seen.setdefault(text[start:end], 0x110000 + len(seen))
            for start, end in zip(starts[long].tolist(), ends[long].tolist())
        ]
        first, kind = distinct(context[starts] << 32 | names)
        chosen = own[starts[first]]
        for span in set(chosen.tolist()):
            style, mine = styles[span], (own[starts[first]] == span).nonzero()[0]
            asked = [
                (nth, text[start:end], SCRIPTS[context[start] % len(SCRIPTS)])
                for nth, start, end in zip(
                    *(z.tolist() for z in (mine, starts[first[mine]], ends[first[mine]]))
                )
                if text[start] not in _BREAKS
            ]
            needs = [
                Need(
                    cluster,
                    script,
                    unicode.is_emoji(cluster),
                    unicode.is_public(cluster[0]),
                    style.turned_on,
                )
                for _, cluster, script in asked
            ]
            fonts = fonts_for(
                needs,
                style.font,
                style.like,
                block.fallback,
                style.options.language or guess,
                bitmaps,
            )
            for (nth, _, _), font in zip(asked, fonts):
                if font and (span, font) not in numbers:
                    numbers[span, font] = len(styles)
                    styles.append(style._replace(font=font))
                chosen[nth] = numbers[span, font] if font else -1
        return chosen[kind]

    ends = unicode.grapheme_ends(text)
    starts = np.concatenate(([0], ends[:-1]))
    result = choose(starts, ends).repeat(ends - starts)
    lost = (result < 0).nonzero()[0]
    if len(lost):
        apart = choose(lost, lost + 1)
        result[lost] = np.where(apart < 0, own[lost], apart)
        lost = lost[apart < 0]

    if block.direction == "ttb":  # dashes and dots have their upright forms in the CJK font
        signs = (chars.codes >= 0x2010) & (chars.codes <= 0x2027)
        signs &= np.array([script in EAST_ASIAN for script in SCRIPTS])[context % len(SCRIPTS)]
        for at in signs.nonzero()[0].tolist():
            for beside in range(max(at - 1, 0), min(at + 3, count)):
                stands_in = own[beside] == own[at] and result[beside] != own[at]
                if stands_in and not styles[result[beside]].font.unmapped({text[at]}):
                    result[at] = result[beside]
                    break

    # A space between two words of one font belongs to it, and so the words are shaped together.
    spaces = (chars.codes[1:-1] == ord(" ")).nonzero()[0] + 1
    spaces = spaces[(result[spaces - 1] == result[spaces + 1]) & (own[spaces - 1] == own[spaces])]
    spaces = spaces[np.array([bool(s.font.glyph_id(" ")) for s in styles])[result[spaces - 1]]]
    result[spaces] = result[spaces - 1]
    return result, lost
