import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from judges import installed

import glyphcast as gc

PROSE = (
    "A sign writer learns to space the letters by eye, and to leave the official ruler in the box."
)


def lines(layout):
    return [layout.text[start:end].rstrip() for start, end in layout.line_ranges]


def widths(layout):
    return np.ptp(layout.line_boxes, axis=1)[:, 0]


@pytest.mark.parametrize("width", [4, 7.5, 20])
@pytest.mark.parametrize("spacing", [0, 0.1])
def test_each_line_takes_the_words_that_fit(width, spacing):
    expected = []
    for word in PROSE.split():
        if expected and gc.layout(f"{expected[-1]} {word}", letter_spacing=spacing).width <= width:
            expected[-1] += f" {word}"
        else:
            expected.append(word)
    wrapped = gc.layout(PROSE, width=width, letter_spacing=spacing)
    typed = gc.layout("\n".join(expected), letter_spacing=spacing)
    assert lines(wrapped) == expected
    assert np.allclose(wrapped.positions, typed.positions)


def test_text_wrapped_to_its_own_width_stays_on_one_line():
    assert len(gc.layout(PROSE, size=0.3, width=gc.layout(PROSE, size=0.3).width).baselines) == 1


def test_japanese_breaks_between_characters_but_not_before_a_full_stop():
    assert lines(gc.layout("今日は晴れ。明日は雨。", width=5.2)) == [
        "今日は晴",
        "れ。明日は",
        "雨。",
    ]


def test_thai_breaks_between_words():
    assert lines(gc.layout("สวัสดีขอบคุณมาก", width=3.7)) == ["สวัสดี", "ขอบคุณ", "มาก"]


def test_a_no_break_space_holds():
    assert lines(gc.layout("about 10\xa0mm", width=4.5)) == ["about", "10\xa0mm"]


def test_a_soft_hyphen_shows_only_at_a_break_and_undoes_a_ligature():
    assert np.array_equal(gc.layout("of\xadfice", width=9).glyph_ids, gc.layout("office").glyph_ids)
    broken, typed = gc.layout("of\xadfice", width=2), gc.layout("of-\nfice")
    assert np.array_equal(broken.glyph_ids, typed.glyph_ids)
    assert np.allclose(broken.positions, typed.positions)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "hyphenation", ["hyphen", "ation"]),
        ("de-AT", "Silbentrennung", ["Silben", "tren", "nung"]),
    ],
)
def test_hyphenation_by_language(language, text, expected):
    layout = gc.layout(text, width=4.3, hyphenate=True, language=language)
    assert lines(layout) == expected
    assert (layout.glyph_ids == layout.font.glyph_id("-")).sum() == len(expected) - 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"width": 3}, "needs language"),
        ({"width": 3, "language": "tlh"}, "no hyphenation rules"),
        ({}, "goes with width"),
    ],
)
def test_hyphenation_says_what_it_lacks(options, message):
    with pytest.raises(gc.OptionError, match=message):
        gc.layout("hyphenation", hyphenate=True, **options)


@pytest.mark.parametrize(
    "text", [PROSE, "שלום עולם זה משפט ארוך מאוד בעברית עם מילים", "天地玄黄宇宙洪荒" * 3 + "日月"]
)
def test_justified_lines_fill_the_width_but_for_the_last(text):
    layout = gc.layout(text, width=8.4, align="justify")
    assert len(widths(layout)) > 2 and np.allclose(widths(layout)[:-1], 8.4)
    assert np.allclose(layout.line_boxes[-1], gc.layout(text, width=8.4).line_boxes[-1])


def test_balanced_lines():
    title = "The quick brown fox jumps over it"
    assert lines(gc.layout(title, width=15.3)) == ["The quick brown fox jumps over", "it"]
    assert lines(gc.layout(title, width=15.3, balance=True)) == [
        "The quick brown",
        "fox jumps over it",
    ]


def test_a_width_narrower_than_a_glyph_gives_a_cluster_a_line():
    assert lines(gc.layout("ab x\u0323", font="Noto Sans", width=1e-3)) == ["a", "b", "x\u0323"]


def test_right_to_left_lines_are_reordered_after_breaking():
    layout = gc.layout("אבג דהו abc def זחט", width=4.2)
    assert lines(layout) == ["אבג דהו", "abc def", "זחט"]
    assert np.allclose(layout.line_boxes[:, 1, 0], 4.2)


def test_fit_only_shrinks():
    assert gc.layout("Al", size=10, fit=(70, 20)).size == 10
    assert gc.layout("Maximilian Featherstonehaugh", size=10, fit=(70, 20)).width == pytest.approx(
        70
    )
    assert gc.layout("A\nB\nC", size=10, fit=(70, 20)).height == pytest.approx(20)
    assert gc.layout("ABCDEF", size=10, fit=(70, 20), direction="ttb").height == pytest.approx(20)


def test_fit_with_a_width_takes_the_largest_size_that_wraps_into_the_box():
    layout = gc.layout(PROSE, size=50, width=60, fit=(60, 40))
    assert layout.width <= 60 + 1e-9 and layout.height <= 40
    assert gc.layout(PROSE, size=layout.size * 1.01, width=60).height > 40
    assert " ".join(lines(layout)) == PROSE


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from(
            [*"AVfi.-( \t\n\xad\u200b\u0301漢。😀", "שלום", "مرحبا", "क्षि", "\r\n", "12", "  "]
        ),
        max_size=25,
    ).map("".join),
    st.floats(0.01, 8),
    st.sampled_from(["start", "center", "justify"]),
    st.sampled_from(["auto", "rtl", "ttb"]),
    st.booleans(),
    st.sampled_from([0, 0.2]),
)
def test_wrapping_loses_nothing_and_overflows_only_with_one_cluster(
    text, width, align, direction, balance, spacing
):
    options = {
        "font": installed("DejaVu Sans"),
        "missing": "box",
        "direction": direction,
        "letter_spacing": spacing,
    }
    layout = gc.layout(text, width=width, align=align, balance=balance, **options)
    starts, ends = layout.line_ranges.T
    assert all(text[a:b] in ("", "\n", "\r\n") for a, b in zip([0, *ends], [*starts, len(text)]))
    assert (
        (starts[layout.glyph_lines] <= layout.clusters)
        & (layout.clusters < ends[layout.glyph_lines])
    ).all()
    for letter in "AV漢":
        ids = gc.layout(letter, **options).glyph_ids
        assert (layout.glyph_ids == ids[0]).sum() >= text.count(letter) - text.count("\u0301")
    for line, length in enumerate(np.ptp(layout.line_boxes, axis=1)[:, int(layout.vertical)]):
        assert length <= width + 1e-6 or len(set(layout.clusters[layout.glyph_lines == line])) <= 2
    assert layout.carets.shape == (len(text) + 1, 2) and 0 <= layout.hit(1, 0) <= len(text)


def test_a_line_with_tabs_wraps_only_when_it_must():
    width = gc.layout(row := "Name\tQty\tPrice").width
    assert lines(gc.layout(f"{row} {row}", width=width)) == [row, row]
    assert lines(gc.layout(row, width=width - 0.01)) == ["Name\tQty", "Price"]


def test_a_cut_word_fits_as_it_is_shaped_after_the_cut():
    assert gc.layout("Helloनमस्ते", width=4).width == 4


def test_a_span_in_a_language_with_no_hyphens_is_left_whole():
    text = ["wonderful ", gc.Span("世界世界世界", language="ja")]
    assert lines(gc.layout(text, width=4, hyphenate=True, language="en"))[0] == "wonder"


def test_a_cut_word_leaves_room_for_its_soft_hyphen():
    layout = gc.layout("مرحبا\xadA", width=0.75)
    assert max(layout.line_boxes[:, 1, 0] - layout.line_boxes[:, 0, 0]) <= 0.75 + 1e-6
