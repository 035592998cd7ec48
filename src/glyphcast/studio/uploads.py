"""The files that the page has sent: the only ones that its options may name."""

import os
import unicodedata
from pathlib import Path

from glyphcast.core.errors import LimitError, OptionError
from glyphcast.core.files import write_files

MAX_BYTES, MAX_TOTAL = 64 * 2**20, 512 * 2**20


def last_name(path: str) -> str:
    """Without its folders. A font's name is told from a file's by its folder or its suffix."""
    name = path.replace("\\", "/").rpartition("/")[2]
    return name if "." in name else f"./{name}"


def plain_name(name: str) -> str:
    """The last part of a path, as a name that every file system takes."""
    last = unicodedata.normalize("NFC", last_name(name).removeprefix("./"))
    kept = "".join(c if c in "._-" or unicodedata.category(c)[0] in "LMN" else "_" for c in last)
    return kept[-60:].strip(".-") or "file"


class Uploads:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _path(self, name: str) -> Path:
        return self.folder / f"@{plain_name(name)}"  # so that it is no device's name

    def add(self, name: str, data: bytes) -> str:
        path = self._path(name)
        others = sum(file.stat().st_size for file in self.folder.iterdir() if file != path)
        if others + len(data) > MAX_TOTAL:
            raise LimitError(
                f"uploads may add up to {MAX_TOTAL >> 20} MiB. Start the studio afresh."
            )
        write_files({path: lambda file: file.write(data)})
        return last_name(name)

    def find(self, name: str) -> str:
        """Return the path of the upload with this name. It is the studio's only file resolver."""
        folder, stored_name = os.path.split(name)
        is_resolved = folder == str(self.folder) and stored_name.startswith("@")
        path = self._path(stored_name[1:] if is_resolved else name)
        if not path.is_file():
            raise OptionError(f"{last_name(name)} has not been uploaded. Drop it on this page.")
        return str(path)

    def hidden(self, message: str) -> str:
        """With uploads called by their names alone."""
        start = os.path.join(self.folder, "@")
        return message.replace(repr(start)[1:-1], "").replace(start, "")
