"""An embossing as a piece with colours, and the public drape that it is made with."""

import math
import pickle
import re
import zipfile

import numpy as np
import pytest
import trimesh
from judges import box, font_of, slicer_info, solid

import glyphcast as gc

BLOCK = trimesh.creation.box((60, 40, 10))
MUG = trimesh.creation.annulus(27, 30, 60, sections=96)
SQUARE = font_of({"a": [box(0, 0, 1000, 1000)]})
MARK = {"font": SQUARE, "size": 10}


def volumes_by_color(mesh):
    found = {}
    for part in mesh.parts():
        (color,) = {material.color and material.color.hex for material, _ in part.by_material()}
        found[color] = solid(part).volume
    return found


def test_text_a_layout_and_a_shape_give_the_same_solid():
    made = [
        gc.emboss("a", BLOCK, **MARK),
        gc.emboss(gc.layout("a", **MARK), onto=BLOCK),
        gc.emboss(gc.Shape.rectangle(10, 10).moved(70, 70), BLOCK),
    ]
    for mesh in made:
        assert solid(mesh).volume == pytest.approx(24_100, abs=0.1)
        assert mesh.text_frame[:3, 3] == pytest.approx((0, 0, 5))


def test_a_shape_too_large_is_refused_with_a_scale_that_works():
    disc = gc.Shape.circle(70)
    with pytest.raises(gc.CurveError, match="shape runs off") as refusal:
        gc.emboss(disc, BLOCK)
    scale = float(re.search(r"at most ([\d.]*\d)", str(refusal.value))[1])
    assert solid(gc.emboss(disc.scaled(scale), BLOCK)).bodies == 1


def test_it_is_a_mesh_and_a_piece_that_pickles(tmp_path):
    made = pickle.loads(pickle.dumps(gc.emboss("Hill", BLOCK, size=4)))
    assert isinstance(made, gc.Mesh) and isinstance(made, gc.Piece)
    assert made.mesh().volume == made.volume == pytest.approx(made.parts()[0].volume)
    assert made.drawing()["engrave"].area == pytest.approx(gc.outline("Hill", size=4).area)
    assert made.summary(".stl").startswith("60 x 40 x 10.4 mm")
    assert "strokes are only" in made.remarks()[0]
    assert made.save(tmp_path / "a.stl") == [tmp_path / "a.stl"]


def test_a_fix_is_found_after_the_model_file_is_gone(tmp_path):
    BLOCK.export(tmp_path / "block.stl")
    made = gc.emboss("HH", tmp_path / "block.stl", size=4)
    (tmp_path / "block.stl").unlink()
    assert gc.emboss("HH", BLOCK, **{"size": 4} | made.report()[0].fix).report() == []


def test_raised_letters_of_another_colour_get_a_filament(tmp_path):
    made = gc.emboss("a", BLOCK, color="red", **MARK)
    volumes = volumes_by_color(made)
    assert volumes.keys() == {None, "#FF0000"}
    assert volumes["#FF0000"] >= 99.9
    assert sum(volumes.values()) == pytest.approx(24_100, abs=0.1)
    made.save(tmp_path / "a.3mf")
    settings = zipfile.ZipFile(tmp_path / "a.3mf").read("Metadata/Slic3r_PE_model.config").decode()
    assert {"1", "2"} <= set(re.findall(r'key="extruder" value="(\d+)"', settings))
    assert slicer_info(tmp_path / "a.3mf")["manifold"] == "yes"


@pytest.mark.parametrize("engrave", [False, True])
def test_a_coloured_model_keeps_its_volumes(engrave):
    plate = gc.Shape.rectangle(40, 30)
    model = gc.stack((plate, 3, "blue"), (plate, 2, "lime"))
    made = gc.emboss("a", model, height=1, engrave=engrave, **MARK)
    volumes = volumes_by_color(made)
    assert volumes["#0000FF"] == pytest.approx(3600, abs=0.1)
    assert sum(volumes.values()) == pytest.approx(5900 if engrave else 6100, abs=0.1)
    assert solid(made).bodies == 1


def test_letters_that_touch_keep_their_colours():
    text = [gc.Span("a", color="red"), gc.Span("a", color="blue")]
    made = gc.emboss(text, MUG, toward=(0, 1, 0), letter_spacing=-0.2, **MARK)
    assert solid(made).bodies == 1
    shown = {material.color.hex for material, _ in made.by_material() if material.color}
    assert shown == {"#FF0000", "#0000FF"}
    assert volumes_by_color(made).keys() == {None, *shown}


def test_a_drape_measures_the_wall_and_the_room_above():
    roof = BLOCK.copy().apply_translation((0, 0, 11.5))
    drape = gc.drape("a", BLOCK + roof, at=(0, 0, 5), **MARK)
    assert drape.clearance() == pytest.approx(1.5)
    assert drape.wall() == math.inf
    assert drape.wall(within=20) == pytest.approx(10)


def test_a_drapes_solid_follows_the_surface():
    letters = gc.drape("Anna", MUG, toward=(0, 1, 0), size=15).solid(above=1, below=0.5)
    assert solid(letters).bodies == 4
    reach = np.hypot(*letters.vertices[:, :2].T)
    assert (reach.min(), reach.max()) == pytest.approx((29.5, 31), abs=0.05)


def test_an_inlay_is_flush_and_has_its_own_filament():
    name = gc.drape("a", MUG, toward=(0, 1, 0), **MARK)
    inlay = (name.solid(above=0.5, below=0.8) & name.model).painted("red")
    inlaid = name.model + inlay
    assert solid(inlaid).volume == pytest.approx(MUG.volume, abs=0.1)
    assert volumes_by_color(inlaid)["#FF0000"] == pytest.approx(80, rel=0.03)


def test_a_drape_refuses_what_would_break_through_or_fold():
    lid = trimesh.creation.box((60, 40, 0.8))
    drape = gc.drape("a", lid, **MARK)
    assert solid(drape.engraved(0.5)).volume == pytest.approx(1870, abs=0.1)
    with pytest.raises(gc.CurveError, match="cut through"):
        drape.engraved(0.9)
    with pytest.raises(gc.CurveError, match="reaches only 1 "):
        drape.raised(3)
