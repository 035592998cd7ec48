"""What the studio hands over: formats, caveats, files and code."""

import io
import json
import os
import runpy
import shlex
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import psutil
import pytest
import solidcheck
import trimesh
from judges import ROBOTO, gltf_json
from PIL import Image
from studio_server import downloaded, visit, work, work_in

import glyphcast as gc
from glyphcast.cli.main import main
from glyphcast.io.formats import FORMATS
from glyphcast.studio import caveats
from glyphcast.studio.delivery import Delivery
from glyphcast.studio.files import FileStore
from glyphcast.studio.formats import formats_of, suffix_of
from glyphcast.studio.order import Order

SMALL = {"pixels": "64x48"}
MOVING = SMALL | {"animate": "pop", "duration": 0.5, "fps": 6}
CLEAR = {"background": "none"}
LONG_FILM = work("render", format=".gif", picture={"animate": "spin", "duration": 60})
NAMES = {"typed": "name\nAl\nBo", "file": None, "edits": {}}


def fetched(server, opened, folder):
    """Download a work, and return the file's path and its warnings."""
    reply = server.sent("/api/download", {"work": opened}).getresponse()
    data = reply.read()
    assert reply.getheader("content-disposition"), data
    path = folder / unquote(reply.getheader("content-disposition").partition("''")[2])
    path.write_bytes(data)
    return path, json.loads(unquote(reply.getheader("x-warnings")))


def contents(path):
    """Return the bytes of a download's files, by name."""
    if path.suffix != ".zip":
        return {path.name: path.read_bytes()}
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def extents(path):
    return np.ptp(solidcheck.load(str(path)), axis=(0, 1))


def test_each_product_lists_what_it_can_be(server):
    def listed(query):
        answer = server.ask(f"formats?make={query}")
        return answer["usual"], {offer["format"] for offer in answer["formats"]}

    usual, formats = listed("sign")
    assert usual == ".3mf" and {".stl", ".svg", ".png", ".mp4", ".html", ".glb"} < formats
    usual, formats = listed("render")
    assert usual == ".png" and {".stl", ".3mf", ".glb", ".gif"} < formats
    assert {".png", ".flat.png"} < listed("logo")[1]
    assert listed("atlas") == (".png", {".png"})
    assert listed("sign&batch")[1] == set(gc.Piece.SUFFIXES)
    every = [*formats_of("sign"), *formats_of("colliders")]
    assert {suffix_of(offer.format) for offer in every} == set(FORMATS)


def test_a_newly_registered_format_is_offered_with_its_caveats(tmp_path, monkeypatch):
    monkeypatch.setitem(FORMATS, ".new", FORMATS[".stl"]._replace(suffix=".new"))
    monkeypatch.setattr(gc.Piece, "SUFFIXES", (*gc.Piece.SUFFIXES, ".new"))
    assert formats_of("sign")[-1] == (".new", "NEW")
    order = Order(work(format=".new"), FileStore(tmp_path))
    (caveat,) = caveats.caveats_of(Delivery(order))
    assert caveat.message.startswith("NEW has no colours")


def test_a_format_that_is_not_offered_gives_the_usual_one(server, tmp_path):
    assert fetched(server, work("nameplate", format=".svg"), tmp_path)[0].name == "Hi.3mf"


@pytest.mark.parametrize("make", ["mesh", "render", "sign"])
def test_a_glb_is_as_large_as_the_stl(server, tmp_path, make):
    in_millimetres, _ = fetched(server, work(make, format=".stl", size=30), tmp_path)
    in_metres, _ = fetched(server, work(make, format=".glb", size=30), tmp_path)
    assert 20 < extents(in_millimetres)[0] < 60
    assert extents(in_metres) * 1000 == pytest.approx(extents(in_millimetres), rel=1e-4)


@pytest.mark.parametrize("look", ["balloon", "retro", "stone"])
def test_a_title_is_the_solid_that_it_shows(server, tmp_path, look):
    title = work("render", "Hey", ".stl", size=30, picture=MOVING | {"look": look})
    path, _ = fetched(server, title, tmp_path)
    assert solidcheck.inspect(solidcheck.load(str(path)), 4000).solid
    shown = gc.render("Hey", size=30, look=look).subject.scene
    assert extents(path) == pytest.approx(np.ptp(shown.bounds, axis=0), rel=1e-3)


def test_a_picture_of_a_film_is_the_frame_at_which_the_view_rests(server, tmp_path):
    waving = work("render", format=".png", picture=SMALL | CLEAR | {"animate": "wave"})
    path, _ = fetched(server, waving, tmp_path)
    film = gc.render("Hi", pixels=(64, 48), background="none", animate="wave")
    assert np.array_equal(Image.open(path), film.pixels) and film.pixels.any()


def test_a_refusal_names_no_folder(server):
    said = server.ask("download", {"work": work("mesh", " ")})["error"]["message"]
    assert "nothing to write" in said and os.sep not in said


def test_a_solid_moves_in_a_film_and_in_a_glb(server, tmp_path):
    film, _ = fetched(server, work(format=".gif", picture=MOVING), tmp_path)
    assert Image.open(film).n_frames == 3
    model, _ = fetched(server, work(format=".glb", picture=MOVING), tmp_path)
    assert gltf_json(model)["animations"] and 0.01 < extents(model)[0] < 0.03
    fading, _ = fetched(server, work(format=".glb", picture={"animate": "fade"}), tmp_path)
    assert "animations" not in gltf_json(fading)


def test_a_logo_has_its_flat_picture_too(server, tmp_path):
    logo = work("logo", format=".flat.png", top="Hi", pixels="90x90", picture=SMALL)
    assert Image.open(fetched(server, logo, tmp_path)[0]).size == (90, 90)
    assert Image.open(fetched(server, logo | {"format": ".png"}, tmp_path)[0]).size == (64, 48)


def test_a_batch_says_which_rows_it_left_out(server, tmp_path):
    table = NAMES | {"typed": "name,--size\nAl,9" + "\nBo,huge" * 25}
    path, warnings = fetched(server, work(text="{name}", table=table), tmp_path)
    assert list(contents(path)) == ["001-Al.stl"]
    assert "was left out" in warnings[0] and warnings[-1].endswith("more.")


CAVEATS = [
    (work(format=".3mf"), None, None),
    (work("mesh", format=".stl", size=20, color="red"), None, None),
    (work(format=".webm", picture=MOVING | CLEAR), None, None),
    (work(format=".stl"), "STL has no colours", "Use 3MF"),
    (work("mesh", size=20, gradient="red,blue"), "gradient", "Use GLB"),
    (work(format=".png", picture=MOVING), "cannot hold the motion", "Use GIF"),
    (work(format=".glb", picture={"animate": "dissolve"}), "cannot hold the motion", "Use GIF"),
    (work(format=".mp4", picture=MOVING | CLEAR), "MP4 cannot be transparent", "Use WebM"),
    (work(format=".gif", picture=MOVING | CLEAR), "partial transparency", "Use WebP"),
    (work(format=".gif", picture=MOVING | {"fps": 60}), "50 frames", "Use WebP"),
    (work(format=".mp4"), "Nothing moves", "Make it spin"),
    (work(format=".html", picture={"raytrace": True}), "not ray-traced", "Use PNG"),
    (work("render", format=".glb"), "too small for a game", "Enlarge it"),
    (
        work("render", format=".glb", size=9, picture={"mode": "msdf"}),
        "drawn flat",
        "Make it solid",
    ),
    (work("render", format=".3mf"), "too small to print", "Enlarge it"),
    (work(format=".3mf", picture={"look": "gold"}), "only for pictures", None),
    (work("mesh", format=".3mf", size=20, depth=0), "this mesh is flat", None),
    (work("mesh", format=".svg", size=9, cylinder=20), "no flat outline", None),
    (work(style="inlay"), "2 STL files", None),
]


@pytest.mark.parametrize(("opened", "words", "remedy"), CAVEATS)
def test_what_a_format_loses_is_said_and_its_remedy_works(tmp_path, opened, words, remedy):
    def said(asked):
        return caveats.caveats_of(Delivery(Order(asked, FileStore(tmp_path))))

    if words is None:
        assert said(opened) == []
        return
    [caveat] = said(opened)
    assert words in caveat.message and caveat.remedy == remedy
    if remedy:
        mended = opened | {"format": caveat.change.get("format", opened["format"])}
        for holder in ("options", "picture"):
            values = opened[holder] | caveat.change.get(holder, {})
            mended[holder] = {name: value for name, value in values.items() if value is not None}
        assert said(mended) == []


def test_an_enlarged_title_keeps_its_proportions(tmp_path):
    title = work("render", format=".stl", depth=0.12, bevel=0.01)
    [caveat] = caveats.caveats_of(Delivery(Order(title, FileStore(tmp_path))))
    options = {name: float(value) for name, [value] in caveat.change["options"].items()}
    assert options == {"size": 20, "depth": 2.4, "bevel": 0.2}


def test_a_missing_extra_is_named_before_the_download(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "glcontext", None)
    store = FileStore(tmp_path)
    [caveat] = caveats.caveats_of(Delivery(Order(work(format=".png"), store)))
    assert caveat.blocks and 'pip install ".[gl]"' in caveat.message
    assert caveats.caveats_of(Delivery(Order(work(format=".html"), store))) == []


TURNED = SMALL | {"camera": "position 9,-20,40 target 0,0,0 fov 40", "look": "gold"}
LISTED = {
    "odd text": work("mesh", "-it's $HOME\n\\n", ".glb", size=9, font="mine.woff2", bevel=0.1),
    "outline": work("mesh", format=".svg", size=20, kerf=0.2),
    "several files": work(format=".obj", hole=4, hole_at="-1.9,8", plate_color="teal"),
    "turned solid": work(format=".png", picture=TURNED, font="mine.woff2"),
    "moving solid": work("mesh", format=".glb", picture=MOVING, size=9),
    "title at rest": work("render", format=".png", picture=MOVING | {"look": "balloon"}),
    "title as a solid": work("render", format=".stl", picture={"look": "stone"}, size=20),
    "flat logo": work("logo", format=".flat.png", top="Hi", pixels="60x60"),
    "atlas": work("atlas", format=".png", chars="ab"),
    "batch": work(text="{name}", table=NAMES, batch={"pack": "200x200"}),
}


@pytest.mark.parametrize("name", LISTED)
def test_the_code_makes_the_same_file(server, tmp_path, monkeypatch, name):
    opened = LISTED[name] | {"files": server.upload("mine.woff2", ROBOTO.read_bytes())}
    wanted = contents(fetched(server, opened, tmp_path)[0])
    code = server.ask("code", {"work": opened})
    assert str(server.data) not in str(code)

    for run in (run_command, run_python):
        (folder := tmp_path / run.__name__).mkdir()
        monkeypatch.chdir(folder)
        for needed in code["files"]:
            Path(needed).write_bytes(ROBOTO.read_bytes())
        if code["table"]:
            Path("table.csv").write_text(code["table"])
        run(code)
        made = {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
        assert {name: made.get(name) for name in wanted} == wanted


def run_command(code):
    """A command that needs no shell is run in this process, which is quicker."""
    if not code["command"].startswith("glyphcast"):
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        subprocess.run(["sh", "-c", code["command"]], check=True, env=os.environ | {"PATH": path})
        return
    for line in code["command"].splitlines():
        assert main(shlex.split(line)[1:]) == 0


def run_python(code):
    Path("make.py").write_text(code["python"])
    runpy.run_path("make.py")


def busy_worker(server, job):
    """Wait until a film is being drawn, and return the process that draws it."""
    while (server.ask(f"download/progress?job={job}")["progress"] or {}).get("stage") != "Drawing":
        time.sleep(0.05)
    [worker] = psutil.Process(server.process.pid).children()
    return worker


def wait_for_end(process):
    """Its parent may be dead too, and then nobody need collect it."""
    try:
        while process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.02)
    except psutil.NoSuchProcess:
        pass


def test_long_work_blocks_nothing_and_ends_with_its_request_or_its_server(own_server):
    server = own_server
    connection = server.sent("/api/download", {"work": LONG_FILM, "job": "a"})
    drawing = busy_worker(server, "a")
    small = server.ask("download", {"work": work()})
    assert trimesh.load(io.BytesIO(small), "stl").is_watertight and drawing.is_running()
    connection.close()
    wait_for_end(drawing)
    assert server.ask("download", {"work": work()}) == small

    connection = server.sent("/api/download", {"work": LONG_FILM, "job": "b"})
    while not server.ask("download/progress?job=b")["progress"]:
        time.sleep(0.05)
    workers = psutil.Process(server.process.pid).children()
    server.process.kill()
    for worker in workers:
        wait_for_end(worker)
    connection.close()


def test_downloading_in_the_page(page, server, tmp_path):
    opened = work(text="Zoë", format=".xml", hole=4)
    visit(page, server, opened)
    choice = page.get_by_label("Format", exact=True)
    button = page.get_by_role("button", name="Download", exact=True)
    choice.get_by_role("option", name="3MF", selected=True).wait_for(state="attached")

    choice.select_option(".stl")
    assert work_in(page) == opened | {"format": ".stl"}
    page.get_by_text("STL has no colours").wait_for()
    files = []
    page.on("download", lambda file: files.append(file.suggested_filename))
    with page.expect_download():
        button.click()
    page.wait_for_selector("#download .primary:not([aria-disabled])")
    button.dispatch_event("click", {"detail": 2})  # The second half of a slow double-click.
    page.get_by_role("button", name="Use 3MF").click()
    page.get_by_text("STL has no colours").wait_for(state="detached")
    assert zipfile.is_zipfile(downloaded(page, tmp_path))
    assert files == ["Zoë.stl", "Zoë.3mf"]

    page.get_by_role("button", name="Code", exact=True).click()
    command = page.get_by_role("region", name="Command").text_content()
    assert command == "glyphcast sign 'Zoë' --hole 4 -o 'Zoë.3mf'"
    page.keyboard.press("Escape")

    page.set_viewport_size({"width": 320, "height": 560})
    page.evaluate("async (w) => (await import('/studio/page/work.js')).begin(w)", LONG_FILM)
    button.dblclick()
    page.get_by_text("Drawing: ").wait_for()
    stop = page.get_by_role("button", name="Stop", exact=True)
    for control in (choice, button, stop):
        box = control.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= 320 and box["y"] + box["height"] <= 560
    scrolled = page.evaluate("scrollY")
    stop.press("Enter")
    stop.wait_for(state="hidden")
    assert button.evaluate("(it) => it === document.activeElement") and len(files) == 2
    assert page.evaluate("scrollY") == scrolled
