"""The gallery: its cards, their pictures, and starting from one."""

import io
import json

import numpy as np
import psutil
import pytest
from judges import solid
from PIL import Image
from studio_server import running, settle, visit, work, work_in

from glyphcast.jobs import registry
from glyphcast.rendering.looks import LOOKS
from glyphcast.studio.files import FileStore
from glyphcast.studio.gallery import CARDS
from glyphcast.studio.gallery.thumbnails import thumbnail
from glyphcast.studio.offered import offered
from glyphcast.studio.order import Order
from glyphcast.studio.shown import result_of

SIZE = (96, 64)
COASTERS = '''
import glyphcast as gc

def coaster(text: str, diameter: float = 90):
    """Make a round coaster."""
    return gc.stack((gc.Shape.circle(diameter), 3, "lime"))
'''


def pixels_of(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGBA")).astype(int)


def pictured(server, opened, size=SIZE):
    while (answer := server.ask("thumbnail", {"work": opened, "size": size})) == {"pending": True}:
        pass
    return answer


def test_every_product_and_look_has_a_card():
    assert {card.make for card in CARDS} == set(registry.BUILT_IN)
    assert {card.picture.get("look") for card in CARDS} >= set(LOOKS)
    assert len({card.title for card in CARDS}) == len(CARDS)


@pytest.mark.parametrize("card", CARDS, ids=lambda card: card.name)
def test_a_card_is_a_sound_design_with_a_picture(card, tmp_path):
    store = FileStore(tmp_path)
    opened = card.work(store)
    order = Order(opened, store)
    assert card.format in order.maker.suffixes
    assert set(card.keeps) <= offered(card.make, "options").keys()
    assert order.design().idle_notes() == []

    pixels = pixels_of(thumbnail(opened, store, SIZE))
    assert pixels.shape == (64, 96, 4)
    assert (np.abs(pixels - pixels[:, :1]).max(2) > 30).mean() > 0.04

    if card.group == "prints" and card.make != "mesh":
        piece = result_of(order)
        solid(piece.mesh(), rays=1000)
        found = [finding.message for finding in piece.report()]
        assert len(found) == (card.name == "braille"), found  # It asks for capitals.


def test_a_long_greeting_on_the_topper_card_still_fits_a_cake(tmp_path):
    store = FileStore(tmp_path)
    (card,) = [card for card in CARDS if card.make == "topper"]
    order = Order(card.work(store) | {"text": "Happy Birthday Anna"}, store)
    assert 120 < np.ptp(result_of(order).mesh().bounds[:, 0]) < 200


def test_a_thumbnail_shows_the_whole_work_at_rest(server):
    plain = pictured(server, work(text="Hi", color="red", plate_color="blue"))
    pixels = pixels_of(plain)
    assert pixels[0, 0, 3] == 0
    assert ((pixels[..., 0] > 200) & (pixels[..., 2] < 80)).sum() > 100
    assert ((pixels[..., 2] > 200) & (pixels[..., 0] < 80)).sum() > 100

    moved = {"camera": "position 0,0,9 target 90,0,0", "animate": "spin", "pixels": "9x9"}
    assert pictured(server, work(color="red", plate_color="blue", picture=moved)) == plain
    assert pictured(server, work(text="Ho", color="red", plate_color="blue")) != plain

    flat = work("render", "word " * 4000, picture={"mode": "msdf", "background": "lime"})
    assert tuple(pixels_of(pictured(server, flat))[0, 0]) == (0, 255, 0, 255)

    [worker] = [each for each in psutil.Process(server.process.pid).children() if each.nice() == 19]
    assert "worker_loop" in " ".join(worker.cmdline())


def test_a_thumbnail_refuses_what_it_cannot_draw(server, tmp_path):
    for size in ([0, 9], [9, 5000], [9.5, 9], [9], "99", None):
        assert "pixels" in pictured(server, work(), size)["error"]["message"]
    assert "Reload" in pictured(server, {"make": "sign"})["error"]["message"]
    assert pictured(server, work(hole="wide"))["error"]["control"] == "hole"
    assert "no font has" in pictured(server, work(text="\U0010fffd"))["error"]["message"]

    (tmp_path / "own.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    not_given = work(icon=str(tmp_path / "own.svg"))
    assert "does not have own.svg" in pictured(server, not_given)["error"]["message"]


def test_other_packages_get_cards_and_pictures_need_no_opengl(tmp_path):
    site = tmp_path / "site"
    (about := site / "coasters-1.0.dist-info").mkdir(parents=True)
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: coasters\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text(
        "[glyphcast.products]\nbeer_mat = coasters:coaster\nbroken = absent:thing\n"
    )
    (site / "coasters.py").write_text(COASTERS)
    for module in ("moderngl", "glcontext"):
        (site / f"{module}.py").write_text("raise ImportError")

    with running(tmp_path, PYTHONPATH=str(site)) as server:
        *ours, card = server.ask("gallery")["cards"]
        assert len(ours) == len(CARDS)
        assert (card["title"], card["about"]) == ("Beer mat", "Make a round coaster")
        red, green, _, alpha = pixels_of(pictured(server, card["work"]))[32, 48]
        assert green > 200 > 80 > red and alpha == 255

        log = tmp_path / "log"
        assert "'broken' of the package coasters cannot be loaded" in log.read_text()
        log.write_text("")


def test_cards_are_offered_though_nothing_can_be_stored(tmp_path):
    (tmp_path / "file").touch()
    store = FileStore(tmp_path / "file" / "folder")
    assert all(card.described(store)["work"]["files"] == {} for card in CARDS)


def test_the_server_stops_quietly_in_the_middle_of_a_picture(tmp_path):
    slow = work("render", "".join(map(chr, range(33, 127))) * 2, inflate=1, quality=128)
    with running(tmp_path) as server:  # It checks that nothing is logged.
        asking = {"work": slow, "size": [1024, 1024]}
        assert server.ask("thumbnail", asking) == {"pending": True}
        waiting = server.sent("/api/thumbnail", asking)
        workers = psutil.Process(server.process.pid).children()
    waiting.close()
    assert workers
    assert psutil.wait_procs(workers, timeout=60)[1] == []


def picture_of(text):
    return lambda sent: sent.url.endswith("/thumbnail") and text in sent.post_data


def card_called(holder, title):
    return holder.get_by_role("button", name=title, exact=True)


def test_one_click_starts_from_a_card_and_keeps_the_text(page, server):
    text = 'Jo, "Al"\n$& {x}'
    visit(page, server, work(text=text, language="tr", hole=3))
    rail, box = page.locator("#gallery"), page.get_by_role("textbox", name="Text", exact=True)
    first = work_in(page)

    card_called(rail, "Balloon title").click()
    title = work_in(page)
    assert (title["make"], title["text"], title["format"]) == ("render", text, ".png")
    assert (title["options"], title["picture"]) == ({"language": ["tr"]}, {"look": ["balloon"]})
    assert rail.locator("[aria-current=true]").inner_text() == "Balloon title"
    page.keyboard.press("Control+z")
    assert work_in(page) == first

    card_called(rail, "Name tags").click()
    tags = work_in(page)
    assert tags["text"] == "{name}"
    rows = server.ask("batch/table", {"work": tags})["rows"]
    assert [row["texts"]["text"] for row in rows[:2]] == [text, "Maximilian"]
    card_called(rail, "Round badge").click()
    assert (work_in(page)["options"]["top"], work_in(page)["table"]) == ([text], None)

    box.fill("Bo")
    card_called(rail, "Font atlas").click()
    card_called(rail, "On your model").click()
    settle(page)
    assert box.input_value() == "Bo"
    assert page.locator("#problem").inner_text() == ""

    # A list of the user's own gives its row's text, and comes back with the card for lists.
    table = {"typed": "first,last\nAda,King\nAl,Ng", "file": None, "edits": {}}
    with page.expect_request(picture_of("Ada King")):
        visit(page, server, work(text="{first} {last}", table=table))
    card_called(rail, "Door sign").click()
    assert work_in(page)["text"] == "Ada King"
    card_called(rail, "Name tags").click()
    assert (work_in(page)["text"], work_in(page)["table"]) == ("{first} {last}", table)


def test_pictures_wait_for_a_pause_and_keys_reach_every_card(page, server):
    page.set_viewport_size({"width": 320, "height": 620})
    asked = []
    page.on("request", lambda sent: sent.url.endswith("/thumbnail") and asked.append(sent))
    visit(page, server, work("mesh", "A", size=20))
    rail = page.locator("#gallery")

    def pictures_of(text):
        sent = map(json.loads, {request.post_data for request in asked})
        return [each for each in sent if each["work"]["text"] == text and each["size"][0] == 114]

    # Each key's timer is set before the one that waits for a pause, so it always fires first.
    typing = """async () => {
        const { change } = await import("/studio/page/work.js");
        ["Ab", "Abc", "Abcd", "Abcde"].forEach((text, nth) => {
            setTimeout(() => change("text", (draft) => { draft.text = text; }), 40 * nth);
        });
    }"""
    with page.expect_request(picture_of("Abcde")):
        page.evaluate(typing)
    rail.locator("[data-card=lettering][data-picture=own] img").wait_for()
    assert not any(map(pictures_of, ("Ab", "Abc", "Abcd")))
    assert 1 <= len(pictures_of("Abcde")) <= 5  # No more are in sight.
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    def focused():
        return page.evaluate("document.activeElement.innerText.split('\\n')[0]")

    [stop] = rail.locator("[tabindex='0']").all()
    stop.focus()
    assert focused() == "3D letters"
    page.keyboard.press("ArrowLeft")
    assert focused() == "Balloon title"
    page.keyboard.press("Home")
    page.keyboard.press("Enter")
    overview = page.get_by_role("dialog", name="What would you like to make?")
    assert overview.locator("[data-card]").count() == len(CARDS)
    for key in ("ArrowDown", "ArrowRight"):  # There are two columns.
        page.keyboard.press(key)
    assert focused() == "Cake topper"
    page.keyboard.press("Enter")
    assert (work_in(page)["make"], work_in(page)["text"]) == ("topper", "Abcde")
    assert focused() == "See all"
