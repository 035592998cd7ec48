"""The view shows the work, and a downloaded picture is what the view showed."""

import io
import json
import struct
import threading

import numpy as np
import pytest
import trimesh
from PIL import Image
from scipy import ndimage
from studio_server import downloaded, settle, visit, work, work_in

import glyphcast as gc
from glyphcast.jobs.design import Design
from glyphcast.studio.files import FileStore
from glyphcast.studio.order import Order
from glyphcast.studio.shown import rendering_of, result_of

VIEW = "(await import('/studio/page/view/view.js'))"
TITLE = {"pixels": "320x200", "background": "white", "floor": "none"}


def preview(server, opened, **wishes):
    """Return a preview's head, and its blobs by name."""
    packet = server.ask("preview", {"work": opened, "exact": True} | wishes)
    assert isinstance(packet, bytes), packet
    end = 4 + struct.unpack_from("<I", packet)[0]
    head, blobs = json.loads(packet[4:end]), {}
    for name, size in head["blobs"]:
        blobs[name], end = packet[end : end + size], end + size
    return head, blobs


def ink_of(pixels):
    """Return where a picture is not white."""
    return np.asarray(pixels)[..., :3].min(-1) < 200


def margins_of(ink):
    """Return the blank pixels at the left, the right, the top and the bottom."""
    columns, rows = ink.any(0), ink.any(1)
    return [int(line.argmax()) for line in (columns, columns[::-1], rows, rows[::-1])]


# The camera


def test_a_roll_turns_the_picture_anticlockwise():
    def picture(roll):
        camera = f"position 0.3,0.35,4 target 0.3,0.35,0 fov 20 roll {roll}"
        return gc.render("F", camera=camera, **TITLE | {"pixels": (96, 96)})

    level, rolled = ink_of(picture(0).pixels), ink_of(picture(90).pixels)
    assert (np.rot90(level) != rolled).mean() < 0.01 < (level != rolled).mean()
    assert picture(90).camera.roll == 90


@pytest.mark.parametrize("text", ["I", "A much longer title"])
def test_a_camera_that_fits_frames_any_text_and_gives_a_fixed_one(text):
    options = TITLE | {"pixels": (160, 100)}
    fitted = gc.render(text, camera=gc.Camera((2, 1, 3), roll=20, fit=1), **options)
    assert 6 <= min(margins_of(ink_of(fitted.pixels))) <= 15
    assert fitted.camera.fit is None
    again = gc.render(text, camera=fitted.camera, **options)
    assert (ink_of(again.pixels) != ink_of(fitted.pixels)).mean() < 0.001


def test_a_look_does_not_zoom_a_fixed_camera():
    first = gc.render("Hi", look="balloon")
    second = gc.render("Hi", look="balloon", camera=first.camera)
    assert second.subject.view.half == pytest.approx(first.subject.view.half)


# The server


def test_a_preview_has_the_size_of_the_file_and_sends_each_blob_once(server, tmp_path):
    head, blobs = preview(server, work("sign", "Olivia", hole=4))
    gc.sign("Olivia", hole=4).save(tmp_path / "sign.stl")
    judged = trimesh.load(tmp_path / "sign.stl")
    assert head["size"] == pytest.approx(judged.extents, abs=1e-3)
    assert head["report"][1:] == [f"{judged.volume / 1000:.1f} cm³", "1 piece"]
    assert blobs and not preview(server, work("sign", "Olivia", hole=4), have=list(blobs))[1]

    inches = preview(server, work("mesh", "H", units="in", ink_height=2))[0]
    assert inches["size"][1] == pytest.approx(50.8, abs=0.01)


@pytest.mark.parametrize("make", ["mesh", "sign", "render"])
def test_the_format_changes_only_the_frame(server, make):
    heads = [
        preview(server, work(make, "Two\nlines", format), stage=[1280, 720])[0]
        for format in (".stl", ".png", ".gif", ".html")
    ]
    assert [head["solid"]["frame"] for head in heads] == [None] + 3 * [[1280, 720]]
    assert all(head["solid"]["picture"] == heads[0]["solid"]["picture"] for head in heads)


def test_a_quick_preview_says_when_a_better_one_will_follow(server):
    moving = work("render", "Hi", ".gif", picture={"animate": "spin"})
    quick, exact = (preview(server, moving, exact=each)[0] for each in (False, True))
    assert not quick["final"] and not quick["solid"]["picture"]["motion"]["animated"]
    assert exact["final"] and exact["solid"]["picture"]["motion"]["animated"]
    assert preview(server, work("sign"), exact=False)[0]["final"]


def test_flat_things_come_as_images(server):
    head, blobs = preview(server, work("atlas", format=".json", chars="AB"))
    [page] = head["flats"]["images"]
    assert head["solid"] is None and head["size"] is None
    assert np.array_equal(
        Image.open(io.BytesIO(blobs[page["blob"]])), gc.atlas(chars="AB").pages[0]
    )

    head, blobs = preview(server, work("sign", format=".svg", hole=4))
    [sheet] = head["flats"]["images"]
    assert head["solid"] and b'stroke="#FF0000" stroke-width="1.25"' in blobs[sheet["blob"]]

    head, _ = preview(server, work("logo", format=".flat.png", top="TEA"))
    assert head["solid"] is None and head["flats"]["ground"] == "clear"


def test_a_look_s_font_gives_its_axes(server):
    head, _ = preview(server, work("render", picture={"look": "chrome"}))
    assert [(axis["tag"], axis["value"]) for axis in head["axes"]] == [("wght", 900)]


@pytest.mark.parametrize(
    "wishes", [{"stage": [0, 5]}, {"stage": "wide"}, {"stage": [1e99, 1]}, {"have": [[]]}]
)
def test_a_strange_wish_is_refused(server, wishes):
    assert "Reload" in server.ask("preview", {"work": work()} | wishes)["error"]["message"]


def test_a_picture_too_large_to_download_is_refused_in_the_view_too(server):
    opened = work("render", format=".png", picture={"pixels": "8000x8000"})
    assert server.ask("preview", {"work": opened})["error"]["control"] == "pixels"


def test_a_design_is_made_once_for_all_who_ask(tmp_path, monkeypatch):
    made, making = [], Design.result
    monkeypatch.setattr(Design, "result", lambda design: made.append(design) or making(design))
    orders = [Order(work("sign", "Once", each), FileStore(tmp_path)) for each in (".stl", ".png")]
    threads = [threading.Thread(target=result_of, args=[order]) for order in 2 * orders]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    rendering_of(orders[1], pixels=(64, 64))
    assert len(made) == 1
    assert result_of(Order(work("sign", "Once", hole=4), FileStore(tmp_path))) and len(made) == 2


# The page


def seen(page):
    """Return the canvas as the user sees it."""
    return Image.open(io.BytesIO(page.get_by_label("Preview", exact=True).screenshot()))


def assert_same_picture(view, file):
    """The two differ in size and in how edges are sampled, so both are softened."""
    view = np.asarray(view.convert("RGB").resize(file.size, Image.Resampling.LANCZOS), float)
    error = ndimage.gaussian_filter(view - np.asarray(file.convert("RGB")), (1.5, 1.5, 0))
    error = np.abs(error)[4:-4, 4:-4]  # The frame's own edge is left out.
    assert error.mean() < 1 and np.quantile(error, 0.999) < 20


def drag(page, x, y, button="left"):
    box = page.get_by_label("Preview", exact=True).bounding_box()
    start = box["x"] + box["width"] / 4, box["y"] + box["height"] / 4
    page.mouse.move(*start)
    page.mouse.down(button=button)
    page.mouse.move(start[0] + x, start[1] + y, steps=2)
    page.mouse.up(button=button)
    settle(page)


def test_the_download_is_what_the_view_shows(page, server, tmp_path):
    visit(page, server, work("render", "Tide", ".png", picture=TITLE))
    views = [seen(page)]

    def check():
        settle(page)
        views.append(seen(page))
        assert (ink_of(views[-1]) != ink_of(views[-2])).mean() > 0.02
        assert_same_picture(views[-1], Image.open(downloaded(page, tmp_path)))

    drag(page, 90, 40)
    check()

    # Typing keeps the angle, and keeps the longer text in the frame.
    turned = work_in(page)["picture"]["camera"]
    page.get_by_label("Text", exact=True).fill("Tides turn")
    check()
    assert work_in(page)["picture"]["camera"] == turned
    assert min(margins_of(ink_of(views[-1])[4:-4, 4:-4])) > 4

    page.get_by_label("Preview", exact=True).hover()
    page.mouse.wheel(0, -400)
    drag(page, 60, -30, "right")
    page.get_by_role("slider", name="Tilt").fill("25")
    check()
    assert min(margins_of(ink_of(views[-1])[4:-4, 4:-4])) == 0  # It is zoomed past the frame.

    page.get_by_role("button", name="Reset the view").click()
    settle(page)
    assert "camera" not in work_in(page)["picture"]
    page.get_by_role("button", name="Undo").click()
    settle(page)
    assert_same_picture(seen(page), views[-1])


def test_points_of_the_piece_are_found_on_the_screen(page, server):
    picture = TITLE | {"pixels": "400x300"}
    visit(page, server, work("sign", "H", ".png", plate="rectangle", picture=picture))
    canvas = page.get_by_label("Preview", exact=True)
    for key in ("ArrowLeft", "ArrowLeft", "Shift+ArrowUp", "-", "-"):
        canvas.press(key)
    page.get_by_role("slider", name="Tilt").fill("-15")
    settle(page)

    points = gc.sign("H", plate="rectangle").mesh().vertices.tolist()
    spots = np.array(page.evaluate(f"async (all) => all.map({VIEW}.toScreen)", points))
    box, stage = canvas.bounding_box(), page.locator("#stage").bounding_box()
    on_canvas = spots - (box["x"] - stage["x"], box["y"] - stage["y"])
    ink = np.pad(ink_of(seen(page))[4:-4, 4:-4], 4)
    left, right, top, bottom = margins_of(ink)
    assert on_canvas.min(0) == pytest.approx((left, top), abs=2.5)
    assert on_canvas.max(0) == pytest.approx((ink.shape[1] - right, len(ink) - bottom), abs=2.5)

    ray = page.evaluate(f"async (spot) => {VIEW}.rayAt(...spot)", spots[0].tolist())
    assert np.linalg.norm(np.cross(np.subtract(points[0], ray["origin"]), ray["direction"])) < 1e-6


def test_the_view_outlives_a_lost_context_a_refusal_and_a_stopped_server(page, server):
    visit(page, server, work("render", "Hi", ".gif", picture=TITLE | {"animate": "rise"}))
    at_rest = seen(page)
    still = gc.render("Hi", animate="rise", **TITLE | {"pixels": (320, 200)})
    assert_same_picture(at_rest, Image.fromarray(still.pixels))
    assert page.get_by_role("button", name="Play", exact=True).is_visible()

    page.evaluate("""() => {
        const gl = document.querySelector("#stage canvas").getContext("webgl2");
        (window.losing = gl.getExtension("WEBGL_lose_context")).loseContext();
    }""")
    page.get_by_text("lost its graphics context").wait_for()
    page.evaluate("""() => new Promise((done) => {
        document.querySelector("#stage canvas").addEventListener("drawn", done);
        losing.restoreContext();
    }).then(() => null)""")
    assert_same_picture(seen(page), at_rest)

    text = page.get_by_label("Text", exact=True)
    text.fill(" ")
    page.get_by_text("nothing to draw").first.wait_for()
    settle(page)

    page.route("**/api/preview", lambda route: route.abort())
    text.fill("Ho")
    page.get_by_text("server has stopped").first.wait_for()
    page.unroute("**/api/preview")
    page.wait_for_selector("#stage:not(.view-outdated)[aria-busy=false]")
    assert (ink_of(seen(page)) != ink_of(at_rest)).mean() > 0.02
    page.errors[:] = [said for said in page.errors if "ERR_FAILED" not in said]
