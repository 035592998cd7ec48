"""python -m glyphcast.studio.job UPLOADS FOLDER: make the files of the order on the input.

A download is a process of its own, so that it slows no preview and can be stopped.
"""

import sys
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import orjson

from glyphcast.core.errors import GlyphcastError
from glyphcast.jobs.batch import BatchOptions, run_batch
from glyphcast.jobs.build import build
from glyphcast.jobs.outcome import left_out_lines, remark_lines
from glyphcast.jobs.rows import Template
from glyphcast.studio.order import Order, control_of
from glyphcast.studio.preview import rows_of, table_of
from glyphcast.studio.uploads import Uploads


def made(order: Order, folder: Path) -> dict[str, Any]:
    """Return the one file to send, an archive if there are several, and what was left out."""
    (out := folder / "out").mkdir()
    warnings = []
    if order.tab.takes_table:
        design, how = order.design(), BatchOptions.among(order.packing | {"jobs": 1})
        with table_of(order) as table:
            rows_of(table, Template(design), order)
            result = run_batch(design, table, out, how, resolve=order.uploads.find)
        warnings = [f"row {row} was left out: {why}" for row, why in result.failures.items()]
        if not result.files:
            raise GlyphcastError(warnings[0])
        warnings += left_out_lines(result.left_out) + remark_lines(result.remarks)
    else:
        build(order.design(), out / (order.stem + order.suffix))
    for manifest in out.glob(".glyphcast-*"):
        manifest.unlink()
    first, *others = out.iterdir()
    if others or order.tab.takes_table:
        with ZipFile(
            first := folder / f"{order.stem}.zip", "w", ZIP_DEFLATED, compresslevel=1
        ) as zip:
            for file in sorted(out.iterdir()):
                zip.write(file, file.name)
    return {"path": str(first), "warnings": list(map(order.uploads.hidden, warnings[:20]))}


def main() -> None:
    uploads, given = Uploads(Path(sys.argv[1])), orjson.loads(sys.stdin.buffer.read())
    try:
        answer = made(Order(given, uploads), Path(sys.argv[2]))
    except GlyphcastError as error:
        answer = {"message": uploads.hidden(str(error)), "control": control_of(error)}
    Path(sys.argv[2], "answer").write_bytes(orjson.dumps(answer))


if __name__ == "__main__":
    main()
