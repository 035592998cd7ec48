"""How materials look in a picture, and what a GLB keeps of them."""

import io
import struct

import numpy as np
import pytest
import trimesh
from judges import gltf_complaints, gltf_json
from PIL import Image
from scipy import ndimage

import glyphcast as gc
from glyphcast.core import grains

BARE = {"pixels": (240, 240), "background": "none", "floor": "none"}
SLAB = {"font": "Montserrat", "weight": 900}


def inner_pixels(pixels, margin=6):
    """Return the colours of the opaque pixels that are well inside the subject's outline."""
    inside = ndimage.binary_erosion(pixels[..., 3] == 255, iterations=margin)
    return pixels[inside][:, :3].astype(float)


def shades_down_each_line(pixels):
    """Return, for each line of letters, the median brightness of each of its rows of pixels."""
    inside = ndimage.binary_erosion(pixels[..., 3] == 255, iterations=3)
    lines, count = ndimage.label(inside.any(1))
    grey = pixels[..., :3].mean(2)
    return [
        np.array([np.median(grey[row, inside[row]]) for row in np.flatnonzero(lines == line)])
        for line in range(1, count + 1)
    ]


@pytest.mark.parametrize("camera", ["perspective", "orthographic"])
@pytest.mark.parametrize("text", ["I", "III\nIII\nIII"])
@pytest.mark.parametrize("environment", ["studio", "horizon"])
def test_flat_chrome_shows_a_horizon_across_each_line(text, camera, environment):
    view = {"camera": camera, "environment": environment, "depth": 0.02, "bevel": 0}
    pixels = gc.render(text, material="chrome", **view, **SLAB, **BARE).pixels
    lines = shades_down_each_line(pixels)
    assert len(lines) == text.count("\n") + 1
    for shades in lines:
        reach = max(len(shades) // 8, 4)
        falls = shades[:-reach] - shades[reach:]
        assert falls.max() > 100
        assert 0.15 < (falls.argmax() + reach / 2) / len(shades) < 0.85


def test_the_crown_is_in_the_picture_alone(tmp_path):
    [path] = gc.render("I", material="chrome", bevel=0).save(tmp_path / "a.glb")
    [mesh] = trimesh.load(path, process=False).geometry.values()
    assert np.allclose(np.abs(mesh.vertex_normals).max(1), 1, atol=1e-4)


@pytest.mark.parametrize("color", [(230, 77, 41), (40, 110, 200), (128, 128, 128), (250, 210, 60)])
def test_a_plastic_face_is_near_its_colour(color):
    name = "#{:02x}{:02x}{:02x}".format(*color)
    pixels = gc.render("I", color=name, yaw=0, pitch=0, **SLAB, **BARE).pixels
    assert np.median(inner_pixels(pixels), axis=0) == pytest.approx(color, abs=20)


@pytest.mark.parametrize("material", ["foil", "chrome", "gold", "brushed-steel", "gloss", "stone"])
def test_a_material_takes_the_given_colour(material):
    pixels = gc.render("I", material=material, color="#2060ff", **SLAB, **BARE).pixels
    red, green, blue = inner_pixels(pixels).mean(0)
    assert blue > 1.3 * green > 1.3 * red


def test_the_metals_have_their_hues():
    def warmth(material):
        red, green, blue = inner_pixels(gc.render("I", material=material, **BARE).pixels).mean(0)
        return green / red, blue / red

    assert warmth("silver") == pytest.approx((1, 1), abs=0.08)
    assert warmth("copper")[0] < warmth("rose-gold")[0] < 0.85
    assert warmth("gold")[1] < 0.55 < warmth("rose-gold")[1]


def test_brushed_steel_is_scratched_along_the_line_and_stone_is_mottled():
    def roughness(material):
        pixels = gc.render("I", material=material, yaw=0, pitch=0, **SLAB, **BARE).pixels
        patch = pixels[40:100, 105:135, 1].astype(float)
        return [np.abs(np.diff(patch, 2, axis)).mean() for axis in (0, 1)]

    down, across = roughness("brushed-steel")
    assert down > max(4 * across, 3)
    assert min(roughness("stone")) > 1.5
    assert max(roughness("plastic")) < 0.7


def test_a_coat_adds_white_highlights_and_keeps_the_colour():
    def balloon(coat):
        material = gc.Material("latex", "#d01030", roughness=0.5, coat=coat)
        return inner_pixels(gc.render("O", material=material, inflate=1, **SLAB, **BARE).pixels, 2)

    bare, coated = balloon(0), balloon(1)
    assert coated[:, 1].max() > 200 > 130 > bare[:, 1].max()
    assert np.median(coated[:, 0]) == pytest.approx(np.median(bare[:, 0]), abs=10)


def test_a_neon_tube_has_a_pale_core_in_its_colour():
    neon = {"material": "neon", "color": "#0060ff", "tube": 0.14, "yaw": 0, "pitch": 0}
    row = gc.render("l", **neon, **BARE).pixels[120].astype(int)
    tube = row[row[:, 3] == 255]
    core, side = tube[len(tube) // 2], tube[len(tube) // 8]
    assert core[:3].min() > 190
    assert side[2] - side[0] > 110


@pytest.mark.parametrize("background", ["#d02020", "#20c040"])
def test_glass_shows_the_background_without_grain(background):
    view = {"pixels": (240, 240), "yaw": 0, "pitch": 0, "floor": "none"}
    pixels = gc.render("I", material="glass", background=background, **view, **SLAB).pixels
    patch = pixels[150:190, 112:128, :3].astype(float)
    assert patch.mean((0, 1)).argmax() == pixels[0, 0, :3].argmax()
    assert np.abs(np.diff(patch, 2, axis=1)).mean() < 1


def test_glass_over_nothing_is_partly_clear():
    alpha = gc.render("I", material="glass", yaw=0, pitch=0, **SLAB, **BARE).pixels[..., 3]
    assert 10 < alpha[160, 120] < 200


@pytest.mark.parametrize("name", grains.NAMES)
def test_a_grain_has_no_seam(name):
    normals = grains.grain(name).normals
    for axis in (0, 1):
        steps = np.abs(normals - np.roll(normals, 1, axis)).mean((1 - axis, 2))
        assert steps[0] < 1.1 * steps[1:].max()


def test_an_unknown_grain_is_refused():
    with pytest.raises(gc.GlyphcastError, match="brushed"):
        gc.extrude("I", material=gc.Material(grain="wood"))


def image_in(path, texture):
    document = gltf_json(path)
    image = document["images"][document["textures"][texture["index"]]["source"]]
    view = document["bufferViews"][image["bufferView"]]
    data = path.read_bytes()
    start = 28 + struct.unpack_from("<I", data, 12)[0] + view["byteOffset"]
    return np.asarray(Image.open(io.BytesIO(data[start : start + view["byteLength"]])))


def test_a_glb_keeps_grains_and_coats(tmp_path):
    names = ["brushed-steel", "foil", "stone", "gloss"]
    [path] = gc.extrude("Hoop", bevel=0.03, letter_materials=names).save(tmp_path / "a.glb")
    assert gltf_complaints(path) == []
    document = gltf_json(path)
    materials = {each["name"]: each for each in document["materials"]}
    assert materials["gloss"]["extensions"]["KHR_materials_clearcoat"]["clearcoatFactor"] == 1
    assert [sampler["wrapS"] for sampler in document["samplers"]] == [10497]  # repeat
    for name in names[:3]:
        normals = image_in(path, materials[name]["normalTexture"]) / 127.5 - 1
        assert np.allclose(np.linalg.norm(normals, axis=2), 1, atol=0.02)
        assert normals[..., 1].std() > 0.02
    stone = materials["stone"]["pbrMetallicRoughness"]
    assert image_in(path, stone["baseColorTexture"]).std() > 5


def test_a_glb_holds_a_gradient_and_a_grain_together(tmp_path):
    balloon = gc.extrude("O", inflate=1, material="foil", gradient=["red", "blue"], units="mm")
    [path] = balloon.save(tmp_path / "a.glb")
    assert gltf_complaints(path) == []
    [material] = gltf_json(path)["materials"]
    assert material["normalTexture"]["texCoord"] == 1
    assert image_in(path, material["pbrMetallicRoughness"]["baseColorTexture"])[0, 0, 0] == 255


def test_the_shadow_of_glass_on_a_solid_is_even():
    pane = gc.extrude(gc.Shape.rectangle(1, 1), depth=0.05, material="glass")
    board = gc.extrude(gc.Shape.rectangle(4, 2), depth=0.05, color="white")
    scene = gc.Scene().add(board).add(pane, (-1.2, 0, 1.2))
    view = {"yaw": 0, "pitch": 0, "camera": "orthographic", "ambient": 0}
    lamp = gc.Light(toward=(-1, 0, 1), strength=1)
    grey = gc.render(scene, lights=[lamp], **view, **BARE).pixels[..., 1].astype(int)
    shadow, open_board = grey[110:130, 110:130], grey[120, 190]
    assert 80 < shadow.mean() < open_board - 20
    assert np.ptp(shadow) <= 3
