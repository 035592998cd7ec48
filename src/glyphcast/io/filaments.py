"""Which filament prints each colour of a 3MF. Printers have few, so near colours may share one."""

import re
from collections.abc import Sequence

import numpy as np

from glyphcast.core.arrays import Floats
from glyphcast.core.color import UNPAINTED, Color, srgb_to_linear
from glyphcast.core.material import Material
from glyphcast.io.surface import Surface

USUAL_FILAMENTS = 4
"""With more colours than this, near ones share a filament. Most changers hold four spools."""
MAX_FILAMENTS = 8
"""With more than this, even colours that are not near do."""

_NEAR = 0.15  # in Oklab, where black and white are 1 apart
_NUMBERED = re.compile(r"filament ([1-9][0-9]?)")
_RGB_TO_CONES = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]]
_CONES_TO_OKLAB = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]


def numbered_material(number: int, color: Color) -> Material:
    """Return the material of a part that a slicer's project prints with this filament."""
    return Material(f"filament {number}", color)


def filament_numbers(parts: Sequence[Surface]) -> dict[Color | None, int]:
    """Return the filament, from 1, for each part's colour. A numbered material keeps its own."""
    numbers = _given_numbers(parts)
    printed = printed_colors(parts)
    taken = set(numbers.values())
    free = (number for number in range(1, len(printed) + len(taken) + 1) if number not in taken)
    for color in printed.values():
        if color not in numbers:
            numbers[color] = next(free)
    return {own: numbers[color] for own, color in printed.items()}


def printed_colors(parts: Sequence[Surface]) -> dict[Color | None, Color | None]:
    """Return the colour in which each part's colour is printed.

    The nearest two are merged again and again, and the one with more surface stays.
    """
    colors = list(dict.fromkeys(part.materials[0].color for part in parts))
    if len(colors) <= USUAL_FILAMENTS:
        return dict(zip(colors, colors))
    areas: dict[Color | None, float] = dict.fromkeys(colors, 0.0)
    for part in parts:
        areas[part.materials[0].color] += _area(part)
    given = _given_numbers(parts)
    ranked = sorted(colors, key=lambda color: (color not in given, -areas[color]))
    places = _oklab(ranked)
    distances = np.linalg.norm(places[:, None] - places, axis=2)
    # A colour gives way only to one that ranks above it, and a given filament never does.
    distances[np.tril_indices(len(ranked))] = np.inf
    distances[:, : len(given)] = np.inf
    staying = list(range(len(ranked)))
    while len(staying) > max(USUAL_FILAMENTS, len(given)):
        if distances.min() > _NEAR and len(staying) <= MAX_FILAMENTS:
            break
        leaving = int(distances.argmin()) % len(ranked)
        distances[leaving] = distances[:, leaving] = np.inf
        staying.remove(leaving)
    nearest = np.linalg.norm(places[:, None] - places[staying], axis=2).argmin(axis=1)
    printed = {color: ranked[staying[nth]] for color, nth in zip(ranked, nearest)}
    return {color: printed[color] for color in colors}


def sharing_notes(parts: Sequence[Surface]) -> list[str]:
    """Return a warning if some colours of these parts share a filament."""
    printed = printed_colors(parts)
    filaments = dict.fromkeys(printed.values())
    if len(filaments) == len(printed):
        return []
    names = ", ".join((color or UNPAINTED).hex for color in filaments)
    note = (
        f"{len(printed)} colours share {len(filaments)} filaments: {names}. Each colour is still "
        "a part, to which your slicer can give another filament."
    )
    return [note]


def _given_numbers(parts: Sequence[Surface]) -> dict[Color | None, int]:
    """Return the filaments that parts name. Of two colours with one number, the first has it."""
    numbers: dict[Color | None, int] = {}
    for part in parts:
        material = part.materials[0]
        match = _NUMBERED.fullmatch(material.name)
        if match and int(match[1]) not in numbers.values():
            numbers.setdefault(material.color, int(match[1]))
    return numbers


def _area(part: Surface) -> float:
    a, b, c = part.vertices.astype(np.float64)[part.faces.T]
    return float(np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2)


def _oklab(colors: Sequence[Color | None]) -> Floats:
    """Return colours as points whose distances are the differences that an eye sees."""
    linear = srgb_to_linear([(color or UNPAINTED)[:3] for color in colors])
    cones = np.cbrt(linear @ np.transpose(_RGB_TO_CONES))
    return np.asarray(cones @ np.transpose(_CONES_TO_OKLAB), np.float64)
