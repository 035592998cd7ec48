"""Saved pages and notebooks, in Chromium. What is typed is judged by the library's own pictures."""

import base64
import io
import re

import numpy as np
import pytest
from judges import overlap
from PIL import Image
from playwright.sync_api import expect

import glyphcast as gc
from glyphcast.atlases.charset import CharsetOptions
from glyphcast.atlases.contents import Contents
from glyphcast.gl.labels.items import mesh_item
from glyphcast.rendering.motion.animations import AnimationOptions
from glyphcast.rendering.motion.effects import EFFECTS
from glyphcast.rendering.page import VIEWER
from glyphcast.rendering.page_meshes import FINE, compacted
from glyphcast.rendering.page_models import shared
from glyphcast.rendering.page_motion import typed_motion

expect.set_options(timeout=60_000)
NASTY = "</script><script>window.ran=1</script>"
LIGHT = {"bevel": 0, "quality": 12, "pixels": (480, 270), "background": "none"}
FLAT = {"yaw": 0, "pitch": 0, "camera": "orthographic", "floor": "none", **LIGHT}


def canvas(page):
    """Return its pixels, once it has drawn again."""
    url = page.get_by_label("Preview").evaluate(
        """(canvas) => new Promise((done) => {
            canvas.addEventListener("drawn", () => done(canvas.toDataURL()), { once: true });
            for (const key of "+-") canvas.dispatchEvent(new KeyboardEvent("keydown", { key }));
        })"""
    )
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))))


def opened(page, folder, rendering):
    """Open a rendering's page at rest, with a clock that the test sets."""
    rendering.save(folder / "page.html")
    page.set_viewport_size({"width": 480, "height": 350})
    page.emulate_media(reduced_motion="reduce")
    page.add_init_script("window.now = 0; performance.now = () => window.now")
    page.goto((folder / "page.html").as_uri())
    expect(page.get_by_label("Text")).not_to_have_value("")
    return page.get_by_label("Text")


def ink_box(pixels):
    return Image.fromarray(pixels[..., 3] > 128).getbbox()


def cropped(pixels, box=None):
    image = Image.fromarray(pixels).crop(box or ink_box(pixels))
    return np.asarray(image.resize((300, 100)))


def likeness(one, other):
    return overlap(one[..., 3] > 128, other[..., 3] > 128)


def test_a_pages_text_stays_text(page, tmp_path):
    rendering = gc.render(NASTY, font="Lato Black", kit=False, **FLAT)
    expect(opened(page, tmp_path, rendering)).to_have_value(NASTY)
    assert page.evaluate("window.ran") is None and page.title() == NASTY
    assert likeness(cropped(canvas(page)), cropped(rendering.pixels)) > 0.6


def test_a_page_sets_what_is_typed_with_its_accents_and_fetches_nothing(page, tmp_path):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    box = opened(page, tmp_path, gc.render("Việt", font="Lato Black", **FLAT))
    expect(page.get_by_label("Animate")).to_be_hidden()

    for text in ("AVA To\nye", "Zoë’s “Łą”", "àáêěộ—Å", "Zoe\u0308 ñ…"):
        box.fill(text)
        wanted = gc.render(text, font="Lato Black", **FLAT).pixels
        assert likeness(cropped(canvas(page)), cropped(wanted)) > 0.9, text
        expect(page.get_by_role("alert")).to_be_hidden()

    box.fill("龍")
    expect(page.get_by_role("alert")).to_contain_text("no model of 龍")
    assert not canvas(page).any()
    assert all(url.startswith("file:") for url in asked)


@pytest.mark.parametrize(
    "first, typed, options",
    [
        ("Hi", "MW ëM", {"letter_materials": ["red", "blue", "lime"], "wall_material": "black"}),
        ("Hi", "MWM\nWM", {"gradient": "red,lime,blue", "gradient_angle": 20}),
        ([gc.Span("H", color="blue"), "i"], [gc.Span("M", color="blue"), "W"], {"kit": True}),
    ],
    ids=["in turn", "gradient", "spans"],
)
def test_typed_text_keeps_its_colours(page, tmp_path, first, typed, options):
    options = options | FLAT | {"font": "Lato Black"}
    wanted = gc.render(typed, **options)
    opened(page, tmp_path, gc.render(first, **options)).fill(wanted.layouts[0].text)
    ours, theirs = cropped(canvas(page)), cropped(wanted.pixels)
    both = (ours[..., 3] == 255) & (theirs[..., 3] == 255)
    assert both.mean() > 0.25
    assert np.abs(ours.astype(int) - theirs)[both].max(1).mean() < 10


@pytest.mark.parametrize(
    "film",
    [
        {"animate": "pop", "order": "backward", "out": "fade"},
        {"animate": "spin", "out": "typewriter"},
        {"animate": "dissolve", "by": "word", "stagger": 1},
    ],
    ids=lambda film: film["animate"],
)
def test_typed_text_moves_as_a_film_of_it_does(page, tmp_path, film):
    options = film | FLAT | {"font": "Lato Black"}
    wanted = gc.render("MH WM", **options)
    opened(page, tmp_path, gc.render("a b", **options)).fill("MH WM")
    our_box, their_box = ink_box(canvas(page)), ink_box(wanted.pixels)
    page.get_by_label("Animate").check()
    canvas(page)

    def ink_by_quarter(pixels, box):
        return cropped(pixels, box)[..., 3].reshape(100, 4, 75).mean((0, 2)) / 255

    seen = []
    for share in (0.07, 0.17, 0.4, 0.92):
        frame = round(share * wanted.duration * 60) / 60
        page.evaluate(f"window.now = {1000 * frame}")
        seen.append(ink_by_quarter(canvas(page), our_box))
        assert seen[-1] == pytest.approx(ink_by_quarter(wanted.frame(frame), their_box), abs=0.12)
    assert np.ptp(seen, axis=0).max() > 0.4


def test_typed_text_stays_in_front_of_a_fixed_camera(page, tmp_path):
    camera = gc.Camera(position=(1, 0.4, 9), target=(1, 0.4, 0))
    box = opened(page, tmp_path, gc.render("HMH", camera=camera, floor="none", **LIGHT))
    before = ink_box(canvas(page))
    box.fill("MHH")
    assert ink_box(canvas(page)) == pytest.approx(before, abs=3)


def shared_and_checked(**form):
    """Return a kit's meshes, and the models and pieces, which must fill those meshes."""
    keywords = {"chars": "eéèëaáàiïç", "font": "Lato"} | form
    meshes = gc.kit(**keywords).meshes
    contents = Contents(CharsetOptions.among(keywords), gc.TextOptions.among(keywords), False)
    models, pieces = shared(contents.charset, gc.SolidOptions.among(keywords).at_any_size())
    for char, mesh in meshes.items():
        parts = [models[model].moved(x, y) for model, x, y in pieces[char]]
        assert sum((part & mesh).volume for part in parts) == pytest.approx(mesh.volume, rel=0.01)
    return meshes, models, pieces


@pytest.mark.parametrize("form", [{}, {"inflate": 1, "quality": 12}, {"stroke": 0.04}], ids=str)
def test_accented_letters_share_their_models(form):
    meshes, models, pieces = shared_and_checked(**form)
    assert pieces["ë"][0].model == pieces["é"][0].model == pieces["e"][0].model
    assert sum(len(model.faces) for model in models) < 0.6 * sum(
        len(mesh.faces) for mesh in meshes.values()
    )


def test_letters_with_a_tolerance_come_apart_too():
    _, _, pieces = shared_and_checked(tolerance=0.001)
    assert len(pieces["ë"]) == 3


def test_a_page_gets_back_every_triangle_of_a_mesh(page):
    mesh = gc.extrude("Bë", size=300, bevel=5, anchor="center")
    item = mesh_item(mesh.vertices, mesh.normals, mesh.uvs, mesh.faces, mesh.roles)
    script = base64.b64encode((VIEWER / "meshes.js").read_bytes()).decode()
    floats = page.evaluate(
        """async ([script, bytes]) => {
            const { expanded } = await import(`data:text/javascript;base64,${script}`);
            return [...new Float32Array(expanded(Uint8Array.from(bytes)).buffer)];
        }""",
        [script, list(compacted(item, FINE))],
    )
    texels, count = np.reshape(floats, (-1, 4)), len(mesh.faces)

    def wound(triangles):
        return sorted((*np.roll(row[:3], -row[:3].argmin()), row[3]) for row in triangles)

    assert wound(texels[:count]) == wound(item.texels[:count])
    assert texels[count:] == pytest.approx(item.texels[count:], abs=5e-4)


def test_a_page_with_a_kit_is_small():
    assert len(gc.render("Hello").html()) < 650_000


def test_every_effect_has_a_motion_for_typed_text():

    def motion_of(**film):
        script = AnimationOptions.among(film).animation.script
        return typed_motion(script, gc.layout("Hey"), np.eye(4), 6, 0.25)

    for name in EFFECTS.keys() - {"dissolve"}:  # That one is a shader's.
        row = motion_of(animate=name, by="all", duration=0.5).rows[0]
        assert np.ptp(row.moves, axis=0).max() > 0.1, name
    heights = [0, 1, 2]  # A function need not know of any more letters than its own text has.
    [row] = motion_of(animate=lambda letter, time: (0, heights[letter] * time, 0)).rows
    assert row.moves[-1, :, 7] == pytest.approx([0, 3, 6], abs=0.05)
    rows = motion_of(animate="fade", stagger=0.3, duration=1).rows
    assert [row.moves.shape[1] for row in rows] == [1, 2, 3, 4]


def test_a_film_of_a_fonts_axes_has_no_box_to_type_in(page):
    page.set_content(gc.render("I", to_variation={"wght": 900}, duration=0.1, **FLAT).html())
    expect(page.get_by_label("Animate")).to_be_visible()
    expect(page.get_by_label("Text")).to_be_hidden()


def test_notebooks(page):
    for subject in (gc.extrude("A", color="red"), gc.letters("AB", color="red")):
        page.set_content(subject._repr_html_())
        inner = page.frame_locator("iframe")
        expect(inner.get_by_label("Preview")).to_have_attribute("width", re.compile(r"\d"))
        assert (canvas(inner)[..., 0] > 128).mean() > 0.02
