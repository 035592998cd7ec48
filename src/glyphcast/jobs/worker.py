"""Making pieces in another process, or on another machine, which shares no file with this one.

Text arrives laid out. Fonts are named by their content and sent only to a worker that asks; other
files travel with the job, and the results come back as bytes.
"""

import hashlib
import io
import os
import pickle
import tempfile
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from glyphcast.core.cache import Cache
from glyphcast.core.errors import DesignError, GlyphcastError
from glyphcast.font.font import Font
from glyphcast.io.formats import FORMATS, in_millimetres
from glyphcast.io.sheet import Sheet
from glyphcast.jobs.maker import Maker
from glyphcast.jobs.registry import Make, maker
from glyphcast.jobs.report import fonts_note
from glyphcast.jobs.results import layouts_of, remarks_of
from glyphcast.mesh.mesh import Mesh

_FONTS_KEPT = 32
_CACHE_BYTES = 8 * 2**20  # a font: ample for an alphabet, and no more however many rows follow


class Attached(str):
    """The path of a file that goes with a job."""


class Job(NamedTuple):
    make: str  # the product's name and revision, so that another's work is never kept
    text: Any
    options: dict[str, Any]
    name: str  # of the file to write
    as_parts: bool  # give the solids or drawings, to be packed, in place of the file


class Parcel(NamedTuple):
    make: Make
    jobs: list[bytes]
    files: dict[str, bytes]  # by digest and suffix
    fonts: dict[str, bytes]  # pickled, by digest


class Made(NamedTuple):
    """A worker's answer to a job: the piece's files by name, or else its parts to be packed."""

    files: dict[str, bytes]
    parts: list[Mesh] | dict[str, Sheet]
    remarks: list[str]
    slicer: str = "prusa"
    compact: bool = False


class Lacks(NamedTuple):
    """A worker's answer when it needs these fonts first."""

    fonts: set[str]


_digests: WeakKeyDictionary[Font, str] = WeakKeyDictionary()


def packed(job: Job, files: dict[str, bytes], fonts: dict[str, Font]) -> bytes:
    """Return bytes that depend only on the job's content. What it refers to joins the dicts."""

    class Packer(pickle.Pickler):
        def persistent_id(self, thing: Any) -> Any:
            if isinstance(thing, Font):
                if thing not in _digests:
                    _digests[thing] = hashlib.sha256(pickle.dumps(thing)).hexdigest()
                fonts[_digests[thing]] = thing
                return "font", _digests[thing]
            if isinstance(thing, Attached):
                name, data = _contents(thing)
                files[name] = data
                return "file", name
            return None

    Packer(file := io.BytesIO()).dump(job)
    return file.getvalue()


def _contents(path: str) -> tuple[str, bytes]:
    try:
        status = Path(path).expanduser().stat()
        return _read(str(path), status.st_size, status.st_mtime_ns)
    except OSError as error:
        raise DesignError(f"cannot read {str(path)!r}: {error.strerror}. Check the path.") from None


@lru_cache(4)
def _read(path: str, *_: int) -> tuple[str, bytes]:
    data = Path(path).expanduser().read_bytes()
    return hashlib.sha256(data).hexdigest() + Path(path).suffix, data


_fonts: dict[str, Font] = {}


def work(parcel: Parcel, needed: set[str]) -> Lacks | list[Made | GlyphcastError]:
    """Return what each job made, or the error that stopped it."""
    fonts = {digest: font for digest in needed if (font := _fonts.get(digest))}
    for digest in parcel.fonts.keys() - fonts.keys():
        fonts[digest] = pickle.loads(parcel.fonts[digest])
        fonts[digest].cache = Cache(_CACHE_BYTES)
    if len(_fonts) > _FONTS_KEPT:
        _fonts.clear()
    _fonts.update(fonts)
    if needed - fonts.keys():
        return Lacks(needed - fonts.keys())
    with tempfile.TemporaryDirectory() as name:
        inputs, outputs = Path(name), Path(name, "out")
        outputs.mkdir()
        for file, data in parcel.files.items():
            (inputs / file).write_bytes(data)
        lookup: Mapping[str, Callable[[str], Any]] = {
            "font": fonts.__getitem__,
            "file": lambda n: str(inputs / n),
        }

        class Unpacker(pickle.Unpickler):
            def persistent_load(self, reference: Any) -> Any:
                return lookup[reference[0]](reference[1])

        product = maker(parcel.make)
        return [_done(product, Unpacker(io.BytesIO(job)).load(), outputs) for job in parcel.jobs]


def _done(product: Maker, job: Job, folder: Path) -> Made | GlyphcastError:
    suffix = Path(job.name).suffix
    try:
        result = product.make(job.text, job.options)
        if job.as_parts and FORMATS[suffix].takes == "drawing":
            made = Made({}, sheets_to_pack(result, suffix), [])
        elif job.as_parts:
            slicer, compact = getattr(result, "slicer", "prusa"), getattr(result, "compact", False)
            made = Made({}, solids_to_pack(result, suffix), [], slicer, compact)
        else:
            made = Made(_files(result, folder / job.name), [], [])
        fonts = fonts_note(layouts_of(result, product, job.text, job.options))
        return made._replace(remarks=list(filter(None, [fonts, *remarks_of(result, suffix)])))
    except GlyphcastError as error:
        return DesignError(str(error).replace(f"{folder}{os.sep}", ""), option=error.option)
    finally:
        for file in folder.iterdir():
            file.unlink()


def _files(result: Any, path: Path) -> dict[str, bytes]:
    """Save the result, and return the contents of its files by name."""
    written = sorted(result.save(path), key=lambda file: (file.stem, file.suffix))
    return {file.name: file.read_bytes() for file in written}


def sheets_to_pack(result: Any, suffix: str) -> dict[str, Sheet]:
    """Return the drawings to be packed, in millimetres, by the name of each one's material."""
    sheets = result.drawing_for(suffix)._for_files(suffix, result.cutting)
    drawn = {name: sheet for name, sheet in sheets.items() if sheet.marks}
    if not drawn:
        raise DesignError("there is nothing to cut. Give text that draws something.")
    return drawn


def solids_to_pack(result: Any, suffix: str) -> list[Mesh]:
    """Return the solids to be packed, in millimetres."""
    solids: list[Mesh]
    if hasattr(result, "on_bed"):
        solids = result.on_bed()
    elif FORMATS[suffix].filaments:
        solids = result.parts()
    else:
        # A piece may need several files, as an inlay does in a format that has no colours.
        by_file = result.solids(suffix).values() if hasattr(result, "solids") else [result.mesh()]
        solids = [solid.for_file(suffix) for solid in by_file]
    scale = in_millimetres(solids[0].units)
    return solids if scale == 1 else [solid.scaled(scale) for solid in solids]
