"""What users of the first release wrote and saved still works.

`released/` holds the code blocks of that release's README and manual, its example programs, and
design files that it saved. They stand for users' own files, so never edit them to make a test pass.
"""

import re
import runpy
import shlex
import sys
import tomllib
from pathlib import Path

import pytest
import trimesh
from PIL import Image

import glyphcast as gc
from glyphcast.cli.main import main

RELEASED = Path(__file__).with_name("released")
NEED_A_SCREEN = ("view", "studio")

# The size in millimetres and the volume of each solid, as that release built it.
SOLIDS = {
    "emboss": ((60, 30, 10), 17922.2),
    "logo": ((60, 60, 2.8), 6498.1),
    "mesh": ((75.27, 26.48, 3), 330.1),
    "mesh-image": ((20, 20, 2), 624.2),
    "mesh-idle": ((8.14, 7.34, 2.5), 49.5),
    "sign": ((70, 18.77, 4.2), 4097.0),
    "sign-idle": ((17.2, 16.64, 4.2), 880.0),  # Its corners are tighter now, to keep the margin.
}
OTHER_DESIGNS = {
    "atlas": ".png",
    "colliders": ".glb",
    "kit": ".glb",
    "render": ".png",
    "render-film": ".gif",
    "sign-stencil": ".svg",
}


def files(pattern):
    paths = sorted(RELEASED.glob(pattern))
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


@files("manual/*.md")
def test_the_manual_s_examples_run(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(RELEASED / "examples")
    text, names = path.read_text("utf-8"), {}
    for code in re.findall("^```python\n(.*?)^```", text, re.M | re.S):
        exec(code, names)
    for design in re.findall("^```toml\n(.*?)^```", text, re.M | re.S):
        Path("shown.toml").write_text(design, "utf-8")
        assert main(["build", "shown.toml", "-o", "shown.stl"]) == 0
    for line in re.findall("^glyphcast (.*)", text, re.M):
        if line.split()[0] not in NEED_A_SCREEN:
            assert main(shlex.split(line, comments=True)) == 0, line


@files("examples/*.py")
def test_the_example_programs_run(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.effect_mandelbrot((200, 150), (-2, -1, 1, 1), 60).save("photo.jpg")
    monkeypatch.setattr(sys, "argv", [str(path), "photo.jpg"])
    runpy.run_path(path)
    assert min(made.stat().st_size for made in tmp_path.glob(f"{path.stem}.*")) > 1000


@files("designs/*.toml")
def test_the_designs_build(path, tmp_path):
    made = tmp_path / f"made{OTHER_DESIGNS.get(path.stem, '.stl')}"
    assert main(["build", str(path), "-o", str(made)]) == 0
    assert made.stat().st_size > 200
    if made.suffix == ".stl":
        extents, volume = SOLIDS[path.stem]
        solid = trimesh.load(made)
        assert solid.is_watertight
        assert solid.extents == pytest.approx(extents, abs=0.1)
        assert solid.volume == pytest.approx(volume, rel=0.02)


def test_there_is_a_design_for_each_command_of_that_release():
    designs = [tomllib.loads(path.read_text("utf-8")) for path in RELEASED.glob("designs/*.toml")]
    commands = {"mesh", "sign", "logo", "emboss", "render", "atlas", "kit", "colliders"}
    assert {design["make"] for design in designs} == commands


def test_a_design_builds_from_python(tmp_path):
    gc.build(RELEASED / "designs/sign.toml", tmp_path / "sign.3mf")
    assert (tmp_path / "sign.3mf").stat().st_size > 1000
