"""python examples/gallery.py: gallery.jpg, as the README shows it. It needs the `all` extra."""

from PIL import Image, ImageOps

import glyphcast as gc

WIDTH, HEIGHT = 600, 340
TILE = {"pixels": (WIDTH, HEIGHT)}
TRACED = TILE | {"raytrace": True}
COLORS = ["#ff595e", "#ffca3a", "#8ac926", "#1982c4", "#9d6ce0"]

star = Image.fromarray(gc.rasterize("★", size=300).pixels)
keychain = gc.sign("Olivia", font="Dancing Script Bold", margin=1.5, hole=4, plate_color="teal")
seal = gc.logo(
    top="NORTH STAR",
    bottom="EST. 1921",
    separator="star",
    font="Montserrat Black",
    bevel=0.2,
    color="#f0c050",
    ring_color="#1d3563",
    center=ImageOps.expand(star.crop(star.getbbox()), 25),
    center_style="trace",
)
fallen = gc.render(
    "TUMBLE",
    font="Montserrat Black",
    animate="drop",
    letter_materials=COLORS,
    background="#f2ede4",
    **TRACED,
)
tiles = [
    gc.render(
        "GAME\nOVER", font="Montserrat Black", material="gold", line_spacing=0.7, **TILE
    ).pixels,
    gc.render(
        "Open late", font="Dancing Script Bold", material="neon", background="#120d1c", **TILE
    ).pixels,
    gc.render(
        "مرحبا", font="Noto Sans Arabic Bold", material="glass", ambient=1.6, **TRACED
    ).pixels,
    gc.render(keychain, background="#e3ebf2", **TRACED).pixels,
    gc.render(seal, background="#f5e6df", **TILE).pixels,
    fallen.frame(fallen.duration),
]

sheet = Image.new("RGB", (3 * WIDTH, 2 * HEIGHT))
for nth, pixels in enumerate(tiles):
    sheet.paste(Image.fromarray(pixels), (nth % 3 * WIDTH, nth // 3 * HEIGHT))
sheet.save("gallery.jpg", quality=90, subsampling=0)
