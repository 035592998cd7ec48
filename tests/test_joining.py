"""Joined lettering is one strong piece, and reads as it does in ink. Shapely is the judge."""

import numpy as np
import pytest
import shapely
import solidcheck

import glyphcast as gc

SCRIPT, SANS, SERIF = "Dancing Script Bold", "Montserrat Bold", "Playfair Display Bold"
BRIDGE = 1.2


def area_of(shape):
    return shapely.geometry.shape(shape).buffer(0)


def pieces(area):
    """Return the pieces from left to right, without the specks that erosion leaves in corners."""
    found = [piece for piece in shapely.get_parts(area) if piece.area > 0.03]
    return sorted(found, key=lambda piece: piece.bounds[0])


def strong_pieces(shape, bridge=BRIDGE):
    """Return how many pieces remain when all that is narrower than the bridge breaks."""
    return len(pieces(area_of(shape).buffer(-0.495 * bridge)))


def runs(shape, y):
    """Return the start and end of each stretch of ink at a height, from left to right."""
    row = area_of(shape) & shapely.LineString([(-1e4, y), (1e4, y)])
    return sorted(part.bounds[::2] for part in shapely.get_parts(row))


def dots_of(shape, widest_neck, size):
    """Return the small round heads that part from the letters when necks are worn through."""
    worn = pieces(area_of(shape).buffer(-widest_neck / 2))
    return [it for it in worn if np.ptp(it.bounds[1::2]) < 0.2 * size and it.bounds[1] > 0.3 * size]


def join(text, font, size=40, bridge=BRIDGE, **options):
    return gc.joined(gc.layout(text, font=font, size=size, **options), bridge)


@pytest.mark.parametrize("size", [20, 40])
def test_lily_keeps_its_dot(size):
    name = join("Lily", SCRIPT, size)
    assert name.shape.bodies == 1
    ink_dot = min(pieces(area_of(gc.outline("Lily", font=SCRIPT, size=size))), key=shapely.area)
    # Of what survives erosion just past the bridge's width, one round head is the lowered dot.
    near = [
        dot
        for dot in dots_of(name.shape, 1.25 * BRIDGE, size)
        if dot.centroid.distance(ink_dot.centroid) < 0.25 * size and dot.area > 0.3
    ]
    assert len(near) == 1
    assert near[0].centroid.y < ink_dot.centroid.y - 0.03 * size
    assert 0.9 < near[0].buffer(0.625 * BRIDGE).area / ink_dot.area < 2


def test_mia_and_tom_are_joined_low_and_keep_their_spaces():
    name = join("Mia & Tom", SCRIPT)
    assert name.shape.bodies == 1
    mia, ampersand, tom = pieces(area_of(name.shape) - long_ones(name).buffer(0.05))
    assert min(mia.distance(ampersand), ampersand.distance(tom)) > 0.12 * 40
    assert long_ones(name).bounds[3] < 0.25 * 40


def long_ones(name):
    """Return the bridges that span a word space."""
    bridges = pieces(area_of(name.bridges))
    return shapely.union_all([it for it in bridges if np.ptp(it.bounds[::2]) > 0.22 * 40])


def test_gaps_are_closed_before_anything_is_added():
    name, ink = join("Zoe", SANS), gc.outline("Zoe", font=SANS, size=40)
    assert (ink.bodies, name.letters.bodies) == (3, 1)
    assert name.letters.area == pytest.approx(ink.area, rel=0.02)
    assert name.bridges.area < 0.002 * ink.area


@pytest.mark.parametrize("font", [SANS, "Open Sans", "Fredoka"])
@pytest.mark.parametrize("text", ["ll", "Il", "rn", "cl", "ol", "lo", "LI", "vv"])
def test_a_pair_that_would_be_another_letter_stays_apart_on_an_underline(text, font):
    name = join(text, font)
    left, right = pieces(area_of(name.shape) & shapely.box(-99, 1, 99, 99))
    assert left.distance(right) > 0.04 * 40
    # A U has nothing below its stems, or beyond them.
    ((start, end),) = runs(name.shape, -0.3)
    assert start < left.bounds[0] - 1 and end > right.bounds[2] + 1


def test_a_square_dot_keeps_a_waist():
    name = join("i", "DejaVu Sans Bold")
    top = name.shape.bounds[1, 1]
    widths = [np.ptp(runs(name.shape, y)) for y in np.arange(1, top - 0.5, 0.1)]
    assert BRIDGE <= min(widths) < 0.3 * widths[0]
    assert widths[-1] == pytest.approx(widths[0], rel=0.05)


def test_a_small_dot_is_enlarged():
    dot = min(gc.outline("i", font="Great Vibes", size=15).split(), key=lambda it: it.area)
    assert np.ptp(dot.bounds[:, 0]) < 1.1 * BRIDGE
    name = join("i", "Great Vibes", 15)
    assert np.ptp(runs(name.shape, name.shape.bounds[1, 1] - 0.9 * BRIDGE)) > 1.6 * BRIDGE


@pytest.mark.parametrize("font", [SANS, SERIF, "Open Sans"])
def test_a_dot_goes_to_its_own_letter(font):
    name = join("lil", font)
    above_the_feet = pieces(area_of(name.shape) & shapely.box(-99, 8, 99, 99))
    assert len(above_the_feet) == 3
    x_height = gc.outline("ı", font=font, size=40).bounds[1, 1]
    assert above_the_feet[1].bounds[3] > x_height + 3


def test_a_mark_below_goes_up():
    name, ink = join("ạ", SANS), gc.outline("ạ", font=SANS, size=40)
    assert name.shape.bodies == 1
    assert name.shape.bounds[0, 1] > ink.bounds[0, 1] + 0.5
    assert name.shape.bounds[1, 1] == pytest.approx(ink.bounds[1, 1])


@pytest.mark.parametrize("bridge", [0.8, 2])
@pytest.mark.parametrize("font", [SANS, "Pacifico", SCRIPT])
@pytest.mark.parametrize(
    "text",
    [
        *("Lily", "Mia & Tom", "Zoë O'Neil-Ávila!", "Happy\nBirthday", "Дмитрий", "عبد الله"),
        *("شيرين", "राम सिंह", "小川", "이서연"),
    ],
)
def test_every_joint_is_as_wide_as_the_bridge(text, font, bridge):
    name = join(text, font, 120, bridge)  # so large that no stroke is itself thinner
    assert name.shape.bodies == 1
    assert strong_pieces(name.shape, bridge) == 1


def test_strokes_that_only_graze_are_welded():
    discs = gc.Shape.circle(10) + gc.Shape.circle(10).moved(10.3)
    assert strong_pieces(gc.joined(discs, 2).shape, 2) == 1
    gap = shapely.distance(*pieces(area_of(gc.outline("oo", font=SANS, size=40))))
    grazing = gc.layout("oo", font=SANS, size=40, letter_spacing=-(gap + 0.05) / 40)
    assert gc.outline(grazing).bodies == 1 and strong_pieces(gc.outline(grazing), 3) == 2
    assert strong_pieces(gc.joined(grazing, 3).shape, 3) == 1


def test_a_script_letter_that_grazes_itself_is_closed_firmly():
    (ink,) = pieces(area_of(gc.outline("a", font=SCRIPT, size=40)))
    neck = shapely.shortest_line(ink.exterior, ink.interiors[0])
    assert neck.length < 0.4
    assert area_of(join("a", SCRIPT).shape).covers(neck.centroid.buffer(0.495 * BRIDGE))


def test_hangul_gains_no_stroke_that_would_change_its_vowel():
    name = join("이", SANS)
    assert gc.outline("이", font=SANS).bodies == 2
    assert name.letters.bodies == 1 and name.bridges.area < 0.5


@pytest.mark.parametrize("text", ["さくら", "지민", "王芳"])
def test_square_characters_stay_apart_above_an_underline(text):
    name = join(text, SANS)
    assert name.shape.bodies == 1 and name.letters.bodies >= len(text)
    assert name.shape.bounds[0, 1] < name.letters.bounds[0, 1] - BRIDGE


def test_an_alef_is_not_joined_at_its_foot():
    text = gc.layout("ال", font="Noto Sans Arabic", size=40)
    name = gc.joined(text)
    assert name.shape.bodies == 1
    assert len(runs(name.shape, 1)) == len(runs(gc.outline(text), 1))


def test_lines_come_together_and_say_where_their_baselines_are():
    text = gc.layout("HAT\n\nHAT", font=SANS, size=40)
    name = gc.joined(text)
    first, _, last = name.baselines
    assert first == text.baselines[0]
    assert last == pytest.approx(name.letters.bounds[0, 1], abs=0.01)
    assert 0.65 * 40 < first - last < 0.85 * 40


def test_colours_stay_with_their_letters():
    spans = [gc.Span("Li", color="red"), " ", gc.Span("Jo", color="blue")]
    name = gc.joined(gc.layout(spans, font="Pacifico", size=40))
    red, blue = name.shape.by_color()
    assert [color.hex for color in name.shape.colors] == ["#FF0000", "#0000FF"]
    assert red.bounds[0, 0] < blue.bounds[0, 0]
    assert red.area + blue.area == pytest.approx(name.shape.area, rel=1e-3)
    assert (red.bodies, blue.bodies) == (1, 1)


def test_an_outline_of_text_is_joined_as_its_text_is():
    text = gc.layout("Lily", font=SANS, size=40)
    from_text, from_shape = gc.joined(text).shape, gc.joined(gc.outline(text)).shape
    assert (area_of(from_text) ^ area_of(from_shape)).area < 0.01 * from_text.area


def test_a_drawing_is_bridged_where_it_lies():
    drawing = gc.Shape.union([gc.Shape.circle(4).moved(7 * n, n * n) for n in range(4)])
    name = gc.joined(drawing)
    assert (area_of(name.letters) ^ area_of(drawing)).area < 1e-6
    assert (name.bridges.bodies, strong_pieces(name.shape)) == (3, 1)


@pytest.mark.parametrize(
    "options", [{"underline": True}, {"stroke": 0.8}, {"direction": "ttb"}, {"letter_spacing": -2}]
)
def test_any_setting_gives_one_true_solid(options):
    mesh = gc.extrude(join("Ava Riß", SANS, **options).shape, depth=3).for_file(".stl")
    report = solidcheck.inspect(mesh.vertices[mesh.faces], 300)
    assert report.solid and report.bodies == 1


def test_stroke_width_is_that_of_the_stems():
    ((start, end),) = runs(gc.outline("l", font="Open Sans", size=40), 10)
    measured = gc.stroke_width(gc.outline("Hannah", font="Open Sans", size=40))
    assert measured == pytest.approx(end - start, rel=0.15)
    assert join("Hannah", "Open Sans").stroke == pytest.approx(measured, rel=0.01)
    assert gc.stroke_width(gc.Shape()) == 0


def test_nothing_joins_to_nothing():
    assert not gc.joined(gc.layout(" ")).shape
    assert not gc.joined(gc.Shape()).shape


def test_bad_input_is_named():
    with pytest.raises(gc.ShapeError, match="layout"):
        gc.joined("Lily")
    with pytest.raises(gc.OptionError, match="bridge"):
        gc.joined(gc.layout("Lily"), 0)
    with pytest.raises(gc.OptionError, match="font"):
        gc.joined(gc.layout("Lily"), font="Pacifico")


def test_a_repeated_letter_keeps_its_place_and_its_own_colour():
    spans = [gc.Span("o", color="red"), gc.Span("o\no", color="blue"), gc.Span("o", color="red")]
    layout = gc.layout(spans, font=SANS, size=30)
    joined = gc.joined(layout, BRIDGE)
    assert joined.shape.bodies == 1
    red, blue = (area_of(part) for part in joined.letters.by_color())
    one = gc.outline("o", font=SANS, size=30).area
    assert (red.area, blue.area) == pytest.approx((2 * one, 2 * one), rel=0.05)
    upper, lower = pieces(red)
    assert upper.centroid.x < lower.centroid.x and upper.centroid.y > lower.centroid.y


def test_sturdy_letters_fit_their_room_and_blank_ones_are_refused():
    layout = gc.layout("Anna\nhanna", font=SANS)
    width, height = np.ptp(gc.outline(gc.sturdy(layout, 0.001, room=(2, 9))).bounds, axis=0)
    assert width == pytest.approx(2, abs=0.005) and height < 9
    with pytest.raises(gc.TextError, match="draws nothing"):
        gc.sturdy(gc.layout("  "), 1)
    assert not gc.joined(gc.layout("  ")).shape
