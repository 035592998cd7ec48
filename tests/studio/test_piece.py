"""Work on the piece itself: dimension lines, dragging, clicking a model, and findings."""

import numpy as np
import pytest
import shapely
import trimesh
from studio_server import downloaded, settle, visit, work, work_in

import glyphcast as gc
from glyphcast.studio.files import FileStore
from glyphcast.studio.order import Order

BLOCK = trimesh.creation.box((60, 40, 20)).export(file_type="stl")


def changed(opened, changes):
    options = {k: v for k, v in (opened["options"] | changes).items() if v is not None}
    return opened | {"options": options}


def made(server, opened):
    return Order(opened, FileStore(server.data / "files")).design().result()


def findings_of(server, opened):
    return server.ask("piece/findings", {"work": opened, "fixes": True})["findings"]


def moved(server, opened, handle, origin, direction=(0, 0, -1)):
    asked = {"work": opened, "handle": handle, "origin": origin, "direction": direction}
    return server.ask("piece/move", asked)


def on_block(server, text="Hi", **options):
    return work(
        "emboss", text, onto="block.stl", files=server.upload("block.stl", BLOCK), **options
    )


@pytest.mark.parametrize(
    "opened, kind, name",
    [
        (work("sign", "Hello", size=4), "strokes", "Thicken the letters"),
        (work("sign", "Bob", style="stencil", bridge=0.25), "bridges", "Widen the bridges"),
        (work("nameplate", "Ann", base_depth=1), "balance", "Deepen the base"),
        (work("mesh", "Hello", size=4), "strokes", "Thicken the letters"),
        (work("mesh", "Hello", size=4, cylinder=20), "strokes", "Thicken the letters"),
    ],
    ids=["sign", "stencil", "nameplate", "text", "wrapped text"],
)
def test_each_fix_mends_its_finding(server, opened, kind, name):
    finding = {each["kind"]: each for each in findings_of(server, opened)}[kind]
    assert finding["fix"]["name"].startswith(name)
    mended = changed(opened, finding["fix"]["changes"])
    assert kind not in [each["kind"] for each in findings_of(server, mended)]


def test_plain_text_is_marked_on_its_front_even_along_an_arc(server):
    opened = work("mesh", "Hello", size=4, depth=2, arc=15)
    places = np.array(findings_of(server, opened)[0]["places"])
    solid = gc.extrude("Hello", size=4, depth=2, arc=15)
    assert np.allclose(places[:, 2], solid.bounds[1, 2])
    assert shapely.contains_xy(shapely.geometry.shape(solid.shape), *places[:, :2].T).all()


def test_only_what_will_be_printed_is_checked(server):
    thin = work("sign", "Hello", size=4)
    assert server.ask("piece", {"work": thin})["isChecked"]
    others = [thin | {"format": ".png"}, work("mesh", "Hi", ".glb"), work("render", "Hi", ".png")]
    for opened in [*others, work("atlas", "", ".json")]:
        assert server.ask("piece", {"work": opened})["isChecked"] is False


def test_an_option_with_no_effect_can_be_removed(server):
    (note,) = server.ask("piece", {"work": work(magnets=3)})["findings"]
    assert note["problem"] == "“magnets” has no effect without “magnet”."
    assert note["fix"]["changes"] == {"magnets": None}


def test_a_name_that_grows_over_its_hole_is_mended_in_one_step(server):
    opened = work("sign", "Maximilian", hole=4, hole_at="-14,0")
    (finding,) = server.ask("piece", {"work": opened})["findings"]
    assert made(server, changed(opened, finding["fix"]["changes"])).mesh().bodies == 1


def test_a_batch_moves_the_hole_of_the_row_that_it_shows(server):
    table = {"typed": "name\nAl\nBo", "file": None, "edits": {}}
    opened = work("sign", "{name}", table=table, hole=4, hole_side="right")
    changes = moved(server, opened, "hole_at", (0, 14, 50))["changes"]
    assert changes == {"hole_at": ["0,14"], "hole_side": None}


def test_a_ray_presses_text_on_the_face_that_it_meets(server):
    opened = on_block(server, size=6, up="0,1,0")
    changes = moved(server, opened, "at", (15, -60, 42), (0, 1, -1))["changes"]
    assert changes == {"at": ["15,-20,2"], "toward": ["0,1,0"], "up": None}
    assert made(server, changed(opened, changes)).bounds[0, 1] == pytest.approx(-20.6)
    assert moved(server, opened, "at", (100, 0, 50)) == {"changes": {}}


def test_text_slides_in_from_an_edge_and_is_refused_by_a_face_too_small(server):
    opened = on_block(server, "Hello", size=20)
    (at,) = moved(server, opened, "at", (29, 19, 50))["changes"]["at"]
    assert 0 <= float(at.split(",")[0]) < 10
    refusal = moved(server, opened, "at", (90, 0, 0), (-1, 0, 0))["error"]
    assert "size of at most" in refusal["message"]


@pytest.mark.parametrize(
    "handle, origin, direction",
    [
        ("font", (0, 0, 9), (0, 0, -1)),
        ("icon_at", (0, 0, 9), (0, 0, -1)),
        (["hole_at"], (0, 0, 9), (0, 0, -1)),
        ("hole_at", (0, 0), (0, 0, -1)),
        ("hole_at", (0, 0, 1e300), (0, 0, -1)),
        ("hole_at", "123", (0, 0, -1)),
        ("hole_at", (0, 0, 9), (0, 0, 0)),
        ("hole_at", (0, 0, 9), None),
    ],
)
def test_a_move_that_makes_no_sense_is_refused(server, handle, origin, direction):
    assert "error" in moved(server, work(hole=4), handle, origin, direction)


def examined(page):
    settle(page)
    page.wait_for_selector("#findings[aria-busy=false]", state="attached")


def on_page(page, point):
    """Return where a point of the piece is in the window."""
    script = "async (p) => (await import('/studio/page/view/view.js')).toScreen(p)"
    stage = page.locator("#stage").bounding_box()
    return np.add(page.evaluate(script, list(point)), (stage["x"], stage["y"]))


def until_changed(page, act):
    """Do something that changes the work after a while, and return its options then."""
    page.evaluate(
        """async () => {
            const { onChange } = await import('/studio/page/work.js');
            document.body.dataset.changed = false;
            onChange(() => (document.body.dataset.changed = true));
        }"""
    )
    act()
    page.wait_for_selector("body[data-changed=true]", state="attached")
    examined(page)
    return work_in(page)["options"]


def test_a_hole_is_dragged_and_nudged_and_the_lines_give_the_files_size(server, page, tmp_path):
    visit(page, server, work("sign", "Mia", hole=4))
    examined(page)
    grip = page.get_by_role("button", name="Move the hole")

    def drag():
        grip.hover()
        page.mouse.down()
        page.mouse.move(*on_page(page, (5, 12, 3)), steps=3)
        page.mouse.up()

    def nudge():
        for key in ("ArrowRight", "ArrowRight", "Shift+ArrowUp"):
            page.keyboard.press(key)

    (dropped,) = until_changed(page, drag)["hole_at"]
    assert np.allclose(np.array(dropped.split(","), float), (5, 12), atol=0.3)
    until_changed(page, nudge)
    solid = trimesh.load(downloaded(page, tmp_path))
    rings = [shapely.Polygon(ring[:, :2]) for ring in solid.section((0, 0, 1), (0, 0, 1)).discrete]
    assert np.allclose(min(rings, key=shapely.area).centroid.coords[0], (7, 17), atol=0.3)
    lengths = page.locator(".piece-length:visible").all_inner_texts()
    assert np.allclose([float(said.split()[0]) for said in lengths], solid.extents, atol=0.051)

    assert "hole_at" not in until_changed(page, lambda: grip.press("Delete"))
    page.get_by_role("button", name="Guides").click()
    assert not grip.is_visible()
    page.get_by_role("button", name="Guides").click()
    grip.wait_for()
    page.get_by_label("Format", exact=True).select_option(".png")
    grip.wait_for(state="hidden")


def test_a_finding_is_marked_and_mended_in_one_step(server, page):
    visit(page, server, thin := work("sign", "Hello", size=4))
    examined(page)
    stage = page.locator("#stage").bounding_box()
    said = gc.sign("Hello", size=4).report()[0].problem.capitalize().removesuffix(".")
    assert said in page.locator("#findings").inner_text()
    marks = page.locator(".piece-mark").first.bounding_box()
    places = np.array([on_page(page, place) for place in findings_of(server, thin)[0]["places"]])
    middle = marks["x"] + marks["width"] / 2, marks["y"] + marks["height"] / 2
    assert np.allclose(middle, (places.min(0) + places.max(0)) / 2, atol=15)

    until_changed(page, lambda: page.locator("#findings button").first.press("Enter"))
    assert page.locator("#findings").inner_text() == ""
    assert page.locator("#stage").bounding_box() == stage
    assert page.evaluate("document.activeElement !== document.body")
    assert until_changed(page, lambda: page.keyboard.press("Control+z")) == thin["options"]


def test_a_click_puts_the_text_on_a_model(server, page, tmp_path):
    visit(page, server, on_block(server, size=14, height=1))
    examined(page)
    until_changed(page, page.get_by_role("button", name="Side view").click)
    until_changed(page, lambda: page.mouse.click(*on_page(page, (30, 3, 2))))
    assert "camera" not in work_in(page)["picture"]  # The view faces the text again.
    solid = trimesh.load(downloaded(page, tmp_path))
    raised = solid.vertices[solid.vertices[:, 0] > 30.5]
    assert solid.is_volume and solid.bounds[1, 2] == pytest.approx(10)
    assert np.allclose((raised.min(0) + raised.max(0)) / 2, (31, 3, 2), atol=0.5)
