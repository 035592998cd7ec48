"""Embossing all the way round mugs, cups and rings."""

import re
import zipfile

import numpy as np
import pytest
import solidcheck
import trimesh

import glyphcast as gc

FRONT = {"toward": (0, 1, 0)}
LONG = "Good morning, Alexandra"


def cup(bottom, top, wall=2.0, height=80):
    outline = [(0, 0), (bottom, 0), (top, height), (top - wall, height), (bottom - wall, 3), (0, 3)]
    return trimesh.creation.revolve(outline, sections=96)


def with_handle(body, z):
    """Return the body with an upright loop on +X, whose lower root is at this height."""
    loop = trimesh.creation.torus(16, 4)
    loop.apply_transform(trimesh.transformations.rotation_matrix(np.pi / 2, (1, 0, 0)))
    loop.apply_translation((32, 0, z + 16))
    loop = trimesh.boolean.difference([loop, trimesh.creation.cylinder(29, 400)])
    return trimesh.boolean.union([body, loop])


MUG, CUP = cup(30, 30), cup(24, 36)
RING = trimesh.creation.annulus(9, 10.6, 7, sections=96)
HANDLED = with_handle(MUG, 40)


def judged(mesh, path):
    """Return the saved solid as trimesh reads it, once solidcheck has passed it."""
    mesh.save(path)
    report = solidcheck.inspect(solidcheck.load(str(path)))
    assert report.solid and report.bodies == 1
    return trimesh.load(path)


def letter_points(mesh):
    return mesh.vertices[mesh.faces[mesh.clusters >= 0].ravel()].astype(float)


def radii(points):
    return np.hypot(points[:, 0], points[:, 1])


def angle_covered(points):
    """Return the angle from the text's start to its end. Its middle is on -Y or on +Y."""
    side = np.sign(points[np.abs(points[:, 0]) < 3, 1].mean())
    return np.ptp(np.arctan2(points[:, 0], side * points[:, 1]))


def advised(refusal, name="size"):
    return float(re.search(rf"a {name} of (?:at most )?([\d.]*\d)", str(refusal.value))[1])


@pytest.mark.parametrize("engrave", [False, True])
@pytest.mark.parametrize(
    ("model", "at", "radius", "size"),
    [
        (MUG, (0, -30, 40), 30, 12),
        (CUP, (0, -30, 40), 30, 12),
        (CUP, (0, 28, 40), 27.8, 12),
        (RING, (0, -10.6, 0), 10.6, 5.5),
        (RING, (0, 9, 0), 9, 3.6),
    ],
    ids=["mug", "cup", "inside a cup", "ring", "inside a ring"],
)
def test_text_goes_round_at_its_true_length(model, at, radius, size, engrave, tmp_path):
    words = "HELLO THERE WILLIAM"
    made = gc.emboss(words, model, at=at, size=size, height=0.4, engrave=engrave, **FRONT)
    result = judged(made, tmp_path / "a.stl")
    assert result.euler_number == model.euler_number
    flat = gc.outline(words, size=size)
    assert abs(result.volume - model.volume) == pytest.approx(0.4 * flat.area, rel=0.05)
    assert (result.volume < model.volume) == engrave
    angle = angle_covered(letter_points(made))
    assert angle > np.radians(240)
    assert angle * radius == pytest.approx(np.ptp(flat.bounds[:, 0]), rel=0.01)


@pytest.mark.parametrize("at", [(0, -10.6, 0), (0, 9, 0)])
def test_it_reads_from_left_to_right(at):
    made = gc.emboss("I" + " " * 40 + "W", RING, at=at, size=3, **FRONT)
    first = made.vertices[made.faces[made.clusters == 0].ravel()]
    assert (first[:, 0] < 0).all()


def test_the_wall_is_measured_all_the_way_round(tmp_path):
    # The bore is off centre, so the wall is 3.4 thick in front and 0.6 thick behind.
    bore = trimesh.creation.cylinder(28, 60, sections=96).apply_translation((0, 1.4, 0))
    tube = trimesh.boolean.difference([trimesh.creation.cylinder(30, 40, sections=96), bore])
    options = {"size": 13.5, "engrave": True, **FRONT}
    made = gc.emboss(LONG, tube, **options)
    assert judged(made, tmp_path / "a.stl").euler_number == 0
    assert 0.29 < made.engraved_depth < 0.4
    assert radii(letter_points(made) - (0, 1.4, 0)).min() > 28.25
    with pytest.raises(gc.CurveError, match="cut through the wall") as refusal:
        gc.emboss(LONG, tube, height=1, **options)
    assert advised(refusal, "height") < 0.6


def test_raised_letters_leave_the_inside_of_a_thin_cup_alone():
    made = gc.emboss(LONG, cup(30, 30, wall=0.4), size=12, **FRONT)
    assert radii(letter_points(made)).min() > 29.9


@pytest.mark.parametrize(
    ("model", "problem", "least"), [(MUG, "longer than the way round", 13), (HANDLED, "handle", 6)]
)
def test_text_that_cannot_go_round_gets_a_size_that_can(model, problem, least, tmp_path):
    with pytest.raises(gc.CurveError, match=problem) as refusal:
        gc.emboss(LONG, model, at=(0, -30, 40), size=18, **FRONT)
    assert advised(refusal) >= least
    made = gc.emboss(LONG, model, at=(0, -30, 40), size=advised(refusal), **FRONT)
    assert judged(made, tmp_path / "a.stl").euler_number == model.euler_number


def test_text_goes_from_one_side_of_a_handle_to_the_other(tmp_path):
    made = gc.emboss(LONG, HANDLED, toward=(1, 0, 0), size=13.2, engrave=True)
    assert judged(made, tmp_path / "a.stl").euler_number == HANDLED.euler_number
    assert letter_points(made)[:, 0].max() > 25


def test_text_does_not_go_round_the_corners_of_a_box():
    with pytest.raises(gc.CurveError, match="edge of the model"):
        gc.emboss(LONG, trimesh.creation.box((40, 40, 40)), size=8, **FRONT)


@pytest.mark.parametrize(("model", "words"), [(CUP, LONG), (MUG, "Tea")], ids=["round", "straight"])
def test_an_inlay_is_flush_and_has_its_own_filament(model, words, tmp_path):
    made = gc.emboss(words, model, size=12, height=0.8, inlay=True, color="red", **FRONT)
    body, letters = made.parts()
    assert letters.volume == pytest.approx(0.8 * gc.outline(words, size=12).area, rel=0.03)
    # Nothing stands out by as much as a hundredth of a millimetre.
    assert 0 <= body.volume + letters.volume - model.volume < 0.01 * letters.volume / 0.8
    for part in (body, letters):
        assert solidcheck.inspect(solidcheck.load(str(part.save(tmp_path / "a.stl")[0]))).solid
    made.save(tmp_path / "a.glb")
    whole = solidcheck.inspect(solidcheck.load(str(tmp_path / "a.glb")))
    assert whole.solid and whole.bodies == 1
    made.save(tmp_path / "a.3mf")
    with zipfile.ZipFile(tmp_path / "a.3mf") as project:
        settings = project.read("Metadata/Slic3r_PE_model.config").decode()
    assert set(re.findall(r'key="extruder" value="(\d)"', settings)) == {"1", "2"}
    # An STL has no colours, so it keeps the cut.
    assert judged(made, tmp_path / "a.stl").volume == pytest.approx(body.volume, abs=0.1)


def test_an_inlay_needs_a_colour():
    with pytest.raises(gc.OptionError, match="Give a color"):
        gc.emboss("Tea", MUG, size=12, inlay=True, **FRONT)


def domes(result, model):
    """Return what stands proud of the model, as a mesh for each dot."""
    proud = trimesh.boolean.difference([result, model]).split(only_watertight=False)
    return [piece for piece in proud if piece.area > 1 and piece.extents.max() < 2.5]


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("⠿⠿", {"size": 30}),
        ("⠿⠿", {"engrave": True}),
        ("II\n⠿⠿", {"size": 30, "color": "red"}),
        ("II\n⠿⠿", {"size": 8, "engrave": True}),
        ("II\n⠿⠿", {"size": 8, "inlay": True, "color": "red"}),
    ],
)
def test_braille_is_raised_at_the_standard_size(words, options, tmp_path):
    lid = trimesh.creation.box((60, 50, 0.3 if options.get("size") == 30 else 2))
    result = judged(gc.emboss(words, lid, **options), tmp_path / "a.stl")
    assert result.bounds[0, 2] == pytest.approx(lid.bounds[0, 2])
    dots = domes(result, lid)
    assert len(dots) == 12
    for dot in dots:
        assert 1.5 <= dot.extents[0] <= 1.6
        assert 0.6 <= dot.bounds[1, 2] - lid.bounds[1, 2] <= 0.9
    columns = np.unique([round(dot.bounds[:, 0].mean(), 2) for dot in dots])
    assert np.diff(columns) == pytest.approx([2.4, 3.8, 2.4], abs=0.02)


def test_braille_keeps_its_pitch_round_a_tapered_cup(tmp_path):
    made = gc.emboss("TEA\n" + "⠂" * 20, CUP, size=30, engrave=True, **FRONT)
    result = judged(made, tmp_path / "a.stl")
    assert result.euler_number == CUP.euler_number
    centers = np.array([dot.bounds.mean(0) for dot in domes(result, CUP)])
    assert len(centers) == 20
    centers = centers[np.argsort(np.arctan2(centers[:, 0], -centers[:, 1]))]
    assert np.linalg.norm(np.diff(centers, axis=0), axis=1) == pytest.approx(6.2, abs=0.15)


def test_braille_is_in_millimetres_on_a_model_in_metres():
    lid = trimesh.creation.box((0.06, 0.05, 0.002))
    for words in ("⠿", "I\n⠿"):
        made = gc.emboss(words, lid, size=0.01, units="m", engrave=True)
        assert 0.0006 <= made.bounds[1, 2] - 0.001 <= 0.0009


def test_braille_is_never_shrunk_to_fit():
    lid = trimesh.creation.box((60, 34, 2))
    with pytest.raises(gc.CurveError, match=r"Braille runs off.*fewer cells"):
        gc.emboss("Tea\n" + "⠿" * 12, lid, size=8)
    with pytest.raises(gc.CurveError, match="text runs off") as refusal:
        gc.emboss("II\n⠿", lid, size=36)
    assert gc.emboss("II\n⠿", lid, size=advised(refusal)).bodies == 1
