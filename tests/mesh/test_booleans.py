"""Booleans, transforms and parts, judged by volume and by solidcheck."""

import pickle
import re
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pytest
import solidcheck
from lib3mf import Lib3MF

import glyphcast as gc

RED, BLUE, LIME = "#FF0000", "#0000FF", "#00FF00"


def box(width=10, height=10, depth=10, color=None):
    return gc.extrude(gc.Shape.rectangle(width, height), depth=depth, color=color)


def judged_volume(mesh):
    if not len(mesh.faces):
        return 0
    report = solidcheck.inspect(mesh.vertices[mesh.faces], rays=3000)
    assert report.solid, report
    return report.volume


def filaments(mesh):
    return {part.materials[0].color.hex: round(judged_volume(part), 1) for part in mesh.parts()}


def colors_at(mesh, chosen):
    middles = mesh.vertices[mesh.faces].mean(axis=1)
    return {mesh.materials[number].color.hex for number in mesh.material_ids[chosen(*middles.T)]}


@pytest.mark.parametrize("seed", range(12))
def test_volumes_add_up_for_turned_text_near_and_far(seed):
    random = np.random.default_rng(seed)
    far = random.uniform(-1, 1, 3) * (0, 100, 3000)[seed % 3]

    def word(color):
        text = "".join(random.choice(list("aBg8&RSe"), 2))
        mesh = gc.extrude(text, size=20, depth=6, bevel=0.3 * (seed % 2), color=color)
        mesh = mesh.moved(*-mesh.bounds.mean(axis=0))
        return mesh.rotated(*random.uniform(-40, 40, 3) * (seed > 2, seed > 2, 1)).moved(*far)

    a, b = word("red"), word("blue")
    either, only, both = map(judged_volume, (a + b, a - b, a & b))
    assert both > 0
    assert either + both == pytest.approx(a.volume + b.volume, rel=1e-3)
    assert only + both == pytest.approx(a.volume, rel=1e-3)
    assert filaments(a + b) == pytest.approx({RED: only, BLUE: b.volume}, rel=2e-3)
    cut = (a + b) - box(4, 4, 50).rotated(10, 20, 30).moved(*far)
    assert judged_volume(cut) == pytest.approx(sum(filaments(cut).values()), rel=2e-3)


@pytest.mark.parametrize("far", [0, 1000])
@pytest.mark.parametrize("turn", [0, 31])
@pytest.mark.parametrize("offset", [(10, 0, 0), (10, 3, 2), (10, 10, 0), (10, 10, 10)])
def test_solids_that_only_touch(offset, turn, far):
    a, b = (m.rotated(turn, turn, turn).moved(far) for m in (box(), box().moved(*offset)))
    assert judged_volume(a + b) == pytest.approx(2000, rel=1e-3)
    assert judged_volume(a - b) == pytest.approx(1000, rel=1e-3)
    assert judged_volume(a & b) < 0.1


def test_an_empty_result_is_an_empty_mesh():
    nothing = box() - box(20, 20, 20)
    assert (nothing.volume, nothing.bodies, nothing.parts(), nothing.split()) == (0, 0, [], [])
    assert (nothing + box()).volume == (box() - nothing).volume == pytest.approx(1000, rel=1e-3)


def test_the_second_colour_takes_the_overlap_and_shows():
    for inlay in (box(4, 4, 2, "blue"), gc.extrude(gc.Shape.circle(4), depth=2, color="blue")):
        both = box(color="red") + inlay.moved(z=4)
        assert filaments(both)[BLUE] == pytest.approx(inlay.volume, abs=0.1)
        assert colors_at(both, lambda x, y, z: (np.hypot(x, y) < 1.9) & (z > 4.9)) == {BLUE}


def test_cut_faces_take_the_colour_that_they_cut():
    layers = box(color="red") + box(color="blue").moved(z=10)
    drilled = layers - box(2, 2, 50, "lime")
    assert filaments(drilled) == pytest.approx({RED: 960, BLUE: 960}, abs=0.5)
    assert colors_at(drilled, lambda x, y, z: z < 4.99) == {RED}
    assert colors_at(drilled, lambda x, y, z: z > 5.01) == {BLUE}


def test_split_keeps_cavities_and_volumes():
    hollow = box(color="red") - box(2, 2, 2)
    pair = (box(color="red") + box(color="blue").moved(z=10)).moved(30)
    left, right = (pair + hollow).split()
    assert filaments(left) == pytest.approx({RED: 992}, abs=0.5)
    assert filaments(right) == pytest.approx({RED: 1000, BLUE: 1000}, abs=0.5)


def test_an_open_mesh_is_refused(tmp_path):
    flat = gc.extrude("a", depth=0).rotated(30, 30)
    for use in (lambda: flat + box(), lambda: box() - flat, lambda: flat.volume, flat.parts):
        with pytest.raises(gc.MeshError, match="open"):
            use()
    with pytest.raises(gc.MeshError):
        flat.save(tmp_path / "a.3mf")


def test_the_outline_follows_moves_in_the_plane(tmp_path):
    mesh = gc.extrude("F", size=20).rotated(z=30).moved(5, 6, 7).rotated(y=180).fitted(width=40)
    assert mesh.shape.bounds == pytest.approx(mesh.bounds[:, :2], abs=0.02)
    assert mesh.save(tmp_path / "a.svg") == [tmp_path / "a.svg"]
    with pytest.raises(gc.OutputError, match="no flat outline"):
        mesh.rotated(x=10).save(tmp_path / "b.svg")


def touching_letters(**options):
    spans = [gc.Span("H", color="red"), gc.Span("H", color="blue")]
    return dict(text=spans, size=20, letter_spacing=-0.25, **options)


@pytest.mark.parametrize("options", [{}, {"cylinder": 30}, {"material": "gold"}])
def test_meshes_and_scenes_pickle_and_are_read_only(options):
    mesh = gc.extrude(**touching_letters(**options)).moved(1)
    copy = pickle.loads(pickle.dumps(mesh))
    assert (copy.clusters == mesh.clusters).all() and copy.in_one_piece().bodies == 1
    for array in (copy.vertices, copy.faces, copy.roles, mesh.normals, mesh.material_ids):
        assert not array.flags.writeable
    scene = pickle.loads(pickle.dumps(gc.letters(**touching_letters(**options))))
    assert scene.to_mesh().volume == pytest.approx(mesh.volume, rel=1e-4)


def test_a_scene_takes_a_scene_and_trimesh_keeps_colours():
    inner = gc.Scene().add(box(color="red"), (20, 0, 0))
    mesh = gc.Scene().add(box(color="blue")).add(inner, (-15, 0, 0)).to_mesh()
    assert filaments(mesh) == pytest.approx({BLUE: 500, RED: 1000}, abs=0.5)
    shown = set(map(tuple, mesh.to_trimesh().visual.face_colors.tolist()))
    assert shown == {(255, 0, 0, 255), (0, 0, 255, 255)}


def test_a_colour_on_the_surface_gets_no_filament():
    mesh = gc.extrude("I", size=20, bevel=1, color="red").painted("blue", role="bevel")
    assert list(filaments(mesh)) == [RED]
    assert BLUE in mesh.notes(".3mf")[0] and not mesh.notes(".glb")


@pytest.mark.parametrize("source", ["boolean", "spans"])
def test_coloured_volumes_slice_as_one_object_with_filaments(source, tmp_path):
    mesh = box(depth=2, color="red") + box(6, 6, 2, "blue").moved(z=1.5)
    if source == "spans":
        mesh = gc.extrude(**touching_letters(depth=1))
    [path] = mesh.save(tmp_path / "a.3mf")
    assert b"glyphcast, in the layout of" in zipfile.ZipFile(path).read("3D/3dmodel.model")
    model = Lib3MF.Wrapper(str(Path(Lib3MF.__file__).with_name("lib3mf"))).CreateModel()
    reader = model.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromFile(str(path))
    assert (reader.GetWarningCount(), model.GetBuildItems().Count()) == (0, 1)
    assert gc.Mesh.load(path).volume == pytest.approx(mesh.volume, rel=1e-3)

    code = tmp_path / "a.gcode"
    slicing = ["prusa-slicer", "-g", "--nozzle-diameter", "0.4,0.4", "-o", code, path]
    subprocess.run(slicing, check=True, capture_output=True)
    assert set(re.findall(r"^T\d", code.read_text(), re.MULTILINE)) == {"T0", "T1"}
