"""The world's writing, against Pango and hb-view."""

import os
import subprocess
import unicodedata
from pathlib import Path

import numpy as np
import pytest
import shapely
from judges import box, font_of, installed, same_arrays, shadow, solid
from PIL import Image

import glyphcast as gc

PIXELS = 200
SENTENCES = {
    "Arabic": ("Amiri", "مَرْحَبًا بالعالم، كيف حالك؟"),
    "Urdu": ("Noto Nastaliq Urdu", "میرا نام فاطمہ ہے"),
    "Hebrew": ("DejaVu Sans", "שָׁלוֹם (עולם) 123 [abc] סוף"),
    "Hindi": ("Noto Sans Devanagari", "हिन्दी में क्षत्रिय की कृपा"),
    "Bengali": ("Noto Serif Bengali", "আমার সোনার বাংলা কর্ম"),
    "Tamil": ("Noto Sans Tamil", "வணக்கம் உலகம் கொடு"),
    "Thai": ("Noto Sans Thai", "สวัสดีน้ำใจที่ญี่ปุ่น"),
    "Khmer": ("Noto Sans Khmer", "សួស្តីព្រះរាជាណាចក្រ"),
    "Korean": ("Noto Sans CJK KR", "안녕하세요 세계"),
    "Vietnamese": ("Noto Sans", "Tiếng Việt rất đẹp, Nguyễn"),
}


def overlap(mesh, picture):
    """Intersection over union with dark ink on white, once their boxes are laid together."""
    ink = np.asarray(Image.open(picture).convert("L")) < 128
    y, x = np.nonzero(ink)
    (left, bottom, _), (right, top, _) = mesh.bounds
    rows, columns = np.indices(ink.shape)
    across, up = (
        columns - (x.min() + x.max() - left - right) / 2,
        (y.min() + y.max() + bottom + top) / 2 - rows,
    )
    ours = shapely.contains_xy(shadow(mesh), across, up)
    return (ours & ink).sum() / (ours | ink).sum()


def pango(text, family, path, language="en"):
    """Pango sees only the file that we use."""
    folder, font = path.parent, Path(installed(family).path)
    (folder / font.name).symlink_to(font)
    (folder / "fonts.conf").write_text(
        f"<fontconfig><dir>{folder}</dir><cachedir>{folder}</cachedir></fontconfig>"
    )
    command = ["pango-view", "--no-display", "--hinting=none", "--hint-metrics=off"]
    command += ["--subpixel-positions", "--margin=150", "--pixels"]
    command += [f"--language={language}", f"--font={family} {PIXELS}", f"--text={text}", "-o", path]
    settings = {"LC_ALL": "C.UTF-8", "FONTCONFIG_FILE": str(folder / "fonts.conf")}
    subprocess.run(command, check=True, env=os.environ | settings)
    return path


@pytest.mark.parametrize("language", SENTENCES)
def test_sentences_match_pango_and_are_solid(language, tmp_path):
    family, text = SENTENCES[language]
    mesh = gc.extrude(text, font=installed(family), size=PIXELS, bevel=0.02 * PIXELS, fallback=())
    assert solid(mesh).bodies == mesh.bodies
    tag = "ko" if language == "Korean" else "en"  # which has a wider space
    score = overlap(mesh, pango(text, family, tmp_path / "pango.png", tag))
    print(f"{language}: {score:.3f}")
    assert score > 0.9


def test_the_comparison_sees_a_wrong_order(tmp_path):
    family, text = SENTENCES["Hebrew"]
    mesh = gc.extrude(text, font=family, size=PIXELS, direction="ltr")
    assert overlap(mesh, pango(text, family, tmp_path / "pango.png")) < 0.6


def test_vertical_japanese_matches_hb_view(tmp_path):
    font, text = installed("Noto Sans CJK JP"), "「東京タワー」は、高い。"
    (tmp_path / "text").write_text(text, "utf-8")
    flags = [
        "--direction=ttb",
        f"--font-size={PIXELS}",
        f"--face-index={font.index}",
        f"--text-file={tmp_path}/text",
    ]
    subprocess.run(["hb-view", *flags, "-o", tmp_path / "hb.png", font.path], check=True)
    mesh = gc.extrude(text, font=font, size=PIXELS, bevel=4, direction="ttb")
    assert solid(mesh).bodies == mesh.bodies
    score = overlap(mesh, tmp_path / "hb.png")
    print(f"Japanese: {score:.3f}")
    assert score > 0.9


@pytest.mark.parametrize("language", SENTENCES)
def test_with_no_option_set_one_fitting_font_stands_in(language):
    layout = gc.layout(SENTENCES[language][1])
    (other,) = {font.family for font in layout.fonts} - {"Open Sans"} or {"Open Sans"}
    expected = {"Urdu": "Arabic", "Hindi": "Devanagari", "Korean": "CJK KR"}.get(language, language)
    assert other == ("Open Sans" if language == "Vietnamese" else f"Noto Sans {expected}")
    assert layout.glyph_ids.all()


@pytest.mark.parametrize("font", ["Open Sans", "Noto Sans", "DejaVu Sans"])
@pytest.mark.parametrize("text", ["Åström Việt ñ", "한글", "क़िला ऩ কো", "ἄλφα й", "آب שׁ"])
def test_composed_and_decomposed_spellings_give_one_mesh(text, font):
    spellings = [text, *(unicodedata.normalize(form, text) for form in ("NFC", "NFD"))]
    typed, composed, decomposed = (
        gc.extrude(t, font=installed(font), bevel=0.01) for t in spellings
    )
    assert same_arrays(composed, decomposed) and same_arrays(typed, composed)


def test_clusters_index_the_text_as_typed():
    assert gc.layout("e\u0301e\u0301\nx").clusters.tolist() == [0, 2, 5]
    assert gc.layout("𝐀 ש").clusters.tolist() == [0, 1, 2]


def test_a_compatibility_ideograph_keeps_its_form():
    assert (
        gc.layout("\ufa10e\u0301", language="ja").glyph_ids[0]
        != gc.layout("\u585a", language="ja").glyph_ids[0]
    )


def test_right_to_left_is_in_visual_order_with_mirrored_brackets():
    layout = gc.layout("שלום abc 123")
    assert layout.clusters.tolist() == [5, 6, 7, 8, 9, 10, 11, 4, 3, 2, 1, 0]
    assert (np.diff(layout.positions[:, 0]) > 0).all()
    font = installed("DejaVu Sans")
    assert gc.layout("(א)", font=font).glyph_ids.tolist() == [font.glyph_id(c) for c in "(א)"]


def test_an_isolate_keeps_a_name_from_its_surroundings():
    assert gc.layout("a אב 1").clusters.tolist() == [0, 1, 5, 4, 3, 2]
    assert gc.layout("a \u2067אב\u2069 1", font="DejaVu Sans").clusters[-1] == 7


def test_start_follows_each_paragraphs_direction():
    boxes = gc.layout("abc\nאב\na long line").line_boxes
    assert boxes[0, 0, 0] == 0 and boxes[1, 1, 0] == pytest.approx(boxes[2, 1, 0])


@pytest.mark.parametrize("options", [{}, {"letter_spacing": 0.2}, {"direction": "ttb"}])
def test_arabic_letters_stay_joined(options):
    assert solid(gc.extrude("محمد", bevel=0.01, **options)).bodies == 1


def test_joining_carries_across_spans():
    parted = gc.layout(["مح", gc.Span("مد", color="red")])
    assert np.array_equal(parted.glyph_ids, gc.layout("محمد").glyph_ids)


def test_no_dotted_circle_is_inserted():
    assert len(gc.layout("\u093f", font="Noto Sans Devanagari").glyph_ids) == 1


def test_mixed_scripts_say_which_fonts_they_used():
    layout = gc.layout("Hello世界")
    assert [font.family for font in layout.fonts] == ["Open Sans", "Noto Sans CJK SC"]
    assert layout.font_ids.tolist() == [0] * 5 + [1] * 2


@pytest.mark.parametrize(
    ("text", "options", "name"),
    [
        ("直", {"language": "ja"}, "Noto Sans CJK JP Regular"),
        ("直", {"language": "zh-TW"}, "Noto Sans CJK TC Regular"),
        ("直", {"language": "zh-HK"}, "Noto Sans CJK HK Regular"),
        ("直す。", {}, "Noto Sans CJK JP Regular"),
        ("直", {"font": "Lato Black"}, "Noto Sans CJK SC Bold"),
        ("直", {"font": "EB Garamond"}, "Noto Serif CJK SC Regular"),
        ("ɓ", {"font": "Liberation Sans Bold Italic"}, "Noto Sans Bold Italic"),
        ("اردو", {"language": "ur"}, "Noto Nastaliq Urdu Regular"),
        ("直", {"fallback": ["Amiri", "IPAGothic"]}, "IPAGothic Regular"),
        ("直", {"fallback": "Amiri"}, "Noto Sans CJK SC Regular"),
        ("x\u0329", {}, "Noto Sans Regular"),
    ],
)
def test_fallback_goes_by_cluster_style_and_language(text, options, name):
    assert [font.name for font in gc.layout(text, **options).fonts] == [name]


def test_an_unknown_fallback_is_an_error_even_if_it_is_not_needed():
    with pytest.raises(gc.FontError, match="No Such Font"):
        gc.layout("a", fallback=["No Such Font"])


def test_an_emoji_and_its_selector_are_one_glyph():
    layout = gc.layout("🏠\ufe0f", fallback=["Noto Color Emoji"])
    assert len(layout.glyph_ids) == 1 and layout.glyph_ids.all()
    solid(gc.extrude(layout, bevel=0.01))


def test_the_error_says_when_only_a_bitmap_has_the_character(monkeypatch, tmp_path):
    # Colour bitmaps are traced, so its tables are renamed to those of bitmaps with no colour.
    data = gc.Font.find("Noto Color Emoji").data
    plain = tmp_path / "plain.ttf"
    plain.write_bytes(data.replace(b"CBDT", b"EBDT", 1).replace(b"CBLC", b"EBLC", 1))
    faces = [gc.fonts("Noto Color Emoji")[0]._replace(path=str(plain))]
    monkeypatch.setattr("glyphcast.font.fallback.installed_faces", lambda: faces)
    with pytest.raises(
        gc.TextError, match=r"no font has '🦊'.*Noto Color Emoji has it only as a bitmap"
    ):
        gc.layout("🦊", font=font_of({"a": [box(0, 0, 9, 9)]}))


def test_vertical_letters_are_centred_on_their_column():
    layout = gc.layout("SIGN", font="Liberation Mono", direction="ttb")
    assert layout.positions[:, 0] == pytest.approx(-layout.font.glyph("S").advance / 2, abs=1e-3)
    mesh = gc.extrude(layout)
    assert solid(mesh).bodies == 4 and (np.diff(layout.positions[:, 1]) < 0).all()
    assert (mesh.bounds[0, :2] > layout.bounds[0]).all() and (
        mesh.bounds[1, :2] < layout.bounds[1]
    ).all()


def test_columns_run_right_to_left_with_vertical_forms():
    layout = gc.layout("タワー。高い", direction="ttb", width=4)
    assert (
        layout.line_ranges.tolist() == [[0, 4], [4, 6]]
        and layout.baselines[1] < layout.baselines[0] == 0
    )
    assert (layout.glyph_ids == gc.layout("タワー。高い").glyph_ids)[2:5].tolist() == [0, 0, 1]


def test_dashes_in_a_column_take_the_upright_forms_of_the_fallback():
    assert [font.family for font in gc.layout("あ…—あ", direction="ttb").fonts] == [
        "Noto Sans CJK JP"
    ]


def test_spacing_leaves_a_headline_whole():
    assert gc.extrude("कमल", letter_spacing=0.05).bodies == 1


@pytest.mark.parametrize("char", "\u0378\ue000")
def test_no_installed_font_draws_its_placeholder_for_a_character_with_no_meaning(char):
    with pytest.raises(gc.TextError, match=f"U\\+{ord(char):04X}"):
        gc.layout(char)


@pytest.mark.parametrize(
    ("text", "options", "step"),
    [
        ("ᠮᠣᠩᠭᠣᠯ\nᠪᠢᠴᠢᠭ", {}, 1),
        ("《ᠮᠣᠩᠭᠣᠯ》 ᠪᠢᠴᠢᠭ", {"width": 5}, 1),
        ("ꡏꡡꡃ\nꡣꡡꡙ", {}, 1),
        ("蒙古文字的名称是\nᠮᠣᠩᠭᠣᠯ", {}, -1),
    ],
)
def test_columns_of_mongolian_run_left_to_right(text, options, step):
    layout = gc.layout(text, direction="ttb", anchor="top-left", **options)
    first, second = layout.baselines
    assert (second - first) * step > 1
    assert layout.hit(second, -0.01) == layout.line_ranges[1, 0]
    ink = gc.extrude(layout).bounds
    assert 0 <= ink[0, 0] < ink[1, 0] <= layout.width
