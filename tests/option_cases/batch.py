import tempfile
from pathlib import Path
from unittest import mock

import openpyxl

import glyphcast as gc
from option_cases import Case

CASES = {
    "format": Case("obj"),
    "pack": Case((200, 200), format="3mf"),
    "sheet": Case("Second", table="names.xlsx"),
    "encoding": Case("windows-1252"),
    "force": Case(True, is_taken=True),
    "jobs": Case(2),
    "scheduler": Case("cluster", jobs=None),
}
WITHOUT_EFFECT = {"jobs"}  # Any number of workers must make the same files.


class Dialled(Exception):
    """Raised by what stands in for Dask's client, so that nothing is connected to."""


def made(text, table="names.csv", is_taken=False, **keywords):
    with (
        tempfile.TemporaryDirectory() as name,
        mock.patch("distributed.Client", side_effect=Dialled),
    ):
        folder = Path(name)
        (folder / "names.csv").write_text("name\né\nA\n", "utf-8")
        book = openpyxl.Workbook()
        for sheet, cell in ((book.active, "A"), (book.create_sheet("Second"), "B")):
            sheet.append(["name"])
            sheet.append([cell])
        book.save(folder / "names.xlsx")
        made = folder / "made"
        made.mkdir()
        if is_taken:
            (made / "002-A.stl").write_text("someone else's")
        try:
            gc.batch(gc.Design("sign", "{name}"), folder / table, made, **{"jobs": 1} | keywords)
        except Dialled:
            return "It turned to the cluster."
        except gc.OutputError:
            if not is_taken:
                raise
        return {path.name: path.read_bytes() for path in made.glob("[!.]*")}
