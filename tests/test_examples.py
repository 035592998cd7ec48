import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
import solidcheck
from judges import slicer_info
from PIL import Image

import glyphcast as gc

EXAMPLES = sorted(Path(__file__).parents[1].glob("examples/*.py"))


@pytest.mark.parametrize("script", EXAMPLES, ids=lambda path: path.stem)
def test_example(script, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.effect_mandelbrot((200, 150), (-2, -1, 1, 1), 60).save("photo.jpg")
    monkeypatch.setattr(sys, "argv", [script, "photo.jpg"])
    runpy.run_path(script)
    made = list(tmp_path.glob(f"{script.stem}.*"))
    assert made
    assert all(path.stat().st_size > 1000 for path in made)
    for path in made:
        if path.suffix in (".stl", ".glb"):
            report = solidcheck.inspect(solidcheck.load(str(path)), 5000)
            assert report.solid and report.bodies == 1
        elif path.suffix == ".3mf":
            assert slicer_info(path)["manifold"] == "yes"
            piece = gc.Mesh.load(path)
            assert piece.bodies == 1 and len(piece.parts()) == 2
        elif path.suffix == ".png":
            pixels = np.asarray(Image.open(path))
            _, counts = np.unique(pixels @ 256 ** np.arange(pixels.shape[2]), return_counts=True)
            not_background = 1 - counts.max() / counts.sum()
            assert 0.02 < not_background < 0.8
