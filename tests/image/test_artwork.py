"""Pictures in their colours, ink on photographed paper, and what a logo's centre takes."""

import io
import subprocess
import sys

import numpy as np
import pytest
import trimesh
from PIL import Image, ImageDraw

import glyphcast as gc

SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 30">
<rect width="100" height="30" fill="#ff0000"/><circle cx="85" cy="15" r="10" fill="#0000ff"/>
</svg>"""


def target():
    """Return rings of yellow and navy, whose blend is nearer to the grey bar than to either."""
    image = Image.new("RGB", (1200, 800), "white")
    pen = ImageDraw.Draw(image)
    pen.circle((400, 400), 360, "#FFD700")
    pen.circle((400, 400), 200, "#000080")
    pen.rectangle((900, 40, 1099, 759), "#807040")
    return image.reduce(4)


def words(size=(900, 300)):
    image = Image.new("RGB", size, "white")
    ImageDraw.Draw(image).text((450, 150), "Bob & Eve", "black", anchor="mm", font_size=160)
    return image


def as_jpeg(image):
    file = io.BytesIO()
    image.save(file, "JPEG", quality=85)
    return file.getvalue()


def photographed(image, shadow):
    rows, columns = np.mgrid[0 : 1 : image.height * 1j, 0 : 1 : image.width * 1j]
    light = 215 - 80 * columns - 90 * (rows - 0.4) ** 2
    light *= 1 - shadow / (1 + np.exp((columns + rows / 3 - 0.45) * 40))
    paper = (0.15 + 0.85 * np.asarray(image) / 255) * light[..., None] * (1, 0.96, 0.88)
    grainy = paper + np.random.default_rng(1).normal(0, 4, paper.shape)
    return as_jpeg(Image.fromarray(grainy.clip(0, 255).astype(np.uint8)))


@pytest.mark.parametrize("source", [target(), as_jpeg(target())], ids=["clean", "jpeg"])
def test_colours_abut_with_no_gap_or_fringe(source):
    shape = gc.Picture.load(source).trace(height=180, colors=3)
    parts = sorted(shape.by_color(), key=lambda part: part.area)
    expected = [np.pi * 50**2, 50 * 180, np.pi * (90**2 - 50**2)]
    assert [part.area for part in parts] == pytest.approx(expected, rel=0.03)
    assert [len(part.polygons) for part in parts] == [1, 1, 2]
    assert len(shape.polygons) == 2
    assert sum(part.area for part in parts) == pytest.approx(shape.area, rel=1e-6)
    assert parts[0].colors[0] == pytest.approx((0, 0, 0.5, 1), abs=0.03)


def test_colors_is_the_most_and_is_checked():
    picture = gc.Picture.load(target())
    assert [len(picture.trace(colors=most).colors) for most in (1, 2, 3, 8)] == [1, 2, 3, 3]
    with pytest.raises(gc.OptionError, match="colors"):
        picture.trace(colors=0)
    with pytest.raises(gc.PictureError, match="all background"):
        gc.Picture.load(Image.new("RGB", (50, 50), "white")).trace(colors=2)


def test_noise_is_refused():
    noise = np.random.default_rng(3).integers(0, 200, (400, 400, 3), np.uint8)
    with pytest.raises(gc.LimitError, match="too much detail"):
        gc.Picture.load(noise).trace(colors=6)


@pytest.mark.parametrize("shadow", [0, 0.25])
def test_ink_on_grey_paper_is_the_letters(shadow):
    clean = gc.Picture.load(words()).trace(height=20)
    photo = gc.Picture.load(photographed(words(), shadow)).trace(height=20)
    assert len(photo.polygons) == len(clean.polygons)
    assert (photo & clean).area > 0.9 * (photo + clean).area


@pytest.mark.parametrize("color", ["orange", "yellow", "#7fd4ff"])
def test_a_light_colour_beside_dark_ink_on_paper_is_kept(color):
    image = Image.new("RGB", (400, 300), "#f4f1ea")
    ImageDraw.Draw(image).polygon([(40, 260), (140, 80), (240, 260)], "#14452f")
    ImageDraw.Draw(image).ellipse((270, 40, 350, 120), color)
    picture = gc.Picture.load(image)
    assert picture.trace(height=20).bodies == 2
    assert tuple(picture.pixels[80, 310]) == (*image.getpixel((310, 80)), 255)
    assert picture.pixels[10, 10, 3] == 0


def test_a_pale_shape_on_white_is_not_taken_for_paper():
    image = words()
    ImageDraw.Draw(image).rectangle((20, 250, 880, 280), "#DDDDDD")
    assert gc.Picture.load(image).trace().bodies == gc.Picture.load(words()).trace().bodies + 1


def test_a_wide_wordmark_is_fitted_into_a_logo():
    ink = gc.logo(center=words()).letters()
    whole = gc.Picture.load(words()).trace(width=np.ptp(ink.bounds[:, 0]))
    assert ink.bodies == whole.bodies
    assert ink.area == pytest.approx(whole.area, rel=0.03)
    assert 15 < np.linalg.norm(np.concatenate(ink.polygons), axis=1).max() < 18


def test_a_photograph_fills_a_logos_disc():
    noise = np.random.default_rng(2).integers(0, 150, (4, 12, 3), np.uint8)
    photo = Image.fromarray(noise).resize((600, 200), Image.Resampling.BILINEAR)
    pixels = gc.logo(center=photo, pixels=(120, 120)).picture().pixels
    rows, columns = np.mgrid[-59.5:60, -59.5:60]
    assert pixels[np.hypot(rows, columns) < 34, :3].max() < 160


def test_a_logos_svg_centre_is_outlines_in_its_colours(tmp_path):
    seal = gc.logo(center=SVG.encode())
    assert {color.hex for color in seal.letters().colors} == {"#FF0000", "#0000FF"}
    width, height = np.ptp(seal.letters().bounds, axis=0)
    assert width / height == pytest.approx(100 / 30) and 15 < np.hypot(width, height) / 2 < 18
    seal.save(tmp_path / "seal.svg")
    assert "<image" not in (tmp_path / "seal.svg").read_text()


def test_an_svg_is_a_picture_too():
    pixels = gc.Picture.load(SVG.encode(), None).pixels
    middle = pixels[len(pixels) // 2]
    assert middle[100].tolist() == [255, 0, 0, 255]
    assert middle[int(0.85 * len(middle))].tolist() == [0, 0, 255, 255]


@pytest.mark.parametrize(
    ("arguments", "colors"), [(["a.svg"], 2), (["a.png", "--trace-colors", "3"], 3)]
)
def test_the_command_letters_a_picture_in_its_colours(arguments, colors, tmp_path):
    (tmp_path / "a.svg").write_text(SVG)
    target().save(tmp_path / "a.png")
    command = [sys.executable, "-m", "glyphcast", "mesh", "--size", "20", "-o", "a.glb", "--image"]
    subprocess.run(command + arguments, cwd=tmp_path, check=True, capture_output=True)
    assert len(trimesh.load(tmp_path / "a.glb").geometry) == colors
