"""Many coloured figures, scattered or in a heap. shapely paints them one by one, as the judge."""

import pickle

import numpy as np
import pytest
import shapely

import glyphcast as gc

COLORS = "#ff0000", "#00ff00", "#0000ff"


def squares(spread):
    generator = np.random.default_rng(spread)
    corners = generator.integers(0, spread, (70, 2)).tolist()
    sides = generator.integers(3, 12, 70).tolist()
    return [(x, y, side, COLORS[nth % 3]) for nth, ((x, y), side) in enumerate(zip(corners, sides))]


def painted_areas(figures):
    shown, above = dict.fromkeys(COLORS, 0.0), shapely.Polygon()
    for x, y, side, color in reversed(figures):
        square = shapely.box(x, y, x + side, y + side)
        shown[color] += square.difference(above).area
        above = above.union(square)
    return {color: area for color, area in shown.items() if area}, above


def areas_of(shape):
    return {each.colors[0].hex.lower(): each.area for each in shape.by_color()}


@pytest.mark.parametrize("spread", [5, 40, 300])
def test_later_shapes_cover_earlier_ones(spread):
    figures = squares(spread)
    shapes = [gc.Shape(shapely.box(x, y, x + s, y + s)).painted(c) for x, y, s, c in figures]
    assert areas_of(gc.Shape.union(shapes)) == pytest.approx(painted_areas(figures)[0])


@pytest.mark.parametrize("spread", [5, 40, 300])
def test_an_svg_of_many_figures_is_their_union(spread, tmp_path):
    figures = squares(spread)
    rect = '<rect x="{0}" y="{1}" width="{2}" height="{2}" fill="{3}"/>'
    body = "".join(rect.format(*figure) for figure in figures)
    (tmp_path / "a.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg">{body}</svg>')
    areas, whole = painted_areas(figures)
    left, bottom, right, top = whole.bounds
    shape = gc.Shape.load(tmp_path / "a.svg", right - left)
    for each in (shape, shape.mirrored(), pickle.loads(pickle.dumps(shape))):
        assert areas_of(each) == pytest.approx(areas)
        assert np.ptp(each.bounds, axis=0) == pytest.approx((right - left, top - bottom))
        assert shapely.geometry.shape(each).area == pytest.approx(whole.area)
        assert sum(piece.area for piece in each.split()) == pytest.approx(whole.area)
