import pickle

import numpy as np
import pytest
import trimesh
from judges import same_arrays, shadow, solid

import glyphcast as gc


def test_letters_share_meshes_centred_on_themselves():
    scene = gc.letters("Hello all", size=20, bevel=0.4)
    assert (len(scene), len(scene.meshes)) == (8, 5)
    assert scene.clusters.tolist() == [0, 1, 2, 3, 4, 6, 7, 8]
    for mesh in scene.meshes:
        assert np.allclose(mesh.bounds[0], -mesh.bounds[1], atol=20 / 16384)
        assert np.allclose((mesh.uvs.min(), mesh.uvs.max()), (0, 1), atol=2e-4)
        solid(mesh)


def test_placements_put_the_letters_where_the_text_has_them():
    scene, mesh = gc.letters("Hello\nyou", size=20), gc.extrude("Hello\nyou", size=20)
    again = gc.Scene()
    for number, transform in zip(scene.mesh_ids, scene.transforms):
        again.add(scene.meshes[number], transform)
    assert shadow(again.to_mesh()).symmetric_difference(shadow(mesh)).area < 1e-2
    assert np.allclose(scene.bounds, mesh.bounds, atol=1e-4)


def test_to_mesh_fuses_touching_letters():
    options = {"font": "Dancing Script", "bevel": 0.01}
    assert same_arrays(gc.letters("mum", **options).to_mesh(), gc.extrude("mum", **options))


@pytest.mark.parametrize("top", [0, -2.5, 1.3])
def test_letters_fuse_with_a_plate_that_they_stand_on_or_in(top):
    scene = gc.letters("Hi", size=20, color="red")
    letters = solid(scene.to_mesh()).volume
    scene.add(trimesh.creation.box((60, 40, 8)), (10, 5, top - 4))
    mesh = scene.to_mesh()
    report = solid(mesh)
    assert report.bodies == mesh.bodies == 1
    assert report.volume == pytest.approx(60 * 40 * 8 + letters * (2.5 - top) / 5, 1e-6)
    red = np.array([m.color is not None for m in mesh.materials])[mesh.material_ids]
    assert np.array_equal(red, mesh.clusters >= 0) and set(mesh.clusters) == {-1, 0, 1}


def test_bevelled_texts_that_cross_fuse():
    mesh = gc.extrude("Hello", size=20, bevel=0.4, anchor="center")
    scene = gc.Scene().add(mesh).add(mesh, trimesh.transformations.rotation_matrix(0.4, (1, 2, 3)))
    assert len(scene.meshes) == 1
    assert solid(mesh).volume < solid(scene).volume < 2 * solid(mesh).volume


def test_a_mirror_image_faces_outward():
    mesh = gc.extrude("R", bevel=0.02)
    mirrored = mesh.transformed(np.diag([-2, 1, 1, 1]))
    assert solid(mirrored).volume == pytest.approx(2 * solid(mesh).volume)
    assert np.array_equal(np.sign(mirrored.normals), np.sign(mesh.normals) * (-1, 1, 1))


@pytest.mark.parametrize(
    "transform", [np.zeros((4, 4)), np.eye(3), "up", (0, np.nan, 0), np.eye(4, k=-3) + np.eye(4)]
)
def test_a_bad_transform_is_refused(transform):
    with pytest.raises(gc.GlyphcastError, match="a transform is"):
        gc.Scene().add(gc.extrude("a"), transform)


def test_an_open_mesh_cannot_be_fused():
    cube = trimesh.creation.box()
    with pytest.raises(gc.GlyphcastError, match="is open"):
        gc.letters("a").add(trimesh.Trimesh(cube.vertices, cube.faces[1:])).to_mesh()


def test_a_trimesh_is_added_as_it_is_at_that_moment():
    cube = trimesh.creation.box()
    scene = gc.Scene().add(cube).add(cube.apply_translation((5, 0, 0)))
    assert scene.bounds[:, 0].tolist() == [-0.5, 5.5]


def test_a_scene_can_be_sent_to_another_process():
    scene = gc.letters("a b c", width=1)
    assert same_arrays(pickle.loads(pickle.dumps(scene)).to_mesh(), scene.to_mesh())


def test_paint_reaches_the_outline(tmp_path):
    mesh = gc.extrude("ab", color="red").painted("blue").painted("lime", role=gc.Role.WALL)
    assert {color.hex for color in mesh.shape.colors} == {"#0000FF"}
    with pytest.raises(gc.OutputError, match="as Spans"):
        mesh.painted("red", cluster=0).save(tmp_path / "a.svg")
