"""python tools/illustrate.py FOLDER [PAGE ...]: the manual's pictures, one strip a page."""

import io
import re
import sys
import tempfile
from pathlib import Path

import numpy as np
import resvg_py
import trimesh
from PIL import Image, ImageOps

import glyphcast as gc

SIZE, PAPER, BLACK = (400, 240), "#eef1f5", "Lato Black"
INK, BLUE = "#1d3563", "#2a6fdb"
PROSE = "A sign writer learns to space the letters by eye, and not by the ruler."


def solid(subject, **options):
    return gc.render(subject, **{"pixels": SIZE, "background": PAPER} | options).pixels


def flat(text, **options):
    return gc.rasterize(text, color=INK, padding=16, **options).pixels


def tags():
    scene = gc.Scene()
    for nth, name in enumerate(["Al", "Zoë", "Maximilian", "مريم", "美咲", "Olivia"]):
        tag = gc.sign(name, plate="rounded", plate_width=60, plate_height=22, rim=1, hole=4)
        scene.add(tag.mesh(), (nth % 3 * 64, nth // 3 * -26, 0))
    return [solid(scene, floor="behind", yaw=0, pixels=(1200, 300))]


def drawn(subject, **options):
    """Return the pixels of a shape's or a piece's SVG, with any hairlines wide enough to see."""
    with tempfile.TemporaryDirectory() as folder:
        svg = subject.save(Path(folder, "drawn.svg"), **options)[0].read_text()
    svg = re.sub(r'stroke-width="[^"]*"', 'stroke-width="0.3"', svg)
    png = resvg_py.svg_to_bytes(svg_string=svg, width=700, dpi=96)
    return ImageOps.expand(Image.open(io.BytesIO(bytes(png))).convert("RGBA"), 60)


def coaster(text):
    name = gc.outline(text, font="Pacifico").fitted(63, 45)
    disc = gc.Shape.circle(90)
    raised = disc - disc.offset(-3) + name.moved(*-name.bounds.mean(0))
    return solid(gc.Piece(gc.stack((disc, 3, "navy"), (raised, 0.8, "white"))))


def name_and_base():
    name = gc.outline("Olivia", size=18)
    ring = gc.Shape.circle(9).beside(name, "left", gap=1)
    return name, (name.offset(3).filled() + ring).joined(4) - ring.offset(-2.5)


def shapes():
    name, base = name_and_base()
    flat_ones = [drawn(shape.painted(INK)) for shape in (name, base)]
    return [*flat_ones, solid(gc.extrude(base, depth=3, bevel=0.4, color=BLUE))]


def products():
    name, base = name_and_base()
    layers = (base, 3, "navy"), (name.offset(1.2), 0.8, "gold"), (name, 0.8, "white")
    return [solid(gc.Piece(gc.stack(*layers))), coaster("Ada")]


def meshes():
    plate = gc.extrude(gc.Shape.rectangle(60, 20, radius=3), depth=4, color=BLUE)
    name = gc.extrude("Ada", size=14, depth=2, anchor="center", color="gold").moved(z=2)
    hole = gc.extrude(gc.Shape.circle(4), depth=10).moved(x=-25)
    return [solid(plate + name - hole), solid(plate - name - hole)]


def joining():
    texts = {"Mia & Tom": "Dancing Script Bold", "Jill": "Montserrat Bold", "Zoë Li": "Pacifico"}
    names = [gc.joined(gc.layout(text, font=font, size=40), 1.6) for text, font in texts.items()]
    return [drawn(name.shape.painted("crimson") + name.letters.painted(INK)) for name in names]


def embossing():
    mug = trimesh.creation.annulus(28, 30, 70, sections=96)
    ring = trimesh.creation.annulus(9, 10.6, height=7, sections=96)
    on_mug = {"toward": (0, 1, 0), "size": 22, "font": "Pacifico", "color": "crimson"}
    inside = {"at": (0, 9, 0), "toward": (0, 1, 0), "size": 4, "engrave": True}
    return [
        solid(gc.emboss("Anna", mug, height=1.5, **on_mug)),
        solid(gc.emboss("Tea", mug, inlay=True, **on_mug)),
        solid(gc.emboss("always", ring, **inside)),
    ]


def svg():
    with tempfile.TemporaryDirectory() as folder:
        sun = gc.Shape.circle(12).painted("gold")
        for turn in range(4):
            sun = gc.Shape.rectangle(20, 2, radius=1).rotated(45 * turn).painted("orange") + sun
        [path] = sun.save(Path(folder, "sun.svg"))
        return [
            solid(gc.extrude(gc.Shape.load(path, width=40), depth=3, bevel=0.3)),
            solid(gc.sign("Sol", size=16, icon=path, hole=4)),
            solid(gc.sign("Sol", plate=path, plate_color="darkorange")),
        ]


def centerlines():
    def lines(text, font):
        letters = gc.outline(text, font=font, size=30)
        strokes = [line for line in letters.centerlines() if len(line) > 1]
        return drawn(gc.Drawing({"letters": letters.painted("#b8c6e0"), "lines": strokes}))

    return [lines("Hello", "Open Sans"), lines("Love", "Pacifico"), lines("東京", "Open Sans")]


def fonts():
    columns = [
        ("Open Sans", "Montserrat", "Playfair Display"),
        ("Pacifico", "Dancing Script", "Great Vibes"),
        ("Fredoka", "Bebas Neue", "Black Ops One"),
    ]
    spans = [
        [gc.Span(f"{name}\n" if name != names[-1] else name, font=name) for name in names]
        for names in columns
    ]
    return [flat(column, size=44, width=400, align="center", line_spacing=1.1) for column in spans]


def films():
    def halfway(text, effect, look, seconds):
        return gc.render(text, animate=effect, look=look, pixels=SIZE).frame(seconds)

    return [
        halfway("Rise", "rise", "gold", 0.4),
        halfway("Pop!", "pop", "balloon", 0.4),
        halfway("Write", "write", "neon", 1.5),
    ]


def braille():
    style = {"plate": "rounded", "cap_height": 16, "letter_spacing": 0.12}
    return [solid(gc.sign(text, **style)) for text in ("EXIT\n⠑⠭⠊⠞", "204\n⠼⠃⠚⠙")]


PAGES = {
    "signs": lambda: [
        solid(gc.sign("Olivia", font="Dancing Script Bold", hole=4, margin=2)),
        solid(gc.sign("Room 12", plate="rounded", style="inlay", screw_holes=4)),
        solid(gc.sign("BOX 8", font=BLACK, plate="rectangle", style="stencil", size=30)),
    ],
    "batches": tags,
    "layout": lambda: [
        flat(PROSE, size=32, width=340, align="justify"),
        flat(PROSE, size=32, width=340, align="center", balance=True),
        flat(
            'H<sub>2</sub>O, <b>bold</b>,\n<u>ruled</u>, <span color="red" size="64">big</span>',
            size=44,
            markup=True,
        ),
    ],
    "scripts": lambda: [solid(text, color=BLUE) for text in ("مرحبا", "नमस्ते", "世界")],
    "curves": lambda: [
        solid("WILLIAMS", font=BLACK, arc=3, floor="none"),
        solid("On a wave", font=BLACK, path="M0,0 C2,2 3,-2 5.5,0", floor="none"),
        solid("ROUND AND ROUND", font=BLACK, cylinder=1.8, pitch=28, depth=0.1),
    ],
    "logos": lambda: [
        (seal := gc.logo(top="NORTH STAR", bottom="EST. 1921", separator="star")).picture().pixels,
        solid(seal),
        gc.rasterize("ROUND AND ROUND * ", size=90, color="tomato").on_ring().pixels,
    ],
    "forms": lambda: [
        gc.render("Party", look="balloon", pixels=SIZE).pixels,
        gc.render("Open", look="neon", pixels=SIZE).pixels,
        gc.render("مفتوح\nस्वागत 営業中", look="neon", color="cyan", pixels=SIZE).pixels,
    ],
    "tutorial": lambda: [
        solid(gc.extrude("Hello", size=20, depth=4, bevel=0.4, color=BLUE)),
        solid(gc.sign("Mia", font="Pacifico", size=20, layers=[(1.2, "gold")], icon="❤", hole=4)),
        gc.render("Party", look="balloon", pixels=SIZE).pixels,
        coaster("Grace"),
    ],
    "lightboxes": lambda: [
        solid((box := gc.lightbox("OPEN")).boxes, floor="behind"),
        solid(box),
        solid(gc.cutter("Mia")),
    ],
    "laser": lambda: [
        drawn(gc.sign("Olivia", font="Pacifico", size=18, hole=4)),
        drawn(gc.sign("Thank you", plate="rounded", size=14, centerline=True)),
    ],
    "web": lambda: [solid("Welcome to Nebula", bevel=0.02, material="gold", pixels=(1200, 200))],
    **{make.__name__: make for make in (shapes, products, meshes, joining, embossing, svg)},
    **{make.__name__: make for make in (centerlines, fonts, films, braille)},
    "live": lambda: [
        solid(
            "msdf",
            mode="msdf",
            font=BLACK,
            color="gold",
            outline=0.03,
            shadow=(0.05, -0.05),
            zoom=0.9,
        ),
        solid("vector", mode="vector", font="Dancing Script Bold"),
        solid("lines", mode="lines", font=BLACK),
    ],
    "atlases": lambda: (
        [gc.atlas(type=kind).pages[0] for kind in ("sdf", "msdf")]
        + [solid(gc.letters("ABCDE\nFGHIJ", bevel=0.02), material="plastic")]
    ),
}


def main(folder, *names):
    for name in names or PAGES:
        tiles = [Image.fromarray(np.asarray(pixels)).convert("RGBA") for pixels in PAGES[name]()]
        size = SIZE if tiles[1:] else tiles[0].size
        strip = Image.new("RGBA", (size[0] * len(tiles), size[1]), PAPER)
        for nth, tile in enumerate(tiles):
            strip.alpha_composite(ImageOps.pad(tile, size, color=(0, 0, 0, 0)), (nth * size[0], 0))
        strip.convert("RGB").save(Path(folder, f"{name}.jpg"), quality=85, subsampling=0)


if __name__ == "__main__":
    main(*sys.argv[1:])
