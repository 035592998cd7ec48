import random

import numpy as np
import pytest
import shapely
from judges import installed
from playwright.sync_api import sync_playwright

import glyphcast as gc

MIXED = [
    "abc אבג דהו 123 זח def (טי) ghi",
    "שלום hello world 42, עולם 3.5% סוף",
    "one يتعلم الخطاط 12 بين two",
]
RECTANGLES = """([text, spans]) => {
  const line = document.querySelector("div");
  line.textContent = text;
  return spans.map(([start, end]) => {
    const range = document.createRange();
    range.setStart(line.firstChild, start);
    range.setEnd(line.firstChild, end);
    const left = line.getBoundingClientRect().left;
    return [...range.getClientRects()].map((box) => [box.left - left, box.right - left]);
  });
}"""


def strips(spans):
    return shapely.union_all([shapely.box(left, 0, right, 1) for left, right in spans])


def test_mixed_directions_are_selected_as_in_chromium():
    style = "font: 100px 'DejaVu Sans'; white-space: pre; width: max-content;"
    style += "text-rendering: geometricPrecision"
    chance = random.Random(17)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path="/usr/bin/chromium").new_page()
        page.set_content(f'<div dir="auto" style="{style}"></div>')
        for text in MIXED:
            layout = gc.layout(text, font=installed("DejaVu Sans"), size=100)
            spans = [sorted(chance.sample(range(len(text) + 1), 2)) for _ in range(60)]
            for span, theirs in zip(spans, page.evaluate(RECTANGLES, [text, spans])):
                ours = layout.selection(*span)[:, :, 0]
                assert (strips(ours) ^ strips(theirs)).area < 1, (text, span)
                assert (ours[1:, 0] > ours[:-1, 1]).all()  # Boxes that touch are one.


def test_graphemes_share_a_ligature_and_are_taken_whole():
    layout = gc.layout("offi e\u0301", font=installed("EB Garamond"), size=10)
    assert len(layout.glyph_ids) < 6
    for start, end in [(1, 2), (2, 3), (0, 2), (3, 7)]:
        assert np.allclose(layout.selection(start, end)[:, :, 0], [layout.carets[[start, end], 0]])
    assert np.array_equal(layout.selection(6, 7), layout.selection(5, 6))


@pytest.mark.parametrize("direction", ["ltr", "rtl", "ttb"])
def test_whole_lines_are_their_boxes(direction):
    text = "one two three four five\nsix"
    layout = gc.layout(text, width=6, direction=direction, align="justify", anchor="center")
    assert len(layout.line_boxes) > 2
    assert np.allclose(layout.selection(0, len(text)), layout.line_boxes)


def test_in_a_column_a_box_runs_from_caret_to_caret():
    layout = gc.layout("吾輩は猫である", direction="ttb", width=4)
    first, second = layout.selection(2, 5)
    assert first[1, 1] == pytest.approx(layout.carets[2, 1])
    assert second[0, 1] == pytest.approx(layout.carets[5, 1])
    assert second[1, 0] <= first[0, 0] + 1e-9


def test_the_ends_come_in_either_order_and_are_checked():
    layout = gc.layout("Hello")
    assert np.array_equal(layout.selection(4, 1), layout.selection(1, 4))
    assert layout.selection(2, 2).shape == gc.layout("").selection(0, 0).shape == (0, 2, 2)
    with pytest.raises(gc.OptionError, match="end"):
        layout.selection(0, 6)


def test_the_ellipsis_stands_for_what_is_cut():
    layout = gc.layout("one\ntwo", max_lines=1)
    assert np.allclose(layout.selection(5, 6)[:, :, 0], [[layout.carets[3, 0], layout.width]])
