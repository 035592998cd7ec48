"""python benchmarks/illusion.py: two words in one solid, beside OpenSCAD's Manifold back end."""

import tempfile
from pathlib import Path

from harness import figure, least_ms, print_table
from signs import openscad

import glyphcast as gc

PAIRS = [("OLIVIA", "GEORGE"), ("ANNA", "LOVE")]
# OpenSCAD's size is about a capital's height. It is given words of equal length on an even pitch,
# and neither evens out the letters' heights nor looks for loose parts.
OPENSCAD = """
$fn = 32;
module letter(char, turn) rotate([90, 0, turn]) linear_extrude(40, center=true)
    text(char, size=20, font="Open Sans", halign="center");
for (i = [0 : len(first) - 1]) translate([26 * i, 0, 2.8]) intersection() {
    letter(first[i], -45);
    letter(second[i], 45);
}
linear_extrude(3) hull() for (i = [0, len(first) - 1]) translate([26 * i, 0]) circle(15);"""


def compared(first, second, folder):
    """Return a row of the table: each program's time from the two words to an STL."""
    font = gc.Font.default().path

    def make():  # A font of its own each time, so that nothing is cached.
        gc.illusion(first, other=second, font=gc.Font.load(font)).save(folder / "illusion.stl")

    ours = least_ms(make)
    theirs = openscad(font, f'first = "{first}"; second = "{second}";{OPENSCAD}', folder)
    return [f"{first} and {second}", figure(ours), figure(theirs), f"{theirs / ours:.2f}x"]


def main():
    with tempfile.TemporaryDirectory() as name:
        rows = [compared(*pair, Path(name)) for pair in PAIRS]
    print_table(["An illusion to STL, start-up aside", "ms", "OpenSCAD, Manifold", "Ratio"], rows)


if __name__ == "__main__":
    main()
