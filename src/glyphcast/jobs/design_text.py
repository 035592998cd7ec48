"""Reading a design's TOML as people type it, and as word processors and chats leave it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from glyphcast.core.errors import DesignError
from glyphcast.core.options import Option, refuse_unknown

_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_KEY = re.compile(r"^[ \xa0]*([\w-]+)[ \xa0]*=[ \xa0]*", re.MULTILINE)
_CURLY_VALUE = re.compile(r"^([\w-]+ = )[“”„](.*)[“”] *$", re.MULTILINE)
# tomllib takes time and memory by the square of the number of a key's parts.
_ENDLESS_KEY = re.compile(r"""(?:^|[{,])[ \t[]{0,99}(?:[\w"'-]+ ?\. ?){200}""", re.MULTILINE)
_LARGEST_WHOLE = 2**63  # in TOML. tomllib takes larger ones, which Python then refuses to print.


def parsed(text: str, label: str) -> dict[str, Any]:
    """Return the keys and values of a design's TOML, or raise `DesignError`."""
    text = re.sub(r"\r\n?", "\n", text)
    # Valid TOML is never tidied, since a text of several lines may look like anything.
    with suppress(ValueError, RecursionError):
        return _loaded(text)
    try:
        return _loaded(_tidied(text))
    except (ValueError, RecursionError) as error:
        remedy = 'Write key = "text", or key = 1.5.'
        if "\\" in text:
            remedy += " In a path, write / for each \\."
        raise DesignError(f"{label} is not TOML: {error}. {remedy}") from None


def _loaded(text: str) -> dict[str, Any]:
    """Return the keys and values of strict TOML, or raise ValueError."""
    import tomllib

    if _ENDLESS_KEY.search(text):
        raise ValueError("a key has too many dots")
    try:
        keys = tomllib.loads(text)
        _check_sizes(keys)
    except tomllib.TOMLDecodeError:
        raise
    except ValueError:
        raise ValueError("a number is too large") from None
    return keys


def _check_sizes(value: Any) -> None:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _check_sizes(item)
    elif isinstance(value, int) and abs(value) > _LARGEST_WHOLE:
        raise ValueError


def _tidied(text: str) -> str:
    """Return TOML without what a word processor, a web page or a chat has done to it."""
    text = _FENCE.sub("", text)
    text = _KEY.sub(r"\1 = ", text)
    return _CURLY_VALUE.sub(r'\1"\2"', text)


def keywords_in(typed: Mapping[str, Any]) -> dict[str, Any]:
    """Return the values by keyword. A key may be in any case, and have hyphens as a flag has."""
    values = {key.lower().replace("-", "_"): value for key, value in typed.items()}
    if len(values) < len(typed):
        raise DesignError("a key is given twice, in two spellings. Remove one.")
    return values


def values_in(typed: Mapping[str, Any], declared: Mapping[str, Option]) -> dict[str, Any]:
    """Return the options, checked. A value may be written as its flag would take it."""
    refuse_unknown(typed, declared)
    values = dict(typed)
    for name, value in typed.items():
        if isinstance(value, str) and not declared[name].kind.takes(value):
            values[name] = declared[name].parsed(name, value)
        declared[name].checked(name, values[name])
    return values
