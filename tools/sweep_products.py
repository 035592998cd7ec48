"""python tools/sweep_products.py [COUNT] [PRODUCT ...]: make each product in many ways.

Each piece must be true solids in the right number, or be refused with a message. With
`--sheets FOLDER`, a contact sheet of 40 names is drawn for each product instead, to look at.
"""

import argparse
import itertools
import random
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import shapely
from PIL import Image

import glyphcast as gc

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import solidcheck

FONTS = [
    *("Open Sans", "Montserrat Bold", "Pacifico", "Dancing Script Bold", "Great Vibes"),
    *("Playfair Display", "Fredoka", "Bebas Neue", "Black Ops One", "Lato Black", "Lato Hairline"),
    *("EB Garamond", "Lobster Two", "Kaushan Script", "Inter Black", "DejaVu Serif"),
    *("Liberation Mono", "Noto Serif", "Cantarell", "Amiri"),
]
NAMES = [
    *("Lily", "Jill", "Noah", "Mia & Tom", "Olivia", "Al", "Zoë", "José", "Björn", "Małgorzata"),
    *("Nguyễn", "İpek", "Siobhán", "Jean-Luc", "O'Neill", "William", "Maximilian", "Emma", "Ivy"),
    *("Peggy", "TAYLOR", "Kwame", "Ava Rose", "Jo", "Quinn", "Phillip", "Ольга", "Дмитрий", "Юля"),
    *(
        "Γιώργος",
        "Ζωή",
        "فاطمة",
        "نور",
        "محمد",
        "प्रिया",
        "अर्जुन",
        "王芳",
        "さくら",
        "지민",
        "Room 12",
    ),
]
# Each product's function, and the keywords of each of its variants.
PRODUCTS = {
    "sign": [
        {"layers": [(1.2, "gold")], "hole": 4},
        {"plate": "none", "size": 20},
        {"plate": "heart", "hole": 3},
        {"plate": "bone", "back": "555 0100"},
        {"plate": "star"},
        {"plate": "hexagon", "icon": "★"},
    ],
    "topper": [{}],
    "pendant": [{}, {"loops": 1}],
    "nameplate": [{}],
    "lightbox": [{}],
    "cutter": [{}],
    "illusion": [{"other": "LOVE"}, {"other": "Jo"}],
}
VIEWS = {"illusion": {"yaw": -45, "pitch": 2, "fov": 5}}  # The others are seen from above.
RAYS = 3000


def expected_bodies(product, piece):
    """Return how many bodies each of a piece's files should hold, by shapely and its artwork."""
    if product not in ("lightbox", "cutter"):
        return 1
    # A box and a face for each piece of the artwork; a cutter for those whose flanges meet.
    reach = 0.8 + 3 if product == "cutter" else 0
    return shapely.get_num_geometries(shapely.geometry.shape(piece.ink).buffer(reach))


def faults(product, seed):
    """Return what is wrong with one piece, and whether it was refused."""
    pick = random.Random(f"{product} {seed}").choice
    name, options = pick(NAMES), {"font": pick(FONTS), **pick(PRODUCTS[product])}
    try:
        piece = getattr(gc, product)(name, **options)
        solids = list(piece.solids(".stl").values())
        piece.report()
    except gc.GlyphcastError as error:
        print(f"refused: {product} {name!r} {options}: {error}")
        return [], True
    wrong = []
    for mesh in solids:
        mesh = mesh.for_file(".stl")
        report = solidcheck.inspect(mesh.vertices[mesh.faces], RAYS)
        if not report.solid or report.bodies != expected_bodies(product, piece):
            wrong.append(f"{product} {name!r} {options}: {report}")
    return wrong, False


def contact_sheet(product, path):
    """Draw the product for each of the names, eight to a row."""
    width, height, columns = 300, 190, 8
    sheet = Image.new("RGB", (width * columns, height * -(-len(NAMES) // columns)), "white")
    for nth, (name, options) in enumerate(zip(NAMES, itertools.cycle(PRODUCTS[product]))):
        piece = getattr(gc, product)(name, **options)
        view = VIEWS.get(product, {"yaw": 0, "pitch": 70})
        picture = gc.render(piece, pixels=(width, height), background="#f4f1ea", **view)
        tile = Image.fromarray(np.asarray(picture.pixels))
        sheet.paste(tile, (nth % columns * width, nth // columns * height))
    sheet.save(path, quality=85)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=200)
    parser.add_argument("products", nargs="*", default=list(PRODUCTS))
    parser.add_argument("--sheets", type=Path)
    arguments = parser.parse_args()
    failed = False
    for product in arguments.products:
        if arguments.sheets:
            contact_sheet(product, arguments.sheets / f"{product}.jpg")
            continue
        counts = Counter()
        for seed in range(arguments.count):
            wrong, was_refused = faults(product, seed)
            counts.update(faults=len(wrong), refused=was_refused)
            for fault in wrong:
                print(fault)
        print(f"{product}: {arguments.count} cases, {dict(counts)}")
        failed |= counts["faults"] > 0 or counts["refused"] >= 0.02 * arguments.count
    return failed


if __name__ == "__main__":
    sys.exit(main())
