"""python benchmarks/keychain.py: a layered keychain made of shapes, beside OpenSCAD and build123d.

build123d is installed into a scratch environment, since it brings a CAD kernel of its own.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from harness import figure, least_ms, print_table
from signs import openscad

import glyphcast as gc

OURS = """
import glyphcast as gc

name = gc.outline("Olivia", font=FONT, size=18)
toes = [gc.Shape.circle(3).moved(0, 5.5).rotated(angle) for angle in (-45, 0, 45)]
art = name + gc.Shape.union([gc.Shape.circle(7), *toes]).beside(name, "right", gap=2)
ring = gc.Shape.circle(diameter=9).beside(art, "left", gap=1)
base = (art.offset(3).filled() + ring).joined(4) - ring.offset(-2.5)
tag = gc.stack((base, 3, "navy"), (art.offset(1.2), 0.8, "gold"), (art, 0.8, "white"))
tag.save(OUT)
"""
# OpenSCAD's size is 0.72 of the em. It is given the places that we work out, and fills no holes.
OPENSCAD = """
$fn = 32;
module art() {
    text("Olivia", size=12.96, font="Open Sans");
    translate([54, 5]) circle(3.5);
    translate([54, 5]) { for (a = [-45, 0, 45]) rotate(a) translate([0, 5.5]) circle(1.5); }
}
linear_extrude(3) difference() {
    union() { offset(3) art(); translate([-4.4, 6.7]) circle(4.5); }
    translate([-4.4, 6.7]) circle(2);
}
translate([0, 0, 2.99]) linear_extrude(0.81) offset(1.2) art();
translate([0, 0, 3.79]) linear_extrude(0.81) art();"""
BUILD123D = """
from build123d import *

name = Text("Olivia", 18, font_path=FONT, align=None)
toes = [Pos(54, 5) * Rot(0, 0, angle) * Pos(0, 5.5) * Circle(1.5) for angle in (-45, 0, 45)]
faces = [*name.faces(), *(Pos(54, 5) * Circle(3.5)).faces(), *(toe.face() for toe in toes)]

def grown_face(face, by):
    try:
        return Face(face.outer_wire().offset_2d(by))
    except RuntimeError:  # It cannot offset every letter, and is spared those.
        return face

def grown(by):
    return Sketch() + [grown_face(face, by) for face in faces]

base = grown(3) + Pos(-4.4, 6.7) * Circle(4.5) - Pos(-4.4, 6.7) * Circle(2)
tag = extrude(base, 3, (0, 0, 1)) + Pos(0, 0, 3) * extrude(grown(1.2), 0.8, (0, 0, 1))
tag += Pos(0, 0, 3.8) * extrude(Sketch() + faces, 0.8, (0, 0, 1))
export_stl(tag, OUT, tolerance=0.03, angular_tolerance=0.3)
"""


def main():
    with tempfile.TemporaryDirectory() as name:
        folder, font = Path(name), gc.Font.default().path
        out = str(folder / "tag.stl")

        def process(python, source):
            command = [python, "-c", f"FONT, OUT = {font!r}, {out!r}\n{source}"]
            return least_ms(lambda: subprocess.run(command, check=True))

        # A font of its own each time, so that nothing is cached.
        ours = least_ms(lambda: exec(OURS, {"FONT": gc.Font.load(font), "OUT": out}))
        rows = [["Start-up aside", ours, "OpenSCAD, Manifold", openscad(font, OPENSCAD, folder)]]
        uv, python = Path(sys.executable).with_name("uv"), folder / "env/bin/python"
        subprocess.run([uv, "venv", "-q", "--python", sys.executable, folder / "env"], check=True)
        install = [uv, "pip", "install", "-q", "--compile-bytecode", "--python", python]
        subprocess.run([*install, "build123d"], check=True)
        whole = process(sys.executable, OURS)
        rows.append(["Whole process", whole, "build123d", process(python, BUILD123D)])
    print_table(
        ["A layered keychain to STL", "ms", "Peer", "Its ms", "Ratio"],
        [[job, figure(a), peer, figure(b), f"{b / a:.2f}x"] for job, a, peer, b in rows],
    )


if __name__ == "__main__":
    main()
