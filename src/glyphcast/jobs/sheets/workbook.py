"""Which reader a workbook needs. That goes by its content, since exports often misname files."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from warnings import catch_warnings

from glyphcast.core.errors import DesignError, GlyphcastError, LimitError
from glyphcast.jobs.sheets.sheet import Sheet

MAX_UNPACKED_BYTES = 512 * 2**20

_ZIP = b"PK\3\4"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # XLS, or else an XLSX with a password


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


@contextmanager
def opened(data: bytes, label: str, encoding: str | None) -> Iterator[list[Sheet]]:
    """Give a workbook's sheets. Damage that shows while they are read raises `DesignError`."""
    try:
        with catch_warnings(action="ignore"):  # of styles and extensions that a reader skips
            yield _sheets(data, label, encoding)
    except (GlyphcastError, MemoryError, ImportError):
        raise
    except Exception:  # of zip, of XML, or a reader's own
        raise DesignError(
            f"{label} is not a readable XLSX, ODS or XLS workbook: it is damaged, has a password, "
            "or is of another kind. Save it as XLSX or CSV, without a password."
        ) from None


def _sheets(data: bytes, label: str, encoding: str | None) -> list[Sheet]:
    if data.startswith(_COMPOUND_FILE):
        from glyphcast.jobs.sheets import xls

        return xls.sheets(data, encoding)
    from glyphcast.io.unzipping import Archive

    archive = Archive(io.BytesIO(data))
    if archive.unpacked_size > MAX_UNPACKED_BYTES:
        raise LimitError(
            f"{label} unpacks to over {MAX_UNPACKED_BYTES >> 20} MiB, the limit for a workbook. "
            "Copy the rows that you need to a new one."
        )
    if "content.xml" in archive.namelist():
        from glyphcast.jobs.sheets import ods

        return ods.sheets(archive)
    from glyphcast.jobs.sheets import xlsx

    return xlsx.sheets(data)
