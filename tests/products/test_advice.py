"""The printability report, and the plates that it measures."""

import pickle
from collections import Counter

import numpy as np
import pytest
import shapely
import solidcheck
import sweep_advice
from judges import HERE, box, font_of, shadow, solid

import glyphcast as gc
from glyphcast.cli.main import main

SHAPE = str(HERE / "jobs/fixtures/tag.svg")


def letters_of(sign):
    mesh = sign.mesh()
    return shadow(mesh, mesh.vertices[mesh.faces][..., 2].min(1) > 3.5)


def kinds(piece):
    return {finding.kind: finding for finding in piece.report()}


def test_every_fix_in_a_sample_works():
    results = [sweep_advice.faults(seed) for seed in range(40)]
    assert [fault for wrong, _ in results for fault in wrong] == []
    counts = sum((counts for _, counts in results), Counter())
    assert counts["fixed"] > 30 and counts["no fix"] < counts["fixed"] / 4


def test_advice_for_a_crowded_tag_does_not_erase_the_name():
    options = {"plate": "rounded", "plate_width": 70, "plate_height": 22, "rim": 1}
    options |= {"size": 11, "hole": 4}
    sign = gc.sign("Christopher Montgomery", **options)
    assert set(kinds(sign)) == {"strokes", "gaps"}
    for kind, finding in kinds(sign).items():
        mended = gc.sign("Christopher Montgomery", **options | finding.fix)
        assert kind not in kinds(mended)
        assert len(letters_of(mended).geoms) == len(letters_of(sign).geoms) == 23


def test_a_name_that_the_plate_shrank_is_given_a_wider_plate():
    fix = kinds(gc.sign("Maximilian-Alexander", plate_width=30))["strokes"].fix
    assert list(fix) == ["plate_width"]
    assert gc.sign("Maximilian-Alexander", **fix).report() == []


@pytest.mark.parametrize("offset", [0, 0.05, 0.1, 0.15])
def test_advice_for_a_script_is_what_a_person_would_follow(offset):
    for finding in gc.sign("Olivia", font="Dancing Script", outline_offset=offset).report():
        assert finding.width > 0.1
        assert (finding.fix or {}).get("size", 14) <= 42


# Each outline is in thousandths of an em, which is 10 mm.
NECK = [(0, 0), (200, 0), (200, 90), (400, 90), (400, 0), (600, 0)]
NECK += [(600, 200), (400, 200), (400, 120), (200, 120), (200, 200), (0, 200)]
SLOT = [(0, 0), (500, 0), (500, 500), (260, 500), (260, 100), (235, 100), (235, 500), (0, 500)]
WEDGE = [(0, 0), (900, 40), (0, 80)]
CROTCH = [(0, 0), (500, 0), (500, 900), (290, 900), (250, 200), (210, 900), (0, 900)]
EYE = [box(0, 0, 500, 500), box(200, 200, 232, 232)[::-1]]


@pytest.mark.parametrize(
    ("contours", "expected"),
    [
        ([NECK], {"strokes": 0.3}),
        ([SLOT], {"gaps": 0.25}),
        ([box(0, 0, 35, 35)], {"strokes": 0.35}),
        (EYE, {"gaps": 0.32}),
        ([WEDGE], {}),
        ([CROTCH], {}),
    ],
    ids=["neck", "slot", "dot", "eye", "wedge", "crotch"],
)
def test_widths_are_measured_and_points_are_passed_over(contours, expected):
    found = kinds(gc.sign("A", font=font_of({"A": contours}), size=10))
    assert {kind: f.width for kind, f in found.items()} == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ({"plate": "none", "bridge": 0.2}, "bridges"),
        ({"plate": "rounded", "style": "stencil", "bridge": 0.2}, "bridges"),
        ({"plate": "rounded", "style": "stencil", "margin": 0.2}, "walls"),
        ({"rim": 0.2}, "walls"),
        ({"hole": 4, "hole_wall": 0.5, "nozzle": 0.6}, "walls"),
        ({"style": "engraved", "thickness": 1, "height": 0.8}, "walls"),
    ],
)
def test_bridges_and_walls_are_checked(options, kind):
    (finding,) = gc.sign("BOB", size=20, **options).report()
    assert finding.kind == kind and kind in finding.message
    assert gc.sign("BOB", size=20, **options | finding.fix).report() == []


def test_a_bridge_that_is_not_used_is_no_finding():
    assert gc.sign("LL", plate="rounded", style="stencil", bridge=0.2).report() == []


def test_a_badge_has_the_same_report(tmp_path, capsys):
    options = {"top": "NORTH STAR CHESS CLUB", "bottom": "EST. 1921", "diameter": 25}
    found = kinds(gc.logo(**options))
    assert {"strokes", "walls"} <= set(found)
    for kind, finding in found.items():
        assert kind not in kinds(gc.logo(**options | finding.fix))
    assert gc.logo(top="NORTH STAR", bottom="EST. 1921", weight=700).report() == []
    assert main(["logo", "--top", "CLUB", "--diameter", "20", "-o", str(tmp_path / "a.stl")]) == 0
    assert "warning: some walls" in capsys.readouterr().out


@pytest.mark.parametrize("plate", ["rectangle", "rounded", "circle", SHAPE])
@pytest.mark.parametrize("side", ["left", "top"])
def test_a_plate_grows_for_a_hole_that_is_larger_than_its_letters(plate, side):
    sign = gc.sign("i", plate=plate, hole=5, hole_side=side, size=8, margin=2)
    outline = shadow(sign.mesh())
    (hole,) = map(shapely.Polygon, outline.interiors)
    assert min(hole.distance(outline.exterior), hole.distance(letters_of(sign))) > 1.95


@pytest.mark.parametrize("plate", ["contour", "rectangle", "rounded", "circle", SHAPE])
def test_the_margin_holds_all_round(plate):
    sign = gc.sign("HELM", plate=plate, margin=3)
    assert shadow(sign.mesh()).exterior.distance(letters_of(sign)) > 2.97


def test_an_inlay_as_stl_is_a_plate_with_pockets_and_their_filling(tmp_path):
    words = ["sign", "Anna", "--plate", "rounded", "--style", "inlay"]
    assert main([*words, "-o", str(tmp_path / "tag.stl")]) == 0
    plate, text = (
        solidcheck.inspect(solidcheck.load(str(tmp_path / name)))
        for name in ("tag.stl", "tag-text.stl")
    )
    whole = gc.sign("Anna", plate="rounded", style="inlay").mesh().volume
    assert plate.solid and text.solid and text.volume > 50
    assert plate.volume + text.volume == pytest.approx(whole, 1e-5)


def test_fewer_parts_leave_none_behind(tmp_path):
    gc.sign(["a", gc.Span("b", color="red")], parts=True).save(tmp_path / "a.stl")
    assert len(list(tmp_path.glob("*.stl"))) == 3
    gc.sign("ab", parts=True).save(tmp_path / "a.stl")
    assert sorted(path.name for path in tmp_path.glob("*.stl")) == ["a-plate.stl", "a-text.stl"]


def test_a_sign_pickles_after_it_is_meshed():
    sign = gc.sign("Al", hole=4)
    mesh = sign.mesh()
    sign.report()
    copy = pickle.loads(pickle.dumps(sign))
    assert np.array_equal(copy.mesh().vertices, mesh.vertices) and solid(copy.mesh()).bodies == 1


@pytest.mark.parametrize(
    ("command", "flag", "default"),
    [("sign", "--size", "14"), ("sign", "--align", "center"), ("logo", "--letter-spacing", "0.06")],
)
def test_help_shows_the_defaults_in_force(command, flag, default, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    entry = capsys.readouterr().out.split(f"\n  {flag} ")[1].split("\n  --")[0]
    assert f"Default: {default}." in " ".join(entry.split())
