"""The panel of controls: what the server says of it, and using it in a browser."""

import io
import json
import re
import zipfile

import numpy as np
import pytest
import solidcheck
from studio_server import downloaded, running, settle, visit, work, work_in

import glyphcast as gc
from glyphcast.jobs import registry
from glyphcast.jobs.spelling import given_options
from glyphcast.studio.catalog.controls import catalog_of
from glyphcast.studio.catalog.in_force import state_of
from glyphcast.studio.files import FileStore
from glyphcast.studio.offered import HOLDERS, offered
from glyphcast.studio.order import Order

COASTERS = """
from typing import Literal
import glyphcast as gc

def coaster(
    text: str, diameter: float = 90, rim_style: Literal["flat", "raised"] = "flat", cork: bool = False
) -> gc.Mesh:
    letters = gc.outline(text, size=diameter / 5, anchor="center")
    return gc.stack((gc.Shape.circle(diameter), 3), (letters, 1))
"""  # noqa: E501


def state(tmp_path, *given, **options):
    return state_of(work(*given, **options), FileStore(tmp_path))


def width_and_height(path):
    return np.ptp(solidcheck.load(str(path)).reshape(-1, 3), axis=0)[:2]


@pytest.mark.parametrize("make", registry.BUILT_IN)
def test_every_option_has_one_place_plain_words_and_a_slider_that_it_takes(make):
    catalog = catalog_of(make)
    placed = [key for section in catalog["sections"] for key in section["keys"] if key[0] != "@"]
    placed += [f"options.{name}" for name in catalog["texts"] if name]
    options = {f"{h}.{name}": option for h in HOLDERS for name, option in offered(make, h).items()}
    assert sorted(placed) == sorted(options)
    for key, control in catalog["controls"].items():
        assert re.fullmatch(r"[A-Z][^_]+", control["label"])
        assert control["label"] not in ("Text", "Width", "Height", "Format")
        if control["span"] and not control["inEms"]:
            assert all(map(options[key].kind.takes, control["span"])), key
        if control["usual"] is not None:
            given_options({"it": control["usual"]}, {"it": options[key]})


@pytest.mark.parametrize("look", ["balloon", "retro", "gold", "neon"])
def test_a_looks_values_in_force_make_the_title_that_the_look_makes(tmp_path, look):
    values = state(tmp_path, "render", picture={"look": look}, size=30)["values"]
    own = {key[8:]: typed for key, typed in values.items() if key.startswith("options.") and typed}
    spelled_out = Order(work("render", size=30, **own), FileStore(tmp_path)).design().result()
    by_look = gc.render("Hi", look=look, size=30)
    assert np.allclose(spelled_out.subject.scene.bounds, by_look.subject.scene.bounds, atol=0.01)


def test_defaults_follow_other_options(tmp_path):
    assert state(tmp_path, "mesh", size=40)["values"]["options.depth"] == ["10"]
    assert state(tmp_path, magnet="6x4")["values"]["options.thickness"] == ["4.7"]
    in_own_font = state(tmp_path, "render", picture={"look": "gold"}, font="Pacifico")["values"]
    assert "options.weight" not in in_own_font
    assert in_own_font["picture.background"] is None


def test_the_size_in_force_is_the_one_to_which_a_long_text_shrank(tmp_path):
    assert state(tmp_path, "topper", "Al")["values"]["options.size"] == ["70"]
    assert state(tmp_path, "topper", "Happy Birthday Anna")["values"]["options.size"] == ["18"]


def test_what_does_not_apply_is_told_even_while_a_value_is_half_typed(tmp_path):
    assert "Keyring hole" in state(tmp_path, hole=0)["idle"]["options.hole_side"]
    half_typed = state(tmp_path, hole="-", style="stencil")
    assert half_typed["values"] is None
    assert "options.hole_side" not in half_typed["idle"]
    assert "Stencil" in half_typed["idle"]["options.layers"]
    assert "options.plate_color" in state(tmp_path, plate="none")["idle"]
    flat = state(tmp_path, "render", picture={"mode": "msdf"})["idle"]
    assert "options.bevel" in flat and "picture.look" in flat and "options.glow" not in flat


@pytest.mark.parametrize("make", ["sign", "render", "logo", "kit"])
def test_any_value_of_any_option_leaves_the_panel_with_a_state(tmp_path, make):
    for holder in HOLDERS:
        for name in offered(make, holder):
            for typed in (True, [], ["0"], ["none"], ["1e9"], ["1,1"]):
                asked = work(make) | {holder: {name: typed}}
                json.dumps(state_of(asked, FileStore(tmp_path)), allow_nan=False)


def test_a_batchs_markup_names_no_file_to_the_panel(tmp_path):
    table = {"typed": "name\nAl", "file": None, "edits": {}}
    text = f'<span font="{tmp_path}/absent.ttf">{{name}}</span>'
    assert state(tmp_path, "render", text, table=table, markup=True)["values"] is not None


@pytest.mark.parametrize(
    ("make", "axis", "options"),
    [
        ("sign", "width", {"hole": 4, "layers": "1.2:gold", "font": "Pacifico"}),
        ("sign", "height", {"plate": "heart", "cap_height": 9}),
        ("sign", "width", {"plate": "rounded", "plate_height": 22}),
        ("sign", "width", {"hole": 4, "hole_at": "-16,2"}),
        ("mesh", "width", {"units": "cm", "ink_width": 3}),
        ("topper", "width", {}),
        ("pendant", "width", {}),
        ("nameplate", "width", {}),
        ("illusion", "width", {"other": "Bob"}),
        ("logo", "height", {"top": "Mia"}),
        ("cutter", "height", {}),
    ],
)
def test_the_piece_has_the_size_that_is_typed(server, tmp_path, make, axis, options):
    asked = work(make, "Mia", **options)
    answer = server.ask("controls/resized", {"work": asked, "axis": axis, "length": "80"})
    asked["options"] |= answer["options"]
    Order(asked, FileStore(tmp_path)).design().result().save(tmp_path / "piece.stl")
    size = width_and_height(tmp_path / "piece.stl")
    assert size[["width", "height"].index(axis)] == pytest.approx(80, abs=0.05)


@pytest.mark.parametrize(
    ("length", "words"), [("2", "nearest found"), ("nan", "a number"), ("wide", "a number")]
)
def test_a_size_that_cannot_be_had_is_refused(server, length, words):
    error = server.ask("controls/resized", {"work": work(), "axis": "width", "length": length})
    assert words in error["error"]["message"]
    assert error["error"]["control"] == "@size"


def test_requests_of_another_form_are_refused(server):
    assert "error" in server.ask("controls?make=../nothing")
    for route in ("controls/state", "controls/resized"):
        for body in ({}, {"work": 3}, {"work": work("nothing"), "axis": ["width"]}):
            assert "error" in server.ask(route, body)


def test_a_product_of_another_package_gets_controls_from_its_options(tmp_path):
    about = tmp_path / "site" / "coasters-1.0.dist-info"
    about.mkdir(parents=True)
    (about.parent / "coasters.py").write_text(COASTERS)
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: coasters\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text("[glyphcast.products]\ncoaster = coasters:coaster\n")
    with running(tmp_path, PYTHONPATH=str(about.parent)) as server:
        catalog = server.ask("controls?make=coaster")
        asked = {"work": work("coaster"), "axis": "width", "length": "72"}
        resized = server.ask("controls/resized", asked)
    first = [catalog["controls"][key] for key in catalog["sections"][0]["keys"] if key[0] != "@"]
    assert [(control["label"], control["widget"]) for control in first] == [
        ("Diameter", "number"),
        ("Rim style", "choice"),
        ("Cork", "switch"),
    ]
    assert float(resized["options"]["diameter"][0]) == pytest.approx(72, abs=0.05)


@pytest.fixture
def page(page):
    """The gallery's pictures would take most of these tests' time."""
    idle = {"body": "export function start() {}", "content_type": "text/javascript"}
    page.route("**/gallery/gallery.js", lambda request: request.fulfill(**idle))
    return page


def ready(page):
    page.wait_for_selector("#controls[aria-busy=false]", state="attached")
    settle(page)


def begin(page, opened):
    page.evaluate("async (w) => (await import('/studio/page/work.js')).begin(w)", opened)
    ready(page)


def field(page, name):
    return page.locator("#panel").get_by_label(name, exact=True).filter(visible=True)


def tile(page, group, name):
    return page.get_by_role("radiogroup", name=group, exact=True).get_by_label(name, exact=True)


def test_a_keychain_is_made_with_the_controls(page, server, tmp_path):
    visit(page, server, work(text="Mia"))
    ready(page)
    assert field(page, "Hole side").count() == 0
    assert field(page, "Plate thickness").input_value() == "3"
    field(page, "Keyring hole").fill("4,5")
    tile(page, "Hole side", "Top").check()
    page.get_by_role("button", name="Add a layer").click()
    page.get_by_role("button", name="Add a layer").click()
    field(page, "Layer 2 width").fill("1.5")
    field(page, "Layer 2 colour").fill("#00ff00")
    page.get_by_role("button", name="Remove layer 1").click()
    tile(page, "Swatches of plate colour", "Red").check()
    tile(page, "Plate shape", "Rounded").focus()
    page.keyboard.press("ArrowLeft")
    assert work_in(page)["options"] == {
        "hole": ["4.5"],
        "hole_side": ["top"],
        "layers": ["1.5:#00ff00"],
        "plate_color": ["#e5383b"],
        "plate": ["rectangle"],
    }

    # A stencil takes no layers, so they go, in a step that can be undone.
    tile(page, "Lettering", "Stencil").check()
    ready(page)
    assert "layers" not in work_in(page)["options"]
    assert not page.get_by_role("button", name="Add a layer").is_visible()
    page.keyboard.press("Control+z")
    assert field(page, "Layer 1 width").input_value() == "1.5"

    # Download waits for a width that has only just been typed.
    field(page, "Width").fill("80")
    assert width_and_height(downloaded(page, tmp_path))[0] == pytest.approx(80, abs=0.05)

    # A problem is shown by its control, in its words, and the field stays where it is.
    border = field(page, "Border")
    border.focus()
    place = border.bounding_box()
    page.keyboard.type("x")
    page.locator("#controls .problem", has_text="Border must be a number").wait_for()
    assert page.locator("#problem").text_content() == ""
    assert border.bounding_box() == place
    page.get_by_role("button", name="Reset border").click()
    ready(page)
    assert page.locator("#controls .problem:visible").count() == 0

    # A row that comes above the field does not move it either.
    border.focus()
    place = border.bounding_box()
    script = (
        "async () => (await import('/studio/page/work.js')).setOption('options', 'icon', ['+'])"
    )
    page.evaluate(script)
    field(page, "Icon size").wait_for()
    assert border.bounding_box()["y"] == pytest.approx(place["y"], abs=1)

    # A search finds the rest. What is set then stays in sight.
    page.get_by_label("Find a setting").fill("magnet")
    assert "Goes with “Magnet size”" in page.locator("#controls").inner_text()
    field(page, "Magnet size, diameter").fill("6")
    field(page, "Magnet size, thickness").fill("4")
    page.get_by_label("Find a setting").fill("")
    ready(page)
    assert field(page, "Magnet size, diameter").input_value() == "6"
    assert field(page, "Plate thickness").input_value() == "4.7"


def test_titles_logos_and_atlases_have_their_own_controls(page, server, tmp_path):
    visit(page, server, work("render", "Hi", ".png", picture={"pixels": "160x90"}))
    tile(page, "Look", "Balloon").check()
    ready(page)
    assert field(page, "Font").inner_text() == "Fredoka"
    assert field(page, "Puffiness").input_value() == "1.15"
    assert field(page, "Width").count() == 0
    field(page, "Boldness").fill("500")
    tile(page, "Edges", "Tubes").check()
    page.get_by_label("Find a setting").fill("transparent")
    tile(page, "Swatches of background", "Transparent").check()
    page.get_by_label("Find a setting").fill("")
    ready(page)
    assert field(page, "Puffiness").count() == 0
    assert work_in(page)["options"] == {"variations": ["wght=500"], "tube": ["0.06"]}
    assert work_in(page)["picture"]["background"] == ["none"]

    begin(page, work("logo", "kept", top="NORTH"))
    assert field(page, "Text").input_value() == "NORTH"
    field(page, "Text").fill("SOUTH")
    field(page, "Round the bottom").fill("1921")
    assert work_in(page)["options"] == {"top": ["SOUTH"], "bottom": ["1921"]}

    begin(page, work("atlas", "kept", ".png", type="bitmap", em_pixels=12))
    assert field(page, "Text").count() == 0
    field(page, "More characters").fill("€")
    field(page, "Greek").check()
    with zipfile.ZipFile(io.BytesIO(downloaded(page, tmp_path).read_bytes())) as files:
        name = min((name for name in files.namelist() if name.endswith(".json")), key=len)
        held = {chr(glyph["unicode"]) for glyph in json.loads(files.read(name))["glyphs"]}
    assert held >= set("Az~€Ω")

    # Every control of the widest products can be built, and fits a small phone.
    page.set_viewport_size({"width": 320, "height": 600})
    for opened in (work("render", format=".html", picture={"pixels": "64x36"}), work()):
        begin(page, opened)
        page.get_by_label("Find a setting").fill(".")
        assert page.locator("#controls .control:visible").count() > 100
        assert page.evaluate("document.querySelector('#panel').scrollWidth") <= 320
