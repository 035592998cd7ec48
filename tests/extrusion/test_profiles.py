"""The bevel's mouldings: cove, ogee, step, and the user's own points."""

import numpy as np
import pytest
import solidcheck

import glyphcast as gc
from glyphcast.cli.main import main

GROOVE = [(0, 0), (0, 0.3), (0.1, 0.9), (0.3, 1), (0.5, 0), (0.8, 0), (1, 1)]
TURNS = np.linspace(0, np.pi / 2, 9)
ARC = np.column_stack((1 - np.cos(TURNS), np.sin(TURNS))).round(6)


def block(profile, **options):
    """A block whose bevel, on its left side, runs from x = 0 and z = 1 to x = 1 and z = 2."""
    square = gc.Shape.rectangle(8, 8).moved(4, 0)
    return gc.extrude(square, depth=4, bevel=gc.Bevel(1, profile=profile, **options))


def left_bevel(mesh):
    """The faces of that bevel, in the front half."""
    corners = mesh.vertices[mesh.faces]
    is_left = (corners[..., 0].max(1) < 1.01) & (np.ptp(corners[..., 1], axis=1) > 5)
    return mesh.faces[is_left & (mesh.roles == gc.Role.BEVEL) & (corners[..., 2].min(1) > 0)]


def height_at(mesh, x):
    points = np.unique(mesh.vertices[left_bevel(mesh)].reshape(-1, 3)[:, ::2], axis=0)
    return np.interp(x, points[:, 0], points[:, 1] - 1)


def creases(mesh):
    """How many places across the bevel have two different normals."""
    vertices = np.unique(left_bevel(mesh))
    places = mesh.vertices[vertices, 0].round(5)
    both = np.column_stack((places, mesh.normals[vertices].round(3) + 0))
    return len(np.unique(both, axis=0)) - len(np.unique(places))


@pytest.mark.parametrize("profile", ["cove", "ogee", "step", GROOVE], ids=str)
@pytest.mark.parametrize("font", ["Playfair Display", "Dancing Script", "Lato Black"])
@pytest.mark.parametrize("bevel", [0.01, 1.0])
def test_a_moulded_text_is_a_solid(profile, font, bevel):
    mesh = gc.extrude("R&g", font=font, size=20, bevel=bevel, bevel_profile=profile)
    report = solidcheck.inspect(mesh.vertices[mesh.faces], 2000)
    assert report.solid, report


@pytest.mark.parametrize(
    ("profile", "heights"),
    [
        ("cove", {0.3: 1 - 0.91**0.5, 0.6: 0.2, 0.8: 0.4}),
        ("ogee", {0.3: 0.1, 0.4: 0.2, 0.6: 0.8, 0.7: 0.9}),
        (GROOVE, {0.05: 0.6, 0.3: 1, 0.4: 0.5, 0.65: 0, 0.9: 0.5}),
    ],
    ids=str,
)
def test_the_section_is_the_profile(profile, heights):
    found = height_at(block(profile, segments=16), list(heights))
    assert found == pytest.approx(list(heights.values()), abs=0.015)


def test_segments_count_the_steps():
    found = height_at(block("step", segments=4), [0.05, 0.2, 0.3, 0.45, 0.55, 0.8, 0.95])
    assert found == pytest.approx([0, 0, 0.25, 0.25, 0.5, 0.75, 0.75], abs=1e-4)


@pytest.mark.parametrize(
    ("profile", "count"),
    [("cove", 0), ("ogee", 0), (ARC, 0), ("step", 5), ([(0, 0), (0.5, 0.7), (1, 1)], 1)],
    ids=["cove", "ogee", "arc", "step", "kink"],
)
def test_only_corners_are_creased(profile, count):
    assert creases(block(profile)) == count


def test_each_tread_and_riser_is_shaded_flat():
    mesh = block("step")
    normals = mesh.normals[left_bevel(mesh)]
    assert np.ptp(normals, axis=1).max() < 1e-6
    assert np.unique(normals.reshape(-1, 3).round(4) + 0, axis=0).tolist() == [
        [-1, 0, 0],
        [0, 0, 1],
    ]


def test_points_are_the_same_by_keyword_flag_and_design(tmp_path):
    points = [(0, 0), (0.25, 0.9), (1, 1)]
    gc.extrude("A", size=20, bevel=1, bevel_profile=points).save(tmp_path / "keyword.stl")
    flags = ["--size", "20", "--bevel", "1", "--bevel-profile", "0,0 0.25,0.9 1,1"]
    assert main(["mesh", "A", *flags, "-o", str(tmp_path / "flag.stl")]) == 0
    design = tmp_path / "a.toml"
    design.write_text(
        'version = 1\nmake = "mesh"\ntext = "A"\nsize = 20\nbevel = 1\n'
        "bevel_profile = [[0, 0], [0.25, 0.9], [1, 1]]\n"
    )
    gc.Design.load(design).save(tmp_path / "again.toml")
    assert main(["build", str(tmp_path / "again.toml"), "-o", str(tmp_path / "design.stl")]) == 0
    assert len({path.read_bytes() for path in tmp_path.glob("*.stl")}) == 1


def test_a_stack_and_a_sign_take_a_moulding():
    name = gc.outline("Ada", size=14, anchor="center")
    layer = gc.Layer(name, 1, "gold", bevel=gc.Bevel(0.4, profile=GROOVE))
    stacked = gc.stack((gc.Shape.rectangle(40, 20), 2, "navy"), layer)
    for mesh in (stacked, gc.sign("Ada", bevel=0.4, bevel_profile="step").mesh()):
        assert solidcheck.inspect(mesh.vertices[mesh.faces], 2000).solid


@pytest.mark.parametrize(
    ("points", "words"),
    [
        ([], "starts with 0,0"),
        ([(0, 0), (0.5, 0.5)], "ends with 1,1"),
        ([(0, 0), (0.5, 1.2), (1, 1)], "0.5,1.2 lies outside"),
        ([(0, 0), (0.6, 0.5), (0.4, 0.8), (1, 1)], "turns back at 0.4,0.8"),
        ([(0, 0), (0.5, 0.1), (0.5, 0.9), (0.5, 0.2), (1, 1)], "spike"),
        ([(0, 0), (float("nan"), 0.5), (1, 1)], "or points from 0,0"),
        ("0,0 0.5 1,1", "or points from 0,0"),
        (np.linspace((0, 0), (1, 1), 201), "at most 200"),
    ],
    ids=range(8),
)
def test_bad_points_are_refused(points, words):
    with pytest.raises(gc.OptionError, match=words) as refusal:
        gc.extrude("A", bevel=0.02, bevel_profile=points)
    assert refusal.value.option == "bevel_profile"
