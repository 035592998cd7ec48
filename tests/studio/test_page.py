"""The page draws what the library draws, in each mode and motion, and names every control."""

import base64
import io
import time

import numpy as np
from judges import ROBOTO, overlap
from PIL import Image
from studio_server import settle, visit, work

import glyphcast as gc

CLEAR = {"background": "none", "floor": "none", "pixels": "640x360"}


def canvas(page):
    url = page.get_by_label("Preview").evaluate("(canvas) => canvas.toDataURL()")
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(url.split(",")[1])))) / 255


def ink(page):
    settle(page)
    return canvas(page)[..., 3] > 0.95


def like(shown, text, **options):
    """How well it overlaps what the library draws."""
    clear = {"background": "none", "pixels": shown.shape[::-1]}
    if "mode" not in options:
        clear["floor"] = "none"
    return overlap(shown, gc.render(text, **clear, **options).pixels[..., 3] > 242)


def begin(page, text="Hello", picture=(), **options):
    opened = work("render", text, ".png", picture=CLEAR | dict(picture), **options)
    page.evaluate("async (w) => (await import('/studio/page/work.js')).begin(w)", opened)
    settle(page)


def test_typed_text_and_an_uploaded_font(page, server):
    visit(page, server)
    begin(page)
    assert like(ink(page), "Hello") > 0.9 and ink(page).mean() > 0.05
    text = page.get_by_label("Text", exact=True)
    text.fill("")
    text.press_sequentially("Hi مرحبا")
    shown = ink(page)
    assert like(shown, "Hi مرحبا") > 0.85 and like(shown, "Hello") < 0.5

    files = server.upload("my font.woff2", ROBOTO.read_bytes())
    begin(page, "Hi مرحبا", files=files, font="my font.woff2", variations="wght=900")
    assert like(ink(page), "Hi مرحبا", font=ROBOTO, variations={"wght": 900}) > 0.9


def test_modes_wires_and_motion(page, server):
    visit(page, server)
    page.locator("#stage").evaluate("(stage) => (stage.style.flex = '0 0 320px')")
    begin(page)
    plain = canvas(page)
    wires = page.get_by_role("button", name="Wireframe")
    wires.click()
    deadline = time.monotonic() + 30
    while not canvas(page)[..., :3].sum() < 0.9 * plain[..., :3].sum():
        assert time.monotonic() < deadline
    wires.click()
    height, width, _ = plain.shape  # Lines are too thin to compare with a picture of another size.
    for mode in ("lines", "bitmap", "msdf", "vector", "texture"):
        begin(page, picture={"mode": mode, "pixels": f"{width}x{height}"})
        assert like(ink(page), "Hello", mode=mode) > 0.9, mode
    for motion in ("spin", "wave", "dissolve", "typewriter", "drop"):
        begin(page, picture={"animate": motion})
        first, deadline = canvas(page), time.monotonic() + 30
        page.get_by_role("button", name="Play", exact=True).click()
        while np.abs(canvas(page) - first).mean() < 0.002:
            assert time.monotonic() < deadline
        page.get_by_role("button", name="Pause", exact=True).click()
    begin(page)
    assert overlap(ink(page), plain[..., 3] > 0.95) > 0.99


def test_every_control_is_labelled(page, server):
    visit(page, server, work("mesh"))
    page.wait_for_selector("#controls[aria-busy=false]")
    page.get_by_label("Find a setting").fill("e")
    named = "(all) => all.map((one) => !!(one.labels?.length || one.ariaLabel || one.textContent))"
    found = page.locator("input, select, textarea, button").evaluate_all(named)
    assert len(found) > 100 and all(found)
