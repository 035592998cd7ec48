import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import shapely
from judges import box, face_normals, font_of, installed, same_arrays, shadow, solid, triangles

import glyphcast as gc
from glyphcast.core import threads as work

BAR = font_of({"I": [box(0, 0, 250, 1000)], "|": [box(0, 0, 125, 1000)]})


def test_arrays_are_ready_to_upload():
    mesh = gc.extrude("Hello", size=20, depth=4, bevel=gc.Bevel(0.4))
    n = len(mesh.vertices)
    for array, shape in ((mesh.vertices, (n, 3)), (mesh.normals, (n, 3)), (mesh.uvs, (n, 2))):
        assert (array.dtype, array.shape, array.flags.c_contiguous) == (np.float32, shape, True)
    assert (mesh.faces.dtype, mesh.faces.shape[1]) == (np.uint32, 3)
    assert np.unique(mesh.faces).tolist() == list(range(n))
    assert mesh.bounds[:, 2] == pytest.approx([-2, 2])
    assert gc.extrude("H", size=20).bounds[:, 2] == pytest.approx([-2.5, 2.5])


@pytest.mark.parametrize("thickness", [0.02, 0.05, 0.125, 9])
def test_a_chamfer_has_the_volume_of_its_frustum(thickness):
    mesh = gc.extrude("I", font=BAR, bevel=gc.Bevel(0.05, thickness, profile="chamfer"))
    rise = min(thickness, 0.125)
    frustum = rise / 6 * (0.25 + 4 * 0.2 * 0.95 + 0.15 * 0.9)
    assert solid(mesh).volume == pytest.approx(0.25 * (0.25 - 2 * rise) + 2 * frustum, 1e-3)


def test_a_round_bevel_is_a_quarter_ellipse():
    mesh = gc.extrude("I", font=BAR, bevel=gc.Bevel(0.1, 0.05, segments=8))
    x, _, z = triangles(mesh)[mesh.roles == gc.Role.BEVEL].reshape(-1, 3).T
    inset = np.minimum(x, 0.25 - x)
    assert len(np.unique(inset.round(5))) == 9
    assert np.allclose((1 - inset / 0.1) ** 2 + ((abs(z) - 0.075) / 0.05) ** 2, 1, atol=1e-4)


def test_a_thin_stem_rises_to_a_lower_ridge():
    mesh = gc.extrude("|", font=BAR, bevel=gc.Bevel(0.1, profile="chamfer"))
    assert mesh.bounds[1, 2] == pytest.approx(0.025 + 0.0625, abs=5e-4)


def test_a_chisel_carries_its_slope_to_every_ridge():
    mesh = gc.extrude("I|", font=BAR, depth=1, bevel=gc.Bevel(0.02, 0.04, profile="chisel"))
    solid(mesh)
    x, _, z = mesh.vertices.T
    assert (z[x < 1].max(), z[x > 0.9].max()) == pytest.approx((0.5, 0.375), abs=1e-3)
    assert np.abs(triangles(mesh)[mesh.roles == gc.Role.WALL][..., 2]) == pytest.approx(
        0.25, abs=1e-3
    )
    assert shadow(mesh, mesh.roles == gc.Role.FRONT).area < 1e-3


@pytest.mark.parametrize(
    ("family", "text"),
    [("EB Garamond", "RagW&"), ("Dancing Script Bold", "Hello"), ("Noto Sans CJK SC", "永螺")],
)
def test_the_flat_top_is_the_outline_inset_by_the_bevel(family, text):
    mesh = gc.extrude(text, font=installed(family), bevel=0.02)
    inset = shadow(mesh).buffer(-0.02, join_style="mitre", mitre_limit=3)
    assert (
        shadow(mesh, mesh.roles == gc.Role.FRONT).symmetric_difference(inset).area
        < 0.04 * inset.area
    )


def test_no_depth_gives_the_front_face_alone():
    mesh = gc.extrude("Bo", depth=0, bevel=0.02)
    assert not mesh.vertices[:, 2].any()
    assert (mesh.normals == (0, 0, 1)).all() and (face_normals(mesh)[:, 2] > 0).all()
    assert set(mesh.roles) == {gc.Role.FRONT}
    assert shadow(mesh).equals(shadow(gc.extrude("Bo")))


@pytest.mark.parametrize("quality", [16, 32, 96])
def test_quality_is_points_to_a_full_turn(quality):
    outer = gc.Font.default().glyph("°").polygons(quality)[0]
    assert 0.9 * quality <= len(outer) <= 1.3 * quality


@pytest.mark.parametrize("bevel", [0, 0.02, gc.Bevel(0.03, profile="chamfer")])
def test_normals_face_the_way_that_their_faces_do(bevel):
    mesh = gc.extrude("Rage", bevel=bevel)
    across = face_normals(mesh)
    area = np.linalg.norm(across, axis=1)
    agreement = (mesh.normals[mesh.faces] * across[:, None]).sum(2).min(1) / area
    assert np.allclose(np.linalg.norm(mesh.normals, axis=1), 1, atol=1e-6)
    assert area[agreement < 0.9].sum() < 0.002 * area.sum()
    assert (mesh.normals[mesh.faces[mesh.roles == gc.Role.FRONT]] == (0, 0, 1)).all()
    assert (mesh.normals[mesh.faces[mesh.roles == gc.Role.BACK]] == (0, 0, -1)).all()


def normals_a_place(mesh, role=None):
    used = np.unique(mesh.faces if role is None else mesh.faces[mesh.roles == role])
    both = np.hstack((mesh.vertices, mesh.normals.round(4) + 0.0))[used]
    return len(np.unique(both, axis=0)) / len(np.unique(mesh.vertices[used], axis=0))


def test_normals_are_smooth_along_curves_and_across_the_bevel_and_sharp_at_corners():
    assert normals_a_place(gc.extrude("O", bevel=0.02)) == 1
    assert normals_a_place(gc.extrude("O", quality=8), gc.Role.WALL) == 1
    assert normals_a_place(gc.extrude("O", flat_walls=True), gc.Role.WALL) == 2
    assert normals_a_place(gc.extrude("HY"), gc.Role.WALL) == 2


def test_cap_uvs_run_across_the_block():
    layout = gc.layout("Hello\nworld " * 40, size=7, anchor="center")
    mesh = gc.extrude(layout, bevel=0.1)
    caps = np.unique(mesh.faces[mesh.roles != gc.Role.WALL])
    (left, _), (_, top) = layout.bounds
    expected = (mesh.vertices[caps, :2] - (left, top)) / (layout.width, -layout.height)
    assert np.allclose(mesh.uvs[caps], expected, atol=1e-3)


def test_uvs_stay_in_range_where_ink_leaves_the_block():
    uvs = gc.extrude("jf", font="EB Garamond 12 Italic").uvs
    assert uvs.min() >= 0 and uvs.max() <= 1


def test_wall_uvs_run_along_the_contour_and_front_to_back():
    mesh = gc.extrude("I", font=BAR)
    walls = mesh.faces[mesh.roles == gc.Role.WALL]
    u, v = mesh.uvs[walls].transpose(2, 0, 1)
    corners = mesh.vertices[walls]
    assert np.array_equal(v, corners[..., 2] < 0)
    assert np.allclose(np.ptp(u, axis=1) * 2.5, np.ptp(corners[..., :2], axis=1).sum(1), atol=1e-5)
    assert (u.min(), u.max()) == (0, 1)


@pytest.mark.parametrize(
    ("family", "text"), [("Open Sans", "Hi lo\n" * 30), ("Dancing Script", "mum in")]
)
def test_each_face_knows_its_cluster(family, text):
    layout = gc.layout(text, font=installed(family), features={"liga": 0})
    mesh, scene = gc.extrude(layout, bevel=0.01), gc.letters(layout)
    assert set(mesh.clusters) == {at for at, char in enumerate(text) if char.strip()}
    middles = triangles(mesh).mean(1)
    for cluster, node in zip(scene.clusters, scene.nodes()):
        letter = shadow(node.surface.transformed(node.transform)).buffer(1e-3)
        assert shapely.contains_xy(letter, middles[mesh.clusters == cluster, :2]).all()


def test_painting_by_role_and_cluster():
    mesh = gc.extrude("ab", bevel=0.01, color="white").painted("gold", role="bevel")
    mesh = mesh.painted((1, 0, 0), role=["front", "back"], cluster=1)
    colors = np.array([material.color.hex for material in mesh.materials])[mesh.material_ids]
    red = np.isin(mesh.roles, (gc.Role.FRONT, gc.Role.BACK)) & (mesh.clusters == 1)
    expected = np.where(red, "#FF0000", np.where(mesh.roles == gc.Role.BEVEL, "#FFD700", "#FFFFFF"))
    assert np.array_equal(colors, expected)


@pytest.mark.parametrize("text", ["", " ", "\n\t ", "\u200b"])
def test_nothing_to_draw_is_an_empty_mesh(text, tmp_path):
    mesh = gc.extrude(text, bevel=gc.Bevel(0.02, profile="chisel"))
    assert (mesh.vertices.shape, mesh.faces.shape, mesh.roles.shape) == ((0, 3), (0, 3), (0,))
    for subject in (mesh, gc.letters(text)):
        for suffix in ("stl", "glb", "svg"):
            with pytest.raises(gc.OutputError, match="nothing to write"):
                subject.save(tmp_path / f"a.{suffix}")
    assert not list(tmp_path.iterdir())


def test_cold_warm_and_threaded_runs_give_the_same_bytes():
    texts = ["minimum", "Sphinx of black quartz", "quartz minimum Sphinx", "judge my vow"] * 4
    alone = [
        gc.extrude(text, font=gc.Font.find("Dancing Script"), bevel=0.02) for text in texts[:4]
    ]
    font = gc.Font.find("Dancing Script")
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda text: gc.extrude(text, font=font, bevel=0.02), texts))
    assert all(map(same_arrays, alone * 4, together))


def test_a_mesh_owns_its_arrays():
    before = gc.extrude("o").vertices.copy()
    with pytest.raises(ValueError, match="read-only"):
        gc.extrude("o").vertices[:] = 0
    assert np.array_equal(gc.extrude("o").vertices, before)


def test_a_mesh_can_be_sent_to_another_process():
    mesh = gc.extrude("TY", font="DejaVu Sans Bold")
    copy = pickle.loads(pickle.dumps(mesh))
    assert same_arrays(copy, mesh) and np.array_equal(copy.clusters, mesh.clusters)


def test_many_distinct_glyphs_and_many_copies_are_solid():
    ideographs = "\n".join(
        "".join(map(chr, range(at, at + 20))) for at in range(0x5000, 0x5190, 20)
    )
    heard = []
    with gc.progress(lambda *report: heard.append(report)):
        mesh = gc.extrude(ideographs, font=gc.Font.find("Noto Sans CJK SC"))
    assert solid(mesh).bodies == mesh.bodies
    assert heard[-1][0] == "Meshing" and heard[-1][1] == heard[-1][2] > 1
    assert solid(gc.extrude(("lo" * 100 + "\n") * 25)).bodies == 5000


@pytest.mark.parametrize("size", [1, 20, 0.37])
def test_text_is_solid_out_to_the_stated_extent(size):
    font = installed("Dancing Script")
    spaces = round(480 / font.glyph(" ").advance)
    far = "\n" * int(495 / font.metrics.line_height) + " " * spaces + "Sphinx of black quartz"
    mesh = gc.extrude(far, font=font, size=size, bevel=0.02 * size)
    assert np.abs(mesh.bounds[:, :2]).min() > 470 * size
    solid(mesh)


def test_past_that_extent_printing_formats_are_refused(tmp_path):
    mesh = gc.extrude("a" + " " * 4000 + "b")
    for suffix in ("stl", "3mf"):
        with pytest.raises(gc.LimitError, match=r"500 em.*GLB"):
            mesh.save(tmp_path / f"far.{suffix}")
    mesh.save(tmp_path / "far.glb")
    assert [path.name for path in tmp_path.iterdir()] == ["far.glb"]


def test_a_job_too_large_for_memory_is_refused(monkeypatch):
    monkeypatch.setattr(work, "free_memory", lambda: 10**9)
    with pytest.raises(gc.LimitError, match=r"GB of memory, and 1\.0 GB is free"):
        gc.extrude("Hello, World!\n" * 20_000, bevel=0.02)


@pytest.mark.parametrize("name", ["size", "cap_height", "depth", "bevel", "quality"])
@pytest.mark.parametrize("value", [-1, math.nan, math.inf, "big", True, 1e300])
def test_bad_numbers_are_named(name, value):
    with pytest.raises(gc.OptionError, match=f"{name} must be"):
        gc.extrude("a", **{name: value})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 0}, "size must be"),
        ({"size": 1, "cap_height": 1}, "Give one"),
        ({"bevle": 1}, "Did you mean 'bevel'"),
        ({"bevel_profile": "chisel"}, "Give bevel too"),
        ({"bevel": gc.Bevel(1), "bevel_segments": 5}, "Give it to Bevel"),
        ({"size": 1e-6, "depth": 100}, "out of proportion"),
        ({"color": "glod"}, "CSS colour"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(gc.OptionError, match=message):
        gc.extrude("a", **options)


def test_a_ready_layout_takes_no_layout_options():
    assert same_arrays(
        gc.extrude(gc.layout("Hi", size=3), depth=1), gc.extrude("Hi", size=3, depth=1)
    )
    with pytest.raises(gc.OptionError, match="size cannot change a ready Layout"):
        gc.extrude(gc.layout("Hi"), size=3)
