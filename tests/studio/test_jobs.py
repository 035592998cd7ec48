"""Each product's main job, in Chromium, from a studio that has kept nothing."""

import shutil
import zipfile

import pytest
from studio_jobs import JOBS, sliceable
from studio_server import downloaded, settle, visit

from glyphcast.jobs import registry


@pytest.fixture
def fresh(page, server):
    shutil.rmtree(server.data / "designs", ignore_errors=True)
    page.set_viewport_size({"width": 880, "height": 480})
    visit(page, server)
    return page


def test_every_product_has_a_job():
    assert JOBS.keys() >= registry.BUILT_IN.keys()


@pytest.mark.parametrize("name", JOBS)
def test_a_job(fresh, name, tmp_path):
    job, page = JOBS[name], fresh
    page.locator("#gallery").get_by_role("button", name=job.card, exact=True).click()
    if job.text:
        page.get_by_label("Text", exact=True).fill(job.text)
    if job.format:
        page.get_by_label("Format", exact=True).select_option(job.format)
    settle(page)
    report = page.locator("#report").text_content()
    job.judge(downloaded(page, tmp_path), report)


def tab_to(page, target):
    """Press Tab until the target has the focus, which must show at every stop on the way."""
    shows = """() => {
        const isRinged = ({ outlineStyle, boxShadow }) =>
            outlineStyle !== "none" || boxShadow !== "none";
        const looks = (node) =>
            [null, "::after"].some((part) => isRinged(getComputedStyle(node, part)));
        const focused = document.activeElement;
        const { children, nextElementSibling, parentElement } = focused;
        const around = [focused, parentElement, nextElementSibling ?? focused, ...children];
        return focused === document.body || around.some(looks) || focused.outerHTML;
    }"""
    for _ in range(200):
        if target.evaluate("(node) => node === document.activeElement"):
            return
        page.keyboard.press("Tab")
        assert page.evaluate(shows) is True
    pytest.fail("Tab never reaches it")


def test_a_layered_keychain_with_an_icon_by_keyboard_alone_on_a_narrow_screen(fresh, tmp_path):
    page, keys = fresh, fresh.keyboard
    page.set_viewport_size({"width": 320, "height": 600})
    tab_to(page, page.get_by_label("Text", exact=True))
    keys.press("Control+A")
    keys.type("Rex")
    tab_to(page, page.get_by_role("button", name="Icon").first)
    keys.press("Enter")
    page.get_by_role("dialog").get_by_role("button", name="paw").first.wait_for()
    keys.type("paw")
    keys.press("Enter")
    page.get_by_role("dialog").wait_for(state="hidden")
    tab_to(page, page.get_by_label("Width", exact=True).first)
    keys.press("Control+A")
    keys.type("80")
    download = page.get_by_role("button", name="Download", exact=True)
    tab_to(page, download)

    box = download.bounding_box()
    assert box["x"] >= 0 and box["x"] + box["width"] <= 320 and box["y"] + box["height"] <= 600
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    with page.expect_download() as coming:
        keys.press("Enter")
    coming.value.save_as(tmp_path / "rex.3mf")
    assert sliceable(tmp_path / "rex.3mf", 3)[0] == pytest.approx(80, abs=0.1)
    names = zipfile.ZipFile(downloaded(page, tmp_path, "Save")).namelist()
    assert any("paw" in name for name in names)
