"""The pickers of fonts and icons."""

import io
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import resvg_py
from fontTools.ttLib import TTFont
from judges import ROBOTO, overlap
from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import expect
from studio_server import work, work_in

import glyphcast as gc
from glyphcast.font import index
from glyphcast.studio import font_list, icon_list
from glyphcast.studio.icon_shapes import SHAPES, as_svg, shape_called

expect.set_options(timeout=60_000)


def families(server, **parts):
    return {row["name"]: row for row in server.ask("fonts", {"work": work(**parts)})["families"]}


def ink_of(image, size=(240, 60)):
    return np.asarray(image.crop(image.getbbox()).resize(size)) > 128


def sample(server, **asked):
    return Image.open(io.BytesIO(server.ask("font-sample", asked))).getchannel("A")


def test_families_have_a_kind_and_scripts_and_those_that_fit_the_text_come_first(server):
    listed = families(server, text="Zoe\u0308 🌸")
    kinds = {
        "Pacifico": "script",
        "Kaushan Script": "script",
        "Lobster Two": "script",
        "Black Ops One": "display",
        "Playfair Display": "serif",
        "Liberation Serif": "serif",
        "Inter Display": "sans",
        "Liberation Mono": "mono",
        "Noto Emoji": "symbols",
    }
    assert {name: listed[name]["kind"] for name in kinds} == kinds
    assert listed["Pacifico"]["scripts"] == ["Latin", "Cyrillic", "Vietnamese"]
    assert listed["Lato"]["lacks"] == "" and listed["Noto Sans Tamil"]["lacks"] == "Zoë"
    order = [(len(row["lacks"]), not row["included"]) for row in listed.values()]
    assert order == sorted(order) and order[0] == (0, False)

    listed = families(server, text="سلام")
    assert next(iter(listed)) == "Noto Sans Arabic"
    assert not listed["Amiri"]["lacks"] and listed["Pacifico"]["lacks"]


def test_the_text_is_what_the_work_letters(server):
    def text_of(**parts):
        return server.ask("fonts", {"work": work(**parts)})["text"]

    assert text_of(make="logo", text="", top="Up", bottom="Down") == "Up Down"
    assert text_of(make="mesh", text="a<b>c</b>", markup=True) == "ac"
    table = {"typed": "name\nЖеня\nMia", "file": None, "edits": {}}
    assert text_of(text="{name}", table=table) == "Женя"
    assert text_of(text="Hi", font="gone.ttf") == "Hi"


def test_the_name_of_each_style_opens_the_font_that_was_shown():
    for row in font_list.listed("a"):
        if row["included"] or row["name"] in ("Lato", "DejaVu Sans", "Inter"):
            for style in ("", *row["styles"][::3]):
                shown = font_list.family_called(row["name"]).font(style)
                chosen = gc.Font.find(f"{row['name']} {style}".strip())
                assert (chosen.path, chosen.variations) == (shown.path, shown.variations)


def test_a_sample_is_the_text_as_freetype_draws_it(server):
    bold = gc.Font.find("Lato Bold").path
    files = server.upload("mine.ttf", Path(ROBOTO).read_bytes())
    own = {"name": "mine.ttf", "key": files["mine.ttf"]}
    for path, asked in ((bold, {"family": "Lato", "style": "Bold"}), (ROBOTO, own)):
        wanted = Image.new("L", (1400, 400))
        ImageDraw.Draw(wanted).text((20, 20), "Zoë Olivia", 255, ImageFont.truetype(path, 256))
        assert overlap(ink_of(sample(server, text="Zoë\nOlivia", **asked)), ink_of(wanted)) > 0.8

    # A font that cannot show the text shows its own letters, whatever the text is.
    one, other = (sample(server, family="Noto Sans Tamil", text=text) for text in ("Zoë", "Mia"))
    assert one.getbbox() and one.tobytes() == other.tobytes()
    assert sample(server, family="Pacifico", text="").getbbox()
    assert sample(server, family="Pacifico", text="W" * 20_000).width < 3000


def test_bad_requests_are_refused_in_words(server):
    files = server.upload("notes.ttf", b"not a font")
    for route, body, words in (
        ("fonts", {}, "does not understand"),
        ("font-sample", {"family": ["Lato"]}, "does not understand"),
        ("font-sample", {"family": str(ROBOTO)}, "no installed font"),
        ("font-sample", {"family": "Lato", "style": "Wobbly"}, "no style 'Wobbly'"),
        ("font-sample", {"name": "a.ttf", "key": str(ROBOTO)}, "does not have a.ttf"),
        ("font-sample", {"name": "notes.ttf", "key": files["notes.ttf"]}, "'notes.ttf' is not a"),
        ("icon-picture", {"icon": "abc"}, "none of the icons"),
        ("icon-file", {"icon": "../heart"}, "no shape"),
    ):
        assert words in server.ask(route, body)["error"]["message"]


def test_every_emoji_is_in_the_font_that_ships_inside():
    emoji = [row for row in icon_list.listed() if not row.get("file")]
    has = TTFont(index.OUTLINE_EMOJI).getBestCmap()
    assert len(emoji) > 1300 and all(ord(row["icon"][0]) in has and row["name"] for row in emoji)
    groups = {row["icon"]: row["group"] for row in emoji}
    assert [groups[each] for each in ("❤\ufe0f", "🐾", "🍕", "🚀", "⚽", "👑")] == [
        *("Smileys", "Nature", "Food", "Travel", "Activities", "Objects")
    ]


def test_with_the_packaged_fonts_alone_an_emoji_is_drawn_as_it_is_made(tmp_path):

    script = """
import numpy as np, glyphcast as gc
from glyphcast.font import index
index.font_folders = lambda: [index.BUNDLED]
from glyphcast.studio import icon_list
np.save("picture.npy", icon_list.picture("🐾"))
gc.outline("🐾", size=80).save("made.svg")
gc.sign("Mia", icon="❤\\ufe0f").save("made.stl")
"""

    variables = os.environ | {"GLYPHCAST_CACHE": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=variables, check=True)
    picture = np.load(tmp_path / "picture.npy")
    assert not picture[picture[..., 3] > 0, :3].any()
    shown = ink_of(Image.fromarray(picture[..., 3]), (80, 80))
    assert overlap(shown, ink_of(drawn_svg((tmp_path / "made.svg").read_text()), (80, 80))) > 0.7


def drawn_svg(svg):
    png = resvg_py.svg_to_bytes(svg, dpi=300, skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(png))).getchannel("A")


def test_each_shapes_file_is_its_picture():
    for name in SHAPES:
        shown = ink_of(Image.fromarray(icon_list.picture(name)[..., 3]), (60, 60))
        in_file = ink_of(drawn_svg(as_svg(shape_called(name)).decode()), (60, 60))
        assert overlap(shown, in_file) > 0.85 and shown.mean() > 0.2, name
    assert shape_called("paw").bodies == 5


def test_a_shape_takes_the_letters_colour_on_a_keychain(server, tmp_path):
    (tmp_path / "paw.svg").write_bytes(server.ask("icon-file", {"icon": "paw"}))
    plain = gc.sign("Rex", color="red").mesh()
    marked = gc.sign("Rex", color="red", icon=tmp_path / "paw.svg").mesh()
    assert {each.color for each in marked.materials} == {each.color for each in plain.materials}
    assert np.ptp(marked.bounds[:, 0]) > np.ptp(plain.bounds[:, 0]) + 8


@pytest.fixture
def bare(page, server):
    """The studio's page with no part started, so that no view is drawn."""
    page.route("**/app.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    page.goto(server.address)
    opened = work(text="Zoë", font="Montserrat", weight=900, italic=True, size=12)
    page.evaluate("async (w) => (await import('/studio/page/work.js')).begin(w)", opened)
    return page


def pick(page, module, function):
    page.evaluate(
        """async ([module, name]) => {
            window.picked = (await import(`/studio/page/pickers/${module}.js`))[name]();
        }""",
        [module, function],
    )
    page.wait_for_selector("dialog[open] .picker-list[aria-busy=false]")
    return page.locator("dialog[open]")


def bring(page, button, name, data):
    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name=button).click()
    choosing.value.set_files({"name": name, "mimeType": "", "buffer": data})


def test_choosing_a_font(bare):
    page = bare

    def font():
        page.evaluate("window.picked")
        return work_in(page)["options"]["font"]

    dialog = pick(page, "fonts", "pickFont")
    choices = dialog.locator(".picker-font")
    expect(choices.first.locator(".is-plain")).to_be_visible()
    assert choices.count() < 60 and dialog.locator(".is-plain").count() < 15
    expect(dialog.get_by_label("Montserrat", exact=True)).to_have_attribute("aria-current", "true")
    dialog.get_by_role("button", name="Script", exact=True).click()
    dialog.get_by_label("Alphabet").select_option("Cyrillic")
    expect(dialog.get_by_label("Pacifico", exact=True)).to_be_visible()
    expect(dialog.get_by_label("Montserrat", exact=True)).to_have_count(0)
    expect(dialog.get_by_label("Kaushan Script", exact=True)).to_have_count(0)
    page.keyboard.press("Escape")
    assert font() == ["Montserrat"]

    pick(page, "fonts", "pickFont")
    page.keyboard.type("lato bold")
    page.keyboard.press("Enter")
    assert font() == ["Lato Bold"]
    assert work_in(page)["options"].keys() == {"font", "size"}

    pick(page, "fonts", "pickFont")
    page.keyboard.type("fredo")
    for key in ("ArrowDown", "ArrowRight", "Enter", "ArrowDown", "End", "Enter"):
        page.keyboard.press(key)
    assert font() == ["Fredoka Bold"]

    page.set_viewport_size({"width": 320, "height": 560})
    pick(page, "fonts", "pickFont")
    assert dialog.evaluate("(it) => it.scrollWidth <= it.clientWidth && it.offsetWidth <= 320")
    bring(page, "Use a font file", "notes.ttf", b"not a font")
    expect(dialog.get_by_role("alert")).to_contain_text("'notes.ttf' is not a font")
    bring(page, "Use a font file", "mine.ttf", Path(ROBOTO).read_bytes())
    assert font() == ["mine.ttf"] and work_in(page)["files"].keys() == {"mine.ttf"}
    pick(page, "fonts", "pickFont")
    expect(choices.first).to_have_accessible_name("mine.ttf")
    page.evaluate("async () => (await import('/studio/page/work.js')).undo()")
    assert work_in(page)["options"]["font"] == ["Fredoka Bold"]


def test_choosing_an_icon(bare, server):
    page = bare
    dialog = pick(page, "icons", "pickIcon")
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert page.evaluate("window.picked") == "star.svg"
    kept = server.data / "files" / work_in(page)["files"]["star.svg"]
    assert kept.read_bytes() == as_svg(shape_called("star"))

    for search, icon in (("soccer", "⚽"), ("Pizzas", "🍕"), ("❤", "❤\ufe0f")):
        pick(page, "icons", "pickIcon")
        dialog.get_by_label("Search icons").fill(search)
        page.keyboard.press("Enter")
        assert page.evaluate("window.picked") == icon

    pick(page, "icons", "pickIcon")
    dialog.get_by_role("button", name="Objects").click()
    expect(dialog.get_by_label("Eyeglasses").locator(".is-colored")).to_be_visible()
    dialog.locator(".picker-end").scroll_into_view_if_needed()
    expect(dialog.get_by_label("Hammer", exact=True)).to_be_attached()
    page.keyboard.press("Escape")
    assert page.evaluate("window.picked") is None

    pick(page, "icons", "pickIcon")
    bring(page, "Use your own", "notes.txt", b"words")
    expect(dialog.get_by_role("alert")).to_contain_text("notes.txt is neither")
    dialog.evaluate(
        """(dialog, svg) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([svg], "mine.svg"));
            dialog.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        as_svg(shape_called("moon")).decode(),
    )
    assert page.evaluate("window.picked") == "mine.svg"
