"""What a real JupyterLab shows, in Chromium."""

import base64
import io
import json
import os
import re
import subprocess
import sys
import time

import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import glyphcast as gc
from glyphcast.rendering import offscreen

# Each is red, so that the test can tell it from the page.
VIEWERS = {
    "mesh": "gc.extrude('A', color='red')",
    "scene": "gc.letters('AB', color='red')",
    "product": "gc.sign('Al', color='red')",
    "film": "gc.render('A', color='red', animate='wave', pixels=(320, 180))",
}
STILLS = {
    "rendering": "gc.render('A', color='red', pixels=(320, 180))",
    "shape": "gc.outline('A', color='red')",
    "drawing": "gc.sign('Al', plate='rounded', color='red').drawing()",
    "picture": "gc.rasterize('A', size=200, color='red')",
    "atlas": "gc.atlas(chars='AB', type='msdf')",
}
CELLS = VIEWERS | STILLS


@pytest.fixture
def lab(tmp_path):
    """Return the address of a JupyterLab that serves `tmp_path`, with settings of its own."""
    home = tmp_path / ".jupyter"
    settings = home / "lab" / "user-settings" / "@jupyterlab" / "notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *("--port=0", "--expose-app-in-browser", "--LabApp.extension_manager=readonly"),
        "--LabApp.news_url=",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    environment = os.environ | dict.fromkeys(folders, str(home))
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            while not (found := list(home.glob("jpserver-*-open.html"))):
                assert server.poll() is None
                time.sleep(0.1)
            facts = json.loads(found[0].with_name(f"jpserver-{server.pid}.json").read_text())
            yield f"{facts['url']}lab/tree/{{}}?token={facts['token']}"
        finally:
            server.terminate()


def red_share(locator):
    pixels = np.asarray(Image.open(io.BytesIO(locator.screenshot())).convert("RGB"), int)
    return (pixels[..., 0] > pixels[..., 1:].max(2) + 80).mean()


def test_jupyterlab_shows_each_type_and_keeps_a_picture_without_scripts(lab, tmp_path):
    cells = [f"import glyphcast as gc\n{code}" for code in CELLS.values()]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "own.ipynb")

    with sync_playwright() as playwright:
        flags = ["--enable-unsafe-swiftshader"]
        browser = playwright.chromium.launch(executable_path="/usr/bin/chromium", args=flags)
        page = browser.new_page(viewport={"width": 1000, "height": 800})
        page.set_default_timeout(120_000)
        page.goto(lab.format("own.ipynb"))
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
            "?.connectionStatus === 'connected'"
        )
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => 0)")
        outputs = page.locator(".jp-OutputArea-output:visible")
        expect(outputs).to_have_count(len(CELLS), timeout=120_000)
        for nth, name in enumerate(CELLS):
            output = outputs.nth(nth)
            output.scroll_into_view_if_needed()
            assert output.locator("iframe").count() == (name in VIEWERS), name
            if name in VIEWERS:
                output.locator("img").evaluate("image => image.style.visibility = 'hidden'")
                canvas = output.frame_locator("iframe").get_by_label("Preview")
                expect(canvas).to_have_attribute("width", re.compile(r"\d"), timeout=60_000)
            assert red_share(output) > 0.0005, name

        # Someone else's notebook is not trusted, so JupyterLab strips its frames and its SVG.
        received = page.evaluate("jupyterapp.shell.currentWidget.content.model.toJSON()")
        received["metadata"] = {"title": "Received"}
        for cell in received["cells"]:
            cell["metadata"] = {}
        (tmp_path / "received.ipynb").write_text(json.dumps(received))
        page.evaluate("jupyterapp.shell.currentWidget.dispose()")
        page.evaluate(
            "jupyterapp.commands.execute('docmanager:open',"
            " {path: 'received.ipynb', kernelPreference: {shouldStart: false}}).then(() => 0)"
        )
        expect(outputs).to_have_count(len(CELLS), timeout=60_000)
        assert page.locator(".jp-Notebook iframe").count() == 0
        for nth, name in enumerate(CELLS):
            assert red_share(outputs.nth(nth).locator("img")) > 0.0005, name


def still_of(value):
    data = base64.b64decode(value._repr_mimebundle_()["image/png"])
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGBA"))


def test_a_rendering_shows_its_own_picture():
    rendering = gc.render("Hi", look="neon", pixels=(96, 54))
    assert np.array_equal(still_of(rendering), rendering.pixels)


def test_there_is_a_still_picture_with_no_opengl(monkeypatch):
    tag = gc.sign("Al", plate="rounded", color="red", plate_color="lime")
    drawn = still_of(tag).astype(int)

    def missing(*_):
        raise gc.MissingError("there is no OpenGL here.")

    monkeypatch.setattr(offscreen, "picture", missing)
    sketched = still_of(tag).astype(int)
    for channel in (0, 1):
        ours, true = (each[..., channel] > each[..., 2] + 60 for each in (sketched, drawn))
        assert (ours & true).sum() > 0.9 * (ours | true).sum()
