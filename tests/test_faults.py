"""Damaged input, and a machine that misbehaves, lose nothing and show no traceback."""

import os
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fuzz
import pytest
from judges import ROBOTO

import glyphcast as gc
from glyphcast.cli.main import COMMANDS, main

COMMAND = [sys.executable, "-m", "glyphcast"]


def test_a_sample_of_damaged_input():
    tool = Path(fuzz.__file__)
    done = subprocess.run([sys.executable, tool, "--cases", "40"], capture_output=True, text=True)
    assert done.stdout.count(": 0 faults") == len(fuzz.kinds()) and not done.returncode, done.stdout


def test_the_fuzzer_sees_errors_crashes_hangs_and_misreadings():
    script = """
import os, time, fuzz
fuzz.SECONDS, fuzz.CPU_SECONDS = 2, 0.2
acts = {"0": lambda: fuzz.gc.layout(7), "1": os.abort, "2": lambda: time.sleep(9)}
acts["3"] = lambda: fuzz.gc.layout("a").hit()
acts["4"] = lambda: all(iter(lambda: 1, 0))
acts["5"] = lambda: bytearray(2 * fuzz.BYTES)
kind = fuzz.Kind(lambda: b"data", lambda path: acts.get(path[0], int)())
print(*fuzz.outcomes(kind, "x", 7), sep="\\n")
print(*fuzz.outcomes(fuzz.Kind(lambda: b"<a/>", len, is_xml=True), "x", 1))"""
    folder = Path(fuzz.__file__).parent
    said = subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True)
    beginnings = [
        "refused",
        "dies",
        "hangs",
        "TypeError",
        "hangs",
        "MemoryError",
        "read",
        "misread",
    ]
    for line, beginning in zip(said.splitlines(), beginnings, strict=True):
        assert line.startswith(beginning)


@pytest.mark.parametrize(
    "words",
    [
        "mesh Hello -o a.stl",
        "mesh Hello -o a.obj",
        "sign Hello -o a.3mf",
        "atlas -o a.png",
        "kit -o a.glb",
        "render Hi -o a.html",
        *(
            f"render Hi --animate spin --pixels 200x99 -o a.{s}"
            for s in ("gif", "webp", "mp4", "png")
        ),
    ],
)
def test_a_full_disk_keeps_the_old_file(words, tmp_path):
    (old := tmp_path / words.split()[-1]).write_text("precious")
    done = subprocess.run(
        [*COMMAND, *words.split()],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        env=os.environ | {"MESA_SHADER_CACHE_DISABLE": "true", "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    assert done.returncode == 1 and done.stderr.startswith("error: cannot write")
    assert done.stderr.count("\n") == 1
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "precious"


def test_a_home_that_cannot_be_written(tmp_path):
    env = {"HOME": os.devnull, "PATH": os.environ["PATH"]}
    words = ["render", "Hi", "--font", "Lato", "--pixels", "32x32", "-o", "a.png"]
    subprocess.run([*COMMAND, *words], cwd=tmp_path, env=env, check=True, capture_output=True)
    assert [path.name for path in tmp_path.iterdir()] == ["a.png"]


def test_two_processes_share_an_index_a_file_and_a_folder(tmp_path):
    def together(*words):
        env = os.environ | {"GLYPHCAST_CACHE": str(tmp_path / "cache")}
        both = [subprocess.Popen([*COMMAND, *w.split()], cwd=tmp_path, env=env) for w in words]
        assert [process.wait() for process in both] == [0, 0]

    together(*["mesh Hello --font Lato -o a.stl"] * 2)
    gc.extrude("Hello", font="Lato").save(tmp_path / "b.stl")
    assert (tmp_path / "a.stl").read_bytes() == (tmp_path / "b.stl").read_bytes()

    gc.Design("sign", "{name}").save(tmp_path / "tag.toml")
    for table in "xy":
        (tmp_path / f"{table}.csv").write_text("name" + "".join(f"\n{table}{n}" for n in range(60)))
    together(*(f"batch tag.toml {table}.csv --jobs 1 -o tags" for table in "xy"))
    assert len(list(tmp_path.glob("tags/*.stl"))) == 120


def test_a_batch_leaves_a_live_draft_alone(tmp_path):
    (live := tmp_path / f".glyphcast-{os.getpid()}-a.part").touch()
    (dead := tmp_path / ".glyphcast-99999999-a.part").touch()
    (tmp_path / "a.csv").write_text("name\nAl")
    gc.batch(gc.Design("mesh", "{name}"), tmp_path / "a.csv", tmp_path)
    assert live.exists() and not dead.exists()


def test_eight_threads_on_one_font_give_the_bytes_of_one():
    def work(font, nth):
        text = f"Wafer {nth} Q&A é"
        mesh = gc.extrude(text, font=font, bevel=0.02, arc=9 if nth % 2 else None)
        sheets = (
            gc.atlas(font=font, chars=text, type=t, em_pixels=9 + nth) for t in ("bitmap", "msdf")
        )
        picture = gc.render(text, font=font, pixels=(40 + nth % 2, 30)).pixels
        arrays = mesh.vertices, mesh.faces, gc.sign(text, font=font).mesh().vertices, picture
        return [array.tobytes() for array in (*arrays, *(sheet.pages[0] for sheet in sheets))]

    one, shared = gc.Font.load(ROBOTO), gc.Font.load(ROBOTO)
    with ThreadPoolExecutor(8) as threads:
        results = list(threads.map(work, [shared] * 16, range(16)))
    assert results == [work(one, nth) for nth in range(16)]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_help_has_examples(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert f"\n  glyphcast {command}" in capsys.readouterr().out.partition("examples:")[2]
