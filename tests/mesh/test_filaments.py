"""Every coloured 3MF has its filaments, as PrusaSlicer and strict lib3mf judge it."""

import colorsys
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import trimesh
from judges import solid
from lib3mf import Lib3MF

import glyphcast as gc

SPANS = '<span color="red">I</span><span color="blue">L</span>'
RED, BLUE, LIME = "#FF0000", "#0000FF", "#00FF00"


def box(width, height, depth, color=None):
    return gc.extrude(gc.Shape.rectangle(width, height), depth=depth, color=color)


def two_colours():
    return box(30, 20, 2, "blue") + box(20, 12, 2, "red").moved(z=1.5)


def command(*words):
    line = [sys.executable, "-m", "glyphcast", *words]
    done = subprocess.run(line, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def check_strictly(path):
    model = Lib3MF.Wrapper(str(Path(Lib3MF.__file__).with_name("lib3mf"))).CreateModel()
    reader = model.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromFile(str(path))
    assert reader.GetWarningCount() == 0


def tools_used(path):
    check_strictly(path)
    printer = ["--nozzle-diameter", ",".join(["0.4"] * 8), "--center", "100,100"]
    slicing = ["prusa-slicer", "-g", *printer, "-o", "out.gcode", path]
    subprocess.run(slicing, check=True, capture_output=True)
    return set(re.findall(r"^T(\d)", Path("out.gcode").read_text(), re.MULTILINE))


def filaments(path):
    """The name and the filament of each part, as the file tells a slicer."""
    with zipfile.ZipFile(path) as package:
        [name] = [name for name in package.namelist() if name.endswith(".config")]
        settings = package.read(name).decode()
    pairs = re.findall(r'key="name" value="(.*?)".*?key="extruder" value="(\d+)"', settings)
    return [(name, int(number)) for name, number in pairs]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "words",
    [
        ["mesh", SPANS, "--markup", "--size", "15", "--depth", "1"],
        ["mesh", SPANS, "--markup", "--size", "15", "--depth", "1", "--letters"],
        ["mesh", "😀", "--font", "Noto Color Emoji", "--size", "20", "--depth", "1"],
        ["sign", "I", "--plate", "rounded", "--color", "red", "--plate-color", "blue"],
        ["logo", "--top", "HI", "--diameter", "30", "--color", "red", "--ring-color", "blue"],
        ["emboss", "I", "--onto", "plain.stl", "--size", "12", "--color", "red"],
    ],
    ids=["spans", "letters", "emoji", "sign", "logo", "emboss"],
)
def test_every_command_changes_filament(words):
    box(20, 20, 2).save("plain.stl")
    command(*words, "-o", "a.3mf")
    assert len(tools_used("a.3mf")) > 1


def test_a_scene_changes_filament():
    gc.Scene().add(box(9, 9, 1, "red")).add(box(5, 5, 1, "blue"), (0, 0, 1)).save("a.3mf")
    assert tools_used("a.3mf") == {"0", "1"}


def test_a_packed_batch_changes_filament():
    colors = ["--color", "red", "--plate-color", "blue"]
    command("sign", "{name}", "--plate", "rounded", *colors, "--save-design", "tag.toml")
    Path("names.csv").write_text("name\nI\nL\n")
    command("batch", "tag.toml", "names.csv", "--format", "3mf", "--pack", "99x99", "-o", "out")
    assert tools_used("out/plate-001.3mf") == {"0", "1"}


@pytest.mark.parametrize("slicer", ["prusa", "bambu"])
@pytest.mark.parametrize("engrave", [False, True])
def test_our_own_3mf_keeps_its_filaments_through_embossing(slicer, engrave):
    model = two_colours()
    model.save("model.3mf", slicer=slicer)
    loaded = gc.Mesh.load("model.3mf")
    volumes = [part.volume for part in model.parts()]
    assert [part.volume for part in loaded.parts()] == pytest.approx(volumes)

    marked = gc.emboss("I", "model.3mf", size=9, height=0.6, engrave=engrave, color="lime")
    assert marked.bodies == 1
    colors = [part.materials[0].color.hex for part in marked.parts()]
    assert colors == ([BLUE, RED] if engrave else [BLUE, RED, LIME])
    assert sum(part.volume for part in marked.parts()) == pytest.approx(marked.volume, rel=1e-4)
    marked.save("a.3mf", slicer=slicer)
    check_strictly("a.3mf")
    assert [number for _, number in filaments("a.3mf")] == list(range(1, len(colors) + 1))
    if slicer == "prusa":
        assert len(tools_used("a.3mf")) == len(colors)


@pytest.mark.parametrize(
    ("slicer", "entry", "spools"),
    [
        ("prusa", "Slic3r_PE", '; extruder_colour = "";"";"";#123456\n'),
        ("bambu", "project_settings", '{"filament_colour": ["", "", "", "#123456"]}'),
    ],
)
def test_a_slicers_project_keeps_the_numbers_of_its_filaments(slicer, entry, spools):
    two_colours().save("ours.3mf", slicer=slicer)
    with zipfile.ZipFile("ours.3mf") as ours, zipfile.ZipFile("project.3mf", "w") as project:
        for name in ours.namelist():
            text = re.sub(r' (pid|p1|pindex)="\d+"', "", ours.read(name).decode())
            project.writestr(name, text.replace('"extruder" value="1"', '"extruder" value="4"'))
        project.writestr(f"Metadata/{entry}.config", spools)
    marked = gc.emboss("I", "project.3mf", size=9, color="lime")
    assert marked.parts()[0].materials[0].color.hex == "#123456"
    marked.save("a.3mf")
    assert [number for _, number in filaments("a.3mf")] == [4, 2, 1]


def bars(colors):
    scene = gc.Scene()
    for nth, color in enumerate(colors):
        scene.add(box(2, 5, 1, color), (3 * nth, 0, 0))
    scene.save("a.3mf")
    return [number for _, number in filaments("a.3mf")], scene.notes(".3mf")


def test_forty_shades_share_four_filaments_and_the_report_says_so():
    hues = [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1)]
    shades = [gc.Color(*(c * (1 - n / 99) for c in hue)) for hue in hues for n in range(10)]
    numbers, [note] = bars(shades)
    assert numbers == [1] * 10 + [2] * 10 + [3] * 10 + [4] * 10
    assert note.startswith("40 colours share 4 filaments")
    check_strictly("a.3mf")


def test_distinct_colours_keep_their_filaments_up_to_eight():
    assert bars(["red", "lime", "blue", "white", "black", "gray"]) == ([1, 2, 3, 4, 5, 6], [])
    rainbow = [colorsys.hsv_to_rgb(n / 12, 1, value) for n in range(12) for value in (0.4, 1)]
    assert max(bars([gc.Color(*color) for color in rainbow])[0]) == 8


@pytest.mark.parametrize("suffix", ["glb", "ply"])
def test_other_models_keep_their_colours(suffix):
    (box(5, 5, 5, "red") + box(5, 5, 5, "blue").moved(x=9)).save(f"a.{suffix}")
    parts = gc.Mesh.load(f"a.{suffix}").parts()
    assert {part.materials[0].color.hex for part in parts} == {RED, BLUE}


@pytest.mark.parametrize("inlay", [False, True])
def test_a_curved_embossing_in_two_colours_loads_again(inlay, tmp_path):
    mug = trimesh.creation.annulus(28, 30, 80, sections=96)
    named = gc.emboss("Tea", mug, toward=(0, 1, 0), size=12, color="red", inlay=inlay)
    named.save(tmp_path / "a.3mf")
    loaded = gc.Mesh.load(tmp_path / "a.3mf")
    report = solid(loaded, 3000)
    assert report.bodies == 1 and report.volume == pytest.approx(named.volume, 1e-4)
    assert len(loaded.parts()) == 2
