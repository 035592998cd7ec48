"""What a batch has finished, so that it can resume. It is kept with the caches, not the pieces."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from glyphcast.core.folders import cache_folder
from glyphcast.version import __version__


class Finished(NamedTuple):
    files: list[Path]
    remarks: list[str]


def digest(jobs: Iterable[bytes]) -> str:
    return hashlib.sha256(__version__.encode() + b"".join(jobs)).hexdigest()


class Journal:
    """A line for each piece of work: its digest, its remarks, and each file's size and date."""

    def __init__(self, folder: Path, job: str) -> None:
        self.folder = folder
        name = hashlib.sha256(os.fsencode(folder.resolve() / job)).hexdigest()[:32]
        self.path = cache_folder() / "batches" / name
        self.entries: dict[str, dict[str, Any]] = {}
        with suppress(OSError):  # without it, work is only done again
            self.path.parent.mkdir(parents=True, exist_ok=True)
            for line in self.path.read_bytes().splitlines():
                with suppress(ValueError, TypeError):  # the last may be cut short
                    self.entries.update(orjson.loads(line))

    def finished(self, work: str) -> Finished | None:
        """Return its files and remarks, if the files are still as they were written."""
        entry = self.entries.get(work)
        if entry is None:
            return None
        if any(self._stamp(name) != stamp for name, stamp in entry["files"].items()):
            return None
        return Finished([self.folder / name for name in entry["files"]], entry["remarks"])

    def record(self, work: str, done: Finished) -> None:
        stamps = {path.name: self._stamp(path.name) for path in done.files}
        entry = {work: {"files": stamps, "remarks": done.remarks}}
        with suppress(OSError), self.path.open("ab") as file:
            file.write(b"\n" + orjson.dumps(entry))

    def _stamp(self, name: str) -> list[int]:
        with suppress(OSError):
            status = (self.folder / name).stat()
            return [status.st_size, status.st_mtime_ns]
        return []
