"""python benchmarks/curves.py: a badge beside OpenSCAD, a ring picture beside ImageMagick, and bent
text beside straight. With --bending, only the last."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from harness import HERE, best, english, figure, in_lines, least_ms, print_table
from PIL import Image, ImageDraw, ImageFont

import glyphcast as gc

TOP, BOTTOM = "NORTH STAR SOCIETY", "FOUNDED 1921"

# The same parts, with each letter turned by a fixed angle, as OpenSCAD must.
BADGE = f"""
module rim(r) difference() {{ circle(r, $fn=192); circle(r - 0.8, $fn=192); }}
module words(t, r, s) for (i = [0 : len(t) - 1]) rotate(s * 10 * ((len(t) - 1) / 2 - i))
    translate([0, s * r]) text(t[i], size=4.6, font="Open Sans", halign="center", $fn=24);
cylinder(r=30, h=2, $fn=192);
translate([0, 0, 1.9]) linear_extrude(0.9) {{
    rim(29.8); rim(18.8); words("{TOP}", 21.7, 1); words("{BOTTOM}", 26.3, -1);
    for (a = [-18, 198]) rotate(a) translate([24, 0]) circle(1.1, $fn=32);
}}"""


def badge(folder):
    path = gc.Font.default().path
    (folder / "badge.scad").write_text(BADGE)
    peer = best(["node", HERE / "openscad_manifold.mjs", path, folder / "badge.scad"], 3)

    def build():  # with a font of its own, so that nothing is cached
        gc.logo(top=TOP, bottom=BOTTOM, font=gc.Font.load(path)).save(folder / "badge.stl")

    ours, triangles = least_ms(build), ((folder / "badge.stl").stat().st_size - 84) // 50
    name = f"A ring badge to STL ({triangles:,} / {peer['triangles']:,} triangles)"
    return [
        name,
        figure(ours),
        f"OpenSCAD, Manifold: {figure(peer['ms'])}",
        f"{peer['ms'] / ours:.2f}x as fast",
    ]


def ring(folder):
    """Whole processes, from a PNG to a PNG, each with its default filter."""
    words = Image.new("RGBA", (5000, 360))
    font = ImageFont.truetype(gc.Font.default().path, 300)
    ImageDraw.Draw(words).text(
        (2500, 180), "Round and round the ragged rock", "navy", font, anchor="mm"
    )
    words.save(source := folder / "words.png")
    script = "import sys, glyphcast;"
    script += "glyphcast.Picture.load(sys.argv[1]).on_ring((2048, 2048)).save(sys.argv[2])"
    ours = best([sys.executable, "-c", script, source, folder / "ours.png"], 5)["process_ms"]
    flags = ["-virtual-pixel", "transparent", "-distort", "Arc", "360 0 1024 665.6"]
    peer = best(["convert", source, *flags, "-quality", "20", folder / "peer.png"], 3)["process_ms"]

    one, other = (Image.open(folder / f"{name}.png").convert("RGBA") for name in ("ours", "peer"))
    edge = (other.width - 2048) // 2
    alphas = np.asarray(one)[..., 3] / 255, np.asarray(other)[edge:, edge:][:2048, :2048, 3] / 255
    same = np.minimum(*alphas).sum() / np.maximum(*alphas).sum()
    name = f"A picture round a 2048-pixel ring, whole process (the two overlap by {same:.2f})"
    return [name, figure(ours), f"ImageMagick: {figure(peer)}", f"{peer / ours:.2f}x as fast"]


def first_call(folder, text, **curve):
    """The milliseconds that a fresh process takes to bevel the text, on a CURVE of some RADIUS."""
    (folder / "text").write_text(text, "utf-8")
    command = [sys.executable, HERE / "ours.py", gc.Font.default().path, folder / "text"]
    return best(command, 5, BEVEL=1, WARM=0, **curve)["first_ms"]


def bending(folder):
    """Curves that hold each text with room to spare."""
    texts = {
        "A title": "Hello, World!",
        "200 characters": english(200),
        "2,000 characters": in_lines(english(2000)),
    }
    for name, text in texts.items():
        radius = max(gc.layout(text, size=10).width / 2, 2 * gc.layout(text, size=10).height)
        straight = first_call(folder, text)
        row = [f"{name}, bevelled", figure(straight)]
        for curve in ("arc", "path", "cylinder", "sphere"):
            row.append(f"{first_call(folder, text, CURVE=curve, RADIUS=radius) / straight:.1f}x")
        yield row


def tight_bending(folder):
    """Curves that bend letters of size 10 enough to need many more shapes, or more faces."""
    line, page = english(2000), in_lines(english(2000))
    for name, text, curve, radius in (
        ("One line on a wave that turns at a radius of 80", line, "wave", 80),
        ("A page right round a cylinder of radius 70", page, "cylinder", 70),
        ("A page down to 70° on a sphere of radius 280", page, "sphere", 280),
    ):
        straight = first_call(folder, text)
        bent = first_call(folder, text, CURVE=curve, RADIUS=radius)
        yield [name, figure(straight), figure(bent), f"{bent / straight:.1f}x"]


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if "--bending" not in sys.argv:
            print_table(["Job", "ms", "Against, ms", "Ratio"], [badge(folder), ring(folder)])
            print(subprocess.check_output(["convert", "-version"], text=True).split(os.linesep)[0])
        header = ["First call", "Straight, ms", "Arc", "Path", "Cylinder", "Sphere"]
        print_table(header, list(bending(folder)))
        header = ["2,000 bevelled characters", "Straight, ms", "Bent, ms", "Ratio"]
        print_table(header, list(tight_bending(folder)))


if __name__ == "__main__":
    main()
