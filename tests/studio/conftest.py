import pytest
from playwright.sync_api import sync_playwright
from studio_server import running


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A studio that a module's tests share, and so also its kept designs."""
    with running(tmp_path_factory.mktemp("studio")) as server:
        yield server


@pytest.fixture
def own_server(tmp_path):
    with running(tmp_path) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        flags = ["--enable-unsafe-swiftshader"]
        yield playwright.chromium.launch(executable_path="/usr/bin/chromium", args=flags)


@pytest.fixture
def page(browser):
    """Its `errors`, from the console and from scripts, must be empty at the end."""
    page = browser.new_page(viewport={"width": 1000, "height": 620})
    page.set_default_timeout(60_000)
    page.errors = []
    page.on("console", lambda said: said.type == "error" and page.errors.append(said.text))
    page.on("console", lambda said: "GL_INVALID" in said.text and page.errors.append(said.text))
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    yield page
    page.close()
    assert page.errors == []
