"""What a command writes never costs the user a file that they did not mean to replace."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image

import glyphcast as gc
from glyphcast.cli.main import main

COMMAND = [sys.executable, "-m", "glyphcast"]
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0H60V40H0Z"/></svg>'
FILM = "render Hi --animate spin --pixels 32x24 --fps 2"
PAGES = "atlas --page-pixels 64 --chars"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(words):
    return main(words.split())


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def visible():
    return sorted(name for name in os.listdir() if not name.startswith("."))


def refused(words, capsys):
    """Return the one message of a command that fails and changes nothing."""
    before = contents()
    capsys.readouterr()
    assert run(words) in (1, 2)
    out, err = capsys.readouterr()
    assert out == "" and err.count("\n") == 1
    assert contents() == before
    return err


@pytest.fixture
def inputs():
    Path("heart.svg").write_text(SQUARE)
    trimesh.creation.box((40, 30, 10)).export("mug.stl")
    trimesh.creation.box((4, 3, 1)).export("prop.glb")
    Image.linear_gradient("L").save("ink.png")
    shutil.copy(gc.Font.default().path, "font.ttf")
    for name in ("words.svg", "words.toml", "words.json"):
        Path(name).write_text("Al")
    gc.Design("sign", "Al", plate="heart.svg").save("tag.toml")
    gc.Design("mesh", image="ink.png").save("traced.toml")
    os.symlink("heart.svg", "soft.svg")
    os.link("heart.svg", "hard.svg")
    os.symlink("font.ttf", "font.stl")
    os.symlink("tag.toml", "tag.stl")
    os.mkdir("sub")


@pytest.mark.parametrize(
    "words",
    [
        "sign Al --plate heart.svg -o heart.svg",
        "sign Al --plate heart.svg -o heart.svg --force",
        "sign Al --plate heart.svg -o sub/../heart.svg",
        "sign Al --plate heart.svg -o soft.svg",
        "sign Al --plate soft.svg -o heart.svg",
        "sign Al --plate heart.svg -o hard.svg",
        "sign Al --plate ~/heart.svg -o heart.svg",
        "emboss Al --onto mug.stl -o mug.stl",
        "mesh Al --path heart.svg -o heart.svg",
        "mesh Al --font font.ttf -o font.stl",
        "mesh Al --fallback font.ttf -o font.stl",
        "mesh --text-file words.svg -o words.svg",
        "mesh --text-file words.toml -o new.stl --save-design words.toml",
        "mesh --image ink.png -o new.stl --preview ink.png",
        "logo --center ink.png -o ink.png",
        "render Al --texture ink.png -o ink.png",
        "render --cutout ink.png -o ink.png",
        "render Al --model prop.glb -o prop.glb",
        "render --design traced.toml -o ink.png",
        "render --design tag.toml --save-design tag.toml",
        "atlas --text-file words.json -o words.png --force",
        "kit --text-file words.json -o words.glb --force",
        "build tag.toml -o heart.svg",
        "build tag.toml -o tag.stl",
    ],
)
def test_no_command_replaces_an_input(words, inputs, capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert "is an input of this job" in refused(words, capsys)


def test_a_font_named_in_markup_is_an_input(inputs):
    design = gc.Design("mesh", '<span font="font.ttf">Al</span>', markup=True)
    with pytest.raises(gc.OutputError, match="is an input"):
        gc.build(design, "font.stl")


@pytest.mark.parametrize(
    "words",
    ["logo --top A -o a.png --preview ./a.png", "mesh A -o link.stl --save-design a.toml"],
)
def test_two_outputs_cannot_share_a_file(words, capsys):
    os.symlink("a.toml", "link.stl")
    assert "are the same file" in refused(words, capsys)


def test_a_bad_name_for_the_design_is_refused_before_the_solid_is_written(capsys):
    assert "ends in .toml" in refused("mesh A -o a.stl --save-design a.txt", capsys)


SIDE_FILES = [
    ("mesh A -o a.obj", "a.mtl"),
    ("mesh A --letters -o a.obj", "a.mtl"),
    ("mesh A --gradient red,blue -o a.obj", "a-texture1.png"),
    ("sign A -o a.obj", "a.mtl"),
    ("logo --top A -o a.obj", "a.mtl"),
    ("sign A --parts -o a.stl", "a-text.stl"),
    ("atlas --chars A -o a.png", "a.json"),
    ("atlas --chars A -o a.png", "a.fnt"),
    ("atlas --chars A -o a.png", "a.xml"),
    ("atlas --chars A -o a.png", "a.bmfont.json"),
    (f"{PAGES} MWOQG -o a.png", "a-1.png"),
    (f"{PAGES} MWOQG -o a.png", "a-1.json"),
    ("kit --chars A -o a.glb", "a.json"),
    ("kit --chars A -o a.obj", "a.mtl"),
    (f"{FILM} --duration 1 -o a.png", "a-0002.png"),
]


@pytest.mark.parametrize(("words", "side"), SIDE_FILES)
def test_a_side_file_that_someone_else_wrote_is_kept_unless_forced(words, side, capsys):
    Path(side).write_text("mine")
    message = refused(words, capsys)
    assert repr(side) in message and "--force" in message
    assert run(f"{words} --force") == 0
    assert Path(side).read_bytes() != b"mine"

    # Its own are known by their content alone, as they must be if an older release wrote them.
    for manifest in Path().glob(".glyphcast-*"):
        manifest.unlink()
    assert run(words) == 0


def test_files_of_other_programs_in_the_same_formats_are_told_apart(capsys):
    assert run("atlas --chars AV -o a.png") == 0 and run("mesh A -o a.obj") == 0
    own = contents()
    metrics = own["a.json"].decode()
    others = [
        ("a.json", json.dumps(json.loads(metrics), indent=2)),
        ("a.json", metrics.replace('"distanceRange":4.0', '"distanceRange":4')),  # msdf-atlas-gen
        ("a.fnt", own["a.fnt"].decode().replace(" x=", "   x=")),  # BMFont pads its columns.
        ("a.xml", '<?xml version="1.0"?>\n' + own["a.xml"].decode()),
        ("a.mtl", own["a.mtl"].decode() + "map_Kd wood.jpg\n"),
    ]
    for name, text in others:
        Path(name).write_text(text)
        words = "mesh A -o a.obj" if name == "a.mtl" else "atlas --chars AV -o a.png"
        assert repr(name) in refused(words, capsys)
        Path(name).write_bytes(own[name])

    assert "'a.json'" in refused("kit --chars A -o a.glb", capsys)  # The atlas needs it.
    Image.new("RGB", (32, 24)).save("b-0001.png")
    assert "'b-0001.png'" in refused(f"{FILM} -o b.png", capsys)
    trimesh.creation.box().export("c-plate.stl")
    assert "'c-plate.stl'" in refused("sign A --parts -o c.stl", capsys)


def test_metrics_that_were_tuned_by_hand_are_kept(capsys):
    assert run("atlas --chars A -o a.png") == 0
    Path("a.fnt").write_text(Path("a.fnt").read_text().replace("lineHeight=", "lineHeight=1"))
    assert "'a.fnt'" in refused("atlas --chars A -o a.png", capsys)


def test_a_pipe_is_not_replaced_by_a_file(capsys):
    os.mkfifo("a.stl")
    assert "a pipe" in refused("mesh A -o a.stl", capsys)


def test_force_in_python_and_in_build():
    gc.Design("mesh", "A").save("a.toml")
    savers = [
        lambda **force: gc.extrude("A").save("a.obj", **force),
        lambda **force: gc.letters("A").save("a.obj", **force),
        lambda **force: gc.build("a.toml", "a.obj", **force),
    ]
    for save in savers:
        Path("a.mtl").write_text("mine")
        with pytest.raises(gc.OutputError, match="force=True"):
            save()
        save(force=True)
        assert Path("a.mtl").read_text().startswith("newmtl")
    Path("a.mtl").write_text("mine")
    assert run("build a.toml -o a.obj") == 1 and run("build a.toml -o a.obj --force") == 0
    assert gc.extrude("A").save("a.obj") == [Path("a.obj"), Path("a.mtl")]


def test_a_shorter_film_removes_only_its_own_untouched_frames():
    assert run(f"{FILM} --duration 3 -o a.png") == 0
    assert run(f"{FILM} --duration 2 -o b.png") == 0
    Image.new("RGB", (32, 24), "red").save("a-0005.png")  # Retouched by hand.
    shutil.copy("a-0006.png", "a-0007.png")
    assert run(f"{FILM} --duration 1 -o a.png") == 0
    others = [f"b-000{number}.png" for number in (1, 2, 3, 4)]
    assert visible() == ["a-0001.png", "a-0002.png", "a-0005.png", "a-0007.png", *others]


def test_a_superseded_frame_that_is_an_input_stays():
    assert run(f"{FILM} --duration 2 -o a.png") == 0
    assert run(f"{FILM} --duration 1 --texture a-0004.png -o a.png") == 0
    assert visible() == ["a-0001.png", "a-0002.png", "a-0004.png"]


@pytest.mark.parametrize(
    ("first", "second", "left"),
    [
        (f"{FILM} -o a.png", "render Hi --pixels 32x24 -o a.png", ["a.png"]),
        ("sign A --parts -o a.stl", "sign A -o a.stl", ["a.stl"]),
        ("mesh A --gradient red,blue -o a.obj", "mesh A -o a.obj", ["a.mtl", "a.obj"]),
    ],
)
def test_a_plain_job_clears_an_earlier_series_and_leaves_no_manifest(first, second, left):
    assert run(first) == 0 and run(second) == 0
    assert sorted(os.listdir()) == left


def test_a_smaller_atlas_removes_its_further_pages():
    assert run(f"{PAGES} MWOQG -o a.png") == 0 and "a-1.png" in visible()
    assert run("atlas --type bitmap --chars A -o a.png") == 0
    assert visible() == ["a.bmfont.json", "a.fnt", "a.json", "a.png"]


def test_an_atlas_says_which_file_each_engine_wants(capsys):
    assert run("atlas --chars A -o a.png") == 0
    said = capsys.readouterr().out.splitlines()
    assert {"for PixiJS: a.xml", "for three-msdf-text-utils: a.bmfont.json"} <= set(said)


def test_a_damaged_manifest_removes_nothing_outside_its_folder():
    os.mkdir("out")
    assert run(f"{FILM} --duration 2 -o out/a.png") == 0
    shutil.copy("out/a-0004.png", "a-0004.png")
    (manifest,) = Path("out").glob(".glyphcast-*")
    damaged = manifest.read_text().replace("a-0004", "../a-0004") + '\n7\n["a.png", "a-00'
    manifest.write_text(damaged)
    assert run(f"{FILM} --duration 1 -o out/a.png") == 0
    assert Path("a-0004.png").exists() and not Path("out/a-0003.png").exists()


def test_the_draft_of_a_killed_job_goes_with_the_next_write():
    film = subprocess.Popen([*COMMAND, *f"{FILM} --duration 3000 -o a.gif".split()])
    try:
        while not os.listdir() and film.poll() is None:
            time.sleep(0.02)
        (draft,) = os.listdir()
        gc.extrude("A").save("a.stl")
        assert Path(draft).exists()  # Its writer is alive.
    finally:
        film.send_signal(signal.SIGKILL)
        film.wait()
    gc.extrude("A").save("a.stl")
    assert os.listdir() == ["a.stl"]


def test_a_draft_goes_even_if_its_number_has_passed_to_another_process():
    draft = Path(f".glyphcast-{os.getpid()}-0123.part")
    draft.touch()
    os.utime(draft, (1e9, 1e9))
    gc.extrude("A").save("a.stl")
    assert os.listdir() == ["a.stl"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("mesh -o a.stl", "past 500 em"),
        ("mesh --cylinder 20 -o a.3mf", "past 500 em"),
        ("mesh --depth 0 -o a.3mf", "is flat"),
        ("mesh --bevel 0.02 --bevel-segments 6 -o a.glb", "4 GiB"),
        ("sign -o a.stl", "past 500 em"),
        ("emboss --onto mug.stl -o a.stl", "past 500 em"),
        ("colliders --collider mesh -o a.xml", "convex"),
        ("render --animate dissolve -o a.glb", "rigidly"),
        ("render --animate spin --background none -o a.mp4", "transparent"),
    ],
)
def test_a_job_is_refused_before_it_uses_the_memory(words, cause):
    trimesh.creation.box((40, 30, 10)).export("mug.stl")
    Path("long.txt").write_text(("The quick brown fox jumps over the lazy dog. " * 2 + "\n") * 3300)
    script = (
        "import sys; from glyphcast.cli.main import main; main(sys.argv[1:]); "
        "print(open('/proc/self/status').read())"
    )
    command = [sys.executable, "-c", script, *words.split(), "--text-file", "long.txt"]
    done = subprocess.run(command, capture_output=True, text=True)
    peak_kilobytes = int(re.search(r"VmHWM:\s*(\d+)", done.stdout)[1])
    assert cause in done.stderr and peak_kilobytes < 400_000


def test_a_long_scene_is_refused_before_it_is_fused():
    scene, stages = gc.letters("oo " * 400), []
    scene.to_mesh = lambda: stages.append("fused")
    with pytest.raises(gc.LimitError, match="past 500 em"):
        scene.save("a.stl")
    assert not stages


def test_an_obj_keeps_a_gradient():
    gc.extrude("H", gradient=["red", "blue"]).save("my title.obj")
    read = trimesh.load("my title.obj", force="mesh")
    colors = read.visual.to_color().vertex_colors.astype(int)
    heights = read.vertices[:, 1]
    inner = (heights > heights.min()) & (heights < heights.max())  # The crossbar's corners.
    redness = colors[inner, 0] - colors[inner, 2]
    assert np.corrcoef(heights[inner], redness)[0, 1] > 0.9
