"""python tools/illustrate.py FOLDER: the manual's pictures, one strip a page."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

import glyphcast as gc

SIZE, PAPER, BLACK = (400, 240), "#eef1f5", "Lato Black"
PROSE = "A sign writer learns to space the letters by eye, and not by the ruler."


def solid(subject, **options):
    return gc.render(subject, **{"pixels": SIZE, "background": PAPER} | options).pixels


def flat(text, **options):
    return gc.rasterize(text, color="#1d3563", padding=16, **options).pixels


def tags():
    scene = gc.Scene()
    for nth, name in enumerate(["Al", "Zoë", "Maximilian", "مريم", "美咲", "Olivia"]):
        tag = gc.sign(name, plate="rounded", plate_width=60, plate_height=22, rim=1, hole=4)
        scene.add(tag.mesh(), (nth % 3 * 64, nth // 3 * -26, 0))
    return [solid(scene, floor="behind", yaw=0, pixels=(1200, 300))]


def film():
    fall = gc.render("DROP", font=BLACK, animate="drop", pixels=SIZE, background=PAPER, seed=2)
    others = (
        gc.render(name, font=BLACK, animate=name, pixels=SIZE, background=PAPER)
        for name in ("wave", "dissolve")
    )
    return [fall.frame(fall.duration), *(other.frame(0.72) for other in others)]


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
    "scripts": lambda: [solid(text, color="#2a6fdb") for text in ("مرحبا", "नमस्ते", "世界")],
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
    "films": film,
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


def main(folder):
    for name, make in PAGES.items():
        tiles = [Image.fromarray(np.asarray(pixels)).convert("RGBA") for pixels in make()]
        size = SIZE if tiles[1:] else tiles[0].size
        strip = Image.new("RGBA", (size[0] * len(tiles), size[1]), PAPER)
        for nth, tile in enumerate(tiles):
            strip.alpha_composite(ImageOps.pad(tile, size, color=(0, 0, 0, 0)), (nth * size[0], 0))
        strip.convert("RGB").save(Path(folder, f"{name}.jpg"), quality=85, subsampling=0)


if __name__ == "__main__":
    main(sys.argv[1])
