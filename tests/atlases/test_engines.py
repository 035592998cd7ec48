"""The manual's pages for PixiJS and three.js, as they stand there, in Chromium."""

import contextlib
import io
import re
import shlex
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from judges import overlap
from PIL import Image
from playwright.sync_api import sync_playwright
from scipy.ndimage import distance_transform_edt

import glyphcast as gc
from glyphcast.cli.main import main

ROOT = Path(__file__).parents[2]
RECIPES = (ROOT / "docs/recipes.md").read_text("utf-8")
MENU = (ROOT / "examples/menu.txt").read_text("utf-8").splitlines()
ROW_HEIGHT, LEFT, BASELINE = 110, 40, 80  # of each string, in a band that starts at pixel row 10
SHAPED = 0.9  # the least overlap with gc.rasterize; the same letters unshaped have under 0.5


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Yield a folder with the manual's atlases and kit, and its address."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "examples").symlink_to(ROOT / "examples")
    (folder / "node_modules").symlink_to(ROOT / "tests/node_modules")
    (folder / "favicon.ico").touch()
    with contextlib.chdir(folder):
        for line in re.findall("^glyphcast ((?:atlas|kit) .*)", RECIPES, re.M):
            assert main(shlex.split(line)) == 0
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def shown(site):
    """Yield a function that returns the canvas of the recipe with a heading, as RGB from 0 to 1."""
    folder, address = site
    errors = []

    def canvas_of(heading):
        html = re.search(f"^## {heading}\n.*?^```html\n(.*?)^```", RECIPES, re.M | re.S)[1]
        name = heading.replace(" ", "-")
        (folder / f"{name}.html").write_text(html, "utf-8")
        errors.clear()
        page.goto(f"{address}{name}.html")
        try:
            png = page.locator("canvas").screenshot(path=folder / f"{name}.shown.png")
        finally:
            assert errors == []
        return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")) / 255

    with sync_playwright() as playwright:
        flags = ["--enable-unsafe-swiftshader"]
        browser = playwright.chromium.launch(executable_path="/usr/bin/chromium", args=flags)
        page = browser.new_page(viewport={"width": 660, "height": 390})
        page.on("console", lambda said: said.type == "error" and errors.append(said.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        yield canvas_of
        browser.close()


def band(image, row):
    return image[10 + ROW_HEIGHT * row :][:ROW_HEIGHT]


def rasterized(text, pen=0):
    """Return the coverage of a string at 64 pixels, where the recipes put it in its band."""
    raster = gc.rasterize(text, size=64)
    canvas = Image.new("L", (640, ROW_HEIGHT))
    corner = LEFT + round(pen) - raster.origin[0], BASELINE - raster.origin[1]
    canvas.paste(Image.fromarray(raster.pixels[..., 3]), corner)
    return np.asarray(canvas) / 255


def unshaped(text):
    """Return the coverage of the characters, each set alone, as an engine with no shaper does."""
    pens = np.cumsum([0, *(gc.layout(char, size=64).width for char in text)])
    return np.max([rasterized(char, pen) for char, pen in zip(text, pens)], axis=0)


def assert_shaped(ink, texts, least=SHAPED):
    for row, text in enumerate(texts):
        assert overlap(band(ink, row), rasterized(text)) > least, text
        if not text.isascii():
            assert overlap(unshaped(text), rasterized(text)) < 0.5


def trimmed(ink):
    """Return the ink, moved to the top left corner of a picture of a fixed size."""
    rows, columns = np.nonzero(ink > 0.5)
    moved = ink[rows.min() :, columns.min() :][:120, :560]
    return np.pad(moved, [(0, 120 - moved.shape[0]), (0, 560 - moved.shape[1])])


@pytest.mark.parametrize("heading", ["PixiJS", "three.js with an atlas"])
def test_an_engine_sets_a_text_from_bmfont(shown, heading):
    ink = shown(heading)[..., 0]
    expected = gc.rasterize("Wave 42", font="Montserrat Bold", size=96).pixels[..., 3] / 255
    # BMFont rounds each advance to a pixel of the atlas, which is two here.
    assert overlap(trimmed(ink), trimmed(expected)) > 0.85
    # A field that was taken for a picture would be soft, or in colours.
    assert ((ink > 0.05) & (ink < 0.95)).sum() < 0.3 * (ink >= 0.95).sum()


def test_three_draws_arabic_and_hindi_as_rasterize_does(shown):
    ink = shown("three.js with shaped strings")[..., 0]
    assert_shaped(ink, MENU, least=0.98)
    for row, text in enumerate(MENU):
        assert (np.abs(band(ink, row) - rasterized(text)) > 0.5).sum() <= 5


def test_pixi_draws_them_with_an_outline_that_cuts_no_join(shown):
    red, green, _ = np.moveaxis(shown("PixiJS with shaped strings"), 2, 0)
    assert_shaped(red, MENU)
    for row, text in enumerate(MENU):
        letters = rasterized(text) > 0.5
        assert band(red, row)[distance_transform_edt(letters) >= 2].min() > 0.6
        outside = distance_transform_edt(~letters)
        assert band(green, row)[(outside >= 2) & (outside <= 2.3)].mean() < 0.06  # black
        assert band(green, row)[outside > 6].min() > 0.48  # the background


def test_three_sets_a_kit_in_its_material(shown):
    picture = shown("three.js with a kit")
    face = np.median(picture[picture[..., 0] > 0.3], axis=0)
    assert face[0] >= face[1] > face[2]  # gold
    assert_shaped((picture[..., 0] / face[0]).clip(0, 1), ["AVATAR 42", *MENU[1:]])
