"""python examples/gallery.py: gallery.jpg, as the README shows it. It needs the `gl` extra."""

from PIL import Image

import glyphcast as gc

WIDTH, HEIGHT, COLUMNS = 440, 280, 4


def tile(subject, **options):
    return gc.render(subject, pixels=(WIDTH, HEIGHT), **options).pixels


keychain = gc.sign(
    "Olivia",
    font="Pacifico",
    size=20,
    layers=[(1.2, "#ff5d8f")],
    icon="❤",
    hole=4,
    plate_color="#0f8b8d",
)
badge = gc.logo(
    top="NORTH STAR",
    bottom="EST. 1921",
    separator="star",
    font="Montserrat Black",
    bevel=0.2,
    color="#f0c050",
    ring_color="#1d3563",
)
tiles = [
    tile(keychain, background="#e3ebf2", zoom=1.1),
    tile("Party", look="balloon"),
    tile(gc.topper("Happy\nBirthday"), material="gold", background="#27473f"),
    tile("Open late", look="neon", zoom=1),
    tile("مرحبا", look="chrome"),
    tile(gc.illusion("YES", other="NO"), background="#f2ede4"),
    tile("Retro", look="retro"),
    tile(badge, background="#f5e6df"),
]

sheet = Image.new("RGB", (COLUMNS * WIDTH, len(tiles) // COLUMNS * HEIGHT))
for nth, pixels in enumerate(tiles):
    sheet.paste(Image.fromarray(pixels), (nth % COLUMNS * WIDTH, nth // COLUMNS * HEIGHT))
sheet.save("gallery.jpg", quality=90, subsampling=0)
