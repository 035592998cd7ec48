"""Making the file that is downloaded. These functions run in a `Worker`."""

from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from glyphcast.core.errors import GlyphcastError
from glyphcast.core.threads import reported
from glyphcast.studio.caveats import refuse_impossible
from glyphcast.studio.delivery import Delivery
from glyphcast.studio.files import FileStore
from glyphcast.studio.order import Order
from glyphcast.studio.shown import rendering_of, result_of

_REHEARSED_TEXT = 100  # characters


def make(work: dict[str, Any], store: FileStore, folder: Path) -> tuple[str, list[str]]:
    """Make a work's files in an empty folder.

    Return the path of the one to send, which is an archive if there are several, and warnings.
    """
    delivery = Delivery(Order(work, store))
    refuse_impossible(delivery)
    order, out = delivery.order, folder / "files"
    out.mkdir()
    warnings = []
    if order.table is not None:
        from glyphcast.studio.batches import run

        warnings = run(order, out)
    else:
        subject = rendering_of(order) if delivery.is_staged else result_of(order)
        _save(subject, out / delivery.file_name)

    files = [path for path in sorted(out.iterdir()) if not path.name.startswith(".glyphcast-")]
    if not files:
        raise GlyphcastError("nothing could be made. Correct the rows that are marked.")
    if len(files) == 1 and order.table is None:
        return str(files[0]), warnings
    return str(_archived(files, folder / f"{order.stem}.zip")), warnings


def rehearse(work: dict[str, Any], store: FileStore, folder: Path) -> None:
    """Load what a download of this work needs, so that the first one is as quick as the rest."""
    delivery = Delivery(Order(work, store))
    order = delivery.order
    is_short = sum(map(len, order.design().texts().values())) <= _REHEARSED_TEXT
    is_one_solid = ".stl" in order.maker.suffixes and order.table is None
    if is_one_solid and is_short and not delivery.is_staged:
        make(work, store, folder)
    elif delivery.kind.takes != "page":
        delivery.kind.load()


def _save(subject: Any, path: Path) -> None:
    """Save a result. A refusal names the file without its folder, which the user never sees."""
    try:
        subject.save(path)
    except GlyphcastError as error:
        message = str(error).replace(repr(str(path)), path.name)
        raise type(error)(message, option=error.option) from None


def _archived(files: list[Path], path: Path) -> Path:
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for file in reported("Packing", files):
            archive.write(file, file.name)
    return path
