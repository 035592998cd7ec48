"""The text made ready to set: checked, composed, cut into paragraphs, and its scripts known."""

import re
import threading
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain
from operator import add

import numpy as np
import uharfbuzz as hb
from numpy.typing import NDArray

from glyphcast.core.arrays import Bools, Ints, distinct
from glyphcast.core.errors import LimitError, TextError
from glyphcast.text import unicode

MAX_CHARACTERS = 5_000_000
MAX_MARKS = 250  # on one letter

LINE_BREAKS = "\n\v\f\r\x85\u2028\u2029"
_LINE_BREAK = re.compile(f"([{LINE_BREAKS}](?:(?<=\r)\n)?)")
# Controls, and the few default-ignorable characters that HarfBuzz leaves to the font.
_UNSEEN = re.compile("[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u180f\u3164\uffa0\U0001bca0-\U0001bca3]")

SCRIPTS = ["Zyyy", "Latn"]
"""ISO 15924 codes, numbered as they are met. 0 is for what any script uses, such as spaces."""
LATIN = 1

_WIDE_PUNCTUATION = {*range(0x3001, 0x3020), *range(0xFF01, 0xFF21)}
_SCRIPT, _MARK, _BIDI, _KNOWN = 0x0FFF, 0x1000, 0x2000, 0x4000
_traits = np.zeros(0x110000, np.uint16)  # of each code point, filled in as they are met
_lock = threading.Lock()


@dataclass(frozen=True, eq=False, repr=False)
class Characters:
    """A text as it was typed, and as it is set."""

    typed: str
    text: str  # composed (NFC). Indices are into this until the layout is done.
    visible: str  # the same, with tabs as spaces and controls as something that draws nothing
    sources: Ints | None  # (n + 1,), each one's index in `typed`, if that differs
    codes: NDArray[np.uint32]
    traits: NDArray[np.uint16] | None  # None for ASCII, in which nothing depends on them
    paragraphs: list[tuple[int, int]]  # start and end, less the line break

    @property
    def needs_bidi(self) -> bool:
        """Whether any character runs from right to left."""
        return self.traits is not None and bool((self.traits & _BIDI).any())

    @property
    def marks(self) -> Bools:
        """Whether each character is a combining mark."""
        return _traits_of(self.codes) & _MARK > 0

    def paragraph_edges(self) -> Ints:
        """Return the paragraphs as two rows: their starts and their ends."""
        return np.fromiter(chain.from_iterable(self.paragraphs), np.intp).reshape(-1, 2).T

    def scripts(self) -> Ints | None:
        """Return each character's script, or None if all are Latin. Signs follow the letters."""
        if self.traits is None:
            return None
        own = self.traits & _SCRIPT
        most = own.max()
        if most == 0 or (most == LATIN and not self.needs_bidi):
            return None
        strong = own.nonzero()[0]
        scripts = own[strong]
        changes = (scripts[1:] != scripts[:-1]).nonzero()[0]
        lasts, firsts = strong[changes], strong[changes + 1]  # of the letters on either side

        # Each script holds until the next one, or until the start of the next one's paragraph.
        starts, _ = self.paragraph_edges()
        paragraphs = starts[starts.searchsorted(firsts, "right") - 1]
        edges = np.concatenate(([0], np.where(paragraphs > lasts, paragraphs, firsts), [len(own)]))
        held: Ints = np.concatenate((scripts[changes], scripts[-1:]), dtype=np.intp)
        return held.repeat(edges[1:] - edges[:-1])

    def as_typed(self, indices: Ints) -> Ints:
        """Return indices into `text` as indices into `typed`."""
        return indices if self.sources is None else self.sources[indices]

    def position(self, index: int) -> str:
        """Return where an index into `text` is, in words for a message."""
        return position(self.typed, index if self.sources is None else int(self.sources[index]))


def scripts_in(text: str) -> frozenset[str]:
    """Return the ISO 15924 codes of the scripts in a text."""
    return frozenset(map(script_of, text))


@lru_cache(2**14)
def script_of(char: str) -> str:
    """Return the ISO 15924 code of a character's script."""
    return SCRIPTS[int(_traits_of(np.array([ord(char)], np.uint32))[0]) & _SCRIPT]


def position(text: str, index: int) -> str:
    """Return where an index is, in words for a message."""
    lines = _LINE_BREAK.split(text[:index])[::2]
    return f"line {len(lines)}, character {len(lines[-1]) + 1}"


def prepare(typed: str) -> Characters:
    """Return the text made ready to set. Raises TextError or LimitError if it cannot be."""
    if len(typed) > MAX_CHARACTERS:
        raise LimitError(f"the text is over {MAX_CHARACTERS:,} characters long. Split it.")
    text, sources, traits, codes = typed, None, None, _codes(typed)
    if not typed.isascii():
        traits = _traits_of(codes)
        _refuse_piles(typed, (traits & _MARK).nonzero()[0])
        if not unicodedata.is_normalized("NFC", typed):
            text, sources = _composed(typed)
            codes = _codes(text)
            traits = _traits_of(codes)
    visible = _UNSEEN.sub("\u2060", text).replace("\t", " ")
    return Characters(typed, text, visible, sources, codes, traits, _paragraphs(visible))


def _paragraphs(visible: str) -> list[tuple[int, int]]:
    """Return where each paragraph starts and ends. Without controls, Python's lines are ours."""
    ended = visible + "\f"  # so that an empty last paragraph counts
    starts = [0, *accumulate(map(len, ended.splitlines(keepends=True)))]
    return list(zip(starts, map(add, starts, map(len, ended.splitlines()))))


def _codes(text: str) -> NDArray[np.uint32]:
    try:  # Unlike utf-32-le, this codec needs no import. It begins with a byte order mark.
        return np.frombuffer(text.encode("utf-32"), np.uint32)[1:]
    except UnicodeEncodeError as error:
        raise TextError(
            f"the text has a lone surrogate (U+{ord(text[error.start]):04X}) at "
            f"{position(text, error.start)}. Give it as valid Unicode, such as UTF-8."
        ) from None


def _refuse_piles(text: str, marks: Ints) -> None:
    piled = (marks[MAX_MARKS:] - marks[:-MAX_MARKS] == MAX_MARKS).nonzero()[0]
    if len(piled):
        where = position(text, max(int(marks[piled[0]]) - 1, 0))
        raise LimitError(f"the letter at {where} has over {MAX_MARKS} marks. Remove some.")


def _composed(typed: str) -> tuple[str, Ints]:
    """Return the text in NFC, so that all its spellings look alike, and where each part was."""
    ends = unicode.grapheme_ends(typed)
    cuts = [0, *ends.tolist()]
    clusters = [typed[start:end] for start, end in zip(cuts, cuts[1:])]
    # NFC would replace the compatibility ideographs, which are how some people spell their names.
    forms = {
        cluster: cluster
        if unicodedata.name(cluster[0], "").startswith("CJK COMPAT")
        else unicodedata.normalize("NFC", cluster)
        for cluster in set(clusters)
    }
    parts = list(map(forms.__getitem__, clusters))
    return "".join(parts), np.array(cuts).repeat([*map(len, parts), 1])


def _traits_of(codes: NDArray[np.uint32]) -> NDArray[np.uint16]:
    """Return each code point's script and flags, which are looked up when it is first met."""
    traits = _traits.take(codes)
    if traits.all():
        return traits
    new = codes[traits == 0]
    buffer = hb.Buffer()
    with _lock:
        for code in new[distinct(new)[0]].tolist():
            buffer.clear_contents()
            buffer.add_codepoints([code])
            buffer.guess_segment_properties()
            script = buffer.script or ("Hani" if code in _WIDE_PUNCTUATION else "Zyyy")
            script = "Kana" if script == "Hira" else script  # one script, to fonts
            if script not in SCRIPTS:
                SCRIPTS.append(script)
            kind = unicodedata.bidirectional(chr(code))
            bidi = buffer.direction == "rtl" or kind in ("R", "AL", "AN", "RLE", "RLO", "RLI")
            mark = unicodedata.category(chr(code))[0] == "M"
            _traits[code] = SCRIPTS.index(script) | _MARK * mark | _BIDI * bidi | _KNOWN
    return _traits.take(codes)
