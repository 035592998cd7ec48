"""What a new user does first: make each product, and open the studio. It needs only the base."""

import io
import json
import re
import shlex
import time
from pathlib import Path
from urllib.parse import urljoin

import solidcheck
import trimesh
from PIL import Image

from glyphcast.jobs import registry

# The words after each product's name. `emboss` works on the file that `logo` has made.
COMMANDS = {
    "mesh": "'Zoë مرحبا' --size 20 --bevel 0.4 -o mesh.stl",
    "sign": "Olivia --font Pacifico --size 18 --hole 4 -o sign.stl",
    "topper": "Mia -o topper.stl",
    "pendant": "Noah -o pendant.stl",
    "nameplate": "Peggy -o nameplate.stl",
    "illusion": "Yes --other No -o illusion.stl",
    "logo": "--top CHESS --bottom CLUB -o logo.stl",
    "emboss": "v2 --onto logo.stl --toward 0,0,-1 --size 6 --engrave -o emboss.stl",
    "lightbox": "O -o lightbox.stl",
    "cutter": "M -o cutter.stl",
    "render": "Party --look gold -o render.html",
    "atlas": "--chars ABC -o atlas.png",
    "kit": "--chars 012 -o kit.glb",
    "colliders": "BOOM -o colliders.glb",
}


def make_every_product(run, folder):
    """Have `run(words)` make each registered product in the folder, and judge the files."""
    assert COMMANDS.keys() == registry.BUILT_IN.keys()
    for name, words in COMMANDS.items():
        run([name, *shlex.split(words)])
        made = [*folder.glob(f"{name}*{Path(words).suffix}")]
        assert made, name
        for path in made:
            _JUDGES[path.suffix](path)


def judge_solid(path):
    report = solidcheck.inspect(solidcheck.load(str(path)), 2000)
    assert report.solid, (path, report)


def _judge_page(path):
    assert "Party" in (page := path.read_text("utf-8")) and "<canvas" in page


def _judge_atlas(path):
    assert len(json.loads(path.with_suffix(".json").read_bytes())["glyphs"]) >= 3
    _judge_picture(path)


def _judge_picture(file):
    with Image.open(file) as picture:
        assert len(picture.getcolors(2**24)) > 10


def _judge_model(path):
    assert len(trimesh.load_scene(path).geometry) >= 3


_JUDGES = {".stl": judge_solid, ".html": _judge_page, ".png": _judge_atlas, ".glb": _judge_model}


def visit_the_studio(server):
    """Fetch the page with all that it imports, then the gallery, a card's picture and its file."""
    assert len(_files_of_the_page(server)) > 20
    cards = server.ask("gallery")["cards"]
    assert {"sign", "topper", "render"} <= {card["work"]["make"] for card in cards}
    work = next(card["work"] for card in cards if card["work"]["make"] == "sign")
    while (picture := server.ask("thumbnail", {"work": work, "size": [96, 64]})) == {
        "pending": True
    }:
        time.sleep(0.1)
    _judge_picture(io.BytesIO(picture))
    # Windows has a device of this name.
    download = server.data.with_name("download.stl")
    asked = work | {"text": "AUX", "format": ".stl"}
    download.write_bytes(server.ask("download", {"work": asked}))
    judge_solid(download)


def _files_of_the_page(server):
    """Return the address of the page, and of each script and style sheet that it leads to."""
    waiting, fetched = ["/"], set()
    while waiting:
        address = waiting.pop()
        if address in fetched:
            continue
        fetched.add(address)
        reply = server.sent(address).getresponse()
        assert reply.status == 200, address
        links = re.findall(
            r'(?:from |import\(?|src=|href=) ?"([\w./-]+\.(?:js|css))"', reply.read().decode()
        )
        waiting += [urljoin(address, link) for link in links]
    return fetched
