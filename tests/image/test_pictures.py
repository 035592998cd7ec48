import io
import struct
import zlib

import numpy as np
import pytest
import shapely
from judges import shadow, solid
from PIL import Image, ImageCms, ImageDraw, ImageFont

import glyphcast as gc
from glyphcast.image.fill import coverage

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)
QUARTERS = np.array([[RED, GREEN], [BLUE, BLACK]], np.uint8).repeat(32, 0).repeat(64, 1)


def encoded(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def turned_by_exif():
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(Image.fromarray(np.rot90(QUARTERS)), "JPEG", exif=exif, quality=95)


def png_of(width, height, depth, kind, rows):
    chunks = (
        (b"IHDR", struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, 0)),
        (b"IDAT", zlib.compress(rows)),
        (b"IEND", b""),
    )
    parts = (
        struct.pack(">I", len(d)) + t + d + struct.pack(">I", zlib.crc32(t + d)) for t, d in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(parts)


DEEP = (QUARTERS.astype(int) * 257).astype(">u2")
IMAGE = Image.fromarray(QUARTERS)
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
FILES = {
    "png": encoded(IMAGE, "PNG"),
    "palette": encoded(IMAGE.quantize(4), "PNG"),
    "16-bit": png_of(128, 64, 16, 2, b"".join(b"\0" + row.tobytes() for row in DEEP)),
    "profile": encoded(IMAGE, "PNG", icc_profile=SRGB),
    "bad profile": encoded(IMAGE, "PNG", icc_profile=b"junk"),
    "jpeg": encoded(IMAGE, "JPEG", quality=95),
    "cmyk": encoded(IMAGE.convert("CMYK"), "JPEG", quality=95),
    "exif": turned_by_exif(),
    "webp": encoded(IMAGE, "WEBP", lossless=True),
    "ppm": b"P6\n# a comment\n128 # another\n64\n255\n" + QUARTERS.tobytes(),
    "16-bit ppm": b"P6 128 64 65535\n" + DEEP.tobytes(),
    "plain ppm": b"P3\r\n# made by hand\r\n128 64\r\n15\r\n"
    + " ".join(map(str, QUARTERS.ravel() // 17)).encode(),
}


@pytest.mark.parametrize("name", FILES)
def test_pictures_as_people_have_them(name, tmp_path):
    (tmp_path / "picture.dat").write_bytes(FILES[name])
    pixels = gc.Picture.load(tmp_path / "picture.dat").pixels
    assert pixels.shape == (64, 128, 4)
    assert np.allclose(
        pixels[16::32, 32::64],
        [[(*RED, 255), (*GREEN, 255)], [(*BLUE, 255), (*BLACK, 255)]],
        atol=6,
    )


@pytest.mark.parametrize(
    "data",
    [
        encoded(Image.fromarray(np.array([[0, 100, 255]], np.uint8)), "PNG"),
        encoded(Image.fromarray(np.array([[0, 25700, 65535]], np.uint16)), "PNG"),
        b"P2 3 1 1000 0 392 1000\n",
    ],
    ids=["8-bit", "16-bit", "pgm"],
)
def test_greys(data):
    assert gc.Picture.load(data, key=None).pixels[0].tolist() == [
        [v, v, v, 255] for v in (0, 100, 255)
    ]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("gone.png", "No such file"),
        (b"text", "not a picture"),
        (FILES["png"][:90], "damaged"),
        (FILES["jpeg"][:700], "damaged"),
        (png_of(9000, 9000, 8, 0, b""), "over 80,000,000 pixels"),
        (png_of(60000, 60000, 8, 0, b""), "over 80,000,000 pixels"),
        (np.zeros((0, 0, 3), np.uint8), "not a picture"),
        (7, "not a picture"),
    ],
    ids=range(8),
)
def test_bad_pictures(source, message):
    with pytest.raises(gc.GlyphcastError, match=message):
        gc.Picture.load(source)


def lettered(ink, paper, mode="RGB"):
    image = Image.new(mode, (700, 290), paper)
    ImageDraw.Draw(image).text(
        (30, 210), "Rag", ink, ImageFont.truetype(gc.Font.default().path, 240), anchor="ls"
    )
    return image


@pytest.mark.parametrize(
    ("ink", "paper"), [((200, 0, 0), "white"), ((150, 150, 150), "white"), ((255, 255, 0), "navy")]
)
def test_the_key_colour_is_left_out_with_no_fringe(ink, paper):
    picture = gc.Picture.load(lettered(ink, paper), key=paper)
    assert np.abs(picture.pixels[..., 3] - np.asarray(lettered(255, 0, "L"), int)).mean() < 0.3
    for pixels in (
        picture.pixels,
        picture.on_ring((400, 400), span=200).pixels,
        picture.on_sphere((300, 300)).pixels,
    ):
        shown = pixels[pixels[..., 3] > 60].astype(int)
        assert (shown[:, 3] < 250).any() and np.quantile(np.abs(shown[:, :3] - ink), 0.999) <= 12


def test_alpha_outranks_the_key_and_stays_translucent():
    picture = gc.Picture.load(lettered((255, 255, 255, 128), (0, 0, 0, 0), "RGBA"))
    pixels = picture.on_ring((500, 500)).pixels
    assert np.median(pixels[pixels[..., 3] > 0], axis=0).tolist() == [255, 255, 255, 128]


def at(picture, degrees, share):
    height, width, _ = picture.pixels.shape
    place = share * min(width, height) / 2 * np.exp(1j * np.radians(degrees))
    return picture.pixels[int(height / 2 - place.imag), int(width / 2 + place.real)].tolist()


@pytest.mark.parametrize(
    ("options", "places"),
    [
        ({}, [(180, 0.95), (0, 0.95), (180, 0.7), (0, 0.7)]),
        ({"span": 90, "angle": 0, "inner": 0.2}, [(20, 0.9), (-20, 0.9), (20, 0.3), (-20, 0.3)]),
        ({"span": 120, "side": "bottom"}, [(240, 0.7), (300, 0.7), (240, 0.95), (300, 0.95)]),
    ],
)
def test_a_ring_keeps_a_pictures_handedness(options, places):
    ring = gc.Picture.load(QUARTERS).on_ring((300, 200), **options)
    assert [at(ring, *place) for place in places] == [[*c, 255] for c in (RED, GREEN, BLUE, BLACK)]
    assert at(ring, 0, 0.1)[3] == at(ring, 0, 1.2)[3] == 0
    assert at(ring, 135, 0.8)[3] == (0 if options else 255)


def test_a_ring_has_no_seam_and_its_true_area():
    alpha = gc.Picture.load(QUARTERS).on_ring((400, 400), 0.6, 0.9).pixels[..., 3]
    assert alpha.sum() / 255 == pytest.approx(np.pi * (180**2 - 120**2), 1e-3)
    assert (alpha[325:375, 190:210] == 255).all()


def test_a_sphere_keeps_handedness_and_takes_columns_by_longitude():
    ball = gc.Picture.load(QUARTERS).on_sphere((400, 400), span=120)
    assert [at(ball, angle, 0.3)[:3] for angle in (135, 45, 225, 315)] == list(
        map(list, (RED, GREEN, BLUE, BLACK))
    )
    alpha = ball.pixels[..., 3] / 255
    assert (alpha[200].sum(), alpha[:, 200].sum()) == pytest.approx(
        400 * np.sin(np.radians([60, 30])), abs=1
    )


def test_fine_detail_is_filtered_not_skipped():
    stripes = np.tile(np.array([0, 255], np.uint8), (40, 3001))
    for picture in (
        gc.Picture.load(stripes, None).on_ring((200, 200)),
        gc.Picture.load(stripes, None).on_ring((200, 200), 0.1),
    ):
        grey = picture.pixels[picture.pixels[..., 3] == 255, 0]
        assert 120 < grey.min() <= grey.max() < 135


@pytest.mark.parametrize("binary", [False, True])
def test_a_traced_picture_extrudes_like_the_text_that_it_shows(binary):
    image = lettered(0, 255, "L")
    text = gc.extrude("Rag", size=24, kerning=False)
    drawing = gc.Picture.load(image.point(lambda v: 255 * (v > 127)) if binary else image).trace(
        width=np.ptp(text.bounds[:, 0])
    )
    mesh = gc.extrude(drawing, depth=3, bevel=0.3)
    assert (
        solid(mesh).bodies == 3 and mesh.to_trimesh().euler_number == text.to_trimesh().euler_number
    )
    ours, theirs = shadow(mesh), shapely.affinity.translate(shadow(text), *-text.bounds[0, :2])
    assert ours.intersection(theirs).area / ours.union(theirs).area > 0.9
    assert solid(gc.extrude(drawing, bevel=0.3, along=gc.Cylinder(20))).bodies == 3


def test_a_blank_or_noisy_picture_is_not_traced():
    with pytest.raises(gc.PictureError, match="all background"):
        gc.Picture.load(Image.new("RGB", (9, 9), "white")).trace()
    dots = np.tile(np.pad(np.zeros((4, 4), np.uint8), 2, constant_values=255), (150, 150))
    with pytest.raises(gc.LimitError, match="over 20,000 outlines"):
        gc.Picture.load(dots).trace()


def test_coverage_is_the_exact_area():
    polygon = shapely.Point(7, 6).buffer(7.3).difference(shapely.box(4.5, 3, 9, 7.25))
    polygon = shapely.geometry.polygon.orient(polygon)
    rings = [np.array(ring.coords[:-1]) for ring in (polygon.exterior, *polygon.interiors)]
    y, x = np.indices((12, 13))
    expected = shapely.area(shapely.intersection(shapely.box(x, y, x + 1, y + 1), polygon))
    assert np.abs(coverage(rings, 13, 12) - 255 * expected).max() <= 0.51


def test_pale_ink_beside_dark_ink_is_kept():
    pale = np.asarray(lettered("pink", "white"))
    both = gc.Picture.load(np.vstack((pale, np.asarray(lettered("black", "white")))))
    assert (
        np.abs(
            both.pixels[: len(pale), :, 3] - gc.Picture.load(pale).pixels[..., 3].astype(int)
        ).max()
        < 10
    )
