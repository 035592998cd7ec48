"""A slight crown in the shading of flat, shiny fronts, so that each line of text shows a horizon.

A truly flat mirror shows one spot of its surroundings, and so looks like grey paint. Sign makers
dome their letters for that reason. Here only the normals lean: up at the top of a line and down at
its foot, about a middle that sends the camera's rays to the horizon.

    top     \\   sky
    middle  --  horizon
    foot    /   ground
"""

import math

import numpy as np

from glyphcast.core.arrays import Bools, Floats, Ints, Singles, distinct
from glyphcast.core.material import Material
from glyphcast.mesh.mesh import Mesh
from glyphcast.mesh.scene import Scene

_LEAN = 0.17  # the slope at the top of a line: a mirror there shows 19 degrees above the horizon
_MAX_AIM = 12.0  # degrees by which a whole front may lean toward a high or low camera
_PLATE_LEAN = 0.2  # A plate mirrors another part of the sky, so that its letters stand out.
_HORIZON_HEIGHT = 0.44  # as a share of the line's height
_LEAST_HEIGHT = 0.4  # ems: a dash or a dot is not crowned as tightly as it is small
_TALLEST_LINE = 1.7  # ems
_LEAST_FLAT_SHARE = 0.1  # of what faces the front. With less, a mesh is round enough already.


def crowned_normals(scene: Scene, em: float, pitch: float) -> list[Singles]:
    """Return the normals to shade each of the scene's meshes with, for a camera at this pitch."""
    normals = [mesh.normals for mesh in scene.meshes]
    mesh_ids, transforms = scene.mesh_ids, scene.transforms
    # A mesh that is placed many times is crowned for the first of its places.
    placed = {
        int(mesh_ids[first]): transforms[first]
        for first in distinct(mesh_ids)[0]
        if _takes_a_crown(scene.meshes[mesh_ids[first]])
    }
    if not placed:
        return normals

    heights, letters = [], []
    spans: list[list[float]] = []
    for number, transform in placed.items():
        mesh = scene.meshes[number]
        heights.append((mesh.vertices @ transform[1, :3] + transform[1, 3]) / em)
        own_letters, own_spans = _letters_of(mesh, heights[-1])
        letters.append(own_letters + len(spans))
        spans += own_spans.tolist()
    lines = _lines_of(np.array(spans))

    aim = math.tan(math.radians(np.clip(pitch / 2, -_MAX_AIM, _MAX_AIM)))
    for (number, transform), height, letter in zip(placed.items(), heights, letters):
        foot, top = lines[letter].T
        above_horizon = height - (foot + _HORIZON_HEIGHT * (top - foot))
        slope = aim + 2 * _LEAN * above_horizon / np.maximum(top - foot, _LEAST_HEIGHT)
        slope += _PLATE_LEAN * _is_plate(scene.meshes[number])
        upward = transform[1, :3] / max(np.linalg.norm(transform[1, :3]), 1e-30)
        normals[number] = _leaning(scene.meshes[number], slope.clip(-0.5, 0.5), upward)
    return normals


def _is_shiny(material: Material) -> bool:
    return bool(material.metal or material.coat or material.glass) and not material.emission


def _takes_a_crown(mesh: Mesh) -> bool:
    return any(map(_is_shiny, mesh.materials)) and has_flat_front(mesh)


def has_flat_front(mesh: Mesh) -> bool:
    """Say whether much of the mesh's front is flat, as that of a balloon or a tube is not."""
    first, second, third = mesh.vertices[:, :2][mesh.faces.T]
    (ax, ay), (bx, by) = (second - first).T, (third - first).T
    front_areas = (ax * by - ay * bx).clip(0)
    is_flat = (mesh.normals[:, 2] > 0.9999)[mesh.faces].all(1)
    return bool(front_areas[is_flat].sum() > _LEAST_FLAT_SHARE * front_areas.sum())


def _is_plate(mesh: Mesh) -> Bools:
    """Say of each vertex whether it lies behind the front of a piece, such as a sign."""
    back, front = mesh.bounds[:, 2]
    is_piece = mesh.clusters.max() < 0
    return np.asarray(is_piece & (mesh.vertices[:, 2] < front - 0.1 * (front - back)))


def _letters_of(mesh: Mesh, heights: Floats) -> tuple[Ints, Floats]:
    """Return the number of each vertex's letter, and each letter's foot and top as (n, 2)."""
    examples, letter_of_face = distinct(mesh.clusters)
    letters = np.zeros(len(heights), np.intp)
    letters[mesh.faces] = letter_of_face[:, None]
    corner_heights = heights[mesh.faces]
    feet, tops = np.full(len(examples), np.inf), np.full(len(examples), -np.inf)
    np.minimum.at(feet, letter_of_face, corner_heights.min(1))
    np.maximum.at(tops, letter_of_face, corner_heights.max(1))
    return letters, np.column_stack((feet, tops))


def _lines_of(spans: Floats) -> Floats:
    """Return the foot and the top of each letter's line, given those of the letters.

    Letters are in one line if their middle thirds overlap. Those that climb an arc, and anything
    that is taller than a line, such as a plate, keep their own.
    """
    lines = spans.copy()
    thirds = np.ptp(spans, axis=1) / 3
    lows, highs = spans[:, 0] + thirds, spans[:, 1] - thirds
    letters = np.flatnonzero(3 * thirds < _TALLEST_LINE)
    letters = letters[lows[letters].argsort()]
    begins_line = lows[letters][1:] > np.maximum.accumulate(highs[letters])[:-1]
    for members in np.split(letters, np.flatnonzero(begins_line) + 1):
        if len(members) and np.ptp(spans[members]) < _TALLEST_LINE:
            feet, tops = spans[members].T
            lines[members] = _middle(feet), (_middle(tops) + tops.max()) / 2
    return lines


def _leaning(mesh: Mesh, slopes: Floats, upward: Floats) -> Singles:
    """Return the mesh's normals, with those of its shiny front leaning by these slopes."""
    is_shiny = np.zeros(len(slopes), bool)
    shiny_materials = np.array([_is_shiny(material) for material in mesh.materials])
    is_shiny[mesh.faces[shiny_materials[mesh.material_ids]]] = True
    # The lean fades out over a round bevel, which so still meets the front smoothly.
    share = is_shiny * mesh.normals[:, 2].clip(0) ** 4
    normals = mesh.normals + (share * slopes)[:, None] * upward
    return np.asarray(normals / np.linalg.norm(normals, axis=1, keepdims=True), np.float32)


def _middle(values: Floats) -> float:
    """Return the median. NumPy's own takes 8 ms to import what it needs."""
    ordered = np.sort(values)
    return float(ordered[len(values) // 2] + ordered[(len(values) - 1) // 2]) / 2
