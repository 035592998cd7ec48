import random

import icu
import numpy as np
import pytest
from judges import box, font_of, same_arrays

import glyphcast as gc
from glyphcast import Span

WORDS = "A sign writer learns to space the letters by eye, and never by the ruler alone."
ARABIC = "يتعلم الخطاط أن يباعد بين الحروف بالعين المجردة"
SQUARES = font_of({char: [box(0, 0, 500, 500)] for char in "ab."})


def names(layout):
    return [layout.fonts[f].glyph(int(g)).name for f, g in zip(layout.font_ids, layout.glyph_ids)]


def cut_of(layout):
    return int(layout.line_ranges[-1, 1])


def test_the_last_line_takes_all_that_fits():
    for width in np.linspace(3, 12, 12):
        layout = gc.layout(WORDS, width=width, max_lines=2, kerning=False)
        start, cut = layout.line_ranges[-1]
        assert layout.truncated and layout.text == WORDS and len(layout.line_ranges) == 2
        assert np.array_equal(
            layout.line_ranges[0], gc.layout(WORDS, width=width, kerning=False).line_ranges[0]
        )
        typed = gc.layout(WORDS[start:cut] + "…", kerning=False)
        assert np.array_equal(layout.glyph_ids[layout.glyph_lines == 1], typed.glyph_ids)
        longer = WORDS[start : cut + 1 + (WORDS[cut] == " ")] + "…"
        assert typed.width <= width < gc.layout(longer, kerning=False).width


@pytest.mark.parametrize("text", ["", "one", "one\ntwo", "one\ntwo\n", "one\ntwo\n \n"])
def test_a_text_that_loses_nothing_has_no_ellipsis(text):
    layout = gc.layout(text, width=10, max_lines=2)
    assert not layout.truncated and len(layout.line_ranges) <= 2
    assert np.array_equal(layout.positions, gc.layout(text.rstrip(), width=10).positions)


def test_typed_line_breaks_count_with_no_width():
    layout = gc.layout("one\ntwo\nthree", max_lines=2, align="center", anchor="center")
    typed = gc.layout("one\ntwo…", align="center", anchor="center")
    assert np.allclose(layout.positions, typed.positions, atol=0.03)
    assert layout.clusters.tolist() == [0, 1, 2, 4, 5, 6, 7]
    assert len(layout.carets) == 14 and (layout.carets[7:] == layout.carets[7]).all()
    assert layout.hit(100, -100) == 7


def test_arabic_keeps_its_forms_and_ends_on_the_left():
    whole = gc.layout(ARABIC)
    forms = set(zip(whole.clusters.tolist(), names(whole)))
    for width in np.linspace(2, 9, 15):
        layout = gc.layout(ARABIC, width=width, max_lines=1)
        ellipsis, *letters = zip(layout.clusters.tolist(), names(layout))
        assert ellipsis == (cut_of(layout), "ellipsis")
        assert set(letters) <= forms


def test_the_ellipsis_is_on_the_paragraphs_side():
    assert names(gc.layout("abc " + ARABIC, width=8, max_lines=1))[-1] == "ellipsis"
    assert names(gc.layout("שלום " + WORDS, width=8, max_lines=1))[0] == "ellipsis"


def test_the_ellipsis_has_the_style_before_it():
    layout = gc.layout(["a ", Span(WORDS, size=2, color="red"), "b"], width=9, max_lines=1)
    style = layout.styles[layout.style_ids[-1]]
    assert (style.scale, style.color) == (2, (1, 0, 0, 1))


def test_a_font_with_no_ellipsis_borrows_one_or_uses_dots():
    assert names(gc.layout("ab\nb", font=SQUARES, max_lines=1))[-1] == "ellipsis"
    alone = gc.layout("ab\nb", font=SQUARES, max_lines=1, fallback=())
    assert np.array_equal(alone.glyph_ids, gc.layout("ab...", font=SQUARES).glyph_ids)


def test_only_what_shows_needs_a_font():
    assert gc.layout("a\n龍", max_lines=1, fallback=()).truncated
    with pytest.raises(gc.TextError, match="龍"):
        gc.layout("龍\na", max_lines=1, fallback=())


def test_in_a_column_the_dots_run_down_its_middle():
    layout = gc.layout("吾輩は猫である", size=10, direction="ttb", width=45, max_lines=1)
    mesh = gc.extrude(layout)
    dots = mesh.vertices[mesh.faces[mesh.clusters == cut_of(layout)]].reshape(-1, 3)
    assert np.ptp(dots[:, 1]) > 3 * np.ptp(dots[:, 0])
    assert dots[:, 0].mean() == pytest.approx(layout.baselines[0], abs=0.1)


@pytest.mark.parametrize("sizing", [{"size": 20, "fit": (70, 90)}, {"ink_width": 70}])
def test_fitting_shrinks_before_it_cuts(sizing):
    layout = gc.layout(WORDS, width=70, max_lines=2, **sizing)
    assert not layout.truncated and len(layout.line_ranges) == 2
    assert len(gc.layout(WORDS, width=70, size=layout.size * 1.02).line_ranges) == 3
    assert cut_of(gc.layout(WORDS + "\nmore", width=70, max_lines=1, **sizing)) == len(WORDS)


def test_a_paragraph_that_is_cut_is_not_balanced():
    title = "A short title that wraps\n"
    layout = gc.layout(title + WORDS, width=10, max_lines=4, balance=True)
    balanced = gc.layout(title, width=10, balance=True)
    full = gc.layout(WORDS, width=10, max_lines=2)
    expected = np.vstack((balanced.line_ranges[:2], full.line_ranges + len(title)))
    assert np.array_equal(layout.line_ranges, expected)


def test_only_the_start_of_a_huge_text_is_read():
    # A lone surrogate is refused wherever the text is read.
    huge = gc.layout(f"{WORDS} " * 20_000 + "\ud800", width=12, max_lines=2)
    assert same_arrays(gc.extrude(huge), gc.extrude(WORDS, width=12, max_lines=2))


def test_any_text_keeps_to_its_lines_and_its_width():
    pieces = [*WORDS.split(), *ARABIC.split(), *" " * 30, "\n", "\t", "office", "e\u0301", "👩‍👩‍👧"]
    pieces += ["क्षत्रिय", "猫である。", "hy\xadphen", "x<sub>ij</sub><sup>2</sup>", "<b>AV</b>"]
    choices = {
        "align": ["start", "justify", "center"],
        "direction": ["auto", "auto", "rtl", "ttb"],
        "letter_spacing": [0, 0.1],
        "balance": [False, True],
        "hyphenate": [False, True],
        "max_lines": [1, 2, 3],
    }
    chance = random.Random(17)
    graphemes = icu.BreakIterator.createCharacterInstance(icu.Locale.getRoot())
    for _ in range(80):
        text = "".join(chance.choices(pieces, k=25))
        options = {name: chance.choice(values) for name, values in choices.items()}
        width = chance.uniform(5, 14)
        layout = gc.layout(text, markup=True, language="en", width=width, **options)
        lengths = np.ptp(layout.line_boxes, axis=1)[:, int(layout.vertical)]
        assert len(lengths) <= options["max_lines"] and lengths.max() <= width + 1e-6
        cut = cut_of(layout)
        assert layout.truncated == bool(layout.text[cut:].strip())
        graphemes.setText(layout.text)
        assert graphemes.isBoundary(len(layout.text[:cut].encode("utf-16-le")) // 2)
        assert len(layout.carets) == len(layout.text) + 1
        covered = np.ptp(layout.selection(0, len(layout.text)), axis=1)[:, int(layout.vertical)]
        assert covered.sum() == pytest.approx(lengths.sum())
