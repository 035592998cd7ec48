"""The Béziers that a placed glyph keeps."""

import numpy as np
import pytest

import glyphcast as gc
from glyphcast.extrusion.place import place


def test_the_curves_enclose_what_the_polygons_do():
    for shape in place(gc.layout("gB8", slant=12), 256, None).shapes:
        t = np.linspace(0, 1, 200)[:, None]
        a, b, c, d = shape.curves.T
        points = (1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t**3 * d
        area = (points[:-1].conj() * points[1:]).imag.sum() / 2
        assert abs(area) == pytest.approx(shape.area().area(), rel=1e-3)
        assert points.real.max() == pytest.approx(shape.box[2], abs=2)


@pytest.mark.parametrize("options", [{"stroke": 0.02}, {"outline_offset": 0.01}])
def test_an_offset_glyph_has_no_curves(options):
    assert place(gc.layout("g", **options), 32, None).shapes[0].curves is None
