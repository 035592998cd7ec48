"""What `fuzz.py` does with a file that goes only through its reader, and what must then hold.

Each function takes a path. It returns what it has read, in a form that can be compared.
"""

import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import orjson
from starlette.responses import JSONResponse

import glyphcast as gc
from glyphcast.io import svg_in
from glyphcast.jobs.table import read_table
from glyphcast.studio import design_files
from glyphcast.studio.batches.source import Source
from glyphcast.studio.browser_storage import carry_over
from glyphcast.studio.files import FileStore
from glyphcast.studio.order import Order
from glyphcast.studio.shelf import Shelf

_KEPT_ID = "0123456789abcdef" * 2


def drawing(path):
    shape = gc.Shape.load(path)
    assert np.isfinite(shape.bounds).all() and shape.area > 0, "the shape has no area"
    assert all(0 <= part <= 1 for color in shape.colors if color for part in color)
    return shape.area, shape.colors, gc.Shape.load(path, as_plate=True).area


def picture(path):
    return hash(svg_in.rasterized(Path(path).read_bytes(), 128).tobytes())


def model(path):
    mesh = gc.Mesh.load(path)
    corners = mesh.vertices[mesh.faces].reshape(-1, 3)
    ids = np.unique(corners, axis=0, return_inverse=True)[1].reshape(-1, 3)
    edges = np.column_stack((ids.ravel(), np.roll(ids, -1, axis=1).ravel()))
    assert sorted(edges.tolist()) == sorted(edges[:, ::-1].tolist()), "the mesh is open"
    assert 0 < mesh.volume < np.inf, "the mesh has no volume"
    return mesh.volume, mesh.materials


def table(path):
    """Read a workbook as the studio does, which first looks at its headings, then as a batch."""
    Source(Path(path), "the table").outline()
    found = read_table(path, ["name", "seat"])
    numbers = [row.number for row in found.rows]
    assert numbers == sorted(set(numbers)), "rows are out of order"
    cells = [cell for row in found.rows if not row.fault for cell in row.cells.values()]
    assert all(np.isfinite(float(cell.number or 0)) for cell in cells), "a number is not finite"
    return found


def design(path):
    """Open a design in the studio and in the library. Each must open again what it then saves."""
    store = FileStore(Path("files").absolute())
    with suppress(gc.GlyphcastError):
        answer = design_files.opened(Path(path).read_bytes(), path, store)
        _save_and_open(orjson.loads(JSONResponse(answer).body)["work"], store)
    loaded = gc.Design.load(path)
    saved = loaded.dumps(str)
    assert _surely(gc.Design.loads, saved, path).dumps(str) == saved, "saving changes the design"
    loaded.save(f"again{Path(path).suffix}")


def kept_design(path):
    """List a shelf on which this is the only file, and use the design if it is listed."""
    with tempfile.TemporaryDirectory(dir=".") as folder:
        Path(folder, f"{_KEPT_ID}.json").write_bytes(Path(path).read_bytes())
        shelf = Shelf(Path(folder))
        works = _listed(shelf)
        shelf.release(_KEPT_ID, 99)
    if not works:
        raise gc.DesignError("it is left out of the list.")
    _save_and_open(works[0], FileStore(Path("files").absolute()))


def browser_storage(path):
    """Carry over the designs that a browser holds, and use each."""
    stored = None
    with suppress(orjson.JSONDecodeError):
        stored = orjson.loads(Path(path).read_bytes())
    if not isinstance(stored, dict):
        raise gc.OptionError("the studio takes no such request.")
    with tempfile.TemporaryDirectory(dir=".") as folder:
        shelf = Shelf(Path(folder, "designs"))
        _surely(carry_over, stored, shelf, Path(folder, "receipts"))
        works = _listed(shelf)
    for work in works:
        with suppress(gc.GlyphcastError):
            _save_and_open(work, FileStore(Path("files").absolute()))


def _listed(shelf):
    """Return the works on a shelf, as the page receives them. No file may spoil that list."""
    answer = JSONResponse([vars(kept) for kept in _surely(shelf.recent)])
    return [kept["work"] for kept in orjson.loads(answer.body)]


def _save_and_open(work, store):
    name, data = design_files.saved(Order(work, store))
    _surely(design_files.opened, data, name, store)


def _surely(function, *arguments):
    """Call a function that has no cause to refuse."""
    try:
        return function(*arguments)
    except gc.GlyphcastError as error:
        raise AssertionError(f"{function.__name__} refuses: {error}") from None
