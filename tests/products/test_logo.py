import io
import re
import subprocess

import numpy as np
import pytest
import shapely
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st
from judges import box, font_of, gltf_complaints, installed, shadow, slicer_info, solid
from PIL import Image

import glyphcast as gc
from glyphcast.cli.main import main

WORDS = {"top": "NORTH STAR", "bottom": "EST. 1921"}
FLAG = font_of({"F": [box(100, 0, 200, 700), box(100, 600, 900, 700)]})
RAMP = np.tile(np.linspace(20, 200, 90).astype(np.uint8), (60, 1))
CORNER = np.full((80, 80, 3), 255, np.uint8)
CORNER[20:40, 20:40] = 255, 0, 0


def raised(mesh):
    """The footprint of what stands on the plate."""
    return shadow(mesh, mesh.vertices[mesh.faces][..., 2].max(1) > 2.001)


def radii(shape):
    return np.hypot(*shapely.get_coordinates(shape).T)


@pytest.mark.parametrize("side", ["top", "bottom"])
def test_both_texts_read_upright(side):
    letter = raised(gc.logo(font=FLAG, rim=0, **{side: "F"}).mesh())
    x, y = shapely.get_coordinates(letter).T
    assert (np.sign(y) == (1 if side == "top" else -1)).all()
    assert x[y < y.min() + 1].max() < 0 < x[y > y.mean()].max()


@pytest.mark.parametrize(
    "top",
    ["A", "THE HONOURABLE COMPANY OF MASTER MARINERS AND NAVIGATORS", "gypsy\nqueen", "مرحبا"],
)
def test_text_is_sized_to_fit_the_ring(top):
    mesh = gc.logo(
        top=top, bottom="London", diameter=100, ring_width=25, rim=0, separator="none"
    ).mesh()
    assert solid(mesh).bodies == 1 and np.ptp(mesh.bounds, axis=0) == pytest.approx([100, 100, 2.8])
    reach = radii(raised(mesh))
    assert 27 < reach.min() < 37.5 < reach.max() < 48
    x, y = shapely.get_coordinates(raised(mesh)).T
    assert np.ptp(reach) > 14 or np.histogram(np.arctan2(y, x), 36)[0].astype(bool).sum() > 28


def test_a_size_that_does_not_fit_is_refused_with_one_that_does():
    with pytest.raises(gc.CurveError, match="too large") as refusal:
        gc.logo(size=30, **WORDS)
    solid(
        gc.logo(size=float(re.search(r"at most ([\d.]*\d)", str(refusal.value))[1]), **WORDS).mesh()
    )


def test_the_png_the_svg_and_the_solid_agree(tmp_path):
    logo = gc.logo(pixels=(600, 600), color="black", ring_color="white", separator="star", **WORDS)
    for suffix in ("png", "svg"):
        logo.save(tmp_path / f"a.{suffix}")
    assert b"<text" not in (tmp_path / "a.svg").read_bytes()
    drawn = subprocess.run(
        ["rsvg-convert", "-w", "600", tmp_path / "a.svg"], capture_output=True, check=True
    )
    ours, theirs = (
        np.asarray(Image.open(f).convert("RGBa"), int)
        for f in (tmp_path / "a.png", io.BytesIO(drawn.stdout))
    )
    assert np.abs(ours - theirs).mean() < 1 and len(np.unique(ours[..., 0])) > 200
    assert ours[0, 0, 3] == 0 and ours[300, 300, 3] == 255
    y, x = (np.indices((600, 600)) - 299.5) / 10
    ink, solid_ink = (
        (ours[..., 0] < 128) & (np.hypot(x, y) < 29),
        shapely.contains_xy(raised(logo.mesh()), x, -y) & (np.hypot(x, y) < 28.9),
    )
    assert (ink & solid_ink).sum() / (ink | solid_ink).sum() > 0.96


def test_translucent_colours():
    pixels = (
        gc.logo(ring_color="#ff000080", center_color="none", background="none", pixels=(200, 100))
        .picture()
        .pixels
    )
    assert pixels.shape == (100, 200, 4)
    assert [pixels[50, x].tolist() for x in (60, 100, 20)] == [[255, 0, 0, 128], [0] * 4, [0] * 4]


def test_the_centre_picture_is_clipped_and_not_mirrored(tmp_path):
    logo = gc.logo(center=CORNER, pixels=(300, 300), ring_color="blue", center_color="lime")
    logo.save(tmp_path / "a.svg")
    drawn = subprocess.run(
        ["rsvg-convert", "-w", "300", tmp_path / "a.svg"], capture_output=True, check=True
    )
    for pixels in (logo.picture().pixels, np.asarray(Image.open(io.BytesIO(drawn.stdout)))):
        assert [pixels[at][:3].tolist() for at in ((130, 130), (130, 170), (70, 70))] == [
            [255, 0, 0],
            [0, 255, 0],
            [0, 0, 255],
        ]
    square = raised(gc.logo(center=CORNER, rim=0).mesh())
    assert square.bounds == pytest.approx((-9, 0, 0, 9), abs=0.1)


def test_a_photograph_becomes_a_relief_that_is_higher_where_it_is_lighter():
    mesh = gc.logo(center=RAMP, **WORDS).mesh()
    assert solid(mesh).bodies == 1
    x, y, z = mesh.vertices[np.hypot(*mesh.vertices[:, :2].T) < 16].T
    assert (
        np.corrcoef(x, z)[0, 1] > 0.99
        and 2 < z.min() < 2.15
        and 2.65 < z.max() <= 2.8
        and np.ptp(y) > 30
    )


def test_a_ring_image_runs_clockwise_with_its_top_outward():
    strip = np.full((40, 400, 3), 255, np.uint8)
    strip[:20, 90:110] = 255, 0, 0
    logo = gc.logo(ring_image=strip, rim=0, pixels=(600, 600))
    y, x = np.nonzero(logo.picture().pixels[..., 3])
    assert (x.mean(), y.mean()) == pytest.approx((35, 299.5), abs=3)
    assert raised(logo.mesh()).centroid.coords[0] == pytest.approx((-26.5, 0), abs=0.3)


def test_the_badge_prints_and_is_true_to_scale(tmp_path):
    logo = gc.logo(center=CORNER, bevel=0.2, **WORDS)
    for suffix in ("stl", "3mf", "glb", "dxf"):
        logo.save(tmp_path / f"a.{suffix}")
    for suffix in ("stl", "3mf"):
        info = slicer_info(tmp_path / f"a.{suffix}")
        assert (info["manifold"], float(info["min_z"])) == ("yes", 0)
        assert float(info["volume"]) == pytest.approx(logo.mesh().volume, 1e-4)
    assert slicer_info(tmp_path / "a.stl")["number_of_parts"] == "1" and len(logo.parts()) == 2
    assert gltf_complaints(tmp_path / "a.glb") == []
    assert trimesh.load_scene(tmp_path / "a.glb").extents == pytest.approx([0.06, 0.06, 0.0028])
    assert {m.name for m in logo.mesh().materials} > {"ring", "center"}


@settings(max_examples=60)
@given(
    st.sampled_from(["Open Sans", "Dancing Script Bold", "EB Garamond", "Lato Hairline"]),
    st.text("Wagjy& \n螺", max_size=25),
    st.text("Ål1.", max_size=40),
    st.floats(5, 400),
    st.floats(0.03, 0.44),
    st.sampled_from([None, 0]),
    st.sampled_from([0, 0.003, 0.02]),
    st.sampled_from(["bent", "rigid"]),
    st.sampled_from(["dot", "star", "diamond"]),
    st.sampled_from([None, "corner"]),
)
def test_any_badge_is_one_solid(
    font, top, bottom, diameter, share, rim, bevel, manner, separator, center
):
    sizes = {
        "diameter": diameter,
        "ring_width": share * diameter,
        "bevel": bevel * diameter,
        "rim": rim,
    }
    logo = gc.logo(
        top=top,
        bottom=bottom,
        font=installed(font),
        manner=manner,
        separator=separator,
        center=center and CORNER,
        **sizes,
    )
    assert solid(logo.mesh(), 2000).bodies == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ring_image": CORNER, "top": "a"}, "takes the place"),
        ({"ring_width": 40}, "ring_width must be 1.2 to 27"),
        ({"rim": 9}, "rim must be 0, or"),
        ({"pixels": (9000, 9000)}, "1 to 8192"),
        ({"center": "gone.png"}, "No such file"),
        ({"depth": 1}, "no option 'depth'"),
    ],
)
def test_bad_logos(options, message):
    with pytest.raises(gc.GlyphcastError, match=message):
        gc.logo(**options)


@pytest.mark.parametrize("suffix", ["png", "svg", "stl", "glb"])
def test_the_command_gives_the_librarys_bytes(suffix, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(CORNER).save("c.png")
    words = [
        "--top",
        "NORTH STAR",
        "--bottom",
        "EST. 1921",
        "--center",
        "c.png",
        "--pixels",
        "90x80",
        "--color",
        "teal",
    ]
    assert main(["logo", *words, "-o", f"a.{suffix}"]) == 0
    gc.logo(center="c.png", pixels=(90, 80), color="teal", **WORDS).save(f"b.{suffix}")
    assert (tmp_path / f"a.{suffix}").read_bytes() == (tmp_path / f"b.{suffix}").read_bytes()


def test_a_centre_with_no_colour_takes_that_of_the_ink(tmp_path):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M1 1H8V8H1Z"/></svg>'
    (tmp_path / "a.svg").write_text(svg)
    logo = gc.logo(center=tmp_path / "a.svg", color="red", pixels=(50, 50))
    assert logo.picture().pixels[25, 25].tolist() == [255, 0, 0, 255] and len(logo.parts()) == 2
