"""`back_face=False` leaves out what faces away, and nothing else."""

import numpy as np
import pytest
from judges import face_normals, shadow, triangles

import glyphcast as gc
from glyphcast.cli.main import main

BEAD = [(0, 0), (0, 0.4), (0.3, 1), (0.55, 0.5), (1, 1)]
LAYERS = [(0.04, "gold"), (0.04, "navy")]
FORMS = {
    "plain": {},
    "round": {"bevel": 0.02},
    "no wall": {"bevel": 0.02, "depth": 0.04},
    "chisel": {"bevel": 0.02, "bevel_profile": "chisel"},
    "step": {"bevel": 0.02, "bevel_profile": "step"},
    "bead": {"bevel": 0.02, "bevel_profile": BEAD},
    "balloon": {"inflate": 1},
    "tube": {"tube": 0.06},
    "layers": {"bevel": 0.02, "layers": LAYERS},
    "arc": {"bevel": 0.02, "arc": 3},
}


@pytest.mark.parametrize("form", FORMS)
def test_just_the_back_is_left_out(form):
    whole = gc.extrude("Bo", **FORMS[form])
    mesh = gc.extrude("Bo", back_face=False, **FORMS[form])
    assert mesh.is_open
    assert len(np.unique(mesh.faces)) == len(mesh.vertices)

    def area(of, sign):
        return np.maximum(sign * face_normals(of)[:, 2], 0).sum()

    assert area(mesh, -1) < 1e-4 * area(whole, -1)
    assert area(mesh, 1) == pytest.approx(area(whole, 1), rel=1e-4)
    assert shadow(mesh).area == pytest.approx(shadow(whole).area)
    walls, whole_walls = (triangles(it)[it.roles == gc.Role.WALL] for it in (mesh, whole))
    assert np.array_equal(walls, whole_walls)
    if form != "layers":
        assert triangles(mesh)[mesh.roles != gc.Role.WALL][..., 2].min() >= 0


@pytest.mark.parametrize(
    "form",
    [
        {"oblique": (0.3, -0.3)},
        {"cylinder": 0.6},
        {"sphere": 3},
        {"cylinder": 2, "manner": "rigid", "layers": LAYERS},
    ],
    ids=str,
)
def test_what_is_leaned_or_wrapped_keeps_its_fronts(form):
    whole = gc.extrude("Round", bevel=0.01, **form)
    mesh = gc.extrude("Round", bevel=0.01, back_face=False, **form)
    assert set(mesh.roles.tolist()) == {gc.Role.FRONT, gc.Role.BEVEL, gc.Role.WALL}

    def area(of, role):
        return np.linalg.norm(face_normals(of)[of.roles == role], axis=1).sum()

    assert area(mesh, gc.Role.FRONT) >= 0.999 * area(whole, gc.Role.FRONT)
    if "layers" not in form:
        assert area(mesh, gc.Role.WALL) == pytest.approx(area(whole, gc.Role.WALL), rel=0.01)
        assert area(mesh, gc.Role.BEVEL) == pytest.approx(area(whole, gc.Role.BEVEL) / 2, rel=0.25)


def test_letters_kits_and_spans_lose_their_backs_too():
    scene = gc.letters("Hello", bevel=0.02, layers=LAYERS, back_face=False)
    kit = gc.kit(chars="AB", back_face=False)
    spans = [gc.Span("A", color="red", depth=0.5), gc.Span("V", color="blue"), "A"]
    touching = gc.extrude(spans, letter_spacing=-0.2, back_face=False)
    meshes = [*scene.meshes, scene.to_mesh(), *kit.meshes.values()]
    for mesh in (*meshes, touching, touching.in_one_piece()):
        assert gc.Role.FRONT in mesh.roles
        assert gc.Role.BACK not in mesh.roles


def test_what_needs_a_solid_refuses_it(tmp_path):
    mesh, block = gc.extrude("A", back_face=False), gc.extrude("I")
    for work in (
        lambda: mesh + block,
        lambda: block - mesh,
        lambda: mesh.volume,
        mesh.parts,
        lambda: mesh.save(tmp_path / "a.3mf"),
        lambda: gc.Scene().add(mesh).add(block).to_mesh().volume,
        lambda: gc.colliders(gc.letters("A", back_face=False)),
    ):
        with pytest.raises(gc.MeshError, match="back face"):
            work()
    assert not list(tmp_path.iterdir())


def test_the_command_refuses_a_3mf_and_warns_of_an_stl(tmp_path, capsys):
    def run(name):
        return main(["mesh", "A", "--size", "20", "--no-back-face", "-o", str(tmp_path / name)])

    assert run("a.3mf") == 1
    assert "back face" in capsys.readouterr().err
    assert run("a.stl") == 0
    assert "cannot be printed" in capsys.readouterr().out
    assert run("a.svg") == 0


@pytest.mark.parametrize("make", [gc.sign, gc.topper, gc.lightbox, gc.outline, gc.colliders])
def test_what_cannot_be_open_does_not_offer_it(make):
    with pytest.raises(gc.OptionError, match="back_face"):
        make("A", back_face=False)
