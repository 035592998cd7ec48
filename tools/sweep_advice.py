"""python tools/sweep_advice.py [COUNT]: apply every fix that the printability report gives.

Signs are drawn from a seed, over fonts, sizes and plates. With each fix applied, its finding must
be gone, no other may be new or worse, and shapely must find every letter still there.
"""

import random
import sys
from collections import Counter

import numpy as np
import shapely

import glyphcast as gc

FONTS = [
    *("Open Sans", "Dancing Script", "Dancing Script Bold", "EB Garamond", "Lato Hairline"),
    *("Lato Light", "Lobster Two", "Kaushan Script", "Inter Black", "DejaVu Serif"),
    *("Cantarell Thin", "Liberation Mono", "Noto Serif"),
]
TEXTS = [
    *("Olivia", "Lily", "Jill & Bo", "Christopher Montgomery", "Zoë\nGroßmann", "Room 108"),
    *("Maximilian-Alexander", "Nguyễn", "Ольга", "فاطمة", "王芳", "emma"),
]
EXTRAS = [
    *({}, {}, {"hole": 4}, {"plate_width": 45}, {"plate_width": 70, "plate_height": 22}),
    *({"bridge": 0.25}, {"nozzle": 0.6, "hole": 3, "hole_wall": 0.5}, {"outline_offset": 0.1}),
]
STYLES = [{}, {}, {"style": "engraved"}, {"style": "stencil"}, {"rim": 0.3}, {"style": "inlay"}]


def case(seed):
    """Return the text and the keywords of one sign."""
    pick = random.Random(seed).choice
    plate = pick(["contour", "rectangle", "rounded", "circle", "none"])
    options = {"font": pick(FONTS), "size": pick([3, 5, 8, 11, 14, 20]), "plate": plate}
    options |= pick(EXTRAS)
    if plate != "none":
        options |= pick(STYLES)
    return pick(TEXTS), options


def ink_by_letter(sign):
    """Return each letter's area in square ems, and the whole text's ink in millimetres."""
    scene = gc.letters(sign.layout, depth=0)
    areas, shapes = Counter(), []
    for cluster, number, move in zip(scene.clusters, scene.mesh_ids, scene.transforms):
        mesh = scene.meshes[number]
        corners = mesh.vertices[mesh.faces][..., :2].astype(float) + move[:2, 3]
        shapes.append(shapely.union_all(shapely.polygons(corners)))
        areas[int(cluster)] += shapes[-1].area / sign.layout.size**2
    return areas, shapely.union_all(shapes)


def faults(seed):
    """Return what is wrong with the advice on one sign, and how many findings had a fix or none."""
    text, options = case(seed)
    try:
        sign = gc.sign(text, **options)
        sign.mesh()
    except gc.GlyphcastError:
        return [], Counter(refused=1)
    wrong, counts = [], Counter()
    before = {finding.kind: finding.width for finding in sign.report()}
    for finding in sign.report():
        counts["fixed" if finding.fix else "no fix"] += 1
        if not finding.fix:
            continue
        mended = gc.sign(text, **options | finding.fix)
        mended.mesh()
        after = {other.kind: other.width for other in mended.report()}
        (old_areas, _), (new_areas, ink) = ink_by_letter(sign), ink_by_letter(mended)
        nozzle = options.get("nozzle", 0.4)
        drawn = ink.buffer(-0.45 * nozzle).buffer(0.55 * nozzle)
        checks = {
            "the finding stays": finding.kind in after,
            "another is worse": any(w < 0.97 * before.get(k, np.inf) for k, w in after.items()),
            "ink is lost": sum(new_areas.values()) < 0.7 * sum(old_areas.values()),
            # Spacing parts a ligature, whose letters then have areas of their own.
            "a letter is lost": any(new_areas[at] < 0.3 * area for at, area in old_areas.items()),
            "a nozzle misses strokes": finding.kind == "strokes"
            and ink.difference(drawn).area > 0.03 * ink.area,
        }
        wrong += [(what, text, options, finding.fix) for what, failed in checks.items() if failed]
    return wrong, counts


def main():
    count = int(sys.argv[1]) if sys.argv[1:] else 1000
    totals, failed = Counter(), 0
    for seed in range(count):
        wrong, counts = faults(seed)
        totals += counts
        failed += len(wrong)
        for fault in wrong:
            print(seed, *fault)
    print(f"{count} signs: {dict(totals)}, {failed} faults")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
