import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright


@contextmanager
def running(folder):
    command = [sys.executable, "-m", "glyphcast", "studio", "--port", "0", "--no-browser"]
    with open(folder / "log", "w+") as log:
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=log, text=True, cwd=folder
        ) as server:
            try:
                yield re.search(r"http\S+", server.stdout.readline())[0], server
            finally:
                server.terminate()
                server.communicate()
        log.seek(0)
        assert log.read() == ""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with running(tmp_path_factory.mktemp("studio")) as (address, _):
        yield address


@pytest.fixture
def own_server(tmp_path):
    with running(tmp_path) as both:
        yield both


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        flags = ["--enable-unsafe-swiftshader"]
        yield playwright.chromium.launch(executable_path="/usr/bin/chromium", args=flags)


@pytest.fixture
def page(browser):
    """Its `errors`, from the console and from scripts, must be empty at the end."""
    page = browser.new_page(viewport={"width": 900, "height": 620})
    page.set_default_timeout(60_000)
    page.errors = []
    page.on("console", lambda said: said.type == "error" and page.errors.append(said.text))
    page.on("console", lambda said: "GL_INVALID" in said.text and page.errors.append(said.text))
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    yield page
    page.close()
    assert page.errors == []
