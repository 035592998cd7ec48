"""python benchmarks/titles.py FOLDER: four titles in Cycles beside ours, on one sheet.

The pictures from Cycles are kept in FOLDER, and a later run reuses them. Delete one to have it
made again. Ours are made afresh each time, and so is the sheet, FOLDER/sheet.png.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import fontpkg
import numpy as np
import shapely
from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib import instancer
from harness import HERE
from PIL import Image, ImageDraw, ImageFont

import glyphcast as gc


class Title(NamedTuple):
    look: str
    text: str
    family: str
    weight: int
    samples: int  # For Cycles. Debian builds it without a denoiser.


TITLES = [
    Title("chrome", "CHROME", "Montserrat", 900, 96),
    Title("glass", "Glass", "Montserrat", 700, 192),
    Title("neon", "Open", "Dancing Script", 400, 48),
    Title("balloon", "Party", "Fredoka", 700, 48),
]
LABEL_HEIGHT = 30  # pixels
GAP = 6  # pixels

# A script for a fresh process, so that our time includes starting up, as Blender's does.
OURS = """
import json, sys
import glyphcast as gc
text, options, out = sys.argv[1:]
gc.render(text, **json.loads(options)).save(out)
"""


def static_font(title, folder):
    """Write the title's font at its weight, without the overlaps that Blender cannot fill."""
    font = TTFont(fontpkg.path(title.family, title.weight))
    subsetter = subset.Subsetter()
    subsetter.populate(text=title.text + "H")  # blender_titles.py measures an H.
    subsetter.subset(font)
    axes = {axis.axisTag: axis.defaultValue for axis in font["fvar"].axes} | {"wght": title.weight}
    font = instancer.instantiateVariableFont(font, axes, overlap=instancer.OverlapMode.REMOVE)
    path = Path(folder, "font.ttf")
    font.save(path)
    return path


def centerlines(title, folder):
    """Write the title's centre lines as evenly spaced points, for Blender to bend curves along."""
    font = str(fontpkg.path(title.family, title.weight))
    strokes = []
    for points in gc.outline(title.text, font=font, size=1.2).centerlines():
        line = shapely.LineString(points)
        shares = np.linspace(0, 1, 2 + round(line.length / 0.045))
        spaced = shapely.line_interpolate_point(line, shares, normalized=True)
        strokes.append(shapely.get_coordinates(spaced).tolist())
    path = Path(folder, "centerlines.json")
    path.write_text(json.dumps(strokes))
    return path


def cpu_seconds_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command):
    """Run a command, and return its time in words. Exit with its output if it fails."""
    start, cpu_start = time.perf_counter(), cpu_seconds_of_children()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{done.stdout[-1000:]}{done.stderr[-2000:]}")
    seconds, cpu_seconds = time.perf_counter() - start, cpu_seconds_of_children() - cpu_start
    return f"{seconds:.1f} s ({cpu_seconds:.1f} s of CPU)"


def in_cycles(title, width, samples, folder):
    """Return the path and label of Cycles' picture, which is rendered unless the folder has it."""
    path = folder / f"{title.look}-cycles-{width}-{samples}.png"
    time_path = path.with_suffix(".txt")
    if not (path.exists() and time_path.exists()):
        prepare = centerlines if title.look == "neon" else static_font
        script = HERE / "blender_titles.py"
        blender = ["blender", "-b", "--factory-startup", "--python-exit-code", 1, "-P", script]
        with tempfile.TemporaryDirectory() as scratch:
            given = title.look, title.text, prepare(title, scratch), width, samples, path
            time_path.write_text(timed([*blender, "--", *given]))
    return path, f"Cycles, {samples} samples: {time_path.read_text()}"


def in_glyphcast(title, width, raytrace, folder):
    """Return the path and label of our picture, made with the look and no other styling."""
    method = "ray-traced" if raytrace else "rasterised"
    path = folder / f"{title.look}-{method}.png"
    options = {"look": title.look, "raytrace": raytrace, "pixels": (width, width * 9 // 16)}
    took = timed([sys.executable, "-c", OURS, title.text, json.dumps(options), path])
    return path, f"glyphcast, {method}: {took}"


def sheet_of(rows, width):
    """Return one picture of the rows: for each look, a list of paths with their labels."""
    across, down = width + GAP, width * 9 // 16 + LABEL_HEIGHT
    columns = max(map(len, rows.values()))
    sheet = Image.new("RGB", (columns * across - GAP, len(rows) * down), "#202020")
    draw = ImageDraw.Draw(sheet)
    font = ImageFont.truetype(gc.Font.default().path, min(16, width // 30))
    for row, (look, cells) in enumerate(rows.items()):
        for column, (path, label) in enumerate(cells):
            left, top = column * across, row * down
            middle = left + GAP, top + LABEL_HEIGHT / 2
            draw.text(middle, f"{look} · {label}", "white", font, anchor="lm")
            with Image.open(path) as picture:
                sheet.paste(picture, (left, top + LABEL_HEIGHT), picture.convert("RGBA"))
    return sheet


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the pictures and the sheet are kept")
    parser.add_argument("--width", type=int, default=640, help="each picture's width in pixels")
    parser.add_argument("--samples", type=int, help="samples for Cycles, in place of each title's")
    given = parser.parse_args()
    folder = given.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)

    rows = {}
    for title in TITLES:
        rows[title.look] = [
            in_cycles(title, given.width, given.samples or title.samples, folder),
            in_glyphcast(title, given.width, raytrace=False, folder=folder),
            in_glyphcast(title, given.width, raytrace=True, folder=folder),
        ]
        for _, label in rows[title.look]:
            print(f"{title.look:8} {label}", flush=True)
    sheet_of(rows, given.width).save(folder / "sheet.png")
    print(folder / "sheet.png")


if __name__ == "__main__":
    main()
