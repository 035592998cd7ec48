import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
import solidcheck
from judges import ROBOTO, gltf_json, installed

import glyphcast as gc
from glyphcast.cli.main import main

COMMAND = Path(sys.executable).with_name("glyphcast")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def made(text, **options):
    gc.extrude(text, **options).save("library.stl")
    return Path("library.stl").read_bytes()


def test_the_main_job():
    flags = ["--font", "Dancing Script", "--size", "20", "--bevel", "0.4", "-o", "hello.stl"]
    done = subprocess.run([COMMAND, "mesh", "Hello", *flags], capture_output=True, text=True)
    report = solidcheck.inspect(solidcheck.load("hello.stl"))
    assert (done.returncode, done.stderr, report.solid) == (0, "", True)
    assert done.stdout.endswith(
        f" x 5 mm, {report.triangles:,} triangles, {report.bodies} bodies: hello.stl\n"
    )
    assert Path("hello.stl").read_bytes() == made(
        "Hello", font="Dancing Script", size=20, bevel=0.4
    )


def test_a_title_loads_nothing_heavy():
    script = "import sys; from glyphcast.cli.main import main;"
    script += "main(['mesh', 'Hi', '-o', 'a.stl']); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True
    ).stdout.split()
    assert "numpy" in loaded
    assert not {"fontTools", "PIL", "psutil", "scipy", "trimesh", "numpy.ma", "icu"} & set(loaded)
    assert not {"glyphcast.extrusion.stack", "glyphcast.shape.drawing"} & set(loaded)


def test_text_is_taken_as_typed_but_for_line_breaks():
    assert main(["mesh", "-o", "a.stl", "--", r"-<b>\t\nx"]) == 0
    assert Path("a.stl").read_bytes() == made("-<b>\\t\nx")


@pytest.mark.parametrize(
    "data", ["Zoë\nb", "Zoë\nb\n", "\ufeffZoë\r\nb\r\n", "Zoë\rb\r\r", "Zoë \nb\t\n  \n"]
)
@pytest.mark.parametrize("source", ["text.txt", "-"])
def test_text_files_from_any_system(data, source, monkeypatch):
    Path("text.txt").write_bytes(data.encode())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data.encode())))
    assert main(["mesh", "--text-file", source, "--anchor", "center", "-o", "a.stl"]) == 0
    assert Path("a.stl").read_bytes() == made("Zoë\nb", anchor="center")


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ([" "], 1, "nothing to write"),
        (["a", "--font", "gone.ttf"], 1, "No such file"),
        (["a", "--font", "No Such Font"], 1, "no installed font"),
        (["a", "--font-index", "3"], 2, "goes with font"),
        (["a", "--font", "Lato", "--font-index", "3"], 1, "face of a font file"),
        (["a", "--font", gc.Font.default().path, "--font-index", "3"], 1, "no face 3"),
        (["a", "--variation", "wght"], 2, "--variation must be"),
        (["a\U0010fffd"], 1, "U+10FFFD"),
        (["a", "--size", "0"], 2, "--size must be"),
        (["a", "--size", "-1"], 2, "--size must be"),
        (["a", "--size", "nan"], 2, "--size must be"),
        (["a", "--size", "1,5"], 2, "--size must be"),
        (["a", "--bevl", "1"], 2, "Did you mean '--bevel'"),
        (["a", "b"], 2, "in quotes"),
        ([], 2, "one of TEXT, --text-file"),
        (["--text-file", "gone.txt"], 1, "No such file"),
        (["a", "-o", "old.step"], 2, "not a known suffix"),
        (["a", "-o", "gone/a.stl"], 1, "no folder"),
        (["a", "-o", "/proc/a.stl"], 1, "cannot write"),
    ],
)
def test_bad_input_gets_one_message_and_loses_nothing(words, status, message, capsys):
    Path("old.stl").write_text("old")
    assert main(["mesh", "-o", "old.stl", *words]) == status
    out, err = capsys.readouterr()
    assert out == "" and err.startswith("error: ") and err.count("\n") == 1 and message in err
    assert os.listdir() == ["old.stl"] and Path("old.stl").read_text() == "old"


def test_letters_and_outlines(capsys):
    assert main(["mesh", "lol", "--letters", "--units", "mm", "-o", "a.glb"]) == 0
    assert [len(gltf_json("a.glb")[key]) for key in ("nodes", "meshes")] == [3, 2]
    assert main(["mesh", "lol", "--size", "20", "-o", "a.svg"]) == 0
    assert capsys.readouterr().out.endswith("mm, 4 outlines: a.svg\n")


def test_fonts(capsys):
    assert main(["fonts", "dancing"]) == 0
    assert installed("Dancing Script").path in capsys.readouterr().out
    assert main(["fonts", str(ROBOTO)]) == 0
    said = capsys.readouterr().out
    assert (
        "axis wght (Weight): 100 to 900, default 400" in said and "Bold" in said and "liga" in said
    )
    assert main(["fonts", installed("Noto Sans CJK SC").path]) == 0
    assert "face 2: Noto Sans CJK SC Regular" in capsys.readouterr().out
    assert main(["fonts", "qqq"]) == 1


def test_long_work_shows_progress_on_a_terminal():
    text = "\\n".join(
        "".join(map(chr, range(at, at + 60))) for at in range(0x5000, 0x5000 + 2400, 60)
    )
    ours, theirs = os.openpty()
    flags = [
        "--font",
        "Noto Serif CJK SC",
        "--bevel",
        "0.02",
        "--bevel-segments",
        "1",
        "-o",
        "a.glb",
    ]
    subprocess.run([COMMAND, "mesh", text, *flags], stderr=theirs, check=True)
    shown = os.read(ours, 65536).decode()
    assert "\rMeshing " in shown and shown.endswith(" \r")


@pytest.mark.parametrize(
    "words",
    [
        ["--version"],
        ["--help"],
        ["mesh", "--help"],
        ["logo", "-h"],
        ["sign", "-h"],
        ["batch", "-h"],
        ["build", "-h"],
        ["emboss", "-h"],
        ["fonts", "-h"],
    ],
)
def test_help(words, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(words)
    assert "glyphcast" in capsys.readouterr().out
