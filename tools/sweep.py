"""python tools/sweep.py [--every N] [--jobs N] [--tolerance MM] [--swollen] [WORD ...]

Is every glyph a true solid? Each glyph of each font below is built at three bevels, written to STL
and read back. solidcheck judges the solid, and FreeType its silhouette. WORDs pick fonts by name.
With --swollen, each glyph is built as a balloon and as tubes instead.
"""

import argparse
import io
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

import freetype
import numpy as np
from fontTools.ttLib import TTFont
from scipy import ndimage

import glyphcast as gc

TESTS = Path(__file__).parents[1] / "tests"
sys.path.append(str(TESTS))
import solidcheck  # noqa: E402

BEVELS = (0, 0.02, 0.06)
SIZE = 20.0
SWOLLEN = ({"inflate": 1}, {"tube": 0.05 * SIZE})
SHEET = 36  # glyphs to a file
RAYS = 400  # a glyph
PIXELS = 256  # to the em, in FreeType's rendering

VARIABLE = TESTS / "node_modules/@fontsource-variable"
WEB_FONTS = {
    "Roboto": (
        VARIABLE / "roboto/files/roboto-latin-standard-normal.woff2",
        {"wght": 900, "wdth": 75},
    ),
    "Playfair Display": (
        VARIABLE / "playfair-display/files/playfair-display-latin-wght-italic.woff2",
        {"wght": 640},
    ),
    "Press Start 2P": (
        TESTS
        / "node_modules/@fontsource/press-start-2p/files/press-start-2p-latin-400-normal.woff2",
        {},
    ),
}
FONTS = [
    # Text faces
    *("Open Sans", "DejaVu Sans Bold", "DejaVu Serif", "Liberation Sans", "Liberation Mono"),
    *("Liberation Serif Italic", "Lato Black", "EB Garamond 12 Regular", "EB Garamond 12 Italic"),
    # Scripts, hairlines, pixels
    *("Dancing Script", "Dancing Script Bold", "Kaushan Script", "Lobster Two"),
    *("Lato Hairline", "Cantarell Thin", "DejaVu Sans ExtraLight"),
    *("Press Start 2P", "MisakiGothic"),
    # Variable, with overlapping contours
    *("Inter Thin", "Inter Black", "Roboto", "Playfair Display"),
    # Other writing, and symbols
    *("Amiri", "Noto Nastaliq Urdu", "Noto Serif Hebrew", "Noto Sans Devanagari", "Noto Sans Thai"),
    *("Noto Serif Bengali", "Noto Serif Tamil", "Noto Serif Khmer", "Noto Sans Symbols2"),
    *("IPAGothic", "Noto Sans CJK SC"),
]


@lru_cache(1)
def opened(name):
    """The font for us, and for FreeType."""
    if name in WEB_FONTS:
        path, variations = WEB_FONTS[name]
        font, web, plain = gc.Font.load(path, variations=variations), TTFont(path), io.BytesIO()
        web.flavor = None
        web.save(plain)
        face = freetype.Face(io.BytesIO(plain.getvalue()))
    else:
        font = gc.Font.find(name)
        assert font, f"{name} is not installed: run tools/install"
        face = freetype.Face(font.path, font.index)
    if font.axes:
        face.set_var_design_coords(list(font.variations.values()))
    face.set_pixel_sizes(0, PIXELS)
    return font, face


def missing_box(face):
    """The coverage, from the pen, of the hollow box that stands for an empty .notdef.

    It is as high as the H, and takes the middle four fifths of the advance.
    """
    scale = PIXELS / face.units_per_EM
    face.load_glyph(0, freetype.FT_LOAD_NO_SCALE)
    width = face.glyph.metrics.horiAdvance * scale or PIXELS / 2
    face.load_char("H", freetype.FT_LOAD_NO_SCALE)
    height = face.glyph.metrics.horiBearingY * scale

    def covered(inset):
        x, y = np.arange(np.ceil(width)), np.arange(np.ceil(height))
        across = np.minimum(x + 1, 0.9 * width - inset) - np.maximum(x, 0.1 * width + inset)
        up = np.minimum(y + 1, height - inset) - np.maximum(y, inset)
        return np.outer(up.clip(0), across.clip(0))

    wall = min(0.8 * width, height) / 8
    return np.rint(255 * (covered(0) - covered(wall))).astype(np.uint8)


def rendered(face, glyph_ids):
    """The glyphs side by side: coverage with Y up, each pen's pixel, and each cell's left edge."""
    bitmaps, pens, edges = [], [], [0]
    for glyph_id in glyph_ids:
        flags = freetype.FT_LOAD_RENDER | freetype.FT_LOAD_NO_HINTING | freetype.FT_LOAD_NO_BITMAP
        face.load_glyph(glyph_id, flags)
        slot, raw = face.glyph, face.glyph.bitmap._FT_Bitmap
        pixels = np.zeros((0, 0), np.uint8)
        if raw.rows and raw.width:
            pixels = np.ctypeslib.as_array(raw.buffer, (raw.rows, raw.pitch))[::-1, : raw.width]
        left, top = slot.bitmap_left, slot.bitmap_top
        if glyph_id == 0 and not pixels.any():
            pixels = missing_box(face)
            left, top = 0, len(pixels)
        bitmaps.append(pixels.copy())
        pens.append((edges[-1] + 8 - left, 8 - top + len(pixels)))
        edges.append(edges[-1] + pixels.shape[1] + 16)
    sheet = np.zeros((max(map(len, bitmaps)) + 16, edges[-1]), np.uint8)
    for pixels, left in zip(bitmaps, edges):
        sheet[8 : 8 + len(pixels), left + 8 : left + 8 + pixels.shape[1]] = pixels
    return sheet, np.array(pens), np.array(edges)


def mismatches(triangles, sheet, edges):
    """The cells in which the triangles, in pixels, do not cover what the sheet does."""
    # By area: a lost stroke shows, however thin. Chords and rounding shift an edge a little.
    a, b, c = triangles.transpose(1, 0, 2)
    ours = np.cross(b - a, c - a)[:, 2].clip(0) / 2
    ours = np.bincount(
        edges.searchsorted(a[:, 0]).clip(1, len(edges) - 1) - 1, ours, len(edges) - 1
    )
    theirs = np.add.reduceat(sheet.sum(0) / 255, edges[:-1])
    steps = sum(abs(np.diff(sheet.astype(np.int16), axis=n, append=0)).sum(0) for n in (0, 1))
    rim = np.add.reduceat(steps / 255, edges[:-1])
    wrong = set(np.flatnonzero(abs(ours - theirs) > 0.3 * rim + 0.002 * theirs + 1))

    # By place: no ray may hit, or miss, more than a pixel or two from where FreeType has it.
    covered = solidcheck.silhouette(triangles, sheet.size // 16)[::-1]
    low, span = triangles[..., :2].min((0, 1)), np.ptp(triangles[..., :2], axis=(0, 1))
    x = (low[0] + (np.arange(covered.shape[1]) + 2**0.5 - 0.9) * span[0] / covered.shape[1]).astype(
        int
    )
    y = (
        low[1] + (np.arange(covered.shape[0]) + 3**0.5 - 1.24) * span[1] / covered.shape[0]
    ).astype(int)
    for row, column in np.argwhere(sheet[np.ix_(y, x)] == np.where(covered, 0, 255)):
        near = sheet[y[row] - 1 : y[row] + 2, x[column] - 1 : x[column] + 2]
        if near.min() == near.max():
            wrong.add(edges.searchsorted(x[column]) - 1)
    return sorted(wrong)


def laid_out(name, glyph_ids):
    """Our layout of the glyphs, FreeType's sheet of them in the same places, and its cells."""
    font, face = opened(name)
    sheet, pens, edges = rendered(face, glyph_ids)
    layout = gc.layout(" " * len(glyph_ids), font=font, size=SIZE, missing="box")
    layout = replace(layout, glyph_ids=np.array(glyph_ids), positions=pens * (SIZE / PIXELS))
    return layout, sheet, edges


def as_stl(mesh):
    """The mesh's triangles, once it has been written to STL and read back."""
    with tempfile.TemporaryDirectory() as folder:
        mesh.save(f"{folder}/sheet.stl")
        return solidcheck.load(f"{folder}/sheet.stl")


def flaw(triangles, bodies, glyphs):
    """solidcheck's report if the triangles are not so many true solids, or else None."""
    # A ray along the row meets every glyph, but one from the front meets only one.
    report = solidcheck.inspect(triangles, RAYS)
    folded = solidcheck._bad_rays(triangles, RAYS * glyphs)
    return report if folded or not report.solid or report.bodies != bodies else None


def faults(name, glyph_ids, bevels=BEVELS, tolerance=None):
    """What is wrong with these glyphs, as a list of strings."""
    layout, sheet, edges = laid_out(name, glyph_ids)
    found = []
    for bevel in bevels:
        mesh = gc.extrude(layout, bevel=bevel * SIZE, tolerance=tolerance)
        if not len(mesh.faces):
            found += [f"{name} {glyph_ids}: nothing was built"] * bool(sheet.max() > 16)
            continue
        triangles = as_stl(mesh)
        if report := flaw(triangles, mesh.bodies, len(glyph_ids)):
            found.append(f"{name} {glyph_ids} at {bevel}: {report}")
        for cell in mismatches(triangles * (PIXELS / SIZE), sheet, edges):
            found.append(f"{name} glyph {glyph_ids[cell]} at {bevel}: not FreeType's silhouette")
    return found


def strays(points, sheet, edges, reach):
    """The cells in which points, in pixels, lie beyond `reach` of the ink or miss a piece of it."""
    border = int(reach) + 8
    ink = np.pad(sheet, border) > 0
    columns, rows = (points[:, :2] + border).astype(int).clip(0, np.array(ink.shape[::-1]) - 1).T
    is_far = ndimage.distance_transform_edt(~ink)[rows, columns] > reach + 1.5
    pieces, _ = ndimage.label(ink, np.ones((3, 3)))
    missed = np.bincount(pieces.ravel())
    missed[0] = missed[pieces[rows, columns]] = 0
    lost = np.nonzero(missed[pieces] > 4)[1]
    places = np.append(columns[is_far], lost) - border
    return sorted(set((edges.searchsorted(places) - 1).clip(0, len(edges) - 2).tolist()))


def swollen_faults(name, glyph_ids, forms=SWOLLEN, tolerance=None):
    """What is wrong with these glyphs as balloons and as tubes, as a list of strings."""
    layout, sheet, edges = laid_out(name, glyph_ids)
    found = []
    for form in forms:
        try:
            mesh = gc.extrude(layout, **form, tolerance=tolerance)
        except gc.GlyphcastError as error:
            found.append(f"{name} {glyph_ids} with {form}: {error}")
            continue
        if not len(mesh.faces):
            found += [f"{name} {glyph_ids}: nothing was built"] * bool(sheet.max() > 16)
            continue
        triangles = as_stl(mesh)
        if report := flaw(triangles, mesh.bodies, len(glyph_ids)):
            found.append(f"{name} {glyph_ids} with {form}: {report}")
        if not np.allclose(np.linalg.norm(mesh.normals, axis=1), 1, atol=1e-4):
            found.append(f"{name} {glyph_ids} with {form}: a normal is not of unit length")
        diameter = form.get("tube", 0)
        if diameter and abs(np.ptp(triangles[..., 2]) / diameter - 1) > 0.01:
            found.append(f"{name} {glyph_ids} with {form}: not of that diameter")
        # A tube may bend across a corner, and a balloon fills one by up to 0.03 em.
        reach = 0.85 * diameter / SIZE or 0.03
        for cell in strays(mesh.vertices * (PIXELS / SIZE), sheet, edges, reach * PIXELS):
            found.append(f"{name} glyph {glyph_ids[cell]} with {form}: not on FreeType's ink")
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--every", type=int, default=1, help="take every Nth glyph")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--tolerance", type=float, help=f"at a size of {SIZE:g}")
    parser.add_argument("--swollen", action="store_true", help="judge inflate and tube")
    arguments = parser.parse_args()
    judge = partial(swollen_faults if arguments.swollen else faults, tolerance=arguments.tolerance)
    names = [name for name in FONTS if any(word in name for word in arguments.words or [""])]
    glyphs = failures = 0
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for name in names:
            ids = list(range(0, opened(name)[0].glyph_count, arguments.every))
            sheets = [ids[at : at + SHEET] for at in range(0, len(ids), SHEET)]
            found = [
                line for lines in pool.map(judge, [name] * len(sheets), sheets) for line in lines
            ]
            print(*found, f"{name}: {len(ids):,} glyphs, {len(found)} faults", sep="\n", flush=True)
            glyphs, failures = glyphs + len(ids), failures + len(found)
    forms = "as balloons and tubes" if arguments.swollen else f"at {len(BEVELS)} bevels"
    print(f"{len(names)} fonts, {glyphs:,} glyphs {forms}, {failures} faults")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
