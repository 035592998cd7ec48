"""Centre lines, judged against the ink that they came from."""

import numpy as np
import pytest
import shapely

import glyphcast as gc


def ink_of(shape):
    return shapely.build_area(shapely.MultiLineString([[*p, p[0]] for p in shape.polygons]))


def drawn(strokes):
    return [shapely.LineString(s) if len(s) > 1 else shapely.Point(s[0]) for s in strokes]


def strokes_of(text, font="Open Sans"):
    return gc.outline(text, font=font, size=100).centerlines()


@pytest.mark.parametrize(
    ("font", "text"),
    [
        ("Open Sans", "Quick jig, 48?"),
        ("Lato Black", "Many Kiwis"),
        ("Liberation Serif", "Brandy left"),
        ("Dancing Script", "Happy Birthday"),
        ("Amiri", "السلام عليكم"),
        ("IPAGothic", "永東京あ"),
    ],
)
def test_lines_stay_in_the_ink_and_reach_all_of_it(font, text):
    shape = gc.outline(text, font=font, size=100)
    ink, lines = ink_of(shape), shapely.GeometryCollection(drawn(shape.centerlines()))
    assert ink.buffer(0.2).covers(lines)
    width = 2 * ink.area / ink.length
    assert ink.difference(lines.buffer(1.2 * width)).area < 0.03 * ink.area
    assert all(piece.intersects(lines) for piece in shapely.get_parts(ink))


@pytest.mark.parametrize(
    ("letter", "count"), list(zip("LOVWZSe8TXHEt", [1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 2, 2]))
)
def test_a_letter_takes_few_strokes(letter, count):
    assert len(strokes_of(letter)) == count


def test_a_dot_is_one_point_and_a_loop_is_closed():
    assert sorted(map(len, strokes_of("i"))) == [1, 2]
    [loop] = strokes_of("O")
    assert (loop[0] == loop[-1]).all()


def test_a_t_is_two_straight_lines_that_meet_and_reach_the_ends():
    shape = gc.outline("T", size=100)
    stem, bar = sorted(shape.centerlines(), key=lambda stroke: np.ptp(stroke[:, 0]))
    assert np.ptp(bar[:, 1]) < 0.1 and np.ptp(stem[:, 0]) < 0.1
    assert shapely.distance(*drawn([stem, bar])) < 0.05
    left, bottom, right, _ = ink_of(shape).bounds
    assert np.ptp(bar[:, 0]) > right - left - 4 and stem[:, 1].min() < bottom + 2


@pytest.mark.parametrize("font", ["Liberation Serif", "EB Garamond"])
def test_serifs_give_no_whiskers(font):
    assert [len(strokes_of(letter, font)) for letter in "IlH"] == [1, 1, 3]


def test_the_pen_travels_less_than_it_draws():
    strokes = strokes_of("The quick brown fox\njumps over the lazy dog\nand runs far away")
    travel = sum(np.linalg.norm(b[0] - a[-1]) for a, b in zip(strokes, strokes[1:]))
    assert travel < 0.5 * sum(line.length for line in drawn(strokes))


def test_shapes_that_are_not_letters():
    assert [len(stroke) for stroke in gc.Shape.circle(5).centerlines()] == [1]
    [line] = gc.Shape.rectangle(1000, 1).centerlines()
    assert np.ptp(line[:, 0]) > 990
    assert (gc.Shape.circle(1) - gc.Shape.circle(2)).centerlines() == []
