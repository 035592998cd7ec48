"""Flat labels in a scene. The judge is the same labels painted from far to near, with no depth."""

import itertools

import glhost
import moderngl
import numpy as np
import pytest
from glhost import GL

from glyphcast.gl import TextBatch
from glyphcast.gl.labels.modes import MODES

FLAT_MODES = [mode for mode in MODES if mode != "mesh"]
PERSPECTIVE = np.array([[1, 0, 0, 0], [0, 1.8, 0, 0], [0, 0, -1.002, -0.2], [0, 0, -1, 0]])
ORTHOGRAPHIC = np.diag([0.25, 0.45, -0.1, 1])
FAR_TO_NEAR = [
    {"text": "MWMW", "position": (0, 0, -6), "size": 2, "color": "blue"},
    {"text": "glass", "position": (0.3, 0.2, -5), "size": 1.5, "color": "#0f08"},
    {"text": "Near and thin", "position": (-0.2, 0, -4), "size": 0.2, "color": "red"},
]


def batch_of(mode, labels, **options):
    batch = TextBatch(mode=mode, anchor="center", **options)
    for label in labels:
        batch.add(**label)
    return batch


def turned(degrees):
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cosine, 0, sine, 0], [0, 1, 0, 0], [-sine, 0, cosine, 0], [0, 0, 0, 1]])


def wrong_pixels(picture, expected):
    return (np.abs(picture - expected).max(2) > 0.02).sum()


@pytest.mark.parametrize("mode", FLAT_MODES)
def test_the_near_label_is_on_top_in_any_order(canvas, mode):
    painted, tested = batch_of(mode, FAR_TO_NEAR), batch_of(mode, [], depth_test=True)
    for matrix in (PERSPECTIVE, ORTHOGRAPHIC):
        expected = canvas.shot(painted, matrix)
        for labels in itertools.permutations(FAR_TO_NEAR):
            tested.clear()
            for label in labels:
                tested.add(**label)
            assert wrong_pixels(canvas.shot(tested, matrix), expected) < 5


@pytest.mark.parametrize("billboard", [False, True, "one"])
def test_the_order_follows_the_camera(canvas, billboard):
    labels = [label | {"billboard": billboard is True} for label in FAR_TO_NEAR]
    labels[0]["billboard"] = bool(billboard)
    tested = batch_of("msdf", labels, depth_test=True)
    to_middle = np.eye(4)
    to_middle[2, 3] = 5
    for degrees, order in ((10, labels), (170, labels[::-1])):
        matrix = PERSPECTIVE @ np.linalg.inv(to_middle) @ turned(degrees) @ to_middle
        expected = canvas.shot(batch_of("msdf", order), matrix)
        assert wrong_pixels(canvas.shot(tested, matrix), expected) < 5


def test_ink_hides_what_is_drawn_later_and_a_quad_does_not(canvas):
    near = batch_of("vector", [FAR_TO_NEAR[0] | {"color": "red"}], depth_test=True)
    ink = canvas.ink(near, PERSPECTIVE)
    GL.glEnable(GL.GL_DEPTH_TEST)
    GL.glUseProgram(glhost.program("0, 1, 0, 1", z=0.999))
    GL.glBindVertexArray(GL.glGenVertexArrays(1))
    GL.glDrawArrays(GL.GL_TRIANGLES, 0, 3)
    wall = canvas.read()[..., 1] == 1
    assert wall[ink < 0.49].all() and not wall[ink > 0.51].any() and not wall.all()

    for z, shown in ((-7, False), (-5, True)):  # behind and in front of a wall at -6
        canvas.target.clear(depth=(1.002 * 6 - 0.2) / 6 / 2 + 0.5)
        batch_of("vector", [FAR_TO_NEAR[0] | {"position": (0, 0, z)}], depth_test=True).draw(
            PERSPECTIVE
        )
        assert canvas.read().any() == shown


def test_labels_in_one_tilted_plane_keep_their_order_and_effects(canvas):
    tilt = turned(55)
    labels = [
        {"text": "Wall", "color": color, "position": tilt[:3, 0] * along + (0, 0, -4)}
        for color, along in (("red", 0), ("lime", 0.15), ("blue", -0.1))
    ]
    look = {"size": 2, "transform": tilt, "outline": 0.05, "shadow": (0.1, -0.1)}
    expected = canvas.shot(batch_of("msdf", labels, **look), PERSPECTIVE)
    tested = batch_of("msdf", labels, depth_test=True, **look)
    assert wrong_pixels(canvas.shot(tested, PERSPECTIVE), expected) < 5


def test_labels_that_cross(canvas):
    labels = [
        {"text": "HHHHH", "color": color, "transform": turned(degrees)}
        for color, degrees in (("red", 30), ("blue", -30))
    ]
    place = {"size": 1.5, "position": (0, 0, -5)}
    red, blue = (canvas.ink(batch_of("vector", [one], **place), ORTHOGRAPHIC) for one in labels)
    picture = canvas.shot(batch_of("vector", labels, depth_test=True, **place), ORTHOGRAPHIC)
    rows, columns = np.nonzero((red == 1) & (blue == 1))
    aside = np.abs(columns - canvas.width / 2) > 5
    assert aside.sum() > 1000
    assert np.array_equal(picture[rows, columns, 0][aside] == 1, columns[aside] < canvas.width / 2)


@pytest.mark.parametrize("mode", ["msdf", "mesh"])
@pytest.mark.parametrize("in_pixels", [False, True])
def test_reversed_z_is_recognised(canvas, mode, in_pixels):
    labels, usual, reverse = FAR_TO_NEAR[::-1], PERSPECTIVE, PERSPECTIVE * [[1], [1], [-1], [1]]
    if in_pixels:
        labels = [
            one | {"position": (400, 200, -99 * n), "size": 99} for n, one in enumerate(labels)
        ]
        usual = reverse = None
    batch = batch_of(mode, labels, depth_test=True)
    expected = canvas.shot(batch, usual)
    canvas.ctx.enable(moderngl.DEPTH_TEST)
    canvas.ctx.depth_func = ">"
    canvas.target.clear(depth=0)
    batch.draw(reverse)
    assert expected.any() and wrong_pixels(canvas.read(), expected) < 5


def test_a_label_that_lies_on_a_wall_is_whole(canvas):
    on_wall = batch_of("vector", [{"text": "Wall", "size": 0.5}], depth_test=True)
    slanted = np.array([[1, 0, 0, 0], [0, 1, 0, 0], [0.37, 0, 1, 0.1], [0, 0, 0, 1]])
    ink = canvas.ink(on_wall, slanted)
    canvas.target.clear()
    GL.glEnable(GL.GL_DEPTH_TEST)
    GL.glUseProgram(glhost.program("0, 0, 0, 0", z="0.1 + 0.37 * (gl_VertexID == 1 ? 3 : -1)"))
    GL.glBindVertexArray(GL.glGenVertexArrays(1))
    GL.glDrawArrays(GL.GL_TRIANGLES, 0, 3)
    on_wall.draw(slanted)
    assert ink.any() and np.array_equal(canvas.read()[..., 3], ink)
