"""Commands as the user's shell takes them: a POSIX shell, or on Windows, PowerShell."""

import re
import shlex
from collections.abc import Iterable

from glyphcast.core import windows

_BARE = re.compile(r"[\w/][\w./:=+-]*|--[\w-]+|-[a-z]?", re.ASCII)
_SPECIAL_IN_DOUBLE_QUOTES = re.compile(r'[$`"%“”„]|\\$')
_SINGLE_QUOTES = re.compile("['‘’‚‛]")  # PowerShell takes each of these for the plain one.
# Without this, the PowerShell that comes with Windows pipes a ? for each character beyond ASCII.
_PIPE_UTF8 = "$OutputEncoding = [Text.UTF8Encoding]::new()"


def joined(words: Iterable[str]) -> str:
    """Return the command line that passes these words."""
    if windows.is_running():
        return " ".join(map(_for_windows, words))
    return shlex.join(words)


def piped(text: str, command: str) -> str:
    """Return the command line that gives a command this text as its input."""
    if windows.is_running():
        return f"{_PIPE_UTF8}; {_literal(text)} | {command}"
    return f"printf %s {shlex.quote(text)} | {command}"


def _for_windows(word: str) -> str:
    """Quote a word. Double quotes come first, since the Command Prompt understands them too."""
    if _BARE.fullmatch(word):
        return word
    if not _SPECIAL_IN_DOUBLE_QUOTES.search(word):
        return f'"{word}"'
    return _literal(word)


def _literal(text: str) -> str:
    """Return the text as a string in which PowerShell expands nothing."""
    return "'" + _SINGLE_QUOTES.sub(r"\g<0>\g<0>", text) + "'"
