"""A solid that has no text, taken apart and read like one: its plate, then its letters."""

from dataclasses import replace

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, components, distinct
from glyphcast.core.errors import MeshError
from glyphcast.extrusion.extrude import extrude
from glyphcast.mesh.edges import area_vectors
from glyphcast.mesh.mesh import Mesh, as_transform
from glyphcast.mesh.parts import bodies_of
from glyphcast.mesh.scene import Scene
from glyphcast.rendering.motion.cast import Part, Reading
from glyphcast.shape.shape import Shape

MAX_PARTS = 1000

# These are shares of the height of a tall letter.
_MARK_SIZE = 0.45
_MARK_GAP = 0.35
_WORD_GAP = 0.33


def _parts_of(mesh: Mesh, is_lying: bool) -> list[Mesh]:
    """Return each body of each colour. What stands on a plate of its own colour is cut from it."""
    if len(mesh.volumes) > 1:
        solids = list(mesh.volumes)
    elif is_lying and mesh.bodies == 1 and not mesh.is_open:
        solids = _plate_and_relief(mesh)
    else:
        solids = [mesh]
    if sum(solid.bodies for solid in solids) > MAX_PARTS:
        return solids
    return [body for solid in solids for body in bodies_of(solid)]


def scene_of_parts(mesh: Mesh, is_lying: bool) -> Scene:
    """Return a placement for each part, whose mesh is centred on itself."""
    scene = Scene()
    for number, part in enumerate(_parts_of(mesh, is_lying)):
        middle = part.bounds.mean(0)
        centred = replace(part.transformed(-middle), em=mesh.em, units=mesh.units)
        scene.place(centred, as_transform(middle), f"part_{number}", number)
    return scene


def _plate_and_relief(mesh: Mesh) -> list[Mesh]:
    """Return the solid, cut in two at its largest level face if anything stands above that."""
    areas = area_vectors(mesh.vertices.astype(np.float64), mesh.faces.astype(np.intp))[:, 2]
    heights = mesh.vertices[mesh.faces, 2]
    is_level = (areas > 0) & (np.ptp(heights, axis=1) == 0)
    if not is_level.any():
        return [mesh]
    levels, numbers = np.unique(heights[is_level, 0], return_inverse=True)
    level = float(levels[np.bincount(numbers, areas[is_level]).argmax()])
    width, length, height = np.ptp(mesh.bounds, axis=0).tolist()
    cut = level + 1e-3 * height  # A cut in the face itself would leave a film of no thickness.
    if cut >= mesh.bounds[1, 2]:
        return [mesh]
    x, y, _ = mesh.bounds.mean(0).tolist()
    block = extrude(Shape.rectangle(2 * width, 2 * length), depth=2 * height)
    above = block.moved(x, y, cut + height)
    try:
        return [mesh - above, mesh & above]
    except MeshError:  # The two would meet only at a point.
        return [mesh]


def reading_of_parts(boxes: Floats, is_scenery: Bools, runs_left: bool) -> Reading:
    """Return the reading of parts that have these (n, 2, 3) boxes, by where they lie."""
    count = len(boxes)
    if count > MAX_PARTS:  # They are the specks of a picture, which come from left to right.
        turns, zeros = boxes[:, 0, 0].argsort().argsort(), np.zeros(count, np.intp)
        parts = np.where(is_scenery, Part.SCENERY, Part.LETTER)
        return Reading(parts, turns, zeros, zeros, np.zeros(count, bool))
    is_base = _is_base(boxes, is_scenery)
    parts = np.where(is_scenery, Part.SCENERY, np.where(is_base, Part.BASE, Part.LETTER))
    letters, words, lines = np.zeros((3, count), np.intp)

    is_letter = parts == Part.LETTER
    flat = boxes[is_letter, :, :2]
    if runs_left:
        flat = np.sort(flat * (-1, 1), axis=1)
    read = _read_round if _is_ring(flat) else _read
    letters[is_letter], words[is_letter], lines[is_letter] = read(flat)

    areas = np.ptp(boxes[is_base, :, :2], axis=1).prod(1)
    lowest_first = np.lexsort((-areas, boxes[is_base, 0, 2]))
    letters[is_base] = count + lowest_first.argsort()
    return Reading(parts, letters, words, lines, np.full(count, runs_left))


def _is_base(boxes: Floats, is_scenery: Bools) -> Bools:
    """Return which parts have others standing on them, or lie round a row of others."""
    low, high = boxes[:, 0], boxes[:, 1]
    size = high - low
    slack = 1e-3 * size.max()
    holds = (low[:, None, :2] <= low[:, :2] + slack) & (high[:, None, :2] >= high[:, :2] - slack)
    encloses = holds.all(2) & (size[:, None, 0] > size[:, 0] + slack) & ~is_scenery
    carries = encloses & (high[:, None, 2] <= low[:, 2] + slack)
    is_wide = size[:, 0] > 0.75 * (high[~is_scenery, 0].max() - low[~is_scenery, 0].min())
    return np.asarray((carries.any(1) | (is_wide & (encloses.sum(1) > 1))) & ~is_scenery)


def _round_middle(boxes: Floats) -> tuple[Floats, Floats, Bools]:
    """Return the x and y of boxes about the middle of them all, and which lie on one circle."""
    middle = (boxes[:, 0].min(0) + boxes[:, 1].max(0)) / 2
    x, y = (boxes.mean(1) - middle).T
    radii = np.hypot(x, y)
    return x, y, np.abs(radii - np.median(radii)) < 0.15 * np.median(radii)


def _is_ring(boxes: Floats) -> bool:
    """Return whether the boxes run round a circle, as the letters of a seal do."""
    x, y, is_on_ring = _round_middle(boxes)
    return bool(len(boxes) >= 8 and is_on_ring.mean() > 0.7 and np.ptp(y) > 0.7 * np.ptp(x))


def _read_round(boxes: Floats) -> tuple[Ints, Ints, Ints]:
    """Read the upper arc and then the lower, each from the left, and last what lies within."""
    x, y, is_on_ring = _round_middle(boxes)
    lines = np.where(is_on_ring, y < 0, 2).astype(np.intp)
    along = np.where(is_on_ring, np.arctan2(x, np.abs(y)), 0)
    letters = np.unique(10 * lines + along, return_inverse=True)[1]
    return letters, lines, lines


def _read(boxes: Floats) -> tuple[Ints, Ints, Ints]:
    """Return the letter, the word and the line of each (2, 2) box, from the top left."""
    tall = float(np.quantile(boxes[:, 1, 1] - boxes[:, 0, 1], 0.8))
    owners = _letters(boxes, tall)
    count = owners.max() + 1
    low, high = np.full((count, 2), np.inf), np.full((count, 2), -np.inf)
    np.minimum.at(low, owners, boxes[:, 0])
    np.maximum.at(high, owners, boxes[:, 1])

    lines = np.zeros(count, np.intp)
    line, foot = -1, np.inf
    for letter in np.argsort(-high[:, 1], kind="stable").tolist():
        if high[letter, 1] < foot + 0.1 * tall:
            line, foot = line + 1, low[letter, 1]
        lines[letter] = line

    order = np.lexsort((low[:, 0], lines))
    gaps = low[order[1:], 0] - high[order[:-1], 0]
    starts_word = (gaps > _WORD_GAP * tall) | (np.diff(lines[order]) > 0)
    letters = order.argsort()
    words = np.append(0, starts_word.cumsum())[letters]
    return letters[owners], words[owners], lines[owners]


def _letters(boxes: Floats, tall: float) -> Ints:
    """Return a number for each box, which a mark shares with the larger box that is nearest."""
    low, high = boxes[:, 0], boxes[:, 1]
    size = high - low
    overlaps = np.minimum(high[:, None], high) - np.maximum(low[:, None], low)
    across, upward = overlaps[..., 0], overlaps[..., 1]
    is_larger = size.prod(1) > size.prod(1)[:, None]
    is_in_line = across > 0.5 * size[:, None, 0]
    is_mark_of = (size[:, None, 1] < _MARK_SIZE * tall) & (upward > -_MARK_GAP * tall)
    is_within = (across > 0.9 * size[:, None, 0]) & (upward > 0.9 * size[:, None, 1])
    belongs = is_larger & is_in_line & (is_mark_of | is_within)
    marks = belongs.any(1).nonzero()[0]
    hosts = np.where(belongs, upward, -np.inf).argmax(1)[marks]
    return distinct(components(len(boxes), marks, hosts))[1]
