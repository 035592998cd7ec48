"""The studio and saved pages, in Chromium."""

import base64
import io
import os
import re
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import numpy as np
import pytest
import solidcheck
from judges import ROBOTO, overlap
from PIL import Image
from playwright.sync_api import expect

import glyphcast as gc

expect.set_options(timeout=60_000)
NASTY = "</script><script>window.ran=1</script>"


def canvas(page):
    """Its pixels, once it has drawn again."""
    url = page.get_by_label("Preview").evaluate(
        """(canvas) => new Promise((done) => {
            canvas.addEventListener("drawn", () => done(canvas.toDataURL()), { once: true });
            for (const key of "+-") canvas.dispatchEvent(new KeyboardEvent("keydown", { key }));
        })"""
    )
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(url.split(",")[1])))) / 255


def settled(page):
    page.wait_for_selector("#stage[aria-busy=false]")


def ink(page):
    settled(page)
    return canvas(page)[..., 3] > 0.95


def like(shown, subject, **options):
    """How well it overlaps what the library draws."""
    drawn = gc.render(subject, pixels=shown.shape[::-1], background="none", **options).pixels
    return overlap(shown, drawn[..., 3] > 242)


def downloaded(page, folder, button="Download"):
    with page.expect_download() as waiting:
        page.get_by_role("button", name=button, exact=True).click()
    waiting.value.save_as(path := folder / waiting.value.suggested_filename)
    return path


def drop(page, name, data, kind=""):
    page.evaluate(
        """([name, data, type]) => {
            const dataTransfer = new DataTransfer();
            const bytes = Uint8Array.from(atob(data), (char) => char.charCodeAt(0));
            dataTransfer.items.add(new File([bytes], name, { type }));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [name, base64.b64encode(data).decode(), kind],
    )


def run_shown(page, folder):
    """The command and the Python that the page shows, each in a folder of its own."""
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    page.get_by_role("button", name="Code").click()
    expect(page.locator("#listing")).to_be_visible()
    page.keyboard.press("Escape")
    for name, runner in (("command", ["sh", "-e", "-c"]), ("python", [sys.executable, "-c"])):
        (folder / name).mkdir(exist_ok=True)
        for file in folder.glob("*.*"):
            (folder / name / file.name).symlink_to(file) if file.suffix in (
                ".woff2",
                ".csv",
            ) else None
        code = page.locator(f"#{name}").text_content()
        subprocess.run([*runner, code], cwd=folder / name, env=env, check=True, capture_output=True)
    return folder / "command", folder / "python"


def test_type_upload_bevel_orbit_and_download(page, address, tmp_path):
    page.goto(address)
    assert like(ink(page), "Hello") > 0.9
    assert np.array_equal(canvas(page), canvas(page))  # at rest
    text = page.get_by_label("Text")
    text.fill("")
    text.press_sequentially("Hi مرحبا")
    shown = ink(page)
    assert like(shown, "Hi مرحبا") > 0.85 and like(shown, "Hello") < 0.5

    (font := tmp_path / "my font.woff2").write_bytes(ROBOTO.read_bytes())
    with page.expect_file_chooser() as chooser:
        page.get_by_label("Upload a file as font").click()
    chooser.value.set_files(font)
    page.get_by_label("Weight", exact=True).fill("900")
    page.get_by_label("bevel", exact=True).fill("0.7")
    before = ink(page)
    assert like(before, "Hi مرحبا", font=font, variations={"wght": 900}) > 0.9

    page.mouse.move(600, 250)
    page.mouse.down()
    page.mouse.move(510, 280)
    page.mouse.up()
    assert overlap(ink(page), before) < 0.7
    assert [page.get_by_label(axis, exact=True).input_value() for axis in "XYZ"] == [
        "22",
        "20",
        "0",
    ]

    path = downloaded(page, tmp_path)
    assert solidcheck.inspect(solidcheck.load(str(path)), 5000).solid
    for folder in run_shown(page, tmp_path):
        assert (folder / path.name).read_bytes() == path.read_bytes()
    assert "--bevel 0.7" in page.locator("#command").text_content()


@pytest.mark.parametrize("text", ['-it\'s "$HOME"\n`b`', "a\\nb", NASTY])
def test_text_stays_text(page, address, tmp_path, text):
    page.goto(address)
    page.get_by_label("Text").fill(text)
    settled(page)
    path = downloaded(page, tmp_path)
    assert re.fullmatch(r"[\w-]+\.stl", path.name) and page.evaluate("window.ran") is None
    for folder in run_shown(page, tmp_path):
        assert (folder / path.name).read_bytes() == path.read_bytes()


def test_errors_undo_reload_and_designs(page, address, tmp_path):
    page.goto(address)
    good = ink(page)
    page.get_by_label("bevel", exact=True).fill("-3")
    expect(page.locator("#bevel-error")).to_contain_text("must be")
    assert np.array_equal(ink(page), good)
    page.keyboard.press("Control+z")
    expect(page.locator("#bevel-error")).to_be_hidden()
    page.get_by_label("font", exact=True).fill("No Such Font")
    expect(page.locator("#font-error")).to_contain_text("No installed font")

    page.get_by_role("button", name="Browse").click()
    page.get_by_label("Search").fill("dancing bold")
    expect(page.locator("#fonts img")).to_have_count(2)  # Bold, and then SemiBold.
    expect(page.locator("#fonts img").first).not_to_have_js_property("naturalWidth", 0)
    page.keyboard.press("Enter")
    expect(page.get_by_label("font", exact=True)).to_have_value("Dancing Script Bold")
    script = ink(page)
    page.reload()
    assert np.array_equal(ink(page), script) and overlap(script, good) < 0.6

    design = downloaded(page, tmp_path, "Save")
    assert gc.Design.load(design).options["font"] == "Dancing Script Bold"
    page.get_by_role("button", name="Reset").click()
    assert np.array_equal(ink(page), good)
    drop(page, design.name, design.read_bytes())
    expect(page.get_by_label("font", exact=True)).to_have_value("Dancing Script Bold")
    assert np.array_equal(ink(page), script)


def test_a_glyph_is_sent_once(page, address):
    page.goto(address)
    settled(page)
    sizes = []
    for text in ("W&@", "@&W&@W"):
        with page.expect_response("**/preview") as reply:
            page.get_by_label("Text").fill(text)
        sizes.append(len(reply.value.body()))
        settled(page)
    assert sizes[1] < sizes[0] / 5


def test_modes_wires_and_motion(page, address):
    page.goto(address)
    settled(page)
    plain = canvas(page)
    page.get_by_label("Wireframe").check()
    assert canvas(page)[..., :3].sum() < 0.9 * plain[..., :3].sum()
    page.get_by_label("Wireframe").uncheck()
    for mode in ("lines", "bitmap", "msdf", "vector", "texture"):
        page.get_by_label("Mode").select_option(mode)
        assert like(ink(page), "Hello", mode=mode, size=20) > 0.9
    page.get_by_label("Mode").select_option("mesh")
    for motion in ("spin", "wave", "dissolve", "typewriter", "drop"):
        page.get_by_label("Motion").select_option(motion)
        settled(page)
        first, deadline = canvas(page), time.monotonic() + 30
        while np.abs(canvas(page) - first).mean() < 0.002:
            assert time.monotonic() < deadline
    page.get_by_label("Animate").uncheck()
    assert overlap(ink(page), plain[..., 3] > 0.95) > 0.99


def test_a_keychain_a_seal_tags_and_an_atlas(page, address, tmp_path):
    page.goto(address)
    page.get_by_role("tab", name="Sign").click()
    page.get_by_label("Text").fill("Mia")
    page.get_by_label("font", exact=True).fill("Lato Hairline")
    page.get_by_label("size", exact=True).fill("6")
    expect(page.locator("#warnings")).to_contain_text("strokes are only")
    expect(page.locator("#report")).to_contain_text("mm")
    assert downloaded(page, tmp_path).name == "Mia.3mf"

    page.get_by_role("tab", name="Logo").click()
    Image.new("RGB", (50, 50), "red").save(picture := io.BytesIO(), "PNG")
    drop(page, "<b>.png", picture.getvalue(), "image/png")
    expect(page.get_by_label("center", exact=True)).to_have_value("<b>.png")
    assert Image.open(downloaded(page, tmp_path)).getpixel((512, 512)) == (255, 0, 0, 255)

    (tmp_path / "guests.csv").write_text("Name;--size\nAl;\nBo;8\n", "utf-8")
    drop(page, "guests.csv", (tmp_path / "guests.csv").read_bytes())
    expect(page.locator("#report")).to_contain_text("2 rows")
    assert ink(page).mean() > 0.05
    tags = zipfile.ZipFile(downloaded(page, tmp_path))
    assert sorted(tags.namelist()) == ["001-Al.3mf", "002-Bo.3mf"]
    for folder in run_shown(page, tmp_path):
        assert (folder / "tags/002-Bo.3mf").read_bytes() == tags.read("002-Bo.3mf")

    page.get_by_role("tab", name="Atlas").click()
    expect(page.locator("#report")).to_contain_text("95 characters")
    assert len(zipfile.ZipFile(downloaded(page, tmp_path)).namelist()) == 5


def test_every_control_is_labelled_and_a_phone_needs_no_sideways_scroll(page, address):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(address)
    settled(page)
    for summary in page.locator("summary").all():
        summary.evaluate("(summary) => summary.click()")
    expect(page.get_by_label("sphere", exact=True)).to_be_attached()
    named = "(all) => all.map((one) => !!(one.labels?.length || one.ariaLabel || one.textContent))"
    found = page.locator("input, select, textarea, button").evaluate_all(named)
    assert len(found) > 100 and all(found)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_failures_show_on_the_page(page, own_server):
    address, server = own_server
    page.goto(address)
    good = ink(page)
    page.evaluate(
        """window.loser = document.querySelector("canvas").getContext("webgl2")
            .getExtension("WEBGL_lose_context"); loser.loseContext()"""
    )
    expect(page.locator("#graphics")).to_contain_text("lost its graphics context")
    page.evaluate("loser.restoreContext()")
    expect(page.locator("#graphics")).to_be_hidden()
    assert np.array_equal(ink(page), good)

    page.evaluate(
        """() => {
            const { prototype } = WebGL2RenderingContext, { shaderSource } = prototype;
            prototype.shaderSource = function (to, code) { shaderSource.call(this, to, "?"); };
        }"""
    )
    page.get_by_label("Mode").select_option("vector")
    expect(page.locator("#graphics")).to_contain_text(re.compile("does not compile.*ERROR", re.S))

    page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    page.reload()
    expect(page.locator("#graphics")).to_contain_text("no WebGL2")
    settled(page)
    assert page.errors == []
    server.terminate()
    server.wait()
    page.get_by_label("Text").fill("anyone?")
    expect(page.locator("#problem")).to_contain_text("server has stopped")
    page.goto("about:blank")
    page.errors.clear()  # of the connections that were refused


def test_a_saved_page_letters_its_text_and_new_text(page, tmp_path):
    gc.render(NASTY, font="Lato Black").save(tmp_path / "page.html")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((tmp_path / "page.html").as_uri())
    expect(page.get_by_label("Text")).to_have_value(NASTY)
    assert page.evaluate("window.ran") is None and page.title() == NASTY
    assert like(canvas(page)[..., 3] > 0.95, NASTY, font="Lato Black") > 0.6

    def cropped(pixels):
        image = Image.fromarray(pixels > 0.95)
        return np.asarray(image.crop(image.getbbox()).resize((300, 100)))

    flat = {"yaw": 0, "pitch": 0, "camera": "orthographic", "font": "Lato Black", "floor": "none"}
    gc.render("Hello", **flat).save(tmp_path / "page.html")
    page.reload()
    expect(page.get_by_label("Text")).to_have_value("Hello")
    page.get_by_label("Text").fill("AVA To\nye")
    expected = gc.render("AVA To\nye", background="none", **flat).pixels[..., 3] / 255
    assert overlap(cropped(canvas(page)[..., 3]), cropped(expected)) > 0.9
    page.get_by_label("Text").fill("龍")
    expect(page.get_by_role("alert")).to_contain_text("no model of 龍")
    assert not canvas(page).any() and all(url.startswith("file:") for url in asked)


def test_notebooks(page):
    for subject in (gc.extrude("A", color="red"), gc.letters("AB", color="red")):
        page.set_content(subject._repr_html_())
        inner = page.frame_locator("iframe")
        expect(inner.get_by_label("Preview")).to_have_attribute("width", re.compile(r"\d"))
        assert (canvas(inner)[..., 0] > 0.5).mean() > 0.02


def test_a_picture_is_what_the_view_shows(page, address, tmp_path):
    page.goto(address)
    page.get_by_label("material").select_option("neon")
    settled(page)
    expect(page.locator("#report")).to_contain_text("× 5.0 mm")  # as the STL is
    page.get_by_label("material").select_option("gold")
    page.get_by_label("Format").select_option("render.png")
    page.get_by_label("Y", exact=True).fill("40")
    expected = gc.render("Hello", size=20, bevel=0.4, material="gold", yaw=40, pitch=12).pixels
    assert np.array_equal(Image.open(downloaded(page, tmp_path)), expected[..., :3])


def test_a_designs_font_can_follow_it_and_its_motion_is_kept(page, address):
    page.goto(address)
    settled(page)
    design = 'version=1\nmake="render"\ntext="Hi"\nfont="fonts/Late One.woff2"\nanimate="wave"\n'
    drop(page, "a.toml", (design + "variations={wght=900}").encode())
    expect(page.locator("#font-error")).to_contain_text("has not been uploaded")
    drop(page, "Late One.woff2", ROBOTO.read_bytes())
    expect(page.get_by_label("Weight", exact=True)).to_have_value("900")
    page.reload()
    expect(page.get_by_label("Motion")).to_have_value("wave")
    expect(page.get_by_label("Format")).to_have_value("render.gif")
