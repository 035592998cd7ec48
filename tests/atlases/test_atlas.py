"""Atlases and kits, read back as an engine would, from their files alone."""

import json
import shlex
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
import trimesh
from judges import PLAYFAIR, by_freetype, gltf_complaints, installed, overlap, shadow, solid
from PIL import Image
from scipy.ndimage import map_coordinates, minimum_filter

import glyphcast as gc
from glyphcast.cli.main import main

TEXT = "AVATAR, To Ye &8g"


def pens(data, text):
    glyphs = {chr(glyph["unicode"]): glyph for glyph in data["glyphs"]}
    kerning = {(k["unicode1"], k["unicode2"]): k["advance"] for k in data["kerning"]}
    x = 0
    for char, after in zip(text, text[1:] + "\0"):
        yield glyphs[char], x
        x += glyphs[char]["advance"] + kerning.get((ord(char), ord(after)), 0)


def drawn_from(path, text, em, size, origin):
    data, page = json.loads(path.with_suffix(".json").read_text()), np.atleast_3d(Image.open(path))
    kind, ink = data["atlas"]["type"], np.zeros(size[::-1])
    y, x = (np.mgrid[: size[1], : size[0]] + 0.5 - np.array(origin[::-1])[:, None, None]) / em
    for glyph, pen in pens(data, text):
        if plane := glyph.get("planeBounds"):
            u = (x - pen - plane["left"]) / (plane["right"] - plane["left"])
            v = (y - plane["bottom"]) / (plane["top"] - plane["bottom"])
            inside, cell = (abs(u - 0.5) < 0.5) & (abs(v - 0.5) < 0.5), glyph["atlasBounds"]
            column = cell["left"] + u[inside] * (cell["right"] - cell["left"]) - 0.5
            row = len(page) - cell["bottom"] - v[inside] * (cell["top"] - cell["bottom"]) - 0.5
            values = [
                map_coordinates(c / 255, [row, column], order=1) for c in page.T.swapaxes(1, 2)
            ]
            if kind == "softmask":
                cover = values[3]
            else:
                steep = data["atlas"]["distanceRange"] * em / data["atlas"]["size"]
                cover = ((np.median(values[:3], 0) - 0.5) * steep + 0.5).clip(0, 1)
            ink[inside] = np.maximum(ink[inside], cover)
    return ink[::-1]


@pytest.mark.parametrize(
    ("kind", "em", "least"),
    [("msdf", 200, 0.975), ("mtsdf", 200, 0.975), ("sdf", 200, 0.95), ("bitmap", 48, 0.85)],
)
def test_a_string_from_the_atlas_alone(tmp_path, kind, em, least):
    assert main(["atlas", "--font", "Lato", "--type", kind, "-o", str(tmp_path / "a.png")]) == 0
    layout = gc.layout(TEXT, font="Lato", size=em)
    data = json.loads((tmp_path / "a.json").read_text())
    assert np.allclose([x * em for _, x in pens(data, TEXT)], layout.positions[:, 0])
    assert len(data["glyphs"]) == 95 and len(data["kerning"]) > 300
    size, origin = (10 * em, 2 * em), (9, em // 2)
    ink = drawn_from(tmp_path / "a.png", TEXT, em, size, origin)
    assert overlap(ink, by_freetype(layout, size, origin)) > least


@pytest.mark.parametrize("font", ["Inter Black", "Inter", PLAYFAIR, "Noto Sans CJK SC"], ids=str)
def test_overlaps_leave_no_artefact(tmp_path, font):
    text = "螺龍永" if "CJK" in str(font) else "e&#4AHxBRKk$"
    gc.atlas(font=font, chars=text).save(tmp_path / "a.png")
    size, origin = (2400, 350), (9, 80)
    expected = by_freetype(gc.layout(text, font=font, size=256), size, origin)
    ink = drawn_from(tmp_path / "a.png", text, 256, size, origin)
    assert ink[minimum_filter(expected, 5) == 1].min() > 0.9
    assert ink[minimum_filter(1 - expected, 7) == 1].max() < 0.1


def test_kerning_that_is_only_in_gpos():
    font = installed("Inter")
    assert "kern" not in font.shaper.face.table_tags
    pairs = {
        (k["unicode1"], k["unicode2"]): k["advance"] for k in gc.atlas(font=font).data()["kerning"]
    }
    width = gc.layout("AV", font=font).width - gc.layout("AV", font=font, kerning=False).width
    assert pairs[65, 86] == pytest.approx(width) and width < -0.02


def bmfont(path):
    lines = [shlex.split(line) for line in path.read_text().splitlines()]
    return [(tag, dict(word.split("=") for word in words)) for tag, *words in lines]


def test_bmfont_on_several_pages_equals_freetype(tmp_path):
    made = gc.atlas(font="Lato", type="bitmap", em_pixels=30, page_pixels=96)
    made.save(tmp_path / "my font.png")
    rows = bmfont(tmp_path / "my font.fnt")
    pages = [np.asarray(Image.open(tmp_path / row["file"])) for tag, row in rows if tag == "page"]
    base, chars = int(rows[1][1]["base"]), [row for tag, row in rows if tag == "char"]
    assert len(pages) == int(rows[1][1]["pages"]) > 2 and len(chars) == 95
    beside_pages = [page.with_suffix(".json") for page in tmp_path.glob("*.png")]
    assert sum(len(json.loads(path.read_text())["glyphs"]) for path in beside_pages) == 95
    for row in chars:
        code, x, y, width, height, left, down, _, page, _ = map(int, row.values())
        ink = np.zeros((60, 60))
        top = 40 - base + down
        cell = pages[page][y : y + height, x : x + width, 3]
        ink[top : top + height, 10 + left : 10 + left + width] = cell / 255
        layout = gc.layout(chr(code), font="Lato", size=30)
        assert np.allclose(ink, by_freetype(layout, (60, 60), (10, 20), hinted=True))


def test_packing_is_tight():
    data = gc.atlas().data()
    cells = [glyph["atlasBounds"] for glyph in data["glyphs"] if "atlasBounds" in glyph]
    boxes = [shapely.box(*cell.values()).buffer(0.5, join_style="mitre") for cell in cells]
    assert shapely.union_all(boxes).area == pytest.approx(sum(box.area for box in boxes))
    assert shapely.union_all(boxes).area > 0.8 * data["atlas"]["width"] * data["atlas"]["height"]


def test_character_sets(tmp_path):
    (tmp_path / "lines.txt").write_bytes("\ufeffba\r\n\r\nЯ\tb\n".encode())
    assert gc.atlas(text_file=tmp_path / "lines.txt").chars == " abЯ"
    assert gc.atlas(ranges="U+0410-0412, 65..66;0x20AC", chars="z").chars == " ABzАБВ€"
    for options, said in [
        ({"chars": ""}, "no characters"),
        ({"ranges": "9-x"}, "ranges must be"),
        ({"ranges": "U+4E00-4E10"}, "nothing in those ranges"),
        ({"em_pixels": 200, "page_pixels": 64}, "Raise page_pixels"),
        ({"chars": "龍", "fallback": ()}, "U.9F8D"),
    ]:
        with pytest.raises(gc.GlyphcastError, match=said):
            gc.atlas(**options)


@pytest.mark.parametrize(("suffix", "unit"), [(".glb", 0.001), (".obj", 1)])
def test_a_string_from_the_kit_alone(tmp_path, suffix, unit):
    path = tmp_path / f"kit{suffix}"
    flags = ["--font", "Lato", "--size", "20", "--bevel", "0.3", "--units", "mm"]
    assert main(["kit", *flags, "-o", str(path)]) == 0
    data = json.loads(path.with_suffix(".json").read_text())
    scene = trimesh.load(path, split_objects=True, group_material=False, force="scene")
    assert set(scene.geometry) == {f"c{code}" for code in range(33, 127)}
    placed = [
        scene.geometry[glyph["model"]].copy().apply_translation((x, 0, 0))
        for glyph, x in pens(data, TEXT)
        if "model" in glyph
    ]
    ours = shadow(gc.extrude(TEXT, font="Lato", size=20))
    theirs = shadow(trimesh.util.concatenate(placed).apply_scale(1 / unit))
    assert ours.symmetric_difference(theirs).area < 0.002 * ours.area
    two_lines = gc.layout(" \n", font="Lato", size=20 * unit)
    assert data["metrics"]["spaceWidth"] == pytest.approx(two_lines.width)
    assert data["metrics"]["lineHeight"] == pytest.approx(-two_lines.baselines[1])
    assert suffix != ".glb" or gltf_complaints(path) == []


def test_a_kits_models_are_solids():
    for mesh in gc.kit(chars="Å&e", font="Inter Black", bevel=0.03).meshes.values():
        solid(mesh, 2000)


def test_rasterize():
    raster = gc.rasterize("Rag 螺\nمرحبا", size=90, color="red", padding=3)
    (height, width, _), (x, y) = raster.pixels.shape, raster.origin
    expected = by_freetype(gc.layout("Rag 螺\nمرحبا", size=90), (width, height), (x, height - y))
    assert overlap(raster.pixels[..., 3] / 255, expected) > 0.98
    assert (raster.pixels[raster.pixels[..., 3] > 0, :3] == (255, 0, 0)).all()
    assert not gc.rasterize("").pixels.any()
    with pytest.raises(gc.LimitError, match="Give a size of at most"):
        gc.rasterize("wide", size=1e5)


def test_bmfont_xml_says_what_the_text_says(tmp_path):
    gc.atlas(chars="AV").save(tmp_path / "a.png")
    tree = ElementTree.parse(tmp_path / "a.xml").getroot()
    assert [(e.tag, e.attrib) for e in tree.iter() if e.attrib] == bmfont(tmp_path / "a.fnt")
    assert len(tree.find("chars")) == 3 and tree.find("distanceField").get("fieldType") == "msdf"


def test_bmfont_json_says_what_the_text_says(tmp_path):
    gc.atlas(chars='AV"', font="Lato").save(tmp_path / "a.png")
    font = json.loads((tmp_path / "a.bmfont.json").read_text())
    rows = [row for tag, row in bmfont(tmp_path / "a.fnt") if tag in ("char", "kerning")]
    assert "".join(char.pop("char") for char in font["chars"]) == ' "AV'
    assert font["chars"] + font["kernings"] == [{k: int(v) for k, v in r.items()} for r in rows]
    assert font["kernings"] and font["pages"] == ["a.png"]
    assert (font["common"]["scaleW"], font["common"]["scaleH"]) == Image.open(
        tmp_path / "a.png"
    ).size
    assert font["distanceField"] == {"fieldType": "msdf", "distanceRange": 4}


@pytest.mark.parametrize("font", [PLAYFAIR, "Great Vibes"], ids=str)
def test_hairlines_are_whole_by_default(tmp_path, font):
    text, size, origin = "AWaexz", (2400, 500), (60, 150)
    expected = by_freetype(gc.layout(text, font=font, size=300), size, origin)

    def wrong_pixels(**options):
        gc.atlas(font=font, chars=text, **options).save(tmp_path / "a.png")
        ink = drawn_from(tmp_path / "a.png", text, 300, size, origin)
        return (np.abs(ink - expected) > 0.5).sum()

    assert wrong_pixels() == 0
    assert wrong_pixels(em_pixels=48) > 200


def test_the_resolution_rises_only_where_it_is_needed_and_has_room():
    assert gc.atlas().em_pixels == 48
    assert gc.atlas(font=PLAYFAIR).data()["atlas"]["size"] == 128
    assert gc.atlas(font=PLAYFAIR, type="bitmap", chars="A").em_pixels == 48
    cramped = gc.atlas(font=PLAYFAIR, page_pixels=512)
    assert (cramped.em_pixels, len(cramped.pages)) == (64, 1)
    assert "--em-pixels 128" in cramped.notes()[0]


@pytest.mark.parametrize("width", [1, 2.5, 6])
def test_an_outline_is_as_wide_as_asked_all_round(width):
    options = {"chars": "O", "type": "bitmap", "em_pixels": 64}
    plain, outlined = gc.atlas(**options), gc.atlas(**options, outline=width, outline_color="red")
    before, after = (made.data()["glyphs"][1] for made in (plain, outlined))
    assert after["advance"] == before["advance"]
    growth = np.subtract(*([*glyph["planeBounds"].values()] for glyph in (after, before)))
    assert growth * 64 == pytest.approx(np.ceil(width) * np.array([-1, -1, 1, 1]))

    # A ring that grows outward and inward gains its perimeter times the width.
    alpha, green = outlined.pages[0][..., 3] / 255, outlined.pages[0][..., 1] / 255
    letter = (plain.pages[0][..., 3] / 255).sum()
    perimeter = shapely.geometry.shape(gc.outline("O", size=64)).length
    assert (alpha.sum() - letter) / perimeter == pytest.approx(width, abs=0.15)
    assert (alpha * green).sum() == pytest.approx(letter, rel=0.01)  # The letter is still white.
    assert (outlined.pages[0][(alpha > 0) & (alpha < 0.5), :3] == (255, 0, 0)).all()


def test_a_field_refuses_an_outline():
    with pytest.raises(gc.OptionError, match="outline goes with type bitmap"):
        gc.atlas(outline=2)


def test_a_kit_takes_materials(tmp_path):
    made = gc.kit(chars="AB", strings=["بب"], material="gold", wall_material="red", bevel=0.02)
    made.save(tmp_path / "a.glb")
    assert gltf_complaints(tmp_path / "a.glb") == []
    parts = trimesh.load(tmp_path / "a.glb").geometry.values()
    metals = [part.visual.material.metallicFactor for part in parts]
    assert metals.count(0) == len(made.meshes) == len(metals) / 2


def test_a_kits_gradient_runs_level_along_a_line():
    meshes = gc.kit(chars="Hxg", gradient="red,blue").meshes.values()
    heights = np.concatenate([mesh.vertices[:, 1] for mesh in meshes])
    shares = np.concatenate([mesh.uvs[:, 1] for mesh in meshes])
    assert shares == pytest.approx((heights.max() - heights) / np.ptp(heights), abs=1e-5)


def test_bmfont_xml_spells_a_character_that_pixi_would_cut_to_16_bits(tmp_path):
    gc.atlas(chars="A😀").save(tmp_path / "a.png")
    chars = ElementTree.parse(tmp_path / "a.xml").getroot().find("chars")
    assert [char.get("letter") for char in chars] == [None, None, "😀"]
