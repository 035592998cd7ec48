"""Making pieces in another process, or on another machine, which shares no file with this one.

Text arrives laid out. Fonts are named by their content and sent only to a worker that asks; other
files travel with the job, and the results come back as bytes.
"""

import hashlib
import io
import os
import pickle
import tempfile
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from glyphcast.core.cache import Cache
from glyphcast.core.errors import DesignError, GlyphcastError
from glyphcast.core.files import Destination, Writer
from glyphcast.font.font import Font
from glyphcast.io.formats import FORMATS, in_millimetres
from glyphcast.io.sheet import Sheet
from glyphcast.jobs.maker import Maker
from glyphcast.jobs.registry import Make, maker
from glyphcast.jobs.report import fonts_note
from glyphcast.jobs.results import layouts_of, remarks_of
from glyphcast.mesh.mesh import Mesh
from glyphcast.printing.piece import Piece

_FONTS_KEPT = 32
_CACHE_BYTES = 8 * 2**20  # a font: ample for an alphabet, and no more however many rows follow
_QUICK = 0.03  # seconds. Pieces that are made within this time are small enough to keep together.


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
    file = io.BytesIO()
    _Packer(file, files, fonts).dump(job)
    return file.getvalue()


def _enclosed(name: str) -> Any:
    """Stand, in a packed job, for a font or a file that travels beside it."""
    raise pickle.UnpicklingError(f"{name} is not in the job itself. Read that with _Unpacker.")


class _Packer(pickle.Pickler):
    """Names each font and file by its content, and puts the thing itself into a dict."""

    def __init__(self, file: io.BytesIO, files: dict[str, bytes], fonts: dict[str, Font]) -> None:
        super().__init__(file)
        self._files, self._fonts = files, fonts

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, Font):
            if thing not in _digests:
                _digests[thing] = hashlib.sha256(pickle.dumps(thing)).hexdigest()
            name = _digests[thing]
            self._fonts[name] = thing
        elif isinstance(thing, Attached):
            name, data = _contents(thing)
            self._files[name] = data
        else:
            return NotImplemented
        return _enclosed, (name,)


class _Unpacker(pickle.Unpickler):
    """Reads a packed job, given the font or the file's path that each name stands for."""

    def __init__(self, job: bytes, enclosed: Mapping[str, Font | str]) -> None:
        super().__init__(io.BytesIO(job))
        self._enclosed = enclosed

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        return self._enclosed.__getitem__ if found is _enclosed else found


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
        enclosed: dict[str, Font | str] = dict(fonts)
        for file, data in parcel.files.items():
            (inputs / file).write_bytes(data)
            enclosed[file] = str(inputs / file)
        jobs = [_Unpacker(job, enclosed).load() for job in parcel.jobs]
        product = maker(parcel.make)
        return _all_done((_steps(product, job, outputs) for job in jobs), outputs)


def _all_done(jobs: Iterable[Iterator[Made | None]], folder: Path) -> list[Made | GlyphcastError]:
    """Return the outcome of each job, which is given as its steps.

    Quick jobs take each step together. That is a sixth faster than one job after another, since
    the code for one step stays in the processor's cache, and that for a whole job does not.
    """
    outcomes: dict[int, Made | GlyphcastError] = {}
    begun: dict[int, Iterator[Made | None]] = {}

    def advance(nth: int) -> None:
        try:
            outcome: Made | GlyphcastError | None = next(begun[nth])
        except GlyphcastError as error:
            message = str(error).replace(f"{folder}{os.sep}", "")
            outcome = DesignError(message, option=error.option)
        if outcome is not None:
            outcomes[nth] = outcome
            del begun[nth]

    def finish() -> None:
        while begun:
            for nth in list(begun):
                advance(nth)

    for nth, steps in enumerate(jobs):
        if not begun:
            deadline = time.monotonic() + _QUICK
        begun[nth] = steps
        advance(nth)
        if time.monotonic() > deadline:
            finish()
    finish()
    return [outcomes[nth] for nth in sorted(outcomes)]


def _steps(product: Maker, job: Job, folder: Path) -> Iterator[Made | None]:
    """Do a job, pausing between its steps, and yield at last what it made."""
    suffix = Path(job.name).suffix
    result = product.make(job.text, job.options)
    if isinstance(result, Piece):  # Anything else may be a film, which must not wait in memory.
        yield None
    if job.as_parts and FORMATS[suffix].takes == "drawing":
        made = Made({}, sheets_to_pack(result, suffix), [])
    elif job.as_parts:
        slicer, compact = getattr(result, "slicer", "prusa"), getattr(result, "compact", False)
        made = Made({}, solids_to_pack(result, suffix), [], slicer, compact)
    else:
        made = Made(_files(result, folder / job.name), [], [])
    if isinstance(result, Piece):
        yield None
    fonts = fonts_note(layouts_of(result, product, job.text, job.options))
    yield made._replace(remarks=list(filter(None, [fonts, *remarks_of(result, suffix)])))


@dataclass(frozen=True)
class _InMemory(Destination):
    """A destination that keeps the contents of its files, and touches no disk."""

    contents: dict[Path, bytes] = field(default_factory=dict)

    def check(self, paths: Iterable[Path], side: Collection[Path] = ()) -> None:
        """Refuse nothing, since nothing can be in the way."""

    def write(
        self, writers: Mapping[Path, Writer], side: Collection[Path] = (), series: bool = False
    ) -> list[Path]:
        for path, write in writers.items():
            write(file := io.BytesIO())
            self.contents[path] = file.getvalue()
        return list(writers)


def _files(result: Any, path: Path) -> dict[str, bytes]:
    """Save the result, and return the contents of its files by name."""
    if type(result).save is Piece.save:
        destination = _InMemory(path)
        contents = {file: destination.contents[file] for file in result.save(destination)}
    else:  # Its own way of saving may open the path itself.
        try:
            contents = {file: file.read_bytes() for file in result.save(path)}
        finally:
            for file in path.parent.iterdir():
                file.unlink()
    in_order = sorted(contents, key=lambda file: (file.stem, file.suffix))
    return {file.name: contents[file] for file in in_order}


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
