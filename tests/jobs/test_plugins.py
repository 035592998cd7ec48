"""A product of another package, or a plain function, gets all that a built-in one has."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import trimesh
from studio_server import running, work

import glyphcast as gc
from glyphcast.cli.main import main

COASTERS = '''
from __future__ import annotations
from typing import Literal
import glyphcast as gc

def coaster(text: str, diameter: float = 90, style: Literal["a", "b"] = "a", color: str = "navy") -> gc.Mesh:
    """Make a coaster that is 100% round."""
    name = gc.outline(text, size=12, anchor="center")
    thickness = 3 if style == "a" else 5
    return gc.stack((gc.Shape.circle(diameter), thickness, color), (name, 1, "white"))
'''  # noqa: E501


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    about = tmp_path / "site" / "coasters-1.0.dist-info"
    about.mkdir(parents=True)
    (about.parent / "coasters.py").write_text(COASTERS)
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: coasters\nVersion: 1.0\n")
    points = "[glyphcast.products]\ncoaster = coasters:coaster\nbroken = absent:thing\n"
    (about / "entry_points.txt").write_text(points)
    Path("names.csv").write_text("text,--diameter\nAl,40\nBo,\n")


def python(*words, status=0):
    environment = os.environ | {"PYTHONPATH": os.path.abspath("site")}
    done = subprocess.run([sys.executable, *words], env=environment, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stderr if status else done.stdout


def command(words, status=0):
    return python("-m", "glyphcast", *words.split(), status=status)


def size(path):
    return pytest.approx(tuple(trimesh.load(path).extents), abs=0.1)


def test_its_command_design_batch_and_packing():
    command("coaster {text} --diameter 60 --style b -o one.stl --save-design c.toml")
    assert size("one.stl") == (60, 60, 6)
    command("batch c.toml names.csv -o rows")
    assert size("rows/001-Al.stl") == (40, 40, 6) and size("rows/002-Bo.stl") == (60, 60, 6)
    command("batch c.toml names.csv --pack 200x200 --format 3mf -o beds")
    parts = zipfile.ZipFile("beds/plate-001.3mf").read("Metadata/Slic3r_PE_model.config")
    assert parts.count(b"<volume") == 4


def test_its_controls_and_its_download_in_the_studio(tmp_path):
    with running(tmp_path, PYTHONPATH=os.path.abspath("site")) as server:
        controls = server.ask("controls?make=coaster")["controls"].values()
        asked = {"work": work("coaster", "Al", diameter=50)}
        Path("al.stl").write_bytes(server.ask("download", asked))
    names = {control["name"] for control in controls if control["holder"] == "options"}
    assert names == {"diameter", "style", "color", "laser", "centerline", "kerf", "compact"}
    assert size("al.stl") == (50, 50, 4)


def test_a_broken_one_breaks_nothing_else():
    (message,) = command("broken A -o a.stl", 1).splitlines()
    assert "package coasters cannot be loaded" in message
    assert "100% round" in command("--help")


def test_a_batch_takes_a_function_that_cannot_be_pickled():
    def disc(text: gc.Artwork, lettering: gc.TextOptions, diameter: float = 30) -> gc.Mesh:
        name = gc.outline(lettering.lay_out(text))
        return gc.stack((gc.Shape.circle(diameter), 2, "navy"), (name, 1, "white"))

    Path("names.csv").write_text("text,--diameter\nAl,40\n" + "Bo,\n" * 9)
    first, second, *_ = gc.batch(disc, "names.csv", "out", jobs=2).files
    assert size(first) == (40, 40, 3) and size(second) == (30, 30, 3)
    assert gc.batch(disc, "names.csv", "out").kept == 0  # Its code may have changed.
    with pytest.raises(gc.DesignError, match="entry-point"):
        gc.Design(disc, "Al").save("disc.toml")


def test_only_a_stored_option_may_lack_its_prerequisite():
    assert main(["sign", "Al", "--magnets", "1", "-o", "a.stl"]) == 2
    design = gc.Design("sign", "{text}", magnets=1)
    assert "magnets had no effect" in gc.build(design, "a.stl")
    Path("names.csv").write_text("text,--magnet\nOlivia,\nOlivia,6x2\n")
    result = gc.batch(design, "names.csv", "out")
    idle = [row for row, said in result.remarks.items() if "no effect" in " ".join(said)]
    assert idle == [2] and not result.failures
