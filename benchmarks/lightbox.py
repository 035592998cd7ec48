"""python benchmarks/lightbox.py: channel letters and their faces, beside OpenSCAD."""

import tempfile
from pathlib import Path

from harness import figure, least_ms, print_table
from signs import openscad

import glyphcast as gc

TEXTS = ("OPEN", "Olivia's Bakery")
# OpenSCAD's size is 0.72 of the em. It is given the places of the cable holes, and reports nothing.
# With 64 sides to a circle its facets are no finer than ours.
OPENSCAD = """
$fn = 64;
module ink() translate([{left}, 0]) text("{text}", size=144, font="Open Sans");
difference() {{
    linear_extrude(30) ink();
    translate([0, 0, 1.2]) linear_extrude(30) offset(-2.4) ink();
    translate([0, 0, 29]) linear_extrude(2) offset(-1) ink();
    for (hole = {holes}) translate([hole[0], hole[1], -1]) cylinder(d=5, h=3);
}}
translate([0, 0, 40]) linear_extrude(1) offset(-1.2) ink();"""


def ours(text, font, folder):
    # A font of its own each time, so that nothing is cached.
    letters = gc.lightbox(text, font=gc.Font.load(font), size=200)
    letters.save(folder / "box.stl")
    letters.report()
    return letters


def main():
    rows = []
    with tempfile.TemporaryDirectory() as name:
        folder, font = Path(name), gc.Font.default().path
        for text in TEXTS:
            letters = ours(text, font, folder)
            holes = [hole.bounds.mean(axis=0).tolist() for hole in letters.holes.split()]
            left = letters.layouts[0].positions[0, 0]
            own = least_ms(lambda text=text: ours(text, font, folder))
            peer = openscad(font, OPENSCAD.format(text=text, left=left, holes=holes), folder)
            rows.append([text, figure(own), figure(peer), f"{peer / own:.2f}x"])
    print_table(["A light box to STL", "ms", "OpenSCAD, Manifold", "Ratio"], rows)


if __name__ == "__main__":
    main()
