"""The pictures, measured."""

import subprocess
import sys

import numpy as np
import pytest
import shapely
from judges import gltf_complaints, gltf_json, overlap, shadow
from PIL import Image
from scipy import ndimage

import glyphcast as gc
from glyphcast.cli.main import main
from glyphcast.gl import headless
from glyphcast.gl.labels.modes import MODES

SMALL = {"pixels": (240, 160)}
BARE = SMALL | {"background": "none", "floor": "none"}
FACE_ON = BARE | {"camera": "orthographic", "yaw": 0, "pitch": 0}
ENGINES = pytest.mark.parametrize("raytrace", [False, True], ids=["raster", "rays"])


def drawn(subject, **options):
    return gc.render(subject, **options).pixels / 255


def letter_o(alpha=255):
    return gc.rasterize("O", font="Lato Black", size=200, color=(1, 0, 0, alpha / 255))


def floor_shadow(subject, raytrace):
    """The darkness of the floor from above, with the subject's own pixels left out."""
    options = {"pixels": (300, 300), "background": "none", "raytrace": raytrace, "ambient": 0}
    options |= {"camera": "orthographic", "yaw": 0, "pitch": 90, "zoom": 0.3}
    if raytrace:
        options["samples"] = 16
    light = gc.Light(toward=(0, 1, 1), softness=1)
    with_floor = drawn(subject, lights=light, **options)[..., 3]
    return with_floor * (drawn(subject, lights=light, floor="none", **options)[..., 3] < 0.01)


@ENGINES
@pytest.mark.parametrize("kind", ["solid", "cutout"])
def test_the_shadow_of_an_o_has_a_hole(kind, raytrace):
    solid = gc.extrude("O", font="Lato Black", depth=0.02)
    dark = floor_shadow(solid if kind == "solid" else gc.cutout(letter_o()), raytrace) > 0.5
    hole = ndimage.binary_fill_holes(dark) & ~dark
    assert dark.sum() > 1000 and 0.3 < hole.sum() / dark.sum() < 1
    assert dark.nonzero()[0].mean() < 140  # away from the light


@ENGINES
def test_a_translucent_picture_casts_a_lighter_shadow(raytrace):
    whole, half = (floor_shadow(gc.cutout(letter_o(a)), raytrace) for a in (255, 128))
    inside = ndimage.binary_erosion(whole > 0.7, iterations=2)
    assert half[inside].mean() == pytest.approx(1 - 0.5 ** (1 / 2.2), abs=0.06)


@pytest.mark.parametrize(
    "options",
    [{}, {"camera": "orthographic", "yaw": 40}, {"pixels": (90, 200), "zoom": 1.5, "fov": 70}],
)
@pytest.mark.parametrize("shape", [None, "ring", "arch", "sphere"])
def test_both_engines_agree_on_the_silhouette(shape, options):
    picture = gc.rasterize("FLIP", font="Lato Black", size=90, color="blue")
    subject = gc.cutout(picture, shape) if shape else gc.letters("Fig", font="Lato Black")
    raster, rays = (drawn(subject, raytrace=on, **BARE | options)[..., 3] for on in (False, True))
    assert raster.mean() > 0.01 and overlap(raster, rays) > 0.93


def test_the_silhouette_is_the_texts_and_is_framed():
    mesh = gc.extrude("Rg", font="Lato Black")
    ink = drawn(mesh, **FACE_ON)[..., 3]
    scale, y, x = np.ptp(mesh.bounds[:, 1]) / (0.84 * 160), *np.mgrid[79.5:-80:-1, -119.5:120]
    middle = mesh.bounds.mean(0)
    expected = shapely.contains_xy(shadow(mesh), x * scale + middle[0], y * scale + middle[1])
    assert overlap(ink > 0.5, expected) > 0.97 and len(np.unique(ink)) > 3


@ENGINES
def test_a_transparent_background_has_no_fringe(raytrace):
    options = {"material": gc.Material(color="black"), "raytrace": raytrace, "ambient": 0}
    glowing = drawn("O", rim_light=0, lights=(), **FACE_ON | options)
    assert not glowing[..., :3].any()
    white = drawn("O", color="white", bevel=0, ambient=9, raytrace=raytrace, **FACE_ON)
    edge = (white[..., 3] > 0) & (white[..., 3] < 1)
    assert edge.sum() > 100 and white[edge, :3].min() > 0.8
    assert white[edge, :3].mean() > 0.99 * white[white[..., 3] == 1, :3].mean() > 0.97


@ENGINES
def test_srgb_and_lights(raytrace):
    options = FACE_ON | {"raytrace": raytrace, "ambient": 0, "bevel": 0}
    matte = gc.Material(color=(0.5, 0.5, 0.5), roughness=1)

    def face(*lights):
        pixels = drawn("■", material=matte, lights=lights, **options)
        return (
            pixels[70:90, [*range(70, 80), *range(160, 170)], :3].reshape(20, 2, 10, 3).mean((0, 2))
        )

    def shown(light):
        """Return a middling grey's sRGB, from which PBR Neutral tone mapping takes 0.04."""
        return 1.055 * (light - 0.04) ** (1 / 2.4) - 0.055

    assert np.allclose(face("toward 0,0,1 1"), shown(0.214), atol=0.03)
    assert np.allclose(face("toward 0,0,1 0.5"), shown(0.107), atol=0.03)
    red = face("toward 0,0,1 red")
    assert red[0, 0] > 0.3 and not red[:, 1:].any()
    for side, way in enumerate((-1, 1)):
        near = face(gc.Light(at=(0.47 + 0.4 * way, 0.3, 0.5)))
        assert near[side, 0] > 1.5 * near[1 - side, 0]
    assert (drawn("A", background="#123456", **SMALL)[0, 0] * 255).tolist() == [18, 52, 86, 255]


@ENGINES
def test_each_material_changes_what_it_should(raytrace):
    def look(**options):
        return drawn("H", font="Lato Black", raytrace=raytrace, **BARE | options)

    plain = look()
    inside = ndimage.binary_erosion(plain[..., 3] == 1)
    mean = {n: look(material=n)[inside].mean(0) for n in ("gold", "chrome", "glass", "plastic")}
    assert mean["gold"][0] > mean["gold"][1] > 1.5 * mean["gold"][2]
    assert np.ptp(mean["chrome"][:3]) < 0.1 and mean["plastic"][0] > 2 * mean["plastic"][2]
    assert mean["glass"][2] > mean["glass"][0] and (raytrace or mean["glass"][3] < 0.8)
    assert 0.45 < look(opacity=0.5)[inside, 3].mean() < 0.8
    neon = look(material="neon", ambient=0, lights=(), depth=0.25)
    assert neon[inside, 0].min() > 0.9 and neon[plain[..., 3] == 0, 3].max() > 0.2
    assert look(rim_light=1)[inside, 2].mean() > plain[inside, 2].mean() + 0.01
    assert np.abs(look(material="gold", roughness=1) - look(material="gold")).mean() > 0.005


@ENGINES
def test_materials_by_part(raytrace):
    def shares(**options):
        """Where red and where blue are, as x and y from 0 to 1; and how much blue there is."""
        pixels = drawn("HH", font="Lato Black", raytrace=raytrace, **BARE | options)
        red, blue = (
            pixels[..., 0] > 2 * pixels[..., 2] + 0.1,
            pixels[..., 2] > 2 * pixels[..., 0] + 0.1,
        )
        return *(
            np.mean(c.nonzero(), 1)[::-1] / (240, 160) for c in (red, blue)
        ), blue.sum() / red.sum()

    red, blue, _ = shares(gradient=["red", "blue"])
    assert red[1] < 0.4 and blue[1] > 0.6
    picture = np.array([[(255, 0, 0)] * 9 + [(0, 0, 255)] * 9], np.uint8)
    for options in ({"letter_materials": "red,blue"}, {"texture": picture}):
        for more in ({}, {"animate": lambda letter, time: None}):
            red, blue, _ = shares(**options, **more)
            assert red[0] < 0.35 and blue[0] > 0.65
    caps, bevels, walls = (
        shares(color="red", yaw=25, **{f"{part}_material": "blue"})[2]
        for part in ("cap", "bevel", "wall")
    )
    assert caps > 0.8 > walls > 0.1 < bevels < 0.5


def test_materials_in_glb(tmp_path):
    options = {
        "material": "glass",
        "bevel_material": "gold",
        "wall_material": "neon",
        "rim_light": 1,
    }
    gc.extrude("Hi", bevel=0.02, gradient="red,#00f8", **options).save(tmp_path / "a.glb")
    assert gltf_complaints(tmp_path / "a.glb") == []
    found = {m["name"]: m for m in gltf_json(tmp_path / "a.glb")["materials"]}
    assert found["gold"]["pbrMetallicRoughness"]["metallicFactor"] == 1
    assert found["neon"]["emissiveFactor"][0] == 1 and found["glass"]["alphaMode"] == "BLEND"
    assert "baseColorTexture" in found["glass"]["pbrMetallicRoughness"]
    assert set(found["glass"]["extensions"]) == {
        "KHR_materials_transmission",
        "KHR_materials_sheen",
    }


@pytest.mark.parametrize("mode", [mode for mode in MODES if mode != "mesh"])
def test_flat_modes_are_face_on(mode):
    solid = drawn("Flat", font="Lato Black", **FACE_ON)[..., 3]
    ink = drawn("Flat", font="Lato Black", mode=mode, background="none", **SMALL)[..., 3]
    assert (
        overlap(ndimage.binary_fill_holes(ink > 0.3), ndimage.binary_fill_holes(solid > 0.3)) > 0.88
    )


def test_signs_logos_designs_and_other_meshes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["sign", "Al", "-o", "a.stl", "--preview", "a.png", "--save-design", "a.toml"]) == 0
    assert main(["render", "--design", "a.toml", "-o", "b.png"]) == 0
    expected = gc.render(gc.sign("Al")).pixels[..., :3]
    assert all(np.array_equal(Image.open(name), expected) for name in ("a.png", "b.png"))
    assert drawn(gc.logo(top="TOP"), **BARE)[..., 3].mean() > 0.2
    gold = drawn(gc.sign("Al"), material="gold", **BARE)
    assert (gold[..., 0] >= gold[..., 2]).all()
    both = drawn("A", size=20, model="a.stl", material="gold", **BARE)
    assert ((np.ptp(both[..., :3], axis=2) < 0.02) & (both[..., 3] == 1)).sum() > 500


def test_the_callers_context_stays_current():
    ctx = headless()
    target = ctx.simple_framebuffer((2, 2))
    drawn("A", **SMALL)
    target.clear(1, 0, 0)
    assert target.read()[:3] == b"\xff\0\0"
    ctx.release()


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--material glod", "Did you mean 'gold'"),
        ("--color nocolour", "must be a CSS colour"),
        ("--pixels 9000x10", "8192"),
        ("--pixels 8000x8000", "36,000,000"),
        ("--light sideways", "toward -1,2,2"),
        ("--mode msdf --arc 5", "does nothing"),
        ("--raytrace --animate dissolve", "shader"),
        ("--cutout x.png", "give one of"),
    ],
)
def test_bad_input(flags, said, tmp_path, capsys):
    assert main(["render", "A", *flags.split(), "-o", str(tmp_path / "a.png")]) != 0
    assert said in capsys.readouterr().err and not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("module", "flags", "said"),
    [
        ("glcontext", "-o a.png", '".[gl]"'),
        ("mitsuba", "--raytrace -o a.png", '".[raytrace]"'),
        ("mujoco", "--animate drop -o a.glb", '".[physics]"'),
        ("av", "--animate spin -o a.mp4", '".[gl]"'),
        ("glcontext", "--raytrace --pixels 64x64 --samples 1 -o a.png", ""),
    ],
)
def test_missing_extras(module, flags, said, tmp_path):
    script = f"import sys; sys.modules[{module!r}] = None; import glyphcast.__main__"
    command = [sys.executable, "-c", script, "render", "A", *flags.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert bool(done.returncode) == bool(said) != any(tmp_path.iterdir())
    assert said in done.stderr and done.stderr.count("\n") == bool(said)


@pytest.mark.parametrize("options", [{"gradient": "blue,blue"}, {"color": "blue"}])
def test_a_cutout_takes_a_colour_and_keeps_its_holes(options):
    plain, painted = (drawn(gc.cutout(letter_o(), "arch"), **BARE | o) for o in ({}, options))
    red, _, blue, _ = painted[painted[..., 3] == 1].mean(0)
    assert overlap(plain[..., 3], painted[..., 3]) > 0.99 and blue > 2 * red


def test_a_model_in_metres_is_drawn_to_scale(tmp_path):
    for suffix in ("stl", "glb"):
        gc.extrude("Hi", size=20, units="mm").save(tmp_path / f"a.{suffix}")
    options = BARE | {"size": 20, "units": "mm", "anchor": "right"}
    stl, glb = (drawn("Oh", model=tmp_path / f"a.{s}", **options)[..., 3] for s in ("stl", "glb"))
    assert overlap(stl, glb) > 0.99


def test_a_colour_fonts_plain_layers_take_the_material():
    mesh = gc.extrude("بِسْمِ", font="Amiri Quran Colored", material="gold")
    assert (0.8, 0.8, 0.8, 1) not in [material.color for material in mesh.materials]
