"""SVG files are read as a browser draws them, and plates as their makers mean them."""

import base64
import io
import math
import pickle

import numpy as np
import pytest
import shapely
import sweep_icons
from PIL import Image

import glyphcast as gc

DISC = '<circle cx="30" cy="30" r="22"/>'
SQUARE = '<rect width="60" height="60" {}/>'
TAG = '<rect x="5" y="15" width="50" height="30" {}/><circle cx="12" cy="30" r="4" {}/>'
STROKED = 'fill="none" stroke="red" stroke-width="0.1"'
ROUND, HOLED = math.pi / 4, 1 - math.pi * 16 / 1500


@pytest.fixture
def drawn(tmp_path):
    def write(body, size='viewBox="0 0 60 60"'):
        spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        (tmp_path / "a.svg").write_text(f"<svg {spaces} {size}>{body}</svg>")
        return tmp_path / "a.svg"

    return write


def fullness(shape):
    return shape.area / np.ptp(shape.bounds, axis=0).prod()


def red_png():
    file = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (SQUARE.format('fill="none"') + DISC, ROUND),
        ("<style>.a{fill:none}</style>" + SQUARE.format('class="a"') + DISC, ROUND),
        (SQUARE.format('opacity="0"') + DISC, ROUND),
        (SQUARE.format('visibility="hidden"') + DISC, ROUND),
        (f'<clipPath id="c">{DISC}</clipPath>' + SQUARE.format('clip-path="url(#c)"'), ROUND),
        (f'<mask id="m" fill="#fff">{DISC}</mask>' + SQUARE.format('mask="url(#m)"'), ROUND),
        ('<path d="M0 20H60V40H0Z M20 0H40V60H20Z"/>', 0.556),
        ('<ellipse rx="26" ry="12" transform="skewX(35)"/>', 0.747),
        (TAG.format("", 'fill="white"'), HOLED),
        (TAG.format("", STROKED), HOLED),
        (TAG.format(STROKED, STROKED), HOLED),
        (TAG.format('fill="#fff" stroke="#000"', 'fill="#fff" stroke="#000"'), HOLED),
        (SQUARE.format('fill="#fff"') + TAG.format("", 'fill="#fff"'), HOLED),
        (SQUARE.format('fill="#fff"') + TAG.format(STROKED, STROKED), HOLED),
        (f'<g {STROKED}><path d="M0 0H40"/><path d="M0 30L40 0"/><path d="M0 0V30"/></g>', 0.5),
        (f'<g fill="white">{DISC}</g>', ROUND),
    ],
)
def test_a_plate_is_what_its_drawing_means(body, expected, drawn):
    plate = gc.Shape.load(drawn(body, size=""), as_plate=True)
    assert fullness(plate) == pytest.approx(expected, abs=0.002)


def test_a_sign_has_the_hole_of_its_plate(drawn):
    plain = gc.sign("A", plate=drawn(TAG.format("", ""))).mesh().shape
    holed = gc.sign("A", plate=drawn(TAG.format("", 'fill="white"'))).mesh().shape
    assert (len(plain.polygons), len(holed.polygons)) == (1, 2)


@pytest.mark.parametrize(
    "options", [{"screw_holes": 4}, {"hole": 5, "hole_side": "left", "size": 8}]
)
def test_the_wall_of_a_hole_holds_on_a_star(options, drawn):
    turns = np.exp(2j * np.pi * np.arange(10) / 10) * np.tile([-30j, -12j], 5)
    points = " ".join(f"{z.real},{z.imag}" for z in turns)
    sign = gc.sign("Max", plate=drawn(f'<polygon points="{points}"/>', ""), hole_wall=2, **options)
    outer, *holes = sorted(map(shapely.Polygon, sign.mesh().shape.polygons), key=lambda p: -p.area)
    vertices = sign.mesh().vertices
    letters = shapely.MultiPoint(vertices[vertices[:, 2] > vertices[:, 2].max() - 1e-4, :2])
    assert holes
    for hole in holes:
        assert hole.distance(outer.exterior) > 1.97
        assert hole.distance(letters) > 1.97


ZIGZAG = '<path d="M10 45L25 12L38 40Q50 50 50 15" fill="none" stroke="teal" stroke-width="7" {}/>'
BROWSER_CASES = [
    '<rect id="r" width="9" height="9" stroke="null"/><use href="#r" x="20" width="100%"/>',
    ZIGZAG.format(""),
    ZIGZAG.format('stroke-linecap="round" stroke-linejoin="round"'),
    ZIGZAG.format('stroke-linecap="square" stroke-linejoin="bevel" transform="skewY(9)"'),
    ZIGZAG.format('stroke-dasharray="9 4 2" stroke-dashoffset="3"'),
    '<path fill-rule="evenodd" d="M5 5H55V55H5zl20 9 20 30zm9 20a9 15 30 1020 9t9 9s5 9-20 9"/>',
    '<style>#a{fill:red} g>rect{fill:blue} .b{fill:lime!important}</style><g fill="gold">'
    '<rect id="a" width="20" height="50%"/><rect x="20" width="5mm" height="30" rx="6"/>'
    '<rect class="b" style="fill:red" y="35" width="90" height="9"/></g>',
    '<symbol id="s" viewBox="0 0 10 20"><circle r="5" cx="5" cy="9"/></symbol>'
    '<use xlink:href="#s" x="9" width="30" height="40" fill="hsl(20,90%,50%)"/>'
    '<svg x="35" y="35" width="20" height="20">'
    '<circle r="25" color="red" fill="currentColor"/></svg>',
    '<mask id="m"><rect width="60" height="60" fill="#fff"/><circle cx="20" cy="20" r="9"/></mask>'
    f'<g mask="url(#m)" fill="navy" transform="rotate(20 30 30)">{DISC}</g>',
    '<clipPath id="c" clipPathUnits="objectBoundingBox"><circle cx=".5" cy=".5" r=".5"/></clipPath>'
    '<rect x="9" y="20" width="40" height="20" clip-path="url(#c)"/>',
    f'<rect width="30" height="60" fill="red"/><g opacity=".6" fill="blue" stroke="lime" '
    f'stroke-width="8" paint-order="stroke">{DISC}</g>',
    '<pattern id="p" width="20" height="20" patternUnits="userSpaceOnUse">'
    '<rect width="10" height="20" fill="red"/></pattern>'
    '<circle cx="30" cy="20" r="18" fill="url(#p)"/>',
    '<marker id="m" refY="1.5"><path d="M0 0L3 1.5 0 3z"/></marker>'
    '<path d="M5 20H35" stroke="red" stroke-width="6" marker-end="url(#m)"/>',
]


@pytest.mark.parametrize("body", BROWSER_CASES, ids=range(len(BROWSER_CASES)))
def test_a_drawing_matches_librsvg(body, drawn):
    assert sweep_icons.wrong_share(drawn(body)) <= sweep_icons.MOST_WRONG


@pytest.mark.parametrize("path", sweep_icons.sample(16, seed=1), ids=lambda path: path.stem)
def test_public_icons_match_librsvg_and_are_solids(path):
    assert sweep_icons.verdict(path) == "right"


def test_a_symbol_is_clipped_to_its_viewport_and_not_to_its_view_box(drawn):
    # librsvg does not clip a symbol as the standard says, so it cannot judge this one.
    symbol = '<symbol id="s" viewBox="0 0 10 20"><circle r="90"/></symbol>'
    shape = gc.Shape.load(drawn(symbol + '<use href="#s" width="30" height="40"/>'))
    assert shape.area == pytest.approx(30 * 40)


def test_colours_are_kept_but_black_is_unpainted(drawn):
    assert not any(gc.Shape.load(drawn(f'<g fill="currentColor">{DISC}</g>')).colors)
    stops = '<stop stop-color="red"/><stop offset="1" stop-color="blue"/>'
    body = f'<linearGradient id="g">{stops}</linearGradient>' + SQUARE.format('fill="url(#g)"')
    shape = pickle.loads(pickle.dumps(gc.Shape.load(drawn(body + DISC))))
    assert np.array(shape.colors) == pytest.approx(np.array([(0.5, 0, 0.5, 1), (0, 0, 0, 1)]))


def test_curves_stay_true_when_an_icon_is_enlarged(drawn):
    disc = gc.Shape.load(drawn(DISC, 'width="1em" viewBox="0 0 60 60"'), width=100)
    ring = disc.polygons[0]
    middles = (ring + np.roll(ring, 1, axis=0)) / 2
    assert np.hypot(*middles.T) == pytest.approx(50, abs=0.03)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_a_file_as_editors_save_it(encoding, tmp_path):
    declared = encoding.removesuffix("-sig")
    text = (
        f'<?xml version="1.0" encoding="{declared}"?>\r\n<!-- Zoë -->\r\n'
        '<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]>\r\n'
        f'<svg xmlns="&ns;">{DISC}</svg>\r\n'
    )
    (tmp_path / "A.SVG").write_bytes(text.encode(encoding))
    assert fullness(gc.Shape.load(tmp_path / "A.SVG")) == pytest.approx(ROUND, abs=0.002)


def test_no_other_file_is_read(drawn, tmp_path):
    (tmp_path / "red.png").write_bytes(red_png())
    (tmp_path / "part.xml").write_text(DISC)
    image = '<image width="60" height="60" href="{}"/>'
    for body in (image.format(tmp_path / "red.png"), '<use href="b.svg#a"/>'):
        with pytest.raises(gc.ShapeError, match="which is not read"):
            gc.Shape.load(drawn(body))

    embedded = image.format("data:image/png;base64," + base64.b64encode(red_png()).decode())
    assert gc.Shape.load(drawn(embedded)).colors[0].hex == "#FF0000"
    steps = f'<feImage href="{tmp_path}/red.png"/>'
    with pytest.raises(gc.ShapeError, match="no area"):
        gc.Shape.load(drawn(f'<filter id="f">{steps}</filter>' + SQUARE.format('filter="url(#f)"')))

    entity = f'<!DOCTYPE svg [<!ENTITY e SYSTEM "{tmp_path}/part.xml">]><svg>&e;</svg>'
    (tmp_path / "e.svg").write_text(entity)
    with pytest.raises(gc.ShapeError, match="not a valid SVG"):
        gc.Shape.load(tmp_path / "e.svg")


DOUBLING = '<defs><g id="0"/>{}</defs><use href="#30"/>'.format(
    "".join(f'<g id="{n + 1}"><use href="#{n}"/><use href="#{n}"/></g>' for n in range(30))
)
REFUSALS = {
    "'Acme Ltd'": DISC + "<text>Acme <tspan>Ltd</tspan></text>",
    "nested over 100": "<g>" * 120 + DISC + "</g>" * 120,
    "draws over 100,000": DOUBLING,
    "no area": '<g id="a"><use href="#a"/></g>',
    "missing number": '<path d="M0 0L9"/>',
    "Check its numbers": '<path d="M0 0L1e999 0V9z"/>',
    "the colour 'reed'": SQUARE.format('fill="reed"'),
    "dashes": ZIGZAG.format('stroke-dasharray="1e-4"'),
    "do not close": ZIGZAG.format(""),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_a_refusal_names_its_cause(message, drawn):
    with pytest.raises(gc.GlyphcastError, match=message):
        gc.Shape.load(drawn(REFUSALS[message]), as_plate=True)


@pytest.mark.parametrize("command", ["mesh --image", "logo --top AB --center"])
def test_commands_take_an_svg_as_a_picture(command, drawn, tmp_path):
    from glyphcast.cli.main import main

    path = drawn(DISC, 'width="1em" viewBox="0 0 60 60"')
    assert main([*command.split(), str(path), "-o", str(tmp_path / "a.stl")]) == 0
    assert sweep_icons.solidcheck.inspect(sweep_icons.solidcheck.load(tmp_path / "a.stl")).solid
