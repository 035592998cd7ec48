"""What a batch leaves in its folder, and what it says of its rows."""

import shutil
from pathlib import Path

import pytest
import trimesh

import glyphcast as gc
from glyphcast.cli.main import main

TAG = {"plate": "rounded", "plate_width": 70, "plate_height": 22}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    gc.Design("sign", "{name}", **TAG).save("tag.toml")


def guests(*names, path="guests.csv"):
    Path(path).write_text("\n".join(["name", *names]), "utf-8")
    return path


def contents():
    return {path.name: path.read_bytes() for path in sorted(Path("out").glob("[!.]*"))}


def test_a_corrected_table_leaves_only_its_pieces(tmp_path, monkeypatch, capsys):
    gc.batch("tag.toml", guests("Al", "Jhon", "Cy", "Di"), "out")
    Path("out/notes.txt").write_text("mine")
    monkeypatch.chdir(tmp_path)
    Path("project").rename("moved")
    monkeypatch.chdir("moved")
    assert main(["batch", "tag.toml", guests("John", "Cy", "Di"), "-o", "out"]) == 0
    assert list(contents()) == ["001-John.stl", "002-Cy.stl", "003-Di.stl", "notes.txt"]
    assert "4 files of an earlier run removed" in capsys.readouterr().out


def test_a_row_that_fails_now_leaves_no_stale_piece():
    Path("t.csv").write_text("name,--size\nAl,9\nBo,9\n")
    gc.batch("tag.toml", "t.csv", "out")
    Path("t.csv").write_text("name,--size\nAl,9\nBo,big\n")
    result = gc.batch("tag.toml", "t.csv", "out")
    assert list(contents()) == ["001-Al.stl"] and result.removed == [Path("out/002-Bo.stl")]


def test_fewer_plates():
    first = gc.batch("tag.toml", guests(*"ABCDE"), "out", pack=(80, 60))
    assert len(first.files) == 3
    gc.batch("tag.toml", "guests.csv", "out", pack=(250, 210))
    assert list(contents()) == ["plate-001.stl"]


def test_other_designs_tables_and_formats_keep_their_pieces():
    gc.Design("sign", "Dr {name}", **TAG).save("door.toml")
    gc.batch("tag.toml", guests("Al", "Bo"), "out")
    gc.batch("tag.toml", "guests.csv", "out", format="3mf")
    gc.batch("tag.toml", "guests.csv", "out", pack=(250, 210))
    before = contents()
    assert len(before) == 5

    clash = gc.batch("door.toml", "guests.csv", "out")
    assert "001-Al.stl' is in the way" in clash.failures[2] and not clash.files
    assert gc.batch("tag.toml", guests("Al", "Cy", path="staff.csv"), "out").failures == {}
    gc.batch("tag.toml", guests("Di", path="staff.csv"), "out")
    assert contents().items() > before.items() and contents().keys() - before == {"001-Di.stl"}


def test_files_that_someone_else_wrote_or_changed_are_safe():
    gc.batch("tag.toml", guests("Al", "Bo"), "out")
    sound = contents()["001-Al.stl"]
    theirs = dict.fromkeys(("001-Al.stl", "002-Bo.stl", "002-Cy.stl"), b"my work")
    for name, data in theirs.items():
        Path("out", name).write_bytes(data)
    result = gc.batch("tag.toml", guests("Al", "Cy"), "out")
    assert contents() == theirs and "--force" in result.failures[2] and 3 in result.failures

    assert main(["batch", "tag.toml", "guests.csv", "-o", "out", "--force"]) == 0
    assert contents()["001-Al.stl"] == sound and contents()["002-Bo.stl"] == b"my work"


@pytest.mark.parametrize("named_by", ["design", "row"])
def test_an_input_is_neither_replaced_nor_removed(named_by):
    gc.batch("tag.toml", guests("Al"), "out", format="svg")
    shutil.copy(Path(__file__).with_name("fixtures") / "tag.svg", "out/001-Al.svg")
    before = contents()
    if named_by == "design":
        gc.Design("sign", "{name}", plate="out/001-Al.svg").save("tag.toml")
    else:
        Path("guests.csv").write_text("name,--plate\nAl,\n,out/001-Al.svg\n")
    result = gc.batch("tag.toml", "guests.csv", "out", format="svg", force=True)
    assert "is an input" in result.failures[2] and contents() == before


@pytest.mark.parametrize(("pack", "stem"), [(None, "001-Anna"), ((250, 210), "plate-001")])
def test_an_inlay_in_stl_has_pockets_and_letters_to_fill_them(pack, stem):
    gc.batch(gc.Design("sign", "{name}", style="inlay", **TAG), guests("Anna"), "out", pack=pack)
    assert contents().keys() == {f"{stem}.stl", f"{stem}-text.stl"}
    plate, letters = (trimesh.load(f"out/{stem}{end}.stl") for end in ("", "-text"))
    whole = gc.sign("Anna", style="inlay", **TAG).mesh().volume
    assert letters.volume > 10 and plate.volume + letters.volume == pytest.approx(whole, 1e-4)
    assert letters.bounds[1, 2] == pytest.approx(plate.bounds[1, 2])
    assert letters.bounds.mean(0)[:2] == pytest.approx(plate.bounds.mean(0)[:2], abs=0.5)


def test_pictures_cannot_be_packed():
    with pytest.raises(gc.OptionError, match="cannot pack png files"):
        gc.batch(gc.Design("logo", top="{name}"), guests("Al"), "out", format="png", pack=(99, 99))


@pytest.mark.parametrize("pack", [[], ["--pack", "250x210"]])
def test_shrunk_thin_and_borrowed_letters_are_named_even_on_resuming(pack, capsys):
    gc.Design("sign", "{name}", plate="rounded", plate_width=50).save("tag.toml")
    table = guests("Ida", "Maximiliana Alexandra Featherstonehaugh-Cholmondeley", "世")
    reports = []
    for _ in range(2):
        assert main(["batch", "tag.toml", table, "-o", "out", *pack]) == 0
        summary, *warnings = capsys.readouterr().out.splitlines()
        reports.append(warnings)
    assert "from an earlier run" in summary and reports[0] == reports[1]
    long_name, borrowed = reports[0]
    assert long_name.startswith("warning: row 3: text shrunk") and "strokes" in long_name
    assert borrowed.startswith("warning: row 4: ") and "CJK" in borrowed


def test_rows_that_are_only_shrunk_share_a_line(capsys):
    table = guests("Christopher", "Al", "Maximilian", "Alexandra")
    assert main(["batch", "tag.toml", table, "-o", "out"]) == 0
    _, warning = capsys.readouterr().out.splitlines()
    assert warning.startswith("warning: rows 2, 4-5: text shrunk to sizes from ")


def test_a_mesh_that_is_too_small_to_print_is_named():
    Path("t.csv").write_text("name,--size\nAl,20\nBo,\n")
    remarks = gc.batch(gc.Design("mesh", "{name}"), "t.csv", "out").remarks
    assert list(remarks) == [3] and "too small to print" in remarks[3][0]
