"""The set round the subject, as the rasteriser draws it: floor, wall, mirror, glow, background."""

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import glyphcast as gc

LATO = {"font": "Lato Black", "pixels": (320, 200)}


def drawn(subject, **options):
    return gc.render(subject, **LATO | options).pixels.astype(float)


def ink_of(subject, **options):
    """Return where the letters are, with a margin, as this camera sees them."""
    alpha = drawn(subject, background="none", floor="none", **options)[..., 3]
    return ndimage.binary_dilation(alpha > 0, iterations=2)


def test_neon_brightens_its_wall_most_nearby():
    options = {"material": "neon", "color": "lime", "background": "#101010", "zoom": 0.4}
    gain = drawn("O", floor="wall", **options) - drawn("O", floor="none", **options)
    distance = ndimage.distance_transform_edt(~ink_of("O", zoom=0.4))
    near, far = (gain[(low < distance) & (distance < low + 10)].mean(0) for low in (5, 60))
    assert near[1] > 30 and near[1] > 2 * far[1] > 0
    assert near[0] < 1 and near[2] < 1


def test_neon_lights_the_side_of_a_neighbour_that_faces_it():
    options = {"ambient": 0, "lights": (), "floor": "none", "background": "black", "yaw": -30}
    white, black = (
        drawn("II", letter_materials=["neon", gc.Material(color=color)], **options)[..., 0]
        for color in ("white", "black")
    )
    given_back = white - black  # The halo, which lies over both, is not in this.
    is_lit = given_back > 10
    assert given_back.max() > 60 and is_lit.sum() > 500
    columns = is_lit.nonzero()[1]
    is_nearer = columns < np.median(columns)
    assert given_back[is_lit][is_nearer].mean() > 1.2 * given_back[is_lit][~is_nearer].mean()


def test_a_mirror_shows_the_subject_upside_down_and_fades_and_blurs():
    options = {"yaw": 0, "pitch": 2, "camera": "orthographic", "zoom": 0.45, "bevel": 0}
    options |= {"color": "white", "depth": 0.02, "pixels": (480, 480)}
    mirrored = gc.render("F", floor="mirror", background="black", **LATO | options)
    alone = {"camera": mirrored.camera, "background": "none", "floor": "none", "bevel": 0}
    is_ink = drawn("F", depth=0.02, pixels=(480, 480), **alone)[..., 3] > 128
    floor_row = is_ink.nonzero()[0].max() + 1
    height = floor_row - is_ink.nonzero()[0].min()
    below = mirrored.pixels[floor_row : floor_row + height, :, 0].astype(float)
    flipped = is_ink[floor_row - height : floor_row][::-1][: len(below)]

    rows = slice(4, int(0.55 * height))
    is_bright = below[rows] > below[rows].max(1, keepdims=True) / 2
    assert (is_bright & flipped[rows]).sum() / (is_bright | flipped[rows]).sum() > 0.85
    near, far = below[5], below[int(0.68 * height)]
    assert near.max() > 60 and near.max() > 2 * far.max() > 0
    assert np.abs(np.diff(near)).max() / near.max() > 2 * np.abs(np.diff(far)).max() / far.max()


def test_glass_shows_the_background(tmp_path):
    halves = np.array([[(255, 0, 0)] * 8 + [(0, 0, 255)] * 8] * 10, np.uint8)
    Image.fromarray(halves).save(tmp_path / "halves.png")
    picture = drawn("HH", material="glass", color="white", background_image=tmp_path / "halves.png")
    is_inside = ndimage.binary_erosion(ink_of("HH"), iterations=5)
    left = picture[:, :120][is_inside[:, :120]].mean(0)
    right = picture[:, 200:][is_inside[:, 200:]].mean(0)
    assert left[0] > 2 * left[2] and right[2] > 2 * right[0]


def test_chrome_shows_the_floor():
    red, blue = (drawn("H", material="chrome", background=color) for color in ("red", "blue"))
    is_inside = ndimage.binary_erosion(ink_of("H"), iterations=4)
    assert np.quantile((red - blue)[is_inside, 0], 0.95) > 30


@pytest.mark.parametrize("floor", ["under", "wall", "mirror"])
@pytest.mark.parametrize("material", ["plastic", "neon"])
def test_a_floor_has_no_edge_and_leaves_the_background_as_it_is(floor, material):
    options = {"material": material, "zoom": 0.05, "pitch": 50, "pixels": (480, 480)}
    alpha = drawn("O", floor=floor, background="none", **options)[..., 3]
    is_far = ndimage.distance_transform_edt(alpha < 250) > 25
    assert ndimage.maximum_filter(alpha, 2)[is_far].max() < 128
    assert (alpha - ndimage.minimum_filter(alpha, 2))[is_far].max() <= 4
    assert (drawn("O", floor=floor, background="white", **options)[0] == 255).all()


@pytest.mark.parametrize("floor", ["wall", "mirror"])
def test_a_transparent_picture_holds_the_set_in_its_alpha(floor):
    clear = gc.render("Hi", floor=floor, background="none", zoom=0.6, **LATO).pixels
    laid = Image.alpha_composite(Image.new("RGBA", (320, 200), "#d0d0d0"), Image.fromarray(clear))
    assert np.abs(drawn("Hi", floor=floor, background="#d0d0d0", zoom=0.6) - laid).max() <= 2
    assert (clear[~ink_of("Hi", zoom=0.6), 3] > 20).sum() > 500


def test_a_shadow_deepens_the_hue_of_a_coloured_wall():
    wall = drawn("Hi", floor="wall", background="#ffd0d8", zoom=0.6)[~ink_of("Hi", zoom=0.6)]
    red, green = wall[wall[:, 1] < 170, :2].mean(0)
    assert red / green > 1.1 * 0xFF / 0xD0


def test_a_shadow_is_sharp_at_the_foot_and_soft_at_the_head():
    options = {"camera": "orthographic", "yaw": 0, "pitch": 90, "zoom": 0.1, "ambient": 0}
    light = gc.Light(toward=(0, 1, 1), softness=12)
    alpha = drawn("I", background="none", lights=light, pixels=(400, 400), **options)[..., 3]
    rows = np.flatnonzero(alpha[:, 200] > 40)
    head, foot = (alpha[int(np.quantile(rows, share))] for share in (0.2, 0.74))
    assert np.diff(foot).max() / foot.max() > 1.5 * np.diff(head).max() / head.max()


def test_a_film_that_holds_still_gives_frames_of_their_own():
    film = gc.render("Hi", animate="fade", hold=1, background_gradient="red,blue", fps=4, **LATO)
    frames = []
    for frame in film.frames():
        frames.append(frame.copy())
        frame[:] = 0
    assert np.array_equal(frames[-1], frames[-2]) and not np.array_equal(frames[0], frames[-1])
    assert np.array_equal(frames[-1], film.frame(film.duration - 0.25))


def test_a_mirrored_placement_shows_its_front():
    def moved(scale):
        return gc.render("H", animate=lambda *_: np.diag([scale, 1, 1, 1]), yaw=0, **LATO).pixels

    assert np.abs(moved(1).astype(float) - moved(-1)).mean() < 1
