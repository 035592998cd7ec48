"""python benchmarks/svg.py: icons from SVG to bevelled solids, and a drawing of 5,000 curves beside
three.js's SVGLoader with ExtrudeGeometry."""

import random
import statistics
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from harness import HERE, best, figure, least_ms, print_table

import glyphcast as gc

SETS = ("lucide-static/icons", "simple-icons/icons", "bootstrap-icons/icons", "@twemoji/svg")


def solid(path, size=None):
    return gc.extrude(gc.Shape.load(path, size, size), depth=3, bevel=0.3)


def icons(name):
    """Fifteen icons of one set, each 30 mm across."""
    paths = sorted((HERE.parent / "tests/node_modules" / name).glob("*.svg"))
    times = [least_ms(partial(solid, path, 30), 3) for path in random.Random(0).sample(paths, 15)]
    return [name, figure(statistics.median(times)), figure(max(times))]


def blobs():
    """An SVG of 250 smooth blobs, each of 12 curves with a hole of 8."""
    generator = np.random.default_rng(0)

    def ring(middle, radius, count, way):
        angles = way * 2j * np.pi * np.arange(count) / count
        knots = middle + radius * generator.uniform(0.8, 1, count) * np.exp(angles)
        handles = (np.roll(knots, -1) - np.roll(knots, 1)) / 6
        curves = np.stack((knots + handles, np.roll(knots - handles, -1), np.roll(knots, -1)), 1)
        numbers = " ".join(f"{point.real:.3f},{point.imag:.3f}" for point in curves.ravel())
        return f"M{knots[0].real:.3f},{knots[0].imag:.3f}C{numbers}Z"

    middles = [complex(10 + 20 * x, 10 + 20 * y) for x in range(25) for y in range(10)]
    paths = "".join(f'<path d="{ring(at, 9, 12, 1)}{ring(at, 4, 8, -1)}"/>' for at in middles)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 500 200">{paths}</svg>'


def drawing(folder):
    path = folder / "blobs.svg"
    path.write_text(blobs())
    ours, triangles = least_ms(partial(solid, path), 3), len(solid(path).faces)
    peer = best(["node", HERE / "svg_three.mjs", path], 2, WARM=3)
    return [
        f"5,000 curves ({triangles:,} / {peer['triangles']:,} triangles)",
        figure(ours),
        figure(peer["warm_ms"]),
        f"{peer['warm_ms'] / ours:.2f}x as fast",
    ]


if __name__ == "__main__":
    print_table(["Icons", "Median, ms", "Slowest, ms"], [icons(name) for name in SETS])
    with tempfile.TemporaryDirectory() as scratch:
        print_table(["Drawing", "glyphcast, ms", "three.js, ms", ""], [drawing(Path(scratch))])
