"""The designs that the studio keeps in the data folder, one JSON file each.

Each file has one writer: the window that began it. A window that edits a design which it did not
begin writes a new file. So windows never overwrite each other, and need no lock between them, even
if they belong to two studios on different ports.
"""

import re
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import orjson

from glyphcast.core.errors import OptionError, OutputError
from glyphcast.core.windows import patiently
from glyphcast.studio.durable import write_durably
from glyphcast.studio.order import NOT_UNDERSTOOD, is_work

VERSION = 1
_ID = re.compile(r"[0-9a-f]{32}")
_writing = threading.Lock()  # One window's requests may overtake each other.


@dataclass(frozen=True)
class Kept:
    """A design as it was when a window last sent it."""

    id: str
    step: int
    """It grows with each request of that window."""
    changed: int
    """When it was last edited, in milliseconds since 1970."""
    held: bool
    """Whether that window may still have it open."""
    work: dict[str, Any]

    @classmethod
    def of(cls, record: Any) -> "Kept":
        """Return what a request's or a file's JSON holds, or raise OptionError."""
        match record:
            case {
                "id": str(name),
                "step": int(step),
                "changed": int(changed),
                "held": bool(held),
                "work": work,
            } if _ID.fullmatch(name) and is_work(work):
                # orjson reads deeper nesting than it writes, and such a work would spoil each list.
                with suppress(orjson.JSONEncodeError):
                    orjson.dumps({"work": work})
                    return cls(name, step, changed, held, work)
        raise OptionError(NOT_UNDERSTOOD)


class Shelf:
    """The folder of kept designs. A damaged file, or a later release's, is left as it is."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def keep(self, kept: Kept) -> None:
        """Write a design, unless a later step of it is there already."""
        with _writing:
            before = self.find(kept.id)
            if before is None or before.step < kept.step:
                self._write(kept)

    def release(self, name: str, step: int) -> None:
        """Note that a design's window has left it."""
        with _writing:
            kept = self.find(name)
            if kept and kept.step < step:
                self._write(replace(kept, step=step, held=False))

    def retire(self, name: str, step: int) -> None:
        """Remove a design that goes on under another id, unless another window has a part in it."""
        with _writing:
            kept = self.find(name)
            if kept and kept.step == step and not kept.held:
                self._remove(kept)

    def delete(self, name: str) -> None:
        """Remove a design, and the copies that `recent` lists as one with it."""
        with _writing:
            if deleted := self.find(name):
                for kept in self._all():
                    if kept.work == deleted.work:
                        self._remove(kept)

    def find(self, name: str) -> Kept | None:
        """Return the design with this id, or None if there is none that can be read."""
        if _ID.fullmatch(name):
            with suppress(OSError, orjson.JSONDecodeError, OptionError):
                record = orjson.loads(self._path(name).read_bytes())
                kept = Kept.of(record)
                if record.get("version") == VERSION and kept.id == name:
                    return kept
        return None

    def recent(self) -> list[Kept]:
        """Return the designs, the last edited first. Of several that are alike, one is listed."""
        distinct: dict[bytes, Kept] = {}
        for kept in sorted(self._all(), key=lambda kept: -kept.changed):
            distinct.setdefault(orjson.dumps(kept.work, option=orjson.OPT_SORT_KEYS), kept)
        return list(distinct.values())

    def _all(self) -> list[Kept]:
        found = (self.find(path.stem) for path in self.folder.glob("*.json"))
        return [kept for kept in found if kept]

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.json"

    def _write(self, kept: Kept) -> None:
        record = {"version": VERSION, **vars(kept)}
        data = orjson.dumps(record, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
        write_durably(self._path(kept.id), data)

    def _remove(self, kept: Kept) -> None:
        path = self._path(kept.id)
        try:
            patiently(lambda: path.unlink(missing_ok=True))
        except OSError as error:
            message = f"cannot delete {str(path)!r}: {error.strerror}. Check its permissions."
            raise OutputError(message) from None
