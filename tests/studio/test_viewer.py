"""A saved page draws the same picture as the library, set and all."""

import base64
import io

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import glyphcast as gc

SIZE = 400, 240
SETS = {
    "neon on a wall": {"material": "neon", "floor": "wall", "background": "#101018"},
    "a mirror and a gradient": {
        "material": "gold",
        "floor": "mirror",
        "background_gradient": ("#102040", "#c08060"),
    },
    "glass before a picture": {"material": "glass", "background_image": "stripes.png"},
}


def shown(page, path, size):
    """Return the page's canvas at this size, over the page's own background, as RGB."""
    page.goto(path.as_uri())
    url, behind = page.get_by_label("Preview").evaluate(
        """(canvas, [width, height]) => new Promise((done) => {
            canvas.style.cssText = `flex: none; width: ${width}px; height: ${height}px`;
            let frames = 0;  // The first is a sketch.
            const again = () => canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "0" }));
            canvas.addEventListener("drawn", () => {
                if (++frames < 2) setTimeout(again);
                else done([canvas.toDataURL(), document.body.style.background]);
            });
            again();
        })""",
        size,
    )
    drawn = Image.open(io.BytesIO(base64.b64decode(url.split(",")[1])))
    return np.asarray(Image.alpha_composite(Image.new("RGBA", size, behind), drawn))[..., :3]


def assert_alike(ours, theirs):
    """Edges are sampled differently, so both are softened. Levels run from 0 to 255."""
    error = np.abs(ndimage.gaussian_filter(ours[..., :3] - theirs.astype(float), (1, 1, 0)))
    assert error.mean() < 1 and np.quantile(error, 0.995) < 10


@pytest.mark.parametrize("name", SETS)
def test_a_page_draws_the_picture(page, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    stripes = np.resize(np.array([(250, 120, 0), (0, 80, 220)], np.uint8), (5, 7, 3))
    Image.fromarray(stripes).save("stripes.png")
    picture = gc.render("Set", font="Lato Black", pixels=SIZE, zoom=0.6, kit=False, **SETS[name])
    picture.save("page.html")
    assert_alike(picture.pixels, shown(page, tmp_path / "page.html", SIZE))


def test_a_halo_stays_round_in_a_window_of_another_shape(page, tmp_path):
    options = {"material": "neon", "floor": "none", "background": "black", "kit": False}
    square = gc.render("O", pixels=(200, 200), **options)
    square.save(tmp_path / "page.html")
    assert_alike(square.pixels, shown(page, tmp_path / "page.html", (600, 200))[:, 200:400])
