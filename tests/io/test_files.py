import errno
import io
import subprocess
import zipfile

import ezdxf
import ezdxf.path
import numpy as np
import pytest
import shapely
import solidcheck
import trimesh
from judges import gltf_complaints, gltf_json, shadow, slicer_info, solid
from lxml import etree
from PIL import Image

import glyphcast as gc
from glyphcast.io import obj

OPTIONS = {"font": "Dancing Script", "size": 20, "bevel": 0.4}


@pytest.fixture(scope="module")
def hello():
    return gc.extrude("Hello", **OPTIONS)


@pytest.mark.parametrize("materials", ["color", "role"])
@pytest.mark.parametrize("suffix", ["stl", "obj", "glb", "3mf", "ply", "STL"])
def test_every_format_holds_the_same_solid(hello, suffix, materials, tmp_path):
    path = tmp_path / f"hello.{suffix}"
    gc.extrude("Hello", materials=materials, color="teal", **OPTIONS).save(path)
    report, expected = solidcheck.inspect(solidcheck.load(str(path))), solid(hello)
    assert report.solid
    assert (report.triangles, report.bodies) == (len(hello.faces), hello.bodies)
    assert report.volume == pytest.approx(expected.volume)


@pytest.mark.parametrize("color", [None, "red"])
@pytest.mark.parametrize("suffix", ["stl", "3mf", "obj"])
def test_the_slicer_needs_no_repair(hello, suffix, color, tmp_path):
    gc.letters("Hello", color=color, **OPTIONS).to_mesh().save(tmp_path / f"hello.{suffix}")
    info = slicer_info(tmp_path / f"hello.{suffix}")
    assert info["manifold"] == "yes"
    assert not {"degenerate_facets", "edges_fixed", "facets_removed", "facets_reversed"} & set(info)
    assert int(info["number_of_parts"]) == hello.bodies
    assert float(info["size_z"]) == pytest.approx(5)


def test_stl_normals_are_the_faces(hello, tmp_path):
    hello.save(tmp_path / "a.stl")
    read = trimesh.exchange.stl.load_stl(io.BytesIO((tmp_path / "a.stl").read_bytes()))
    assert np.allclose(read["face_normals"], hello.to_trimesh().face_normals, atol=1e-5)


def scene_of_all_kinds():
    scene = gc.letters('He"llo', bevel=0.02, color="#ff000080")
    scene.add(scene.meshes[0], trimesh.transformations.rotation_matrix(1, (1, 2, 3)))
    scene.add(scene.meshes[0], np.diag([-1, 2, 1, 1]))
    return scene.add(trimesh.creation.box(), np.eye(4) + np.diag([0.5, 0, 0], 1), name="a\nb <c>")


@pytest.mark.parametrize(
    "make",
    [
        lambda: gc.extrude("Hello", **OPTIONS),
        lambda: gc.extrude("flat", depth=0, units="mm"),
        lambda: gc.extrude("long " * 60, bevel=0.02, materials="role"),
        scene_of_all_kinds,
    ],
)
def test_the_gltf_validator_is_content(make, tmp_path):
    make().save(tmp_path / "a.glb")
    assert gltf_complaints(tmp_path / "a.glb") == []


@pytest.mark.parametrize("suffix", ["glb", "obj"])
def test_a_scene_keeps_its_placements(suffix, tmp_path):
    scene = scene_of_all_kinds()
    scene.save(tmp_path / f"a.{suffix}")
    parts = [node.surface.transformed(node.transform) for node in scene.nodes()]
    read = solidcheck.load(str(tmp_path / f"a.{suffix}"))
    expected = np.concatenate([part.vertices[part.faces] for part in parts])
    assert np.allclose(np.sort(read.mean(1), 0), np.sort(expected.mean(1), 0), atol=1e-5)


def test_glb_nodes_share_meshes_and_scale_to_metres(tmp_path):
    scene = gc.letters("Hello", size=20)
    scene.save(tmp_path / "a.glb", units="mm")
    tree = gltf_json(tmp_path / "a.glb")
    assert [node["name"] for node in tree["nodes"]] == ["0_H", "1_e", "2_l", "3_l", "4_o"]
    assert len(tree["meshes"]) == 4
    assert np.allclose(trimesh.load_scene(tmp_path / "a.glb").bounds, scene.bounds / 1000)


def test_files_for_printing_are_in_millimetres(tmp_path):
    gc.extrude("H", cap_height=1, units="in").save(tmp_path / "a.stl")
    assert float(slicer_info(tmp_path / "a.stl")["size_y"]) == pytest.approx(25.4, 1e-4)


def test_obj_keeps_uvs_upright_normals_and_materials(tmp_path):
    mesh = gc.extrude("H", bevel=0.01, materials="role", color="blue")
    mesh.save(tmp_path / "my letter.obj")
    parts = trimesh.load_scene(tmp_path / "my letter.obj", process=False).geometry.values()
    parts = {part.visual.material.name: part for part in parts}
    assert set(parts) == {"front", "bevel", "wall", "back"}
    front = parts["front"]
    assert front.visual.material.diffuse.tolist() == [0, 0, 255, 255]
    assert np.corrcoef(front.vertices[:, 1], front.visual.uv[:, 1])[0, 1] > 0.999
    assert (front.vertex_normals == (0, 0, 1)).all()


def test_names_cannot_add_lines_to_an_obj(tmp_path):
    gc.Scene().add(gc.extrude("l"), name="x\nv 9 9 9 #").save(tmp_path / "a\nv 8 8 8.obj")
    lines = (tmp_path / "a\nv 8 8 8.obj").read_text().splitlines()
    assert sum(line.startswith("v ") for line in lines) == 8
    assert (tmp_path / lines[0].removeprefix("mtllib ")).exists()


def test_3mf_keeps_colours_and_is_repeatable(tmp_path):
    mesh = gc.extrude("ab", color="red").painted("blue", cluster=1)
    for name in "ab":
        mesh.save(tmp_path / f"{name}.3mf")
    assert (tmp_path / "a.3mf").read_bytes() == (tmp_path / "b.3mf").read_bytes()
    with zipfile.ZipFile(tmp_path / "a.3mf") as package:
        assert {entry.date_time[0] for entry in package.infolist()} == {1980}
        model = etree.fromstring(package.read("3D/3dmodel.model"))
    colors = [base.get("displaycolor") for base in model.iter("{*}base")]
    painted = [colors[int(face.get("p1"))] for face in model.iter("{*}triangle")]
    assert painted == [("#FF0000", "#0000FF")[cluster] for cluster in mesh.clusters]


def test_a_flat_mesh_is_no_3mf(tmp_path):
    with pytest.raises(gc.MeshError, match="Give it a depth"):
        gc.extrude("a", depth=0).save(tmp_path / "a.3mf")


def test_svg_is_the_silhouette_at_true_size(hello, tmp_path):
    gc.outline("Hello", font="Dancing Script", size=20).save(tmp_path / "a.svg")
    dots = ["--dpi-x=508", "--dpi-y=508"]  # 20 a millimetre
    png = subprocess.run(
        ["rsvg-convert", *dots, tmp_path / "a.svg"], capture_output=True, check=True
    )
    ink = np.asarray(Image.open(io.BytesIO(png.stdout)))[..., 3] > 127
    (left, _, _), (_, top, _) = hello.bounds
    y, x = (np.indices(ink.shape) + 0.5) / 20
    expected = shapely.contains_xy(shadow(hello), left + x, top - y)
    assert (ink & expected).sum() / (ink | expected).sum() > 0.96


def test_dxf_is_the_silhouette_in_closed_polylines(hello, tmp_path):
    hello.save(tmp_path / "a.dxf")
    drawing = ezdxf.readfile(tmp_path / "a.dxf")
    assert not drawing.audit().has_errors and drawing.header["$INSUNITS"] == 4
    lines = drawing.modelspace().query("POLYLINE")
    assert all(line.is_closed for line in lines)
    rings = shapely.MultiLineString(
        [[(p.x, p.y) for p in ezdxf.path.make_path(line).flattening(1e-3)] for line in lines]
    )
    # The file has arcs, of which the solid has only chords.
    fine = shapely.geometry.shape(gc.outline("Hello", font="Dancing Script", size=20, quality=256))
    assert shapely.hausdorff_distance(rings, fine.boundary) < 0.001 * 20
    # Flattening an arc ends a rounding error from its start, so the rings are closed again.
    closed = shapely.MultiLineString([[*ring.coords[:-1], ring.coords[0]] for ring in rings.geoms])
    filled, solid = shapely.build_area(closed), shadow(hello)
    assert filled.buffer(0.1).covers(solid) and solid.buffer(0.1).covers(filled)


def test_to_trimesh(hello):
    assert hello.to_trimesh().is_volume
    assert np.allclose(hello.to_trimesh(weld=False).vertex_normals, hello.normals)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("a.step", "not a known suffix"),
        ("a", "no suffix"),
        ("no/a.stl", "no folder"),
        ("a" * 300 + ".stl", "too long"),
    ],
)
def test_a_path_that_cannot_be_written(hello, name, message, tmp_path):
    with pytest.raises(gc.GlyphcastError, match=message):
        hello.save(tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_files(hello, error, tmp_path, monkeypatch):
    gc.extrude("a", color="red").save(tmp_path / "a.obj")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    def fail(*_):
        raise error

    monkeypatch.setattr(obj, "rows", fail)
    with pytest.raises((gc.OutputError, KeyboardInterrupt)):
        hello.save(tmp_path / "a.obj")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_link_is_written_through_and_keeps_its_mode(hello, tmp_path):
    (tmp_path / "real.stl").touch(0o600)
    (tmp_path / "link.stl").symlink_to("real.stl")
    hello.save(tmp_path / "link.stl")
    status = (tmp_path / "real.stl").stat()
    assert (status.st_size, status.st_mode & 0o777) == (84 + 50 * len(hello.faces), 0o600)
