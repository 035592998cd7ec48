"""Nothing is lost: to a restart, another port, a second window, or a killed server."""

import json
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from judges import ROBOTO
from playwright.sync_api import expect
from studio_server import downloaded, running, settle, visit, work, work_in

from glyphcast.studio.files import FileStore
from glyphcast.studio.order import Order

STORED = Path(__file__).parents[1] / "stored"
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9"/></svg>'
DISC = '<svg xmlns="http://www.w3.org/2000/svg"><circle cx="5" cy="5" r="5"/></svg>'


def record(letter, text, step=1, held=True, **more):
    kept = {"id": letter * 32, "step": step, "changed": time.time_ns() // 10**6, "held": held}
    return kept | {"work": work(text=text)} | more


def recent(server):
    return [kept["work"] for kept in server.ask("kept/recent", {"count": 99})["designs"]]


def texts(server):
    return sorted(each["text"] for each in recent(server))


def test_what_replaces_a_kept_design_and_what_does_not(own_server):
    def keep(*given, **more):
        assert own_server.ask("kept/keep", record(*given, **more)) == {}

    keep("a", "Second", step=2)
    keep("a", "First", step=1)
    assert texts(own_server) == ["Second"], "a request that was overtaken"

    keep("b", "B", replaces={"id": "a" * 32, "step": 2})
    assert texts(own_server) == ["B", "Second"], "its window still has it open"
    own_server.ask("kept/release", {"id": "a" * 32, "step": 3})
    keep("b", "B", step=2, replaces={"id": "a" * 32, "step": 2})
    assert texts(own_server) == ["B", "Second"], "it went on after it was copied"
    keep("c", "C", replaces={"id": "a" * 32, "step": 3})
    assert texts(own_server) == ["B", "C"]

    keep("d", "C")
    assert texts(own_server) == ["B", "C"]
    own_server.ask("kept/delete", {"id": "d" * 32, "step": 1})
    assert texts(own_server) == ["B"]
    assert "error" in own_server.ask("kept/keep", record("a", "Out") | {"id": "../out"})
    assert [path.name for path in own_server.data.rglob("*.json")] == ["b" * 32 + ".json"]


def test_the_stored_form_opens_and_others_are_left_alone(server):
    stored = json.loads((STORED / "kept-design-1.json").read_bytes())
    later = stored | {"version": 2, "id": "e" * 32, "work": work(text="Later")}
    contents = {stored["id"]: json.dumps(stored), later["id"]: json.dumps(later), "f" * 32: '{"ve'}
    (server.data / "designs").mkdir(parents=True)
    for name, content in contents.items():
        (server.data / "designs" / f"{name}.json").write_text(content)
    assert recent(server) == [work("sign", "Zoë", ".3mf", hole=4)]
    assert len(list((server.data / "designs").iterdir())) == 3


# A studio that stops halfway through writing any large file, and says so.
STALLING = """
import os, sys, time
from glyphcast.studio.serve import studio

def fsync(descriptor, real=os.fsync):
    size = os.fstat(descriptor).st_size
    if size > 10_000:
        os.ftruncate(descriptor, size // 2)
        print("halfway", flush=True)
        time.sleep(600)
    real(descriptor)

os.fsync = fsync
studio(port=int(sys.argv[1]), browser=False)
"""


@pytest.fixture
def window(browser):
    """Opens pages that share their localStorage, as a browser's windows do."""
    context = browser.new_context(viewport={"width": 900, "height": 560})
    context.set_default_timeout(60_000)
    errors = []
    context.on("weberror", lambda error: errors.append(str(error.error)))
    yield context.new_page
    context.close()
    assert errors == []


def text_box(page):
    return page.get_by_role("textbox", name="Text", exact=True)


def wait_until_kept(page, state="kept"):
    page.wait_for_selector(f".keeping-state[data-state={state}]", state="attached")


def type_in(page, text):
    text_box(page).fill(text)
    wait_until_kept(page)


def wait_for_text(page, text):
    expect(text_box(page)).to_have_value(text, timeout=60_000)


def drop(page, files, onto="#stage"):
    """Drop files, given as their contents by name."""
    script = """files => {
        const transfer = new DataTransfer();
        for (const [name, bytes] of files)
            transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
    }"""
    contents = [[name, list(data)] for name, data in files.items()]
    page.dispatch_event(onto, "drop", {"dataTransfer": page.evaluate_handle(script, contents)})


def until(page, condition):
    """Return the page's work, once it meets the condition."""
    for _ in range(600):
        if condition(now := work_in(page)):
            return now
        page.wait_for_timeout(100)
    raise AssertionError(now)


def test_a_server_that_is_killed_in_the_middle_of_a_save_loses_nothing(
    window, tmp_path, monkeypatch
):
    monkeypatch.setenv("GLYPHCAST_DATA", str(tmp_path / "data"))
    long_text = "Fatal" + " " * 10_000

    def started(*arguments):
        return subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, text=True)

    page = window()
    with started("-c", STALLING, "0") as server:
        try:
            address = server.stdout.readline().split()[4]
            page.goto(address)
            wait_for_text(page, "Olivia")
            type_in(page, "Safe")
            text_box(page).fill(long_text)
            assert server.stdout.readline() == "halfway\n"
        finally:
            server.kill()
    wait_until_kept(page, "failed")
    [file] = (tmp_path / "data/designs").glob("*.json")
    assert json.loads(file.read_bytes())["work"]["text"] == "Safe"
    page.close()

    port = str(urlsplit(address).port)
    with started("-m", "glyphcast", "studio", "--no-browser", "--port", port) as server:
        try:
            server.stdout.readline()
            page = window()
            page.goto(address)
            wait_for_text(page, long_text)
        finally:
            server.terminate()
    assert list((tmp_path / "data/designs").iterdir()) == [file]
    assert json.loads(file.read_bytes())["work"]["text"] == long_text


def test_two_windows_a_reload_and_the_list_of_designs(window, own_server):
    first, second = window(), window()
    first.goto(own_server.address)
    wait_for_text(first, "Olivia")
    type_in(first, "Alpha")
    second.goto(own_server.address)
    wait_for_text(second, "Alpha")
    type_in(second, "Beta")
    text_box(first).fill("Alpha 2")
    first.reload()
    wait_for_text(first, "Alpha 2")
    wait_until_kept(first)
    assert texts(own_server) == ["Alpha 2", "Beta"]

    second.route("**/kept/keep", lambda route: route.abort())
    text_box(second).fill("Retried")
    wait_until_kept(second, "failed")
    second.unroute("**/kept/keep")
    wait_until_kept(second)
    assert texts(own_server) == ["Alpha 2", "Retried"]
    type_in(second, "Beta")

    second.get_by_role("button", name="New", exact=True).click()
    wait_for_text(second, "Olivia")
    second.close()
    first.get_by_role("button", name="Recent").click()
    first.get_by_role("button", name="Delete Beta").click()
    first.get_by_role("button", name="Restore Beta").wait_for()
    assert texts(own_server) == ["Alpha 2"]
    first.get_by_role("button", name="Restore Beta").click()
    first.get_by_role("button", name="Beta Keychain").click()
    wait_for_text(first, "Beta")
    type_in(first, "Beta 2")
    assert texts(own_server) == ["Alpha 2", "Beta 2"]

    # A change to another product leaves the design that it replaces in the list.
    drop(
        first,
        {"wedge.obj": b"v 0 0 0\nv 9 0 0\nv 0 9 0\nv 0 0 9\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4"},
    )
    assert until(first, lambda now: now["make"] == "emboss")["options"]["onto"] == ["wedge.obj"]
    wait_until_kept(first)
    assert [each["make"] for each in recent(own_server)] == ["emboss", "sign", "sign"]


def test_a_duplicated_tab_does_not_write_over_its_original(window, own_server):
    page = window()
    page.goto(own_server.address)
    wait_for_text(page, "Olivia")
    type_in(page, "Original")
    page.wait_for_function("() => sessionStorage['glyphcast-window-1'].includes('Original')")
    with page.expect_popup() as opening:
        page.evaluate("() => { open('/') }")  # It copies sessionStorage, as Duplicate does.
    wait_for_text(opening.value, "Original")
    type_in(opening.value, "Copy")
    assert texts(own_server) == ["Copy", "Original"]


def test_dropped_files_outlast_undo_a_restart_and_a_move(window, tmp_path):
    def icon(server, opened):
        [name] = opened["options"]["icon"]
        return (server.data / "files" / opened["files"][name]).read_text()

    page = window()
    with running(tmp_path) as server:
        visit(page, server)
        drop(page, {"mine.woff2": Path(ROBOTO).read_bytes(), "art.svg": SQUARE.encode()})
        first = until(page, lambda now: "icon" in now["options"])
        assert first["options"]["font"] == ["mine.woff2"]
        drop(page, {"art.svg": DISC.encode()})
        assert icon(server, until(page, lambda now: now != first)) == DISC
        page.get_by_role("button", name="Undo").click()
        assert icon(server, work_in(page)) == SQUARE

        page.evaluate("document.querySelector('#words').dataset.takes = 'options.plate'")
        drop(page, {"art.svg": DISC.encode()}, onto="#words")
        both = until(page, lambda now: now["options"].get("plate") == ["art-2.svg"])
        assert icon(server, both) == SQUARE
        drop(page, {"notes.docx": b"x"})
        page.get_by_text("cannot use “notes.docx”").wait_for()
        wait_until_kept(page)
        page.close()

    page = window()
    with running(tmp_path) as server:
        visit(page, server)
        assert work_in(page) == both
        expect(page.locator("#problem")).to_be_hidden()
        path = downloaded(page, tmp_path, "Save")
        assert path.name == "Olivia.glyphcast"

        written = b'version = 1\nmake = "sign"\ntext = "Bo"\nplate = "shapes/tag.svg"'
        drop(page, {"tag.toml": written})
        page.get_by_text("This design uses “tag.svg”").wait_for()
        drop(page, {"tag.svg": DISC.encode()})
        assert until(page, lambda now: now["files"])["options"] == {"plate": ["tag.svg"]}

        with page.expect_file_chooser() as choosing:
            page.get_by_role("button", name="Open", exact=True).click()
        choosing.value.set_files(path)
        assert until(page, lambda now: now["text"] == "Olivia") == both
        settle(page)


def test_what_the_browser_stored_is_carried_over_once(window, own_server):
    def stored(name):
        return (STORED / f"{name}.json").read_text("utf-8")

    page, tabs = window(), stored("glyphcast-studio-1")
    page.goto(own_server.address + "studio/page/studio.css")
    page.evaluate("tabs => { localStorage['glyphcast-studio-1'] = tabs }", tabs)
    page.goto(own_server.address)
    wait_for_text(page, "{Mia}")
    assert work_in(page) == work("sign", "{Mia}", ".stl", hole=5, plate_color="#0f8b8d")
    assert "dark" in page.get_attribute("body", "class")

    _, kit, batch, logo, title = recent(own_server)
    assert kit == work("kit", "", ".glb", chars="ABC")
    assert batch["table"] == {"typed": "name\nAl\nBéa", "file": None, "edits": {}}
    assert batch["batch"] == {"pack": ["200x200"]}
    assert (logo["format"], logo["options"]["top"]) == (".svg", ["BLUE HERON"])
    picture = {"pixels": "320x180", "animate": "wave"}
    gold = {"size": 20, "bevel": 0.4, "material": "gold"}
    assert title == work("render", "Zoë\nParty", ".gif", picture=picture, **gold)
    for each in (kit, batch, logo, title):
        assert Order(each, FileStore(own_server.data / "files")).design().make == each["make"]

    for kept in own_server.ask("kept/recent", {"count": 9})["designs"]:
        own_server.ask("kept/delete", kept)
    page.goto(own_server.address + "studio/page/studio.css")
    script = """([unsent, shown]) => {
        localStorage["glyphcast-unsent-1:" + JSON.parse(unsent).id] = unsent;
        sessionStorage["glyphcast-window-1"] = shown;
    }"""
    page.evaluate(script, [stored("glyphcast-unsent-1"), stored("glyphcast-window-1")])
    page.goto(own_server.address)
    wait_for_text(page, "Window")
    page.wait_for_function("() => !Object.keys(localStorage).join().includes('unsent')")
    assert texts(own_server) == ["Unsent", "Window"]
    assert page.evaluate("localStorage['glyphcast-studio-1']") == tabs


def test_options_that_a_tab_held_for_another_product_are_carried_over(own_server):
    options = {"size": ["9"], "mode": ["msdf"], "glow": ["0.1"], "font": ["mine.ttf"]}
    tabs = {
        "text": {"text": "Hi", "options": options, "output": "mesh.3mf"},
        "logo": {"text": None, "options": {"top": ["A"]}, "output": "logo.png"},
        "sign": 7,
    }
    own_server.ask("kept/carry-over", {"tab": "text", "tabs": tabs})
    assert recent(own_server) == [
        work("mesh", "Hi", ".3mf", size=9, font="mine.ttf"),
        work("render", "Hi", ".png", size=9, font="mine.ttf", glow=0.1, picture={"mode": "msdf"}),
        work("logo", "", ".flat.png", top="A"),
    ]
