"""The keys and the versions of a design file, and its two forms: TOML, and a ZIP that holds it."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from glyphcast.core.errors import DesignError, LimitError, OptionError
from glyphcast.core.files import FileResolver
from glyphcast.core.options import refuse_unknown
from glyphcast.jobs import design_text
from glyphcast.jobs.design_text import keywords_in, values_in
from glyphcast.jobs.plan import KEYS, Plan
from glyphcast.jobs.registry import maker
from glyphcast.text.decode import decoded

if TYPE_CHECKING:
    from glyphcast.jobs.bundle import Bundle

VERSION = 2
BUNDLE_SUFFIX = ".glyphcast"
MAX_TEXT_BYTES = 32 * 2**20
MAX_FILE_BYTES = 2**30

# A product of another package may have an option with one of these names. It goes under [options].
_RESERVED = (*KEYS, "options")


def bytes_of(file: Path, label: str) -> bytes:
    """Return the content of a design file of either form. Messages call it `label`."""
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise LimitError(f"{label} is over {MAX_FILE_BYTES >> 30} GiB, the limit for a design.")
        return file.read_bytes()
    except OSError as error:
        raise DesignError(f"cannot read {label}: {error.strerror}. Check the path.") from None


def opened(data: bytes, label: str) -> tuple[bytes, "Bundle | None"]:
    """Return the TOML in a design file, and the archive if that file is one."""
    if not data.startswith((b"PK\3\4", b"PK\5\6")):
        return data, None
    from glyphcast.jobs.bundle import Bundle

    bundle = Bundle(data, label)
    return bundle.design, bundle


def parsed(data: bytes, label: str) -> tuple[dict[str, Any], str]:
    """Return the keys of a design's TOML, and words for a report if it was not UTF-8."""
    if len(data) > MAX_TEXT_BYTES:
        raise LimitError(f"{label} is over {MAX_TEXT_BYTES >> 20} MiB, the limit for a design.")
    content = decoded(data, label, fault=DesignError)
    return design_text.parsed(content.text, label), content.note and f"{label} was {content.note}"


def contents(typed: dict[str, Any]) -> tuple[str, Any, dict[str, Any], Plan]:
    """Return the product's name, the text, the options and the plan that these keys stand for."""
    values = keywords_in(typed)
    version = _version(values.pop("version", None))
    if version is None or "make" not in values:
        raise DesignError('a design begins with version = 1 and make = "sign", or another command.')
    make, text = str(values.pop("make")).lower(), values.pop("text", None)
    declared = maker(make).options

    plan = Plan()
    if version == 1:
        for name in sorted(values.keys() & set(KEYS) - declared.keys()):
            raise DesignError(f"{name} came with version 2. Begin the file with version = 2.")
    else:
        plan = Plan.read({name: values.pop(name) for name in KEYS if name in values})
        for name in sorted(plan.files.keys() & declared.keys()):
            raise DesignError(f"{name} is under [files]. Move it above the first [section].")
        if isinstance(values.get("options"), dict):
            values.update(keywords_in(values.pop("options")))
    if make == "render":  # The options of a title's picture are its own.
        values, plan = values | plan.picture, replace(plan, picture={})
    refuse_unknown(values, [*declared, "text", "make", "version", "format"])
    return make, text, values_in(values, declared), plan


def _version(typed: Any) -> float | None:
    """Return the version if it is one, or raise DesignError for a later release's."""
    version = float(typed) if isinstance(typed, str) and typed.isdecimal() else typed
    if not isinstance(version, int | float):
        return None
    if version > VERSION:
        raise DesignError(
            f"it is version {version:g}, and this glyphcast reads {VERSION}. Upgrade glyphcast."
        )
    return version if version in (1, 2) else None


def written(make: str, text: str | None, options: dict[str, Any], plan: Plan) -> bytes:
    """Return a design's TOML, in the oldest version that can hold it."""
    import tomli_w

    keys: dict[str, Any] = {"version": VERSION if plan else 1, "make": make}
    if text is not None:
        keys["text"] = text
    keys |= options
    if plan:
        set_apart = {name: keys.pop(name) for name in _RESERVED if name in keys}
        keys |= plan.keys() | ({"options": set_apart} if set_apart else {})
    try:
        return tomli_w.dumps(keys, multiline_strings=_reads_back_from_lines(keys)).encode()
    except (TypeError, UnicodeError) as error:
        raise DesignError(
            f"a design file holds only numbers, names, paths and lists of them ({error}). "
            "Give the options in that form."
        ) from None


def _reads_back_from_lines(keys: dict[str, Any]) -> bool:
    """Rows are written on lines of their own, unless that would lose a carriage return."""
    return keys["version"] > 1 and "batch" in keys and "\\r" not in repr(keys | {"studio": ""})


def check_suffix(file: Path) -> None:
    """Raise OptionError unless a design can be saved under this name."""
    if file.suffix.lower() not in (".toml", BUNDLE_SUFFIX):
        raise OptionError(
            f"cannot write a design as {str(file)!r}. Give a name that ends in .toml, or in "
            f"{BUNDLE_SUFFIX} to include its files."
        )


def relative_to(file: Path) -> FileResolver:
    """Return what turns a path into the one to write in this `.toml` file."""

    def relative(target: str) -> str:
        from glyphcast.jobs.bundle import is_unpacked

        target = os.path.abspath(os.path.expanduser(target))
        if is_unpacked(target):
            raise DesignError(
                f"cannot write {str(file)!r}: it would lose the files that came with this design. "
                f"Give a name that ends in {BUNDLE_SUFFIX}."
            )
        if Path(target).drive == file.resolve().drive:
            target = os.path.relpath(target, file.resolve().parent)
        # A font's name is told from a file's by its folder or its suffix.
        return ("" if Path(target).suffix else "./") + Path(target).as_posix()

    return relative
