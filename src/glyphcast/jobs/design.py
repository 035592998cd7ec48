"""A job as data, and its file."""

import copy
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from glyphcast.core.errors import DesignError, GlyphcastError, LimitError, OptionError
from glyphcast.core.files import Destination, FilePath, FileResolver, as_path
from glyphcast.core.options import refuse_unknown
from glyphcast.jobs.registry import maker
from glyphcast.text.decode import decoded

VERSION = 1
MAX_BYTES = 32 * 2**20

_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_KEY = re.compile(r"^[ \xa0]*([\w-]+)[ \xa0]*=[ \xa0]*", re.MULTILINE)
_CURLY_VALUE = re.compile(r"^([\w-]+ = )[“”„](.*)[“”] *$", re.MULTILINE)


class Design:
    """What to `make`, from what text, with which options.

    `make` is a command's name, or a product's function. An option that lacks its prerequisite is
    kept, since a table may supply that, and otherwise has no effect.

    >>> design = gc.Design("sign", "Olivia", hole=4)
    >>> design.save("keychain.toml")
    >>> design.result().save("keychain.3mf")
    """

    def __init__(
        self, make: str | Callable[..., Any], text: str | None = None, **options: Any
    ) -> None:
        self.maker = maker(make)
        self.make = self.maker.name
        self.declared = self.maker.options
        self.file: Path | None = None
        """The file that it was loaded from."""
        self.note = ""
        """Words for a report, if that file was not UTF-8."""
        self._take(text, options)

    def _take(self, text: str | None, options: Mapping[str, Any]) -> None:
        if text is not None and not self.maker.takes_text:
            texts = self.maker.artwork_options or sorted(self.declared.keys() & {"chars"})
            remedy = f"must be given as {' and '.join(texts)}" if texts else "is not used"
            raise OptionError(f"the text of a {self.make} {remedy}.", option="text")
        if text is not None and not isinstance(text, str):
            message = f"the text of a {self.make} must be a string, in quotes."
            raise OptionError(message, option="text")
        refuse_unknown(options, self.declared)
        self.text = text
        self.options = {name: value for name, value in options.items() if value is not None}
        for name, value in self.options.items():
            self.declared[name].checked(name, value)

    def replaced(self, **changes: Any) -> "Design":
        """Return a copy with another `text`, or other options. None takes an option away."""
        other = copy.copy(self)
        other._take(changes.pop("text", self.text), self.options | changes)
        return other

    def result(self) -> Any:
        """Make what it describes, and return that, ready to be saved or drawn."""
        return self.maker.make(self.text, self.effective_options())

    def effective_options(self) -> dict[str, Any]:
        """Return the options, without those that lack a prerequisite."""
        idle = self.maker.without_effect(self.options)
        return {name: value for name, value in self.options.items() if name not in idle}

    def idle_notes(self) -> list[str]:
        """Return words for a report about each option that lacks its prerequisite."""
        return [
            f"{name} had no effect, since it goes with {self.maker.prerequisite_of(name)}"
            for name in self.maker.without_effect(self.options)
        ]

    def texts(self) -> dict[str, str]:
        """Return all that is lettered, by keyword: the text, or a logo's top and bottom."""
        texts = {"text": self.text}
        texts |= {name: self.options.get(name) for name in self.maker.artwork_options}
        return {name: text for name, text in texts.items() if isinstance(text, str)}

    def relocated(self, move: Callable[[str], Any]) -> dict[str, Any]:
        """Return the options, with `move` applied to the path of each file that they name."""
        return {
            name: self.declared[name].kind.relocated(value, move)
            for name, value in self.options.items()
        }

    def _values(self, move: FileResolver) -> dict[str, Any]:
        """Return the text and the options, with `move` applied to each path, in markup too."""
        values = {} if self.text is None else {"text": self.text}
        values |= self.relocated(move)
        if self.options.get("markup"):
            from glyphcast.jobs import markup_files

            for name, text in self.texts().items():
                values[name] = markup_files.relocated(text, move)
        return values

    def with_markup_resolved(self, resolve: FileResolver) -> "Design":
        """Return a copy whose markup names only files that `resolve` has found."""
        if not self.options.get("markup"):
            return self
        from glyphcast.jobs import markup_files

        texts = {name: markup_files.resolved(text, resolve) for name, text in self.texts().items()}
        return self.replaced(**texts)

    @classmethod
    def load(cls, path: FilePath) -> "Design":
        """Read a design file. The paths in it count from its folder."""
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
        """Read a design file's bytes, leaving its paths as they are. Messages call it `label`."""
        content = decoded(data, label, fault=DesignError)
        typed = _parsed(content.text, label)
        try:
            design = cls._from_table(typed)
        except GlyphcastError as error:
            raise DesignError(f"{label}: {error}", option=error.option) from None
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

    def save(self, path: FilePath, force: bool = False) -> list[Path]:
        """Write it as TOML, with paths that count from that file, and return the file's path."""
        destination = Destination.of(path, force)
        file = destination.path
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
        return destination.write({file: lambda opened: opened.write(data)})

    def dumps(self, move: FileResolver) -> bytes:
        """Return the bytes of its file, with `move` applied to each path."""
        import tomli_w

        if not isinstance(self.maker.reference, str):
            raise DesignError(
                f"a design file cannot hold the function {self.make}. List that in its package, "
                "under the entry-point group glyphcast.products."
            )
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


def within(folder: Path) -> FileResolver:
    """Return a resolver for paths that count from this folder, with either kind of slash."""
    base = folder.resolve()
    return lambda path: os.path.join(base, os.path.expanduser(path.replace("\\", "/")))


def as_design(design: Design | FilePath) -> Design:
    """Return the design itself, or the one that a file holds."""
    return design if isinstance(design, Design) else Design.load(design)
