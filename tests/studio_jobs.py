"""Each product's main job in the studio, and an independent judge of the file that it gives."""

import json
import zipfile
from collections.abc import Callable
from typing import NamedTuple

import ezdxf.path
import numpy as np
import pytest
import solidcheck
import trimesh
from judges import gltf_complaints, gltf_json, slicer_info
from PIL import Image, ImageSequence


class Job(NamedTuple):
    """Click the `card`, type the `text`, perhaps choose a `format`, and press Download."""

    card: str
    text: str | None
    judge: Callable
    format: str | None = None


def unpacked(path):
    with zipfile.ZipFile(path) as archive:
        archive.extractall(path.parent / "unpacked")
        return {name: path.parent / "unpacked" / name for name in archive.namelist()}


def printable(path, bodies=1):
    """Return an STL's size, once solidcheck has found it a true solid of so many bodies."""
    triangles = solidcheck.load(path)
    report = solidcheck.inspect(triangles, 10_000)
    assert report.solid and report.bodies == bodies, report
    return np.ptp(triangles, axis=(0, 1))


def sliceable(path, filaments):
    """Return a 3MF's size in PrusaSlicer, which must need no repair and find the filaments."""
    info = slicer_info(path)
    assert info["manifold"] == "yes"
    settings = zipfile.ZipFile(path).read("Metadata/Slic3r_PE_model.config").decode()
    assert f'key="extruder" value="{filaments}"' in settings
    return [float(info[f"size_{axis}"]) for axis in "xyz"]


def has_size(size, report):
    """Hold that the page's report starts with this size."""
    shown = [float(side) for side in report.partition(" mm")[0].split(" × ")]
    assert sorted(size) == pytest.approx(sorted(shown), abs=0.11)


def one_piece(bodies=1):
    return lambda path, report: has_size(printable(path, bodies), report)


def colored(filaments):
    return lambda path, report: has_size(sliceable(path, filaments), report)


def light_boxes(path, report):
    boxes, faces = sorted(unpacked(path).values(), key=lambda file: len(file.name))
    has_size(printable(boxes, 2), report)
    assert printable(faces, 2)[2] == pytest.approx(1, abs=0.01)


def name_tags(path, report):
    files = unpacked(path)
    assert len(files) == 6 and "Zoë" in " ".join(files)
    assert sliceable(files[min(files)], 2)[:2] == pytest.approx([70, 22], abs=0.1)


def stencil(path, report):
    layers = [(line.dxf.layer, line) for line in ezdxf.readfile(path).modelspace()]
    assert {layer for layer, _ in layers} == {"cut", "cut-inner"}
    (outline,) = [line for layer, line in layers if layer == "cut"]
    width = ezdxf.path.bbox([ezdxf.path.make_path(outline)]).size.x
    assert width == pytest.approx(float(report.split()[0]), abs=0.11)


def balloons(path, report):
    pixels = np.asarray(Image.open(path).convert("HSV"))
    assert pixels.shape[:2] == (720, 1280)
    vivid = pixels[..., 1] > 170
    assert 0.05 < vivid.mean() < 0.5 and not vivid[:, [0, -1]].any()
    assert len(np.unique(pixels[vivid][:, 0] // 16)) > 2  # Each letter has its own colour.


def film(path, report):
    frames = [np.asarray(frame.convert("L")) for frame in ImageSequence.Iterator(Image.open(path))]
    first, last = ((frame > 150).mean() for frame in (frames[0], frames[-1]))
    assert len(frames) > 10 and first < 0.001 and last > 0.02


def atlas(path, report):
    files = unpacked(path)
    data = json.loads(files["atlas.json"].read_text("utf-8"))
    assert {glyph["unicode"] for glyph in data["glyphs"]} == set(range(32, 127))
    assert Image.open(files["atlas.png"]).size == (data["atlas"]["width"], data["atlas"]["height"])


def kit(path, report):
    model = unpacked(path)["kit.glb"]
    assert gltf_complaints(model) == []
    assert len(trimesh.load_scene(model).geometry) == 94


def bodies(path, report):
    assert gltf_complaints(path) == []
    nodes = gltf_json(path)["nodes"]
    assert (
        sum("motion" in node.get("extensions", {}).get("OMI_physics_body", {}) for node in nodes)
        == 3
    )


JOBS = {
    "sign": Job("Keychain", "Noah", colored(3)),
    "mesh": Job("3D letters", "Noah", one_piece(bodies=4)),
    "topper": Job("Cake topper", "Mia & Tom", one_piece()),
    "pendant": Job("Necklace", "Jill", one_piece()),
    "nameplate": Job("Desk name", "Dr Ng", colored(2)),
    "illusion": Job("Two-way word", "Hope", colored(2)),
    "logo": Job("Round badge", "CHESS CLUB", colored(3)),
    "emboss": Job("On your model", "Tea", colored(2)),
    "lightbox": Job("Light-up letters", "GO", light_boxes, ".stl"),
    "cutter": Job("Cookie cutter", "B", one_piece()),
    "render": Job("Balloon title", "Yay", balloons),
    "atlas": Job("Font atlas", None, atlas),
    "kit": Job("Letter kit", None, kit),
    "colliders": Job("Physics letters", "POW", bodies),
    "batch": Job("Name tags", None, name_tags),
    "laser": Job("Stencil", "BOX 8", stencil, ".dxf"),
    "film": Job("Moving title", "Hi", film),
}
