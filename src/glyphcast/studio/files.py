"""The files that the page has sent: the only ones that a design in the studio may name."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from glyphcast.core.errors import OptionError
from glyphcast.studio.durable import write_durably

MAX_BYTES = 64 * 2**20
_SUFFIX = r"\.[a-z0-9]{1,8}"
_KEY = re.compile(rf"[0-9a-f]{{64}}({_SUFFIX})?")


def last_name(path: str) -> str:
    """Return a path without its folders.

    A font's name is told from a file's by its folder or its suffix, so a name with no suffix
    starts with `./`.
    """
    name = unicodedata.normalize("NFC", path.replace("\\", "/").rpartition("/")[2])
    return name if "." in name else f"./{name}"


def plain_name(name: str) -> str:
    """Return the last part of a path, as a name that every file system takes."""
    last = last_name(name).removeprefix("./")
    kept = "".join(c if c in "._-" or unicodedata.category(c)[0] in "LMN" else "_" for c in last)
    return kept[-60:].strip(".-") or "file"


class FileStore:
    """A folder of files, each named by its key: the digest of its content, and its suffix."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def add(self, name: str, data: bytes) -> str:
        """Keep a file that the user calls `name`, and return its key."""
        suffix = re.search(rf"{_SUFFIX}\Z", name.lower())
        key = hashlib.sha256(data).hexdigest() + (suffix[0] if suffix else "")
        if self.path(key) is None:
            write_durably(self.folder / key, data)
        return key

    def path(self, key: str) -> Path | None:
        """Return the path of the file with this key, or None if there is no such file."""
        if _KEY.fullmatch(key) and (self.folder / key).is_file():
            return self.folder / key
        return None


class Files:
    """The files of one design. `keys` gives the key of each, by the name that the user knows."""

    def __init__(self, store: FileStore, keys: Mapping[str, str]) -> None:
        self.store = store
        self.keys = {last_name(name): key for name, key in keys.items()}

    def find(self, name: str) -> str:
        """Return the path of the file with this name. It is the studio's only file resolver."""
        folder, last = os.path.split(name)
        is_resolved = folder == str(self.store.folder) and last in self.keys.values()
        key = last if is_resolved else self.keys.get(last_name(name), "")
        path = self.store.path(key)
        if path is None:
            raise OptionError(f"the studio does not have {last_name(name)}. Drop it on this page.")
        return str(path)

    def hidden(self, message: str) -> str:
        """Return a message with each file called by the name that the user knows."""
        folder = os.path.join(self.store.folder, "")
        message = message.replace(repr(folder)[1:-1], "").replace(folder, "")
        for name, key in self.keys.items():
            if _KEY.fullmatch(key):
                message = message.replace(key, name)
        return message
