"""Files that a rendering gives besides its pictures and films."""

import numpy as np
import pytest
import solidcheck
from PIL import Image

import glyphcast as gc


def test_a_still_is_one_picture_of_the_finished_word(tmp_path):
    film = gc.render("Hi", animate="pop", pixels=(64, 48), background="none", still=True)
    assert film.save(tmp_path / "hi.png") == [tmp_path / "hi.png"]
    assert np.array_equal(Image.open(tmp_path / "hi.png"), film.pixels)
    assert film.pixels[..., 3].sum() > film.frame(0)[..., 3].sum()
    assert film.summary(".png") == "64 x 48 pixels"


@pytest.mark.parametrize("suffix", gc.Rendering.SOLID_SUFFIXES)
def test_a_title_is_saved_as_its_solid(tmp_path, suffix):
    title = gc.render("Hi", look="stone", size=20)
    path = title.save(tmp_path / f"hi{suffix}")[0]
    assert solidcheck.inspect(solidcheck.load(str(path)), 4000).solid
    assert "triangles" in title.summary(suffix)


@pytest.mark.parametrize("keywords", [{"animate": "spin"}, {"mode": "msdf"}])
def test_what_moves_or_is_flat_has_no_solid_to_save(tmp_path, keywords):
    with pytest.raises(gc.OptionError, match="a solid that stands still"):
        gc.render("Hi", **keywords).save(tmp_path / "hi.stl")
    assert not any(tmp_path.iterdir())
