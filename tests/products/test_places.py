"""Where findings lie on a piece, and moving the things on a sign."""

import numpy as np
import pytest
import shapely
import trimesh

import glyphcast as gc

WHITE = gc.Color(1, 1, 1)
DISC = gc.Shape.circle(10)
# Two discs on a neck 0.2 wide at (20, 0), a slot 0.2 wide at x = 0, and a speck at (40, 8).
DUMBBELL = DISC.moved(14) + DISC.moved(26) + gc.Shape.rectangle(6, 0.2).moved(20)
SLOTTED = gc.Shape.rectangle(10, 10) - gc.Shape.rectangle(0.2, 8).moved(0, 2)
FLAWED = DUMBBELL + SLOTTED + gc.Shape.circle(0.3).moved(40, 8)


def by_kind(piece):
    return {finding.kind: finding for finding in piece.report()}


def off_surface(piece, places):
    """Return how far each place is from the solid's surface, by another library's measure."""
    mesh = piece.mesh()
    return trimesh.proximity.closest_point_naive(
        trimesh.Trimesh(mesh.vertices, mesh.faces), places[:12]
    )[1]


def test_every_thin_place_is_found_and_no_other():
    piece = gc.Piece(gc.stack((gc.Shape.rectangle(100, 30), 2), (FLAWED, 1)), letters=FLAWED)
    strokes, gaps = (by_kind(piece)[kind].places for kind in ("strokes", "gaps"))
    on_neck = (np.abs(strokes[:, :2] - (20, 0)) < (1.3, 0.05)).all(1)
    on_speck = (np.abs(strokes[:, :2] - (40, 8)) < 0.05).all(1)
    assert on_neck.any() and on_speck.sum() == 1 and (on_neck | on_speck).all()
    assert len(gaps) and np.abs(gaps[:, 0]).max() < 0.05
    assert np.allclose([*strokes[:, 2], *gaps[:, 2]], 3)


def test_a_flat_piece_has_places_and_a_finding_of_the_whole_has_none():
    assert (by_kind(gc.Piece(letters=FLAWED))["strokes"].places[:, 2] == 0).all()
    assert by_kind(gc.nameplate("Ann", base_depth=1))["balance"].places.shape == (0, 3)


def test_a_mirror_mirrors_the_places():
    plain, mirrored = (by_kind(gc.sign(FLAWED, mirror=m))["strokes"].places for m in (False, True))
    assert np.allclose(plain * (-1, 1, 1), mirrored) and plain[:, 0].max() > 10


@pytest.mark.parametrize(
    "kind, make",
    [
        ("strokes", lambda: gc.sign("Hello", size=4, layers=[(1, "red")])),
        ("bridges", lambda: gc.sign("Bob", style="stencil", bridge=0.25)),
        ("back strokes", lambda: gc.sign("Alma", plate="rounded", back="a long way home")),
        ("strokes", lambda: gc.logo(top="A LONG MOTTO", diameter=20)),
        ("strokes", lambda: gc.topper("Hi", font="Dancing Script", size=8, outline_offset=0)),
    ],
)
def test_places_lie_on_the_solid(kind, make):
    piece = make()
    places = by_kind(piece)[kind].places
    assert len(places)
    assert off_surface(piece, places).max() < 0.21


def test_places_follow_text_round_a_model_and_move_with_it():
    can = trimesh.creation.cylinder(10, 30, sections=64)
    made = gc.emboss("Hello there, you", can, toward=(0, 1, 0), size=4, height=0.5)
    places = by_kind(made)["strokes"].places
    assert np.allclose(np.hypot(*places[:, :2].T), 10.5, atol=0.05)
    assert np.ptp(np.arctan2(places[:, 0], -places[:, 1])) > 2
    assert np.allclose(by_kind(made.moved(z=7))["strokes"].places, places + (0, 0, 7))


def holes_in(sign):
    """Return the centres of the holes in a cut through the plate, and the plate's bounds."""
    mesh = sign.mesh()
    cut = trimesh.Trimesh(mesh.vertices, mesh.faces).section((0, 0, 1), (0, 0, 1))
    plate, *holes = sorted((shapely.Polygon(ring[:, :2]) for ring in cut.discrete), key=_larger)
    return np.array([hole.centroid.coords[0] for hole in holes]), np.reshape(plate.bounds, (2, 2))


def _larger(polygon):
    return -polygon.area


def lettered(sign, color=WHITE):
    """Return the bounds of the part that has this colour."""
    parts = [part for part in sign.mesh().parts() if part.materials[0].color == color]
    return parts[0].bounds[:, :2]


PLATES = [
    {},
    {"layers": [(1.2, "gold")], "mirror": True},
    {"plate_width": 45},
    {"plate": "rounded"},
    {"plate": "rectangle", "plate_width": 45},
    {"plate": "rounded", "mirror": True},
]
RED_ICON = gc.Shape.circle(8).painted("red")


@pytest.mark.parametrize("plate", PLATES, ids=str)
def test_a_hole_goes_where_it_is_put_and_the_text_keeps_its_size(plate):
    sign = gc.sign("Olivia", hole=4, hole_side="left", **plate)
    assert np.allclose(sign.movables()["hole_at"].mean(0)[:2], holes_in(sign)[0][0], atol=0.02)
    text = lettered(sign)
    target = text.mean(0) + (6, 13)
    other = sign.recipe.made_with(sign.placing("hole_at", *target))
    assert np.allclose(np.ptp(lettered(other), axis=0), np.ptp(text, axis=0), atol=0.1)
    beside_text = holes_in(other)[0][0] - lettered(other).mean(0)
    assert np.allclose(beside_text, (6, 13), atol=3 if "plate" in plate and sign.shrunk_to else 0.6)


@pytest.mark.parametrize("plate", PLATES, ids=str)
def test_an_icon_that_is_nudged_moves_alone(plate):
    red = gc.Color(1, 0, 0)
    sign = gc.sign("Olivia", hole=4, icon=RED_ICON, icon_side="right", **plate)
    icon, text = lettered(sign, red), lettered(sign)
    other = sign.recipe.made_with(sign.placing("icon_at", *icon.mean(0) + (0, 3)))
    slip = 1.6 if "plate" in plate and sign.shrunk_to else 0.6
    assert np.allclose(lettered(other, red) - lettered(other), icon - text + (0, 3), atol=slip)
    widths = [np.ptp(holes_in(each)[1][:, 0]) for each in (sign, other)]
    assert abs(widths[0] - widths[1]) < 0.6


@pytest.mark.parametrize("plate", ["contour", "none", "rounded", "heart", "bone", "circle"])
def test_what_is_dropped_on_the_text_or_far_away_finds_a_place(plate):
    sign = gc.sign("Mia", hole=4, icon=RED_ICON, plate=plate)
    for name in sign.movables():
        for target in [(0, 0), (900, -700)]:
            other = sign.recipe.made_with(sign.placing(name, *target))
            assert other.mesh().bodies == 1 and other.layout.size > 0.98 * sign.layout.size


def test_text_slides_on_a_fixed_plate_and_stops_at_the_margin():
    sign = gc.sign("Al", plate="rectangle", plate_width=60, plate_height=30, margin=3)
    other = sign.recipe.made_with(sign.placing("text_at", 100, 2))
    assert lettered(other)[1, 0] == pytest.approx(27, abs=0.2)
    assert lettered(other)[:, 1].mean() == pytest.approx(2, abs=0.1)


def test_only_what_can_move_is_offered():
    assert gc.sign("Al").movables() == {}
    assert gc.sign("Al", plate="ring", hole=3).movables() == {}
    assert gc.sign("Al").placing("hole_at", 0, 0) is None
    assert gc.topper("Al").movables() == {}
