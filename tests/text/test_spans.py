import numpy as np
import pytest
import shapely
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from judges import box, font_of, installed, same_arrays, shadow, solid

import glyphcast as gc
from glyphcast import Span

SQUARE = font_of({"a": [box(0, 0, 500, 500)]})


def extent(mesh, cluster):
    corners = mesh.vertices[mesh.faces[mesh.clusters == cluster]].reshape(-1, 3)
    return np.array([corners.min(0), corners.max(0)])


def test_size_depth_and_baseline_shift():
    text = ["a", Span(["a", Span("a", baseline_shift=3, depth=1)], size=20), "a"]
    mesh = gc.extrude(text, font=SQUARE, size=10, depth=4, bevel=0.2)
    expected = [
        [0, 0, -2, 5, 5, 2],
        [10, 0, -2, 20, 10, 2],
        [30, 3, -0.5, 40, 13, 0.5],
        [50, 0, -2, 55, 5, 2],
    ]
    assert np.allclose([extent(mesh, at).ravel() for at in range(4)], expected, atol=1e-3)
    assert solid(mesh).bodies == 4


def test_fonts_and_colours():
    mesh = gc.extrude(
        layout := gc.layout(["a", Span("b", font="Lobster Two", color="red")]), color="blue"
    )
    assert [font.family for font in layout.fonts] == ["Open Sans", "Lobster Two"]
    colors = np.array([material.color.hex for material in mesh.materials])[mesh.material_ids]
    assert np.array_equal(colors, np.where(mesh.clusters, "#FF0000", "#0000FF"))


def test_bold_and_italic_come_from_the_family_or_are_made():
    layout = gc.layout("<b>a<i>b</i></b>", font=installed("Liberation Sans").path, markup=True)
    assert [font.style for font in layout.fonts] == ["Bold", "Bold Italic"]
    plain, bold, italic = (
        gc.extrude(t, font=SQUARE, markup=True) for t in ("a", "<b>a</b>", "<i>a</i>")
    )
    assert solid(bold).volume > 1.1 * solid(plain).volume
    assert italic.bounds[1, 0] > plain.bounds[1, 0] + 0.1


def test_rules_run_unbroken_along_their_span_and_fuse_with_it():
    layout = gc.layout(["a ", Span("g 世 g", underline=True), "\n", Span("a a", strike=True)])
    boxes, _ = layout.rules
    assert boxes[:, :, 0].ravel() == pytest.approx([layout.carets[at, 0] for at in (2, 7, 8, 11)])
    assert boxes[0, 1, 1] < 0 and layout.baselines[1] < boxes[1, 0, 1]
    assert solid(gc.extrude("g g", underline=True, bevel=0.01)).bodies == 1
    assert solid(gc.extrude("H H", strike=True, direction="ttb")).bodies == 1
    assert len(gc.letters("g g", underline=True)) == 3


@pytest.mark.parametrize("offset", [0.5, -0.5])
def test_outline_offset_is_a_length(offset):
    mesh = gc.extrude("Ro", size=20, outline_offset=offset, bevel=0.1)
    expected = shadow(gc.extrude("Ro", size=20)).buffer(offset, join_style="mitre", mitre_limit=2)
    assert solid(mesh) and shadow(mesh).symmetric_difference(expected).area < 0.01 * expected.area


def test_a_stroke_follows_the_outline_of_joined_letters():
    options = {"font": installed("DejaVu Sans Bold"), "size": 20}
    mesh = gc.extrude("TY", stroke=0.4, bevel=0.05, **options)
    expected = shadow(gc.extrude("TY", **options)).boundary.buffer(
        0.2, join_style="mitre", mitre_limit=2
    )
    assert solid(mesh) and shadow(mesh).symmetric_difference(expected).area < 0.04 * expected.area


def test_slant_leans_letters_with_their_marks():
    options = {"font": installed("Noto Sans"), "size": 10}
    upright, leaning = (shadow(gc.extrude("X\u0323\u0308", slant=s, **options)) for s in (0, 20))
    assert (
        leaning.symmetric_difference(shapely.affinity.skew(upright, 20, origin=(0, 0))).area < 0.02
    )


def test_letters_of_different_depths_that_touch_are_one_body():
    mesh = gc.extrude(["mi", Span("ni", depth=0.5), "mum"], font="Dancing Script", bevel=0.01)
    assert solid(mesh).bodies == mesh.bodies == gc.extrude("minimum", font="Dancing Script").bodies
    assert mesh.bounds[1, 2] == pytest.approx(0.25, abs=1e-3)


@settings(max_examples=120)
@given(
    st.lists(
        st.builds(
            Span,
            st.text("mgT o", min_size=1, max_size=3),
            color=st.sampled_from([None, "red", "blue"]),
            depth=st.sampled_from([None, 2, 7]),
            size=st.sampled_from([None, 8, 31]),
            underline=st.booleans(),
            strike=st.booleans(),
            stroke=st.sampled_from([None, 0.3]),
            outline_offset=st.sampled_from([None, -0.2, -0.03, 0.6]),
            slant=st.sampled_from([None, 15]),
        ),
        min_size=1,
        max_size=3,
    ),
    st.sampled_from(["Dancing Script", "Open Sans"]),
    st.sampled_from([0, 0.4]),
)
def test_any_spans_are_solid(spans, family, bevel):
    try:
        mesh = gc.extrude(
            [*spans, "m"], font=installed(family), size=20, bevel=bevel, letter_spacing=-0.05
        )
    except gc.OptionError as refusal:
        assert "outline_offset of -0.2 would erase" in str(refusal)
        reject()
    solid(mesh, 2000)
    solid(mesh.painted("red"), 2000)


def test_markup_means_what_the_spans_do():
    markup = 'a<SPAN size="2" Color="red" baseline-shift="0.5">b<u>&lt;</u></SPAN>\r\n<s>c</s>'
    spans = [
        "a",
        Span(["b", Span("<", underline=True)], size=2, color="red", baseline_shift=0.5),
        "\n",
        Span("c", strike=True),
    ]
    assert same_arrays(gc.extrude(markup, markup=True), gc.extrude(spans))
    assert gc.layout(markup, markup=True).text == "ab<\nc"


def test_without_the_flag_a_tag_is_text():
    assert gc.layout("<b>a</b>").clusters.tolist() == list(range(8))


def test_superscripts_and_subscripts():
    mesh = gc.extrude("a<sup>a</sup>a<sub>a</sub>", font=SQUARE, size=10, markup=True)
    assert np.allclose(
        [extent(mesh, at)[:, 1] for at in (1, 3)], [[3.5, 6.75], [-1.5, 1.75]], atol=1e-3
    )


@pytest.mark.parametrize(
    ("markup", "message"),
    [
        ("ab <b>c", "line 1, column 10: <b> is still open"),
        ("a\n<b><i>c</b></i>", "line 2, column 10: <i> is still open"),
        ("a</b>", "column 4: this closes a tag that is not open"),
        ("R&D team", "column 4.*& as &amp;"),
        ("a <blink>b</blink>", "column 3: there is no tag <blink>"),
        ('<span sise="2">a</span>', "column 1.*Did you mean 'size'"),
        ('<span size="big">a</span>', "column 1: size must be"),
        ("<span size=2>a</span>", "Quote values"),
        ("<b>" * 5000 + "</b>" * 5000, "nested over"),
        ("a\udc80", "column 2"),
    ],
    ids=range(10),
)
def test_broken_markup_is_refused_with_its_place(markup, message):
    with pytest.raises(gc.TextError, match=message):
        gc.layout(markup, markup=True)


def test_a_span_takes_no_option_of_the_block():
    with pytest.raises(gc.OptionError, match="no option 'align'"):
        Span("a", align="center")


def test_colour_keeps_kerning_and_required_ligatures_but_parts_optional_ones():
    assert np.allclose(
        gc.layout([Span("A", color="red"), "V"]).positions, gc.layout("AV").positions
    )
    parted = gc.layout(["س", Span("ل", color="red"), "ا"])
    assert np.array_equal(parted.glyph_ids, gc.layout("سلا").glyph_ids)
    assert gc.layout(["fi f", Span("i", color="red")]).clusters.tolist() == [0, 2, 3, 4]


def test_a_blank_line_is_as_high_as_its_span():
    assert np.allclose(
        gc.layout(Span("a\n\nb", size=5)).baselines, gc.layout("a\n\nb", size=5).baselines
    )


@pytest.mark.parametrize("options", [{"outline_offset": -0.3}, {"stroke": 0.2}])
def test_joins_hold_when_letters_are_thinned_or_hollow(options):
    font = font_of({"_": [box(0, 0, 1000, 100)]})
    mesh = gc.extrude("____", font=font, size=20, **options)
    assert solid(mesh).bodies == 1 and len(shadow(mesh).interiors) == ("stroke" in options)


def test_bold_and_italic_of_named_faces_axes_and_fallbacks():
    assert gc.layout("a", font="Liberation Serif Bold", italic=True).font.style == "Bold Italic"
    light = gc.layout("a<b>b</b>", markup=True, font="Inter", variations={"wght": 300})
    assert [font.weight for font in light.fonts] == [300, 700]
    assert gc.layout("世", font="Kaushan Script", weight=700).fonts[0].style == "Bold"
    upright, leaning = (gc.extrude("丨", italic=italic).bounds[:, 0] for italic in (False, True))
    assert np.ptp(leaning) > np.ptp(upright) + 0.15


def test_a_spans_features_add_to_those_outside():
    options = {"font": "EB Garamond", "features": {"smcp": 1}}
    assert (
        gc.layout(Span("a", features={"liga": 0}), **options).glyph_ids
        == gc.layout("a", **options).glyph_ids
    )


def test_markup_in_a_list_and_with_any_line_break():
    assert gc.layout(["<b>a</b>\f", Span("<i>b</i>")], markup=True).text == "a\nb"


def test_a_subscript_and_a_superscript_stack():
    text = ["a", Span("aa", subscript=True), Span("a", superscript=True), "a"]
    layout = gc.layout(text, font=SQUARE, size=10)
    step = layout.advances[0]
    expected = [(0, 0), (step, -2.5), (1.65 * step, -2.5), (step, 4), (2.3 * step, 0)]
    assert np.allclose(layout.positions, expected)
    marked = gc.layout("a<sub>aa</sub><sup>a</sup>a", font=SQUARE, size=10, markup=True)
    assert np.allclose(marked.positions, expected)
    solid(gc.extrude(layout, depth=2))

    assert (layout.hit(step, -1), layout.hit(step, 7)) == (1, 3)
    (low,), (high,) = layout.selection(1, 3), layout.selection(3, 4)
    assert low[1, 1] <= high[0, 1] + 1e-9
    assert np.allclose(layout.selection(0, 5), layout.line_boxes)


def test_stacks_nest_and_end_after_their_wider_part():
    layout = gc.layout("e<sup>x<sub>i</sub><sup>22</sup></sup><sub>n</sub>", markup=True)
    _, x, i, two, _, n = layout.positions[:, 0]
    assert (x, i) == pytest.approx((n, two))
    assert layout.carets[-1, 0] == pytest.approx(layout.width)


def test_a_stack_keeps_to_its_base_from_right_to_left():
    layout = gc.layout("א<sub>ב</sub><sup>גגג</sup>", markup=True)
    rights = layout.positions[:, 0] + layout.advances
    assert rights[layout.clusters == 1] == pytest.approx(rights[layout.clusters == 2])


def test_a_stack_wraps_whole_and_by_its_own_width():
    term = "x<sub>i j</sub><sup>2 n</sup>"
    width = gc.layout(f"{term} {term}", markup=True).width
    for room, starts in [(width + 1e-3, [0, 16]), (width - 1e-3, [0, 8, 16])]:
        layout = gc.layout(f"{term} {term} {term}", markup=True, width=room)
        assert layout.line_ranges[:, 0].tolist() == starts


def test_letters_that_are_only_shifted_do_not_stack():
    wavy = gc.layout([Span("a", baseline_shift=0.2), Span("a", baseline_shift=-0.2)])
    assert wavy.width == pytest.approx(gc.layout("aa").width)


def test_a_background_has_one_box_a_line():
    text = ["a ", Span(["bb ", Span("c", size=2), " dd"], background="red"), Span("e")]
    layout = gc.layout(text, width=4)
    boxes, colors, clusters = layout.highlights
    assert np.allclose(boxes, layout.selection(2, 9))
    assert colors.tolist() == [[1, 0, 0, 1]] * 2 and clusters.tolist() == [2, 7]
    gapped = Span(["a", Span("b", background="#0000"), "c"], background="red")
    assert len(gc.layout(gapped).highlights[0]) == 2


def test_a_background_lies_between_the_pictures_own_and_the_letters():
    text = 'a<span background="#ff000080">a</span>'
    picture = gc.rasterize(text, markup=True, font=SQUARE, size=20, background="white")
    column, row = picture.origin
    step = int(gc.layout("a", font=SQUARE, size=20).width)
    above, within = picture.pixels[row - 13], picture.pixels[row - 5]
    assert above[column + 5].tolist() == [255, 255, 255, 255]
    assert above[column + step + 5].tolist() == [255, 127, 127, 255]
    assert within[column + step + 5].tolist() == [0, 0, 0, 255]


@pytest.mark.parametrize("form", [{}, {"bevel": 0.3}, {"arc": 40}, {"cylinder": 30}, {"stroke": 1}])
def test_a_background_stays_a_solid(form):
    text = ["a ", Span("big\nsale", background="gold"), Span("!", background="teal")]
    solid(gc.extrude(text, size=20, depth=4, **form), rays=2000)


def test_a_background_is_a_slab_that_letters_stand_out_of():
    text = Span("aa", background="red", color="blue")
    options = {"font": SQUARE, "size": 10, "letter_spacing": 0.2}
    box_area = np.ptp(gc.layout(text, **options).highlights[0][0], axis=0).prod()
    mesh = gc.extrude(text, depth=4, **options)
    assert mesh.bounds[:, 2] == pytest.approx((-2, 2), abs=0.02)
    assert mesh.volume == pytest.approx(2 * box_area + 2 * 50, rel=0.03)

    outline = gc.outline(text, **options)
    areas = {color.hex: part.area for color, part in zip(outline.colors, outline.by_color())}
    assert areas == pytest.approx({"#0000FF": 50, "#FF0000": box_area - 50}, rel=0.01)


def test_what_would_lose_the_letters_refuses_a_background():
    text = '<span background="red">Hi</span>'
    with pytest.raises(gc.OptionError, match="background"):
        gc.sign(text, markup=True)
    with pytest.raises(gc.OptionError, match="background"):
        gc.joined(gc.layout(text, markup=True), 0.1)
