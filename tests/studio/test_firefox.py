"""The studio's main jobs in Firefox, which needs a screen for WebGL2."""

import base64
import io
import json
import os
import socket
import subprocess

import numpy as np
import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from PIL import Image
from studio_jobs import JOBS
from studio_server import running

WATCH = "window.errors = []; addEventListener('error', (event) => errors.push(event.message))"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def firefox(tmp_path_factory, downloads, display):
    profile, port = tmp_path_factory.mktemp("profile"), free_port()
    settings = {
        "marionette.port": port,
        "webgl.force-enabled": True,
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
    }
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in settings.items())
    (profile / "user.js").write_text("".join(lines))
    variables = os.environ | {"DISPLAY": display, "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    command = ["firefox-esr", "--marionette", "--no-remote", "--profile", profile]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=variables, **quiet) as process:
        try:
            browser = Marionette("127.0.0.1", port)
            browser.raise_for_port(timeout=90)
            browser.start_session()
            browser.set_window_rect(width=990, height=590)
            browser.timeout.implicit = 60
            yield browser
            browser.delete_session()
        finally:
            process.kill()


@pytest.mark.parametrize("name", ["sign", "render", "batch"])
def test_a_job(firefox, downloads, name, tmp_path):
    def find(path):
        return firefox.find_element(By.XPATH, path)

    job = JOBS[name]
    with running(tmp_path) as server:
        firefox.navigate(server.address)
        firefox.execute_script(WATCH, sandbox=None)
        find("//*[@id='stage'][@aria-busy='false']")
        find(f"//*[@id='gallery']//button[contains(., '{job.card}')]").click()
        if job.text:
            box = find("//*[@id='words']//textarea")
            box.send_keys(Keys.BACK_SPACE * len("Olivia") + job.text)
        find("//*[@id='stage'][@aria-busy='false']")
        report = find("//*[@id='report']").text
        before = set(downloads.iterdir())
        find("//button[.='Download']").click()

        def arrived(_):
            new = set(downloads.iterdir()) - before
            is_whole = all(path.suffix != ".part" and path.stat().st_size for path in new)
            return is_whole and new

        (path,) = Wait(firefox, 90, ignored_exceptions=FileNotFoundError).until(arrived)
        assert path.stem == (job.text or "batch")
        shot = firefox.screenshot(find("//canvas[@aria-label='Preview']"))
        assert firefox.execute_script("return window.errors", sandbox=None) == []
        firefox.navigate("about:blank")

    job.judge(path.rename(tmp_path / path.name), report)
    view = Image.open(io.BytesIO(base64.b64decode(shot))).convert("HSV")
    assert (np.asarray(view)[..., 1] > 150).mean() > 0.02  # The piece shows, in its colours.
