"""Where an anchor puts text on a path, and which curve options go together."""

import pytest

import glyphcast as gc

LINE = "M0,0 L100,0"


@pytest.mark.parametrize(
    ("anchor", "align", "x"),
    [("left", None, 0), ("center", None, 50), ("right", None, 100), ("left", "center", 50)],
)
def test_the_anchor_goes_to_its_place_on_the_path(anchor, align, x):
    straight = gc.extrude("Hi", size=10, anchor=anchor)
    along = gc.extrude("Hi", size=10, anchor=anchor, along=gc.Path(LINE, align=align))
    assert along.bounds - (x, 0, 0) == pytest.approx(straight.bounds, abs=0.01)


def test_an_anchor_that_hangs_the_text_off_the_path_is_named():
    with pytest.raises(gc.CurveError, match="anchor") as caught:
        gc.extrude("Hi", size=10, anchor="center", path=LINE, path_align="start")
    assert caught.value.option == "anchor"


@pytest.mark.parametrize(
    "options", [{"manner": "rigid"}, {"arc_span": 90}, {"arc": 9, "sphere": 9}]
)
def test_curve_options_that_would_do_nothing_are_refused(options):
    with pytest.raises(gc.OptionError) as caught:
        gc.extrude("Hi", **options)
    assert caught.value.option == list(options)[-1]
