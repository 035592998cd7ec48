"""The wall under embossed text, the report on it, and its preview."""

import pickle
import re

import numpy as np
import pytest
import sweep_emboss
import trimesh
from judges import box, font_of, solid
from PIL import Image

import glyphcast as gc
from glyphcast.cli.main import main

SECTION = [(0, 0), (30, 0), (30, 80), (28.4, 80), (28.4, 2), (0, 2)]
MUG = trimesh.creation.revolve(SECTION, sections=96)
SIDE = {"toward": (0, 1, 0), "size": 20, "engrave": True}
SQUARE = font_of({"a": [box(0, 0, 1000, 1000)]})


def lid(thickness):
    return trimesh.creation.box((200, 100, thickness))


def letters(mesh):
    return mesh.vertices[mesh.faces[mesh.clusters >= 0].ravel()]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    MUG.export("mug.stl")
    return tmp_path


def test_by_default_an_engraving_leaves_half_the_wall():
    mesh = gc.emboss("Anna", MUG, **SIDE)
    assert mesh.to_trimesh().euler_number == MUG.euler_number
    assert np.hypot(*letters(mesh)[:, :2].T).min() == pytest.approx(29.2, abs=0.05)
    assert mesh.report() == []


@pytest.mark.parametrize("height", [1.6, 2, 8, 50])
def test_a_depth_that_pierces_is_refused_with_one_that_works(height):
    with pytest.raises(gc.CurveError, match=r"wall, which is 1\.\d+ thick") as refusal:
        gc.emboss("Anna", MUG, height=height, **SIDE)
    advised = float(re.search(r"Give a height of ([\d.]+),", str(refusal.value))[1])
    mesh = gc.emboss("Anna", MUG, height=advised, **SIDE)
    assert advised == pytest.approx(0.8, abs=0.02)
    assert solid(mesh).bodies == 1 and mesh.to_trimesh().euler_number == MUG.euler_number


def test_raised_text_does_not_come_out_under_a_thin_lid():
    mesh = gc.emboss("Anna", lid(1), size=50)
    assert mesh.bounds[:, 2].tolist() == pytest.approx([-0.5, 5.5])
    assert solid(mesh).bodies == 1


def test_a_tiny_cavity_under_one_corner_of_the_text_is_not_opened():
    bubble = trimesh.creation.box((0.1, 0.1, 0.1)).apply_translation((8.3, 7.7, 3.95))
    bubble.invert()
    mesh = gc.emboss("a", lid(10) + bubble, font=SQUARE, size=20, engrave=True)
    assert letters(mesh)[:, 2].min() == pytest.approx(4.5)
    assert solid(mesh).bodies == 2


def test_raised_text_does_not_run_into_a_part_above_it():
    both = lid(1) + lid(1).apply_translation((0, 0, 3))
    between = {"at": (0, 0, 0.5), "size": 50}
    mesh = gc.emboss("Anna", both, **between)
    assert mesh.bodies == 2 and letters(mesh)[:, 2].max() == pytest.approx(1.5)
    with pytest.raises(gc.CurveError, match=r"run into another part.*height of 1,"):
        gc.emboss("Anna", both, height=4, **between)


def test_blank_text_is_refused():
    with pytest.raises(gc.TextError, match="nothing to emboss"):
        gc.emboss(" ", MUG)


@pytest.mark.parametrize("seed", [*range(9), 57, 116, 243, 291])
def test_thin_walls_keep_their_genus_and_their_far_side(seed):
    assert sweep_emboss.judged(seed)[1] == []


@pytest.mark.parametrize(
    ("thickness", "options", "kinds"),
    [
        (1, {"size": 20, "engrave": True, "height": 0.8}, ["walls"]),
        (0.4, {"size": 20, "engrave": True}, ["walls"]),
        (1, {"size": 20, "engrave": True, "nozzle": 0.6}, ["walls"]),
        (5, {"size": 4}, ["strokes"]),
        (0.5, {"size": 0.4, "units": "cm"}, ["strokes"]),
    ],
)
def test_each_finding_has_a_fix_that_clears_it(thickness, options, kinds):
    made = gc.emboss("HH", lid(thickness), **options)
    assert isinstance(made, gc.Mesh)
    report = pickle.loads(pickle.dumps(made)).report()
    assert [finding.kind for finding in report] == kinds
    assert 0.1 < report[0].width < options.get("nozzle", 0.4)
    assert gc.emboss("HH", lid(thickness), **options | report[0].fix).report() == []


@pytest.mark.parametrize(
    "flags", ["--size 20 --engrave --height 1.4", "--size 4", "--size 30 --engrave --nozzle 1.55"]
)
def test_the_command_warns_with_flags_that_mend_it(flags, folder, capsys):
    command = ["emboss", "H", "--onto", "mug.stl", "--toward", "0,1,0", "-o", "out.stl"]
    assert main([*command, *flags.split()]) == 0
    (advice,) = re.findall(r"warning: .* Mend that with (.*)\.", capsys.readouterr().out)
    assert main([*command, *flags.split(), *advice.split()]) == 0
    assert "warning" not in capsys.readouterr().out


def test_a_batch_names_the_rows_that_will_not_print(folder, capsys):
    (folder / "names.csv").write_text("name,--size\nAl,20\nHill,4\n")
    gc.Design("emboss", "{name}", onto="mug.stl", toward=(0, 1, 0)).save("mug.toml")
    assert main(["batch", "mug.toml", "names.csv", "-o", "out", "--jobs", "1"]) == 0
    said = capsys.readouterr()
    assert (said.out + said.err).count("strokes are only") == 1


@pytest.mark.parametrize(
    "place",
    [
        "--toward 0,0,1",
        "--toward 0,0,-1",
        "--toward 0,-1,0 --engrave --height 0.1",
        "--toward -1,0,0 --up 0,1,0",
        "--toward 0,1,0 --at 0,28,40",
    ],
)
def test_a_preview_shows_the_text_upright(place, folder):
    assert main(f"emboss L --onto mug.stl --size 15 --preview p.png {place}".split()) == 0
    red, _, blue = np.asarray(Image.open("p.png").convert("RGB"), int).transpose(2, 0, 1)
    rows, columns = np.nonzero(red - blue > 60)
    assert len(rows) > 1500
    # An L has its weight low and to the left.
    assert rows.mean() > rows.min() + 0.55 * np.ptp(rows)
    assert columns.mean() < columns.min() + 0.42 * np.ptp(columns)


@pytest.mark.parametrize("faces", [slice(None), slice(200)], ids=["a solid", "an open surface"])
def test_a_model_is_drawn_without_text(faces, folder):
    trimesh.Trimesh(MUG.vertices, MUG.faces[faces]).export("model.stl")
    command = "render --model model.stl --pixels 160x90 --background none -o p.png"
    assert main(command.split()) == 0
    assert (np.asarray(Image.open("p.png"))[..., 3] == 255).mean() > 0.03


def test_help_states_the_true_defaults(capsys):
    with pytest.raises(SystemExit):
        main(["emboss", "--help"])
    said = " ".join(capsys.readouterr().out.split())
    assert "at most half the wall" in said and "Default: the middle of the letters" in said
    assert "--nozzle" in said and "first baseline" not in said
