"""The writers' blocks, threads and numbers, on inputs that are larger than one block."""

import struct
import threading
import tracemalloc
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import solidcheck
import trimesh
from lib3mf import Lib3MF

import glyphcast as gc
from glyphcast.core import threads
from glyphcast.io import blocks, numbers, threemf, zipping
from glyphcast.io.welding import weld, weld_nearby


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "_ROWS", 251)
    monkeypatch.setattr(zipping, "_LEAST_PIECE", 5000)


@pytest.fixture(scope="module")
def painted():
    """More than 10,000 positions, so that the numbers have from one to five digits."""
    mesh = gc.extrude("Sphinx of black quartz, judge my vow 0123", size=10, bevel=0.2, color="red")
    assert len(mesh.welded()[0]) > 10_000
    return mesh.painted("blue", role="bevel")


def shuffled(mesh):
    """The same mesh, with no order in its vertices."""
    order = np.random.default_rng(0).permutation(len(mesh.vertices))
    arrays = {name: getattr(mesh, name)[order] for name in ("vertices", "normals", "uvs")}
    return replace(mesh, faces=order.argsort().astype(np.uint32)[mesh.faces], **arrays)


def tables():
    random = np.random.default_rng(1)
    yield np.empty((0, 3))
    yield np.ones((5000, 3))
    yield random.integers(-9, 10, (20_000, 3)) * random.choice([-1.0, 1.0], (20_000, 3))
    yield random.normal(size=(9000, 3))[random.integers(0, 9000, 20_000)]
    yield random.integers(0, 120, (20_000, 2)) / 4
    yield random.choice([np.nan, np.inf, 1e-45, 0], (3000, 3))


@pytest.mark.parametrize("table", list(tables()))
def test_welding_agrees_with_a_dictionary(table, small_blocks):
    rows = np.asfortranarray(table, np.float32)
    seen = {}
    keys = [tuple(None if np.isnan(x) else x for x in row) for row in rows.tolist()]
    expected = [seen.setdefault(key, (len(seen), at))[0] for at, key in enumerate(keys)]
    first, found = weld(rows)
    assert found.tolist() == expected
    assert first.tolist() == [at for _, at in seen.values()]
    first, found = weld_nearby(rows)
    assert np.array_equal(rows[first][found], rows, equal_nan=True)


@pytest.mark.parametrize("most", [0, 9, 9999, 10_000, 99_999_999, 2**32 - 1])
def test_whole_numbers_are_spelt_as_python_spells_them(most):
    edges = [10**power + step for power in range(10) for step in (-1, 0, 1)]
    values = np.array([value for value in (0, *edges, most) if value <= most], np.uint32)
    text = numbers.lines(b"<%|%>", numbers.digits(values), numbers.digits(values[::-1]))
    assert text.decode() == "".join(f"<{a}|{b}>" for a, b in zip(values, values[::-1]))


def test_any_one_missing_or_reversed_face_opens_a_mesh(small_blocks):
    mesh = gc.extrude(gc.Shape.rectangle(4, 2), depth=2, bevel=0.5)
    assert not mesh.is_open
    for face in range(len(mesh.faces)):
        assert replace(mesh, faces=np.delete(mesh.faces, face, 0)).is_open
        reversed_one = mesh.faces.copy()
        reversed_one[face] = mesh.faces[face, ::-1]
        assert replace(mesh, faces=reversed_one).is_open
    is_cap = np.isin(mesh.roles, (gc.Role.FRONT, gc.Role.BACK))
    assert replace(mesh, faces=mesh.faces[~is_cap]).is_open  # These two holes mirror each other.


@pytest.mark.parametrize("arrange", [lambda mesh: mesh, shuffled])
def test_files_of_many_blocks_read_back_exactly(painted, arrange, small_blocks, tmp_path):
    mesh = arrange(painted)
    for suffix in ("ply", "3mf", "obj"):
        mesh.save(tmp_path / f"a.{suffix}")
    corners, position_count = mesh.vertices[mesh.faces], len(np.unique(mesh.vertices + 0, axis=0))

    ply = trimesh.load_mesh(tmp_path / "a.ply", process=False)
    assert np.array_equal(ply.triangles, corners)
    assert len(ply.vertices) == position_count
    assert np.array_equal(ply.visual.face_colors[:, 2] == 255, mesh.roles == gc.Role.BEVEL)

    assert np.array_equal(np.float32(solidcheck.load(str(tmp_path / "a.3mf"))), corners)

    lists = {"v": [], "vt": [], "vn": [], "f": []}
    for line in (tmp_path / "a.obj").read_text().splitlines():
        word, *values = line.replace("/", " ").split(" ")
        lists.get(word, []).append(values)
    v, vt, vn = np.array(lists["f"], int).reshape(-1, 3, 3).transpose(2, 0, 1) - 1
    faces = mesh.faces[mesh.material_ids.argsort(kind="stable")]
    assert len(lists["v"]) == position_count
    assert np.array_equal(np.float32(lists["v"])[v], mesh.vertices[faces])
    assert np.array_equal(np.float32(lists["vn"])[vn], mesh.normals[faces])
    assert np.allclose(np.float32(lists["vt"])[vt], mesh.uvs[faces] * (1, -1) + (0, 1))


@pytest.mark.parametrize("zip64", [False, True])
def test_a_3mf_of_many_pieces_is_a_sound_zip(painted, zip64, small_blocks, tmp_path, monkeypatch):
    if zip64:
        monkeypatch.setattr(threemf, "_BYTES_A_FACE", 2**31)
    path = tmp_path / "a.3mf"
    painted.save(path)
    data = path.read_bytes()
    with zipfile.ZipFile(path) as package:
        model, info = package.read("3D/3dmodel.model"), package.getinfo("3D/3dmodel.model")
    assert len(data) < len(model) / 4

    # A reader that streams sees only the local header, which zipfile does not check.
    method, crc, *sizes, name, extra = struct.unpack_from("<8xH4xIIIHH", data, info.header_offset)
    start = info.header_offset + 30 + name + extra
    if zip64:
        sizes = list(struct.unpack_from("<QQ", data, start - 16))[::-1]
    assert (method, crc, sizes) == (8, zlib.crc32(model), [info.compress_size, len(model)])
    assert zlib.decompress(data[start : start + sizes[0]], -15) == model

    read = Lib3MF.Wrapper(str(Path(Lib3MF.__file__).with_name("lib3mf"))).CreateModel()
    reader = read.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromFile(str(path))
    objects = read.GetMeshObjects()
    assert objects.MoveNext()
    assert objects.GetCurrentMeshObject().IsManifoldAndOriented()

    monkeypatch.setattr(blocks, "_AHEAD", 10**6)  # no threads
    painted.save(path)
    assert path.read_bytes() == data


@pytest.mark.parametrize("suffix", ["ply", "3mf", "obj"])
def test_a_save_that_is_stopped_leaves_no_file_or_thread(painted, suffix, small_blocks, tmp_path):
    def stop(stage, done, total):
        if stage == "Writing" and done == 20:
            raise KeyboardInterrupt

    running = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt), gc.progress(stop):
        painted.save(tmp_path / f"a.{suffix}")
    assert not list(tmp_path.iterdir())
    assert set(threading.enumerate()) <= running


@pytest.mark.parametrize("suffix", ["ply", "3mf", "obj"])
def test_saving_takes_less_than_half_of_the_meshs_memory(suffix, tmp_path, monkeypatch):
    # The buffers, whose size is fixed, shrink with the mesh.
    monkeypatch.setattr(blocks, "_ROWS", 2000)
    monkeypatch.setattr(zipping, "_LEAST_PIECE", 5000)
    gc.extrude("a").save(tmp_path / f"a.{suffix}")  # Imports and tables are not counted.
    mesh = gc.extrude("Pack my box with five dozen jugs\n" * 25, size=10, bevel=0.2)
    held = sum(array.nbytes for array in (mesh.vertices, mesh.normals, mesh.uvs, mesh.faces))
    tracemalloc.start()
    try:
        mesh.save(tmp_path / f"a.{suffix}")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < held / 2


def test_parting_colours_is_refused_if_it_cannot_fit_in_memory(painted, tmp_path, monkeypatch):
    monkeypatch.setattr(threads, "_SMALL_JOB", 0)
    monkeypatch.setattr(threads, "free_memory", lambda: 50 * len(painted.faces))
    with pytest.raises(gc.LimitError, match="give it one colour"):
        painted.save(tmp_path / "a.3mf")
    assert painted.painted("red").save(tmp_path / "a.3mf")
