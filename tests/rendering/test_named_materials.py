"""`materials` names the materials of a rendering's GLB, and leaves its picture as it is."""

import json
import struct

import numpy as np
import pytest

import glyphcast as gc


def materials_in(path):
    data = path.read_bytes()
    [length] = struct.unpack_from("<I", data, 12)
    return json.loads(data[20 : 20 + length])["materials"]


@pytest.mark.parametrize("more", [{}, {"animate": "drop", "fps": 2}])
def test_each_role_is_named_and_keeps_its_finish(tmp_path, more):
    [path] = gc.render("Hi", materials="role", material="gold", **more).save(tmp_path / "a.glb")
    materials = materials_in(path)
    assert sorted(each["name"] for each in materials) == ["back", "bevel", "front", "wall"]
    assert all(each["pbrMetallicRoughness"]["metallicFactor"] == 1 for each in materials)


def test_each_cluster_is_named(tmp_path):
    [path] = gc.render("Hi", materials="cluster").save(tmp_path / "a.glb")
    assert [each["name"] for each in materials_in(path)] == ["cluster_0", "cluster_1"]


def test_the_picture_is_the_same():
    plain = gc.render("Hi", pixels=(64, 40)).pixels
    assert np.array_equal(gc.render("Hi", pixels=(64, 40), materials="role").pixels, plain)
