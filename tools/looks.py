"""python tools/looks.py SHEET.jpg [WIDTH [LOOK ...]]: each look, with texts in three scripts."""

import sys

from PIL import Image

import glyphcast as gc
from glyphcast.rendering.looks import LOOKS

TEXTS = ("Party", "R", "Happy\nNew Year\n2027", "مرحبا", "नमस्ते")


def main(path, width="480", *looks):
    looks = looks or list(LOOKS)
    width = int(width)
    height = width * 9 // 16
    sheet = Image.new("RGB", (width * len(TEXTS), height * len(looks)))
    for row, look in enumerate(looks):
        for column, text in enumerate(TEXTS):
            pixels = gc.render(text, look=look, pixels=(width, height)).pixels
            sheet.paste(Image.fromarray(pixels), (column * width, row * height))
    sheet.save(path, quality=88, subsampling=0)


if __name__ == "__main__":
    main(*sys.argv[1:])
