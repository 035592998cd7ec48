"""An animated GLB in a viewer that does not play it, with trimesh as that viewer."""

import numpy as np
import pytest
import trimesh
from judges import gltf_json

import glyphcast as gc


def fly_in(letter, time):
    return 0, 3 * (1 - time), 0


@pytest.mark.parametrize("animate", ["typewriter", "spin", "drop", fly_in])
def test_the_finished_word_shows_until_it_plays(animate, tmp_path):
    gc.render("Rest", animate=animate, duration=1, fps=5).save(tmp_path / "film.glb")
    gc.render("Rest").save(tmp_path / "still.glb")
    film, still = (trimesh.load(tmp_path / name).to_mesh() for name in ("film.glb", "still.glb"))
    assert np.allclose(film.bounds, still.bounds, atol=1e-4)
    assert film.volume == pytest.approx(still.volume, rel=1e-3)


def test_a_pose_that_never_changes_is_still_played(tmp_path):
    film = gc.render("Up", animate=lambda *_: (0, 2, 0), duration=1, fps=5)
    film.save(tmp_path / "a.glb")
    channels = gltf_json(tmp_path / "a.glb")["animations"][0]["channels"]
    assert [channel["target"]["path"] for channel in channels] == ["translation"] * 2
