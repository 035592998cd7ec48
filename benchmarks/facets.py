"""python benchmarks/facets.py: how many triangles does `tolerance` save?

For each font, the greatest error of `quality=32` is measured against the curves that fontTools
reads. The same text is then built with that error as its `tolerance`, and measured again.
"""

import sys
from pathlib import Path

import numpy as np

import glyphcast as gc

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from true_curves import greatest_error

FONTS = (
    *("Open Sans", "DejaVu Serif", "Liberation Sans", "Liberation Serif Italic", "Lato Black"),
    *("EB Garamond 12 Regular", "Dancing Script", "Kaushan Script", "Lobster Two", "Amiri"),
)
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
SIZE = 100.0


def measured(font, **facets):
    """Return the letters' triangles in all, and their greatest error in ems."""
    triangles, error = 0, 0.0
    for letter in LETTERS:
        mesh = gc.extrude(letter, font=font, size=SIZE, **facets)
        triangles += len(mesh.faces)
        error = max(error, greatest_error(mesh, font, letter, SIZE))
    return triangles, error / SIZE


def main():
    print(f"{'':24}{'quality=32':>20}{'tolerance':>20}")
    print(f"{'font':24}triangles  error, em triangles  error, em   ratio")
    ratios = []
    for name in FONTS:
        font = gc.Font.find(name)
        before, error = measured(font, quality=32)
        after, new_error = measured(font, tolerance=error * SIZE)
        ratios.append(after / before)
        print(f"{name:24}{before:9,}{error:11.5f}{after:10,}{new_error:11.5f}{ratios[-1]:8.3f}")
    print(f"mean ratio of triangles: {np.mean(ratios):.3f}")


if __name__ == "__main__":
    main()
