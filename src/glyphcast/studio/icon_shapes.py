"""Solid shapes for icons: the silhouettes of some of the emoji that ship inside.

They print in one colour, have no fine lines, and are the same on every machine.
"""

import tempfile
from functools import cache
from pathlib import Path

from glyphcast.core.errors import OptionError
from glyphcast.extrusion.extrude import outline
from glyphcast.font.font import Font
from glyphcast.font.index import OUTLINE_EMOJI
from glyphcast.shape.shape import Shape

SHAPES = {
    "heart": "🤍",
    "star": "⭐",
    "paw": "🐾",
    "flower": "🌸",
    "moon": "🌙",
    "sun": "☀",
    "cloud": "☁",
    "lightning": "⚡",
    "sparkles": "✨",
    "crown": "👑",
    "butterfly": "🦋",
    "music": "🎵",
    "bone": "🦴",
    "cat": "🐈",
    "kitten": "🐱",
    "dog": "🐕",
    "rabbit": "🐰",
    "horse": "🐎",
    "unicorn": "🦄",
    "elephant": "🐘",
    "dinosaur": "🦕",
    "t-rex": "🦖",
    "dove": "🕊",
    "dolphin": "🐬",
    "whale": "🐋",
    "fish": "🐟",
    "clover": "🍀",
    "tulip": "🌷",
    "leaf": "🍁",
    "tree": "🌲",
    "cactus": "🌵",
    "mushroom": "🍄",
    "apple": "🍎",
    "snowflake": "❄",
    "snowman": "⛄",
    "flame": "🔥",
    "drop": "💧",
    "balloon": "🎈",
    "cake": "🎂",
    "bow": "🎀",
    "bell": "🔔",
    "diamond": "💎",
    "trophy": "🏆",
    "graduation": "🎓",
    "guitar": "🎸",
    "gamepad": "🎮",
    "puzzle": "🧩",
    "rocket": "🚀",
    "plane": "✈",
    "car": "🚗",
    "anchor": "⚓",
    "house": "🏠",
    "key": "🔑",
    "spade": "♠",
    "club": "♣",
    "tick": "✔",
}
"""The emoji whose silhouette each shape is, by the shape's name."""

_SIZE = 20  # mm to the em


@cache
def _font() -> Font:
    return Font.load(OUTLINE_EMOJI)


def shape_called(name: str) -> Shape:
    """Return one of the shapes, or raise OptionError."""
    if name not in SHAPES:
        raise OptionError(f"there is no shape called {name!r}. Reload the page.")
    shape = outline(SHAPES[name], font=_font(), size=_SIZE, fallback=()).filled()
    if name == "paw":  # The emoji is two prints, of which one is enough.
        pads = sorted(shape.split(), key=lambda pad: pad.bounds[:, 1].mean())
        return Shape.union(pads[len(pads) // 2 :])
    return shape


def as_svg(shape: Shape) -> bytes:
    """Return the file in which a design keeps a shape."""
    with tempfile.TemporaryDirectory() as folder:
        [path] = shape.save(Path(folder, "icon.svg"))
        return path.read_bytes()
