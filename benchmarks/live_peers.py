"""python benchmarks/live_peers.py NAME: one library's live text, timed in a process of its own.

Each draws 16-pixel Open Sans into 1280 x 720 pixels with no window. Changing and laying out end
when the library's own buffers are up to date. Drawing waits for the pixels. No label and no page is
shown twice, so a cache of whole texts would not help.
"""

import json
import random
import statistics
import sys
import time
from pydoc_data.topics import topics

from harness import in_lines

import glyphcast as gc

WIDTH, HEIGHT, SIZE = 1280, 720, 16
PLACES = [(nth % 20 * 64, nth // 20 * 14) for nth in range(1000)]
FONT = gc.Font.default().path


def glyphcast(mode="vector"):
    from glyphcast.gl import TextBatch, headless

    ctx = headless()
    target = ctx.simple_framebuffer((WIDTH, HEIGHT))
    target.use()
    many, long = TextBatch(ctx, mode), TextBatch(ctx, mode)
    labels = [many.add("0", position=place) for place in PLACES]
    page = long.add("0", position=(0, HEIGHT))

    def change(texts):
        for label, text in zip(labels, texts):
            label.text = text
        many.update()

    def lay_out(text):
        page.text = text
        long.update()

    def draw():
        target.clear()
        many.draw()
        target.read((1, 1))

    return change, lay_out, draw


def pyglet():
    import pyglet

    pyglet.options.headless, pyglet.options.debug_gl = True, False
    window = pyglet.window.Window(WIDTH, HEIGHT)
    pyglet.font.add_file(FONT)
    batch, style = pyglet.graphics.Batch(), {"font_name": "Open Sans", "font_size": SIZE * 0.75}
    labels = [pyglet.text.Label("0", x, y, batch=batch, **style) for x, y in PLACES]
    page = pyglet.text.Label("0", 0, HEIGHT, multiline=True, width=10**5, **style)

    def change(texts):
        for label, text in zip(labels, texts):
            label.text = text

    def draw():
        window.clear()
        batch.draw()
        pyglet.gl.glFinish()

    return change, lambda text: setattr(page, "text", text), draw


def pygfx():
    import pygfx
    from rendercanvas.offscreen import RenderCanvas

    pygfx.font_manager.add_font_file(FONT)
    canvas = RenderCanvas(size=(WIDTH, HEIGHT))
    renderer = pygfx.WgpuRenderer(canvas, pixel_ratio=1, ppaa="none")
    style = {"font_size": SIZE, "family": "Open Sans", "screen_space": True}
    many, page = pygfx.MultiText(**style), pygfx.Text(**style)
    blocks = many.create_text_blocks(len(PLACES))
    for block, place in zip(blocks, PLACES):
        block.set_position(*place, 0)
    camera = pygfx.ScreenCoordsCamera()
    canvas.request_draw(lambda: renderer.render(many, camera))

    def change(texts):
        for block, text in zip(blocks, texts):
            block.set_text(text)
        many._update_object()

    def lay_out(text):
        page.set_text(text)
        page._update_object()

    return change, lay_out, canvas.draw


def vispy():
    from vispy import app, gloo, scene

    app.use_app("egl")
    canvas = scene.SceneCanvas(size=(WIDTH, HEIGHT))
    style = {"face": "OpenSans", "font_size": SIZE * 0.75, "color": "white"}
    many = scene.Text(["0"] * len(PLACES), pos=PLACES, parent=canvas.scene, **style)
    page = scene.Text("0", parent=canvas.scene, **style)
    canvas.render()
    page.visible = False

    def setter(visual):
        def change(text):
            visual.text = text
            visual._prepare_draw(visual)

        return change

    def draw():
        canvas.on_draw(None)
        gloo.finish()

    return setter(many), setter(page), draw


def median_ms(call, inputs):
    """The first inputs fill the glyph caches, and are not timed."""
    times = []
    for each in inputs:
        start = time.perf_counter()
        call(each)
        times.append((time.perf_counter() - start) * 1e3)
    return statistics.median(times[2:])


def prose():
    """Python's reference manual, which has thousands of distinct words."""
    words = " ".join(topics.values()).split()
    return " ".join(word for word in words if word.isascii() and any(map(str.isalpha, word)))


def label_sets(count):
    """Lists of 1,000 labels such as games and plots have. No two labels are alike."""
    pick = random.Random(0)
    words = sorted({word for word in prose().split() if word.isalpha() and 2 < len(word) < 9})
    makers = [
        lambda: f"{pick.choice(words).title()} {pick.randrange(1000)}",
        lambda: f"{pick.choice(words).title()} {pick.choice(words)}",
        lambda: f"{pick.uniform(0, 999):.2f} {pick.choice(['km', 'ms', 'kg'])}",
        lambda: f"({pick.randrange(-99, 999)}, {pick.randrange(999)})",
        lambda: f"${pick.randrange(10**6):,}",
    ]
    labels = {}
    while len(labels) < count * len(PLACES):
        labels[pick.choice(makers)()] = None
    labels = list(labels)
    return [labels[at : at + len(PLACES)] for at in range(0, len(labels), len(PLACES))]


def main(name, *arguments):
    change, lay_out, draw = globals()[name](*arguments)
    sets, manual = label_sets(22), prose()
    pages = [in_lines(manual[at : at + 10_000]) for at in range(0, 110_000, 10_000)]
    figures = {
        "change": median_ms(change, sets[:11]),
        "lay_out": median_ms(lay_out, pages),
        "frame": median_ms(lambda texts: (change(texts), draw()), sets[11:]),
        "draw": median_ms(lambda _: draw(), range(11)),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
