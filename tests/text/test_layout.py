import numpy as np
import pytest
import uharfbuzz as hb
from judges import ROBOTO, installed, same_arrays

import glyphcast as gc
from glyphcast.cli.main import main

METRICS = gc.Font.default().metrics


def names(layout):
    return [layout.fonts[f].glyph(int(g)).name for f, g in zip(layout.font_ids, layout.glyph_ids)]


@pytest.mark.parametrize("font", ["Open Sans", "EB Garamond", "Dancing Script"])
def test_positions_are_harfbuzzs(font):
    font, text = installed(font), "AVATAR office, To"
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    hb.shape(hb.Font(hb.Face(hb.Blob.from_file_path(font.path))), buffer)
    advances, x, y = np.array(
        [(p.x_advance, p.x_offset, p.y_offset) for p in buffer.glyph_positions]
    ).T
    layout = gc.layout(text, font=font, size=font.units_per_em)
    assert layout.glyph_ids.tolist() == [info.codepoint for info in buffer.glyph_infos]
    assert layout.clusters.tolist() == [info.cluster for info in buffer.glyph_infos]
    assert np.allclose(layout.positions.T, (advances.cumsum() - advances + x, y))
    assert layout.width == pytest.approx(advances.sum())


@pytest.mark.parametrize("font", ["Open Sans", ROBOTO], ids=["kern", "GPOS"])
def test_kerning_can_be_turned_off(font):
    on, off = (gc.layout("AV", font=font, kerning=kerning) for kerning in (True, False))
    assert on.width - off.width == pytest.approx(on.font.kerning("A", "V")) and on.width < off.width


def test_ligatures_are_off_when_letters_are_spaced_unless_asked_for():
    assert gc.layout("fi").clusters.tolist() == [0]
    assert gc.layout("fi", letter_spacing=0.1).clusters.tolist() == [0, 1]
    assert gc.layout("fi", letter_spacing=0.1, features={"liga": 1}).clusters.tolist() == [0]


def test_a_script_font_uses_its_contextual_forms():
    font, off = installed("Lobster Two"), {"liga": 0, "calt": 0, "clig": 0}
    assert names(gc.layout("offer box", font=font)) != names(
        gc.layout("offer box", font=font, features=off)
    )


def test_features():
    assert names(gc.layout("a", font="EB Garamond", features={"smcp": 1})) == ["a.sc"]
    assert names(gc.layout("a", features={"smcp": False, "kern": True, "palt": 1})) == ["a"]
    assert names(gc.layout("a", features={"smcp": True})) == ["a"]
    with pytest.raises(gc.OptionError, match=r"feature 'smpc'.*Did you mean 'smcp'"):
        gc.layout("a", font="EB Garamond", features={"smpc": 1})


def test_letter_spacing_is_between_clusters_and_leaves_marks_on_their_letters():
    text, font = "ẍ̣x̣x", installed("Noto Sans")
    tight, loose = (gc.layout(text, font=font, size=10, letter_spacing=s) for s in (0, 0.3))
    nth = np.unique(tight.clusters, return_inverse=True)[1]
    assert len(nth) > 3 and np.allclose(loose.positions - tight.positions, np.outer(nth, (3, 0)))
    assert loose.width == pytest.approx(tight.width + 6)


@pytest.mark.parametrize("newline", ["\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029"])
def test_line_breaks_of_any_spelling(newline):
    text = f"a{newline}{newline}b"
    assert same_arrays(gc.extrude(text), gc.extrude("a\n\nb"))
    assert gc.layout(text).clusters.tolist() == [0, len(text) - 1]


def test_the_block_runs_from_ascent_to_descent():
    layout = gc.layout("a\nb\n", size=10, line_spacing=1.5)
    pitch = 15 * METRICS.line_height
    assert layout.baselines == pytest.approx([0, -pitch, -2 * pitch])
    assert layout.bounds[:, 1] == pytest.approx(
        [10 * METRICS.descent - 2 * pitch, 10 * METRICS.ascent]
    )
    assert layout.line_ranges.tolist() == [[0, 1], [2, 3], [4, 4]]


def test_tabs_reach_the_next_stop():
    layout = gc.layout("i\ta\nii\ta\nWW\ta\t\ta")
    stop = 4 * layout.font.glyph(" ").advance
    found = layout.positions[layout.glyph_ids == layout.font.glyph_id("a"), 0]
    assert found / stop == pytest.approx([1, 1, 2, 4])


@pytest.mark.parametrize(
    ("align", "share"), [("start", 0), ("left", 0), ("center", 0.5), ("right", 1), ("end", 1)]
)
def test_alignment(align, share):
    layout = gc.layout("long line\nHH", align=align)
    assert layout.positions[-2, 0] == pytest.approx(share * (layout.width - gc.layout("HH").width))
    assert layout.positions[0, 0] == 0


@pytest.mark.parametrize(("row", "up"), [("top", 1), ("middle", 0.5), ("bottom", 0)])
@pytest.mark.parametrize(("column", "across"), [("left", 0), ("center", 0.5), ("right", 1)])
@pytest.mark.parametrize("direction", ["ltr", "ttb"])
def test_anchors(row, up, column, across, direction):
    free, held = (
        gc.layout("Two\nlines", direction=direction, anchor=a) for a in (None, f"{row}-{column}")
    )
    assert held.bounds[0] == pytest.approx([-across * free.width, -up * free.height])
    assert np.allclose(held.positions - held.bounds[0], free.positions - free.bounds[0])


def test_missing_characters():
    with pytest.raises(
        gc.TextError, match=r"Open Sans Regular has no '龍' \(U\+9F8D\), line 2, character 2"
    ):
        gc.layout("a\nb龍", fallback=())
    assert names(gc.layout("a龍b", fallback=(), missing="box")) == ["a", ".notdef", "b"]
    assert same_arrays(gc.extrude("a龍b", fallback=(), missing="skip"), gc.extrude("ab"))


@pytest.mark.parametrize(
    "unseen", "\0\a\x1b\x7f\x9f\xad\u200b\u200d\u2060\ufe0f\ufeff\u3164\U000e0041"
)
def test_controls_and_ignorable_characters_draw_nothing(unseen):
    assert same_arrays(gc.extrude(f"{unseen}H{unseen}o{unseen}"), gc.extrude("Ho"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ab\ncd\udc80", r"lone surrogate \(U\+DC80\) at line 2, character 3"),
        ("xa" + "\u0301\u0323" * 500, "line 1, character 2 has over 250 marks"),
        ("a" * 5_000_001, "over 5,000,000 characters"),
        (b"bytes", "not bytes"),
    ],
    ids=["surrogate", "marks", "length", "bytes"],
)
def test_bad_text_is_refused_with_its_place(text, message):
    with pytest.raises(gc.GlyphcastError, match=message):
        gc.layout(text)


def test_languages():
    serbian, russian = (gc.layout("б", font="Noto Serif", language=tag) for tag in ("sr", "ru_RU"))
    assert serbian.glyph_ids != russian.glyph_ids
    assert names(gc.layout("a", language="qqq", width=9)) == ["a"]
    with pytest.raises(gc.OptionError, match="BCP 47"):
        gc.layout("a", language="Japanese")


def test_one_long_paragraph_is_set_like_its_parts():
    part = "lorem ipsum dolor "
    layout, one = gc.layout(part * 5000), gc.layout(part)
    assert np.array_equal(layout.glyph_ids, np.tile(one.glyph_ids, 5000))
    assert layout.width == pytest.approx(5000 * one.width)
    assert len(gc.layout("x̣" * 25_000, font="Noto Sans").glyph_ids) == 50_000


def test_carets_divide_a_ligature_and_skip_marks():
    layout = gc.layout("fix\u0323\n\nb", size=10, font="Noto Sans")
    (x, y), fi = layout.carets.T, layout.advances[0]
    assert x == pytest.approx([0, fi / 2, fi, fi, layout.width, 0, 0, layout.advances[-1]])
    assert y.tolist() == layout.baselines[[0, 0, 0, 0, 0, 1, 2, 2]].tolist()


def test_carets_run_leftward_through_right_to_left_text():
    layout = gc.layout("שלום")
    assert (np.diff(layout.carets[:, 0]) < 0).all()
    assert layout.carets[[0, -1], 0] == pytest.approx([layout.width, 0])


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("The office is open\n\nall day", {"width": 5, "align": "center", "anchor": "center"}),
        ("ab שלום cd", {}),
        ("縦書き\nです", {"direction": "ttb", "size": 3}),
        ("", {}),
    ],
)
def test_a_point_at_a_caret_hits_it(text, options):
    layout = gc.layout(text, **options)
    hits = [layout.hit(*caret) for caret in layout.carets + 0.01]
    assert np.allclose(layout.carets[hits], layout.carets, atol=1e-9) or hits == list(
        range(len(text) + 1)
    )


def test_points_outside_the_block_hit_its_ends():
    layout = gc.layout("ab\ncd")
    assert [layout.hit(x, y) for y in (9, -9) for x in (-9, 9)] == [0, 2, 3, 5]


def test_line_boxes_hold_their_glyphs():
    layout = gc.layout(["one ", gc.Span("two", size=3), "\nthree"], align="right")
    boxes = layout.line_boxes[layout.glyph_lines]
    assert ((boxes[:, 0] <= layout.positions + 1e-9) & (layout.positions <= boxes[:, 1])).all()
    assert np.ptp(layout.line_boxes, axis=1)[:, 1] == pytest.approx(
        np.multiply([3, 1], METRICS.line_height)
    )
    assert layout.line_boxes[0, 0, 1] == pytest.approx(layout.line_boxes[1, 1, 1])


@pytest.mark.parametrize(
    ("text", "font", "offset"), [("Hill", "Open Sans", -1), ("Anna", "Dancing Script", -0.5)]
)
def test_thinning_that_would_erase_strokes_is_refused_with_an_offset_that_works(text, font, offset):
    with pytest.raises(gc.OptionError, match="would erase strokes") as refusal:
        gc.extrude(text, font=font, size=20, outline_offset=offset)
    advised = float(str(refusal.value).split("Give ")[1].split()[0])
    mesh = gc.extrude(text, font=font, size=20, outline_offset=advised)
    assert offset < advised < -0.05 and set(mesh.clusters.tolist()) == {0, 1, 2, 3}


def test_thinning_keeps_an_underline():
    assert gc.extrude("H", font="Lato Black", outline_offset=-0.05, underline=True).bodies == 2


def test_a_command_says_when_the_font_lacks_a_feature(tmp_path, capsys):
    assert main(["mesh", "a", "--feature", "smcp", "-o", str(tmp_path / "a.glb")]) == 0
    assert "without smcp, which the font lacks" in capsys.readouterr().out
