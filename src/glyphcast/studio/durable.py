"""Writing to the data folder, so that neither a killed process nor a power cut loses a file."""

import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from glyphcast.core.errors import OutputError
from glyphcast.core.files import write_files


def write_durably(path: Path, data: bytes) -> None:
    """Write a file whole, and return once it is on the disk. Raises OutputError."""

    def write(file: BinaryIO) -> None:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())

    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(
            f"cannot make the folder {str(path.parent)!r}: {error.strerror}. "
            "Set GLYPHCAST_DATA to a folder that you can write to."
        ) from None
    write_files({path: write})
    with suppress(OSError):  # Windows cannot open a folder, and has no need to.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
