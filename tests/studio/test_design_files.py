"""Save and Open, and that `glyphcast build` makes of a saved design what the studio downloads."""

import io
import zipfile
from pathlib import Path
from urllib.parse import unquote

import pytest
import trimesh
from judges import ROBOTO
from PIL import Image
from studio_server import work

import glyphcast as gc
from glyphcast.studio import download_job
from glyphcast.studio.files import FileStore
from glyphcast.studio.order import Order

TESTS = Path(__file__).parents[1]
TAG = (TESTS / "jobs/fixtures/tag.svg").read_bytes()
SMALL = {"pixels": "64x36"}
SPIN = SMALL | {"animate": "spin", "duration": 0.3, "fps": 10}


def saved(server, opened, folder):
    reply = server.sent("/api/save", {"work": opened}).getresponse()
    data = reply.read()
    assert reply.getheader("x-file-name"), data
    path = folder / unquote(reply.getheader("x-file-name"))
    path.write_bytes(data)
    return path


def reopened(server, path):
    return server.ask("open?name=design", path.read_bytes())


@pytest.fixture(scope="module")
def files(server):
    Image.new("RGB", (8, 8), "teal").save(picture := io.BytesIO(), "PNG")
    contents = {
        "tag.svg": TAG,
        "Röboto.woff2": Path(ROBOTO).read_bytes(),
        "sky.png": picture.getvalue(),
        "guests.csv": b"Name;--plate\nAl;tag.svg\nZoe;\n",
    }
    return {name: server.upload(name, data)[name] for name, data in contents.items()}


TABLE = {"typed": "", "file": "guests.csv", "edits": {"3": {"name": "Zoë"}}, "shown": 3}
# Each work, with the names of the files that it uses.
WORKS = {
    "braces": (work("sign", "{Mia}", ".3mf", layers=["1.2:white", "2:teal"]), []),
    "badge": (work("logo", "Kept", ".flat.png", top="A", pixels="60x60", picture=SMALL), []),
    "badge drawn": (work("logo", "", ".png", top="A", picture=SMALL), []),
    "font": (work("mesh", "Hi", ".glb", font="Röboto.woff2", size=20), ["Röboto.woff2"]),
    "traced": (work("mesh", "Kept", ".stl", image="tag.svg"), ["tag.svg"]),
    "still": (work(format=".png", picture=SPIN | {"background_image": "sky.png"}), ["sky.png"]),
    "film": (work(format=".gif", picture=SPIN), []),
    "moving model": (work("mesh", format=".glb", picture=SPIN), []),
    "title": (work("render", format=".png", picture=SPIN), []),
    "title printed": (work("render", format=".stl", picture=SPIN), []),
    "flat": (
        work("render", format=".png", texture="sky.png", picture=SMALL | {"mode": "msdf"}),
        ["sky.png"],
    ),
    "batch": (work("sign", "{name}", ".stl", table=TABLE), ["guests.csv", "tag.svg"]),
    "list": (
        work(
            "sign",
            "{name}",
            ".3mf",
            batch={"pack": "200x200"},
            table={"typed": 'Al\nBo "B" \\ Ng\n=Cy', "file": None, "edits": {}},
        ),
        [],
    ),
}


@pytest.mark.parametrize("name", WORKS)
def test_a_saved_work_reopens_as_it_was_and_builds_what_is_downloaded(
    name, server, files, tmp_path
):
    before, used = WORKS[name]
    before = before | {"files": {name: files[name] for name in used}}
    path = saved(server, before | {"files": files}, tmp_path)
    assert path.suffix == (".glyphcast" if used else ".toml")
    if used:
        assert sorted(zipfile.ZipFile(path).namelist()) == sorted(["design.toml", *used])
    assert reopened(server, path) == {"work": before, "missing": [], "notes": []}

    (tmp_path / "download").mkdir()
    made, _ = download_job.make(before, FileStore(server.data / "files"), tmp_path / "download")
    gc.build(path)
    if before["table"] is None:
        assert path.with_suffix(Path(made).suffix).read_bytes() == Path(made).read_bytes()
    else:
        archive = zipfile.ZipFile(made)
        built = {file.name: file.read_bytes() for file in path.with_suffix("").glob("[!.]*")}
        assert built == {name: archive.read(name) for name in archive.namelist()}


def test_a_saved_title_is_as_many_millimetres_as_the_page_says(server, tmp_path):
    path = saved(server, work("mesh", "Hi", ".glb", ink_width=45), tmp_path)
    gc.build(path)
    assert trimesh.load(path.with_suffix(".glb")).extents[0] == pytest.approx(0.045, rel=0.01)


def test_rows_that_were_edited_in_the_file_win(server, tmp_path):
    table = {"typed": "Al\nBo", "file": None, "edits": {}}
    path = saved(server, work("sign", "{name}", table=table), tmp_path)
    path.write_text(path.read_text().replace(",Bo", ",Bob"))
    assert reopened(server, path)["work"]["table"]["typed"].endswith(",Bob\n")


def test_a_batch_with_no_rows_yet_is_saved(server, tmp_path):
    before = work("sign", "{name}", table={"typed": "", "file": None, "edits": {}})
    assert reopened(server, saved(server, before, tmp_path))["work"] == before


def test_the_stored_forms_open_in_an_empty_studio(own_server):
    mia = reopened(own_server, TESTS / "stored/version-2.toml")["work"]
    picture = {"pixels": "160x90", "yaw": 20}
    assert mia == work(
        "sign", "{Mia}", ".png", hole=4, layers=["1.2:white", "2:teal"], picture=picture
    )

    tags = reopened(own_server, TESTS / "stored/version-2.glyphcast")["work"]
    assert tags["table"] == {"typed": "", "file": "guests.csv", "edits": {"3": {"name": "Zoë"}}}
    assert tags["batch"] == {"pack": ["200x200"]}
    assert (own_server.data / "files" / tags["files"]["tag.svg"]).read_bytes() == TAG


@pytest.mark.parametrize(
    "path", sorted(TESTS.glob("released/designs/*.toml")), ids=lambda p: p.stem
)
def test_a_released_design_opens_whole(path, server):
    opened, design = reopened(server, path), gc.Design.load(path)
    assert opened["missing"] == [Path(file).name for file in design.paths()]
    for file in map(Path, design.paths()):
        opened["work"]["files"] |= server.upload(file.name, file.read_bytes())
    order = Order(opened["work"], FileStore(server.data / "files"))

    def stored(design):
        options = design.relocated(lambda file: Path(order.files.hidden(file)).name)
        return {name: design.declared[name].checked(name, options[name]) for name in options}

    assert (order.text, stored(order.design())) == (design.text, stored(design))


def test_what_is_no_design_gets_a_message(server):
    for data in (b"\x89PNG\r\n\x1a\n\0\0", b"PK\3\4cut short", b"name\nAl"):
        assert "'a.toml'" in server.ask("open?name=a.toml", data)["error"]["message"]
    for rest in ("{", "[]", '{"options": {"size": 7}}'):
        data = f"version = 2\nmake = 'sign'\nstudio = '{rest}'".encode()
        assert "damaged" in server.ask("open?name=a.toml", data)["error"]["message"]
