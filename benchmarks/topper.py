"""python benchmarks/topper.py: a cake topper from its text to an STL, beside OpenSCAD."""

import tempfile
from pathlib import Path

from harness import figure, least_ms, print_table
from signs import openscad

import glyphcast as gc

# OpenSCAD's size is 0.72 of the em. It cannot measure a text, so it is given the size and the
# sticks' places that we work out. It joins the letters by a bar, and leaves their dots loose.
OPENSCAD = """
$fn = 32;
linear_extrude(3) {{
    text("{text}", size={size}, font="Pacifico", halign="center");
    translate([-{width} / 2, 0]) square([{width}, 1.6]);
    for (x = {sticks}) translate([x, 0])
        polygon([[0, -70], [2.5, -62], [2.5, 1], [-2.5, 1], [-2.5, -62]]);
}}"""


def row(text, folder):
    font = gc.Font.find("Pacifico").path

    def make():
        piece = gc.topper(text, font=gc.Font.load(font))  # With a new font, nothing is cached.
        piece.save(folder / "topper.stl")
        return piece

    piece = make()
    width = 2 * piece.letters().bounds[1, 0]
    size = 0.72 * piece.layout.size
    source = OPENSCAD.format(text=text, size=size, width=width, sticks=piece.sticks)
    ours, theirs = least_ms(make), openscad(font, source, folder)
    return [text, figure(ours), figure(theirs), f"{theirs / ours:.2f}x"]


def main():
    with tempfile.TemporaryDirectory() as folder:
        rows = [row(text, Path(folder)) for text in ("Olivia", "Happy Birthday")]
    print_table(["A topper to STL, start-up aside", "ms", "OpenSCAD, Manifold", "Ratio"], rows)


if __name__ == "__main__":
    main()
