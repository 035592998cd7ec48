"""Writing files whole or not at all, and never over what the user did not mean to replace."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from glyphcast.core import windows
from glyphcast.core.drafts import draft_beside
from glyphcast.core.drafts import remove_drafts as remove_drafts
from glyphcast.core.errors import OutputError
from glyphcast.core.manifest import Manifest, identity

FilePath = str | os.PathLike[str]
Writer = Callable[[BinaryIO], object]
FileResolver = Callable[[str], str]
"""Returns the path to read for a file that a user named, or raises OptionError to refuse it."""


def as_path(path: Any) -> Path:
    """Return the path with any ~ expanded, or raise OutputError for what is not a path."""
    if not isinstance(path, str | bytes | os.PathLike) or "\0" in os.fsdecode(path):
        raise OutputError(f"{path!r} is not a file's path. Give one, with its suffix.")
    return Path(os.path.expanduser(os.fsdecode(path)))


def check_writable(path: Path) -> None:
    """Refuse, before any work is done, a path that plainly cannot be written."""
    folder = path.parent
    if os.path.isdir(path):
        cause = "it is a folder. Give a file's name"
    elif os.path.exists(path) and not os.path.isfile(path):
        cause = "it is a device or a pipe. Give a file's name"
    elif not os.path.isdir(folder):
        cause = f"there is no folder {str(folder)!r}. Create it, or choose another"
    elif not os.access(folder, os.W_OK):
        cause = "its folder is read-only. Choose another"
    elif os.path.exists(path) and not os.access(path, os.W_OK):
        cause = "it is read-only. Choose another name"
    elif obstacle := windows.obstacle_to_writing(path):
        cause = obstacle
    else:
        return
    raise OutputError(f"cannot write {str(path)!r}: {cause}.")


def _followed(path: Path) -> Path:
    """Return the path that any links lead to. `Path.resolve` would raise on a loop of them."""
    return Path(os.path.realpath(path))


def write_files(writers: Mapping[Path, Writer]) -> None:
    """Write each file beside its place, and move them in only when all are complete."""
    drafts: dict[Path, Path] = {}
    for path in writers:
        check_writable(path)
    for folder in {_followed(path).parent for path in writers}:
        remove_drafts(folder)
    try:
        for path, write in writers.items():
            target = _followed(path)  # a link is written through, not replaced
            drafts[target] = draft = draft_beside(target)
            with draft.open("xb") as file:
                write(file)
            with suppress(FileNotFoundError):
                draft.chmod(target.stat().st_mode)
        for path, draft in drafts.items():
            windows.patiently(partial(draft.replace, path))
    except OSError as error:
        raise OutputError(
            f"cannot write {str(path)!r}: {error.strerror or error}. "
            "Check the name, the folder's permissions and the free space."
        ) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


@dataclass(frozen=True)
class Destination(os.PathLike[str]):
    """Where a job writes, and what it must not replace there.

    It is passed inward in place of a path, as far as the write. To turn it into a string on the
    way would lose `force` and `inputs`.
    """

    path: Path
    force: bool = False  # Replace side files that someone else wrote.
    inputs: tuple[Path, ...] = ()  # The files that the job reads. Nothing replaces these.

    @classmethod
    def of(cls, path: Any, force: bool = False) -> "Destination":
        """Return the destination for a str, a PathLike, or a Destination, which keeps its facts."""
        if isinstance(path, Destination):
            return replace(path, force=path.force or bool(force))
        return cls(as_path(path), bool(force))

    def reading(self, inputs: Iterable[str | os.PathLike[str]]) -> "Destination":
        """Return a copy that protects these files too."""
        more = (Path(os.path.expanduser(path)) for path in inputs)
        return replace(self, inputs=(*self.inputs, *more))

    def check(self, paths: Iterable[Path], side: Collection[Path] = ()) -> None:
        """Raise OutputError if `write` would refuse one of these paths. Nothing is changed."""
        sources = {identity(source): source for source in self.inputs}
        side_files = set(side) - {self.path}
        in_the_way = []
        for path in paths:
            check_writable(path)
            file = identity(path)
            if file is None:
                continue
            if file in sources:
                raise _replaces_input(path, sources[file])
            if path in side_files and not self.force:
                in_the_way.append(path)
        if in_the_way:
            self._refuse_others_work(in_the_way)

    def write(
        self, writers: Mapping[Path, Writer], side: Collection[Path] = (), series: bool = False
    ) -> list[Path]:
        """Write all of the files or none, and return their paths.

        `side` has those whose names the user did not give. A `series` is a set of files whose
        number may differ in the next run, such as frames. What an earlier run of a series wrote
        to this destination, and this run does not, is removed unless it has been changed.
        """
        self.check(writers, side)
        write_files(writers)
        written = list(writers)
        manifest = self._manifest()
        if series and written != [self.path]:
            manifest.record(written)
            manifest.prune([*written, *self.inputs])
        else:
            manifest.prune([*written, *self.inputs])
            manifest.discard()
        return written

    def _manifest(self) -> Manifest:
        return Manifest(self.path.parent, self.path.name)

    def _refuse_others_work(self, paths: list[Path]) -> None:
        from glyphcast.core.authorship import is_own_side_file

        unchanged = self._manifest().compared(paths)
        for path in paths:
            is_own = unchanged.get(path)
            # A PNG is told exactly by its content, even one that a killed run never listed.
            if is_own is None or (not is_own and path.suffix.lower() == ".png"):
                is_own = is_own_side_file(path, self.path)
            if not is_own:
                raise OutputError(
                    f"writing {str(self.path)!r} would replace {str(path)!r}, which this job did "
                    "not write, or which has been changed since. Choose another name, or replace "
                    "it with --force (force=True in Python)."
                )

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return str(self.path)


def _replaces_input(path: Path, source: Path) -> OutputError:
    which = "it" if path == source else f"it is the same file as {str(source)!r}, which"
    return OutputError(
        f"cannot write {str(path)!r}: {which} is an input of this job, and would be lost. "
        "Choose another name for the output."
    )
