import re

import numpy as np
import pytest
import solidcheck
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st
from judges import box, face_normals, font_of, installed, shadow, slicer_info, solid

import glyphcast as gc
from glyphcast.cli.main import main

FLAG = font_of({"F": [box(100, 0, 200, 700), box(100, 600, 900, 700)]})
BLOCK = trimesh.creation.box((60, 40, 10))
BALL = trimesh.creation.icosphere(4, 30)
MUG = trimesh.creation.annulus(27, 30, 60, sections=96)
SIDES = pytest.mark.parametrize("engrave", [False, True])


def letters(mesh):
    return mesh.vertices[np.unique(mesh.faces[mesh.clusters >= 0])]


@SIDES
def test_on_a_flat_face_the_volume_changes_by_the_letters(engrave):
    mesh = gc.emboss("Hello", BLOCK, size=12, height=1.5, engrave=engrave)
    change = 1.5 * shadow(gc.extrude("Hello", size=12)).area
    assert solid(mesh).bodies == mesh.bodies == 1
    assert solid(mesh).volume - BLOCK.volume == pytest.approx(-change if engrave else change, 1e-3)
    assert ((mesh.normals[mesh.faces[:, 0]] * face_normals(mesh)).sum(1) > 0).all()


@SIDES
@pytest.mark.parametrize(("model", "axes"), [(BALL, [0, 1, 2]), (MUG, [0, 1])], ids=["ball", "mug"])
def test_on_a_curved_face_the_height_is_even(model, axes, engrave):
    mesh = gc.emboss(
        "WILLIAMS", model, toward=(0, 1, 0), size=12, height=1, bevel=0.2, engrave=engrave
    )
    assert solid(mesh).bodies == 1
    top = mesh.faces[np.isin(mesh.roles, (gc.Role.FRONT, gc.Role.BACK)) & (mesh.clusters >= 0)]
    assert np.linalg.norm(mesh.vertices[top][..., axes], axis=2) == pytest.approx(
        29 if engrave else 31, abs=0.08
    )


def test_length_is_kept_round_a_mug():
    x, y, _ = letters(gc.emboss("WILLIAMS", MUG, toward=(0, 1, 0), size=14)).T
    assert 30 * np.ptp(np.arctan2(x, -y)) == pytest.approx(
        np.ptp(gc.extrude("WILLIAMS", size=14).bounds[:, 0]), 0.01
    )


@pytest.mark.parametrize(
    ("options", "right", "up"),
    [
        ({}, (1, 0, 0), (0, 1, 0)),
        ({"toward": (0, 0, 1)}, (-1, 0, 0), (0, 1, 0)),
        ({"toward": (-1, 0, 0)}, (0, 1, 0), (0, 0, 1)),
        ({"up": (1, 0, 0), "at": (10, 5, 5)}, (0, -1, 0), (1, 0, 0)),
    ],
)
def test_the_text_reads_from_where_it_was_pressed(options, right, up):
    points = letters(gc.emboss("F", BLOCK, font=FLAG, size=10, **options)) - options.get("at", 0)
    x, y = points @ right, points @ up
    assert (x.min(), x.max(), y.min(), y.max()) == pytest.approx((-4, 4, -3.5, 3.5), abs=0.01)
    assert x[y < 0].max() < -2


def test_at_picks_an_inner_surface():
    mesh = gc.emboss("in", MUG, at=(0, 26, 0), toward=(0, 1, 0), size=10, height=2)
    assert solid(mesh).bodies == 1
    reach = np.hypot(*letters(mesh)[:, :2].T)
    assert (reach.min(), reach.max()) == pytest.approx((25, 27), abs=0.05)


@pytest.mark.parametrize("suffix", ["stl", "obj", "3mf", "glb", "ply"])
def test_models_from_files_by_the_command(suffix, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    MUG.export(f"mug.{suffix}")
    assert (
        main(
            [
                "emboss",
                "Anna",
                "--onto",
                f"mug.{suffix}",
                "--toward",
                "-1,0,0",
                "--size",
                "15",
                "-o",
                "a.stl",
            ]
        )
        == 0
    )
    report = solidcheck.inspect(solidcheck.load("a.stl"))
    assert report.solid and report.volume == pytest.approx(
        solid(gc.emboss("Anna", MUG, toward=(-1, 0, 0), size=15)).volume, 1e-5
    )
    assert slicer_info("a.stl")["manifold"] == "yes"


def test_text_too_large_is_refused_with_a_size_that_works():
    with pytest.raises(gc.CurveError, match="runs off the model") as refusal:
        gc.emboss("Featherstonehaugh", BLOCK, size=20)
    solid(
        gc.emboss(
            "Featherstonehaugh",
            BLOCK,
            size=float(re.search(r"at most ([\d.]*\d)", str(refusal.value))[1]),
        )
    )


def test_a_miss_is_refused_with_a_point_that_works():
    with pytest.raises(
        gc.CurveError, match=r"misses the model, which lies from -30,-20,-5"
    ) as refusal:
        gc.emboss("a", BLOCK, at=(99, 0, 0))
    point = re.search(r"at=(.*)\.", str(refusal.value))[1]
    assert solid(gc.emboss("a", BLOCK, at=list(map(float, point.split(","))))).volume > BLOCK.volume


@pytest.mark.parametrize(
    ("model", "error", "message"),
    [
        (trimesh.Trimesh(BLOCK.vertices, BLOCK.faces[:1]), gc.MeshError, "no thickness"),
        (trimesh.Trimesh(), gc.MeshError, "has no faces"),
        ("gone.stl", gc.MeshError, "No such file"),
        (__file__, gc.MeshError, "Give one of .stl"),
        (None, gc.OptionError, "Give a model's file, a Mesh"),
        (3, gc.OptionError, "must be a model's file, a Mesh"),
    ],
)
def test_bad_models(model, error, message):
    with pytest.raises(error, match=message) as refusal:
        gc.emboss("a long word", model, size=5)
    assert refusal.value.option == "onto"


@pytest.mark.parametrize(
    ("model", "options", "option", "message"),
    [
        (BALL, {"engrave": True, "height": 40}, "height", "too high or deep.*a height of 0.5,"),
        (BLOCK, {"engrave": True, "height": 11}, "height", "through the wall, which is 10 thick"),
        (BLOCK, {"toward": (0, 0, 0)}, "toward", "toward must not"),
        (BLOCK, {"up": (0, 0, 2)}, "up", "up must not"),
        (BLOCK, {"at": (99, 0, 0)}, "at", "misses the model"),
        (BLOCK, {"at": (25, 0, 0)}, "size", "runs off the model"),
    ],
)
def test_a_refusal_names_the_option_at_fault(model, options, option, message):
    with pytest.raises(gc.GlyphcastError, match=message) as refusal:
        gc.emboss("a long word", model, size=5, **options)
    assert refusal.value.option == option


@pytest.mark.parametrize("suffix", ["stl", "obj", "3mf", "glb"])
def test_a_damaged_file(suffix, tmp_path):
    (tmp_path / f"a.{suffix}").write_bytes(b"not a model")
    with pytest.raises(gc.MeshError, match="damaged"):
        gc.emboss("a", tmp_path / f"a.{suffix}")


MODELS = [
    BALL,
    MUG,
    trimesh.creation.icosphere(1, 30),
    trimesh.creation.torus(25, 12),
    trimesh.creation.cone(30, 50),
    BLOCK,
]


@settings(max_examples=60)
@given(
    st.integers(0, len(MODELS) - 1),
    st.sampled_from(["Open Sans", "Dancing Script", "EB Garamond"]),
    st.text("Wag8\n", min_size=1, max_size=5).filter(str.strip),
    st.tuples(*[st.integers(-3, 3)] * 3).filter(any),
    st.floats(2, 14),
    st.sampled_from([0, 0.02, 0.1]),
    st.booleans(),
)
def test_any_text_on_any_model_is_one_solid_or_refused(
    model, font, text, toward, size, bevel, engrave
):
    try:
        mesh = gc.emboss(
            text,
            MODELS[model],
            font=installed(font),
            toward=toward,
            size=size,
            bevel=bevel * size,
            engrave=engrave,
        )
    except gc.CurveError as refusal:
        assert "Give a" in str(refusal)
    else:
        assert solid(mesh, 2000).bodies == 1


def test_a_model_of_shells_that_overlap_is_united():
    post = trimesh.creation.box((10, 10, 30)).apply_translation((20, 0, 0))
    assert solid(gc.emboss("Anna", trimesh.util.concatenate([BLOCK, post]), size=6)).bodies == 1
