"""The file `NAME.glyphcast`: a ZIP of `design.toml` and the files that it names.

No name in an archive is ever used as a path, so none can lead out of the folder it is unpacked in.
"""

import hashlib
import io
import os
import posixpath
import re
import struct
import tempfile
import unicodedata
import zlib
from collections.abc import Collection
from functools import cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from glyphcast.core.errors import DesignError, LimitError
from glyphcast.core.files import as_path, write_files
from glyphcast.core.windows import not_a_device
from glyphcast.io.unzipping import Archive, UnusualZipError

DESIGN = "design.toml"
MAX_BYTES = 2**30  # of all its files together, unpacked
_NAME_LENGTH = 60  # characters, which take at most 240 bytes
_DAMAGE = (BadZipFile, zlib.error, struct.error, EOFError, OSError, ValueError, RuntimeError)


class Bundle:
    """The content of an archive. `design` has the bytes of its design file."""

    def __init__(self, data: bytes, label: str) -> None:
        self.label = label
        try:
            self._files = _members(data, label)
        except UnusualZipError:
            raise DesignError(
                f"{label} has a password or an unusual compression. Zip it again without."
            ) from None
        except _DAMAGE:
            raise DesignError(
                f"{label} is damaged, or was cut short. Save it, or download it, again."
            ) from None
        # To zip a folder puts its name before that of each file.
        designs = [name for name in self._files if posixpath.basename(name) == DESIGN]
        if not designs:
            raise DesignError(
                f"{label} is no design: it is a ZIP with no {DESIGN}. Check the name."
            )
        place = min(designs, key=lambda name: name.count("/"))
        self._folder = posixpath.dirname(place)
        self.design = self._files[place]

    def content(self, path: str) -> bytes | None:
        """Return the file that the design calls `path`, or None if the archive lacks it."""
        return self._files.get(_normal(posixpath.join(self._folder, path)))

    def unpacked(self, path: str) -> str:
        """Return the path of a copy of a file, which lasts as long as this process."""
        data = self.content(path)
        if data is None:
            raise DesignError(
                f"{self.label} does not hold {path!r}, which its design names. Save it again."
            )
        name = re.sub(r"[^\w. -]", "_", file_name(path))[-_NAME_LENGTH:].strip(". ") or "file"
        copy = Path(_scratch().name, hashlib.sha256(data).hexdigest()[:32], not_a_device(name))
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            write_files({copy: lambda file: file.write(data)})
        return str(copy)


class Packer:
    """Gathers the files of an archive, and gives each a name of its own."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def add(self, path: str, source: str) -> str:
        """Take the file `path`, which is read from `source`, and return its path in the archive."""
        try:
            file = as_path(source)
            if file.stat().st_size + sum(map(len, self.files.values())) > MAX_BYTES:
                raise LimitError(
                    f"a design's files may add up to {MAX_BYTES >> 30} GiB. Save it as .toml."
                )
            data = file.read_bytes()
        except OSError as error:
            raise DesignError(f"cannot read {path!r}: {error.strerror}. Check the path.") from None
        others = [name for name, held in self.files.items() if held != data]
        name = free_name(file_name(path), [DESIGN, *others])
        self.files[name] = data
        # A font's name is told from a file's by its folder or its suffix.
        return name if "." in name else f"./{name}"

    def archive(self, design: bytes) -> bytes:
        """Return the archive's bytes, which do not depend on the time."""
        with ZipFile(file := io.BytesIO(), "w") as archive:
            for name, data in {DESIGN: design, **self.files}.items():
                entry = ZipInfo(name)
                entry.external_attr = 0o100644 << 16
                archive.writestr(entry, data, ZIP_DEFLATED)
        return file.getvalue()


def file_name(path: str) -> str:
    """Return a path without its folders, whichever kind of slash it has."""
    return posixpath.basename(_normal(path))


def free_name(name: str, taken: Collection[str]) -> str:
    """Return the name, with a number if it is taken. Case counts for nothing, as on many disks."""
    folded = {other.casefold() for other in taken}
    stem, suffix = os.path.splitext(name)
    number = 1
    while name.casefold() in folded:
        number += 1
        name = f"{stem}-{number}{suffix}"
    return name


def is_unpacked(path: str) -> bool:
    """Return whether this is one of the copies that end with this process."""
    has_any = _scratch.cache_info().currsize > 0
    return has_any and Path(path).resolve().is_relative_to(Path(_scratch().name).resolve())


@cache
def _scratch() -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory(prefix="glyphcast-", ignore_cleanup_errors=True)


def _normal(path: str) -> str:
    return posixpath.normpath(unicodedata.normalize("NFC", path).replace("\\", "/"))


def _members(data: bytes, label: str) -> dict[str, bytes]:
    with Archive(io.BytesIO(data)) as archive:
        if archive.unpacked_size > MAX_BYTES:
            raise LimitError(f"{label} unpacks to over {MAX_BYTES >> 30} GiB, which is the limit.")
        entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
        return {_normal(entry.filename): archive.read(entry) for entry in entries}
