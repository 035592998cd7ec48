"""A job as data, and its file."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from glyphcast.core.errors import DesignError, GlyphcastError, LimitError, OptionError, near_names
from glyphcast.core.files import as_path, write_files
from glyphcast.core.options import Option, refuse_unknown
from glyphcast.jobs.registry import MAKERS, maker
from glyphcast.text.decode import decoded

VERSION = 1
MAX_BYTES = 32 * 2**20

_TEXT_OPTIONS = ("top", "bottom")
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_KEY = re.compile(r"^[ \xa0]*([\w-]+)[ \xa0]*=[ \xa0]*", re.MULTILINE)
_CURLY_VALUE = re.compile(r"^([\w-]+ = )[“”„](.*)[“”] *$", re.MULTILINE)
_TAG = re.compile(r"<[^<>]*>")
_ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*("[^"]*"|'[^']*')""")


class Design:
    """What to `make` (a command's name), from what text, with which options."""

    def __init__(self, make: str, text: str | None = None, **options: Any) -> None:
        if make not in MAKERS:
            hint = near_names(str(make), MAKERS) or f" It is one of {', '.join(MAKERS)}."
            raise OptionError(f"there is nothing called {make!r} to make.{hint}")
        self.make, self.text = make, text
        self.file: Path | None = None  # that it was loaded from
        self.note = ""  # for a report, if that file was not UTF-8
        self.declared: dict[str, Option] = maker(make).OPTIONS
        if text is not None and not (isinstance(text, str) and maker(make).TAKES_TEXT):
            keys = "top and bottom" if make == "logo" else "chars"
            wanted = "a string, in quotes" if maker(make).TAKES_TEXT else f"given as {keys}"
            raise OptionError(f"the text of a {make} must be {wanted}.")
        refuse_unknown(options, self.declared)
        self.options = {name: value for name, value in options.items() if value is not None}
        for name, value in self.options.items():
            self.declared[name].checked(name, value)

    def relocated(self, move: Callable[[str], Any]) -> dict[str, Any]:
        """The options, with `move` applied to the path of each file that they name."""
        return {k: self.declared[k].kind.relocated(v, move) for k, v in self.options.items()}

    def texts(self) -> dict[str, str]:
        """Return all that is lettered, by keyword: the text, or a logo's top and bottom."""
        texts = {"text": self.text} | {name: self.options.get(name) for name in _TEXT_OPTIONS}
        return {name: text for name, text in texts.items() if isinstance(text, str)}

    def _values(self, move: Callable[[str], str]) -> dict[str, Any]:
        """Return the text and the options, with `move` applied to each path, in markup too."""
        values = {} if self.text is None else {"text": self.text}
        values |= self.relocated(move)
        if self.options.get("markup"):
            values |= {name: _markup_relocated(text, move) for name, text in self.texts().items()}
        return values

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Design":
        """Paths in the file are relative to its folder."""
        file, label = as_path(path), repr(os.fspath(path))
        try:
            if file.stat().st_size > MAX_BYTES:
                raise LimitError(f"{label} is over {MAX_BYTES >> 20} MiB, the limit for a design.")
            data = file.read_bytes()
        except OSError as error:
            raise DesignError(f"cannot read {label}: {error.strerror}. Check the path.") from None
        design = cls.loads(data, label)
        design.file = file
        design.options = design._values(within(file.parent))
        design.text = design.options.pop("text", None)
        return design

    @classmethod
    def loads(cls, data: bytes, label: str) -> "Design":
        """With its paths as they are written."""
        content = decoded(data, label, fault=DesignError)
        typed = _parsed(content.text, label)
        try:
            design = cls._from_table(typed)
        except GlyphcastError as error:
            raise DesignError(f"{label}: {error}") from None
        design.note = content.note and f"{label} was {content.note}"
        return design

    @classmethod
    def _from_table(cls, typed: dict[str, Any]) -> "Design":
        values = {key.lower().replace("-", "_"): value for key, value in typed.items()}
        if len(values) < len(typed):
            raise DesignError("a key is given twice, in two spellings. Remove one.")
        version = values.pop("version", None)
        if isinstance(version, str) and version.isdecimal():
            version = float(version)
        if isinstance(version, int | float) and version > VERSION:
            raise DesignError(
                f"it is version {version:g}, and this glyphcast reads {VERSION}. Upgrade glyphcast."
            )
        if version != VERSION or "make" not in values:
            raise DesignError(
                f'a design begins with version = {VERSION} and make = "sign", or another command.'
            )
        make, text = str(values.pop("make")).lower(), values.pop("text", None)
        declared = cls(make).declared
        refuse_unknown(values, [*declared, "text", "make", "version"])
        for name, value in values.items():
            if isinstance(value, str) and not declared[name].kind.takes(value):
                values[name] = declared[name].parsed(name, value)  # as a flag would have it
        return cls(make, text, **values)

    def save(self, path: str | os.PathLike[str]) -> None:
        file = as_path(path)
        if file.suffix.lower() != ".toml":
            raise OptionError(
                f"cannot write a design as {str(file)!r}. Give a name that ends in .toml."
            )

        def relative(target: str) -> str:
            target = os.path.abspath(os.path.expanduser(target))
            if Path(target).drive == file.resolve().drive:
                target = os.path.relpath(target, file.resolve().parent)
            # A font's name is told from a file's by its folder or its suffix.
            return ("" if Path(target).suffix else "./") + Path(target).as_posix()

        data = self.dumps(relative)
        write_files({file: lambda opened: opened.write(data)})

    def dumps(self, move: Callable[[str], str]) -> bytes:
        import tomli_w

        try:
            return tomli_w.dumps(
                {"version": VERSION, "make": self.make, **self._values(move)}
            ).encode()
        except (TypeError, UnicodeError) as error:
            raise DesignError(
                f"a design file holds only numbers, names, paths and lists of them ({error}). "
                "Give the options in that form."
            ) from None

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"Design({self.make!r}, {self.text!r}{options})"


def _parsed(text: str, label: str) -> dict[str, Any]:
    """Return the keys and values of a design's TOML, or raise `DesignError`."""
    import tomllib

    text = re.sub(r"\r\n?", "\n", text)
    # Valid TOML is never tidied, since a text of several lines may look like anything.
    with suppress(tomllib.TOMLDecodeError, RecursionError):
        return tomllib.loads(text)
    try:
        return tomllib.loads(_tidied(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        remedy = 'Write key = "text", or key = 1.5.'
        if "\\" in text:
            remedy += " In a path, write / for each \\."
        raise DesignError(f"{label} is not TOML: {error}. {remedy}") from None


def _tidied(text: str) -> str:
    """Return TOML without what a word processor, a web page or a chat has done to it."""
    text = _FENCE.sub("", text)
    text = _KEY.sub(r"\1 = ", text)
    return _CURLY_VALUE.sub(r'\1"\2"', text)


def _markup_relocated(markup: str, move: Callable[[str], str]) -> str:
    """Return the markup, with `move` applied to each path that a tag names, such as a font's."""
    from html import escape, unescape

    from glyphcast.text.spans import SPAN_OPTIONS

    def moved(attribute: re.Match[str]) -> str:
        option = SPAN_OPTIONS.get(attribute[1].lower().replace("-", "_"))
        typed = unescape(attribute[2][1:-1])
        value = option.kind.relocated(typed, move) if option else typed
        return attribute[0] if value == typed else f'{attribute[1]}="{escape(value)}"'

    return _TAG.sub(lambda tag: _ATTRIBUTE.sub(moved, tag[0]), markup)


def within(folder: Path) -> Callable[[str], str]:
    """Takes a path as relative to this folder, with either kind of slash."""
    base = folder.resolve()
    return lambda path: os.path.join(base, os.path.expanduser(path.replace("\\", "/")))


def as_design(design: Design | str | os.PathLike[str]) -> Design:
    return design if isinstance(design, Design) else Design.load(design)
