"""The folder that a batch writes to, which it may share with other batches and other people."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from glyphcast.core.errors import OutputError
from glyphcast.core.files import remove_drafts, write_files
from glyphcast.core.manifest import Manifest, identity
from glyphcast.jobs.design import Design
from glyphcast.jobs.journal import Finished, Journal


class InTheWayError(OutputError):
    """A file that has a piece's name, and that the batch must not replace."""


def job_name(folder: Path, design: Design, table: Path, *others: object) -> str:
    """Return the name that a batch keeps while its design and its table are corrected.

    A design is known by its file, or if it has none, by what it makes from which text. Paths count
    from the `folder`, so that a project can be moved. The `others` tell batches apart too.
    """

    def located(file: Path) -> str:
        try:
            return Path(os.path.relpath(file.resolve(), folder.resolve())).as_posix()
        except ValueError:  # it is on another drive
            return str(file.resolve())

    which = located(design.file) if design.file else (design.make, design.texts())
    facts = ascii((which, located(table), *others))
    return "batch " + hashlib.sha256(facts.encode()).hexdigest()[:16]


class OutputFolder:
    """Writes one batch's pieces. It replaces and removes only what that batch wrote before."""

    def __init__(self, path: Path, job: str, inputs: Iterable[str | Path], force: bool) -> None:
        try:
            path.mkdir(parents=True, exist_ok=True)
            present = list(path.iterdir())
        except OSError as error:
            raise OutputError(
                f"cannot make the folder {str(path)!r}: {error.strerror}. Choose another."
            ) from None
        remove_drafts(path)
        self.path, self._force = path, force
        self._inputs = {identity(file): Path(file) for file in map(os.path.expanduser, inputs)}
        self._inputs.pop(None, None)
        self._journal, self._manifest = Journal(path, job), Manifest(path, job)
        self._own = {identity(file) for file in self._manifest.unchanged(present)} - {None}
        manifests = {file for file in present if file.suffix == self._manifest.path.suffix}
        self._is_shared = bool(manifests - {self._manifest.path})

    def finished(self, work: str) -> Finished | None:
        """Return what an earlier run made of this work, if it is all still there."""
        done = self._journal.finished(work)
        if done and all(identity(file) in self._own for file in done.files):
            return done
        return None

    def write(self, work: str, files: Mapping[str, bytes], remarks: list[str]) -> Finished:
        """Write the files of one piece, all or none. Raises `InTheWayError` for none."""
        contents = {self.path / Path(name).name: data for name, data in files.items()}
        ours = {path: data for path, data in contents.items() if self._claims(path, data)}
        write_files({path: partial(_put, data) for path, data in ours.items()})
        digests = {path.name: hashlib.sha256(data).hexdigest() for path, data in ours.items()}
        self._manifest.record_digests(digests)
        done = Finished(list(contents), remarks)
        self._journal.record(work, done)
        return done

    def prune(self, keep: Iterable[Path]) -> list[Path]:
        """Remove the pieces of earlier runs that are not in `keep`, and return their paths."""
        return self._manifest.prune([*keep, *self._inputs.values()])

    def _claims(self, path: Path, data: bytes) -> bool:
        """Return whether to write this file, or else leave the same bytes to another batch."""
        file = identity(path)
        if file in self._inputs:
            raise InTheWayError(
                f"{str(path)!r} is an input of this batch, and would be lost. "
                "Choose another folder."
            )
        if file is None or file in self._own:
            return True
        if _holds(path, data):
            # In a folder of its own, this batch wrote it, and was killed before it could say so.
            return not self._is_shared
        if self._force:
            return True
        raise InTheWayError(
            f"{str(path)!r} is in the way: this batch did not write it, or it has been changed "
            "since. Choose another folder, or replace it with --force (force=True in Python)."
        )


def _holds(path: Path, data: bytes) -> bool:
    with suppress(OSError):
        return path.stat().st_size == len(data) and path.read_bytes() == data
    return False


def _put(data: bytes, file: BinaryIO) -> None:
    file.write(data)
