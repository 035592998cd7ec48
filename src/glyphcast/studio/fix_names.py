"""The words on the button that applies a fix."""

from collections.abc import Mapping
from typing import Any

from glyphcast.printing.finding import Fix

_LARGER = "make it larger"
_SIZES = ("size", "cap_height", "ink_width", "ink_height", "fit", "width", "diameter", "ring_width")
_STEPS = {
    **dict.fromkeys(_SIZES, _LARGER),
    "plate_width": _LARGER,
    "plate_height": _LARGER,
    "letter_spacing": "space the letters out",
    "outline_offset": "thicken the letters",
    "stroke": "thicken the letters",
    "weight": "thicken the letters",
    "bridge": "widen the bridges",
    "hole_wall": "thicken the wall round the hole",
    "wall": "thicken the walls",
    "rim": "widen the rim",
    "margin": "widen the margin",
    "thickness": "thicken the plate",
    "base_depth": "deepen the base",
    "height": "cut less deep",
    "engrave": "raise the letters",
    "inlay": "raise the letters",
}


def name_of_fix(fix: Fix, options: Mapping[str, Any]) -> str:
    """Return what a fix does to a design with these options, such as "Make it larger"."""
    steps = []
    for name, value in fix.items():
        if name == "height" and "thickness" in fix:
            continue  # It only keeps the letters as deep as they were.
        if name == "outline_offset" and value < options.get(name, 0):
            steps.append("thin the letters")
        else:
            steps.append(_STEPS.get(name, f"change the {name.replace('_', ' ')}"))
    first, *others = dict.fromkeys(steps)
    if "the letters" in first:
        others = [step.replace("the letters", "them") for step in others]
    return " and ".join([first, *others]).capitalize()
