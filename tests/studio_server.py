"""Starting a studio, and speaking to it with or without its page."""

import http.client
import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit


@dataclass
class Server:
    address: str
    process: subprocess.Popen
    data: Path

    def sent(self, path, body=None, **headers):
        """Send a request, and return its connection with the reply unread."""
        connection = http.client.HTTPConnection(urlsplit(self.address).netloc, timeout=120)
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        connection.request("GET" if data is None else "POST", path, data, headers)
        return connection

    def ask(self, route, body=None):
        """Return the answer of `/api/ROUTE`: its JSON, which may hold an `error`, or its bytes."""
        reply = self.sent(f"/api/{route}", body).getresponse()
        data = reply.read()
        assert reply.status == 200, data
        return json.loads(data) if reply.getheader("content-type") == "application/json" else data

    def upload(self, name, data):
        """Return a work's `files` that hold this one."""
        answer = self.ask(f"upload?name={quote(name)}", data)
        return {answer["name"]: answer["key"]}


@contextmanager
def running(folder, python=sys.executable, **variables):
    """Run a studio whose data folder is in `folder`. It must print no complaint."""
    command = [python, "-m", "glyphcast", "studio", "--port", "0", "--no-browser"]
    variables = os.environ | {"GLYPHCAST_DATA": str(folder / "data")} | variables
    with open(folder / "log", "w+") as log:
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=log, text=True, cwd=folder, env=variables
        ) as process:
            try:
                address = re.search(r"http\S+", process.stdout.readline())[0]
                yield Server(address, process, folder / "data")
            finally:
                process.terminate()
                process.wait()
        log.seek(0)
        assert log.read() == ""


def typed(**options):
    """Return options as the page holds them."""
    return {
        name: value if isinstance(value, bool | list) else [str(value)]
        for name, value in options.items()
    }


def work(
    make="sign", text="Hi", format=".stl", *, picture=(), batch=(), table=None, files=(), **options
):
    """Return a work as the page sends it."""
    holders = {
        "options": typed(**options),
        "picture": typed(**dict(picture)),
        "batch": typed(**dict(batch)),
    }
    return {
        "make": make,
        "text": text,
        "format": format,
        "table": table,
        "files": dict(files),
    } | holders


def settle(page):
    """Wait until the view shows the work as it is."""
    page.wait_for_selector("#stage[aria-busy=false]", state="attached")


def visit(page, server, opened=None):
    """Open the studio, on this work if one is given."""
    page.goto(server.address)
    settle(page)
    if opened:
        page.evaluate("async (w) => (await import('/studio/page/work.js')).begin(w)", opened)
        settle(page)


def work_in(page):
    """Return the work that the page has open."""
    return page.evaluate("async () => (await import('/studio/page/work.js')).work()")


def downloaded(page, folder, button="Download"):
    """Press a button, and return the path of the file that comes."""
    with page.expect_download() as coming:
        page.get_by_role("button", name=button, exact=True).click()
    path = folder / coming.value.suggested_filename
    coming.value.save_as(path)
    return path
