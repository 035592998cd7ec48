"""Models as CAD programs, scanners and slicers really save them."""

import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pytest
import solidcheck
import trimesh
from judges import box, font_of, slicer_info, solid

import glyphcast as gc
from glyphcast.cli.main import main

SQUARE = font_of({"a": [box(0, 0, 500, 500)]})
MARK = {"font": SQUARE, "size": 4, "height": 1}  # A raised square of 2 x 2 x 1.


def block(extents, middle=(0, 0, 0)):
    return np.array(trimesh.creation.box(extents).apply_translation(middle).triangles)


BOX = block((40, 30, 10), (20, 15, 5))
PEG = block((6, 6, 30), (30, 15, 5))
CAVITY = block((10, 10, 4), (20, 15, 5))[:, ::-1]


def together(*parts):
    return np.concatenate(parts)


def ascii_stl(triangles, name="box"):
    facets = (
        "facet normal 0 0 0\n outer loop\n"
        + "".join(f"  vertex {x:.17g} {y:.17g} {z:.17g}\n" for x, y, z in triangle)
        + " endloop\nendfacet\n"
        for triangle in triangles
    )
    return f"solid {name}\n{''.join(facets)}endsolid {name}\n"


def loose(triangles):
    corners = np.reshape(triangles, (-1, 3))
    return trimesh.Trimesh(corners, np.arange(len(corners)).reshape(-1, 3), process=False)


def volume_of(path, at=(10, 15, 10), **options):
    """Return the volume of the model that was read, by embossing a mark of known volume on it."""
    return solid(gc.emboss("a", path, at=at, **MARK, **options), 2000).volume - 4


def with_inexact_zeros():
    triangles = BOX.copy()
    triangles[::2][triangles[::2] == 0] = 1e-16
    return triangles


def with_a_t_junction(*more):
    a, b, c = BOX[0]
    middle = (a + b) / 2
    return together(BOX[1:], [(a, middle, c), (middle, b, c)], *more)


FLAWED = {
    "inexact zeros": (with_inexact_zeros(), 12_000),
    "every corner a little off": (
        BOX + np.random.default_rng(0).normal(0, 1e-4, BOX.shape),
        12_000,
    ),
    "a doubled facet": (together(BOX, BOX[:1]), 12_000),
    "a facet doubled backwards": (together(BOX, BOX[:1, ::-1]), 12_000),
    "every facet doubled": (together(BOX, BOX), 12_000),
    "two-sided": (together(BOX, BOX[:, ::-1]), 12_000),
    "a flipped facet": (together(BOX[:1, ::-1], BOX[1:]), 12_000),
    "inside out": (BOX[:, ::-1], 12_000),
    "a missing facet": (BOX[1:], 12_000),
    "a T-junction": (with_a_t_junction(), 12_000),
    "degenerate facets": (with_a_t_junction([BOX[0, [0, 0, 1]], BOX[1, [2, 2, 2]]]), 12_000),
    "a fin": (together(BOX, [(*BOX[0, :2], (-9, -9, -9))]), 12_000),
    "a shared face": (together(BOX, BOX + (40, 0, 0)), 24_000),
    "a shared face, mirrored": (together(BOX, BOX[:, ::-1] * (-1, 1, 1)), 24_000),
    "part of a face shared": (together(BOX, block((10, 10, 10), (45, 15, 5))), 13_000),
    "overlapping shells": (together(BOX, PEG), 12_720),
    "overlapping shells, one inside out": (together(BOX, PEG[:, ::-1]), 12_720),
    "a shell inside another": (together(BOX, CAVITY[:, ::-1]), 12_000),
}


@pytest.mark.parametrize("flaw", FLAWED)
def test_a_flawed_model_is_mended_into_one_body(flaw, tmp_path):
    triangles, volume = FLAWED[flaw]
    (tmp_path / "in.stl").write_text(ascii_stl(triangles))
    for model in (tmp_path / "in.stl", loose(triangles)):
        mesh = gc.emboss("a", model, at=(10, 15, 10), **MARK)
        report = solid(mesh, 2000)
        assert (report.bodies, mesh.bodies) == (1, 1)
        assert report.volume == pytest.approx(volume + 4, abs=0.5)


@pytest.mark.parametrize(
    ("triangles", "volume"),
    [
        (together(BOX, CAVITY), 11_600),
        (together(BOX, CAVITY)[:, ::-1], 11_600),
        (together(BOX, CAVITY, block((2, 2, 2), (20, 15, 5))), 11_608),
        (together(BOX, CAVITY, block((2, 2, 8), (20, 15, 5))), 11_616),
        (together(BOX, BOX + (40, 30, 0)), 24_000),
        (together(BOX, BOX[:, ::-1] + (50, 0, 0)), 24_000),
    ],
    ids=["cavity", "inside out", "a rattle", "a pillar", "a shared edge", "one inside out"],
)
def test_cavities_and_separate_shells(triangles, volume, tmp_path):
    gc.emboss("a", loose(triangles), at=(10, 15, 10), **MARK).save(tmp_path / "out.stl")
    assert solidcheck.inspect(solidcheck.load(tmp_path / "out.stl"), 2000).solid
    assert float(slicer_info(tmp_path / "out.stl")["volume"]) == pytest.approx(volume + 4, abs=0.5)


@pytest.mark.parametrize("seed", range(4))
def test_cubes_that_share_faces_edges_and_corners(seed):
    random = np.random.default_rng(seed)
    filled = random.random((4, 4, 4)) < 0.5
    filled[0, 0, 3] = True
    # Turning some cubes makes the diagonals of a shared face cross.
    turns = [(1, 1, 1), (-1, -1, 1), (1, -1, -1)]
    cubes = [block((5, 5, 5)) * random.choice(turns) + 5 * cell for cell in np.argwhere(filled)]
    assert volume_of(loose(together(*cubes)), at=(0, 0, 18)) == pytest.approx(
        125 * len(cubes), 1e-3
    )


def test_a_scan_with_small_holes_and_flipped_patches():
    ball, random = trimesh.creation.icosphere(3, 20), np.random.default_rng(1)
    triangles = np.array(ball.triangles)
    flipped = random.random(len(triangles)) < 0.3
    triangles[flipped] = triangles[flipped, ::-1]
    scan = loose(triangles[random.random(len(triangles)) > 0.05])
    assert volume_of(scan, at=(0, 0, 20)) == pytest.approx(ball.volume, 1e-3)


def test_the_slicers_own_bunny(tmp_path):
    bunny = "/usr/share/PrusaSlicer/shapes/bunny.stl"
    gc.emboss("a", bunny, toward=(0, 1, 0), **MARK).save(tmp_path / "out.stl")
    before, after = slicer_info(bunny), slicer_info(tmp_path / "out.stl")
    assert after["manifold"] == "yes"
    assert float(after["volume"]) - float(before["volume"]) == pytest.approx(4, abs=1.5)


BINARY = loose(BOX).export(file_type="stl")
OBJ = loose(BOX).export(file_type="obj")
PLY = loose(BOX).export(file_type="ply")
# An L-shaped slab, whose concave ends are single polygons that count back from the last vertex.
SLAB = "".join(
    f"v {x} {y} {z} 1 0 0\n"
    for z in (0, 10)
    for x, y in ((60, 15), (20, 15), (20, 30), (0, 30), (0, 0), (60, 0))
)
SLAB += "f -6 -5 -4 -3 -2 -1\nf 6//1 5//1 4//1 \\\n 3//1 2//1 1//1 # the bottom\n"
SLAB += "".join(f"f\t{a}/1 {a % 6 + 1}/1 {a % 6 + 7}/1 {a + 6}/1\n" for a in range(1, 7))
FILES = {
    "windows-1252.stl": ascii_stl(BOX, "Gehäuse").encode("cp1252"),
    "capitals.STL": ascii_stl(BOX).upper().replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16.stl": ascii_stl(BOX).encode("utf-16"),
    "utf-16.obj": OBJ.encode("utf-16"),
    "two solids.stl": (ascii_stl(BOX[:5], "vertex") + ascii_stl(BOX[5:], "")).encode(),
    "binary that says solid.stl": b"solid box".ljust(80) + BINARY[80:],
    "wrong count.stl": BINARY[:80] + bytes(4) + BINARY[84:],
    "padded.stl": BINARY + b"\r\n",
    "windows-1252.obj": f"# Größe\nmtllib fehlt.mtl\no Gehäuse\n{OBJ}".encode("cp1252"),
    "old mac.obj": OBJ.replace("\n", "\r").encode(),
    "polygons.obj": SLAB.encode(),
    "windows-1252.ply": PLY.replace(b"element", "comment Größe\nelement".encode("cp1252"), 1),
}


@pytest.mark.parametrize("name", FILES)
def test_files_as_programs_save_them(name, tmp_path):
    (tmp_path / name).write_bytes(FILES[name])
    assert volume_of(tmp_path / name) == pytest.approx(12_000, abs=0.1)


def xml_object(number, triangles):
    vertices = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in triangles.reshape(-1, 3))
    faces = "".join(
        f'<triangle v1="{n}" v2="{n + 1}" v3="{n + 2}"/>' for n in range(0, 3 * len(triangles), 3)
    )
    mesh = f"<mesh><vertices>{vertices}</vertices><triangles>{faces}</triangles></mesh>"
    return f'<object id="{number}" type="model">{mesh}</object>'


def xml_model(objects, items="", unit="millimeter"):
    return (
        f'<model unit="{unit}" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02" '
        'xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06">'
        f"<resources>{objects}</resources><build>{items}</build></model>"
    )


def package(folder, model, others=None):
    with zipfile.ZipFile(folder / "in.3mf", "w") as archive:
        for name, text in {"3D/3dmodel.model": model, **(others or {})}.items():
            archive.writestr(name, text)
    return folder / "in.3mf"


def prusa_project(folder, key, value):
    settings = (
        '<config><object id="1"><volume firstid="0" lastid="11"/><volume firstid="12" lastid="23">'
        f'<metadata type="volume" key="{key}" value="{value}"/></volume></object></config>'
    )
    model = xml_model(xml_object(1, together(BOX, PEG)), '<item objectid="1"/>')
    return package(folder, model, {"Metadata/Slic3r_PE_model.config": settings})


@pytest.mark.parametrize(
    ("key", "value", "volume"),
    [
        ("volume_type", "ModelPart", 12_720),
        ("volume_type", "NegativeVolume", 11_640),
        ("volume_type", "ParameterModifier", 12_000),
        ("volume_type", "SupportBlocker", 12_000),
        ("volume_type", "SupportEnforcer", 12_000),
        ("modifier", "1", 12_000),
    ],
)
def test_the_volumes_of_a_prusaslicer_project(key, value, volume, tmp_path):
    assert volume_of(prusa_project(tmp_path, key, value)) == pytest.approx(volume, abs=0.1)


def test_a_project_that_prusaslicer_itself_saved(tmp_path):
    project = prusa_project(tmp_path, "volume_type", "NegativeVolume")
    saved = tmp_path / "saved.3mf"
    command = ["prusa-slicer", "--export-3mf", "--scale", "2", "-o", saved, project]
    subprocess.run(command, capture_output=True, check=True)
    assert volume_of(saved, at=None) == pytest.approx(8 * 11_640, abs=0.5)


@pytest.mark.parametrize(
    ("subtype", "volume"),
    [
        ("normal_part", 12_720),
        ("negative_part", 11_640),
        ("modifier_part", 12_000),
        ("support_blocker", 12_000),
        ("support_enforcer", 12_000),
    ],
)
def test_the_parts_of_a_bambu_or_orca_project(subtype, volume, tmp_path):
    component = '<component p:path="/3D/Objects/object_1.model" objectid="{}" transform="{}"/>'
    parts = component.format(1, "1 0 0 0 1 0 0 0 1 0 0 0")
    parts += component.format(2, "6 0 0 0 6 0 0 0 30 30 15 5")
    root = xml_model(
        f'<object id="3" type="model"><components>{parts}</components></object>',
        '<item objectid="3" transform="1 0 0 0 1 0 0 0 1 100 100 0" printable="1"/>',
    )
    others = {
        "3D/Objects/object_1.model": xml_model(xml_object(1, BOX) + xml_object(2, block([1] * 3))),
        "Metadata/model_settings.config": '<config><object id="3">'
        f'<part id="1" subtype="normal_part"/><part id="2" subtype="{subtype}"/></object></config>',
    }
    path = package(tmp_path, root, others)
    assert volume_of(path, at=(110, 115, 10)) == pytest.approx(volume, abs=0.1)


def test_units_mirrored_copies_and_what_is_not_printed(tmp_path):
    items = '<item objectid="1"/><item objectid="1" transform="-1 0 0 0 1 0 0 0 1 -1 0 0"/>'
    items += '<item objectid="1" transform="1 0 0 0 1 0 0 0 1 0 9 0" printable="0"/>'
    path = package(tmp_path, xml_model(xml_object(1, BOX / 10), items, "centimeter"))
    assert volume_of(path) == pytest.approx(24_000, abs=0.1)


@pytest.mark.parametrize("slicer", ["prusa", "bambu"])
@pytest.mark.parametrize("style", ["raised", "inlay"])
def test_our_own_two_colour_3mf_is_one_piece_with_its_colours(style, slicer, tmp_path):
    colors = {"color": "#ff0000", "plate_color": "#0000ff"}
    sign = gc.sign("Bob", plate="rounded", size=20, style=style, slicer=slicer, **colors)
    sign.save(tmp_path / "sign.3mf")
    sign.save(tmp_path / "sign.stl")
    mesh = gc.emboss("a", tmp_path / "sign.3mf", toward=(0, 0, 1), **MARK)
    assert solid(mesh).bodies == mesh.bodies == 1
    assert {m.color.hex for m, _ in mesh.by_material() if m.color} == {"#FF0000", "#0000FF"}
    assert mesh.volume - 4 == pytest.approx(sign.mesh().volume, 1e-4)


@pytest.mark.parametrize(
    "options",
    [{"size": 4, "height": 1}, {"size": 0.004, "height": 0.001}, {"size": 0.4, "units": "cm"}],
    ids=["millimetres", "metres", "centimetres"],
)
def test_a_glb_in_metres_prints_at_its_true_size(options, tmp_path):
    loose(BOX / 1000).export(tmp_path / "in.glb")
    mesh = gc.emboss("a", tmp_path / "in.glb", font=SQUARE, **options)
    assert solid(mesh).volume == pytest.approx(12_004 if "height" in options else 12_001.6, abs=0.1)
    mesh.save(tmp_path / "out.glb")
    assert np.ptp(solidcheck.load(tmp_path / "out.glb")[..., 0]) == pytest.approx(0.04)


def test_units_do_not_resize_a_model_that_knows_its_own(tmp_path):
    path = package(tmp_path, xml_model(xml_object(1, BOX), '<item objectid="1"/>'))
    in_cm = gc.extrude("a", font=SQUARE, size=8, depth=0.75, units="cm")
    for model in (path, in_cm):
        mesh = gc.emboss("a", model, font=SQUARE, size=0.1, units="in")
        assert solid(mesh).volume == pytest.approx(12_000, abs=1)
    assert solid(gc.emboss("a", in_cm, font=SQUARE, size=0.1)).volume == pytest.approx(
        12_000, abs=1
    )


LOOP = '<object id="1"><components><component objectid="1"/></components></object>'


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("in.stl", ascii_stl(BOX[BOX[..., 2].min(1) < 10]), "has a hole 40 wide at 20,15,10"),
        ("in.stl", ascii_stl(BOX[BOX[..., 2].min(1) == 10]), "a surface with no thickness"),
        ("in.stl", ascii_stl(BOX * (1, 1, np.nan)), "not a finite number"),
        ("in.stl", BINARY[:-70], "ends after 10 of 12 facets"),
        ("in.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n", "holds no triangles"),
        ("in.obj", "v 0 0 0\nv 1 0 0\nf 1 2 3\n", "a vertex that it lacks"),
        ("in.3mf", xml_model(""), "has no part to print"),
        ("in.3mf", xml_model(LOOP, '<item objectid="1"/>'), "contains itself"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_model_that_cannot_be_mended_gets_its_true_cause(name, content, cause, tmp_path, capsys):
    path, output = tmp_path / name, tmp_path / "out.stl"
    if name.endswith(".3mf"):
        package(tmp_path, content)
    else:
        Path(path).write_bytes(content if isinstance(content, bytes) else content.encode())
    assert main(["emboss", "a", "--onto", str(path), "-o", str(output)]) != 0
    assert cause in capsys.readouterr().err
    assert not output.exists()
