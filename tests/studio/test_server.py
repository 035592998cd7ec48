"""The studio's server, as a client that need not be its page."""

import http.client
import io
import json
import socket
import time
import zipfile
from urllib.parse import quote, unquote, urlsplit

import psutil
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from judges import ROBOTO
from PIL import Image

from glyphcast.cli.main import main
from glyphcast.studio.tabs import TABS, options_of


def sent(address, path, body=None, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=120)
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    connection.request("POST" if data else "GET", path, data, headers)
    return connection


def ask(*given, **headers):
    """The status; and an error's message, or else the body."""
    reply = sent(*given, **headers).getresponse()
    body = reply.read()
    return reply.status, json.loads(body)["error"]["message"] if body[:8] == b'{"error"' else body


def order(tab="text", output=None, text="Hi", **options):
    make, (suffix, *_) = next(iter(TABS[tab].outputs.items()))
    typed = {k: v if isinstance(v, bool) else [str(v)] for k, v in options.items()}
    text = None if TABS[tab].text is None else text
    return {"tab": tab, "output": output or make + suffix, "text": text, "options": typed} | {
        "table": "name\nAl",
        "pixels": [300, 200],
    }


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.invalid"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://example.invalid"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_foreign_requests_are_refused(address, headers):
    assert ask(address, "/api/preview", order(), **headers)[0] == 403
    assert ask(address, "/api/fonts", **headers)[0] == 403
    assert ask(address, "/api/fonts", Origin=address.rstrip("/"))[0] == 200


@pytest.mark.parametrize("route", ["preview", "download"])
def test_no_request_reads_a_path_of_its_choosing(address, route, tmp_path):
    (font := tmp_path / "a.woff2").write_bytes(ROBOTO.read_bytes())
    Image.new("RGB", (9, 9)).save(picture := tmp_path / "a.png")
    (svg := tmp_path / "a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg"><path d="M0,0H90V90z"/></svg>'
    )
    (table := tmp_path / "a.csv").write_text("name\nAl")
    escaped = "".join(f"&#{ord(char)};" for char in str(font))
    for request in [
        order(font=font),
        order(fallback=f"../../../..{font}"),
        order(text=f'<span font="{font}">a</span>', markup=True),
        order(text=f"\x01<b FONT = '{escaped}'>a</b>", markup=True),
        order(output="render.png", text=f'<i font="{escaped}">a</i>', markup=True),
        order("sign", text=f'<i font="{escaped}"/>a', markup=True),
        order("batch", text='<b font="{name}">a</b>', markup=True) | {"table": f"name\n{font}"},
        order("batch", text=f"<b font='{font}'>{{name}}</b>") | {"table": "name,--markup\na,yes"},
        order(image=picture),
        order(texture=picture),
        order(path=svg),
        order("sign", plate=svg),
        order("logo", center=picture),
        order("logo", top=f'<span font="{font}">a</span>', markup=True),
        order("atlas", text_file=table),
        order("atlas", text_file="-"),
        order("batch", text="{name}") | {"table_file": str(table)},
        order("batch", text="{name}") | {"table": f"name,--font\nAl,{font}"},
    ]:
        said = ask(address, f"/api/{route}", request)[1]
        assert "upload" in str(said)[:300] and isinstance(said, str), request
    nested = f'version = 1\nmake = "render"\ndesign = "{table}"'
    assert "no option design" in ask(address, "/api/open", nested.encode())[1]
    for name in ("design", "model", "scheduler"):
        assert "no option" in ask(address, f"/api/{route}", order("batch", **{name: table}))[1]


def test_markup_may_name_an_upload(address):
    ask(address, "/api/upload?name=mine.woff2", ROBOTO.read_bytes())
    text = '<b>a</b><sup>2</sup><span font="mine.woff2">b</span>'
    assert (
        b"Roboto"
        in ask(address, "/api/preview", order(text=text, markup=True, size=20) | {"exact": True})[1]
    )


def test_names_stay_names(address, tmp_path):
    for name in (f"{tmp_path}/x.ttf", f"../../../..{tmp_path}/x.ttf", "..\\x.ttf"):
        assert ask(address, f"/api/upload?name={quote(name)}", b"data") == (
            200,
            b'{"name":"x.ttf"}',
        )
    assert not any(tmp_path.iterdir())
    assert ask(address, "/api/preview", order(font="x.ttf"))[1].count("/") == 0
    assert ask(address, "/viewer/../../options.py")[0] == 404
    assert "no installed font" in ask(address, f"/api/face?name={ROBOTO}")[1]
    design = f'version = 1\nmake = "mesh"\ntext = "a"\nfont = "{ROBOTO}"'
    assert json.loads(ask(address, "/api/open", design.encode())[1])["options"] == {
        "font": [ROBOTO.name]
    }
    reply = sent(address, "/api/download", order(text='a"\r\nSet-Cookie: b')).getresponse()
    assert reply.getheader("content-disposition").endswith("''a-Set-Cookie-b.stl")


def test_an_uploaded_table_is_read_as_the_command_reads_it(address):
    book, saved = xlwt.Workbook(), io.BytesIO()
    for tab, names in {"Old": ["Al"], "New": ["Bo", "Cy"]}.items():
        sheet = book.add_sheet(tab)
        for row, name in enumerate(["name", *names]):
            sheet.write(row, 0, name)
    sheet.row(2).hidden = True
    book.save(saved)
    ask(address, "/api/upload?name=book.xls", saved.getvalue())
    ask(address, "/api/upload?name=list.txt", "name\r\nZoë\r\n".encode("utf-16"))

    from_book = order("batch", "sign.stl", "{name}", sheet="New") | {"table_file": "book.xls"}
    assert b"read from sheet 'New', not 'Old'" in ask(address, "/api/preview", from_book)[1]
    reply = sent(address, "/api/download", from_book).getresponse()
    assert "1 row left out (hidden in the sheet): 3" in unquote(reply.getheader("x-warnings"))
    assert zipfile.ZipFile(io.BytesIO(reply.read())).namelist() == ["001-Bo.stl"]

    from_text = order("batch", "sign.stl", "{name}") | {"table_file": "list.txt"}
    _, archive = ask(address, "/api/download", from_text)
    assert zipfile.ZipFile(io.BytesIO(archive)).namelist() == ["001-Zoë.stl"]


def test_limits(address):
    assert "over 64 MiB" in ask(address, "/api/upload?name=a", bytes(64 * 2**20 + 1))[1]
    assert "20,000 characters" in ask(address, "/api/preview", order(text="a" * 20_001))[1]
    many = order("batch", text="{name}") | {"table": "name" + "\na" * 2001}
    assert "2,000 rows" in ask(address, "/api/download", many)[1]


def test_a_heavy_job_blocks_no_other_and_ends_with_its_request(own_server):
    address, server = own_server
    film = order(output="render.gif", animate="spin", duration=3000)
    connection, process = sent(address, "/api/download", film), psutil.Process(server.pid)
    while not process.children():
        time.sleep(0.05)
    (job,) = process.children()
    assert isinstance(ask(address, "/api/preview", order())[1], bytes)
    assert len(ask(address, "/api/download", order())[1]) > 1000 and job.is_running()
    connection.close()
    job.wait(60)


@pytest.mark.parametrize(
    ("tab", "output"),
    [
        (name, m + s)
        for name, tab in TABS.items()
        for m, suffixes in tab.outputs.items()
        for s in suffixes
    ],
)
def test_every_example_in_every_format(address, tab, output):
    quick = {"pixels": "64x48", "duration": 0.2, "animate": "spin"} if tab == "text" else {}
    request = order(tab, output, TABS[tab].text, **TABS[tab].example | quick)
    for route in ("preview", "download"):
        status, body = ask(address, f"/api/{route}", request)
        assert status == 200 and isinstance(body, bytes) and len(body) > 300


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9) | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=4,
)
TYPED = st.sampled_from(
    [
        "0",
        "1",
        "-1",
        "2.5",
        "9",
        "nan",
        "1e9",
        "",
        "none",
        "red",
        "a=1",
        "3x2",
        "1,2,3",
        "M0,0",
        "\0",
        "x.ttf",
    ]
)


@settings(max_examples=400)
@given(st.data())
def test_any_request_gets_an_answer(address, data):
    tab = data.draw(st.sampled_from(list(TABS)))
    request, names = order(tab), st.sampled_from(list(options_of(tab)))
    values = st.lists(TYPED, min_size=1, max_size=2) | st.booleans() | ANYTHING
    request["options"] = data.draw(st.dictionaries(names, values, max_size=2))
    keys = st.sampled_from([*request, "have", "exact", "animate", "table_file", "color"])
    request |= data.draw(st.dictionaries(keys, ANYTHING, max_size=1))
    assert (
        ask(address, data.draw(st.sampled_from(["/api/preview", "/api/save"])), request)[0] == 200
    )


def test_a_port_in_use(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["studio", "--port", str(taken.getsockname()[1]), "--no-browser"]) == 1
    assert "Give another" in capsys.readouterr().err
