"""SVG's path data, such as `M0,0 L9,0`, as cubic Béziers."""

import cmath
import math
import re
from typing import NamedTuple

import numpy as np

from glyphcast.core.arrays import Points

NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_NUMBERS = re.compile(NUMBER)
_COMMANDS = re.compile(r"([MmZzLlHhVvCcSsQqTtAa])([^MmZzLlHhVvCcSsQqTtAa]*)")
_DATA = re.compile(r"\s*(?:[Mm][-+.,\s\deEMmLlHhVvCcSsQqTtAaZz]*)?")
_COUNTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7, "Z": 0}

Cubic = tuple[complex, complex, complex, complex]


class Subpath(NamedTuple):
    """One unbroken line."""

    cubics: Points  # (k, 4)
    closed: bool  # It was closed by a command, so its last cubic ends where its first starts.

    def ring(self) -> Points:
        """Return the cubics, with a straight one back to the start if they end elsewhere."""
        if self.closed:
            return self.cubics
        return np.vstack((self.cubics, straight(self.cubics[-1, 3], self.cubics[0, 0])))


def is_path_data(text: str) -> bool:
    """Return whether the text starts as path data must, and has only its characters."""
    return bool(_DATA.fullmatch(text))


def parsed(data: str, arc_step: float = math.pi / 2) -> list[Subpath]:
    """Return the lines that path data draws. ValueError is raised if it is not whole.

    An arc takes one cubic for each `arc_step` radians that it turns.
    """
    if not is_path_data(data):
        raise ValueError
    subpaths: list[Subpath] = []
    cubics: list[Cubic] = []
    here = start = control = 0j
    previous = ""

    def finish(closed: bool) -> None:
        if cubics:
            subpaths.append(Subpath(np.array(cubics, complex), closed))
            cubics.clear()

    for letter, text in _COMMANDS.findall(data):
        verb = letter.upper()
        if verb == "Z":
            if abs(here - start) > 1e-9 or previous == "M":
                cubics.append(straight(here, start))
            finish(closed=True)
            here, previous = start, verb
            continue
        numbers = _arc_numbers(text) if verb == "A" else list(map(float, _NUMBERS.findall(text)))
        count = _COUNTS[verb]
        if not numbers or len(numbers) % count:
            raise ValueError
        for at in range(0, len(numbers), count):
            given = numbers[at : at + count]
            origin = here if letter.islower() else 0j
            if verb == "H":
                end = complex(origin.real + given[0], here.imag)
            elif verb == "V":
                end = complex(here.real, origin.imag + given[0])
            else:
                end = origin + complex(given[-2], given[-1])

            if verb == "M":
                finish(closed=False)
                start = end
            elif verb in "CS":
                first = 2 * here - control if previous in ("C", "S") else here
                if verb == "C":
                    first = origin + complex(given[0], given[1])
                control = origin + complex(given[-4], given[-3])
                cubics.append((here, first, control, end))
            elif verb in "QT":
                control = 2 * here - control if previous in ("Q", "T") else here
                if verb == "Q":
                    control = origin + complex(given[0], given[1])
                cubics.append(quadratic(here, control, end))
            elif verb == "A":
                cubics.extend(_arc(here, end, given, arc_step))
            else:
                cubics.append(straight(here, end))
            here, previous = end, verb
            if verb == "M":
                verb = "L"  # Any more points after a move are lines.
    finish(closed=False)
    return subpaths


def straight(start: complex, end: complex) -> Cubic:
    """Return the cubic that is a straight line."""
    third = (end - start) / 3
    return start, start + third, end - third, end


def quadratic(start: complex, control: complex, end: complex) -> Cubic:
    """Return the cubic that is a quadratic Bézier."""
    return start, (start + 2 * control) / 3, (end + 2 * control) / 3, end


def _arc_numbers(text: str) -> list[float]:
    """Return an arc's numbers. Its two flags are one digit each, and need no space after them."""
    numbers: list[float] = []
    for word in _NUMBERS.findall(text):
        while word and len(numbers) % 7 in (3, 4):
            numbers.append(float(word[0]))
            word = word[1:]
        if word:
            numbers.append(float(word))
    return numbers


def _arc(start: complex, end: complex, numbers: list[float], step: float) -> list[Cubic]:
    """Return cubics along an elliptical arc, worked out where its ellipse is the unit circle."""
    x_radius, y_radius, degrees, is_large, sweeps = numbers[:5]
    if start == end:
        return []
    if not x_radius or not y_radius:
        return [straight(start, end)]
    tilt = cmath.rect(1, math.radians(degrees))
    half = (end - start) / 2 / tilt
    half = complex(half.real / abs(x_radius), half.imag / abs(y_radius))
    growth = max(abs(half), 1)  # Radii that cannot span the ends grow until they do.
    half /= growth
    x_axis, y_axis = abs(x_radius) * growth * tilt, abs(y_radius) * growth * tilt * 1j
    rise = math.sqrt(max(1 - abs(half) ** 2, 0)) * (-1 if is_large else 1)
    way = 1 if sweeps else -1
    turn = 2 * math.atan2(abs(half), rise) * way
    spoke = first_spoke = -half - way * rise * 1j * half / abs(half)

    def stretched(vector: complex) -> complex:
        return vector.real * x_axis + vector.imag * y_axis

    count = max(math.ceil(abs(turn) / step - 0.01), 1)
    handle = 4j / 3 * math.tan(turn / count / 4)
    cubics, here = [], start
    for nth in range(1, count + 1):
        next_spoke = first_spoke * cmath.rect(1, turn * nth / count)
        there = end if nth == count else start + stretched(next_spoke - first_spoke)
        leaving, arriving = stretched(spoke * handle), stretched(next_spoke * handle)
        cubics.append((here, here + leaving, there - arriving, there))
        here, spoke = there, next_spoke
    return cubics
