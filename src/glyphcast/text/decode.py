"""Text from a file, or from the input, in whatever encoding it was saved."""

import codecs
import os
import re
import sys
from pathlib import Path
from typing import Any, NamedTuple

from glyphcast.core.errors import GlyphcastError, LimitError, TextError
from glyphcast.core.kinds import Words
from glyphcast.core.options import Option
from glyphcast.text.characters import MAX_CHARACTERS

# What spreadsheets and editors save. Rarer rivals only make a short list harder to tell.
_SAVED_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1259))),
    *("gb18030", "big5", "euc-jp"),
)
# The detector knows prose, and a few names look alike to it in any Latin code page. So the rarer
# pages must win clearly: on equal terms, Hélène and Niño often become Hélčne and Nińo.
_ODDS: dict[str | None, float] = {"Windows-1250": 0.6, "Windows-1257": 0.6, "MacRoman": 0.8}
_WORD_BEYOND_ASCII = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f]\w{0,20}")


class _EncodingKind(Words):
    expects = "the name of an encoding, such as utf-8, windows-1252 or shift-jis"

    def check(self, value: Any) -> str:
        name = super().check(value)
        try:
            "a".encode(name)
        except LookupError:
            raise ValueError(name) from None
        return name


ENCODING = Option(_EncodingKind(), "The file's encoding, such as windows-1252.", None, "detected")


class Decoded(NamedTuple):
    """A file's text, and the encoding that it was read in. UTF-8 is always spelled "UTF-8"."""

    text: str
    encoding: str

    @property
    def note(self) -> str:
        """Return words for a report that name any encoding but UTF-8, or else "".

        They quote words that depend on the encoding, so that a wrong guess shows at a glance.
        """
        if self.encoding == "UTF-8":
            return ""
        words = [] if self.encoding.startswith("UTF") else _telling_words(self.text)
        if not words:
            return f"read as {self.encoding}"
        quoted = " or ".join(map(repr, words))
        return f"read as {self.encoding} (if {quoted} is wrong, save the file as UTF-8)"


def decoded(
    data: bytes, label: str, encoding: str | None = None, fault: type[GlyphcastError] = TextError
) -> Decoded:
    """Return the text that the bytes hold, without a byte order mark.

    The encoding is detected unless it is given. Raises the `fault`, which calls the file by its
    `label`, if the bytes are not text, or not in that encoding.
    """
    if encoding is None:
        encoding = "utf-8" if _is_utf8(data) else _detected(data)
    if encoding is None:
        raise fault(f"{label} is not text in any usual encoding. Save it as UTF-8.")
    name = _usual_name(ENCODING.checked("encoding", encoding))
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise fault(f"{label} is not {name} text (line {line}). Save it as UTF-8.") from None
    return Decoded(text.removeprefix("\ufeff"), name)


def read_decoded(path: str | os.PathLike[str], encoding: str | None = None) -> Decoded:
    """Return the text of a file, or of the input for "-", without the line breaks at its end."""
    label = "the input" if path == "-" else repr(os.fspath(path))
    most_bytes = 4 * MAX_CHARACTERS
    try:
        with sys.stdin.buffer if path == "-" else Path(path).expanduser().open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise TextError(f"cannot read {label}: {error.strerror}. Check the path.") from None
    if len(data) > most_bytes:
        raise LimitError(f"{label} is over {MAX_CHARACTERS:,} characters long. Split it.")
    text, name = decoded(data, label, encoding)
    return Decoded(text.rstrip("\r\n"), name)


def read_text(path: str | os.PathLike[str], encoding: str | None = None) -> str:
    """Return the text alone of `read_decoded`."""
    return read_decoded(path, encoding).text


def _is_utf8(data: bytes) -> bool:
    """Return whether the bytes need no detector, which is slower to load than a sign is to make."""
    try:
        return "\0" not in data.decode()  # but for its zeros, UTF-16 can pass for UTF-8
    except UnicodeError:
        return False


def _detected(data: bytes) -> str | None:
    import chardet

    guesses = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=len(data), include_encodings=_SAVED_ENCODINGS
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * _ODDS.get(guess["encoding"], 1))
    return best["encoding"]


def _telling_words(text: str) -> list[str]:
    """Return the first few words that each have another character beyond ASCII."""
    words: list[str] = []
    seen = set(map(chr, range(128)))
    for word in _WORD_BEYOND_ASCII.findall(text[:100_000]):
        if not seen.issuperset(word):
            seen.update(word)
            words.append(word)
    return words[:6]


def _usual_name(encoding: str) -> str:
    """Return the name that programs show for an encoding, such as Windows-1252 for cp1252."""
    name = codecs.lookup(encoding).name.upper().removesuffix("-SIG")
    return re.sub(r"^CP(?=125)", "Windows-", name)
