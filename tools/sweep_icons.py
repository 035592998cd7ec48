"""python tools/sweep_icons.py [COUNT]: read public icons, and judge each against rsvg-convert.

An icon passes if its silhouette and colours match librsvg's rendering, and it extrudes with a
bevel to a true solid. The icons are the npm packages in tests/package.json.
"""

import io
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import shapely
from PIL import Image
from scipy import ndimage

import glyphcast as gc
from glyphcast.shape.svg import painted_svg

TESTS = Path(__file__).parents[1] / "tests"
sys.path.insert(0, str(TESTS))
import solidcheck  # noqa: E402

SETS = ("lucide-static/icons", "simple-icons/icons", "bootstrap-icons/icons", "@twemoji/svg")
SIDE = 192  # pixels
MOST_WRONG = 0.001  # of the pixels that are drawn


def sample(count, seed=0):
    """Return icons' paths, as many from each set."""
    chooser = random.Random(seed)
    folders = (sorted((TESTS / "node_modules" / name).glob("*.svg")) for name in SETS)
    return [path for paths in folders for path in chooser.sample(paths, count // len(SETS))]


def wrong_share(path):
    """Return the share of the drawn pixels whose cover or colour differs from librsvg's.

    Pixels on an edge hold a mixture, so only those that are like their neighbours are compared.
    """
    from glyphcast.io.svg_in import opened

    data = Path(path).read_bytes()
    shape = painted_svg(data, repr(str(path)))
    with opened(data, "") as artwork:
        pixel = artwork.page.width * artwork.scale / SIDE
    command = ["rsvg-convert", "--width", str(SIDE), "--keep-aspect-ratio", path]
    png = subprocess.run(command, capture_output=True, check=True).stdout
    theirs = np.array(Image.open(io.BytesIO(png)).convert("RGBA")).astype(int)
    ranges = ndimage.maximum_filter(theirs, (3, 3, 1)) - ndimage.minimum_filter(theirs, (3, 3, 1))
    is_even = ranges.max(axis=2) <= 2
    covered = theirs[..., 3] >= theirs[..., 3].max() / 2

    rows, columns = np.indices(covered.shape) + 0.5
    ours = np.zeros_like(theirs)
    for color, area in shape._painting.patches:
        region = shapely.MultiPolygon([piece.as_shapely() for piece in area.pieces()])
        shapely.prepare(region)
        inside = shapely.contains_xy(region, columns * pixel, -rows * pixel)
        ours[inside] = list((color or gc.Color(0, 0, 0)).octets)
    discoloured = covered & (np.abs(ours - theirs)[..., :3].max(axis=2) > 6)
    wrong = ((ours[..., 3] > 0) != covered) | discoloured
    return (wrong & is_even).sum() / covered.sum()


def verdict(path):
    """Return "right", or what went wrong."""
    try:
        share = wrong_share(path)
        if share > MOST_WRONG:
            return f"wrong: {share:.2%} of its pixels"
        mesh = gc.extrude(gc.Shape.load(path, 30, 30), depth=3, bevel=0.3)
    except gc.GlyphcastError as error:
        return f"refused: {error}"
    report = solidcheck.inspect(mesh.vertices[mesh.faces].astype(float), rays=2_500)
    return "right" if report.solid else f"not solid: {report}"


def main(count=1000):
    verdicts = Counter()
    for path in sample(count):
        result = verdict(path)
        verdicts[result.partition(":")[0]] += 1
        if result != "right":
            print(path.relative_to(TESTS), result, flush=True)
    print(dict(verdicts))
    all_told = verdicts["right"] + verdicts["refused"] == verdicts.total()
    return int(not all_told or verdicts["right"] < 0.99 * verdicts.total())


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
