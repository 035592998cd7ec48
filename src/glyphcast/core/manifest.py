"""A record of the files that a job wrote in a folder, so that its next run can clear them away."""

import os
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from glyphcast.core.drafts import draft_beside
from glyphcast.core.errors import OutputError


class Manifest:
    """The files of one job in one folder, kept in a hidden file in that folder.

    Each line is JSON: the job, a file's name, and the SHA-256 of its content. Lines are added as
    the job goes, so a run that is killed loses no more than the line that it was writing.
    """

    def __init__(self, folder: str | os.PathLike[str], job: str) -> None:
        self.folder = Path(folder)
        self.job = job
        self.path = self.folder / f".glyphcast-{zlib.crc32(os.fsencode(job)):08x}.manifest"

    def record(self, paths: Iterable[Path]) -> None:
        """List these files, which are in the folder, with the content that they have now."""
        self.record_digests({path.name: _digest(path) for path in paths})

    def record_digests(self, digests: dict[str, str]) -> None:
        """List files by name, each with the SHA-256 of what has just been written to it."""
        lines = self._lines(digests)
        try:
            with self.path.open("ab") as file:
                file.write(lines)
        except OSError as error:
            raise self._cannot("write", self.path, error) from None

    def unchanged(self, paths: Iterable[Path]) -> set[Path]:
        """Return those of the paths that are listed, and are still as the job wrote them."""
        return {path for path, is_same in self.compared(paths).items() if is_same}

    def compared(self, paths: Iterable[Path]) -> dict[Path, bool]:
        """Say of each of the paths that is listed whether it is still as the job wrote it."""
        listed = self._read()
        return {path: listed[path.name] == _digest(path) for path in paths if path.name in listed}

    def prune(self, keep: Iterable[Path]) -> list[Path]:
        """Remove the listed files that are not in `keep`, and return their paths.

        A file that has changed since it was listed is someone's work. It is left, and forgotten.
        """
        listed = self._read()
        if not listed:
            return []
        # Files are compared, not names: on some disks Al.stl and al.stl are one file.
        kept_files = {identity(path) for path in keep} - {None}
        still_listed = {}
        removed = []
        for name, digest in listed.items():
            path = self.folder / name
            if identity(path) in kept_files:
                still_listed[name] = digest
            elif _digest(path) == digest and not path.is_symlink():
                try:
                    path.unlink()
                except OSError as error:
                    raise self._cannot("remove the superseded file", path, error) from None
                removed.append(path)
        self._rewrite(still_listed)
        return removed

    def discard(self) -> None:
        """Forget the job's files, and leave them where they are."""
        self._rewrite({})

    def _read(self) -> dict[str, str]:
        """Return the latest digest of each file, by its name."""
        try:
            lines = self.path.read_bytes().splitlines()
        except OSError:
            return {}
        import json

        listed = {}
        for line in lines:
            with suppress(ValueError, TypeError):  # A line may have been cut short.
                job, name, digest = json.loads(line)
                is_in_folder = Path(name).name == name and "\0" not in name
                if job == self.job and is_in_folder and digest:
                    listed[name] = digest
        return listed

    def _rewrite(self, listed: dict[str, str]) -> None:
        """Shorten the manifest to these files. If that fails, the longer one is still true."""
        with suppress(OSError):
            if not listed:
                self.path.unlink()
                return
            draft = draft_beside(self.path)
            draft.write_bytes(self._lines(listed))
            draft.replace(self.path)

    def _lines(self, digests: dict[str, str]) -> bytes:
        import json

        # The break comes first, to end a line that a killed run left open.
        lines = ("\n" + json.dumps([self.job, name, digest]) for name, digest in digests.items())
        return "".join(lines).encode()

    def _cannot(self, action: str, path: Path, error: OSError) -> OutputError:
        return OutputError(
            f"cannot {action} {str(path)!r}: {error.strerror}. "
            "Check the folder's permissions and the free space."
        )


def _digest(path: Path) -> str:
    """Return the SHA-256 of a file, or "" if there is no file to read."""
    import hashlib

    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return ""


def identity(path: str | os.PathLike[str]) -> tuple[int, int] | str | None:
    """Return what all names of one file share, links included, or None if there is no file."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    if not status.st_ino:  # Some network and cloud drives on Windows number no file.
        return os.path.normcase(os.path.realpath(path))
    return status.st_dev, status.st_ino
