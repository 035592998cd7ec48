import csv
import itertools
import os
import shutil
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import distributed
import numpy as np
import openpyxl
import pytest
import shapely
import solidcheck
from judges import HERE, ROBOTO, slicer_info

import glyphcast as gc
from glyphcast.cli.main import main

TAG = {"plate": "rounded", "plate_width": 70}
CLEAN = 'name,room,Size,--margin\nZoë,007,XL,1.5\n"Ng, Al",12,9,\n'


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gc.Design("sign", "{Name}", **TAG).save("tag.toml")


def table(rows):
    with open("table.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return "table.csv"


def guests(count):
    return table([["name"], *([f"Guest {nth}"] for nth in range(count))])


def made(text, suffix="stl", **options):
    gc.sign(text, **TAG | options).save(f"one.{suffix}")
    return Path(f"one.{suffix}").read_bytes()


def contents(folder="out"):
    return {path.name: path.read_bytes() for path in sorted(Path(folder).glob("[!.]*"))}


def workbook():
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (
        ["Guests"],
        [],
        [None, "NAME", "Room", "size", "--margin"],
        [None, "Zoë", 7, "XL", 1.5],
        [None, "Ng, Al", 12.0, 9],
    ):
        sheet.append(row)
    sheet["C4"].number_format = "000"
    book.save("table.xlsx")
    return "table.xlsx"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Guests, 2027;;;\n;;;\n NAME ;Room;size;—Margin\nZoë;007;XL;1,5\n\n;;;\nNg, Al ;12;9;\n",
        "sep=\t\nname\troom\t--margin\nZoë\t007\t1.5\nNg, Al\t12\n",
        workbook,
    ],
    ids=["clean", "windows", "european", "tabs", "xlsx"],
)
def test_tables_as_spreadsheets_save_them(content):
    path = content() if callable(content) else "table.txt"
    if not callable(content):
        Path(path).write_bytes(content.encode())
    assert gc.batch(gc.Design("sign", "{name} {{{room}}}", **TAG), path, "out").failures == {}
    assert contents() == {
        "001-Zoë-007.stl": made("Zoë {007}", margin=1.5),
        "002-Ng-Al-12.stl": made("Ng, Al {12}"),
    }


def test_a_list_of_one_column_may_hold_separators():
    Path("t.csv").write_text('name\nNg, Al\n"a;b"\n')
    gc.batch("tag.toml", "t.csv", "out")
    assert list(contents().values()) == [made("Ng, Al"), made("a;b")]


@pytest.mark.parametrize("markup", [False, True])
def test_cells_are_lettered_as_typed_and_stay_in_the_folder(markup):
    cells = ["../x", "a/b", "CON", "{0}", "{name}", "<&>", r"a\nb", "Al", "Al", "al", "W" * 60]
    gc.batch(
        gc.Design("sign", "{name}", markup=markup, **TAG), table([["name"], *zip(cells)]), "out"
    )
    assert sorted(os.listdir()) == ["out", "table.csv", "tag.toml"]
    assert list(contents().values()) == list(map(made, cells))
    assert (
        len({name.casefold() for name in contents()}) == len(cells) and "003-CON.stl" in contents()
    )


def test_bad_rows_are_reported_and_the_rest_are_made(capsys):
    rows = [
        ["a", ""],
        ["b", "big"],
        ["\u0378", ""],
        [],
        ["", "9"],
        ["c", "1,250"],
        ["d", "", "extra"],
        ["e", "9"],
    ]
    assert main(["batch", "tag.toml", table([["name", "--size"], *rows]), "-o", "out"]) == 1
    heading, *lines = capsys.readouterr().err.splitlines()
    lines = [line for line in lines if not line.startswith("warning: ")]
    causes = {3: "--size must be", 4: "U+0378", 6: "draws nothing", 7: "thousands", 8: "more cells"}
    assert "5 rows" in heading and len(lines) == 5
    assert all(
        line.startswith(f"row {n}: ") and cause in line
        for line, (n, cause) in zip(lines, causes.items())
    )
    assert list(contents().values()) == [made("a"), made("e", size=9)]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"nmae\na\n", "no column 'name'. Did you mean 'nmae'"),
        (b"name,--sise\na,1\n", "Did you mean '--size'"),
        (b"name,Name\na,b\n", "two columns"),
        (b"name\n", "no rows"),
        (b"", "no column"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"<html><table><tr><td>name</td></tr></table>", "HTML or XML"),
        (b"\xd0\xcf\x11\xe0junk", "has a password"),
        (b"PK\3\4junk", "not a readable XLSX"),
    ],
)
def test_bad_tables(data, message):
    Path("t.csv").write_bytes(data)
    with pytest.raises(gc.DesignError, match=message):
        gc.batch("tag.toml", "t.csv", "out")
    assert not Path("out").exists()


def test_every_executor_gives_the_same_files_and_progress():
    heard = []
    with gc.progress(lambda *report: heard.append(report)):
        gc.batch("tag.toml", guests(30), "out", jobs=1, format="3mf")
    gc.batch("tag.toml", "table.csv", "processes", jobs=2, format="3mf")
    with ThreadPoolExecutor(3) as threads:
        gc.batch("tag.toml", "table.csv", "threads", threads, format="3mf")
    assert contents() == contents("processes") == contents("threads") and len(contents()) == 30
    assert [done for stage, done, _ in heard if stage == "Making"] == list(range(1, 31))


def test_other_makers_and_formats_of_several_files():
    gc.batch(gc.Design("logo", top="{name}", pixels=(50, 50)), guests(2), "out", format="png")
    gc.logo(top="Guest 1", pixels=(50, 50)).save("one.png")
    assert contents()["002-Guest-1.png"] == Path("one.png").read_bytes()
    gc.batch(gc.Design("mesh", "{name}"), guests(1), "obj", format="obj")
    assert list(contents("obj")) == ["001-Guest-0.mtl", "001-Guest-0.obj"]


def test_dask_workers_need_neither_fonts_nor_files(monkeypatch):
    shutil.copy(ROBOTO, "font.woff2")
    shutil.copy(HERE / "jobs/fixtures/tag.svg", ".")
    design = gc.Design("sign", "{name} 世", font="font.woff2", plate="tag.svg")
    gc.batch(design, guests(20), "local", jobs=1)
    badge = gc.Design("logo", top="{name} 世", bottom="1921", font="font.woff2", size=6)
    Path("one.csv").write_text("name\nAl\n")

    def without_fonts():
        from glyphcast.font import index
        from glyphcast.font import load as container

        os.chdir("/")
        index.font_folders = container.read_file = None

    settings = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=2, **settings) as cluster,
        distributed.Client(cluster) as client,
    ):
        client.run(without_fonts)
        assert (
            gc.batch(design, "table.csv", "out", scheduler=cluster.scheduler_address).failures == {}
        )
        made = gc.batch(badge, "one.csv", "badges", scheduler=cluster.scheduler_address)
    assert contents() == contents("local")
    gc.logo(top="Al 世", bottom="1921", font="font.woff2", size=6).save("badge.stl")
    assert made.files[0].read_bytes() == Path("badge.stl").read_bytes()


def test_a_batch_that_is_killed_resumes():
    command = [
        Path(sys.executable).with_name("glyphcast"),
        "batch",
        "tag.toml",
        guests(400),
        "-o",
        "out",
    ]
    process = subprocess.Popen(command)
    while process.poll() is None and len(list(Path("out").glob("*.stl"))) < 100:
        time.sleep(0.005)
    process.kill()
    process.wait()
    early = {path: path.stat().st_mtime_ns for path in sorted(Path("out").glob("*.stl"))[:90]}
    assert len(early) == 90 and len(list(Path("out").glob("*.stl"))) < 400
    Path("out/.glyphcast-0.part").write_text("half")
    Path("out/095-Guest-94.stl").unlink()

    assert "from an earlier run" in subprocess.check_output(command, text=True)
    assert all(path.stat().st_mtime_ns == stamp for path, stamp in early.items())
    gc.batch("tag.toml", "table.csv", "whole")
    assert contents() == contents("whole") and not list(Path("out").glob(".*.part"))


def test_a_changed_design_or_row_is_made_again():
    gc.batch("tag.toml", guests(3), "out")
    assert (
        gc.batch("tag.toml", table([["name"], ["Guest 0"], ["Guest-1"], ["Guest 2"]]), "out").kept
        == 2
    )
    gc.Design("sign", "{name}", margin=2, **TAG).save("tag.toml")
    result = gc.batch("tag.toml", "table.csv", "out")
    assert result.kept == 0 and contents()["001-Guest-0.stl"] == made("Guest 0", margin=2)


def test_packing_onto_build_plates():
    rows = [
        ["name", "--plate-width"],
        *([f"Guest {n}", ""] for n in range(25)),
        ["Tall", "165"],
        ["Huge", "400"],
    ]
    result = gc.batch("tag.toml", table(rows), "out", pack=(160, 180))
    assert "needs a bed of 406" in result.failures[28] and len(result.files) > 1
    beds = [solidcheck.load(str(path)) for path in result.files]
    reports = [solidcheck.inspect(bed, 500) for bed in beds]
    assert (
        all(report.solid for report in reports) and sum(report.bodies for report in reports) == 26
    )
    for bed in beds:
        assert (bed.min((0, 1)) >= 0).all() and (bed.max((0, 1))[:2] <= (160, 180)).all()
        floors = shapely.union_all(shapely.polygons(bed[(bed[..., 2] == 0).all(1), :, :2]))
        assert all(
            a.distance(b) > 2.99 for a, b in itertools.combinations(shapely.get_parts(floors), 2)
        )
    assert gc.batch("tag.toml", "table.csv", "out", pack=(160, 180)).kept == len(beds)

    (plate,) = gc.batch("tag.toml", guests(4), "two", pack=(250, 210), format="3mf").files
    assert zipfile.ZipFile(plate).read("Metadata/Slic3r_PE_model.config").count(b"<volume") == 8
    assert np.isclose(float(slicer_info(plate)["size_x"]), 70)


@pytest.mark.parametrize("suffix", [suffix[1:] for suffix in gc.Piece.SUFFIXES])
def test_rows_made_together_are_as_if_saved_alone_though_one_fails(suffix):
    gc.Design("sign", "{name}", **TAG, style="inlay").save("inlay.toml")
    rows = [["name", "--plate-width"], ["Al", ""], ["Bo", "1"], ["Cy", ""]]
    result = gc.batch("inlay.toml", table(rows), "out", format=suffix, jobs=1)
    assert list(result.failures) == [3]
    Path("alone").mkdir()
    stems = sorted({path.stem.removesuffix("-text") for path in result.files})
    for name, stem in zip(("Al", "Cy"), stems, strict=True):
        gc.sign(name, **TAG, style="inlay").save(f"alone/{stem}.{suffix}")
    assert contents("out") == contents("alone")
