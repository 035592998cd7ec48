"""The studio's server, as a client that need not be its page. Every route is put to each test."""

import hashlib
import json
import random
import socket
from urllib.parse import quote, urlencode

import pytest
import trimesh
from judges import ROBOTO
from PIL import Image
from studio_server import running, work

from glyphcast.cli.main import main
from glyphcast.jobs.registry import BUILT_IN
from glyphcast.studio.offered import HOLDERS, offered
from glyphcast.studio.server import _FEATURES

ROUTES = [route for feature in _FEATURES for route in feature.ROUTES]
POSTS = [route.path for route in ROUTES if "POST" in route.methods]
GETS = [route.path for route in ROUTES if "GET" in route.methods]
NOT_GIVEN = "Drop it on this page"

# What one route or another takes beside a work, so that each gets as far as its real job.
BESIDE = {
    "job": "a",
    "have": [],
    "exact": True,
    "stage": [16, 16],
    "axis": "width",
    "length": "30",
    "size": [16, 16],
    "numbers": [1, 2],
    "pieces": [],
    "handle": "hole",
    "origin": [0, 0, 9],
    "direction": [0, 0, -1],
    "fixes": False,
    "id": "0" * 32,
    "step": 1,
    "changed": 1,
    "held": False,
    "count": 0,
    "family": "Montserrat",
    "style": "",
    "name": "",
    "key": "",
    "text": "a",
    "icon": "a",
}


def answer(server, path, body=None, **headers):
    """Return the status and the body."""
    connection = server.sent(path, body, **headers)
    reply = connection.getresponse()
    status, data = reply.status, reply.read()
    connection.close()
    if data == b'{"pending":true}':  # The page asks again, until a slow answer is ready.
        return answer(server, path, body, **headers)
    return status, data


def refusal(server, route, body):
    said = server.ask(route, body)
    assert isinstance(said, dict) and "error" in said, body
    return said["error"]["message"]


def rows(typed):
    return {"typed": typed, "file": None, "edits": {}}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.invalid"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://example.invalid"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_foreign_requests_are_refused(server, headers):
    for path in POSTS:
        assert answer(server, path, {"work": work()}, **headers)[0] == 403, path
    for path in [*GETS, "/studio/page/app.js"]:
        assert answer(server, path, **headers)[0] == 403, path
    assert answer(server, "/api/formats?make=sign", Origin=server.address.rstrip("/"))[0] == 200


def works_that_name_files(folder):
    font, picture, svg, table, model = (
        str(folder / f"a.{suffix}") for suffix in ("woff2", "png", "svg", "csv", "stl")
    )
    escaped = "".join(f"&#{ord(char)};" for char in font)
    shown = {"format": ".png"}
    return [
        work("mesh", font=font),
        work("mesh", fallback=f"../../../..{font}"),
        work("mesh", font="a.woff2", files={"a.woff2": font}),
        work("mesh", font="a.woff2", files={"a.woff2": f"../../../../../..{font}"}),
        work("mesh", f'<span font="{font}">a</span>', markup=True),
        work("mesh", f"\x01<b FONT = '{escaped}'>a</b>", markup=True),
        work("mesh", image=picture),
        work("mesh", texture=picture),
        work("mesh", path=svg),
        work("render", f'<i font="{escaped}">a</i>', markup=True, **shown),
        work("render", model=model, **shown),
        work("render", cutout=picture, **shown),
        work("sign", f'<i font="{escaped}"/>a', markup=True),
        work("sign", plate=svg),
        work("sign", icon=svg),
        work("sign", picture={"background_image": picture}, **shown),
        work("logo", top="a", center=picture),
        work("logo", top=f'<span font="{font}">a</span>', markup=True),
        work("emboss", onto=model),
        work("atlas", text_file=table, **shown),
        work("atlas", text_file="-", **shown),
        work("sign", '<b font="{name}">a</b>', markup=True, table=rows(f"name\n{font}")),
        work("sign", f"<b font='{font}'>{{name}}</b>", table=rows("name,--markup\na,yes")),
        work("sign", "{name}", table=rows(f"name,--font\nAl,{font}")),
        work(
            "sign",
            "{name}",
            table=rows("name\nAl") | {"edits": {"2": {"--font": font}}, "file": table},
        ),
        work("sign", "{name}", table=rows("") | {"file": table}),
    ]


def test_no_request_reads_a_path_of_its_choosing(server, tmp_path):
    """No answer may depend on whether the files that a request names are there."""
    works = works_that_name_files(tmp_path)
    font = str(tmp_path / "a.woff2")
    bodies = [BESIDE | {"work": opened} for opened in works]
    for key in ("family", "key", "name", "icon", "id"):
        bodies += [BESIDE | {key: path} for path in (font, str(tmp_path / "a.svg"))]
    query = urlencode(dict.fromkeys([*BESIDE, "make"], font))

    def answers():
        posted = {
            (path, json.dumps(body)): answer(server, path, body)
            for path in POSTS
            for body in bodies
        }
        return posted | {path: answer(server, f"{path}?{query}") for path in GETS}

    without = answers()
    (tmp_path / "a.woff2").write_bytes(ROBOTO.read_bytes())
    Image.new("RGB", (9, 9)).save(tmp_path / "a.png")
    triangle = '<svg xmlns="http://www.w3.org/2000/svg"><path d="M0,0H90V90z"/></svg>'
    (tmp_path / "a.svg").write_text(triangle)
    (tmp_path / "a.csv").write_text("name\nAl")
    trimesh.creation.box((40, 30, 10)).export(tmp_path / "a.stl")
    for request, reply in answers().items():
        assert reply == without[request] and reply[0] == 200, request

    for opened in works:
        assert NOT_GIVEN in refusal(server, "download", {"work": opened}), opened


def test_options_that_reach_further_are_not_offered(server, tmp_path):
    design = str(tmp_path / "a.toml")
    for opened in [
        work("render", design=design),
        work("sign", picture={"design": design}),
        work("sign", "{name}", table=rows("name\nAl"), batch={"scheduler": "none"}),
        work("sign", "{name}", table=rows("name\nAl"), batch={"jobs": 9}),
    ]:
        assert "has no option" in refusal(server, "download", {"work": opened})

    # Nor does a column bring one back, even for a design file that the studio was given.
    nested = f'version = 1\nmake = "mesh"\ntext = "a"\nfont = {json.dumps(str(ROBOTO))}'
    files = server.upload("a.toml", nested.encode())
    table = rows("name,--design\n,a.toml\nAl,a.toml")
    opened = work("render", "{name}", ".glb", table=table, files=files)
    assert "design" in refusal(server, "download", {"work": opened})


def test_a_design_that_is_opened_brings_no_file_from_the_disk(server, tmp_path):
    (font := tmp_path / "secret.woff2").write_bytes(ROBOTO.read_bytes())
    head = 'version = 1\nmake = "render"\n'
    design = f'{head}text = "a"\nfont = {json.dumps(str(font))}'
    opened = server.ask("open?name=a.toml", design.encode())["work"]
    assert opened["options"] == {"font": [font.name]} and opened["files"] == {}
    assert NOT_GIVEN in refusal(server, "download", {"work": opened})

    (inner := tmp_path / "inner.toml").write_text(design)
    nested = f"{head}design = {json.dumps(str(inner))}"
    assert "design" in refusal(server, "open?name=a.toml", nested.encode())


def test_markup_may_name_an_upload(server):
    files = server.upload("mine.woff2", ROBOTO.read_bytes())
    marked = work("mesh", '<span font="mine.woff2">b</span>', markup=True, files=files)
    plain = work("mesh", "b", font="mine.woff2", files=files)
    usual = work("mesh", "b")
    sizes = [len(server.ask("download", {"work": each})) for each in (marked, plain, usual)]
    assert sizes[0] == sizes[1] != sizes[2]


def test_names_stay_names(server, tmp_path):
    key = hashlib.sha256(b"data").hexdigest() + ".ttf"
    for name in (f"{tmp_path}/x.ttf", f"../../../..{tmp_path}/x.ttf", "..\\x.ttf"):
        assert server.ask(f"upload?name={quote(name)}", b"data") == {"name": "x.ttf", "key": key}
    for path in POSTS:
        body = BESIDE | {"id": f"../../../../../..{tmp_path}/x", "work": work()}
        assert answer(server, path, body)[0] == 200
    assert not any(tmp_path.iterdir())

    said = refusal(server, "download", {"work": work(font="x.ttf", files={"x.ttf": key})})
    assert "x.ttf" in said and "/" not in said and key not in said
    for text, name in [('a"\r\nSet-Cookie: b', "a-Set-Cookie-b"), ("../../b", "b"), (".", "file")]:
        reply = server.sent("/api/download", {"work": work("mesh", text)}).getresponse()
        assert reply.getheader("content-disposition").endswith(f"''{name}.stl")
    escaping = work("mesh", format=f"/../../../..{tmp_path}/x.stl")
    assert server.ask("download", {"work": escaping}) and not any(tmp_path.iterdir())


def test_only_the_page_is_served(server):
    for path in ("/studio/page/../server.py", "/studio/server.py", "/rendering/viewer/../page.py"):
        assert answer(server, path)[0] == 404
    policy = server.sent("/").getresponse().getheader("content-security-policy")
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy


def test_types_do_not_depend_on_the_machine(tmp_path):
    as_a_registry_may = "import mimetypes\nmimetypes.add_type('text/plain', '.js')"
    (tmp_path / "sitecustomize.py").write_text(as_a_registry_may)
    with running(tmp_path, PYTHONPATH=str(tmp_path)) as server:
        reply = server.sent("/studio/page/app.js").getresponse()
        assert reply.getheader("content-type").startswith("text/javascript")


def test_limits(server):
    assert "over 64 MiB" in refusal(server, "upload?name=a", bytes(64 * 2**20 + 1))
    for route in ("preview", "download"):
        assert "over 2 MiB" in refusal(server, route, bytes(2 * 2**20 + 1))
        assert "20,000 characters" in refusal(server, route, {"work": work(text="a" * 20_001)})
        assert "20,000 characters" in refusal(server, route, {"work": work(font="a" * 20_001)})
    many = work(text="{name}", table=rows("name" + "\na" * 2001))
    assert "2,000 rows" in refusal(server, "download", {"work": many})


TYPED = ["0", "1", "-1", "2.5", "9", "nan", "1e9", "", "none", "red", "a=1", "3x2", "1,2,3"]
TYPED += ["M0,0", "\0", "x.ttf"]
ANYTHING = [
    None,
    True,
    0,
    -9,
    2.5,
    2**63,
    "",
    "\0",
    "é/..",
    [],
    [None],
    ["a"],
    [[1]],
    [1, 2, 3],
    {},
]
ANYTHING += [{"a": None}, {"2": {"name": 1}}, [{"a": 1}]]


def odd_body(chance):
    """Return a request with odd values for real options, and perhaps anything in some place."""
    make = chance.choice(list(BUILT_IN))
    format = chance.choice([".stl", ".3mf", ".glb", ".svg", ".html", ".png", ".flat.png", ""])
    opened = work(make, "I", format, picture={"pixels": "16x16"})
    if chance.random() < 0.3:
        opened |= {"text": "{name}", "table": rows("name\nI"), "batch": {"pack": ["300x300"]}}
    if make in ("atlas", "kit"):
        opened["options"]["chars"] = ["I"]
    for _ in range(chance.randrange(3)):
        holder = chance.choice(HOLDERS[:2] * 3 + HOLDERS)
        name, option = chance.choice(list(offered(make, holder).items()))
        is_switch = option.kind.control == "switch" and name != "raytrace"  # That takes seconds.
        opened[holder][name] = is_switch or chance.choices(TYPED, k=chance.choice([1, 1, 2]))

    body = BESIDE | {"work": opened}
    places = [body, opened, opened["options"], opened["table"]]
    if chance.random() < 0.5 and (place := chance.choice(places)):
        place[chance.choice([*place, "shown"])] = chance.choice(ANYTHING)
    return body


@pytest.mark.parametrize("path", POSTS)
def test_any_request_gets_an_answer(server, path):
    chance = random.Random(path)
    bodies = [odd_body(chance) for _ in range(25)]
    for body in [b"", b"\xff{", b"[]", b"{}", b"[" * 5000, *bodies]:
        assert answer(server, path, body)[0] == 200, body


@pytest.mark.parametrize("path", GETS)
def test_any_query_gets_an_answer(server, path):
    for value in ["sign", "atlas", *TYPED]:
        query = urlencode(dict.fromkeys([*BESIDE, "make", "batch"], value))
        assert answer(server, f"{path}?{query}")[0] == 200, value


def test_a_port_in_use(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["studio", "--port", str(taken.getsockname()[1]), "--no-browser"]) == 1
    assert "Give another" in capsys.readouterr().err
